use super::inheritance;
use crate::{ComponentType, DEFAULT_LAYER_MASK, Field};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::int(
            "layerMask",
            DEFAULT_LAYER_MASK.into(),
            "32 bits; a camera needs one of them in its own mask.",
        )
        .between(0.0, u32::MAX.into()),
        inheritance::owned_meshes(),
        inheritance::child_entities(),
    ];
    ComponentType::new("LAYER_MASK", "Chooses the cameras that see the meshes.", fields)
}
