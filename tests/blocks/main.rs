//! Block maps and decals, through the real executable and with no display.
//!
//! Cell (x, y, z) has its middle at (x + 0.5, y + 0.5, −z − 0.5) in the world.

#![allow(clippy::unwrap_used, clippy::panic)]

mod api;
mod bad_input;
mod behaviors;
mod bodies;
mod characters;
mod component;
mod decals;
mod reloading;
mod samples;
mod saving;
mod shapes;
#[path = "../support/mod.rs"]
mod support;

use serde_json::{Value, json};
use support::Game;
use support::blocks::{Map, babylon, cube, cuboid, proxy};
use support::cues::Cues;

const MAP: &str = "levels/map.json";
const PALETTE: &str = "blocks/test.babylon";

const STONE: &str = "test.stone.full";
const WEDGE: &str = "test.ramp.wedge";
/// The lower half of its cell, in look and in shape.
const SLAB: &str = "test.slab.aabb";
/// A plate of 0.1 m on the side of its cell that is toward the map's +Z, as LegacyShell's are.
const LADDER: &str = "test.rungs.ladder";
/// It fills its cell, and looks like a cube of 0.5 m.
const POST: &str = "test.post.full";
const MARK: &str = "test.mark.none";
const HEDGE: &str = "test.hedge.full.soft";
const BARRIER: &str = "SPECIAL.barrier.full.verysoft";

fn palette() -> Vec<Value> {
    let with_proxy = |name, low, high| [cuboid(name, low, high), proxy(name, low, high)];
    let mut meshes = Vec::from([STONE, WEDGE, MARK, HEDGE].map(cube));
    meshes.push(cuboid(POST, [-0.25; 3], [0.25; 3]));
    meshes.extend(with_proxy(SLAB, [-0.5; 3], [0.5, 0.0, 0.5]));
    meshes.extend(with_proxy(LADDER, [-0.5, -0.5, 0.4], [0.5; 3]));
    meshes
}

/// The entity "Map", whose row has these fields besides its file.
fn holder(mut row: Value) -> Value {
    (row["type"], row["file"]) = (json!("BLOCK_MAP"), json!("map.json"));
    json!({"name": "Map", "mesh": false, "components": [row]})
}

fn game(map: &Map) -> Game {
    game_of(map, json!([holder(json!({}))]))
}

fn game_of(map: &Map, entities: Value) -> Game {
    Game::new(entities).file(MAP, map.text()).file(PALETTE, babylon(&palette()))
}

/// A main script with the map as `this.map`.
fn cues() -> Cues {
    Cues::main().at(0, "this.map = level.blockMap")
}

/// A ray that goes straight down from 10 m up.
fn ray_down(x: f64, z: f64) -> String {
    format!("physics.Raycast(vec3({x}, 10, {z}), vec3(0, -1, 0), 20)")
}

/// A Lua behavior, `S`.
fn lua(hooks: &str) -> String {
    format!("local S = {{}}\n{hooks}\nreturn S")
}

impl Game {
    /// Adds a mod of one file.
    fn with_mod_file(self, name: &str, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.with_mod(name, "").file(&format!("mods/{name}/{path}"), contents)
    }
}
