//! The camera that is being drawn for.

use glam::camera::rh::proj::opengl::{orthographic, perspective};
use glam::{Affine3A, DVec3, Mat4, Vec2, Vec3A};
use moonlet_level::Lens;
use moonlet_sim::Viewpoint;

use super::space::{Extent, Frustum};
use crate::device::{Block, Member, Row};

/// `right` and `up` lead to the picture's edges at a depth of 1, and end with the near and the far depth.
pub(super) const EYE_BLOCK: Block = Block {
    name: "eye",
    binding: 1,
    members: &[
        Member::Matrix("viewProjection"),
        Member::Vector("position"),
        Member::Vector("forward"),
        Member::Vector("right"),
        Member::Vector("up"),
    ],
};

pub(crate) struct Eye {
    /// The point of the world that positions are relative to.
    pub(crate) origin: DVec3,
    pub(crate) view_projection: Mat4,
    pub(super) projection: Mat4,
    pub(super) frustum: Frustum,
    /// Into the camera's space, where it looks along −Z.
    pub(crate) view: Affine3A,
    pub(super) position: Vec3A,
    pub(crate) is_perspective: bool,
    pub(super) near: f32,
    pub(super) far: f32,
    pub(crate) layer_mask: u32,
    /// Half the picture's width and height in metres, at a depth of 1.
    pub(super) half_size: Vec2,
}

impl Eye {
    pub(crate) fn new(viewpoint: &Viewpoint, [width, height]: [u32; 2], origin: DVec3) -> Self {
        let (camera, aspect) = (viewpoint.camera, width as f32 / height as f32);
        let projection = match camera.lens {
            Lens::Perspective { fov } => perspective(fov, aspect, camera.near, camera.far),
            Lens::Orthographic { half_height: half } => {
                orthographic(-half * aspect, half * aspect, -half, half, camera.near, camera.far)
            }
        };
        let position = (viewpoint.position - origin).as_vec3();
        let view = Affine3A::from_quat(viewpoint.rotation.inverse()) * Affine3A::from_translation(-position);
        let view_projection = projection * Mat4::from(view);
        Self {
            origin,
            view_projection,
            projection,
            frustum: Frustum::new(&view_projection),
            view,
            position: position.into(),
            is_perspective: matches!(camera.lens, Lens::Perspective { .. }),
            near: camera.near,
            far: camera.far,
            layer_mask: camera.layer_mask,
            half_size: Vec2::new(projection.x_axis.x, projection.y_axis.y).recip(),
        }
    }

    pub(crate) fn forward(&self) -> Vec3A {
        -self.view.matrix3.row(2)
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let axes = [
            self.position.extend(0.0),
            self.forward().extend(f32::from(self.is_perspective)),
            (self.view.matrix3.row(0) * self.half_size.x).extend(self.near),
            (self.view.matrix3.row(1) * self.half_size.y).extend(self.far),
        ];
        [self.view_projection.to_cols_array_2d(), axes.map(Row::from)].concat()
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
