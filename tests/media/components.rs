//! Labels, the inputs of node materials, and a level with every type of component.

use std::fs;

use serde_json::{Value, json};

use crate::heard::tone;
use crate::support::cues::Cues;
use crate::support::model::slide;
use crate::support::{Game, repository};
use crate::{cube, gui};

#[test]
fn a_script_reads_and_writes_a_label() {
    let label = |name, text| json!({"type": "MSDF_TEXT", "name": name, "text": text, "textAlign": "left"});
    Cues::behavior()
        .at(0, r#"this.sign = this.entity.GetTextRenderer("Back")"#)
        .see(0, "this.entity.GetTextRenderer().text | this.sign.text | this.sign.textAlign", "Open Shut left")
        .at(1, "this.sign.text = 42; this.sign.billboard = true; this.sign.color = color(1, 0.5, 0)")
        .see(1, "this.sign.text | this.sign.billboard | this.sign.color.g", "42 true 0.5")
        .see(1, "this.entity.GetTextRenderer().text", "Open")
        .refuses(2, r#"this.sign.textAlign = "middle""#, "center")
        .refuses(2, &format!("this.sign.text = \"{}\"", "x".repeat(20_000)), "at most 16384 bytes")
        .at(3, r#"this.own = level.SpawnEmpty(); this.sign = this.own.AddComponent("MSDF_TEXT", #{text: "New"})"#)
        .see(3, "this.sign.text | this.sign.size", "New 1")
        .at(4, "this.own.Destroy()")
        .refuses(6, r#"this.sign.text = "Late""#, "has gone")
        .passes(&Game::new(json!([cube(&[label("Front", "Open"), label("Back", "Shut")])])));
}

#[test]
fn a_font_that_cannot_be_read_is_named_and_the_label_stays() {
    let row = json!({"type": "MSDF_TEXT", "text": "Open", "font": "fonts/sign.ttf"});
    let game = Game::new(json!([cube(&[row])])).file("levels/fonts/sign.ttf", "no font");
    for outcome in Cues::behavior().see(1, "this.entity.GetTextRenderer().text", "Open").plays(&game) {
        outcome.exits(0).reports(1).says(&["warning[", "levels/fonts/sign.ttf"]);
    }
}

/// The cubes have a graph whose inputs are "Base color", "Metallic" and "Roughness", which the manifest overrides.
fn painted(entities: Value) -> Game {
    let inputs = json!([{"blockName": "Roughness", "type": "FLOAT", "value": 0.9}]);
    Game::new(entities)
        .file(
            "levels/materials/lit.json",
            fs::read(repository().join("runtime/shading/tests/graphs/lit.json")).unwrap(),
        )
        .edit_manifest(|it| {
            it["materials"] = json!([{"name": "Clay", "file": "materials/lit.json", "inputs": inputs}])
        })
        .edit_model(|model| {
            model["materials"] = json!([{"name": "Clay"}]);
            model["meshes"][0]["primitives"][0]["material"] = json!(0);
        })
}

#[test]
fn a_script_sets_a_materials_inputs_for_one_entity() {
    let inputs = r#"this.clay.GetInput("Roughness") | this.clay.GetInput("Base color").g"#;
    Cues::behavior()
        .at(0, "this.clay = this.entity.material")
        .see(0, inputs, "0.9 0.4")
        .at(1, r#"this.clay.SetInput("Roughness", 0.25); this.clay.SetInput("Base color", color(0, 1, 0))"#)
        .see(1, inputs, "0.25 1")
        .see(1, r#"level.ByName("Other").material.GetInput("Roughness")"#, 0.9)
        .refuses(2, r#"this.clay.SetInput("Roughnes", 1)"#, "\"Roughness\"")
        .refuses(2, r#"this.clay.SetInput("Base color", 1)"#, "must be a color")
        .refuses(2, r#"level.SpawnPrimitive("box").material.SetInput("Metallic", 1)"#, "has no node material")
        .at(3, "this.clay.Reset()")
        .see(3, inputs, "0.9 0.4")
        .passes(&painted(json!([cube(&[]), {"name": "Other"}])));
}

#[test]
fn a_material_that_cannot_compile_is_named_even_with_no_display() {
    let game = painted(json!([{"name": "Pot"}])).file("levels/materials/lit.json", r#"{"blocks": []}"#);
    game.play(1).exits(0).reports(1).says(&["warning[", "levels/materials/lit.json"]);
    game.moonlet(&["check"]).reports(1).says(&["levels/materials/lit.json"]);
}

#[test]
fn the_player_acts_on_every_type_of_component() {
    let reference = fs::read_to_string(repository().join("docs/components.md")).unwrap();
    let entity = |kind: &str| {
        let mut row = match kind {
            "ANIMATOR" => json!({"states": [{"id": "a", "clip": "Slide"}]}),
            "AUDIO" => json!({"file": "hum.wav", "autoPlay": true}),
            "CONSTRAINT" => json!({"target": "COLLIDER"}),
            "GUI" => json!({"file": "hud.json"}),
            "MSDF_TEXT" => json!({"text": "Hello"}),
            "SCATTER" => json!({"preset": "ROCK", "count": 3}),
            "SCRIPT" => json!({"script": "A"}),
            _ => json!({}),
        };
        row["type"] = json!(kind);
        let mut entity = json!({"name": kind, "components": [row]});
        match kind {
            "CAMERA" => entity["camera"] = json!({"type": "PERSP", "active": true}),
            "CONSTRAINT" | "RIGIDBODY" => entity["components"] = json!([row, {"type": "COLLIDER"}]),
            _ => {}
        }
        entity
    };
    let entities = Vec::from_iter(reference.lines().filter_map(|line| line.strip_prefix("## ")).map(entity));
    assert!(entities.len() >= 28, "{entities:?}");
    let game = painted(json!(entities))
        .clip("Slide", &[slide("ANIMATOR", [1.0; 3]), slide("TAG", [1.0; 3])])
        .animation("TAG", json!({"autoPlay": true}))
        .edit_manifest(|it| {
            it["scene"] = json!({"collisionLayers": {"layers": ["Default"], "matrix": [[true]]}})
        })
        .file("levels/hum.wav", tone(600.0, 0.1))
        .file("levels/hud.json", gui::layout(json!([])))
        .file("scripts/A.lua", "return {}");
    game.play(10).clean();
    let report = game.moonlet(&["check"]).exits(0).stderr;
    assert!(!report.contains("not-supported"), "{report}");
}
