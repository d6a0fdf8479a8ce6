//! The component's fields, over each kind of effect.

use glam::{Vec3, Vec4};
use moonlet_particles::{Blend, Sprite};
use serde_json::{Value, json};

use crate::support::*;

/// Runs a check over a preset, a classic file and a graph. The files' clocks run at 1.8 times real time.
fn over_each(fields: Value, check: impl Fn(&mut Show)) {
    let bases = [
        json!({"preset": "DUST"}),
        json!({"file": "classic-hemisphere.json"}),
        json!({"file": "graph-hemisphere.json"}),
    ];
    for base in bases {
        let once = json!({"rate": 0, "burst": 2000, "lifetime": [2, 2], "gravity": [0, 0, 0], "drag": 0});
        check(&mut Show::of(with(with(base, once), fields.clone())));
    }
}

#[test]
fn counts_and_times() {
    over_each(json!({"rate": 120, "burst": 10, "duration": 1}), |show| {
        assert_near(show.play(90).swarm.len() as f64, 130.0, 1.0);
        assert_near(show.play(60).swarm.len() as f64, 60.0, 1.0);
    });
    over_each(json!({"capacity": 25}), |show| assert_eq!(show.play(1).swarm.len(), 25));
}

#[test]
fn shapes_are_filled_evenly() {
    // The standard deviation across a box is its side over √12, and across a ball its diameter over √20.
    for (shape, share) in [("POINT", 0.0), ("BOX", 12f64.sqrt().recip()), ("SPHERE", 20f64.sqrt().recip())] {
        over_each(json!({"shape": shape, "extents": [1, 2, 4]}), |show| {
            let particles = show.follow().particles();
            for (axis, side) in [1.0, 2.0, 4.0].into_iter().enumerate() {
                assert_near(statistics(&particles, |it| it.position[axis]).1, share * side, 0.015 * side);
            }
            assert!(particles.iter().all(|it| it.velocity.length() > 0.1));
        });
    }
}

#[test]
fn direction_spread_and_speed() {
    over_each(json!({"direction": [2, 0, 0], "spread": 30, "speed": [3, 3]}), |show| {
        let particles = show.play(1).particles();
        particles.iter().for_each(|it| assert_near(it.velocity.length(), 3.0, 1e-3));
        let widest = particles.iter().map(|it| it.velocity.angle_between(Vec3::X)).fold(0.0, f32::max);
        assert_near(widest.to_degrees(), 30.0, 0.2);
    });
}

#[test]
fn gravity_drag_and_spin() {
    over_each(json!({"speed": [0, 0], "gravity": [4, 0, 0], "drag": 2, "spin": [3, 3]}), |show| {
        let first_angle = statistics(&show.follow().particles(), |it| it.angle).0;
        let particles = show.play(60).particles();
        assert_near(particles[0].velocity.x, 2.0 * (1.0 - (-2f64).exp()), 1e-3);
        assert_near(statistics(&particles, |it| it.angle).0 - first_angle, 3.0, 1e-3);
    });
}

#[test]
fn sizes_and_linear_colours() {
    let fields = json!({"size": [0.5, 0.5], "sizes": [1, 3, 0], "colors": [[1, 0, 0.2, 1], [0, 4, 0.2, 0]]});
    over_each(fields, |show| {
        let particle = show.play(30).particles()[0];
        particle.size.into_iter().for_each(|side| assert_near(side, 1.0, 1e-4));
        assert!(particle.color.abs_diff_eq(Vec4::new(0.75, 1.0, 0.2, 0.75), 1e-4));
    });
}

#[test]
fn a_texture_and_a_blend_replace_the_files() {
    let file = with(fixture("classic-point"), json!({"textureName": "https://example.invalid/flare.png"}));
    let system = only(load_file(&file, json!({"texture": "dot.png", "blend": "MULTIPLY"})));
    assert!(matches!(system.look().sprite, Sprite::Image(_)) && system.look().blend == Blend::Multiply);
}

#[test]
fn a_graphs_texture_is_replaced_by_id_or_else_by_name() {
    let mut graph = fixture("graph-point");
    let block = graph["blocks"].as_array_mut().unwrap().iter_mut().find(|it| it["url"].is_string()).unwrap();
    *block = with(block.clone(), json!({"name": "Flare", "url": "gone.png"}));
    for slot in
        [json!({"blockId": block["id"], "blockName": "Old"}), json!({"blockId": -1, "blockName": "Flare"})]
    {
        let system = only(load_file(&graph, json!({"textures": [with(slot, json!({"file": "dot.png"}))]})));
        assert!(matches!(system.look().sprite, Sprite::Image(_)));
    }
    let (_, problems) = load_file(&graph, json!({"textures": [{"blockName": "Flair", "file": "dot.png"}]}));
    assert!(problems[0].code == "unused-field" && problems[1].message.contains("gone.png"), "{problems:?}");
}

#[test]
fn motion_over_a_graph_that_never_moves_is_a_warning() {
    let system =
        json!({"id": 1, "customType": "SystemBlock", "inputs": [{"name": "particle", "targetBlockId": 2}]});
    let graph = json!({"blocks": [system, {"id": 2, "customType": "CreateParticleBlock"}]});
    let (_, problems) = load_file(&graph, json!({"speed": [1, 2], "size": [1, 2]}));
    assert!(
        problems.len() == 1 && problems[0].message.starts_with("\"speed\" has no effect"),
        "{problems:?}"
    );
}
