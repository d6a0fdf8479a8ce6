//! The camera behind a mirror.

use glam::{Affine3A, BVec3, Mat3, Mat4, Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};

use crate::pass::eye::Eye;
use crate::pass::space::{Extent, Frustum};

/// A rectangle of a picture, which itself runs from −1 to 1.
#[derive(Clone, Copy)]
pub(super) struct Window {
    min: Vec2,
    max: Vec2,
}

impl Window {
    pub(super) const WHOLE: Self = Self { min: Vec2::NEG_ONE, max: Vec2::ONE };

    /// The part of it in which a box may show, if any.
    pub(super) fn around(self, extent: &Extent, eye: &Eye) -> Option<Self> {
        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for corner in 0..8 {
            let sides = BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0);
            let clip =
                eye.view_projection * Vec3::select(sides, extent.max.into(), extent.min.into()).extend(1.0);
            if clip.w <= 1e-4 {
                return Some(self);
            }
            (min, max) = (min.min(clip.xy() / clip.w), max.max(clip.xy() / clip.w));
        }
        let (min, max) = (min.max(self.min), max.min(self.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }

    pub(super) fn area(self) -> f32 {
        (self.max - self.min).element_product()
    }

    pub(super) fn flipped(self) -> Self {
        Self { min: self.min.with_x(-self.max.x), max: self.max.with_x(-self.min.x) }
    }

    /// Stretches it over the whole picture, with a margin for filtering.
    fn zoom(self) -> Mat4 {
        let scale = ((self.max - self.min) / 2.0 + 0.02).recip();
        Mat4::from_scale(scale.extend(1.0)) * Mat4::from_translation(-self.min.midpoint(self.max).extend(0.0))
    }
}

impl Eye {
    /// It sees what a plane that faces this eye reflects, and culls what is not in `window`. Its left and
    /// right are swapped, so that triangles still wind the usual way.
    pub(super) fn reflected(&self, plane: Vec4, window: Window) -> Option<Self> {
        let normal = plane.xyz();
        let across = Mat3::from_cols(normal * normal.x, normal * normal.y, normal * normal.z);
        let mirroring =
            Affine3A::from_mat3_translation(Mat3::IDENTITY - across * 2.0, -2.0 * plane.w * normal);
        let view = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * self.view * mirroring;
        let projection = clipped(self.lens(), Mat4::from(view.inverse()).transpose() * plane);
        let view_projection = projection * Mat4::from(view);
        view_projection.is_finite().then(|| Self {
            view_projection,
            projection,
            frustum: Frustum::new(&(window.zoom() * view_projection)),
            view,
            position: mirroring.transform_point3a(self.position),
            ..*self
        })
    }

    /// Its projection, without any plane that it is clipped at.
    fn lens(&self) -> Mat4 {
        let (near, far) = (self.near, self.far);
        let depth = if self.is_perspective { [near + far, 2.0 * near * far] } else { [2.0, near + far] };
        with_depth_row(self.projection, Vec4::new(0.0, 0.0, depth[0], depth[1]) / (near - far))
    }

    /// How far in front of a plane it is. For parallel rays, how squarely they meet its front.
    pub(super) fn height_over(&self, plane: Vec4) -> f32 {
        let normal = Vec3A::from_vec4(plane);
        if self.is_perspective { normal.dot(self.position) + plane.w } else { -normal.dot(self.forward()) }
    }
}

/// Makes a plane of the camera's space the near plane, and tilts the far one so that it cuts off nothing
/// more. This is Lengyel's oblique frustum, and needs nothing of the shaders.
fn clipped(projection: Mat4, plane: Vec4) -> Mat4 {
    let corner = projection.inverse() * Vec4::new(plane.x.signum(), plane.y.signum(), 1.0, 1.0);
    with_depth_row(projection, plane * (2.0 / plane.dot(corner).max(1e-9)) - projection.row(3))
}

fn with_depth_row(projection: Mat4, row: Vec4) -> Mat4 {
    Mat4::from_cols(projection.row(0), projection.row(1), row, projection.row(3)).transpose()
}
