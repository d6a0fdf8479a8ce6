use crate::{ComponentType, Field, Unit};

pub(super) fn declare() -> ComponentType {
    let level = vec![
        Field::float("distance", 0.0, "How far from the camera this level takes over, in metres.")
            .unit(Unit::Metres)
            .at_least(0.0),
        Field::bool("autoLod", false, "Simplifies the entity's own mesh, in place of showing a target."),
        Field::float("quality", 0.5, "The share of the triangles to keep.")
            .between(0.0, 1.0)
            .when_switch("autoLod", true),
        Field::bool("optimizeMesh", false, "Not used: meshes are always tidied.")
            .when_switch("autoLod", true),
        Field::entity("target", "An entity with no components, whose mesh stands in.")
            .when_switch("autoLod", false),
    ];
    let fields = vec![Field::rows("levels", level, "The stand-ins, nearest first.")];
    ComponentType::new("LOD", "Draws simpler meshes from afar.", fields)
}
