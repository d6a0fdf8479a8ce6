//! Damaged and hostile models, each refused with its cause.

use moonlet_level::MAX_HIERARCHY_DEPTH;
use serde_json::{Value, json};

use crate::builder::*;

/// A triangle with `value` put under `key` of the object at `pointer`.
fn triangle_with(pointer: &str, key: &str, value: Value) -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.json.pointer_mut(pointer).unwrap()[key] = value;
    gltf
}

/// Adds an accessor of zeros, which takes no room in the file.
fn zeros(gltf: &mut Gltf, shape: &str, count: u64) -> usize {
    gltf.push("accessors", json!({"componentType": FLOAT, "type": shape, "count": count}))
}

#[test]
fn a_file_cut_at_any_length_is_refused() {
    let gltf = Gltf::triangle();
    for (name, bytes) in [("model.glb", gltf.to_glb()), ("model.gltf", gltf.to_text(&data_uri(&gltf.binary)))]
    {
        for length in 0..bytes.len() {
            let problem = load([(name, bytes[..length].to_vec())]).refused("truncated");
            assert_eq!(problem.file.as_deref(), Some(name));
        }
    }
    for length in 0..gltf.binary.len() {
        load([("model.gltf", gltf.to_text("model.bin")), ("model.bin", gltf.binary[..length].to_vec())])
            .refused("truncated");
    }
}

#[test]
fn a_cut_glb_whose_header_agrees_is_refused_too() {
    let whole = Gltf::triangle().to_glb();
    for length in 12..whole.len() {
        let mut bytes = whole[..length].to_vec();
        bytes[8..12].copy_from_slice(&(length as u32).to_le_bytes());
        load([("model.glb", bytes)]).refused("truncated");
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    load([("model.glb", b"version https://git-lfs.github.com/spec/v1".into())]).refused("Git LFS");
    load([("model.gltf", b"{}".into())]).refused("no \"asset\"");
    load([("model.txt", Vec::new())]).refused("not a level");
    triangle_with("/asset", "version", json!("1.0")).try_load().refused("glTF 1.0");
    triangle_with("", "extensionsRequired", json!(["KHR_draco_mesh_compression"]))
        .try_load()
        .refused("draco");
}

#[test]
fn buffers_stay_inside_the_project() {
    let gltf = Gltf::triangle();
    for (uri, cause) in [
        ("../model.bin", "leads out"),
        ("%2E%2E/model.bin", "leads out"),
        ("/model.bin", "not a relative"),
        ("file:///model.bin", "not a relative"),
    ] {
        load([("model.gltf", gltf.to_text(uri)), ("model.bin", gltf.binary.clone())]).refused(cause);
    }
}

#[test]
fn every_index_is_checked() {
    let primitive = "/meshes/0/primitives/0";
    let cases = [
        ("", "scene", json!(9), "scenes[9]"),
        ("/scenes/0", "nodes", json!([9]), "nodes[9]"),
        ("/nodes/0", "children", json!([9]), "nodes[9]"),
        ("/nodes/0", "mesh", json!(9), "meshes[9]"),
        ("/nodes/0", "skin", json!(9), "skins[9]"),
        ("/nodes/0", "camera", json!(9), "cameras[9]"),
        ("/nodes/0", "extensions", json!({"KHR_lights_punctual": {"light": 9}}), "lights[9]"),
        (primitive, "material", json!(9), "materials[9]"),
        (primitive, "indices", json!(9), "accessors[9]"),
        (primitive, "attributes", json!({"POSITION": 0, "NORMAL": 9}), "accessors[9]"),
        ("/accessors/0", "bufferView", json!(9), "bufferViews[9]"),
        ("/bufferViews/0", "buffer", json!(9), "buffers[9]"),
    ];
    for (pointer, key, value, target) in cases {
        triangle_with(pointer, key, value).try_load().refused(&format!("{target} is out of range"));
    }
}

#[test]
fn a_vertex_index_out_of_range_names_its_accessor_and_object() {
    let mut gltf = Gltf::triangle();
    gltf.set_indices(&[0, 1, 3]);
    let problem = gltf.try_load().refused("the index 3 is out of range: there are 3 vertices");
    assert_eq!((problem.path.as_deref(), problem.entity.as_deref()), (Some("accessors[1]"), Some("Thing")));
}

#[test]
fn sparse_and_joint_indices_are_checked() {
    let mut gltf = Gltf::triangle();
    let indices = json!({"bufferView": gltf.view(&[3]), "componentType": UNSIGNED_BYTE});
    gltf.json["accessors"][0]["sparse"] =
        json!({"count": 1, "indices": indices, "values": {"bufferView": 0}});
    gltf.try_load().refused("sparse index 3");

    let mut gltf = triangle_with("/nodes/0", "skin", json!(0));
    gltf.push("skins", json!({"joints": [0]}));
    gltf.primitive()["attributes"]["JOINTS_0"] = gltf.accessor(&[1; 12], UNSIGNED_BYTE, "VEC4", 3).into();
    gltf.set_attribute("WEIGHTS_0", &[[0.25; 4]; 3]);
    gltf.try_load().refused("there are 1 joints");
}

#[test]
fn attributes_must_fit_their_vertices() {
    let mut gltf = Gltf::triangle();
    gltf.set_attribute("NORMAL", &[[0.0, 0.0, 1.0]; 2]);
    gltf.try_load().refused("2 elements for 3 vertices");
    gltf.set_attribute("NORMAL", &[[0.0, 1.0]; 3]);
    gltf.try_load().refused("2 components where 3");
    triangle_with("/bufferViews/0", "byteStride", json!(4)).try_load().refused("stride of 4");
}

#[test]
fn nodes_must_form_trees() {
    let cases = [
        (json!([{"children": [0]}]), "cycle"),
        (json!([{"children": [1]}, {"children": [0]}]), "cycle"),
        (json!([{}, {"children": [2]}, {"children": [1]}]), "cycle"),
        (json!([{"children": [1, 2]}, {"children": [2]}, {}]), "two parents"),
    ];
    for (nodes, cause) in cases {
        triangle_with("", "nodes", nodes).try_load().refused(cause);
    }
    triangle_with("/scenes/0", "nodes", json!([0, 0])).try_load().refused("twice");
}

#[test]
fn nesting_is_refused_just_past_its_limit() {
    let chain = |depth: usize| {
        let links = (0..depth).map(|index| json!({"children": [index + 1]}));
        Gltf::with_nodes(links.chain([json!({})]).collect())
    };
    assert_eq!(chain(MAX_HIERARCHY_DEPTH).load().entities.len(), MAX_HIERARCHY_DEPTH + 1);
    chain(MAX_HIERARCHY_DEPTH + 1).try_load().refused("nested deeper");

    let nested = "[".repeat(100_000) + &"]".repeat(100_000);
    let json = format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{{"extras": {nested}}}]}}"#);
    load([("model.gltf", json.into())]).refused("extras cannot be read");
}

