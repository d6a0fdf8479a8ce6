use super::inheritance;
use crate::{ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::int("renderingGroupId", 0, "Higher groups are drawn later, over lower ones.")
            .between(0.0, 3.0),
        inheritance::owned_meshes(),
        inheritance::child_entities(),
    ];
    ComponentType::new("RENDERING_GROUP", "Orders the drawing of meshes and particles.", fields)
}
