//! Fyrox's graphics server, with the few things that every pass needs of it.

mod costs;
mod drawing;
mod programs;

use std::cell::RefCell;

use fyrox::core::math::Rect;
use fyrox::fxhash::FxHashMap;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer};
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics::sampler::{
    GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter, WrapMode,
};
use fyrox::graphics::server::SharedGraphicsServer;
use fyrox::renderer::cache::uniform::UniformBufferCache;

use self::costs::Costs;
pub use self::costs::PassCost;
pub(crate) use self::drawing::{Painter, flat, over};
pub(crate) use self::programs::{Block, EFFECT_BLOCK, Filter, Member, Program, filter};
use crate::assets::{max_texture_side, screen_triangle};

pub(crate) type Drawn<T = ()> = Result<T, FrameworkError>;
pub(crate) type Row = [f32; 4];

/// The rows in one line of a table, as the shaders read them.
pub(crate) const TABLE_WIDTH: usize = 1024;

/// A texture that can be drawn into.
#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) texture: GpuTexture,
    pub(crate) frame_buffer: GpuFrameBuffer,
    pub(crate) size: [u32; 2],
}

impl Target {
    pub(crate) fn viewport(&self) -> Rect<i32> {
        Rect::new(0, 0, self.size[0].cast_signed(), self.size[1].cast_signed())
    }

    /// Onto one of the same size.
    pub(crate) fn copy_to(&self, other: &Self, with_depth: bool) {
        self.stretch_onto(&other.frame_buffer, self.size, with_depth);
    }

    pub(crate) fn stretch_onto(&self, other: &GpuFrameBuffer, size: [u32; 2], with_depth: bool) {
        let [[width, height], [across, up]] = [self.size, size].map(|size| size.map(u32::cast_signed));
        self.frame_buffer.blit_to(other, 0, 0, width, height, 0, 0, across, up, true, with_depth, false);
    }
}

pub(crate) struct Device {
    pub(crate) server: SharedGraphicsServer,
    /// The most pixels along a texture's side.
    pub(crate) max_side: u32,
    pub(crate) clamped: GpuSampler,
    /// The same, and reads smaller copies too.
    pub(crate) trilinear: GpuSampler,
    /// These two go round from side to side, and the second reads smaller copies too.
    pub(crate) wrapped: GpuSampler,
    pub(crate) panoramic: GpuSampler,
    /// Black. Drivers want something in a slot even if it is never read.
    pub(crate) blank: GpuTexture,
    pub(crate) screen_triangle: GpuGeometryBuffer,
    /// In this picture, of all the meshes that bend.
    pub(crate) poses: Option<GpuTexture>,
    uniforms: UniformBufferCache,
    /// Each is compiled when it is first used, so that an effect that is off costs nothing.
    programs: RefCell<FxHashMap<&'static str, GpuProgram>>,
    /// By name, with whether this picture has used it.
    scratch: RefCell<FxHashMap<&'static str, (Target, bool)>>,
    costs: Costs,
}

impl Device {
    pub(crate) fn new(server: SharedGraphicsServer) -> Drawn<Self> {
        let sampler = |s_wrap_mode, min_filter| {
            let (mag_filter, t_wrap_mode) = (MagnificationFilter::Linear, WrapMode::ClampToEdge);
            server.create_sampler(GpuSamplerDescriptor {
                min_filter,
                mag_filter,
                s_wrap_mode,
                t_wrap_mode,
                anisotropy: 1.0,
                ..Default::default()
            })
        };
        Ok(Self {
            max_side: max_texture_side(&*server),
            clamped: sampler(WrapMode::ClampToEdge, MinificationFilter::Linear)?,
            trilinear: sampler(WrapMode::ClampToEdge, MinificationFilter::LinearMipMapLinear)?,
            wrapped: sampler(WrapMode::Repeat, MinificationFilter::Linear)?,
            panoramic: sampler(WrapMode::Repeat, MinificationFilter::LinearMipMapLinear)?,
            blank: server
                .create_texture(GpuTextureDescriptor { data: Some(&[0; 4]), ..Default::default() })?,
            screen_triangle: screen_triangle(&*server)?,
            poses: None,
            uniforms: UniformBufferCache::new(server.clone()),
            programs: RefCell::default(),
            scratch: RefCell::default(),
            costs: Costs::default(),
            server,
        })
    }

    /// Frees what the last picture did not use.
    pub(crate) fn begin_picture(&mut self) {
        self.costs.picture += 1;
        self.uniforms.mark_all_unused();
        self.scratch.get_mut().retain(|_, (_, is_used)| std::mem::take(is_used));
        self.server.invalidate_resource_bindings_cache();
    }

    pub(crate) fn texture(
        &self,
        [width, height]: [u32; 2],
        pixel_kind: PixelKind,
        data: Option<&[u8]>,
    ) -> Drawn<GpuTexture> {
        // OpenGL reuses the names of what was just deleted, and Fyrox would take them as still bound.
        self.server.invalidate_resource_bindings_cache();
        let kind = GpuTextureKind::Rectangle { width: width as usize, height: height as usize };
        self.server.create_texture(GpuTextureDescriptor { kind, pixel_kind, data, ..Default::default() })
    }

    /// A texture of rows, `width` to a line. The last line is filled up.
    pub(crate) fn table(&self, width: usize, mut rows: Vec<Row>) -> Drawn<GpuTexture> {
        rows.resize(rows.len().max(1).next_multiple_of(width), [0.0; 4]);
        let size = [width as u32, (rows.len() / width) as u32];
        self.texture(size, PixelKind::RGBA32F, Some(fyrox::core::array_as_u8_slice(&rows)))
    }

    pub(crate) fn target(
        &self,
        size: [u32; 2],
        kind: PixelKind,
        depth: Option<&GpuTexture>,
    ) -> Drawn<Target> {
        let (texture, depth) = (self.texture(size, kind, None)?, depth.cloned().map(Attachment::depth));
        let frame_buffer =
            self.server.create_frame_buffer(depth, vec![Attachment::color(texture.clone())])?;
        Ok(Target { texture, frame_buffer, size })
    }

    /// A target that is kept for as long as every picture asks for it by this name and at this size.
    pub(crate) fn scratch(
        &self,
        name: &'static str,
        size: [u32; 2],
        make: impl FnOnce() -> Drawn<Target>,
    ) -> Drawn<Target> {
        let known = self.scratch.borrow_mut().remove(name).filter(|(target, _)| target.size == size);
        let target = known.map_or_else(make, |(target, _)| Ok(target))?;
        self.scratch.borrow_mut().insert(name, (target.clone(), true));
        Ok(target)
    }

    /// For linear light.
    pub(crate) fn float_scratch(&self, name: &'static str, size: [u32; 2]) -> Drawn<Target> {
        self.scratch(name, size, || self.target(size, PixelKind::RGBA16F, None))
    }

    /// The same, and its depths.
    pub(crate) fn deep_scratch(&self, name: &'static str, size: [u32; 2]) -> Drawn<(Target, GpuTexture)> {
        let make =
            || self.target(size, PixelKind::RGBA16F, Some(&self.texture(size, PixelKind::D32F, None)?));
        let target = self.scratch(name, size, make)?;
        let depth = target.frame_buffer.depth_attachment().map_or(&self.blank, |it| &it.texture).clone();
        Ok((target, depth))
    }
}
