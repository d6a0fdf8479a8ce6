//! Starts and runs timers, waits, updaters and listeners.

use super::behaviors::Phase;
use super::{BehaviorId, Simulation};
use crate::slots::Key;
use crate::timers::{Task, Topic};
use crate::value::fault;
use crate::{Action, Call, Edge, Fault, Handle, InputActionId, InputEvent, TimeBase, TimerId, Value};

impl Simulation {
    /// Does `action` once, in the first later frame that is at least `seconds` on.
    pub fn after(
        &self,
        owner: BehaviorId,
        seconds: f64,
        base: TimeBase,
        action: Action,
    ) -> Result<TimerId, Fault> {
        self.check_action(owner, &action)?;
        self.schedule(owner, base, seconds, Task::Once(action))
    }

    /// Does `action` every `seconds`, and at most once a frame.
    pub fn every(
        &self,
        owner: BehaviorId,
        seconds: f64,
        base: TimeBase,
        action: Action,
    ) -> Result<TimerId, Fault> {
        self.check_action(owner, &action)?;
        self.schedule(owner, base, seconds, Task::Every(seconds, action))
    }

    /// Does `action` in every frame, after `OnLateUpdate`.
    pub fn add_updater(&self, owner: BehaviorId, action: Action) -> Result<TimerId, Fault> {
        self.check_action(owner, &action)?;
        self.schedule(owner, TimeBase::Scaled, 0.0, Task::Updater(action))
    }

    /// Does `action` each time that `input` has this edge.
    pub fn listen(
        &self,
        owner: BehaviorId,
        input: InputActionId,
        edge: Edge,
        action: Action,
    ) -> Result<TimerId, Fault> {
        self.add_listener(owner, Topic::Input(input, edge as u8), action)
    }

    /// Does `action` once, with the name of the next key or button to go down. Nothing else hears that.
    pub fn await_press(&self, owner: BehaviorId, action: Action) -> Result<TimerId, Fault> {
        self.add_listener(owner, Topic::Press, action)
    }

    pub(super) fn add_listener(
        &self,
        owner: BehaviorId,
        topic: Topic,
        action: Action,
    ) -> Result<TimerId, Fault> {
        self.check_action(owner, &action)?;
        self.schedule(owner, TimeBase::Unscaled, 0.0, Task::Listener(topic, action))
    }

    /// Gives whether a script was waiting for the event.
    pub(super) fn capture(&self, event: &InputEvent) -> bool {
        let InputEvent::Down(control) = event else { return false };
        let waiting = self.listeners_of(&Topic::Press);
        self.run_listeners(&Topic::Press, &[Value::Text(control.to_string().into())]);
        waiting.iter().for_each(|&timer| self.cancel(timer));
        !waiting.is_empty()
    }

    /// Ends a timer, tween or updater. Ending one twice does nothing.
    pub fn cancel(&self, timer: TimerId) {
        self.timers.borrow_mut().remove(timer);
    }

    /// Whether it has neither ended nor been cancelled.
    pub fn is_pending(&self, timer: TimerId) -> bool {
        self.timers.borrow().contains(timer)
    }

    /// A misspelt method is told where it is written, not seconds later from nowhere.
    pub(super) fn check_action(&self, owner: BehaviorId, action: &Action) -> Result<(), Fault> {
        match (action, self.behavior(owner)) {
            (Action::Method(name), Ok(behavior)) => behavior.check_method(name),
            _ => Ok(()),
        }
    }

    pub(super) fn schedule(
        &self,
        owner: BehaviorId,
        base: TimeBase,
        seconds: f64,
        task: Task,
    ) -> Result<TimerId, Fault> {
        // Timers end with their owner, so one that comes too late has ended already.
        let Some(phase) = self.phase_of(owner) else { return Ok(TimerId(Key::NONE)) };
        self.allow_timer(self.sponsor_of(owner))?;
        // What a `main` listens for at its top level, it must hear from those that start before it.
        let is_live = phase == Phase::Running || (phase == Phase::Attached && task.topic().is_some());
        let mut timers = self.timers.borrow_mut();
        let timer = timers
            .add(owner, base, seconds, task)
            .ok_or_else(|| fault("limit", "there are too many timers"))?;
        if is_live {
            timers.resume(timer, &self.clock());
        }
        Ok(timer)
    }

