//! What one entity is playing.

mod advancing;
mod binding;
mod events;
mod machine;
mod mixer;
mod saved;

use moonlet_level::{Data, Pose, Text, did_you_mean};

pub(crate) use self::binding::{Binding, is_self_directed};
use self::events::ClipEvent;
pub(crate) use self::machine::Machine;
pub(crate) use self::mixer::Mixer;
use self::mixer::Posture;
pub(crate) use self::saved::SavedAnimation;
use crate::ramp::Ramp;
use crate::value::fault;
use crate::{Entity, EntityInfo, Fault, Fields, World};

/// Each costs a sampling, and the faintest give way.
const MAX_PLAYBACKS: usize = 32;

/// How to play a clip.
#[derive(Clone)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Higher layers cover lower ones.
    pub layer: u8,
    /// Whether it starts over at its end.
    pub loops: bool,
    /// Below 0 it plays backwards.
    pub speed: f32,
    /// How much of the layers below it covers.
    pub weight: f32,
    /// The seconds in which it takes over from what its layer was playing.
    pub fade: f64,
    /// Where to start, in seconds.
    pub from: Option<f64>,
    /// Moves only this entity and those below it.
    pub mask: Option<Entity>,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self { layer: 0, loops: false, speed: 1.0, weight: 1.0, fade: 0.0, from: None, mask: None }
    }
}

pub(crate) struct Playback {
    /// What waits for its end know it by.
    pub(crate) id: u64,
    pub(crate) clip: usize,
    layer: u8,
    pub(crate) time: f64,
    speed: f32,
    loops: bool,
    pub(crate) weight: Ramp,
    /// Sorted.
    mask: Option<Vec<Entity>>,
    /// False while it fades out.
    is_current: bool,
    pub(crate) has_finished: bool,
    /// An event at the very start has yet to come.
    is_fresh: bool,
}

/// What scripts should hear of.
pub(crate) enum Happening {
    /// Its name and its clip's.
    Event(Text, Text),
    /// A playback is at the end of this clip.
    Finished(u64, Text),
    /// One that loops has come round.
    Lapped(u64),
    /// One was stopped, or another has taken its place.
    Interrupted(u64),
}

/// An entity's clips, and those of them that are playing.
#[non_exhaustive]
pub struct Animation {
    /// Multiplies the speed of all that it plays.
    pub speed: f32,
    /// Holds the pose.
    pub is_paused: bool,
    pub(crate) binding: Binding,
    pub(crate) machine: Option<Machine>,
    /// The `animation` block that it last followed.
    pub(crate) block: Data,
    /// The playback that the block started.
    pub(crate) autoplay: Option<u64>,
    pub(crate) happenings: Vec<Happening>,
    /// Whether the world has yet to be given its pose.
    pub(crate) is_stale: bool,
    /// By layer, and then oldest first.
    playbacks: Vec<Playback>,
    /// Earliest first.
    events: Vec<ClipEvent>,
    /// For each target, the channels that were set last time.
    written: Vec<u8>,
    /// The root of the spawned copy that it is in, and where that was put.
    placement: Option<(Entity, Pose)>,
}

pub(crate) fn block_of(info: &EntityInfo) -> Option<&Data> {
    info.source.as_ref()?.entity().blocks.get("animation")
}

impl Animation {
    pub(crate) fn new(world: &World, entity: Entity) -> Self {
        let root = world.lineage(entity).take_while(|&above| world.are_of_one_copy(entity, above)).last();
        let mut animation = Self {
            speed: 1.0,
            is_paused: false,
            binding: Binding::default(),
            machine: None,
            block: Data::Nil,
            autoplay: None,
            happenings: Vec::new(),
            is_stale: false,
            playbacks: Vec::new(),
            events: Vec::new(),
            written: Vec::new(),
            placement: root.and_then(|root| Some((root, world.pose(root).ok()?))),
        };
        animation.bind(world, entity);
        animation
    }

    /// Finds its clips anew. Those that are still there play on.
    pub(crate) fn bind(&mut self, world: &World, entity: Entity) {
        let former = std::mem::replace(&mut self.binding, Binding::of(world, entity));
        self.playbacks.retain_mut(|playback| {
            let clip = self.binding.index_of(&former.clips[playback.clip].name);
            self.happenings.extend(clip.is_none().then_some(Happening::Interrupted(playback.id)));
            clip.map(|clip| playback.clip = clip).is_some()
        });
        (self.is_stale, self.written) = (true, Vec::new());
        self.read_events(world, entity);
    }

    /// The names of its clips.
    pub fn clips(&self) -> impl Iterator<Item = &Text> {
        self.binding.clips.iter().map(|clip| &clip.name)
    }

    /// How long a clip lasts, in seconds.
    pub fn duration(&self, clip: &str) -> Result<f64, Fault> {
        self.find(clip).map(|index| self.binding.clips[index].duration)
    }

    /// The clip that a layer plays or has played to its end, the seconds into it, and whether it is still going.
    pub fn progress(&self, layer: u8) -> Option<(&Text, f64, bool)> {
        self.current(layer).map(|it| (&self.binding.clips[it.clip].name, it.time, !it.has_finished))
    }

    /// Whether any layer is still going with this clip, or with any.
    pub fn is_playing(&self, clip: Option<&str>) -> Result<bool, Fault> {
        let clip = clip.map(|name| self.find(name)).transpose()?;
        Ok(self
            .playbacks
            .iter()
            .any(|it| it.is_current && !it.has_finished && clip.is_none_or(|clip| clip == it.clip)))
    }

