//! Edits that outlast a new export of their model, both at the start and while the game runs.

use serde_json::{Value, json};

use crate::files::{cart, gltf};
use crate::support::live::Live;
use crate::{FILE, changed, game, reordered, without};

/// The lamp is on the door, the seat is hidden, and the flag is on the wheel.
fn edits() -> Value {
    json!({
        "madeFor": "cart.gltf",
        "nodes": ["Body", "Door", "Wheel", "Lamp", "Seat"],
        "parts": [
            {"node": "Lamp", "index": 3, "parent": "Door", "parentIndex": 1, "position": [0, 2, 0]},
            {"node": "Seat", "index": 4, "visible": false},
        ],
        "attachments": [{"entity": "Flag", "node": "Wheel", "index": 2, "position": [0, 1, 0]}],
    })
}

/// With each part's handle in a global of its name.
fn start(row: Value) -> Live {
    let mut live = Live::start(game(row, &cart()));
    ["Cart", "Flag", "Body", "Door", "Wheel", "Lamp", "Seat"]
        .iter()
        .for_each(|name| live.enter(&format!("{name} = level:ByName('{name}')")));
    live.reaches("Seat.name", "Seat");
    live
}

#[test]
fn reordering_changes_nothing() {
    let by_name = |nodes: &[Value]| {
        let outcome = game(edits(), nodes).play(0).clean().has("Lamp", "Door", [11.0, 3.0, 0.0]).has(
            "Flag",
            "Wheel",
            [12.0, 1.0, 0.0],
        );
        assert_eq!(outcome.entity("Seat")["visible"], false);
        ["Flag", "Body", "Door", "Wheel", "Lamp", "Seat"].map(|name| outcome.entity(name).clone())
    };
    assert_eq!(by_name(&cart()), by_name(&reordered()));
}

#[test]
fn a_renamed_node_is_found_by_its_index() {
    for row in [edits(), json!({"parts": edits()["parts"], "attachments": edits()["attachments"]})] {
        game(row.clone(), &changed("Lamp", "name", json!("Light"))).play(0).clean().has(
            "Light",
            "Door",
            [11.0, 3.0, 0.0],
        );
        game(row.clone(), &changed("Door", "name", json!("Hatch"))).play(0).clean().has(
            "Lamp",
            "Hatch",
            [11.0, 3.0, 0.0],
        );
        game(row, &changed("Wheel", "name", json!("Tyre"))).play(0).clean().has(
            "Flag",
            "Tyre",
            [12.0, 1.0, 0.0],
        );
    }
}

#[test]
fn an_attachment_whose_node_is_gone_moves_to_the_root() {
    let game = game(edits(), &without("Wheel"));
    let words = ["lost-attachment", "\"Wheel\" is gone", "Main.scene.json"];
    game.play(0).exits(0).reports(1).says(&words).has("Flag", "Cart", [10.0, 5.0, 0.0]);
    game.moonlet(&["check"]).exits(0).reports(1).says(&words);
}

#[test]
fn a_part_whose_node_is_gone_is_a_plain_entity() {
    let outcome = game(edits(), &without("Lamp")).play(0).reports(1).says(&["lost-part", "\"Lamp\""]);
    assert_eq!(outcome.has("Lamp", "Door", [11.0, 3.0, 0.0]).entity("Lamp")["triangles"], 0);
}

#[test]
fn a_part_whose_new_parent_is_gone_moves_to_the_root() {
    game(edits(), &without("Door")).play(0).reports(1).says(&["lost-parent"]).has(
        "Lamp",
        "Cart",
        [10.0, 2.0, 0.0],
    );
}

#[test]
fn a_moved_part_that_gained_keyframes_goes_back() {
    let outcome = game(edits(), &changed("Lamp", "keys", json!(true))).play(0);
    outcome.reports(1).says(&["fixed-part", "has keyframes"]).has("Lamp", "Cart", [10.0, 0.0, 3.0]);
}

#[test]
fn a_different_file_starts_fresh() {
    let mut row = edits();
    row["madeFor"] = json!("wagon.gltf");
    game(row, &cart()).play(0).clean().has("Lamp", "Cart", [10.0, 0.0, 3.0]).has(
        "Flag",
        "Cart",
        [10.0, 5.0, 0.0],
    );

    let mut live = start(edits());
    live.save("levels/wagon.gltf", gltf(&cart()));
    let manifest = std::fs::read_to_string(live.game.path("levels/Main.scene.json")).unwrap();
    live.save(
        "levels/Main.scene.json",
        manifest.replace("\"file\": \"cart.gltf\"", "\"file\": \"wagon.gltf\""),
    );
    live.reaches("Lamp.valid, Cart:GetPart('Lamp').parent.name, Flag.parent.name", "false Cart Cart");
    assert_eq!(live.errors(), "");
}

#[test]
fn a_running_game_keeps_handles_and_transforms_and_gains_new_parts() {
    let mut live = start(edits());
    live.enter("Wheel.position = vec3(7, 0, 0) Seat.parent = Wheel");
    live.reaches("Seat.parent.name", "Wheel");
    let mut nodes = reordered();
    nodes.insert(0, json!({"name": "Roof", "parent": "Body", "at": [0, 1, 0], "materials": ["Paint"]}));
    live.save(FILE, gltf(&nodes));
    live.reaches("Cart:GetPart('Roof').parent == Body, #Cart:GetParts()", "true 6");
    live.reaches(
        "Lamp.parent == Door, Lamp.position.y, Wheel.position.x, Seat.parent == Wheel, Flag.parent == Wheel",
        "true 2 7 true true",
    );
    nodes[1]["name"] = json!("Bench");
    live.save(FILE, gltf(&nodes));
    live.reaches("Seat.name, Seat.parent == Wheel", "Bench true");
}

