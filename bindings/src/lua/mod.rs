//! The Lua host: one sandboxed Luau VM for each package.

mod behavior;
mod budgets;
mod calls;
mod console;
mod dispatch;
mod errors;
mod fields;
mod frame;
mod heap;
mod inspecting;
mod modules;
mod probe;
mod raw;
mod repeating;
mod saves;
mod setup;
mod tracing;
mod values;
mod wrapping;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use moonlet_level::Text;
use moonlet_sim::{Meter, PackageId, Simulation};

use self::behavior::Class;
use self::calls::Running;
use self::dispatch::Dispatch;
pub(crate) use self::frame::LuaFrame;
pub(crate) use self::heap::Bell;
use self::raw::{Machine, Pin, Thread};
pub(crate) use self::tracing::lines_with_code;
use crate::debugger::Debugger;
use crate::loaded::Loaded;
use crate::originals::Originals;
use crate::raised::Raised;
use crate::source::Library;

pub(crate) struct Vm {
    machine: Rc<Machine>,
    simulation: Weak<Simulation>,
    library: Rc<Library>,
    package: PackageId,
    meter: Arc<Meter>,
    dispatch: Dispatch,
    /// Set once the VM has an address that its callbacks can hold.
    prelude: OnceCell<Prelude>,
    /// Threads with nothing on them. Every call runs on one, so that it can wait or fail in place.
    idle_threads: RefCell<Vec<Thread>>,
    running: Cell<Running>,
    raised: Raised,
    /// While set, the safe points that the running code may still pass.
    turns_left: Cell<Option<u32>>,
    classes: Loaded<Class>,
    originals: Originals<Pin>,
    /// The file of each of Luau's memory categories, from 1 on.
    categories: RefCell<Vec<Text>>,
    native_code: RefCell<modules::NativeCode>,
    repeating: repeating::Repeating,
    itself: Weak<Self>,
    debugger: Option<Rc<Debugger>>,
    /// Newest first. They are kept only for a debugger.
    chunks: RefCell<Vec<tracing::Chunk>>,
}

/// What `prelude.luau` hands back. It says what each is.
struct Prelude {
    instances: Pin,
    handles: Pin,
    state: Pin,
    functions: Pin,
    load_class: Pin,
    instantiate: Pin,
    get: Pin,
    set: Pin,
    bind: Pin,
    describe: Pin,
    stale: Pin,
    run: Pin,
    reload: Pin,
    original: Pin,
    intercept: Pin,
    call_export: Pin,
    evaluate: Pin,
    evaluate_among: Pin,
    less: Pin,
    save: Pin,
    require_all: Pin,
    restore: Pin,
}
