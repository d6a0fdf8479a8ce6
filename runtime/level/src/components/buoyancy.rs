use crate::{ComponentType, Field};

pub(super) fn declare() -> ComponentType {
    let rate = |name, default, doc| Field::float(name, default, doc).between(0.0, 1000.0);
    let fields = vec![
        Field::float("density", 0.0, "In kilograms a cubic metre; 0 is its mass over its colliders' volume.")
            .between(0.0, 100_000.0),
        rate("drag", 1.5, "How fast water stops it along its own X and Y, per second."),
        rate("forwardDrag", 1.5, "The same along its Z. A boat has far less of this."),
        rate("angularDrag", 1.5, "How fast water stops its spin, per second."),
    ];
    ComponentType::new("BUOYANCY", "Lets a dynamic body float in WATER.", fields)
}
