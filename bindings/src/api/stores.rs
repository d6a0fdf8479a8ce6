//! `store` and `settings`: what a mod or the game keeps from one run to the next.

use moonlet_level::{Field, FieldKind};
use moonlet_sim::{Fault, PackageId, Value};

use super::data::{as_in_manifest, storable};
use crate::declaration::{Api, Context, Kind, Name, Plain, Table, bad_argument};
use crate::source::kind_name;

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
            Some(cx.stored(cx.acting_for(cx.package), &key))
                .filter(|value| !value.is_nil())
                .unwrap_or(fallback)
        },
    )
    .method(
        "Set(key, value)",
        "Keeps a copy of plain data, which cannot hold an entity. Nil removes the key.",
        |cx: &Context, _: Store, Name(key), Plain(value)| {
            cx.store(cx.acting_for(cx.package), key, storable(&value, "a store")?)
        },
    )
    .method("Keys()", "A new list of its keys, sorted.", |cx: &Context, _: Store| {
        cx.stored_keys(cx.acting_for(cx.package))
    });

    api.declare(
        Kind::Settings,
        "What the calling mod or game declares under `[settings]`. Changes outlive the run. The game may name a mod as `owner`.",
    )
    .method(
        "Get(name, owner)",
        "Its value. It is an error if there is no such setting.",
        |cx: &Context, _: Settings, Name(name), owner| cx.setting(holder(cx, &name, owner)?, &name),
    )
    .method(
        "Set(name, value, owner)",
        "Changes it, or with nil puts back its default, and calls `OnSettingChanged`.",
        |cx: &Context, _: Settings, Name(name), Plain(value), owner| {
            cx.set_setting(holder(cx, &name, owner)?, &name, &as_in_manifest(cx, &value)?)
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

/// A replacement has its mod's own settings too, and those come first.
fn holder(cx: &Context, setting: &str, owner: Option<Name>) -> Result<PackageId, Fault> {
    if owner.is_some() {
        return package(cx, owner);
    }
    let is_own = || {
        let project = cx.project();
        cx.declared(&project, cx.package).is_ok_and(|own| own.settings.iter().any(|it| &*it.name == setting))
    };
    let caller = cx.acting_for(cx.package);
    Ok(if caller != cx.package && is_own() { cx.package } else { caller })
}

/// The game's options screen needs every mod's settings, but a mod has no business with another's.
fn package(cx: &Context, owner: Option<Name>) -> Result<PackageId, Fault> {
    let caller = cx.acting_for(cx.package);
    let Some(Name(name)) = owner else { return Ok(caller) };
    let named = cx.mod_named(&name).ok_or_else(|| bad_argument(format!("there is no mod \"{name}\"")))?;
    let may_reach = named == caller || !caller.is_mod();
    may_reach
        .then_some(named)
        .ok_or_else(|| bad_argument("only the game can reach the settings of another mod"))
}

fn listing(field: &Field) -> Table {
    let options = match &field.kind {
        FieldKind::Enum(options) => Some(Value::List(options.iter().cloned().map(Value::Text).collect())),
        _ => None,
    };
    let always =
        [("name", field.name.clone()), ("label", field.doc.clone()), ("type", kind_name(&field.kind).into())];
    let others = [
        ("default", Some(field.default.resolve(&|_| Value::Nil))),
        ("min", field.min.map(Value::Float)),
        ("max", field.max.map(Value::Float)),
        ("options", options),
    ];
    let others = others.into_iter().filter_map(|(key, value)| Some((key, value?)));
    Table(Value::record(always.map(|(key, text)| (key, Value::Text(text))).into_iter().chain(others)))
}
