//! Entities, and the one set of functions that changes them.

mod bending;
mod blocks;
mod detached;
mod graves;
mod hierarchy;
mod info;
pub(crate) mod landscape;
mod looks;
mod lookup;
mod models;
mod populate;
mod reviving;
mod surfaces;
mod transforms;

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{DAffine3, Vec3};
use moonlet_level::{Camera, Data, Pose, Text};

pub use self::blocks::{Blocks, BoundBlock, Cell};
use self::graves::{Graves, Identity, SERIALS_PER_MOD, first_serial};
pub use self::info::{EntityInfo, Source};
pub(crate) use self::looks::LOOK_TYPES;
pub use self::looks::{Face, Paint, Style};
use self::lookup::Index;
pub(crate) use self::models::{Parts, Refitting};
pub(crate) use self::reviving::Copies;
use self::transforms::Motion;
use crate::random::spawned_id;
use crate::slots::{Key, key_type};
use crate::value::fault;
use crate::{Fault, Handle, PackageId, Value};

/// Well inside what a handle can address, and more than any frame could serve.
const MAX_ENTITIES: usize = 4_000_000;

pub(crate) const UNTAGGED: &str = "Untagged";

key_type! {
    /// A handle to an entity. It never comes to mean another one.
    Entity
}

/// What a view must know to bring the last frame's picture up to date.
#[derive(Default)]
#[non_exhaustive]
pub struct Changes {
    /// The entities that were made, destroyed, shown, hidden or given another look. One may be listed more than once.
    pub restyled: Vec<Entity>,
    /// The entities that are drawn somewhere new, each once, with their world transforms.
    pub moved: Vec<(Entity, DAffine3)>,
}

/// Every entity of the running level.
pub struct World {
    seed: u64,
    /// By package, so that what a mod spawns never shifts the ids of the game's.
    made_counts: Vec<u64>,
    /// From each of these serial numbers on, ids go on from a save's seed and number.
    numberings: BTreeMap<u64, (u64, u64)>,
    /// The spawned entities that a save has brought back, and whose ids are therefore stored.
    revived: HashSet<Entity>,
    /// Kept apart from `infos`, so that moving an entity touches little memory.
    motions: Vec<Motion>,
    infos: Vec<Option<EntityInfo>>,
    count: usize,
    graves: Graves,
    untagged: Text,
    by_id: HashMap<Text, Entity>,
    by_name: Index,
    by_tag: Index,
    active_camera: Option<Entity>,
    pub(crate) maps: BTreeMap<Entity, Blocks>,
    /// An entity's terrain comes before its scatters.
    pub(crate) landscapes: BTreeMap<Entity, Vec<landscape::Landscape>>,
    /// The own scale of each detached entity.
    detached_scales: HashMap<Entity, Vec3>,
    /// Whose own pose was written since changes were last published.
    moved: Vec<Entity>,
    /// Where whatever moved in the latest fixed step was before it.
    before_step: Vec<(Entity, Pose)>,
    in_fixed_step: bool,
    step_fraction: f64,
    restyled: Vec<Entity>,
    changes: Changes,
}

