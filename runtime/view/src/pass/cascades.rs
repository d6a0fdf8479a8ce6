//! Fits a sun's shadow maps to what the camera sees, so that no pixel is spent on empty air.

use glam::camera::rh::proj::opengl::orthographic;
use glam::{Affine3A, Mat4, Quat, Vec2, Vec3A};

use super::copies::Group;
use super::eye::Eye;
use super::lamps::ActiveLamp;
use super::shadows::{MARGIN, ShadowMap};
use super::space::Extent;

const MAX_CASCADES: f32 = 4.0;
/// A cascade is added for each time that the depth in view grows by this factor.
const DEPTH_FACTOR: f32 = 2.0;
/// Shadows end this many metres from the camera, unless all in view is far away.
const DISTANCE: f32 = 300.0;
/// How far towards the sun a map looks for casters, in its own widths.
const CASTER_REACH: f32 = 200.0;

/// In metres, as `shadows.glsl` has it.
const FARTHEST_BLOCKER: f32 = 8.0;

/// A lit copy in view.
struct Receiver {
    depths: [f32; 2],
    /// In the sun's space, where +Z points at it.
    extent: Extent,
}

/// The maps for a sun, nearest first. `cell` is in pixels.
pub(super) fn fit(
    sun: &ActiveLamp,
    eye: &Eye,
    groups: &[Group],
    (cells, cell): (u32, u32),
) -> Vec<ShadowMap> {
    let rotation = sun.rotation;
    let to_sun = Affine3A::from_quat(rotation.inverse());
    let mut casters = Extent::EMPTY;
    let mut receivers = Vec::new();
    for group in groups {
        if group.style.casts_shadows {
            casters =
                group.copies.iter().map(|copy| group.extent_of(copy, &to_sun)).fold(casters, Extent::union);
        }
        if group.parts.iter().any(|part| !part.material.source.unlit) {
            receivers.extend(group.copies_in(&eye.frustum).map(|copy| {
                let seen = group.extent_of(copy, &eye.view);
                Receiver { depths: [-seen.max.z, -seen.min.z], extent: group.extent_of(copy, &to_sun) }
            }));
        }
    }
    let near = receivers.iter().map(|receiver| receiver.depths[0]).fold(eye.far, f32::min).max(eye.near);
    let end = if eye.is_perspective { DISTANCE.max(near * 16.0) } else { eye.far * 2.0 };
    let end = sun.shadow.and_then(|style| style.distance).unwrap_or(end);
    let far = receivers.iter().map(|receiver| receiver.depths[1]).fold(near, f32::max).min(eye.far).min(end);

    // The world's origin, not the camera's, is what the pixel grid must hold still against.
    let grid_offset = (rotation.inverse().as_dquat() * eye.origin).truncate();
    let pixels = (cells * cell) as f32;
    let mut maps: Vec<ShadowMap> = Vec::new();
    for [from, until] in slices(near, far, eye.is_perspective) {
        let inside =
            receivers.iter().filter(|receiver| receiver.depths[0] <= until && receiver.depths[1] >= from);
        let lit = inside.map(|receiver| receiver.extent).fold(Extent::EMPTY, Extent::union);
        let lit = lit.intersection(eye.slice([from, until], &to_sun));
        // A soft edge reads the map that far to the side, and as far along a slope.
        let lit = if lit.is_empty() { lit } else { lit.grown(Vec3A::splat(sun.radius * FARTHEST_BLOCKER)) };
        let shaded = lit.intersection(Extent { min: casters.min.with_z(f32::NEG_INFINITY), ..casters });
        if shaded.is_empty() {
            continue;
        }
        // Sizes come in steps and corners in whole pixels, or edges would crawl as the camera moves.
        let needed = (shaded.max - shaded.min).truncate().max_element().max(far * 1e-4);
        let pixel_width = (((needed / (pixels - 2.0 * MARGIN - 1.0)).log2() * 4.0).ceil() / 4.0).exp2();
        let width = pixel_width * pixels;
        let low = shaded.min.truncate() - MARGIN * pixel_width;
        let low =
            low - (low.as_dvec2() + grid_offset).rem_euclid(Vec2::splat(pixel_width).as_dvec2()).as_vec2();
        let top = casters.max.z.min(shaded.max.z + width * CASTER_REACH) + width / 100.0;
        let bottom = shaded.min.z - width / 100.0;
        let projection = orthographic(low.x, low.x + width, low.y, low.y + width, -top, -bottom);
        maps.push(ShadowMap {
            view_projection: projection * Mat4::from(to_sun),
            cells,
            depths: [-top, -bottom],
            pixel_width,
            until,
        });
    }
    // The last map fades out towards its end, which must not show unless the shadows do stop there.
    if let Some(last) = maps.last_mut() {
        last.until = end;
    }
    maps
}

/// One map for all that there is, which serves any camera.
pub(super) fn fit_all(rotation: Quat, groups: &[Group], (cells, cell): (u32, u32)) -> Vec<ShadowMap> {
    let to_sun = Affine3A::from_quat(rotation.inverse());
    let around = |groups: &mut dyn Iterator<Item = &Group>| {
        let extents = groups.flat_map(|group| group.copies.iter().map(|copy| group.extent_of(copy, &to_sun)));
        extents.fold(Extent::EMPTY, Extent::union)
    };
    let (casters, all) =
        (around(&mut groups.iter().filter(|it| it.style.casts_shadows)), around(&mut groups.iter()));
    let pixels = (cells * cell) as f32;
    let pixel_width =
        (casters.max - casters.min).truncate().max_element().max(1e-3) / (pixels - 2.0 * MARGIN);
    let (low, width) = (casters.min - MARGIN * pixel_width, pixel_width * pixels);
    let depths = [-casters.max.z - width / 100.0, -all.min.z + width / 100.0];
    let view_projection =
        orthographic(low.x, low.x + width, low.y, low.y + width, depths[0], depths[1]) * Mat4::from(to_sun);
    Vec::from_iter((!casters.is_empty()).then_some(ShadowMap {
        view_projection,
        cells,
        pixel_width,
        until: f32::MAX,
        depths,
    }))
}

/// Cuts a range of depths into parts that each take about as many pixels on screen.
fn slices(near: f32, far: f32, is_perspective: bool) -> impl Iterator<Item = [f32; 2]> {
    // The first metres in front of a camera show little, and would take most of the maps.
    let start = near.max(far / 128.0);
    let count =
        if is_perspective { (far / start).log(DEPTH_FACTOR).ceil().clamp(1.0, MAX_CASCADES) } else { 1.0 };
    let cut =
        move |index: u32| if index == 0 { near } else { start * (far / start).powf(index as f32 / count) };
    // The parts overlap a little, so that rounding leaves no gap.
    (0..count as u32).map(move |index| [cut(index) * 0.999, cut(index + 1) * 1.001])
}
