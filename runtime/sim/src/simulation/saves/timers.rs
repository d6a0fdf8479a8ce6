//! Timers in a save. One that was given a function cannot be kept.

use std::collections::HashMap;
use std::mem::discriminant;
use std::rc::Rc;

use moonlet_level::Problem;

use super::behaviors::Cast;
use super::naming::{Handles, Names};
use super::rehearsal::Rehearsal;
use crate::save::{SavedRule, SavedTask, SavedTimer, SavedTween, Section};
use crate::simulation::RunningTween;
use crate::timers::{Task, Timer, Topic};
use crate::{
    Action, BehaviorId, Ease, Ending, Handle, MediumId, Rule, Simulation, TimeBase, TimerId, Tween, Value,
    Wrapped,
};

/// One behavior's.
#[derive(Default)]
pub(super) struct OwnTimers {
    pub(super) saved: Vec<SavedTimer>,
    /// How many functions are left out that would run again and again.
    pub(super) lasting_functions: usize,
    /// Whether one is that would run once.
    pub(super) loses_passing: bool,
}

impl Task {
    fn action(&self) -> Option<&Action> {
        match self {
            Self::Once(action) | Self::Every(_, action) | Self::Updater(action) => Some(action),
            Self::Listener(_, action) | Self::Wrapper(.., action) => Some(action),
            Self::Tween(running) => running.tween.on_done.as_ref(),
            Self::Rule(_) => None,
        }
    }

    pub(super) fn has_function(&self) -> bool {
        matches!(self.action(), Some(Action::Function(_)))
    }

    /// Whether both call the same method on the same occasions, or attach the same script to the same entities.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        let methods = (self.action(), other.action());
        let is_same_method = matches!(methods, (Some(Action::Method(a)), Some(Action::Method(b))) if a == b);
        match (self, other) {
            (Self::Rule(a), Self::Rule(b)) => {
                let aim = |it: &Rule| [&it.tag, &it.name, &it.id, &it.beside, &it.block].map(Clone::clone);
                aim(a) == aim(b) && a.row.get("script") == b.row.get("script")
            }
            (Self::Wrapper(_, a, _), Self::Wrapper(_, b, _)) if a != b => false,
            _ => is_same_method && discriminant(self) == discriminant(other) && self.topic() == other.topic(),
        }
    }

    pub(super) fn is_passing(&self) -> bool {
        matches!(self, Self::Once(_) | Self::Tween(_) | Self::Listener(Topic::Press | Topic::Ending(..), _))
    }

    /// Whether it is set up for good, and only running its script's code can make it again.
    pub(super) fn is_lasting_code(&self) -> bool {
        let is_on_screen = matches!(self, Self::Listener(Topic::Control(..), _));
        !self.is_passing() && (is_on_screen || self.has_function())
    }
}

impl Simulation {
    /// Names them too.
    pub(super) fn save_timers(&self, names: &mut Names) -> HashMap<BehaviorId, OwnTimers> {
        let (timers, mut all) = (self.timers.borrow(), HashMap::<_, OwnTimers>::new());
        let mut playbacks = HashMap::new();
        for (&entity, animation) in &self.animations.borrow().all {
            playbacks.extend(animation.playback_ids().enumerate().map(|(place, id)| (id, (entity, place))));
        }
        for (id, &Timer { owner, base, time, ref task, paused }) in timers.all() {
            let Some(name) = names.behaviors.get(&owner).cloned() else { continue };
            let own = all.entry(owner).or_default();
            let method =
                if let Some(Action::Method(method)) = task.action() { Some(method.clone()) } else { None };
            let has_function = task.has_function();
            let saved = self
                .save_task(task, names, &playbacks)
                .filter(|_| !has_function || matches!(task, Task::Tween(_)));
            own.loses_passing |= has_function && task.is_passing();
            own.lasting_functions += usize::from(has_function && !task.is_passing());
            if let Some(task) = saved {
                names.timers.insert(id, (name, own.saved.len()));
                let (order, is_unscaled) = (id.0.serial(), base == TimeBase::Unscaled);
                own.saved.push(SavedTimer {
                    order,
                    is_unscaled,
                    is_paused: paused,
                    time: finite(time),
                    method,
                    task,
                });
            }
        }
        all
    }

