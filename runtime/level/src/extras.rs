//! Colliders from plain custom properties, for levels that were exported without an add-on.

use crate::{AssetPath, ComponentRegistry, Data, LevelEntity, Problem, did_you_mean};

const SHAPES: [(&str, Option<&str>); 4] =
    [("box", Some("BOX")), ("sphere", Some("SPHERE")), ("mesh", Some("MESH")), ("none", None)];
const MOTIONS: [(&str, &str); 3] = [("static", "STATIC"), ("dynamic", "DYNAMIC"), ("kinematic", "ANIMATED")];

/// Gives the entity the components that its extras stand for, unless its row has its own.
pub(crate) fn add_collider(
    entity: &mut LevelEntity,
    (file, registry): (&AssetPath, &ComponentRegistry),
    problems: &mut Vec<Problem>,
) {
    let shape = choose(entity, "collider", &SHAPES, file, problems);
    let motion = choose(entity, "collider_motion", &MOTIONS, file, problems);
    entity.keeps_own_meshes |= shape.is_some();
    let has = |name| entity.components.iter().any(|row| &*row.type_name == name);
    if shape == Some(None) || has("COLLIDER") || has("CHARACTER") {
        return;
    }
    // Only a hull has an inside to give a moving body its weight.
    let shape =
        shape.flatten().map(|it| if (it, motion) == ("MESH", Some("DYNAMIC")) { "CONVEX" } else { it });
    let rows =
        [("COLLIDER", "shape", shape), ("RIGIDBODY", "bodyType", motion.filter(|_| !has("RIGIDBODY")))];
    for (type_name, key, value) in rows {
        let fields = value.map(|value| Data::record([(key, Data::Text(value.into()))]));
        if let Some(Ok(row)) = fields.map(|fields| registry.make(type_name, &fields, &entity.components)) {
            entity.components = entity.components.iter().cloned().chain([row]).collect();
        }
    }
}

fn choose<T: Copy>(
    entity: &LevelEntity,
    key: &str,
    choices: &[(&str, T)],
    file: &AssetPath,
    problems: &mut Vec<Problem>,
) -> Option<T> {
    let value = entity.extras.get(key)?;
    let word = value.as_text().map(|text| text.trim().to_lowercase()).unwrap_or_default();
    let choice = choices.iter().find(|(name, _)| *name == word);
    if choice.is_none() {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let message =
            format!("the custom property \"{key}\" is {value}, but must be one of {}", names.join(", "));
        let mut problem =
            Problem::warning("unknown-choice", message).in_file(file).with_hint(did_you_mean(&word, names));
        problem.entity = Some(entity.name.to_string());
        problems.push(problem);
    }
    choice.map(|(_, meaning)| *meaning)
}
