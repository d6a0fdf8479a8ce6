//! Makes a save's entities, with their rows and in their places. No script runs.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use moonlet_level::{Color, Component, Level, Pose, Problem, Text};

use super::restore::Present;
use crate::save::{Origin, SavedEntity, Section, unit};
use crate::simulation::SavedModel;
use crate::simulation::components::MAX_COMPONENTS;
use crate::world::Copies;
use crate::{Cell, Entity, PackageId, Simulation, Source};

/// The entities that have been made again, each with its record.
pub(super) type Rebuilt<'a> = Vec<(Entity, &'a SavedEntity)>;

/// A model's record, with the ids of the spawned copy that it is in.
type UnmadeModel<'a> = (&'a SavedModel, &'a [(Text, Text)]);

struct Builder<'a> {
    simulation: &'a Simulation,
    /// The rows to add to each entity, by its id.
    rows: HashMap<&'a Text, Vec<Component>>,
    /// The places of a level's or a prefab's entities, by their ids.
    places: HashMap<*const Level, HashMap<Text, usize>>,
    /// Models are made when their first part is wanted, which keeps the entities in their order.
    unmade_models: HashMap<Entity, UnmadeModel<'a>>,
    parts: HashMap<Entity, HashMap<Text, Entity>>,
    doomed: Vec<Entity>,
}

impl Simulation {
    /// The world holds the level as its file has it.
    pub(super) fn rebuild_entities<'a>(&'a self, present: &Present<'a>, destroyed: &[Text]) -> Rebuilt<'a> {
        let (places, unmade_models, parts) = Default::default();
        let doomed = destroyed.iter().filter_map(|id| self.world().by_id(id)).collect();
        let mut builder =
            Builder { simulation: self, rows: self.read_rows(present), places, unmade_models, parts, doomed };
        let (mut rebuilt, mut shared, mut lost_parts) = (Rebuilt::new(), Vec::new(), HashMap::new());
        for &(package, section) in present {
            for saved in &section.entities {
                let Some(entity) = builder.make(package, saved) else {
                    if let Origin::Part(holder, _) = &saved.origin {
                        lost_parts.insert(&saved.id, holder);
                    }
                    continue;
                };
                builder.furnish(entity, saved, section);
                rebuilt.push((entity, saved));
                shared.extend(saved.copies.and_then(|place| Some((entity, section.copies.get(place)?))));
            }
        }
        let mut copies = HashMap::new();
        for (entity, ids) in shared {
            let own = copies.entry(std::ptr::from_ref(ids)).or_insert_with(|| self.copies_of(ids)).clone();
            self.world_mut().info_mut(entity).into_iter().for_each(|info| info.copies = Some(own.clone()));
        }
        rebuilt.iter().for_each(|&(entity, _)| builder.make_model(entity));
        // The rest are the level's own entities, with no other change.
        for (id, rows) in builder.rows {
            let entity = self.world().by_id(id);
            entity.into_iter().for_each(|entity| self.add_rows(entity, &[], rows.clone()));
        }
        self.rebuild_hierarchy(&rebuilt, &lost_parts, builder.doomed);
        rebuilt.retain(|(entity, _)| self.world().contains(*entity));
        rebuilt
    }

