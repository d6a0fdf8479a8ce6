//! What a manifest's row sets.

use moonlet_shading::InputKind;

use super::*;

#[test]
fn an_input_is_found_by_id_and_else_by_name_and_the_code_stays_the_same() {
    let lit = fixture("lit");
    let metallic = lit["blocks"].as_array().unwrap().iter().find(|it| it["name"] == "Metallic").unwrap();
    let inputs = json!([
        { "blockId": metallic["id"], "blockName": "Roughness", "type": "FLOAT", "value": 1 },
        { "blockId": -5, "blockName": "Base color", "type": "COLOR4", "value": [0.0, 0.5, 1.0, 0.25] },
    ]);
    let material = compiled(&lit, json!({ "inputs": inputs }));
    let values = Vec::from_iter(material.inputs.iter().map(|input| input.value));
    assert_eq!(values, [[0.0, 0.5, 1.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.5, 0.0, 0.0, 0.0]]);
    assert_eq!(material.fragment, compiled(&lit, json!({})).fragment);
}

#[test]
fn switches_and_whole_numbers_are_floats_to_the_code() {
    let graph = graph([
        block("Input", &[], json!({ "type": 1, "isBoolean": true, "value": 0 })),
        block("Input", &[], json!({ "type": 2, "value": 1 })),
        block("Multiply", &[("left", 0, "output"), ("right", 1, "output")], json!({})),
        shown(2, "output"),
    ]);
    let row = json!({ "inputs": [{ "blockId": 0, "value": true }, { "blockId": 1, "value": 3.7 }] });
    let inputs = Vec::from_iter(compiled(&graph, row).inputs.iter().map(|it| (it.kind, it.value[0])));
    assert_eq!(inputs, [(InputKind::Bool, 1.0), (InputKind::Int, 3.0)]);
}

#[test]
fn one_that_matches_nothing_suggests_the_nearest_name() {
    let row = json!({ "inputs": [{ "blockId": -5, "blockName": "Rougness", "value": 1 }] });
    let (_, problem) = warned(&fixture("lit"), row);
    assert_eq!(
        problem.message,
        "in the material \"Paint\", levels/materials/graph.json has no input block named \"Rougness\", \
         so its override has no effect"
    );
    assert!(problem.hint.unwrap().contains("\"Roughness\""));
    assert_eq!(problem.file.unwrap(), "levels/one.scene.json");
}

#[test]
fn a_value_of_the_wrong_type_leaves_the_saved_one() {
    let row = json!({ "inputs": [{ "blockName": "Roughness", "value": [1, 2] }] });
    let (material, problem) = warned(&fixture("lit"), row);
    assert!(problem.message.ends_with("the Input block \"Roughness\" holds a number, so it cannot be [1,2]"));
    assert_eq!(material.inputs[2].value[0], 0.5);
}

#[test]
fn images_are_replaced_from_the_manifests_folder() {
    let row = json!({ "textures": [{ "blockName": "Picture", "file": "red.png" }, { "blockName": "Shared", "file": "red.png" }] });
    let textures = compiled(&fixture("textures"), row).textures;
    let widths = Vec::from_iter(textures.iter().map(|it| it.image.as_ref().unwrap().size().unwrap()[0]));
    assert_eq!(widths, [64, 8, 8, 8]);
}

#[test]
fn an_image_that_is_missing_or_outside_the_project_is_a_warning() {
    let with = |file| {
        warned(&fixture("textures"), json!({ "textures": [{ "blockName": "Picture", "file": file }] }))
    };
    let (material, problem) = with("blue.png");
    assert!(material.textures[0].image.is_none());
    assert_eq!(problem.code, "missing-file");
    assert_eq!(with("../../red.png").1.code, "bad-path");
}

#[test]
fn a_gradient_is_as_if_it_had_been_saved_with_the_new_steps_in_order() {
    let [low, high] = [0.25, 0.75].map(|at| json!({ "step": at, "color": { "r": at, "g": 0.5, "b": 1 } }));
    let with_steps = |steps| {
        graph([
            float(0.5),
            block("Gradient", &[("gradient", 0, "output")], json!({ "colorSteps": steps })),
            shown(1, "output"),
        ])
    };
    let row = json!({ "gradients": [{ "blockId": 1, "colorSteps": [high, low] }] });
    let overridden = compiled(&with_steps(json!([low])), row).fragment;
    assert_eq!(overridden, compiled(&with_steps(json!([low, high])), json!({})).fragment);
    assert_ne!(overridden, compiled(&with_steps(json!([low])), json!({})).fragment);
}
