//! Gives raw JSON the types of a schema, and reports what does not fit.

use glam::{Quat, Vec2, Vec3};

use super::{Names, Reader};
use crate::problem::excerpt;
use crate::{Color, Data, Field, FieldKind, Problem, Text, closest, did_you_mean};

/// Each search for a likely id looks at the whole level, so a flood of problems goes without.
const MAX_ID_SEARCHES: usize = 20;
/// Blender keeps numbers as `f32`, so one at the end of its range can lie this share beyond it.
const ROUNDING_NOISE: f64 = 1e-6;

impl<'a> Reader<'a> {
    /// Reads the object at the cursor. Missing and unusable values give way to defaults, and keys
    /// that the schema lacks are kept, unless the caller reads them as `other_keys`.
    pub(crate) fn record(&mut self, fields: &[Field], raw: &Data, other_keys: &[&str]) -> Data {
        let mut entries = Vec::with_capacity(fields.len());
        let was_stale = self.is_stale;
        for field in fields {
            self.is_stale |= !is_relevant(field, &entries);
            let value = self.field_of(raw, field).unwrap_or_else(|| field.default.clone());
            self.is_stale = was_stale;
            if !value.is_nil() {
                entries.push((Data::Text(field.name.clone()), value));
            }
        }
        let known = || {
            let names = fields.iter().flat_map(|field| [Some(&*field.name), field.former_name]).flatten();
            names.chain(other_keys.iter().copied())
        };
        for (key, value) in raw.fields().filter(|(key, _)| !known().any(|name| name == &***key)) {
            let problem =
                Problem::warning("unknown-field", format!("the field \"{key}\" has no meaning here"));
            self.at_key(key.clone(), |reader| reader.report(problem.with_hint(did_you_mean(key, known()))));
            entries.push((Data::Text(key.clone()), value.clone()));
        }
        Data::Table(entries)
    }

    /// Reads one field of the object at the cursor. Gives nothing if it is missing or unusable.
    pub fn field_of(&mut self, object: &Data, field: &Field) -> Option<Data> {
        let (key, raw) = match object.get(&field.name) {
            Some(raw) => (field.name.clone(), raw),
            None => (field.former_name?.into(), object.get(field.former_name?)?),
        };
        // Exporters write null for "none" and "off", and for a file that was missing.
        let may_be_null =
            field.default.is_nil() || matches!(field.kind, FieldKind::File | FieldKind::Record(_));
        if raw.is_nil() && may_be_null {
            return None;
        }
        self.at_key(key, |reader| reader.value(field, &field.kind, raw))
    }

    fn value(&mut self, field: &Field, kind: &FieldKind, raw: &Data) -> Option<Data> {
        let value = match (kind, raw) {
            (FieldKind::Any, _)
            | (FieldKind::Bool, Data::Bool(_))
            | (FieldKind::Text | FieldKind::File, Data::Text(_))
            | (FieldKind::Entity, Data::Nil) => Some(raw.clone()),
            // Not every whole number survives a trip through `f64`.
            (FieldKind::Int, &Data::Int(number)) if field.clamp(number as f64) == number as f64 => {
                Some(raw.clone())
            }
            (FieldKind::Int, _) => raw
                .as_number()
                .filter(|number| number.fract() == 0.0)
                .map(|number| Data::Int(self.in_range(field, number) as i64)),
            (FieldKind::Float, _) => raw.as_number().map(|number| Data::Float(self.in_range(field, number))),
            (FieldKind::Enum(choices), Data::Text(text)) => return self.choice(field, choices, text),
            (FieldKind::Vec2, _) => numbers(raw).map(Vec2::from_array).map(Data::Vec2),
            (FieldKind::Vec3, _) => numbers(raw).map(Vec3::from_array).map(Data::Vec3),
            (FieldKind::Quat, _) => numbers(raw)
                .and_then(|parts| glam::Vec4::from_array(parts).try_normalize())
                .map(|unit| Data::Quat(Quat::from_vec4(unit))),
            (FieldKind::Color, _) => numbers(raw)
                .map(Color::from_array)
                .or_else(|| numbers(raw).map(|[r, g, b]| Color::rgb(r, g, b)))
                .map(Data::Color),
            (FieldKind::Entity, Data::Text(id)) => Some(self.reference(id)),
            (FieldKind::List(item), Data::List(items)) => Some(self.list(field, item, items)),
            (FieldKind::Record(fields), Data::Table(_)) => Some(self.record(fields, raw, &[])),
            _ => None,
        };
        if value.is_none() {
            self.wrong_type(&field.name, kind, raw);
        }
        value
    }

    /// An unusable item keeps its position, since lists are often read side by side.
    fn list(&mut self, field: &Field, kind: &FieldKind, items: &[Data]) -> Data {
        let read = |(index, item)| {
            self.at_index(index, |reader| reader.value(field, kind, item))
                .unwrap_or_else(|| kind.empty_value())
        };
        Data::List(items.iter().enumerate().map(read).collect())
    }

