//! Curved shapes as clockwise polygons.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;

use crate::rect::Rect;

/// The radii start at the top left. `zoom` is how much larger it will be drawn.
pub(super) fn rounded(rect: Rect, radii: [f32; 4], zoom: f32) -> Vec<Vec2> {
    let corners = rect.corners().into_iter().zip(radii).enumerate();
    let corner = |(index, (corner, radius)): (usize, (Vec2, f32))| {
        let radius = Vec2::splat(radius.min(rect.size.min_element() / 2.0).max(0.0));
        let center = corner + (rect.center() - corner).signum() * radius;
        arc(center, radius, PI + index as f32 * FRAC_PI_2, FRAC_PI_2, zoom)
    };
    corners.flat_map(corner).collect()
}

/// A `share` of the way round, from the right; backwards if that is negative.
pub(super) fn ellipse(rect: Rect, share: f32, zoom: f32) -> Vec<Vec2> {
    let sweep = share.clamp(-1.0, 1.0) * TAU;
    arc(rect.center(), rect.size / 2.0, sweep.min(0.0), sweep.abs(), zoom).collect()
}

/// With so many points that the polygon strays by a tenth of a pixel at most.
fn arc(center: Vec2, radii: Vec2, start: f32, sweep: f32, zoom: f32) -> impl Iterator<Item = Vec2> {
    let steps =
        ((sweep * (radii.max_element() * zoom / 0.8).sqrt()).ceil() as usize).min((sweep * 24.0) as usize);
    (0..=steps)
        .map(move |step| center + radii * Vec2::from_angle(start + sweep * step as f32 / steps.max(1) as f32))
}
