use glam::Quat;

use crate::{ComponentType, Data, Field, FieldKind, Unit};

pub(super) fn declare() -> ComponentType {
    let shapes = ["BOX", "SPHERE", "CAPSULE", "CYLINDER", "CONVEX", "MESH"];
    // Version 4's rows have no `when`, and mean the first.
    let moments = ["TRIGGER_ENTER", "TRIGGER_EXIT", "COLLISION_ENTER", "COLLISION_EXIT"];
    let event = vec![
        Field::choice("when", &moments, "The kind of contact that sends the message."),
        Field::entity("target", "The entity whose behaviors get it."),
        Field::text("message", "", "What `OnMessage` receives, with the other entity as its source."),
        Field::text("filterTag", "", "The tag that the other entity needs; blank lets any pass."),
    ];
    let simple = |field: Field| field.when("shape", &shapes[..4]);
    let manual = |field: Field| field.when_switch("autoFit", false);
    let fields = vec![
        Field::choice("shape", &shapes, "A simple solid, or the meshes' hull or triangles."),
        Field::bool("isTrigger", false, "Reports overlaps and blocks nothing."),
        Field::bool("makeInvisible", false, "Hides the entity and all below it, but keeps the shape."),
        simple(Field::bool("autoFit", true, "Takes the size and centre from the entity's meshes.")),
        manual(Field::vec3("size", [1.0; 3], "The box's side lengths, in metres.").unit(Unit::Extents))
            .when("shape", &["BOX"]),
        manual(Field::float("radius", 0.5, "The round shape's radius, in metres.").unit(Unit::Metres))
            .at_least(0.0)
            .when("shape", &["SPHERE", "CAPSULE", "CYLINDER"]),
        manual(
            Field::float("height", 2.0, "The length from end to end along its upright axis, in metres.")
                .unit(Unit::Metres),
        )
        .at_least(0.0)
        .when("shape", &["CAPSULE", "CYLINDER"]),
        simple(manual(
            Field::vec3("center", [0.0; 3], "The shape's middle in the entity's space, in metres.")
                .unit(Unit::Metres),
        )),
        simple(manual(Field::new(
            "rotation",
            FieldKind::Quat,
            Data::Quat(Quat::IDENTITY),
            "Turns the shape in the entity's space.",
        ))),
        Field::bool("applyObjectScale", true, "Stretches the shape by the entity's own scale."),
        Field::rows("eventMessages", event, "Messages to send on contact.").formerly("events"),
    ];
    ComponentType::new("COLLIDER", "Gives the entity a solid shape or a trigger volume.", fields)
}
