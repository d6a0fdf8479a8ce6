//! Saving as a Rhai game does it, with the features that have state of their own.

use serde_json::json;

use crate::support::model::slide;
use crate::support::{Game, assert_near, heights, scripted};
use crate::{play, resume};

#[test]
fn the_hooks_and_options_work() {
    let script = r#"
        fn OnStart() { print("start"); this.After(9, || print("lost")); }
        fn OnUpdate(dt) { level.Save("a", #{ info: #{ place: "Harbour" }, onDone: "Done" }); }
        fn OnSave() { this.note = 5; }
        fn Done(succeeded, reason) { print(succeeded); }"#;
    let game = Game::new(json!([scripted("A", "A")])).file("scripts/A.rhai", script);
    play(&game, 1).exits(0).says(&["not-saved", "scripts/A.rhai"]).prints(&["start", "true"]);

    let load = r#"fn OnLoad() { print(`${this.note} ${saves.Find("a").info.place}`); }"#;
    let game = game.file("scripts/A.rhai", format!("{script}\n{load}"));
    resume(&game, 0).clean().prints(&["5 Harbour"]);
}

#[test]
fn animation_and_what_scripts_have_set_go_on() {
    let cube = json!({"name": "Cube", "components": [{"type": "GUI", "file": "../hud.json"}]});
    let hud = json!({"root": {"className": "Container", "children": [{"className": "TextBlock", "name": "Score"}]}});
    let game = Game::new(json!([cube, {"name": "Walker"}]))
        .clip("Walk", &[slide("Walker", [6.0, 0.0, 0.0])])
        .morphs()
        .file("hud.json", hud.to_string())
        .file("hill.png", heights::png([5, 5], |_, _| 1.0))
        .file("tone.ogg", include_bytes!("../media/fixtures/tone.ogg"))
        .file("main.rhai", include_str!("fixtures/features.rhai"));
    let lines = ["Walk 0.75 12", "2.0 5 0.5 4.0 true", "true 7.0 false", "false true 1000000.001 1"];
    play(&game, 30).clean().prints(&lines);
    // Half a second of a clip that goes 6 m in one, at half speed.
    assert_near(
        &resume(&game, 20).clean().prints(&lines).entity("Walker")["position"],
        &[1.5, 0.0, 0.0],
        1e-4,
    );
}
