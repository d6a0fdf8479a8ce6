//! Buttons that stand in the world, and the panels that arrange those among their children.

use crate::{ComponentType, Field, Unit};

pub(super) fn declare() -> Vec<ComponentType> {
    let text = || Field::text("text", "", "The words on the button.");
    let image = || Field::file("image", "A picture on the button.");
    let resolution = Field::int("contentResolution", 512, "The side of its face's texture, in pixels.")
        .between(1.0, 16_384.0);
    let holographic =
        || vec![text(), image(), Field::text("tooltip", "", "Shown while the pointer rests on it.")];
    let vertical = Field::bool("vertical", false, "Makes a column, not a row.");
    let radius = || {
        Field::float("radius", 5.0, "The radius of the curve, in metres.").unit(Unit::Metres).at_least(0.0)
    };
    let iterations = Field::int("iterations", 100, "How many rounds push the controls apart.").at_least(0.0);
    vec![
        control("GUI3D_BUTTON", "A solid button.", vec![text(), image(), resolution]),
        control("GUI3D_HOLO", "A glowing flat button.", holographic()),
        control("GUI3D_TOUCH_HOLO", "A glowing flat button made for touch.", holographic()),
        control("GUI3D_MESH", "Makes a button of the entity's own mesh.", Vec::new()),
        ComponentType::new("GUI3D_STACK", "Lines child controls up.", vec![margin(), vertical]),
        grid("GUI3D_PLANE", "Lays child controls out in a flat grid.", None),
        grid("GUI3D_SPHERE", "Lays child controls out on a sphere.", Some(radius())),
        grid("GUI3D_CYLINDER", "Lays child controls out on a cylinder.", Some(radius())),
        grid("GUI3D_SCATTER", "Spreads child controls out at random.", Some(iterations)),
    ]
}

fn control(name: &str, doc: &'static str, mut fields: Vec<Field>) -> ComponentType {
    let event = vec![
        Field::entity("target", "The entity whose behaviors get the message."),
        Field::text("message", "", "What `OnMessage` receives."),
    ];
    fields.push(Field::rows("events", event, "Messages to send on a click."));
    ComponentType::new(name, doc, fields)
}

fn grid(name: &str, doc: &'static str, extra: Option<Field>) -> ComponentType {
    let mut fields = vec![
        margin(),
        Field::int("columns", 10, "How many controls go across, unless `rows` is set.").at_least(0.0),
        Field::int("rows", 0, "How many controls go down; 0 is as many as needed.").at_least(0.0),
    ];
    fields.extend(extra);
    ComponentType::new(name, doc, fields)
}

fn margin() -> Field {
    Field::float("margin", 0.02, "The gap between controls, in metres.").unit(Unit::Metres)
}
