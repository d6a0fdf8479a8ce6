//! `self` in Lua and `this` in Rhai: timers, waits and tweens.

use moonlet_level::{Text, did_you_mean};
use moonlet_sim::{Action, BehaviorId, Ease, Fault, TimeBase, TimerId, Tween, Value};

use crate::declaration::{
    Api, Context, Coroutine, Kind, Options, OptionsOf, Seconds, Type, bad_argument, type_name,
};

pub(super) fn declare(api: &mut Api) {
    api.declare(
        Kind::Behavior,
        "One instance of a script: `self` in Lua and `this` in Rhai. Its timers pause while its entity is \
         inactive, and end with it.",
    )
    .property(
        "entity",
        "What it is attached to. A `main` script has none.",
        |cx: &Context, me: BehaviorId| cx.entity_of(me),
    )
    .property(
        "input",
        "The map that its `@inputMap` names, or else the level's default.",
        |cx: &Context, me: BehaviorId| cx.script_of(me).map(|script| cx.input_map_of(&script)),
    )
    .method(
        "After(seconds, what, options)",
        "Calls a function, or the method of that name, once.",
        |cx: &Context, me: BehaviorId, Seconds(seconds), what: Action, options: Options<Timing>| {
            cx.after(me, seconds, time_base(&options)?, what)
        },
    )
    .method(
        "Every(seconds, what, options)",
        "Calls a function, or the method of that name, again and again, but at most once a frame.",
        |cx: &Context, me: BehaviorId, Seconds(seconds), what: Action, options: Options<Timing>| {
            cx.every(me, seconds, time_base(&options)?, what)
        },
    )
    .method(
        "Wait(seconds, options)",
        "Pauses this hook while the game goes on; with no `seconds`, until the next frame. Not in the three \
         update hooks or `OnDestroy`.",
        |cx: &Context,
         me: BehaviorId,
         seconds: Option<Seconds>,
         options: Options<Timing>,
         Coroutine(rest)| {
            cx.after(me, seconds.map_or(0.0, |it| it.0), time_base(&options)?, Action::Function(rest))
                .map(drop)
        },
    )
    .method(
        "Tween(target, property, goal, seconds, options)",
        "Moves a number, vector, rotation or colour to `goal`. `target` is an entity, a behavior, a control or \
         another handle. It replaces this behavior's earlier tween of the same property.",
        tween,
    );

    api.declare(
        Kind::Timer,
        "What `After`, `Every`, `Tween`, `level:AddUpdater` and an input action's listeners give.",
    )
    .property("pending", "False once it has finished or been cancelled.", |cx: &Context, timer: TimerId| {
        cx.is_pending(timer)
    })
    .method("Cancel()", "Ends it. A tween stops where it is.", |cx: &Context, timer: TimerId| {
        cx.cancel(timer)
    });
}

struct Timing;

impl OptionsOf for Timing {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![("unscaled", Type::Bool, "Ignores `time.scale`, and so runs on while the game is paused.")]
    }
}

struct Tweening;

impl OptionsOf for Tweening {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        let own = [
            ("ease", Type::Text, "The name of a curve in `ease`; `\"linear\"` by default."),
            ("onDone", Type::Action, "Called when the goal is reached."),
        ];
        own.into_iter().chain(Timing::keys()).collect()
    }
}

fn time_base(options: &Options<impl OptionsOf>) -> Result<TimeBase, Fault> {
    Ok(if options.get("unscaled")? == Some(true) { TimeBase::Unscaled } else { TimeBase::Scaled })
}

fn tween(
    cx: &Context,
    me: BehaviorId,
    target: Value,
    property: Text,
    goal: Value,
    Seconds(seconds): Seconds,
    options: Options<Tweening>,
) -> Result<TimerId, Fault> {
    let Value::Reference(target) = target else {
        return Err(bad_argument(format!(
            "Tween: target must be a handle, such as an entity or a behavior, not {}",
            type_name(&target)
        )));
    };
    let ease = options.get::<Text>("ease")?.map(|name| ease_named(&name)).transpose()?.unwrap_or_default();
    let (base, on_done) = (time_base(&options)?, options.get("onDone")?);
    cx.tween(cx.package, me, Tween { target, property, goal, seconds, ease, base, on_done })
}

fn ease_named(name: &str) -> Result<Ease, Fault> {
    Ease::all().find(|(known, _)| known == name).map(|(_, ease)| ease).ok_or_else(|| {
        let names: Vec<String> = Ease::all().map(|(known, _)| known).collect();
        let hint = did_you_mean(name.strip_prefix("ease").unwrap_or(name), names.iter().map(String::as_str));
        Box::new(bad_argument(format!("there is no ease \"{name}\"")).with_hint(hint))
    })
}
