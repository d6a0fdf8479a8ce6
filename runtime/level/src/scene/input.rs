//! Input maps: named actions, and the keys and pad controls behind them.

use crate::{Field, FieldKind};

pub(super) fn declare() -> Field {
    let action = vec![
        Field::text("name", "", "What scripts call it."),
        Field::choice("type", &["BUTTON", "VALUE", "PASSTHROUGH"], "When it starts, is performed and ends."),
        Field::choice("controlType", &["BUTTON", "AXIS", "VECTOR2"], "The kind of value that it gives."),
        Field::rows("bindings", binding(), "Its controls; the one pushed furthest counts."),
    ];
    let map = vec![
        Field::text("name", "", "What scripts call it."),
        Field::rows("actions", action, "The things that the player can do."),
    ];
    let fields = vec![Field::rows("maps", map, "Groups of actions that are switched on and off together.")];
    Field::optional_record("inputActions", fields, "Replaces the built-in input map.")
}

/// A binding is one control, or a composite of several.
fn binding() -> Vec<Field> {
    let part = |name| Field::optional_record(name, control(), &format!("The control for {name}."));
    let parts = ["positive", "negative", "up", "down", "left", "right"].map(part).into();
    let composites = FieldKind::choice(&["1DAXIS", "2DVECTOR"]);
    let mut fields = control();
    fields.extend([
        Field::optional("composite", composites, "Makes an axis of two parts, or a vector of four."),
        Field::optional_record("parts", parts, "The composite's controls; a missing one gives 0."),
    ]);
    fields
}

fn control() -> Vec<Field> {
    let on_pad = |field: Field| field.when("device", &["GAMEPAD"]);
    vec![
        Field::choice("device", &["KEYBOARD", "GAMEPAD", "MOUSE"], "Where the control is."),
        Field::optional(
            "control",
            FieldKind::Text,
            "The control's name on its device, or a pad's `button`, `axis` or `stick`.",
        ),
        on_pad(Field::int("index", 0, "The number of the button, axis or stick.").at_least(0.0)),
        Field::float("scale", 1.0, "Multiplies its value."),
        Field::choice(
            "axisHalf",
            &["NONE", "POSITIVE", "NEGATIVE"],
            "Reads one half of a pad's axis or of the wheel, as a positive value.",
        )
        .when("device", &["GAMEPAD", "MOUSE"]),
    ]
}
