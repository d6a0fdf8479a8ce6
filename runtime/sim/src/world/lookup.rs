//! Finds entities by id, name and tag.

use std::collections::{BTreeSet, HashMap};

use moonlet_level::Text;

use super::{Entity, World};
use crate::Fault;

/// Entities by a text that several may share, oldest first.
#[derive(Default)]
pub(super) struct Index(HashMap<Text, BTreeSet<Entity>>);

impl Index {
    pub(super) fn insert(&mut self, key: &Text, entity: Entity) {
        self.0.entry(key.clone()).or_default().insert(entity);
    }

    pub(super) fn remove(&mut self, key: &str, entity: Entity) {
        if self.0.get_mut(key).is_some_and(|entities| entities.remove(&entity) && entities.is_empty()) {
            self.0.remove(key);
        }
    }

    fn get(&self, key: &str) -> impl Iterator<Item = Entity> + use<'_> {
        self.0.get(key).into_iter().flatten().copied()
    }
}

impl World {
    /// The mod that has spawned the entity, or else has given it a row of one of these types.
    pub(crate) fn maker_of(
        &self,
        entity: Entity,
        types: impl AsRef<[&'static str]>,
    ) -> Option<crate::PackageId> {
        let info = self.info(entity).ok()?;
        let rows = info.components.iter().filter(|row| types.as_ref().contains(&&*row.type_name));
        let spawner = Some(info.package).filter(|_| !self.is_authored(entity));
        spawner
            .into_iter()
            .chain(rows.filter_map(|row| row.maker.map(crate::PackageId)))
            .find(|package| package.is_mod())
    }

    /// The entity with this id.
    pub fn by_id(&self, id: &str) -> Option<Entity> {
        self.by_id.get(id).copied()
    }

    /// The entities with this name, oldest first.
    pub fn by_name(&self, name: &str) -> impl Iterator<Item = Entity> + use<'_> {
        self.by_name.get(name)
    }

    /// The entities with this tag, oldest first.
    pub fn by_tag(&self, tag: &str) -> impl Iterator<Item = Entity> + use<'_> {
        self.by_tag.get(tag)
    }

    /// Whether the level's file has the entity, as opposed to a script having spawned it.
    pub fn is_authored(&self, entity: Entity) -> bool {
        self.identity(entity).is_some_and(|identity| identity.authored_id.is_some())
            && !self.revived.contains(&entity)
    }

    /// Renames the entity.
    pub(crate) fn set_name(&mut self, entity: Entity, name: Text) -> Result<(), Fault> {
        self.graves.note_birth(entity.0, self.info(entity)?.identity.clone());
        let former = std::mem::replace(&mut self.info_mut(entity)?.identity.name, name.clone());
        self.by_name.remove(&former, entity);
        self.by_name.insert(&name, entity);
        Ok(())
    }

    /// Replaces the entity's tag.
    pub(crate) fn set_tag(&mut self, entity: Entity, tag: Text) -> Result<(), Fault> {
        self.graves.note_birth(entity.0, self.info(entity)?.identity.clone());
        let former = std::mem::replace(&mut self.info_mut(entity)?.identity.tag, tag.clone());
        self.by_tag.remove(&former, entity);
        self.by_tag.insert(&tag, entity);
        Ok(())
    }

    /// The descendant that a path of names leads to. Each name may be at any depth below the last.
    pub fn find(&self, root: Entity, path: &str) -> Result<Option<Entity>, Fault> {
        self.info(root)?;
        let by_steps = || path.split('/').try_fold(root, |parent, name| self.descendant_named(parent, name));
        // A Blender name may itself hold a slash.
        Ok(self.descendant_named(root, path).or_else(|| path.contains('/').then(by_steps).flatten()))
    }

    /// The nearest with exactly that name, or else the nearest that Blender numbered.
    fn descendant_named(&self, root: Entity, wanted: &str) -> Option<Entity> {
        let mut numbered = None;
        let mut generation: Vec<Entity> = self.children(root).collect();
        while !generation.is_empty() {
            for &entity in &generation {
                let name = self.name(entity);
                if &*name == wanted {
                    return Some(entity);
                }
                numbered = numbered.or((without_number(&name) == without_number(wanted)).then_some(entity));
            }
            generation = generation.into_iter().flat_map(|entity| self.children(entity)).collect();
        }
        numbered
    }
}

/// `Wheel` for `Wheel.001`.
fn without_number(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, number)) if number.len() >= 3 && number.bytes().all(|byte| byte.is_ascii_digit()) => stem,
        _ => name,
    }
}
