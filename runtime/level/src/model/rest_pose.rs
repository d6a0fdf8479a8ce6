//! Applies morph weights and skins as the file has them before any clip plays.

use glam::{Mat3, Mat4, Vec3};
use gltf::json::mesh::{MorphTarget, Semantic};

use super::primitive::Attributes;
use super::{Imported, Primitive, refuse};

pub(super) struct RestPose<'a> {
    pub(super) morph_weights: &'a [f32],
    /// For each joint, the transform from the mesh's bind space to its node's space.
    pub(super) joints: Option<Vec<Mat4>>,
}

impl RestPose<'_> {
    pub(super) fn apply(&self, attributes: &Attributes, primitive: &mut Primitive) -> Imported<()> {
        self.morph(attributes, primitive)?;
        if let Some(joints) = &self.joints {
            skin(joints, attributes, primitive)?;
        }
        if primitive.positions.iter().all(|position| position.is_finite()) {
            Ok(())
        } else {
            Err(refuse("its skin or morph weights move a vertex to infinity"))
        }
    }

    fn morph(&self, attributes: &Attributes, primitive: &mut Primitive) -> Imported<()> {
        let targets = attributes.source.targets.iter().flatten();
        attributes.document.charge(targets.clone().count(), size_of::<MorphTarget>())?;
        for (target, &weight) in targets.zip(self.morph_weights).filter(|(_, weight)| **weight != 0.0) {
            for (values, offsets) in
                [(&mut primitive.positions, target.positions), (&mut primitive.normals, target.normals)]
            {
                for (value, offset) in values.iter_mut().zip(attributes.read::<Vec3, 3>(offsets)?) {
                    *value += offset * weight;
                }
            }
        }
        Ok(())
    }
}

fn skin(joints: &[Mat4], attributes: &Attributes, primitive: &mut Primitive) -> Imported<()> {
    let document = attributes.document;
    let count = primitive.positions.len();
    document.charge(count, size_of::<(Mat4, f32)>())?;
    let mut blends = vec![(Mat4::ZERO, 0.0); count];
    let mut first_joints = Vec::new();
    // Each set holds four more influences.
    let sets = (0..)
        .map_while(|set| attributes.find(Semantic::Joints(set)).zip(attributes.find(Semantic::Weights(set))));
    for (joint_accessor, weight_accessor) in sets {
        let indices = document.indices::<4>(joint_accessor, attributes.vertices, joints.len(), "joints")?;
        if first_joints.is_empty() {
            first_joints.extend(indices.iter().map(|&[first, ..]| first as usize));
        }
        let weights = attributes.read::<[f32; 4], 4>(Some(weight_accessor))?;
        for ((blend, total), (indices, weights)) in blends.iter_mut().zip(indices.iter().zip(weights)) {
            for (&joint, weight) in indices.iter().zip(weights) {
                *blend += joints[joint as usize] * weight;
                *total += weight;
            }
        }
    }
    for (vertex, ((blend, total), first_joint)) in blends.into_iter().zip(first_joints).enumerate() {
        // As in Blender, a vertex without weights follows the first joint that it names.
        let blend = if total > 0.0 { blend * total.recip() } else { joints[first_joint] };
        let axes = Mat3::from_mat4(blend);
        primitive.positions[vertex] = axes * primitive.positions[vertex] + blend.w_axis.truncate();
        if let Some(normal) = primitive.normals.get_mut(vertex) {
            *normal = axes.inverse().transpose() * *normal;
        }
        if let Some(tangent) = primitive.tangents.get_mut(vertex) {
            *tangent = (axes * tangent.truncate()).normalize_or(Vec3::X).extend(tangent.w);
        }
    }
    Ok(())
}
