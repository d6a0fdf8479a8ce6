//! The playground in a real window.

use std::fs;
use std::process::Command;

use crate::playground::playground;
use crate::position;
use crate::route::Route;
use crate::support::xvfb::xvfb_run;
use crate::support::{MOONLET, Outcome, read_json};

#[test]
fn a_minute_of_play_gives_the_same_bytes_with_a_window_and_without() {
    let mut route = Route::new();
    route.lift_the_crate().put_the_crate_on_the_plate();
    route.board_the_lift().wait(4.2).go_z(-7.5).go_x(21.0).fall();
    route.go_to_the_door().hold("w", 1.5).wait(3.0).go_z(26.0).fall();
    route.enter_the_car().hold("w", 1.0).down("d").hold("w", 10.0).hold("s", 3.0).interact();
    let game = playground().file("input.json", route.hold("space", 0.1).input().to_string());
    assert!(route.frame < 3600);

    let run = |command: &mut Command, flags: &[&str]| {
        command.args(["run", "--frames", "3600", "--size", "160x90", "--input", "input.json"]);
        let outcome = Outcome::of(command.args(["--dump", "dump.json"]).args(flags)).exits(0);
        let dump = fs::read(game.path("dump.json")).unwrap();
        fs::remove_file(game.path("dump.json")).unwrap();
        (outcome.stdout, dump)
    };
    let headless = || run(Command::new(MOONLET).current_dir(game.path("")), &["--headless"]);
    let first = headless();
    assert!(first.0.contains("3 of 7 crystals"), "{}", first.0);
    assert!(first == headless(), "two headless runs differ");
    assert!(first == run(xvfb_run(&game.path("")).arg(MOONLET), &[]), "a window changes the game");
}

#[test]
fn real_keys_walk_and_jump() {
    let watcher = r#"local Main = {}
        function Main:OnUpdate()
            local character = level:ByName("Player").character
            if character.velocity.y > 3 then print("jumping") end
            if character.grounded then print("standing") end
        end
        return Main"#;
    // Each step waits for what the game prints, however slow the machine is.
    let steps = r#"
        : > said.txt
        "$1" run --size 160x120 --dump dump.json >> said.txt &
        game=$!
        await() { until grep -q "$1" said.txt; do kill -0 $game || exit 1; sleep 0.02; done; }
        await standing
        xdotool search --sync --onlyvisible --name . windowfocus --sync
        xdotool key space
        await jumping
        xdotool keydown w
        await "1 of 7"
        xdotool keyup w
        kill -TERM $game
        wait $game
    "#;
    let game = playground().file("main.lua", watcher);
    Outcome::of(xvfb_run(&game.path("")).args(["timeout", "120", "sh", "-c", steps, "sh", MOONLET])).exits(0);

    let dump = read_json(&game.path("dump.json"));
    let player = dump["entities"].as_array().unwrap().iter().find(|row| row["name"] == "Player").unwrap();
    // The first crystal is straight ahead, at a z of 4.
    let [x, _, z] = position(player);
    assert!(x.abs() < 1.0 && z < 5.0, "{player}");
}
