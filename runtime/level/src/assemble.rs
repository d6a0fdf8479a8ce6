//! Joins a manifest's rows with a model's nodes.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::Arc;

use uuid::Uuid;

use crate::manifest::{RowBody, RowHead};
use crate::model::{Model, joints_of};
use crate::problem::excerpt;
use crate::{Camera, Clip, Data, LevelEntity, Light, Problem, Reader, Text, did_you_mean};

/// Each search for a likely name looks at every node, so a flood of problems goes without.
const MAX_NAME_SEARCHES: usize = 20;

/// The node of each row: by id first, and then by name among the nodes that are left.
pub(crate) fn match_rows(model: &Model, rows: &[RowHead], reader: &mut Reader) -> Vec<Option<usize>> {
    let repeated = repeated_ids(rows, reader);
    let mut nodes = vec![None; rows.len()];
    // Only their names tell apart the copies of an object that share its id.
    match_by(model, rows, &mut nodes, |id, name| Some((repeated.get(id?)?, name)));
    match_by(model, rows, &mut nodes, |id, _| id);
    match_by(model, rows, &mut nodes, |_, name| Some(name));

    let unmatched = rows.iter().zip(&nodes).filter(|(_, node)| node.is_none());
    for (searches, (row, _)) in unmatched.enumerate() {
        let names = model.nodes.iter().map(|node| &*node.name);
        let hint = (searches < MAX_NAME_SEARCHES).then(|| did_you_mean(&row.name, names)).flatten();
        let message = format!("{} has no node with this row's id or name, so the row is skipped", model.path);
        let problem = Problem::warning("row-without-node", message).with_hint(hint);
        reader.at_row(row.index, Some(&row.name), |reader| reader.report(problem));
    }
    nodes
}

/// Gives each row that lacks a node the first free one whose id and name make the same `key`.
fn match_by<'a, Key: Eq + Hash>(
    model: &'a Model,
    rows: &'a [RowHead],
    nodes_of_rows: &mut [Option<usize>],
    key: impl Fn(Option<&'a str>, &'a str) -> Option<Key>,
) {
    let mut taken = vec![false; model.nodes.len()];
    // Each list is reversed, so that its first row comes off the end.
    let mut waiting: HashMap<Key, Vec<usize>> = HashMap::new();
    for (index, row) in rows.iter().enumerate().rev() {
        if let Some(node) = nodes_of_rows[index] {
            taken[node] = true;
        } else if let Some(key) = key(Some(&row.id), &row.name) {
            waiting.entry(key).or_default().push(index);
        }
    }
    for (index, node) in model.nodes.iter().enumerate().filter(|&(index, _)| !taken[index]) {
        if let Some(row) = key(node.id.as_deref(), &node.name).and_then(|key| waiting.get_mut(&key)?.pop()) {
            nodes_of_rows[row] = Some(index);
        }
    }
}

/// Reports each row whose id an earlier one has.
fn repeated_ids<'a>(rows: &'a [RowHead], reader: &mut Reader) -> HashSet<&'a str> {
    let mut first_rows: HashMap<&str, &RowHead> = HashMap::with_capacity(rows.len());
    let mut repeated = HashSet::new();
    for row in rows {
        let first = *first_rows.entry(&row.id).or_insert(row);
        if first.index == row.index {
            continue;
        }
        repeated.insert(&*row.id);
        let (id, name, index) = (&row.id, excerpt(&first.name), first.index);
        let message = format!("the id \"{id}\" is repeated: \"{name}\" at entities[{index}] has it too");
        let hint = format!("a duplicated object needs an id of its own; references lead to \"{name}\"");
        let problem = Problem::error("repeated-id", message).with_hint(hint);
        reader.at_row(row.index, Some(&row.name), |reader| {
            reader.at_key("id", |reader| reader.report(problem))
        });
    }
    repeated
}

