//! A script's values as the data that components, settings and stores hold.

use moonlet_level::Data;
use moonlet_sim::{Fault, Handle, Value};

use crate::declaration::{Context, bad_argument, is_table, type_name};

/// A script's table as the fields of a component.
pub(super) fn fields_of(cx: &Context, fields: &Value) -> Result<Data, Fault> {
    if !fields.is_nil() && !is_table(fields) {
        return Err(bad_argument(format!("the fields must be a table, not {}", type_name(fields))));
    }
    as_in_manifest(cx, fields)
}

/// A value as a manifest would write it, so that one schema checks both.
pub(super) fn as_in_manifest(cx: &Context, value: &Value) -> Result<Data, Fault> {
    let numbers = |parts: &[f32]| {
        as_in_manifest(cx, &Value::List(parts.iter().map(|&part| Value::Float(part.into())).collect()))
    };
    Ok(match value {
        Value::Float(number) if !number.is_finite() => {
            return Err(bad_argument(format!("a field must be finite, not {number}")));
        }
        Value::Vec2(vector) => numbers(&vector.to_array())?,
        Value::Vec3(vector) => numbers(&vector.to_array())?,
        Value::Quat(rotation) => numbers(&rotation.to_array())?,
        Value::Color(color) => numbers(&color.to_array())?,
        Value::Reference(Handle::Entity(entity)) => Data::Text(cx.world().id(*entity)),
        Value::Reference(_) => return Err(bad_argument(format!("a field cannot hold {}", type_name(value)))),
        Value::List(items) => {
            Data::List(items.iter().map(|item| as_in_manifest(cx, item)).collect::<Result<_, _>>()?)
        }
        Value::Table(entries) => {
            let entry =
                |(key, value): &(Value, Value)| Ok((as_in_manifest(cx, key)?, as_in_manifest(cx, value)?));
            Data::Table(entries.iter().map(entry).collect::<Result<_, Fault>>()?)
        }
        plain => plain.resolve(&|_| Data::Nil),
    })
}

/// `holder` is what a message calls the place that it is for.
pub(super) fn storable(value: &Value, holder: &str) -> Result<Data, Fault> {
    fn check(value: &Value, holder: &str) -> Result<(), Fault> {
        let is_finite = match value {
            Value::Reference(_) => {
                return Err(bad_argument(format!("{holder} cannot hold {}", type_name(value))));
            }
            Value::List(items) => return items.iter().try_for_each(|item| check(item, holder)),
            Value::Table(entries) => {
                return entries
                    .iter()
                    .try_for_each(|(key, value)| check(key, holder).and_then(|()| check(value, holder)));
            }
            Value::Float(number) => number.is_finite(),
            Value::Vec2(vector) => vector.is_finite(),
            Value::Vec3(vector) => vector.is_finite(),
            Value::Quat(rotation) => rotation.is_finite(),
            Value::Color(color) => color.to_array().iter().all(|part| part.is_finite()),
            _ => true,
        };
        if is_finite { Ok(()) } else { Err(bad_argument(format!("{holder} cannot hold NaN or infinity"))) }
    }
    check(value, holder).map(|()| value.resolve(&|_| Data::Nil))
}
