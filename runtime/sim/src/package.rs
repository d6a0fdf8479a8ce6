//! Packages own scripts, entities and timers. The game is package zero.

use std::cell::{Cell, RefCell};

use moonlet_level::Text;

use crate::random::Random;
use crate::simulation::{OpenStore, Tally};

/// The game or a mod. A mod keeps its number for as long as the game runs, even if it goes and comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackageId(pub u16);

impl PackageId {
    /// The game itself.
    pub const GAME: Self = Self(0);
    /// How many there can be, counting those that have been removed.
    pub(crate) const COUNT: usize = 1024;

    /// Whether it is anything but the game.
    #[inline]
    pub fn is_mod(self) -> bool {
        self != Self::GAME
    }
}

pub(crate) struct Package {
    pub(crate) name: Text,
    pub(crate) random: RefCell<Random>,
    /// Its place in the load order, unless it is removed or stopped.
    pub(crate) rank: Cell<Option<usize>>,
    /// Whether it has gone over its budgets too often. Editing it gives it another chance.
    pub(crate) is_stopped: Cell<bool>,
    pub(crate) strikes: Cell<u32>,
    pub(crate) tally: RefCell<Tally>,
    /// Read when it is first needed.
    pub(crate) store: RefCell<Option<OpenStore>>,
}

impl Package {
    /// `stream` names its random numbers.
    pub(crate) fn new(name: Text, seed: u64, stream: &str) -> Self {
        Self {
            name,
            random: RefCell::new(Random::new(seed, stream)),
            rank: Cell::new(None),
            is_stopped: Cell::new(false),
            strikes: Cell::new(0),
            tally: RefCell::default(),
            store: RefCell::default(),
        }
    }
}
