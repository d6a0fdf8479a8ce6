//! The files that a manifest names, found through the schema.

use super::{Advisor, Place};
use crate::{Field, FieldKind};

/// Checks every file that the object at `place` names, however deep.
pub(super) fn advise(advisor: &mut Advisor, fields: &[Field], place: &Place) {
    for field in fields.iter().filter(|field| holds_files(&field.kind) && is_in_use(field, place)) {
        visit(advisor, field, &field.kind, &place.at_either(&field.name, field.former_name));
    }
}

fn visit(advisor: &mut Advisor, field: &Field, kind: &FieldKind, place: &Place) {
    match kind {
        FieldKind::File => file(advisor, field, place),
        FieldKind::List(item) => place.items().for_each(|place| visit(advisor, field, item, &place)),
        FieldKind::Record(fields) if place.is_object() => advise(advisor, fields, place),
        _ => {}
    }
}

fn file(advisor: &mut Advisor, field: &Field, place: &Place) {
    if place.as_text().is_empty() {
        // Whatever has a field of this name is nothing without it. Any other may be left out.
        if &*field.name == "file" {
            let hint = "choose a file; if one is chosen, it was missing when the level was exported";
            advisor.warn(place, "empty-field", format!("\"{}\" names no file", field.name), hint);
        }
        return;
    }
    match advisor.level.path.sibling(place.as_text()) {
        Ok(path) if advisor.has_file(&path) => {}
        Ok(path) => {
            let hint = advisor.suggest_file(&path);
            let hint = hint.as_deref().unwrap_or("put the file there, or export the level again");
            advisor.warn(place, "missing-file", format!("there is no file \"{path}\""), hint);
        }
        Err(cause) => {
            advisor.warn(
                place,
                "bad-path",
                cause,
                "keep it in the project, and name it from the manifest's folder",
            );
        }
    }
}

fn holds_files(kind: &FieldKind) -> bool {
    match kind {
        FieldKind::File => true,
        FieldKind::List(item) => holds_files(item),
        FieldKind::Record(fields) => fields.iter().any(|field| holds_files(&field.kind)),
        _ => false,
    }
}

/// Exporters leave stale paths in fields that have no effect.
fn is_in_use(field: &Field, owner: &Place) -> bool {
    // An environment's switch comes after its file, where the schema cannot tie the two.
    let is_replaced = &*field.name == "file"
        && (owner.flag("useDefault")
            || (owner.value.get("preset").is_some()
                && ["rate", "burst"].iter().any(|key| owner.value.get(key).is_some()))
            || !owner.value.items_at("faces").is_empty());
    let is_relevant = (field.conditions.iter())
        .all(|(key, modes)| owner.value.get(key).is_none_or(|mode| modes.contains(mode)));
    is_relevant && !is_replaced
}
