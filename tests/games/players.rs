//! FirstPersonPlayer and ThirdPersonPlayer, each on an empty with no other component.

use serde_json::{Value, json};

use crate::support::{Game, assert_near, script};
use crate::{GRAVITY, assert_close, floor, play, position, solid, yaw};

const PLAYERS: [&str; 2] = ["FirstPersonPlayer", "ThirdPersonPlayer"];

fn player(behavior: &str, vars: Value) -> Value {
    json!({"name": "Hero", "mesh": false, "components": [script(behavior, vars)]})
}

#[test]
fn players_walk_and_sprint_at_their_speeds() {
    let input = json!([
        {"frame": 10, "down": "w"}, {"frame": 70, "up": "w"},
        {"frame": 70, "down": "shift"}, {"frame": 70, "down": "d"}, {"frame": 130, "up": "d"},
    ]);
    for behavior in PLAYERS {
        let game = Game::new(json!([floor(), player(behavior, json!({"speed": 3, "sprintSpeed": 5}))]));
        let outcome = play(game, &input, 160);
        assert_near(&outcome.entity("Hero")["position"], &[5.0, 0.0, -3.0], 0.1);
        assert_eq!(outcome.entity("Hero")["tag"], "Player");
    }
}

#[test]
fn players_jump_to_their_height_and_only_from_the_ground() {
    let rise = ((2.0 * 2.0 / GRAVITY).sqrt() * 60.0).round() as u32;
    let input =
        json!([{"frame": 10, "down": "space"}, {"frame": 20, "up": "space"}, {"frame": 30, "down": "space"}]);
    for behavior in PLAYERS {
        for (frames, height) in [(10 + rise, 2.0), (15 + 2 * rise, 0.0)] {
            let game = Game::new(json!([floor(), player(behavior, json!({"jumpHeight": 2}))]));
            assert_close(position(play(game, &input, frames).entity("Hero"))[1], height, 0.1);
        }
    }
}

#[test]
fn replacing_can_jump_allows_a_second_jump() {
    let rise = ((2.0 * 1.2 / GRAVITY).sqrt() * 60.0).round() as u32;
    let input = json!([
        {"frame": 10, "down": "space"}, {"frame": 20, "up": "space"}, {"frame": 10 + rise, "down": "space"},
    ]);
    for behavior in PLAYERS {
        let main = format!(
            "local Main = {{}}
            function Main:OnStart()
                level:ByName('Hero'):GetBehavior('{behavior}').CanJump = function() return true end
            end
            return Main"
        );
        let game = Game::new(json!([floor(), player(behavior, json!({}))])).file("main.lua", main);
        assert_close(position(play(game, &input, 10 + 2 * rise).entity("Hero"))[1], 2.4, 0.15);
    }
}

#[test]
fn players_walk_where_the_mouse_has_turned_them() {
    // At 0.15° a pixel, this is a quarter turn to the right.
    let input =
        json!([{"frame": 5, "motion": [600, 0]}, {"frame": 10, "down": "w"}, {"frame": 70, "up": "w"}]);
    for (behavior, behind) in PLAYERS.into_iter().zip([0.0, 6.0 * 15f64.to_radians().cos()]) {
        let outcome = play(Game::new(json!([floor(), player(behavior, json!({}))])), &input, 80);
        let (hero, camera) = (outcome.entity("Hero"), outcome.entity("Hero camera"));
        assert_near(&hero["position"], &[4.0, 0.0, 0.0], 0.1);
        assert_close(yaw(hero), -90.0, 0.5);
        assert_close(yaw(camera), -90.0, 0.5);
        assert_close(position(camera)[0], 4.0 - behind, 0.1);
    }
}

#[test]
fn a_first_person_player_looks_from_its_head_and_no_further_than_straight_up() {
    let main = "return { OnDestroy = function() print(level.activeCamera.forward.y > 0.999) end }";
    let game = Game::new(json!([floor(), player(PLAYERS[0], json!({}))])).file("main.lua", main);
    let outcome = play(game, &json!([{"frame": 5, "motion": [0, 900]}]), 10).prints(&["true"]);
    assert_near(&outcome.entity("Hero camera")["position"], &[0.0, 1.65, 0.0], 0.05);
}

#[test]
fn a_third_person_camera_stays_in_front_of_a_wall() {
    let wall = solid("Wall", [0.0, 5.0, 3.5], [10.0, 10.0, 1.0]);
    let outcome = Game::new(json!([floor(), wall, player(PLAYERS[1], json!({}))])).play(10).clean();
    assert_close(position(outcome.entity("Hero camera"))[2], 2.8, 0.05);
}

#[test]
fn players_that_keep_turning_still_fall_freely() {
    let turns = (1..=60).map(|frame| json!({"frame": frame, "motion": [20, 0]}));
    let input: Value = [json!({"frame": 1, "down": "w"})].into_iter().chain(turns).collect();
    for behavior in PLAYERS {
        let outcome = play(Game::new(json!([player(behavior, json!({}))])), &input, 60);
        assert_close(position(outcome.entity("Hero"))[1], -GRAVITY / 2.0, 0.15);
    }
}
