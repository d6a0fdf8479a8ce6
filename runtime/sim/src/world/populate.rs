//! Makes entities: from a level, or as copies of others.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use moonlet_level::{Data, Level, LevelEntity, Pose, Text};

use super::{Entity, EntityInfo, Identity, Source, World};
use crate::{Fault, PackageId};

impl World {
    /// Adds every entity of `level` to an empty world.
    pub(crate) fn populate(&mut self, level: &Rc<Level>) -> Vec<Entity> {
        let missing = level.entities.len().saturating_sub(self.infos.len());
        self.infos.reserve(missing);
        self.motions.reserve(missing);
        self.by_id.reserve(level.entities.len());
        let mut entities: Vec<Entity> = Vec::with_capacity(level.entities.len());
        for (index, authored) in level.entities.iter().enumerate() {
            entities.push(self.add_authored(level, index, authored.parent.map(|parent| entities[parent])));
        }
        self.active_camera = level.active_camera.map(|index| entities[index]);
        entities
    }

    /// Adds one entity of the running level.
    pub(crate) fn add_authored(&mut self, level: &Rc<Level>, index: usize, parent: Option<Entity>) -> Entity {
        self.insert(EntityInfo { parent, ..self.as_authored(level, index) }, level.entities[index].pose)
    }

    pub(super) fn as_authored(&self, level: &Rc<Level>, index: usize) -> EntityInfo {
        let authored = &level.entities[index];
        let tag_row = authored.components.iter().find(|component| &*component.type_name == "TAG");
        let tag =
            tag_row.and_then(|row| row.fields.get("tag")).and_then(Data::as_text).unwrap_or(&self.untagged);
        EntityInfo {
            visible: authored.visible,
            shape: authored.shape.clone(),
            light: authored.light.clone(),
            camera: authored.camera,
            components: authored.components.clone(),
            source: Some(Source { level: level.clone(), index }),
            keeps_own_meshes: authored.keeps_own_meshes,
            ..EntityInfo::blank(Identity {
                authored_id: Some(authored.id.clone()),
                name: authored.name.clone(),
                tag: tag.clone(),
            })
        }
    }

    /// Makes a prefab's entities, the root first. `place` is given the root's own pose, and gives the one to use.
    pub(crate) fn instantiate(
        &mut self,
        prefab: &Rc<Level>,
        package: PackageId,
        parent: Option<Entity>,
        place: impl Fn(Pose) -> Pose,
    ) -> Result<Vec<Entity>, Fault> {
        self.check_room(package, prefab.entities.len() + 1)?;
        parent.map(|parent| self.check_depth(None, parent)).transpose()?;
        let is_whole = prefab.entities.iter().filter(|entity| entity.parent.is_none()).count() == 1;
        let holder = (!is_whole)
            .then(|| self.create(package, (prefab.name.clone(), None), (parent, place(Pose::IDENTITY))));
        let holder = holder.transpose()?;
        let mut parts: Vec<Entity> = Vec::with_capacity(prefab.entities.len());
        for (index, authored) in prefab.entities.iter().enumerate() {
            let mut info = self.as_authored(prefab, index);
            (info.package, info.identity.authored_id) = (package, None);
            info.parent = authored.parent.map(|at| parts[at]).or(holder).or(parent);
            parts.push(
                self.insert(info, if is_whole && index == 0 { place(authored.pose) } else { authored.pose }),
            );
        }
        let by_id =
            prefab.entities.iter().map(|entity| entity.id.clone()).zip(parts.iter().copied()).collect();
        self.share_copies(holder.into_iter().chain(parts).collect(), by_id)
    }

    fn share_copies(
        &mut self,
        copies: Vec<Entity>,
        by_authored_id: BTreeMap<Text, Entity>,
    ) -> Result<Vec<Entity>, Fault> {
        let by_authored_id = Rc::new(by_authored_id);
        for &copy in &copies {
            self.info_mut(copy)?.copies = Some(by_authored_id.clone());
        }
        Ok(copies)
    }

    /// Whether the two were spawned together.
    pub(crate) fn are_of_one_copy(&self, a: Entity, b: Entity) -> bool {
        self.copy_key(a).is_some() && self.copy_key(a) == self.copy_key(b)
    }

    /// The same for all that were spawned together, and none for what was not spawned as a copy.
    pub(crate) fn copy_key(&self, entity: Entity) -> Option<usize> {
        Some(Rc::as_ptr(self.info(entity).ok()?.copies.as_ref()?).addr())
    }