/// An entity for every node, each with an id that no other has, and the clips that move them.
pub(crate) fn entities(
    model: Model,
    rows: &[RowHead],
    nodes_of_rows: &[Option<usize>],
    problems: &mut Vec<Problem>,
) -> (Vec<LevelEntity>, Vec<Clip>) {
    let mut used: HashSet<Text> = HashSet::with_capacity(model.nodes.len());
    // Rows claim their ids first, so that a stray copy in the model cannot take one.
    let mut claims: Vec<Option<(&RowHead, bool)>> = vec![None; model.nodes.len()];
    for (row, node) in rows.iter().zip(nodes_of_rows) {
        if let Some(node) = *node {
            claims[node] = Some((row, used.insert(row.id.clone())));
        }
    }
    let no_components: Arc<[_]> = Arc::new([]);
    let mut namesakes: HashMap<(Option<usize>, Text), usize> = HashMap::new();
    let mut entities: Vec<LevelEntity> = Vec::with_capacity(model.nodes.len());
    for (node, claim) in model.nodes.into_iter().zip(claims) {
        let own_id = match (claim, node.id) {
            (Some((row, is_first)), _) => is_first.then(|| row.id.clone()),
            (None, Some(id)) if !used.insert(id.clone()) => {
                let message = format!("the id \"{id}\" is repeated, so \"{}\" gets another", node.name);
                let hint = "a duplicated object needs a bjs_id of its own".to_owned();
                let mut problem =
                    Problem::warning("repeated-id", message).in_file(&model.path).with_hint(hint);
                problem.entity = Some(node.name.to_string());
                problems.push(problem);
                None
            }
            (None, id) => id,
        };
        let keeps_own_meshes = own_id.is_some();
        let id = own_id.unwrap_or_else(|| {
            let parent = node.parent.map_or("", |parent| &entities[parent].id);
            let count = namesakes.entry((node.parent, node.name.clone())).or_default();
            loop {
                *count += 1;
                let id = id_from_path(parent, &node.name, *count);
                if used.insert(id.clone()) {
                    break id;
                }
            }
        });
        entities.push(LevelEntity {
            id,
            name: claim.map_or(node.name, |(row, _)| row.name.clone()),
            parent: node.parent,
            pose: node.pose,
            visible: node.visible,
            shape: node.shape,
            light: node.light.map(Box::new),
            camera: node.camera,
            components: no_components.clone(),
            keeps_own_meshes,
            extras: node.extras,
            row: claim.map(|(row, _)| row.index),
            blocks: Data::Nil,
        });
    }
    for index in 0..entities.len() {
        let mut shape = entities[index].shape.take();
        joints_of(&mut shape).for_each(|joint| joint.id = joint.node.map(|node| entities[node].id.clone()));
        entities[index].shape = shape;
    }
    let named = |(clip, nodes): (Clip, Vec<usize>)| Clip {
        targets: nodes.into_iter().map(|node| entities[node].id.clone()).collect(),
        ..clip
    };
    let clips = model.clips.into_iter().map(named).collect();
    (entities, clips)
}

/// Saves and references rely on this id, so the recipe must never change.
pub(crate) fn id_from_path(parent_id: &str, name: &str, namesake: usize) -> Text {
    let path = format!("moonlet:{parent_id}/{name}#{namesake}");
    Uuid::new_v5(&Uuid::NAMESPACE_URL, path.as_bytes()).simple().to_string().into()
}

/// Adds each row to the entity at its index. Gives the entity that holds the active camera.
pub(crate) fn apply_rows(
    entities: &mut [LevelEntity],
    rows: impl Iterator<Item = (usize, RowBody)>,
    has_blender_units: bool,
) -> Option<usize> {
    let light_holders = holders(entities, |entity| entity.light.is_some());
    let camera_holders = holders(entities, |entity| entity.camera.is_some());
    let mut active_camera = None;
    for (index, row) in rows {
        if let Some(block) = row.fields.get("light") {
            let holder = &mut entities[light_holders.get(&index).copied().unwrap_or(index)];
            holder.light = Some(Box::new(Light::adjusted(
                holder.light.take().map(|light| *light),
                block,
                has_blender_units,
            )));
        }
        if let Some(block) = row.fields.get("camera") {
            let holder = camera_holders.get(&index).copied().unwrap_or(index);
            entities[holder].camera = Some(Camera::adjusted(entities[holder].camera, block));
            if block.flag_at("active") == Some(true) {
                active_camera.get_or_insert(holder);
            }
        }
        let entity = &mut entities[index];
        entity.visible &= row.fields.flag_at("visible").unwrap_or(true);
        entity.components = row.components.into();
        let blocks = row.fields.fields().filter(|(_, value)| matches!(value, Data::Table(_)));
        entity.blocks = Data::record(blocks.map(|(key, block)| (key.clone(), block.clone())));
    }
    active_camera
}

/// Where the lamp or camera of each entity with a row is. Some exporters put it on a descendant
/// with no row, which corrects its orientation.
fn holders(entities: &[LevelEntity], holds: impl Fn(&LevelEntity) -> bool) -> HashMap<usize, usize> {
    let mut owners: Vec<Option<usize>> = Vec::with_capacity(entities.len());
    let mut holders = HashMap::new();
    for (index, entity) in entities.iter().enumerate() {
        let owner =
            if entity.row.is_some() { Some(index) } else { entity.parent.and_then(|parent| owners[parent]) };
        if let Some(owner) = owner.filter(|_| holds(entity)) {
            holders.entry(owner).or_insert(index);
        }
        owners.push(owner);
    }
    holders
}
