//! Decides which shadow maps a picture needs, and lays them out as `shadows.glsl` reads them.

use std::f32::consts::FRAC_PI_2;

use fyrox::core::math::Rect;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::renderer::cache::uniform::UniformBufferCache;
use glam::camera::rh::proj::opengl::perspective;
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, Vec3};
use moonlet_level::LightKind;

use super::atlas::CELL_COUNT;
use super::copies::Group;
use super::eye::Eye;
use super::lamps::ActiveLamp;
use super::{Block, Member, cascades};

const MAX_SHADOW_MAPS: usize = 64;
const ROWS_PER_MAP: usize = 6;
/// A wider cone would stretch one map too far, so it gets six like a point lamp.
const WIDEST_SINGLE_CONE: f32 = 2.2;
/// The pixels around a map's picture that filtering and offsets may reach.
pub(super) const MARGIN: f32 = 6.0;

pub(super) const SHADOWS_BLOCK: Block = Block {
    name: "shadows",
    binding: 3,
    members: &[Member::Vectors("maps", MAX_SHADOW_MAPS * ROWS_PER_MAP)],
};

/// The depths that a lamp sees in one direction.
pub(super) struct ShadowMap {
    pub(super) view_projection: Mat4,
    /// Along each side, in cells of the atlas: 1, 2 or 4.
    pub(super) cells: u32,
    /// The width of a pixel in metres; for a lamp that is no sun, at a metre from it.
    pub(super) pixel_width: f32,
    /// For a sun: the depth from the camera up to which this map serves.
    pub(super) until: f32,
}

/// Gives each lamp its maps, in order, while there is room. `cell` is in pixels.
pub(super) fn plan(lamps: &mut [ActiveLamp], eye: &Eye, groups: &[Group], cell: u32) -> Vec<ShadowMap> {
    let mut maps = Vec::new();
    let mut free_cells = CELL_COUNT;
    for lamp in lamps.iter_mut().filter(|lamp| lamp.casts_shadows) {
        let own = match lamp.kind {
            LightKind::Sun => cascades::fit(lamp.rotation, eye, groups, cell),
            LightKind::Spot { outer_angle, .. } if outer_angle <= WIDEST_SINGLE_CONE => {
                vec![cone(lamp, lamp.rotation * Vec3::NEG_Z, outer_angle, 2, cell)]
            }
            _ => [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z]
                .map(|direction| cone(lamp, direction, FRAC_PI_2, 1, cell))
                .into(),
        };
        let cells: u32 = own.iter().map(|map| map.cells.pow(2)).sum();
        if cells <= free_cells && maps.len() + own.len() <= MAX_SHADOW_MAPS {
            free_cells -= cells;
            lamp.shadows = maps.len()..maps.len() + own.len();
            maps.extend(own);
        }
    }
    maps
}

pub(super) fn bind(
    uniforms: &UniformBufferCache,
    maps: &[ShadowMap],
    tiles: &[Rect<i32>],
) -> Result<ResourceBinding, FrameworkError> {
    let rows = |(map, tile): (&ShadowMap, &Rect<i32>)| -> [_; ROWS_PER_MAP] {
        let [x, y, z, w] = map.view_projection.to_cols_array_2d();
        let tile = [tile.x(), tile.y(), tile.w(), 0].map(|pixels| pixels as f32);
        [x, y, z, w, tile, [map.pixel_width, map.until, 0.0, 0.0]]
    };
    SHADOWS_BLOCK.bind(uniforms, &maps.iter().zip(tiles).flat_map(rows).collect::<Vec<_>>())
}

fn cone(lamp: &ActiveLamp, direction: Vec3, angle: f32, cells: u32, cell: u32) -> ShadowMap {
    let pixels = (cells * cell) as f32;
    let pixel_width = 2.0 * (angle / 2.0).tan().max(1e-3) / (pixels - 2.0 * MARGIN);
    let near = (lamp.reach / 1000.0).min(0.05);
    let projection = perspective(2.0 * (pixel_width * pixels / 2.0).atan(), 1.0, near, lamp.reach);
    let view = look_to_mat4(lamp.position.into(), direction, direction.any_orthonormal_vector());
    ShadowMap { view_projection: projection * view, cells, pixel_width, until: 0.0 }
}
