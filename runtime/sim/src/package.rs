//! Packages own scripts, entities and timers. The game is package zero.

use std::cell::RefCell;

use moonlet_level::{Files, Text};

use crate::random::Random;

/// A package, by its place in the load order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackageId(pub u16);

impl PackageId {
    /// The game itself.
    pub const GAME: Self = Self(0);
}

pub(crate) struct Package {
    pub(crate) name: Text,
    pub(crate) files: Files,
    pub(crate) random: RefCell<Random>,
}
