//! Makes a save's entities again. They get new handles, and the ids that they had.

use std::collections::BTreeMap;
use std::rc::Rc;

use moonlet_level::{Component, Level, Pose, Text};

use super::graves::{Identity, first_serial, first_serial_around};
use super::{Entity, EntityInfo, Source, UNTAGGED, World};
use crate::value::fault;
use crate::{Fault, Fields, PackageId};

impl Source {
    pub(crate) fn new(level: &Rc<Level>, index: usize) -> Self {
        Self { level: level.clone(), index }
    }

    pub(crate) fn parent_id(&self) -> Option<&Text> {
        Some(&self.level.entities[self.entity().parent?].id)
    }
}

impl EntityInfo {
    /// Which of its source's rows this one is.
    pub(crate) fn authored_place(&self, row: &Component) -> Option<usize> {
        let rows = &self.source.as_ref().filter(|_| row.maker.is_none())?.entity().components;
        rows.iter().position(|own| own.place == row.place && own.type_name == row.type_name)
    }

    pub(crate) fn authored_tag(&self) -> &str {
        let mut rows = self.source.iter().flat_map(|source| source.entity().components.iter());
        rows.find(|row| &*row.type_name == "TAG").map_or(UNTAGGED, |row| row.fields.text("tag"))
    }
}

impl World {
    /// Makes a spawned entity, with no parent yet.
    pub(crate) fn revive(
        &mut self,
        package: PackageId,
        id: &Text,
        source: Option<Source>,
    ) -> Result<Entity, Fault> {
        self.check_room(package, 1)?;
        if self.by_id(id).is_some() {
            return Err(fault("bad-save", "two entities have one id"));
        }
        let nameless = || {
            EntityInfo::blank(Identity {
                authored_id: None,
                name: Text::default(),
                tag: self.untagged.clone(),
            })
        };
        let mut info = source.as_ref().map_or_else(nameless, |it| self.as_authored(&it.level, it.index));
        (info.package, info.identity.authored_id) = (package, Some(id.clone()));
        let entity = self.insert(info, source.map_or(Pose::IDENTITY, |source| source.entity().pose));
        self.revived.insert(entity);
        Ok(entity)
    }

    /// Gives its former id to an entity that a model or a map has just made.
    pub(crate) fn restore_id(&mut self, entity: Entity, id: &Text) {
        let (former, is_authored) = (self.id(entity), self.is_authored(entity));
        if self.by_id(id).is_none()
            && let Ok(info) = self.info_mut(entity)
        {
            info.identity.authored_id = Some(id.clone());
            self.by_id.remove(&former);
            self.by_id.insert(id.clone(), entity);
            self.revived.extend((!is_authored).then_some(entity));
        }
    }

    /// Whether it is the level's own, or from a save.
    pub(crate) fn has_stored_id(&self, entity: Entity) -> bool {
        self.is_authored(entity) || self.revived.contains(&entity)
    }

    /// A handle that is not valid, and tells this id, name and tag.
    pub(crate) fn ghost(&mut self, [id, name, tag]: [Text; 3]) -> Entity {
        let namesake = self.by_id(&id);
        let entity = self
            .insert(EntityInfo::blank(Identity { authored_id: Some(id.clone()), name, tag }), Pose::IDENTITY);
        self.remove(entity);
        self.by_id.extend(namesake.map(|namesake| (id, namesake)));
        entity
    }

    /// The seed and the number that the id of the package's next entity comes from.
    pub(crate) fn next_numbering(&self, package: PackageId) -> (u64, u64) {
        self.numbering_of(self.next_serial(package))
    }

    /// Has the package's ids go on from a save's.
    pub(crate) fn renumber(&mut self, package: PackageId, numbering: (u64, u64)) {
        self.numberings.insert(self.next_serial(package), numbering);
    }

    pub(super) fn numbering_of(&self, serial: u64) -> (u64, u64) {
        let latest = self.numberings.range(first_serial_around(serial)..=serial).next_back();
        latest.map_or((self.seed, serial), |(first, &(seed, number))| {
            (seed, number.wrapping_add(serial - first))
        })
    }

    fn next_serial(&self, package: PackageId) -> u64 {
        first_serial(package) + self.made_counts[usize::from(package.0)] + 1
    }
}

/// The entities that stand for a template's ids in one spawned copy.
pub(crate) type Copies = Rc<BTreeMap<Text, Entity>>;
