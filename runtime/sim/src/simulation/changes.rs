//! What packages do to each other's behaviors, and what a `main` sets up, so that both can be undone.

use std::collections::{BTreeMap, BTreeSet};

use moonlet_level::{Component, Text};

use super::{BehaviorId, Overrun, Simulation};
use crate::slots::Key;
use crate::timers::Task;
use crate::value::fault;
use crate::{Entity, Fault, Handle, MediumId, PackageId, Value};

/// Stands for a behavior's switch among the names of its variables.
pub(super) const ENABLED: &str = "";
/// Stands for the game's `game.state` among behaviors.
const GAME_STATE: BehaviorId = BehaviorId(Key::NONE);
/// What a mod writes into others' variables is held in their memory. This share of its own budget is allowed.
const WRITTEN_SHARE: usize = 16;

/// A behavior, its variable, and who changed it.
pub(super) type Place = (BehaviorId, Text, PackageId);

pub(super) struct Change {
    pub(super) former: Value,
    pub(super) written: Value,
}

/// What a `main` did as it started.
pub(super) enum Made {
    Entity(Entity),
    Row(Entity, Component),
    Change(Place),
    Medium(MediumId),
    ModelEdits(Entity),
}

#[derive(Default)]
pub(super) struct Changes {
    pub(super) variables: BTreeMap<Place, Change>,
    pub(super) setups: BTreeMap<BehaviorId, Vec<Made>>,
    disturbed: BTreeSet<PackageId>,
}

pub(super) fn weigh(name: &str, value: &Value) -> usize {
    size_of::<(Place, Change)>() + name.len() + value.weight()
}

impl Simulation {
    /// A copy of a behavior's variable. Any code that this runs is on the behavior's own budget.
    pub fn read_variable(&self, id: BehaviorId, name: &str) -> Result<Value, Fault> {
        let behavior = self.behavior(id)?;
        self.run_nested(self.next_frame(id), name, || behavior.get(name))
    }

    /// Writes a behavior's variable on behalf of `package`.
    pub fn write_variable(
        &self,
        package: PackageId,
        id: BehaviorId,
        name: &str,
        value: Value,
    ) -> Result<(), Fault> {
        let (behavior, frame) = (self.behavior(id)?, self.next_frame(id));
        if package.is_mod() && self.script_of(id).is_some_and(|it| it.package != package) && name != ENABLED {
            self.note_change((id, name.into(), package), || self.read_variable(id, name), &value)?;
        }
        self.run_nested(frame, name, || behavior.set(name, value))
    }

    /// Accounts for a mod writing into the game's `game.state`. That is progress, so it is never undone.
    pub fn allow_writing_state(&self, package: PackageId, name: &str, value: &Value) -> Result<(), Fault> {
        self.note_change((GAME_STATE, name.into(), package), || Ok(Value::Nil), value)
    }

    /// Whether a behavior has not been switched off.
    pub fn is_enabled(&self, id: BehaviorId) -> bool {
        self.behaviors.borrow().get(id).is_some_and(|entry| entry.is_enabled)
    }

    /// Suspends or resumes one behavior, as its entity's `active` does with all.
    pub fn set_enabled(&self, package: PackageId, id: BehaviorId, is_enabled: bool) -> Result<(), Fault> {
        self.extend_chain()?;
        if package.is_mod() {
            self.note_change(
                (id, ENABLED.into(), package),
                || Ok(Value::Bool(self.is_enabled(id))),
                &Value::Bool(is_enabled),
            )?;
        }
        self.behaviors
            .borrow_mut()
            .get_mut(id)
            .ok_or_else(|| fault("destroyed-entity", "this behavior has ended"))?
            .is_enabled = is_enabled;
        self.follow_switches(&[id]);
        Ok(())
    }

    fn note_change(
        &self,
        place: Place,
        read: impl FnOnce() -> Result<Value, Fault>,
        value: &Value,
    ) -> Result<(), Fault> {
        let (package, most) = (self.package(place.2), self.budgets.get().memory_mb);
        let earlier =
            self.changes.borrow().variables.get(&place).map(|change| weigh(&place.1, &change.written));
        let total = package.tally.borrow().written_bytes.saturating_sub(earlier.unwrap_or(0))
            + weigh(&place.1, value);
        if total > most as usize * 1_000_000 / WRITTEN_SHARE {
            let cap = Overrun::Cap(
                "memory_mb",
                most.div_ceil(WRITTEN_SHARE as u32),
                "MB in the variables of others",
            );
            return Err(self.overrun(cap, |fault| fault));
        }
        // What cannot be copied cannot be put back either, and then the default will have to do.
        let now = read().unwrap_or_default();
        package.tally.borrow_mut().written_bytes = total;
        // If someone else has written since this mod did, theirs is the value to go back to.
        let own = self.changes.borrow_mut().variables.remove(&place).filter(|own| own.written.is_like(&now));
        let change = Change { former: own.map_or(now, |own| own.former), written: value.clone() };
        self.changes.borrow_mut().variables.insert(place.clone(), change);
        if earlier.is_none() {
            self.note_made(|| Made::Change(place));
        }
        Ok(())
    }

    /// Does nothing unless a `main` is starting, or a behavior that a mod is behind.
    pub(super) fn note_made(&self, made: impl FnOnce() -> Made) {
        let is_setting_up = |&id: &BehaviorId| {
            self.behaviors
                .borrow()
                .get(id)
                .is_some_and(|it| it.is_starting && (it.script.is_main() || it.sponsor.is_mod()))
        };
        if let Some(id) = self.current_behavior().filter(is_setting_up) {
            self.changes.borrow_mut().setups.entry(id).or_default().push(made());
        }
    }