    fn save_task(
        &self,
        task: &Task,
        names: &Names,
        playbacks: &HashMap<u64, (crate::Entity, usize)>,
    ) -> Option<SavedTask> {
        Some(match task {
            Task::Once(_) => SavedTask::Once,
            Task::Every(interval, _) => SavedTask::Every(finite(*interval)),
            Task::Updater(_) => SavedTask::Updater,
            Task::Tween(running) => {
                let RunningTween { tween, start, .. } = &**running;
                SavedTask::Tween(Box::new(SavedTween {
                    target: names.tree(&Value::Reference(tween.target.clone())),
                    property: tween.property.clone(),
                    start: names.tree(start),
                    goal: names.tree(&tween.goal),
                    seconds: finite(tween.seconds),
                    ease: Ease::all().find(|(_, ease)| *ease == tween.ease)?.0,
                }))
            }
            Task::Rule(rule) => {
                let Rule { row, tag, name, id, beside, block } = Rule::clone(rule);
                SavedTask::Rule(Box::new(SavedRule { row, tag, name, id, beside, block }))
            }
            Task::Wrapper(method, Wrapped::Behavior(id), _) => {
                SavedTask::Wrapper(method.clone(), names.behaviors.get(id)?.clone())
            }
            Task::Wrapper(method, Wrapped::Script(script), _) => {
                SavedTask::ScriptWrapper(method.clone(), script.clone())
            }
            Task::Listener(topic, _) => match *topic {
                Topic::Input(action, edge) => {
                    SavedTask::Input(names.name(&Handle::InputAction(action))?, edge)
                }
                Topic::Event(ref event) => SavedTask::Event(event.clone()),
                Topic::Press => SavedTask::Press,
                Topic::Control(control, event) => {
                    SavedTask::Control(self.name_control(control)?, event.into())
                }
                Topic::Ending(id, ending) => match (playbacks.get(&id), ending == Ending::Finished) {
                    (Some(&(entity, place)), must_finish) => {
                        SavedTask::Clip(self.world().id(entity), place, must_finish)
                    }
                    (None, must_finish) => {
                        SavedTask::Sound(names.name(&Handle::Sound(MediumId(id)))?, must_finish)
                    }
                },
                Topic::Entities | Topic::Method(_) => return None,
            },
        })
    }

    pub(super) fn restore_timers(&self, cast: &Cast, handles: &mut Handles, rehearsal: &mut Rehearsal) {
        let mut all = Vec::new();
        for &(owner, behavior, section) in &cast.restored {
            all.extend(
                behavior
                    .timers
                    .iter()
                    .enumerate()
                    .map(|(place, saved)| (owner, (&behavior.name, place), saved, section)),
            );
        }
        all.sort_by_key(|(_, _, saved, _)| saved.order);
        for (owner, (name, place), saved, section) in all {
            let id = self.restore_timer(owner, (saved, section), handles, rehearsal);
            handles.timers.extend(id.map(|id| ((name.clone(), place), id)));
        }
        self.end_rehearsal(rehearsal);
        if !self.timers.borrow().wrappers().is_empty() {
            let ids = self.behaviors.borrow().ids();
            for (id, script) in ids.into_iter().filter_map(|id| Some((id, self.script_of(id)?))) {
                self.intercept_wrapped_methods(id, &script);
            }
        }
    }

