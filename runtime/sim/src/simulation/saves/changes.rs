//! In a save: what mods have changed of others, so that it can still be undone, or is if the mod has gone.

use super::behaviors::Cast;
use super::capture::Sections;
use super::naming::{Handles, Names};
use super::restore::Present;
use crate::save::{SavedChange, SavedStep, Section};
use crate::simulation::changes::{Change, ENABLED, Made, weigh};
use crate::{BehaviorId, PackageId, Simulation, Value};

impl Simulation {
    pub(super) fn save_changes(&self, names: &Names, sections: &mut Sections) {
        for ((id, variable, package), change) in &self.changes.borrow().variables {
            let Some((section, behavior)) = sections.get_mut(package).zip(names.behaviors.get(id)) else {
                continue;
            };
            let (former, written) = (names.tree(&change.former), names.tree(&change.written));
            section.changes.push(SavedChange {
                behavior: behavior.clone(),
                variable: variable.clone(),
                former,
                written,
            });
        }
    }

    pub(super) fn save_setup(&self, id: BehaviorId, names: &Names) -> Vec<SavedStep> {
        let save = |made: &Made| match made {
            Made::Entity(entity) => Some(SavedStep::Entity(self.world().id(*entity))),
            Made::Row(entity, row) => self.name_row((*entity, row.index)).map(SavedStep::Row),
            Made::Change((id, variable, _)) => {
                Some(SavedStep::Change(names.behaviors.get(id)?.clone(), variable.clone()))
            }
            Made::ModelEdits(entity) => Some(SavedStep::ModelEdits(self.world().id(*entity))),
            Made::Medium(_) => None,
        };
        self.changes.borrow().setups.get(&id).into_iter().flatten().filter_map(save).collect()
    }

    pub(super) fn restore_changes(
        &self,
        cast: &Cast,
        (present, absent): (&Present, &[&Section]),
        handles: &Handles,
    ) {
        let read = |saved: &SavedChange| {
            let change =
                Change { former: handles.value(&saved.former), written: handles.value(&saved.written) };
            Some((*handles.behaviors.get(&saved.behavior)?, saved.variable.clone(), change))
        };
        let undone =
            absent.iter().rev().filter(|section| !section.is_carried).flat_map(|section| &section.changes);
        for (id, variable, Change { former, written }) in undone.filter_map(read) {
            self.swap_variable(id, &variable, (&written, former));
        }
        for &(package, section) in present.iter().filter(|(package, _)| package.is_mod()) {
            for (id, variable, change) in section.changes.iter().filter_map(read) {
                if section.is_carried {
                    self.swap_variable(id, &variable, (&change.former, change.written.clone()));
                }
                self.package(package).tally.borrow_mut().written_bytes += weigh(&variable, &change.written);
                self.changes.borrow_mut().variables.insert((id, variable, package), change);
            }
        }
        for &(id, saved, _) in cast.restored.iter().filter(|(_, saved, _)| !saved.setup.is_empty()) {
            let made = saved.setup.iter().filter_map(|step| match step {
                SavedStep::Entity(entity) => self.world().by_id(entity).map(Made::Entity),
                SavedStep::Row(name) => self.find_row(name).map(|(entity, row)| Made::Row(entity, row)),
                SavedStep::Change(name, variable) => {
                    Some(Made::Change((*handles.behaviors.get(name)?, variable.clone(), self.sponsor_of(id))))
                }
                SavedStep::ModelEdits(entity) => self.world().by_id(entity).map(Made::ModelEdits),
            });
            self.changes.borrow_mut().setups.entry(id).or_default().extend(made);
        }
    }

    /// A variable that has moved on from `expected` is left as it is.
    fn swap_variable(&self, id: BehaviorId, name: &str, (expected, value): (&Value, Value)) {
        let _ = match value {
            Value::Bool(is_enabled) if name == ENABLED => self.set_enabled(PackageId::GAME, id, is_enabled),
            _ if self.read_variable(id, name).is_ok_and(|now| now.is_like(expected)) => {
                self.write_variable(PackageId::GAME, id, name, value)
            }
            _ => Ok(()),
        };
    }
}
