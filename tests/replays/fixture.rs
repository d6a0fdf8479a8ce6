//! A recording in format 1, which every later version must play without a difference.
//!
//! Neither it nor this game may change. They use only arithmetic that is the same on every machine.

use serde_json::json;

use crate::replay;
use crate::support::{Game, assert_near, scripted};

const RECORDING: &[u8] = include_bytes!("../formats/fixtures/recording-1.replay");

fn game(stride: u32) -> Game {
    let walker = format!(
        r#"return {{ OnUpdate = function(self)
            if input:IsDown("d") then self.entity:Translate(vec3({stride} / 4, 0, 0)) end
            self.bag = {{ owner = self.entity, name = "bag", pointer = input.pointer, roll = math.random(), true }}
            game.state.best = store:Get("best")
            if time.frame == 12 then print(game.state.best, game.state.typed, input.windowSize.x) end
        end }}"#
    );
    Game::new(json!([scripted("Walker", "Walker"), scripted("Counter", "Counter")]))
        .file("scripts/Walker.lua", walker)
        .file(
            "scripts/Counter.rhai",
            "fn OnUpdate(dt) { this.seen = [time.frame, dt, \"text\", vec3(1, 2, 3)]; }",
        )
        .file("game.replay", RECORDING)
}

#[test]
fn a_recording_of_format_1_plays_and_its_checksums_hold() {
    let outcome = replay(&game(1), &[]).exits(0).prints(&["42\ttrue\t320"]);
    assert_near(&outcome.entity("Walker")["position"], &[1.0, 0.0, 0.0], 0.0);
    replay(&game(2), &[]).exits(1).says(&["frame 5, in \"Walker\""]);
}
