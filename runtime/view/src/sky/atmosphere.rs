//! A planet's air. `atmosphere.frag` paints the sky from the same model. Lengths are in kilometres.

use std::f32::consts::PI;

use glam::{DVec3, Vec2, Vec3};
use moonlet_level::{Data, LightKind};
use moonlet_sim::{Entity, Fields, Viewpoint};

use crate::device::Row;
use crate::stage::{Stage, rgb};

/// The Earth's, at sea level, as Hillaire gives them in "A Scalable and Production Ready Sky" (2020).
const HAZE_SCATTERING: f32 = 3.996e-3;
const HAZE_ABSORPTION: f32 = 4.4e-4;
const OZONE_ABSORPTION: Vec3 = Vec3::new(0.65e-3, 1.881e-3, 0.085e-3);
const PLANET_RADIUS: f32 = 6360.0;
const THICKNESS: f32 = 100.0;
const STEPS: u16 = 64;

pub(crate) struct Atmosphere {
    pub(crate) sun: Option<Entity>,
    pub(crate) to_sun: Vec3,
    /// Above the air.
    sunlight: Vec3,
    air: Vec3,
    /// Scattering, and that with absorption.
    haze: Vec2,
    ozone: Vec3,
    radius: f32,
    thickness: f32,
    altitude: f32,
    ground: Vec3,
    /// Of light that has scattered more than once: its share, and the least of it.
    rescattering: Vec2,
}

impl Atmosphere {
    pub(super) fn of(stage: &Stage, eye: DVec3) -> Option<Self> {
        let block = stage.settings.get("atmosphere")?;
        let physical = block.get("physical")?;
        let suns =
            || stage.lamps().filter(|lamp| lamp.light.kind == LightKind::Sun && lamp.transform.is_finite());
        let sun = suns().find(|lamp| lamp.entity == stage.chosen_sun).or_else(|| suns().next());
        let strength = |own| if block.flag("pbrSunIntensity") { PI } else { own };
        let length = |key, usual| {
            physical.get(key).and_then(Data::as_number).map_or(usual, |it| (it as f32).clamp(1.0, 1e5))
        };
        let factor = |key| physical.number(key).min(1e4);
        let scattering = HAZE_SCATTERING * factor("mieScatteringScale");
        Some(Self {
            sun: sun.and_then(|lamp| lamp.entity),
            to_sun: sun.map_or(Vec3::Y, |lamp| Viewpoint::aim(&lamp.transform) * Vec3::Z),
            sunlight: sun.map_or(Vec3::ZERO, |it| {
                (rgb(it.light.color) * strength(it.light.intensity)).min(Vec3::splat(1e5))
            }),
            air: (physical.vector("peakRayleighScattering") * 1000.0).clamp(Vec3::ZERO, Vec3::ONE)
                * factor("rayleighScatteringScale"),
            haze: Vec2::new(scattering, scattering + HAZE_ABSORPTION * factor("mieAbsorptionScale")),
            ozone: OZONE_ABSORPTION * factor("ozoneAbsorptionScale"),
            radius: length("planetRadius", PLANET_RADIUS),
            thickness: length("atmosphereThickness", THICKNESS),
            // In steps, or every move of the camera would paint the sky again.
            altitude: ((physical.number("originHeight") + eye.y as f32 / 1000.0).clamp(0.0, 1e5) * 20.0)
                .round()
                / 20.0
                + 0.01,
            ground: block.color("groundAlbedo").min(Vec3::ONE),
            rescattering: Vec2::new(
                block.number("multiScatteringIntensity"),
                block.number("minimumMultiScatteringIntensity"),
            ),
        })
    }

    /// What is left of the sun's light at the camera.
    pub(crate) fn sunlight(&self) -> Vec3 {
        let (start, up) = (self.radius + self.altitude, self.to_sun.y);
        let length =
            (((self.radius + self.thickness).powi(2) - start * start * (1.0 - up * up)).max(0.0).sqrt()
                - start * up)
                .max(0.0);
        // Most of the air is near, so the steps grow.
        let along = |step: f32| length * (step / f32::from(STEPS)).powi(2);
        let depth = |step: f32| {
            let point = Vec3::Y * start + self.to_sun * along(step + 0.5);
            self.extinction(point.length() - self.radius) * (along(step + 1.0) - along(step))
        };
        self.sunlight * (-(0..STEPS).map(f32::from).map(depth).sum::<Vec3>()).exp()
    }

    /// For each metre at the camera.
    pub(crate) fn dimming(&self) -> Vec3 {
        self.extinction(self.altitude) / 1000.0
    }

    /// Below the ground it soon stops all light.
    fn extinction(&self, height: f32) -> Vec3 {
        let ozone = (1.0 - (height - 25.0).abs() / 15.0).max(0.0);
        let height = height.max(-20.0);
        self.air * (-height / 8.0).exp() + self.haze.y * (-height / 1.2).exp() + self.ozone * ozone
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let to_sun = (self.to_sun * 1000.0).round() / 1000.0;
        let rows = [
            to_sun.extend(self.altitude),
            self.sunlight.extend(self.radius),
            self.air.extend(self.thickness),
            self.ozone.extend(0.0),
            self.ground.extend(0.0),
            self.haze.extend(self.rescattering.x).extend(self.rescattering.y),
        ];
        rows.map(Row::from).into()
    }
}
