//! Imports glTF's materials, each with its images, once.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use gltf::json;
use gltf::json::texture::{MagFilter, WrappingMode};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::document::Document;
use super::{
    AlphaMode, At, Image, Imported, Material, Texture, TextureFilter, TextureWrap, lookup, refuse, valid,
};
use crate::{Color, Data, Problem};

/// The most pixels in all of a model's images. Plain ones pack a thousand to the byte.
const MAX_PIXELS: u64 = 1 << 30;

pub(super) struct Materials<'a> {
    document: &'a Document<'a>,
    materials: HashMap<Option<usize>, Arc<Material>>,
    /// By the index of a texture, and of an image.
    textures: HashMap<usize, Option<Arc<Image>>>,
    images: HashMap<usize, Option<Arc<Image>>>,
    pixels: u64,
}

impl<'a> Materials<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        Self {
            document,
            materials: HashMap::new(),
            textures: HashMap::new(),
            images: HashMap::new(),
            pixels: 0,
        }
    }

    /// With no index, gives the default material.
    pub(super) fn get(&mut self, index: Option<usize>) -> Imported<Arc<Material>> {
        if let Some(material) = self.materials.get(&index) {
            return Ok(material.clone());
        }
        let material = match index {
            Some(index) => {
                let source = lookup(&self.document.root.materials, index, "materials")?;
                if let Some(kept) =
                    source.name.as_ref().and_then(|name| self.document.kept_materials?.get(name))
                {
                    return Ok(kept.clone());
                }
                self.import(source).at(|| format!("materials[{index}]"))?
            }
            // glTF's default is a rough white metal; Blender shows such a mesh as matt grey, on both sides.
            None => Material::matt(Color::rgb(0.8, 0.8, 0.8)),
        };
        Ok(self.materials.entry(index).or_insert(Arc::new(material)).clone())
    }

    fn import(&mut self, source: &MaterialSource) -> Imported<Material> {
        let extensions = &source.extensions;
        let surface = extensions.glossy.as_ref().map_or(source.pbr_metallic_roughness, Glossy::to_surface);
        let strength = extensions.emission.emissive_strength.unwrap_or(1.0);
        let [red, green, blue] = source.emissive_factor.map(|channel| channel * strength);
        let share = |factor: Option<f32>| factor.unwrap_or(1.0).clamp(0.0, 1.0);
        let cutoff = source.alpha_cutoff.unwrap_or(0.5);
        let material = Material {
            name: source.name.clone().unwrap_or_default(),
            drawing: Default::default(),
            base_color: surface.base_color_factor.map_or(Color::WHITE, Color::from_array),
            base_color_texture: self.texture(surface.base_color_texture)?,
            metallic: share(surface.metallic_factor),
            roughness: share(surface.roughness_factor),
            reflectance: extensions.reflectance(),
            transmission: source
                .extras
                .number_at("doriax_foliage_transmission")
                .map_or(0.0, |it| it.clamp(0.0, 1.0) as f32),
            metallic_roughness_texture: self.texture(surface.metallic_roughness_texture)?,
            normal_texture: self.texture(source.normal_texture)?,
            normal_scale: source.normal_texture.and_then(|texture| texture.scale).unwrap_or(1.0),
            occlusion_texture: self.texture(source.occlusion_texture)?,
            occlusion_strength: share(source.occlusion_texture.and_then(|texture| texture.strength)),
            emission: Color::rgb(red, green, blue),
            emission_texture: self.texture(source.emissive_texture)?,
            alpha_mode: match source.alpha_mode.as_deref() {
                Some("MASK") => AlphaMode::Mask(cutoff),
                Some("BLEND") => AlphaMode::Blend,
                _ => AlphaMode::Opaque,
            },
            double_sided: source.double_sided,
            unlit: extensions.unlit.is_some(),
        };
        let colors = [material.base_color, material.emission].into_iter().flat_map(Color::to_array);
        let is_finite = colors.chain([material.normal_scale, cutoff]).all(f32::is_finite)
            && material.textures().all(|texture| texture.transform.is_finite());
        if is_finite { Ok(material) } else { Err(refuse("one of its factors is infinite")) }
    }

    fn texture(&mut self, reference: Option<TextureReference>) -> Imported<Option<Texture>> {
        let Some(reference) = reference else { return Ok(None) };
        let root = &self.document.root;
        let texture = lookup(&root.textures, reference.index, "textures")?;
        let sampler =
            texture.sampler.map(|index| lookup(&root.samplers, index.value(), "samplers")).transpose()?;
        let wraps = sampler.map_or([None; 2], |sampler| [&sampler.wrap_s, &sampler.wrap_t].map(valid));
        let transform = reference.extensions.transform;
        Ok(self.image_of(reference.index, texture)?.map(|image| Texture {
            image,
            uv_set: transform.tex_coord.unwrap_or(reference.tex_coord).min(1),
            // The angle is counter-clockwise on screen, where V points down.
            transform: Affine2::from_scale_angle_translation(
                transform.scale.unwrap_or(Vec2::ONE),
                -transform.rotation,
                transform.offset,
            ),
            filter: match sampler.and_then(|sampler| valid(sampler.mag_filter.as_ref()?)) {
                Some(MagFilter::Nearest) => TextureFilter::Nearest,
                _ => TextureFilter::Linear,
            },
            wrap: wraps.map(|mode| match mode {
                Some(WrappingMode::ClampToEdge) => TextureWrap::Clamp,
                Some(WrappingMode::MirroredRepeat) => TextureWrap::Mirror,
                _ => TextureWrap::Repeat,
            }),
        }))
    }

    fn image_of(&mut self, index: usize, texture: &json::Texture) -> Imported<Option<Arc<Image>>> {
        // The `gltf` crate's stand-in for a missing source.
        const ABSENT: usize = u32::MAX as usize;
        if let Some(image) = self.textures.get(&index) {
            return Ok(image.clone());
        }
        let webp = || texture.extensions.as_ref()?.others.get("EXT_texture_webp")?.get("source")?.as_u64();
        let image = match webp().map_or(texture.source.value(), |source| source as usize) {
            ABSENT => {
                let message = "this texture has no PNG, JPEG or WebP image, so it is left out";
                self.document
                    .warn(Problem::warning("bad-image", message).at_path(format!("textures[{index}]")));
                None
            }
            source => self.image(source).at(|| format!("textures[{index}]"))?,
        };
        Ok(self.textures.entry(index).or_insert(image).clone())
    }

    fn image(&mut self, index: usize) -> Imported<Option<Arc<Image>>> {
        if let Some(image) = self.images.get(&index) {
            return Ok(image.clone());
        }
        lookup(&self.document.root.images, index, "images")?;
        let image = Image::import(self.document, index).and_then(|image| {
            let pixels = self.pixels.saturating_add(image.pixel_count());
            if pixels > MAX_PIXELS {
                let message = format!(
                    "the model's images pass the limit of {MAX_PIXELS} pixels, so this one is left out"
                );
                return Err(Box::new(
                    Problem::warning("bad-image", message).at_path(format!("images[{index}]")),
                ));
            }
            self.pixels = pixels;
            Ok(Arc::new(image))
        });
        let image = image.map_err(|problem| self.document.warn(*problem)).ok();
        Ok(self.images.entry(index).or_insert(image).clone())
    }
}

