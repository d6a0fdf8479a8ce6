//! How swarms move and follow their emitters, against plain physics.

use glam::{DAffine3, DQuat, DVec3, Vec3};
use serde_json::{Value, json};

use crate::support::*;

/// Particles that stay where they are born.
fn still(more: Value) -> Show {
    Show::of(with(json!({"shape": "POINT", "speed": [0, 0], "lifetime": [2, 2]}), more))
}

#[test]
fn a_throw_is_a_parabola_at_any_frame_rate() {
    for frames in [1, 20, 144] {
        let throw = json!({"rate": 0, "burst": 1, "direction": [3, 4, 0], "spread": 0, "speed": [10, 10]});
        let mut show = still(with(throw, json!({"gravity": [0, -9.81, 0]})));
        for _ in 0..frames {
            show.emitter.advance(1.0 / frames as f32);
            show.follow();
        }
        let particle = show.particles()[0];
        assert!(particle.position.abs_diff_eq(Vec3::new(6.0, 8.0 - 9.81 / 2.0, 0.0), 1e-3), "{particle:?}");
        assert!(particle.velocity.abs_diff_eq(Vec3::new(6.0, 8.0 - 9.81, 0.0), 1e-3), "{particle:?}");
    }
}

#[test]
fn presets_rise_and_fall_as_their_gravity_and_drag_say() {
    let presets: Value = serde_json::from_str(include_str!("../../src/read/presets.json")).unwrap();
    assert_eq!(presets.as_object().unwrap().len(), 10);
    for (name, preset) in presets.as_object().unwrap() {
        let number = |pointer| preset.pointer(pointer).and_then(Value::as_f64);
        let [gravity, drag] = ["/gravity/1", "/drag"].map(|pointer| number(pointer).unwrap_or(1e-6));
        let speed = (number("/speed/0").unwrap() + number("/speed/1").unwrap()) / 2.0;
        // The mean of the cosine over a cap of a sphere is halfway up it.
        let upwards = (1.0 + number("/spread").unwrap().to_radians().cos()) / 2.0
            * number("/direction/1").unwrap_or(1.0);
        let (terminal, time) = (gravity / drag, 0.45);
        let height = terminal * time + (speed * upwards - terminal) * (1.0 - (-drag * time).exp()) / drag;
        let particles = Show::of(json!({"preset": name, "rate": 0, "burst": 4000})).play(27).particles();
        let (mean, spread) = statistics(&particles, |it| it.position.y);
        assert_eq!(particles.len(), 4000, "{name}");
        assert!((mean - height).abs() < 0.01 * height.abs() + 0.06 * spread, "{name}: {mean}, not {height}");
        assert!(particles.iter().all(|it| it.size[0] > 0.0 && it.color.w > 0.0), "{name}");
    }
}

#[test]
fn births_are_spread_along_the_path_even_far_from_the_origin() {
    for start in [DVec3::ZERO, DVec3::new(995.0, 0.0, 0.0), DVec3::splat(1e8)] {
        let mut show = still(json!({"rate": 600}));
        for frame in 0..=10 {
            show.transform.translation = start + DVec3::X * f64::from(frame);
            if frame == 0 {
                show.follow()
            } else {
                show.play(1)
            };
        }
        let mut places = Vec::from_iter(show.particles_from(start).iter().map(|it| it.position.x));
        places.sort_by(f32::total_cmp);
        assert_eq!(places.len(), 100);
        (0..100).for_each(|index| assert_near(places[index], 0.05 + 0.1 * index as f64, 1e-3));
    }
}

#[test]
fn local_particles_go_with_the_emitter_and_others_stay() {
    for (local, expected) in [(true, Vec3::new(4.0, 0.0, 0.0)), (false, Vec3::Y)] {
        let mut show = still(json!({"rate": 0, "burst": 1, "spread": 0, "speed": [1, 1], "local": local}));
        show.play(60).transform =
            DAffine3::from_rotation_translation(DQuat::from_rotation_z(90f64.to_radians()), DVec3::X * 5.0);
        assert!(show.follow().particles()[0].position.abs_diff_eq(expected, 1e-4));
    }
}

#[test]
fn gravity_stays_in_the_worlds_axes_for_a_local_system() {
    let mut show = still(json!({"rate": 0, "burst": 1, "gravity": [0, -2, 0], "local": true}));
    show.transform = DAffine3::from_rotation_z(1.0);
    assert!(show.play(60).particles()[0].position.abs_diff_eq(Vec3::NEG_Y, 1e-4));
}

#[test]
fn catching_up_at_once_is_like_following_every_frame() {
    for (frames, duration) in [(45, 0.5), (400, 0.0)] {
        let fields = json!({"preset": "SPARKS", "rate": 3000, "burst": 500, "duration": duration});
        let steady = Show::of(fields.clone()).play(frames).particles();
        let mut late = Show::of(fields);
        (0..frames).for_each(|_| late.emitter.advance(FRAME));
        let late = late.follow().particles();
        assert_near(late.len() as f64 / steady.len() as f64, 1.0, 0.04);
        let [late, steady] = [late, steady].map(|particles| statistics(&particles, |it| it.position.y));
        assert_near(late.0, steady.0, 0.1 * steady.1);
        assert_near(late.1, steady.1, 0.1 * steady.1);
    }
}

#[test]
fn a_pause_changes_nothing_and_a_seed_repeats_itself() {
    let mut show = Show::of(json!({"preset": "FIRE"}));
    let particles = show.play(30).particles();
    assert_eq!(show.follow().follow().particles(), particles);
    assert_eq!(Show::of(json!({"preset": "FIRE"})).play(30).particles(), particles);
    show.swarm.clear();
    assert!(!particles.is_empty() && show.follow().swarm.is_empty());
}

#[test]
fn alpha_particles_come_far_to_near_and_keep_their_random_numbers() {
    let mut show = still(json!({"rate": 0, "burst": 300, "shape": "BOX"}));
    let particles = show.play(1).particles();
    assert!(particles.is_sorted_by_key(|it| it.position.z));
    assert!(show.play(9).particles().iter().zip(&particles).all(|(now, then)| now.random == then.random));
    assert_near(statistics(&particles, |it| it.random).1, 12f64.sqrt().recip(), 0.03);
}