    fn restore_timer(
        &self,
        owner: BehaviorId,
        (saved, section): (&SavedTimer, &Section),
        handles: &Handles,
        rehearsal: &mut Rehearsal,
    ) -> Option<TimerId> {
        let (action, script) = (saved.method.clone().map(Action::Method), self.script_of(owner)?);
        if let Some(action) = &action
            && let Err(fault) =
                self.run_nested(self.next_frame(owner), "a saved timer", || self.check_action(owner, action))
        {
            let message = format!("a saved timer is left out: {}", fault.message);
            self.report(Problem::warning("not-saved", message).in_file(&script.file));
            return None;
        }
        let base = if saved.is_unscaled { TimeBase::Unscaled } else { TimeBase::Scaled };
        let task = self.restore_task(&saved.task, (script.package, base), action, handles)?;
        if let Some(twin) = self.take_twin(rehearsal, owner, &task) {
            return Some(twin);
        }
        let (timers, clock) = (&mut *self.timers.borrow_mut(), self.clock());
        let (then, now) = (section.time[usize::from(saved.is_unscaled)], base.now(&clock));
        let id = timers.add(
            owner,
            base,
            finite(if saved.is_paused { saved.time } else { saved.time - then }),
            task,
        )?;
        if self.phase_of(owner) == Some(crate::simulation::behaviors::Phase::Running) {
            timers.resume(id, &clock);
            // Counting from now and back again would round the time.
            (!saved.is_paused && then == now).then(|| timers.reschedule(id, saved.time));
        }
        Some(id)
    }

    fn restore_task(
        &self,
        saved: &SavedTask,
        (package, base): (crate::PackageId, TimeBase),
        action: Option<Action>,
        handles: &Handles,
    ) -> Option<Task> {
        let ending = |must_finish| if must_finish { Ending::Finished } else { Ending::Any };
        let topic = match saved {
            SavedTask::Once => return action.map(Task::Once),
            SavedTask::Every(interval) => return Some(Task::Every(*interval, action?)),
            SavedTask::Updater => return action.map(Task::Updater),
            SavedTask::Tween(saved) => {
                let Value::Reference(target) = handles.value(&saved.target) else { return None };
                let (_, ease) = Ease::all().find(|(name, _)| *name == saved.ease)?;
                let (property, goal, seconds) =
                    (saved.property.clone(), saved.goal.to_plain(), saved.seconds);
                let tween = Tween { target, property, goal, seconds, ease, base, on_done: action };
                let is_lost = matches!(tween.target, Handle::Function(_));
                return (!is_lost).then(|| {
                    Task::Tween(Rc::new(RunningTween { tween, start: saved.start.to_plain(), package }))
                });
            }
            SavedTask::Rule(saved) => {
                let SavedRule { row, tag, name, id, beside, block } = SavedRule::clone(saved);
                let row = self.registry.make("SCRIPT", &row, &[]).ok()?.fields;
                return Some(Task::Rule(Rc::new(Rule { row, tag, name, id, beside, block })));
            }
            SavedTask::Wrapper(method, name) => {
                return Some(Task::Wrapper(
                    method.clone(),
                    Wrapped::Behavior(*handles.behaviors.get(name)?),
                    action?,
                ));
            }
            SavedTask::ScriptWrapper(method, script) => {
                return Some(Task::Wrapper(method.clone(), Wrapped::Script(script.clone()), action?));
            }
            SavedTask::Input(name, edge) => {
                let Handle::InputAction(input) = handles.handle(name)? else { return None };
                Topic::Input(input, *edge)
            }
            SavedTask::Event(event) => Topic::Event(event.clone()),
            SavedTask::Press => Topic::Press,
            SavedTask::Control(name, event) => {
                self.control_topic(self.find_saved_control(name)?, event).ok()?
            }
            SavedTask::Clip(id, place, must_finish) => {
                let playback =
                    self.animations.borrow().all.get(&self.world().by_id(id)?)?.playback_ids().nth(*place)?;
                Topic::Ending(playback, ending(*must_finish))
            }
            // The end of a sound that was not kept comes at once.
            SavedTask::Sound(name, must_finish) => match handles.handle(name)? {
                Handle::Sound(MediumId(id @ 1..)) => Topic::Ending(id, ending(*must_finish)),
                _ => return action.map(Task::Once),
            },
        };
        Some(Task::Listener(topic, action?))
    }
}

/// JSON has no infinity.
fn finite(seconds: f64) -> f64 {
    seconds.clamp(-1e300, 1e300)
}
