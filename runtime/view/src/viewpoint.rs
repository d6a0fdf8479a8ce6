//! Where a picture is taken from.

use fyrox::scene::camera::{OrthographicProjection, PerspectiveProjection, Projection};
use glam::{DAffine3, DMat3, DQuat, DVec3, Quat};
use moonlet_level::{Camera, Lens};
use moonlet_sim::World;

/// A camera in the world. It looks along −Z of its rotation.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint {
    pub(crate) position: DVec3,
    pub(crate) rotation: Quat,
    pub(crate) camera: Camera,
}

impl Viewpoint {
    pub(crate) fn of_active_camera(world: &World) -> Option<Self> {
        let entity = world.active_camera()?;
        let camera = world.info(entity).ok()?.camera?;
        let transform = world.drawn_transform(entity).ok().filter(DAffine3::is_finite)?;
        Some(Self { position: transform.translation, rotation: aim(&transform), camera })
    }

    pub(crate) fn projection(&self) -> Projection {
        let (z_near, z_far) = (self.camera.near, self.camera.far);
        match self.camera.lens {
            Lens::Perspective { fov } => {
                Projection::Perspective(PerspectiveProjection { fov, z_near, z_far })
            }
            Lens::Orthographic { half_height } => {
                Projection::Orthographic(OrthographicProjection { vertical_size: half_height, z_near, z_far })
            }
        }
    }
}

/// The rotation that keeps the transform's Z and, as nearly as it can, its Y, whatever its scale.
pub(crate) fn aim(transform: &DAffine3) -> Quat {
    let [x, y, z] = [0, 1, 2].map(|axis| transform.matrix3.col(axis).normalize_or_zero());
    let back = z.try_normalize().or(x.cross(y).try_normalize()).unwrap_or(DVec3::Z);
    let right = (y.cross(back).try_normalize())
        .or(x.reject_from_normalized(back).try_normalize())
        .or(DVec3::Y.cross(back).try_normalize())
        .unwrap_or(DVec3::X);
    DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).as_quat().normalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scale_does_not_turn_a_camera() {
        let rotation = DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 1.0);
        for scale in [[2.0, 3.0, 4.0], [-1.0, 1.0, 1.0], [0.0, 1.0, 1.0], [1.0, 0.0, 1.0], [1.0, 1.0, 0.0]] {
            let transform = DAffine3::from_scale_rotation_translation(scale.into(), rotation, DVec3::ONE);
            assert!(aim(&transform).dot(rotation.as_quat()).abs() > 0.99999, "scale {scale:?}");
        }
        assert_eq!(aim(&DAffine3::ZERO), Quat::IDENTITY);
    }
}
