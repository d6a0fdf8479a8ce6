//! Merge static.

use serde_json::json;

use crate::files::cart;
use crate::support::assert_near;
use crate::{changed, cues, game};

#[test]
fn there_is_one_mesh_for_each_material_and_attachments_keep_their_places() {
    let row = json!({"mergeStatic": true, "attachments": [{"entity": "Flag", "node": "Door"}]});
    let outcome = game(row, &cart()).play(0).clean().has("Flag", "Cart", [11.0, 1.0, 0.0]);
    assert_eq!(outcome.dump["entities"].as_array().unwrap().len(), 5);
    let rubber = outcome.entity("Merged Rubber");
    assert_eq!(rubber["triangles"], 24);
    assert_near(&rubber["bounds"]["min"], &[9.5, -0.5, -3.5], 1e-6);
    assert_near(&rubber["bounds"]["max"], &[12.5, 0.5, 0.5], 1e-6);
}

#[test]
fn merging_keeps_overrides_and_can_be_undone() {
    let pins = ["Wheel", "Seat"].map(|node| json!({"node": node, "material": "Rubber", "metallic": 1}));
    let game = game(json!({"overrides": pins, "attachments": [{"entity": "Flag", "node": "Door"}]}), &cart());
    let cues = cues()
        .at(1, "this.cart.MergeStatic()")
        .see(1, "this.cart.isMerged | this.cart.GetPart(\"Wheel\") == () | this.cart.GetPart(\"Merged Rubber\").material.metallic", "true true 1")
        .at(2, "this.cart.Unmerge()")
        .see(2, "this.cart.isMerged | this.cart.GetPart(\"Wheel\").material.metallic", "false 1");
    for outcome in cues.passes(&game) {
        assert!(outcome.has("Flag", "Door", [11.0, 1.0, 0.0]).entities("Merged Rubber").is_empty());
    }
}

#[test]
fn it_is_refused_with_the_reason() {
    for (parts, nodes, reason) in [
        (json!([]), changed("Door", "joint", json!("Wheel")), "\"Door\" is skinned"),
        (json!([]), changed("Door", "keys", json!(true)), "\"Door\" is animated"),
        (json!([]), changed("Door", "morphs", json!(true)), "\"Door\" morphs"),
        (json!([{"node": "Door", "parent": "Wheel"}]), cart(), "\"Door\" is rearranged"),
    ] {
        let outcome = game(json!({"mergeStatic": true, "parts": parts}), &nodes)
            .play(0)
            .reports(1)
            .says(&["not-merged", reason]);
        assert_eq!(outcome.entity("Door")["triangles"], 12);
        cues().refuses(1, "this.cart.MergeStatic()", reason).passes(&game(json!({"parts": parts}), &nodes));
    }
    let cues = cues().at(1, "this.cart.GetPart(\"Door\").SetParent(this.cart)");
    cues.refuses(2, "this.cart.MergeStatic()", "\"Door\" is rearranged").passes(&game(json!({}), &cart()));
}

#[test]
fn it_does_not_bring_back_what_a_script_hid_or_destroyed() {
    for (change, reason) in
        [("visible = false", "\"Seat\" was hidden"), ("Destroy()", "\"Seat\" was destroyed")]
    {
        let cues =
            cues().at(1, "this.seat = this.cart.GetPart(\"Seat\")").at(2, &format!("this.seat.{change}"));
        cues.refuses(3, "this.cart.MergeStatic()", reason).passes(&game(json!({}), &cart()));
    }
}

#[test]
fn unmerging_puts_a_scripts_attachments_back() {
    let cues = cues()
        .at(1, "level.ByName(\"Flag\").SetParent(this.cart.GetPart(\"Door\"), false)")
        .at(2, "this.cart.MergeStatic()")
        .see(2, "level.ByName(\"Flag\").parent.name", "Cart")
        .at(3, "this.cart.Override(\"Wheel\", \"Rubber\", #{roughness: 0.1})")
        .at(4, "this.cart.Unmerge()");
    for outcome in cues.passes(&game(json!({}), &cart())) {
        outcome.has("Flag", "Door", [11.0, 6.0, 0.0]);
    }
}

#[test]
fn a_spawned_file_is_told_how_to_get_a_model() {
    let game = game(json!({}), &cart()).file("x.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    cues().refuses(1, "level.Spawn(\"x.obj\").MergeStatic()", "AddComponent").passes(&game);
}
