//! What is waiting for its time or its topic: timers, waits, tweens, updaters, listeners, wrappers and rules.

use std::collections::BTreeSet;
use std::rc::Rc;

use moonlet_level::Text;

use crate::clock::TOLERANCE;
use crate::simulation::RunningTween;
use crate::slots::{Key, Slots, key_type};
use crate::{BehaviorId, Clock, ControlId, Ending, Function, InputActionId, Rule, Wrapped};

key_type! {
    /// A timer, wait, tween or updater.
    TimerId
}

/// What a timer does when it is due.
#[derive(Clone, Debug)]
pub enum Action {
    /// Calls its owner's method.
    Method(Text),
    /// Calls a function, or resumes a coroutine.
    Function(Function),
}

/// Which clock a timer follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeBase {
    /// Game time, which `time.scale` slows or stops.
    #[default]
    Scaled,
    /// Time that runs on while the game is paused.
    Unscaled,
}

impl TimeBase {
    pub(crate) fn now(self, clock: &Clock) -> f64 {
        match self {
            Self::Scaled => clock.elapsed,
            Self::Unscaled => clock.unscaled_elapsed,
        }
    }
}

#[derive(Clone)]
pub(crate) enum Task {
    Once(Action),
    Every(f64, Action),
    /// Runs each frame with the timers. Its time is when it began.
    Tween(Rc<RunningTween>),
    /// Runs each frame after `OnLateUpdate`.
    Updater(Action),
    /// Runs each time that its topic comes up.
    Listener(Topic, Action),
    /// Runs in place of the method of this name.
    Wrapper(Text, Wrapped, Action),
    /// Looks at each new entity.
    Rule(Rc<Rule>),
}

/// What a task that does not go by the clock waits for.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    /// An action's edge, by its number.
    Input(InputActionId, u8),
    Event(Text),
    Entities,
    Method(Text),
    /// Any key or button.
    Press,
    /// Of the playback or the sound with this id.
    Ending(u64, Ending),
    /// With the event's name.
    Control(ControlId, &'static str),
}

impl Task {
    fn target(&self) -> Option<BehaviorId> {
        if let Self::Wrapper(_, Wrapped::Behavior(target), _) = self { Some(*target) } else { None }
    }

    pub(crate) fn topic(&self) -> Option<Topic> {
        match self {
            Self::Listener(topic, _) => Some(topic.clone()),
            Self::Wrapper(method, ..) => Some(Topic::Method(method.clone())),
            Self::Rule(_) => Some(Topic::Entities),
            _ => None,
        }
    }
}

pub(crate) struct Timer {
    pub(crate) owner: BehaviorId,
    pub(crate) base: TimeBase,
    /// When it is due. While it is paused, this counts from the pause.
    pub(crate) time: f64,
    pub(crate) task: Task,
    pub(crate) paused: bool,
}

/// A waiting timer costs nothing per frame: only the front of each queue is looked at.
#[derive(Default)]
pub(crate) struct Timers {
    all: Slots<Timer>,
    /// One queue for each time base, by due time. Bits of positive floats sort as the floats do.
    queues: [BTreeSet<(u64, TimerId)>; 2],
    updaters: BTreeSet<TimerId>,
    listeners: BTreeSet<(Topic, TimerId)>,
    wrappers: BTreeSet<TimerId>,
    /// The wrappers of single behaviors.
    by_target: BTreeSet<(BehaviorId, TimerId)>,
    by_owner: BTreeSet<(BehaviorId, TimerId)>,
}

impl Timers {
    /// Adds a timer that is due in `seconds`. It is paused until [`resume`](Self::resume).
    pub(crate) fn add(
        &mut self,
        owner: BehaviorId,
        base: TimeBase,
        seconds: f64,
        task: Task,
    ) -> Option<TimerId> {
        let (is_wrapper, target) = (matches!(task, Task::Wrapper(..)), task.target());
        let id = TimerId(self.all.insert(Timer { owner, base, time: seconds, task, paused: true })?);
        self.by_owner.insert((owner, id));
        self.wrappers.extend(is_wrapper.then_some(id));
        self.by_target.extend(target.map(|target| (target, id)));
        Some(id)
    }

    pub(crate) fn contains(&self, id: TimerId) -> bool {
        self.all.get(id.0).is_some()
    }

    /// The timer, unless it has ended or is paused.
    pub(crate) fn running(&self, id: TimerId) -> Option<&Timer> {
        self.all.get(id.0).filter(|timer| !timer.paused)
    }

    pub(crate) fn owned_by(&self, owner: BehaviorId) -> Vec<TimerId> {
        timers_of(&self.by_owner, owner)
    }

