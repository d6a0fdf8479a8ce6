//! What a console, a debugger and an overlay ask of a running game.

use moonlet_level::{Text, did_you_mean};

use super::calls::{Frame, with_stack_room};
use super::{BehaviorId, Simulation};
use crate::slots::Key;
use crate::value::fault;
use crate::{Fault, PackageId};

/// The memory that a package's scripts hold.
#[non_exhaustive]
pub struct PackageUsage {
    /// The game's or the mod's.
    pub name: Text,
    /// Whether it was stopped for going over its budgets.
    pub is_stopped: bool,
    /// In all.
    pub bytes: usize,
    /// What each behavior's file has allocated.
    pub scripts: Vec<(Text, usize)>,
}

impl Simulation {
    /// Runs a line of Lua in the named mod, or in the game, and gives its results as text.
    pub fn evaluate(&self, package: &str, source: &str) -> Result<String, Fault> {
        let running =
            Vec::from_iter(self.package_ids().into_iter().map(|id| (id, self.package(id).name.clone())));
        let Some(&(package, _)) = running.iter().find(|(_, name)| &**name == package) else {
            let hint = did_you_mean(package, running.iter().map(|(_, name)| &**name));
            return Err(Box::new(
                fault("missing-mod", format!("no mod called \"{package}\" is running")).with_hint(hint),
            ));
        };
        let frame = Frame { is_excused: true, ..self.frame_of_package(package) };
        let result = self.run_nested(frame, "the console", || {
            self.scripts.evaluate(package, self.main_of(package), source)
        });
        with_stack_room(|| self.settle_stops());
        result
    }

    /// Runs a debugger's code as a behavior, or else as the package's `main`, even in the middle of a call.
    ///
    /// Going over a budget only ends that code.
    pub fn run_excused<T>(
        &self,
        package: PackageId,
        behavior: Option<BehaviorId>,
        work: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let frame = behavior.map_or_else(|| self.frame_of_package(package), |id| self.next_frame(id));
        let budget = self.call_budget.replace(self.budgets.get().call_ms);
        let run = || self.run_nested(Frame { is_excused: true, ..frame }, "the debugger", work);
        let result = self.meter.checks.aside(|| self.unmetered(run));
        self.call_budget.set(budget);
        self.meter.forget_spending();
        result
    }

    /// Runs code of a package that is no behavior's, on that package's budget and as its `main`.
    pub fn run_in<T>(
        &self,
        package: PackageId,
        label: &str,
        work: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.extend_chain()?;
        if self.package(package).is_stopped.get() {
            return Err(fault(
                "missing-mod",
                format!("the mod \"{}\" is stopped", self.package(package).name),
            ));
        }
        let frame = self.frame_of_package(package);
        self.run_nested(frame, label, work).map_err(|fault| self.blame(frame.culprit(), Some(label), fault))
    }

    fn main_of(&self, package: PackageId) -> Option<BehaviorId> {
        self.behaviors
            .borrow()
            .mains()
            .find(|&id| self.script_of(id).is_some_and(|script| script.package == package))
    }

    fn frame_of_package(&self, package: PackageId) -> Frame {
        Frame { package, ..self.next_frame(self.main_of(package).unwrap_or(BehaviorId(Key::NONE))) }
    }

    /// The game, and then the mods that are running or stopped.
    pub fn usage(&self) -> Vec<PackageUsage> {
        let ids =
            self.found.borrow().mods.iter().filter_map(|it| self.mod_named(&it.name)).collect::<Vec<_>>();
        let usage = |id| {
            let (package, (bytes, scripts)) = (self.package(id), self.scripts.memory(id));
            PackageUsage { name: package.name.clone(), is_stopped: package.is_stopped.get(), bytes, scripts }
        };
        [PackageId::GAME].into_iter().chain(ids).map(usage).collect()
    }
}
