//! Overrides of submeshes, and `.material` files.

use serde_json::{Value, json};

use crate::files::{cart, gltf};
use crate::support::Game;
use crate::support::live::Live;
use crate::{FILE, changed, cues, game, reordered, without};

const GOLD: &str = include_str!("gold.material");

fn surface(part: &str) -> String {
    ["color.g", "metallic", "roughness"]
        .map(|key| format!("level.ByName(\"{part}\").material.{key}"))
        .join(" | ")
}

fn green_wheel() -> Value {
    json!({"overrides": [{"node": "Wheel", "material": "Rubber", "color": [0, 1, 0]}]})
}

#[test]
fn only_the_edited_fields_of_the_one_submesh_are_pinned() {
    for (nodes, wheel) in [(reordered(), "1 0 0.5"), (changed("Wheel", "roughness", json!(0.9)), "1 0 0.9")] {
        cues()
            .see(1, &surface("Wheel"), wheel)
            .see(1, &surface("Seat"), "0 0 0.5")
            .passes(&game(green_wheel(), &nodes));
    }
}

#[test]
fn an_override_that_does_not_match_exactly_one_primitive_is_dropped() {
    let cases = [
        (without("Wheel"), "matches 0"),
        (changed("Wheel", "name", json!("Tyre")), "matches 0"),
        (changed("Wheel", "materials", json!(["Wood"])), "matches 0"),
        (changed("Wheel", "materials", json!(["Rubber", "Rubber"])), "matches 2"),
        (changed("Seat", "name", json!("Wheel")), "matches 2"),
    ];
    let greens =
        "for _, it in level:ByName('Cart'):GetParts() do assert(it.material.color.g == 0) end print('red')";
    for (nodes, words) in cases {
        let game = game(green_wheel(), &nodes)
            .file("main.lua", format!("return {{OnStart = function() {greens} end}}"));
        game.play(1).exits(0).reports(1).says(&["lost-override", words]).prints(&["red"]);
    }
}

#[test]
fn an_obj_is_overridden_by_its_material_alone() {
    let obj =
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\no One\nusemtl Wood\nf 1 2 3\no Two\nusemtl Wood\nf 3 2 1\n";
    let row =
        json!({"type": "MODEL", "file": "a.obj", "overrides": [{"material": "Wood", "metallic": 0.75}]});
    let game = Game::new(json!([{"name": "Cart", "components": [row]}]))
        .file("levels/a.obj", obj)
        .file("levels/a.mtl", "newmtl Wood\nKd 1 0 0\n");
    cues()
        .see(
            1,
            "this.cart.GetPart(\"One\").material.metallic | this.cart.GetPart(\"Two\").material.metallic",
            "0.75 0.75",
        )
        .passes(&game);
}

#[test]
fn a_script_pins_links_unlinks_and_clears() {
    let (game, wheel) = (game(green_wheel(), &cart()).file("gold.material", GOLD), surface("Wheel"));
    cues()
        .at(1, "this.cart.Override(\"Wheel\", \"Rubber\", #{roughness: 0.1})")
        .see(1, &wheel, "1 0 0.1")
        .at(2, "this.cart.LinkMaterial(\"Wheel\", \"Rubber\", \"gold.material\")")
        .see(2, &wheel, "1 1 0.1")
        .at(3, "this.cart.LinkMaterial(\"Wheel\", \"Rubber\")")
        .see(3, &wheel, "1 0 0.1")
        .at(4, "this.cart.ClearOverride(\"Wheel\", \"Rubber\")")
        .see(4, &wheel, "1 0 0.5")
        .refuses(5, "this.cart.Override(\"Wheel\", \"Wood\", #{alpha: 1})", "matches 0")
        .refuses(5, "this.cart.Override(\"Wheel\", \"Rubber\", #{rough: 1})", "has no meaning")
        .refuses(5, "this.cart.LinkMaterial(\"Wheel\", \"Rubber\", \"../../a.material\")", "leads out")
        .passes(&game);
}

#[test]
fn a_mods_overrides_go_with_it() {
    let code = "return {OnStart = function() level:ByName('Cart'):LinkMaterial('Seat', 'Rubber', 'gold.material') end}";
    let game =
        game(json!({}), &cart()).file("mods/bling/mod.toml", "name = \"bling\"\nversion = \"1.0.0\"\n");
    let mut live = Live::start(game.file("mods/bling/gold.material", GOLD).file("mods/bling/main.lua", code));
    live.reaches("level:ByName('Seat').material.metallic", "1");
    live.game.moonlet(&["mods", "disable", "bling"]).exits(0);
    live.reaches("level:ByName('Seat').material.metallic", "0");
}

#[test]
fn a_material_file_is_shared_reloaded_and_kept_while_it_is_broken() {
    let links = [["Wheel", "Rubber"], ["Door", "Paint"]]
        .map(|[node, material]| json!({"node": node, "material": material, "link": "../gold.material"}));
    // The level's own cubes have the material with no name.
    let game = game(json!({"overrides": links}), &cart())
        .edit_manifest(|it| it["materialFiles"] = json!([{"name": "", "file": "../gold.material"}]));
    let mut live = Live::start(game.file("gold.material", GOLD));
    let all = ["Wheel", "Door", "Flag", "Seat"]
        .map(|name| format!("level:ByName('{name}').material.roughness"))
        .join(", ");
    live.reaches(&all, "0.25 0.25 0.25 0.5");
    live.save("gold.material", GOLD.replace("0.25", "0.75"));
    live.reaches(&all, "0.75 0.75 0.75 0.5");
    live.save("gold.material", &GOLD[..30]);
    live.says("gold.material");
    live.save(FILE, gltf(&changed("Seat", "roughness", json!(1))));
    live.reaches(&all, "0.75 0.75 0.75 1");
    live.save("gold.material", GOLD);
    live.reaches(&all, "0.25 0.25 0.25 1");
}

#[test]
fn a_bad_material_file_is_refused_with_its_cause() {
    for (text, words) in [
        (&GOLD[..30], "bad-json"),
        ("{\"material\": 2}", "reads materials of version 1"),
        ("[]", "reads materials of version 1"),
        ("{\"material\": 1,\n\"roughness\": \"low\"}", "a.material:2: \"roughness\" must be a number"),
        ("{\"material\": 1, \"culling\": \"BOTH\"}", "BACK, FRONT, NONE"),
    ] {
        let game = game(
            json!({"overrides": [{"node": "Wheel", "material": "Rubber", "link": "a.material"}]}),
            &cart(),
        )
        .file("levels/a.material", text);
        game.moonlet(&["check"]).exits(1).reports(1).says(&[words]);
        assert_eq!(game.play(1).says(&[words]).entity("Wheel")["triangles"], 12);
    }
}
