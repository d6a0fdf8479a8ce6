//! Calls hooks: of one behavior, of an entity's, or of the nearest entity's that has them.

use super::behaviors::Phase;
use super::calls::Frame;
use super::{BehaviorId, Simulation};
use crate::{Call, Entity, Hook, Value};

impl Simulation {
    /// Gives whether all went well.
    pub(super) fn call_hook(&self, id: BehaviorId, hook: Hook, arguments: &[Value]) -> bool {
        let has_succeeded = self.call_hook_in(self.next_frame(id), hook, arguments);
        self.deliver_mail(id);
        has_succeeded
    }

    /// Leaves any mail for the caller to deliver.
    pub(super) fn call_hook_in(&self, frame: Frame, hook: Hook, arguments: &[Value]) -> bool {
        let instance = self
            .behaviors
            .borrow()
            .get(frame.behavior)
            .filter(|it| !it.is_stopped)
            .and_then(|it| it.instance.clone());
        let Some(behavior) = instance.filter(|it| it.has_hook(hook)) else { return true };
        let result = self.run_nested(frame, hook.name(), || behavior.call(Call::Hook(hook, arguments)));
        result.map_err(|fault| self.report(*self.blame(frame.culprit(), Some(hook.name()), fault))).is_ok()
    }

    /// Calls a hook on those of the entity's behaviors that are running.
    pub(super) fn call_on_entity(&self, entity: Entity, hook: Hook, arguments: impl Fn() -> Vec<Value>) {
        for id in self.behaviors_of(entity) {
            if self.phase_of(id) == Some(Phase::Running)
                && self.behavior(id).is_ok_and(|it| it.has_hook(hook))
            {
                self.call_hook(id, hook, &arguments());
            }
        }
    }

    /// Calls a hook on the behaviors of the nearest entity, at or above this one, that has any with it.
    pub(super) fn call_nearest(&self, entity: Entity, hook: Hook, arguments: &[Value]) {
        let hearers = |above| {
            let mut behaviors = self.behaviors_of(above);
            behaviors.retain(|&id| self.behavior(id).is_ok_and(|it| it.has_hook(hook)));
            Some(behaviors).filter(|it| !it.is_empty())
        };
        let lineage = Vec::from_iter(self.world().lineage(entity));
        for id in lineage.into_iter().find_map(hearers).into_iter().flatten() {
            if self.phase_of(id) == Some(Phase::Running) {
                self.call_hook(id, hook, arguments);
            }
        }
    }
}
