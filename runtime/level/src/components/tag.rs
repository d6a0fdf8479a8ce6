use crate::{ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let fields = vec![Field::text("tag", "Untagged", "The tag. Case matters.")];
    ComponentType::new("TAG", "Lets scripts find the entity with `level:ByTag`.", fields)
}
