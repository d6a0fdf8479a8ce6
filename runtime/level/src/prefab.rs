//! A manifest that is written by hand, and has no model of its own: its rows are its entities.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{EulerRot, Quat};

use crate::manifest::RowHead;
use crate::model::{Model, Node, joints_of};
use crate::{
    AssetPath, Color, Data, Field, FieldKind, Files, MAX_HIERARCHY_DEPTH, Pose, Problem, Reader, Solid, Text,
};

const SOLIDS: [(&str, Solid); 4] = [
    ("box", Solid::Box),
    ("sphere", Solid::Sphere),
    ("capsule", Solid::Capsule),
    ("cylinder", Solid::Cylinder),
];
const MAX_NODES: usize = 200_000;
/// Each colour is a mesh of its own.
const MAX_LOOKS: usize = 1000;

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
    let (schema, mut nodes) = (row_fields(), Vec::<Node>::new());
    let (mut places, mut depths) = (HashMap::<Text, usize>::new(), Vec::new());
    let (mut meshes, mut models, mut clips) = (HashMap::new(), HashMap::new(), Vec::new());
    for row in rows.iter().take(MAX_NODES) {
        let raw = row.raw();
        let fields = Reader::new(None, "", None, None).record(&schema, &raw, &[]);
        let mut report = |key, problem| {
            reader.at_row(row.index, Some(&row.name), |it| it.at_key(key, |it| it.report(problem)))
        };
        let parent_id = raw.get("parent").and_then(Data::as_text);
        let parent = parent_id
            .and_then(|id| places.get(id))
            .filter(|&&at| depths[at] < MAX_HIERARCHY_DEPTH / 2)
            .copied();
        if parent.is_none() && parent_id.is_some_and(|id| rows.iter().any(|other| other.id == *id)) {
            report("parent", Problem::error("dangling-reference", "a parent must come before its children"));
        }
        let vector = |key| fields.get(key).and_then(Data::as_vec3).unwrap_or_default();
        let turn = vector("rotation").map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z);
        let color = fields.get("color").and_then(Data::as_color).unwrap_or(Color::WHITE);
        let solid =
            SOLIDS.iter().find(|(name, _)| fields.get("primitive") == Some(&Data::Text((*name).into())));
        let shape = solid.map(|&(_, solid)| {
            let color = if meshes.len() < MAX_LOOKS { color } else { Color::WHITE };
            meshes
                .entry((solid, color.to_array().map(f32::to_bits)))
                .or_insert_with(|| Arc::new(solid.mesh(color)))
                .clone()
                .into()
        });
        let own = nodes.len();
        places.entry(row.id.clone()).or_insert(own);
        let pose = Pose { position: vector("position").as_dvec3(), rotation, scale: vector("scale") };
        let (id, name) = (Some(row.id.clone()), row.name.clone());
        nodes.push(Node {
            id,
            name,
            parent,
            pose,
            visible: true,
            shape,
            light: None,
            camera: None,
            extras: Data::Table(Vec::new()),
        });

        match fields.get("model").and_then(Data::as_text).map(|name| path.sibling(name)) {
            Some(Ok(file)) if files.contains(&file) => {
                let model = models.entry(file).or_insert_with_key(|file| Model::load(files, file, problems));
                if let Some(model) = model.as_ref().filter(|model| own + model.nodes.len() <= MAX_NODES) {
                    let shifted = |node: usize| own + 1 + node;
                    for part in &model.nodes {
                        let mut part =
                            Node { id: None, parent: Some(part.parent.map_or(own, shifted)), ..part.clone() };
                        joints_of(&mut part.shape).for_each(|joint| joint.node = joint.node.map(shifted));
                        nodes.push(part);
                    }
                    let own_clips = model.clips.iter().take(MAX_NODES.saturating_sub(clips.len()));
                    clips.extend(
                        own_clips.map(|(clip, nodes)| {
                            (clip.clone(), nodes.iter().copied().map(shifted).collect())
                        }),
                    );
                }
            }
            Some(Ok(file)) => report(
                "model",
                Problem::error("missing-file", format!("there is no model \"{file}\""))
                    .with_hint(files.suggest(&file)),
            ),
            Some(Err(cause)) => report("model", Problem::error("bad-path", cause)),
            None => {}
        }
        depths.resize(nodes.len(), parent.map_or(0, |at| depths[at] + 1));
    }
    Model { path: path.clone(), nodes, clips, stamp: None }
}
