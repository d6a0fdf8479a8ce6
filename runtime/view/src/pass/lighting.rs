//! Binds what lights a camera's view: lamps, the sky, fog and probes.

use std::collections::BTreeMap;

use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBinding};
use fyrox::graphics::gpu_texture::GpuTexture;
use glam::{Vec3, Vec4};
use moonlet_sim::{Entity, Fields};

use super::clusters::LampTable;
use super::copies::Group;
use super::eye::{EYE_BLOCK, Eye};
use super::probes::PROBE_BLOCK;
use super::programs::Slot;
use super::shot::Shot;
use crate::device::{Block, Drawn, Member, Row, TABLE_WIDTH};

pub(super) const LIGHTING_BLOCK: Block = Block {
    name: "lighting",
    binding: 2,
    members: &[
        Member::Vector("background"),
        Member::Vector("ambient"),
        Member::Vector("sky"),
        Member::Vector("fogColor"),
        Member::Vector("fog"),
        Member::Vector("haze"),
        Member::Vector("toSun"),
        Member::Vector("sunlight"),
        Member::Vector("grid"),
        Member::Vector("lampLayout"),
        Member::Vector("screen"),
    ],
};
const FOG_MODES: [&str; 3] = ["LINEAR", "EXP", "EXP2"];

/// A probe or the sky, and whether the meshes receive shadows and the sky's light.
pub(super) type Reflecting = (Option<Entity>, bool, bool);

/// That of the background, of mirrors and of water.
pub(super) const OPEN_SKY: Reflecting = (None, true, true);

impl Shot<'_> {
    /// The bindings for each group's reflections, and for the open sky's.
    pub(super) fn reflections(&self) -> Drawn<BTreeMap<Reflecting, Vec<ResourceBinding>>> {
        let (device, mut all) = (self.device, BTreeMap::new());
        for key @ (probe, receives, is_lit) in self.groups.iter().map(reflecting).chain([OPEN_SKY]) {
            if all.contains_key(&key) {
                continue;
            }
            let probe = probe.and_then(|entity| self.probes.get(&entity)).filter(|_| is_lit);
            let [position, center, half_size] = probe.map(|it| it.1).unwrap_or_default();
            let switches = [f32::from(receives), f32::from(is_lit), f32::from(probe.is_some()), 0.0];
            let panorama = probe.map(|it| &it.0).or(self.sky.panorama.as_ref());
            let bindings = vec![
                device.bind(&PROBE_BLOCK, &[position, center, half_size, switches])?,
                Slot::SharpReflection.bind(panorama.map_or(&device.blank, |it| &it.sharp), &device.panoramic),
                Slot::BlurredReflection
                    .bind(panorama.map_or(&device.blank, |it| &it.blurred), &device.wrapped),
            ];
            all.insert(key, bindings);
        }
        Ok(all)
    }

    /// With none of the effects that read the screen.
    pub(super) fn plain_lighting(&self, eye: &Eye) -> Drawn<Vec<ResourceBinding>> {
        self.lighting(eye, [0.0; 4], [&self.device.blank; 3])
    }

    /// `pictures` are the screen's occlusion, light and depths, and `screen` the numbers for them.
    pub(super) fn lighting(
        &self,
        eye: &Eye,
        screen: Row,
        pictures: [&GpuTexture; 3],
    ) -> Drawn<Vec<ResourceBinding>> {
        let (device, settings, sky) = (self.device, &self.stage.settings, self.sky);
        let unclustered = if settings.flag("clusterPunctualLights") {
            settings.number("lightBudget") as usize
        } else {
            usize::MAX
        };
        let table = LampTable::new(self.lamps, eye, unclustered);
        let fog = settings.get("fog");
        let fog_mode = FOG_MODES.iter().position(|&mode| fog.is_some_and(|fog| fog.text("mode") == mode));
        let [density, start, end] =
            ["density", "start", "end"].map(|key| fog.map_or(0.0, |fog| fog.number(key)));
        let (air, (sine, cosine)) = (sky.atmosphere.as_ref(), sky.turn.sin_cos());
        let rows = [
            sky.tint.map_or(settings.color("clearColor").extend(0.0), |tint| tint.extend(1.0)),
            settings.color("ambientColor").extend(self.stage.sky_light()),
            Vec4::new(
                if sky.panorama.is_some() { sky.intensity } else { 0.0 },
                cosine,
                sine,
                f32::from(self.stage.has_real_ambient),
            ),
            fog.map_or(Vec3::ZERO, |fog| fog.color("color"))
                .extend(fog_mode.map_or(0.0, |index| index as f32 + 1.0)),
            Vec4::new(density, start, end, f32::from(sky.is_fogged)),
            air.map_or(Vec4::ZERO, |air| air.dimming().extend(1.0)),
            air.map_or(Vec4::ZERO, |air| air.to_sun.extend(0.0)),
            air.map_or(Vec4::ZERO, |air| air.sunlight().extend(0.0)),
        ];
        let rows = [&rows.map(Row::from)[..], &[table.grid, table.layout, screen]].concat();
        let own = [
            device.bind(&EYE_BLOCK, &eye.rows())?,
            device.bind(&LIGHTING_BLOCK, &rows)?,
            Slot::LampTable.bind(&device.table(TABLE_WIDTH, table.rows)?, &device.clamped),
            Slot::BlurredSky
                .bind(sky.panorama.as_ref().map_or(&device.blank, |it| &it.blurred), &device.wrapped),
            Slot::ScreenOcclusion.bind(pictures[0], &device.clamped),
            Slot::ScreenLight.bind(pictures[1], &device.clamped),
            Slot::ScreenDepth.bind(pictures[2], &device.clamped),
        ];
        Ok(self.bindings.iter().map(copy_binding).chain(own).collect())
    }
}

pub(super) fn reflecting(group: &Group) -> Reflecting {
    (group.probe, group.style.receives_shadows, group.style.is_sky_lit)
}

/// Fyrox does not make them `Clone`.
fn copy_binding(binding: &ResourceBinding) -> ResourceBinding {
    match binding {
        ResourceBinding::Texture { texture, sampler, binding } => {
            ResourceBinding::texture(texture, sampler, *binding)
        }
        ResourceBinding::Buffer { buffer, binding, .. } => {
            ResourceBinding::buffer(buffer, *binding, BufferDataUsage::UseEverything)
        }
    }
}
