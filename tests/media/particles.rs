//! Emitters, as scripts see them.

use std::fs;

use serde_json::{Value, json};

use crate::support::cues::Cues;
use crate::support::{Game, read_json, repository, samples};
use crate::{cube, empty_game};

const STATE: &str = "this.puff.emitted | this.puff.emitting | this.puff.alive";
pub const FILE: &str = "levels/particles/effect.json";

/// The cube has a PARTICLE row with these fields.
fn emitter(mut row: Value) -> Game {
    row["type"] = json!("PARTICLE");
    Game::new(json!([cube(&[row])]))
}

pub fn from_file(file: impl AsRef<[u8]>) -> Game {
    emitter(json!({"file": "particles/effect.json"})).file(FILE, file)
}

/// A classic Babylon system that emits this many a second.
pub fn classic(rate: u32) -> Value {
    json!({
        "capacity": 1000, "emitRate": rate, "updateSpeed": 1.0 / 60.0, "minLifeTime": 1, "maxLifeTime": 1,
        "particleEmitterType": {"type": "PointParticleEmitter"},
    })
}

fn puff() -> Cues {
    Cues::behavior().at(0, "this.puff = this.entity.GetParticles()")
}

// Emitters advance as a frame ends, so in frame N they have had N − 1 sixtieths of a second.

#[test]
fn births_follow_the_rate_and_game_time() {
    puff()
        .see(0, "this.puff.rate", 90)
        .see(31, "this.puff.emitted", 45)
        .at(31, "this.puff.rate = 600")
        .see(61, "this.puff.emitted", 345)
        .at(61, "time.scale = 0")
        .see(90, "this.puff.emitted", 355)
        .passes(&emitter(json!({"rate": 90})));
}

#[test]
fn after_a_stop_it_lives_as_long_as_its_particles_and_still_takes_a_burst() {
    puff()
        .at(11, "this.puff.Stop()")
        .see(38, STATE, "10 false true")
        .see(44, STATE, "10 false false")
        .at(50, "this.puff.Burst(25)")
        .see(51, STATE, "35 false true")
        .see(84, STATE, "35 false false")
        .refuses(84, "this.puff.Burst(-1)", "cannot be -1")
        .passes(&emitter(json!({"rate": 60, "lifetime": [0.25, 0.5]})));
}

#[test]
fn a_row_waits_for_play_and_emits_for_its_duration() {
    puff()
        .see(10, STATE, "0 false false")
        .at(11, "this.puff.Play()")
        .see(21, STATE, "120 true true")
        .see(45, STATE, "160 false true")
        .passes(&emitter(
            json!({"autoStart": false, "burst": 100, "rate": 120, "duration": 0.5, "lifetime": [1, 1]}),
        ));
}

#[test]
fn a_one_shot_is_gone_with_its_last_particle() {
    Cues::main()
        .at(0, r#"this.puff = level.SpawnParticles(#{preset: "EXPLOSION"}, vec3(0, 1, 0))"#)
        .see(30, STATE, "140 false true")
        .see(88, "this.puff.alive", true)
        .at(100, "this.puff.Burst(5)")
        .see(101, STATE, "0 false false")
        .refuses(101, r#"level.SpawnParticles(#{preset: "FIER"}, vec3(0, 0, 0))"#, "FIRE")
        .passes(&empty_game());
}

#[test]
fn a_script_adds_and_removes_an_emitter() {
    Cues::main()
        .at(0, r#"this.torch = level.SpawnEmpty(); this.puff = this.torch.AddComponent("PARTICLE", #{rate: 60})"#)
        .see(11, "this.puff.emitted | this.torch.GetParticles() == this.puff", "10 true")
        .at(12, r#"this.torch.RemoveComponent("PARTICLE")"#)
        .see(13, "this.puff.alive | this.torch.GetParticles() == ()", "false true")
        .passes(&empty_game());
}

#[test]
fn the_level_kits_bubbles_come_at_their_graphs_rate() {
    let Some(samples) = samples() else { return };
    let game = from_file(fs::read(samples.join("levelkit/particles/bubbleparticles.json")).unwrap());
    // Two and a half a second. The kit lacks its image.
    for outcome in puff().see(130, "this.puff.emitted", 5).plays(&game) {
        outcome.exits(0).reports(1).says(&["bubble.png"]);
    }
}

#[test]
fn a_texture_at_a_web_address_is_a_warning_and_the_effect_runs() {
    let mut system = classic(60);
    system["textureName"] = json!("https://textures.invalid/flare.png");
    let (game, words) =
        (from_file(system.to_string()), ["warning[", FILE, "https://textures.invalid/flare.png"]);
    for outcome in puff().see(31, STATE, "30 true true").plays(&game) {
        outcome.exits(0).reports(1).says(&words);
    }
    game.file("scripts/A.lua", "return {}").moonlet(&["check"]).reports(1).says(&words);
}

#[test]
fn a_graph_with_a_cycle_is_named_and_emits_nothing() {
    let mut graph =
        read_json(&repository().join("runtime/particles/tests/particles/fixtures/graph-point.json"));
    let blocks = graph["blocks"].as_array_mut().unwrap();
    let block = blocks.iter_mut().find(|block| block["name"] == "Position Update").unwrap();
    block["inputs"][0]["targetBlockId"] = block["id"].clone();
    let (game, words) = (from_file(graph.to_string()), [FILE, "cycle", "Position Update"]);
    for outcome in puff().at(1, "this.puff.Burst(3)").see(5, STATE, "0 false false").plays(&game) {
        outcome.exits(0).reports(1).says(&words);
    }
    game.file("scripts/A.lua", "return {}").moonlet(&["check"]).reports(1).says(&words);
}
