//! Walks the default scene, and gives each node its pose, lamp, camera and extras.

use glam::{DAffine3, DMat4, DVec3, DVec4, Mat4, Quat, Vec3, Vec4};
use gltf::json;
use gltf::json::extensions::scene::khr_lights_punctual::Type as LampType;

use super::document::Document;
use super::shapes::Shapes;
use super::{At, Imported, Node, joints_of, lookup, refuse, valid};
use crate::level::MAX_ID_BYTES;
use crate::{Camera, Color, Data, Lens, Light, LightKind, MAX_HIERARCHY_DEPTH, Pose};

const MAX_NODES: usize = 2_000_000;
/// glTF lamps are in lux and candela. Blender converts its watts at this rate.
const LUMENS_PER_WATT: f32 = 683.0;

/// The scene's nodes, and the index among those of each node of the file.
pub(super) fn import(document: &Document) -> Imported<(Vec<Node>, Vec<Option<usize>>)> {
    let root = &document.root;
    if root.nodes.len() > MAX_NODES {
        return Err(refuse(format!("the file has more than the limit of {MAX_NODES} nodes")));
    }
    let hierarchy = Hierarchy::new(&root.nodes)?;
    let scene_roots = match root.scene {
        Some(scene) => lookup(&root.scenes, scene, "scenes")?.nodes.clone(),
        None => root.scenes.first().map_or_else(|| hierarchy.roots(), |scene| scene.nodes.clone()),
    };

    let mut shapes = Shapes::new(document, &hierarchy.transforms);
    let mut nodes = Vec::with_capacity(root.nodes.len());
    let mut places = vec![None; root.nodes.len()];
    let mut pending: Vec<(usize, Option<usize>)> =
        scene_roots.into_iter().rev().map(|index| (index, None)).collect();
    while let Some((index, parent)) = pending.pop() {
        let source = lookup(&root.nodes, index, "nodes").at(|| "scenes".to_owned())?;
        if places[index].replace(nodes.len()).is_some() {
            return Err(refuse(format!("nodes[{index}] is in the scene twice")));
        }
        pending.extend(children(source).rev().map(|child| (child, Some(nodes.len()))));
        let node = node(document, &mut shapes, index, parent, hierarchy.poses[index]);
        nodes.push(node.at(|| place(index)).map_err(|mut problem| {
            problem.entity = source.name.clone();
            problem
        })?);
    }
    for joint in nodes.iter_mut().flat_map(|node| joints_of(&mut node.shape)) {
        joint.node = joint.node.and_then(|index| places[index]);
    }
    Ok((nodes, places))
}

fn node(
    document: &Document,
    shapes: &mut Shapes,
    index: usize,
    parent: Option<usize>,
    pose: Pose,
) -> Imported<Node> {
    let source = &document.root.nodes[index];
    let extras = source.extras.as_ref().map_or(Ok(Data::Nil), |raw| serde_json::from_str(raw.get()));
    let extras = extras.map_err(|error| refuse(format!("its extras cannot be read: {error}")))?;
    let id = extras.get("bjs_id").and_then(Data::as_text).filter(|id| !id.is_empty());
    if id.is_some_and(|id| id.len() > MAX_ID_BYTES) {
        return Err(refuse(format!("its bjs_id is over the limit of {MAX_ID_BYTES} bytes")));
    }
    let visibility =
        || source.extensions.as_ref()?.others.get("KHR_node_visibility")?.get("visible")?.as_bool();
    let is_on = |key| {
        extras.get(key).is_none_or(|flag| flag.as_bool() != Some(false) && flag.as_number() != Some(0.0))
    };
    let custom = extras.fields().filter(|(key, _)| !key.starts_with("bjs_"));
    Ok(Node {
        id: id.cloned(),
        name: source.name.as_deref().map_or_else(|| format!("Node_{index}").into(), Into::into),
        parent,
        pose,
        visible: is_on("bjs_visible") && visibility() != Some(false),
        shape: shapes.of_node(index, is_on("bjs_cast_shadows"))?,
        light: light(document, source)?,
        camera: source
            .camera
            .map(|index| camera(lookup(&document.root.cameras, index.value(), "cameras")?))
            .transpose()?,
        extras: Data::record(custom.map(|(key, value)| (key.clone(), value.clone()))),
    })
}

/// Every node of the file, in any scene or none, checked to form trees.
struct Hierarchy {
    has_parent: Vec<bool>,
    poses: Vec<Pose>,
    /// From each node's space to the world.
    transforms: Vec<DAffine3>,
}

