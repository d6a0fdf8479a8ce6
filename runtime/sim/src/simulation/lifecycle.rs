//! Entities and their behaviors come and go, and are suspended and resumed.

use glam::{DVec3, Quat, Vec3};
use moonlet_level::{Pose, Text};

use super::allowances::Footprint;
use super::behaviors::Phase;
use super::changes::Made;
use super::landscape::is_landscape;
use super::media::is_medium;
use super::{BLOCK_MAP, BehaviorId, Simulation};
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

impl SpawnOptions {
    pub(super) fn pose_from(&self, own: Pose) -> Pose {
        Pose {
            position: self.position.unwrap_or(own.position),
            rotation: self.rotation.unwrap_or(own.rotation),
            scale: self.scale.unwrap_or(own.scale),
        }
    }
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
        self.allow_spawning(&options)?;
        let (own_parent, own_pose) = (self.world().info(template)?.parent, self.world().pose(template)?);
        let package = self.maker(package);
        self.allow_making(package, || {
            let world = self.world();
            world
                .subtree(template)
                .into_iter()
                .flat_map(|it| world.info(it))
                .map(|it| Footprint::of_entity(&it.components))
                .sum()
        })?;
        let place = (options.parent.unwrap_or(own_parent), options.pose_from(own_pose));
        let copies = self.world_mut().copy(template, package, place)?;
        let spent = Some(template).filter(|_| !options.keep_template);
        self.bring_to_life(&copies, options, spent)
    }

    /// Starts new entities, listed with their root first, and gives that root. `template` is hidden before.
    pub(super) fn bring_to_life(
        &self,
        entities: &[Entity],
        options: SpawnOptions,
        template: Option<Entity>,
    ) -> Result<Entity, Fault> {
        let root = entities[0];
        self.note_made(|| Made::Entity(root));
        if let Some(name) = options.name {
            self.world_mut().set_name(root, name)?;
        }
        self.adopt(entities);
        let behaviors = self.attach_rows(entities, &options.variables);
        template.map(|template| self.hide_template(template)).transpose()?;
        self.bind_blocks_if_due();
        self.start_behaviors(&behaviors);
        self.apply_rules(entities);
        Ok(root)
    }

    /// Gives new entities, listed parents first, what their components stand for, all but behaviors.
    pub(super) fn adopt(&self, entities: &[Entity]) {
        self.place_models(entities);
        self.physics(|physics| physics.adopt(entities));
        for &entity in entities {
            self.rigs.borrow_mut().read_row(&self.world(), entity);
            let has = |test: fn(&str) -> bool| {
                self.world()
                    .info(entity)
                    .is_ok_and(|info| info.components.iter().any(|row| test(&row.type_name)))
            };
            if has(|name| name == BLOCK_MAP) {
                self.follow_block_map(entity);
            }
            if has(is_landscape) {
                self.follow_landscape(entity);
            }
            if has(|name| name == "WATER" || name == "BUOYANCY") {
                self.physics(|physics| physics.follow_water(entity));
            }
            if has(is_medium) {
                self.follow_media(entity);
            }
        }
        // Children first, so that an animator finds the autoplay that it must stop.
        entities.iter().rev().for_each(|&entity| self.follow_animation(entity));
        self.arrange_panels();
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
        if let Some(reason) =
            self.world().info(entity).map(|it| it.fixture.filter(|_| it.parent != parent))?
        {
            let message =
                format!("\"{}\" {reason}, so it stays where its model has it", self.world().name(entity));
            return Err(crate::value::fault("fixed-part", message));
        }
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
        // A `main` that starts again for a save's sake must not take what that has brought back.
        if self.is_restoring() && self.world().has_stored_id(entity) {
            return Ok(());
        }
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
                self.edit_entry(id, |entry| entry.is_starting = false);
            }
        }
    }

    pub(super) fn start_behavior(&self, id: BehaviorId) {
        if !matches!(self.phase_of(id), Some(Phase::Attached | Phase::Dormant)) {
            return;
        }
        if !self.should_run(id) {
            return self.set_phase(id, Phase::Dormant);
        }
        self.edit_entry(id, |entry| {
            (entry.phase, entry.awaits_post_ready) = (Phase::Running, true);
        });
        self.resume_timers(id);
        let has_failed = !self.call_hook(id, Hook::Start, &[]);
        self.edit_entry(id, |entry| entry.has_failed_to_start = has_failed);
    }

    pub(super) fn should_run(&self, id: BehaviorId) -> bool {
        self.behaviors.borrow().get(id).is_some_and(|entry| entry.is_enabled && !entry.is_stopped)
            && self.entity_of(id).is_none_or(|entity| self.world().is_active(entity))
    }

    /// Brings the bodies and behaviors below `root` into line with whether their entities are active.
    pub(super) fn follow_activity(&self, root: Entity) {
        self.physics(|physics| physics.review(root));
        self.follow_switches(&self.behaviors_below(root));
    }

    /// Starts, resumes or suspends these behaviors, as each should be.
    pub(super) fn follow_switches(&self, behaviors: &[BehaviorId]) {
        let mut unstarted = Vec::new();
        for &id in behaviors {
            match (self.phase_of(id), self.should_run(id)) {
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
            self.timers.borrow_mut().remove_wrappers_of(id);
            self.forget_changes_to(id);
            let entry = self.behaviors.borrow_mut().remove(id);
            if let Some(entity) = entry.and_then(|entry| entry.entity)
                && let Ok(info) = self.world_mut().info_mut(entity)
            {
                info.behaviors.retain(|&other| other != id);
            }
        }
    }
}
