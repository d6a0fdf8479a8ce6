//! What an entity has, and where it came from.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use moonlet_level::{Camera, Component, Level, LevelEntity, Light, Shape, Text};

use super::graves::Identity;
use super::{BoundBlock, Copies, Entity, Face, Paint};
use crate::{BehaviorId, PackageId};

/// All that an entity has besides its pose.
#[derive(Clone)]
#[non_exhaustive]
pub struct EntityInfo {
    /// The package that made it.
    pub package: PackageId,
    /// Its parent.
    pub parent: Option<Entity>,
    /// Its own flag. [`World::is_active`](super::World::is_active) also asks its ancestors.
    pub active: bool,
    /// Its own flag. [`World::is_shown`](super::World::is_shown) also asks its ancestors.
    pub visible: bool,
    /// Its mesh.
    pub shape: Option<Shape>,
    /// What scripts have changed of its materials.
    pub paint: Option<Box<Paint>>,
    /// The inputs of its node materials that scripts have set, by name.
    pub inputs: Vec<(Text, [f32; 4])>,
    /// What a GUI makes of its mesh.
    pub face: Option<Box<Face>>,
    /// The block of a map that it stands for.
    pub block: Option<Box<BoundBlock>>,
    pub(crate) is_decal: bool,
    /// What its MODEL row has come to.
    pub(crate) model: Option<Rc<crate::simulation::Placed>>,
    /// For a part of a model: why it must stay where the file has it, if it must.
    pub(crate) fixture: Option<&'static str>,
    /// Empty until a clip or a script sets one.
    pub(super) morph_weights: Vec<f32>,
    /// How often its probe was asked to capture again.
    pub probe_refreshes: u32,
    /// Its lamp.
    pub light: Option<Box<Light>>,
    /// Its camera.
    pub camera: Option<Camera>,
    /// As they were authored or added: playing never changes a row's fields.
    pub components: Arc<[Component]>,
    /// Copies of those whose fields scripts have changed.
    pub(crate) tuned_rows: Vec<Component>,
    /// The authored entity that it is, or that it descends from by spawning.
    pub source: Option<Source>,
    /// Whether no ancestor's collider takes in its meshes, even if it has no components.
    pub(crate) keeps_own_meshes: bool,
    pub(super) identity: Identity,
    /// In the order they were made.
    pub(super) children: BTreeSet<Entity>,
    /// For a spawned entity: the copies that stand in for authored ids in its components.
    pub(crate) copies: Option<Copies>,
    pub(crate) behaviors: Vec<BehaviorId>,
}

impl EntityInfo {
    /// That of an entity with nothing yet.
    pub(super) fn blank(identity: Identity) -> Self {
        Self {
            package: PackageId::GAME,
            parent: None,
            active: true,
            visible: true,
            shape: None,
            paint: None,
            inputs: Vec::new(),
            face: None,
            block: None,
            is_decal: false,
            model: None,
            fixture: None,
            morph_weights: Vec::new(),
            probe_refreshes: 0,
            light: None,
            camera: None,
            components: Default::default(),
            tuned_rows: Vec::new(),
            source: None,
            keeps_own_meshes: false,
            identity,
            children: BTreeSet::new(),
            copies: None,
            behaviors: Vec::new(),
        }
    }

    /// Its components of one type.
    pub fn rows<'a>(&'a self, type_name: &'a str) -> impl Iterator<Item = &'a Component> {
        self.components.iter().filter(move |row| &*row.type_name == type_name)
    }
}

/// One entity of a level or prefab.
#[derive(Clone)]
pub struct Source {
    pub(crate) level: Rc<Level>,
    pub(super) index: usize,
}

impl Source {
    /// The level or prefab that it is in.
    pub fn level(&self) -> &Rc<Level> {
        &self.level
    }

    /// As it was authored.
    pub fn entity(&self) -> &LevelEntity {
        &self.level.entities[self.index]
    }
}
