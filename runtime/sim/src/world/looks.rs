//! How entities are drawn: what their components and scripts say of it.

use std::sync::Arc;

use moonlet_level::{Color, Component, Data, Light, Mesh, Text};
use serde::{Deserialize, Serialize};

use super::{Entity, World};
use crate::fields::Fields;
use crate::physics::is_owned;
use crate::{Fault, MediumId};

/// The components that [`World::style`] and the view read.
pub(crate) const LOOK_TYPES: [&str; 6] =
    ["ENVIRONMENT_LIGHT", "LAYER_MASK", "LOD", "MESH_SHADOWS", "REFLECTION_PROBE", "RENDERING_GROUP"];

/// What a script has set for one entity, over all the materials of its mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Paint {
    /// The base colour, which textures still multiply.
    pub color: Option<Color>,
    /// Linear.
    pub emission: Option<Color>,
    /// From 0 to 1.
    pub metallic: Option<f32>,
    /// From 0 to 1.
    pub roughness: Option<f32>,
    /// The share of the sun's light that comes through from behind.
    pub transmission: Option<f32>,
}

/// What a GUI makes of its entity's mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Face {
    /// What is painted on it, in place of its materials.
    pub screen: Option<MediumId>,
    /// Drawn in its place.
    pub plate: Option<Arc<Mesh>>,
    /// How much larger it is drawn.
    pub scale: f32,
}

/// What an entity's components, and those that it inherits, say of its mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Style {
    /// From 0 to 3. Each group is drawn over the lower ones.
    pub group: u8,
    /// A camera needs one of these bits.
    pub layer_mask: u32,
    /// Whether it blocks lamps.
    pub casts_shadows: bool,
    /// Whether others block them from it.
    pub receives_shadows: bool,
    /// Whether the sky and probes light it.
    pub is_sky_lit: bool,
}

/// That of something with no components, which casts no shadow.
impl Default for Style {
    fn default() -> Self {
        let layer_mask = moonlet_level::DEFAULT_LAYER_MASK;
        Self { group: 0, layer_mask, casts_shadows: false, receives_shadows: true, is_sky_lit: true }
    }
}

impl World {
    /// How the entity's mesh is drawn.
    pub fn style(&self, entity: Entity) -> Style {
        let whole = |type_name, key| self.governing(entity, type_name)?.get(key)?.as_number();
        let shadows = self.governing(entity, "MESH_SHADOWS").map(|row| row.text("mode"));
        let as_exported = self.info(entity).is_ok_and(|info| {
            info.shape.as_ref().map_or_else(|| self.landscapes.contains_key(&entity), |it| it.casts_shadows)
        });
        Style {
            group: whole("RENDERING_GROUP", "renderingGroupId").unwrap_or_default() as u8,
            layer_mask: whole("LAYER_MASK", "layerMask")
                .map_or(moonlet_level::DEFAULT_LAYER_MASK, |mask| mask as u32),
            casts_shadows: shadows.map_or(as_exported, |mode| mode.starts_with("CAST")),
            receives_shadows: shadows.is_none_or(|mode| mode.contains("RECEIVE")),
            is_sky_lit: self.governing(entity, "ENVIRONMENT_LIGHT").is_none_or(|row| row.flag("isLit")),
        }
    }

    /// The nearest row of a type at or above the entity, if its flags let it reach that far.
    fn governing<'a>(&'a self, entity: Entity, type_name: &'a str) -> Option<&'a Data> {
        let mut is_part = true;
        for ancestor in self.lineage(entity) {
            if let Some(Component { fields, .. }) = self.info(ancestor).ok()?.rows(type_name).next() {
                return fields
                    .flag(if is_part { "applyOwnedMeshes" } else { "applyChildEntities" })
                    .then_some(fields);
            }
            is_part &= is_owned(self, ancestor);
        }
        None
    }

    /// The entity if it has a lamp, or else the first below it that has.
    pub fn light_below(&self, entity: Entity) -> Option<Entity> {
        self.first_below(entity, |info| info.light.is_some())
    }

    /// Gives the entity another lamp.
    pub fn set_light(&mut self, entity: Entity, light: Light) -> Result<(), Fault> {
        self.info_mut(entity)?.light = Some(Box::new(light));
        self.restyle_one(entity);
        Ok(())
    }

    /// Changes how this entity's materials look, and no other's.
    pub fn edit_paint(&mut self, entity: Entity, edit: impl FnOnce(&mut Paint)) -> Result<(), Fault> {
        edit(self.info_mut(entity)?.paint.get_or_insert_default());
        self.restyle_one(entity);
        Ok(())
    }

    /// Undoes all that scripts have set of its materials.
    pub fn reset_materials(&mut self, entity: Entity) -> Result<(), Fault> {
        self.info_mut(entity)?.inputs.clear();
        self.edit_paint(entity, |paint| *paint = Paint::default())
    }

    pub(crate) fn set_input(&mut self, entity: Entity, name: Text, value: [f32; 4]) -> Result<(), Fault> {
        let inputs = &mut self.info_mut(entity)?.inputs;
        match inputs.binary_search_by(|(own, _)| own.cmp(&name)) {
            Ok(index) => inputs[index].1 = value,
            Err(index) => inputs.insert(index, (name, value)),
        }
        self.restyle_one(entity);
        Ok(())
    }

    pub(crate) fn set_face(&mut self, entity: Entity, face: Option<Face>) {
        if let Ok(info) = self.info_mut(entity) {
            info.face = face.map(Box::new);
            self.restyle_one(entity);
        }
    }

    /// Has the entity's probe capture again.
    pub fn refresh_probe(&mut self, entity: Entity) -> Result<(), Fault> {
        let info = self.info_mut(entity)?;
        info.probe_refreshes = info.probe_refreshes.wrapping_add(1);
        self.restyle_one(entity);
        Ok(())
    }

    /// A script may write in a loop, and the list must not grow with it.
    pub(crate) fn restyle_one(&mut self, entity: Entity) {
        if self.restyled.last() != Some(&entity) {
            self.restyled.push(entity);
        }
        if self.restyled.len() > 4 * self.infos.len() + 1024 && self.restyled.len().is_power_of_two() {
            self.restyled.sort_unstable();
            self.restyled.dedup();
        }
    }
}
