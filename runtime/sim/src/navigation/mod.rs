//! Pathfinding, on a mesh that `rerecast` bakes from static colliders, a tile at a time.
//!
//! A tile depends only on the agent and on the shapes that reach into it, and a search checks those
//! shapes each time it comes to a tile. So nothing has to tell the cache of a change, and no answer
//! depends on what the cache holds.
//!
//! Lengths in here are in cells, unless they are called metres.

mod agent;
mod baking;
mod cache;
mod search;
mod soup;
mod straightening;
mod survey;
mod tile;

pub use self::agent::Agent;
pub(crate) use self::cache::{Cache, Purse};
pub use self::search::Route;
pub(crate) use self::survey::Survey;
