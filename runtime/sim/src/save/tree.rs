//! Scripts' values as JSON, with nothing lost. What JSON lacks is an object whose one key starts with `$`.

use std::fmt;

use glam::{Quat, Vec2, Vec3};
use moonlet_level::{Color, Data, Text};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use super::Name;

/// The reader stops at 128 levels of JSON, so what is deeper than this is written as nil.
const MAX_DEPTH: usize = 100;

type Named = Data<Name>;

/// A value, with names in place of its handles.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Tree(pub(crate) Named);

impl Tree {
    /// For data that holds no handle.
    pub(crate) fn plain<Reference>(data: &Data<Reference>) -> Self {
        Self(data.resolve(&|_| Data::Nil))
    }

    pub(crate) fn to_plain<Reference>(&self) -> Data<Reference> {
        self.0.resolve(&|_| Data::Nil)
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Branch(&self.0, 0).serialize(out)
    }
}

/// A part of a tree, and how deep in JSON it is.
struct Branch<'a>(&'a Named, usize);

impl Serialize for Branch<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let &Self(value, depth) = self;
        let is_plain_key = |key: &Named| key.as_text().is_some_and(|key| !key.starts_with('$'));
        match value {
            _ if depth > MAX_DEPTH => out.serialize_unit(),
            Data::Nil => out.serialize_unit(),
            Data::Bool(value) => value.serialize(out),
            Data::Int(number) => number.serialize(out),
            Data::Float(number) if number.is_finite() => number.serialize(out),
            Data::Float(number) => out.collect_map([("$float", number.to_string())]),
            Data::Text(text) => text.serialize(out),
            Data::Vec2(vector) => out.collect_map([("$vec2", vector.to_array().map(Part))]),
            Data::Vec3(vector) => out.collect_map([("$vec3", vector.to_array().map(Part))]),
            Data::Quat(rotation) => out.collect_map([("$quat", rotation.to_array().map(Part))]),
            Data::Color(color) => out.collect_map([("$color", color.to_array().map(Part))]),
            Data::Reference(name) => out.collect_map([("$", name)]),
            Data::List(items) => out.collect_seq(items.iter().map(|item| Branch(item, depth + 1))),
            Data::Table(entries) if entries.iter().all(|(key, _)| is_plain_key(key)) => {
                out.collect_map(value.fields().map(|(key, field)| (key, Branch(field, depth + 1))))
            }
            Data::Table(entries) => {
                let pairs = entries.iter().map(|(key, value)| [key, value].map(|it| Branch(it, depth + 3)));
                out.collect_map([("$table", Vec::from_iter(pairs))])
            }
        }
    }
}

/// One number of a vector, a rotation or a colour.
struct Part(f32);

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() {
            self.0.serialize(out)
        } else {
            Tree(Data::Float(self.0.into())).serialize(out)
        }
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(TreeVisitor).map(Self)
    }
}

struct TreeVisitor;

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = Named;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a script's value")
    }

    fn visit_unit<E>(self) -> Result<Named, E> {
        Ok(Data::Nil)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Named, E> {
        Ok(Data::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Named, E> {
        Ok(Data::Int(value))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Named, E> {
        value.try_into().map(Data::Int).map_err(E::custom)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Named, E> {
        Ok(Data::Float(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Named, E> {
        Ok(Data::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Named, A::Error> {
        let mut items = Vec::new();
        while let Some(Tree(item)) = input.next_element()? {
            items.push(item);
        }
        Ok(Data::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Named, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = input.next_key::<Text>()? {
            return Ok(match &*key {
                "$" => Data::Reference(input.next_value()?),
                "$float" => Data::Float(input.next_value::<String>()?.parse().map_err(Error::custom)?),
                "$vec2" => Data::Vec2(Vec2::from_array(parts(input.next_value()?))),
                "$vec3" => Data::Vec3(Vec3::from_array(parts(input.next_value()?))),
                "$quat" => Data::Quat(Quat::from_array(parts(input.next_value()?))),
                "$color" => Data::Color(Color::from_array(parts(input.next_value()?))),
                "$table" => {
                    let pairs = input.next_value::<Vec<(Tree, Tree)>>()?.into_iter();
                    Data::Table(pairs.map(|(key, value)| (key.0, value.0)).collect())
                }
                _ => {
                    entries.push((Data::Text(key), input.next_value::<Tree>()?.0));
                    continue;
                }
            });
        }
        Ok(Data::Table(entries))
    }
}

fn parts<const COUNT: usize>(numbers: [Tree; COUNT]) -> [f32; COUNT] {
    numbers.map(|number| number.0.as_number().unwrap_or_default() as f32)
}
