//! Sounds: their clocks and fades. The view makes the samples.

use std::rc::Rc;

use glam::DVec3;
use moonlet_level::{AssetPath, Data, Files, Problem, SoundFile, Text};
use serde::{Deserialize, Serialize};

use super::buses::MASTER;
use super::{Medium, MediumId, Recipe, sibling};
use crate::clock::TOLERANCE;
use crate::ramp::Ramp;
use crate::simulation::Ending;
use crate::{
    Action, BehaviorId, Entity, Fault, Fields, Handle, Hook, PackageId, Simulation, TimeBase, Value,
};

/// Four octaves up.
pub const MAX_PITCH: f32 = 16.0;

/// One sound, which may be playing.
#[non_exhaustive]
pub struct Sound {
    /// None if its file cannot be played. It then ends at once.
    pub sound_file: Option<Rc<SoundFile>>,
    /// Multiplies its speed and pitch.
    pub pitch: f32,
    /// Whether it starts over at its end.
    pub loops: bool,
    /// Whose volume it follows.
    pub bus: Text,
    /// How far it carries, if it comes from a place.
    pub reach: Option<f32>,
    /// That place, in the world.
    pub position: DVec3,
    /// In seconds of the file.
    pub time: f64,
    /// How often `time` has jumped.
    pub jumps: u32,
    /// What is heard of it in this frame, buses and fades included. None while it stands still.
    pub gain: Option<f32>,
    pub(super) state: State,
    pub(super) volume: Ramp,
    /// Its fade in or out.
    pub(super) envelope: Ramp,
    /// Whether it outlives its level.
    pub(super) persists: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum State {
    Stopped,
    Playing,
    Paused,
    /// Those who wait for it have yet to hear that it was stopped.
    Ending,
}

/// What a script gives besides an AUDIO row's fields.
#[derive(Default)]
#[non_exhaustive]
pub struct SoundOptions {
    /// What it follows.
    pub entity: Option<Entity>,
    /// Or where it is.
    pub position: Option<DVec3>,
    /// The seconds that it fades in for.
    pub fade: f64,
    /// Whether it outlives the level.
    pub persists: bool,
}

pub(crate) fn read_sound_file(
    fields: &Data,
    files: &Files,
    manifest: &AssetPath,
    problems: &mut Vec<Problem>,
) -> Option<SoundFile> {
    let path = sibling(manifest, fields.text("file"), problems)?;
    SoundFile::read(files, &path, problems).map_err(|problem| problems.push(*problem)).ok()
}

impl Medium for Sound {
    const TYPES: &[&str] = &["AUDIO"];
    const LIMIT: (usize, &str) = (256, "sounds");

    fn new(simulation: &Simulation, recipe: &Recipe) -> Self {
        let fields = recipe.fields();
        let mut sound = Self {
            sound_file: None,
            pitch: fields.number("playbackRate").min(MAX_PITCH),
            loops: fields.flag("loop"),
            bus: fields.text("bus").into(),
            reach: fields.flag("spatial").then(|| fields.number("maxDistance")),
            position: DVec3::ZERO,
            time: 0.0,
            jumps: 0,
            gain: None,
            state: if fields.flag("autoPlay") { State::Playing } else { State::Stopped },
            volume: Ramp::at(fields.number("volume")),
            envelope: Ramp::at(1.0),
            persists: false,
        };
        sound.reload(simulation, recipe);
        simulation.note_bus(&sound.bus);
        sound
    }

    fn reload(&mut self, simulation: &Simulation, Recipe { origin, row, .. }: &Recipe) {
        let read =
            |files: &Files, problems: &mut _| read_sound_file(&row.fields, files, &origin.manifest, problems);
        self.sound_file =
            simulation.media.sound_files.get(simulation, (origin, row.fields.text("file")), read);
    }
}

impl Sound {
    /// Goes on if it is paused, and else starts from the beginning.
    pub fn play(&mut self, fade: f64) {
        if std::mem::replace(&mut self.state, State::Playing) != State::Paused {
            self.seek(0.0);
        }
        self.envelope = Ramp::at(0.0);
        self.envelope.head_for(1.0, fade);
    }

