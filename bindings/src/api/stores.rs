//! `store` and `settings`: what a mod or the game keeps from one run to the next.

use moonlet_level::{Data, Field, FieldKind};
use moonlet_sim::{Fault, PackageId, Value};

use super::attachments::as_in_manifest;
use crate::declaration::{Api, Context, Kind, Name, Plain, Table, bad_argument, type_name};

super::service!(Store);
super::service!(Settings);

pub(super) fn declare(api: &mut Api) {
    api.declare(
        Kind::Store,
        "Values that outlive the run. The game and each mod have a store of their own, of up to 1 MB.",
    )
    .method(
        "Get(key, fallback)",
        "A copy of the value, or `fallback` if there is none.",
        |cx: &Context, _: Store, Name(key), Plain(fallback)| {
            Some(cx.stored(cx.package, &key)).filter(|value| !value.is_nil()).unwrap_or(fallback)
        },
    )
    .method(
        "Set(key, value)",
        "Keeps a copy of plain data, which cannot hold an entity. Nil removes the key.",
        |cx: &Context, _: Store, Name(key), Plain(value)| cx.store(cx.package, key, storable(&value)?),
    )
    .method("Keys()", "A new list of its keys, sorted.", |cx: &Context, _: Store| cx.stored_keys(cx.package));

    api.declare(
        Kind::Settings,
        "What the calling mod or game declares under `[settings]`. Changes outlive the run. The game may name a mod as `owner`.",
    )
    .method(
        "Get(name, owner)",
        "Its value. It is an error if there is no such setting.",
        |cx: &Context, _: Settings, Name(name), owner| cx.setting(package(cx, owner)?, &name),
    )
    .method(
        "Set(name, value, owner)",
        "Changes it, or with nil puts back its default, and calls `OnSettingChanged`.",
        |cx: &Context, _: Settings, Name(name), Plain(value), owner| {
            cx.set_setting(package(cx, owner)?, &name, &as_in_manifest(cx, &value)?)
        },
    )
    .method(
        "List(owner)",
        "A table for each: its `name`, `label`, `type` and `default`, and any `min`, `max` and `options`.",
        |cx: &Context, _: Settings, owner| -> Result<Vec<Table>, Fault> {
            Ok(cx.declared(&cx.project(), package(cx, owner)?)?.settings.iter().map(listing).collect())
        },
    );
}

/// The game's options screen needs every mod's settings, but a mod has no business with another's.
fn package(cx: &Context, owner: Option<Name>) -> Result<PackageId, Fault> {
    let Some(Name(name)) = owner else { return Ok(cx.package) };
    let named = cx.mod_named(&name).ok_or_else(|| bad_argument(format!("there is no mod \"{name}\"")))?;
    let may_reach = named == cx.package || !cx.package.is_mod();
    may_reach
        .then_some(named)
        .ok_or_else(|| bad_argument("only the game can reach the settings of another mod"))
}

fn listing(field: &Field) -> Table {
    let (kind, options) = match &field.kind {
        FieldKind::Bool => ("bool", None),
        FieldKind::Int => ("int", None),
        FieldKind::Float => ("float", None),
        FieldKind::Color => ("color", None),
        FieldKind::Enum(options) => {
            ("enum", Some(Value::List(options.iter().cloned().map(Value::Text).collect())))
        }
        _ => ("string", None),
    };
    let always = [("name", field.name.clone()), ("label", field.doc.clone()), ("type", kind.into())];
    let others = [
        ("default", Some(field.default.resolve(&|_| Value::Nil))),
        ("min", field.min.map(Value::Float)),
        ("max", field.max.map(Value::Float)),
        ("options", options),
    ];
    let others = others.into_iter().filter_map(|(key, value)| Some((key, value?)));
    Table(Value::record(always.map(|(key, text)| (key, Value::Text(text))).into_iter().chain(others)))
}

fn storable(value: &Value) -> Result<Data, Fault> {
    fn check(value: &Value) -> Result<(), Fault> {
        let is_finite = match value {
            Value::Reference(_) => {
                return Err(bad_argument(format!("a store cannot hold {}", type_name(value))));
            }
            Value::List(items) => return items.iter().try_for_each(check),
            Value::Table(entries) => {
                return entries.iter().try_for_each(|(key, value)| check(key).and_then(|()| check(value)));
            }
            Value::Float(number) => number.is_finite(),
            Value::Vec2(vector) => vector.is_finite(),
            Value::Vec3(vector) => vector.is_finite(),
            Value::Quat(rotation) => rotation.is_finite(),
            Value::Color(color) => color.to_array().iter().all(|part| part.is_finite()),
            _ => true,
        };
        if is_finite { Ok(()) } else { Err(bad_argument("a store cannot hold NaN or infinity")) }
    }
    check(value).map(|()| value.resolve(&|_| Data::Nil))
}
