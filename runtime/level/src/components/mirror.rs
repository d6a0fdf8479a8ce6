use crate::{Color, ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::color("tint", Color::WHITE, "Multiplies the reflection."),
        Field::float("strength", 1.0, "Below 1, the mesh's own material shows through.").between(0.0, 1.0),
        Field::float("resolution", 1.0, "The reflection's size, as a share of the picture's.")
            .between(0.1, 1.0),
        Field::int("bounces", 3, "It reflects the level only as one of this many mirrors in a row.")
            .between(1.0, 8.0),
    ];
    ComponentType::new("MIRROR", "Makes the flat side of the entity's mesh a mirror.", fields)
}