#[test]
fn a_running_game_warns_of_each_loss_and_recovers_when_the_nodes_return() {
    let mut live = start(edits());
    live.save(FILE, gltf(&without("Wheel")));
    live.reaches(
        "Wheel.valid, Wheel.material, Flag.parent == Cart, Flag.worldPosition.x",
        "true nil true 12",
    );
    live.says("lost-attachment");
    live.says("lost-part");
    live.save(FILE, gltf(&without("Lamp")));
    live.reaches(
        "Wheel.material ~= nil, Flag.parent == Wheel, Lamp.material, Lamp.parent == Door",
        "true true nil true",
    );
    live.save(FILE, gltf(&changed("Lamp", "keys", json!(true))));
    live.reaches("Lamp.material ~= nil, Lamp.parent == Cart, Lamp.position.z", "true true 3");
    live.says("fixed-part");
}

#[test]
fn the_same_rules_hold_for_what_a_script_attached_and_moved() {
    let mut live = start(json!({}));
    live.enter("Flag.parent = Wheel Lamp.parent = Door");
    live.reaches("Lamp.parent.name", "Door");
    live.save(
        FILE,
        gltf(&Vec::from_iter(
            changed("Lamp", "keys", json!(true)).into_iter().filter(|it| it["name"] != "Wheel"),
        )),
    );
    live.reaches("Flag.parent == Cart, Lamp.parent == Cart, Lamp.position.z", "true true 3");
    ["lost-attachment", "lost-part", "fixed-part"].iter().for_each(|code| live.says(code));
}

#[test]
fn a_broken_model_leaves_the_last_good_one() {
    let mut live = start(edits());
    live.save(FILE, &gltf(&cart())[..200]);
    live.says("the last good version stays");
    live.reaches("#Cart:GetParts(), Flag.parent == Wheel", "5 true");
    live.save(FILE, gltf(&changed("Wheel", "at", json!([4, 0, 0]))));
    live.reaches("Flag.worldPosition.x", "14");
}

/// These nodes, each with a 2 after its name if it is among `names`.
fn renamed(mut nodes: Vec<Value>, names: &[&str]) -> Vec<Value> {
    for node in &mut nodes {
        for key in ["name", "parent"] {
            if let Some(name) = names.iter().find(|name| node[key] == **name) {
                node[key] = json!(format!("{name}2"));
            }
        }
    }
    nodes
}

const ALL: [&str; 5] = ["Body", "Door", "Wheel", "Lamp", "Seat"];

#[test]
fn a_running_game_follows_nodes_from_one_export_to_the_next() {
    let mut row = edits();
    row["overrides"] = json!([{"node": "Wheel", "material": "Rubber", "metallic": 1}]);
    let renaming_first = [renamed(cart(), &ALL), renamed(reordered(), &ALL)];
    for exports in [renaming_first, [reordered(), renamed(reordered(), &ALL)]] {
        let mut live = start(row.clone());
        live.enter("Cart:Override('Door', 'Paint', {metallic = 0.5})");
        live.reaches("Door.material.metallic", "0.5");
        for (step, mut nodes) in exports.into_iter().enumerate() {
            nodes.iter_mut().for_each(|node| node["roughness"] = json!(step));
            live.save(FILE, gltf(&nodes));
            live.reaches("Body.material.roughness", &step.to_string());
            live.reaches("Lamp.parent == Door, Flag.parent == Wheel, Seat.visible", "true true false");
            live.reaches("Wheel.material.metallic, Door.material.metallic", "1 0.5");
        }
        live.enter("Cart:ClearOverride('Door2', 'Paint')");
        live.reaches("Door.name, Door.material.metallic", "Door2 0");
        assert_eq!(live.errors(), "");
    }
}

#[test]
fn an_index_leads_nowhere_when_the_nodes_around_it_have_moved() {
    let mut nodes = renamed(cart(), &["Wheel"]);
    nodes.insert(2, json!({"name": "Roof", "at": [0, 1, 0], "materials": ["Paint"]}));
    for row in [edits(), json!({"parts": edits()["parts"], "attachments": edits()["attachments"]})] {
        game(row, &nodes).play(0).reports(1).says(&["lost-attachment"]).has("Flag", "Cart", [10.0, 5.0, 0.0]);
    }
}

#[test]
fn an_override_follows_a_renamed_node_at_a_start() {
    let mut row = edits();
    row["overrides"] = json!([{"node": "Body", "material": "Paint", "metallic": 1}]);
    let game = game(row, &renamed(cart(), &["Body"]));
    game.moonlet(&["check"]).exits(0).reports(0);
    crate::cues().see(1, "this.cart.GetPart(\"Body2\").material.metallic", "1").passes(&game);
}

#[test]
fn a_part_that_a_script_moved_stays_when_its_node_moves() {
    let mut live = start(json!({}));
    live.enter("Seat.position = vec3(0, 9, 0)");
    live.reaches("Seat.position.y", "9");
    for x in [4, 5] {
        let mut nodes = cart();
        nodes.iter_mut().for_each(|node| node["at"] = json!([x, 0, 0]));
        live.save(FILE, gltf(&nodes));
        live.reaches("Wheel.position.x, Seat.position.x, Seat.position.y", &format!("{x} 0 9"));
    }
}
