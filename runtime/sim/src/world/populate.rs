//! Makes entities: from a level, or as copies of others.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use moonlet_level::{Data, Level, Pose, Text};

use super::{Entity, EntityInfo, Identity, UNTAGGED, World};
use crate::{Fault, PackageId};

impl World {
    /// Adds every entity of `level` to an empty world.
    pub(crate) fn populate(&mut self, level: &Level) -> Vec<Entity> {
        let missing = level.entities.len().saturating_sub(self.infos.len());
        self.infos.reserve(missing);
        self.motions.reserve(missing);
        self.by_id.reserve(level.entities.len());
        let untagged: Text = UNTAGGED.into();
        let mut entities: Vec<Entity> = Vec::with_capacity(level.entities.len());
        for (source, authored) in level.entities.iter().enumerate() {
            let tag_row = authored.components.iter().find(|component| &*component.type_name == "TAG");
            let tag =
                tag_row.and_then(|row| row.fields.get("tag")).and_then(Data::as_text).unwrap_or(&untagged);
            let info = EntityInfo {
                package: PackageId::GAME,
                parent: authored.parent.map(|parent| entities[parent]),
                active: true,
                visible: authored.visible,
                shape: authored.shape.clone(),
                light: authored.light,
                camera: authored.camera,
                components: authored.components.clone(),
                source: Some(source),
                keeps_own_meshes: authored.keeps_own_meshes,
                identity: Identity {
                    authored_id: Some(authored.id.clone()),
                    name: authored.name.clone(),
                    tag: tag.clone(),
                },
                children: BTreeSet::new(),
                copies: None,
                behaviors: Vec::new(),
            };
            entities.push(self.insert(info, authored.pose));
        }
        self.active_camera = level.active_camera.map(|index| entities[index]);
        entities
    }

    /// Makes an entity that has nothing yet.
    pub(crate) fn create(
        &mut self,
        package: PackageId,
        (name, tag): (Text, Option<Text>),
        (parent, pose): (Option<Entity>, Pose),
    ) -> Result<Entity, Fault> {
        self.check_room(1)?;
        if let Some(parent) = parent {
            self.check_depth(None, parent)?;
        }
        let info = EntityInfo {
            package,
            parent,
            active: true,
            visible: true,
            shape: None,
            light: None,
            camera: None,
            components: Default::default(),
            source: None,
            keeps_own_meshes: false,
            identity: Identity { authored_id: None, name, tag: tag.unwrap_or_else(|| UNTAGGED.into()) },
            children: BTreeSet::new(),
            copies: None,
            behaviors: Vec::new(),
        };
        Ok(self.insert(info, pose))
    }

    /// Copies `template` and all below it, and gives the copies, the root first.
    pub(crate) fn copy(
        &mut self,
        level: &Level,
        template: Entity,
        package: PackageId,
        (parent, pose): (Option<Entity>, Pose),
    ) -> Result<Vec<Entity>, Fault> {
        let originals = self.subtree(template);
        self.check_room(originals.len())?;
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
                info.source.map_or_else(|| self.id(original), |index| level.entities[index].id.clone());
            let copy = self.insert(info, own_pose);
            by_original.insert(original, copy);
            by_authored_id.insert(authored_id, copy);
            copies.push(copy);
        }
        let by_authored_id = Rc::new(by_authored_id);
        for &copy in &copies {
            self.info_mut(copy)?.copies = Some(by_authored_id.clone());
        }
        Ok(copies)
    }
}
