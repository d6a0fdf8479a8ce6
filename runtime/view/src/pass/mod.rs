//! Draws the stage in linear light: the sky, probes, shadows, the main camera, overlay cameras, then lines.
//!
//! Every position in here is relative to the main camera, where 32-bit floats are finest.

mod atlas;
mod cascades;
mod clusters;
mod copies;
mod eye;
mod lamps;
mod lighting;
mod masks;
mod painter;
mod planar;
mod probes;
mod programs;
mod reflectance;
mod shadows;
mod shot;
mod space;
mod sprites;

use std::collections::BTreeMap;

use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_texture::GpuTexture;
use glam::Mat4;
use moonlet_level::Problem;
use moonlet_sim::Viewpoint;

use self::eye::EYE_BLOCK;
pub(crate) use self::eye::Eye;
use self::masks::Masks;
use self::planar::Views;
use self::probes::Probes;
use self::programs::Slot;
use self::shadows::Shadows;
use self::shot::{Film, Shot};
pub(crate) use self::space::Extent;
use crate::assets::{Assets, Occasion, line_buffer};
use crate::batches::Batch;
use crate::device::{Device, Drawn, Painter, Row, Target};
use crate::labels::Labels;
use crate::post::{Effects, Scene};
use crate::screens::{Layer, Screens};
use crate::sky::Sky;
use crate::stage::Stage;

pub(crate) struct StagePass {
    pub(crate) assets: Assets,
    pub(crate) screens: Screens,
    pub(crate) labels: Labels,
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
            screens: Screens::default(),
            labels: Labels::default(),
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
        let particles = stage.clouds.batches();
        self.assets
            .refresh(device, stage.all_batches().chain(&particles).flat_map(|batch| batch.meshes()))?;
        device.measure("gui", || {
            self.screens.draw(device, &mut self.assets.textures, effects.size, problems)
        })?;
        self.masks.prepare(device, stage, problems)?;
        let sky = &device.measure("sky", || self.sky.prepare(device, stage, origin, problems))?;
        let volumes = probes::volumes(stage, origin);
        let occasion = Occasion {
            device,
            frame: graph_frame(stage, &eye, size),
            screens: &self.screens,
            trial: &programs::SURFACES[1],
        };
        let parts_of = &mut |batch: &Batch, mesh: &_| {
            self.assets.parts(mesh, batch.dressing.as_deref(), &occasion, problems)
        };
        let groups = &copies::gather((stage, &particles), parts_of, origin, &|point| {
            probes::probe_at(&volumes, point)
        })?;
        let sprites = sprites::gather(device, stage, &mut self.assets, &eye, problems)?;
        let lamps = &mut lamps::gather(stage, origin, sky.atmosphere.as_ref(), &self.masks);
        let views = Views::plan(device, stage, &eye, size)?;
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
        let probes: BTreeMap<_, _> = volumes
            .iter()
            .filter_map(|it| Some((it.entity, (self.probes.panorama_of(it.entity)?.clone(), it.rows()))))
            .collect();
        for reflection in views.reflections.iter().rev() {
            device.measure(reflection.pass, || {
                let (bindings, probes) = (shade(lamps, Some(&reflection.eye))?, probes.clone());
                let shot = Shot { device, stage, origin, sky, groups, lamps, bindings, probes };
                shot.draw_reflection(reflection, (&sprites, &self.assets.quad))
            })?;
        }
        let bindings = device.measure("shadows", || shade(lamps, Some(&eye)))?;
        let shot = Shot { device, stage, origin, sky, groups, lamps, bindings, probes };

        let (light, depth) = device.deep_scratch("scene", size)?;
        let emission = effects.get("glow").map(|_| shot.emission_target(&light, &depth)).transpose()?;
        let first_depths =
            (!self.labels.is_empty()).then(|| device.deep_scratch("first depths", size)).transpose()?;
        let film = Film {
            light: &light,
            depth: &depth,
            emission: emission.as_ref(),
            sprites: (&sprites, &self.assets.quad),
            glazing: &views.main,
            backdrop: self.screens.texture(Layer::Behind),
            first_depths: first_depths.as_ref().map(|(target, _)| target),
        };
        shot.draw(&eye, &film, Some((effects, &viewpoint.camera)))?;
        for overlay in &stage.overlays {
            shot.draw(&Eye::new(overlay, size, origin), &film, None)?;
        }
        let bindings = [device.bind(&EYE_BLOCK, &eye.rows())?];
        let painter = Painter::new(device, &light, &bindings);
        device.measure("lines", || painter.draw_lines(&stage.lines, &self.lines, &eye))?;
        Ok(Scene { light, emission, first_depths: first_depths.map(|(_, depths)| depths) })
    }

    /// Adds what no effect may touch to the finished picture: labels, and then GUIs.
    pub(crate) fn draw_over(
        &mut self,
        device: &Device,
        (viewpoint, overlays): (&Viewpoint, &[Viewpoint]),
        (scene, picture): (&Scene, &Target),
        problems: &mut Vec<Problem>,
    ) -> Drawn {
        if let Some(depths) = &scene.first_depths {
            let overlays = overlays.iter().map(|overlay| (overlay, None));
            for (camera, depths) in [(viewpoint, Some(depths))].into_iter().chain(overlays) {
                let eye = Eye::new(camera, picture.size, viewpoint.position);
                device.measure("labels", || {
                    self.labels.draw(device, &mut self.assets, (picture, depths), &eye, problems)
                })?;
            }
        }
        let painter = Painter::new(device, picture, &[]);
        device.measure("gui", || {
            self.screens.texture(Layer::Front).map_or(Ok(()), |layer| painter.draw_layer(layer, false))
        })
    }
}

/// Graphs work in the world's own space, and not relative to the camera.
fn graph_frame(stage: &Stage, eye: &Eye, [width, height]: [u32; 2]) -> Vec<Row> {
    let ([time, real_time, delta], origin) = (stage.times, eye.origin.as_vec3());
    let view = Mat4::from(eye.view) * Mat4::from_translation(-origin);
    let rest =
        [origin.extend(0.0).into(), [time, real_time, delta, 0.0], [width as f32, height as f32, 0.0, 0.0]];
    [&view.to_cols_array_2d()[..], &eye.projection.to_cols_array_2d(), &rest].concat()
}
