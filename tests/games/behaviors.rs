//! The standard behaviors other than the players, each on an object with no other component.

use serde_json::{Value, json};

use crate::support::{Game, assert_near, script};
use crate::{GRAVITY, assert_close, floor, play, position, yaw};

const PRINT_MESSAGES: &str =
    "return { OnMessage = function(_, message, _, payload) print(message, payload and payload.total) end }";

fn cube(name: &str, at: [f64; 3], behavior: &str, vars: Value) -> Value {
    json!({"name": name, "translation": at, "components": [script(behavior, vars)]})
}

fn empty(name: &str, at: [f64; 3]) -> Value {
    json!({"name": name, "translation": at, "mesh": false})
}

fn falling_cube(name: &str, at: [f64; 3]) -> Value {
    json!({"name": name, "translation": at, "components": [{"type": "RIGIDBODY", "restitution": 0}]})
}

/// A level with a floor, and a player at the origin who prints its messages.
fn with_player(others: &[Value]) -> Game {
    let scripts = [script("FirstPersonPlayer", json!({})), script("Listener", json!({}))];
    let player = json!({"name": "Hero", "mesh": false, "components": scripts});
    Game::new(json!([&[floor(), player], others].concat())).file("scripts/Listener.lua", PRINT_MESSAGES)
}

/// A `main.lua` that sends messages to one entity, each in its frame.
fn sender(name: &str, messages: &[(u32, &str)]) -> String {
    let rows: Vec<String> = messages.iter().map(|(frame, text)| format!("[{frame}] = '{text}'")).collect();
    format!(
        "local messages = {{ {} }}
        return {{ OnUpdate = function()
            if messages[time.frame] then level:ByName('{name}'):SendMessage(messages[time.frame]) end
        end }}",
        rows.join(", ")
    )
}

#[test]
fn a_path_mover_goes_back_or_loops() {
    // The legs are 3, 4 and 5 m long, and it covers 9.5 m.
    for (is_loop, place) in [(false, [3.0, 0.0, 1.5]), (true, [1.5, 0.0, 2.0])] {
        let vars = json!({"points": ["A", null, "B"], "speed": 1, "pause": 0, "loop": is_loop});
        let mover = cube("Mover", [0.0; 3], "PathMover", vars);
        let game = Game::new(json!([mover, empty("A", [3.0, 0.0, 0.0]), empty("B", [3.0, 0.0, 4.0])]));
        assert_near(&game.play(570).clean().entity("Mover")["position"], &place, 0.06);
    }
}

#[test]
fn a_path_mover_pauses_carries_its_load_and_obeys_messages() {
    let vars = json!({"offset": [0, 10, 0], "speed": 1, "pause": 1, "moving": false});
    let game =
        Game::new(json!([cube("Lift", [0.0; 3], "PathMover", vars), falling_cube("Load", [0.0, 1.0, 0.0])]))
            .file("main.lua", sender("Lift", &[(30, "start"), (210, "stop")]));
    let outcome = game.play(300).clean();
    assert_near(&outcome.entity("Lift")["position"], &[0.0, 2.0, 0.0], 0.04);
    assert_near(&outcome.entity("Load")["position"], &[0.0, 3.0, 0.0], 0.06);
}

#[test]
fn a_door_opens_for_a_player_and_shuts_behind_it() {
    let walk = json!([{"frame": 1, "down": "w"}]);
    let game = |vars| with_player(&[cube("Door", [0.0, 0.5, -6.0], "Door", vars)]);
    let open = play(game(json!({"slide": [3, 0, 0]})), &walk, 100);
    assert_near(&open.entity("Door")["position"], &[3.0, 0.5, -6.0], 1e-4);

    let passed = play(game(json!({"slide": [3, 0, 0]})), &walk, 180);
    assert_close(position(passed.entity("Hero"))[2], -12.0, 0.1);
    assert_near(&passed.entity("Door")["position"], &[0.0, 0.5, -6.0], 1e-4);

    // The door's face is at -5.5, and the player's radius is 0.4.
    let blocked = play(game(json!({"openerTag": "Keyholder"})), &walk, 180);
    assert_close(position(blocked.entity("Hero"))[2], -5.1, 0.05);
}

#[test]
fn a_door_swings_on_messages() {
    let vars = json!({"slide": [0, 0, 0], "swing": 90, "seconds": 1, "range": 0});
    let game = Game::new(json!([cube("Door", [0.0; 3], "Door", vars)]))
        .file("main.lua", sender("Door", &[(1, "open"), (100, "toggle"), (200, "toggle"), (300, "close")]));
    for (frames, angle) in [(30, 45.0), (90, 90.0), (190, 0.0), (290, 90.0), (390, 0.0)] {
        assert_close(yaw(game.play(frames).clean().entity("Door")), angle, 0.1);
    }
}

