//! A manifest that is written by hand, and has no model of its own: its rows are its entities.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{EulerRot, Quat};

use crate::manifest::RowHead;
use crate::model::{Model, Node, joints_of};
use crate::{
    AssetPath, Color, Data, Field, FieldKind, Files, MAX_HIERARCHY_DEPTH, Mesh, Pose, Problem, Reader, Solid,
    Text,
};

const SOLIDS: [(&str, Solid); 4] = [
    ("box", Solid::Box),
    ("sphere", Solid::Sphere),
    ("capsule", Solid::Capsule),
    ("cylinder", Solid::Cylinder),
];
const MAX_NODES: usize = 200_000;
/// Of its rows, which leaves room for the nodes of their models.
const MAX_DEPTH: usize = MAX_HIERARCHY_DEPTH / 2;
/// Each colour is a mesh of its own.
const MAX_LOOKS: usize = 1000;

/// By the solid, and the bits of its colour.
type Meshes = HashMap<(Solid, [u32; 4]), Arc<Mesh>>;

/// What a prefab's rows have besides a manifest's.
pub(crate) fn row_fields() -> Vec<Field> {
    vec![
        Field::vec3("position", [0.0; 3], "In metres, relative to its parent."),
        Field::vec3("rotation", [0.0; 3], "Degrees about X, Y and Z: pitch, yaw and roll."),
        Field::vec3("scale", [1.0; 3], "Relative to its parent."),
        Field::optional("primitive", FieldKind::choice(&SOLIDS.map(|(name, _)| name)), "A simple mesh."),
        Field::color("color", Color::rgb(0.8, 0.8, 0.8), "The primitive's."),
        Field::file("model", "A .glb, .gltf, .obj or .fbx, whose nodes become its children."),
    ]
}

/// The model that the rows stand for. The rows' own fields are checked later, with the rest of them.
pub(crate) fn model(
    files: &Files,
    path: &AssetPath,
    rows: &[RowHead],
    reader: &mut Reader,
    problems: &mut Vec<Problem>,
) -> Model {
    let (schema, ids) = (row_fields(), HashSet::<&Text>::from_iter(rows.iter().map(|row| &row.id)));
    let mut prefab = Model { path: path.clone(), nodes: Vec::new(), clips: Vec::new(), stamp: None };
    // The node of each row so far, and how many ancestors it has.
    let mut places = HashMap::<&Text, (usize, usize)>::new();
    let (mut meshes, mut models) = (Meshes::new(), HashMap::new());
    for row in rows.iter().take(MAX_NODES) {
        let raw = row.raw();
        let fields = Reader::silent().record(&schema, &raw, &[]);
        let mut report = |key, problem| {
            reader.at_row(row.index, Some(&row.name), |it| it.at_key(key, |it| it.report(problem)))
        };
        // An id that no row has is reported with the other references.
        let parent_id = raw.get("parent").and_then(Data::as_text).filter(|id| ids.contains(id));
        let (parent, depth) = match parent_id.map(|id| places.get(id)) {
            None => (None, 0),
            Some(Some(&(parent, depth))) if depth < MAX_DEPTH => (Some(parent), depth + 1),
            Some(Some(_)) => {
                let message = format!("a prefab's row can have at most {MAX_DEPTH} ancestors");
                report("parent", Problem::error("limit", message));
                (None, 0)
            }
            Some(None) => {
                report(
                    "parent",
                    Problem::error("dangling-reference", "a parent must come before its children"),
                );
                (None, 0)
            }
        };
        places.entry(&row.id).or_insert((prefab.nodes.len(), depth));
        prefab.nodes.push(node(row, &fields, parent, &mut meshes));

        let Some(name) = fields.get("model").and_then(Data::as_text) else { continue };
        let added = Model::find(files, path, name).and_then(|file| {
            let model = models.entry(file).or_insert_with_key(|file| Model::load(files, file, problems));
            model.as_ref().map_or(Ok(()), |model| add_below_last(&mut prefab, model))
        });
        if let Err(problem) = added {
            report("model", *problem);
        }
    }
    prefab
}

fn node(row: &RowHead, fields: &Data, parent: Option<usize>, meshes: &mut Meshes) -> Node {
    let vector = |key| fields.get(key).and_then(Data::as_vec3).unwrap_or_default();
    let turn = vector("rotation").map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z);
    let shape = SOLIDS.iter().find(|(name, _)| *name == fields.text_at("primitive")).map(|&(_, solid)| {
        let color = fields.get("color").and_then(Data::as_color).filter(|_| meshes.len() < MAX_LOOKS);
        let color = color.unwrap_or(Color::WHITE);
        let key = (solid, color.to_array().map(f32::to_bits));
        meshes.entry(key).or_insert_with(|| Arc::new(solid.mesh(color))).clone().into()
    });
    Node {
        id: Some(row.id.clone()),
        name: row.name.clone(),
        parent,
        pose: Pose { position: vector("position").as_dvec3(), rotation, scale: vector("scale") },
        visible: true,
        shape,
        light: None,
        camera: None,
        extras: Data::Table(Vec::new()),
    }
}

/// Copies a model's nodes and clips into the prefab, whose last node takes the roots as its children.
fn add_below_last(prefab: &mut Model, model: &Model) -> Result<(), Box<Problem>> {
    let holder = prefab.nodes.len() - 1;
    if holder + model.nodes.len() > MAX_NODES {
        let message = format!("a prefab can have at most {MAX_NODES} nodes, so this model is left out");
        return Err(Box::new(Problem::error("limit", message)));
    }
    let shifted = |node: usize| holder + 1 + node;
    for part in &model.nodes {
        let mut part = Node { id: None, parent: Some(part.parent.map_or(holder, shifted)), ..part.clone() };
        joints_of(&mut part.shape).for_each(|joint| joint.node = joint.node.map(shifted));
        prefab.nodes.push(part);
    }
    for (clip, nodes) in model.clips.iter().take(MAX_NODES.saturating_sub(prefab.clips.len())) {
        prefab.clips.push((clip.clone(), nodes.iter().copied().map(shifted).collect()));
    }
    Ok(())
}
