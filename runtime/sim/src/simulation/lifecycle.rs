//! Entities and their behaviors come and go, and are suspended and resumed.

use std::rc::Rc;

use glam::{DVec3, Quat, Vec3};
use moonlet_level::{Pose, Text};

use super::behaviors::{Entry, Phase};
use super::{BehaviorId, Simulation};
use crate::check::{authored_variables, script_name};
use crate::{Entity, Fault, Handle, Hook, PackageId, Script, Value};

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
        self.world_mut().remove(entity);
        Ok(())
    }

    fn behaviors_below(&self, root: Entity) -> Vec<BehaviorId> {
        let subtree = self.world().subtree(root);
        subtree.into_iter().flat_map(|entity| self.behaviors_of(entity)).collect()
    }

    /// Gives each entity the behaviors of its SCRIPT rows. `overrides` are for the first entity.
    pub(super) fn attach_rows(
        &self,
        entities: &[Entity],
        mut overrides: &[(Text, Value)],
    ) -> Vec<BehaviorId> {
        let level = self.level();
        let (mut behaviors, mut templates) = (Vec::new(), Vec::new());
        for &entity in entities {
            let Ok((package, components)) =
                self.world().info(entity).map(|it| (it.package, it.components.clone()))
            else {
                continue;
            };
            for (row, component) in components.iter().enumerate().filter(|(_, it)| &*it.type_name == "SCRIPT")
            {
                // The level's check has reported what is missing or unusable here.
                let Ok(Some(script)) = self.scripts.find(package, script_name(component)) else { continue };
                let authored = authored_variables(&mut level.silent_reader(), &script, component);
                let mut variables: Vec<(Text, Value)> = authored
                    .into_iter()
                    .map(|(name, data)| (name, self.world().resolve(entity, &data)))
                    .collect();
                for (_, value) in variables.iter().filter(|(name, _)| script.spawn_templates.contains(name)) {
                    templates.extend(std::iter::once(value).chain(value.items()).filter_map(
                        |item| match item {
                            Value::Reference(Handle::Entity(template)) => Some(*template),
                            _ => None,
                        },
                    ));
                }
                let is_exposed = |name: &Text| script.variables.iter().any(|field| field.name == *name);
                variables.extend(overrides.iter().filter(|(name, _)| is_exposed(name)).cloned());
                behaviors.extend(self.attach(script, Some((entity, row)), variables));
            }
            overrides = &[];
        }
        for template in templates {
            // A script's top level may have destroyed it, and then there is nothing to hide.
            let _ = self.hide_template(template);
        }
        behaviors
    }

    pub(super) fn attach(
        &self,
        script: Rc<Script>,
        place: Option<(Entity, usize)>,
        variables: Vec<(Text, Value)>,
    ) -> Option<BehaviorId> {
        let (entity, row) = place.unzip();
        let entry = Entry {
            instance: None,
            phase: Phase::Attached,
            awaits_post_ready: false,
            entity,
            script: script.clone(),
            row,
        };
        let id = self.behaviors.borrow_mut().add(entry)?;
        let attached = self.scripts.instantiate(&script, id, entity, variables).and_then(|instance| {
            if let Some(entity) = entity {
                self.world_mut().info_mut(entity)?.behaviors.push(id);
            }
            self.behaviors.borrow_mut().install(id, instance);
            Ok(id)
        });
        attached
            .map_err(|fault| {
                self.report(*self.blame((id, entity, script.package), Some("the script's top level"), fault));
                self.detach(&[id]);
            })
            .ok()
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

    /// Brings the behaviors below `root` into line with whether their entities are active.
    fn follow_activity(&self, root: Entity) {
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
