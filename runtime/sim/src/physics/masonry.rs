//! A block map in the solver: a few merged shapes for each chunk, all on the map's own body.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{Mat3, Vec3};
use moonlet_level::blocks::{ChunkId, Turn, cell_at, center_of};
use rapier3d::math::Pose;
use rapier3d::prelude::{Aabb, Collider, ColliderHandle, ColliderSet, SharedShape};

use super::block_shapes::{Firmness, Slabs, Span, WHOLE_HEIGHT, cuboid, joined, parts_of, slab_of};
use super::{Physics, Space, entity_in};
use crate::world::Blocks;
use crate::{Cell, Entity, World};

/// Beyond this many, chunks are made again at once, and so within the budget of the script that changed them.
const MAX_STALE_CHUNKS: usize = 8;
/// A block with more shapes is a piece of its own, so that no chunk is slow to make.
const MAX_MERGED_PARTS: usize = 2;
/// How far from a shape a point on it may be found, in metres.
const SLACK: f32 = 0.02;

/// Shapes that are this near to a point meet there. The step that tests its normal is longer. In metres.
const SEAM_WIDTH: f32 = 0.002;
const SEAM_STEP: f32 = 0.2;

/// One of the solver's colliders, among those of a chunk.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Merged(Firmness),
    Alone(Firmness, [i32; 3]),
}

impl Piece {
    fn firmness(self) -> Firmness {
        let (Self::Merged(firmness) | Self::Alone(firmness, _)) = self;
        firmness
    }
}

/// A piece's place in the body, its shape, and the cells of each of its parts.
type Made = (Vec3, SharedShape, Vec<Span>);

/// The makings of a merged piece.
#[derive(Default)]
struct Merging {
    /// By the bits of their heights.
    slabs: BTreeMap<[u32; 2], Slabs>,
    parts: Vec<(Pose, SharedShape)>,
    spans: Vec<Span>,
}

#[derive(Default)]
pub(super) struct Masonry {
    /// The sides of a cell.
    scale: Vec3,
    pieces: BTreeMap<ChunkId, BTreeMap<Piece, ColliderHandle>>,
    spans: HashMap<ColliderHandle, Vec<Span>>,
    /// Shared by all blocks of one kind and turn.
    shapes: BTreeMap<(u16, Turn), Option<SharedShape>>,
}

impl Physics<'_> {
    /// Gives a body that has just entered the solver the shapes of its map, if it has one.
    pub(super) fn lay_map(&mut self, entity: Entity) {
        let Some((body, blocks)) = self.space.bodies.get_mut(&entity).zip(self.world.maps.get(&entity))
        else {
            return;
        };
        let scale =
            body.stretch.map_or(Vec3::ONE, |axes| Vec3::new(axes.x_axis.x, axes.y_axis.y, axes.z_axis.z));
        body.masonry = Some(Box::new(Masonry { scale, ..Masonry::default() }));
        blocks
            .map
            .grid()
            .chunks()
            .for_each(|id| self.space.lay_chunk(entity, blocks, id).unwrap_or_default());
    }

    /// For after any of a map's blocks may have changed.
    pub(crate) fn renew_map(&mut self, entity: Entity) {
        self.rebuild(entity);
    }

    /// For after one has.
    pub(crate) fn renew_cell(&mut self, Cell { map, at }: Cell) {
        self.space.stale_chunks.insert((map, ChunkId::of(at)));
        if self.space.stale_chunks.len() > MAX_STALE_CHUNKS {
            self.lay_stale_chunks();
        }
    }

    pub(super) fn lay_stale_chunks(&mut self) {
        for (entity, id) in std::mem::take(&mut self.space.stale_chunks) {
            self.world
                .maps
                .get(&entity)
                .and_then(|blocks| self.space.lay_chunk(entity, blocks, id))
                .unwrap_or_default();
        }
    }
}

