//! Parts and bones as entities.

use serde_json::{Value, json};

use crate::files::{cart, gltf};
use crate::support::{Game, assert_near};
use crate::{FILE, changed, cues, game};

/// The door is skinned to the wheel, which a clip lifts.
fn rigged() -> Vec<Value> {
    let mut nodes = changed("Wheel", "keys", json!(true));
    nodes[1]["joint"] = json!("Wheel");
    nodes
}

#[test]
fn parts_are_entities_that_a_collider_takes_in() {
    let game = game(json!({}), &cart()).edit_manifest(|it| {
        it["entities"][0]["components"]
            .as_array_mut()
            .unwrap()
            .push(json!({"type": "COLLIDER", "shape": "MESH"}))
    });
    game.play(0).clean().has("Door", "Body", [11.0, 1.0, 0.0]).has("Wheel", "Cart", [12.0, 0.0, 0.0]);
    let hit = "physics.Raycast(vec3(12, 9, 0), vec3(0, -1, 0), 20)";
    cues().see(1, &format!("{hit}.point.y | {hit}.entity.name"), "0.5 Cart").passes(&game);
    game.moonlet(&["check"]).exits(0).reports(0);
}

#[test]
fn a_part_and_an_attachment_ride_on_a_bone_and_the_bone_stays_put() {
    let row = json!({
        "parts": [{"node": "Lamp", "parent": "Wheel", "position": [1, 0, 0]}],
        "attachments": [{"entity": "Flag", "node": "Wheel", "position": [0, 0, 1]}],
    });
    let game = game(row, &rigged());
    let cues = cues().at(0, "this.cart.animation.Play(\"Lift\")").until(70);
    for outcome in cues
        .refuses(1, "this.cart.GetPart(\"Wheel\").SetParent(this.cart.GetPart(\"Body\"))", "is a joint")
        .passes(&game)
    {
        let outcome = outcome.has("Lamp", "Wheel", [11.0, 4.0, 0.0]).has("Flag", "Wheel", [10.0, 4.0, 1.0]);
        assert_near(&outcome.entity("Door")["bounds"]["min"], &[9.5, 3.5, -0.5], 1e-4);
    }
}

#[test]
fn a_spawned_copy_has_its_own_parts_bones_and_attachments() {
    let game = game(json!({"attachments": [{"entity": "Flag", "node": "Wheel"}]}), &rigged());
    cues()
        .at(1, "this.copy = level.Spawn(this.cart, #{keepTemplate: true}); this.copy.Override(\"Lamp\", \"Glass\", #{roughness: 1})")
        .at(1, "this.copy.animation.Play(\"Lift\")")
        .see(70, "this.copy.Find(\"Flag\").worldPosition.y | this.cart.Find(\"Flag\").worldPosition.y", "4 0")
        .see(70, "this.copy.GetPart(\"Lamp\").material.roughness | this.cart.GetPart(\"Lamp\").material.roughness", "1 0.5")
        .passes(&game)
        .iter()
        .for_each(|outcome| assert_eq!(outcome.entities("Wheel").len(), 2));
}

#[test]
fn a_script_adds_and_removes_a_model() {
    let game = Game::new(json!([{"name": "Cart"}, {"name": "Flag"}])).file(FILE, gltf(&cart()));
    cues()
        .refuses(1, "this.cart.GetParts()", "has no MODEL")
        .refuses(1, "this.cart.AddComponent(\"MODEL\", #{file: \"card.gltf\"})", "there is no file")
        .at(2, "this.cart.AddComponent(\"MODEL\", #{file: \"levels/cart.gltf\"}); this.door = this.cart.GetPart(\"Door\")")
        .at(2, "level.ByName(\"Flag\").SetParent(this.door)")
        .see(2, "this.door.parent.name", "Body")
        .at(3, "this.cart.RemoveComponent(\"MODEL\")")
        .see(3, "this.door.valid | level.ByName(\"Flag\").parent.name", "false Cart")
        .passes(&game);
}

#[test]
fn loops_of_parts_and_attachments_are_warned_of() {
    let row = json!({
        "parts": [{"node": "Body", "parent": "Door"}, {"node": "Lamp", "parent": "Lamp"}],
        "attachments": [{"entity": "Cart", "node": "Wheel"}],
    });
    game(row, &cart()).play(1).exits(0).reports(3).says(&["\"Door\" is below it", "its own ancestor"]);
}

#[test]
fn a_mod_cannot_flood_the_level_with_parts() {
    let nodes = Vec::from_iter(
        (0..200).map(|index| json!({"name": format!("N{index}"), "at": [0, 0, 0], "materials": ["A"]})),
    );
    let flood = "local S = {} function S:OnStart() level:ByName('Flag'):AddComponent('MODEL', {file = 'big.gltf'}) end return S";
    let game = game(json!({}), &cart())
        .file("moonlet.toml", "level = \"levels/Main.scene.json\"\n[budgets]\nentities = 100\n")
        .file("mods/big/mod.toml", "name = \"big\"\nversion = \"1.0.0\"\n")
        .file("mods/big/big.gltf", gltf(&nodes))
        .file("mods/big/main.lua", flood);
    assert!(game.play(2).says(&["entities and components"]).entities("N0").is_empty());
}

#[test]
fn the_model_command_lists_nodes_and_submeshes() {
    let game = game(json!({}), &rigged());
    let outline: Value =
        serde_json::from_str(&game.moonlet(&["model", FILE, "--geometry"]).clean().stdout).unwrap();
    let [door, wheel] = [1, 2].map(|index| &outline["nodes"][index]);
    assert_eq!(
        (&door["name"], &door["parent"], &wheel["isJoint"]),
        (&json!("Door"), &json!(0), &json!(true))
    );
    assert_eq!(wheel["corners"].as_array().unwrap().len(), 12 * 9);
    assert_eq!(outline["submeshes"][0], json!({"node": "Body", "material": "Glass"}));
    game.file(FILE, "{").moonlet(&["model", FILE]).exits(2).says(&["cart.gltf"]);
}
