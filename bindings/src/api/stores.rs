//! `store` and `settings`: what a mod or the game keeps from one run to the next.

use moonlet_level::Data;
use moonlet_sim::{Fault, Value};

use super::attachments::as_in_manifest;
use crate::declaration::{Api, Context, Kind, Name, Plain, bad_argument, type_name};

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
        "What the calling mod or game declares under `[settings]`. Changes outlive the run.",
    )
    .method(
        "Get(name)",
        "Its value. It is an error if there is no such setting.",
        |cx: &Context, _: Settings, Name(name)| cx.setting(cx.package, &name),
    )
    .method(
        "Set(name, value)",
        "Changes it, or with nil puts back its default, and calls `OnSettingChanged`.",
        |cx: &Context, _: Settings, Name(name), Plain(value)| {
            cx.set_setting(cx.package, &name, &as_in_manifest(cx, &value)?)
        },
    );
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