#[test]
fn a_pickup_counts_once_and_only_for_its_collector() {
    let game = with_player(&[
        cube("Coin", [0.0, 1.0, -2.0], "Pickup", json!({})),
        cube("Purse", [0.0, 1.0, -4.0], "Pickup", json!({"amount": 5})),
        cube("Bone", [0.0, 1.0, -6.0], "Pickup", json!({"collectorTag": "Dog"})),
    ]);
    let outcome = play(game, &json!([{"frame": 1, "down": "w"}]), 120).prints(&["pickup\t1", "pickup\t6"]);
    assert_eq!(["Coin", "Purse", "Bone"].map(|name| outcome.entities(name).len()), [0, 0, 1]);
    assert_close(position(outcome.entity("Hero"))[2], -8.0, 0.1);
}

#[test]
fn a_pickup_can_come_back() {
    // The player crosses it at 0.5 s, 1.5 s and 2.5 s, and it is away for the second of these.
    let input = json!([
        {"frame": 1, "down": "w"}, {"frame": 60, "up": "w"},
        {"frame": 60, "down": "s"}, {"frame": 120, "up": "s"}, {"frame": 120, "down": "w"},
    ]);
    let game = with_player(&[cube("Heart", [0.0, 1.0, -2.0], "Pickup", json!({"returnTime": 1.6}))]);
    let outcome = play(game, &input, 180).prints(&["pickup\t1", "pickup\t2"]);
    assert_eq!(outcome.entity("Heart")["visible"], false);
}

#[test]
fn a_spawner_throws_copies_and_keeps_the_newest() {
    let vars = json!({"template": "Rock", "interval": 1, "limit": 2, "velocity": [3, 0, 0]});
    let game =
        Game::new(json!([cube("Gun", [0.0, 5.0, 0.0], "Spawner", vars), falling_cube("Rock", [9.0; 3])]));
    let outcome = game.play(270).clean();
    let rocks: Vec<_> = outcome.entities("Rock").into_iter().filter(|rock| rock["active"] == true).collect();
    assert_eq!(rocks.len(), 2);
    for (rock, age) in rocks.into_iter().zip([1.5, 0.5]) {
        assert_near(&rock["position"], &[3.0 * age, 5.0 - GRAVITY * age * age / 2.0, 0.0], 0.4);
    }
}

#[test]
fn a_spawner_with_no_template_makes_balls_on_a_message() {
    let game = Game::new(json!([cube("Gun", [0.0; 3], "Spawner", json!({"interval": 0}))]))
        .file("main.lua", sender("Gun", &[(1, "spawn"), (100, "spawn")]));
    assert_eq!(game.play(300).clean().entities("Ball").len(), 2);
}

/// An empty whose top is 5 m below the floor.
fn pit(vars: Value) -> Value {
    let mut zone = cube("Pit", [0.0, -6.0, 0.0], "RespawnZone", vars);
    (zone["mesh"], zone["scale"]) = (json!(false), json!([100, 1, 100]));
    zone
}

#[test]
fn a_respawn_zone_sends_a_player_to_its_start_or_to_the_spawn_point() {
    // The floor ends 20 m ahead.
    let input = json!([{"frame": 1, "down": "w"}, {"frame": 330, "up": "w"}]);
    for (vars, place) in [(json!({}), [0.0; 3]), (json!({"spawnPoint": "Flag"}), [7.0, 0.0, 3.0])] {
        let game = with_player(&[pit(vars), empty("Flag", [7.0, 0.0, 3.0])]);
        let outcome = play(game, &input, 480).prints(&["respawn\tnil"]);
        assert_near(&outcome.entity("Hero")["position"], &place, 0.05);
    }
}

#[test]
fn a_respawn_zone_returns_bodies_at_rest_and_destroys_spawned_ones() {
    let gun = cube("Gun", [9.0, 0.0, 0.0], "Spawner", json!({"interval": 0}));
    let game = Game::new(json!([pit(json!({})), falling_cube("Rock", [0.0; 3]), gun]))
        .file("main.lua", sender("Gun", &[(1, "spawn")]));
    assert_eq!(game.play(30).clean().entities("Ball").len(), 1);

    // Its underside falls 4.5 m to the zone, and then it falls for another half second.
    let outcome = game.play(((2.0 * 4.5 / GRAVITY).sqrt() * 60.0) as u32 + 31).clean();
    assert_near(&outcome.entity("Rock")["position"], &[0.0, -GRAVITY / 8.0, 0.0], 0.25);
    assert!(outcome.entities("Ball").is_empty());
}
