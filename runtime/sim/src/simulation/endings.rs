//! Waiting for a clip or a sound to end.

use super::{BehaviorId, Simulation};
use crate::timers::{Task, Topic};
use crate::{Action, Fault, TimeBase};

/// Which end of something a script waits for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// Only that it has played to its end.
    Finished,
    /// That, or that it was stopped or has come round.
    Any,
}

impl Simulation {
    /// Does `action` once. It replaces what the owner had asked for at the finish, so a script may ask in every frame.
    pub(super) fn await_ending(
        &self,
        owner: BehaviorId,
        (id, ending): (u64, Ending),
        action: Action,
    ) -> Result<(), Fault> {
        self.check_action(owner, &action)?;
        let topic = Topic::Ending(id, ending);
        for timer in self.listeners_of(&topic).into_iter().filter(|_| ending == Ending::Finished) {
            if self.timers.borrow().get(timer).is_some_and(|earlier| earlier.owner == owner) {
                self.cancel(timer);
            }
        }
        self.schedule(owner, TimeBase::Unscaled, 0.0, Task::Listener(topic, action)).map(drop)
    }

    /// Whoever waits for an end that can no longer come is let go.
    pub(super) fn announce_ending(&self, id: u64, has_finished: bool) {
        let waiting = [Ending::Finished, Ending::Any]
            .map(|ending| (ending, self.listeners_of(&Topic::Ending(id, ending))));
        for (ending, id) in
            waiting.into_iter().flat_map(|(ending, ids)| ids.into_iter().map(move |id| (ending, id)))
        {
            let timer = self.running_task(id);
            self.cancel(id);
            if let Some((owner, Task::Listener(_, action))) =
                timer.filter(|_| has_finished || ending == Ending::Any)
            {
                self.perform(owner, &action, &[]);
            }
        }
    }
}
