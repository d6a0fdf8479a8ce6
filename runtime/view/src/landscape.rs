//! Terrains and scattered models, as batches. They are looked at again only when the camera has gone some way.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DVec3, Vec3, Vec3Swizzles};
use moonlet_level::Mesh;
use moonlet_level::terrain::{Patch, Species, Tufts};
use moonlet_shading::NodeMaterial;
use moonlet_sim::{Entity, Land, Paint, World};

use crate::batches::{Batch, Owner};
use crate::dressing::{Dressing, Finish};

/// For all of a level. The oldest entities come first, so a mod cannot crowd out the game's.
const ROOM: Room = Room { plants: 4_000_000, triangles: 60_000_000, plots: 1_000_000 };
/// How many of those triangles each mod may have.
const MOD_TRIANGLES: usize = 5_000_000;
/// How far the camera goes before all is chosen again: in cells of a terrain, and as a share of a model's distance.
const STRIDE_CELLS: f32 = 8.0;
const STRIDE_SHARE: f32 = 0.05;

/// What is left for a frame.
struct Room {
    /// Of foliage, where a tile also counts its model's triangles. Tiles beyond that stay bare.
    plants: usize,
    /// Of scattered copies that are drawn.
    triangles: usize,
    /// To try for plants. Tiles beyond that wait for the next frame.
    plots: usize,
}

/// By the entity, and the address of what each shows.
#[derive(Default)]
pub(crate) struct Landscape(BTreeMap<(Entity, usize), DrawnLand>);

struct DrawnLand {
    land: Land,
    dressing: Option<Rc<Dressing>>,
    patches: BTreeMap<Patch, Arc<Mesh>>,
    /// By the row of foliage and the tile. A scatter has one.
    tiles: BTreeMap<(usize, [i32; 2]), Arc<Mesh>>,
    /// What the batches were made for: the camera's place in its space, and its entity.
    chosen: Option<(Vec3, Owner)>,
    batches: Vec<Batch>,
    /// Of the copies in those.
    triangles: usize,
}

impl Landscape {
    pub(crate) fn follow(&mut self, world: &World) {
        let mut former = std::mem::take(&mut self.0);
        let (mut room, mut shares) = (ROOM, BTreeMap::new());
        for (entity, land, payer) in world.lands() {
            let key = match land {
                Land::Terrain(terrain) => (entity, Rc::as_ptr(terrain).addr()),
                Land::Scatter(scatter) => (entity, Rc::as_ptr(scatter).addr()),
            };
            let Some(owner) = Owner::of(entity, world) else { continue };
            let drawn =
                self.0.entry(key).or_insert(former.remove(&key).unwrap_or_else(|| DrawnLand::new(land)));
            if !world.is_shown(entity) {
                (drawn.chosen, drawn.batches) = Default::default();
                continue;
            }
            let eye = owner.eye(world).as_vec3();
            let is_stale = |(from, own): (Vec3, Owner)| own != owner || from.distance(eye) > drawn.stride();
            let share =
                shares.entry(payer).or_insert(if payer.is_mod() { MOD_TRIANGLES } else { ROOM.triangles });
            let max_triangles = room.triangles.min(*share);
            if drawn.chosen.is_none_or(is_stale) || drawn.triangles > max_triangles {
                drawn.chosen = drawn.choose(eye, &mut room).then_some((eye, owner));
                drawn.make_batches(owner, eye, max_triangles);
            }
            room.triangles -= drawn.triangles;
            *share -= drawn.triangles;
            if matches!(land, Land::Terrain(_)) {
                room.plants =
                    room.plants.saturating_sub(drawn.tiles.values().map(|mesh| count_of(mesh)).sum());
            }
        }
    }

    pub(crate) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.0.values().flat_map(|drawn| &drawn.batches)
    }
}

impl DrawnLand {
    fn new(land: &Land) -> Self {
        let (mut dressing, mut tiles) = (None, BTreeMap::new());
        match land {
            Land::Terrain(terrain) => {
                let finish = Finish { graph: Some(Rc::new(NodeMaterial::of_terrain(terrain))), detail: None };
                let finishes = vec![(String::new(), finish)];
                dressing = Some(Rc::new(Dressing { finishes, inputs: Vec::new(), screen: None }));
            }
            Land::Scatter(scatter) => {
                let Species { model, distance, .. } = &scatter.species;
                tiles.insert((0, [0; 2]), Arc::new(model.scattered(scatter.places.clone(), *distance)));
            }
        }
        Self {
            land: land.clone(),
            dressing,
            patches: BTreeMap::new(),
            tiles,
            chosen: None,
            batches: Vec::new(),
            triangles: 0,
        }
    }

