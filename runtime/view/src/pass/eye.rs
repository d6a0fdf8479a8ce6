//! The camera that Fyrox is drawing for.

use fyrox::renderer::observer::Observer;
use glam::{Affine3A, DVec3, Mat4, Vec2, Vec3A};

use super::space::{Extent, Frustum};

pub(super) struct Eye {
    /// The point of the world that positions are relative to.
    pub(super) origin: DVec3,
    pub(super) view_projection: Mat4,
    pub(super) frustum: Frustum,
    /// Into the camera's space, where it looks along −Z.
    pub(super) view: Affine3A,
    pub(super) position: Vec3A,
    pub(super) is_perspective: bool,
    pub(super) near: f32,
    pub(super) far: f32,
    /// Half the picture's width and height in metres, at a depth of 1.
    half_size: Vec2,
}

impl Eye {
    pub(super) fn new(observer: &Observer, origin: DVec3) -> Self {
        let place = &observer.position;
        let [view, projection] = [place.view_matrix, place.projection_matrix]
            .map(|matrix| Mat4::from_cols_slice(matrix.as_slice()));
        let view_projection = projection * view;
        Self {
            origin,
            view_projection,
            frustum: Frustum::new(&view_projection),
            view: Affine3A::from_mat4(view),
            position: Vec3A::from_slice(place.translation.as_slice()),
            is_perspective: observer.projection.is_perspective(),
            near: place.z_near,
            far: place.z_far,
            half_size: Vec2::new(projection.x_axis.x, projection.y_axis.y).recip(),
        }
    }

    pub(super) fn forward(&self) -> Vec3A {
        -self.view.matrix3.row(2)
    }

    /// The box around what is seen between two depths, in the space that `transform` leads to.
    pub(super) fn slice(&self, depths: [f32; 2], transform: &Affine3A) -> Extent {
        let transform = *transform * self.view.inverse();
        let [near, far] = depths.map(|depth| {
            let half = self.half_size * if self.is_perspective { depth } else { 1.0 };
            Extent::around(Vec3A::NEG_Z * depth, half.extend(0.0).into()).transformed(&transform)
        });
        near.union(far)
    }
}
