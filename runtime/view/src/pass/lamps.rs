//! Chooses the lamps that light a picture, and lays them out as `lighting.glsl` reads them.

use std::f32::consts::PI;
use std::ops::Range;

use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::renderer::cache::uniform::UniformBufferCache;
use glam::{Quat, Vec3, Vec3A};
use moonlet_level::LightKind;

use super::eye::Eye;
use super::space::Extent;
use super::{Block, Member};
use crate::stage::{Environment, Lamp, Stage, rgb};

/// As many as fit in the 16 KiB that OpenGL promises a block.
const MAX_LAMPS: usize = 250;
const ROWS_PER_LAMP: usize = 4;
/// A lamp with no range ends where it adds this much to white: one step of 255 above black.
const FAINTEST: f32 = 0.0003;
/// Far past white, and far from overflowing.
const BRIGHTEST: f32 = 1e20;

pub(super) const LIGHTING_BLOCK: Block = Block {
    name: "lighting",
    binding: 2,
    members: &[
        Member::Vector("background"),
        Member::Vector("ambient"),
        Member::Vector("eyePosition"),
        Member::Vector("eyeForward"),
        Member::Vectors("lamps", MAX_LAMPS * ROWS_PER_LAMP),
    ],
};

/// A lamp whose light may reach the picture.
pub(super) struct ActiveLamp {
    pub(super) kind: LightKind,
    pub(super) position: Vec3A,
    pub(super) rotation: Quat,
    /// In metres. Unused for a sun.
    pub(super) reach: f32,
    pub(super) casts_shadows: bool,
    /// Its shadow maps, among those of the frame.
    pub(super) shadows: Range<usize>,
    /// What a white surface shows when it faces the lamp from a metre away.
    color: Vec3,
}

/// Suns come first, and then the lamps that are brightest at the camera.
pub(super) fn choose(stage: &Stage, eye: &Eye) -> Vec<ActiveLamp> {
    let mut lamps: Vec<_> = stage.lamps().filter_map(|lamp| ActiveLamp::new(lamp, eye)).collect();
    let weight = |lamp: &ActiveLamp| match lamp.kind {
        LightKind::Sun => f32::INFINITY,
        _ => lamp.color.max_element() / lamp.position.distance_squared(eye.position).max(1.0),
    };
    lamps.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    lamps.truncate(MAX_LAMPS);
    lamps
}

pub(super) fn bind(
    uniforms: &UniformBufferCache,
    lamps: &[ActiveLamp],
    environment: &Environment,
    eye: &Eye,
) -> Result<ResourceBinding, FrameworkError> {
    let head = [
        environment.background.extend(1.0),
        environment.ambient.extend(environment.sky_light),
        eye.position.extend(lamps.len() as f32),
        eye.forward().extend(f32::from(eye.is_perspective)),
    ];
    let rows: Vec<_> =
        head.map(Into::into).into_iter().chain(lamps.iter().flat_map(ActiveLamp::rows)).collect();
    LIGHTING_BLOCK.bind(uniforms, &rows)
}

impl ActiveLamp {
    fn new(Lamp { light, transform }: &Lamp, eye: &Eye) -> Option<Self> {
        let color = (rgb(light.color) * (light.intensity / PI)).min(Vec3::splat(BRIGHTEST));
        let natural_reach = (color.max_element() / FAINTEST).sqrt();
        let reach = light.range.map_or(natural_reach, |range| range.min(natural_reach));
        let position = (transform.translation - eye.origin).as_vec3a();
        let is_in_view = light.kind == LightKind::Sun
            || (position.is_finite() && eye.frustum.touches(&Extent::around(position, Vec3A::splat(reach))));
        (reach > 0.0 && is_in_view && transform.is_finite()).then(|| Self {
            kind: light.kind,
            position,
            rotation: moonlet_sim::Viewpoint::aim(transform),
            reach,
            casts_shadows: light.casts_shadows,
            shadows: 0..0,
            color,
        })
    }

    fn rows(&self) -> [[f32; 4]; ROWS_PER_LAMP] {
        // The cone is a line over the cosine of the angle from its axis: 0 at the rim and 1 inside.
        let (slope, offset) = match self.kind {
            LightKind::Spot { inner_angle, outer_angle } => {
                let [inner, outer] = [inner_angle, outer_angle].map(|angle| (angle / 2.0).cos());
                let slope = (inner - outer).max(1e-4).recip();
                (slope, -outer * slope)
            }
            _ => (0.0, 1.0),
        };
        let place =
            if self.kind == LightKind::Sun { [0.0; 4] } else { self.position.extend(self.reach).into() };
        [
            place,
            (self.rotation * Vec3::Z).extend(0.0).into(),
            self.color.extend(0.0).into(),
            [slope, offset, self.shadows.start as f32, self.shadows.len() as f32],
        ]
    }
}
