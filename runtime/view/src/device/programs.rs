//! Shader programs, and the blocks of numbers that they read.

use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBinding};
use fyrox::graphics::gpu_program::{
    GpuProgram, SamplerFallback, SamplerKind, ShaderProperty, ShaderPropertyKind, ShaderResourceDefinition,
    ShaderResourceKind,
};

use super::{Device, Drawn, Row};

pub(crate) const EFFECT_BLOCK: Block =
    Block { name: "effect", binding: 0, members: &[Member::Vectors("values", 8)] };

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

/// Fyrox declares its textures and blocks in both shaders.
#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    /// No two share one.
    pub(crate) name: &'static str,
    pub(crate) vertex: &'static str,
    pub(crate) fragment: &'a [&'static str],
    /// In the order of their bindings.
    pub(crate) textures: &'static [&'static str],
    /// Some drivers fail on one that is declared and not bound.
    pub(crate) blocks: &'static [Block],
}

impl Program<'_> {
    pub(crate) const COMMON: &'static str = include_str!("../shaders/common.glsl");
    pub(crate) const SCREEN: &'static str = include_str!("../shaders/screen.vert");
}

/// A fragment shader that makes `pixel` at `uv` from `source`, `second`, `third`, `fourth` and `effect.values`.
pub(crate) struct Filter {
    pub(crate) name: &'static str,
    pub(crate) source: &'static str,
    pub(crate) reads_panorama: bool,
}

/// The filter in a file of the `shaders` folder.
macro_rules! filter {
    ($path:literal) => {
        $crate::device::Filter {
            name: $path,
            source: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/shaders/", $path, ".frag")),
            reads_panorama: false,
        }
    };
}
pub(crate) use filter;

impl Device {
    pub(crate) fn program(&self, program: &Program) -> Drawn<GpuProgram> {
        if let Some(compiled) = self.programs.borrow().get(program.name) {
            return Ok(compiled.clone());
        }
        let code = [program.vertex.to_owned(), program.fragment.concat()];
        let compiled =
            self.compile(program.name, code, program.textures.iter().copied(), program.blocks.iter())?;
        self.programs.borrow_mut().insert(program.name, compiled.clone());
        Ok(compiled)
    }

    pub(crate) fn compile<'a>(
        &self,
        name: &str,
        [vertex, fragment]: [String; 2],
        textures: impl Iterator<Item = &'a str>,
        blocks: impl Iterator<Item = &'a Block>,
    ) -> Drawn<GpuProgram> {
        let textures = textures.zip(0..).map(|(name, binding)| {
            let kind = ShaderResourceKind::Texture {
                kind: SamplerKind::Sampler2D,
                fallback: SamplerFallback::White,
            };
            ShaderResourceDefinition { name: name.into(), kind, binding }
        });
        self.server.create_program(
            name,
            vertex,
            0,
            fragment,
            0,
            &Vec::from_iter(textures.chain(blocks.map(Block::define))),
        )
    }

    /// Fills a block's first rows, for this picture.
    pub(crate) fn bind(&self, block: &Block, rows: &[Row]) -> Drawn<ResourceBinding> {
        let row_count: usize = block.members.iter().map(Member::row_count).sum();
        let buffer = self.uniforms.get_or_create(row_count * size_of::<Row>())?;
        buffer.write_data_of_type(rows)?;
        Ok(ResourceBinding::buffer(&buffer, block.binding, BufferDataUsage::UseEverything))
    }
}

impl Block {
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
