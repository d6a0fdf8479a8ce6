use crate::{Color, ComponentType, Field, Unit};

pub(super) fn declare() -> ComponentType {
    let metres = |name, default, [min, max]: [f64; 2], doc| {
        Field::float(name, default, doc).unit(Unit::Metres).between(min, max)
    };
    let share = |name, default, doc| Field::float(name, default, doc).between(0.0, 1.0);
    let lake = |name, default, doc| metres(name, default, [0.0, 1e6], doc).when("shape", &["LAKE"]);
    let fields = vec![
        Field::choice("shape", &["SEA", "LAKE"], "Out to the horizon, or a rectangle about the entity."),
        lake("width", 20.0, "A lake's side along the entity's X, in metres."),
        lake("length", 20.0, "Its other side, in metres."),
        lake("depth", 10.0, "How far down a lake reaches, in metres."),
        metres("waveHeight", 0.6, [0.0, 30.0], "From trough to crest of the larger waves, in metres."),
        metres("waveLength", 14.0, [0.1, 1000.0], "From crest to crest of the longest, in metres."),
        Field::float("waveDirection", 30.0, "Where they go, in degrees to the left of the entity's −Z.")
            .unit(Unit::Degrees),
        share("waveSpread", 0.6, "How far the smaller waves stray from that direction."),
        share("steepness", 0.7, "Sharpens the crests and widens the troughs."),
        Field::float("waveSpeed", 1.0, "Multiplies the speed that real waves have.").between(0.0, 10.0),
        share("ripples", 0.5, "How strongly ripples bend the light. They add no height."),
        metres("rippleLength", 0.7, [0.01, 100.0], "Their size, in metres."),
        Field::float("rippleSpeed", 0.4, "How fast they drift, in metres a second.").between(0.0, 100.0),
        Field::color("color", Color::rgb(0.004, 0.04, 0.085), "The colour of deep water."),
        Field::color("shallowColor", Color::rgb(0.2, 0.78, 0.8), "Tints what shows through it."),
        metres("clarity", 12.0, [0.001, 1000.0], "About how far one sees through it, in metres."),
        Field::choice("reflection", &["PLANAR", "SKY"], "Mirrors the level, or only the sky, at less cost."),
        share("refraction", 0.5, "How much the waves distort what lies below."),
        metres("shoreFoam", 0.5, [0.0, 100.0], "Water shallower than this has foam, in metres."),
        share("crestFoam", 0.3, "How many of the crests have foam."),
        Field::float("density", 1000.0, "In kilograms a cubic metre.").between(1.0, 100_000.0),
    ];
    ComponentType::new("WATER", "A sea or a lake, at the entity's height.", fields)
}
