//! An animation in a save. Clips, states and parameters go by their names.

use glam::{DVec3, Quat, Vec3};
use moonlet_level::{Pose, Text};

use super::{Animation, MAX_PLAYBACKS, Playback};
use crate::World;
use crate::fields::{MAX_MAGNITUDE, bounded};
use crate::ramp::Ramp;
use crate::save::{records, unit};

records! {
    struct SavedAnimation {
        speed: f32,
        is_paused: bool,
        playbacks: Vec<SavedPlayback>,
        /// Those that scripts have added: a clip, a time and a name.
        events: Vec<(Text, f64, Text)>,
        /// The ANIMATOR's, with the seconds that it has been in it.
        state: Option<(Text, f64)>,
        parameters: Vec<(Text, f64)>,
        /// Those that it has heard and not yet acted on.
        messages: Vec<Text>,
        /// Where the spawned copy that it is in was put.
        placement: Option<(DVec3, Quat, Vec3)>,
    }

    struct SavedPlayback {
        clip: Text,
        layer: u8,
        time: f64,
        speed: f32,
        loops: bool,
        weight: Ramp,
        mask: Option<Vec<Text>>,
        is_fading: bool,
        has_finished: bool,
        is_fresh: bool,
        is_autoplay: bool,
    }
}

impl Animation {
    pub(crate) fn save(&self, world: &World) -> SavedAnimation {
        let playback = |it: &Playback| SavedPlayback {
            clip: self.binding.clips[it.clip].name.clone(),
            layer: it.layer,
            time: it.time,
            speed: it.speed,
            loops: it.loops,
            weight: it.weight,
            mask: it.mask.as_ref().map(|mask| mask.iter().map(|&entity| world.id(entity)).collect()),
            is_fading: !it.is_current,
            has_finished: it.has_finished,
            is_fresh: it.is_fresh,
            is_autoplay: self.autoplay == Some(it.id),
        };
        let added = self.events.iter().filter(|event| !event.is_authored);
        let mut saved = SavedAnimation {
            speed: self.speed,
            is_paused: self.is_paused,
            playbacks: self.playbacks.iter().map(playback).collect(),
            events: added.map(|event| (event.clip.clone(), event.time, event.name.clone())).collect(),
            placement: self.placement.map(|(_, pose)| (pose.position, pose.rotation, pose.scale)),
            ..SavedAnimation::default()
        };
        self.machine.iter().for_each(|machine| machine.save(&mut saved));
        saved
    }

    /// `next_id` gives each playback its id.
    pub(crate) fn restore(&mut self, saved: &SavedAnimation, world: &World, next_id: impl Fn() -> u64) {
        let pace = |speed: f32| speed.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
        (self.speed, self.is_paused, self.is_stale) = (pace(saved.speed), saved.is_paused, true);
        for (clip, time, name) in &saved.events {
            // Its clip may be gone, or shorter.
            let _ = self.add_event(clip.clone(), *time, name.clone());
        }
        if let Some(((_, pose), (position, rotation, scale))) = self.placement.as_mut().zip(saved.placement) {
            *pose = Pose { position, rotation: unit(rotation), scale: bounded(scale) };
        }
        // An animator that is new, or whose state is gone, plays what it has started with.
        if self.machine.as_mut().is_some_and(|machine| !machine.restore(saved)) {
            return;
        }
        (self.playbacks, self.autoplay, self.happenings) = Default::default();
        for it in saved.playbacks.iter().take(MAX_PLAYBACKS + usize::from(u8::MAX)) {
            let (id, Some(clip)) = (next_id(), self.binding.index_of(&it.clip)) else { continue };
            let mut mask =
                it.mask.as_ref().map(|ids| Vec::from_iter(ids.iter().filter_map(|id| world.by_id(id))));
            mask.iter_mut().for_each(|mask| mask.sort_unstable());
            self.autoplay = self.autoplay.or(it.is_autoplay.then_some(id));
            self.playbacks.push(Playback {
                id,
                clip,
                layer: it.layer,
                time: it.time.min(self.binding.clips[clip].duration).max(0.0),
                speed: pace(it.speed),
                loops: it.loops,
                weight: it.weight.within(1.0),
                mask,
                is_current: !it.is_fading,
                has_finished: it.has_finished,
                is_fresh: it.is_fresh,
            });
        }
        self.playbacks.sort_by_key(|playback| playback.layer);
    }

    /// In the order that a save has them.
    pub(crate) fn playback_ids(&self) -> impl Iterator<Item = u64> {
        self.playbacks.iter().map(|playback| playback.id)
    }
}
