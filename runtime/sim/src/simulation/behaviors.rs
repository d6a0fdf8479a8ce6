//! The table of behaviors, and access to one from outside.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use moonlet_level::{Component, Text};

use super::Simulation;
use super::calls::Frame;
use crate::slots::{Slots, key_type};
use crate::value::fault;
use crate::{Behavior, Entity, Fault, Hook, PackageId, Script};

key_type! {
    /// A handle to one instance of a script.
    BehaviorId
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// Its turn to start has not come.
    Attached,
    /// Its entity was inactive when its turn to start came.
    Dormant,
    Running,
    /// Started, and then made inactive.
    Suspended,
    /// `OnDestroy` has been called, or is running.
    Ending,
}

pub(super) struct Entry {
    /// Missing only while the script's top level runs.
    pub(super) instance: Option<Rc<dyn Behavior>>,
    pub(super) phase: Phase,
    /// Whether it has started and still awaits `OnPostReady`.
    pub(super) awaits_post_ready: bool,
    /// From when it is attached until `OnPostReady` has run.
    pub(super) is_starting: bool,
    pub(super) has_failed_to_start: bool,
    /// False once a script has switched it off.
    pub(super) is_enabled: bool,
    /// Whether it has gone over a budget.
    pub(super) is_stopped: bool,
    pub(super) entity: Option<Entity>,
    pub(super) script: Rc<Script>,
    /// Whose budgets it runs on: its script's package, or the mod that put one of the game's to work.
    pub(super) sponsor: PackageId,
    /// The `index` of its SCRIPT row.
    pub(super) row: Option<usize>,
}

#[derive(Default)]
pub(super) struct Behaviors {
    entries: Slots<Entry>,
    /// For each repeating hook, the behaviors that have it, in the order that they run in.
    turns: [Vec<BehaviorId>; 3],
    turns_are_stale: [bool; 3],
    mains: BTreeSet<BehaviorId>,
}

impl Behaviors {
    pub(super) fn add(&mut self, entry: Entry) -> Option<BehaviorId> {
        let is_main = entry.script.is_main();
        self.entries.insert(entry).map(BehaviorId).inspect(|&id| self.mains.extend(is_main.then_some(id)))
    }

    pub(super) fn skip_id(&mut self) {
        self.entries.skip_key();
    }

    pub(super) fn mains(&self) -> impl Iterator<Item = BehaviorId> {
        self.mains.iter().copied()
    }

    /// Gives a behavior the code of an edited script.
    pub(super) fn replace(&mut self, id: BehaviorId, script: Rc<Script>, instance: Rc<dyn Behavior>) {
        self.entries.get_mut(id.0).into_iter().for_each(|entry| entry.script = script.clone());
        self.install(id, instance);
        self.reorder();
    }

    /// For when hooks or the load order have changed.
    pub(super) fn reorder(&mut self) {
        self.turns_are_stale = [true; 3];
    }

    pub(super) fn install(&mut self, id: BehaviorId, instance: Rc<dyn Behavior>) {
        let Some(entry) = self.entries.get_mut(id.0) else { return };
        for hook in Hook::REPEATING.into_iter().filter(|&hook| instance.has_hook(hook)) {
            self.turns[list_of(hook)].push(id);
            self.turns_are_stale[list_of(hook)] = true;
        }
        entry.instance = Some(instance);
    }

    #[inline]
    pub(super) fn get(&self, id: BehaviorId) -> Option<&Entry> {
        self.entries.get(id.0)
    }

    pub(super) fn get_mut(&mut self, id: BehaviorId) -> Option<&mut Entry> {
        self.entries.get_mut(id.0)
    }

