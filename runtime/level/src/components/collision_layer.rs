use super::inheritance;
use crate::{ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::text("layer", "Default", "One of the scene's collision layers, by name."),
        Field::bool("applyOwnedColliders", true, "Applies to the entity's own colliders."),
        inheritance::child_entities(),
    ];
    ComponentType::new("COLLISION_LAYER", "Chooses what the colliders can touch.", fields)
}
