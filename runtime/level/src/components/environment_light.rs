use super::inheritance;
use crate::{ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::bool(
            "isLit",
            false,
            "Whether the sky and probes light the meshes. Lamps and the ambient colour still do.",
        ),
        inheritance::owned_meshes(),
        inheritance::child_entities(),
    ];
    ComponentType::new("ENVIRONMENT_LIGHT", "Keeps the sky's light off meshes, as indoors.", fields)
}
