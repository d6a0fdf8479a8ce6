//! A `main` with no `OnLoad` starts again during a load, for the code that a save cannot hold.

use moonlet_level::Problem;

use super::behaviors::Cast;
use crate::save::SavedBehavior;
use crate::simulation::changes::Made;
use crate::timers::Task;
use crate::{BehaviorId, Hook, PackageId, Simulation, TimerId};

/// What is left of those starts.
#[derive(Default)]
pub(super) struct Rehearsal {
    /// The packages whose new version has started. What that has added to the old one's set-up stays.
    pub(super) upgraded: Vec<PackageId>,
    /// Timers that a save can hold too. Each stands in for its saved twin, which keeps it in order with the functions.
    understudies: Vec<Understudy>,
}

struct Understudy {
    timer: TimerId,
    /// Whether it stays even if the save has no twin.
    is_new: bool,
}

impl Simulation {
    /// Starts each `main` that lost functions or screens, or has another version. `prepare` gives them their variables first.
    pub(super) fn rehearse_mains(&self, cast: &Cast, prepare: impl FnOnce()) -> Rehearsal {
        let is_main = |saved: &SavedBehavior| saved.name.0.is_empty();
        let mains =
            cast.restored.iter().filter(|(_, saved, _)| is_main(saved)).map(|&(id, saved, section)| {
                let is_upgraded = section.version != self.version_of(self.sponsor_of(id));
                let has_no_hook = self.behavior(id).is_ok_and(|it| !it.has_hook(Hook::Load));
                (id, saved, has_no_hook && (saved.is_incomplete || is_upgraded), has_no_hook && is_upgraded)
            });
        let mains = Vec::from_iter(mains);
        let starting = Vec::from_iter(mains.iter().filter(|(_, _, starts, _)| *starts).map(|(id, ..)| *id));
        if !starting.is_empty() {
            prepare();
        }
        let has_quit = self.has_quit();
        for hook in [Hook::Start, Hook::PostReady] {
            starting.iter().for_each(|&id| _ = self.call_hook(id, hook, &[]));
        }
        self.has_quit.set(has_quit);
        self.next_level.take();

        let mut rehearsal = Rehearsal::default();
        for (id, saved, starts, is_upgraded) in mains.into_iter().rev() {
            let functions = self.keep_only_code(id, is_upgraded, &mut rehearsal.understudies);
            rehearsal.upgraded.extend(is_upgraded.then(|| self.sponsor_of(id)));
            if starts && !is_upgraded && functions < saved.functions {
                let message =
                    "a function that this script set up after it had started is not in the loaded game";
                let hint = "give a method's name in place of the function, or set it up again in OnLoad";
                let problem = Problem::warning("not-saved", message).with_hint(hint.to_owned());
                self.report(problem.in_file(&saved.file));
            }
        }
        rehearsal
    }

    /// Undoes what a `main` has just done, since the save has all of that but its code. Gives how many functions stay.
    fn keep_only_code(&self, id: BehaviorId, is_upgraded: bool, understudies: &mut Vec<Understudy>) -> usize {
        let (timers, mut functions) = (self.timers.borrow().owned_by(id), 0);
        for timer in timers {
            let Some(task) = self.timers.borrow().get(timer).map(|it| it.task.clone()) else { continue };
            if task.is_lasting_code() {
                functions += usize::from(task.has_function());
                understudies.extend((!task.has_function()).then_some(Understudy { timer, is_new: true }));
            } else if !task.is_passing() && (is_upgraded || !matches!(task, Task::Every(..))) {
                understudies.push(Understudy { timer, is_new: is_upgraded });
            } else {
                self.cancel(timer);
            }
        }
        let is_medium = |made: &mut Made| matches!(made, Made::Medium(_));
        let media =
            Vec::from_iter(self.changes.borrow_mut().setups.entry(id).or_default().extract_if(.., is_medium));
        self.undo_start(id);
        self.changes.borrow_mut().setups.insert(id, media);
        self.edit_entry(id, |entry| entry.is_starting = false);
        functions
    }

    /// The timer that a rehearsal has made for this saved task, if any. Each is given once.
    pub(super) fn take_twin(
        &self,
        rehearsal: &mut Rehearsal,
        owner: BehaviorId,
        task: &Task,
    ) -> Option<TimerId> {
        let timers = self.timers.borrow();
        let is_twin = |it: &Understudy| {
            timers.get(it.timer).is_some_and(|timer| timer.owner == owner && timer.task.is_twin_of(task))
        };
        let place = rehearsal.understudies.iter().position(is_twin)?;
        Some(rehearsal.understudies.remove(place).timer)
    }

    /// Ends the timers that the saved game had cancelled.
    pub(super) fn end_rehearsal(&self, rehearsal: &Rehearsal) {
        rehearsal.understudies.iter().filter(|it| !it.is_new).for_each(|it| self.cancel(it.timer));
    }
}
