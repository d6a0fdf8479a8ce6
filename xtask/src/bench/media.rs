//! Measures animation, particles and the loading of a node material, by the player's own `--stats`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::level::glb_of;
use super::measure::best_of;
use super::statistics::{FRAMES, cell, in_window};
use crate::process;

const CHARACTERS: usize = 200;
const BONES: usize = 50;
const KEYS: usize = 31;

/// One figure: what it is, the level's rows, and the systems whose time it adds up.
struct Case {
    name: &'static str,
    manifest: Value,
    systems: &'static [&'static str],
    /// The pass that must have drawn, and in how many calls at most.
    pass: (&'static str, f64),
}

pub fn run(player: &Path, folder: &Path, rounds: u32) -> Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("Character.glb"), character()?)?;
    fs::write(folder.join("Heavy.json"), heavy_graph().to_string())?;
    println!("\n| Work | ms |\n|---|--:|");
    for Case { name, manifest, systems, pass } in cases() {
        eprintln!("Measuring {name}");
        fs::write(folder.join("Main.scene.json"), manifest.to_string())?;
        let best = best_of(rounds, || {
            let table = process::read_stderr(&mut in_window(player, &folder.join("Main.scene.json")))?;
            let total = |system: &&str| {
                cell(&table, ("system", system), 1).with_context(|| format!("no \"{system}\" in:\n{table}"))
            };
            let calls = cell(&table, ("pass", pass.0), 1);
            ensure!(calls.is_some_and(|calls| calls <= pass.1), "{name}: too many calls, or none:\n{table}");
            let frames = if systems == ["load"] { 1.0 } else { f64::from(FRAMES) };
            Ok(systems.iter().map(total).sum::<Result<f64>>()? / frames)
        })?;
        println!("| {name} | {best:.2} |");
    }
    Ok(())
}

fn cases() -> [Case; 3] {
    let character = |index: usize| {
        let (id, position) = (format!("Character{index}"), [index % 20 * 2, 0, index / 20 * 2]);
        let animation = json!({"autoPlay": true, "speed": 1.0 + index as f64 / 500.0});
        json!({"id": id, "name": id, "model": "Character.glb", "position": position, "animation": animation, "components": []})
    };
    // The burst has them all alive from the first frame, and the rate replaces them as they die.
    let sparks = json!({
        "type": "PARTICLE", "preset": "SPARKS", "capacity": 100_000, "burst": 100_000, "rate": 60_000, "lifetime": [2, 2],
    });
    let cube = json!({"id": "Cube", "name": "Cube", "primitive": "box", "components": []});
    [
        Case {
            name: "A frame of 200 skinned characters of 50 bones",
            manifest: json!({"prefab": 1, "entities": Value::from_iter((0..CHARACTERS).map(character))}),
            systems: &["animation", "transforms", "view sync"],
            pass: ("solids", 1.0),
        },
        Case {
            name: "A frame of 100,000 particles",
            manifest: json!({"prefab": 1, "entities": [{"id": "Sparks", "name": "Sparks", "components": [sparks]}]}),
            systems: &["particles"],
            pass: ("particles", 1.0),
        },
        Case {
            name: "Reading a node material of 13 MB",
            manifest: json!({"prefab": 1, "entities": [cube], "materials": [{"name": "", "file": "Heavy.json"}]}),
            systems: &["load"],
            pass: ("solids", 1.0),
        },
    ]
}

/// A strip with a vertex for each bone. Every bone has keys for its position, rotation and scale.
pub(super) fn character() -> Result<Vec<u8>> {
    let (mut numbers, mut accessors) = (Vec::<f32>::new(), Vec::new());
    let mut add = |kind: &str, width: usize, values: Vec<f32>| {
        let (offset, count) = (4 * numbers.len(), values.len() / width);
        accessors.push(json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": kind, "count": count}));
        numbers.extend(values);
        accessors.len() - 1
    };
    let each_bone = |value: fn(f32) -> Vec<f32>| (0..BONES).flat_map(|bone| value(bone as f32)).collect();
    let attributes = json!({
        "POSITION": add("VEC3", 3, each_bone(|bone| vec![bone % 2.0, bone / 25.0, 0.0])),
        "JOINTS_0": add("VEC4", 4, each_bone(|bone| vec![bone, 0.0, 0.0, 0.0])),
        "WEIGHTS_0": add("VEC4", 4, each_bone(|_| vec![1.0, 0.0, 0.0, 0.0])),
    });
    let times = add("SCALAR", 1, (0..KEYS).map(|key| key as f32 / 30.0).collect());
    let (mut channels, mut samplers) = (Vec::new(), Vec::new());
    for bone in 0..BONES {
        let waves =
            || (0..KEYS).map(|key| (key as f32 / 30.0 * std::f32::consts::TAU + bone as f32).sin() / 10.0);
        let outputs = [
            ("translation", add("VEC3", 3, waves().flat_map(|wave| [0.0, wave, 0.0]).collect())),
            (
                "rotation",
                add("VEC4", 4, waves().flat_map(|wave| [wave.sin(), 0.0, 0.0, wave.cos()]).collect()),
            ),
            ("scale", add("VEC3", 3, waves().flat_map(|wave| [1.0 + wave / 10.0; 3]).collect())),
        ];
        for (path, output) in outputs {
            channels.push(json!({"sampler": samplers.len(), "target": {"node": bone, "path": path}}));
            samplers.push(json!({"input": times, "output": output}));
        }
    }
    // Seven limbs of seven bones hang from the first.
    let children = |bone: usize| {
        Vec::from_iter((1..BONES).filter(|child| bone == if child % 7 == 1 { 0 } else { child - 1 }))
    };
    let bones = (0..BONES).map(|bone| json!({"name": format!("Bone{bone}"), "children": children(bone)}));
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, BONES]}],
        "nodes": Value::from_iter(bones.chain([json!({"name": "Body", "mesh": 0, "skin": 0})])),
        "skins": [{"joints": Value::from_iter(0..BONES)}],
        "meshes": [{"primitives": [{"attributes": attributes, "mode": 5}]}],
        "animations": [{"name": "Wave", "channels": channels, "samplers": samplers}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": 4 * numbers.len()}],
        "buffers": [{"byteLength": 4 * numbers.len()}],
    });
    glb_of(&document, numbers.into_iter().flat_map(f32::to_le_bytes).collect())
}

/// As in real files, an embedded image is nearly all of its size. This one is a pixel, and then padding.
fn heavy_graph() -> Value {
    const PIXEL: &str =
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP438AAAAQBAYDFKhhdAAAAAElFTkSuQmCC";
    let link = |name: &str, block: u32, output: &str| json!({"name": name, "targetBlockId": block, "targetConnectionName": output});
    let texture = json!({"base64String": format!("data:image/png;base64,{PIXEL}{}", "A".repeat(13_000_000))});
    let blocks = json!([
        {"customType": "BABYLON.InputBlock", "id": 1, "name": "uv", "mode": 1, "type": 4},
        {"customType": "BABYLON.TextureBlock", "id": 2, "inputs": [link("uv", 1, "output")], "texture": texture},
        {"customType": "BABYLON.FragmentOutputBlock", "id": 3, "inputs": [link("rgb", 2, "rgb")]},
    ]);
    json!({"customType": "BABYLON.NodeMaterial", "outputNodes": [3], "blocks": blocks})
}
