//! Terrains and scattered models as they are played.

use std::rc::Rc;

use glam::{DAffine3, DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use moonlet_level::Component;
use moonlet_level::terrain::{Scatter, Terrain};

use super::{Entity, World};
use crate::{Fault, PackageId};

/// What a TERRAIN or a SCATTER row makes. A change of its fields or its files makes another.
#[derive(Clone)]
#[expect(missing_docs, reason = "each is what its type says")]
pub enum Land {
    Terrain(Rc<Terrain>),
    Scatter(Rc<Scatter>),
}

/// That, with what it was made from.
#[derive(Clone)]
pub(crate) struct Landscape {
    pub(crate) land: Land,
    pub(crate) row: Component,
    /// Whose caps it counts against.
    pub(crate) payer: PackageId,
    /// How often files had been saved when it was made.
    pub(crate) reloads: u64,
}

impl Landscape {
    pub(crate) fn terrain(&self) -> Option<&Rc<Terrain>> {
        match &self.land {
            Land::Terrain(terrain) => Some(terrain),
            Land::Scatter(_) => None,
        }
    }
}

/// A place on a terrain.
#[non_exhaustive]
pub struct Ground {
    /// In the world.
    pub point: DVec3,
    /// Of the triangle there, in the world.
    pub normal: Vec3,
    /// The X and the Z in the terrain's space.
    pub place: Vec2,
}

impl World {
    /// Every terrain and scatter, oldest first, and whose caps it counts against.
    pub fn lands(&self) -> impl Iterator<Item = (Entity, &Land, PackageId)> {
        self.landscapes
            .iter()
            .flat_map(|(&entity, own)| own.iter().map(move |it| (entity, &it.land, it.payer)))
    }

    /// Every terrain, oldest first.
    pub fn terrains(&self) -> impl Iterator<Item = (Entity, &Rc<Terrain>)> {
        self.landscapes.iter().filter_map(|(&entity, own)| Some((entity, own.first()?.terrain()?)))
    }

    /// The entity's terrain.
    pub fn terrain(&self, entity: Entity) -> Result<&Rc<Terrain>, Fault> {
        self.landscapes
            .get(&entity)
            .and_then(|own| own.first()?.terrain())
            .ok_or_else(|| self.lacks(entity, "terrain", "TERRAIN"))
    }

    /// Its surface at an X and a Z of the world, unless that is beyond its edge.
    pub fn ground_at(&self, entity: Entity, place: DVec2) -> Result<Option<Ground>, Fault> {
        Ok(ground_on(self.terrain(entity)?, self.world_transform(entity)?, place))
    }
}

/// The same, of a terrain that has this transform.
pub(crate) fn ground_on(terrain: &Terrain, transform: DAffine3, place: DVec2) -> Option<Ground> {
    /// On a terrain that is tilted, each try gets nearer.
    const MAX_TRIES: usize = 16;
    let (inverse, mut point) = (transform.inverse(), DVec3::new(place.x, transform.translation.y, place.y));
    for tries in 1.. {
        let own = inverse.transform_point3(point).as_vec3().xz();
        let Some((height, normal)) = terrain.surface_at(own) else { break };
        let found = transform.transform_point3(Vec3::new(own.x, height, own.y).as_dvec3());
        point.y = found.y;
        if tries == MAX_TRIES || found.distance(point) < 1e-3 {
            let normal = (inverse.matrix3.transpose() * normal.as_dvec3()).as_vec3().normalize_or(Vec3::Y);
            return Some(Ground { point, normal, place: own });
        }
    }
    None
}
