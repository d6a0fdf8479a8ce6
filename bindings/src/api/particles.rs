//! Particle effects.

use glam::{DAffine3, Quat};
use moonlet_particles::Emitter;
use moonlet_sim::{Fault, Particles};

use super::data::fields_of;
use crate::declaration::{Amount, Api, Context, Kind, ParticlesOf, Plain, Point, Rotation, bad_argument};

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Particles, "A PARTICLE component, or what `level:SpawnParticles` gives. Once that is gone, using it does nothing.")
        .property("emitting", "Whether more particles are to come.", |cx: &Context, it| with(cx, it, |it| it.is_emitting()))
        .property("alive", "Whether it is emitting, or any of its particles may still live.", |cx: &Context, it| with(cx, it, |it| it.is_alive()))
        .property("rate", "Particles a second.", |cx: &Context, it| with(cx, it, |it| it.emitters.first().map_or(0.0, Emitter::rate)))
        .writable(|cx: &Context, it, Amount(rate)| each(cx, it, |emitter| emitter.set_rate(rate)))
        .property("emitted", "How many it has been asked for so far, whether or not there was room.", |cx: &Context, it| {
            with(cx, it, |it| it.emitters.iter().map(|emitter| emitter.progress().births() as i64).fold(0, i64::saturating_add))
        })
        .method("Play()", "Starts from the beginning, with its burst.", |cx: &Context, it| each(cx, it, Emitter::start))
        .method("Stop()", "Emits no more. Those that live go on.", |cx: &Context, it| each(cx, it, Emitter::stop))
        .method("Burst(count)", "Emits that many at once, even while it is stopped.", |cx: &Context, it, count: i64| {
            let count = count.try_into().map_err(|_| bad_argument(format!("Burst(count): count cannot be {count}")));
            count.map(|count| each(cx, it, |emitter| emitter.burst(count)))
        })
        .method("Clear()", "Removes those that live.", |cx: &Context, it| {
            with(cx, it, |it| {
                it.clears = it.clears.wrapping_add(1);
                it.emitters.iter_mut().for_each(Emitter::forget_particles);
            })
        });

    api.extend(Kind::Level).method(
        "SpawnParticles(fields, position, rotation)",
        "Sets off an [effect](particles.md) with the fields of a PARTICLE, and no entity. It is gone with its last particle.",
        |cx: &Context, _: super::level::Level, Plain(fields), Point(position), rotation: Option<Rotation>| -> Result<_, Fault> {
            let transform = DAffine3::from_rotation_translation(rotation.map_or(Quat::IDENTITY, |it| it.0).as_dquat(), position);
            cx.spawn_particles(cx.package, &fields_of(cx, &fields)?, transform).map(ParticlesOf)
        },
    );
}

fn with<T: Default>(cx: &Context, ParticlesOf(id): ParticlesOf, work: impl FnOnce(&mut Particles) -> T) -> T {
    cx.particles(id, work).unwrap_or_default()
}

fn each(cx: &Context, particles: ParticlesOf, work: impl FnMut(&mut Emitter)) {
    with(cx, particles, |it| it.emitters.iter_mut().for_each(work));
}
