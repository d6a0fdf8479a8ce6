//! Clocks and counts, which game logic sees.

use moonlet_particles::Emitter;
use serde_json::{Value, json};

use crate::support::*;

fn births(emitter: &Emitter) -> f64 {
    emitter.progress().births() as f64
}

#[test]
fn it_emits_for_its_duration_and_lives_until_its_last_particle_may_be_dead() {
    let mut emitter =
        Emitter::new(system(json!({"rate": 100, "burst": 7, "duration": 2, "lifetime": [1, 3]})));
    emitter.advance(5.0);
    assert!(!emitter.is_alive() && births(&emitter) == 0.0);
    for round in [1.0, 2.0] {
        emitter.start();
        emitter.advance(1.9);
        assert!(emitter.is_emitting());
        emitter.advance(3.0);
        assert!(!emitter.is_emitting() && emitter.is_alive());
        emitter.advance(0.2);
        assert!(!emitter.is_alive());
        assert_near(births(&emitter), 207.0 * round, 1.0);
    }
}

#[test]
fn rates_and_delays_are_in_real_seconds() {
    let file = json!({"emitRate": 100, "updateSpeed": 0.01, "startDelay": 500});
    let mut emitter = Show::new(only(load_file(&file, json!({})))).emitter;
    assert_near(emitter.rate(), 60.0, 1e-3);
    emitter.advance(0.4);
    assert!(emitter.is_emitting() && births(&emitter) == 0.0);
    emitter.advance(1.1);
    assert_near(births(&emitter), 60.0, 1.0);
    emitter.set_rate(10.0);
    emitter.advance(2.0);
    assert_near(births(&emitter), 80.0, 1.0);
}

#[test]
fn a_burst_needs_no_start_and_a_burst_alone_comes_to_an_end() {
    let mut show = Show::of(json!({"preset": "EXPLOSION", "burst": 30}));
    assert_eq!(show.follow().swarm.len(), 30);
    assert!(!show.emitter.is_emitting() && show.emitter.is_alive());
    assert!(show.play(100).swarm.is_empty() && !show.emitter.is_alive());
    show.emitter.stop();
    show.emitter.burst(5);
    assert!(show.emitter.is_alive());
    assert_eq!(show.play(1).swarm.len(), 5);
}

#[test]
fn no_particle_outlives_its_emitter_and_the_emitter_does_not_linger() {
    for name in ["classic-box", "graph-box", "graph-directed-cylinder", "classic-directed-cylinder"] {
        let mut show = Show::of(json!({"file": format!("{name}.json"), "rate": 300}));
        show.play(110).emitter.stop();
        let mut empty_frames = 0;
        while show.emitter.is_alive() {
            empty_frames += usize::from(show.play(1).swarm.is_empty());
        }
        assert!(show.swarm.is_empty() && empty_frames < 30, "{name}: {empty_frames}");
    }
}

#[test]
fn particles_that_a_graph_keeps_young_die_after_a_minute() {
    let link = |name: &str, id: u32| json!({"name": name, "targetBlockId": id});
    let block = |id: u32, kind: &str, inputs: Value| json!({"id": id, "customType": kind, "inputs": inputs});
    let file = json!({"blocks": [
        with(block(1, "SystemBlock", json!([link("particle", 2)])), json!({"manualEmitCount": 3})),
        block(2, "UpdateAgeBlock", json!([link("particle", 3), link("age", 4)])),
        block(3, "CreateParticleBlock", json!([])),
        block(4, "ParticleInputBlock", json!([])),
    ]});
    let mut show = Show::new(only(load_file(&file, json!({}))));
    assert!(show.play(59 * 60).swarm.len() == 3 && show.emitter.is_alive());
    assert!(show.play(2 * 60).swarm.is_empty() && !show.emitter.is_alive());
}
