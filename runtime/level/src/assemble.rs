//! Joins a manifest's rows with a model's nodes.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use uuid::Uuid;

use crate::manifest::{RowBody, RowHead};
use crate::model::Model;
use crate::{Camera, Data, LevelEntity, Light, Problem, Reader, Text, did_you_mean};

/// Each search for a likely name looks at every node, so a flood of problems goes without.
const MAX_NAME_SEARCHES: usize = 100;

/// The node of each row: by id first, and then by name among the nodes that are left.
pub(crate) fn match_rows(model: &Model, rows: &[RowHead], reader: &mut Reader) -> Vec<Option<usize>> {
    let mut by_id: HashMap<&str, usize> = HashMap::new();
    for (index, node) in model.nodes.iter().enumerate().rev() {
        by_id.extend(node.id.as_deref().map(|id| (id, index)));
    }
    let mut nodes: Vec<Option<usize>> = rows.iter().map(|row| by_id.remove(&**row.id)).collect();

    if nodes.contains(&None) {
        let taken: HashSet<usize> = nodes.iter().flatten().copied().collect();
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, node) in model.nodes.iter().enumerate().rev().filter(|(index, _)| !taken.contains(index))
        {
            by_name.entry(&node.name).or_default().push(index);
        }
        let unmatched = rows.iter().zip(&mut nodes).filter(|(_, node)| node.is_none());
        for (searches, (row, node)) in unmatched.enumerate() {
            *node = by_name.get_mut(&**row.name).and_then(Vec::pop);
            if node.is_none() {
                let names = model.nodes.iter().map(|node| &*node.name);
                let hint = (searches < MAX_NAME_SEARCHES).then(|| did_you_mean(row.name, names)).flatten();
                let message =
                    format!("{} has no node with this row's id or name, so the row is skipped", model.path);
                let problem = Problem::warning("row-without-node", message).with_hint(hint);
                reader.at_row(row.index, Some(row.name), |reader| reader.report(problem));
            }
        }
    }
    report_repeated_ids(rows, reader);
    nodes
}

fn report_repeated_ids(rows: &[RowHead], reader: &mut Reader) {
    let mut first_rows: HashMap<&str, &RowHead> = HashMap::with_capacity(rows.len());
    for row in rows {
        match first_rows.entry(row.id) {
            Entry::Vacant(entry) => drop(entry.insert(row)),
            Entry::Occupied(entry) => {
                let (id, first) = (row.id, entry.get());
                let message = format!(
                    "the id \"{id}\" is repeated: \"{}\" at entities[{}] has it too",
                    first.name, first.index
                );
                let hint = format!(
                    "a duplicated object needs an id of its own; references lead to \"{}\"",
                    first.name
                );
                let problem = Problem::error("repeated-id", message).with_hint(hint);
                reader.at_row(row.index, Some(row.name), |reader| {
                    reader.at_key("id", |reader| reader.report(problem))
                });
            }
        }
    }
}

/// An entity for every node, each with an id that no other has.
pub(crate) fn entities(
    model: Model,
    rows: &[RowHead],
    nodes_of_rows: &[Option<usize>],
    problems: &mut Vec<Problem>,
) -> Vec<LevelEntity> {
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
            light: node.light,
            camera: node.camera,
            components: no_components.clone(),
            extras: node.extras,
            row: claim.map(|(row, _)| row.index),
            blocks: Data::Nil,
        });
    }
    entities
}

/// Saves and references rely on this id, so the recipe must never change.
fn id_from_path(parent_id: &str, name: &str, namesake: usize) -> Text {
    let path = format!("moonlet:{parent_id}/{name}#{namesake}");
    Uuid::new_v5(&Uuid::NAMESPACE_URL, path.as_bytes()).simple().to_string().into()
}

/// Adds a row to its entity. Gives the entity that holds its camera, if that is to be active.
pub(crate) fn apply_row(entities: &mut [LevelEntity], index: usize, row: RowBody) -> Option<usize> {
    if let Some(block) = row.fields.get("light") {
        let holder = &mut entities[holder_of(entities, index, |entity| entity.light.is_some())];
        holder.light = Light::adjusted(holder.light, block);
    }
    let active_camera = row.fields.get("camera").and_then(|block| {
        let holder = holder_of(entities, index, |entity| entity.camera.is_some());
        entities[holder].camera = Some(Camera::adjusted(entities[holder].camera, block));
        block.get("active")?.as_bool()?.then_some(holder)
    });
    let entity = &mut entities[index];
    entity.visible &= row.fields.get("visible").and_then(Data::as_bool).unwrap_or(true);
    entity.components = row.components.into();
    let blocks = row.fields.fields().filter(|(_, value)| matches!(value, Data::Table(_)));
    entity.blocks = Data::record(blocks.map(|(key, block)| (key.clone(), block.clone())));
    active_camera
}

/// Some exporters put an object's lamp or camera on a child that corrects its orientation.
fn holder_of(entities: &[LevelEntity], index: usize, holds: impl Fn(&LevelEntity) -> bool) -> usize {
    if holds(&entities[index]) {
        return index;
    }
    // Descendants follow their ancestor without a gap.
    let descendants = (index + 1..entities.len()).take_while(|&other| entities[other].parent >= Some(index));
    let mut owned = HashSet::from([index]);
    for other in descendants {
        let entity = &entities[other];
        if entity.row.is_none() && entity.parent.is_some_and(|parent| owned.contains(&parent)) {
            if holds(entity) {
                return other;
            }
            owned.insert(other);
        }
    }
    index
}
