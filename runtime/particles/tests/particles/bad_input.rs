//! Broken files give problems, and what is sound in them still works.

use moonlet_level::{Files, Severity};
use moonlet_particles::Sprite;
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn an_unusable_file_is_an_error_and_no_systems() {
    let missing = load_from(&Files::folder(&fixtures()), json!({"file": "gone.json"}));
    let others = [json!([1]), json!({"name": "x"}), json!({"blocks": []}), json!({"blocks": 3})];
    for (effect, problems) in others.iter().map(|file| load_file(file, json!({}))).chain([missing]) {
        assert!(effect.systems.is_empty() && problems.len() == 1, "{problems:?}");
        assert_eq!(problems[0].severity, Severity::Error);
    }
}

#[test]
fn a_texture_that_cannot_be_had_is_a_warning_and_a_soft_dot() {
    for name in ["https://example.invalid/flare.png", "gone.png", "figures.json", "../dot.png"] {
        let in_file = load_file(&with(fixture("classic-cone"), json!({"textureName": name})), json!({}));
        for (effect, problems) in [in_file, load_file(&fixture("classic-cone"), json!({"texture": name}))] {
            let look = effect.systems[0].look();
            assert!(matches!(look.sprite, Sprite::SoftDot) && look.sheet.is_none());
            assert!(problems.len() == 1 && problems[0].severity == Severity::Warning, "{problems:?}");
        }
    }
}

#[test]
fn a_wrong_value_or_a_missing_feature_is_a_warning_with_its_place() {
    let file = json!({"systems": [{"emitRate": "many", "capacity": 1e12, "noiseTexture": {}}]});
    let (effect, problems) = load_file(&file, json!({}));
    let places = Vec::from_iter(problems.iter().map(|problem| problem.path.as_deref().unwrap()));
    assert_eq!(places, ["systems[0].emitRate", "systems[0].capacity", "systems[0].noiseTexture"]);
    assert_eq!(effect.systems[0].capacity(), 1_000_000);
}

#[test]
fn an_unknown_block_is_named_and_passes_its_first_input_on() {
    let file = fixture("graph-point").to_string().replace("UpdateColorBlock", "UpdateGlitterBlock");
    let (effect, problems) = load_file(&serde_json::from_str(&file).unwrap(), json!({"burst": 5}));
    assert!(problems.len() == 1 && problems[0].message.contains("UpdateGlitter"), "{problems:?}");
    assert_eq!(problems[0].file.as_deref(), Some("effect.json"));
    let particles = Show::new(effect.systems[0].clone()).play(30).particles();
    assert!(particles.len() == 5 && particles.iter().all(|it| it.position.y > 0.9));
}

#[test]
fn a_long_chain_works_until_it_is_too_large_to_run() {
    let link = |name: &str, id: u32| json!({"name": name, "targetBlockId": id});
    for (kind, ports, systems) in [
        ("ParticleMathBlock", ["left", "right"], 1),
        ("ParticleRandomBlock", ["min", "max"], 1),
        ("ParticleSmoothStepBlock", ["value", "edge1"], 0),
    ] {
        let mut blocks = vec![
            json!({"id": 1000, "customType": "SystemBlock", "inputs": [link("particle", 1001)]}),
            json!({"id": 1001, "customType": "CreateParticleBlock", "inputs": [link("size", 490)]}),
            json!({"id": 0, "customType": "ParticleRandomBlock"}),
        ];
        let block = |id: u32| json!({"id": id, "customType": kind, "lockMode": 0, "inputs": ports.map(|it| link(it, id - 1))});
        blocks.extend((1..=490).map(block));
        let (effect, problems) = load_file(&json!({"blocks": blocks}), json!({}));
        assert_eq!((effect.systems.len(), problems.len()), (systems, 1 - systems), "{kind}");
    }
}

#[test]
fn mutated_files_never_panic_or_draw_what_is_not_a_number() {
    let mut state = 1u64;
    let mut random = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % count
    };
    let oddities = json!([null, 0, -1, 3, 1e300, -1e300, 1e-30, "", true, [], [0, 0, 0], [1e30, 2], {}]);
    let names = [
        "classic-box",
        "classic-gradients",
        "classic-directed-cylinder",
        "classic-cone",
        "graph-gradients",
        "graph-cone",
    ];
    let (files, mut drawn) = (names.map(fixture), 0);
    for round in 0..300 {
        let mut file = files[round % files.len()].clone();
        for _ in 0..6 {
            let mut value = &mut file;
            while let count @ 1.. = children(value).len() {
                value = children(value).swap_remove(random(count));
                if random(8) == 0 {
                    break;
                }
            }
            *value = oddities[random(13)].clone();
        }
        let collision = ["NONE", "BOUNCE", "STICK", "DIE"][random(4)];
        for system in load_file(&file, json!({"capacity": 40, "collision": collision})).0.systems {
            let mut show = Show::new(system);
            show.obstacle = Some(&|from, _| Some((from, glam::Vec3::NEG_Y)));
            show.emitter.advance([0.0, 0.2, f32::NAN, 1e30][random(4)]);
            show.transform.matrix3 *= [1.0, 0.0, f64::NAN, 1e200][random(4)];
            for it in show.play(3).particles() {
                assert!(it.position.is_finite() && it.color.is_finite() && it.size[0].is_finite());
                drawn += 1;
            }
        }
    }
    assert!(drawn > 1000);
}

fn children(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(entries) => entries.values_mut().collect(),
        _ => Vec::new(),
    }
}
