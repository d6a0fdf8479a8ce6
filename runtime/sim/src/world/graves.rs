//! Remembers who destroyed entities were, without growing as a game spawns and destroys.
//!
//! A handle is a bare number, so nothing tells us when scripts have let go of one. Instead, a slot
//! goes back to an entity that is made with the same name and tag where it can, and a slot's history only grows
//! when that changes. A million bullets then leave one record in each slot that they used. If each has a name of
//! its own, the oldest names are forgotten in the end.

use std::collections::{BTreeMap, HashMap, VecDeque};

use moonlet_level::Text;

use crate::PackageId;
use crate::slots::Key;

/// Slots are kept for their own kind until this many more are free than in use.
const SPARE_SLOTS: usize = 16_384;
/// Or until this many kinds of spawned entities wait for one, which says that names are not coming back.
const SPARE_KINDS: usize = 1024;
/// How many more superseded records are kept than there are plots.
const SPARE_RECORDS: usize = 32_768;

/// The lower half of the serial numbers is the game's, and the mods share the upper.
const FIRST_MOD_SERIAL: u64 = 1 << 39;
pub(super) const SERIALS_PER_MOD: u64 = FIRST_MOD_SERIAL / PackageId::COUNT as u64;

pub(super) fn first_serial(package: PackageId) -> u64 {
    if package.is_mod() { FIRST_MOD_SERIAL + u64::from(package.0) * SERIALS_PER_MOD } else { 0 }
}

/// The same for the package that has this serial number.
pub(super) fn first_serial_around(serial: u64) -> u64 {
    if serial < FIRST_MOD_SERIAL { 0 } else { serial - serial % SERIALS_PER_MOD }
}

/// A slot, as one package has used it. Only within that do serial numbers rise.
fn plot(key: Key) -> (usize, u64) {
    (key.slot(), key.serial().saturating_sub(FIRST_MOD_SERIAL) / SERIALS_PER_MOD)
}

/// What a handle can still tell after its entity is gone.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identity {
    /// A spawned entity has none, unless it is from a save: its id follows from its serial number.
    pub(super) authored_id: Option<Text>,
    pub(super) name: Text,
    pub(super) tag: Text,
}

/// The past identities of one plot.
#[derive(Default)]
struct History {
    /// Each with its last serial number.
    records: VecDeque<(u64, Identity)>,
    /// Nothing is known of this serial number, nor of any below it.
    forgotten: u64,
}

#[derive(Default)]
pub(super) struct Graves {
    histories: HashMap<(usize, u64), History>,
    /// The plot of each record that a later one has followed, oldest first.
    superseded: VecDeque<(usize, u64)>,
    /// Spawned kinds sort first.
    free: BTreeMap<Identity, Vec<usize>>,
    free_count: usize,
    /// By slot, what each living entity was before its name or tag changed. Its successors will be made so too.
    births: HashMap<usize, Identity>,
    free_spawned_kinds: usize,
}

impl Graves {
    /// Call it before an entity's name or tag changes.
    pub(super) fn note_birth(&mut self, key: Key, identity: Identity) {
        self.births.entry(key.slot()).or_insert(identity);
    }

    pub(super) fn bury(&mut self, key: Key, identity: Identity) {
        let first = || History { records: VecDeque::with_capacity(1), forgotten: 0 };
        let records = &mut self.histories.entry(plot(key)).or_insert_with(first).records;
        match records.back_mut() {
            Some((last_serial, last)) if *last == identity => *last_serial = key.serial(),
            other => {
                self.superseded.extend(other.map(|_| plot(key)));
                records.push_back((key.serial(), identity.clone()));
            }
        }
        if self.superseded.len() > self.histories.len() + SPARE_RECORDS {
            self.forget_oldest();
        }
        let kind = self.births.remove(&key.slot()).unwrap_or(identity);
        let is_spawned = kind.authored_id.is_none();
        let slots = self.free.entry(kind).or_default();
        self.free_spawned_kinds += usize::from(is_spawned && slots.is_empty());
        slots.push(key.slot());
        self.free_count += 1;
    }

    fn forget_oldest(&mut self) -> Option<()> {
        let history = self.histories.get_mut(&self.superseded.pop_front()?)?;
        history.forgotten = history.records.pop_front()?.0;
        if history.records.capacity() > 4 * history.records.len() {
            history.records.shrink_to_fit();
        }
        Some(())
    }

    pub(super) fn identity(&self, key: Key) -> Option<&Identity> {
        let history = self.histories.get(&plot(key)).filter(|history| key.serial() > history.forgotten)?;
        let run = history.records.partition_point(|(last_serial, _)| *last_serial < key.serial());
        history.records.get(run).map(|(_, identity)| identity)
    }

    /// A free slot for a new entity, unless a fresh one would be better.
    pub(super) fn reuse_slot(&mut self, identity: &Identity, living: usize) -> Option<usize> {
        let has_too_many = self.free_count > living + SPARE_SLOTS || self.free_spawned_kinds > SPARE_KINDS;
        let kind = if self.free.contains_key(identity) {
            identity.clone()
        } else {
            self.free.keys().next().filter(|_| has_too_many)?.clone()
        };
        let slots = self.free.get_mut(&kind)?;
        let slot = slots.pop();
        if slots.is_empty() {
            self.free.remove(&kind);
            self.free_spawned_kinds -= usize::from(kind.authored_id.is_none());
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
        assert_eq!(graves.histories.values().map(|it| it.records.len()).sum::<usize>(), 2);
        assert!(keys.into_iter().all(|(key, kind)| graves.identity(key) == Some(kind)));
    }

    #[test]
    fn names_that_never_come_back_are_forgotten_oldest_first_and_never_mixed_up() {
        let named =
            |serial| Identity { authored_id: None, name: format!("Bullet {serial}").into(), tag: "".into() };
        let mut graves = Graves::default();
        let keys = Vec::from_iter((1..100_000).map(|serial| {
            let key =
                Key::new(serial, graves.reuse_slot(&named(serial), 0).unwrap_or(graves.histories.len()));
            graves.bury(key, named(serial));
            key
        }));
        assert!(graves.histories.len() < 2000);
        assert!(graves.histories.values().map(|it| it.records.len()).sum::<usize>() < 36_000);
        assert!(keys.iter().all(|key| graves.identity(*key).is_none_or(|it| *it == named(key.serial()))));
        assert!(keys.iter().rev().take(32_768).all(|key| graves.identity(*key).is_some()));
    }
}
