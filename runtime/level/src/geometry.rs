//! Poses and boxes.

use glam::{DAffine3, DMat3, DVec3, Quat, Vec3};
use serde::Serialize;

/// Where something is, relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// In metres, in double precision so that large worlds stay steady.
    pub position: DVec3,
    /// Always of unit length.
    pub rotation: Quat,
    /// Any axis may be negative or zero.
    pub scale: Vec3,
}

impl Pose {
    /// At the parent's origin, unturned and unscaled.
    pub const IDENTITY: Self = Self { position: DVec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The transform from this pose's space to its parent's.
    #[inline]
    pub fn to_transform(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(
            self.scale.as_dvec3(),
            self.rotation.as_dquat(),
            self.position,
        )
    }

    /// The nearest pose to `transform`: shear is lost, and a mirror becomes a negative X scale.
    pub fn from_transform(transform: &DAffine3) -> Self {
        let axes = transform.matrix3;
        let mirror = if axes.determinant() < 0.0 { -1.0 } else { 1.0 };
        let scale = DVec3::new(axes.x_axis.length() * mirror, axes.y_axis.length(), axes.z_axis.length());
        // An axis that was scaled to nothing still has a direction: square to the other two.
        let [x, y, z] = [axes.x_axis * mirror, axes.y_axis, axes.z_axis].map(DVec3::normalize_or_zero);
        let x = x.try_normalize().or(y.cross(z).try_normalize()).unwrap_or(DVec3::X);
        let y = y
            .reject_from_normalized(x)
            .try_normalize()
            .or(z.cross(x).try_normalize())
            .unwrap_or_else(|| x.any_orthonormal_vector());
        let rotation = glam::DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y)));
        Self {
            position: transform.translation,
            rotation: rotation.as_quat().normalize(),
            scale: scale.as_vec3(),
        }
    }

    /// Whether no part is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        self.position.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The smallest box around `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The smallest box around this one after `transform`.
    pub fn transformed(&self, transform: &DAffine3) -> Self {
        let center = transform.transform_point3(self.center());
        let half = transform.matrix3.abs() * (self.max - self.min) / 2.0;
        Self { min: center - half, max: center + half }
    }

    /// The middle.
    pub fn center(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirrored_and_flattened_transforms_survive_the_round_trip() {
        for scale in [[1.0, 2.0, 3.0], [1.0, -2.0, 3.0], [0.0, 2.0, 3.0], [1.0, 0.0, 3.0], [0.0; 3]] {
            let rotation = Quat::from_axis_angle(Vec3::new(1.0, 2.0, 3.0).normalize(), 1.0);
            let transform = Pose { position: DVec3::ONE, rotation, scale: scale.into() }.to_transform();
            let again = Pose::from_transform(&transform).to_transform();
            assert!(again.abs_diff_eq(transform, 1e-5), "scale {scale:?}");
        }
    }
}
