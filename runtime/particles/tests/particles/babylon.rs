//! Files that Babylon.js wrote, against what it did with them. `tests/babylon/particles.mjs` makes both.

use std::path::Path;

use glam::{DAffine3, DQuat, DVec3, Vec3};
use moonlet_level::Files;
use moonlet_particles::{Blend, Facing, Sprite};
use serde_json::{Value, json};

use crate::support::*;

const MEASURES: [&str; 11] =
    ["x", "y", "z", "angle", "width", "height", "cell", "red", "green", "blue", "alpha"];

#[test]
fn classic_systems_stay_within_a_tenth_of_babylon() {
    compare_all("classic");
}

#[test]
fn graphs_stay_within_a_tenth_of_babylon() {
    compare_all("graph");
}

fn compare_all(format: &str) {
    let figures = fixture("figures");
    let cases = figures["systems"].as_object().unwrap().iter().filter(|(name, _)| name.starts_with(format));
    let misses = Vec::from_iter(cases.map(|(name, case)| compare(name, case, &figures["frames"])));
    assert_eq!(misses.len(), 10);
    assert!(misses.concat().is_empty(), "{:#?}", misses.concat());
}

fn compare(name: &str, case: &Value, frames: &Value) -> Vec<String> {
    let mut show = Show::of(json!({"file": format!("{name}.json")}));
    let [x, y, z, roll] = serde_json::from_value(case["emitter"].clone()).unwrap();
    show.transform = DAffine3::from_rotation_translation(DQuat::from_rotation_z(roll), DVec3::new(x, y, z));
    let (mut played, mut misses) = (0, Vec::new());
    for (frame, moment) in frames.as_array().unwrap().iter().zip(case["moments"].as_array().unwrap()) {
        let frame = frame.as_u64().unwrap();
        let particles = show.play(frame - std::mem::replace(&mut played, frame)).particles();
        let mut check = |what: &str, ours: f64, theirs: f64, scale: f64| {
            let is_near = (ours - theirs).abs() <= 0.1 * scale + 0.002;
            misses
                .extend((!is_near).then(|| format!("{name}, frame {frame}: {what} is {ours}, not {theirs}")));
        };
        let count = moment["count"].as_f64().unwrap();
        check("the count", particles.len() as f64, count, count);
        for (index, measure) in MEASURES.iter().enumerate() {
            let (mean, spread) = statistics(&particles, |it| {
                let ([x, y, z], [r, g, b, a]) = (it.position.to_array(), it.color.to_array());
                [x, y, z, it.angle, it.size[0], it.size[1], it.cell, r, g, b, a][index]
            });
            let [their_mean, their_spread] =
                ["mean", "spread"].map(|key| moment[key][index].as_f64().unwrap());
            check(&format!("the mean {measure}"), mean, their_mean, their_mean.abs().max(their_spread));
            check(&format!("the spread of {measure}"), spread, their_spread, their_spread);
        }
    }
    misses
}

#[test]
fn value_blocks_give_what_babylon_gives() {
    let (effect, problems) = load_file(&fixture("graph-arithmetic"), json!({}));
    let expected: Vec<Vec3> = serde_json::from_value(fixture("figures")["arithmetic"].clone()).unwrap();
    assert_eq!((problems, effect.systems.len()), (Vec::new(), expected.len()));
    for (system, expected) in effect.systems.into_iter().zip(expected) {
        let actual = Show::new(system).play(3).particles()[0].position;
        assert!(actual.abs_diff_eq(expected, 1e-3), "{actual} is not {expected}");
    }
}

#[test]
fn a_set_gives_each_system_with_its_look() {
    let system = |more| with(fixture("classic-point"), more);
    let set = json!({"systems": [
        system(json!({"blendMode": 1, "billboardMode": 2})),
        system(json!({"blendMode": 2, "billboardMode": 8, "invertY": false})),
        system(json!({"blendMode": 4, "isBillboardBased": false})),
        fixture("classic-cone"),
    ]});
    let (effect, problems) = load_file(&set, json!({}));
    let looks =
        effect.systems.iter().map(|it| it.look()).map(|it| (it.blend, it.facing, it.sheet, it.is_flipped));
    let expected = [
        (Blend::Alpha, Facing::Upright, None, false),
        (Blend::Add, Facing::Stretched, None, true),
        (Blend::MultiplyAdd, Facing::Motion, None, false),
        (Blend::AddColor, Facing::Camera, Some([16, 8]), true),
    ];
    assert_eq!((problems, Vec::from_iter(looks)), (Vec::new(), expected.to_vec()));
}

#[test]
fn an_embedded_texture_is_used() {
    let pixel = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
    let file =
        with(fixture("classic-point"), json!({"texture": {"name": "gone.png", "base64String": pixel}}));
    let system = only(load_file(&file, json!({})));
    assert!(matches!(&system.look().sprite, Sprite::Image(image) if image.size() == Some([1, 1])));
}

#[test]
fn the_sample_graph_makes_bubbles_rise() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/levelkit/particles");
    if !folder.is_dir() {
        // Written past the test harness, which hides what a passing test prints.
        return std::io::Write::write_all(
            &mut std::io::stderr(),
            b"skipped: there is no ../shared/samples\n",
        )
        .unwrap();
    }
    let (effect, problems) = load_from(&Files::folder(&folder), json!({"file": "bubbleparticles.json"}));
    assert!(problems.iter().all(|problem| problem.message.contains("bubble.png")), "{problems:?}");
    // The file asks for 2.5 a second, which live for a second and rise at 1 m/s from a box of side 1.
    let particles = Show::new(effect.systems[0].clone()).play(190).particles();
    assert!((2..=3).contains(&particles.len()));
    for particle in particles {
        assert!(particle.velocity.abs_diff_eq(Vec3::Y, 0.01) && (-0.5..1.5).contains(&particle.position.y));
        assert!(particle.size[0] == particle.size[1] && particle.size[0] <= 2.0);
    }
}
