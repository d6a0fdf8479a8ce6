//! The tiles that have been baked, and who pays for more.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DVec3, IVec2};

use super::agent::Grid;
use super::baking::bake;
use super::soup::{HALF, MIDDLE, Soup};
use super::tile::Tile;
use crate::physics::Imprint;
use crate::{Meter, Physics};

/// Beyond this, the half that was used longest ago goes.
const MAX_BYTES: usize = 64 << 20;
/// The work in a frame that is on no script's clock: the game's, and that of all mods together.
const FREE_WORK: [u64; 2] = [64_000_000, 8_000_000];

#[derive(Default)]
pub(crate) struct Cache {
    entries: BTreeMap<(Grid, [i32; 2]), Entry>,
    bytes: usize,
    uses: u64,
    /// A frame, and how much of [`FREE_WORK`] it has used.
    spent: (u64, [u64; 2]),
    /// The middle of a tile that could not be baked, in metres, until that has been reported.
    pub(crate) failure: Option<DVec3>,
}

struct Entry {
    tile: Rc<Tile>,
    imprints: Vec<Imprint>,
    last_use: u64,
}

/// Who is asking, and when.
#[derive(Clone, Copy)]
pub(crate) struct Purse<'a> {
    pub(crate) meter: &'a Meter,
    pub(crate) frame: u64,
}

impl Entry {
    fn bytes(&self) -> usize {
        self.tile.bytes() + size_of_val(&*self.imprints)
    }
}

impl Cache {
    /// The tile as the world is now.
    pub(super) fn tile(
        &mut self,
        physics: &mut Physics,
        (grid, at): (Grid, IVec2),
        purse: Purse,
    ) -> Rc<Tile> {
        let (corner, key) = (grid.corner(at), (grid, at.into()));
        let middle = (corner + MIDDLE) * grid.cell();
        let fixtures = physics.fixtures_in(middle, HALF * grid.cell());
        if fixtures.is_empty() {
            return Rc::default();
        }
        self.uses += 1;
        if let Some(entry) = self.entries.get_mut(&key)
            && entry.imprints.len() == fixtures.len()
            && fixtures.iter().zip(&entry.imprints).all(|(fixture, imprint)| fixture.matches(imprint))
        {
            entry.last_use = self.uses;
            return entry.tile.clone();
        }
        let soup = Soup::new(&fixtures, grid, corner);
        let baked = self.charge(soup.work, purse, || bake(&soup, grid, corner));
        if baked.is_none() {
            self.failure = Some(middle);
        }
        let (tile, imprints) =
            (Rc::new(baked.unwrap_or_default()), fixtures.iter().map(|it| it.imprint()).collect());
        let entry = Entry { tile: tile.clone(), imprints, last_use: self.uses };
        self.bytes += entry.bytes();
        self.bytes -= self.entries.insert(key, entry).map_or(0, |former| former.bytes());
        if self.bytes > MAX_BYTES {
            self.drop_oldest();
        }
        tile
    }

    /// Stops the caller's clock while the frame's allowance lasts, so that a first search does not end a script.
    fn charge<T>(&mut self, work: u64, Purse { meter, frame }: Purse, bake: impl FnOnce() -> T) -> T {
        if self.spent.0 != frame {
            self.spent = (frame, [0; 2]);
        }
        let payer = usize::from(meter.read().package().is_mod());
        self.spent.1[payer] += work;
        if self.spent.1[payer] > FREE_WORK[payer] { bake() } else { meter.idle_during(bake) }
    }

    fn drop_oldest(&mut self) {
        let mut uses = Vec::from_iter(self.entries.values().map(|entry| entry.last_use));
        let median = *uses.select_nth_unstable(self.entries.len() / 2).1;
        self.entries.retain(|_, entry| entry.last_use > median);
        self.bytes = self.entries.values().map(Entry::bytes).sum();
    }
}
