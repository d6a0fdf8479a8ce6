use crate::model::pin_fields;
use crate::{ComponentType, Field, FieldKind, Unit};

pub(super) fn declare() -> ComponentType {
    let placing = [
        Field::optional("parent", FieldKind::Text, "The part or bone that it is moved onto."),
        Field::optional("parentIndex", FieldKind::Int, "That node's index.").at_least(0.0),
        Field::bool("atRoot", false, "Moves it onto the model's root."),
    ];
    let settings = [
        Field::optional("visible", FieldKind::Bool, "False hides it and all below it."),
        Field::optional("castShadows", FieldKind::Bool, "Whether its mesh blocks light."),
    ];
    let part = node().into_iter().chain(placing).chain(pose()).chain(settings);
    let attachment = [Field::entity("entity", "What is attached.")].into_iter().chain(node()).chain(pose());
    let submesh = [
        Field::text("node", "", "The node's name. An OBJ needs none."),
        Field::text("material", "", "The name of its material in the file."),
        Field::file("link", "A .material file, which stands in for that material."),
    ];
    let fields = vec![
        Field::file("file", "A glTF, OBJ or FBX file."),
        Field::bool("mergeStatic", false, "Flattens the parts into one mesh for each material."),
        Field::rows("parts", part.collect(), "The parts that differ from the file."),
        Field::rows("attachments", attachment.collect(), "The entities that ride on parts and bones."),
        Field::rows(
            "overrides",
            submesh.into_iter().chain(pin_fields()).collect(),
            "What is pinned of submeshes.",
        ),
        Field::optional(
            "madeFor",
            FieldKind::Text,
            "The `file` that the edits are for. Any other starts fresh.",
        ),
        Field::list(
            "nodes",
            FieldKind::Text,
            "The nodes' names at that time, which tell a renaming from a removal.",
        ),
    ];
    ComponentType::new("MODEL", "Places a model file, whose parts and bones become entities.", fields)
}

fn node() -> [Field; 2] {
    [
        Field::text("node", "", "The name of the part or bone."),
        Field::optional("index", FieldKind::Int, "Its index, which finds it once it is renamed.")
            .at_least(0.0),
    ]
}

fn pose() -> [Field; 3] {
    [
        Field::optional("position", FieldKind::Vec3, "In metres, relative to what it is on.")
            .unit(Unit::Metres),
        Field::optional("rotation", FieldKind::Quat, "Relative to what it is on."),
        Field::optional("scale", FieldKind::Vec3, "Relative to what it is on.").unit(Unit::Extents),
    ]
}
