//! A row's `parts` and `attachments`.

use super::matching::{Finder, NODE, PARENT};
use super::{ModelFile, Part, Seat};
use crate::problem::excerpt;
use crate::{Data, Pose, Problem, Text};

/// Edits the parts, which may leave parents after their children. Gives the name of one that has moved.
pub(super) fn apply(
    parts: &mut Vec<Part>,
    (row, finder): (&Data, &Finder),
    warnings: &mut Vec<Problem>,
) -> Option<Text> {
    let (mut moves, mut rearranged) = (Vec::new(), None);
    for edit in ModelFile::edits(row, "parts") {
        let name = excerpt(edit.text_at("node"));
        let index = finder.find(edit, NODE).unwrap_or_else(|| {
            let message =
                format!("the node \"{name}\" is gone from the model, so its part is a plain entity");
            warnings.push(Problem::warning("lost-part", message));
            parts.push(Part::plain(finder.name(edit, NODE)));
            parts.len() - 1
        });
        let part = &mut parts[index];
        part.entity.visible = edit.flag_at("visible").unwrap_or(part.entity.visible);
        if let Some((shape, casts)) = part.entity.shape.as_mut().zip(edit.flag_at("castShadows")) {
            shape.casts_shadows = casts;
        }
        let is_at_root = edit.flag_at("atRoot") == Some(true);
        let has_parent = !is_at_root && !edit.text_at("parent").is_empty();
        let pose = posed(edit, part.entity.pose);
        if !is_at_root && !has_parent && pose == part.entity.pose {
            continue;
        }
        if let Some(reason) = part.fixture() {
            let message = format!("\"{name}\" {reason}, so it goes back to where the file has it");
            warnings.push(Problem::warning("fixed-part", message));
            continue;
        }
        part.entity.pose = pose;
        if part.node.is_some() {
            rearranged.get_or_insert_with(|| part.entity.name.clone());
        }
        // All step out first, so that two can swap places whatever the order of the edits.
        if is_at_root || has_parent {
            part.entity.parent = None;
        }
        moves.extend(has_parent.then_some((index, edit, name)));
    }
    for (index, edit, name) in moves {
        let (parent, wanted) = (finder.find(edit, PARENT), excerpt(edit.text_at("parent")));
        let is_loop = std::iter::successors(parent, |&at| parts[at].entity.parent).any(|at| at == index);
        if parent.is_some() && !is_loop {
            parts[index].entity.parent = parent;
        } else {
            let cause = if is_loop { "is below it" } else { "is gone" };
            let message =
                format!("\"{name}\" moves to the model's root, since its parent \"{wanted}\" {cause}");
            warnings.push(Problem::warning("lost-parent", message));
        }
    }
    rearranged
}

pub(super) fn seats((row, finder): (&Data, &Finder), warnings: &mut Vec<Problem>) -> Vec<Seat> {
    let seat = |edit| {
        let part = finder.find(edit, NODE);
        if part.is_none() {
            let name = excerpt(edit.text_at("node"));
            let message =
                format!("the node \"{name}\" is gone, so what was attached to it moves to the model's root");
            warnings.push(Problem::warning("lost-attachment", message));
        }
        Seat { part, pose: part.map(|_| posed(edit, Pose::IDENTITY)) }
    };
    ModelFile::edits(row, "attachments").iter().map(seat).collect()
}

/// Sorts the parts depth first, and has the seats follow.
pub(super) fn parents_first(parts: Vec<Part>, seats: &mut [Seat]) -> Vec<Part> {
    let count = parts.len();
    // The last list is the root's.
    let mut children = vec![Vec::new(); count + 1];
    for (index, part) in parts.into_iter().enumerate().rev() {
        children[part.entity.parent.unwrap_or(count)].push((index, part));
    }
    let (mut sorted, mut places) = (Vec::with_capacity(count), vec![0; count]);
    let mut pending = std::mem::take(&mut children[count]);
    while let Some((index, mut part)) = pending.pop() {
        places[index] = sorted.len();
        part.entity.parent = part.entity.parent.map(|parent| places[parent]);
        sorted.push(part);
        pending.append(&mut children[index]);
    }
    seats.iter_mut().for_each(|seat| seat.part = seat.part.map(|part| places[part]));
    sorted
}

fn posed(edit: &Data, own: Pose) -> Pose {
    Pose {
        position: edit.get("position").and_then(Data::as_vec3).map_or(own.position, |it| it.as_dvec3()),
        rotation: if let Some(&Data::Quat(rotation)) = edit.get("rotation") {
            rotation
        } else {
            own.rotation
        },
        scale: edit.get("scale").and_then(Data::as_vec3).unwrap_or(own.scale),
    }
}