/// A material in the file. Where the `gltf` crate's type keeps an extension depends on its
/// features, which any other crate in the build can turn on.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct MaterialSource {
    name: Option<String>,
    pbr_metallic_roughness: Surface,
    normal_texture: Option<TextureReference>,
    occlusion_texture: Option<TextureReference>,
    emissive_texture: Option<TextureReference>,
    emissive_factor: [f32; 3],
    alpha_mode: Option<String>,
    alpha_cutoff: Option<f32>,
    double_sided: bool,
    extensions: MaterialExtensions,
    extras: Data,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Surface {
    base_color_factor: Option<[f32; 4]>,
    base_color_texture: Option<TextureReference>,
    metallic_factor: Option<f32>,
    roughness_factor: Option<f32>,
    metallic_roughness_texture: Option<TextureReference>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct MaterialExtensions {
    #[serde(rename = "KHR_materials_emissive_strength")]
    emission: Emission,
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    glossy: Option<Glossy>,
    #[serde(rename = "KHR_materials_unlit")]
    unlit: Option<IgnoredAny>,
    #[serde(rename = "KHR_materials_ior")]
    refraction: Data,
    #[serde(rename = "KHR_materials_specular")]
    specular: Data,
}

impl MaterialExtensions {
    /// A tint counts by its mean.
    fn reflectance(&self) -> f32 {
        let index = self.refraction.number_at("ior").unwrap_or(1.5).clamp(0.0, 100.0);
        let strength = self.specular.number_at("specularFactor").unwrap_or(1.0);
        let channels =
            self.specular.get("specularColorFactor").map(|it| it.items().iter().filter_map(Data::as_number));
        let tint = channels.map_or(1.0, |channels| channels.sum::<f64>() / 3.0);
        Some(((index - 1.0) / (index + 1.0)).powi(2) * strength * tint)
            .filter(|it| it.is_finite())
            .map_or(0.04, |it| it.clamp(0.0, 1.0) as f32)
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Emission {
    emissive_strength: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Glossy {
    diffuse_factor: Option<[f32; 4]>,
    diffuse_texture: Option<TextureReference>,
    glossiness_factor: Option<f32>,
    specular_glossiness_texture: Option<IgnoredAny>,
}

impl Glossy {
    /// The nearest plain surface. A glossiness map has no place in one, so its middle stands in.
    fn to_surface(&self) -> Surface {
        let mapped = if self.specular_glossiness_texture.is_some() { 0.5 } else { 1.0 };
        Surface {
            base_color_factor: self.diffuse_factor,
            base_color_texture: self.diffuse_texture,
            metallic_factor: Some(0.0),
            roughness_factor: Some(1.0 - self.glossiness_factor.unwrap_or(1.0) * mapped),
            metallic_roughness_texture: None,
        }
    }
}

/// Any of glTF's three kinds of texture reference.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
struct TextureReference {
    index: usize,
    #[serde(default)]
    tex_coord: usize,
    scale: Option<f32>,
    strength: Option<f32>,
    #[serde(default)]
    extensions: TextureExtensions,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct TextureExtensions {
    #[serde(rename = "KHR_texture_transform")]
    transform: TextureTransform,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextureTransform {
    offset: Vec2,
    rotation: f32,
    scale: Option<Vec2>,
    tex_coord: Option<usize>,
}
