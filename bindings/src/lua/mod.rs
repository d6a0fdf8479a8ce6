//! The Lua host: one sandboxed Luau VM for each package.

mod behavior;
mod calls;
mod dispatch;
mod errors;
mod frame;
mod raw;
mod setup;
mod values;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use moonlet_level::AssetPath;
use moonlet_sim::{Fault, Simulation};

use self::behavior::Class;
use self::calls::Running;
use self::dispatch::Dispatch;
pub(crate) use self::frame::LuaFrame;
use self::raw::{Machine, Pin, Thread};
use crate::raised::Raised;
use crate::source::Library;

pub(crate) struct Vm {
    machine: Rc<Machine>,
    simulation: Weak<Simulation>,
    library: Rc<Library>,
    dispatch: Dispatch,
    /// Set once the VM has an address that its callbacks can hold.
    prelude: OnceCell<Prelude>,
    /// Threads with nothing on them. Every call runs on one, so that it can wait or fail in place.
    idle_threads: RefCell<Vec<Thread>>,
    running: Cell<Running>,
    raised: Raised,
    classes: RefCell<HashMap<AssetPath, Result<Rc<Class>, Fault>>>,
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
}
