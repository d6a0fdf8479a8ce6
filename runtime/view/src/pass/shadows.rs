//! Decides which shadow maps a picture needs, draws them, and lays them out as `shadows.glsl` reads them.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::ResourceBinding;
use glam::camera::rh::proj::opengl::perspective;
use glam::camera::rh::view::look_to_mat4;
use glam::{DVec3, Mat4, Vec3};
use moonlet_level::Quality;
use moonlet_sim::{Entity, Fields};

use super::atlas::{Atlas, CELL_COUNT};
use super::cascades;
use super::copies::Group;
use super::eye::{EYE_BLOCK, Eye};
use super::lamps::ActiveLamp;
use super::programs::Slot;
use crate::device::{Block, Device, Drawn, Member, Painter};
use crate::stage::Stage;

const MAX_SHADOW_MAPS: usize = 128;
const ROWS_PER_MAP: usize = 6;
/// A wider cone would stretch one map too far, so it gets six like a point lamp.
const WIDEST_SINGLE_CONE: f32 = 2.2;
/// Over this share of its distance, a lamp's shadow fades before a nearer lamp takes its maps.
const FADING_SHARE: f32 = 0.15;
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
    /// Along each side, in cells of the atlas: 1, 2, 4 or 8.
    pub(super) cells: u32,
    /// The width of a pixel in metres; for a lamp that is no sun, at a metre from it.
    pub(super) pixel_width: f32,
    /// For a sun: the depth from the camera up to which this map serves.
    pub(super) until: f32,
    /// The depths that it spans, in metres.
    pub(super) depths: [f32; 2],
}

pub(super) struct Shadows {
    atlas: Atlas,
    /// Each with the radius of its lamp, or 0 for crisp edges.
    maps: Vec<(ShadowMap, f32)>,
    tiles: Vec<Rect<i32>>,
    owners: BTreeMap<Option<Entity>, (Range<usize>, f32)>,
    origin: DVec3,
    /// If they are frozen: the stage's counts when they were drawn.
    frozen_at: Option<[u64; 2]>,
}

impl Shadows {
    pub(super) fn new(device: &Device) -> Drawn<Self> {
        let (maps, tiles, owners, origin) = Default::default();
        Ok(Self { atlas: Atlas::new(device)?, maps, tiles, owners, origin, frozen_at: None })
    }

    /// Gives the lamps their maps. With no `eye`, and while they are frozen, those serve any camera.
    pub(super) fn draw(
        &mut self,
        device: &Device,
        stage: &Stage,
        (lamps, groups): (&mut [ActiveLamp], &[Group]),
        (origin, eye): (DVec3, Option<&Eye>),
    ) -> Drawn<[ResourceBinding; 2]> {
        let frozen_at =
            stage.settings.flag("freezeShadows").then_some([stage.resets, stage.shadow_refreshes]);
        if frozen_at.is_none() || frozen_at != self.frozen_at {
            self.atlas.set_quality(device, stage.quality);
            self.plan(stage, lamps, groups, eye.filter(|_| frozen_at.is_none()));
            self.tiles =
                self.atlas.arrange(device, &Vec::from_iter(self.maps.iter().map(|(map, _)| map.cells)))?;
            for ((map, _), &viewport) in self.maps.iter().zip(&self.tiles) {
                let bindings = [device.bind(&EYE_BLOCK, &map.view_projection.to_cols_array_2d())?];
                let painter =
                    Painter { device, target: self.atlas.frame_buffer(), viewport, bindings: &bindings };
                painter.draw_casters(groups, &map.view_projection)?;
            }
            (self.origin, self.frozen_at) = (origin, frozen_at);
        }
        for lamp in lamps {
            (lamp.maps, lamp.shadow_strength) = self.owners.get(&lamp.entity).cloned().unwrap_or_default();
        }
        let shift = Mat4::from_translation((origin - self.origin).as_vec3());
        let rows = |((map, radius), tile): (&(ShadowMap, f32), &Rect<i32>)| -> [_; ROWS_PER_MAP] {
            let [x, y, z, w] = (map.view_projection * shift).to_cols_array_2d();
            let tile = [tile.x() as f32, tile.y() as f32, tile.w() as f32, *radius];
            [x, y, z, w, tile, [map.pixel_width, map.until, map.depths[0], map.depths[1]]]
        };
        let block =
            device.bind(&SHADOWS_BLOCK, &Vec::from_iter(self.maps.iter().zip(&self.tiles).flat_map(rows)))?;
        Ok([block, Slot::ShadowAtlas.bind(self.atlas.texture(), &device.clamped)])
    }

