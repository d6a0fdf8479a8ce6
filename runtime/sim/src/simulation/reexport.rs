//! Applies a level that was exported again as a difference, by ids. What was not edited is left alone.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use moonlet_level::{Component, Data, Level, LevelEntity, Pose, Text};

use super::Simulation;
use super::reloading::IsChanged;
use crate::check::script_name;
use crate::fields::Fields;
use crate::physics::{Arrival, BODY_TYPES};
use crate::{Entity, PackageId, Value};

/// What is left to do once every entity is in its place.
#[derive(Default)]
struct Aftermath {
    /// The ids that the running level did not have.
    new_ids: HashSet<Text>,
    reshaped: BTreeSet<Entity>,
    moved: Vec<Entity>,
    retyped: BTreeSet<(Entity, Text)>,
    new_rows: Vec<(Entity, Component)>,
}

impl Simulation {
    /// Reads the running level and the prefabs again, where a file of theirs has changed.
    pub(super) fn reload_levels(&self, is_changed: &IsChanged) {
        self.prefabs.borrow_mut().retain(|_, prefab| prefab.is_some());
        let prefabs = Vec::from_iter(
            self.prefabs.borrow().iter().filter_map(|(key, it)| Some((Some(key.clone()), it.clone()?))),
        );
        for (key, former) in prefabs.into_iter().chain([(None, self.level())]) {
            let project = self.project();
            let is_there = |owner| project.files_of(owner).contains(&former.path);
            // One that is gone is about to be written again, for all that we can tell.
            if !former.reads(is_changed)
                || !self.declared(&project, self.owner_of(&former)).is_ok_and(is_there)
            {
                continue;
            }
            self.forget_problems(|file, _| former.reads(&|name| file.rsplit('/').next() == Some(name)));
            // One that cannot be read, as when it is half written, leaves the last one in play.
            let level = self.read_level(self.owner_of(&former), &former.path);
            let Some(level) = level.map(|level| Rc::new(level.keeping_links_of(&former))) else {
                continue;
            };
            self.check(&level);
            match key {
                Some(key) => drop(self.prefabs.borrow_mut().insert(key, Some(level.clone()))),
                None => self.replace_running_level(&former, &level),
            }
            self.apply_difference(&former, &level);
        }
    }

    pub(super) fn replace_running_level(&self, former: &Level, level: &Rc<Level>) {
        self.level.replace(level.clone());
        self.follow_scene_edits(former, level);
        let differs = |key| former.scene.fields.get(key) != level.scene.fields.get(key);
        if differs("inputActions") || differs("defaultInputMap") {
            let captures_cursor = self.input().captures_cursor;
            self.input_mut().configure(level);
            self.input_mut().captures_cursor = captures_cursor;
            self.declare_actions();
        }
        self.space.borrow_mut().read_world_size(level);
        if differs("gravity") {
            self.physics(|physics| physics.set_gravity(level.scene.fields.vector("gravity")));
        }
        if differs("collisionLayers") {
            self.physics(|physics| physics.read_layers(level));
        }
    }

    pub(super) fn apply_difference(&self, former: &Rc<Level>, level: &Rc<Level>) {
        let is_running = Rc::ptr_eq(level, &self.level());
        let survivors = self.world().made_from(former);
        let mut aftermath = Aftermath::default();
        let added =
            if is_running { self.add_new_entities(former, level, &mut aftermath) } else { Vec::new() };
        let places: HashMap<&str, usize> =
            level.entities.iter().enumerate().map(|(index, it)| (&*it.id, index)).collect();
        let (mut removed, kept) = (Vec::new(), Vec::from_iter(survivors.iter().map(|(entity, _)| *entity)));
        for (entity, index) in survivors {
            match places.get(&*former.entities[index].id) {
                Some(&place) => self.update_entity(entity, (former, index), (level, place), &mut aftermath),
                None if self.world().is_authored(entity) => removed.push(entity),
                None => {}
            }
        }
        for entity in removed {
            aftermath.reshaped.extend(self.world().info(entity).ok().and_then(|info| info.parent));
            // It may have gone with its parent.
            let _ = self.destroy(entity);
        }
        let camera = |level: &Level| level.active_camera.map(|index| level.entities[index].id.clone());
        if is_running && camera(former) != camera(level) {
            let camera = camera(level).and_then(|id| self.world().by_id(&id));
            let _ = self.world_mut().set_active_camera(camera);
        }
        self.rebind_animations(&kept);
        self.unsettle_panels();
        self.finish_difference(aftermath, &added);
    }

