//! Block maps, as a merged mesh for each chunk. A map that stands still is not looked at again.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use moonlet_level::blocks::{Chunk, ChunkId, MergedChunk};
use moonlet_sim::{Blocks, Entity, World};

use crate::batches::{Batch, Owner};

/// For each map. Chunks are drawn from the camera outwards until these are spent.
const MAX_VERTICES: usize = 3_000_000;
/// What a chunk counts as besides its vertices, and what a block that is drawn as a copy does.
const CHUNK_COST: usize = 1000;
const COPY_COST: usize = 32;
/// In cells: how far the camera goes before the chunks of a map that does not fit are chosen again.
const STRIDE: f64 = 16.0;

#[derive(Default)]
pub(crate) struct Masonry(BTreeMap<Entity, DrawnMap>);

#[derive(Default)]
struct DrawnMap {
    /// The edition and the revision that it shows.
    version: [u64; 2],
    /// Where the camera was in the map's space, unless all chunks fit.
    chosen_from: Option<DVec3>,
    chunks: BTreeMap<ChunkId, DrawnChunk>,
    /// What the batches were made for.
    owner: Option<Owner>,
    batches: Vec<Batch>,
}

struct DrawnChunk {
    /// It and its neighbours as they were. Holding them makes a change copy them.
    sources: [Option<Arc<Chunk>>; 7],
    merged: MergedChunk,
    cost: usize,
}

impl Masonry {
    pub(crate) fn follow(&mut self, world: &World) {
        self.0.retain(|&entity, _| world.blocks(entity).is_ok() && world.is_shown(entity));
        for (entity, blocks) in world.block_maps().filter(|(entity, _)| world.is_shown(*entity)) {
            let Some(owner) = Owner::of(entity, world) else { continue };
            let map = self.0.entry(entity).or_default();
            let has_changed = map.choose_chunks(blocks, owner.eye(world));
            if map.owner.replace(owner) != Some(owner) || has_changed {
                map.batches = map.make_batches(&owner, blocks);
            }
        }
    }

    pub(crate) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.0.values().flat_map(|map| &map.batches)
    }
}

impl DrawnMap {
    /// Gives whether it had to.
    fn choose_chunks(&mut self, blocks: &Blocks, eye: DVec3) -> bool {
        let [edition, _] = self.version;
        if self.version == [blocks.edition, blocks.revision]
            && self.chosen_from.is_none_or(|it| it.distance(eye) < STRIDE)
        {
            return false;
        }
        let (grid, mut former) = (blocks.map.grid(), std::mem::take(&mut self.chunks));
        former.retain(|_, _| edition == blocks.edition);
        (self.version, self.chosen_from) = ([blocks.edition, blocks.revision], None);
        let mut nearest = Vec::from_iter(grid.chunks());
        nearest.sort_by_cached_key(|id| id.center().as_dvec3().distance(eye) as u64);
        let mut spent = 0;
        for id in nearest {
            if spent > MAX_VERTICES {
                self.chosen_from = Some(eye);
                break;
            }
            let sources = id.neighborhood().map(|id| grid.chunk(id).cloned());
            let addresses =
                |sources: &[Option<Arc<Chunk>>; 7]| sources.each_ref().map(|it| it.as_ref().map(Arc::as_ptr));
            let kept = former.remove(&id).filter(|chunk| addresses(&chunk.sources) == addresses(&sources));
            let chunk = kept.unwrap_or_else(|| {
                let merged = MergedChunk::new(grid, id, |kind| blocks.drawn(kind));
                let vertices = merged
                    .mesh
                    .iter()
                    .flat_map(|mesh| &mesh.primitives)
                    .map(|it| CHUNK_COST + it.positions.len());
                DrawnChunk {
                    sources,
                    cost: vertices.sum::<usize>() + COPY_COST * merged.copies.len(),
                    merged,
                }
            });
            spent += chunk.cost;
            self.chunks.insert(id, chunk);
        }
        true
    }

    fn make_batches(&self, owner: &Owner, blocks: &Blocks) -> Vec<Batch> {
        let (mut batches, mut copies) = (Vec::new(), BTreeMap::<u16, Vec<_>>::new());
        for (id, DrawnChunk { merged, .. }) in &self.chunks {
            let place = owner.transform * DAffine3::from_translation(id.center().as_dvec3());
            batches.extend(merged.mesh.as_ref().map(|mesh| owner.batch(mesh, vec![place])));
            merged
                .copies
                .iter()
                .for_each(|(kind, own)| copies.entry(*kind).or_default().push(place * own.as_daffine3()));
        }
        batches.extend(
            copies
                .into_iter()
                .filter_map(|(kind, places)| Some(owner.batch(&blocks.drawn(kind)?.mesh, places))),
        );
        batches
    }
}
