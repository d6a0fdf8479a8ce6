//! Materials and their textures.

use std::sync::Arc;

use glam::Affine2;

use super::Image;
use crate::Color;

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// Pixels below this value are cut out.
    Mask(f32),
    /// How much of the surface covers what lies behind it.
    Blend,
}

/// How a texture is sampled between its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureFilter {
    /// Blocky.
    Nearest,
    /// Smooth.
    Linear,
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureWrap {
    /// It tiles.
    Repeat,
    /// It tiles, with every other tile flipped.
    Mirror,
    /// Its edge stretches on.
    Clamp,
}

/// A material's use of an image.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texture {
    /// Shared by every texture of the model that shows it.
    pub image: Arc<Image>,
    /// Which of a primitive's two UV sets it follows.
    pub uv_set: usize,
    /// Applied to the UVs first.
    pub transform: Affine2,
    /// When it is magnified.
    pub filter: TextureFilter,
    /// Along U and V.
    pub wrap: [TextureWrap; 2],
}

/// What is drawn of a primitive's triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    /// Their faces.
    #[default]
    Triangles,
    /// Their edges.
    Lines,
    /// Their corners.
    Points,
}

/// What only overrides and `.material` files can say of a material.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// What is drawn.
    pub topology: Topology,
    /// Whether back faces are drawn in place of front ones.
    pub culls_front: bool,
    /// Whether alpha cuts holes in its shadow. With none, it does unless the material is opaque.
    pub cuts_shadows: Option<bool>,
}

/// How a surface takes light. Each texture multiplies its factor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// As in Blender.
    pub name: String,
    /// Linear, with alpha.
    pub base_color: Color,
    /// sRGB, with alpha.
    pub base_color_texture: Option<Texture>,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// What it reflects when it is no metal and is seen square on.
    pub reflectance: f32,
    /// The share of the sun's light that comes through from behind, as with a leaf.
    pub transmission: f32,
    /// Roughness in green and metalness in blue.
    pub metallic_roughness_texture: Option<Texture>,
    /// In tangent space, green up.
    pub normal_texture: Option<Texture>,
    /// Scales the normal map's slopes.
    pub normal_scale: f32,
    /// In red.
    pub occlusion_texture: Option<Texture>,
    /// From 0 to 1.
    pub occlusion_strength: f32,
    /// Linear, with its strength multiplied in.
    pub emission: Color,
    /// sRGB.
    pub emission_texture: Option<Texture>,
    /// What alpha means.
    pub alpha_mode: AlphaMode,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether it shows its base colour whatever the light.
    pub unlit: bool,
    /// Which faces, and how.
    pub drawing: Drawing,
}

impl Material {
    /// One colour, with no textures.
    pub(crate) fn matt(base_color: Color) -> Self {
        Self {
            name: String::new(),
            base_color,
            base_color_texture: None,
            metallic: 0.0,
            roughness: 0.5,
            reflectance: 0.04,
            transmission: 0.0,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emission: Color::BLACK,
            emission_texture: None,
            alpha_mode: if base_color.a < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque },
            double_sided: true,
            unlit: false,
            drawing: Drawing::default(),
        }
    }

    /// Every texture that it has.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        let (color, surface) = (&self.base_color_texture, &self.metallic_roughness_texture);
        [color, surface, &self.normal_texture, &self.occlusion_texture, &self.emission_texture]
            .into_iter()
            .flatten()
    }
}
