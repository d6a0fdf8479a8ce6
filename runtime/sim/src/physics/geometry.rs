//! The meshes that colliders are fitted to.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, Mat3, Vec3};
use moonlet_level::{Bounds, Mesh};

use crate::fields::bounded;
use crate::{Entity, Fault, World};

/// Meshes, each with its place in one entity's space, and the descendants that they are from, with theirs.
#[derive(Default)]
pub(super) struct Geometry(Vec<(Arc<Mesh>, Affine3A)>, Vec<(Entity, DAffine3)>);

impl Geometry {
    /// The entity's own mesh, and those of the descendants that are no objects in their own right.
    pub(super) fn owned_by(world: &World, entity: Entity) -> Self {
        Self::gather(world, entity, |part| is_owned(world, part))
    }

    fn gather(world: &World, root: Entity, includes: impl Fn(Entity) -> bool) -> Self {
        let mut geometry = Self::default();
        let mut pending = vec![(root, DAffine3::IDENTITY)];
        while let Some((entity, transform)) = pending.pop() {
            geometry.add(world, root, (entity, transform));
            let children = world.children(entity).filter(|&child| includes(child));
            pending.extend(
                children.filter_map(|it| Some((it, transform * world.pose(it).ok()?.to_transform()))),
            );
        }
        geometry
    }

    /// As it was gathered when these were its [`parts`](Self::parts).
    pub(super) fn of_parts(
        world: &World,
        root: Entity,
        parts: impl Iterator<Item = (Entity, DAffine3)>,
    ) -> Self {
        let mut geometry = Self::default();
        [(root, DAffine3::IDENTITY)]
            .into_iter()
            .chain(parts)
            .for_each(|part| geometry.add(world, root, part));
        geometry
    }

    fn add(&mut self, world: &World, root: Entity, (entity, transform): (Entity, DAffine3)) {
        if let Some(shape) = world.info(entity).ok().and_then(|info| info.shape.as_ref()) {
            let placements = shape.placements(&transform).map(|placement| placement.as_affine3a());
            self.0.extend(placements.filter(Affine3A::is_finite).map(|it| (shape.mesh.clone(), it)));
            self.1.extend((entity != root && transform.is_finite()).then_some((entity, transform)));
        }
    }

    pub(super) fn parts(&self) -> &[(Entity, DAffine3)] {
        &self.1
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        let around = |(mesh, placement): &(Arc<Mesh>, Affine3A)| {
            let is_unturned = (0..3).all(|axis| {
                placement.matrix3.col(axis).abs().element_sum() == placement.matrix3.col(axis)[axis].abs()
            });
            if is_unturned {
                return Some(mesh.bounds?.transformed(&placement.as_daffine3()));
            }
            let positions = mesh.primitives.iter().flat_map(|primitive| &primitive.positions);
            Bounds::around(
                positions.map(|&position| bounded(placement.transform_point3(position)).as_dvec3()),
            )
        };
        self.0.iter().filter_map(around).reduce(Bounds::union)
    }

    /// The middle and the sides of its bounds.
    pub(super) fn extent(&self) -> Option<(Vec3, Vec3)> {
        self.bounds()
            .map(|bounds| (bounded(bounds.center().as_vec3()), bounded((bounds.max - bounds.min).as_vec3())))
    }

    /// The mesh, if this is one mesh at the origin, which others may then share a shape with.
    pub(super) fn sole_mesh(&self) -> Option<&Arc<Mesh>> {
        match &*self.0 {
            [(mesh, placement)] if *placement == Affine3A::IDENTITY => Some(mesh),
            _ => None,
        }
    }

    pub(super) fn vertex_count(&self) -> usize {
        let primitives = self.0.iter().flat_map(|(mesh, _)| &mesh.primitives);
        primitives.map(|primitive| primitive.positions.len()).sum()
    }

    /// All its vertices after `stretch`, and the triangles among them that have an area.
    pub(super) fn triangles(&self, stretch: Mat3) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for (mesh, placement) in &self.0 {
            let placement = Affine3A::from_mat3(stretch) * *placement;
            let order = if placement.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
            for primitive in &mesh.primitives {
                let first = vertices.len() as u32;
                vertices
                    .extend(primitive.positions.iter().map(|&it| bounded(placement.transform_point3(it))));
                triangles
                    .extend(primitive.triangles.iter().map(|corners| order.map(|at| first + corners[at])));
            }
        }
        triangles.retain(|corners| {
            let [a, b, c] = corners.map(|index| vertices[index as usize]);
            (b - a).cross(c - a).length_squared().is_normal()
        });
        (vertices, triangles)
    }
}

/// Whether the entity is a mere part of its parent.
pub(crate) fn is_owned(world: &World, entity: Entity) -> bool {
    world.info(entity).is_ok_and(|info| !info.keeps_own_meshes && info.components.is_empty())
}

impl World {
    /// The box in the entity's own space around its mesh and all those below it.
    pub fn local_bounds(&self, entity: Entity) -> Result<Option<Bounds>, Fault> {
        self.info(entity).map(|_| Geometry::gather(self, entity, |_| true).bounds())
    }
}
