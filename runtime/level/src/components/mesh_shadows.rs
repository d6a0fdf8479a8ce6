use super::inheritance;
use crate::{ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let modes = ["CAST_AND_RECEIVE", "RECEIVE_ONLY", "CAST_ONLY", "NONE"];
    let fields = vec![
        Field::choice("mode", &modes, "The part that the meshes take in shadows."),
        inheritance::owned_meshes(),
        inheritance::child_entities(),
    ];
    ComponentType::new("MESH_SHADOWS", "Sets whether meshes cast and receive shadows.", fields)
}
