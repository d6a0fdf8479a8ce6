//! Flattens parts into one mesh for each material.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, Vec2, Vec4};

use super::{Part, Seat};
use crate::{LevelEntity, Mesh, Pose, Primitive, Shape, Text};

/// Instances can make a small file into any number.
pub(super) const MAX_VERTICES: usize = 8_000_000;

/// `rearranged` names a part that the row has moved.
pub(super) fn refusal(parts: &[Part], rearranged: Option<Text>) -> Option<String> {
    let has_skin =
        |part: &Part| part.entity.shape.as_ref()?.deformation.as_ref().map(|it| !it.joints.is_empty());
    let first = |test: &dyn Fn(&Part) -> bool, reason: &str| {
        parts.iter().find(|part| test(part)).map(|part| format!("\"{}\" {reason}", part.entity.name))
    };
    let vertices = parts.iter().filter_map(|part| part.entity.shape.as_ref()).map(|shape| {
        shape.mesh.vertex_count().saturating_mul(shape.instances.as_ref().map_or(1, |it| it.len()))
    });
    let is_huge = vertices.fold(0, usize::saturating_add) > MAX_VERTICES;
    first(&|part| has_skin(part) == Some(true), "is skinned")
        .or_else(|| first(&|part| part.is_animated, "is animated"))
        .or_else(|| first(&|part| has_skin(part) == Some(false), "morphs"))
        .or(rearranged.map(|name| format!("\"{name}\" is rearranged")))
        .or(is_huge.then(|| format!("it would have over {MAX_VERTICES} vertices")))
}

/// The parts to have in place of these, and their count of vertices. Lamps, cameras and seats keep their places.
pub(super) fn merged(parts: &[Part], seats: &mut [Seat]) -> (Vec<Part>, usize) {
    let mut places: Vec<(DAffine3, bool)> = Vec::with_capacity(parts.len());
    let (mut joined, mut indices, mut flat) = (Vec::<(bool, Primitive)>::new(), HashMap::new(), Vec::new());
    for part @ Part { entity, .. } in parts {
        let (above, is_shown) = entity.parent.map_or((DAffine3::IDENTITY, true), |parent| places[parent]);
        let (transform, visible) = (above * entity.pose.to_transform(), is_shown && entity.visible);
        places.push((transform, visible));
        if entity.light.is_some() || entity.camera.is_some() {
            let pose = Pose::from_transform(&transform);
            let entity = LevelEntity { parent: None, pose, visible, shape: None, ..entity.clone() };
            flat.extend(pose.is_finite().then(|| Part { entity, ..part.clone() }));
        }
        let Some(shape) = entity.shape.as_ref().filter(|_| visible) else { continue };
        for primitive in shape.mesh.primitives.iter().filter(|it| !it.triangles.is_empty()) {
            let index = *indices
                .entry((shape.casts_shadows, Arc::as_ptr(&primitive.material)))
                .or_insert_with(|| {
                    joined.push((shape.casts_shadows, Primitive::empty(primitive.material.clone())));
                    joined.len() - 1
                });
            for place in shape.placements(&transform).map(|it| it.as_affine3a()).filter(|it| it.is_finite()) {
                pad(&mut joined[index].1, Some(primitive));
                joined[index].1.append(primitive, &place, |_| true);
                joined[index].1.back_faces += primitive.back_faces;
            }
        }
    }
    for seat in seats {
        let place = seat.part.take().zip(seat.pose).map(|(part, pose)| places[part].0 * pose.to_transform());
        seat.pose = place.map(|place| Pose::from_transform(&place)).filter(Pose::is_finite);
    }
    let mut vertices = 0;
    for (casts_shadows, mut primitive) in joined {
        pad(&mut primitive, None);
        vertices += primitive.positions.len();
        let mut part = Part::plain(format!("Merged {}", primitive.material.name).trim_end().into());
        part.entity.shape = Some(Shape { casts_shadows, ..Arc::new(Mesh::new(vec![primitive])).into() });
        flat.push(part);
    }
    (flat, vertices)
}

/// Gives every vertex each attribute that any has, or that those to come have.
fn pad(own: &mut Primitive, next: Option<&Primitive>) {
    fn fill<T: Clone>(own: &mut Vec<T>, next: Option<&Vec<T>>, count: usize, blank: T) {
        if !own.is_empty() || next.is_some_and(|next| !next.is_empty()) {
            own.resize(count, blank);
        }
    }
    let count = own.positions.len();
    fill(&mut own.colors, next.map(|it| &it.colors), count, Vec4::ONE);
    fill(&mut own.tangents, next.map(|it| &it.tangents), count, Vec4::ZERO);
    for (set, uvs) in own.uvs.iter_mut().enumerate() {
        fill(uvs, next.map(|it| &it.uvs[set]), count, Vec2::ZERO);
    }
}