    /// The id of the ANIMATOR's state.
    pub fn state(&self) -> Option<&str> {
        Some(self.machine.as_ref()?.state()?.text("id"))
    }

    /// An ANIMATOR's parameter of one of these types. A switch is 0 or 1.
    pub fn parameter(&mut self, name: &str, types: &[&str]) -> Result<&mut f64, Fault> {
        let machine = self
            .machine
            .as_mut()
            .ok_or_else(|| fault("bad-argument", "this entity has no ANIMATOR, and so no parameters"))?;
        machine.parameter(name, types)
    }

    /// Fades a layer out, or all of them. Whatever they moved goes back to rest.
    pub fn stop(&mut self, layer: Option<u8>, seconds: f64) {
        for playback in self.playbacks.iter_mut().filter(|it| layer.is_none_or(|layer| it.layer == layer)) {
            playback.weight.head_for(0.0, seconds);
            if std::mem::take(&mut playback.is_current) {
                self.happenings.push(Happening::Interrupted(playback.id));
            }
        }
        self.playbacks.retain(|playback| playback.is_current || !playback.weight.is_out());
        self.is_stale = true;
    }

    /// Puts a layer's clip at this many seconds, with no events on the way.
    pub fn seek(&mut self, layer: u8, seconds: f64) -> Result<(), Fault> {
        let index = self.required(layer)?;
        let playback = &mut self.playbacks[index];
        playback.time = seconds.min(self.binding.clips[playback.clip].duration);
        (playback.has_finished, self.is_stale) = (false, true);
        Ok(())
    }

    /// Changes how much a layer covers of those below it.
    pub fn set_weight(&mut self, layer: u8, weight: f32, seconds: f64) -> Result<(), Fault> {
        let index = self.required(layer)?;
        self.playbacks[index].weight.head_for(weight, seconds);
        self.is_stale = true;
        Ok(())
    }

    fn required(&self, layer: u8) -> Result<usize, Fault> {
        let found = self.playbacks.iter().position(|it| it.layer == layer && it.is_current);
        found.ok_or_else(|| fault("bad-argument", format!("layer {layer} has no clip; play one first")))
    }

    pub(crate) fn current(&self, layer: u8) -> Option<&Playback> {
        self.playbacks.iter().find(|it| it.layer == layer && it.is_current)
    }

    pub(crate) fn find(&self, name: &str) -> Result<usize, Fault> {
        self.binding.index_of(name).ok_or_else(|| {
            let names = Vec::from_iter(self.clips().map(|name| &**name));
            let list = || {
                format!(
                    "it has: {}",
                    if names.is_empty() {
                        "none".to_owned()
                    } else {
                        names[..names.len().min(20)].join(", ")
                    }
                )
            };
            let hint = did_you_mean(name, names.iter().copied()).unwrap_or_else(list);
            Box::new(fault("unknown-clip", format!("there is no clip \"{name}\"")).with_hint(hint))
        })
    }

    /// Gives the playback's id: `id`, unless the layer is at this clip already and just goes on.
    pub(crate) fn play(&mut self, world: &World, (id, clip): (u64, usize), options: &PlayOptions) -> u64 {
        let PlayOptions { layer, loops, speed, weight, fade, from, mask } = *options;
        let is_it =
            |it: &&mut Playback| (it.layer, it.clip) == (layer, clip) && it.is_current && !it.has_finished;
        if let Some(playing) = self.playbacks.iter_mut().find(is_it).filter(|_| from.is_none()) {
            (playing.loops, playing.speed) = (loops, speed);
            return playing.id;
        }
        self.stop(Some(layer), fade);
        let fading = self.playbacks.iter().enumerate().filter(|(_, it)| !it.is_current);
        let faintest =
            fading.min_by(|a, b| a.1.weight.value.total_cmp(&b.1.weight.value)).map(|(index, _)| index);
        faintest.filter(|_| self.playbacks.len() >= MAX_PLAYBACKS).map(|index| self.playbacks.remove(index));

        let duration = self.binding.clips[clip].duration;
        let time = from.unwrap_or(if speed < 0.0 { duration } else { 0.0 }).min(duration);
        let mut mask = mask.map(|root| world.subtree(root));
        mask.iter_mut().for_each(|mask| mask.sort_unstable());
        let mut playback = Playback {
            id,
            clip,
            layer,
            time,
            speed,
            loops,
            weight: Ramp::at(0.0),
            mask,
            is_current: true,
            has_finished: false,
            is_fresh: true,
        };
        playback.weight.head_for(weight, fade);
        self.playbacks.insert(self.playbacks.partition_point(|it| it.layer <= layer), playback);
        id
    }

    /// Lets go of what autoplay started, and leaves the pose to whoever has taken over.
    pub(crate) fn yield_autoplay(&mut self) {
        if let Some(id) = self.autoplay.take() {
            self.playbacks.retain(|playback| playback.id != id);
            self.happenings.push(Happening::Interrupted(id));
            self.written.clear();
        }
    }

    /// Whether it moves a body, and must therefore go in fixed steps.
    pub(crate) fn is_physical(&self, world: &World) -> bool {
        self.binding.targets.iter().any(|target| world.is_physical(target.entity))
    }

    /// Whether a frame could change anything.
    pub(crate) fn is_busy(&self) -> bool {
        let is_going = |it: &Playback| !it.has_finished || it.weight.value != it.weight.goal;
        self.is_stale || (!self.is_paused && self.playbacks.iter().any(is_going))
    }
}
