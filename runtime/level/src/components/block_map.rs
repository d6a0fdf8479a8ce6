use crate::{ComponentType, Field, FieldKind};

pub(super) fn declare() -> ComponentType {
    let behavior = vec![
        Field::text("block", "", "A block's name, in which * stands for any text."),
        Field::text("script", "", "The behavior that each such block gets."),
    ];
    let fields = vec![
        Field::file("file", "The map's JSON file. With none, the map starts empty."),
        Field::list("palettes", FieldKind::File, "Palettes to use besides those in blocks/."),
        Field::rows("behaviors", behavior, "Behaviors to bind to blocks by their names."),
    ];
    ComponentType::new("BLOCK_MAP", "Draws a grid of named blocks, and makes it solid.", fields)
}
