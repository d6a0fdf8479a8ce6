//! Skins and morphs: how they are read, and what they make of a mesh.

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3, Vec3A};
use gltf::json::mesh::{MorphTarget, Semantic};

use super::primitive::Attributes;
use super::{Imported, Mesh, Primitive};
use crate::{Bounds, Text};

/// The most joints that move one vertex. The lightest of any more are dropped.
pub(super) const MAX_INFLUENCES: usize = 8;

/// The joints that move a vertex, heaviest first. The weights add up to 1.
pub type Influences = [(u32, f32); MAX_INFLUENCES];

/// What one morph adds to one vertex at a weight of 1.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MorphOffset {
    /// Which of the primitive's.
    pub vertex: u32,
    /// Which of the mesh's.
    pub morph: u32,
    /// In the mesh's space.
    pub position: Vec3,
    /// The same.
    pub normal: Vec3,
}

/// A mesh that joints or morphs change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Deformation {
    /// Before either is applied.
    pub mesh: Arc<Mesh>,
    /// None for a mesh with no skin.
    pub joints: Vec<Joint>,
    /// The morphs' names, which are their numbers where the file has none.
    pub morphs: Vec<Text>,
    /// One for each morph, before any clip or script sets it.
    pub weights: Vec<f32>,
}

/// One bone of a skin.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Joint {
    /// The id of its entity, unless that is in no scene.
    pub id: Option<Text>,
    /// From the mesh's space to the joint's.
    pub inverse_bind: Affine3A,
    /// From the mesh's space to its entity's, before anything moves.
    pub at_rest: Affine3A,
    /// Its index in the file's nodes, and then in the model's.
    pub(crate) node: Option<usize>,
}

impl Mesh {
    /// Around the vertices that each joint moves, with room for every morph at full weight.
    /// A mesh with no joints has one box for all.
    pub fn bounds_by_joint(&self, joints: usize) -> Vec<Option<Bounds>> {
        let mut all: Vec<Option<Bounds>> = vec![None; joints.max(1)];
        for primitive in &self.primitives {
            let mut reaches = vec![Vec3::ZERO; primitive.positions.len()];
            primitive.morphs.iter().for_each(|it| reaches[it.vertex as usize] += it.position.abs());
            for (vertex, (&position, reach)) in primitive.positions.iter().zip(reaches).enumerate() {
                let own = Bounds { min: (position - reach).as_dvec3(), max: (position + reach).as_dvec3() };
                let influences = primitive.influences.get(vertex).map_or(&[(0, 1.0)][..], |it| it);
                for &(joint, _) in influences.iter().filter(|(_, weight)| *weight > 0.0) {
                    if let Some(bounds) = all.get_mut(joint as usize) {
                        *bounds = Some(bounds.map_or(own, |bounds| bounds.union(own)));
                    }
                }
            }
        }
        all
    }

    /// A still copy. `joints` lead from the mesh's space to where each joint puts it.
    pub fn posed(&self, joints: &[Affine3A], weights: &[f32]) -> Self {
        Self::new(self.primitives.iter().map(|primitive| primitive.posed(joints, weights)).collect())
    }
}

impl Primitive {
    fn posed(&self, joints: &[Affine3A], weights: &[f32]) -> Self {
        let mut posed = Self { influences: Vec::new(), morphs: Vec::new(), ..self.clone() };
        for offset in &self.morphs {
            let (vertex, weight) =
                (offset.vertex as usize, weights.get(offset.morph as usize).unwrap_or(&0.0));
            posed.positions[vertex] += offset.position * weight;
            if let Some(normal) = posed.normals.get_mut(vertex) {
                *normal += offset.normal * weight;
            }
        }
        for (vertex, influences) in self.influences.iter().enumerate() {
            let (mut axes, mut origin) = (Mat3A::ZERO, Vec3A::ZERO);
            for (joint, weight) in influences.iter().filter_map(|it| Some((joints.get(it.0 as usize)?, it.1)))
            {
                (axes, origin) = (axes + joint.matrix3 * weight, origin + joint.translation * weight);
            }
            posed.positions[vertex] = axes * posed.positions[vertex] + Vec3::from(origin);
            if let Some(normal) = posed.normals.get_mut(vertex) {
                *normal = axes.inverse().transpose() * *normal;
            }
            if let Some(tangent) = posed.tangents.get_mut(vertex) {
                *tangent = (axes * tangent.truncate()).normalize_or(Vec3::X).extend(tangent.w);
            }
        }
        posed.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        posed
    }
}

/// Only the vertices that each morph moves, in the order of the vertices.
pub(super) fn read_morphs(attributes: &Attributes) -> Imported<Vec<MorphOffset>> {
    let (targets, mut offsets) = (attributes.source.targets.as_deref().unwrap_or_default(), Vec::new());
    attributes.document.charge(targets.len(), size_of::<MorphTarget>())?;
    for (target, morph) in targets.iter().zip(0..) {
        let positions = attributes.read::<Vec3, 3>(target.positions)?;
        let normals = attributes.read::<Vec3, 3>(target.normals)?;
        let offset = |vertex: usize| {
            let [position, normal] =
                [&positions, &normals].map(|it| it.get(vertex).copied().unwrap_or_default());
            ([position, normal] != [Vec3::ZERO; 2]).then_some(MorphOffset {
                vertex: vertex as u32,
                morph,
                position,
                normal,
            })
        };
        let moved = (0..positions.len().max(normals.len())).filter_map(offset);
        attributes.document.charge(moved.clone().count(), size_of::<MorphOffset>())?;
        offsets.extend(moved);
    }
    offsets.sort_by_key(|offset| offset.vertex);
    Ok(offsets)
}

/// For a skin of this many joints.
pub(super) fn read_influences(attributes: &Attributes, joints: usize) -> Imported<Vec<Influences>> {
    let (document, mut all) = (attributes.document, Vec::<Influences>::new());
    // Each set holds four more.
    let sets = (0..)
        .map_while(|set| attributes.find(Semantic::Joints(set)).zip(attributes.find(Semantic::Weights(set))));
    for (joint_accessor, weight_accessor) in sets {
        let indices = document.indices::<4>(joint_accessor, attributes.vertices, joints, "joints")?;
        let weights = attributes.read::<[f32; 4], 4>(Some(weight_accessor))?;
        if all.is_empty() {
            document.charge(indices.len(), size_of::<Influences>())?;
            all.extend(indices.iter().map(|&[first, ..]| [(first, 0.0); MAX_INFLUENCES]));
        }
        for (influences, (indices, weights)) in all.iter_mut().zip(indices.into_iter().zip(weights)) {
            for (joint, weight) in indices.into_iter().zip(weights) {
                if let Some(place) = influences.iter().position(|(_, lighter)| *lighter < weight) {
                    influences[place..].rotate_right(1);
                    influences[place] = (joint, weight);
                }
            }
        }
    }
    for influences in &mut all {
        // As in Blender, a vertex without weights follows the first joint that it names.
        if influences[0].1 == 0.0 {
            influences[0].1 = 1.0;
        }
        let total: f64 = influences.iter().map(|(_, weight)| f64::from(*weight)).sum();
        influences.iter_mut().for_each(|(_, weight)| *weight = (f64::from(*weight) / total) as f32);
    }
    Ok(all)
}
