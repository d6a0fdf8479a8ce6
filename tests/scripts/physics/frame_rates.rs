//! What is drawn at frame rates that the executable cannot be told to keep.

use std::rc::Rc;

use glam::DVec3;
use moonlet_level::{ComponentRegistry, Problem, Project};
use moonlet_sim::{NoStorage, Observer, Setup, Simulation};
use serde_json::json;

use super::cameras::rigged;
use super::rigid_body;
use crate::lua_file;
use crate::support::Game;

struct Strict;

impl Observer for Strict {
    fn print(&self, _: &str) {}

    fn problem(&self, problem: Problem) {
        assert_eq!(Some(problem), None);
    }
}

/// Where two entities are drawn in each frame of the second second.
fn film(game: &Game, rate: u32, names: [&str; 2]) -> Vec<[DVec3; 2]> {
    let (mut problems, registry) = (Vec::new(), ComponentRegistry::default());
    let project = Project::open(&game.path(""), &mut problems).unwrap();
    let level = project.first_level(&registry, &mut problems).unwrap();
    let setup =
        Setup { project, level, registry, seed: 0, observer: Rc::new(Strict), storage: Box::new(NoStorage) };
    let simulation = Simulation::new(setup, moonlet_bindings::Additions::default().script_host());
    simulation.start();
    let frame = |_| {
        simulation.step(1.0 / f64::from(rate), &[]);
        let world = simulation.world();
        names.map(|name| world.drawn_transform(world.by_name(name).next().unwrap()).unwrap().translation)
    };
    (0..2 * rate).map(frame).collect::<Vec<_>>().split_off(rate as usize)
}

#[track_caller]
fn assert_steady(frames: &[[DVec3; 2]], step: DVec3, tolerance: f64) {
    for [[first, second], [next_first, next_second]] in frames.array_windows() {
        for moved in [next_first - first, next_second - second] {
            assert!(moved.distance(step) < tolerance, "it moved by {moved}, not {step}");
        }
    }
}

#[test]
fn a_followed_body_never_jitters() {
    let mut entities = rigged(json!({"cameraType": "FOLLOW", "target": "Mark"}));
    entities[1]["components"] = json!([rigid_body(json!({"gravityScale": 0}))]);
    let game = Game::new(entities).file(
        "main.lua",
        lua_file("function S:OnStart() level:ByName('Mark').body.velocity = vec3(6, 0, 0) end"),
    );
    for rate in [30, 60, 144] {
        assert_steady(&film(&game, rate, ["Eye", "Mark"]), DVec3::X * 6.0 / f64::from(rate), 1e-4);
    }
}

#[test]
fn a_platform_that_moves_in_updates_carries_its_rider_evenly() {
    let main = "function S:OnStart()
            self.lift = level:SpawnPrimitive('box', { name = 'Lift', motion = 'kinematic', scale = vec3(9, 1, 9) })
            level:SpawnEmpty({ name = 'Rider', position = vec3(0, 0.5, 0) }):AddComponent('CHARACTER')
        end
        function S:OnUpdate(dt) self.lift:Translate(vec3(3, 1, 0) * dt) end";
    let game = Game::new(json!([])).file("main.lua", lua_file(main));
    for rate in [30, 45, 60, 144] {
        assert_steady(
            &film(&game, rate, ["Lift", "Rider"]),
            DVec3::new(3.0, 1.0, 0.0) / f64::from(rate),
            5e-4,
        );
    }
}
