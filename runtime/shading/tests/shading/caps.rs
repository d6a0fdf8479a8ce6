//! Graphs at and past the limits.

use moonlet_shading::{MAX_INPUTS, MAX_TEXTURES};

use super::*;

/// Shows the sum of one output of each of these blocks, added as a tree so that no chain is long.
fn sum(mut blocks: Vec<Value>, output: &str) -> Value {
    let count = blocks.len();
    let link = |port, id| (port, id, if id < count { output } else { "output" });
    blocks.extend(
        (0..count - 1).map(|it| block("Add", &[link("left", 2 * it), link("right", 2 * it + 1)], json!({}))),
    );
    blocks.push(shown(blocks.len() - 1, "output"));
    graph(blocks)
}

#[test]
fn past_the_limit_unnamed_and_constant_inputs_give_up_their_slots_first() {
    let spare = [json!({ "name": "Float", "value": 1234.5 }), json!({ "isConstant": true, "value": 6789.5 })];
    let mut blocks = Vec::from_iter(spare.map(|mut it| {
        it["type"] = 1.into();
        block("Input", &[], it)
    }));
    blocks.extend(vec![float(1.0); MAX_INPUTS]);
    let material = compiled(&sum(blocks, "output"), json!({}));
    assert_eq!(Vec::from_iter(material.inputs.iter().map(|it| it.value[0])), [1.0; MAX_INPUTS]);
    assert!(material.fragment.contains("= 1234.5;") && material.fragment.contains("= 6789.5;"));

    let (material, problem) = warned(&sum(vec![float(1.0); MAX_INPUTS + 2], "output"), json!({}));
    assert!(problem.message.starts_with("scripts can set only 128 inputs, so the Input block \"128\""));
    assert!(!material.fragment.contains("graph.values[128]"));
}

#[test]
fn textures_past_the_limit_are_white() {
    let texture = |it: usize| {
        let texture =
            json!({ "url": "../red.png", "wrapU": it % 3, "wrapV": it / 3 % 3, "samplingMode": 1 + it / 9 });
        block("Texture", &[], json!({ "texture": texture }))
    };
    let with = |count| sum((0..count).map(texture).collect(), "rgb");
    assert_eq!(compiled(&with(MAX_TEXTURES), json!({})).textures.len(), MAX_TEXTURES);
    let (material, problem) = warned(&with(MAX_TEXTURES + 1), json!({}));
    assert!(problem.message.contains("past the limit of 12 textures"));
    assert!(material.textures.len() == MAX_TEXTURES && !material.fragment.contains("graphTexture12"));
}

#[test]
fn too_many_steps_or_lights_are_refused() {
    compiled(&sum(vec![float(1.0); 100], "output"), json!({}));
    assert!(refused(&sum(vec![float(1.0); 4100], "output")).message.contains("limit of 4000 steps"));

    let light = |it: usize| json!({ "customType": "BABYLON.LightBlock", "inputs": [{ "name": "glossPower", "value": it }] });
    compiled(&sum((0..8).map(light).collect(), "diffuseOutput"), json!({}));
    assert!(
        refused(&sum((0..9).map(light).collect(), "diffuseOutput")).message.contains("limit of 8 blocks")
    );
}

#[test]
fn a_long_chain_that_doubles_at_every_link_stays_small() {
    let world = block("Input", &[], json!({ "systemValue": 1 }));
    let squares =
        (0..490).map(|it| block("Multiply", &[("left", it, "output"), ("right", it, "output")], json!({})));
    let end = [block("MatrixDeterminant", &[("input", 490, "output")], json!({})), shown(491, "output")];
    let material = compiled(&graph([world].into_iter().chain(squares).chain(end)), json!({}));
    assert!(material.fragment.lines().count() < 520);
}

#[test]
fn octaves_and_gradient_steps_are_capped() {
    let cloud = block("Cloud", &[("seed", 0, "output")], json!({ "octaves": 1e9 }));
    let steps = Vec::from_iter((0..1000).map(|step| json!({ "step": step })));
    let gradient = block("Gradient", &[("gradient", 1, "output")], json!({ "colorSteps": steps }));
    let (material, problem) =
        warned(&graph([attribute("uv"), cloud, gradient, shown(2, "output")]), json!({}));
    assert!(problem.message.ends_with("has 1000 colours, and only the first 64 are used"));
    assert!(material.fragment.contains(", 16);") && material.fragment.lines().count() < 200);
}