    /// The mods that have built on a change which is now undone, and whose `main` must start again.
    pub(super) fn take_disturbed(&self) -> BTreeSet<PackageId> {
        std::mem::take(&mut self.changes.borrow_mut().disturbed)
    }

    pub(super) fn forget_changes_to(&self, id: BehaviorId) {
        let changes = &mut *self.changes.borrow_mut();
        if changes.variables.is_empty() && changes.setups.is_empty() {
            return;
        }
        changes.setups.remove(&id);
        let own = (id, Text::default(), PackageId::GAME)
            ..(BehaviorId(Key(id.0.0 + 1)), Text::default(), PackageId::GAME);
        for (place, change) in changes.variables.extract_if(own, |_, _| true) {
            self.refund(&place, &change);
        }
    }

    fn refund(&self, (_, name, package): &Place, change: &Change) {
        let package = self.package(*package);
        let bytes = &mut package.tally.borrow_mut().written_bytes;
        *bytes = bytes.saturating_sub(weigh(name, &change.written));
    }

    /// Takes back a `main`'s timers, listeners, wrappers and attachments, and what it did as it started.
    pub(super) fn undo_setup(&self, main: BehaviorId) {
        let (package, timers) = (self.sponsor_of(main), self.timers.borrow().owned_by(main));
        let tasks = Vec::from_iter(
            timers.into_iter().filter_map(|id| Some(self.timers.borrow().get(id)?.task.clone())),
        );
        self.cancel_timers(main);
        for task in tasks {
            if let Task::Rule(rule) = task {
                let is_its = |row: &Component| row.maker == Some(package.0) && row.fields == rule.row;
                let ids = self.behaviors.borrow().ids();
                for id in ids
                    .into_iter()
                    .rev()
                    .filter(|&id| id != main && self.row_of(id).is_some_and(|row| is_its(&row)))
                {
                    self.undo_start(id);
                }
                self.remove_rows(is_its);
            }
        }
        self.undo_start(main);
    }

    pub(super) fn undo_start(&self, id: BehaviorId) {
        let (package, setup) = (self.sponsor_of(id), self.changes.borrow_mut().setups.remove(&id));
        for made in setup.into_iter().flatten().rev() {
            match made {
                Made::Entity(entity) => self.destroy_own(entity, package),
                Made::Row(entity, row) => {
                    self.behavior_of_row(entity, &row).into_iter().for_each(|added| self.undo_start(added));
                    self.remove_row(entity, &row);
                }
                Made::ModelEdits(entity) => self.undo_model_edits(entity, package),
                Made::Medium(id) => self.remove_medium(id),
                Made::Change(place) => self.undo_change(&place),
            }
        }
    }

    /// Takes back all that a mod has made or changed. Its behaviors must be gone already.
    pub(super) fn undo_package(&self, package: PackageId) {
        self.remove_rows(|row| row.maker == Some(package.0));
        let entities = self.world().entities();
        for entity in entities {
            if self.world().contains(entity)
                && self.world().info(entity).is_ok_and(|info| info.package == package)
            {
                self.destroy_own(entity, package);
            }
        }
        let places = Vec::from_iter(
            self.changes.borrow().variables.keys().filter(|place| place.2 == package).cloned(),
        );
        places.iter().for_each(|place| self.undo_change(place));
    }

    /// Whatever of others' has been put below it stays.
    fn destroy_own(&self, root: Entity, package: PackageId) {
        let is_own = |entity| {
            self.world().info(entity).is_ok_and(|it| it.package == package)
                && !self.world().is_authored(entity)
        };
        let subtree = self.world().subtree(root);
        for entity in subtree.into_iter().filter(|&entity| !is_own(entity)) {
            if self.world().info(entity).ok().and_then(|info| info.parent).is_some_and(is_own) {
                let _ = self.set_parent(entity, None, true);
            }
        }
        // It may be gone already.
        let _ = self.destroy(root);
    }

    /// A variable that has moved on since the change is left as it is.
    fn undo_change(&self, place @ (id, name, _): &Place) {
        let Some(change) = self.changes.borrow_mut().variables.remove(place) else { return };
        self.refund(place, &change);
        let others = (*id, name.clone(), PackageId::GAME)..=(*id, name.clone(), PackageId(u16::MAX));
        let mut is_built_on = false;
        let mut changes = self.changes.borrow_mut();
        let Changes { variables, disturbed, .. } = &mut *changes;
        for ((.., other), later) in
            variables.range_mut(others).filter(|(_, it)| it.former.is_like(&change.written))
        {
            (later.former, is_built_on) = (change.former.clone(), true);
            disturbed.extend((&**name != ENABLED).then_some(*other));
        }
        drop(changes);
        let _ = match change.former {
            _ if is_built_on => Ok(()),
            Value::Bool(was_enabled) if &**name == ENABLED => {
                self.set_enabled(PackageId::GAME, *id, was_enabled)
            }
            former if self.read_variable(*id, name).is_ok_and(|now| now.is_like(&change.written)) => {
                self.scripts.set(PackageId::GAME, &Handle::Behavior(*id), name, former)
            }
            _ => Ok(()),
        };
    }
}
