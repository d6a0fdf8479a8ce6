//! The caps on what a mod can make the engine hold or do.

use moonlet_level::{Component, Data};

use super::{Overrun, Simulation};
use crate::value::fault;
use crate::{EntityInfo, Fault, PackageId};

/// Data counts as one more of whatever it comes with for each this many bytes.
const BYTES_PER_ITEM: usize = 1024;
/// A longer line counts as several.
const BYTES_PER_LINE: usize = 200;
/// The share of the log's allowance that comes back in each frame.
const LOG_RECOVERY_FRAMES: usize = 100;

/// Characters cost far more than colliders, and most of all when they stand in each other.
const COLLIDERS_PER_CHARACTER: usize = 10;
const MAX_LEVEL_CHANGES: u32 = 10;
/// One more change of level is allowed after this many frames.
const FRAMES_PER_LEVEL_CHANGE: u32 = 60;
/// Saving is not on the clock, so a mod must not do it often.
const FRAMES_BETWEEN_SAVES: u64 = 60;

/// What a mod has used. What it has made is not counted down as it goes, but counted anew at the cap.
#[derive(Default)]
pub(crate) struct Tally {
    made: Footprint,
    timers: usize,
    messages: usize,
    log_lines: usize,
    /// Goes up with each change of level that it asks for, and down by one in each frame.
    level_changes: u32,
    /// Of what it has written into others' variables.
    pub(super) written_bytes: usize,
    /// How many more it has placed than cleared, in this level.
    pub(super) blocks: usize,
    /// How many names it has brought into the maps of this level.
    pub(super) block_names: usize,
    /// The first frames in which it may save a map, and the game, again.
    next_map_save: u64,
    next_save: u64,
}

impl Tally {
    /// Has what it has made counted anew, the next time that it makes something.
    pub(super) fn doubt(&mut self) {
        (self.made.entities, self.timers) = (u32::MAX as usize, u32::MAX as usize);
    }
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
            colliders: count(&["COLLIDER"])
                .max(count(&["RIGIDBODY"]))
                .max(COLLIDERS_PER_CHARACTER * count(&["CHARACTER"])),
        }
    }

    pub(super) fn of_items(entities: usize) -> Self {
        Self { entities, colliders: 0 }
    }

    pub(super) fn of_row(row: &Component) -> Self {
        let colliders = match &*row.type_name {
            "CHARACTER" => COLLIDERS_PER_CHARACTER,
            other => ["COLLIDER", "CONSTRAINT"].contains(&other).into(),
        };
        Self { entities: items(&row.fields), colliders }
    }

    fn within(info: &EntityInfo, package: PackageId) -> Self {
        let rows = info.components.iter().filter(|row| row.maker == Some(package.0));
        let meshes = info.model.iter().map(|placed| Self::of_items(placed.weight_for(package)));
        let (own, added) =
            (Self::of_entity(&info.components), rows.map(Self::of_row).chain(meshes).sum::<Self>());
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
            tally.level_changes = tally.level_changes.saturating_sub(1);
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
        self.refuse_if_ending()?;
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
        total.map(|total| package.tally.borrow_mut().made = total).or_else(|reason| self.refuse(id, reason))
    }

    /// Stops the running call. But if it only answers another mod's flood, that mod's call is stopped.
    fn refuse(&self, id: PackageId, reason: Overrun) -> Result<(), Fault> {
        let is_flooding = |&(depth, other): &(usize, PackageId)| {
            let Tally { messages, made, .. } = *self.package(other).tally.borrow();
            matches!(reason, Overrun::Cap(_, most, _) if 2 * messages.max(made.entities) >= most as usize)
                && !self.is_ending(depth)
        };
        let instigator = self.calls.borrow().instigator(id);
        let Some((depth, _)) = instigator.filter(is_flooding) else {
            return Err(self.overrun(reason, |fault| fault));
        };
        self.overrun_at(depth, reason);
        let package = self.package(id);
        let tally = &mut *package.tally.borrow_mut();
        (tally.messages, tally.log_lines) = (0, 0);
        Ok(())
    }

    /// Has `count` add to the running mod's tally, and say what that has gone over.
    fn count(
        &self,
        id: Option<PackageId>,
        count: impl FnOnce(&mut Tally) -> Option<Overrun>,
    ) -> Result<(), Fault> {
        let Some(id) = id.filter(|id| id.is_mod()) else { return Ok(()) };
        let reason = count(&mut self.package(id).tally.borrow_mut());
        reason.map_or(Ok(()), |reason| self.refuse(id, reason))
    }

    pub(super) fn allow_timer(&self, id: PackageId) -> Result<(), Fault> {
        self.count(Some(id), |Tally { timers, .. }| {
            let most = self.budgets.get().timers;
            if *timers >= most as usize {
                *timers = self.timers.borrow().owners().filter(|&owner| self.sponsor_of(owner) == id).count();
            }
            *timers += 1;
            (*timers > most as usize).then_some(Overrun::Cap("timers", most, "timers and listeners"))
        })
    }

    /// Accounts for a message, event or call that the running script sends with this data.
    pub fn allow_message<'a>(&self, data: impl IntoIterator<Item = &'a crate::Value>) -> Result<(), Fault> {
        self.count(self.current_package(), |Tally { messages, .. }| {
            let most = self.budgets.get().messages;
            *messages += 1 + data.into_iter().map(Data::weight).sum::<usize>() / BYTES_PER_ITEM;
            (*messages > most as usize).then_some(Overrun::Cap(
                "messages",
                most,
                "messages and calls in a frame",
            ))
        })
    }

    /// A level that is entered again and again is never played.
    pub(super) fn allow_level_change(&self) -> Result<(), Fault> {
        self.count(
            self.current_package().filter(|_| self.trial.borrow().is_none()),
            |Tally { level_changes, .. }| {
                let is_over = *level_changes > MAX_LEVEL_CHANGES * FRAMES_PER_LEVEL_CHANGE;
                *level_changes += if is_over { 0 } else { FRAMES_PER_LEVEL_CHANGE };
                is_over.then_some(Overrun::Cap("", MAX_LEVEL_CHANGES, "changes of level in quick succession"))
            },
        )
    }

    pub(super) fn allow_saving_game(&self, id: PackageId) -> Result<(), Fault> {
        self.allow_saving(id, &mut self.package(id).tally.borrow_mut().next_save, "save")
    }

    pub(super) fn allow_saving_map(&self, id: PackageId) -> Result<(), Fault> {
        self.allow_saving(id, &mut self.package(id).tally.borrow_mut().next_map_save, "save a map")
    }

    fn allow_saving(&self, id: PackageId, next: &mut u64, deed: &str) -> Result<(), Fault> {
        let frame = self.clock().frame;
        if id.is_mod() && frame < *next {
            return Err(fault(
                "limit",
                format!("a mod can {deed} only once in {FRAMES_BETWEEN_SAVES} frames"),
            ));
        }
        *next = frame + FRAMES_BETWEEN_SAVES;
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
        self.count(self.current_package(), |Tally { log_lines, .. }| {
            let (most, breaks) =
                (self.budgets.get().log_lines, text.bytes().filter(|&byte| byte == b'\n').count());
            let total = *log_lines + (text.len() / BYTES_PER_LINE).max(breaks) + 1;
            *log_lines = if total > most as usize { *log_lines } else { total };
            (total > most as usize).then_some(Overrun::Cap("log_lines", most, "lines of output in a burst"))
        })
    }
}
