//! Recording and replaying, through the real executable.

#![allow(clippy::unwrap_used, clippy::panic)]

mod bad_input;
mod differences;
mod examples;
mod fixture;
mod order;
mod outside;
mod saves;
mod stops;
#[path = "../support/mod.rs"]
mod support;
mod tests;
#[cfg(target_os = "linux")]
mod window;

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::json;
use support::{Game, Outcome, scripted};

const WALKER: &str = r#"local Walker = { steps = 0 }
function Walker:OnUpdate(dt)
    if input:IsDown("d") then
        self.entity:Translate(vec3(3 * dt, 0, 0))
        self.steps += 1
    end
end
return Walker"#;

const DICE: &str = "fn OnStart() { this.total = 0.0; } fn OnUpdate(dt) { this.total += math.random(); }";

/// A walker in Lua that the input moves 1 m, dice in Rhai, and a rock.
fn yard() -> Game {
    Game::new(json!([scripted("Walker", "Walker"), scripted("Dice", "Dice"), {"name": "Rock"}]))
        .file("scripts/Walker.lua", WALKER)
        .file("scripts/Dice.rhai", DICE)
        .file("input.json", json!([{"frame": 10, "down": "d"}, {"frame": 30, "up": "d"}]).to_string())
}

fn recorded_yard() -> Game {
    let game = yard();
    record(&game, 60, &["--input", "input.json", "--seed", "7"]).clean();
    game
}

/// A game that is only a `main.lua`, with these methods of `Main`.
fn with_main(methods: &str) -> Game {
    set_main(Game::new(json!([{"name": "Rock"}, {"name": "Tree"}])), methods)
}

fn set_main(game: Game, methods: &str) -> Game {
    game.file("main.lua", format!("local Main = {{}}\n{methods}\nreturn Main"))
}

fn with_budgets(game: Game, budgets: &str) -> Game {
    game.file(
        "moonlet.toml",
        format!("name = \"Test\"\nlevel = \"levels/Main.scene.json\"\n[budgets]\n{budgets}"),
    )
}

fn record(game: &Game, frames: u32, flags: &[&str]) -> Outcome {
    game.play_with(frames, &[&["--record", "game.replay"], flags].concat())
}

/// Plays `game.replay` to its end, with a dump.
fn replay(game: &Game, flags: &[&str]) -> Outcome {
    game.dumped(
        game.command(&["run", "--headless", "--replay", "game.replay", "--dump", "dump.json"]).args(flags),
    )
}

#[track_caller]
fn assert_alike(recorded: &Outcome, replayed: &Outcome) {
    assert!(!replayed.stderr.contains("replay-differs"), "{}", replayed.stderr);
    assert_eq!(
        (&recorded.stdout, recorded.status),
        (&replayed.stdout, replayed.status),
        "{}",
        replayed.stderr
    );
    assert!(recorded.dump.is_object() && recorded.dump == replayed.dump, "the dumps differ");
}

/// Records in real time, and waits until the game prints this line.
fn record_until(game: &Game, line: &str) -> Child {
    let mut command = game.command(&["run", "--headless", "--record", "game.replay", "--console"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    await_line(&mut child, line);
    child
}

fn await_line(child: &mut Child, line: &str) {
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|said| said.unwrap() == line), "the game never printed {line:?}");
}

/// A recording that is written as docs/replays.md describes them, from the lines after its first.
fn forged(lines: &str) -> String {
    let game = json!({"game": {
        "player": env!("CARGO_PKG_VERSION"), "level": "levels/Main.scene.json", "seed": 0, "packages": [["Test", "0.0.0"]],
    }});
    let body = format!("{game}\n{lines}\n");
    format!("moonlet recording 1 {} {:08x}\n{body}", body.len(), crc32fast::hash(body.as_bytes()))
}