    /// Ends the owner's tweens of the same property, which would fight the new one.
    pub(crate) fn remove_rivals(&mut self, owner: BehaviorId, tween: &RunningTween) {
        for id in self.owned_by(owner) {
            if self
                .all
                .get(id.0)
                .is_some_and(|timer| matches!(&timer.task, Task::Tween(other) if other.rivals(tween)))
            {
                self.remove(id);
            }
        }
    }

    pub(crate) fn remove(&mut self, id: TimerId) {
        self.unqueue(id);
        if let Some(timer) = self.all.remove(id.0) {
            self.by_owner.remove(&(timer.owner, id));
            self.wrappers.remove(&id);
            timer.task.target().map(|target| self.by_target.remove(&(target, id)));
        }
    }

    /// Ends the wrappers that were only for a behavior that is gone.
    pub(crate) fn remove_wrappers_of(&mut self, target: BehaviorId) {
        timers_of(&self.by_target, target).into_iter().for_each(|id| self.remove(id));
    }

    pub(crate) fn pause(&mut self, id: TimerId, clock: &Clock) {
        self.unqueue(id);
        if let Some(timer) = self.all.get_mut(id.0).filter(|timer| !timer.paused) {
            timer.paused = true;
            timer.time -= timer.base.now(clock);
        }
    }

    pub(crate) fn resume(&mut self, id: TimerId, clock: &Clock) {
        if let Some(timer) = self.all.get_mut(id.0).filter(|timer| timer.paused) {
            timer.paused = false;
            let time = timer.time + timer.base.now(clock);
            self.reschedule(id, time);
        }
    }

    pub(crate) fn reschedule(&mut self, id: TimerId, time: f64) {
        self.unqueue(id);
        let Some(timer) = self.all.get_mut(id.0) else { return };
        timer.time = time;
        match (&timer.task, timer.task.topic()) {
            (Task::Updater(_), _) => self.updaters.insert(id),
            (_, Some(topic)) => self.listeners.insert((topic, id)),
            _ => self.queues[timer.base as usize].insert((order_of(time), id)),
        };
    }

    fn unqueue(&mut self, id: TimerId) {
        if let Some(timer) = self.all.get(id.0) {
            self.queues[timer.base as usize].remove(&(order_of(timer.time), id));
            self.updaters.remove(&id);
            timer.task.topic().map(|topic| self.listeners.remove(&(topic, id)));
        }
    }

    /// Those in scaled time first, and earliest first within each.
    pub(crate) fn due(&self, clock: &Clock) -> Vec<TimerId> {
        // With time stopped, a fast `Every` would otherwise be due for ever.
        let bases = [(clock.delta > 0.0).then_some(TimeBase::Scaled), Some(TimeBase::Unscaled)];
        let due_in = |base: TimeBase| {
            let last = (order_of(base.now(clock) + TOLERANCE), TimerId(Key(u64::MAX)));
            self.queues[base as usize].range(..=last).map(|&(_, id)| id)
        };
        bases.into_iter().flatten().flat_map(due_in).collect()
    }

    pub(crate) fn listeners(&self, topic: &Topic) -> Vec<TimerId> {
        let from = self.listeners.range((topic.clone(), TimerId(Key::NONE))..);
        from.take_while(|(its, _)| its == topic).map(|&(_, id)| id).collect()
    }

    /// Paused ones too, since their methods must be ready for when they resume.
    pub(crate) fn wrappers(&self) -> Vec<TimerId> {
        self.wrappers.iter().copied().collect()
    }

    /// By their owners, and oldest first.
    pub(crate) fn all(&self) -> impl Iterator<Item = (TimerId, &Timer)> {
        self.by_owner.iter().filter_map(|&(_, id)| Some((id, self.get(id)?)))
    }

    /// The owner of each timer.
    pub(crate) fn owners(&self) -> impl Iterator<Item = BehaviorId> {
        self.by_owner.iter().map(|&(owner, _)| owner)
    }

    pub(crate) fn get(&self, id: TimerId) -> Option<&Timer> {
        self.all.get(id.0)
    }

    pub(crate) fn updaters(&self) -> Vec<TimerId> {
        self.updaters.iter().copied().collect()
    }
}

fn timers_of(index: &BTreeSet<(BehaviorId, TimerId)>, behavior: BehaviorId) -> Vec<TimerId> {
    let range = (behavior, TimerId(Key::NONE))..=(behavior, TimerId(Key(u64::MAX)));
    index.range(range).map(|&(_, id)| id).collect()
}

fn order_of(time: f64) -> u64 {
    if time > 0.0 { time.to_bits() } else { 0 }
}
