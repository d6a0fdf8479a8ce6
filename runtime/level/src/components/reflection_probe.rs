use crate::{ComponentType, Field, FieldKind, Unit};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::int("cubeSize", 512, "The side of each captured face, in pixels.").between(1.0, 4096.0),
        Field::int("refreshRate", 0, "Frames from one capture to the next; 0 captures once.").at_least(0.0),
        Field::bool("refreshOnMove", false, "Captures again whenever it has moved."),
        Field::file(
            "panorama",
            "A picture to reflect in place of a capture, in any layout that a sky may have.",
        ),
        Field::bool(
            "boxProjection",
            true,
            "Takes what it reflects to lie on its volume, as a room's walls do.",
        ),
        Field::bool("generateMipMaps", true, "Not used: rough surfaces always blur it."),
        Field::bool("renderAll", true, "Captures everything but the excluded entities."),
        Field::list("renderExcludes", FieldKind::Entity, "The entities to leave out.")
            .when_switch("renderAll", true),
        Field::list("renderList", FieldKind::Entity, "The only entities to capture.")
            .when_switch("renderAll", false),
        Field::choice("influenceShape", &["BOX", "SPHERE"], "The shape of the space that it serves."),
        Field::vec3(
            "influenceSize",
            [4.0; 3],
            "That space's side lengths, in metres; the first is a sphere's diameter.",
        )
        .unit(Unit::Extents),
        Field::vec3("influenceOffset", [0.0; 3], "That space's middle, in metres from the entity.")
            .unit(Unit::Metres),
        Field::int("priority", 0, "Where probes overlap, the highest is used."),
        Field::bool("realTimeFiltering", true, "Not used: rough surfaces always blur it."),
        Field::choice("realTimeFilteringQuality", &["MEDIUM", "LOW", "HIGH"], "Not used.")
            .when_switch("realTimeFiltering", true),
    ];
    ComponentType::new(
        "REFLECTION_PROBE",
        "Captures the surroundings for nearby surfaces to reflect.",
        fields,
    )
}