    /// Keeps its place.
    pub fn pause(&mut self) {
        self.state = if self.state == State::Playing { State::Paused } else { self.state };
    }

    /// Ends it, after fading out for this many seconds.
    pub fn stop(&mut self, fade: f64) {
        self.envelope.head_for(0.0, if self.is_playing() { fade } else { 0.0 });
        if self.envelope.is_out() && self.state != State::Stopped {
            self.state = State::Ending;
        }
    }

    /// Jumps to this many seconds.
    pub fn seek(&mut self, seconds: f64) {
        (self.time, self.jumps) = (seconds.min(self.duration()), self.jumps.wrapping_add(1));
    }

    /// In seconds, at a pitch of 1.
    pub fn duration(&self) -> f64 {
        self.sound_file.as_ref().map_or(0.0, |sound_file| sound_file.seconds)
    }

    /// Whether it has been started, and is neither paused nor over.
    pub fn is_playing(&self) -> bool {
        self.state == State::Playing
    }

    /// Its own, without its bus's.
    pub fn volume(&self) -> f32 {
        self.volume.value
    }

    /// Changes its volume over this many seconds.
    pub fn fade_to(&mut self, volume: f32, seconds: f64) {
        self.volume.head_for(volume, seconds);
    }

    /// Gives whether it has finished, if it is over.
    fn advance(&mut self, dt: f64) -> Option<bool> {
        let mut has_finished = false;
        if self.is_playing() && self.gain.is_some() {
            self.volume.advance(dt);
            self.envelope.advance(dt);
            self.time += dt * f64::from(self.pitch);
            if self.loops && self.duration() > 0.0 {
                self.time %= self.duration();
            } else {
                has_finished = self.time + TOLERANCE >= self.duration() && !self.loops;
            }
        }
        let is_over =
            has_finished || self.state == State::Ending || (self.is_playing() && self.envelope.is_out());
        is_over.then(|| {
            (self.state, self.time) = (State::Stopped, 0.0);
            has_finished
        })
    }
}

impl Simulation {
    /// Runs `work` on a sound that is still there.
    pub fn sound<T>(&self, id: MediumId, work: impl FnOnce(&mut Sound) -> T) -> Option<T> {
        self.media.sounds.with(id, work)
    }

    /// Shows each sound to `visit`.
    pub fn each_sound(&self, mut visit: impl FnMut(MediumId, &Sound)) {
        self.media.sounds.items.borrow().iter().for_each(|(id, (_, sound))| visit(*id, sound));
    }

    /// The entity's first AUDIO, or the one with this label or file.
    pub fn sound_of(&self, entity: Entity, name: Option<&str>) -> Option<MediumId> {
        self.media.sounds.named(entity, name).first().copied()
    }

    /// Plays a file once, with more of an AUDIO row's `fields`. It is forgotten when it ends.
    pub fn play_sound(
        &self,
        package: PackageId,
        file: &str,
        fields: &Data,
        options: &SoundOptions,
    ) -> Result<MediumId, Fault> {
        let is_spatial = options.entity.is_some() || options.position.is_some();
        let fields =
            fields.with_field("file", Data::Text(file.into())).with_field("spatial", Data::Bool(is_spatial));
        let mut recipe = self.recipe(package, "AUDIO", &fields)?;
        options.entity.map(|entity| self.world().info(entity).map(drop)).transpose()?;
        // What would play for ever must end with whoever started it.
        recipe.owner = self.current_behavior().filter(|_| recipe.fields().flag("loop") && !options.persists);
        recipe.entity = options.entity;
        let sounds = &self.media.sounds;
        let is_same = |(other, sound): &(Recipe, Sound)| {
            sound.persists
                && sound.is_playing()
                && sound.envelope.goal > 0.0
                && other.origin == recipe.origin
                && other.fields().get("file") == recipe.fields().get("file")
        };
        if let Some((&id, _)) = sounds.items.borrow().iter().find(|(_, it)| options.persists && is_same(it)) {
            return Ok(id);
        }
        let mut sound = Sound {
            position: options.position.unwrap_or_default(),
            persists: options.persists,
            ..Sound::new(self, &recipe)
        };
        sound.play(options.fade);
        self.make_room_for_sound(recipe.maker);
        self.add_medium(sounds, recipe, sound, !options.persists)
    }

