use crate::{ComponentType, Field, Unit};

pub(super) fn declare() -> ComponentType {
    let fields = vec![
        Field::float("radius", 0.0, "The capsule's radius, in metres; 0 fits the meshes.")
            .unit(Unit::Metres)
            .at_least(0.0),
        Field::float("height", 0.0, "The capsule's height, in metres; 0 fits the meshes.")
            .unit(Unit::Metres)
            .at_least(0.0),
        Field::float("stepHeight", 0.35, "The highest ledge that it walks onto, in metres.")
            .unit(Unit::Metres)
            .at_least(0.0),
        Field::float("maxSlope", 50.0, "The steepest slope that it stands on, in degrees.")
            .unit(Unit::Degrees)
            .between(0.0, 89.0),
        Field::float("snapDistance", 0.3, "The deepest drop that it follows without falling, in metres.")
            .unit(Unit::Metres)
            .at_least(0.0),
        Field::float("mass", 80.0, "How heavy it is, in kilograms.").unit(Unit::Kilograms).at_least(0.0),
        Field::float("pushForce", 400.0, "How hard it pushes dynamic bodies, in newtons.").at_least(0.0),
        Field::float("gravityScale", 1.0, "Multiplies gravity; 0 lets it fly or climb."),
    ];
    ComponentType::new("CHARACTER", "Makes the entity an upright capsule that scripts walk about.", fields)
}
