//! The world together with the behaviors that drive it.
//!
//! Scripts call back in while the simulation is calling them, so everything takes `&self`, and no
//! borrow is held across a call into a script.

mod allowances;
mod animating;
mod attaching;
mod behaviors;
mod blocks;
mod bodies;
mod calls;
mod cameras;
mod changes;
mod components;
mod contacts;
mod decals;
mod editing;
mod endings;
mod frame;
mod hooks;
mod landscape;
mod language;
mod levels;
mod lifecycle;
mod media;
mod messages;
mod models;
mod origins;
mod overlay;
mod packages;
mod paths;
mod prefabs;
mod primitives;
mod reexport;
mod reloading;
mod repeating;
mod reports;
mod rules;
mod saves;
mod scenery;
mod scheduling;
mod settings;
mod shelf;
mod side_files;
mod stops;
mod stores;
mod testing;
mod tools;
mod tuning;
mod tweens;
mod wrappers;

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use moonlet_level::{AssetPath, Budgets, ComponentRegistry, Level, Project, Text};

pub(crate) use self::allowances::Tally;
pub use self::behaviors::BehaviorId;
use self::behaviors::Behaviors;
pub(crate) use self::blocks::{BLOCK_MAP, SavedMap};
pub use self::blocks::{MapPlace, check_block_maps};
use self::calls::Calls;
pub use self::decals::DecalOptions;
pub use self::endings::Ending;
pub(crate) use self::landscape::TERRAIN;
pub use self::landscape::check_landscape;
pub use self::lifecycle::SpawnOptions;
pub use self::media::{
    ControlId, DetailMap, FONT_FIELDS, Gui, Label, MAX_PITCH, MediumId, Modal, Particles, Placement, Sound,
    SoundOptions, Typeface, check_media,
};
pub(crate) use self::media::{SavedMedium, SavedSound};
pub use self::models::check_models;
pub(crate) use self::models::{MODEL, Placed, SavedModel};
pub use self::primitives::Blank;
use self::primitives::SolidMeshes;
pub use self::repeating::{Playback, Subject};
pub use self::rules::Rule;
pub use self::saves::{SaveListing, SavePlace};
pub use self::side_files::SideFile;
pub use self::stops::Overrun;
pub(crate) use self::stores::OpenStore;
pub use self::tools::PackageUsage;
pub(crate) use self::tweens::RunningTween;
pub use self::tweens::Tween;
pub use self::wrappers::{InnerId, Wrapped};
use crate::cameras::Rigs;
use crate::package::Package;
use crate::physics::Space;
use crate::random::Random;
use crate::timers::Timers;
use crate::{
    Clock, Input, InputMapId, Meter, Observer, Overlay, PackageId, Script, ScriptHost, Span, Storage, World,
};

/// What a simulation starts from.
pub struct Setup {
    /// The game and its mods.
    pub project: Project,
    /// The first level.
    pub level: Level,
    /// The component types that later levels are read by.
    pub registry: ComponentRegistry,
    /// Behind `math.random` and the ids of spawned entities.
    pub seed: u64,
    /// Hears prints and problems.
    pub observer: Rc<dyn Observer>,
    /// Keeps stores and settings.
    pub storage: Box<dyn Storage>,
}

/// By the package that reads each, and its path there. One that cannot be read is `None`.
type Prefabs = BTreeMap<(PackageId, Text), Option<Rc<Level>>>;

/// One running game. Simulations share nothing.
pub struct Simulation {
    world: RefCell<World>,
    space: RefCell<Space>,
    rigs: RefCell<Rigs>,
    animations: RefCell<animating::Animations>,
    media: media::Media,
    maps: blocks::Maps,
    land_files: landscape::LandFiles,
    decals: decals::Decals,
    models: models::Models,
    saves: saves::Saves,
    language: RefCell<language::Language>,
    /// Of the latest playback or medium.
    last_id: Cell<u64>,
    reloads: Cell<u64>,
    overlay: RefCell<Overlay>,
    scenery: RefCell<scenery::Scenery>,
    side_files: RefCell<side_files::SideFiles>,
    solid_meshes: RefCell<SolidMeshes>,
    clock: RefCell<Clock>,
    input: RefCell<Input>,
    behaviors: RefCell<Behaviors>,
    calls: RefCell<Calls>,
    timers: RefCell<Timers>,
    level: RefCell<Rc<Level>>,
    next_level: RefCell<Option<(PackageId, AssetPath)>>,
    visits: Cell<u64>,
    prefabs: RefCell<Prefabs>,
    has_quit: Cell<bool>,
    seed: u64,
    /// By their ids.
    packages: RefCell<Vec<Rc<Package>>>,
    /// The project as it is on disk, and the same without the mods that are stopped.
    found: RefCell<Project>,
    mounted: RefCell<Rc<Project>>,
    budgets: Cell<Budgets>,
    /// The milliseconds that a call gets, which are more while loading.
    call_budget: Cell<u32>,
    meter: Arc<Meter>,
    tiles: RefCell<crate::navigation::Cache>,
    stops: RefCell<stops::Stops>,
    changes: RefCell<changes::Changes>,
    inners: RefCell<wrappers::Inners>,
    trial: RefCell<Option<testing::Trial>>,
    storage: Box<dyn Storage>,
    registry: ComponentRegistry,
    scripts: Box<dyn ScriptHost>,
    observer: Rc<dyn Observer>,
    wants_spans: Cell<bool>,
    reported: RefCell<reports::Reported>,
}

