//! Writes the hierarchy, in which lamps and cameras are empty nodes: mostly they are an artist's leftovers.

use serde_json::json;
use ufbx::{Node, Scene};

use super::clips::Starts;
use super::glb::Glb;
use super::meshes::Meshes;
use super::obj::unescaped;
use super::{Imported, refuse, rotation, vector};

/// A node with no name gets `default_name`.
pub(super) fn write(
    scene: &Scene,
    default_name: Option<&str>,
    starts: &Starts,
    mut meshes: Meshes,
    glb: &mut Glb,
) -> Imported<()> {
    for node in scene.nodes.iter().skip(1) {
        let own = unescaped(&node.element.name);
        let name = Some(&*own).filter(|name| !name.is_empty()).or(default_name);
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
    let node = json!({
        "name": name,
        "children": Some(children(node)).filter(|it| !it.is_empty()),
        "translation": position,
        "rotation": turn,
        "scale": scale,
        "mesh": mesh,
        "skin": skin,
        "extensions": {
            "KHR_node_visibility": {"visible": (!node.visible).then_some(false)},
        },
    });
    glb.push("nodes", node)
}

/// Unlike `clamp`, this gives no NaN.
pub(super) fn within(value: f64, least: f64, most: f64) -> f64 {
    value.max(least).min(most)
}
