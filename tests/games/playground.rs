//! `examples/playground`, played through `--input`.

use std::fs;

use serde_json::json;

use crate::route::{Route, START};
use crate::support::{Game, Outcome, assert_near, blender, read_json, repository};
use crate::{assert_close, play, position, yaw};

/// A copy that a test may add files to.
pub fn playground() -> Game {
    let example = repository().join("examples/playground");
    let mut game = Game::new(json!([]));
    for folder in ["levels", "scripts"] {
        for entry in fs::read_dir(example.join(folder)).unwrap().map(Result::unwrap) {
            let path = format!("{folder}/{}", entry.file_name().to_str().unwrap());
            game = game.file(&path, fs::read(entry.path()).unwrap());
        }
    }
    game.file("moonlet.toml", fs::read(example.join("moonlet.toml")).unwrap())
}

/// The world at the route's end so far.
fn follow(route: &Route) -> Outcome {
    play(playground(), &route.input(), route.frame)
}

#[track_caller]
fn assert_at(outcome: &Outcome, name: &str, place: [f64; 3]) {
    assert_near(&outcome.entity(name)["position"], &place, 0.15);
}

#[test]
fn it_is_clean_and_is_what_its_script_exports() {
    let (game, example) = (playground(), repository().join("examples/playground"));
    game.moonlet(&["check"]).exits(0).says(&["0 errors, 0 warnings"]);
    let committed = game.play(0).clean().dump;

    fs::remove_dir_all(game.path("levels")).unwrap();
    blender("examples/playground/blender/build_playground.py", [&*game.path("")]);

    let manifest = "levels/Main.scene.json";
    assert_eq!(read_json(&game.path(manifest)), read_json(&example.join(manifest)));
    let rebuilt = game.play(0).clean().dump;
    let [committed, rebuilt] = [&committed, &rebuilt].map(|dump| dump["entities"].as_array().unwrap());
    assert_eq!(committed.len(), rebuilt.len());
    for (committed, rebuilt) in committed.iter().zip(rebuilt) {
        assert_eq!(committed["triangles"], rebuilt["triangles"]);
        assert_near(&committed["position"], &position(rebuilt), 1e-3);
    }
}

#[test]
fn left_alone_nothing_creeps_or_topples() {
    let (before, after) = (playground().play(0).clean(), playground().play(1200).clean());
    for name in ["Player", "Car", "Wheel", "Crate", "Block", "Block.009", "Door", "Gate"] {
        assert_near(&after.entity(name)["position"], &position(before.entity(name)), 0.05);
    }
}

#[test]
fn the_stairs_and_the_ramp_lead_to_the_terrace() {
    for x in [-1.5, 3.0] {
        let outcome = follow(Route::new().go_x(x).go_z(-4.0).hold("w", 2.0));
        let [_, height, z] = position(outcome.entity("Player"));
        assert_close(height, 2.0, 0.1);
        assert!(z < -7.5 && outcome.stdout.ends_with("1 of 7 crystals\n"), "{z}: {}", outcome.stdout);
    }
}

#[test]
fn the_lift_takes_the_player_up_the_tower() {
    let mut route = Route::new();
    let rising = follow(route.board_the_lift().wait(2.4));
    let lift_height = position(rising.entity("Lift"))[1];
    // It waits for 2 s, and has then risen at 1.6 m/s for about 1.5 s.
    assert_close(lift_height, 2.4, 0.2);
    assert_at(&rising, "Player", [9.0, lift_height + 0.2, -4.5]);

    let on_top = follow(route.wait(1.8).go_z(-7.5).wait(4.0));
    assert_at(&on_top, "Player", [9.0, 5.0, -7.5]);
    assert!(on_top.stdout.ends_with("2 of 7 crystals\n"), "{}", on_top.stdout);
}

#[test]
fn the_door_is_pushed_open_on_its_hinge_and_swings_shut() {
    let hinge = [-9.82, 0.08, -3.0];
    let mut route = Route::new();
    let pushed = follow(route.go_to_the_door().down("w").wait(0.8));
    let angle = yaw(pushed.entity("Door"));
    assert!((45.0..=101.0).contains(&angle), "{angle}");
    assert_near(&pushed.entity("Door")["position"], &hinge, 0.03);

    let inside = follow(route.wait(0.7).up("w").wait(6.0));
    assert!(position(inside.entity("Player"))[2] < -5.0, "{}", inside.entity("Player"));
    assert_close(yaw(inside.entity("Door")), 0.0, 5.0);
}

#[test]
fn the_crate_is_carried_to_the_plate_and_opens_the_gate() {
    let shut_out = follow(Route::new().go_x(-12.0).go_z(2.6));
    assert!(position(shut_out.entity("Player"))[2] > 4.0);

    let mut route = Route::new();
    let carried = follow(route.lift_the_crate().go_z(6.5));
    assert_eq!(carried.entity("Crate")["parent"], carried.entity("Player")["id"]);
    assert_at(&carried, "Crate", [-3.0, 1.75, 6.5]);

    let placed = follow(route.put_the_crate_on_the_plate().wait(2.0));
    assert_at(&placed, "Crate", [-7.0, 0.35, 6.0]);
    assert_at(&placed, "Gate", [-12.0, -2.45, 4.0]);

    let inside = follow(route.go_z(8.0).go_x(-12.0).go_z(2.6));
    assert_at(&inside, "Player", [-12.0, 0.0, 2.6]);
    assert!(inside.stdout.ends_with("1 of 7 crystals\n"), "{}", inside.stdout);
}

#[test]
fn the_car_rolls_at_its_motors_speed_brakes_and_lets_the_player_out() {
    let mut route = Route::new();
    let under_way = follow(route.enter_the_car().down("w").wait(1.8));
    assert_eq!(under_way.entity("Player")["active"], false);
    let later = follow(route.wait(0.2));
    // Wheels of radius 0.4 m, at 15 rad/s.
    let [from, to] = [&under_way, &later].map(|outcome| position(outcome.entity("Car")));
    assert_close((from[2] - to[2]) / 0.2, 6.0, 0.3);
    assert_close(to[0], 6.0, 0.3);

    let stopped = follow(route.up("w").wait(2.0));
    let [x, _, z] = position(stopped.entity("Car"));
    let left = follow(route.interact().wait(1.0));
    assert_at(&left, "Car", [x, 0.4, z]);
    assert_eq!(left.entity("Player")["active"], true);
    assert_close(position(left.entity("Player"))[2], z, 0.3);
}

#[test]
fn the_car_turns_the_way_it_is_steered() {
    for (key, direction) in [("a", 1.0), ("d", -1.0)] {
        let outcome = follow(Route::new().enter_the_car().down(key).hold("w", 1.6));
        let car = outcome.entity("Car");
        assert!(yaw(car) * direction > 20.0 && (6.0 - position(car)[0]) * direction > 0.5, "{car}");
    }
}

#[test]
fn what_falls_off_the_island_comes_back() {
    let walked_off = follow(Route::new().go_z(21.0).fall());
    assert_at(&walked_off, "Player", [START[0], 0.0, START[1]]);

    let backed_off = follow(Route::new().enter_the_car().hold("s", 3.0).wait(5.0));
    assert_at(&backed_off, "Car", [6.0, 0.4, 9.0]);
}
