use crate::{ComponentType, Field, Unit};

pub(crate) const JOINT_AXES: [&str; 6] =
    ["LINEAR_X", "LINEAR_Y", "LINEAR_Z", "ANGULAR_X", "ANGULAR_Y", "ANGULAR_Z"];

pub(super) fn declare() -> ComponentType {
    let kinds = ["HINGE", "FIXED", "BALL", "SLIDER", "SPRING", "CUSTOM", "DISTANCE", "ROPE"];
    let driven = |field: Field| field.when("constraintType", &["HINGE", "SLIDER"]);
    let limiting = |field: Field| field.when("constraintType", &["HINGE", "SLIDER", "SPRING"]);
    let fields = vec![
        Field::choice("constraintType", &kinds, "The movement that the joint leaves free."),
        Field::entity("target", "The other end, which needs a body too."),
        Field::vec3("pivot", [0.0; 3], "Where the joint sits in this entity's space, in metres.")
            .unit(Unit::Metres),
        Field::vec3(
            "axis",
            [0.0, 1.0, 0.0],
            "The line to turn about or slide along, in this entity's space.",
        )
        .unit(Unit::Direction),
        Field::bool("applyObjectScale", true, "Stretches the joint's lengths by the entity's own scale."),
        Field::bool("collision", false, "Lets the two bodies hit each other."),
        driven(Field::bool("useLimits", false, "Keeps the joint between `min` and `max`.")),
        limiting(Field::float(
            "min",
            0.0,
            "The lower limit, in degrees for a hinge and otherwise in metres.",
        )),
        limiting(Field::float(
            "max",
            0.0,
            "The upper limit, in degrees for a hinge and otherwise in metres.",
        )),
        Field::float("stiffness", 100.0, "The spring's pull, in newtons per metre.")
            .at_least(0.0)
            .when("constraintType", &["SPRING"]),
        Field::float("damping", 10.0, "The spring's drag, in newton seconds per metre.")
            .at_least(0.0)
            .when("constraintType", &["SPRING"]),
        driven(Field::bool("motor", false, "Drives a hinge or slider at a steady speed.")),
        driven(Field::float("motorSpeed", 90.0, "The speed to hold, in degrees or metres per second."))
            .when_switch("motor", true),
        driven(Field::float("motorMaxForce", 100.0, "The motor's strength, in newtons or newton metres."))
            .at_least(0.0)
            .when_switch("motor", true),
        Field::vec3("targetPivot", [0.0; 3], "Where the other end is tied in the target's space, in metres.")
            .unit(Unit::Metres)
            .when("constraintType", &["DISTANCE", "ROPE"]),
        Field::float(
            "length",
            0.0,
            "The length of the rod or rope, in metres; 0 is the distance at the start.",
        )
        .unit(Unit::Metres)
        .at_least(0.0)
        .when("constraintType", &["DISTANCE", "ROPE"]),
        Field::float("breakForce", 0.0, "The pull that breaks the joint, in newtons; 0 is unbreakable.")
            .at_least(0.0),
        Field::rows("axes", axis(), "A rule for each axis; one without is free.")
            .when("constraintType", &["CUSTOM"]),
    ];
    ComponentType::new("CONSTRAINT", "Joins the entity's body to another.", fields)
}

fn axis() -> Vec<Field> {
    let sprung = |field: Field| field.at_least(0.0).when("mode", &["spring"]);
    vec![
        Field::choice(
            "axis",
            &JOINT_AXES,
            "A slide or a turn in the joint's frame, whose X is the joint's axis.",
        ),
        Field::choice("mode", &["free", "locked", "limited", "spring"], "How this axis may move."),
        Field::float("min", 0.0, "The lower limit, in metres or degrees.")
            .when("mode", &["limited", "spring"]),
        Field::float("max", 0.0, "The upper limit, in metres or degrees.")
            .when("mode", &["limited", "spring"]),
        sprung(Field::float("stiffness", 100.0, "How hard the spring pulls back.")),
        sprung(Field::float("damping", 10.0, "How fast the spring settles.")),
    ]
}