    /// Gives each lamp its maps, in order, until the budget or the room is used up.
    fn plan(&mut self, stage: &Stage, lamps: &[ActiveLamp], groups: &[Group], eye: Option<&Eye>) {
        (self.maps, self.owners) = Default::default();
        let (mut free_cells, mut budget, cell) =
            (CELL_COUNT, stage.settings.number("lightBudget"), self.atlas.cell());
        let is_seen =
            |lamp: &&ActiveLamp| lamp.is_sun() || eye.is_none_or(|eye| eye.frustum.touches(&lamp.extent()));
        let mut served: Vec<&ActiveLamp> = Vec::new();
        for (lamp, style) in lamps.iter().filter(is_seen).filter_map(|lamp| Some((lamp, lamp.shadow?))) {
            let cells = |usual: u32| {
                style.map_size.map_or(usual, |size| (size / 512).clamp(1, 4).next_power_of_two())
            };
            let radius = if style.is_soft && stage.quality > Quality::Low { lamp.radius } else { 0.0 };
            let own = match (lamp.is_sun(), eye, lamp.cone().filter(|&angle| angle <= WIDEST_SINGLE_CONE)) {
                (true, Some(eye), _) => cascades::fit(lamp, eye, groups, (cells(4), cell)),
                (true, None, _) => cascades::fit_all(lamp.rotation, groups, (cells(8), cell)),
                (_, _, Some(angle)) => vec![cone(lamp, lamp.rotation * Vec3::NEG_Z, angle, (cells(2), cell))],
                _ => [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z]
                    .map(|direction| cone(lamp, direction, FRAC_PI_2, (cells(1).min(2), cell)))
                    .into(),
            };
            let cells: u32 = own.iter().map(|map| map.cells.pow(2)).sum();
            if (budget < 1.0 && !lamp.is_sun())
                || cells > free_cells
                || self.maps.len() + own.len() > MAX_SHADOW_MAPS
            {
                for other in served.iter().filter(|other| !other.is_sun() && eye.is_some()) {
                    let lead = (1.0 - other.distance() / lamp.distance().max(1e-3)) / FADING_SHARE;
                    self.owners.entry(other.entity).or_default().1 = lead.clamp(0.0, 1.0);
                }
                if lamp.is_sun() {
                    continue;
                }
                return;
            }
            (free_cells, budget) = (free_cells - cells, budget - 1.0);
            self.owners.insert(lamp.entity, (self.maps.len()..self.maps.len() + own.len(), 1.0));
            self.maps.extend(own.into_iter().map(|map| (map, radius)));
            served.push(lamp);
        }
    }
}

/// `cell` is in pixels.
fn cone(lamp: &ActiveLamp, direction: Vec3, angle: f32, (cells, cell): (u32, u32)) -> ShadowMap {
    let pixels = (cells * cell) as f32;
    let pixel_width = 2.0 * (angle / 2.0).tan().max(1e-3) / (pixels - 2.0 * MARGIN);
    let near = (lamp.reach / 1000.0).min(0.05);
    let projection = perspective(2.0 * (pixel_width * pixels / 2.0).atan(), 1.0, near, lamp.reach);
    let view = look_to_mat4(lamp.position.into(), direction, direction.any_orthonormal_vector());
    ShadowMap {
        view_projection: projection * view,
        cells,
        pixel_width,
        until: 0.0,
        depths: [near, lamp.reach],
    }
}