    fn add_new_entities(&self, former: &Level, level: &Rc<Level>, aftermath: &mut Aftermath) -> Vec<Entity> {
        let known: HashSet<&str> = former.entities.iter().map(|entity| &*entity.id).collect();
        let (mut world, mut added) = (self.world_mut(), Vec::new());
        for (index, authored) in level.entities.iter().enumerate().filter(|(_, it)| !known.contains(&*it.id))
        {
            // What belongs below something that was destroyed in play would have gone with it.
            let Ok(parent) =
                authored.parent.map(|at| world.by_id(&level.entities[at].id).ok_or(())).transpose()
            else {
                continue;
            };
            added.push(world.add_authored(level, index, parent));
            aftermath.new_ids.insert(authored.id.clone());
            aftermath
                .reshaped
                .extend(parent.filter(|_| authored.shape.is_some() && authored.components.is_empty()));
        }
        added
    }

    fn update_entity(
        &self,
        entity: Entity,
        (former, index): (&Level, usize),
        (level, place): (&Rc<Level>, usize),
        aftermath: &mut Aftermath,
    ) {
        let (before, now) = (&former.entities[index], &level.entities[place]);
        if self.world_mut().follow_source(entity, before, level, place).is_err() {
            return;
        }
        let parent_id = |level: &Level, it: &LevelEntity| it.parent.map(|at| level.entities[at].id.clone());
        let (is_authored, parent) =
            (self.world().is_authored(entity), self.world().info(entity).ok().and_then(|it| it.parent));
        let is_moved_over = is_authored && parent_id(former, before) != parent_id(level, now);
        if is_moved_over {
            let new_parent = parent_id(level, now).and_then(|id| self.world().by_id(&id));
            // Two that swapped places are briefly each other's parent, unless one steps out first.
            if self.set_parent(entity, new_parent, false).is_err()
                && let Some(new_parent) = new_parent
            {
                let _ = self
                    .set_parent(new_parent, parent, true)
                    .and_then(|()| self.set_parent(entity, Some(new_parent), false));
            }
            aftermath.reshaped.extend(parent.into_iter().chain(new_parent));
        }
        // The root of a spawned copy stands where a script put it.
        let is_placed =
            is_authored || parent.is_some_and(|parent| self.world().are_of_one_copy(entity, parent));
        if is_placed && (is_moved_over || before.pose != now.pose) {
            let pose = self.world().pose(entity).map_or(now.pose, |running| {
                if is_moved_over { now.pose } else { edited(running, before.pose, now.pose) }
            });
            let _ = self.edit_pose(entity, |running| *running = pose);
            aftermath.moved.push(entity);
            aftermath.reshaped.extend(parent.filter(|_| now.components.is_empty()));
        }
        let has_own_scale = self.world().pose(entity).is_ok_and(|pose| pose.scale != before.pose.scale);
        if !is_placed && !has_own_scale && before.pose.scale != now.pose.scale {
            let _ = self.edit_pose(entity, |running| running.scale = now.pose.scale);
        }
        if !is_same_geometry(before, now) {
            aftermath.reshaped.insert(entity);
        }
        let hides = |it: &LevelEntity| it.components.iter().any(|row| row.fields.flag("makeInvisible"));
        if hides(before) && !hides(now) {
            let _ = self.world_mut().set_visible(entity, now.visible);
        }
        // A part that gains or loses its last component leaves or joins its parent's collider.
        if before.components.is_empty() != now.components.is_empty() {
            aftermath.reshaped.extend(parent);
        }
        self.update_rows(entity, before, now, aftermath);
    }

