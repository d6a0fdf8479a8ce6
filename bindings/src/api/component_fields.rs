//! What the handles share whose properties are the fields of a component.

use moonlet_level::{Data, FieldKind, Text};
use moonlet_sim::Value;

use crate::declaration::{Context, Kind, Type};

/// A component type, and the place of one of its fields. A member's closure can hold a number, but no name.
#[derive(Clone, Copy)]
pub(super) struct FieldOf(pub(super) &'static str, pub(super) usize);

impl FieldOf {
    pub(super) fn name(self, cx: &Context) -> Text {
        cx.registry().get(self.0).and_then(|it| Some(it.fields.get(self.1)?.name.clone())).unwrap_or_default()
    }

    /// Its value among a component's `fields`.
    pub(super) fn read(self, cx: &Context, fields: &Data) -> Value {
        fields.get(&self.name(cx)).map_or(Value::Nil, |value| value.resolve(&|_| Value::Nil))
    }
}

pub(super) fn type_of(kind: &FieldKind) -> Type {
    match kind {
        FieldKind::Bool => Type::Bool,
        FieldKind::Int => Type::Int,
        FieldKind::Float => Type::Number,
        FieldKind::Color => Type::Object(Kind::Color),
        _ => Type::Text,
    }
}