    /// Each distinct row is checked once, as if a script had added it.
    fn read_rows<'a>(&self, present: &Present<'a>) -> HashMap<&'a Text, Vec<Component>> {
        let mut by_entity = HashMap::<_, Vec<_>>::new();
        for &(package, section) in present {
            let rows = Vec::from_iter(section.rows.iter().map(|saved| {
                let mut row = self
                    .registry
                    .make(&saved.type_name, &saved.fields, &[])
                    .map_err(|fault| {
                        self.report(Problem::warning(
                            "not-saved",
                            format!("a saved component is left out: {}", fault.message),
                        ));
                    })
                    .ok()?;
                (row.label, row.maker) = (saved.label.clone(), (!saved.is_innate).then_some(package.0));
                Some(row)
            }));
            for (id, place, index) in &section.row_places {
                let own = by_entity.entry(id).or_default();
                if let Some(Some(row)) = rows.get(*place).filter(|_| own.len() < MAX_COMPONENTS) {
                    own.push(row.clone());
                    own.last_mut().into_iter().for_each(|row| row.index = *index as usize);
                }
            }
        }
        by_entity
    }

    fn add_rows(&self, entity: Entity, removed: &[Text], mut added: Vec<Component>) {
        if removed.is_empty() && added.is_empty() {
            return;
        }
        let (names, mut world) = (self.names_of_rows(entity), self.world_mut());
        let Ok(info) = world.info_mut(entity) else { return };
        let kept = info.components.iter().zip(names).filter(|(_, name)| !removed.contains(name));
        let mut rows = Vec::from_iter(kept.map(|(row, _)| row.clone()));
        added.sort_by_key(|row| row.index);
        for mut row in added {
            row.index = row.index.max(rows.last().map_or(0, |last| last.index + 1));
            rows.push(row);
        }
        info.components = rows.into();
    }

    /// An id that leads nowhere must not lead back to the template.
    fn copies_of(&self, ids: &[(Text, Text)]) -> Copies {
        let copy = |id| self.world().by_id(id).unwrap_or(Entity::from_bits(0));
        Rc::new(BTreeMap::from_iter(ids.iter().map(|(original, id)| (original.clone(), copy(id)))))
    }

    /// `lost_parts` has the id of each part that its model no longer has, with that of the model's entity.
    fn rebuild_hierarchy(
        &self,
        rebuilt: &Rebuilt,
        lost_parts: &HashMap<&Text, &Text>,
        mut doomed: Vec<Entity>,
    ) {
        let (mut moves, mut stranded) = (Vec::new(), Vec::new());
        for &(entity, saved) in rebuilt {
            if let Some(reason) = self.new_fixture(entity, saved) {
                let name = self.world().name(entity);
                let message = format!("\"{name}\" {reason}, so it goes back to where the file has it");
                self.report(Problem::warning("fixed-part", message));
                continue;
            }
            let mut world = self.world_mut();
            let holder = saved.parent.as_ref().and_then(|id| world.by_id(lost_parts.get(id)?));
            stranded.extend(holder.map(|holder| (entity, holder)));
            let parent = saved.parent.as_ref().map(|id| (id.is_empty(), world.by_id(id)));
            match parent {
                // What was put below something that has left the level's file goes with it, unless the file places it.
                Some((false, None)) if saved.adrift.is_none() && !world.is_authored(entity) => {
                    doomed.push(entity)
                }
                Some((false, None)) if saved.adrift.is_none() => {}
                Some((_, parent)) if world.info(entity).is_ok_and(|info| info.parent != parent) => {
                    // All step out first, since two may have swapped places.
                    let _ = world.set_parent(entity, None, false);
                    moves.push((entity, parent));
                }
                _ => {}
            }
            drop(world);
            let pose = self.saved_pose(entity, saved);
            pose.into_iter().for_each(|pose| _ = self.world_mut().set_pose(entity, pose));
        }
        let world = &mut *self.world_mut();
        moves.into_iter().for_each(|(entity, parent)| _ = world.set_parent(entity, parent, false));
        stranded.into_iter().for_each(|(entity, holder)| _ = world.set_parent(entity, Some(holder), true));
        doomed.into_iter().for_each(|entity| world.remove(entity));
    }

    /// Why a part cannot go where the save has it, if it has since become a joint or gained keyframes.
    fn new_fixture(&self, entity: Entity, saved: &SavedEntity) -> Option<&'static str> {
        let (world, parent) = (self.world(), saved.parent.as_ref()?);
        let info = world.info(entity).ok()?;
        info.fixture.filter(|_| info.parent != world.by_id(parent))
    }

    /// Relative to its parent. It has none if it cannot be below the parent that it had, and has another.
    pub(super) fn saved_pose(&self, entity: Entity, saved: &SavedEntity) -> Option<Pose> {
        let world = self.world();
        let info = world.info(entity).ok().filter(|_| self.new_fixture(entity, saved).is_none())?;
        let authored = info.source.as_ref().map_or(Pose::IDENTITY, |it| it.entity().pose);
        let (position, rotation, scale) = match &saved.parent {
            Some(id) if !id.is_empty() && world.by_id(id).is_none() => {
                **saved.adrift.as_ref().filter(|_| info.parent.is_none())?
            }
            _ => (
                saved.position.unwrap_or(authored.position),
                saved.rotation.unwrap_or(authored.rotation),
                saved.scale.unwrap_or(authored.scale),
            ),
        };
        Some(Pose { position, rotation: unit(rotation), scale }).filter(Pose::is_finite)
    }

    /// Every entity, oldest first but after its parent.
    pub(super) fn parents_first(&self) -> Vec<Entity> {
        let (world, mut listed, mut seen) = (self.world(), Vec::new(), HashSet::new());
        for entity in world.entities() {
            let first = listed.len();
            listed.extend(world.lineage(entity).take_while(|&it| seen.insert(it)));
            listed[first..].reverse();
        }
        listed
    }
}

