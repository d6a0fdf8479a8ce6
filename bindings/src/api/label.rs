//! Text in the world. Its properties are the fields of its component.

use moonlet_level::ComponentRegistry;
use moonlet_sim::{FONT_FIELDS, Value};

use super::component_fields::{FieldOf, type_of};
use super::data::as_in_manifest;
use crate::declaration::{Api, Context, Kind, LabelOf, display};

pub(super) fn declare(api: &mut Api) {
    let class = api.declare(Kind::Label, "An MSDF_TEXT component.");
    let registry = ComponentRegistry::default();
    let fields = registry.get("MSDF_TEXT").into_iter().flat_map(|component| &component.fields);
    for (index, field) in fields.enumerate().filter(|(_, field)| !FONT_FIELDS.contains(&&*field.name)) {
        let of = FieldOf("MSDF_TEXT", index);
        class
            .property(&field.name, &field.doc, move |cx: &Context, LabelOf(id)| {
                cx.label_fields(id).map(|fields| of.read(cx, &fields))
            })
            .writable(move |cx: &Context, LabelOf(id), value: Value| {
                let key = of.name(cx);
                let is_score = &*key == "text" && value.as_number().is_some();
                let value = if is_score { Value::Text(display(cx, &value).into()) } else { value };
                cx.set_label_field(id, &key, &as_in_manifest(cx, &value)?)
            })
            .typed(type_of(&field.kind));
    }
}