    fn update_rows(
        &self,
        entity: Entity,
        before: &LevelEntity,
        now: &LevelEntity,
        aftermath: &mut Aftermath,
    ) {
        let is_new = |value: &Data| value.as_text().is_some_and(|id| aftermath.new_ids.contains(id));
        let names_new = |value: &Data| is_new(value) || value.items().iter().any(is_new);
        let refers_to_new = |row: &Component| {
            row.fields.get("vars").is_some_and(|vars| vars.fields().any(|(_, it)| names_new(it)))
        };
        if before.components == now.components && !now.components.iter().any(refers_to_new) {
            return;
        }
        let Ok(running) = self.rows_of(entity) else { return };
        let (mut stale, added): (Vec<&Component>, Vec<&Component>) =
            running.iter().partition(|row| row.maker.is_none());
        let first_index = running.iter().map(|row| row.index + 1).max().unwrap_or_default();
        let (mut rows, mut kept, mut fresh) = (Vec::new(), Vec::new(), Vec::new());
        for (row, next_index) in now.components.iter().zip(first_index..) {
            let is_script = &*row.type_name == "SCRIPT";
            let is_same = |it: &&Component| {
                it.type_name == row.type_name && it.label == row.label && it.fields == row.fields
            };
            let is_same_script = |it: &&Component| {
                is_script && it.type_name == row.type_name && script_name(it) == script_name(row)
            };
            let partner = stale
                .iter()
                .position(is_same)
                .or_else(|| stale.iter().position(is_same_script))
                .map(|at| stale.remove(at));
            let mut row = row.clone();
            row.index = partner.map_or(next_index, |partner| partner.index);
            match partner {
                Some(partner) => kept.extend(is_script.then(|| (partner.clone(), row.clone()))),
                None => fresh.push(row.clone()),
            }
            rows.push(row);
        }
        stale.iter().for_each(|row| self.retire_row(entity, row));
        let Ok(()) = self
            .world_mut()
            .info_mut(entity)
            .map(|it| it.components = rows.into_iter().chain(added.into_iter().cloned()).collect())
        else {
            return;
        };
        for (former, row) in kept {
            self.update_variables(entity, (&former, &row), &names_new);
        }
        aftermath.retyped.extend(stale.into_iter().chain(&fresh).map(|row| (entity, row.type_name.clone())));
        aftermath.new_rows.extend(fresh.into_iter().map(|row| (entity, row)));
    }

    /// Sets the variables that the row now has other values for. One that it no longer has goes back to its default.
    fn update_variables(
        &self,
        entity: Entity,
        (former, row): (&Component, &Component),
        names_new: &dyn Fn(&Data) -> bool,
    ) {
        let Some((id, script)) =
            self.behavior_of_row(entity, row).and_then(|id| Some((id, self.script_of(id)?)))
        else {
            return;
        };
        let authored = self.authored_variables_of(id, &script);
        for field in &script.variables {
            let [before, now] =
                [former, row].map(|row| row.fields.get("vars").and_then(|vars| vars.get(&field.name)));
            if before != now || now.is_some_and(names_new) {
                let value =
                    authored.iter().find(|(name, _)| *name == field.name).map(|(_, value)| value.clone());
                let value = value.unwrap_or_else(|| field.default.resolve(&|_| Value::Nil));
                self.write_variable(PackageId::GAME, id, &field.name, value)
                    .unwrap_or_else(|fault| self.report(*fault));
            }
        }
    }

    fn finish_difference(&self, aftermath: Aftermath, added: &[Entity]) {
        let Aftermath { mut reshaped, moved, retyped, new_rows, .. } = aftermath;
        self.reseat(&moved);
        for (entity, type_name) in retyped {
            let is_body = BODY_TYPES.contains(&&*type_name);
            reshaped.extend(is_body.then_some(entity));
            // These two are more than a body.
            if !is_body || [super::landscape::TERRAIN, super::BLOCK_MAP].contains(&&*type_name) {
                self.follow_rows(entity, &type_name);
            }
        }
        self.physics(|physics| {
            reshaped.into_iter().for_each(|entity| physics.refit(entity));
            moved.iter().for_each(|&entity| physics.follow(entity, Arrival::Jump));
        });
        self.adopt(added);
        moved.iter().for_each(|&entity| self.follow_rows(entity, "CAMERA"));
        self.physics(|physics| {
            moved.iter().for_each(|&entity| physics.rejoin(entity));
            new_rows
                .iter()
                .filter(|(_, row)| &*row.type_name == "CONSTRAINT")
                .for_each(|(entity, row)| physics.join_or_warn(*entity, row));
        });
        let mut behaviors = self.attach_rows(added, &[]);
        behaviors.extend(
            new_rows
                .iter()
                .filter(|(_, row)| &*row.type_name == "SCRIPT")
                .filter_map(|(entity, row)| self.attach_row(*entity, row)),
        );
        self.start_behaviors(&behaviors);
        self.apply_rules(added);
    }
}

/// The running pose, with those of its parts that were edited.
fn edited(running: Pose, before: Pose, now: Pose) -> Pose {
    Pose {
        position: if before.position == now.position { running.position } else { now.position },
        rotation: if before.rotation == now.rotation { running.rotation } else { now.rotation },
        scale: if before.scale == now.scale { running.scale } else { now.scale },
    }
}

fn is_same_geometry(before: &LevelEntity, now: &LevelEntity) -> bool {
    let (Some(before), Some(now)) = (&before.shape, &now.shape) else {
        return before.shape.is_none() == now.shape.is_none();
    };
    let [own, other] =
        [before, now].map(|shape| shape.mesh.primitives.iter().map(|it| (&it.positions, &it.triangles)));
    before.instances == now.instances && (Arc::ptr_eq(&before.mesh, &now.mesh) || own.eq(other))
}