    /// The entities that came from a level, spawned ones too, each with its index there.
    pub(crate) fn made_from(&self, level: &Rc<Level>) -> Vec<(Entity, usize)> {
        let index_of = |entity| {
            self.info(entity)
                .ok()?
                .source
                .as_ref()
                .filter(|it| Rc::ptr_eq(&it.level, level))
                .map(|it| it.index)
        };
        self.entities().into_iter().filter_map(|entity| Some((entity, index_of(entity)?))).collect()
    }

    /// Has an entity come from a newer level, and take on the name and look that were edited since `before`.
    pub(crate) fn follow_source(
        &mut self,
        entity: Entity,
        before: &LevelEntity,
        level: &Rc<Level>,
        index: usize,
    ) -> Result<(), Fault> {
        let now = &level.entities[index];
        if before.name != now.name && self.name(entity) == before.name {
            self.set_name(entity, now.name.clone())?;
        }
        if before.visible != now.visible {
            self.set_visible(entity, now.visible)?;
        }
        let info = self.info_mut(entity)?;
        info.source = Some(Source { level: level.clone(), index });
        (info.shape, info.keeps_own_meshes) = (now.shape.clone(), now.keeps_own_meshes);
        if before.light != now.light {
            info.light = now.light.clone();
        }
        if before.camera != now.camera {
            info.camera = now.camera;
        }
        self.restyled.push(entity);
        Ok(())
    }

    /// Makes an entity that has nothing yet.
    pub(crate) fn create(
        &mut self,
        package: PackageId,
        (name, tag): (Text, Option<Text>),
        (parent, pose): (Option<Entity>, Pose),
    ) -> Result<Entity, Fault> {
        self.check_room(package, 1)?;
        if let Some(parent) = parent {
            self.check_depth(None, parent)?;
        }
        let identity =
            Identity { authored_id: None, name, tag: tag.unwrap_or_else(|| self.untagged.clone()) };
        Ok(self.insert(EntityInfo { package, parent, ..EntityInfo::blank(identity) }, pose))
    }

    /// Copies `template` and all below it, and gives the copies, the root first.
    pub(crate) fn copy(
        &mut self,
        template: Entity,
        package: PackageId,
        (parent, pose): (Option<Entity>, Pose),
    ) -> Result<Vec<Entity>, Fault> {
        let mut originals = self.subtree(template);
        // The copy of a map makes the entities of its own blocks.
        let is_block = |part| self.info(part).is_ok_and(|info| info.block.is_some());
        let has_map = originals.iter().any(|part| self.maps.contains_key(part));
        originals.retain(|&it| !has_map || !self.lineage(it).take_while(|&it| it != template).any(is_block));
        self.check_room(package, originals.len())?;
        if let Some(parent) = parent {
            self.check_depth(Some(template), parent)?;
        }
        // A copy of a copy keeps the references that led outside the part being copied.
        let mut by_authored_id: BTreeMap<Text, Entity> =
            self.info(template)?.copies.as_deref().cloned().unwrap_or_default();
        let mut by_original: HashMap<Entity, Entity> = HashMap::with_capacity(originals.len());
        let mut copies = Vec::with_capacity(originals.len());
        for &original in &originals {
            let source = self.info(original)?;
            let mut info =
                EntityInfo { package, children: BTreeSet::new(), behaviors: Vec::new(), ..source.clone() };
            info.identity.authored_id = None;
            info.parent = info.parent.and_then(|parent| by_original.get(&parent).copied());
            let mut own_pose = self.pose(original)?;
            if original == template {
                // Templates are usually hidden, and their copies are wanted in play.
                (info.parent, info.active, info.visible, own_pose) = (parent, true, true, pose);
            }
            let authored_id =
                info.source.as_ref().map_or_else(|| self.id(original), |it| it.entity().id.clone());
            let copy = self.insert(info, own_pose);
            by_original.insert(original, copy);
            by_authored_id.insert(authored_id, copy);
            copies.push(copy);
        }
        for &copy in &copies {
            let info = self.info_mut(copy)?;
            info.fixture.take_if(|_| copy == copies[0]);
            info.model.iter_mut().for_each(|placed| Rc::make_mut(placed).parts.follow_copy(&by_original));
        }
        self.share_copies(copies, by_authored_id)
    }
}
