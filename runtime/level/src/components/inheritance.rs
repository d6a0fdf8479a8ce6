//! The fields by which a layer component reaches beyond its own entity.

use crate::Field;

pub(super) fn owned_meshes() -> Field {
    Field::bool("applyOwnedMeshes", true, "Also applies to the descendant meshes that the entity owns.")
}

pub(super) fn child_entities() -> Field {
    Field::bool("applyChildEntities", false, "Passes down to child entities that have no such component.")
}
