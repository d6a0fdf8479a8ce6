use crate::{ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let modes = ["CAST_AND_RECEIVE", "RECEIVE_ONLY", "CAST_ONLY", "NONE"];
    let fields = vec![
        Field::choice("mode", &modes, "The part that the meshes take in shadows."),
        Field::bool("applyOwnedMeshes", true, "Also applies to descendant meshes with no id of their own."),
        Field::bool("applyChildEntities", false, "Child entities inherit the setting."),
    ];
    ComponentType::new("MESH_SHADOWS", "Sets whether meshes cast and receive shadows.", fields)
}