    pub(super) fn run_due_timers(&self) {
        let due = self.timers.borrow().due(&self.clock());
        for id in due {
            let timer =
                self.timers.borrow().running(id).map(|it| (it.owner, it.base, it.time, it.task.clone()));
            // An earlier one may have cancelled it.
            let Some((owner, base, time, task)) = timer else { continue };
            let now = base.now(&self.clock());
            match task {
                Task::Once(action) => {
                    self.cancel(id);
                    self.perform(owner, &action, &[]);
                }
                Task::Every(interval, action) => {
                    self.timers.borrow_mut().reschedule(id, (time + interval).max(now));
                    self.perform(owner, &action, &[]);
                }
                Task::Tween(tween) => self.advance_tween(id, owner, &tween, now - time),
                _ => {}
            }
        }
    }

    pub(super) fn run_updaters(&self, dt: f64) {
        let updaters = self.timers.borrow().updaters();
        for id in updaters {
            if let Some((owner, Task::Updater(action))) = self.running_task(id) {
                self.perform(owner, &action, &[Value::Float(dt)]);
            }
        }
    }

    pub(super) fn run_input_listeners(&self, input: InputActionId, edge: Edge) {
        self.run_listeners(&Topic::Input(input, edge as u8), &[Value::Reference(Handle::InputAction(input))]);
    }

    pub(super) fn run_listeners(&self, topic: &Topic, arguments: &[Value]) {
        for id in self.listeners_of(topic) {
            if let Some((owner, Task::Listener(_, action))) = self.running_task(id) {
                self.perform(owner, &action, arguments);
            }
        }
    }

    /// Its owner and a copy of its task, unless it has ended or is paused.
    pub(super) fn running_task(&self, id: TimerId) -> Option<(BehaviorId, Task)> {
        self.timers.borrow().running(id).map(|timer| (timer.owner, timer.task.clone()))
    }

    /// In the load order of their owners, and oldest first within each package.
    pub(super) fn listeners_of(&self, topic: &Topic) -> Vec<TimerId> {
        let timers = self.timers.borrow();
        let mut listeners = timers.listeners(topic);
        listeners.sort_by_cached_key(|&id| self.rank(self.script_of(timers.get(id)?.owner)?.package));
        listeners
    }

    pub(super) fn perform(&self, owner: BehaviorId, action: &Action, arguments: &[Value]) {
        let Ok(behavior) = self.behavior(owner) else { return };
        let (label, call) = match action {
            Action::Method(name) => (&**name, Call::Named(name, arguments)),
            Action::Function(function) if arguments.is_empty() => {
                ("a timer's function", Call::Function(function, arguments))
            }
            Action::Function(function) => ("a listener or updater", Call::Function(function, arguments)),
        };
        let frame = self.next_frame(owner);
        if let Err(fault) = self.run_nested(frame, label, || behavior.call(call)) {
            self.report(*self.blame(frame.culprit(), Some(label), fault));
        }
        self.deliver_mail(owner);
    }

    pub(super) fn pause_timers(&self, owner: BehaviorId) {
        let mut timers = self.timers.borrow_mut();
        timers.owned_by(owner).into_iter().for_each(|id| timers.pause(id, &self.clock()));
    }

    pub(super) fn resume_timers(&self, owner: BehaviorId) {
        let mut timers = self.timers.borrow_mut();
        timers.owned_by(owner).into_iter().for_each(|id| timers.resume(id, &self.clock()));
    }

    pub(super) fn cancel_timers(&self, owner: BehaviorId) {
        let mut timers = self.timers.borrow_mut();
        timers.owned_by(owner).into_iter().for_each(|id| timers.remove(id));
    }
}
