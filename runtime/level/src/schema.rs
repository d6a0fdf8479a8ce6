//! Field schemas. One describes a component's field, a scene setting or an `@exposed` variable.

use glam::{Quat, Vec2, Vec3};
use serde::Serialize;

use crate::{Color, Data, Text};

/// The type of a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldKind {
    /// `true` or `false`.
    Bool,
    /// A whole number, which a file may write as `3.0`.
    Int,
    /// A number.
    Float,
    /// Any text.
    Text,
    /// One of these texts.
    Enum(Vec<Text>),
    /// `[x, y]`.
    Vec2,
    /// `[x, y, z]`.
    Vec3,
    /// `[x, y, z, w]`.
    Quat,
    /// `[r, g, b]` or `[r, g, b, a]`, linear.
    Color,
    /// An entity's id, or nothing.
    Entity,
    /// A path relative to the manifest, or nothing.
    File,
    /// Any number of one kind.
    List(Box<FieldKind>),
    /// An object with these fields.
    Record(Vec<Field>),
    /// Whatever the file holds, unchecked.
    Any,
}

impl FieldKind {
    /// An enum of these choices.
    pub fn choice(choices: &[&str]) -> Self {
        Self::Enum(choices.iter().map(|&choice| choice.into()).collect())
    }

    /// A list of this kind.
    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    /// What a field of this kind holds when nothing better is known.
    pub fn empty_value(&self) -> Data {
        match self {
            Self::Bool => Data::Bool(false),
            Self::Int => Data::Int(0),
            Self::Float => Data::Float(0.0),
            Self::Text | Self::File => Data::Text("".into()),
            Self::Enum(choices) => choices.first().cloned().map_or(Data::Nil, Data::Text),
            Self::Vec2 => Data::Vec2(Vec2::ZERO),
            Self::Vec3 => Data::Vec3(Vec3::ZERO),
            Self::Quat => Data::Quat(Quat::IDENTITY),
            Self::Color => Data::Color(Color::WHITE),
            Self::List(_) => Data::List(Vec::new()),
            Self::Entity | Self::Record(_) | Self::Any => Data::Nil,
        }
    }

    /// The kind as a message words it: "must be …".
    pub fn description(&self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Int => "a whole number",
            Self::Float => "a number",
            Self::Text | Self::Enum(_) => "a string",
            Self::Vec2 => "a vector2, [x, y]",
            Self::Vec3 => "a vector3, [x, y, z]",
            Self::Quat => "a rotation, [x, y, z, w]",
            Self::Color => "a color, [r, g, b]",
            Self::Entity => "an entity's id",
            Self::File => "a file's path",
            Self::List(_) => "a list",
            Self::Record(_) => "an object",
            Self::Any => "a value",
        }
    }
}

/// What a field's numbers stand for. An editor shows them so, and turns those that lie in space to its axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// A length, or a point or an offset.
    Metres,
    /// An angle.
    Degrees,
    /// An angle.
    Radians,
    /// A mass.
    Kilograms,
    /// A time.
    Seconds,
    /// The sides of a box, in metres.
    Extents,
    /// A vector whose length is not in metres.
    Direction,
    /// Any of the letters x, y and z.
    Axes,
}

/// A named, typed value with a default.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// The key in the file, and the name that scripts see.
    pub name: Text,
    /// Its type.
    pub kind: FieldKind,
    /// Stands in for a missing or unusable value. `Nil` leaves the field out.
    pub default: Data,
    /// The lowest number allowed, in the field or in its list.
    pub min: Option<f64>,
    /// The highest number allowed.
    pub max: Option<f64>,
    /// The key that older files use.
    pub(crate) former_name: Option<&'static str>,
    /// Earlier fields of the same object, each with the values that it must have for this one to have any effect.
    pub conditions: Vec<(&'static str, Vec<Data>)>,
    /// What its numbers stand for.
    pub unit: Option<Unit>,
    /// One sentence, with the unit.
    pub doc: Text,
}

impl Field {
    /// A field that is left out when the file has no value for it.
    pub fn optional(name: &str, kind: FieldKind, doc: &str) -> Self {
        Self {
            name: name.into(),
            kind,
            default: Data::Nil,
            min: None,
            max: None,
            former_name: None,
            conditions: Vec::new(),
            unit: None,
            doc: doc.into(),
        }
    }

