//! The poses of all shown meshes, in one array for each mesh.

use std::rc::Rc;
use std::sync::Arc;

use fyrox::fxhash::FxHashMap;
use glam::{DAffine3, DVec3};
use moonlet_level::{Bounds, Color, Mesh, Shape};
use moonlet_sim::{Entity, Paint, Style, World};

use crate::assets::drawn_mesh;
use crate::detail::Levels;
use crate::dressing::Dressing;
use crate::stage::rgb;

/// A colour, an emission, and then metalness, roughness and transmission. What is not set is negative.
pub(crate) type PaintRows = [[f32; 4]; 3];

/// Entities that look the same.
pub(crate) struct Batch {
    pub(crate) shape: Shape,
    pub(crate) levels: Levels,
    pub(crate) style: Style,
    pub(crate) dressing: Option<Rc<Dressing>>,
    /// Whether their paint makes them see-through.
    pub(crate) fades: bool,
    /// In the world, one for each of `entities`.
    pub(crate) transforms: Vec<DAffine3>,
    pub(crate) paints: Vec<PaintRows>,
    pub(crate) entities: Vec<Entity>,
}

impl Batch {
    pub(crate) fn empty(shape: Shape, style: Style) -> Self {
        let (levels, transforms, paints, entities) = Default::default();
        Self { shape, levels, style, dressing: None, fades: false, transforms, paints, entities }
    }

    /// Around each copy, in the world.
    pub(crate) fn bounds(&self) -> impl Iterator<Item = Bounds> {
        self.transforms.iter().filter_map(|transform| self.shape.loose_bounds(transform))
    }

    /// Its own, and then those of its levels of detail.
    pub(crate) fn meshes(&self) -> impl Iterator<Item = &Arc<Mesh>> {
        [drawn_mesh(&self.shape)].into_iter().chain(self.levels.iter().map(|(_, mesh)| mesh))
    }
}

/// An entity that is drawn as batches of its own, such as a block map or a terrain. They are stale once this differs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Owner {
    entity: Entity,
    pub(crate) transform: DAffine3,
    pub(crate) style: Style,
    pub(crate) paint: Paint,
}

impl Owner {
    pub(crate) fn of(entity: Entity, world: &World) -> Option<Self> {
        let paint = world.info(entity).ok()?.paint.as_deref().copied().unwrap_or_default();
        Some(Self {
            entity,
            transform: world.drawn_transform(entity).ok()?,
            style: world.style(entity),
            paint,
        })
    }

    /// Where the active camera is in its space, or else its origin.
    pub(crate) fn eye(&self, world: &World) -> DVec3 {
        let camera = world.active_camera().and_then(|camera| world.drawn_transform(camera).ok());
        let eye = camera.map(|it| self.transform.inverse().transform_point3(it.translation));
        eye.filter(|it| it.as_vec3().is_finite()).unwrap_or_default()
    }

    /// Copies of a mesh, at these places in the world.
    pub(crate) fn batch(&self, mesh: &Arc<Mesh>, transforms: Vec<DAffine3>) -> Batch {
        let count = transforms.len();
        let (paints, entities) = (vec![rows_of(self.paint); count], vec![self.entity; count]);
        let empty = Batch::empty(mesh.clone().into(), self.style);
        Batch { fades: fades(self.paint), transforms, paints, entities, ..empty }
    }
}

/// What makes two shapes the same. The addresses stay taken, since each batch holds its shape.
#[derive(PartialEq, Eq, Hash)]
struct Look {
    mesh: usize,
    instances: Option<usize>,
    levels: Vec<(u32, usize)>,
    style: Style,
    dressing: Option<Rc<Dressing>>,
    fades: bool,
}

impl Look {
    fn of(Batch { shape, levels, style, dressing, fades, .. }: &Batch) -> Self {
        Self {
            mesh: Arc::as_ptr(drawn_mesh(shape)).addr(),
            instances: shape.instances.as_ref().map(|instances| Arc::as_ptr(instances).addr()),
            levels: levels.iter().map(|(from, mesh)| (from.to_bits(), Arc::as_ptr(mesh).addr())).collect(),
            style: *style,
            dressing: dressing.clone(),
            fades: *fades,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Place {
    batch: u32,
    index: u32,
}

#[derive(Default)]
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

    /// The entity must not be in a batch already. `like` is an empty one with its look.
    pub(crate) fn insert(&mut self, entity: Entity, like: Batch, paint: Paint, transform: DAffine3) {
        let empty = Batch { fades: fades(paint), ..like };
        let batch = *self.by_look.entry(Look::of(&empty)).or_insert_with(|| {
            self.gaps.pop().unwrap_or_else(|| {
                self.batches.push(None);
                self.batches.len() as u32 - 1
            })
        });
        let Batch { transforms, paints, entities, .. } = self.batches[batch as usize].get_or_insert(empty);
        self.places.insert(entity, Place { batch, index: entities.len() as u32 });
        transforms.push(transform);
        paints.push(rows_of(paint));
        entities.push(entity);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        let Some(place) = self.places.remove(&entity) else { return };
        let slot = &mut self.batches[place.batch as usize];
        let Some(batch) = slot else { return };
        batch.transforms.swap_remove(place.index as usize);
        batch.paints.swap_remove(place.index as usize);
        batch.entities.swap_remove(place.index as usize);
        if let Some(&successor) = batch.entities.get(place.index as usize) {
            self.places.insert(successor, place);
        } else if batch.entities.is_empty() {
            self.by_look.remove(&Look::of(batch));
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

fn fades(paint: Paint) -> bool {
    paint.color.is_some_and(|it| it.a < 1.0)
}

fn rows_of(paint: Paint) -> PaintRows {
    let color = |color: Option<Color>| color.map_or([-1.0; 4], |it| rgb(it).extend(it.a.max(0.0)).into());
    [
        color(paint.color),
        color(paint.emission),
        [paint.metallic, paint.roughness, paint.transmission, None].map(|it| it.unwrap_or(-1.0)),
    ]
}