    /// A hail of shots must not be an error, so the oldest gives way.
    fn make_room_for_sound(&self, maker: PackageId) {
        let mut items = self.media.sounds.items.borrow_mut();
        let own = items.values_mut().filter(|(it, sound)| {
            !it.is_attached && it.maker == maker && !sound.loops && !sound.persists && sound.is_playing()
        });
        own.rev().skip(Sound::LIMIT.0 / 4).for_each(|(_, sound)| sound.stop(0.0));
    }

    /// Does `action` once, at that end of a sound. If there is none to wait for, that is in the next frame.
    pub fn await_sound(
        &self,
        owner: BehaviorId,
        (id, ending): (MediumId, Ending),
        action: Action,
    ) -> Result<(), Fault> {
        // A row's sound that is stopped may yet be played to its end.
        let can_end = |sound: &mut Sound| sound.state != State::Stopped || ending == Ending::Finished;
        if self.sound(id, can_end) == Some(true) {
            return self.await_ending(owner, (id.0, ending), action);
        }
        self.after(owner, 0.0, TimeBase::Unscaled, action).map(drop)
    }

    /// Counts the frame that has just been heard, and tells of the sounds that ended in it.
    pub(in crate::simulation) fn advance_sounds(&self, dt: f64) {
        let mut items = self.media.sounds.items.borrow_mut();
        let ended = items
            .iter_mut()
            .filter_map(|(&id, (recipe, sound))| Some((id, recipe.entity, sound.advance(dt)?)));
        let ended = Vec::from_iter(ended);
        drop(items);
        for (id, entity, has_finished) in ended {
            self.announce_ending(id.0, has_finished);
            if let Some(entity) = entity.filter(|_| has_finished) {
                self.call_nearest(entity, Hook::SoundEnd, &[Value::Reference(Handle::Sound(id))]);
            }
        }
    }

    /// Works out what is to be heard until the next frame.
    pub(super) fn settle_sounds(&self) {
        let is_over = |_, recipe: &Recipe, sound: &Sound| {
            // A coin's chime outlasts the coin.
            let is_bound = recipe.is_attached || sound.loops;
            (!recipe.is_attached && sound.state == State::Stopped)
                || (self.is_orphan(recipe) && (is_bound || self.rank(recipe.maker).is_none()))
        };
        self.remove_sounds(is_over);
        let (world, is_paused) = (self.world(), self.clock().is_paused());
        for (recipe, sound) in self.media.sounds.items.borrow_mut().values_mut() {
            let entity = recipe.entity.filter(|&entity| world.contains(entity));
            // Music and the clicks of a menu go on in a pause, and what is in the world does not.
            let is_held =
                entity.is_some_and(|it| !world.is_active(it)) || (is_paused && sound.reach.is_some());
            let bus = if &*sound.bus == MASTER { 1.0 } else { self.bus_volume(&sound.bus) };
            let gain = sound.volume.value * sound.envelope.value * bus * self.bus_volume(MASTER);
            sound.gain = (sound.is_playing() && !is_held).then_some(gain);
            if let Some(transform) =
                entity.filter(|_| sound.gain.is_some()).and_then(|it| world.drawn_transform(it).ok())
            {
                sound.position = transform.translation;
            }
        }
    }

    /// Whoever waits for them is let go in the next frame.
    pub(super) fn remove_sounds(&self, is_over: impl FnMut(MediumId, &Recipe, &Sound) -> bool) {
        let gone = self.media.sounds.remove(is_over);
        self.media.ended.borrow_mut().extend(gone.into_iter().map(|(id, _)| id));
    }
}
