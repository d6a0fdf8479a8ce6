//! Text in the world. Its properties are the fields of its component.

use moonlet_level::{ComponentRegistry, FieldKind, Text};
use moonlet_sim::{FONT_FIELDS, Fault, Value};

use super::attachments::as_in_manifest;
use crate::declaration::{Api, Context, Kind, LabelOf, Type, display};

pub(super) fn declare(api: &mut Api) {
    let class = api.declare(Kind::Label, "An MSDF_TEXT component.");
    let registry = ComponentRegistry::default();
    let fields = registry.get("MSDF_TEXT").into_iter().flat_map(|component| &component.fields);
    for (index, field) in fields.enumerate().filter(|(_, field)| !FONT_FIELDS.contains(&&*field.name)) {
        let value_type = match field.kind {
            FieldKind::Bool => Type::Bool,
            FieldKind::Float => Type::Number,
            FieldKind::Color => Type::Object(Kind::Color),
            _ => Type::Text,
        };
        class
            .property(&field.name, &field.doc, move |cx: &Context, LabelOf(id)| -> Result<Value, Fault> {
                Ok(cx
                    .label_fields(id)?
                    .get(&key(cx, index))
                    .map_or(Value::Nil, |value| value.resolve(&|_| Value::Nil)))
            })
            .writable(move |cx: &Context, LabelOf(id), value: Value| {
                let key = key(cx, index);
                let is_score = &*key == "text" && value.as_number().is_some();
                let value = if is_score { Value::Text(display(cx, &value).into()) } else { value };
                cx.set_label_field(id, &key, &as_in_manifest(cx, &value)?)
            })
            .typed(value_type);
    }
}

/// A member's closure can hold a number, but no text.
fn key(cx: &Context, index: usize) -> Text {
    cx.registry().get("MSDF_TEXT").and_then(|it| Some(it.fields.get(index)?.name.clone())).unwrap_or_default()
}