    /// A field of any kind, with a default.
    pub fn new(name: &str, kind: FieldKind, default: Data, doc: &str) -> Self {
        Self { default, ..Self::optional(name, kind, doc) }
    }

    /// A switch.
    pub fn bool(name: &str, default: bool, doc: &str) -> Self {
        Self::new(name, FieldKind::Bool, Data::Bool(default), doc)
    }

    /// A whole number.
    pub fn int(name: &str, default: i64, doc: &str) -> Self {
        Self::new(name, FieldKind::Int, Data::Int(default), doc)
    }

    /// A number.
    pub fn float(name: &str, default: f64, doc: &str) -> Self {
        Self::new(name, FieldKind::Float, Data::Float(default), doc)
    }

    /// Free text.
    pub fn text(name: &str, default: &str, doc: &str) -> Self {
        Self::new(name, FieldKind::Text, Data::Text(default.into()), doc)
    }

    /// One of `choices`. The first is the default.
    pub fn choice(name: &str, choices: &[&str], doc: &str) -> Self {
        let kind = FieldKind::choice(choices);
        let default = kind.empty_value();
        Self::new(name, kind, default, doc)
    }

    /// A point, size or direction.
    pub fn vec3(name: &str, default: [f32; 3], doc: &str) -> Self {
        Self::new(name, FieldKind::Vec3, Data::Vec3(default.into()), doc)
    }

    /// A linear colour.
    pub fn color(name: &str, default: Color, doc: &str) -> Self {
        Self::new(name, FieldKind::Color, Data::Color(default), doc)
    }

    /// A list of `item`, empty by default.
    pub fn list(name: &str, item: FieldKind, doc: &str) -> Self {
        Self::new(name, item.list(), Data::List(Vec::new()), doc)
    }

    /// A list of objects with these fields, empty by default.
    pub fn rows(name: &str, fields: Vec<Self>, doc: &str) -> Self {
        Self::list(name, FieldKind::Record(fields), doc)
    }

    /// A reference that may be left out.
    pub fn entity(name: &str, doc: &str) -> Self {
        Self::optional(name, FieldKind::Entity, doc)
    }

    /// A side file that may be left out.
    pub fn file(name: &str, doc: &str) -> Self {
        Self::optional(name, FieldKind::File, doc)
    }

    /// An object that may be left out.
    pub fn optional_record(name: &str, fields: Vec<Self>, doc: &str) -> Self {
        Self::optional(name, FieldKind::Record(fields), doc)
    }

    /// An object that holds its fields' defaults when the file has none.
    pub fn record(name: &str, fields: Vec<Self>, doc: &str) -> Self {
        let with_default = fields.iter().filter(|field| !field.default.is_nil());
        let default = Data::record(with_default.map(|field| (field.name.clone(), field.default.clone())));
        Self::new(name, FieldKind::Record(fields), default, doc)
    }

    /// Says that the field has an effect only while the earlier field `key` is one of `choices`.
    pub fn when(mut self, key: &'static str, choices: &[&str]) -> Self {
        self.conditions.push((key, choices.iter().map(|&choice| Data::Text(choice.into())).collect()));
        self
    }

    /// Says that the field has an effect only while the earlier switch `key` is `state`.
    pub fn when_switch(mut self, key: &'static str, state: bool) -> Self {
        self.conditions.push((key, vec![Data::Bool(state)]));
        self
    }

    /// Says what its numbers stand for.
    pub fn unit(mut self, unit: Unit) -> Self {
        self.unit = Some(unit);
        self
    }

    /// Sets the lowest number allowed.
    pub fn at_least(mut self, min: f64) -> Self {
        self.min = Some(min);
        self
    }

    /// Sets the lowest and highest numbers allowed.
    pub fn between(mut self, min: f64, max: f64) -> Self {
        self.max = Some(max);
        self.at_least(min)
    }

    /// Also reads the field from the key that older files use.
    pub(crate) fn formerly(mut self, name: &'static str) -> Self {
        self.former_name = Some(name);
        self
    }

    /// `number`, moved into the allowed range.
    pub fn clamp(&self, number: f64) -> f64 {
        number.min(self.max.unwrap_or(f64::INFINITY)).max(self.min.unwrap_or(f64::NEG_INFINITY))
    }
}