impl Space {
    fn lay_chunk(&mut self, entity: Entity, blocks: &Blocks, id: ChunkId) -> Option<()> {
        let parent = self.bodies.get(&entity)?.handle?;
        let mut masonry = self.bodies.get_mut(&entity)?.masonry.take()?;
        let (body, solver) = (self.bodies.get(&entity)?, &mut self.solver);
        let (mut former, mut laid) = (masonry.pieces.remove(&id).unwrap_or_default(), BTreeMap::new());
        for (piece, (place, shape, spans)) in masonry.make_pieces(blocks, id) {
            // Adding or removing a collider has the solver look at all those of its body.
            let kept =
                former.remove(&piece).inspect(|&handle| solver.colliders[handle].set_shape(shape.clone()));
            let Some(handle) = kept.or_else(|| {
                let mut own = body.colliders.iter().filter_map(|&id| Some((id, self.colliders.get(id.0)?)));
                let (id, collider) = own.find(|(_, it)| it.firmness == Some(piece.firmness()))?;
                Some(solver.insert_collider(
                    collider.builder(body, id, Pose::from_translation(place), shape),
                    Some(parent),
                ))
            }) else {
                continue;
            };
            // A query must find it before the next step. That of a new body finds all its shapes anyway.
            if body.live_since != self.steps || !self.unindexed.contains(&entity) {
                let bounds = solver.colliders[handle]
                    .compute_broad_phase_aabb(&solver.integration_parameters, &solver.bodies);
                solver.broad_phase.set_aabb(&solver.integration_parameters, handle, bounds);
            }
            masonry.spans.insert(handle, spans);
            laid.insert(piece, handle);
        }
        for handle in former.into_values() {
            masonry.spans.remove(&handle);
            solver.remove_collider(handle);
            self.removed_shapes += 1;
        }
        masonry.pieces.extend((!laid.is_empty()).then_some((id, laid)));
        self.bodies.get_mut(&entity)?.masonry = Some(masonry);
        Some(())
    }

    /// The cell that has a point on one of the solver's colliders.
    pub(super) fn cell_of(&self, world: &World, handle: ColliderHandle, point: Vec3) -> Option<Cell> {
        let collider = self.solver.colliders.get(handle)?;
        let map = entity_in(collider.user_data);
        let Some(masonry) = self.bodies.get(&map)?.masonry.as_ref() else {
            return world.info(map).ok()?.block.as_ref().map(|block| block.cell);
        };
        let (spans, local) =
            (masonry.spans.get(&handle)?, collider.position().inverse_transform_point(point));
        let part = match collider.shape().as_compound().filter(|_| spans.len() > 1) {
            None => 0,
            Some(compound) => {
                let near = Aabb::from_half_extents(local, Vec3::splat(SLACK));
                let distance = |&part: &u32| {
                    compound.shapes()[part as usize].1.distance_to_point(
                        &compound.shapes()[part as usize].0,
                        local,
                        true,
                    )
                };
                compound.bvh().intersect_aabb(&near).min_by(|a, b| distance(a).total_cmp(&distance(b)))?
            }
        };
        let [first, last] = spans.get(part as usize)?.map(|cell| cell.as_ivec3());
        let in_body = local + collider.position_wrt_parent()?.translation;
        Some(Cell { map, at: cell_at(in_body / masonry.scale).clamp(first, last) })
    }
}

