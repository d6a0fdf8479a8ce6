//! Containers, accessors and primitives. Expected values follow from the glTF specification.

use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4};
use moonlet_level::{Level, Primitive};
use serde_json::json;

use crate::builder::*;

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];

fn corners(primitive: &Primitive) -> Vec<[[f32; 3]; 3]> {
    let position = |vertex: u32| primitive.positions[vertex as usize].to_array();
    primitive.triangles.iter().map(|triangle| triangle.map(position)).collect()
}

fn shares_mesh(level: &Level, one: usize, other: usize) -> bool {
    Arc::ptr_eq(&shape(level, one).mesh, &shape(level, other).mesh)
}

#[test]
fn every_container_gives_the_same_triangle() {
    let gltf = Gltf::triangle();
    let beside = |uri, file| load([("art/model.gltf", gltf.to_text(uri)), (file, gltf.binary.clone())]);
    let json = gltf.json.to_string();
    let padded_with_zeros = json.clone() + &"\0".repeat(4 - json.len() % 4);
    let containers = [
        gltf.try_load(),
        load([("MODEL.GLB", gltf.to_glb())]),
        load([("model.glb", glb(&padded_with_zeros, &gltf.binary))]),
        load([("model.gltf", gltf.to_text(&data_uri(&gltf.binary)))]),
        beside("model.bin", "art/model.bin"),
        beside("../shared/model.bin", "shared/model.bin"),
        beside("caf%C3%A9%20noir.bin", "art/café noir.bin"),
        beside("café noir.bin", "art/café noir.bin"),
        beside("100%25.bin", "art/100%.bin"),
        beside("not%20escaped.bin", "art/not%20escaped.bin"),
    ];
    for loaded in containers {
        assert_eq!(corners(first_primitive(&loaded.sound())), [TRIANGLE]);
    }
}

#[test]
fn positions_alone_make_a_flat_grey_primitive() {
    let level = Gltf::triangle().load();
    let primitive = first_primitive(&level);
    assert_eq!(primitive.normals, [Vec3::Z; 3]);
    assert!(primitive.uvs[0].is_empty() && primitive.colors.is_empty() && primitive.tangents.is_empty());
    assert_eq!((primitive.material.metallic, primitive.material.textures().count()), (0.0, 0));
}

