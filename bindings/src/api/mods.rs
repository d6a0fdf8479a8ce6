//! `mods` and `events`: how packages find, change and hear each other.

use moonlet_level::{Package, Text};
use moonlet_sim::{Action, BehaviorId, Fault, InnerId, TimerId, Value, Wrapped};

use super::owner;
use crate::declaration::{Api, Context, IntoScript, Kind, Name, OrName, Plain, Type};

super::service!(Mods);
super::service!(Events);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Mods, "The [mods](mods.md) that are running.")
        .property("all", "A new list of them, in load order.", |cx: &Context, _: Mods| Vec::from_iter(cx.project().mods.iter().map(Listing::of)))
        .property("current", "The mod that the calling script belongs to, or the game.", |cx: &Context, _: Mods| {
            cx.declared(&cx.project(), cx.package).map(Listing::of)
        })
        .method("Find(name)", "The mod of that name, if it is running.", |cx: &Context, _: Mods, name: Text| {
            cx.project().mods.iter().find(|package| package.name == name).map(Listing::of)
        })
        .method(
            "Wrap(target, method, wrapper)",
            "Has `wrapper(behavior, inner, …)` called in place of a method or hook, while the calling behavior lasts. \
             `target` is one behavior, or a script's name for all its instances. The mod that loads last is outermost.",
            wrap,
        );

    api.declare(
        Kind::Inner,
        "What a wrapper wraps: the wrappers of earlier mods, and then the method itself.",
    )
    .method(
        "Call(a, b, c, d, e, f)",
        "Calls it and gives its result. With no arguments it gets those that the wrapper got.",
        |cx: &Context, inner: InnerId, Plain(a), Plain(b), Plain(c), Plain(d), Plain(e), Plain(f)| {
            let mut arguments = vec![a, b, c, d, e, f];
            while arguments.pop_if(|last| last.is_nil()).is_some() {}
            cx.call_inner(inner, Some(arguments).filter(|arguments| !arguments.is_empty()))
        },
    );

    api.declare(Kind::Events, "Named events, which the game and every mod can send and hear.")
        .method(
            "On(name, what)",
            "Calls a function or method for each such event, while the calling behavior lasts. It is given the payload and the sender's name.",
            |cx: &Context, _: Events, Name(name), what: Action| cx.subscribe(owner(cx, "a listener")?, name, what),
        )
        .method(
            "Emit(name, payload)",
            "Calls every listener at once, in load order, each with a copy of `payload`.",
            |cx: &Context, _: Events, Name(name), Plain(payload)| cx.emit(cx.package, name, payload),
        );
}

fn wrap(
    cx: &Context,
    _: Mods,
    target: OrName<BehaviorId>,
    Name(method): Name,
    wrapper: Action,
) -> Result<TimerId, Fault> {
    let target = match target {
        OrName::Handle(behavior) => Wrapped::Behavior(behavior),
        OrName::Name(script) => Wrapped::Script(script),
    };
    cx.wrap(owner(cx, "a wrapper")?, target, method, wrapper)
}

struct Listing(Value);

impl Listing {
    fn of(package: &Package) -> Self {
        Self(Value::record([
            ("name", Value::Text(package.name.clone())),
            ("version", Value::Text(package.version().into())),
            ("description", Value::Text(package.description.clone())),
        ]))
    }
}

impl IntoScript for Listing {
    fn script_type() -> Type {
        Type::Record(vec![
            ("name", Type::Text, "As in its `mod.toml`."),
            ("version", Type::Text, "Such as `\"1.2.0\"`."),
            ("description", Type::Text, "One line on what it is."),
        ])
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(self.0)
    }
}
