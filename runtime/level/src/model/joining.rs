//! Joins primitives into one.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::{Material, Mesh, Primitive};

impl Primitive {
    /// One with no vertices.
    pub(crate) fn empty(material: Arc<Material>) -> Self {
        let (positions, normals, tangents, uvs, colors, triangles, influences, morphs) = Default::default();
        Self {
            positions,
            normals,
            tangents,
            uvs,
            colors,
            triangles,
            material,
            influences,
            morphs,
            is_flat: false,
            back_faces: 0,
        }
    }

    /// Whether `other` has the same material, and its vertices the same attributes.
    pub(crate) fn can_take(&self, other: &Self) -> bool {
        let lacks = |it: &Self| {
            [it.tangents.is_empty(), it.uvs[0].is_empty(), it.uvs[1].is_empty(), it.colors.is_empty()]
        };
        Arc::ptr_eq(&self.material, &other.material)
            && (self.positions.is_empty() || lacks(self) == lacks(other))
    }

    /// Adds those of the triangles of `other` that it `keeps`, at rest.
    pub(crate) fn append(&mut self, other: &Self, place: &Affine3A, keeps: impl Fn(usize) -> bool) {
        let (for_normals, side) = (place.matrix3.inverse().transpose(), place.matrix3.determinant().signum());
        let mut moved = vec![None; other.positions.len()];
        for (_, &[a, b, c]) in other.triangles.iter().enumerate().filter(|(index, _)| keeps(*index)) {
            let corners =
                if side < 0.0 { [a, c, b] } else { [a, b, c] }.map(|index| {
                    let index = index as usize;
                    *moved[index].get_or_insert_with(|| {
                        self.positions.push(place.transform_point3(other.positions[index]));
                        self.normals.push((for_normals * other.normals[index]).normalize_or(Vec3::Y));
                        let tangent = other.tangents.get(index);
                        self.tangents.extend(tangent.map(|it| {
                            (place.matrix3 * it.truncate()).normalize_or(Vec3::X).extend(it.w * side)
                        }));
                        self.uvs
                            .iter_mut()
                            .zip(&other.uvs)
                            .for_each(|(own, theirs)| own.extend(theirs.get(index)));
                        self.colors.extend(other.colors.get(index));
                        self.positions.len() as u32 - 1
                    })
                });
            self.triangles.push(corners);
        }
    }
}

impl Mesh {
    /// Its triangles after a transform.
    pub(crate) fn transformed(&self, place: &Affine3A) -> Self {
        let moved = |primitive: &Primitive| {
            let mut moved = Primitive::empty(primitive.material.clone());
            moved.append(primitive, place, |_| true);
            moved
        };
        Self::new(self.primitives.iter().filter(|it| !it.triangles.is_empty()).map(moved).collect())
    }
}
