//! Chooses the lamps that light a picture, and lays them out as `lamps.glsl` reads them.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{DVec3, Quat, Vec2, Vec3, Vec3A};
use moonlet_level::{LightKind, ShadowStyle};
use moonlet_sim::Entity;

use super::masks::{MaskPlace, Masks};
use super::space::Extent;
use crate::device::Row;
use crate::sky::Atmosphere;
use crate::stage::{Lamp, Stage, rgb};

pub(super) const ROWS_PER_LAMP: usize = 6;
/// A lamp with no range ends where it adds this much to white: one step of 255 above black.
const FAINTEST: f32 = 0.0003;
/// Far past white, and far from overflowing.
const BRIGHTEST: f32 = 1e20;
/// A flat picture cannot fill a half sphere.
const WIDEST_MASK: f32 = 3.0;

/// A lamp that is on.
pub(super) struct ActiveLamp {
    pub(super) entity: Option<Entity>,
    pub(super) kind: LightKind,
    pub(super) position: Vec3A,
    pub(super) rotation: Quat,
    /// In metres. Unused for a sun.
    pub(super) reach: f32,
    /// In metres, or for a sun the tangent of that angle.
    pub(super) radius: f32,
    /// Nothing if it casts none.
    pub(super) shadow: Option<ShadowStyle>,
    /// Its shadow maps, among those of the picture.
    pub(super) maps: Range<usize>,
    /// From 0 to 1. It falls as the lamp is about to lose its maps.
    pub(super) shadow_strength: f32,
    /// What a white surface shows when it faces the lamp from a metre away.
    color: Vec3,
    /// Half an area's sides, or the tangents of half a mask's.
    half_size: Vec2,
    mask: Option<MaskPlace>,
}

/// Suns come first, and then the nearest to the camera, which is at `origin`.
pub(super) fn gather(
    stage: &Stage,
    origin: DVec3,
    atmosphere: Option<&Atmosphere>,
    masks: &Masks,
) -> Vec<ActiveLamp> {
    let mut lamps = Vec::from_iter(stage.lamps().filter_map(|lamp| ActiveLamp::new(lamp, origin, masks)));
    if let Some(atmosphere) = atmosphere
        && let Some(sun) = lamps.iter_mut().find(|lamp| lamp.entity == atmosphere.sun)
    {
        sun.color = atmosphere.sunlight() / PI;
    }
    lamps.sort_by(|a, b| a.distance().total_cmp(&b.distance()));
    lamps
}

impl ActiveLamp {
    fn new(Lamp { entity, light, transform, .. }: &Lamp, origin: DVec3, masks: &Masks) -> Option<Self> {
        let color = (rgb(light.color) * (light.intensity / PI)).min(Vec3::splat(BRIGHTEST));
        let (mut radius, mut half_size, mut mask) = (light.radius, Vec2::ZERO, None);
        match light.kind {
            LightKind::Sun => radius = radius.min(1.0).tan(),
            LightKind::Area { size } => {
                let scale = Vec2::from([0, 1].map(|axis| transform.matrix3.col(axis).length() as f32));
                half_size = (size * scale / 2.0).clamp(Vec2::splat(1e-3), Vec2::splat(1e6));
                radius = (half_size.element_product() * 4.0 / PI).sqrt();
            }
            LightKind::Spot { outer_angle, .. } => {
                mask = entity.and_then(|entity| masks.place_of(entity));
                half_size = Vec2::new(mask.map_or(1.0, |it| it.aspect), 1.0)
                    * (outer_angle.clamp(1e-3, WIDEST_MASK) / 2.0).tan();
            }
            _ => {}
        }
        let natural_reach = (color.max_element() / FAINTEST).sqrt();
        let reach = light.range.map_or(natural_reach, |range| range.min(natural_reach));
        let position = (transform.translation - origin).as_vec3a();
        (reach > 0.0 && position.is_finite() && transform.is_finite()).then(|| Self {
            entity: *entity,
            kind: light.kind,
            position,
            rotation: moonlet_sim::Viewpoint::aim(transform),
            reach,
            radius,
            shadow: light.casts_shadows.then_some(light.shadow),
            maps: 0..0,
            shadow_strength: 1.0,
            color,
            half_size,
            mask,
        })
    }

    pub(super) fn is_sun(&self) -> bool {
        self.kind == LightKind::Sun
    }

    pub(super) fn distance(&self) -> f32 {
        if self.is_sun() { -1.0 } else { self.position.length() }
    }

    /// Around all that a lamp other than a sun lights.
    pub(super) fn extent(&self) -> Extent {
        Extent::around(self.position, Vec3A::splat(self.reach))
    }

    /// The full angle that holds all its light, if it is a spot.
    pub(super) fn cone(&self) -> Option<f32> {
        let LightKind::Spot { outer_angle, .. } = self.kind else { return None };
        Some(if self.mask.is_some() { 2.0 * self.half_size.length().atan() } else { outer_angle })
    }

    pub(super) fn rows(&self) -> [Row; ROWS_PER_LAMP] {
        // The cone is a line over the cosine of the angle from its axis: 0 at the rim and 1 inside.
        let (slope, offset) = match self.kind {
            LightKind::Spot { inner_angle, outer_angle } if self.mask.is_none() => {
                let [inner, outer] = [inner_angle, outer_angle].map(|angle| (angle / 2.0).cos());
                let slope = (inner - outer).max(1e-4).recip();
                (slope, -outer * slope)
            }
            _ => (0.0, 1.0),
        };
        let is_area = matches!(self.kind, LightKind::Area { .. });
        let darkness = self.shadow.map_or(0.0, |style| (1.0 - style.leak) * self.shadow_strength);
        [
            if self.is_sun() { [0.0; 4] } else { self.position.extend(self.reach).into() },
            (self.rotation * Vec3::Z).extend(self.radius).into(),
            self.color.extend(f32::from(is_area)).into(),
            [slope, offset, self.maps.start as f32, self.maps.len() as f32],
            (self.rotation * Vec3::X * self.half_size.x)
                .extend(self.mask.map_or(-1.0, |it| it.tile as f32))
                .into(),
            (self.rotation * Vec3::Y * self.half_size.y).extend(darkness).into(),
        ]
    }
}
