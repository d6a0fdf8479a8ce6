//! `entity.animation`, and morphs.

use moonlet_level::Text;
use moonlet_sim::{Action, Animation, Entity, Fault, PlayOptions};

use super::owner;
use crate::declaration::{
    AnimationOf, Api, Bounded, Class, Context, Coroutine, Frame, FromScript, Kind, Name, Options, OptionsOf,
    Seconds, Share, Type, bad_argument,
};

const LAYERS: i64 = 8;

pub(super) fn declare(api: &mut Api) {
    let class = api
        .declare(Kind::Animation, "An entity's [clips](animation.md), and its ANIMATOR. A `layer` that is left out is 0.")
        .property("entity", "Whose it is.", |AnimationOf(entity)| entity)
        .property("clips", "A new list of their names.", |cx: &Context, it| read(cx, it, |it| Vec::from_iter(it.clips().cloned())))
        .property("clip", "The one that layer 0 plays, or has played to its end.", |cx: &Context, it| {
            read(cx, it, |it| it.progress(0).map(|(clip, ..)| clip.clone()))
        })
        .property("time", "The seconds into that clip. Writing it seeks.", |cx: &Context, it| {
            read(cx, it, |it| it.progress(0).map_or(0.0, |(_, time, _)| time))
        })
        .writable(|cx: &Context, AnimationOf(entity), Seconds(time)| cx.animation(entity, |it| it.seek(0, time)))
        .property("speed", "Multiplies the speed of all its clips.", |cx: &Context, it| read(cx, it, |it| it.speed))
        .writable(|cx: &Context, it, Bounded::<f32>(speed)| read(cx, it, |it| it.speed = speed))
        .property("paused", "Holds its pose, its fades and its ANIMATOR.", |cx: &Context, it| read(cx, it, |it| it.is_paused))
        .writable(|cx: &Context, it, is_paused: bool| read(cx, it, |it| it.is_paused = is_paused))
        .method(
            "Play(clip, options)",
            "Plays a clip in place of its layer's. If the layer is playing it already, it goes on, so this may be called in every frame.",
            |cx: &Context, it, Name(clip), options| play(cx, it, &clip, 0.0, &options),
        )
        .method("CrossFade(clip, seconds, options)", "The same, but it takes over gradually.", |cx: &Context, it, Name(clip), Seconds(fade), options| {
            play(cx, it, &clip, fade, &options)
        })
        .method(
            "Stop(seconds, layer)",
            "Ends a layer's clip, or with no `layer` all of them, at once or with a fade. What they moved goes back to rest.",
            |cx: &Context, it, fade: Option<Seconds>, layer: Option<Layer>| read(cx, it, |it| it.stop(layer.map(|it| it.0), fade.map_or(0.0, |it| it.0))),
        )
        .method("Seek(seconds, layer)", "Puts a layer's clip at that time, with no events on the way.", |cx: &Context, AnimationOf(entity), Seconds(time), layer| {
            cx.animation(entity, |it| it.seek(number(layer), time))
        })
        .method(
            "SetWeight(layer, weight, seconds)",
            "Changes how much a layer's clip covers of the layers below, at once or over time.",
            |cx: &Context, AnimationOf(entity), Layer(layer), Share(weight), fade: Option<Seconds>| {
                cx.animation(entity, |it| it.set_weight(layer, weight, fade.map_or(0.0, |it| it.0)))
            },
        )
        .method("IsPlaying(clip)", "Whether any layer is still going with that clip, or with any.", |cx: &Context, AnimationOf(entity), clip: Option<Text>| {
            cx.animation(entity, |it| it.is_playing(clip.as_deref()))
        })
        .method("GetDuration(clip)", "In seconds.", |cx: &Context, AnimationOf(entity), Name(clip)| cx.animation(entity, |it| it.duration(&clip)))
        .method(
            "Wait(layer)",
            "Pauses this hook until the layer's clip ends, comes round or is replaced. Rhai has `onDone`.",
            |cx: &Context, AnimationOf(entity), layer, Coroutine(rest)| cx.await_clip(owner(cx, "a wait")?, entity, number(layer), Action::Function(rest)),
        )
        .method(
            "AddEvent(clip, seconds, name)",
            "Has `OnAnimationEvent` called each time that the clip passes that moment.",
            |cx: &Context, AnimationOf(entity), Name(clip), Seconds(time), Name(name)| cx.animation(entity, |it| it.add_event(clip, time, name)),
        );
    declare_animator(class);
}

