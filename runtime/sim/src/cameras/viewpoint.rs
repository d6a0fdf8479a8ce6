//! Where a picture is taken from, and the way between the world and the screen.

use glam::{DAffine3, DMat3, DQuat, DVec3, Quat, Vec2, Vec3};
use moonlet_level::{Camera, Lens};

use crate::{Entity, World};

/// A camera in the world. It looks along −Z of its rotation.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    /// In the world.
    pub position: DVec3,
    /// In the world.
    pub rotation: Quat,
    /// Its lens.
    pub camera: Camera,
}

impl Viewpoint {
    /// The entity's camera, where it is drawn.
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let camera = world.info(entity).ok()?.camera?;
        let transform = world.drawn_transform(entity).ok().filter(DAffine3::is_finite)?;
        Some(Self { position: transform.translation, rotation: Self::aim(&transform), camera })
    }

    /// The pixel of a picture of `size` that shows a point, from the top left, unless it is behind.
    pub fn world_to_screen(&self, point: DVec3, size: Vec2) -> Option<Vec2> {
        let local = self.rotation.inverse() * (point - self.position).as_vec3();
        let half_height = self.half_height_at(-local.z);
        (local.z < 0.0).then(|| size / 2.0 + Vec2::new(local.x, -local.y) / half_height * size.y / 2.0)
    }

    /// The origin and the direction of the ray that a pixel shows.
    pub fn screen_to_ray(&self, pixel: Vec2, size: Vec2) -> (DVec3, Vec3) {
        let offset = (pixel - size / 2.0) / (size.y / 2.0) * Vec2::new(1.0, -1.0) * self.half_height_at(1.0);
        match self.camera.lens {
            Lens::Perspective { .. } => {
                (self.position, self.rotation * offset.extend(-1.0).normalize_or(Vec3::NEG_Z))
            }
            Lens::Orthographic { .. } => {
                (self.position + (self.rotation * offset.extend(0.0)).as_dvec3(), self.rotation * Vec3::NEG_Z)
            }
        }
    }

    fn half_height_at(&self, depth: f32) -> f32 {
        match self.camera.lens {
            Lens::Perspective { fov } => (fov / 2.0).tan() * depth,
            Lens::Orthographic { half_height } => half_height,
        }
    }

    /// The rotation that keeps a transform's Z and, as nearly as it can, its Y, whatever its scale.
    pub fn aim(transform: &DAffine3) -> Quat {
        aim(transform).as_quat().normalize()
    }
}

pub(super) fn aim(transform: &DAffine3) -> DQuat {
    let [x, y, z] = [0, 1, 2].map(|axis| transform.matrix3.col(axis).normalize_or_zero());
    let back = z.try_normalize().or(x.cross(y).try_normalize()).unwrap_or(DVec3::Z);
    let right = (y.cross(back).try_normalize())
        .or(x.reject_from_normalized(back).try_normalize())
        .or(DVec3::Y.cross(back).try_normalize())
        .unwrap_or(DVec3::X);
    DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).normalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scale_does_not_turn_a_camera() {
        let rotation = DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 1.0);
        for scale in [[2.0, 3.0, 4.0], [-1.0, 1.0, 1.0], [0.0, 1.0, 1.0], [1.0, 0.0, 1.0], [1.0, 1.0, 0.0]] {
            let transform = DAffine3::from_scale_rotation_translation(scale.into(), rotation, DVec3::ONE);
            assert!(aim(&transform).dot(rotation).abs() > 0.99999, "scale {scale:?}");
        }
        assert_eq!(aim(&DAffine3::ZERO), DQuat::IDENTITY);
    }
}
