//! Morph weights and skins.

use glam::Affine3A;
use moonlet_level::{Bounds, Data, Deformation, Shape, Text, did_you_mean};

use super::{Entity, EntityInfo, World};
use crate::Fault;
use crate::value::fault;

impl EntityInfo {
    /// What bends its mesh.
    pub fn deformation(&self) -> Option<&Deformation> {
        self.shape.as_ref()?.deformation.as_deref()
    }

    /// One for each morph of its mesh.
    pub fn morph_weights(&self) -> &[f32] {
        let authored = self.deformation().map_or(&[][..], |it| &it.weights);
        if self.morph_weights.len() == authored.len() { &self.morph_weights } else { authored }
    }
}

impl World {
    /// The entities that the joints of its skin are. A spawned copy has its own.
    pub fn joints(&self, entity: Entity) -> Vec<Option<Entity>> {
        let joints =
            self.info(entity).ok().and_then(EntityInfo::deformation).into_iter().flat_map(|it| &it.joints);
        joints.map(|joint| self.referent(entity, joint.id.clone().map(Data::Reference).as_ref())).collect()
    }

    /// The names of the morphs of the entity and all below it, each once.
    pub fn morphs(&self, entity: Entity) -> Result<Vec<Text>, Fault> {
        self.info(entity)?;
        let (meshes, mut seen) = (self.subtree(entity), std::collections::HashSet::new());
        let names =
            meshes.into_iter().filter_map(|it| self.info(it).ok()?.deformation()).flat_map(|it| &it.morphs);
        Ok(names.filter(|name| seen.insert(*name)).cloned().collect())
    }

    /// The weight of the first morph of this name at or below the entity.
    pub fn morph(&self, entity: Entity, name: &str) -> Result<f32, Fault> {
        let (holder, index) = self.morph_holders(entity, name)?[0];
        Ok(self.info(holder)?.morph_weights()[index])
    }

    /// Sets every morph of this name at or below the entity.
    pub fn set_morph(&mut self, entity: Entity, name: &str, weight: f32) -> Result<(), Fault> {
        for (holder, index) in self.morph_holders(entity, name)? {
            let info = self.info_mut(holder)?;
            info.morph_weights = info.morph_weights().to_vec();
            info.morph_weights[index] = weight;
        }
        Ok(())
    }

    pub(crate) fn set_morph_weights(&mut self, entity: Entity, weights: &[f32]) {
        if let Ok(info) = self.info_mut(entity) {
            weights.clone_into(&mut info.morph_weights);
        }
    }

    /// Never empty.
    fn morph_holders(&self, entity: Entity, name: &str) -> Result<Vec<(Entity, usize)>, Fault> {
        let place =
            |it| Some((it, self.info(it).ok()?.deformation()?.morphs.iter().position(|own| &**own == name)?));
        let holders = Vec::from_iter(self.subtree(entity).into_iter().filter_map(place));
        if holders.is_empty() {
            let hint = did_you_mean(name, self.morphs(entity)?.iter().map(|it| &**it));
            let message = format!("\"{}\" has no morph \"{name}\"", self.name(entity));
            return Err(Box::new(fault("unknown-morph", message).with_hint(hint)));
        }
        Ok(holders)
    }

    /// The exact box around the vertices of the entity's own mesh, as it is posed.
    pub(crate) fn posed_bounds(&self, entity: Entity) -> Option<Bounds> {
        let (info, transform) = (self.info(entity).ok()?, self.world_transform(entity).ok()?);
        let (shape, Some(deformation)) = (info.shape.as_ref()?, info.deformation()) else {
            return info.shape.as_ref()?.exact_bounds(&transform);
        };
        let to_own = transform.inverse();
        let place = |(joint, placed): (&moonlet_level::Joint, Option<Entity>)| {
            let placed =
                placed.and_then(|it| self.world_transform(it).ok()).map(|it| (to_own * it).as_affine3a());
            placed.filter(Affine3A::is_finite).map_or(joint.at_rest, |it| it * joint.inverse_bind)
        };
        let joints = Vec::from_iter(deformation.joints.iter().zip(self.joints(entity)).map(place));
        let mut posed: Shape = shape.clone();
        posed.mesh = deformation.mesh.posed(&joints, info.morph_weights()).into();
        posed.exact_bounds(&transform)
    }
}
