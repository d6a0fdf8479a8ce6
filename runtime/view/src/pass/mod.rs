//! Draws the stage into Fyrox's scene buffer: shadows, solid surfaces, background, glass, then lines.
//!
//! Every position in here is relative to the stage's origin.

mod atlas;
mod cascades;
mod copies;
mod eye;
mod lamps;
mod painter;
mod programs;
mod shadows;
mod space;

use std::any::TypeId;

use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::ResourceBindGroup;
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::server::SharedGraphicsServer;
use fyrox::graphics::{CompareFunc, DrawParameters, ElementRange};
use fyrox::renderer::{RenderPassStatistics, SceneRenderPass, SceneRenderPassContext};

use self::atlas::Atlas;
use self::eye::Eye;
use self::painter::Painter;
pub(crate) use self::programs::{Block, Member};
use self::programs::{EYE_BLOCK, Programs};
use crate::assets::{Assets, line_buffer, screen_triangle};
use crate::stage::Stage;

pub(crate) struct StagePass {
    pub(crate) assets: Assets,
    programs: Programs,
    atlas: Atlas,
    screen_triangle: GpuGeometryBuffer,
    lines: GpuGeometryBuffer,
}

impl StagePass {
    pub(crate) fn new(server: SharedGraphicsServer, max_side: u32) -> Result<Self, FrameworkError> {
        Ok(Self {
            programs: Programs::new(&*server)?,
            atlas: Atlas::new(&*server, max_side)?,
            screen_triangle: screen_triangle(&*server)?,
            lines: line_buffer(&*server)?,
            assets: Assets::new(server, max_side)?,
        })
    }

    fn draw(
        &mut self,
        stage: &Stage,
        context: &SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        let uniforms = &*context.uniform_buffer_cache;
        let eye = Eye::new(context.observer, stage.origin);
        self.assets.refresh(stage.batches.iter().map(|batch| &batch.shape.mesh))?;
        let groups = copies::gather(stage, &self.assets);
        let mut lamps = lamps::choose(stage, &eye);
        let shadows = shadows::plan(&mut lamps, &eye, &groups, self.atlas.cell());
        let tiles = self.atlas.arrange(context.server, &shadows)?;

        let mut statistics = RenderPassStatistics::default();
        for (shadow, &viewport) in shadows.iter().zip(&tiles) {
            let bindings = [EYE_BLOCK.bind(uniforms, &shadow.view_projection.to_cols_array_2d())?];
            let target = self.atlas.frame_buffer();
            let mut painter = Painter { target, viewport, bindings: &bindings, statistics: &mut statistics };
            painter.draw_casters(&groups, &shadow.view_projection, &self.programs)?;
        }

        let bindings = [
            EYE_BLOCK.bind(uniforms, &eye.view_projection.to_cols_array_2d())?,
            lamps::bind(uniforms, &lamps, &stage.environment, &eye)?,
            shadows::bind(uniforms, &shadows, &tiles)?,
            self.atlas.bind(&context.renderer_resources.nearest_clamp_sampler),
        ];
        let (target, viewport) = (context.framebuffer, context.observer.viewport);
        let mut painter = Painter { target, viewport, bindings: &bindings, statistics: &mut statistics };
        painter.draw_solids(&groups, &eye, &self.programs)?;
        // A frame buffer can be cleared only to a colour of 8 bits, too coarse for linear light.
        let behind_all = DrawParameters {
            depth_write: false,
            depth_test: Some(CompareFunc::LessOrEqual),
            ..Default::default()
        };
        *painter.statistics += target.draw(
            &self.screen_triangle,
            viewport,
            &self.programs.background,
            &behind_all,
            &[ResourceBindGroup { bindings: &bindings }],
            ElementRange::Full,
        )?;
        painter.draw_blended(&groups, &eye, &self.programs)?;
        painter.draw_lines(&stage.lines, &self.lines, &eye, &self.programs)?;
        Ok(statistics)
    }
}

impl SceneRenderPass for StagePass {
    fn on_hdr_render(
        &mut self,
        context: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        // Only Fyrox's `Engine` empties this between frames, and only a pass can reach it.
        context.uniform_memory_allocator.clear();
        match context.scene.graph.linear_iter().find_map(|node| node.cast::<Stage>()) {
            Some(stage) => self.draw(stage, &context),
            None => Ok(RenderPassStatistics::default()),
        }
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
