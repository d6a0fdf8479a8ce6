//! Scenes, poses, ids, extras, lamps and cameras of a model.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DMat4, DQuat, DVec3, Quat};
use moonlet_level::{Color, Lens, Level, LightKind};
use serde_json::json;

use crate::builder::*;

fn names(level: &Level) -> Vec<&str> {
    level.entities.iter().map(|entity| &*entity.name).collect()
}

#[test]
fn entities_come_depth_first_whatever_the_files_order() {
    let nodes = json!([
        {"name": "Leaf"}, {"name": "Root", "children": [3, 2]}, {}, {"name": "Limb", "children": [0]},
    ]);
    let level = Gltf::with_nodes(nodes).load();
    assert_eq!(names(&level), ["Root", "Limb", "Leaf", "Node_2"]);
    let parents: Vec<_> = level.entities.iter().map(|entity| entity.parent).collect();
    assert_eq!(parents, [None, Some(0), Some(1), Some(0)]);
}

#[test]
fn the_default_scene_is_shown_or_else_the_first_or_else_every_node() {
    let mut gltf = Gltf::with_nodes(json!([{"name": "A"}, {"name": "B"}, {"name": "Stray"}]));
    gltf.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}]);
    gltf.json["scene"] = 1.into();
    assert_eq!(names(&gltf.load()), ["B"]);
    gltf.json.as_object_mut().unwrap().remove("scene");
    assert_eq!(names(&gltf.load()), ["A"]);
    gltf.json.as_object_mut().unwrap().remove("scenes");
    assert_eq!(names(&gltf.load()), ["A", "B", "Stray"]);
}

#[test]
fn a_file_with_nothing_in_it_is_an_empty_level() {
    for json in [r#"{"asset": {"version": "2.0"}}"#, r#"{"asset": {"version": "2.0"}, "scenes": [{}]}"#] {
        assert!(load([("model.gltf", json.into())]).sound().entities.is_empty());
    }
}

#[test]
fn a_matrix_gives_the_same_pose_as_its_parts_even_when_it_mirrors() {
    let rotation = DQuat::from_rotation_y(FRAC_PI_2);
    let (scale, position) = (DVec3::new(2.0, -3.0, 4.0), DVec3::new(5.0, 6.0, 7.0));
    let expected = DAffine3::from_scale_rotation_translation(scale, rotation, position);
    let nodes = json!([
        {"matrix": DMat4::from(expected).to_cols_array()},
        {"translation": position, "rotation": rotation, "scale": scale},
    ]);
    for entity in Gltf::with_nodes(nodes).load().entities {
        assert!(entity.pose.to_transform().abs_diff_eq(expected, 1e-5), "{:?}", entity.pose);
    }
}

#[test]
fn rotations_of_any_length_come_out_as_unit_ones() {
    for w in [0.0, 1e-30, 0.999, 1e30] {
        let level = Gltf::with_nodes(json!([{"rotation": [0, 0, 0, w]}])).load();
        assert_eq!(level.entities[0].pose.rotation, Quat::IDENTITY);
    }
}

#[test]
fn the_exporters_extras_are_acted_on_and_the_rest_kept() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"][0]["extras"] =
        json!({"bjs_id": "thing", "bjs_visible": 0, "bjs_cast_shadows": 0, "loot": [1, "key"]});
    gltf.root(json!({"mesh": 0, "extras": "not an object"}));
    gltf.root(json!({"extras": {"bjs_visible": false}}));
    gltf.root(json!({"extensions": {"KHR_node_visibility": {"visible": false}}}));
    let level = gltf.load();
    assert_eq!(&*level.entities[0].id, "thing");
    assert_eq!(to_json(&level.entities[0].extras), json!({"loot": [1, "key"]}));
    assert_eq!(
        level.entities.iter().map(|entity| entity.visible).collect::<Vec<_>>(),
        [false, true, false, false]
    );
    assert!(!shape(&level, 0).casts_shadows && shape(&level, 1).casts_shadows);
}

#[test]
fn ids_from_paths_never_change() {
    let nodes = json!([{"name": "Café", "children": [1, 2]}, {"name": "Chair"}, {"name": "Chair"}]);
    let ids =
        |gltf: &Gltf| gltf.load().entities.iter().map(|entity| entity.id.to_string()).collect::<Vec<_>>();
    // From Python: uuid5(NAMESPACE_URL, "moonlet:/Café#1").hex, then f"moonlet:{that}/Chair#1" and "#2".
    let expected = [
        "d03af1534a99502cbf645407be3f9274",
        "8e4e1b8ed066594f8d44d261d9e3f951",
        "5da845a833a859c7b8907aa41f4e865b",
    ];
    let mut gltf = Gltf::with_nodes(nodes);
    assert_eq!(ids(&gltf), expected);

    let newcomer = gltf.push("nodes", json!({"name": "Chair", "translation": [1, 2, 3]}));
    gltf.json["scenes"][0]["nodes"] = json!([newcomer, 0]);
    assert_eq!(ids(&gltf)[1..], expected);
}

#[test]
fn the_first_node_keeps_a_repeated_id() {
    let nodes = json!([
        {"name": "Door", "extras": {"bjs_id": "door"}}, {"name": "Copy", "extras": {"bjs_id": "door"}},
    ]);
    let loaded = Gltf::with_nodes(nodes).try_load();
    assert_eq!(loaded.codes(), ["repeated-id"]);
    assert_eq!(loaded.problems[0].entity.as_deref(), Some("Copy"));
    let level = loaded.level.unwrap();
    assert!(&*level.entities[0].id == "door" && &*level.entities[1].id != "door");
}

#[test]
fn lamps_have_full_cone_angles_and_blenders_units() {
    let lamp = |index| json!({"extensions": {"KHR_lights_punctual": {"light": index}}});
    let mut gltf = Gltf::with_nodes(json!([lamp(0), lamp(1), lamp(2)]));
    gltf.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [
        {"type": "directional", "intensity": 1366},
        {"type": "point", "color": [1, 0.5, 0], "range": 9},
        {"type": "spot", "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}},
    ]}});
    let lights: Vec<_> = gltf.load().entities.iter().map(|entity| entity.light.clone().unwrap()).collect();
    assert_eq!((lights[0].kind, lights[0].intensity, lights[0].range), (LightKind::Sun, 2.0, None));
    assert_eq!(
        (lights[1].kind, lights[1].color, lights[1].range),
        (LightKind::Point, Color::rgb(1.0, 0.5, 0.0), Some(9.0))
    );
    assert_eq!(lights[2].kind, LightKind::Spot { inner_angle: 0.5, outer_angle: 1.0 });
}

#[test]
fn a_model_alone_starts_with_its_first_camera_that_is_not_hidden() {
    let mut gltf = Gltf::with_nodes(
        json!([{"extras": {"bjs_visible": 0}, "children": [1]}, {"camera": 0}, {"camera": 1}]),
    );
    gltf.json["cameras"] = json!([
        {"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
        {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 3, "znear": 1, "zfar": 50}},
    ]);
    let level = gltf.load();
    let [endless, flat] = [1, 2].map(|index| level.entities[index].camera.unwrap());
    assert!(endless.lens == Lens::Perspective { fov: 0.5 } && endless.near == 0.25 && endless.far > 1e5);
    assert_eq!((flat.lens, flat.near, flat.far), (Lens::Orthographic { half_height: 3.0 }, 1.0, 50.0));
    assert_eq!(level.active_camera, Some(2));
}
