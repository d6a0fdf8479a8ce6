//! The world together with the behaviors that drive it.
//!
//! Scripts call back in while the simulation is calling them, so everything takes `&self`, and no
//! borrow is held across a call into a script.

mod attaching;
mod behaviors;
mod bodies;
mod calls;
mod components;
mod contacts;
mod frame;
mod levels;
mod lifecycle;
mod messages;
mod primitives;
mod scheduling;
mod sights;
mod tweens;

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::HashSet;
use std::rc::{Rc, Weak};

use moonlet_level::{AssetPath, ComponentRegistry, Files, Level, Problem};

pub use self::behaviors::BehaviorId;
use self::behaviors::Behaviors;
use self::calls::Calls;
pub use self::lifecycle::SpawnOptions;
pub use self::primitives::Blank;
use self::primitives::SolidMeshes;
pub(crate) use self::tweens::RunningTween;
pub use self::tweens::Tween;
use crate::cameras::Rigs;
use crate::package::Package;
use crate::physics::Space;
use crate::random::Random;
use crate::timers::Timers;
use crate::{Clock, Input, InputMapId, Observer, Overlay, PackageId, Script, ScriptHost, Span, World};

/// What a simulation starts from.
pub struct Setup {
    /// The game's name, for reports.
    pub name: String,
    /// The game's files.
    pub files: Files,
    /// The first level.
    pub level: Level,
    /// The component types that later levels are read by.
    pub registry: ComponentRegistry,
    /// Behind `math.random` and the ids of spawned entities.
    pub seed: u64,
    /// Hears prints and problems.
    pub observer: Rc<dyn Observer>,
}

/// One running game. Simulations share nothing.
pub struct Simulation {
    world: RefCell<World>,
    space: RefCell<Space>,
    rigs: RefCell<Rigs>,
    overlay: RefCell<Overlay>,
    solid_meshes: RefCell<SolidMeshes>,
    clock: RefCell<Clock>,
    input: RefCell<Input>,
    behaviors: RefCell<Behaviors>,
    calls: RefCell<Calls>,
    timers: RefCell<Timers>,
    level: RefCell<Rc<Level>>,
    next_level: RefCell<Option<AssetPath>>,
    has_quit: Cell<bool>,
    packages: Vec<Package>,
    registry: ComponentRegistry,
    scripts: Box<dyn ScriptHost>,
    observer: Rc<dyn Observer>,
    wants_spans: bool,
    reported: RefCell<HashSet<String>>,
}

impl Simulation {
    /// A game that is ready to [`start`](Self::start). `scripts` is given the way back to it.
    pub fn new(setup: Setup, scripts: impl FnOnce(Weak<Self>) -> Box<dyn ScriptHost>) -> Rc<Self> {
        // The game's stream has no name, so that renaming the game leaves its numbers alone.
        let random = RefCell::new(Random::new(setup.seed, ""));
        Rc::new_cyclic(|simulation| Self {
            world: RefCell::new(World::new(setup.seed)),
            space: RefCell::default(),
            rigs: RefCell::default(),
            overlay: RefCell::default(),
            solid_meshes: RefCell::default(),
            clock: RefCell::new(Clock::new()),
            input: RefCell::default(),
            behaviors: RefCell::default(),
            calls: RefCell::default(),
            timers: RefCell::default(),
            level: RefCell::new(Rc::new(setup.level)),
            next_level: RefCell::default(),
            has_quit: Cell::new(false),
            packages: vec![Package { name: setup.name.into(), files: setup.files, random }],
            registry: setup.registry,
            scripts: scripts(simulation.clone()),
            wants_spans: setup.observer.wants_spans(),
            observer: setup.observer,
            reported: RefCell::default(),
        })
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

    /// Passes on a line that a script printed.
    pub fn print(&self, line: &str) {
        self.observer.print(line);
    }

    /// Passes on a problem, unless the same one has been told already.
    pub fn report(&self, problem: Problem) {
        let Problem { code, file, line, path, hook, message, .. } = &problem;
        // One line of a script fails for one reason, whatever values its message quotes this time.
        let key = match (line, hook) {
            _ if *code == calls::RUNAWAY => message.clone(),
            (Some(line), Some(hook)) => format!("{code} {file:?} {line} {hook}"),
            _ => format!("{code} {file:?} {line:?} {path:?} {message}"),
        };
        if self.reported.borrow_mut().insert(key) {
            self.observer.problem(problem);
        }
    }

    fn package(&self, id: PackageId) -> &Package {
        self.packages.get(usize::from(id.0)).unwrap_or(&self.packages[0])
    }

    fn in_span<T>(&self, span: Span, work: impl FnOnce() -> T) -> T {
        if self.wants_spans {
            self.observer.enter(span);
        }
        let result = work();
        if self.wants_spans {
            self.observer.exit();
        }
        result
    }
}
