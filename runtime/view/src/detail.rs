//! Levels of detail: the meshes that stand in for an entity's from afar.

use std::sync::{Arc, Weak};

use fyrox::fxhash::FxHashMap;
use moonlet_level::{Mesh, Shape};
use moonlet_sim::{Entity, Fields, World};

use crate::assets::drawn_mesh;

const MAX_LEVELS: usize = 8;
/// Shares are rounded to this many steps, so that a script cannot have a mesh simplified without end.
const STEPS: f32 = 50.0;

/// Each with the distance in metres from which it is drawn, nearest first.
pub(crate) type Levels = Vec<(f32, Arc<Mesh>)>;

/// The original, and what was made of it.
type Simplified = (Weak<Mesh>, Arc<Mesh>);

#[derive(Default)]
pub(crate) struct Details {
    /// By the address of the original, which the `Weak` keeps taken.
    simplified: FxHashMap<(*const Mesh, u8), Simplified>,
    /// Whose meshes each entity borrows.
    lenders: FxHashMap<Entity, Vec<Entity>>,
    /// How often each is among those. Every mesh is asked about, so searching would not do.
    borrowers: FxHashMap<Entity, usize>,
}

impl Details {
    pub(crate) fn reset(&mut self) {
        (self.lenders, self.borrowers) = Default::default();
        self.simplified.retain(|_, (original, _)| original.strong_count() > 0);
    }

    /// Such an entity only lends its mesh, and is not drawn itself.
    pub(crate) fn is_stand_in(&self, entity: Entity) -> bool {
        self.borrowers.contains_key(&entity)
    }

    /// Forgets what the entity borrowed, and gives those that now lend to nobody.
    pub(crate) fn release(&mut self, entity: Entity) -> Vec<Entity> {
        let mut lenders = self.lenders.remove(&entity).unwrap_or_default();
        lenders.retain(|lender| {
            let others = self.borrowers.remove(lender).unwrap_or(1) - 1;
            self.borrowers.extend((others > 0).then_some((*lender, others)));
            others == 0
        });
        lenders
    }

    /// Also gives the entities whose meshes those are.
    pub(crate) fn of(&mut self, entity: Entity, shape: &Shape, world: &World) -> (Levels, Vec<Entity>) {
        let row = world.info(entity).ok().and_then(|info| info.rows("LOD").next());
        let (mut levels, mut lenders) = (Levels::new(), Vec::new());
        for level in row.into_iter().flat_map(|row| row.fields.rows("levels")).take(MAX_LEVELS) {
            let lender = world.referent(entity, level.get("target")).filter(|&other| other != entity);
            let mesh = if level.flag("autoLod") {
                Some(self.simplify(drawn_mesh(shape), (level.number("quality") * STEPS).round() as u8))
            } else {
                lenders.extend(lender);
                lender.and_then(|other| Some(world.info(other).ok()?.shape.as_ref()?.mesh.clone()))
            };
            levels.extend(mesh.map(|mesh| (level.number("distance"), mesh)));
        }
        levels.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &lender in &lenders {
            *self.borrowers.entry(lender).or_default() += 1;
            self.lenders.entry(entity).or_default().push(lender);
        }
        (levels, lenders)
    }

    fn simplify(&mut self, mesh: &Arc<Mesh>, steps: u8) -> Arc<Mesh> {
        let make = || (Arc::downgrade(mesh), Arc::new(mesh.simplified(f32::from(steps) / STEPS)));
        self.simplified.entry((Arc::as_ptr(mesh), steps)).or_insert_with(make).1.clone()
    }
}
