//! glTF's metal-rough materials and their textures.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use gltf::json;
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::texture::{MagFilter, WrappingMode};

use super::document::Document;
use super::{At, Image, Imported, lookup, refuse, valid};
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
}

impl Material {
    /// Every texture that it has.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        let (color, surface) = (&self.base_color_texture, &self.metallic_roughness_texture);
        [color, surface, &self.normal_texture, &self.occlusion_texture, &self.emission_texture]
            .into_iter()
            .flatten()
    }
}

/// Imports each material and image once.
pub(super) struct Materials<'a> {
    document: &'a Document<'a>,
    materials: HashMap<Option<usize>, Arc<Material>>,
    images: HashMap<usize, Option<Arc<Image>>>,
}

impl<'a> Materials<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        Self { document, materials: HashMap::new(), images: HashMap::new() }
    }

    /// With no index, gives the default material.
    pub(super) fn get(&mut self, index: Option<usize>) -> Imported<Arc<Material>> {
        if let Some(material) = self.materials.get(&index) {
            return Ok(material.clone());
        }
        let material = match index {
            Some(index) => {
                let source = lookup(&self.document.root.materials, index, "materials")?;
                self.import(source).at(|| format!("materials[{index}]"))?
            }
            // glTF's default is a rough white metal; Blender shows such a mesh as matt grey.
            None => Material {
                base_color: Color::rgb(0.8, 0.8, 0.8),
                metallic: 0.0,
                roughness: 0.5,
                ..self.import(&json::Material::default())?
            },
        };
        Ok(self.materials.entry(index).or_insert(Arc::new(material)).clone())
    }

    fn import(&mut self, source: &json::Material) -> Imported<Material> {
        let surface = &source.pbr_metallic_roughness;
        let extensions = source.extensions.as_ref();
        let strength = extensions
            .and_then(|all| all.emissive_strength.as_ref())
            .map_or(1.0, |it| it.emissive_strength.0);
        let [red, green, blue] = source.emissive_factor.0.map(|channel| channel * strength);
        let (normal, occlusion) = (source.normal_texture.as_ref(), source.occlusion_texture.as_ref());
        let material = Material {
            name: source.name.clone().unwrap_or_default(),
            base_color: Color::from_array(surface.base_color_factor.0),
            base_color_texture: self.texture(surface.base_color_texture.as_ref())?,
            metallic: surface.metallic_factor.0.clamp(0.0, 1.0),
            roughness: surface.roughness_factor.0.clamp(0.0, 1.0),
            metallic_roughness_texture: self.texture(surface.metallic_roughness_texture.as_ref())?,
            normal_texture: self.texture(normal)?,
            normal_scale: normal.map_or(1.0, |texture| texture.scale),
            occlusion_texture: self.texture(occlusion)?,
            occlusion_strength: occlusion.map_or(1.0, |texture| texture.strength.0.clamp(0.0, 1.0)),
            emission: Color::rgb(red, green, blue),
            emission_texture: self.texture(source.emissive_texture.as_ref())?,
            alpha_mode: match valid(&source.alpha_mode) {
                Some(json::material::AlphaMode::Mask) => {
                    AlphaMode::Mask(source.alpha_cutoff.unwrap_or_default().0)
                }
                Some(json::material::AlphaMode::Blend) => AlphaMode::Blend,
                _ => AlphaMode::Opaque,
            },
            double_sided: source.double_sided,
            unlit: extensions.is_some_and(|all| all.unlit.is_some()),
        };
        let numbers =
            [material.base_color.to_array(), material.emission.to_array(), [material.normal_scale; 4]];
        if numbers.as_flattened().iter().all(|number| number.is_finite()) {
            Ok(material)
        } else {
            Err(refuse("one of its factors is infinite"))
        }
    }

    /// Takes any of glTF's three kinds of texture reference, which agree on the fields read here.
    fn texture(&mut self, reference: Option<&impl serde::Serialize>) -> Imported<Option<Texture>> {
        let Some(reference) = reference else { return Ok(None) };
        let reference: json::texture::Info = serde_json::to_value(reference)
            .and_then(serde_json::from_value)
            .map_err(|error| refuse(format!("a texture's settings are unreadable: {error}")))?;
        let root = &self.document.root;
        let texture = lookup(&root.textures, reference.index.value(), "textures")?;
        let sampler =
            texture.sampler.map(|index| lookup(&root.samplers, index.value(), "samplers")).transpose()?;
        let sampler = sampler.cloned().unwrap_or_default();
        let transform = reference.extensions.and_then(|all| all.texture_transform);
        let uv_set =
            transform.as_ref().and_then(|transform| transform.tex_coord).unwrap_or(reference.tex_coord);
        Ok(self.image(texture)?.map(|image| Texture {
            image,
            uv_set: uv_set.min(1) as usize,
            transform: transform.as_ref().map_or(Affine2::IDENTITY, uv_transform),
            filter: match sampler.mag_filter.as_ref().and_then(valid) {
                Some(MagFilter::Nearest) => TextureFilter::Nearest,
                _ => TextureFilter::Linear,
            },
            wrap: [sampler.wrap_s, sampler.wrap_t].map(|mode| match valid(&mode) {
                Some(WrappingMode::ClampToEdge) => TextureWrap::Clamp,
                Some(WrappingMode::MirroredRepeat) => TextureWrap::Mirror,
                _ => TextureWrap::Repeat,
            }),
        }))
    }

    fn image(&mut self, texture: &json::Texture) -> Imported<Option<Arc<Image>>> {
        const ABSENT: usize = u32::MAX as usize;
        let webp = || texture.extensions.as_ref()?.others.get("EXT_texture_webp")?.get("source")?.as_u64();
        let index = webp().map_or(texture.source.value(), |index| index as usize);
        if index == ABSENT {
            return Ok(None);
        }
        let document = self.document;
        lookup(&document.root.images, index, "images")?;
        let import =
            || Image::import(document, index).map(Arc::new).map_err(|problem| document.warn(*problem)).ok();
        Ok(self.images.entry(index).or_insert_with(import).clone())
    }
}

fn uv_transform(transform: &TextureTransform) -> Affine2 {
    // The angle is counter-clockwise on screen, where V points down.
    Affine2::from_scale_angle_translation(
        Vec2::from(transform.scale.0),
        -transform.rotation.0,
        Vec2::from(transform.offset.0),
    )
}