impl World {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            seed,
            made_counts: vec![0; PackageId::COUNT],
            numberings: BTreeMap::new(),
            revived: HashSet::new(),
            motions: Vec::new(),
            infos: Vec::new(),
            count: 0,
            graves: Graves::default(),
            untagged: UNTAGGED.into(),
            by_id: HashMap::new(),
            by_name: Index::default(),
            by_tag: Index::default(),
            active_camera: None,
            maps: BTreeMap::new(),
            landscapes: BTreeMap::new(),
            detached_scales: HashMap::new(),
            moved: Vec::new(),
            before_step: Vec::new(),
            in_fixed_step: false,
            step_fraction: 0.0,
            restyled: Vec::new(),
            changes: Changes::default(),
        }
    }

    /// What the latest frame changed. A view must read this after every frame.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// Whether the entity exists.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.motion(entity).is_ok()
    }

    /// What each entity has, in no particular order.
    pub(crate) fn infos(&self) -> impl Iterator<Item = &EntityInfo> {
        self.infos.iter().flatten()
    }

    /// Every entity: the game's and then each mod's, oldest first.
    pub fn entities(&self) -> Vec<Entity> {
        let mut entities: Vec<Entity> = self.motions.iter().map(|motion| motion.entity).collect();
        entities.retain(|entity| entity.0 != Key::NONE);
        entities.sort_unstable();
        entities
    }

    /// What the entity has.
    pub fn info(&self, entity: Entity) -> Result<&EntityInfo, Fault> {
        let info = self.infos.get(entity.0.slot()).filter(|_| self.contains(entity));
        info.and_then(Option::as_ref).ok_or_else(|| self.destroyed(entity))
    }

    pub(crate) fn info_mut(&mut self, entity: Entity) -> Result<&mut EntityInfo, Fault> {
        self.info(entity)?;
        self.infos[entity.0.slot()]
            .as_mut()
            .ok_or_else(|| fault("destroyed-entity", "there is no such entity"))
    }

    /// Its id, even once it is destroyed.
    pub fn id(&self, entity: Entity) -> Text {
        let authored = self.identity(entity).and_then(|identity| identity.authored_id.clone());
        authored.unwrap_or_else(|| {
            let (seed, number) = self.numbering_of(entity.0.serial());
            spawned_id(seed, number)
        })
    }

    /// Its name, even once it is destroyed.
    pub fn name(&self, entity: Entity) -> Text {
        self.identity(entity).map(|identity| identity.name.clone()).unwrap_or_default()
    }

    /// Its tag, even once it is destroyed.
    pub fn tag(&self, entity: Entity) -> Text {
        self.identity(entity).map(|identity| identity.tag.clone()).unwrap_or_default()
    }

    /// Shows or hides the entity and all below it.
    pub fn set_visible(&mut self, entity: Entity, visible: bool) -> Result<(), Fault> {
        if std::mem::replace(&mut self.info_mut(entity)?.visible, visible) != visible {
            self.restyle(entity);
        }
        Ok(())
    }

    /// The entity that the picture is taken from.
    pub fn active_camera(&self) -> Option<Entity> {
        self.active_camera.filter(|&camera| self.contains(camera))
    }

    /// Takes the picture from the camera on `entity` or below it, or with `None` from an orbit.
    pub fn set_active_camera(&mut self, entity: Option<Entity>) -> Result<(), Fault> {
        let find = |entity| {
            self.info(entity)?;
            let camera = self.camera_below(entity);
            camera.ok_or_else(|| fault("bad-argument", format!("\"{}\" has no camera", self.name(entity))))
        };
        self.active_camera = entity.map(find).transpose()?;
        Ok(())
    }

    /// The entity if it has a camera, or else the first below it that has.
    pub fn camera_below(&self, entity: Entity) -> Option<Entity> {
        self.first_below(entity, |info| info.camera.is_some())
    }

    /// Gives the entity another lens.
    pub fn set_camera(&mut self, entity: Entity, camera: Camera) -> Result<(), Fault> {
        self.info_mut(entity)?.camera = Some(camera);
        self.restyle_one(entity);
        Ok(())
    }

    /// The entity that a field of `owner`'s component refers to.
    pub fn referent(&self, owner: Entity, reference: Option<&Data>) -> Option<Entity> {
        match self.resolve(owner, reference?) {
            Value::Reference(Handle::Entity(entity)) if self.contains(entity) => Some(entity),
            _ => None,
        }
    }

    /// Authored data as `entity` sees it: its references lead to its own copies where it has them.
    pub fn resolve(&self, entity: Entity, data: &Data) -> Value {
        let copies = self.info(entity).ok().and_then(|info| info.copies.as_deref());
        data.resolve(&|id| {
            let target = copies.and_then(|copies| copies.get(id).copied()).or_else(|| self.by_id(id));
            target.map_or(Value::Nil, |target| Value::Reference(Handle::Entity(target)))
        })
    }

    /// The fault of asking an entity for something that it needs a component for.
    pub(crate) fn lacks(&self, entity: Entity, what: &str, component: &str) -> Fault {
        self.info(entity).err().unwrap_or_else(|| {
            let problem = fault("missing-component", format!("\"{}\" has no {what}", self.name(entity)));
            Box::new(problem.with_hint(format!("give it a {component}")))
        })
    }

    fn identity(&self, entity: Entity) -> Option<&Identity> {
        match self.infos.get(entity.0.slot()) {
            Some(Some(info)) if self.motions[entity.0.slot()].entity == entity => Some(&info.identity),
            _ => self.graves.identity(entity.0),
        }
    }

    #[cold]
    fn destroyed(&self, entity: Entity) -> Fault {
        let mut fault =
            fault("destroyed-entity", format!("the entity \"{}\" was destroyed", self.name(entity)));
        fault.hint = Some("check `valid` before using an entity that may be gone".to_owned());
        fault
    }

    pub(crate) fn restyle(&mut self, root: Entity) {
        let subtree = self.subtree(root);
        self.restyled.extend(subtree);
    }

    fn check_room(&self, package: PackageId, more: usize) -> Result<(), Fault> {
        if package.is_mod() && self.made_counts[usize::from(package.0)] + more as u64 >= SERIALS_PER_MOD {
            return Err(fault(
                "limit",
                format!("a mod can spawn at most {SERIALS_PER_MOD} entities in one run"),
            ));
        }
        if self.count + more > MAX_ENTITIES {
            return Err(fault("limit", format!("a level can hold at most {MAX_ENTITIES} entities")));
        }
        Ok(())
    }

    fn insert(&mut self, info: EntityInfo, pose: Pose) -> Entity {
        let slot = self.graves.reuse_slot(&info.identity, self.count).unwrap_or(self.infos.len());
        let made = &mut self.made_counts[usize::from(info.package.0)];
        *made += 1;
        self.count += 1;
        let entity = Entity(Key::new(first_serial(info.package) + *made, slot));
        if slot == self.infos.len() {
            self.infos.push(None);
            self.motions.push(Motion::VACANT);
        }
        self.motions[slot] = Motion::new(entity, pose);
        self.by_name.insert(&info.identity.name, entity);
        self.by_tag.insert(&info.identity.tag, entity);
        let parent = info.parent;
        self.infos[slot] = Some(EntityInfo { parent: None, ..info });
        self.by_id.insert(self.id(entity), entity);
        self.link(entity, parent);
        self.restyled.push(entity);
        entity
    }

    /// Removes the entity and all below it. Their behaviors must be gone already.
    pub(crate) fn remove(&mut self, root: Entity) {
        let subtree = self.subtree(root);
        self.link(root, None);
        for entity in subtree {
            self.by_id.remove(&self.id(entity));
            self.forget_detachment(entity);
            self.maps.remove(&entity);
            self.revived.remove(&entity);
            self.landscapes.remove(&entity);
            self.motions[entity.0.slot()] = Motion::VACANT;
            if let Some(info) = self.infos[entity.0.slot()].take() {
                self.by_name.remove(&info.identity.name, entity);
                self.by_tag.remove(&info.identity.tag, entity);
                self.graves.bury(entity.0, info.identity);
                self.count -= 1;
                self.restyled.push(entity);
            }
        }
    }
}
