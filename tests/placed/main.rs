//! The MODEL component, its overrides and `.material` files, through the real executable.

#![allow(clippy::unwrap_used, clippy::panic)]

mod files;
mod merging;
mod overrides;
mod parts;
mod reexport;
#[path = "../support/mod.rs"]
mod support;

use files::{cart, gltf};
use serde_json::{Value, json};
use support::cues::Cues;
use support::{Game, Outcome};

const FILE: &str = "levels/cart.gltf";

/// "Cart" stands at x = 10 with this row, and has the child "Flag" 5 m above it.
fn game(mut row: Value, nodes: &[Value]) -> Game {
    (row["type"], row["file"]) = (json!("MODEL"), json!("cart.gltf"));
    let holder = json!({"name": "Cart", "mesh": false, "translation": [10, 0, 0], "components": [row]});
    Game::new(json!([holder, {"name": "Flag", "parent": "Cart", "translation": [0, 5, 0]}]))
        .file(FILE, gltf(nodes))
}

/// The cart's nodes without one.
fn without(name: &str) -> Vec<Value> {
    cart().into_iter().filter(|node| node["name"] != name).collect()
}

/// The cart's nodes, of which one has another value.
fn changed(name: &str, key: &str, value: Value) -> Vec<Value> {
    let mut nodes = cart();
    nodes.iter_mut().filter(|node| node["name"] == name).for_each(|node| node[key] = value.clone());
    nodes
}

fn reordered() -> Vec<Value> {
    cart().into_iter().rev().collect()
}

/// A main script with the cart as `this.cart`.
fn cues() -> Cues {
    Cues::main().at(0, "this.cart = level.ByName(\"Cart\")")
}

impl Outcome {
    /// Asserts an entity's parent and its place in the world.
    #[track_caller]
    fn has(self, name: &str, parent: &str, position: [f64; 3]) -> Self {
        assert_eq!(self.entity(name)["parent"], self.entity(parent)["id"], "{name} is not on {parent}");
        support::assert_near(&self.entity(name)["position"], &position, 1e-5);
        self
    }
}
