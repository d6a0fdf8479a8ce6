use crate::{ComponentType, Field, FieldKind, Unit};

pub(super) fn declare() -> ComponentType {
    let parameter = vec![
        Field::text("name", "", "What scripts and conditions call it."),
        Field::choice(
            "type",
            &["float", "int", "bool", "trigger"],
            "What it holds; a trigger lasts one frame.",
        ),
        Field::optional("default", FieldKind::Any, "The number or switch that it starts with."),
    ];
    let state = vec![
        Field::text("id", "", "What transitions call it."),
        Field::text("clip", "", "The name of the clip that it plays."),
        Field::bool("loop", true, "Starts the clip over at its end."),
        Field::float("speed", 1.0, "Multiplies the clip's speed."),
    ];
    let transition = vec![
        Field::text("from", "", "The id of the state that it leaves."),
        Field::text("to", "", "The id of the state that it enters."),
        Field::float("duration", 0.0, "How long the change takes, in seconds.")
            .unit(Unit::Seconds)
            .at_least(0.0),
        Field::rows("conditions", condition(), "What must all be true; with none it always passes."),
    ];
    let fields = vec![
        Field::text("defaultState", "", "The id of the state to start in; blank is the first."),
        Field::rows("parameters", parameter, "Values that scripts set and conditions test."),
        Field::optional("vars", FieldKind::Any, "This entity's starting values for the parameters, by name."),
        Field::rows("states", state, "The states, each with its clip."),
        Field::rows("transitions", transition, "The ways between states; the first that passes is taken."),
    ];
    ComponentType::new("ANIMATOR", "Chooses the clip to play with a state machine.", fields)
}

fn condition() -> Vec<Field> {
    let kinds = ["param", "clipFinished", "afterSeconds", "input", "message"];
    let comparing = |field: Field| field.when("kind", &["param"]);
    vec![
        Field::choice("kind", &kinds, "What is tested."),
        comparing(Field::text("param", "", "The name of the parameter to compare.")),
        comparing(Field::choice("op", &["GT", "GTE", "LT", "LTE", "EQ", "NEQ"], "The comparison.")),
        // Which of these three a row has tells a reader which to use, so they have no defaults.
        comparing(Field::optional("value", FieldKind::Float, "What a float is compared with.")),
        comparing(Field::optional("intValue", FieldKind::Int, "What an int is compared with.")),
        comparing(Field::optional("boolValue", FieldKind::Bool, "What a bool is compared with.")),
        Field::float("seconds", 0.0, "The least time spent in the state, in seconds.")
            .unit(Unit::Seconds)
            .at_least(0.0)
            .when("kind", &["afterSeconds"]),
        Field::text("action", "", "An action of the default input map.").when("kind", &["input"]),
        Field::choice("phase", &["pressed", "held", "released"], "What that action must be doing.")
            .when("kind", &["input"]),
        Field::text("message", "", "A message that the entity has just had.").when("kind", &["message"]),
    ]
}
