//! Saves what each entity was made from, and how it has come to differ from that.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use moonlet_level::{Camera, Component, Level, Light, LightKind, Mesh, Pose, Problem, Solid, Text};

use super::capture::{Sections, changed_fields};
use crate::save::{Origin, Patch, SavedEntity, SavedRow, Section, changed};
use crate::{Entity, EntityInfo, PackageId, Paint, Simulation, Source};

/// How far back a row is looked for among those that its section has. Entities that are alike mostly come in runs.
const RECENT_ROWS: usize = 16;

/// What a lamp is saved against, if its entity was authored with none.
pub(super) fn plain_light() -> Light {
    Light::new(LightKind::Point, 1.0)
}

/// What tells where entities came from.
#[derive(Default)]
struct Origins {
    prefabs: HashMap<*const Level, (Text, Text)>,
    /// Each with its model's entity and its name, and the same by its source.
    parts: HashMap<Entity, (Text, Text)>,
    part_sources: HashMap<*const moonlet_level::LevelEntity, (Text, Text)>,
    reparented_parts: HashSet<Entity>,
    solids: HashMap<*const Mesh, (Solid, [f32; 4])>,
}

impl Simulation {
    pub(super) fn save_entities(&self, sections: &mut Sections) {
        let (origins, mut copies) = (self.origins(), HashMap::new());
        let entities = self.world().entities();
        for entity in entities {
            let Some((package, mut saved)) = self.save_entity(entity, &origins) else { continue };
            self.save_rows(entity, &mut saved, sections);
            let (world, Some(section)) = (self.world(), sections.get_mut(&package)) else { continue };
            let own = world.info(entity).ok().and_then(|info| info.copies.as_ref());
            saved.copies = own.filter(|_| !matches!(saved.origin, Origin::Part(..))).map(|own| {
                *copies.entry((package, Rc::as_ptr(own))).or_insert_with(|| {
                    section.copies.push(own.iter().map(|(id, &copy)| (id.clone(), world.id(copy))).collect());
                    section.copies.len() - 1
                })
            });
            if saved != (SavedEntity { id: saved.id.clone(), ..SavedEntity::default() }) {
                section.entities.push(saved);
            }
        }
    }

    fn origins(&self) -> Origins {
        let mut origins = Origins { solids: self.solid_meshes.borrow().by_address(), ..Origins::default() };
        for ((package, path), prefab) in self.prefabs.borrow().iter() {
            origins.prefabs.extend(
                prefab.as_ref().map(|it| (Rc::as_ptr(it), (self.saved_name(*package), path.clone()))),
            );
        }
        for holder in self.model_holders() {
            let (world, id) = (self.world(), self.world().id(holder));
            origins.reparented_parts.extend(self.reparented_parts(holder));
            for (name, part) in self.named_parts(holder) {
                let source = world.info(part).ok().and_then(|info| info.source.as_ref());
                origins
                    .part_sources
                    .extend(source.map(|it| (std::ptr::from_ref(it.entity()), (id.clone(), name.clone()))));
                origins.parts.insert(part, (id.clone(), name));
            }
        }
        origins
    }

    fn origin_of_entity(&self, entity: Entity, info: &EntityInfo, origins: &Origins) -> Origin {
        let world = self.world();
        if let Some((holder, name)) = origins.parts.get(&entity) {
            return Origin::Part(holder.clone(), name.clone());
        }
        if let Some(block) = &info.block {
            let is_bound =
                world.blocks(block.cell.map).is_ok_and(|it| it.entity_in(block.cell.at) == Some(entity));
            let bound = is_bound.then(|| Origin::Block(world.id(block.cell.map), block.cell.at.into()));
            return bound.unwrap_or_else(|| Origin::BlockModel(block.kind.name.text.clone()));
        }
        let from_source = |source: &Source| match origins.prefabs.get(&Rc::as_ptr(source.level())) {
            Some((package, path)) => {
                Some(Origin::Prefab(package.clone(), path.clone(), source.entity().id.clone()))
            }
            None if !Rc::ptr_eq(source.level(), &self.level.borrow()) => {
                let (holder, name) = origins.part_sources.get(&std::ptr::from_ref(source.entity()))?;
                Some(Origin::PartCopy(holder.clone(), name.clone()))
            }
            None if world.is_authored(entity) => Some(Origin::Level),
            None => Some(Origin::Template(source.entity().id.clone())),
        };
        let from_mesh = || match origins.solids.get(&Arc::as_ptr(&info.shape.as_ref()?.mesh)) {
            Some(&(solid, color)) => Some(Origin::Solid(solid, color)),
            None if info.source.is_none() => Some(Origin::BlockModel(world.name(entity))),
            None => {
                let message =
                    format!("\"{}\" is saved without its mesh, whose model is gone", world.name(entity));
                self.report(Problem::warning("not-saved", message));
                None
            }
        };
        info.source.as_ref().and_then(from_source).or_else(from_mesh).unwrap_or(Origin::Nothing)
    }

