//! The Rhai host: one engine for each package.
//!
//! `this` is a handle rather than a map. Rhai would hold a map borrowed for as long as a hook runs,
//! and then nothing that the hook sets off could read the behavior's variables.

mod behavior;
mod class;
mod errors;
mod frame;
mod members;
mod modules;
mod setup;
mod standard;
mod this;
mod values;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use moonlet_level::AssetPath;
use moonlet_sim::{Fault, Simulation};
use rhai::{Dynamic, Engine, EvalAltResult};

use self::class::Class;
pub use self::errors::is_catching_panics;
use crate::declaration::Context;
use crate::raised::Raised;
use crate::source::Library;

type Evaluated<T = Dynamic> = Result<T, Box<EvalAltResult>>;

pub(crate) struct Vm {
    engine: Engine,
    link: Rc<Link>,
    classes: RefCell<HashMap<AssetPath, Result<Rc<Class>, Fault>>>,
}

/// What the functions registered with the engine share.
struct Link {
    simulation: Weak<Simulation>,
    library: Rc<Library>,
    raised: Raised,
}

impl Link {
    /// Runs engine code for a script, and raises its fault there.
    #[inline]
    fn serve<T>(&self, work: impl FnOnce(&Context) -> Result<T, Fault>) -> Evaluated<T> {
        let simulation = self.simulation.upgrade().ok_or("the game has ended")?;
        work(&Context { simulation: &simulation, package: self.library.package })
            .map_err(|fault| self.raise(fault))
    }

    #[cold]
    fn raise(&self, fault: Fault) -> Box<EvalAltResult> {
        self.raised.remember(fault).into()
    }
}
