//! The schema that the Blender add-on makes its properties and panels from.

use moonlet_level::{ComponentRegistry, ComponentType, Field, FieldKind, Level};
use serde_json::{Value, json};

use super::{Lines, NOTICE, join};

/// One field a line, so that a change reads well in a review.
pub(super) fn schema() -> String {
    let registry = ComponentRegistry::default();
    let input: Value = serde_json::from_str(moonlet_sim::BUILT_IN_INPUT).unwrap_or_default();
    let mut out = Lines::default();
    out.add(format!("{{\"notice\": {},", json!(NOTICE)));
    out.add(format!("\"builtInInput\": {input},"));
    let sections = [
        ("components", Vec::from_iter(registry.types().iter().map(component))),
        ("row", Level::row_schema().iter().map(described).collect()),
        ("level", Level::settings_schema().iter().map(described).collect()),
    ];
    let section = |(name, fields): (&str, Vec<Value>)| format!("\"{name}\": {}", indented(&fields, 1));
    out.add(sections.map(section).join(",\n") + "}");
    out.0
}

/// The same for a program's own component types.
pub(super) fn added_components(types: &[ComponentType]) -> String {
    let types = Vec::from_iter(types.iter().map(component));
    format!("{{\"format\": 1,\n\"components\": {}}}\n", indented(&types, 1))
}

fn component(it: &ComponentType) -> Value {
    described(&Field::optional_record(&it.name, it.fields.clone(), it.doc))
}

fn indented(fields: &[Value], depth: usize) -> String {
    let line = |field: &Value| {
        let entries = field.as_object().into_iter().flatten();
        let (inner, own): (Vec<_>, Vec<_>) = entries.partition(|(key, _)| *key == "fields");
        let mut own = Vec::from_iter(own.into_iter().map(|(key, value)| format!("\"{key}\": {value}")));
        own.sort_by_key(|entry| (!entry.starts_with("\"name\""), entry.clone()));
        let inner = inner.into_iter().filter_map(|(_, fields)| fields.as_array());
        let inner = inner.map(|fields| format!("\"fields\": {}", indented(fields, depth + 1)));
        format!("\n{}{{{}}}", "  ".repeat(depth), join(own.into_iter().chain(inner)))
    };
    format!("[{}]", Vec::from_iter(fields.iter().map(line)).join(","))
}

/// A list is its item's kind, with `lists` telling how deep that lies.
fn described(field: &Field) -> Value {
    let (mut kind, mut lists) = (&field.kind, 0);
    while let FieldKind::List(item) = kind {
        (kind, lists) = (item, lists + 1);
    }
    let name = match kind {
        FieldKind::Record(_) => "record",
        FieldKind::Quat => "rotation",
        FieldKind::Any => "any",
        other => crate::source::kind_name(other),
    };
    // Through text, an `f32` keeps its short spelling.
    let default: Value = serde_json::from_str(&field.default.to_string()).unwrap_or_default();
    let mut value = json!({
        "name": field.name,
        "kind": name,
        "doc": field.doc,
        "lists": (lists > 0).then_some(lists),
        "default": if name == "record" && default.is_object() { json!({}) } else { default },
        "min": field.min,
        "max": field.max,
        "unit": field.unit,
        "when": (!field.conditions.is_empty()).then_some(&field.conditions),
    });
    match kind {
        FieldKind::Enum(choices) => value["choices"] = json!(choices),
        FieldKind::Record(fields) => value["fields"] = fields.iter().map(described).collect(),
        _ => {}
    }
    value.as_object_mut().into_iter().for_each(|entries| entries.retain(|_, value| !value.is_null()));
    value
}
