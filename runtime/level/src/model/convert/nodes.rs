//! Writes the hierarchy, with its lamps and cameras.

use std::f64::consts::PI;

use serde_json::json;
use ufbx::{LightType, Node, Scene};

use super::clips::Starts;
use super::glb::Glb;
use super::meshes::Meshes;
use super::{Imported, refuse, rotation, vector};

/// glTF lamps are in lux and candela. Blender reads an FBX lamp's intensity as watts, and converts at this rate.
const LUMENS_PER_WATT: f64 = 683.0;
/// Exporters disagree on the unit of a camera's own planes.
const NEAR: f64 = 0.1;
const FAR: f64 = 10_000.0;

/// A node with no name gets `default_name`.
pub(super) fn write(
    scene: &Scene,
    default_name: Option<&str>,
    starts: &Starts,
    mut meshes: Meshes,
    glb: &mut Glb,
) -> Imported<()> {
    for node in scene.nodes.iter().skip(1) {
        let name = Some(&*node.element.name).filter(|name| !name.is_empty()).or(default_name);
        write_node(node, name, starts, &mut meshes, glb).map_err(|mut problem| {
            problem.entity = name.map(str::to_owned);
            problem
        })?;
    }
    glb.push("scenes", json!({"nodes": children(&scene.root_node)})).map(drop)
}

/// A node's index in the glb, which leaves out the root that every scene has as its first node.
pub(super) fn index_of(node: &Node) -> Option<u32> {
    node.element.typed_id.checked_sub(1)
}

fn children(node: &Node) -> Vec<u32> {
    node.children.iter().filter_map(|child| index_of(child)).collect()
}

fn write_node(
    node: &Node,
    name: Option<&str>,
    starts: &Starts,
    meshes: &mut Meshes,
    glb: &mut Glb,
) -> Imported<usize> {
    let pose = &node.local_transform;
    let start = |path| starts.get(&(index_of(node)?, path));
    let position = start("translation").map_or(vector(pose.translation), |it| it.truncate()).as_vec3();
    let turn =
        start("rotation").map_or(rotation(pose.rotation), |it| it.normalize_or(glam::DVec4::W)).as_vec4();
    let scale = start("scale").map_or(vector(pose.scale), |it| it.truncate()).as_vec3();
    if !(position.is_finite() && turn.is_finite() && scale.is_finite()) {
        return Err(refuse("its transform is NaN or infinite"));
    }
    let (mesh, skin) = meshes.of_node(node, glb)?;
    let camera = node.camera.as_ref().map(|it| glb.push("cameras", camera(it))).transpose()?;
    let light = node.light.as_ref().map(|it| glb.push("lights", light(it))).transpose()?;
    let node = json!({
        "name": name,
        "children": Some(children(node)).filter(|it| !it.is_empty()),
        "translation": position,
        "rotation": turn,
        "scale": scale,
        "mesh": mesh,
        "skin": skin,
        "camera": camera,
        "extensions": {
            "KHR_lights_punctual": {"light": light},
            "KHR_node_visibility": {"visible": (!node.visible).then_some(false)},
        },
    });
    glb.push("nodes", node)
}

fn camera(camera: &ufbx::Camera) -> serde_json::Value {
    if camera.projection_mode == ufbx::ProjectionMode::Orthographic {
        let size = camera.orthographic_size;
        let [width, height] = [size.x, size.y].map(|it| within(it / 2.0, 1e-3, 1e9));
        let lens = json!({"xmag": width, "ymag": height, "znear": NEAR, "zfar": FAR});
        return json!({"type": "orthographic", "orthographic": lens});
    }
    let angle = within(camera.field_of_view_deg.y, 1.0, 179.0).to_radians();
    json!({"type": "perspective", "perspective": {"yfov": angle, "znear": NEAR, "zfar": FAR}})
}

fn light(light: &ufbx::Light) -> serde_json::Value {
    let (kind, spread) = match light.type_ {
        LightType::Directional => ("directional", 1.0),
        LightType::Spot => ("spot", 4.0 * PI),
        _ => ("point", 4.0 * PI),
    };
    let [inner, outer] =
        [light.inner_angle, light.outer_angle].map(|it| within(it, 0.0, 180.0).to_radians() / 2.0);
    json!({
        "type": kind,
        "color": vector(light.color).to_array().map(|it| within(it, 0.0, 1.0)),
        "intensity": within(light.intensity, 0.0, 1e12) * LUMENS_PER_WATT / spread,
        "spot": (kind == "spot").then(|| json!({"innerConeAngle": inner, "outerConeAngle": outer})),
    })
}

/// Unlike `clamp`, this gives no NaN.
pub(super) fn within(value: f64, least: f64, most: f64) -> f64 {
    value.max(least).min(most)
}
