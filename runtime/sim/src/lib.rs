//! The world and the order of a frame.
//!
//! The simulation owns all that a script can observe, and it is deterministic: it has no clock, no
//! window and no script language. The host calls [`Simulation::step`], and behaviors are reached
//! through [`ScriptHost`] and [`Behavior`].

mod animation;
mod cameras;
mod check;
mod clock;
mod digest;
mod dump;
mod ease;
mod fields;
mod hook;
mod host;
mod input;
mod meter;
mod navigation;
mod observer;
mod overlay;
mod package;
mod physics;
mod ramp;
mod random;
mod save;
mod simulation;
mod slots;
mod storage;
mod time_stops;
mod timers;
mod value;
mod water;
mod world;

pub use animation::{Animation, PlayOptions};
pub use cameras::Viewpoint;
pub use check::{check_actions, check_entities, check_level};
pub use clock::{Clock, FIXED_STEP};
pub use digest::Digest;
pub use dump::Dump;
pub use ease::Ease;
pub use fields::{Fields, MAX_MAGNITUDE};
pub use hook::Hook;
pub use host::{Behavior, Call, Kept, Script, ScriptHost};
pub use input::{
    BUILT_IN_INPUT, Binding, Control, Devices, Edge, Input, InputAction, InputActionId, InputEvent, InputMap,
    InputMapId,
};
pub use meter::{Meter, Timekeeper};
pub use navigation::{Agent, Route};
pub use observer::{Observer, Span};
pub use overlay::{Line, Overlay};
pub use package::PackageId;
pub use physics::{
    BodyMotion, BodySettings, Character, Collider, ColliderId, Filter, Hit, Joint, JointId, JointKind,
    JointSettings, LayerSet, Physics, Probe, Spring,
};
pub use save::MAX_SAVE_BYTES;
pub use simulation::{
    BehaviorId, Blank, ControlId, DecalOptions, DetailMap, Ending, FONT_FIELDS, Gui, InnerId, Label,
    MAX_PITCH, MapPlace, MediumId, Modal, Overrun, PackageUsage, Particles, Placement, Playback, Rule,
    SaveListing, SavePlace, Setup, SideFile, Simulation, Sound, SoundOptions, SpawnOptions, Subject, Tween,
    Typeface, Wrapped, check_block_maps, check_landscape, check_media, check_models,
};
pub use storage::{NoStorage, Storage};
pub use time_stops::TimeStops;
pub use timers::{Action, TimeBase, TimerId};
pub use value::{Fault, Function, Handle, Value};
pub use water::{Water, Wave};
pub use world::landscape::{Ground, Land};
pub use world::{Blocks, BoundBlock, Cell, Changes, Entity, EntityInfo, Face, Paint, Source, Style, World};