    fn stride(&self) -> f32 {
        match &self.land {
            Land::Scatter(scatter) => scatter.species.distance * STRIDE_SHARE,
            Land::Terrain(terrain) => (terrain.foliage.iter())
                .map(|it| it.species.distance * STRIDE_SHARE)
                .fold(terrain.cell_size() * STRIDE_CELLS, f32::min),
        }
    }

    /// Makes the patches and the tiles that it lacks. Gives whether it got through.
    fn choose(&mut self, eye: Vec3, room: &mut Room) -> bool {
        let Land::Terrain(terrain) = &self.land else { return true };
        let (mut plants, mut is_done) = (room.plants, true);
        let (mut patches, mut tiles) = (std::mem::take(&mut self.patches), std::mem::take(&mut self.tiles));
        for patch in terrain.patches(eye) {
            self.patches
                .insert(patch, patches.remove(&patch).unwrap_or_else(|| Arc::new(terrain.mesh_of(patch))));
        }
        for (row, foliage) in terrain.foliage.iter().enumerate() {
            let Species { model, distance, .. } = &foliage.species;
            for tile in foliage.tiles_around(terrain, eye.xz()) {
                let grow = || {
                    is_done &= room.plots > 0;
                    room.plots = room.plots.saturating_sub(foliage.plots_per_tile());
                    is_done.then(|| Arc::new(model.scattered(foliage.plants_of(terrain, tile), *distance)))
                };
                if let Some(mesh) = (plants > 0).then(|| tiles.remove(&(row, tile)).or_else(grow)).flatten() {
                    plants = plants.saturating_sub(count_of(&mesh));
                    self.tiles.insert((row, tile), mesh);
                }
            }
        }
        is_done
    }

    fn make_batches(&mut self, owner: Owner, eye: Vec3, max_triangles: usize) {
        let (transform, camera) = (owner.transform, owner.transform.transform_point3(eye.as_dvec3()));
        let patch = |mesh| Batch { dressing: self.dressing.clone(), ..owner.batch(mesh, vec![transform]) };
        let mut batches = Vec::from_iter(self.patches.values().map(patch));
        let mut triangles_left = max_triangles;
        for (&(row, _), mesh) in &self.tiles {
            let (species, paint) = match &self.land {
                Land::Terrain(terrain) => (&terrain.foliage[row].species, Paint::default()),
                Land::Scatter(scatter) => (&scatter.species, owner.paint),
            };
            let reach = f64::from(species.distance * (1.0 + STRIDE_SHARE));
            let frames = mesh.tufts.iter().flat_map(|tufts| &tufts.frames).enumerate();
            let mut near = Vec::from_iter(frames.filter_map(|(index, frame)| {
                let frame = transform * frame.as_daffine3();
                let outside = (frame.translation - camera).abs() - frame.matrix3.abs() * DVec3::ONE;
                Some((outside.max(DVec3::ZERO).length(), index, frame)).filter(|it| it.0 <= reach)
            }));
            near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let each = mesh.tufts.as_ref().map_or(0, Tufts::size) * species.triangles();
            near.truncate(triangles_left / each.max(1));
            triangles_left -= near.len() * each;
            let mut grower = owner;
            grower.paint = paint;
            grower.style.casts_shadows &= species.casts_shadows;
            let mut batch = grower.batch(mesh, near.iter().map(|it| it.2).collect());
            // This is how `mesh.vert` knows a tuft, and which it is.
            batch.paints.iter_mut().zip(&near).for_each(|(rows, it)| rows[2][3] = -2.0 - it.1 as f32);
            batches.extend((!near.is_empty()).then_some(batch));
        }
        (self.batches, self.triangles) = (batches, max_triangles - triangles_left);
    }
}

fn count_of(mesh: &Mesh) -> usize {
    mesh.tufts.as_ref().map_or(0, |tufts| tufts.places.len())
        + mesh.primitives.iter().map(|it| it.triangles.len()).sum::<usize>()
}
