use crate::{ComponentType, Field, FieldKind, Unit};

const PRESETS: [&str; 10] =
    ["NONE", "FIRE", "SMOKE", "SPARKS", "EXPLOSION", "DUST", "RAIN", "SNOW", "MAGIC", "CONFETTI"];

pub(super) fn declare() -> ComponentType {
    let slot = vec![
        Field::optional("blockId", FieldKind::Int, "The texture block's id in the graph."),
        Field::optional("blockName", FieldKind::Text, "The texture block's name in the graph."),
        Field::file("file", "The image."),
    ];
    let mut fields = vec![
        Field::choice("preset", &PRESETS, "A stock effect to start from, in place of a file."),
        Field::file("file", "A Babylon particle system or node particle graph, as JSON.")
            .when("preset", &["NONE"]),
        Field::rows("textures", slot, "Images for a graph's texture blocks.").when("preset", &["NONE"]),
        Field::bool("gpu", false, "Has no effect: particles always move on the processor."),
        Field::bool("autoStart", true, "Emits as the level starts."),
        Field::bool("attachToEntity", true, "Moves the emitter with the entity."),
        Field::int("capacity", 0, "The most particles alive at once; 0 keeps the effect's number.")
            .between(0.0, 1_000_000.0),
    ];
    fields.extend(overrides());
    ComponentType::new("PARTICLE", "Emits particles.", fields)
}

/// Each of these that is set replaces what the preset or the file says.
fn overrides() -> Vec<Field> {
    let number = |name, doc| Field::optional(name, FieldKind::Float, doc).at_least(0.0);
    let range = |name, doc| Field::optional(name, FieldKind::Vec2, doc);
    let choice = |name, choices, doc| Field::optional(name, FieldKind::choice(choices), doc);
    vec![
        number("rate", "Particles a second."),
        Field::optional("burst", FieldKind::Int, "Particles all at once, at each start.")
            .between(0.0, 1_000_000.0),
        number("duration", "How long it emits, in seconds; 0 is for ever.").unit(Unit::Seconds),
        range("lifetime", "The shortest and longest life, in seconds.").unit(Unit::Seconds),
        choice("shape", &["POINT", "BOX", "SPHERE"], "The volume that they are born in."),
        Field::optional("extents", FieldKind::Vec3, "That volume's sides, in metres.").unit(Unit::Extents),
        Field::optional("direction", FieldKind::Vec3, "Which way they leave, in the entity's axes.")
            .unit(Unit::Direction),
        number("spread", "How far they may stray from that, in degrees.")
            .between(0.0, 180.0)
            .unit(Unit::Degrees),
        range("speed", "The lowest and highest speed at birth, in metres a second."),
        Field::optional("gravity", FieldKind::Vec3, "Their acceleration, in the world's axes.")
            .unit(Unit::Direction),
        number("drag", "How fast the air slows them, for each second."),
        range("spin", "The lowest and highest turning speed, in radians a second."),
        range("size", "The smallest and largest size, in metres.").unit(Unit::Metres),
        Field::optional(
            "sizes",
            FieldKind::Float.list(),
            "Multiplies the size, at even steps from birth to death.",
        )
        .at_least(0.0),
        Field::optional("colors", FieldKind::Color.list(), "The colour, at even steps from birth to death."),
        choice("blend", &["ALPHA", "ADD", "MULTIPLY"], "How a sprite joins what is behind it."),
        Field::file("texture", "The sprites' image."),
        Field::entity("mesh", "An object whose mesh is drawn in place of sprites."),
        choice("collision", &["NONE", "BOUNCE", "STICK", "DIE"], "What they do when they meet a collider."),
        number("bounce", "The share of its speed that one keeps in a bounce.").between(0.0, 1.0),
        Field::optional("local", FieldKind::Bool, "Carries the particles along with the emitter."),
    ]
}
