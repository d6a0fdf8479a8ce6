use crate::terrain::{CHANNELS, PRESETS};
use crate::{Color, ComponentType, Field, FieldKind, Unit};

pub(super) fn declare() -> [ComponentType; 2] {
    let terrain = vec![
        Field::file("file", "The height map: a 16-bit PNG, or a raw .r16."),
        Field::vec3("size", [256.0, 32.0, 256.0], "Its sides, and the height of white, in metres.")
            .unit(Unit::Extents),
        Field::file("splatMap", "An image whose channels say where layers lie."),
        Field::rows(
            "layers",
            layer(),
            "Each is painted over those before it. With none: grass, earth and rock.",
        ),
        Field::rows("foliage", foliage(), "Models that grow on it."),
    ];
    let mut scatter = copies(0.0);
    scatter.extend([
        Field::int("count", 0, "How many to strew at random, besides those at positions.").between(0.0, 1e6),
        Field::vec3("area", [10.0, 0.0, 10.0], "The sides of the box that those are strewn in.")
            .unit(Unit::Extents),
        Field::list("positions", FieldKind::Vec3, "Where copies stand, in the entity's space.")
            .unit(Unit::Metres),
        Field::list("rotations", FieldKind::Quat, "For each position: how it is turned."),
        Field::list("scales", FieldKind::Float, "For each position: what multiplies its size."),
    ]);
    [
        ComponentType::new("TERRAIN", "Draws the land of a height map, and makes it solid.", terrain),
        ComponentType::new("SCATTER", "Draws many copies of a model, with no entity for each.", scatter),
    ]
}

fn layer() -> Vec<Field> {
    let mut fields = vec![
        Field::text("name", "", "What foliage and scripts call it."),
        Field::color("color", Color::WHITE, "Its colour, which multiplies its texture."),
        Field::file("texture", "An image that tiles."),
        Field::float("tileSize", 4.0, "The side of one tile, in metres.").unit(Unit::Metres).at_least(0.01),
        Field::float("roughness", 0.95, "From glossy to matt.").between(0.0, 1.0),
        Field::float("variation", 0.5, "How much noise mottles it and frays its borders.").between(0.0, 1.0),
        Field::choice("channel", &CHANNELS, "The channel of the splat map that it follows."),
        Field::float("blend", 1.0, "The metres of height over which it fades in.")
            .unit(Unit::Metres)
            .at_least(0.001),
    ];
    fields.extend(limits());
    fields
}

fn foliage() -> Vec<Field> {
    let mut fields = vec![Field::text("name", "", "What scripts call it.")];
    fields.extend(copies(150.0));
    fields.extend([
        Field::float("density", 0.02, "Copies to the square metre.").between(0.0, 100.0),
        Field::float("clumping", 0.5, "How much they gather, and leave clearings.").between(0.0, 1.0),
        Field::float("lean", 0.0, "From upright to square on the slope.").between(0.0, 1.0),
        Field::text("layer", "", "The name of the layer that it keeps to, if any."),
    ]);
    fields.extend(limits());
    fields
}

fn limits() -> [Field; 4] {
    let height = |name, doc| Field::optional(name, FieldKind::Float, doc).unit(Unit::Metres);
    let slope = |name, default, doc| Field::float(name, default, doc).unit(Unit::Degrees).between(0.0, 90.0);
    [
        height("minHeight", "The lowest that it lies, in metres above the entity."),
        height("maxHeight", "The highest that it lies."),
        slope("minSlope", 0.0, "The gentlest slope that it lies on, in degrees."),
        slope("maxSlope", 90.0, "The steepest."),
    ]
}

fn copies(distance: f64) -> Vec<Field> {
    vec![
        Field::choice("preset", &PRESETS, "A stock model, in place of a file."),
        Field::file("model", "A model or a prefab, of which only the meshes count.")
            .when("preset", &["NONE"]),
        Field::optional("color", FieldKind::Color, "The colour of a stock model's leaves or stone."),
        Field::float("scale", 1.0, "Multiplies the model's size.").between(0.01, 100.0),
        Field::float("scaleSpread", 0.3, "The share by which a random one is larger or smaller.")
            .between(0.0, 0.95),
        Field::int("seed", 0, "Another number gives other random places."),
        Field::float("distance", distance, "How far from the camera they are drawn; 0 is as far as can be.")
            .unit(Unit::Metres)
            .at_least(0.0),
        Field::bool("castShadows", true, "Whether they block lamps."),
    ]
}
