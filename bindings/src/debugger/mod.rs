//! Stops scripts where an editor asks, in either language. Whatever speaks to the editor is a [`DebugClient`].
//!
//! Until one is attached, scripts run at their usual speed. A stop blocks inside the script's call, so the
//! whole game stands still.

mod breakpoints;
mod stepping;
mod stop;
mod variables;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::{Duration, Instant};

use moonlet_level::Text;
use moonlet_sim::{BehaviorId, Fault, PackageId, Simulation};

pub use self::breakpoints::Breakpoint;
use self::breakpoints::FileBreakpoints;
pub use self::stepping::Resume;
use self::stepping::Step;
pub(crate) use self::stepping::Strand;
pub(crate) use self::stop::{Inspect, Scopes, Trace};
pub use self::stop::{Reason, StackFrame};
pub use self::variables::Variable;
pub(crate) use self::variables::{Contents, Inspected};
use crate::host::Host;
use crate::lua;
use crate::raised::game_has_ended;
use crate::source::Library;
use crate::watchdog::Watchdog;

/// Scripts that are followed run this many times slower at worst, and get as much more time.
const SLOWDOWN: u32 = 20;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A fault's file and line.
type Place = (Option<String>, Option<u32>);

/// The editor's side of a [`Debugger`].
pub trait DebugClient {
    /// Called now and then while a script runs, so that even an endless loop can be paused.
    fn poll(&self);

    /// The game stands still until this returns. `frames` begins with the innermost.
    fn stopped(&self, reason: &Reason, frames: &[StackFrame]) -> Resume;

    /// A log point was passed, or a condition failed.
    fn log(&self, line: &str);
}

/// The debugger of one simulation's scripts.
pub struct Debugger {
    simulation: Weak<Simulation>,
    library: Rc<Library>,
    watchdog: Arc<Watchdog>,
    lua_vms: RefCell<Vec<Weak<lua::Vm>>>,
    client: RefCell<Option<Rc<dyn DebugClient>>>,
    /// Whether there is a client, and the code that runs is the game's and not the client's.
    is_tracing: Cell<bool>,
    is_aside: Cell<bool>,
    /// Outermost first.
    calls: RefCell<Vec<Call>>,
    step: RefCell<Option<Step>>,
    breakpoints: RefCell<BTreeMap<Text, FileBreakpoints>>,
    /// While errors stop the game, the places at which one has.
    known_errors: RefCell<Option<BTreeSet<Place>>>,
    revision: Cell<u64>,
    last_poll: Cell<Instant>,
}

/// One call from the engine into a script.
#[derive(Clone)]
struct Call {
    trace: Rc<dyn Trace>,
    package: PackageId,
    behavior: Option<BehaviorId>,
}

impl Debugger {
    /// Call it before the simulation starts: from now on scripts are compiled so that they can be followed.
    pub fn install(simulation: &Rc<Simulation>) -> Option<Rc<Self>> {
        let host = (simulation.scripts() as &dyn Any).downcast_ref::<Host>()?;
        let debugger = Rc::new(Self {
            simulation: Rc::downgrade(simulation),
            library: host.library.clone(),
            watchdog: host.watchdog.clone().ok()?,
            lua_vms: RefCell::default(),
            client: RefCell::default(),
            is_tracing: Cell::new(false),
            is_aside: Cell::new(false),
            calls: RefCell::default(),
            step: RefCell::default(),
            breakpoints: RefCell::default(),
            known_errors: RefCell::default(),
            revision: Cell::new(0),
            last_poll: Cell::new(Instant::now()),
        });
        Some(host.debugger.get_or_init(|| debugger).clone())
    }

    /// Call it between frames.
    pub fn attach(&self, client: Rc<dyn DebugClient>) {
        self.client.replace(Some(client));
        self.settle();
    }

    /// Forgets the client and all that it asked for.
    pub fn detach(&self) {
        self.client.take();
        self.breakpoints.take();
        self.break_on_errors(false);
        self.set_step(None);
        self.place_lua_breakpoints();
        self.settle();
    }

