//! `moonlet run`.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::{Game, MOONLET, Outcome, assert_near, read_json, repository, samples, script, scripted};

#[test]
fn the_example_plays_a_whole_round_between_the_languages() {
    let example = repository().join("examples/hello");
    let outcome = Outcome::of(
        Command::new(MOONLET).args(["run", "--headless", "--frames", "700"]).current_dir(&example),
    );
    let outcome = outcome.clean();
    assert_eq!(outcome.stdout.lines().next(), Some("Robot collected Crystal1 (1/6)"));
    assert_eq!(outcome.stdout.lines().nth(6), Some("The lighthouse is fully charged!"));
}

#[test]
fn the_kits_starter_level_turns_its_cube_45_degrees_a_second() {
    let Some(samples) = samples() else { return };
    let manifest = fs::read_to_string(samples.join("levelkit/starter-level.scene.json")).unwrap();
    let rhai = "// @exposed\nlet speed = 1.0;\n// @exposed\nlet axis = vec3(1, 0, 0);
        fn OnUpdate(dt) { this.entity.Rotate(this.axis, this.speed.to_radians() * dt); }";
    // The standard Rotator is in Lua, and a project's own takes its place.
    for own_script in [None, Some(rhai)] {
        let mut game = Game::new(json!([{"name": "Cube"}]));
        game = game.file("levels/Main.scene.json", manifest.replace("{{LEVEL}}.glb", "Main.gltf"));
        if let Some(source) = own_script {
            game = game.file("scripts/Rotator.rhai", source);
        }
        let half = 45f64.to_radians() / 2.0;
        assert_near(
            &game.play(60).clean().entity("Cube")["rotation"],
            &[0.0, half.sin(), 0.0, half.cos()],
            1e-5,
        );
    }
}

#[test]
fn the_standard_rotator_is_built_in() {
    let game = Game::new(
        json!([{"name": "Cube", "components": [script("Rotator", json!({"speed": 90, "axis": [2, 0, 0]}))]}]),
    );
    assert_near(&game.play(120).clean().entity("Cube")["rotation"], &[1.0, 0.0, 0.0, 0.0], 1e-5);
}

#[test]
fn a_manifest_outside_any_project_finds_scripts_beside_itself() {
    let game = Game::new(json!([scripted("Cube", "A")]))
        .file("levels/scripts/A.rhai", "fn OnStart() { print(level.name); }");
    fs::remove_file(game.path("moonlet.toml")).unwrap();
    let arguments =
        ["run", "levels/Main.scene.json", "--headless", "--frames", "0", "--dump", "out/dump.json"];
    game.moonlet(&arguments).clean().prints(&["Main"]);
    assert_eq!(
        read_json(&game.path("out/dump.json"))["entities"][0]["scripts"],
        json!([{"script": "A", "vars": {}}])
    );
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let encodings: [fn(String) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let rows = [script("mes portes/Clé", json!({"word": "thé"})), script("B", json!({}))];
        let mut game = Game::new(json!([{"name": "Cube", "components": rows}]))
            .file("scripts/mes portes/Clé.lua", "local S = {}\n---@exposed\nS.word = ''\nfunction S:OnStart()\nerror(self.word .. [[\n!]]) end\nreturn S")
            .file("scripts/B.rhai", "// @exposed\nlet word = \"café\";\nfn OnStart() { print(this.word); }");
        for path in ["moonlet.toml", "levels/Main.scene.json", "scripts/mes portes/Clé.lua", "scripts/B.rhai"]
        {
            let text = fs::read_to_string(game.path(path)).unwrap();
            game = game.file(path, encode(text));
        }
        game.play(0).exits(1).reports(1).prints(&["café"]).says(&["scripts/mes portes/Clé.lua:5: thé!"]);
    }
}

#[test]
fn an_accent_matches_however_it_is_composed() {
    for (in_row, on_disk) in [("Cl\u{e9}", "Cle\u{301}"), ("Cle\u{301}", "Cl\u{e9}")] {
        let game = Game::new(json!([scripted("Cube", in_row)]));
        game.file(&format!("scripts/{on_disk}.rhai"), "print(1);").play(0).clean().prints(&["1"]);
    }
}

#[test]
fn what_cannot_start_exits_with_2_and_says_why() {
    let game = Game::new(json!([])).file("cut.glb", b"glTF\x02\0\0\0\xff\0\0\0").file("empty/.keep", "");
    let cases: [(&[&str], &str); 6] = [
        (&["nowhere"], "nowhere: it cannot be opened"),
        (&["empty"], "no moonlet.toml"),
        (&["cut.glb"], "truncated"),
        (&["--size", "640"], "1280x720"),
        (&["--screenshot", "a.png"], "--screenshot"),
        (&["--seed", "many"], "--seed"),
    ];
    for (arguments, reason) in cases {
        game.moonlet(&[&["run", "--headless", "--frames", "1"], arguments].concat()).exits(2).says(&[reason]);
    }
}

#[test]
fn a_dump_that_cannot_be_written_is_an_error() {
    let outcome = Game::new(json!([])).moonlet(&["run", "--headless", "--frames", "0", "--dump", "levels"]);
    outcome.exits(1).says(&["levels: it cannot be written"]);
}

#[test]
fn without_a_frame_count_it_runs_until_a_script_quits() {
    let main =
        "local S = {} function S:OnStart() self:Wait(0.05) print(time.frame) level:Quit() end return S";
    Game::new(json!([])).file("main.lua", main).moonlet(&["run", "--headless"]).clean().prints(&["3"]);
}

#[test]
fn stats_count_the_calls_of_each_mod_script_and_system() {
    let outcome =
        Game::new(json!([scripted("One", "Rotator"), scripted("Two", "Rotator")])).play_with(7, &["--stats"]);
    let calls = |name: &str| {
        outcome.stderr.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next())
    };
    assert_eq!(
        ["Test", "built-in/scripts/Rotator.lua", "transforms"].map(calls),
        [Some("16"), Some("16"), Some("7")]
    );
    assert!(outcome.stdout.is_empty());
}
