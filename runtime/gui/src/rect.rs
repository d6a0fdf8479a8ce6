//! Upright rectangles, with y downwards.

use glam::{Affine2, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub start: Vec2,
    pub size: Vec2,
}

impl Rect {
    pub fn new(start: Vec2, size: Vec2) -> Self {
        Self { start, size }
    }

    pub fn between(start: Vec2, end: Vec2) -> Self {
        Self::new(start, (end - start).max(Vec2::ZERO))
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let widen = |(start, end): (Vec2, Vec2), point| (start.min(point), end.max(point));
        let (start, end) = points.into_iter().fold((Vec2::MAX, Vec2::MIN), widen);
        Self::between(start, end)
    }

    pub fn end(self) -> Vec2 {
        self.start + self.size
    }

    pub fn center(self) -> Vec2 {
        self.start + self.size / 2.0
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| self.start + self.size * corner)
    }

    pub fn is_empty(self) -> bool {
        !self.size.cmpgt(Vec2::ZERO).all()
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.start).all() && point.cmple(self.end()).all()
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::between(self.start.max(other.start), self.end().min(other.end()))
    }

    /// Less `before` on the left and top, and `after` on the right and bottom.
    pub fn without(self, [before, after]: [Vec2; 2]) -> Self {
        Self::between(self.start + before, self.end() - after)
    }

    pub fn inset(self, distance: f32) -> Self {
        self.without([Vec2::splat(distance); 2])
    }

    pub fn moved(self, offset: Vec2) -> Self {
        Self::new(self.start + offset, self.size)
    }

    pub fn rounded(self) -> Self {
        Self::between(self.start.round(), self.end().round())
    }

    /// The upright rectangle around this one's image.
    pub fn transformed(self, transform: Affine2) -> Self {
        Self::around(self.corners().map(|corner| transform.transform_point2(corner)))
    }

    pub fn to_array(self) -> [f32; 4] {
        [self.start.x, self.start.y, self.size.x, self.size.y]
    }
}
