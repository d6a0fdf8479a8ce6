//! `audio`, and sounds.

use moonlet_level::{Data, Problem, did_you_mean};
use moonlet_sim::{Action, Ending, Entity, Fault, MAX_PITCH, Sound, SoundOptions};

use super::owner;
use crate::declaration::{
    Amount, Api, Context, Coroutine, FromScript, Kind, Name, Options, OptionsOf, Point, Seconds, SoundOf,
    Type, Warned,
};

super::service!(Audio);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Audio, "[Sounds](sound.md) that need no component, and the buses.")
        .method("Play(file, options)", "Plays a WAV, Ogg or MP3 file, named as a prefab is. It is heard everywhere unless it is given a place.", play)
        .property("buses", "`master`, `music`, `effects`, and each other that a sound has named.", |cx: &Context, _: Audio| cx.buses())
        .method("GetVolume(bus)", "1 unless it was set.", |cx: &Context, _: Audio, Name(bus)| cx.bus_volume(&bus))
        .method("SetVolume(bus, volume)", "Multiplies the volume of all its sounds, in this and later levels. `master` has them all.", |cx: &Context, _: Audio, Name(bus), Amount(volume)| {
            let hint = Some(cx.buses()).filter(|buses| !buses.contains(&bus)).and_then(|buses| did_you_mean(&bus, buses.iter().map(|it| &**it)));
            let warning = hint.map(|hint| Problem::warning("unknown-bus", format!("no sound is on a bus \"{bus}\"")).with_hint(hint));
            cx.set_bus_volume(&bus, volume).map(|()| Warned((), warning))
        });

    api.declare(
        Kind::Sound,
        "An AUDIO component, or what `audio:Play` gives. Once that is gone, using it does nothing.",
    )
    .property("playing", "Whether it is started, and neither paused nor over.", |cx: &Context, it| {
        with(cx, it, |it| it.is_playing())
    })
    .property("duration", "The file's length in seconds.", |cx: &Context, it| {
        with(cx, it, |it| it.duration())
    })
    .property("time", "The seconds into the file. Writing it seeks.", |cx: &Context, it| {
        with(cx, it, |it| it.time)
    })
    .writable(|cx: &Context, it, Seconds(time)| with(cx, it, |it| it.seek(time)))
    .property("volume", "1 is the file's own.", |cx: &Context, it| with(cx, it, |it| it.volume()))
    .writable(|cx: &Context, it, Amount(volume)| with(cx, it, |it| it.fade_to(volume, 0.0)))
    .property("pitch", "Multiplies its speed and pitch, up to 16.", |cx: &Context, it| {
        with(cx, it, |it| it.pitch)
    })
    .writable(|cx: &Context, it, Amount(pitch)| with(cx, it, |it| it.pitch = pitch.min(MAX_PITCH)))
    .property("looping", "Whether it starts over at its end.", |cx: &Context, it| with(cx, it, |it| it.loops))
    .writable(|cx: &Context, it, loops: bool| with(cx, it, |it| it.loops = loops))
    .property("bus", "Whose volume it follows.", |cx: &Context, it| with(cx, it, |it| it.bus.clone()))
    .method(
        "Play(seconds)",
        "Goes on if it is paused, and else starts from the beginning. It fades in over `seconds`.",
        |cx: &Context, it, fade| with(cx, it, |it| it.play(seconds(fade))),
    )
    .method("Pause()", "Keeps its place.", |cx: &Context, it| with(cx, it, Sound::pause))
    .method("Stop(seconds)", "Ends it, at once or after fading out.", |cx: &Context, it, fade| {
        with(cx, it, |it| it.stop(seconds(fade)))
    })
    .method(
        "FadeTo(volume, seconds)",
        "Changes `volume` gradually.",
        |cx: &Context, it, Amount(volume), Seconds(fade)| with(cx, it, |it| it.fade_to(volume, fade)),
    )
    .method(
        "OnDone(what)",
        "Calls a function or method once, if it next plays to its end. It replaces what this behavior asked for before.",
        |cx: &Context, SoundOf(id), what: Action| {
            cx.await_sound(owner(cx, "a listener")?, (id, Ending::Finished), what)
        },
    )
    .method(
        "Wait()",
        "Pauses this hook until it ends or is stopped.",
        |cx: &Context, SoundOf(id), Coroutine(rest)| {
            cx.await_sound(owner(cx, "a wait")?, (id, Ending::Any), Action::Function(rest))
        },
    );
}

fn with<T: Default>(cx: &Context, SoundOf(id): SoundOf, work: impl FnOnce(&mut Sound) -> T) -> T {
    cx.sound(id, work).unwrap_or_default()
}

fn seconds(given: Option<Seconds>) -> f64 {
    given.map_or(0.0, |it| it.0)
}

fn play(cx: &Context, _: Audio, Name(file): Name, given: Options<Playing>) -> Result<SoundOf, Fault> {
    let mut options = SoundOptions::default();
    options.entity = given.get::<Entity>("entity")?;
    options.position = given.get("position")?.map(|Point(it)| it);
    (options.fade, options.persists) =
        (seconds(given.get("fade")?), given.get("persist")?.unwrap_or_default());
    let mut fields = Vec::from_iter(given.get("loop")?.map(|loops| ("loop", Data::Bool(loops))));
    fields.extend(given.get::<Name>("bus")?.map(|Name(bus)| ("bus", Data::Text(bus))));
    for (key, field) in [("volume", "volume"), ("pitch", "playbackRate"), ("maxDistance", "maxDistance")] {
        fields.extend(given.get::<Amount>(key)?.map(|amount| (field, Data::Float(amount.0.into()))));
    }
    let on_done = given.get::<Action>("onDone")?;
    let id = cx.play_sound(cx.package, &file, &Data::record(fields), &options)?;
    on_done.map(|action| cx.await_sound(owner(cx, "onDone")?, (id, Ending::Finished), action)).transpose()?;
    Ok(SoundOf(id))
}

struct Playing;

impl OptionsOf for Playing {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("volume", Type::Number, "1 by default."),
            ("pitch", Type::Number, "1 by default."),
            ("loop", Type::Bool, "Plays until it is stopped, or the calling behavior ends."),
            ("bus", Type::Text, "`\"effects\"` by default."),
            ("position", Point::script_type(), "The place that it comes from."),
            ("entity", Type::Object(Kind::Entity), "Or what it follows."),
            ("maxDistance", Type::Number, "How far from there it is heard; 50 by default."),
            ("fade", Type::Number, "The seconds that it fades in for."),
            (
                "persist",
                Type::Bool,
                "Outlives the level. If the file is playing so already, that sound is given.",
            ),
            ("onDone", Type::Action, "Called if it plays to its end."),
        ]
    }
}
