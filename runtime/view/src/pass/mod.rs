//! Draws the stage in linear light: the sky, probes, shadows, the main camera, overlay cameras, then lines.
//!
//! Every position in here is relative to the main camera, where 32-bit floats are finest.

mod atlas;
mod cascades;
mod clusters;
mod copies;
mod eye;
mod lamps;
mod masks;
mod painter;
mod probes;
mod programs;
mod reflectance;
mod shadows;
mod shot;
mod space;

use std::collections::BTreeMap;

use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_texture::GpuTexture;
use moonlet_level::Problem;
use moonlet_sim::Viewpoint;

use self::eye::{EYE_BLOCK, Eye};
use self::masks::Masks;
use self::painter::Painter;
use self::probes::Probes;
use self::programs::Slot;
use self::shadows::Shadows;
use self::shot::{Film, Shot};
use crate::assets::{Assets, line_buffer};
use crate::device::{Device, Drawn};
use crate::post::{Effects, Scene};
use crate::sky::Sky;
use crate::stage::Stage;

pub(crate) struct StagePass {
    pub(crate) assets: Assets,
    sky: Sky,
    masks: Masks,
    probes: Probes,
    shadows: Shadows,
    reflectance: GpuTexture,
    lines: GpuGeometryBuffer,
}

impl StagePass {
    pub(crate) fn new(device: &Device) -> Drawn<Self> {
        Ok(Self {
            assets: Assets::new(device.server.clone(), device.max_side)?,
            sky: Sky::default(),
            masks: Masks::default(),
            probes: Probes::default(),
            shadows: Shadows::new(device)?,
            reflectance: device.table(reflectance::SIDE, reflectance::table())?,
            lines: line_buffer(&*device.server)?,
        })
    }

    pub(crate) fn draw(
        &mut self,
        device: &Device,
        stage: &Stage,
        viewpoint: &Viewpoint,
        effects: &Effects,
        problems: &mut Vec<Problem>,
    ) -> Drawn<Scene> {
        let (origin, size) = (viewpoint.position, effects.scene_size());
        let eye = Eye::new(viewpoint, size, origin);
        self.assets.refresh(stage.batches.iter().flat_map(|batch| batch.meshes()))?;
        self.masks.prepare(device, stage, problems)?;
        let sky = &device.measure("sky", || self.sky.prepare(device, stage, origin, problems))?;
        let volumes = probes::volumes(stage, origin);
        let groups = &copies::gather(stage, &self.assets, origin, &|point| probes::probe_at(&volumes, point));
        let lamps = &mut lamps::gather(stage, origin, sky.atmosphere.as_ref(), &self.masks);
        let mut shade = |lamps: &mut Vec<_>, eye| -> Drawn<_> {
            let shadows = self.shadows.draw(device, stage, (lamps, groups), (origin, eye))?;
            let masks =
                Slot::Masks.bind(self.masks.texture.as_ref().unwrap_or(&device.blank), &device.clamped);
            Ok(shadows
                .into_iter()
                .chain([masks, Slot::ReflectanceTable.bind(&self.reflectance, &device.clamped)])
                .collect())
        };

        device.measure("probes", || {
            let due = self.probes.due(device, stage, &volumes, problems);
            if due.is_empty() {
                return Ok(());
            }
            let bindings = shade(lamps, None)?;
            let shot = Shot { device, stage, origin, sky, groups, lamps, bindings, probes: BTreeMap::new() };
            due.into_iter().try_for_each(|volume| self.probes.capture(&shot, volume, eye.far))
        })?;
        let probes = volumes
            .iter()
            .filter_map(|it| Some((it.entity, (self.probes.panorama_of(it.entity)?.clone(), it.rows()))))
            .collect();
        let bindings = device.measure("shadows", || shade(lamps, Some(&eye)))?;
        let shot = Shot { device, stage, origin, sky, groups, lamps, bindings, probes };

        let (light, depth) = device.deep_scratch("scene", size)?;
        let emission = effects.get("glow").map(|_| shot.emission_target(&light, &depth)).transpose()?;
        let film = Film { light: &light, depth: &depth, emission: emission.as_ref() };
        shot.draw(&eye, &film, Some((effects, &viewpoint.camera)))?;
        for overlay in &stage.overlays {
            shot.draw(&Eye::new(overlay, size, origin), &film, None)?;
        }
        let bindings = [device.bind(&EYE_BLOCK, &eye.rows())?];
        let painter =
            Painter { device, target: &light.frame_buffer, viewport: light.viewport(), bindings: &bindings };
        device.measure("lines", || painter.draw_lines(&stage.lines, &self.lines, &eye))?;
        Ok(Scene { light, emission })
    }
}
