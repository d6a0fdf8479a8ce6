use crate::{ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let side = |name, doc| Field::int(name, 1024, doc).between(1.0, 16_384.0).when("mode", &["MESH"]);
    let fields = vec![
        Field::file("file", "The JSON file of the layout."),
        Field::choice(
            "mode",
            &["FULLSCREEN", "MESH"],
            "Covers the window, or is painted on the entity's mesh.",
        ),
        Field::bool("foreground", true, "Draws over the scene, not behind it.").when("mode", &["FULLSCREEN"]),
        side("width", "The texture's width, in pixels."),
        side("height", "The texture's height, in pixels."),
    ];
    ComponentType::new("GUI", "Shows a 2D interface.", fields)
}
