//! Where and how strongly things are drawn: a transform, an opacity and a clip.

use std::rc::Rc;

use glam::{Affine2, Mat2, Vec2};

use crate::rect::Rect;
use crate::value::Rgba;

#[derive(Clone)]
pub(super) struct Pen {
    pub transform: Affine2,
    pub alpha: f32,
    /// In whole pixels of the screen.
    pub clip: Rect,
    /// A convex polygon on the screen, clockwise, that clips too.
    pub clip_shape: Option<Rc<[Vec2]>>,
}

impl Pen {
    pub fn new(screen: Rect) -> Self {
        Self { transform: Affine2::IDENTITY, alpha: 1.0, clip: screen.rounded(), clip_shape: None }
    }

    /// How much it enlarges things, at most.
    pub fn zoom(&self) -> f32 {
        self.transform.x_axis.length().max(self.transform.y_axis.length())
    }

    /// The rectangle on whole pixels, if that will make its edges sharp.
    pub fn snapped(&self, rect: Rect) -> Rect {
        if self.transform.matrix2 == Mat2::IDENTITY { rect.rounded() } else { rect }
    }

    pub fn tint(&self, [red, green, blue, alpha]: Rgba) -> Rgba {
        [red, green, blue, (f32::from(alpha) * self.alpha).round() as u8]
    }

    /// An outline on the screen: clockwise even if mirrored, and with no point repeated.
    pub fn project(&self, outline: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        let mut points =
            Vec::from_iter(outline.into_iter().map(|point| self.transform.transform_point2(point)));
        points.dedup_by(|a, b| a.distance_squared(*b) < 1e-4);
        points.truncate(
            points.len() - usize::from(matches!(points[..], [a, .., b] if a.distance_squared(b) < 1e-4)),
        );
        if self.transform.matrix2.determinant() < 0.0 {
            points.reverse();
        }
        points
    }

    pub fn with_clip_of(&self, other: &Self) -> Self {
        Self { transform: self.transform, alpha: self.alpha, ..other.clone() }
    }

    pub fn clipped(&self, rect: Rect) -> Self {
        if self.transform.x_axis.y != 0.0 || self.transform.y_axis.x != 0.0 {
            return self.clipped_to(rect.corners().into());
        }
        Self { clip: self.clip.intersection(rect.transformed(self.transform).rounded()), ..self.clone() }
    }

    /// Clipped to a convex outline as well.
    pub fn clipped_to(&self, outline: Vec<Vec2>) -> Self {
        let mut shape = self.project(outline);
        for edge in self.clip_shape.iter().flat_map(|outer| edges(outer)) {
            shape = cut(&shape, edge);
        }
        let bounds =
            if shape.len() < 3 { Rect::default() } else { Rect::around(shape.iter().copied()).rounded() };
        Self { clip: self.clip.intersection(bounds), clip_shape: Some(shape.into()), ..self.clone() }
    }

    /// The clip's shape, unless a rectangle of the screen lies wholly inside it.
    pub fn shape_cutting(&self, bounds: Rect) -> Option<&Rc<[Vec2]>> {
        let is_outside = |edge| bounds.corners().into_iter().any(|corner| depth(edge, corner) < 0.0);
        self.clip_shape.as_ref().filter(|shape| edges(shape).any(is_outside))
    }
}

fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// More than 0 on the inner side of a clockwise polygon's edge.
fn depth((start, end): (Vec2, Vec2), point: Vec2) -> f32 {
    (end - start).perp_dot(point - start)
}

/// The part of a convex polygon on the inner side of an edge.
fn cut(polygon: &[Vec2], edge: (Vec2, Vec2)) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (start, end) in edges(polygon) {
        let (from, to) = (depth(edge, start), depth(edge, end));
        kept.extend((from >= 0.0).then_some(start));
        kept.extend((from * to < 0.0).then(|| start.lerp(end, from / (from - to))));
    }
    kept.dedup_by(|a, b| a.distance_squared(*b) < 0.01);
    kept
}
