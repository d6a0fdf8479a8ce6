//! Collision layers: which shapes can touch which.

use moonlet_level::{Data, Level, Problem, Text, did_you_mean};

use super::Physics;
use crate::fields::Fields;
use crate::value::fault;
use crate::{Entity, Fault};

pub(crate) const MAX_LAYERS: usize = 32;

/// Any number of a level's layers, one to a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerSet(pub(super) u32);

impl LayerSet {
    /// Every layer, even those that are added later.
    pub const ALL: Self = Self(u32::MAX);
}

/// Each layer's name, with the layers that it accepts.
#[derive(Default)]
pub(super) struct Layers(Vec<(Text, LayerSet)>);

impl Layers {
    pub(super) fn new(level: &Level) -> Self {
        let block = level.scene.fields.get("collisionLayers").unwrap_or(&Data::Nil);
        let layer = |(index, name): (usize, &Data)| {
            let row = block.rows("matrix").get(index).map_or(&[][..], Data::items);
            // Where the matrix is silent, layers touch.
            let refused = row.iter().zip(0..MAX_LAYERS).filter(|(touches, _)| **touches == Data::Bool(false));
            (
                name.as_text().cloned().unwrap_or_default(),
                LayerSet(!refused.map(|(_, bit)| 1 << bit).sum::<u32>()),
            )
        };
        let names = Some(block.rows("layers")).filter(|names| names.len() <= MAX_LAYERS).unwrap_or_default();
        Self(names.iter().enumerate().map(layer).collect())
    }

    pub(super) fn find(&self, name: &str) -> Result<usize, Fault> {
        self.0.iter().position(|(known, _)| &**known == name).ok_or_else(|| {
            let hint = did_you_mean(name, self.0.iter().map(|(known, _)| &**known)).unwrap_or_else(|| {
                "add it to the scene's collision layers, or with physics:AddLayer".to_owned()
            });
            Box::new(
                fault("unknown-layer", format!("there is no collision layer \"{name}\"")).with_hint(hint),
            )
        })
    }

    /// What the matrix lets a shape on this layer, or on none, touch.
    pub(super) fn mask_of(&self, layer: Option<usize>) -> LayerSet {
        layer.and_then(|layer| self.0.get(layer)).map_or(LayerSet::ALL, |(_, mask)| *mask)
    }
}

impl Physics<'_> {
    /// The names of these layers.
    pub fn layer_names(&self, layers: LayerSet) -> Vec<Text> {
        let chosen = self.space.layers.0.iter().enumerate().filter(|(bit, _)| layers.0 >> bit & 1 == 1);
        chosen.map(|(_, (name, _))| name.clone()).collect()
    }

    /// The layers with these names.
    pub fn layers_named(&self, names: &[Text]) -> Result<LayerSet, Fault> {
        names.iter().try_fold(0, |bits, name| Ok(bits | 1 << self.space.layers.find(name)?)).map(LayerSet)
    }

    /// Adds a layer that touches every other, unless there is one of that name.
    pub fn add_layer(&mut self, name: Text) -> Result<(), Fault> {
        let layers = &mut self.space.layers;
        if layers.find(&name).is_err() {
            if layers.0.len() == MAX_LAYERS {
                return Err(fault(
                    "limit",
                    format!("a level can have at most {MAX_LAYERS} collision layers"),
                ));
            }
            layers.0.push((name, LayerSet::ALL));
        }
        Ok(())
    }

    /// Takes on the layers of a level that was edited. Every shape goes back to its authored one.
    pub(crate) fn read_layers(&mut self, level: &Level) {
        self.space.layers = Layers::new(level);
        for entity in Vec::from_iter(self.space.bodies.keys().copied()) {
            self.inherit_layers(entity);
        }
    }

    /// The layer that the entity's own COLLISION_LAYER gives it, or the nearest one above.
    pub(super) fn authored_layer(&self, entity: Entity) -> Option<usize> {
        let mut is_owned = true;
        for holder in self.world.lineage(entity).take_while(|_| !self.space.layers.0.is_empty()) {
            let info = self.world.info(holder).ok()?;
            if let Some(row) = info.rows("COLLISION_LAYER").next() {
                let reach = if is_owned { "applyOwnedColliders" } else { "applyChildEntities" };
                return self
                    .space
                    .layers
                    .find(row.fields.text("layer"))
                    .ok()
                    .filter(|_| row.fields.flag(reach));
            }
            // A node that has only custom properties is still a part of the object above it.
            is_owned &= info.source.is_some()
                && !info.components.is_empty()
                && info.components.iter().all(|row| row.place.is_none() && row.maker.is_none())
                || super::geometry::is_owned(self.world, holder);
        }
        None
    }

    pub(super) fn check_layer_row(&mut self, entity: Entity) {
        let Some(row) = self.world.info(entity).ok().and_then(|info| info.rows("COLLISION_LAYER").next())
        else {
            return;
        };
        if let Err(problem) = self.space.layers.find(row.fields.text("layer")) {
            self.space.warn(entity, Some(row.index), Problem::into_warning(*problem));
        }
    }
}
