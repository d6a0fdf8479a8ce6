//! The Rhai host: one engine for each package.
//!
//! `this` is a handle rather than a map. Rhai would hold a map borrowed for as long as a hook runs,
//! and then nothing that the hook sets off could read the behavior's variables.

mod behavior;
mod budgets;
mod class;
mod errors;
mod frame;
mod guards;
mod inspecting;
mod ledger;
mod members;
mod modules;
mod saves;
mod setup;
mod standard;
mod this;
mod tracing;
mod values;
mod wrapping;

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use moonlet_level::Text;
use moonlet_sim::{Fault, Meter, PackageId, Simulation, Value};
use rhai::{Dynamic, Engine, EvalAltResult};

pub(crate) use self::behavior::RhaiBehavior;
use self::class::Class;
pub use self::errors::is_catching_panics;
pub use self::ledger::CountingAllocator;
use self::ledger::Ledger;
pub(crate) use self::ledger::is_counting_memory;
use self::modules::Modules;
pub(crate) use self::tracing::lines_with_code;
use self::values::to_dynamic;
use crate::debugger::Debugger;
use crate::declaration::Context;
use crate::loaded::Loaded;
use crate::originals::Originals;
use crate::raised::Raised;
use crate::source::Library;

type Evaluated<T = Dynamic> = Result<T, Box<EvalAltResult>>;

pub(crate) struct Vm {
    engine: Engine,
    /// Its twin with the debugger's hook, if there is a debugger.
    traced_engine: Option<Engine>,
    link: Rc<Link>,
    classes: Loaded<Class>,
    modules: Rc<Modules>,
}

impl Vm {
    /// Has these files run again when they are next asked for.
    pub(crate) fn mark_stale(&self, files: &BTreeSet<Text>) {
        self.classes.mark_stale(files);
        self.modules.mark_stale(files);
    }

    pub(crate) fn memory_by_file(&self) -> Vec<(Text, usize)> {
        self.link.ledger.by_file()
    }
}

/// What the functions registered with the engine share.
struct Link {
    simulation: Weak<Simulation>,
    library: Rc<Library>,
    package: PackageId,
    meter: Arc<Meter>,
    ledger: Rc<Ledger>,
    raised: Raised,
    /// Keeps the fallback for unknown methods from making a failed call again.
    has_failed_on_proxy: Cell<bool>,
    originals: Originals<wrapping::Original>,
    vm: OnceCell<Weak<Vm>>,
    debugger: Option<Rc<Debugger>>,
    tracing: tracing::Tracing,
}

impl Link {
    /// Runs engine code for a script, and gives it the result or raises the fault there.
    #[inline]
    fn serve(&self, work: impl FnOnce(&Context) -> Result<Value, Fault>) -> Evaluated {
        self.serve_dynamic(|context| work(context).map(|value| self.dynamic(context, &value)))
    }

    /// The same for work that counts its own result.
    #[inline]
    fn serve_dynamic<T>(&self, work: impl FnOnce(&Context) -> Result<T, Fault>) -> Evaluated<T> {
        let simulation = self.simulation.upgrade().ok_or("the game has ended")?;
        let context = Context { simulation: &simulation, package: self.package };
        self.ledger.uncounted(|| work(&context).map_err(|fault| self.raise(fault)))
    }

    /// A value for Rhai, from outside the count.
    #[inline]
    fn dynamic(&self, simulation: &Simulation, value: &Value) -> Dynamic {
        if value.is_nil() { Dynamic::UNIT } else { self.ledger.counted(|| to_dynamic(simulation, value)) }
    }

    /// Likewise from outside the count.
    #[cold]
    fn raise(&self, fault: Fault) -> Box<EvalAltResult> {
        let text = self.raised.remember(fault);
        self.ledger.counted(|| text.as_str().into())
    }
}