fn declare_animator(class: &mut Class) {
    class
        .property("currentState", "The id of the ANIMATOR's state.", |cx: &Context, it| {
            read(cx, it, |it| it.state().map(Text::from))
        })
        .method(
            "SetFloat(name, value)",
            "Sets a parameter of the ANIMATOR.",
            |cx: &Context, it, name, Bounded::<f32>(value)| {
                parameter(cx, (it, name), &["float"], Some(value.into())).map(drop)
            },
        )
        .method("SetInt(name, value)", "The same.", |cx: &Context, it, name, value: i64| {
            parameter(cx, (it, name), &["int", "float"], Some(value as f64)).map(drop)
        })
        .method("SetBool(name, value)", "The same.", |cx: &Context, it, name, value: bool| {
            parameter(cx, (it, name), &["bool"], Some(value.into())).map(drop)
        })
        .method(
            "SetTrigger(name)",
            "Sets a trigger, until the ANIMATOR has next looked at it.",
            |cx: &Context, it, name| parameter(cx, (it, name), &["trigger"], Some(1.0)).map(drop),
        )
        .method("GetFloat(name)", "A parameter's value.", |cx: &Context, it, name| {
            parameter(cx, (it, name), &["float", "int"], None)
        })
        .method("GetInt(name)", "The same.", |cx: &Context, it, name| {
            parameter(cx, (it, name), &["int"], None).map(|value| value as i64)
        })
        .method("GetBool(name)", "The same, also of a trigger.", |cx: &Context, it, name| {
            parameter(cx, (it, name), &["bool", "trigger"], None).map(|value| value != 0.0)
        });
}

pub(super) fn declare_on_entity(entity: &mut Class) {
    entity
        .property("animation", "Its clips, or those of the rig below it. Nil if there are none.", |cx: &Context, entity: Entity| {
            cx.animation_holder(entity).map(|holder| holder.map(AnimationOf))
        })
        .method("GetAnimation(clip)", "The same, but nil unless it has that clip.", |cx: &Context, entity: Entity, clip: Option<Text>| {
            let has_clip = |&holder: &Entity| clip.as_ref().is_none_or(|clip| cx.animation(holder, |it| it.duration(clip)).is_ok());
            cx.animation_holder(entity).map(|holder| holder.filter(has_clip).map(AnimationOf))
        })
        .property("morphs", "The names of the shape keys of its mesh and of all below it.", |cx: &Context, entity: Entity| cx.world().morphs(entity))
        .method("GetMorph(name)", "The weight of the first of that name.", |cx: &Context, entity: Entity, Name(name)| cx.world().morph(entity, &name))
        .method(
            "SetMorph(name, weight)",
            "Sets each of that name: 0 is off and 1 is full. A clip that plays it sets it again before `OnLateUpdate`.",
            |cx: &Context, entity: Entity, Name(name), Bounded::<f32>(weight)| cx.world_mut().set_morph(entity, &name, weight),
        );
}

fn read<T>(
    cx: &Context,
    AnimationOf(entity): AnimationOf,
    work: impl FnOnce(&mut Animation) -> T,
) -> Result<T, Fault> {
    cx.animation(entity, |animation| Ok(work(animation)))
}

/// Gives a parameter's value, after setting it if there is a new one.
fn parameter(
    cx: &Context,
    (AnimationOf(entity), Name(name)): (AnimationOf, Name),
    types: &[&str],
    new: Option<f64>,
) -> Result<f64, Fault> {
    cx.animation(entity, |animation| {
        let value = animation.parameter(&name, types)?;
        *value = new.unwrap_or(*value);
        Ok(*value)
    })
}

fn play(
    cx: &Context,
    AnimationOf(entity): AnimationOf,
    clip: &str,
    fade: f64,
    given: &Options<Playing>,
) -> Result<(), Fault> {
    let mut options = PlayOptions::default();
    (options.fade, options.layer, options.mask) = (fade, number(given.get("layer")?), given.get("mask")?);
    options.loops = given.get("loop")?.unwrap_or_default();
    options.speed = given.get::<Bounded<f32>>("speed")?.map_or(1.0, f32::from);
    options.weight = given.get::<Share>("weight")?.map_or(1.0, f32::from);
    options.from = given.get::<Seconds>("from")?.map(|it| it.0);
    let on_done =
        given.get::<Action>("onDone")?.map(|action| owner(cx, "onDone").map(|owner| (owner, action)));
    cx.play_clip(entity, clip, &options, on_done.transpose()?)
}

struct Playing;

impl OptionsOf for Playing {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("loop", Type::Bool, "Starts over at the end. Without it the last pose holds."),
            ("speed", Type::Number, "1 by default. Below 0 it plays backwards."),
            (
                "from",
                Type::Number,
                "The seconds to start at. With this, a clip that is playing starts again.",
            ),
            ("layer", Type::Int, "From 0 to 7. Higher layers cover lower ones."),
            ("weight", Type::Number, "How much it covers, from 0 to 1."),
            ("mask", Type::Object(Kind::Entity), "Moves only this bone and those below it."),
            ("onDone", Type::Action, "Called if it gets to its end."),
        ]
    }
}

struct Layer(u8);

fn number(layer: Option<Layer>) -> u8 {
    layer.map_or(0, |layer| layer.0)
}

impl FromScript for Layer {
    fn script_type() -> Type {
        Type::Int
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        let layer = i64::read(frame, index)?;
        let refuse = || bad_argument(format!("must be from 0 to {}, not {layer}", LAYERS - 1));
        (0..LAYERS).contains(&layer).then_some(Self(layer as u8)).ok_or_else(refuse)
    }
}
