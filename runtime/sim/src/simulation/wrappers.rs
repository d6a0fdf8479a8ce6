//! Methods that mods have wrapped.

use moonlet_level::Text;

use super::{BehaviorId, Simulation};
use crate::slots::{Key, Slots, key_type};
use crate::timers::{Task, Topic};
use crate::value::fault;
use crate::{Action, Call, Fault, Handle, Script, TimeBase, TimerId, Value};

key_type! {
    /// What a wrapper is given to call: the wrappers below it, and then the method itself.
    InnerId
}

/// Whose method is wrapped.
#[derive(Clone, PartialEq)]
pub enum Wrapped {
    /// One instance's.
    Behavior(BehaviorId),
    /// That of every instance of a script, now and later.
    Script(Text),
}

impl Wrapped {
    fn covers(&self, id: BehaviorId, script: &Script) -> bool {
        match self {
            Self::Behavior(chosen) => *chosen == id,
            Self::Script(name) => script.answers_to(name),
        }
    }
}

#[derive(Clone)]
struct Inner {
    target: BehaviorId,
    method: Text,
    /// The outermost is last.
    wrappers: Vec<TimerId>,
    arguments: Vec<Value>,
    /// Of the latest call that the wrapper is not to blame for.
    outcome: Option<Result<Value, Fault>>,
}

/// The wrappers that are running.
#[derive(Default)]
pub(super) struct Inners(Slots<Inner>);

impl Simulation {
    /// Has `action` called in place of a method, for as long as `owner` runs.
    pub fn wrap(
        &self,
        owner: BehaviorId,
        wrapped: Wrapped,
        method: Text,
        action: Action,
    ) -> Result<TimerId, Fault> {
        self.check_action(owner, &action)?;
        let package = self.sponsor_of(owner);
        let targets = match &wrapped {
            Wrapped::Behavior(id) => vec![*id],
            Wrapped::Script(name) => {
                self.scripts.find(package, name)?;
                self.behaviors.borrow().ids()
            }
        };
        let wrapped = match wrapped {
            Wrapped::Script(name) => Wrapped::Script(
                name.strip_prefix('@')
                    .and_then(|it| it.split_once('/'))
                    .map_or(name.clone(), |(_, own)| own.into()),
            ),
            one => one,
        };
        for id in targets
            .into_iter()
            .filter(|&id| self.script_of(id).is_none_or(|script| wrapped.covers(id, &script)))
        {
            self.intercept(id, &method)?;
        }
        self.schedule(owner, TimeBase::Unscaled, 0.0, Task::Wrapper(method, wrapped, action))
    }

    fn intercept(&self, id: BehaviorId, method: &str) -> Result<(), Fault> {
        let behavior = self.behavior(id)?;
        self.run_nested(self.next_frame(id), method, || {
            behavior.check_method(method).and_then(|()| behavior.intercept(method))
        })
    }

    /// For a new or reloaded instance.
    pub(super) fn intercept_wrapped_methods(&self, id: BehaviorId, script: &Script) {
        let wrappers = self.timers.borrow().wrappers();
        for timer in wrappers {
            let timer = self.timers.borrow().get(timer).map(|timer| (timer.owner, timer.task.clone()));
            if let Some((owner, Task::Wrapper(method, wrapped, _))) = timer
                && wrapped.covers(id, script)
                && let Err(mut fault) = self.intercept(id, &method)
            {
                fault.message += ", so there is nothing to wrap";
                self.report(self.blame(self.next_frame(owner).culprit(), None, fault).into_warning());
            }
        }
    }

    /// Whether a call of the method would meet a wrapper.
    pub fn is_wrapped(&self, target: BehaviorId, method: &str) -> bool {
        !self.wrappers_of(target, method).is_empty()
    }

    /// Calls an intercepted method through its wrappers. The mod that loads last is outermost.
    pub fn call_wrapped(
        &self,
        target: BehaviorId,
        method: &str,
        arguments: Vec<Value>,
    ) -> Result<Value, Fault> {
        self.call_through(Inner {
            target,
            method: method.into(),
            wrappers: self.wrappers_of(target, method),
            arguments,
            outcome: None,
        })
    }

    /// Goes on from a wrapper to what it wraps, with these arguments or else the ones that it was given.
    pub fn call_inner(&self, id: InnerId, arguments: Option<Vec<Value>>) -> Result<Value, Fault> {
        let inner = self.inners.borrow().0.get(id.0).cloned();
        let inner =
            inner.ok_or_else(|| fault("bad-argument", "this can be called only while its wrapper runs"))?;
        self.allow_message(arguments.iter().flatten())?;
        let is_unchanged = arguments.as_ref().is_none_or(|arguments| *arguments == inner.arguments);
        let result = self.call_through(Inner {
            arguments: arguments.unwrap_or(inner.arguments),
            outcome: None,
            ..inner
        });
        if let Some(inner) =
            self.inners.borrow_mut().0.get_mut(id.0).filter(|_| is_unchanged || result.is_ok())
        {
            inner.outcome = Some(result.clone());
        }
        result
    }

    fn wrappers_of(&self, target: BehaviorId, method: &str) -> Vec<TimerId> {
        let Some(script) = self.script_of(target) else { return Vec::new() };
        let mut wrappers = self.listeners_of(&Topic::Method(method.into()));
        wrappers.retain(|&id| {
            matches!(self.timers.borrow().running(id).map(|it| &it.task), Some(Task::Wrapper(_, wrapped, _)) if wrapped.covers(target, &script))
        });
        wrappers
    }

    fn call_through(&self, mut inner: Inner) -> Result<Value, Fault> {
        self.extend_chain()?;
        let running = |id| Some((id, self.running_task(id)?));
        let Some((timer, (owner, Task::Wrapper(.., action)))) =
            std::iter::from_fn(|| inner.wrappers.pop()).find_map(running)
        else {
            let (behavior, frame) = (self.behavior(inner.target)?, self.next_frame(inner.target));
            let result = self.run_nested(frame, &inner.method, || {
                behavior.call(Call::Original(&inner.method, &inner.arguments))
            });
            return result.map_err(|fault| self.blame(frame.culprit(), Some(&inner.method), fault));
        };
        let id = InnerId(self.inners.borrow_mut().0.insert(inner.clone()).unwrap_or(Key::NONE));
        let handles = [Handle::Behavior(inner.target), Handle::Inner(id)].map(Value::Reference);
        let arguments = [&handles[..], &inner.arguments].concat();
        let (frame, label) = (self.next_frame(owner), format!("a wrapper of {}", inner.method));
        let result = self
            .behavior(owner)
            .and_then(|it| self.run_nested(frame, &label, || it.call(Call::Callback(&action, &arguments))));
        let outcome = self.inners.borrow_mut().0.remove(id.0).and_then(|inner| inner.outcome);
        match (result, outcome) {
            (Ok(value), _) => Ok(value),
            // The method itself failed, and would have without the wrapper.
            (Err(_), Some(Err(fault))) => Err(fault),
            (Err(mut fault), outcome) => {
                self.cancel(timer);
                // Wherever it arose, the wrapper is what led there.
                (fault.package, fault.hook) = (None, None);
                let mut fault = self.blame(frame.culprit(), Some(&label), fault);
                fault.message +=
                    &format!(", so the wrapper from \"{}\" is dropped", self.package(frame.package).name);
                self.report(*fault);
                self.calls.borrow_mut().forget_runaway();
                outcome.unwrap_or_else(|| self.call_through(inner))
            }
        }
    }
}