    /// Gives its package too. A decal is not saved.
    fn save_entity(&self, entity: Entity, origins: &Origins) -> Option<(PackageId, SavedEntity)> {
        let (body, world) = (self.physics(|physics| physics.save_body(entity)), self.world());
        let (info, pose) = (world.info(entity).ok().filter(|info| !info.is_decal)?, world.pose(entity).ok()?);
        let origin = self.origin_of_entity(entity, info, origins);
        let source = info.source.as_ref().filter(|_| origin != Origin::Nothing);
        let authored = source.map(Source::entity);

        let parent = info.parent.map(|parent| world.id(parent));
        let parent = match (&origin, source) {
            (Origin::Level, Some(source)) => {
                changed(parent, &source.parent_id().cloned()).map(Option::unwrap_or_default)
            }
            (Origin::Part(..), _) => {
                origins.reparented_parts.contains(&entity).then(|| parent.unwrap_or_default())
            }
            _ => parent,
        };
        // What a script has put somewhere stays there, even if that is where the file had it.
        let is_in_place = match origin {
            Origin::Level => parent.is_none(),
            Origin::Part(..) => true,
            _ => info.parent.is_some_and(|parent| world.are_of_one_copy(entity, parent)),
        };
        let start = authored.filter(|_| is_in_place).map(|it| it.pose);
        let Pose { rotation, scale, .. } = authored.map_or(Pose::IDENTITY, |it| it.pose);
        let is_anothers = |above: &EntityInfo| above.package.is_mod() && above.package != info.package;
        let adrift = info
            .parent
            .filter(|it| {
                world.info(*it).is_ok_and(is_anothers) || (parent.is_some() && origins.parts.contains_key(it))
            })
            .and_then(|_| world.world_pose(entity).ok());

        let (light, camera) =
            (authored.and_then(|it| it.light.as_deref()), authored.and_then(|it| it.camera));
        let weights = info.morph_weights();
        let tuned = info.tuned_rows.iter().flat_map(|row| {
            let fields = info.rows(&row.type_name).next().map(|own| changed_fields(&own.fields, &row.fields));
            fields.into_iter().flatten().map(|(key, value)| (row.type_name.clone(), key, value))
        });
        let saved = SavedEntity {
            id: world.id(entity),
            name: Some(world.name(entity)).filter(|name| authored.is_none_or(|it| it.name != *name)),
            tag: Some(world.tag(entity))
                .filter(|tag| &**tag != source.map_or(crate::world::UNTAGGED, |_| info.authored_tag())),
            position: Some(pose.position)
                .filter(|&it| it.is_finite() && Some(it) != start.map(|it| it.position)),
            rotation: changed(pose.rotation, &rotation).filter(|it| it.is_finite()),
            scale: changed(pose.scale, &scale).filter(|it| it.is_finite()),
            adrift: adrift.filter(Pose::is_finite).map(|it| Box::new((it.position, it.rotation, it.scale))),
            visible: changed(info.visible, &authored.is_none_or(|it| it.visible)),
            is_inactive: !info.active,
            light: info
                .light
                .as_deref()
                .filter(|&it| Some(it) != light)
                .map(|it| Patch::between(light.unwrap_or(&plain_light()), it)),
            camera: info
                .camera
                .filter(|&it| Some(it) != camera)
                .map(|it| Patch::between(&camera.unwrap_or_else(Camera::default), &it)),
            paint: info
                .paint
                .as_ref()
                .map(|paint| Patch::between(&Paint::default(), paint))
                .unwrap_or_default(),
            inputs: info.inputs.clone(),
            morphs: info
                .deformation()
                .filter(|it| it.weights[..] != *weights)
                .map_or(Vec::new(), |_| weights.to_vec()),
            tuned: tuned.collect(),
            rig: self.rigs.borrow().save(entity),
            animation: self.animations.borrow().all.get(&entity).map(|it| Box::new(it.save(&world))),
            map: self.save_map(entity),
            model: self.save_model(entity),
            origin,
            parent,
            body,
            ..SavedEntity::default()
        };
        Some((info.package, saved))
    }

    /// An added row goes into its maker's section.
    fn save_rows(&self, entity: Entity, saved: &mut SavedEntity, sections: &mut Sections) {
        let has_source = saved.origin != Origin::Nothing;
        let Ok((package, rows)) = self.world().info(entity).map(|it| (it.package, it.components.clone()))
        else {
            return;
        };
        let mut names = self.names_of_rows(entity);
        saved.removed_rows = names.split_off(rows.len());
        for (row, name) in rows.iter().zip(names) {
            let is_authored =
                has_source && self.world().info(entity).is_ok_and(|it| it.authored_place(row).is_some());
            if &*row.type_name == "CONSTRAINT" {
                let Some(joint) = self.physics(|physics| physics.save_joint(entity, row)) else {
                    saved.removed_rows.extend(is_authored.then_some(name));
                    continue;
                };
                saved.joints.push((name, joint));
            } else if crate::simulation::media::is_medium(&row.type_name) {
                saved.media.extend(self.save_medium(entity, row.index).map(|medium| (name, medium)));
            }
            if let Some(section) =
                sections.get_mut(&row.maker.map_or(package, PackageId)).filter(|_| !is_authored)
            {
                let place = place_of(row, section);
                section.row_places.push((saved.id.clone(), place, row.index as u32));
            }
        }
    }
}

/// Which of the section's rows this is, once it has been added to them.
fn place_of(Component { type_name, label, fields, maker, .. }: &Component, section: &mut Section) -> usize {
    let is_it = |it: &SavedRow| {
        (&it.type_name, &it.label, it.is_innate, &it.fields) == (type_name, label, maker.is_none(), fields)
    };
    let back = section.rows.iter().rev().take(RECENT_ROWS).position(is_it).unwrap_or_else(|| {
        let (type_name, label, fields) = (type_name.clone(), label.clone(), fields.clone());
        section.rows.push(SavedRow { type_name, label, fields, is_innate: maker.is_none() });
        0
    });
    section.rows.len() - 1 - back
}