    fn in_range(&mut self, field: &Field, number: f64) -> f64 {
        let allowed = field.clamp(number);
        let is_noise =
            number.fract() != 0.0 && (allowed - number).abs() <= ROUNDING_NOISE * allowed.abs().max(1.0);
        if allowed != number && !is_noise {
            let range = match (field.min, field.max) {
                (Some(min), Some(max)) => format!("between {min} and {max}"),
                (Some(min), None) => format!("at least {min}"),
                (None, _) => format!("at most {allowed}"),
            };
            let message = format!("\"{}\" is {number}, but must be {range}", field.name);
            self.report(
                Problem::warning("out-of-range", message).with_hint(format!("{allowed} is used instead")),
            );
        }
        allowed
    }

    fn choice(&mut self, field: &Field, choices: &[Text], text: &Text) -> Option<Data> {
        if choices.contains(text) {
            return Some(Data::Text(text.clone()));
        }
        let message = format!("\"{}\" is \"{text}\", but must be one of {}", field.name, choices.join(", "));
        let hint = did_you_mean(text, choices.iter().map(|choice| &**choice));
        self.report(Problem::error("unknown-choice", message).with_hint(hint));
        None
    }

    fn reference(&mut self, id: &Text) -> Data {
        match self.names {
            _ if id.is_empty() => Data::Nil,
            Some(names) if !names.contains_key(id) => {
                let hint = self.likely_object(id, names);
                let problem =
                    Problem::warning("dangling-reference", format!("no object has the id \"{id}\""));
                let fallback = "the object may have been deleted, or disabled in renders".to_owned();
                self.report(problem.with_hint(hint.unwrap_or(fallback)));
                Data::Nil
            }
            _ => Data::Reference(id.clone()),
        }
    }

    /// A dangling id is often a mistyped one, or the object's name.
    fn likely_object(&mut self, id: &str, names: &'a Names) -> Option<String> {
        if self.is_stale || self.id_searches == MAX_ID_SEARCHES {
            return None;
        }
        self.id_searches += 1;
        if self.sorted_names.is_empty() {
            self.sorted_names.extend(names.iter().map(|(id, name)| (&**id, &**name)));
            self.sorted_names.sort_unstable();
        }
        let objects = &self.sorted_names;
        let near = if objects.iter().any(|&(_, name)| name == id) {
            id
        } else {
            closest(id, objects.iter().flat_map(|&(id, name)| [id, name]))?
        };
        let (id, name) = objects.iter().find(|&&(id, name)| id == near || name == near)?;
        Some(format!("did you mean \"{id}\", the id of \"{}\"?", excerpt(name)))
    }

    /// Reports that the value at the cursor is not of the `expected` kind.
    pub(crate) fn wrong_type(&mut self, name: &str, expected: &FieldKind, raw: &Data) {
        let found = excerpt(&raw.to_string());
        let message = format!("\"{name}\" must be {}, not {found}", expected.description());
        self.report(Problem::error("wrong-type", message).with_hint(likely_value(expected, raw)));
    }
}

fn numbers<const COUNT: usize>(raw: &Data) -> Option<[f32; COUNT]> {
    let items: &[Data; COUNT] = raw.items().try_into().ok()?;
    let numbers = items.each_ref().map(|item| item.as_number().map_or(f32::NAN, |number| number as f32));
    numbers.iter().all(|number| number.is_finite()).then_some(numbers)
}

fn is_relevant(field: &Field, earlier: &[(Data, Data)]) -> bool {
    field.conditions.iter().all(|(key, values)| {
        let mode = earlier.iter().find(|(name, _)| name.as_text().is_some_and(|name| &**name == *key));
        mode.is_none_or(|(_, mode)| values.contains(mode))
    })
}

fn likely_value(expected: &FieldKind, raw: &Data) -> Option<String> {
    let unquoted = raw.as_text().and_then(|text| serde_json::from_str::<Data>(&text.to_lowercase()).ok());
    let meant = match (expected, unquoted.as_ref().unwrap_or(raw)) {
        (FieldKind::Float, number @ (Data::Int(_) | Data::Float(_))) => number.to_string(),
        (FieldKind::Int, number) => number.as_number()?.round().to_string(),
        (FieldKind::Bool, Data::Bool(value)) => value.to_string(),
        (FieldKind::Bool, number) => (number.as_number()? != 0.0).to_string(),
        (FieldKind::Text, Data::Int(_) | Data::Float(_) | Data::Bool(_)) => format!("\"{raw}\""),
        (FieldKind::List(_), Data::Nil) => "[]".to_owned(),
        (FieldKind::List(_), _) => format!("[{}]", excerpt(&raw.to_string())),
        _ => return None,
    };
    Some(format!("did you mean {meant}?"))
}
