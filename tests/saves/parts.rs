//! What scripts have done with a model's parts outlives a save, and a new export of the model.

use serde_json::{Value, json};

use crate::support::model::{add_clip, slide};
use crate::support::{Game, Outcome, assert_near, read_json};
use crate::{play, resume, saving_at};

/// Each is a metre further along X than the one before.
const USUAL: [(&str, i32); 4] = [("A", 1), ("B", 2), ("C", 3), ("D", 4)];

fn export(game: Game, nodes: &[(&str, i32)]) -> Game {
    let node = |(name, x): &(&str, i32)| json!({"name": name, "translation": [x, 0, 0]});
    game.level("Parts", Value::from_iter(nodes.iter().map(node)))
}

/// A saved game with the model on a cart at X = 10, once from the level and once from a script.
fn saved_carts(start: &str, more: &str) -> [Game; 2] {
    let placed = json!({"name": "Cart", "mesh": false, "translation": [10, 0, 0], "components": [{"type": "MODEL", "file": "Parts.gltf"}]});
    let spawned = "level:SpawnEmpty({ name = 'Cart', position = vec3(10, 0, 0) }):AddComponent('MODEL', { file = 'levels/Parts.gltf' })";
    [(json!([placed, {"name": "Flag"}]), ""), (json!([{"name": "Flag"}]), spawned)].map(|(entities, first)| {
        let main = format!(
            "function M:OnStart() {first} local cart, flag = level:ByName('Cart'), level:ByName('Flag') {start} end {more}"
        );
        let game = export(Game::new(entities), &USUAL).file("main.lua", saving_at(1, &main));
        play(&game, 1).clean();
        game
    })
}

fn rearranged_carts() -> [Game; 2] {
    let start = "self.b, self.c = cart:GetPart('B'), cart:GetPart('C')
        flag:SetParent(self.b, false)
        self.c.parent = cart:GetPart('A')
        self.c.position = vec3(0, 7, 0)";
    let load = "function M:OnLoad() print(self.b.valid, level:ByName('Flag').parent.name, self.c.name, self.c.parent.name) end";
    saved_carts(start, load)
}

#[track_caller]
fn assert_at(outcome: &Outcome, name: &str, place: [f64; 3]) {
    assert_near(&outcome.entity(name)["position"], &place, 1e-5);
}

#[test]
fn reordered_and_renamed_nodes_keep_their_handles_and_places() {
    for game in rearranged_carts() {
        let game = export(game, &[("D", 4), ("C", 3), ("B", 2), ("A", 1)]);
        resume(&game, 0).clean().prints(&["true\tB\tC\tA"]);
        let game = export(game, &[("A", 1), ("Bee", 2), ("Sea", 3), ("D", 4)]);
        let renamed = resume(&game, 0).clean().prints(&["true\tBee\tSea\tA"]);
        assert_at(&renamed, "Flag", [12.0, 0.0, 0.0]);
        assert_at(&renamed, "Sea", [11.0, 7.0, 0.0]);
    }
}

#[test]
fn what_was_on_a_node_that_is_gone_stays_in_place_on_the_root() {
    for game in rearranged_carts() {
        let loaded = resume(&export(game, &USUAL[2..]), 0).exits(0).prints(&["false\tCart\tC\tCart"]);
        assert_at(&loaded, "Flag", [12.0, 0.0, 0.0]);
        assert_at(&loaded, "C", [11.0, 7.0, 0.0]);
        loaded.says(&["lost-part", "\"A\"", "\"B\""]).reports(2);
    }
}

#[test]
fn a_moved_part_that_has_gained_keyframes_goes_back() {
    for game in rearranged_carts() {
        let mut model = read_json(&game.path("levels/Parts.gltf"));
        add_clip(&mut model, "Rise", &[slide("C", [0.0, 1.0, 0.0])]);
        let loaded = resume(&game.file("levels/Parts.gltf", model.to_string()), 0).exits(0);
        assert_at(&loaded, "C", [13.0, 0.0, 0.0]);
        loaded.prints(&["true\tB\tC\tCart"]).says(&["fixed-part", "\"C\""]).reports(1);
    }
}

#[test]
fn a_scripts_override_follows_its_renamed_node() {
    let start =
        "local it = cart:GetSubmeshes()[2] cart:Override(it.node, it.material, { roughness = 0.125 })";
    let load = "function M:OnLoad() print(level:ByName('Bee').material.roughness) end";
    for game in saved_carts(start, load) {
        resume(&export(game, &[("A", 1), ("Bee", 2), ("C", 3), ("D", 4)]), 0).clean().prints(&["0.125"]);
    }
}

#[test]
fn unmerging_after_a_load_puts_attachments_back() {
    let load =
        "function M:OnLoad() level:ByName('Cart'):Unmerge() print(level:ByName('Flag').parent.name) end";
    for game in saved_carts("flag:SetParent(cart:GetPart('B')) cart:MergeStatic()", load) {
        resume(&game, 0).clean().prints(&["B"]);
    }
}
