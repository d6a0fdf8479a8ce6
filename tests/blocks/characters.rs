//! Walking and climbing. The character is LegacyShell's: 0.5 wide and 0.6 tall.

use serde_json::{Value, json};

use crate::support::blocks::{Map, babylon, cube, proxy};
use crate::support::{Game, assert_near, script};
use crate::{BARRIER, LADDER, SLAB, STONE, WEDGE, cues, game_of, holder, lua};

/// By `ry`, the step in x and z toward a wedge's high side and a ladder's wall.
const FORWARD: [[i32; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

fn walker(map: &Map, feet: [f64; 3], more: impl FnOnce(&mut Value)) -> Game {
    let row = json!({"type": "CHARACTER", "radius": 0.25, "height": 0.6, "stepHeight": 0.1});
    let mut player = json!({"name": "Player", "mesh": false, "translation": feet, "components": [row]});
    more(&mut player);
    game_of(map, json!([holder(json!({})), player]))
}

/// Where its feet are after each frame, and whether they are on the ground.
fn track(game: Game, [x, z]: [f64; 2], frames: u32) -> Vec<([f64; 3], bool)> {
    let main = lua(&format!(
        "function S:OnStart() level:ByName('Player').character:Move(vec3({x}, 0, {z})) end
        function S:OnLateUpdate()
            local player = level:ByName('Player')
            print(`[[{{player.position.x}}, {{player.position.y}}, {{player.position.z}}], {{player.character.grounded}}]`)
        end"
    ));
    let outcome = game.file("main.lua", main).play(frames).exits(0);
    assert_eq!(outcome.stdout.lines().count(), frames as usize, "{}", outcome.stderr);
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Asserts that, once it has settled, it keeps this height and these speeds along X and Z in every frame.
#[track_caller]
fn assert_steady(track: &[([f64; 3], bool)], height: f64, speeds: [f64; 2]) {
    for [(before, _), (after, is_grounded)] in track[10..].windows(2).map(|it| [it[0], it[1]]) {
        let is_even = (0..2).all(|at| ((after[2 * at] - before[2 * at]) * 60.0 - speeds[at]).abs() < 0.15);
        assert!(is_even && is_grounded && (after[1] - height).abs() < 0.03, "from {before:?} to {after:?}");
    }
}

#[test]
fn it_crosses_a_floor_of_many_blocks_and_chunks_at_an_even_pace() {
    for (name, height) in [(STONE, 1.0), (SLAB, 0.5)] {
        let floor = Map::new().fill(name, [0, 0, 0], [39, 0, 39]);
        // Along a seam, and through the corners where four blocks and four chunks meet.
        for (start, velocity) in [([1.0, height, -16.0], [9.0, 0.0]), ([1.0, height, -1.0], [9.0, -9.0])] {
            assert_steady(&track(walker(&floor, start, |_| ()), velocity, 240), height, velocity);
        }
    }
}

#[test]
fn it_slides_along_a_wall_of_unlike_blocks_that_it_leans_into() {
    let mut map = Map::new().fill(STONE, [0, 0, 0], [39, 0, 2]);
    for x in 0..40 {
        // Each has a whole face toward the map's −Z.
        let kinds =
            [(STONE, [0; 3]), (STONE, [1, 2, 3]), (WEDGE, [0, 2, 0]), (SLAB, [1, 0, 0]), (BARRIER, [0; 3])];
        let (name, turn) = kinds[x as usize % kinds.len()];
        map = map.turned(name, [x, 1, 2], turn);
    }
    assert_steady(&track(walker(&map, [1.0, 1.0, -1.7], |_| ()), [8.0, -4.0], 270), 1.0, [8.0, 0.0]);
}

#[test]
fn it_walks_up_a_flight_of_wedges_in_each_ry_and_not_up_their_backs() {
    for (ry, [x, z]) in (0..).zip(FORWARD) {
        let at = |step: i32, y| [16 + step * x, y, 16 + step * z];
        let flight = Map::new().fill(STONE, [10, 0, 10], [22, 0, 22]).put(STONE, at(1, 1));
        let flight = flight.turned(WEDGE, at(0, 1), [0, ry, 0]).turned(WEDGE, at(1, 2), [0, ry, 0]);
        let [x, z] = [x, -z].map(f64::from);
        let feet = |step: f64, y| [16.5 + step * x, y, -16.5 + step * z];

        let landing = flight.clone().put(STONE, at(2, 2)).put(STONE, at(3, 2));
        let up = track(walker(&landing, feet(-1.5, 1.0), |_| ()), [2.0 * x, 2.0 * z], 120);
        assert_near(&json!(up[119].0), &feet(2.5, 3.0), 0.1);

        let back = track(walker(&flight, feet(3.0, 1.0), |_| ()), [-2.0 * x, -2.0 * z], 60);
        assert_near(&json!(back[59].0), &feet(1.75, 1.0), 0.03);
    }
}

#[test]
fn a_verysoft_barrier_stops_it_and_lets_a_ray_through() {
    let map = Map::new().fill(STONE, [0, 0, 0], [5, 0, 0]).put(BARRIER, [2, 1, 0]).put(STONE, [5, 1, 0]);
    let game = walker(&map, [0.5, 1.0, -0.5], |_| ());
    cues()
        .at(1, "this.hit = physics.Raycast(vec3(1, 1.5, -0.5), vec3(1, 0, 0), 9)")
        .see(1, "this.hit.distance | this.hit.cell", "4 vec3(5, 1, 0)")
        .passes(&game);
    assert_near(&json!(track(game, [3.0, 0.0], 60)[59].0), &[1.75, 1.0, -0.5], 0.03);
}

#[test]
fn it_knows_the_ladder_that_it_touches() {
    let map = Map::new().fill(STONE, [0, 0, 0], [3, 0, 0]).turned(LADDER, [2, 1, 0], [0, 1, 0]);
    cues()
        .at(0, r#"this.it = level.ByName("Player").character; this.it.Move(vec3(3, 0, 0))"#)
        .see(5, "this.it.ladder == ()", true)
        .see(
            60,
            "this.it.ladder.cell | this.it.ladder.name | this.it.ladder.ry",
            format!("vec3(2, 1, 0) {LADDER} 1"),
        )
        .at(61, "this.it.Move(vec3(-3, 0, 0))")
        .see(80, "this.it.ladder == ()", true)
        .passes(&walker(&map, [0.5, 1.0, -0.5], |_| ()));
}

/// The highest that a standard player gets by holding W at a tower of 4 m, whose ladder has these turns.
fn climb(player: &str, ry: i32, turns: [[i32; 3]; 4]) -> f64 {
    let [x, z] = FORWARD[ry as usize];
    let mut map =
        Map::new().fill(STONE, [0, 0, 0], [8, 0, 8]).fill(STONE, [4 + x, 1, 4 + z], [4 + x, 4, 4 + z]);
    for (y, turn) in (1..).zip(turns) {
        map = map.turned(LADDER, [4, y, 4], turn);
    }
    let half_yaw = f64::from(-x).atan2(f64::from(z)) / 2.0;
    let game = walker(&map, [4.5 - f64::from(x), 1.0, -4.5 + f64::from(z)], |it| {
        it["rotation"] = json!([0, half_yaw.sin(), 0, half_yaw.cos()]);
        it["components"].as_array_mut().unwrap().push(script(player, json!({})));
    });
    let watch = lua("function S:OnUpdate() print(level:ByName('Player').position.y) end");
    let game = game.file("main.lua", watch).file("input.json", r#"[{"frame": 1, "down": "w"}]"#);
    let outcome = game.play_with(300, &["--input", "input.json"]).exits(0);
    outcome.stdout.lines().map(|line| line.parse().unwrap()).fold(0.0, f64::max)
}

#[test]
fn the_standard_players_climb_a_ladder_to_its_top_in_each_ry() {
    for (player, ry) in
        ["FirstPersonPlayer", "ThirdPersonPlayer"].into_iter().flat_map(|it| [0, 1, 2, 3].map(|ry| (it, ry)))
    {
        let top = climb(player, ry, [[0, ry, 0]; 4]);
        assert!((4.98..5.6).contains(&top), "{player} gets to {top} at ry {ry}");
    }
}

#[test]
fn a_climb_ends_at_a_turned_cell() {
    // The third cell, from 3 m up, is upside down: it is on the same wall, with another `ry`.
    let top = climb("FirstPersonPlayer", 0, [[0; 3], [0; 3], [2, 2, 0], [0; 3]]);
    assert!((2.3..3.4).contains(&top), "it gets to {top}");
}

#[test]
fn blocks_with_behaviors_are_as_smooth_and_their_ladders_are_still_ladders() {
    let map = Map::new().fill(STONE, [0, 0, 0], [19, 0, 1]).turned(LADDER, [19, 1, 0], [0, 1, 0]);
    let game = || {
        let bind = |level: &mut Value| {
            level["entities"][0]["components"][0]["behaviors"] = json!([{"block": "*", "script": "Idle"}]);
        };
        walker(&map, [0.5, 1.0, -0.5], |_| ()).edit_manifest(bind).file("scripts/Idle.lua", lua(""))
    };
    assert_steady(&track(game(), [9.0, 0.0], 100), 1.0, [9.0, 0.0]);
    cues()
        .at(0, r#"this.it = level.ByName("Player").character; this.it.Move(vec3(20, 0, 0))"#)
        .see(70, "this.it.ladder.cell", "vec3(19, 1, 0)")
        .passes(&game());
}

#[test]
fn it_crosses_a_floor_of_triangles_at_an_even_pace() {
    let name = "test.tile.obb";
    let game = walker(&Map::new().fill(name, [0, 0, 0], [19, 0, 1]), [0.5, 1.0, -1.0], |_| ());
    let game = game.file("blocks/tile.babylon", babylon(&[cube(name), proxy(name, [-0.5; 3], [0.5; 3])]));
    assert_steady(&track(game, [9.0, 0.0], 120), 1.0, [9.0, 0.0]);
}
