//! `SendMessage`, and named events.

use moonlet_level::Text;

use super::behaviors::Phase;
use super::calls::Frame;
use super::{BehaviorId, Simulation};
use crate::timers::Topic;
use crate::{Action, Entity, Fault, Handle, Hook, PackageId, TimerId, Value};

/// A message that waits for its receiver's hook to return.
pub(super) struct Letter {
    arguments: [Value; 3],
    pub(super) hops: u32,
}

impl Simulation {
    /// Calls `OnMessage` on each of the entity's behaviors: at once, or as soon as it is not running.
    pub fn send_message(&self, target: Entity, message: Text, payload: Value) -> Result<(), Fault> {
        self.world().info(target)?;
        self.extend_chain()?;
        self.allow_message([&payload])?;
        let sender = self.calls.borrow().current_entity();
        let source = sender.map_or(Value::Nil, |entity| Value::Reference(Handle::Entity(entity)));
        self.deliver(target, [Value::Text(message), source, payload]);
        Ok(())
    }

    /// Does `action` for each event of this name, with its payload and the name of the package that sent it.
    pub fn subscribe(&self, owner: BehaviorId, name: Text, action: Action) -> Result<TimerId, Fault> {
        self.add_listener(owner, Topic::Event(name), action)
    }

    /// Calls every subscriber at once, in load order. One that fails does not hold up the rest.
    pub fn emit(&self, package: PackageId, name: Text, payload: Value) -> Result<(), Fault> {
        self.extend_chain()?;
        self.allow_message([&payload])?;
        self.run_listeners(&Topic::Event(name), &[payload, Value::Text(self.package(package).name.clone())]);
        Ok(())
    }

    /// The arguments are those of `OnMessage`.
    pub(super) fn deliver(&self, target: Entity, arguments: [Value; 3]) {
        self.tell_animator(target, &arguments[0]);
        for receiver in self.behaviors_of(target) {
            // A message from an earlier OnStart must not find its receiver unprepared.
            self.start_behavior(receiver);
            if self.phase_of(receiver) != Some(Phase::Running) {
                continue;
            }
            let mut calls = self.calls.borrow_mut();
            if calls.is_running(receiver) {
                let hops = calls.next_hops();
                calls
                    .mail
                    .entry(receiver)
                    .or_default()
                    .push_back(Letter { arguments: arguments.clone(), hops });
            } else {
                drop(calls);
                self.call_hook(receiver, Hook::Message, &arguments);
            }
        }
    }

    /// Gives a behavior what was sent to it while it ran, unless it is still running further up.
    pub(super) fn deliver_mail(&self, receiver: BehaviorId) {
        while let Some(Letter { arguments, hops }) = self.next_letter(receiver) {
            if self.phase_of(receiver) == Some(Phase::Running) {
                self.call_hook_in(Frame { hops, ..self.next_frame(receiver) }, Hook::Message, &arguments);
            }
        }
    }

    fn next_letter(&self, receiver: BehaviorId) -> Option<Letter> {
        let mut calls = self.calls.borrow_mut();
        if !calls.mail.contains_key(&receiver) || calls.is_running(receiver) {
            return None;
        }
        let letter = calls.mail.get_mut(&receiver)?.pop_front();
        if letter.is_none() {
            calls.mail.remove(&receiver);
        }
        letter
    }
}
