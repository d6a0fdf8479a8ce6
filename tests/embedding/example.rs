//! `examples/embedding`, through its command line.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::json;

use crate::support::{Game, MOONLET, Outcome, assert_near, read_json, repository};

/// `cargo test` builds examples only when it is told no suite, so this asks. Every flag is as for the tests.
static EXAMPLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--workspace", "--example", "embedding"]).current_dir(repository());
    let profile = Path::new(MOONLET).parent().unwrap();
    cargo.args(profile.ends_with("release").then_some("--release"));
    // A build script that watches these would run again.
    let is_about_us = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    env::vars().filter(|(name, _)| is_about_us(name)).for_each(|(name, _)| _ = cargo.env_remove(name));
    let built = cargo.env("CARGO_TARGET_DIR", profile.parent().unwrap()).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    profile.join("examples").join(format!("embedding{}", env::consts::EXE_SUFFIX))
});

const GAUGE: &str = "Magnet pulls at 2.0 m/s, up to 8.0 m away";

fn magnets() -> String {
    repository().join("examples/embedding/game").display().to_string()
}

fn run(program: &Path, folder: &Game, arguments: &[&str]) -> Outcome {
    Outcome::of(&mut folder.command_of(program, arguments))
}

#[test]
fn both_languages_call_its_function_which_reads_its_component() {
    let folder = Game::new(json!([]));
    let arguments = ["run", &magnets(), "--headless", "--frames", "60", "--dump", "dump.json"];
    let outcome = folder.dumped(&mut folder.command_of(&EXAMPLE, &arguments)).clean().prints(&[GAUGE]);
    assert_near(&outcome.entity("Near")["position"], &[3.0, 0.0, 0.0], 1e-4);
    assert_near(&outcome.entity("Far")["position"], &[-9.0, 0.0, 0.0], 0.0);
}

#[cfg(target_os = "linux")]
#[test]
fn it_plays_in_a_window() {
    let folder = Game::new(json!([]));
    let mut command = crate::support::xvfb::xvfb_run(&folder.path(""));
    command.env("XDG_DATA_HOME", folder.path(".data")).arg(&*EXAMPLE);
    command.args(["run", &magnets(), "--frames", "2", "--size", "64x64", "--screenshot", "x.png"]);
    assert!(Outcome::of(&mut command).exits(0).stdout.contains(GAUGE));
    assert_eq!(image::image_dimensions(folder.path("x.png")).unwrap(), (64, 64));
}

#[test]
fn its_check_and_tests_know_the_additions_and_moonlets_do_not() {
    let folder = Game::new(json!([]));
    run(&EXAMPLE, &folder, &["check", &magnets()]).exits(0).reports(0);
    run(&EXAMPLE, &folder, &["test", &magnets()]).exits(0).says(&["1 passed"]);
    folder
        .moonlet(&["check", &magnets()])
        .exits(1)
        .says(&["no component type \"MAGNET\"", "no member \"PullAt\""]);
}

#[test]
fn its_pack_has_the_additions_for_the_game_and_for_modders() {
    let folder = Game::new(json!([]));
    let packed = folder.path(&format!("magnets{}", env::consts::EXE_SUFFIX));
    run(&EXAMPLE, &folder, &["pack", &magnets(), "-o", packed.to_str().unwrap()]).exits(0).reports(0);
    run(&packed, &folder, &["--headless", "--frames", "1"]).clean().prints(&[GAUGE]);
    run(&packed, &folder, &["extract", "kit"]).exits(0);
    assert!(fs::read_to_string(folder.path("kit/.moonlet/moonlet.d.luau")).unwrap().contains("PullAt"));
}

#[test]
fn check_finds_slips_in_their_use() {
    let game =
        Game::new(json!([{"name": "Bar", "components": [{"type": "MAGNET", "strenght": 1, "reach": -1}]}]))
            .file("main.lua", "return { OnStart = function() native.PulAt(vec3.zero) end }")
            .file("main.rhai", "fn OnStart() {\n native.PullAt(vec3.zero).Lenght(); }");
    run(&EXAMPLE, &game, &["check"]).exits(1).reports(4).says(&[
        "did you mean \"strength\"",
        "out-of-range",
        "main.lua:1",
        "did you mean \"PullAt\"",
        "main.rhai:2: vec3 has no member \"Lenght\"",
    ]);
}

#[test]
fn editors_are_told_of_the_additions() {
    let game = Game::new(json!([]));
    run(&EXAMPLE, &game, &["new", "fresh"]).exits(0);
    game.moonlet(&["new", "older"]).exits(0);
    assert!(!game.path("older/.moonlet/components.json").exists());
    run(&EXAMPLE, &game, &["types", "older"]).exits(0);
    for project in ["fresh", "older"] {
        let file = |name: &str| game.path(&format!("{project}/.moonlet/{name}"));
        let has = |name: &str, line: &str| fs::read_to_string(file(name)).unwrap().contains(line);
        assert!(has("moonlet.d.luau", "filing there.\n    PullAt: (point: Vec3) -> Vec3,"));
        assert!(has("moonlet.d.rhai", "fn PullAt(library: Native, point: Vec3) -> Vec3;"));
        // The add-on's tests read the fixture.
        assert_eq!(
            read_json(&file("components.json")),
            read_json(&repository().join("tests/formats/fixtures/components.json"))
        );
    }
}

#[test]
fn rhai_keeps_to_its_memory_budget() {
    let game = Game::new(json!([]))
        .file(
            "moonlet.toml",
            "level = \"levels/Main.scene.json\"\n[budgets]\nmemory_mb = 8\nload_ms = 60000\n",
        )
        .file("main.rhai", "fn OnStart() { let all = []; for i in 0..2000 { all.push(blob(100000)); } }");
    run(&EXAMPLE, &game, &["run", "--headless", "--frames", "0"]).exits(1).says(&["over-budget", "8 MB"]);
}

#[test]
fn the_manual_shows_the_example_as_it_is() {
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();
    let source = read("examples/embedding/src/main.rs");
    assert!(read("docs/embedding.md").contains(&source[source.find("use ").unwrap()..]));
}
