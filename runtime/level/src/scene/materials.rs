//! The two lists that change a model's materials, which they find by name.

use crate::{Field, FieldKind};

pub(crate) fn node_materials() -> Field {
    let kinds = ["FLOAT", "INT", "BOOL", "VECTOR2", "VECTOR3", "VECTOR4", "COLOR3", "COLOR4"];
    let input = vec![
        Field::choice("type", &kinds, "The kind of value."),
        Field::optional(
            "value",
            FieldKind::Any,
            "A number, a switch or a list of numbers, to suit the kind.",
        ),
    ];
    let channels = [("r", "Red, linear."), ("g", "Green, linear."), ("b", "Blue, linear.")];
    let step = vec![
        Field::float("step", 0.0, "Where along the gradient it lies, as a rule from 0 to 1."),
        Field::record(
            "color",
            channels.map(|(name, doc)| Field::float(name, 0.0, doc)).into(),
            "The colour there.",
        ),
    ];
    let fields = vec![
        material_name(),
        Field::file("file", "The JSON file of the node graph."),
        blocks("textures", vec![Field::file("file", "The image.")], "Images for the graph's texture blocks."),
        blocks("inputs", input, "Values for the graph's input blocks."),
        blocks(
            "gradients",
            vec![Field::rows("colorSteps", step, "Its stops.")],
            "Colours for the graph's gradient blocks.",
        ),
    ];
    Field::rows("materials", fields, "Node materials that replace the glb's.")
}

pub(crate) fn detail_maps() -> Field {
    let strength = |name, doc| Field::float(name, 1.0, doc).at_least(0.0);
    let fields = vec![
        material_name(),
        Field::file("file", "One image that packs colour, normal and roughness."),
        Field::float("uvScale", 1.0, "How many times it tiles across the UVs."),
        Field::int("coordinatesIndex", 0, "The UV set that it follows, counted from 0.").at_least(0.0),
        strength("diffuseBlendLevel", "How much it changes the colour."),
        strength("roughnessBlendLevel", "How much it changes the roughness."),
        strength("bumpLevel", "How much it changes the normals."),
        Field::choice("normalBlendMethod", &["WHITEOUT", "RNM"], "How its normals join the material's."),
    ];
    Field::rows("detailMaps", fields, "Detail textures laid over the glb's materials.")
}

fn material_name() -> Field {
    Field::text("name", "", "The name of a material in the glb.")
}

/// Rows that each set something on one block of a node graph.
fn blocks(name: &str, settings: Vec<Field>, doc: &str) -> Field {
    let mut fields = vec![
        Field::optional("blockId", FieldKind::Int, "The block's id in the graph."),
        Field::optional("blockName", FieldKind::Text, "The block's name in the graph."),
    ];
    fields.extend(settings);
    Field::rows(name, fields, doc)
}
