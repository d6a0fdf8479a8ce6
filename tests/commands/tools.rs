//! The console, `--stats` and `--trace`, with no window.

use std::fs::File;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Game, MOONLET, Outcome, read_json, scripted};

/// Ends a game whose console never hears `level:Quit()`.
const GIVE_UP: &str = "local Main = {}
    function Main:OnUpdate() if time.frame == 1200 then print('gave up') level:Quit() end end
    return Main";
const PRINT_KEYS: &str = "local Main = {}
    function Main:OnUpdate() print(input:IsDown('w'), input:IsDown('arrowdown')) end
    return Main";

fn with_a_mod() -> Game {
    Game::new(json!([{"name": "Box"}]))
        .file("main.lua", GIVE_UP)
        .file("mods/extra/mod.toml", "name = \"extra\"\nversion = \"1.0.0\"\n")
        .file("mods/extra/main.lua", "return {}")
}

fn run_with_stdin(game: Game, lines: &[u8], flags: &[&str]) -> Outcome {
    let game = game.file("lines.txt", lines);
    let mut command = Command::new(MOONLET);
    command.args(["run", "--headless"]).args(flags).current_dir(game.path(""));
    Outcome::of(command.stdin(File::open(game.path("lines.txt")).unwrap()))
}

fn enter(game: Game, lines: &[&str]) -> Outcome {
    run_with_stdin(game, format!("{}\nlevel:Quit()", lines.join("\n")).as_bytes(), &["--console"])
}

/// Plays one frame for each list of `--input` rows.
fn play_input(game: Game, frames: &[&[Value]]) -> Outcome {
    let mut rows = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        for mut row in frame.iter().cloned() {
            row["frame"] = json!(index + 1);
            rows.push(row);
        }
    }
    game.file("input.json", json!(rows).to_string())
        .play_with(frames.len() as u32, &["--input", "input.json"])
}

fn tap(key: &str) -> Value {
    json!({"down": key, "up": key})
}

#[test]
fn lines_on_stdin_run_in_the_game_and_a_mistake_is_not_the_games() {
    let lines = ["print(level:ByName('Box').name)", "", "6 * 7000", "error('oops')", ":nonsense", "print(2)"];
    enter(with_a_mod(), &lines).exits(0).prints(&["Box", "2"]).says(&["42000", "oops", ":help"]).reports(2);
}

#[test]
fn the_console_runs_in_the_chosen_mod() {
    let show = "print(game.state.mark)";
    let lines = ["game.state.mark = 1", ":mod extar", show, ":mod extra", show, ":mods", ":mod", show];
    let outcome = enter(with_a_mod(), &lines).exits(0).prints(&["1", "nil", "1"]);
    outcome.says(&["did you mean \"extra\"", "  Test\n* extra"]);
}

#[test]
fn the_console_outlives_lines_that_are_huge_or_not_text() {
    let lines = [&vec![b'x'; 3 << 20][..], b"\n\xff\xfe\nprint('alive')\r\nlevel:Quit()\n"].concat();
    run_with_stdin(with_a_mod(), &lines, &["--console"]).exits(0).prints(&["alive"]).says(&["skips a line"]);
}

#[test]
fn stdin_that_is_no_terminal_is_left_alone() {
    run_with_stdin(Game::new(json!([])), b":help\n", &["--frames", "10000"]).clean();
}

#[test]
fn a_silent_stdin_does_not_hold_up_the_game() {
    let game = Game::new(json!([]));
    let mut command = Command::new(MOONLET);
    command.args(["run", "--headless", "--console", "--frames", "5"]).current_dir(game.path(""));
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let _held_open = child.stdin.take();
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_in_the_background_of_a_terminal_is_not_stopped() {
    let game = Game::new(json!([])).file("main.lua", GIVE_UP.replace("1200", "30"));
    // `script` lends a terminal. With job control, `wait` also returns when its job is stopped.
    let job = "set -m; \"$MOONLET\" run --headless & wait $!";
    let mut command = Command::new("script");
    command.args(["-qec", job, "/dev/null"]).env("SHELL", "/bin/bash").env("MOONLET", MOONLET);
    assert!(Outcome::of(command.current_dir(game.path(""))).exits(0).stdout.contains("gave up"));
}

#[test]
fn the_windows_console_edits_recalls_and_runs_lines() {
    let text = |text: &str| json!({"text": text});
    let frames: [&[Value]; 3] = [
        &[tap("`"), text("`"), text("print(1x)"), tap("arrowleft"), tap("backspace"), tap("enter")],
        &[tap("arrowup"), tap("arrowleft"), text("2"), tap("enter")],
        &[
            text("print("),
            tap("`"),
            text("`"),
            text("a{3}`)"),
            tap("arrowup"),
            tap("arrowdown"),
            tap("enter"),
        ],
    ];
    play_input(Game::new(json!([])), &frames).clean().prints(&["1", "12", "a3"]);
}

#[test]
fn the_console_takes_every_key_and_the_inspector_only_its_own() {
    let hold = [json!({"down": "w"}), json!({"down": "arrowdown"})];
    let frames: [&[Value]; 6] = [&hold, &[tap("`")], &hold, &[tap("escape"), tap("i")], &hold, &[]];
    let game = || Game::new(json!([{"name": "Box"}])).file("main.lua", PRINT_KEYS);
    let [both, none, walking] = ["true\ttrue", "false\tfalse", "true\tfalse"];
    play_input(game(), &frames).clean().prints(&[both, none, none, none, walking, walking]);

    let shipped = game().edit_manifest(|manifest| manifest["debug"] = json!(false));
    play_input(shipped, &frames).clean().prints(&[both; 6]);
}

#[test]
fn stats_show_the_memory_of_each_mod_and_script() {
    let hoard = "local Main = {} function Main:OnStart() self.hoard = buffer.create(3e6) end return Main";
    let outcome = Game::new(json!([scripted("Box", "Hoard")]))
        .file("scripts/Hoard.lua", hoard)
        .play_with(2, &["--stats"]);
    for name in ["Test", "scripts/Hoard.lua"] {
        let row = outcome.stderr.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        let kilobytes = row.split_whitespace().nth(3).and_then(|figure| figure.parse::<f64>().ok());
        assert!(kilobytes >= Some(3000.0), "{}", outcome.stderr);
    }
}

#[test]
fn a_trace_has_script_calls_inside_systems_inside_frames() {
    let game = Game::new(json!([scripted("Box", "Rotator")]));
    game.play_with(3, &["--trace", "out/trace.json"]).clean();
    let trace = read_json(&game.path("out/trace.json"));
    let named = |name: &str| -> Vec<&Value> {
        trace.as_array().unwrap().iter().filter(|event| event["name"] == name).collect()
    };
    let nested = ["frame", "update", "built-in/scripts/Rotator.lua"].map(named);
    // Making the instance is a call too.
    assert_eq!(nested.each_ref().map(Vec::len), [3, 3, 4]);
    let [frame, system, script] = nested.map(|events| events[events.len() - 1]);
    assert_eq!((&frame["args"], &script["args"]), (&json!({"frame": 3}), &json!({"mod": "Test"})));
    let start = |event: &Value| event["ts"].as_f64().unwrap();
    let end = |event: &Value| start(event) + event["dur"].as_f64().unwrap();
    assert!([start(frame), start(system), start(script), end(script), end(system), end(frame)].is_sorted());
}

#[test]
fn a_trace_that_cannot_be_written_is_an_error() {
    let outcome = Game::new(json!([])).play_with(1, &["--trace", "levels"]);
    outcome.exits(1).says(&["unwritable-file", "levels"]).reports(1);
}
