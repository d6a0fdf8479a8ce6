//! Entities and their behaviors come and go, and are suspended and resumed.

use glam::{DVec3, Quat, Vec3};
use moonlet_level::{Pose, Text};

use super::behaviors::Phase;
use super::{BehaviorId, Simulation};
use crate::physics::Arrival;
use crate::{Entity, Fault, Hook, PackageId, Value};

/// How a spawned copy differs from its template.
#[derive(Default)]
#[non_exhaustive]
pub struct SpawnOptions {
    /// Relative to its parent.
    pub position: Option<DVec3>,
    /// Relative to its parent.
    pub rotation: Option<Quat>,
    /// Relative to its parent.
    pub scale: Option<Vec3>,
    /// `Some(None)` is the world, and `None` the template's own parent.
    pub parent: Option<Option<Entity>>,
    /// For the root of the copy.
    pub name: Option<Text>,
    /// Values for `@exposed` variables of the root's behaviors, set before `OnStart`.
    pub variables: Vec<(Text, Value)>,
    /// Leaves the template in play.
    pub keep_template: bool,
}

impl Simulation {
    /// Copies `template` and all below it, starts the copy's behaviors, and gives its root.
    pub fn spawn(
        &self,
        package: PackageId,
        template: Entity,
        options: SpawnOptions,
    ) -> Result<Entity, Fault> {
        self.extend_chain()?;
        let (own_parent, own_pose) = (self.world().info(template)?.parent, self.world().pose(template)?);
        let pose = Pose {
            position: options.position.unwrap_or(own_pose.position),
            rotation: options.rotation.unwrap_or(own_pose.rotation),
            scale: options.scale.unwrap_or(own_pose.scale),
        };
        let place = (options.parent.unwrap_or(own_parent), pose);
        let copies = self.world_mut().copy(&self.level(), template, package, place)?;
        let root = copies[0];
        if let Some(name) = options.name {
            self.world_mut().set_name(root, name)?;
        }
        self.adopt(&copies);
        let behaviors = self.attach_rows(&copies, &options.variables);
        if !options.keep_template {
            self.hide_template(template)?;
        }
        self.start_behaviors(&behaviors);
        Ok(root)
    }

    /// Takes a template out of play. Copies of it are still visible and active.
    pub fn hide_template(&self, template: Entity) -> Result<(), Fault> {
        self.world_mut().set_visible(template, false)?;
        self.set_active(template, false)
    }

    /// Suspends or resumes the entity and all below it.
    pub fn set_active(&self, entity: Entity, active: bool) -> Result<(), Fault> {
        if self.world().info(entity)?.active != active {
            self.extend_chain()?;
            self.world_mut().set_active(entity, active)?;
            self.follow_activity(entity);
        }
        Ok(())
    }

    /// Moves the entity in the hierarchy, keeping its place in the world or else its own pose.
    pub fn set_parent(&self, entity: Entity, parent: Option<Entity>, stay_put: bool) -> Result<(), Fault> {
        self.extend_chain()?;
        self.world_mut().set_parent(entity, parent, stay_put)?;
        if self.world().is_physical(entity) {
            self.physics(|physics| physics.follow(entity, Arrival::Jump));
        }
        self.follow_activity(entity);
        Ok(())
    }

    /// Calls `OnDestroy` on the entity and all below it, and then removes them.
    pub fn destroy(&self, entity: Entity) -> Result<(), Fault> {
        self.world().info(entity)?;
        self.extend_chain()?;
        let behaviors = self.behaviors_below(entity);
        self.announce_end(&behaviors);
        // The hooks may have moved other entities in, which go too, and may have moved some out.
        let mut doomed = self.behaviors_below(entity);
        self.announce_end(&doomed);
        doomed.extend(behaviors.into_iter().chain(self.behaviors_below(entity)));
        self.detach(&doomed);
        self.physics(|physics| physics.abandon(entity));
        self.world_mut().remove(entity);
        Ok(())
    }

    fn behaviors_below(&self, root: Entity) -> Vec<BehaviorId> {
        let subtree = self.world().subtree(root);
        subtree.into_iter().flat_map(|entity| self.behaviors_of(entity)).collect()
    }

    /// Calls `OnStart` on those that are active and have not started, and then `OnPostReady`.
    pub(super) fn start_behaviors(&self, behaviors: &[BehaviorId]) {
        for &id in behaviors {
            self.start_behavior(id);
        }
        for &id in behaviors {
            let entry =
                self.behaviors.borrow_mut().get_mut(id).map(|it| std::mem::take(&mut it.awaits_post_ready));
            if entry == Some(true) {
                self.call_hook(id, Hook::PostReady, &[]);
            }
        }
    }

    pub(super) fn start_behavior(&self, id: BehaviorId) {
        if !matches!(self.phase_of(id), Some(Phase::Attached | Phase::Dormant)) {
            return;
        }
        if !self.is_on_active_entity(id) {
            return self.set_phase(id, Phase::Dormant);
        }
        if let Some(entry) = self.behaviors.borrow_mut().get_mut(id) {
            (entry.phase, entry.awaits_post_ready) = (Phase::Running, true);
        }
        self.resume_timers(id);
        self.call_hook(id, Hook::Start, &[]);
    }

    fn is_on_active_entity(&self, id: BehaviorId) -> bool {
        self.entity_of(id).is_none_or(|entity| self.world().is_active(entity))
    }

    /// Brings the bodies and behaviors below `root` into line with whether their entities are active.
    fn follow_activity(&self, root: Entity) {
        self.physics(|physics| physics.review(root));
        let mut unstarted = Vec::new();
        for id in self.behaviors_below(root) {
            match (self.phase_of(id), self.is_on_active_entity(id)) {
                (Some(Phase::Dormant), true) => unstarted.push(id),
                (Some(Phase::Suspended), true) => {
                    self.set_phase(id, Phase::Running);
                    self.resume_timers(id);
                    self.call_hook(id, Hook::Enable, &[]);
                }
                (Some(Phase::Running), false) => {
                    self.set_phase(id, Phase::Suspended);
                    self.pause_timers(id);
                    self.call_hook(id, Hook::Disable, &[]);
                }
                _ => {}
            }
        }
        self.start_behaviors(&unstarted);
    }

    /// Calls `OnDestroy` on those that have started and not yet been told.
    pub(super) fn announce_end(&self, behaviors: &[BehaviorId]) {
        for &id in behaviors {
            let has_started = matches!(self.phase_of(id), Some(Phase::Running | Phase::Suspended));
            self.set_phase(id, Phase::Ending);
            if has_started {
                self.call_hook(id, Hook::Destroy, &[]);
            }
        }
    }

    pub(super) fn detach(&self, behaviors: &[BehaviorId]) {
        for &id in behaviors {
            self.cancel_timers(id);
            let entry = self.behaviors.borrow_mut().remove(id);
            if let Some(entity) = entry.and_then(|entry| entry.entity)
                && let Ok(info) = self.world_mut().info_mut(entity)
            {
                info.behaviors.retain(|&other| other != id);
            }
        }
    }
}
