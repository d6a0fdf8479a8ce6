//! The triangles that can be seen and marked, whether or not they collide.

use glam::{DAffine3, DVec3, Vec3};
use moonlet_level::blocks::{BlockCollider, BlockKind, CHUNK_SIZE, Softness, center_of};
use moonlet_level::{Bounds, DEFAULT_LAYER_MASK, Mesh};
use rapier3d::parry::query::RayCast;
use rapier3d::parry::shape::Triangle;
use rapier3d::prelude::{Aabb, Ray};

use super::{Cell, Entity, World};

/// How many cells beyond its own a block's model is looked for.
const OVERHANG: f64 = 2.0;

/// One copy of a mesh.
pub(crate) struct Surface<'a> {
    pub(crate) entity: Entity,
    pub(crate) cell: Option<Cell>,
    mesh: Option<&'a Mesh>,
    /// A terrain has no mesh, but gives the triangles that are near.
    ground: Vec<[Vec3; 3]>,
    transform: DAffine3,
}

impl Surface<'_> {
    /// Counter-clockwise, in the space that `frame` leads to from the world.
    pub(crate) fn triangles(&self, frame: DAffine3) -> impl Iterator<Item = [Vec3; 3]> {
        let place = (frame * self.transform).as_affine3a();
        let order = if place.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let ground =
            self.ground.iter().map(move |corners| order.map(|at| place.transform_point3(corners[at])));
        ground.chain(self.mesh.iter().flat_map(|mesh| &mesh.primitives).flat_map(move |primitive| {
            let corner = move |index: u32| place.transform_point3(primitive.positions[index as usize]);
            primitive.triangles.iter().map(move |corners| order.map(|at| corner(corners[at])))
        }))
    }
}

impl World {
    /// The first front face along a ray: whose it is, how far, and its normal.
    pub(crate) fn sight(
        &self,
        origin: DVec3,
        direction: Vec3,
        reach: f32,
        excluded: &[Entity],
    ) -> Option<(Surface<'_>, f32, Vec3)> {
        let ray = Ray::new(Vec3::ZERO, direction);
        let is_crossed = |it: Bounds| {
            Aabb::new((it.min - origin).as_vec3() - 1e-3, (it.max - origin).as_vec3() + 1e-3)
                .intersects_local_ray(&ray, reach)
        };
        let meet = |[a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a).try_normalize().filter(|it| it.dot(direction) < 0.0)?;
            Some((Triangle::new(a, b, c).cast_local_ray(&ray, reach, false)?, normal))
        };
        let hits = self.surfaces(&is_crossed, excluded).into_iter().filter_map(|surface| {
            let hits = surface.triangles(DAffine3::from_translation(-origin)).filter_map(meet);
            let (distance, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
            Some((surface, distance, normal))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.entity.cmp(&b.0.entity)))
    }

    /// Those whose box passes a test. What bends, or is drawn over the scene, takes no marks.
    pub(crate) fn surfaces(&self, is_near: &dyn Fn(Bounds) -> bool, excluded: &[Entity]) -> Vec<Surface<'_>> {
        let counts = |entity| {
            let style = self.style(entity);
            self.is_shown(entity)
                && style.group == 0
                && style.layer_mask & DEFAULT_LAYER_MASK != 0
                && !self.lineage(entity).any(|it| excluded.contains(&it))
        };
        let (mut surfaces, is_in) = (Vec::new(), |it: &Surface| {
            it.mesh.and_then(|mesh| mesh.bounds).is_some_and(|own| is_near(own.transformed(&it.transform)))
        });
        for (entity, info) in
            self.motions.iter().zip(&self.infos).filter_map(|(it, info)| Some((it.entity, info.as_ref()?)))
        {
            let shape = info.shape.as_ref().filter(|it| it.deformation.is_none() && !info.is_decal);
            let shape = shape.filter(|_| info.block.as_ref().is_none_or(|block| takes_marks(&block.kind)));
            let Some((shape, transform)) =
                shape.and_then(|it| Some((it, self.world_transform(entity).ok()?)))
            else {
                continue;
            };
            let copies = shape.placements(&transform).map(|transform| Surface {
                entity,
                cell: None,
                mesh: Some(&shape.mesh),
                ground: Vec::new(),
                transform,
            });
            surfaces.extend(copies.filter(|it| is_in(it) && counts(entity)));
        }
        for (map, blocks) in self.block_maps().filter(|(entity, _)| counts(*entity)) {
            let (grid, whole) = (blocks.map.grid(), self.world_transform(map).unwrap_or_default());
            let half = CHUNK_SIZE.as_dvec3() / 2.0 + OVERHANG;
            let around =
                |center: DVec3| Bounds { min: center - half, max: center + half }.transformed(&whole);
            let near = grid.chunks().filter(|id| is_near(around(id.center().as_dvec3())));
            let copies = near.flat_map(|id| grid.blocks_in(id)).filter_map(|(at, block)| {
                let mesh = &blocks.unbound(block.kind).filter(|kind| takes_marks(kind))?.mesh;
                let own =
                    DAffine3::from_mat3_translation(block.turn.matrix().as_dmat3(), center_of(at).as_dvec3());
                Some(Surface {
                    entity: map,
                    cell: Some(Cell { map, at }),
                    mesh: Some(mesh),
                    ground: Vec::new(),
                    transform: whole * own,
                })
            });
            surfaces.extend(copies.filter(is_in));
        }
        for (entity, terrain) in self.terrains().filter(|(entity, _)| counts(*entity)) {
            let transform = self.world_transform(entity).unwrap_or_default();
            let ground = terrain.triangles_near(&|own| is_near(own.transformed(&transform)));
            surfaces.push(Surface { entity, cell: None, mesh: None, ground, transform });
        }
        surfaces
    }

    /// Whether the block in a cell takes decals.
    pub(crate) fn takes_marks(&self, cell: Cell) -> bool {
        self.blocks(cell.map).ok().and_then(|it| it.get(cell.at)).is_some_and(|(kind, _)| takes_marks(kind))
    }
}

/// A shot goes through the ladders and the blocks with no collider.
fn takes_marks(BlockKind { name, .. }: &BlockKind) -> bool {
    name.softness == Softness::Hard
        && !name.is_special()
        && ![BlockCollider::Ladder, BlockCollider::None].contains(&name.collider)
}
