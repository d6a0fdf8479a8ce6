//! Fits a GEOSPATIAL camera's depths to its height.
//!
//! What the depth buffer can tell apart grows with the near plane's distance. So that plane is pushed out to
//! the nearest mesh, and depths keep their usual meaning.

use glam::DVec3;
use moonlet_level::{Bounds, Camera, Lens};
use moonlet_sim::{Entity, Fields, Viewpoint, World};

use crate::batches::Batch;
use crate::stage::Stage;

/// The highest mountains are taken to be this share of the radius.
const RELIEF: f64 = 0.005;
/// Among them, the ground is taken to be at least this share of the camera's height away.
const LEAST_CLEARANCE: f64 = 0.004;

/// The radius of the globe that a camera circles, if it does.
pub(crate) fn planet_radius(world: &World, camera: Entity) -> Option<f64> {
    let own = world.info(camera).ok()?;
    let holders = [Some(own), own.parent.and_then(|parent| world.info(parent).ok())];
    let row = holders.into_iter().flatten().find_map(|info| info.rows("CAMERA").next())?;
    (row.fields.text("cameraType") == "GEOSPATIAL").then(|| row.fields.number("planetRadius").into())
}

/// Neither plane comes nearer than the camera has it.
pub(crate) fn fitted(viewpoint: Viewpoint, radius: f64, aspect: f64, stage: &Stage) -> Viewpoint {
    let (Viewpoint { position: eye, camera, .. }, height) = (viewpoint, viewpoint.position.length() - radius);
    let Lens::Perspective { fov } = camera.lens else { return viewpoint };
    let to_ground = (height - radius * RELIEF).max(height * LEAST_CLEARANCE);
    let distance = |bounds: Bounds| {
        let to_box = eye.distance(eye.max(bounds.min).min(bounds.max));
        // The box around the globe, or a large part of it, holds much air.
        let is_ground = (bounds.max - bounds.min).max_element() > radius / 16.0
            && DVec3::ZERO.max(bounds.min).min(bounds.max).length() < radius * (1.0 + RELIEF)
            && bounds.min.abs().max(bounds.max.abs()).max_element() < radius * 1.1;
        if is_ground { to_box.max(to_ground) } else { to_box }
    };
    let boxes = stage
        .all_batches()
        .filter(|batch| batch.style.layer_mask & camera.layer_mask != 0)
        .flat_map(Batch::bounds);
    let nearest = boxes.map(distance).fold(height, f64::min);
    // In the picture's corners, the plane is farthest from the eye.
    let slant = (f64::from(fov / 2.0).tan() * aspect.hypot(1.0)).hypot(1.0);
    let (near, far) = (0.8 * nearest / slant, eye.length() + radius);
    let fitted = Camera::new(camera.lens, camera.near.max(near as f32), camera.far.max(far as f32));
    Viewpoint { camera: fitted.with_layers_of(camera), ..viewpoint }
}