#[test]
fn faces_without_normals_share_no_vertex() {
    let mut gltf =
        Gltf::with_positions(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    gltf.set_indices(&[0, 1, 2, 0, 2, 3]);
    assert_eq!(first_primitive(&gltf.load()).normals, [[Vec3::Z; 3], [Vec3::X; 3]].concat());
}

#[test]
fn indices_of_every_width_pick_their_vertices_and_leave_the_rest() {
    for (component_type, size) in [(UNSIGNED_BYTE, 1), (UNSIGNED_SHORT, 2), (UNSIGNED_INT, 4)] {
        let mut gltf = Gltf::with_positions(&[[9.0; 3], TRIANGLE[2], [-9.0; 3], TRIANGLE[0], TRIANGLE[1]]);
        gltf.set_attribute("NORMAL", &[[0.0, 0.0, 2.0]; 5]);
        let bytes: Vec<u8> =
            [3_u32, 4, 1].iter().flat_map(|index| index.to_le_bytes()[..size].to_vec()).collect();
        gltf.primitive()["indices"] = gltf.accessor(&bytes, component_type, "SCALAR", 3).into();
        let level = gltf.load();
        assert_eq!(corners(first_primitive(&level)), [TRIANGLE]);
        assert_eq!(first_primitive(&level).normals, [Vec3::Z; 3]);
        assert_bounds(&level, 0, [0.0; 3], [1.0, 1.0, 0.0]);
    }
}

#[test]
fn strips_and_fans_keep_one_winding() {
    let [a, b, c, d] = SQUARE;
    for (mode, positions, expected) in
        [(5, [a, b, c, d], [[a, b, c], [b, d, c]]), (6, [a, b, d, c], [[b, d, a], [d, c, a]])]
    {
        let mut gltf = Gltf::with_positions(&positions);
        gltf.primitive()["mode"] = mode.into();
        let level = gltf.load();
        assert_eq!(corners(first_primitive(&level)), expected);
        assert_eq!(first_primitive(&level).normals, [Vec3::Z; 6]);
    }
}

#[test]
fn collapsed_and_repeated_triangles_go_but_their_vertices_count() {
    let mut gltf = Gltf::with_positions(&SQUARE.map(|[x, y, _]| [x, y, x * y]));
    gltf.set_indices(&[0, 1, 2, 1, 2, 0, 3, 3, 0]);
    let level = gltf.load();
    assert_eq!(corners(first_primitive(&level)), [TRIANGLE]);
    assert_bounds(&level, 0, [0.0; 3], [1.0; 3]);
}

#[test]
fn a_triangle_with_two_sides_keeps_both_and_counts_once() {
    let mut gltf = Gltf::triangle();
    gltf.set_indices(&[0, 1, 2, 2, 1, 0, 0, 2, 1]);
    let level = gltf.load();
    assert_eq!(first_primitive(&level).normals, [[Vec3::Z; 3], [Vec3::NEG_Z; 3]].concat());
    assert_eq!(shape(&level, 0).triangle_count(), 1);
}

#[test]
fn points_and_lines_have_bounds_and_give_one_warning() {
    for mode in 0..4 {
        let mut gltf = Gltf::with_positions(&SQUARE);
        gltf.primitive()["mode"] = mode.into();
        let copy = gltf.push("meshes", gltf.json["meshes"][0].clone());
        gltf.root(json!({"mesh": copy}));
        let loaded = gltf.try_load();
        assert_eq!(loaded.codes(), ["not-supported"]);
        let level = loaded.level.unwrap();
        assert_eq!(shape(&level, 0).triangle_count(), 0);
        assert_bounds(&level, 0, [0.0; 3], [1.0, 1.0, 0.0]);
    }
}

#[test]
fn sparse_accessors_change_their_view_or_zeros() {
    let mut gltf = Gltf::with_positions(&[[5.0; 3], [6.0; 3], [7.0; 3], [8.0; 3]]);
    gltf.set_indices(&[1, 2, 3]);
    let (targets, values) = (gltf.view(&[0, 3]), gltf.view(&float_bytes(&[9.0, 9.0, 9.0, 1.0, 2.0, 3.0])));
    gltf.json["accessors"][0]["sparse"] = json!({
        "count": 2,
        "indices": {"bufferView": targets, "componentType": UNSIGNED_BYTE},
        "values": {"bufferView": values},
    });
    assert_eq!(corners(first_primitive(&gltf.load())), [[[6.0; 3], [7.0; 3], [1.0, 2.0, 3.0]]]);

    gltf.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(corners(first_primitive(&gltf.load())), [[[0.0; 3], [0.0; 3], [1.0, 2.0, 3.0]]]);
}

#[test]
fn interleaved_attributes_follow_their_stride() {
    let mut gltf = Gltf::triangle();
    let vertices = TRIANGLE.map(|[x, y, z]| [x / 2.0, y / 2.0, x, y, z]);
    let view = gltf.view(&float_bytes(vertices.as_flattened()));
    gltf.json["bufferViews"][view]["byteStride"] = 20.into();
    gltf.json["accessors"] = json!([
        {"bufferView": view, "byteOffset": 8, "componentType": FLOAT, "type": "VEC3", "count": 3},
        {"bufferView": view, "componentType": FLOAT, "type": "VEC2", "count": 3},
    ]);
    gltf.primitive()["attributes"]["TEXCOORD_1"] = 1.into();
    let level = gltf.load();
    assert_eq!(corners(first_primitive(&level)), [TRIANGLE]);
    assert_eq!(first_primitive(&level).uvs[1], [Vec2::ZERO, Vec2::X / 2.0, Vec2::Y / 2.0]);
}

#[test]
fn quantized_attributes_are_scaled_only_when_normalized() {
    let mut gltf = Gltf::triangle();
    gltf.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let positions = [0_i16, 0, 0, -300, 0, 0, 0, 300, 0].map(i16::to_le_bytes);
    gltf.primitive()["attributes"]["POSITION"] =
        gltf.accessor(positions.as_flattened(), SHORT, "VEC3", 3).into();
    let normalized = [
        ("NORMAL", BYTE, "VEC3", [0, 0, 0x80].repeat(3)),
        ("TEXCOORD_0", UNSIGNED_SHORT, "VEC2", [0xFF, 0xFF, 0, 0].repeat(3)),
        ("COLOR_0", UNSIGNED_BYTE, "VEC3", [255, 51, 0].repeat(3)),
    ];
    for (name, component_type, shape, bytes) in normalized {
        let accessor = gltf.accessor(&bytes, component_type, shape, 3);
        gltf.json["accessors"][accessor]["normalized"] = true.into();
        gltf.primitive()["attributes"][name] = accessor.into();
    }
    let level = gltf.load();
    let primitive = first_primitive(&level);
    assert_bounds(&level, 0, [-300.0, 0.0, 0.0], [0.0, 300.0, 0.0]);
    assert_eq!((primitive.normals[0], primitive.uvs[0][0]), (Vec3::NEG_Z, Vec2::X));
    assert_eq!(primitive.colors[0], Vec4::new(1.0, 0.2, 0.0, 1.0));
}

#[test]
fn morph_weights_come_from_the_node_or_else_the_mesh_and_equal_meshes_are_shared() {
    let mut gltf = Gltf::triangle();
    let (along_x, along_z) = (gltf.floats(&[[2.0, 0.0, 0.0]; 3]), gltf.floats(&[[0.0, 0.0, 4.0]; 3]));
    gltf.primitive()["targets"] = json!([{"POSITION": along_x}, {"POSITION": along_z}]);
    gltf.json["meshes"][0]["weights"] = json!([0.5, 0.0]);
    gltf.root(json!({"mesh": 0}));
    gltf.root(json!({"mesh": 0, "weights": [1.0, -0.25]}));
    gltf.root(json!({"mesh": 0, "weights": [1.0, -0.25]}));
    let level = gltf.load();
    assert_bounds(&level, 0, [1.0, 0.0, 0.0], [2.0, 1.0, 0.0]);
    assert_bounds(&level, 2, [2.0, 0.0, -1.0], [3.0, 1.0, -1.0]);
    assert!(shares_mesh(&level, 0, 1) && shares_mesh(&level, 2, 3) && !shares_mesh(&level, 1, 2));
}

#[test]
fn a_skin_follows_its_joints_and_not_its_node() {
    let mut gltf = Gltf::triangle();
    let still = gltf.root(json!({"translation": [0, 0, 1]}));
    let raised = gltf.root(json!({"translation": [0, 5, 0]}));
    let unbind = [Vec3::NEG_Z, Vec3::NEG_Y].map(|offset| Mat4::from_translation(offset).to_cols_array());
    let unbind = gltf.floats(&unbind);
    gltf.push("skins", json!({"joints": [still, raised], "inverseBindMatrices": unbind}));
    gltf.json["nodes"][0] = json!({"mesh": 0, "skin": 0, "translation": [100, 0, 0], "scale": [2, 2, 2]});
    let joints = gltf.accessor(&[0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0], UNSIGNED_BYTE, "VEC4", 3);
    gltf.primitive()["attributes"]["JOINTS_0"] = joints.into();
    // The second joint lifts by 4: a quarter of it, half of it, and for want of weights all of it.
    gltf.set_attribute("WEIGHTS_0", &[[0.75, 0.25, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0], [0.0; 4]]);
    assert_bounds(&gltf.load(), 0, [0.0, 1.0, 0.0], [1.0, 5.0, 0.0]);
}

#[test]
fn instances_stand_in_for_the_mesh_in_their_nodes_space() {
    let mut gltf = Gltf::triangle();
    let attributes = json!({
        "TRANSLATION": gltf.floats(&[[10.0, 0.0, 0.0], [20.0, 0.0, 0.0]]),
        "ROTATION": gltf.floats(&[[0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2], [0.0, 0.0, 0.0, 1.0]]),
        "SCALE": gltf.floats(&[[1.0, 2.0, 1.0], [3.0; 3]]),
    });
    gltf.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    gltf.json["nodes"][0]["translation"] = json!([0, 0, 7]);
    let level = gltf.load();
    assert_eq!(shape(&level, 0).triangle_count(), 2);
    assert_bounds(&level, 0, [8.0, 0.0, 7.0], [23.0, 3.0, 7.0]);
}

#[test]
fn tangents_run_along_u_even_where_thousands_of_triangles_meet() {
    for segments in [8, 20_000] {
        let rim = (0..=segments).map(|step| Vec2::from_angle(3.0 * step as f32 / segments as f32));
        let points: Vec<Vec2> = std::iter::once(Vec2::ZERO).chain(rim).collect();
        let mut gltf =
            Gltf::with_positions(&points.iter().map(|point| [point.x, point.y, 0.0]).collect::<Vec<_>>());
        gltf.primitive()["mode"] = 6.into();
        gltf.set_attribute("TEXCOORD_0", &points.iter().map(|point| [point.x, -point.y]).collect::<Vec<_>>());
        let texture = gltf.texture(&png([128, 128, 255, 255]));
        gltf.set_material(json!({"normalTexture": {"index": texture}}));
        let level = gltf.load();
        let tangents = &first_primitive(&level).tangents;
        assert_eq!(tangents.len(), 3 * segments);
        for tangent in tangents {
            assert!(
                tangent.abs_diff_eq(Vec4::new(1.0, 0.0, 0.0, 1.0), 1e-2),
                "{tangent} with {segments} segments"
            );
        }
    }
}
