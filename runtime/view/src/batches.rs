//! The poses of all shown meshes, in one array for each mesh.

use std::sync::Arc;

use fyrox::fxhash::FxHashMap;
use glam::DAffine3;
use moonlet_level::{Bounds, Shape};
use moonlet_sim::Entity;

/// Entities that look the same.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub(crate) shape: Shape,
    /// In the world, one for each of `entities`.
    pub(crate) transforms: Vec<DAffine3>,
    entities: Vec<Entity>,
}

/// What makes two shapes the same. The addresses stay taken, since each batch holds its shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Look {
    mesh: usize,
    instances: Option<usize>,
    casts_shadows: bool,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    batch: u32,
    index: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Batches {
    batches: Vec<Batch>,
    by_look: FxHashMap<Look, u32>,
    places: FxHashMap<Entity, Place>,
}

impl Batches {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter().filter(|batch| !batch.entities.is_empty())
    }

    /// Around all that can be drawn.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.iter()
            .flat_map(|batch| {
                batch.transforms.iter().filter_map(|transform| batch.shape.loose_bounds(transform))
            })
            .filter(|bounds| (bounds.max - bounds.min).as_vec3().is_finite())
            .reduce(Bounds::union)
    }

    /// The entity must not be in a batch already.
    pub(crate) fn insert(&mut self, entity: Entity, shape: &Shape, transform: DAffine3) {
        let look = Look {
            mesh: Arc::as_ptr(&shape.mesh).addr(),
            instances: shape.instances.as_ref().map(|instances| Arc::as_ptr(instances).addr()),
            casts_shadows: shape.casts_shadows,
        };
        let batch = *self.by_look.entry(look).or_insert_with(|| {
            self.batches.push(Batch { shape: shape.clone(), transforms: Vec::new(), entities: Vec::new() });
            self.batches.len() as u32 - 1
        });
        let Batch { transforms, entities, .. } = &mut self.batches[batch as usize];
        self.places.insert(entity, Place { batch, index: entities.len() as u32 });
        transforms.push(transform);
        entities.push(entity);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        let Some(place) = self.places.remove(&entity) else { return };
        let Batch { transforms, entities, .. } = &mut self.batches[place.batch as usize];
        transforms.swap_remove(place.index as usize);
        entities.swap_remove(place.index as usize);
        if let Some(&successor) = entities.get(place.index as usize) {
            self.places.insert(successor, place);
        }
    }

    /// Does nothing for an entity that is in no batch.
    #[inline]
    pub(crate) fn set_transform(&mut self, entity: Entity, transform: &DAffine3) {
        if let Some(place) = self.places.get(&entity) {
            self.batches[place.batch as usize].transforms[place.index as usize] = *transform;
        }
    }
}
