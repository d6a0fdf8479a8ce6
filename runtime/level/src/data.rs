//! Plain data: what manifests hold, and what crosses between scripts.

use std::fmt;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Color;

/// Immutable text that is cheap to clone.
pub type Text = Arc<str>;

/// A tree of values. In a file a `Reference` is an entity's id; in a running world it is a handle.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the variants name themselves")]
pub enum Data<Reference = Text> {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Text),
    Vec2(Vec2),
    Vec3(Vec3),
    Quat(Quat),
    Color(Color),
    Reference(Reference),
    List(Vec<Self>),
    /// Keys with their values, in a repeatable order.
    Table(Vec<(Self, Self)>),
}

impl<Reference> Data<Reference> {
    /// A table with text keys.
    pub fn record<Key: Into<Text>>(fields: impl IntoIterator<Item = (Key, Self)>) -> Self {
        Self::Table(fields.into_iter().map(|(key, value)| (Self::Text(key.into()), value)).collect())
    }

    /// A copy of a record with one field replaced, or left out if `value` is nil.
    pub fn with_field(&self, key: &str, value: Self) -> Self
    where
        Reference: Clone,
    {
        let others = self.fields().filter(|(name, _)| &***name != key);
        let own = (!value.is_nil()).then(|| (key.into(), value));
        Self::record(others.map(|(name, it)| (name.clone(), it.clone())).chain(own))
    }

    /// The value under `key`, if this is a table that has it. The last of a repeated key wins.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.fields().rev().find(|(name, _)| &***name == key).map(|(_, value)| value)
    }

    /// The entries of a table that have text keys.
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = (&Text, &Self)> {
        let entries = if let Self::Table(entries) = self { entries.as_slice() } else { &[] };
        entries.iter().filter_map(|(key, value)| Some((key.as_text()?, value)))
    }

    /// The items of a list. Anything else has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Whether this is nothing.
    pub fn is_nil(&self) -> bool {
        matches!(self, Self::Nil)
    }

    /// The value, if it is true or false.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The value, if it is a number of either kind.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The value, if it is text.
    pub fn as_text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The value, if it is a 3D vector.
    pub fn as_vec3(&self) -> Option<Vec3> {
        if let Self::Vec3(vector) = self { Some(*vector) } else { None }
    }

    /// The value, if it is a colour.
    pub fn as_color(&self) -> Option<Color> {
        if let Self::Color(color) = self { Some(*color) } else { None }
    }

    /// About how many bytes it takes.
    pub fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::Table(entries) => {
                    entries.iter().map(|(key, value)| key.weight() + value.weight()).sum()
                }
                other => other.items().iter().map(Self::weight).sum(),
            }
    }

    /// Whether the two are equal, counting `2` and `2.0` as one number.
    pub fn is_like(&self, other: &Self) -> bool
    where
        Reference: PartialEq,
    {
        self == other || self.as_number().is_some_and(|number| other.as_number() == Some(number))
    }

    /// A copy in which each reference is whatever `resolve` gives for it.
    pub fn resolve<Other>(&self, resolve: &impl Fn(&Reference) -> Data<Other>) -> Data<Other> {
        match self {
            Self::Nil => Data::Nil,
            Self::Bool(value) => Data::Bool(*value),
            Self::Int(value) => Data::Int(*value),
            Self::Float(value) => Data::Float(*value),
            Self::Text(value) => Data::Text(value.clone()),
            Self::Vec2(value) => Data::Vec2(*value),
            Self::Vec3(value) => Data::Vec3(*value),
            Self::Quat(value) => Data::Quat(*value),
            Self::Color(value) => Data::Color(*value),
            Self::Reference(reference) => resolve(reference),
            Self::List(items) => Data::List(items.iter().map(|item| item.resolve(resolve)).collect()),
            Self::Table(entries) => Data::Table(
                entries.iter().map(|(key, value)| (key.resolve(resolve), value.resolve(resolve))).collect(),
            ),
        }
    }
}

/// Shorthands for the fields of a checked record, where one that is missing is blank.
impl Data {
    pub(crate) fn text_at(&self, key: &str) -> &str {
        self.get(key).and_then(Self::as_text).map_or("", |text| text)
    }

    pub(crate) fn items_at(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    pub(crate) fn number_at(&self, key: &str) -> Option<f64> {
        self.get(key)?.as_number()
    }

    pub(crate) fn flag_at(&self, key: &str) -> Option<bool> {
        self.get(key)?.as_bool()
    }
}

/// As JSON, for messages.
impl fmt::Display for Data {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// Writes the manifest's encodings: vectors and colours are arrays, and a reference is its id.
impl Serialize for Data {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nil => out.serialize_unit(),
            Self::Bool(value) => value.serialize(out),
            Self::Int(value) => value.serialize(out),
            Self::Float(value) => value.serialize(out),
            Self::Text(text) | Self::Reference(text) => text.serialize(out),
            Self::Vec2(value) => value.serialize(out),
            Self::Vec3(value) => value.serialize(out),
            Self::Quat(value) => value.serialize(out),
            Self::Color(color) if color.a == 1.0 => [color.r, color.g, color.b].serialize(out),
            Self::Color(color) => color.to_array().serialize(out),
            Self::List(items) => items.serialize(out),
            Self::Table(entries) => {
                let mut map = out.serialize_map(Some(entries.len()))?;
                for (key, value) in entries {
                    match key {
                        Self::Text(key) | Self::Reference(key) => map.serialize_entry(key, value)?,
                        other => map.serialize_entry(&other.to_string(), value)?,
                    }
                }
                map.end()
            }
        }
    }
}

/// Reads untyped JSON. A [`Field`](crate::Field) then gives it a type.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Data, E> {
        Ok(Data::Nil)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Data, E> {
        Ok(Data::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Data, E> {
        Ok(Data::Int(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Data, E> {
        Ok(i64::try_from(value).map_or(Data::Float(value as f64), Data::Int))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Data, E> {
        Ok(Data::Float(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Data, E> {
        Ok(Data::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Data, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = input.next_element()? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Data::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Data, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = input.next_entry()? {
            entries.push(entry);
        }
        entries.shrink_to_fit();
        Ok(Data::Table(entries))
    }
}
