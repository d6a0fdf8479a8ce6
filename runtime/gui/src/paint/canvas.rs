//! Gathers shapes into batches, with edges that fade over one pixel.

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;

use super::pen::Pen;
use super::{Batch, Source, Vertex};
use crate::rect::Rect;
use crate::value::Rgba;

/// The most vertices of one picture. Whatever comes later is left out.
const MAX_VERTICES: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Canvas {
    pub batches: Vec<Batch>,
    /// The last batch's clip and its shape.
    clip: (Rect, Option<Rc<[Vec2]>>),
    vertex_count: usize,
}

impl Canvas {
    /// Fills a convex outline.
    pub fn fill(&mut self, outline: impl IntoIterator<Item = Vec2>, color: Option<Rgba>, pen: &Pen) {
        let (Some(color), points) = (color, pen.project(outline)) else { return };
        let count = points.len() as u32;
        if count >= 3 {
            let (vertices, mut triangles) = bands(&points, true, &[(-0.5, 1.0), (0.5, 0.0)], pen.tint(color));
            triangles.extend((2..count).map(|index| [0, index - 1, index]));
            self.add(&vertices, &triangles, &Source::None, pen);
        }
    }

    /// Draws along the middle of a path.
    pub fn stroke(&mut self, path: Vec<Vec2>, is_closed: bool, width: f32, color: Rgba, pen: &Pen) {
        let (points, width) = (pen.project(path), width * pen.zoom());
        // A line thinner than a pixel is fainter instead.
        let (half, strength) = (width.max(1.0) / 2.0, width.min(1.0));
        if points.len() >= 2 && width > 0.0 {
            let profile =
                [(-half - 0.5, 0.0), (0.5 - half, strength), (half - 0.5, strength), (half + 0.5, 0.0)];
            let (vertices, triangles) = bands(&points, is_closed, &profile, pen.tint(color));
            self.add(&vertices, &triangles, &Source::None, pen);
        }
    }

    /// Draws a part of a texture between four corners on the screen.
    pub fn quad(&mut self, corners: [Vec2; 4], uv: Rect, color: Rgba, texture: &Source, pen: &Pen) {
        let (uv, color) = (uv.corners(), pen.tint(color));
        let vertices = [0, 1, 2, 3].map(|index| Vertex { position: corners[index], uv: uv[index], color });
        self.add(&vertices, &[[0, 1, 2], [0, 2, 3]], texture, pen);
    }

    /// Fades a textured quad's edges outwards, by stretching its outermost texels.
    pub fn fringe(&mut self, corners: [Vec2; 4], uv: Rect, texture: &Source, pen: &Pen) {
        let outwards = (corners[1] - corners[0]).perp_dot(corners[3] - corners[0]).signum();
        let (mut vertices, triangles) =
            bands(&corners, true, &[(0.0, 1.0), (outwards, 0.0)], pen.tint([255; 4]));
        vertices.iter_mut().zip(uv.corners().into_iter().cycle()).for_each(|(vertex, uv)| vertex.uv = uv);
        self.add(&vertices, &triangles, texture, pen);
    }

    pub fn is_full(&self) -> bool {
        self.vertex_count >= MAX_VERTICES
    }

    fn add(&mut self, vertices: &[Vertex], triangles: &[[u32; 3]], texture: &Source, pen: &Pen) {
        let bounds = Rect::around(vertices.iter().map(|vertex| vertex.position));
        // Only the centres of pixels are drawn.
        let drawn = bounds.rounded();
        let shown = drawn.intersection(pen.clip);
        let is_sane = vertices.iter().all(|vertex| vertex.position.is_finite() && vertex.uv.is_finite());
        if shown.is_empty() || !is_sane || self.is_full() || vertices.iter().all(|it| it.color[3] == 0) {
            return;
        }
        let shape = pen.shape_cutting(shown);
        // The last batch will do if its clip leaves the same part of this shape.
        let is_same_clip = drawn.intersection(self.clip.0) == shown && self.clip.1.as_ref() == shape;
        if !is_same_clip || !self.batches.last().is_some_and(|last| is_same(&last.texture, texture)) {
            self.clip = (pen.clip, shape.cloned());
            self.vertex_count += shape.map_or(0, |shape| 3 * shape.len());
            self.batches.push(Batch {
                vertices: Vec::new(),
                triangles: Vec::new(),
                texture: texture.clone(),
                clip: pen.clip.to_array(),
                clip_shape: shape
                    .map(|it| (2..it.len()).map(|index| [it[0], it[index - 1], it[index]]).collect()),
            });
        }
        if let Some(batch) = self.batches.last_mut() {
            let first = batch.vertices.len() as u32;
            batch.triangles.extend(triangles.iter().map(|triangle| triangle.map(|index| first + index)));
            batch.vertices.extend(vertices);
            self.vertex_count += vertices.len();
        }
    }
}

fn is_same(first: &Source, second: &Source) -> bool {
    match (first, second) {
        (Source::Image(first), Source::Image(second)) => Arc::ptr_eq(first, second),
        _ => std::mem::discriminant(first) == std::mem::discriminant(second),
    }
}

/// Copies of a path, each at a distance outwards and with a share of the opacity, and the strips between them.
fn bands(
    path: &[Vec2],
    is_closed: bool,
    profile: &[(f32, f32)],
    color: Rgba,
) -> (Vec<Vertex>, Vec<[u32; 3]>) {
    let count = path.len();
    let edge_count = count - usize::from(!is_closed);
    let normal = |edge: usize| -(path[(edge + 1) % count] - path[edge]).normalize_or_zero().perp();
    let miters = Vec::from_iter((0..count).map(|index| {
        let before = if is_closed { (index + count - 1) % count } else { index.saturating_sub(1) };
        let mean = (normal(before) + normal(index.min(edge_count - 1))) / 2.0;
        mean / mean.length_squared().max(0.25)
    }));
    let copy = |&(distance, strength): &(f32, f32)| {
        let color = [color[0], color[1], color[2], (f32::from(color[3]) * strength) as u8];
        let vertex = move |(point, miter): (&Vec2, &Vec2)| Vertex {
            position: point + miter * distance,
            uv: Vec2::ZERO,
            color,
        };
        path.iter().zip(&miters).map(vertex)
    };
    let strips = (1..profile.len()).flat_map(|band| (0..edge_count).map(move |edge| (band * count, edge)));
    let triangles = strips.flat_map(|(outer, edge)| {
        let (inner, next) = (outer - count, (edge + 1) % count);
        [[inner + edge, outer + edge, outer + next], [inner + edge, outer + next, inner + next]]
    });
    (profile.iter().flat_map(copy).collect(), triangles.map(|it| it.map(|index| index as u32)).collect())
}
