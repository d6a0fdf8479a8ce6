//! The shader programs, and the blocks of numbers that they read.

use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBinding};
use fyrox::graphics::gpu_program::{
    GpuProgram, SamplerFallback, SamplerKind, ShaderProperty, ShaderPropertyKind, ShaderResourceDefinition,
    ShaderResourceKind,
};
use fyrox::graphics::server::GraphicsServer;
use fyrox::renderer::cache::uniform::UniformBufferCache;

use super::atlas::ATLAS_BINDING;
use super::lamps::LIGHTING_BLOCK;
use super::shadows::SHADOWS_BLOCK;
use crate::assets::{MATERIAL_BLOCK, TEXTURE_NAMES};

pub(super) const EYE_BLOCK: Block =
    Block { name: "eye", binding: 1, members: &[Member::Matrix("viewProjection")] };

/// A uniform block. All its members are made of `vec4`s, so it is a list of rows with no padding.
pub(crate) struct Block {
    pub(crate) name: &'static str,
    pub(crate) binding: usize,
    pub(crate) members: &'static [Member],
}

pub(crate) enum Member {
    Vector(&'static str),
    Vectors(&'static str, usize),
    Matrix(&'static str),
}

pub(super) struct Programs {
    pub(super) surface: GpuProgram,
    /// Kept apart, because a program that may discard pixels loses the early depth test.
    pub(super) cut_out_surface: GpuProgram,
    pub(super) shadow: GpuProgram,
    pub(super) cut_out_shadow: GpuProgram,
    pub(super) background: GpuProgram,
    pub(super) line: GpuProgram,
}

impl Programs {
    pub(super) fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        const MESH: &str = include_str!("../shaders/mesh.vert");
        const MATERIAL: &str = include_str!("../shaders/material.glsl");
        const SHADOWS: &str = include_str!("../shaders/shadows.glsl");
        const LIGHTING: &str = include_str!("../shaders/lighting.glsl");
        const SURFACE: &str = include_str!("../shaders/surface.frag");
        const SHADOW: &str = include_str!("../shaders/shadow.frag");
        const SCREEN: &str = include_str!("../shaders/background.vert");
        const BACKGROUND: &str = include_str!("../shaders/background.frag");
        const LINE_ENDS: &str = include_str!("../shaders/line.vert");
        const LINE: &str = include_str!("../shaders/line.frag");
        const CUT_OUT: &str = "#define CUT_OUT\n";
        const LIT: &[Block] = &[EYE_BLOCK, MATERIAL_BLOCK, LIGHTING_BLOCK, SHADOWS_BLOCK];

        // Some drivers fail on a block that is declared and not bound, so each program lists its own.
        let compile = |name, blocks: &[Block], vertex: &str, fragment: &[&str]| {
            let textures = TEXTURE_NAMES.into_iter().zip(0..).chain([("shadowAtlas", ATLAS_BINDING)]);
            let resources: Vec<_> =
                textures.map(define_texture).chain(blocks.iter().map(Block::define)).collect();
            server.create_program(name, vertex.to_owned(), 0, fragment.concat(), 0, &resources)
        };
        let surface = [MATERIAL, SHADOWS, LIGHTING, SURFACE].concat();
        Ok(Self {
            surface: compile("Surface", LIT, MESH, &[&surface])?,
            cut_out_surface: compile("CutOutSurface", LIT, MESH, &[CUT_OUT, &surface])?,
            shadow: compile("Shadow", &[EYE_BLOCK], MESH, &[SHADOW])?,
            cut_out_shadow: compile(
                "CutOutShadow",
                &[EYE_BLOCK, MATERIAL_BLOCK],
                MESH,
                &[CUT_OUT, MATERIAL, SHADOW],
            )?,
            background: compile("Background", &[LIGHTING_BLOCK], SCREEN, &[BACKGROUND])?,
            line: compile("Line", &[EYE_BLOCK], LINE_ENDS, &[LINE])?,
        })
    }
}

impl Block {
    /// Fills the block's first rows, for this frame.
    pub(super) fn bind(
        &self,
        uniforms: &UniformBufferCache,
        rows: &[[f32; 4]],
    ) -> Result<ResourceBinding, FrameworkError> {
        let row_count: usize = self.members.iter().map(Member::row_count).sum();
        let buffer = uniforms.get_or_create(row_count * size_of::<[f32; 4]>())?;
        buffer.write_data_of_type(rows)?;
        Ok(ResourceBinding::buffer(&buffer, self.binding, BufferDataUsage::UseEverything))
    }

    fn define(&self) -> ShaderResourceDefinition {
        let kind = ShaderResourceKind::PropertyGroup(self.members.iter().map(Member::define).collect());
        ShaderResourceDefinition { name: self.name.into(), kind, binding: self.binding }
    }
}

impl Member {
    fn row_count(&self) -> usize {
        match *self {
            Self::Vector(_) => 1,
            Self::Vectors(_, count) => count,
            Self::Matrix(_) => 4,
        }
    }

    fn define(&self) -> ShaderProperty {
        match *self {
            Self::Vector(name) => ShaderProperty::new_vector4(name),
            Self::Vectors(name, max_len) => {
                ShaderProperty::new(name, ShaderPropertyKind::Vector4Array { value: Vec::new(), max_len })
            }
            Self::Matrix(name) => ShaderProperty::new_matrix4(name),
        }
    }
}

fn define_texture((name, binding): (&str, usize)) -> ShaderResourceDefinition {
    let kind = ShaderResourceKind::Texture { kind: SamplerKind::Sampler2D, fallback: SamplerFallback::White };
    ShaderResourceDefinition { name: name.into(), kind, binding }
}
