//! The world and the order of a frame.
//!
//! The simulation owns all that a script can observe, and it is deterministic: it has no clock, no
//! window and no script language. The host calls [`Simulation::step`], and behaviors are reached
//! through [`ScriptHost`] and [`Behavior`].

mod check;
mod clock;
mod dump;
mod ease;
mod hook;
mod host;
mod input;
mod package;
mod random;
mod simulation;
mod slots;
mod timers;
mod value;
mod world;

pub use check::{acts_on, check_level};
pub use clock::{Clock, FIXED_STEP};
pub use dump::Dump;
pub use ease::Ease;
pub use hook::Hook;
pub use host::{Behavior, Call, Observer, Script, ScriptHost, Span};
pub use input::{
    Binding, Control, Devices, Edge, Input, InputAction, InputActionId, InputEvent, InputMap, InputMapId,
};
pub use package::PackageId;
pub use simulation::{BehaviorId, Setup, Simulation, SpawnOptions, Tween};
pub use timers::{Action, TimeBase, TimerId};
pub use value::{Fault, Function, Handle, Value};
pub use world::{Changes, Entity, EntityInfo, World};
