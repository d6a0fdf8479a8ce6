use crate::{ComponentType, Field, FieldKind, Unit};

const AXES: [&str; 8] = ["", "x", "y", "z", "xy", "xz", "yz", "xyz"];

pub(super) fn declare() -> ComponentType {
    let dynamic = |field: Field| field.when("bodyType", &["DYNAMIC"]);
    let fields = vec![
        Field::choice(
            "bodyType",
            &["DYNAMIC", "STATIC", "ANIMATED"],
            "Moved by forces, never, or by clips and scripts.",
        ),
        dynamic(
            Field::float("mass", 1.0, "How heavy it is, in kilograms.").unit(Unit::Kilograms).at_least(0.0),
        ),
        Field::float("friction", 0.5, "How well its surface grips; 0 is ice.").at_least(0.0),
        Field::float("restitution", 0.2, "The share of its speed that a bounce keeps.").between(0.0, 1.0),
        dynamic(Field::float("linearDamping", 0.0, "How fast movement dies away, per second.").at_least(0.0)),
        dynamic(Field::float("angularDamping", 0.0, "How fast spin dies away, per second.").at_least(0.0)),
        dynamic(Field::bool("startAsleep", false, "Stays still until something disturbs it.")),
        dynamic(Field::float("gravityScale", 1.0, "Multiplies gravity.")),
        dynamic(Field::bool(
            "continuous",
            false,
            "Keeps a fast body from passing through other moving bodies.",
        )),
        dynamic(
            Field::choice("lockedPosition", &AXES, "The world's axes that it cannot move along.")
                .unit(Unit::Axes),
        ),
        dynamic(
            Field::choice("lockedRotation", &AXES, "The world's axes that it cannot turn about.")
                .unit(Unit::Axes),
        ),
        dynamic(Field::optional(
            "centerOfMassAutoFit",
            FieldKind::Bool,
            "Balances on the meshes' middle if on, or on `centerOfMass` if off.",
        )),
        dynamic(
            Field::optional(
                "centerOfMass",
                FieldKind::Vec3,
                "The balance point in its own space, in metres.",
            )
            .unit(Unit::Metres),
        ),
    ];
    ComponentType::new("RIGIDBODY", "Sets how physics moves the entity.", fields)
}