impl Masonry {
    /// Whether a contact is with an edge or a face that a neighbouring shape covers. A body would trip on it.
    pub(super) fn is_at_seam(
        &self,
        colliders: &ColliderSet,
        own: &Collider,
        point: Vec3,
        normal: Vec3,
    ) -> bool {
        let (place, origin) =
            (own.position(), own.position_wrt_parent().map_or(Vec3::ZERO, |it| it.translation));
        let (point, normal) = (place.inverse_transform_point(point), place.rotation.inverse() * normal);
        let mut chunks = Vec::from_iter((0..8).map(|corner| {
            let side =
                Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -SEAM_WIDTH } else { SEAM_WIDTH }));
            ChunkId::of(cell_at((origin + point + side) / self.scale))
        }));
        chunks.sort_unstable();
        chunks.dedup();
        let (mut touching, mut is_covered) = (0, false);
        for piece in chunks
            .iter()
            .filter_map(|id| self.pieces.get(id))
            .flatten()
            .filter(|(piece, _)| piece.firmness() != Firmness::Ladder)
        {
            let Some((piece, whole)) =
                colliders.get(*piece.1).and_then(|it| Some((it, it.shape().as_compound()?)))
            else {
                continue;
            };
            let point =
                point + (origin - piece.position_wrt_parent().map_or(Vec3::ZERO, |it| it.translation));
            for index in whole.bvh().intersect_aabb(&Aabb::from_half_extents(point, Vec3::splat(SEAM_WIDTH)))
            {
                let (pose, part) = &whole.shapes()[index as usize];
                if part.distance_to_point(pose, point, true) < SEAM_WIDTH {
                    touching += 1;
                    // Out of a true surface, a step along the normal gets that far from everything.
                    is_covered |=
                        part.distance_to_point(pose, point + normal * SEAM_STEP, true) < 0.999 * SEAM_STEP;
                }
            }
        }
        touching > 1 && is_covered
    }

    fn make_pieces(&mut self, blocks: &Blocks, id: ChunkId) -> Vec<(Piece, Made)> {
        let (scale, first) = (self.scale, id.first_cell());
        let (origin, mut pieces) = (id.center() * scale, Vec::new());
        let mut merged: [Merging; 4] = Default::default();
        for (cell, block) in blocks.map.grid().blocks_in(id) {
            let Some(kind) = blocks.unbound(block.kind) else { continue };
            let (firmness, place, span) =
                (Firmness::of(kind), center_of(cell) * scale, [cell.as_i16vec3(); 2]);
            let Merging { slabs, parts, spans } = &mut merged[firmness as usize];
            if let Some(heights) = slab_of(&kind.solid, block.turn.matrix()) {
                slabs.entry(heights.map(f32::to_bits)).or_default().insert(cell - first);
                continue;
            }
            let make = || joined(parts_of(&kind.solid, Mat3::from_diagonal(scale) * block.turn.matrix()));
            let Some(shape) = self.shapes.entry((block.kind, block.turn)).or_insert_with(make) else {
                continue;
            };
            match shape.as_compound().map(|it| it.shapes()).filter(|own| own.len() <= MAX_MERGED_PARTS) {
                Some(own) => {
                    parts.extend(own.iter().map(|(pose, part)| {
                        (Pose::from_translation(pose.translation + place - origin), part.clone())
                    }));
                    spans.resize(parts.len(), span);
                }
                None => {
                    pieces.push((Piece::Alone(firmness, cell.into()), (place, shape.clone(), vec![span])))
                }
            }
        }
        for (firmness, Merging { slabs, mut parts, mut spans }) in Firmness::ALL.into_iter().zip(merged) {
            for (heights, cells) in slabs.into_iter().map(|(bits, cells)| (bits.map(f32::from_bits), cells)) {
                for [low, high] in cells
                    .into_boxes(heights == WHOLE_HEIGHT)
                    .into_iter()
                    .map(|it| it.map(|cell| first + cell))
                {
                    let corners = [
                        center_of(low) + Vec3::new(-0.5, heights[0], 0.5),
                        center_of(high) + Vec3::new(0.5, heights[1], -0.5),
                    ];
                    parts.push(cuboid(corners.map(|corner| corner * scale - origin)));
                    spans.push([low.as_i16vec3(), high.as_i16vec3()]);
                }
            }
            pieces.extend(joined(parts).map(|shape| (Piece::Merged(firmness), (origin, shape, spans))));
        }
        pieces
    }
}

/// The chunks whose shapes are out of date, each with its map.
pub(super) type StaleChunks = BTreeSet<(Entity, ChunkId)>;
