//! Geometry, ready to draw or measure.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, Vec2, Vec3, Vec4};

use super::{Deformation, Influences, Material, MorphOffset};
use crate::Bounds;
use crate::terrain::Tufts;

/// Vertices and triangles of one material. Each attribute is empty or as long as `positions`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Primitive {
    /// Only those that the file's triangles, lines or points use.
    pub positions: Vec<Vec3>,
    /// Of unit length, and never missing from triangles.
    pub normals: Vec<Vec3>,
    /// With handedness in `w`. Present when the material has a normal map that UVs can reach.
    pub tangents: Vec<Vec4>,
    /// The first two UV sets.
    pub uvs: [Vec<Vec2>; 2],
    /// Linear, with alpha.
    pub colors: Vec<Vec4>,
    /// Counter-clockwise. Points and lines have none.
    pub triangles: Vec<[u32; 3]>,
    /// Matt grey where the file names none.
    pub material: Arc<Material>,
    /// For each vertex, if it has a skin.
    pub influences: Vec<Influences>,
    /// In the order of their vertices.
    pub morphs: Vec<MorphOffset>,
    /// Whether the normals are only those of its faces, and so wrong once it bends.
    pub is_flat: bool,
    /// How many of `triangles` are an earlier one turned over.
    pub(super) back_faces: usize,
}

/// Geometry that any number of entities can share.
#[derive(Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// One for each material, as a rule.
    pub primitives: Vec<Primitive>,
    /// Around all its vertices, in its own space.
    pub bounds: Option<Bounds>,
    /// Its copies, if it is [scattered](Self::scattered).
    pub tufts: Option<Tufts>,
}

impl Mesh {
    pub(crate) fn new(primitives: Vec<Primitive>) -> Self {
        let positions = primitives.iter().flat_map(|primitive| &primitive.positions);
        Self {
            bounds: Bounds::around(positions.map(|position| position.as_dvec3())),
            primitives,
            tufts: None,
        }
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.primitives.iter().map(|primitive| primitive.positions.len()).sum()
    }

    /// Whether no vertex lies at infinity, or at NaN.
    pub(crate) fn is_finite(&self) -> bool {
        self.primitives.iter().flat_map(|primitive| &primitive.positions).all(|position| position.is_finite())
    }
}

/// An entity's use of a mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shape {
    /// Skins and morphs are already applied, at rest.
    pub mesh: Arc<Mesh>,
    /// What moves it from there.
    pub deformation: Option<Arc<Deformation>>,
    /// Where to draw copies, in the entity's space, in place of the one at its origin.
    pub instances: Option<Arc<[Affine3A]>>,
    /// Whether it blocks light.
    pub casts_shadows: bool,
}

impl From<Arc<Mesh>> for Shape {
    fn from(mesh: Arc<Mesh>) -> Self {
        Self { mesh, deformation: None, instances: None, casts_shadows: true }
    }
}

impl Shape {
    /// The world transform of each copy, for an entity at `transform`.
    pub fn placements<'a>(&'a self, transform: &'a DAffine3) -> impl Iterator<Item = DAffine3> + 'a {
        let copies = self.instances.iter().flat_map(|instances| instances.iter());
        let copies = copies.map(|instance| *transform * instance.as_daffine3());
        self.instances.is_none().then_some(*transform).into_iter().chain(copies)
    }

    /// The triangles of all its copies. As in Blender, the two sides of the same three vertices are one.
    pub fn triangle_count(&self) -> u64 {
        let faces = |primitive: &Primitive| primitive.triangles.len().saturating_sub(primitive.back_faces);
        let each: usize = self.mesh.primitives.iter().map(faces).sum();
        each as u64 * self.instances.as_ref().map_or(1, |instances| instances.len() as u64)
    }

    /// The exact box around its vertices, for an entity at `transform`. This visits each of them.
    pub fn exact_bounds(&self, transform: &DAffine3) -> Option<Bounds> {
        let around = |placement: DAffine3| {
            let positions = self.mesh.primitives.iter().flat_map(|primitive| &primitive.positions);
            Bounds::around(positions.map(|position| placement.transform_point3(position.as_dvec3())))
        };
        self.placements(transform).filter_map(around).reduce(Bounds::union)
    }

    /// A box that holds it, for an entity at `transform`. Quick, but loose when it is turned.
    pub fn loose_bounds(&self, transform: &DAffine3) -> Option<Bounds> {
        let bounds = self.mesh.bounds?;
        self.placements(transform).map(|placement| bounds.transformed(&placement)).reduce(Bounds::union)
    }
}
