//! A terrain's layers, as a material that is drawn as those of graphs are.

use std::sync::Arc;

use moonlet_level::terrain::{Layer, Limits, Terrain};
use moonlet_level::{Color, Image, TextureFilter, TextureWrap};

use crate::{GraphTexture, NodeMaterial};

const FUNCTIONS: &str = include_str!("glsl/terrain.glsl");

impl NodeMaterial {
    /// For meshes in the terrain's own space.
    pub fn of_terrain(terrain: &Terrain) -> Self {
        let mut textures = Vec::new();
        let mut sampler = |image: &Arc<Image>, wrap| {
            let (image, filter) = (Some(image.clone()), TextureFilter::Linear);
            textures.push(GraphTexture { image, wrap: [wrap; 2], filter, has_mipmaps: true, anisotropy: 8 });
            format!("graphTexture{}", textures.len() - 1)
        };
        let splat = terrain.splat_map.as_ref().map_or("vec4(0.0)".to_owned(), |map| {
            let (name, size) = (sampler(&map.image, TextureWrap::Clamp), terrain.size);
            format!("texture({name}, graphPosition.xz / vec2({:?}, {:?}) + 0.5)", size.x, size.z)
        });
        let mut code = format!("{FUNCTIONS}\nvec4 graphColor() {{\ngraphSurvey();\nvec4 splat = {splat};\n");
        // From the top down, so that what is covered is never sampled.
        for (index, layer) in terrain.layers.iter().enumerate().rev() {
            let Layer { tile_size, roughness, variation, .. } = layer;
            let Color { r, g, b, .. } = layer.color;
            let [r, g, b] = [r, g, b].map(|channel| channel.clamp(0.0, 1e3));
            let cover = if index == 0 { "1.0".to_owned() } else { cover_of(layer) };
            let texel = layer.texture.as_ref().map_or(String::new(), |image| {
                format!(" * graphTiled({}, {tile_size:?})", sampler(image, TextureWrap::Repeat))
            });
            code += &format!(
                "if (graphShows({cover})) graphLay(vec3({r:?}, {g:?}, {b:?}){texel}, {roughness:?}, {variation:?});\n"
            );
        }
        Self {
            file: "the terrain".to_owned(),
            fragment: code + "return graphLit();\n}\n",
            vertex: None,
            inputs: Vec::new(),
            textures,
            blends: false,
            discards: false,
            is_double_sided: false,
        }
    }
}

fn cover_of(Layer { limits, blend, variation, channel, .. }: &Layer) -> String {
    let Limits { heights: [low, high], slopes: [gentle, steep] } = limits;
    let painted = channel.map_or(String::new(), |channel| format!(" * splat[{channel}]"));
    format!(
        "graphCover(vec2({low:?}, {high:?}), {blend:?}, vec2({gentle:?}, {steep:?}), {variation:?}){painted}"
    )
}