impl Simulation {
    /// A game that is ready to [`start`](Self::start). `scripts` is given the way back to it, and its meter.
    pub fn new(
        setup: Setup,
        scripts: impl FnOnce(Weak<Self>, Arc<Meter>) -> Box<dyn ScriptHost>,
    ) -> Rc<Self> {
        // The game's stream has no name, so that renaming the game leaves its numbers alone.
        let (game, meter) = (Package::new(setup.project.game.name.clone(), setup.seed, ""), Meter::new());
        let simulation = Rc::new_cyclic(|simulation| Self {
            world: RefCell::new(World::new(setup.seed)),
            space: RefCell::default(),
            rigs: RefCell::default(),
            animations: RefCell::default(),
            media: Default::default(),
            maps: Default::default(),
            land_files: Default::default(),
            decals: Default::default(),
            models: Default::default(),
            saves: Default::default(),
            language: RefCell::default(),
            last_id: Cell::new(0),
            reloads: Cell::new(0),
            overlay: RefCell::default(),
            scenery: RefCell::default(),
            side_files: RefCell::default(),
            solid_meshes: RefCell::default(),
            clock: RefCell::new(Clock::new()),
            input: RefCell::default(),
            behaviors: RefCell::default(),
            calls: RefCell::default(),
            timers: RefCell::default(),
            level: RefCell::new(Rc::new(setup.level)),
            next_level: RefCell::default(),
            has_quit: Cell::new(false),
            visits: Cell::new(0),
            prefabs: RefCell::default(),
            seed: setup.seed,
            packages: RefCell::new(vec![Rc::new(game)]),
            budgets: Cell::new(setup.project.budgets),
            call_budget: Cell::new(setup.project.budgets.call_ms),
            mounted: RefCell::new(Rc::new(setup.project.clone())),
            found: RefCell::new(setup.project),
            meter: meter.clone(),
            tiles: RefCell::default(),
            stops: RefCell::default(),
            changes: RefCell::default(),
            inners: RefCell::default(),
            trial: RefCell::default(),
            storage: setup.storage,
            registry: setup.registry,
            scripts: scripts(simulation.clone(), meter),
            wants_spans: Cell::new(setup.observer.wants_spans()),
            observer: setup.observer,
            reported: RefCell::default(),
        });
        simulation.mount();
        simulation
    }

    /// The entities. Let go of this before anything that may run a script.
    #[inline]
    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    /// The entities, for the changes that set off no hook.
    #[inline]
    pub fn world_mut(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    /// The time.
    #[inline]
    pub fn clock(&self) -> Ref<'_, Clock> {
        self.clock.borrow()
    }

    /// The devices and the input maps.
    pub fn input(&self) -> Ref<'_, Input> {
        self.input.borrow()
    }

    /// The same, to change.
    pub fn input_mut(&self) -> RefMut<'_, Input> {
        self.input.borrow_mut()
    }

    /// The map that a script's behaviors read.
    pub fn input_map_of(&self, script: &Script) -> InputMapId {
        script.input_map.as_ref().map_or(InputMapId::DEFAULT, |name| self.input_mut().map_id(name))
    }

    /// Sets how fast game time runs. The caller keeps it finite and not negative.
    pub fn set_time_scale(&self, scale: f64) {
        self.clock.borrow_mut().scale = scale;
    }

    /// The running level, as it was authored. Each load gives a new `Rc`.
    pub fn level(&self) -> Rc<Level> {
        self.level.borrow().clone()
    }

    /// The component types.
    pub fn registry(&self) -> &ComponentRegistry {
        &self.registry
    }

    /// The script host.
    pub fn scripts(&self) -> &dyn ScriptHost {
        &*self.scripts
    }

    /// The next number from 0 up to 1 in the package's stream.
    pub fn random_fraction(&self, package: PackageId) -> f64 {
        self.package(package).random.borrow_mut().fraction()
    }

    /// The next number from `low` to `high`, both included, in the package's stream.
    pub fn random_between(&self, package: PackageId, low: i64, high: i64) -> i64 {
        self.package(package).random.borrow_mut().between(low, high)
    }

    /// Starts the package's stream afresh.
    pub fn reseed(&self, package: PackageId, seed: u64) {
        self.package(package).random.replace(Random::new(seed, ""));
    }

    /// Starts or stops telling the observer of spans, which costs time in every script call.
    pub fn set_wants_spans(&self, wants_spans: bool) {
        self.wants_spans.set(wants_spans);
    }

    fn in_span<T>(&self, span: Span, work: impl FnOnce() -> T) -> T {
        let wants_spans = self.wants_spans.get();
        if wants_spans {
            self.observer.enter(span);
        }
        let result = work();
        if wants_spans {
            self.observer.exit();
        }
        result
    }

    /// For a playback or a medium. No two get the same.
    fn next_id(&self) -> u64 {
        self.last_id.replace(self.last_id.get() + 1) + 1
    }
}
