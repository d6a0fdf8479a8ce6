//! Tweens: any property that a script can write, moved to a goal over time.

use std::rc::Rc;

use glam::Vec4;
use moonlet_level::{Color, Text};

use super::{BehaviorId, Simulation};
use crate::clock::TOLERANCE;
use crate::timers::Task;
use crate::value::fault;
use crate::{Action, Ease, Fault, Handle, PackageId, TimeBase, TimerId, Value};

/// A request to move a property from where it is now.
pub struct Tween {
    /// What has the property.
    pub target: Handle,
    /// Its name, as scripts write it.
    pub property: Text,
    /// A number, vector, rotation or colour.
    pub goal: Value,
    /// How long it takes.
    pub seconds: f64,
    /// The curve that it follows.
    pub ease: Ease,
    /// The clock that it follows.
    pub base: TimeBase,
    /// Done once the goal is reached.
    pub on_done: Option<Action>,
}

pub(crate) struct RunningTween {
    pub(super) tween: Tween,
    pub(super) start: Value,
    pub(super) package: PackageId,
}

impl RunningTween {
    pub(crate) fn rivals(&self, other: &Self) -> bool {
        self.tween.target == other.tween.target && self.tween.property == other.tween.property
    }
}

impl Simulation {
    /// Starts a tween, in place of any that the owner has on the same property.
    pub fn tween(&self, package: PackageId, owner: BehaviorId, tween: Tween) -> Result<TimerId, Fault> {
        let start = self.scripts.get(package, &tween.target, &tween.property)?;
        if start.is_nil() {
            return Err(fault("bad-argument", format!("there is no \"{}\" to tween from", tween.property)));
        }
        let Some(first) = blend(&start, &tween.goal, 0.0) else {
            let message = format!(
                "\"{}\" and its goal must be two numbers, or two of vec2, vec3, quat or color",
                tween.property
            );
            return Err(fault("bad-argument", message));
        };
        // Writing it now makes a read-only property an error at this line.
        self.scripts.set(package, &tween.target, &tween.property, first)?;
        if let Some(action) = &tween.on_done {
            self.check_action(owner, action)?;
        }
        let running = RunningTween { tween, start, package };
        self.timers.borrow_mut().remove_rivals(owner, &running);
        self.schedule(owner, running.tween.base, 0.0, Task::Tween(Rc::new(running)))
    }

    pub(super) fn advance_tween(&self, id: TimerId, owner: BehaviorId, running: &RunningTween, age: f64) {
        let RunningTween { tween, start, package } = running;
        let is_done = age + TOLERANCE >= tween.seconds;
        let between = (!is_done).then(|| blend(start, &tween.goal, tween.ease.apply(age / tween.seconds)));
        let value = between.flatten().unwrap_or_else(|| tween.goal.clone());
        match self.scripts.set(*package, &tween.target, &tween.property, value) {
            Ok(()) if !is_done => {}
            Ok(()) => {
                self.cancel(id);
                if let Some(action) = &tween.on_done {
                    self.perform(owner, action, &[]);
                }
            }
            Err(fault) => {
                self.cancel(id);
                // A tween ends quietly with its target.
                if fault.code != "destroyed-entity" {
                    self.report(*self.blame(self.next_frame(owner).culprit(), Some("a tween"), fault));
                }
            }
        }
    }
}

/// Gives nothing for values that have nothing between them.
fn blend(start: &Value, goal: &Value, share: f64) -> Option<Value> {
    let narrow = share as f32;
    Some(match (start, goal) {
        (Value::Vec2(start), Value::Vec2(goal)) => Value::Vec2(start.lerp(*goal, narrow)),
        (Value::Vec3(start), Value::Vec3(goal)) => Value::Vec3(start.lerp(*goal, narrow)),
        (Value::Quat(start), Value::Quat(goal)) => Value::Quat(start.slerp(goal.normalize(), narrow)),
        (Value::Color(start), Value::Color(goal)) => Value::Color(Color::from_array(
            Vec4::from(start.to_array()).lerp(goal.to_array().into(), narrow).into(),
        )),
        _ => Value::Float(start.as_number()? * (1.0 - share) + goal.as_number()? * share),
    })
}
