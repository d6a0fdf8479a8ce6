//! Boxes and frusta, for culling and for fitting shadows.

use glam::{Affine3A, Mat4, Vec3A, Vec4};
use moonlet_level::Bounds;

/// A box along the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(super) min: Vec3A,
    pub(super) max: Vec3A,
}

impl Extent {
    /// Holds nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    pub(super) fn around(center: Vec3A, half: Vec3A) -> Self {
        Self { min: center - half, max: center + half }
    }

    pub(super) fn center(&self) -> Vec3A {
        self.min.midpoint(self.max)
    }

    pub(super) fn grown(self, by: Vec3A) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The smallest box around this one after `transform`.
    pub(crate) fn transformed(&self, transform: &Affine3A) -> Self {
        let half = transform.matrix3.abs() * (self.max - self.min) / 2.0;
        Self::around(transform.transform_point3a(self.min.midpoint(self.max)), half)
    }
}

impl From<Bounds> for Extent {
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.as_vec3a(), max: bounds.max.as_vec3a() }
    }
}

/// The planes around what a projection shows, facing inwards.
pub(super) struct Frustum([Vec4; 6]);

impl Frustum {
    pub(super) fn new(view_projection: &Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|index| view_projection.row(index));
        Self([w + x, w - x, w + y, w - y, w + z, w - z])
    }

    /// Never false for a box that shows, and seldom true for one that does not.
    pub(super) fn touches(&self, extent: &Extent) -> bool {
        self.0.iter().all(|&plane| {
            let normal = Vec3A::from_vec4(plane);
            let innermost = Vec3A::select(normal.cmpge(Vec3A::ZERO), extent.max, extent.min);
            normal.dot(innermost) + plane.w >= 0.0
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::camera::rh::proj::opengl::perspective;

    use super::*;

    #[test]
    fn a_frustum_keeps_what_reaches_into_it() {
        let frustum = Frustum::new(&perspective(std::f32::consts::FRAC_PI_2, 1.0, 1.0, 100.0));
        let touches = |center: [f32; 3]| frustum.touches(&Extent::around(center.into(), Vec3A::ONE));
        assert!(touches([0.0, 0.0, -10.0]) && touches([11.5, 0.0, -10.0]) && touches([0.0, 0.0, -100.5]));
        assert!(!touches([0.0, 0.0, 10.0]) && !touches([12.5, 0.0, -10.0]) && !touches([0.0, 0.0, -102.0]));
    }
}
