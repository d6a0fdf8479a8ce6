//! Makes glTF's metal and roughness of the many shading models that files use.

use std::collections::HashMap;

use glam::DVec3;
use serde_json::json;
use ufbx::{Material, MaterialMap, Mesh, Scene, ShaderType, Texture};

use super::Imported;
use super::glb::Glb;
use super::nodes::within;
use super::obj::unescaped;
use super::search::Search;
use super::textures::{Coverage, Recipe, Textures};

/// Blender's, for a material that says nothing.
const DEFAULT_GREY: f64 = 0.8;
const DEFAULT_ROUGHNESS: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Written {
    pub(super) index: usize,
    pub(super) has_color_texture: bool,
}

pub(super) struct Materials<'a, 'b> {
    textures: Textures<'a, 'b>,
    /// By the material's id.
    written: HashMap<u32, Written>,
}

impl<'a, 'b> Materials<'a, 'b> {
    pub(super) fn new(scene: &'a Scene, search: &'a mut Search<'b>) -> Self {
        Self { textures: Textures::new(scene, search), written: HashMap::new() }
    }

    /// Textures name their UV sets, and the first `mesh` that uses a material tells which those are.
    pub(super) fn get(&mut self, material: &Material, mesh: &Mesh, glb: &mut Glb) -> Imported<Written> {
        let id = material.element.typed_id;
        let written = match self.written.get(&id) {
            Some(&written) => written,
            None => self.write(material, mesh, glb)?,
        };
        Ok(*self.written.entry(id).or_insert(written))
    }

    fn write(&mut self, material: &Material, mesh: &Mesh, glb: &mut Glb) -> Imported<Written> {
        let (pbr, fbx) = (&material.pbr, &material.fbx);
        let mut make =
            |recipe, textures: [Option<&Texture>; 2]| self.textures.make(recipe, textures, mesh, glb);
        let color_map = texture(&pbr.base_color).or(texture(&fbx.diffuse_color));
        let opacity_map =
            [&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor].into_iter().find_map(texture);
        // As in Blender, the alpha of an FBX's colour texture counts, and that of an OBJ's only if `map_d` names it.
        let keeps_alpha = material.shader_type != ShaderType::WavefrontMtl;
        let color = make(Recipe::Color { keeps_alpha }, [color_map, opacity_map])?;
        let gloss_map = texture(&pbr.glossiness);
        let surface_maps = [gloss_map.or(texture(&pbr.roughness)), texture(&pbr.metalness)];
        let surface = make(Recipe::Surface { is_gloss: gloss_map.is_some() }, surface_maps)?;
        let normal = make(Recipe::Normal, [texture(&pbr.normal_map).or(texture(&fbx.bump)), None])?;
        let occlusion = make(Recipe::Plain, [texture(&pbr.ambient_occlusion), None])?;
        let glow = make(Recipe::Plain, [texture(&pbr.emission_color), None])?;

        // A texture takes the place of its value, and is not tinted by it.
        let [has_color_texture, has_opacity_map] = color.used;
        let tint =
            if has_color_texture { DVec3::ONE } else { rgb(&pbr.base_color, DEFAULT_GREY).min(DVec3::ONE) };
        let alpha = if has_opacity_map { 1.0 } else { within(opacity(material), 0.0, 1.0) };
        let share = |is_mapped, value| if is_mapped { 1.0 } else { within(value, 0.0, 1.0) };
        let emission = if glow.used[0] { DVec3::ONE } else { rgb(&pbr.emission_color, 0.0) };
        let emission = emission * within(number(&pbr.emission_factor, 1.0), 0.0, 1e6);
        let strength = emission.max_element().max(1.0);
        let written = json!({
            "name": unescaped(&material.element.name),
            "doubleSided": true,
            "alphaMode": match color.coverage {
                _ if alpha < 1.0 => "BLEND",
                Coverage::Graded => "BLEND",
                Coverage::CutOut => "MASK",
                Coverage::Full => "OPAQUE",
            },
            "pbrMetallicRoughness": {
                "baseColorFactor": tint.extend(alpha),
                "baseColorTexture": color.reference,
                "roughnessFactor": share(surface.used[0], roughness(material)),
                "metallicFactor": share(surface.used[1], number(&pbr.metalness, 0.0)),
                "metallicRoughnessTexture": surface.reference,
            },
            "normalTexture": normal.reference,
            "occlusionTexture": occlusion.reference,
            "emissiveTexture": glow.reference,
            "emissiveFactor": emission / strength,
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": (strength > 1.0).then_some(strength)}},
        });
        Ok(Written { index: glb.push("materials", written)?, has_color_texture })
    }
}

fn roughness(material: &Material) -> f64 {
    // `ufbx` takes any shininess to end at 100, as an FBX's does. An MTL's ends at 1000.
    let property = |name| ufbx::find_prop(&material.element.props, name).map(|it| it.value_vec4.x);
    let shininess = property("Ns").filter(|_| property("Pr").is_none());
    shininess
        .map_or(number(&material.pbr.roughness, DEFAULT_ROUGHNESS), |it| 1.0 - (it.max(0.0) / 1000.0).sqrt())
}

fn opacity(material: &Material) -> f64 {
    let property = |name| ufbx::find_prop(&material.element.props, name).map(|it| it.value_vec4.x);
    if material.pbr.opacity.has_value {
        return material.pbr.opacity.value_vec4.x;
    }
    match material.shader_type {
        ShaderType::WavefrontMtl => 1.0 - property("Tr").unwrap_or(0.0),
        // Tools disagree on whether the factor or the colour holds the transparency, and leave the other at 1.
        _ => property("Opacity").unwrap_or_else(|| {
            let color = rgb(&material.fbx.transparency_color, 0.0).element_sum() / 3.0;
            1.0 - number(&material.fbx.transparency_factor, 0.0) * color
        }),
    }
}

/// Of layers and shader graphs, the first file.
fn texture(map: &MaterialMap) -> Option<&Texture> {
    map.texture.as_ref().filter(|_| map.texture_enabled)?.file_textures.first().map(|it| &**it)
}

fn number(map: &MaterialMap, default: f64) -> f64 {
    if map.has_value { map.value_vec4.x } else { default }
}

fn rgb(map: &MaterialMap, default: f64) -> DVec3 {
    let it = map.value_vec4;
    if map.has_value {
        [it.x, it.y, it.z].map(|it| within(it, 0.0, 1e6)).into()
    } else {
        DVec3::splat(default)
    }
}
