//! The file that keeps a package's stored values and settings between runs.

use std::collections::BTreeMap;

use glam::{Quat, Vec2, Vec3};

use crate::{Color, Data, Problem, Text};

const FORMAT: i64 = 1;

/// What a package has stored.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Store {
    /// What its scripts put there. No value holds a reference.
    pub values: BTreeMap<Text, Data>,
    /// The settings that have been changed.
    pub settings: BTreeMap<Text, Data>,
}

impl Store {
    /// Reads a store's file.
    pub fn parse(text: &str) -> Result<Self, Box<Problem>> {
        let text = text.trim_start_matches('\u{feff}');
        let root: Data =
            serde_json::from_str(text).map_err(|error| crate::json::syntax_problem(&error, text))?;
        match root.get("format") {
            Some(Data::Int(1..=FORMAT)) => {}
            Some(Data::Int(format)) => {
                let message = format!("this store has format {format}, and this player reads up to {FORMAT}");
                return Err(Box::new(Problem::error("unknown-version", message)));
            }
            _ => return Err(Box::new(Problem::error("missing-field", "this store has no \"format\""))),
        }
        let section = |key| {
            root.get(key)
                .into_iter()
                .flat_map(Data::fields)
                .map(|(key, it)| (key.clone(), decode(it)))
                .collect()
        };
        Ok(Self { values: section("values"), settings: section("settings") })
    }

    /// The file's text.
    pub fn to_text(&self) -> String {
        let section = |entries: &BTreeMap<Text, Data>| {
            Data::record(entries.iter().map(|(key, it)| (key.clone(), encode(it))))
        };
        let root = Data::record([
            ("format", Data::Int(FORMAT)),
            ("settings", section(&self.settings)),
            ("values", section(&self.values)),
        ]);
        format!("{root}\n")
    }
}

/// What JSON has no form for becomes an object whose only key starts with `$`.
fn encode(value: &Data) -> Data {
    let tagged = |tag: &str, inner| Data::record([(tag, inner)]);
    match value {
        Data::Vec2(_) => tagged("$vec2", value.clone()),
        Data::Vec3(_) => tagged("$vec3", value.clone()),
        Data::Quat(_) => tagged("$quat", value.clone()),
        Data::Color(_) => tagged("$color", value.clone()),
        Data::List(items) => Data::List(items.iter().map(encode).collect()),
        Data::Table(entries)
            if entries.iter().all(|(key, _)| key.as_text().is_some_and(|key| !key.starts_with('$'))) =>
        {
            Data::Table(entries.iter().map(|(key, value)| (key.clone(), encode(value))).collect())
        }
        Data::Table(entries) => tagged(
            "$table",
            Data::List(entries.iter().flat_map(|(key, value)| [encode(key), encode(value)]).collect()),
        ),
        plain => plain.clone(),
    }
}

fn decode(value: &Data) -> Data {
    let entries = match value {
        Data::List(items) => return Data::List(items.iter().map(decode).collect()),
        Data::Table(entries) => entries,
        plain => return plain.clone(),
    };
    if let [(Data::Text(tag), Data::List(items))] = entries.as_slice() {
        let numbers: Vec<f32> =
            items.iter().filter_map(Data::as_number).map(|number| number as f32).collect();
        match (&**tag, numbers.as_slice()) {
            ("$vec2", &[x, y]) => return Data::Vec2(Vec2::new(x, y)),
            ("$vec3", &[x, y, z]) => return Data::Vec3(Vec3::new(x, y, z)),
            ("$quat", &[x, y, z, w]) => return Data::Quat(Quat::from_xyzw(x, y, z, w)),
            ("$color", &[r, g, b]) => return Data::Color(Color::rgb(r, g, b)),
            ("$color", &[r, g, b, a]) => return Data::Color(Color { r, g, b, a }),
            ("$table", _) => {
                return Data::Table(
                    items.as_chunks().0.iter().map(|[key, value]| (decode(key), decode(value))).collect(),
                );
            }
            _ => {}
        }
    }
    Data::Table(entries.iter().map(|(key, value)| (key.clone(), decode(value))).collect())
}