    /// Every script, by what reports call it, with its place on disk if it has one.
    pub fn files(&self) -> Vec<(Text, Option<PathBuf>)> {
        let files = self.library.all_files().into_iter();
        files
            .map(|it| (it.file.clone(), it.files.place_on_disk(&it.path).filter(|it| it.is_file())))
            .collect()
    }

    /// The version of a script that runs, or would.
    pub fn text_of(&self, file: &str) -> Option<String> {
        self.library.source_of(file).map(|source| source.text.clone()).or_else(|| {
            let found = self.library.all_files().into_iter().find(|it| &*it.file == file)?;
            found.files.read_text(&found.path).ok()
        })
    }

    /// Goes up when scripts are edited, or come or go.
    pub fn revision(&self) -> u64 {
        self.revision.get()
    }

    /// Whether an error that no script catches stops the game, once for each line.
    pub fn break_on_errors(&self, should: bool) {
        self.known_errors.replace(should.then(BTreeSet::new));
    }

    /// Runs a line as the console would.
    pub fn evaluate(&self, line: &str) -> Result<String, Fault> {
        self.run_aside(PackageId::GAME, None, |simulation| {
            simulation.scripts().evaluate(PackageId::GAME, simulation.current_behavior(), line)
        })
    }

    #[inline]
    pub(crate) fn is_tracing(&self) -> bool {
        self.is_tracing.get()
    }

    pub(crate) fn scripts_changed(&self) {
        self.revision.update(|revision| revision + 1);
        self.known_errors.borrow_mut().iter_mut().for_each(BTreeSet::clear);
        self.move_breakpoints();
    }

    pub(crate) fn add_lua(&self, vm: &Rc<lua::Vm>) {
        self.lua_vms.borrow_mut().retain(|vm| vm.strong_count() > 0);
        self.lua_vms.borrow_mut().push(Rc::downgrade(vm));
        vm.hear_steps(self.step.borrow().is_some());
    }

    fn each_lua(&self, work: impl Fn(&lua::Vm)) {
        self.lua_vms.borrow().iter().filter_map(Weak::upgrade).for_each(|vm| work(&vm));
    }

    /// Has `call` on the stack while it runs.
    pub(crate) fn follow<T>(&self, package: PackageId, trace: Rc<dyn Trace>, call: impl FnOnce() -> T) -> T {
        let behavior = self.simulation.upgrade().and_then(|it| it.current_behavior());
        self.calls.borrow_mut().push(Call { trace, package, behavior });
        let result = call();
        self.calls.borrow_mut().pop();
        result
    }

    /// Lets the client have a word, unless it has just had one.
    pub(crate) fn poll(&self) {
        if self.last_poll.get().elapsed() >= POLL_INTERVAL {
            self.with_client(|client| client.poll());
            self.last_poll.set(Instant::now());
        }
    }

    fn with_client<T>(&self, work: impl FnOnce(&dyn DebugClient) -> T) -> Option<T> {
        let client = self.client.borrow().clone()?;
        Some(self.aside(|| work(&*client)))
    }

    /// Does the client's work. No script pays for its time, and nothing stops in it.
    fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_aside = self.is_aside.replace(true);
        self.settle();
        let result = match self.simulation.upgrade() {
            Some(simulation) => simulation.unmetered(work),
            None => work(),
        };
        self.is_aside.set(was_aside);
        self.settle();
        result
    }

    /// Runs the client's code, on a budget of its own.
    fn run_aside<T>(
        &self,
        package: PackageId,
        behavior: Option<BehaviorId>,
        work: impl FnOnce(&Simulation) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let simulation = self.simulation.upgrade().ok_or_else(game_has_ended)?;
        self.aside(|| simulation.run_excused(package, behavior, || work(&simulation)))
    }

    fn settle(&self) {
        self.is_tracing.set(self.client.borrow().is_some() && !self.is_aside.get());
        self.watchdog.set_slowdown(if self.is_tracing.get() { SLOWDOWN } else { 1 });
    }
}
