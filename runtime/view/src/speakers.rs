//! Makes the simulation's sounds heard, through `fyrox-sound`.
//!
//! Its decoder panics on short files and its seeking mixes seconds with samples, so it is only given raw samples.

use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::thread::JoinHandle;

use fyrox::core::algebra::Vector3;
use fyrox::core::pool::Handle;
use fyrox_sound::buffer::{DataSource, SoundBufferResource, SoundBufferResourceExtension};
use fyrox_sound::context::{DistanceModel, SoundContext};
use fyrox_sound::engine::SoundEngine;
use fyrox_sound::source::{SoundSource, SoundSourceBuilder, Status};
use glam::{DVec3, Quat, Vec3};
use moonlet_level::{Problem, Samples, SoundFile};
use moonlet_sim::{MediumId, Observer, Simulation, Sound, Viewpoint};

/// The loudest are heard.
const MAX_VOICES: usize = 64;
/// In seconds. A longer file is decoded on the side, so that the game does not stall.
const LONG_FILE: f64 = 5.0;
/// In seconds, of all files together. Each takes over half a megabyte while it is decoded.
const MAX_DECODED: f64 = 3000.0;
/// In seconds. The device lags behind the game, so a sound that is this near its end is left to finish.
const TAIL: f64 = 0.15;
/// In metres. A sound is at its full volume up to here.
const RADIUS: f32 = 1.0;

/// A file's samples, and all of them as the mixer wants them.
enum Decoding {
    Running(JoinHandle<Result<Samples, Box<Problem>>>),
    Done(Samples, Option<SoundBufferResource>),
    Failed,
}

struct Voice {
    source: Handle<SoundSource>,
    /// If any of these changes, it starts again from the sound's time.
    identity: (*const SoundFile, u32, bool),
    is_ending: bool,
}

/// A mixer, on the system's audio device or on none.
pub struct Speakers {
    engine: SoundEngine,
    context: SoundContext,
    /// Whether it should open the device, and has yet to.
    wants_device: bool,
    is_live: bool,
    is_mute: bool,
    /// By the file's address, which the `Weak` keeps taken.
    files: BTreeMap<*const SoundFile, (Weak<SoundFile>, Decoding)>,
    voices: BTreeMap<MediumId, Voice>,
    /// The files that play in this frame.
    heard: Vec<*const SoundFile>,
}

impl Speakers {
    /// Frames a second.
    pub const SAMPLE_RATE: u32 = fyrox_sound::context::SAMPLE_RATE;

    /// Opens the device at the first sound, so that a silent game needs none.
    pub fn on_device() -> Self {
        Self { wants_device: true, is_live: true, ..Self::offline() }
    }

    /// Makes samples only when [`render`](Self::render) asks.
    pub fn offline() -> Self {
        let (engine, context) = (SoundEngine::without_device(), SoundContext::new());
        context.state().set_distance_model(DistanceModel::LinearDistance);
        engine.state().add_context(context.clone());
        Self {
            engine,
            context,
            wants_device: false,
            is_live: false,
            is_mute: false,
            files: BTreeMap::new(),
            voices: BTreeMap::new(),
            heard: Vec::new(),
        }
    }

    /// Mixes the next frames, left and right. Every call must ask for the same number.
    pub fn render(&self, frames: &mut [(f32, f32)]) {
        self.engine.state().render(frames);
    }

    /// Takes in what is to be heard. Call it after `start` and after every `step`.
    pub fn sync(&mut self, simulation: &Simulation, observer: &dyn Observer) {
        let listener =
            simulation.world().active_camera().and_then(|camera| Viewpoint::of(&simulation.world(), camera));
        let (ear, turn) =
            listener.map_or((DVec3::ZERO, Quat::IDENTITY), |it| (it.position, it.rotation.inverse()));
        let place = |sound: &Sound| {
            Some(turn * (sound.position - ear).as_vec3()).filter(|it| it.is_finite()).unwrap_or(Vec3::X * 1e9)
        };
        let mut loudest = Vec::new();
        self.heard.clear();
        simulation.each_sound(|id, sound| {
            self.heard.extend(sound.sound_file.as_ref().filter(|_| sound.gain.is_some()).map(Rc::as_ptr));
            let nearness = sound.reach.map_or(1.0, |reach| 1.0 - place(sound).length() / reach.max(RADIUS));
            loudest.extend(
                sound
                    .gain
                    .filter(|_| nearness > 0.0 && sound.sound_file.is_some())
                    .map(|gain| (gain * nearness, id)),
            );
        });
        if !loudest.is_empty() && std::mem::take(&mut self.wants_device) {
            self.open_device(observer);
        }
        loudest.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut former = std::mem::take(&mut self.voices);
        for (_, id) in loudest.into_iter().take(if self.is_mute { 0 } else { MAX_VOICES }) {
            let voice =
                simulation.sound(id, |sound| self.follow(sound, place(sound), former.remove(&id), observer));
            self.voices.extend(voice.flatten().map(|voice| (id, voice)));
        }
        former.into_values().for_each(|voice| self.release(&voice));
        self.files.retain(|_, (sound_file, _)| sound_file.strong_count() > 0);
    }

    fn open_device(&mut self, observer: &dyn Observer) {
        if let Err(error) = quietly(|| self.engine.initialize_audio_output_device()) {
            self.is_mute = true;
            observer.problem(Problem::warning(
                "no-audio",
                format!("there is no audio device, so the game is silent: {error}"),
            ));
        }
    }

