//! Values in words, the same in both languages.

use moonlet_sim::{Handle, Simulation, Value};

use super::{Kind, Type};

/// A value's type, as a message words it: "not …".
pub(crate) fn type_name(value: &Value) -> String {
    let of = |kind| Type::Object(kind).description();
    match value {
        Value::Nil => "nil".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => format!("the number {number}"),
        Value::Float(number) => format!("the number {number}"),
        Value::Text(text) => format!("the string {:?}", text.chars().take(40).collect::<String>()),
        Value::Vec2(_) => of(Kind::Vec2),
        Value::Vec3(_) => of(Kind::Vec3),
        Value::Quat(_) => of(Kind::Quat),
        Value::Color(_) => of(Kind::Color),
        Value::Reference(handle) => Kind::pack(handle).map_or("a function".to_owned(), |(kind, _)| of(kind)),
        Value::List(_) | Value::Table(_) => "a table".to_owned(),
    }
}

/// How both languages print a value. The world is asked for the names behind handles.
pub(crate) fn display(simulation: &Simulation, value: &Value) -> String {
    let call = |kind: Kind, parts: &[f32]| {
        // Adding zero turns -0 into 0.
        let parts: Vec<String> = parts.iter().map(|part| (part + 0.0).to_string()).collect();
        format!("{}({})", kind.name(), parts.join(", "))
    };
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Nil => "nil".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Vec2(vector) => call(Kind::Vec2, &vector.to_array()),
        Value::Vec3(vector) => call(Kind::Vec3, &vector.to_array()),
        Value::Quat(rotation) => call(Kind::Quat, &rotation.to_array()),
        Value::Color(color) => call(Kind::Color, &color.to_array()),
        Value::Reference(Handle::Entity(entity)) => {
            let world = simulation.world();
            format!(
                "Entity({}{})",
                world.name(*entity),
                if world.contains(*entity) { "" } else { ", destroyed" }
            )
        }
        Value::Reference(Handle::Behavior(id)) => {
            format!(
                "Behavior({})",
                simulation.script_of(*id).map_or("ended".into(), |script| script.name.clone())
            )
        }
        Value::Reference(handle) => Kind::pack(handle).map_or("function", |(kind, _)| kind.name()).to_owned(),
        Value::List(items) => {
            format!("{{{}}}", join(items.iter().map(|item| display(simulation, item)).collect()))
        }
        Value::Table(entries) => {
            let entry = |(key, value): &(Value, Value)| {
                let key = key
                    .as_text()
                    .map_or_else(|| format!("[{}]", display(simulation, key)), |key| key.to_string());
                format!("{key} = {}", display(simulation, value))
            };
            format!("{{{}}}", join(entries.iter().map(entry).collect()))
        }
    }
}

/// The start of a text that may be of any length.
pub(crate) fn shortened(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
