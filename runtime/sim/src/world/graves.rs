//! Remembers who destroyed entities were, without growing as a game spawns and destroys.
//!
//! A handle is a bare number, so nothing tells us when scripts have let go of one. Instead, a slot
//! goes back to an entity with the same name and tag where it can, and a slot's history only grows
//! when that changes. A million bullets then leave one record in each slot that they used.

use std::collections::{BTreeMap, HashMap};

use moonlet_level::Text;

use crate::PackageId;
use crate::slots::Key;

/// Slots are kept for their own kind until this many more are free than in use.
const SPARE_SLOTS: usize = 16_384;

/// The lower half of the serial numbers is the game's, and the mods share the upper.
const FIRST_MOD_SERIAL: u64 = 1 << 39;
pub(super) const SERIALS_PER_MOD: u64 = FIRST_MOD_SERIAL / PackageId::COUNT as u64;

pub(super) fn first_serial(package: PackageId) -> u64 {
    if package.is_mod() { FIRST_MOD_SERIAL + u64::from(package.0) * SERIALS_PER_MOD } else { 0 }
}

/// A slot, as one package has used it. Only within that do serial numbers rise.
fn plot(key: Key) -> (usize, u64) {
    (key.slot(), key.serial().saturating_sub(FIRST_MOD_SERIAL) / SERIALS_PER_MOD)
}

/// What a handle can still tell after its entity is gone.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identity {
    /// A spawned entity has none: its id follows from its serial number.
    pub(super) authored_id: Option<Text>,
    pub(super) name: Text,
    pub(super) tag: Text,
}

#[derive(Default)]
pub(super) struct Graves {
    /// For each slot, its past identities with the last serial number of each.
    histories: HashMap<(usize, u64), Vec<(u64, Identity)>>,
    free: BTreeMap<Identity, Vec<usize>>,
    free_count: usize,
}

impl Graves {
    pub(super) fn bury(&mut self, key: Key, identity: Identity) {
        let history = self.histories.entry(plot(key)).or_insert_with(|| Vec::with_capacity(1));
        match history.last_mut() {
            Some((last_serial, last)) if *last == identity => *last_serial = key.serial(),
            _ => history.push((key.serial(), identity.clone())),
        }
        self.free.entry(identity).or_default().push(key.slot());
        self.free_count += 1;
    }

    pub(super) fn identity(&self, key: Key) -> Option<&Identity> {
        let history = self.histories.get(&plot(key))?;
        let run = history.partition_point(|(last_serial, _)| *last_serial < key.serial());
        history.get(run).map(|(_, identity)| identity)
    }

    /// A free slot for a new entity, unless a fresh one would be better.
    pub(super) fn reuse_slot(&mut self, identity: &Identity, living: usize) -> Option<usize> {
        let kind = if self.free.contains_key(identity) {
            identity.clone()
        } else {
            self.free.keys().next().filter(|_| self.free_count > living + SPARE_SLOTS)?.clone()
        };
        let slots = self.free.get_mut(&kind)?;
        let slot = slots.pop();
        if slots.is_empty() {
            self.free.remove(&kind);
        }
        self.free_count -= 1;
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn churn_leaves_one_record_a_slot_and_forgets_nobody() {
        let kinds =
            ["Bullet", "Spark"].map(|name| Identity { authored_id: None, name: name.into(), tag: "".into() });
        let mut graves = Graves::default();
        let mut keys = Vec::new();
        for serial in 1..1000 {
            let kind = &kinds[usize::from(serial % 3 == 0)];
            let slot = graves.reuse_slot(kind, 0).unwrap_or(graves.histories.len());
            keys.push((Key::new(serial, slot), kind));
            graves.bury(Key::new(serial, slot), kind.clone());
        }
        assert_eq!(graves.histories.values().map(Vec::len).sum::<usize>(), 2);
        assert!(keys.into_iter().all(|(key, kind)| graves.identity(key) == Some(kind)));
    }
}