    fn follow(
        &mut self,
        sound: &Sound,
        place: Vec3,
        voice: Option<Voice>,
        observer: &dyn Observer,
    ) -> Option<Voice> {
        let sound_file = sound.sound_file.as_ref()?;
        let identity = (Rc::as_ptr(sound_file), sound.jumps, sound.loops);
        let source = match voice {
            Some(voice) if voice.identity == identity => voice.source,
            stale => {
                stale.iter().for_each(|voice| self.release(voice));
                let buffer = self.buffer(sound_file, sound, observer)?;
                let source = SoundSourceBuilder::new()
                    .with_buffer(buffer)
                    .with_looping(sound.loops)
                    .with_play_once(true);
                self.context.state().add_source(
                    source.with_gain(0.0).with_pitch(0.0).with_status(Status::Paused).build().ok()?,
                )
            }
        };
        if let Ok(source) = self.context.state().try_get_source_mut(source) {
            // Panning would make the nearer ear up to twice as loud, and clip it.
            let boost = 1.0 + sound.reach.map_or(0.0, |_| place.normalize_or_zero().x.abs());
            // At a step of exactly one sample it takes a short cut, which can read past the end.
            source
                .set_gain(sound.gain.unwrap_or_default() / boost)
                .set_pitch(f64::from(sound.pitch) * (1.0 + 1e-12));
            source.set_position(Vector3::from(place.to_array())).set_radius(RADIUS);
            source
                .set_max_distance(sound.reach.unwrap_or_default().max(1.001 * RADIUS))
                .set_spatial_blend(sound.reach.is_some().into());
            if source.status() == Status::Paused {
                source.play();
            }
        }
        Some(Voice {
            source,
            identity,
            is_ending: self.is_live
                && !sound.loops
                && sound.duration() - sound.time < TAIL * f64::from(sound.pitch),
        })
    }

    fn release(&self, voice: &Voice) {
        let mut state = self.context.state();
        if !voice.is_ending && state.is_valid_handle(voice.source) {
            state.remove_source(voice.source);
        }
    }

    /// Forgets the files that are not being heard, if that is needed. Gives whether there is room then.
    fn make_room(&mut self, seconds: f64) -> bool {
        let fits = |speakers: &Self| {
            seconds + speakers.files.values().filter_map(|(it, _)| Some(it.upgrade()?.seconds)).sum::<f64>()
                <= MAX_DECODED
        };
        if !fits(self) {
            self.files.retain(|address, _| self.heard.contains(address));
        }
        fits(self)
    }

    /// The samples from the sound's time on, once they are decoded.
    fn buffer(
        &mut self,
        sound_file: &Rc<SoundFile>,
        sound: &Sound,
        observer: &dyn Observer,
    ) -> Option<SoundBufferResource> {
        if !self.files.contains_key(&Rc::as_ptr(sound_file)) && !self.make_room(sound_file.seconds) {
            return None;
        }
        let start = || {
            let own = SoundFile::clone(sound_file);
            let thread = std::thread::Builder::new().spawn(move || own.decode());
            (Rc::downgrade(sound_file), thread.map_or(Decoding::Failed, Decoding::Running))
        };
        let (_, decoding) = self.files.entry(Rc::as_ptr(sound_file)).or_insert_with(start);
        *decoding = match std::mem::replace(decoding, Decoding::Failed) {
            Decoding::Running(thread)
                if thread.is_finished() || !self.is_live || sound_file.seconds < LONG_FILE =>
            {
                let samples =
                    thread.join().ok()?.map_err(|problem| observer.problem(problem.into_warning())).ok()?;
                Decoding::Done(samples, None)
            }
            other => other,
        };
        let Decoding::Done(samples, whole) = decoding else { return None };
        let start =
            ((sound.time * f64::from(samples.rate)) as usize * samples.channels).min(samples.values.len());
        if start > 0 {
            let (heard, rest) = samples.values.split_at(start);
            return raw_buffer(samples, [rest, if sound.loops { heard } else { &[] }]);
        }
        *whole = whole.take().or_else(|| raw_buffer(samples, [&samples.values, &[]]));
        whole.clone()
    }
}

/// The mixer never plays a buffer's last frame, but only blends towards it, so the first is put there too.
fn raw_buffer(format: &Samples, parts: [&[f32]; 2]) -> Option<SoundBufferResource> {
    let mut samples = parts.concat();
    samples.extend(samples.get(..format.channels)?.to_vec());
    SoundBufferResource::new_generic(DataSource::Raw {
        sample_rate: format.rate as usize,
        channel_count: format.channels,
        samples,
    })
    .ok()
}

/// ALSA writes a page to the terminal about each device that it cannot open.
#[cfg(unix)]
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    use nix::unistd::{dup, dup2_stderr};
    let (terminal, nowhere) = (dup(std::io::stderr()), std::fs::File::create("/dev/null"));
    let (Ok(terminal), Ok(nowhere)) = (terminal, nowhere) else { return work() };
    let (_, result) = (dup2_stderr(nowhere), work());
    // If this fails, there is nowhere to say so.
    let _ = dup2_stderr(terminal);
    result
}

#[cfg(not(unix))]
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    work()
}
