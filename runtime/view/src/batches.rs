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

impl Look {
    fn of(shape: &Shape) -> Self {
        Self {
            mesh: Arc::as_ptr(&shape.mesh).addr(),
            instances: shape.instances.as_ref().map(|instances| Arc::as_ptr(instances).addr()),
            casts_shadows: shape.casts_shadows,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Place {
    batch: u32,
    index: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Batches {
    /// One that empties lets go of its mesh, and leaves a gap for the next.
    batches: Vec<Option<Batch>>,
    gaps: Vec<u32>,
    by_look: FxHashMap<Look, u32>,
    places: FxHashMap<Entity, Place>,
}

impl Batches {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter().flatten()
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
        let batch = *self.by_look.entry(Look::of(shape)).or_insert_with(|| {
            self.gaps.pop().unwrap_or_else(|| {
                self.batches.push(None);
                self.batches.len() as u32 - 1
            })
        });
        let empty = || Batch { shape: shape.clone(), transforms: Vec::new(), entities: Vec::new() };
        let Batch { transforms, entities, .. } = self.batches[batch as usize].get_or_insert_with(empty);
        self.places.insert(entity, Place { batch, index: entities.len() as u32 });
        transforms.push(transform);
        entities.push(entity);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        let Some(place) = self.places.remove(&entity) else { return };
        let slot = &mut self.batches[place.batch as usize];
        let Some(Batch { shape, transforms, entities }) = slot else { return };
        transforms.swap_remove(place.index as usize);
        entities.swap_remove(place.index as usize);
        if let Some(&successor) = entities.get(place.index as usize) {
            self.places.insert(successor, place);
        } else if entities.is_empty() {
            self.by_look.remove(&Look::of(shape));
            self.gaps.push(place.batch);
            *slot = None;
        }
    }

    /// Does nothing for an entity that is in no batch.
    #[inline]
    pub(crate) fn set_transform(&mut self, entity: Entity, transform: &DAffine3) {
        if let Some(place) = self.places.get(&entity)
            && let Some(batch) = &mut self.batches[place.batch as usize]
        {
            batch.transforms[place.index as usize] = *transform;
        }
    }
}
