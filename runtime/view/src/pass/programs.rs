//! The programs that draw the stage.

use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::GpuTexture;
use fyrox::graphics::sampler::GpuSampler;

use super::eye::EYE_BLOCK;
use super::lighting::LIGHTING_BLOCK;
use super::probes::PROBE_BLOCK;
use super::shadows::SHADOWS_BLOCK;
use super::sprites::SPRITE_BLOCK;
use crate::assets::MATERIAL_BLOCK;
use crate::device::Program;

/// A material's own come first.
const TEXTURES: [&str; 18] = [
    "baseColorMap",
    "emissionMap",
    "metallicRoughnessMap",
    "normalMap",
    "occlusionMap",
    "shadowAtlas",
    "reflectanceTable",
    "lampTable",
    "masks",
    "blurredSky",
    "sharpReflection",
    "blurredReflection",
    "screenOcclusion",
    "screenLight",
    "screenDepth",
    "detailMap",
    "bendTable",
    "poseTable",
];

/// The others, in the same order.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    ShadowAtlas = 5,
    ReflectanceTable,
    LampTable,
    Masks,
    BlurredSky,
    SharpReflection,
    BlurredReflection,
    ScreenOcclusion,
    ScreenLight,
    ScreenDepth,
    BendTable = 16,
    PoseTable,
}

impl Slot {
    pub(super) fn bind(self, texture: &GpuTexture, sampler: &GpuSampler) -> ResourceBinding {
        ResourceBinding::texture(texture, sampler, self as usize)
    }
}

const MATERIAL: &str = include_str!("../shaders/material.glsl");
const FOG: &str = include_str!("../shaders/fog.glsl");
const DEPTH: &str = include_str!("../shaders/shadow.frag");
const CUT_OUT: &str = "#define CUT_OUT\n";
const SURFACE_PARTS: &str = concat!(
    include_str!("../shaders/common.glsl"),
    include_str!("../shaders/material.glsl"),
    include_str!("../shaders/fog.glsl"),
    include_str!("../shaders/shadows.glsl"),
    include_str!("../shaders/reflection.glsl"),
    include_str!("../shaders/lamps.glsl"),
    include_str!("../shaders/surroundings.glsl"),
    include_str!("../shaders/surface.frag"),
);

/// Each pair is for whole surfaces and for cut-out ones, because a program that may discard pixels loses
/// the early depth test.
pub(super) type Pair = [Program<'static>; 2];

const LIT: Program = Program {
    name: "Surface",
    vertex: concat!(
        include_str!("../shaders/bending.glsl"),
        include_str!("../shaders/tufts.glsl"),
        include_str!("../shaders/mesh.vert")
    ),
    fragment: &[SURFACE_PARTS],
    textures: &TEXTURES,
    blocks: &[EYE_BLOCK, MATERIAL_BLOCK, LIGHTING_BLOCK, SHADOWS_BLOCK, PROBE_BLOCK],
};
pub(super) const SURFACES: Pair =
    [LIT, Program { name: "CutOutSurface", fragment: &[CUT_OUT, SURFACE_PARTS], ..LIT }];
pub(super) const DEPTHS: Pair = [
    Program { name: "Depth", fragment: &["#define DEPTH_ONLY\n", DEPTH], blocks: &[EYE_BLOCK], ..LIT },
    Program {
        name: "CutOutDepth",
        fragment: &[CUT_OUT, Program::COMMON, MATERIAL, DEPTH],
        blocks: &[EYE_BLOCK, MATERIAL_BLOCK],
        ..LIT
    },
];
pub(super) const EMISSION: Pair =
    [Program { name: "Emission", fragment: &[CUT_OUT, "#define EMISSION_ONLY\n", SURFACE_PARTS], ..LIT }; 2];
pub(super) const MIRRORING: Pair =
    [Program { name: "Mirroring", fragment: &[CUT_OUT, "#define MIRRORING\n", SURFACE_PARTS], ..LIT }; 2];
pub(super) const BACKGROUND: Program = Program {
    name: "Background",
    vertex: Program::SCREEN,
    fragment: &[Program::COMMON, FOG, include_str!("../shaders/background.frag")],
    blocks: &[EYE_BLOCK, LIGHTING_BLOCK],
    ..LIT
};
pub(super) const LINES: Program = Program {
    name: "Line",
    vertex: include_str!("../shaders/line.vert"),
    fragment: &[include_str!("../shaders/line.frag")],
    textures: &[],
    blocks: &[EYE_BLOCK],
};
pub(super) const SPRITES: Program = Program {
    name: "Sprite",
    vertex: include_str!("../shaders/sprite.vert"),
    fragment: &[Program::COMMON, FOG, include_str!("../shaders/sprite.frag")],
    textures: &["picture"],
    blocks: &[SPRITE_BLOCK, EYE_BLOCK, LIGHTING_BLOCK],
};
const LAYER: &str = include_str!("../shaders/layer.frag");
const IN_FRONT: Program = Program {
    name: "Layer",
    vertex: Program::SCREEN,
    fragment: &[LAYER],
    textures: &["picture"],
    blocks: &[],
};
/// For GUIs over the finished picture, and behind the scene.
pub(super) const LAYERS: [Program; 2] = [
    IN_FRONT,
    Program { name: "BackLayer", fragment: &["#define LINEAR\n", Program::COMMON, LAYER], ..IN_FRONT },
];
