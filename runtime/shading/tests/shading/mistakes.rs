//! Graphs that are wrong, or that ask for what is not covered.

use super::*;

#[test]
fn links_of_the_wrong_type_name_the_block_the_port_and_both_types() {
    let sum = block("Add", &[("left", 0, "output"), ("right", 1, "output")], json!({ "name": "Sum" }));
    let problem = refused(&graph([attribute("position"), attribute("uv"), sum, shown(2, "output")]));
    assert_eq!(
        problem.message,
        "the Add block \"Sum\" needs a Vector3 or Color3, or a number at its input \"right\", and is given a Vector2"
    );
    assert_eq!(
        (problem.file.unwrap().as_str(), problem.path.unwrap().as_str()),
        ("levels/materials/graph.json", "blocks[2]")
    );
}

#[test]
fn each_fatal_mistake_is_named() {
    let fed = |kind, port, settings| {
        [float(1.0), block(kind, &[(port, 0, "output")], settings), shown(1, "output")]
    };
    let moved = |kind| {
        let merged = block("VectorMerger", &[("x", 0, "output")], json!({}));
        [
            block(kind, &[], json!({})),
            merged,
            block("VertexOutput", &[("vector", 1, "xyzw")], json!({})),
            shown(0, "output"),
        ]
    };
    let cases = [
        (json!([]), "no list of \"blocks\""),
        (graph([float(1.0)]), "no FragmentOutput"),
        (graph(fed("Add", "left", json!({}))), "nothing linked to its input \"right\""),
        (graph(fed("Trigonometry", "input", json!({ "operation": 19 }))), "\"operation\" from 0 to 18"),
        (graph([block("Elbow", &[("input", 0, "output")], json!({})), shown(0, "output")]), "cycle"),
        (graph([block("ScreenSize", &[], json!({})), shown(0, "z")]), "no output \"z\""),
        (graph([block("ImageSource", &[], json!({})), shown(0, "source")]), "only to a texture's"),
        (graph(moved("FrontFacing")), "cannot lead to the VertexOutput"),
    ];
    for (graph, expected) in cases {
        let message = refused(&graph).message;
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_missing_file_falls_back_and_a_row_with_no_file_is_silent() {
    let (material, problems) = load(&json!({}), json!({ "file": "materials/grape.json" }));
    assert!(material.is_none() && problems[0].hint.as_ref().unwrap().contains("the glTF material is used"));
    assert!(matches!(load(&json!({}), json!({ "file": null })), (None, problems) if problems.is_empty()));
}

#[test]
fn an_unknown_block_passes_on_its_first_input_as_whatever_type_is_needed() {
    let custom =
        block("Custom", &[("in", 0, "output")], json!({ "name": "Magic", "options": { "code": ["MARK"] } }));
    let negated = block("Negate", &[("value", 1, "anything")], json!({}));
    let (material, problem) =
        warned(&graph([attribute("uv"), custom, negated, shown(2, "output")]), json!({}));
    assert_eq!(
        problem.message,
        "the Custom block \"Magic\" is not supported, so it passes on its first input"
    );
    assert_eq!(
        (problem.code, problem.file.unwrap().as_str()),
        ("unknown-block", "levels/materials/graph.json")
    );
    assert!(material.fragment.contains("graphUvs.xy") && !material.fragment.contains("MARK"));
}

#[test]
fn blocks_that_no_output_needs_are_not_compiled() {
    let unused = [
        block("Add", &[], json!({})),
        block("Mystery", &[], json!({})),
        block("Texture", &[], json!({})),
        float(2.0),
    ];
    let material = compiled(&graph([float(1.0), shown(0, "output")].into_iter().chain(unused)), json!({}));
    assert_eq!((material.inputs.len(), material.textures.len()), (1, 0));
}

#[test]
fn a_texture_with_no_usable_image_is_white() {
    let cases = [
        (json!({ "url": "https://example.com/a.png" }), "web-address"),
        (json!({ "url": "gone.png" }), "missing-file"),
        (json!({ "base64String": "data:image/png;base64,%%%" }), "bad-image"),
        (Value::Null, "bad-graph"),
    ];
    for (texture, code) in cases {
        let (material, problem) = warned(
            &graph([block("Texture", &[], json!({ "texture": texture })), shown(0, "rgb")]),
            json!({}),
        );
        assert_eq!((problem.code, material.textures[0].image.is_none()), (code, true));
    }
}

#[test]
fn a_textures_name_stands_in_for_a_stale_url() {
    let texture = json!({ "texture": { "url": "blob:gone", "name": "../red.png" } });
    let material = compiled(&graph([block("Texture", &[], texture), shown(0, "rgb")]), json!({}));
    assert_eq!(material.textures[0].image.as_ref().unwrap().size(), Some([64, 64]));
}

#[test]
fn a_surface_is_lit_without_the_layers_that_are_not_covered() {
    let links = [
        ("metallic", 0, "output"),
        ("roughness", 0, "output"),
        ("opacity", 0, "output"),
        ("sheen", 1, "sheen"),
    ];
    let surface = block("PBRMetallicRoughness", &links, json!({ "useAlphaTest": true }));
    let (material, problem) = warned(
        &graph([float(0.5), block("Sheen", &[], json!({})), surface, shown(2, "lighting")]),
        json!({}),
    );
    assert!(problem.message.ends_with("is drawn without its \"sheen\""));
    assert!(material.discards && material.fragment.contains("graphLight("));
}
