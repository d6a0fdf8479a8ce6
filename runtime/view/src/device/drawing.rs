//! Every draw call is made here, and counted.

use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::{GpuFrameBuffer, ResourceBindGroup, ResourceBinding};
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters, DrawParameters, ElementRange};

use super::{Device, Drawn, EFFECT_BLOCK, Filter, Program, Row, Target};

/// Draws into one rectangle of one frame buffer.
#[derive(Clone, Copy)]
pub(crate) struct Painter<'a> {
    pub(crate) device: &'a Device,
    pub(crate) target: &'a GpuFrameBuffer,
    pub(crate) viewport: Rect<i32>,
    /// What all its calls read, besides the `more` of each.
    pub(crate) bindings: &'a [ResourceBinding],
}

impl<'a> Painter<'a> {
    /// For the whole of a target.
    pub(crate) fn new(device: &'a Device, target: &'a Target, bindings: &'a [ResourceBinding]) -> Self {
        Self { device, target: &target.frame_buffer, viewport: target.viewport(), bindings }
    }

    pub(crate) fn draw(
        &self,
        geometry: &GpuGeometryBuffer,
        program: &Program,
        parameters: &DrawParameters,
        more: &[&[ResourceBinding]],
    ) -> Drawn {
        let (program, resources) = (self.device.program(program)?, self.resources(more));
        self.device.costs.count_call();
        self.target
            .draw(geometry, self.viewport, &program, parameters, &resources, ElementRange::Full)
            .map(drop)
    }

    pub(crate) fn draw_instances(
        &self,
        (geometry, count): (&GpuGeometryBuffer, usize),
        program: &GpuProgram,
        parameters: &DrawParameters,
        more: &[&[ResourceBinding]],
    ) -> Drawn {
        let (viewport, resources) = (self.viewport, self.resources(more));
        self.device.costs.count_call();
        self.target
            .draw_instances(count, geometry, viewport, program, parameters, &resources, ElementRange::Full)
            .map(drop)
    }

    fn resources(&self, more: &[&'a [ResourceBinding]]) -> Vec<ResourceBindGroup<'a>> {
        [&self.bindings].into_iter().chain(more).map(|&bindings| ResourceBindGroup { bindings }).collect()
    }
}

impl Device {
    /// Fills a target from up to four textures and eight rows of numbers.
    pub(crate) fn filter(
        &self,
        filter: &Filter,
        target: &Target,
        sources: &[&GpuTexture],
        values: &[Row],
    ) -> Drawn {
        let sampler = if filter.reads_panorama { &self.panoramic } else { &self.clamped };
        let source =
            |slot| ResourceBinding::texture(sources.get(slot).copied().unwrap_or(&self.blank), sampler, slot);
        let bindings = [source(0), source(1), source(2), source(3), self.bind(&EFFECT_BLOCK, values)?];
        let program = Program {
            name: filter.name,
            vertex: Program::SCREEN,
            fragment: &[Program::COMMON, "in vec2 uv;\nout vec4 pixel;\n", filter.source],
            textures: &["source", "second", "third", "fourth"],
            blocks: &[EFFECT_BLOCK],
        };
        Painter::new(self, target, &bindings).draw(&self.screen_triangle, &program, &flat(), &[])
    }
}

/// Heeds neither depths nor sides.
pub(crate) fn flat() -> DrawParameters {
    DrawParameters { depth_test: None, depth_write: false, cull_face: None, ..Default::default() }
}

/// Lays colours that are multiplied by their alpha over a picture.
pub(crate) fn over() -> DrawParameters {
    let func = BlendFunc::new(BlendFactor::One, BlendFactor::OneMinusSrcAlpha);
    DrawParameters { blend: Some(BlendParameters { func, ..Default::default() }), ..flat() }
}
