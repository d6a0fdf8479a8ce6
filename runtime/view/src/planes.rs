//! The mirrors and the waters that are shown.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DAffine3;
use moonlet_level::{Data, Mesh};
use moonlet_sim::{Entity, Style, World};

pub(crate) struct Plane {
    /// Its WATER or MIRROR row, as scripts have left it.
    pub(crate) fields: Data,
    pub(crate) transform: DAffine3,
    pub(crate) style: Style,
}

#[derive(Default)]
pub(crate) struct Planes {
    pub(crate) waters: BTreeMap<Entity, Plane>,
    pub(crate) mirrors: BTreeMap<Entity, (Plane, Arc<Mesh>)>,
    /// Scaled seconds so far. Waves need more digits of it than node materials get.
    pub(crate) time: f64,
}

impl Planes {
    pub(crate) fn look_up(&mut self, entity: Entity, world: &World) {
        self.waters.remove(&entity);
        self.mirrors.remove(&entity);
        let plane = |type_name| {
            let fields = world.tuned(entity, type_name).filter(|_| world.is_shown(entity))?.clone();
            Some(Plane { fields, transform: world.drawn_transform(entity).ok()?, style: world.style(entity) })
        };
        let mesh = || Some(world.info(entity).ok()?.shape.as_ref()?.mesh.clone());
        self.waters.extend(plane("WATER").map(|water| (entity, water)));
        self.mirrors.extend(plane("MIRROR").and_then(|mirror| Some((entity, (mirror, mesh()?)))));
    }

    #[inline]
    pub(crate) fn set_transform(&mut self, entity: Entity, transform: &DAffine3) {
        let planes = [self.waters.get_mut(&entity), self.mirrors.get_mut(&entity).map(|(mirror, _)| mirror)];
        planes.into_iter().flatten().for_each(|plane| plane.transform = *transform);
    }
}
