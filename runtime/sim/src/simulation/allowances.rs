//! The caps on what a mod can make the engine hold or do.

use moonlet_level::{Component, Data};

use super::{Overrun, Simulation};
use crate::{EntityInfo, Fault, PackageId};

/// Data counts as one more of whatever it comes with for each this many bytes.
const BYTES_PER_ITEM: usize = 1024;
/// A longer line counts as several.
const BYTES_PER_LINE: usize = 200;
/// The share of the log's allowance that comes back in each frame.
const LOG_RECOVERY_FRAMES: usize = 100;

/// What a mod has used. What it has made is not counted down as it goes, but counted anew at the cap.
#[derive(Default)]
pub(crate) struct Tally {
    made: Footprint,
    timers: usize,
    messages: usize,
    log_lines: usize,
    /// Of what it has written into others' variables.
    pub(super) written_bytes: usize,
}

/// What some entities and components count as.
#[derive(Clone, Copy, Default)]
pub(super) struct Footprint {
    entities: usize,
    colliders: usize,
}

impl std::iter::Sum for Footprint {
    fn sum<Parts: Iterator<Item = Self>>(parts: Parts) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            entities: a.entities + b.entities,
            colliders: a.colliders + b.colliders,
        })
    }
}

impl Footprint {
    /// An entity with these rows. A body with no COLLIDER still has a shape.
    pub(super) fn of_entity(rows: &[Component]) -> Self {
        let count = |types: &[&str]| rows.iter().filter(|row| types.contains(&&*row.type_name)).count();
        Self {
            entities: 1 + rows.len() / 4,
            colliders: count(&["COLLIDER"]).max(count(&["RIGIDBODY", "CHARACTER"])),
        }
    }

    pub(super) fn of_row(row: &Component) -> Self {
        let is_solid = ["COLLIDER", "CHARACTER", "CONSTRAINT"].contains(&&*row.type_name);
        Self { entities: items(&row.fields), colliders: is_solid.into() }
    }

    fn within(info: &EntityInfo, package: PackageId) -> Self {
        let rows = info.components.iter().filter(|row| row.maker == Some(package.0));
        let (own, added) = (Self::of_entity(&info.components), rows.map(Self::of_row).sum::<Self>());
        if info.package != package {
            return added;
        }
        Self { entities: own.entities + added.entities, colliders: own.colliders.max(added.colliders) }
    }
}

fn items<Reference>(data: &Data<Reference>) -> usize {
    1 + data.weight() / BYTES_PER_ITEM
}

impl Simulation {
    pub(super) fn renew_allowances(&self) {
        let recovered = (self.budgets.get().log_lines as usize).div_ceil(LOG_RECOVERY_FRAMES);
        for package in self.packages.borrow().iter().skip(1) {
            let tally = &mut *package.tally.borrow_mut();
            (tally.messages, tally.log_lines) = (0, tally.log_lines.saturating_sub(recovered));
        }
    }

    /// Accounts for entities or components that a package is about to make.
    pub(super) fn allow_making(
        &self,
        id: PackageId,
        footprint: impl FnOnce() -> Footprint,
    ) -> Result<(), Fault> {
        if !id.is_mod() {
            return Ok(());
        }
        let (package, budgets, more) = (self.package(id), self.budgets.get(), footprint());
        let check = |made: Footprint| match [made, more].into_iter().sum::<Footprint>() {
            total if total.entities > budgets.entities as usize => {
                Err(Overrun::Cap("entities", budgets.entities, "entities and components"))
            }
            total if total.colliders > budgets.colliders as usize => {
                Err(Overrun::Cap("colliders", budgets.colliders, "colliders and joints"))
            }
            total => Ok(total),
        };
        let recount = |_| check(self.world().infos().map(|info| Footprint::within(info, id)).sum());
        let total = check(package.tally.borrow().made).or_else(recount);
        total
            .map(|total| package.tally.borrow_mut().made = total)
            .map_err(|reason| self.overrun(reason, |fault| fault))
    }

    pub(super) fn allow_timer(&self, id: PackageId) -> Result<(), Fault> {
        let (package, most) = (self.package(id), self.budgets.get().timers);
        let timers = &mut package.tally.borrow_mut().timers;
        if id.is_mod() && *timers >= most as usize {
            let is_its = |owner: &_| self.script_of(*owner).is_some_and(|script| script.package == id);
            *timers = self.timers.borrow().owners().filter(is_its).count();
        }
        *timers += usize::from(id.is_mod());
        if *timers > most as usize {
            return Err(self.overrun(Overrun::Cap("timers", most, "timers and listeners"), |fault| fault));
        }
        Ok(())
    }

    /// Accounts for a message, event or call that the running script sends with this data.
    pub fn allow_message<'a>(&self, data: impl IntoIterator<Item = &'a crate::Value>) -> Result<(), Fault> {
        let Some(id) = self.current_package().filter(|id| id.is_mod()) else { return Ok(()) };
        let (package, most) = (self.package(id), self.budgets.get().messages);
        let messages = &mut package.tally.borrow_mut().messages;
        *messages += 1 + data.into_iter().map(Data::weight).sum::<usize>() / BYTES_PER_ITEM;
        if *messages > most as usize {
            return Err(
                self.overrun(Overrun::Cap("messages", most, "messages and calls in a frame"), |fault| fault)
            );
        }
        Ok(())
    }

    pub(super) fn allow_spawning(&self, options: &crate::SpawnOptions) -> Result<(), Fault> {
        if options.variables.is_empty() {
            Ok(())
        } else {
            self.allow_message(options.variables.iter().map(|(_, value)| value))
        }
    }

    /// Accounts for text that the running script has the engine show.
    pub(super) fn allow_log(&self, text: &str) -> Result<(), Fault> {
        let Some(id) = self.current_package().filter(|id| id.is_mod()) else { return Ok(()) };
        let (package, most) = (self.package(id), self.budgets.get().log_lines);
        let lines = &mut package.tally.borrow_mut().log_lines;
        let total = *lines
            + (text.len() / BYTES_PER_LINE).max(text.bytes().filter(|&byte| byte == b'\n').count())
            + 1;
        if total > most as usize {
            return Err(
                self.overrun(Overrun::Cap("log_lines", most, "lines of output in a burst"), |fault| fault)
            );
        }
        *lines = total;
        Ok(())
    }
}
