//! The graphs that Babylon wrote.

use moonlet_level::{TextureFilter, TextureWrap};
use moonlet_shading::InputKind;

use super::*;

fn all() -> Vec<(String, Value)> {
    let files = Files::folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/graphs"));
    let paths = files.list_by_layer("").concat();
    let names = paths.iter().filter_map(|path| path.as_str().strip_suffix(".json"));
    names.map(|name| (name.to_owned(), fixture(name))).collect()
}

#[test]
fn each_compiles_and_only_some_move_vertices_or_discard() {
    let materials =
        Vec::from_iter(all().into_iter().map(|(name, graph)| (name, compiled(&graph, json!({})))));
    let those = |test: fn(&NodeMaterial) -> bool| {
        Vec::from_iter(materials.iter().filter(|(_, it)| test(it)).map(|(name, _)| name.as_str()))
    };
    assert_eq!(those(|it| it.vertex.is_some()), ["squeeze", "wobble"]);
    assert_eq!(those(|it| it.discards), ["discard"]);
    assert_eq!(those(|it| it.fragment.contains("graphLight(")), ["classic", "lit"]);
    assert_eq!(those(|it| it.blends || it.is_double_sided), [""; 0]);
}

#[test]
fn inputs_keep_their_names_kinds_and_values() {
    let material = compiled(&fixture("lit"), json!({}));
    let inputs = Vec::from_iter(material.inputs.iter().map(|it| (&*it.name, it.kind, it.value)));
    let expected = [
        ("Base color", InputKind::Color3, [0.8, 0.4, 0.2, 0.0]),
        ("Metallic", InputKind::Float, [0.0; 4]),
        ("Roughness", InputKind::Float, [0.5, 0.0, 0.0, 0.0]),
    ];
    assert_eq!(inputs, expected);
    assert_eq!(material.file, "levels/materials/graph.json");
}

#[test]
fn the_camera_is_peeled_off_a_moved_position_or_else_inverted() {
    let [peeled, inverted] =
        ["wobble", "squeeze"].map(|it| compiled(&fixture(it), json!({})).vertex.unwrap());
    assert!(!peeled.contains("inverse("));
    assert!(inverted.contains("inverse(graphProjection)") && inverted.contains("textureLod(graphTexture0"));
}

#[test]
fn blocks_share_a_texture_when_its_image_and_sampling_are_the_same() {
    use {TextureFilter::*, TextureWrap::*};
    let textures = compiled(&fixture("textures"), json!({})).textures;
    let sampling = Vec::from_iter(textures.iter().map(|it| (it.wrap, it.filter)));
    let plain = ([Repeat; 2], Linear);
    assert_eq!(sampling, [plain, ([Repeat; 2], Nearest), ([Clamp, Mirror], Linear), plain]);
    assert!(textures.iter().all(|it| it.image.as_ref().unwrap().size() == Some([8, 8])));
}

#[test]
fn a_linked_alpha_blends_unless_it_is_ignored() {
    let end = block("FragmentOutput", &[("rgb", 0, "output"), ("a", 0, "output")], json!({}));
    let mut glass = graph([float(0.5), end]);
    glass["backFaceCulling"] = false.into();
    let material = compiled(&glass, json!({}));
    assert!(material.blends && material.is_double_sided);
    glass["_alphaMode"] = json!([1]);
    assert_eq!(warned(&glass, json!({})).1.code, "not-supported");
    glass["ignoreAlpha"] = true.into();
    assert!(!compiled(&glass, json!({})).blends);
}

/// `tests/babylon/materials.mjs` measures Babylon's speed.
#[test]
fn time_runs_on_from_its_saved_value_at_babylons_speed() {
    let time = block("Input", &[], json!({ "type": 1, "value": 2.5, "animationType": 1 }));
    let material = compiled(&graph([time, shown(0, "output")]), json!({}));
    assert!(material.fragment.contains("2.5 + graphTime * 0.6;") && material.inputs.is_empty());
}

#[test]
fn mutated_graphs_never_panic_and_none_of_their_text_becomes_code() {
    let (fixtures, mut random) = (all(), oorandom::Rand32::new(7));
    let mut below = |count: usize| random.rand_range(0..count as u32) as usize;
    let rows = Vec::from_iter(fixtures.iter().flat_map(|(_, it)| it["blocks"].as_array().unwrap()));
    let odd = json!([null, true, -1, 0, 3, 1e300, -1e-300, "", "w", "ÿMARK;", [], [1e39, 2], {}, u64::MAX]);
    let mut survivors = 0;
    for round in 0..600 {
        let mut graph = fixtures[round % fixtures.len()].1.clone();
        let blocks = graph["blocks"].as_array_mut().unwrap();
        for _ in 0..=below(3) {
            let (count, other) = (blocks.len(), rows[below(rows.len())]);
            let block = &mut blocks[below(count)];
            let port = format!("/inputs/{}", below(2));
            let key = block.as_object().unwrap().keys().nth(below(block.as_object().unwrap().len())).unwrap();
            let (pointer, value) = match below(5) {
                0 => ("/customType".into(), other["customType"].clone()),
                1 => (format!("{port}/targetBlockId"), below(count).into()),
                2 => (format!("{port}/targetConnectionName"), odd[below(14)].clone()),
                _ => (format!("/{key}"), odd[below(14)].clone()),
            };
            block.pointer_mut(&pointer).into_iter().for_each(|place| *place = value.clone());
        }
        let (material, problems) = load(&graph, json!({}));
        let Some(material) = material else {
            assert!(!problems.is_empty());
            continue;
        };
        let code = material.fragment + &material.vertex.unwrap_or_default();
        assert!(["MARK", "NaN", "inf"].iter().all(|text| !code.contains(text)), "{code}");
        survivors += 1;
    }
    assert!((100..500).contains(&survivors), "{survivors}");
}