impl<'a> Builder<'a> {
    /// Gives nothing if what it was made from is gone.
    fn make(&mut self, package: PackageId, SavedEntity { id, origin, .. }: &SavedEntity) -> Option<Entity> {
        let simulation = self.simulation;
        let revive = |source| simulation.world_mut().revive(package, id, source).ok();
        let with_mesh = |mesh: std::sync::Arc<moonlet_level::Mesh>, keeps_own_meshes| {
            let (entity, mut world) = (revive(None)?, simulation.world_mut());
            let info = world.info_mut(entity).ok()?;
            (info.shape, info.keeps_own_meshes) = (Some(mesh.into()), keeps_own_meshes);
            Some(entity)
        };
        let with_id = |entity: &Entity| simulation.world_mut().restore_id(*entity, id);
        match origin {
            Origin::Level => simulation.world().by_id(id),
            Origin::Nothing => revive(None),
            Origin::Template(template) => revive(Some(self.source(&simulation.level(), template)?)),
            Origin::Prefab(owner, path, part) => {
                let prefab = simulation.prefab(simulation.saved_package(owner)?, path).map_err(|fault| {
                    simulation.report(Problem::warning(
                        fault.code,
                        format!("saved entities are left out: {}", fault.message),
                    ));
                });
                revive(Some(self.source(&prefab.ok()?, part)?))
            }
            Origin::Part(holder, name) => self.part(holder, name).inspect(with_id),
            Origin::PartCopy(holder, name) => {
                let part = self.part(holder, name)?;
                let source = simulation.world().info(part).ok()?.source.clone();
                revive(source)
            }
            Origin::Solid(solid, color) => {
                let color = Color::from_array(color.map(|part| part.clamp(-f32::MAX, f32::MAX)));
                with_mesh(simulation.solid_meshes.borrow_mut().get(*solid, color), false)
            }
            Origin::Block(map, at) => {
                let map = simulation.world().by_id(map)?;
                simulation.revive_block(Cell { map, at: (*at).into() }).inspect(with_id)
            }
            Origin::BlockModel(name) => {
                let maps = Vec::from_iter(
                    simulation
                        .world()
                        .block_maps()
                        .map(|(_, it)| (it.palette.contains(name), it.palette.kind(name))),
                );
                with_mesh(maps.iter().find(|(has_it, _)| *has_it).or(maps.first())?.1.mesh.clone(), true)
            }
        }
    }

    fn source(&mut self, level: &Rc<Level>, id: &Text) -> Option<Source> {
        let index = || level.entities.iter().enumerate().map(|(place, it)| (it.id.clone(), place)).collect();
        self.places
            .entry(Rc::as_ptr(level))
            .or_insert_with(index)
            .get(id)
            .map(|&place| Source::new(level, place))
    }

    fn part(&mut self, holder: &Text, name: &Text) -> Option<Entity> {
        let holder = self.simulation.world().by_id(holder)?;
        self.make_model(holder);
        self.parts.get(&holder)?.get(name).copied()
    }

    fn make_model(&mut self, holder: Entity) {
        let (simulation, Some((saved, ids))) = (self.simulation, self.unmade_models.remove(&holder)) else {
            return;
        };
        // The model's attachments must be those of the holder's own copy.
        let copies = (!ids.is_empty()).then(|| simulation.copies_of(ids));
        if let Ok(info) = simulation.world_mut().info_mut(holder) {
            info.copies = info.copies.take().or(copies);
        }
        let parts = simulation.restore_model(holder, saved);
        self.doomed.extend(saved.destroyed_parts.iter().filter_map(|name| parts.get(name)));
        self.parts.insert(holder, parts);
    }

    /// Gives it what its bodies and behaviors will be made from.
    fn furnish(&mut self, entity: Entity, saved: &'a SavedEntity, section: &'a Section) {
        let simulation = self.simulation;
        simulation.add_rows(entity, &saved.removed_rows, self.rows.remove(&saved.id).unwrap_or_default());
        simulation.restore_looks(entity, saved);
        simulation.world_mut().info_mut(entity).into_iter().for_each(|info| info.active = !saved.is_inactive);
        saved.map.iter().for_each(|map| simulation.restore_map(entity, map));
        let ids = saved.copies.and_then(|place| section.copies.get(place)).map_or(&[][..], Vec::as_slice);
        self.unmade_models.extend(saved.model.as_deref().map(|model| (entity, (model, ids))));
    }
}
