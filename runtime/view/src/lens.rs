//! A lens, as Fyrox wants it.

use fyrox::scene::camera::{OrthographicProjection, PerspectiveProjection, Projection};
use moonlet_level::{Camera, Lens};

pub(crate) fn projection(camera: &Camera) -> Projection {
    let (z_near, z_far) = (camera.near, camera.far);
    match camera.lens {
        Lens::Perspective { fov } => Projection::Perspective(PerspectiveProjection { fov, z_near, z_far }),
        Lens::Orthographic { half_height } => {
            Projection::Orthographic(OrthographicProjection { vertical_size: half_height, z_near, z_far })
        }
    }
}