#[test]
fn numbers_must_be_finite() {
    for number in [f32::NAN, f32::INFINITY] {
        Gltf::with_positions(&[[0.0; 3], [1.0; 3], [number; 3]])
            .try_load()
            .refused("element 2 is NaN or infinite");
    }
    let huge = |child: usize| json!({"scale": [1e38, 1e38, 1e38], "children": [child]});
    Gltf::with_nodes((1..10).map(huge).chain([json!({})]).collect()).try_load().refused("infinite");

    let mut gltf = triangle_with("/meshes/0", "weights", json!([1e38]));
    gltf.primitive()["targets"] = json!([{"POSITION": gltf.floats(&[[1e38; 3]; 3])}]);
    gltf.try_load().refused("infinity");
}

#[test]
fn absurd_counts_are_refused_before_anything_is_allocated() {
    for count in [100_000_000, u32::MAX.into(), u64::MAX] {
        triangle_with("/accessors/0", "count", count.into()).try_load().refused("is out of range");

        let mut gltf = Gltf::triangle();
        let (vectors, scalars) = (zeros(&mut gltf, "VEC3", count), zeros(&mut gltf, "SCALAR", count));
        let uses = [
            ("/meshes/0/primitives/0", "attributes", json!({"POSITION": vectors})),
            ("/meshes/0/primitives/0", "indices", json!(scalars)),
            (
                "/nodes/0",
                "extensions",
                json!({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": vectors}}}),
            ),
        ];
        for (pointer, key, value) in uses {
            let mut gltf = gltf.clone();
            gltf.json.pointer_mut(pointer).unwrap()[key] = value;
            gltf.try_load().refused("over the limit");
        }
    }
    for key in ["byteLength", "byteOffset", "byteStride"] {
        triangle_with("/bufferViews/0", key, u64::MAX.into()).try_load().refused("out of range");
    }
}

#[test]
fn primitives_pay_only_for_their_part_of_a_large_accessor() {
    let mut gltf = Gltf::triangle();
    gltf.set_indices(&[0, 1, 999_999_999]);
    gltf.primitive()["attributes"]["POSITION"] = zeros(&mut gltf, "VEC3", 1_000_000_000).into();
    gltf.json["meshes"][0]["primitives"] = vec![gltf.primitive().clone(); 1000].into();
    assert_eq!(shape(&gltf.load(), 0).triangle_count(), 1000);
}

#[test]
fn a_small_file_cannot_multiply_its_data_without_end() {
    let mut gltf = Gltf::triangle();
    let unbind = zeros(&mut gltf, "MAT4", 100_000);
    gltf.push("skins", json!({"joints": [0], "inverseBindMatrices": unbind}));
    let mut placed = gltf.clone();
    for _ in 0..1000 {
        gltf.root(json!({"mesh": 0, "skin": 0}));
    }
    gltf.try_load().refused("over the limit");

    placed.json["meshes"][0]["primitives"] = vec![placed.primitive().clone(); 4000].into();
    for _ in 0..4000 {
        placed.root(json!({"mesh": 0}));
    }
    placed.try_load().refused("limit of 10000000 primitives");

    let mut instanced = Gltf::with_positions(&[[0.0; 3]; 30_000]);
    let attributes = json!({"SCALE": zeros(&mut instanced, "VEC3", 30_000)});
    for _ in 0..3 {
        instanced
            .root(json!({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}}));
    }
    instanced.try_load().refused("limit of 2000000000 vertices");
}

#[test]
fn endless_ids_and_objects_are_refused() {
    triangle_with("/asset", "generator", "{".repeat(5_000_001).into()).try_load().refused("5000000 objects");
    triangle_with("/nodes/0", "extras", json!({"bjs_id": "x".repeat(1025)})).try_load().refused("1024 bytes");
}
