use crate::{Color, ComponentType, Field, Unit};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::text("text", "", "The words to show."),
        Field::float("size", 1.0, "The height of an em, in metres.").unit(Unit::Metres).at_least(0.0),
        Field::file("font", "A TTF or OTF font. With no font of either kind, the built-in one is used."),
        Field::file("fontJson", "A distance-field font's glyph table, as BMFont JSON."),
        Field::file("fontTexture", "That font's image, as a PNG."),
        Field::color("color", Color::WHITE, "The colour of the letters."),
        Field::float("thickness", 0.0, "Makes the letters bolder above 0 and thinner below.")
            .between(-0.5, 0.5),
        Field::bool("billboard", false, "Always faces the camera."),
        Field::bool("billboardScreenProjected", false, "Keeps one size on screen at any distance.")
            .when_switch("billboard", true),
        Field::bool("ignoreDepth", false, "Shows through whatever is in front."),
        Field::color("strokeColor", Color::from_array([0.0; 4]), "The colour of the outline."),
        Field::float("strokeInset", 0.0, "How far the outline reaches into the letters.").at_least(0.0),
        Field::float("strokeOutset", 0.0, "How far the outline reaches out of the letters.").at_least(0.0),
        Field::choice("textAlign", &["center", "left", "right"], "How the lines are lined up."),
        Field::float("maxWidth", 0.0, "Where lines wrap, in font units; 0 is never.").at_least(0.0),
        Field::float("lineHeight", 1.0, "Multiplies the distance between lines.").at_least(0.0),
        Field::float("letterSpacing", 1.0, "The room between letters, in font units."),
    ];
    ComponentType::new("MSDF_TEXT", "Shows text in the world that stays sharp at any size.", fields)
}
