//! What recording a game, and playing that again, ask of it.

use std::sync::atomic::Ordering;

use super::Simulation;
use crate::{BehaviorId, Digest, Entity, InputEvent, PackageId, TimeStops};

/// A part of the game that has a checksum of its own.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Subject {
    /// A package's `game.state`, and the variables of its `main`.
    State(PackageId),
    /// A package's stream of random numbers.
    Random(PackageId),
    /// How fast time runs, and which level this is.
    Clock,
    /// An entity's name, parent, pose and switches, and the variables of its behaviors.
    Entity(Entity),
}

impl Subject {
    /// The same in every run, never 0, and never another subject's.
    pub fn number(self) -> u64 {
        match self {
            Self::Clock => 1,
            Self::State(package) => 2 + 2 * u64::from(package.0),
            Self::Random(package) => 3 + 2 * u64::from(package.0),
            Self::Entity(entity) => 2 + 2 * PackageId::COUNT as u64 + entity.0.serial(),
        }
    }
}

/// A recording that a test plays, in place of frames of 1/60 s.
pub trait Playback {
    /// How many frames it has.
    fn frames(&self) -> u64;

    /// Starts the game, unless it has done so.
    fn start(&self, simulation: &Simulation);

    /// Plays the next frame with these events after its own. Gives false if there is none.
    fn play_frame(&self, simulation: &Simulation, events: &[InputEvent]) -> bool;

    /// Reports from now on where the game differs from what was recorded.
    fn heed_checksums(&self);
}

impl Simulation {
    /// Has scripts count their checks for [`with_time_stops`](Self::with_time_stops), and collect garbage
    /// at set points. That slows them. Call it before any script has run.
    pub fn make_repeatable(&self) {
        self.meter.checks.are_counted.store(true, Ordering::Relaxed);
    }

    /// Runs `work` with the stops for time that are planned, and also gives the stops that the clock made.
    pub fn with_time_stops<T>(&self, plan: TimeStops, work: impl FnOnce() -> T) -> (T, TimeStops) {
        self.meter.checks.turn_to(plan);
        (work(), self.meter.checks.turn_to(TimeStops::default()))
    }

    /// A checksum of each subject, in the order of their numbers. No script may be running.
    pub fn checksums(&self) -> Vec<(Subject, u64)> {
        let clock = Digest::default().with_floats([self.clock().scale]).with(self.clock().is_held.into());
        let mut sums = vec![(Subject::Clock, clock.with_bytes(self.level().name.as_bytes()).0)];
        let (mut packages, mains) = (self.package_ids(), Vec::from_iter(self.behaviors.borrow().mains()));
        packages.sort();
        for package in packages {
            let is_own = |id: &&BehaviorId| self.script_of(**id).is_some_and(|it| it.package == package);
            let state = self.with_variables(self.scripts.state_digest(package), mains.iter().filter(is_own));
            sums.push((Subject::State(package), state.0));
            sums.push((Subject::Random(package), self.package(package).random.borrow().position()));
        }
        let entities = self.world().entities().into_iter();
        sums.extend(entities.filter_map(|it| Some((Subject::Entity(it), self.entity_digest(it)?.0))));
        sums
    }

    /// What a report calls it.
    pub fn name_subject(&self, subject: Subject) -> String {
        match subject {
            Subject::Clock => "the time scale or the level".to_owned(),
            Subject::State(id) => format!("game.state or the main script of {:?}", self.package(id).name),
            Subject::Random(id) => format!("the random numbers of {:?}", self.package(id).name),
            Subject::Entity(it) => format!("{:?} (id {})", self.world().name(it), self.world().id(it)),
        }
    }

    /// The pose is its own, so that a parent that strays does not take the blame to its children.
    fn entity_digest(&self, entity: Entity) -> Option<Digest> {
        let world = self.world();
        let (info, pose) = (world.info(entity).ok()?, world.pose(entity).ok()?);
        let digest = Digest::default()
            .with_bytes(world.name(entity).as_bytes())
            .with(info.parent.map_or(0, Entity::to_bits))
            .with(u64::from(info.active) << 1 | u64::from(info.visible))
            .with_floats(pose.position.to_array())
            .with_floats(pose.rotation.to_array())
            .with_floats(pose.scale.to_array());
        Some(self.with_variables(digest, info.behaviors.iter()))
    }

    fn with_variables<'a>(&self, digest: Digest, behaviors: impl Iterator<Item = &'a BehaviorId>) -> Digest {
        behaviors.flat_map(|&id| self.behavior(id)).fold(digest, |digest, it| digest.with(it.digest().0))
    }

    /// A test is a behavior. With its place taken in every run, the others have the same handles in a test.
    pub(super) fn keep_place_for_test(&self) {
        if self.meter.is_counting() && self.trial.borrow().is_none() {
            self.behaviors.borrow_mut().skip_id();
        }
    }
}