impl Hierarchy {
    fn new(nodes: &[json::Node]) -> Imported<Self> {
        let mut has_parent = vec![false; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            for child in children(node) {
                lookup(nodes, child, "nodes").at(|| place(index))?;
                if std::mem::replace(&mut has_parent[child], true) {
                    return Err(refuse(format!("nodes[{child}] has two parents, or is part of a cycle")))
                        .at(|| place(index));
                }
            }
        }
        let poses = nodes.iter().enumerate().map(|(index, node)| pose(node).at(|| place(index)));
        let poses = poses.collect::<Imported<_>>()?;
        let mut hierarchy = Self { has_parent, poses, transforms: vec![DAffine3::NAN; nodes.len()] };

        let mut pending: Vec<_> =
            hierarchy.roots().into_iter().map(|root| (root, DAffine3::IDENTITY, 0)).collect();
        while let Some((index, parent, depth)) = pending.pop() {
            let transform = parent * hierarchy.poses[index].to_transform();
            if depth > MAX_HIERARCHY_DEPTH {
                let message = format!("nodes are nested deeper than the limit of {MAX_HIERARCHY_DEPTH}");
                return Err(refuse(message)).at(|| place(index));
            }
            if !transform.is_finite() {
                return Err(refuse("its place in the world is infinite")).at(|| place(index));
            }
            hierarchy.transforms[index] = transform;
            pending.extend(children(&nodes[index]).map(|child| (child, transform, depth + 1)));
        }
        // No node has two parents, so any that no root leads to hangs from a loop.
        match hierarchy.transforms.iter().position(|transform| transform.is_nan()) {
            Some(index) => Err(refuse("the nodes form a cycle: one is its own ancestor")).at(|| place(index)),
            None => Ok(hierarchy),
        }
    }

    fn roots(&self) -> Vec<usize> {
        (0..self.has_parent.len()).filter(|&index| !self.has_parent[index]).collect()
    }
}

fn children(node: &json::Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(|child| child.value())
}

fn place(index: usize) -> String {
    format!("nodes[{index}]")
}

fn pose(node: &json::Node) -> Imported<Pose> {
    let pose = match node.matrix {
        Some(matrix) => {
            let matrix: DMat4 = Mat4::from_cols_array(&matrix).as_dmat4();
            Pose::from_transform(&DAffine3::from_mat4(matrix))
        }
        None => Pose {
            position: node.translation.map_or(DVec3::ZERO, |position| Vec3::from(position).as_dvec3()),
            rotation: node.rotation.map_or(Quat::IDENTITY, |rotation| unit_rotation(rotation.0)),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        },
    };
    if pose.is_finite() { Ok(pose) } else { Err(refuse("its transform is NaN or infinite")) }
}

/// Exporters round their quaternions, and some write all zeros for none.
pub(super) fn unit_rotation(parts: [f32; 4]) -> Quat {
    // In `f32` the length of very large or very small parts would be lost.
    let parts = Vec4::from(parts).as_dvec4();
    if parts == DVec4::ZERO { Quat::IDENTITY } else { Quat::from_vec4((parts / parts.length()).as_vec4()) }
}

fn light(document: &Document, node: &json::Node) -> Imported<Option<Light>> {
    let Some(lamp) = node.extensions.as_ref().and_then(|all| all.khr_lights_punctual.as_ref()) else {
        return Ok(None);
    };
    let lamp = lookup(&document.root.extensions.punctual.lights, lamp.light.value(), "lights")?;
    let kind = match valid(&lamp.type_).ok_or_else(|| refuse("its light has an unknown type"))? {
        LampType::Directional => LightKind::Sun,
        LampType::Point => LightKind::Point,
        LampType::Spot => {
            let quarter = std::f32::consts::FRAC_PI_4;
            let halves = lamp
                .spot
                .as_ref()
                .map_or([0.0, quarter], |spot| [spot.inner_cone_angle, spot.outer_cone_angle]);
            let [inner_angle, outer_angle] = halves.map(|half| half.clamp(0.0, 2.0 * quarter) * 2.0);
            LightKind::Spot { inner_angle: inner_angle.min(outer_angle), outer_angle }
        }
    };
    let [red, green, blue] = lamp.color.map(|channel| channel.clamp(0.0, f32::MAX));
    Ok(Some(Light {
        color: Color::rgb(red, green, blue),
        range: lamp.range.filter(|&range| range > 0.0 && range.is_finite()),
        ..Light::new(kind, lamp.intensity.clamp(0.0, f32::MAX) / LUMENS_PER_WATT)
    }))
}

fn camera(source: &json::Camera) -> Imported<Camera> {
    match (&source.perspective, &source.orthographic) {
        (Some(lens), _) => {
            // No far plane means an endless one. This is as far as a depth buffer serves.
            let far = lens.zfar.unwrap_or(lens.znear.max(1e-3) * 1e6);
            Ok(Camera::new(Lens::Perspective { fov: lens.yfov }, lens.znear, far))
        }
        (None, Some(lens)) => {
            Ok(Camera::new(Lens::Orthographic { half_height: lens.ymag }, lens.znear, lens.zfar))
        }
        (None, None) => Err(refuse("its camera has no lens")),
    }
}