    pub(super) fn remove(&mut self, id: BehaviorId) -> Option<Entry> {
        self.reorder();
        self.mains.remove(&id);
        self.entries.remove(id.0)
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Oldest first.
    pub(super) fn ids(&self) -> Vec<BehaviorId> {
        self.entries.keys().into_iter().map(BehaviorId).collect()
    }

    /// Puts the hook's behaviors in order, package by package, and gives their number.
    pub(super) fn prepare_turns(&mut self, hook: Hook, rank: impl Fn(PackageId) -> Option<usize>) -> usize {
        let turns = &mut self.turns[list_of(hook)];
        if std::mem::take(&mut self.turns_are_stale[list_of(hook)]) {
            let entry = |id: &BehaviorId| self.entries.get(id.0);
            turns.retain(|id| {
                entry(id).and_then(|entry| entry.instance.as_ref()).is_some_and(|it| it.has_hook(hook))
            });
            let order = |id: &BehaviorId| (entry(id).and_then(|entry| rank(entry.script.package)), *id);
            if !turns.is_sorted_by_key(order) {
                turns.sort_by_cached_key(order);
            }
            turns.dedup();
        }
        turns.len()
    }

    /// Touches these turns' instances. Cache misses in a row overlap, where one in each call stalls it.
    pub(super) fn warm(&self, hook: Hook, turns: Range<usize>) {
        let ids = self.turns[list_of(hook)].iter().skip(turns.start).take(turns.len());
        let instances = ids.filter_map(|&id| self.get(id)?.instance.as_ref());
        std::hint::black_box(instances.map(Rc::strong_count).sum::<usize>());
    }

    /// The behavior whose turn it is, unless it is inactive or gone.
    #[inline]
    pub(super) fn turn(&self, hook: Hook, turn: usize) -> Option<(Frame, Rc<dyn Behavior>)> {
        let id = *self.turns[list_of(hook)].get(turn)?;
        let entry = self.get(id).filter(|entry| entry.phase == Phase::Running)?;
        Some((
            Frame { behavior: id, entity: entry.entity, package: entry.sponsor, hops: 0, is_excused: false },
            entry.instance.clone()?,
        ))
    }
}

#[inline]
fn list_of(hook: Hook) -> usize {
    Hook::REPEATING.iter().position(|&repeating| repeating == hook).unwrap_or_default()
}

impl Simulation {
    /// The instance behind a handle.
    pub fn behavior(&self, id: BehaviorId) -> Result<Rc<dyn Behavior>, Fault> {
        let instance = self.behaviors.borrow().get(id).and_then(|entry| entry.instance.clone());
        instance.ok_or_else(|| fault("destroyed-entity", "this behavior ended when its entity was destroyed"))
    }

    /// The script that a behavior is an instance of.
    pub fn script_of(&self, id: BehaviorId) -> Option<Rc<Script>> {
        self.behaviors.borrow().get(id).map(|entry| entry.script.clone())
    }

    /// The entity that a behavior is attached to. A `main` script has none.
    pub fn entity_of(&self, id: BehaviorId) -> Option<Entity> {
        self.behaviors.borrow().get(id)?.entity
    }

    /// The entity's behaviors, in the order of its SCRIPT rows.
    pub fn behaviors_of(&self, entity: Entity) -> Vec<BehaviorId> {
        self.world().info(entity).map(|info| info.behaviors.clone()).unwrap_or_default()
    }

    /// The SCRIPT row that a behavior came from.
    pub fn row_of(&self, id: BehaviorId) -> Option<Component> {
        let (entity, row) = self.behaviors.borrow().get(id).and_then(|entry| entry.entity.zip(entry.row))?;
        self.world().info(entity).ok()?.components.iter().find(|it| it.index == row).cloned()
    }

    /// The behavior that a SCRIPT row has made.
    pub(super) fn behavior_of_row(&self, entity: Entity, row: &Component) -> Option<BehaviorId> {
        self.behaviors_of(entity)
            .into_iter()
            .find(|&id| self.behaviors.borrow().get(id).is_some_and(|it| it.row == Some(row.index)))
    }

    /// The script's name as the SCRIPT row wrote it.
    pub(crate) fn script_key(&self, id: BehaviorId) -> Option<Text> {
        Some(crate::check::script_name(&self.row_of(id)?).into())
    }

    pub(super) fn sponsor_of(&self, id: BehaviorId) -> PackageId {
        self.behaviors.borrow().get(id).map_or(PackageId::GAME, |entry| entry.sponsor)
    }

    pub(super) fn phase_of(&self, id: BehaviorId) -> Option<Phase> {
        self.behaviors.borrow().get(id).map(|entry| entry.phase)
    }

    pub(super) fn set_phase(&self, id: BehaviorId, phase: Phase) {
        self.edit_entry(id, |entry| entry.phase = phase);
    }

    /// Does nothing if the behavior has ended.
    pub(super) fn edit_entry(&self, id: BehaviorId, edit: impl FnOnce(&mut Entry)) {
        if let Some(entry) = self.behaviors.borrow_mut().get_mut(id) {
            edit(entry);
        }
    }
}
