//! Collision layers.

use super::advisor::Names;
use super::{Advisor, Place, Subject};
use crate::{Data, Level};

pub(super) fn names(level: &Level) -> Names<'_> {
    let list = level.scene.fields.get("collisionLayers").and_then(|block| block.get("layers"));
    list.into_iter().flat_map(Data::items).filter_map(Data::as_text).map(|name| &**name).collect()
}

pub(super) fn advise_row(advisor: &mut Advisor, subject: &Subject, layers: &Names) {
    // Only the first counts, and one with an unknown layer is reported where bodies are made.
    let row = subject.of_type("COLLISION_LAYER").next();
    let Some(row) = row.filter(|row| layers.contains(row.text("layer"))) else { return };
    let below = subject.relatives;
    if subject.has_body() || below.has_implied_body || (below.has_body && row.flag("applyChildEntities")) {
        return;
    }
    let hint = if below.has_body {
        "turn applyChildEntities on to reach the colliders below it"
    } else {
        "give it a COLLIDER, or remove the layer"
    };
    advisor.warn(row, "bad-layer", "this object has no body, so its collision layer has no effect", hint);
}

pub(super) fn advise_scene(advisor: &mut Advisor, block: &Place) {
    let (layers, matrix) = (block.at("layers"), block.at("matrix"));
    advisor.distinct("collision layer", layers.items());
    // With no matrix at all, every layer touches every other.
    if matrix.written.is_none() || layers.is_refused {
        return;
    }
    let count = layers.value.items().len();
    let misfits = |list: &Place| list.value.items().len() != count;
    let (place, what) = match matrix.items().find(misfits) {
        _ if misfits(&matrix) => (block.at("matrix"), "the matrix needs one row"),
        Some(row) => (row, "this row of the matrix needs one value"),
        None => return,
    };
    let message = format!("{what} for each layer: {count}, not {}", place.value.items().len());
    advisor.warn(&place, "bad-layer", message, "layers touch where the matrix is silent; make it square");
}
