//! Materials, laid out as `material.glsl` reads them.

use std::rc::Rc;
use std::sync::Arc;

use fyrox::graphics::buffer::{BufferKind, BufferUsage, GpuBufferDescriptor};
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBinding};
use fyrox::graphics::server::GraphicsServer;
use moonlet_level::{AlphaMode, Data, Image, Material, Problem, Texture};
use moonlet_shading::{GraphTexture, NodeMaterial};
use moonlet_sim::{DetailMap, Fields};

use super::graph::DeviceGraph;
use super::textures::{Encoding, Sampling, Textures};
use crate::device::{Block, Member, Row};

pub(crate) const MATERIAL_BLOCK: Block = Block {
    name: "material",
    binding: 0,
    members: &[
        Member::Vector("baseColor"),
        Member::Vector("emission"),
        Member::Vector("factors"),
        Member::Vector("modes"),
        Member::Vector("more"),
        // Two for each of its five textures.
        Member::Vectors("uvRows", 10),
        Member::Vectors("detail", 2),
    ],
};

/// A surface that blends casts a shadow where it covers at least this much.
const BLEND_SHADOW_CUTOFF: f32 = 0.5;

/// These follow the slots of `pass/programs.rs`.
const DETAIL_SLOT: usize = 15;
const FIRST_GRAPH_SLOT: usize = 18;

pub(crate) struct DeviceMaterial {
    pub(crate) source: Arc<Material>,
    /// Its block and all its textures.
    pub(crate) bindings: Vec<ResourceBinding>,
    /// What shades it in place of its factors and maps.
    pub(crate) graph: Option<Rc<DeviceGraph>>,
}

impl DeviceMaterial {
    pub(super) fn new(
        server: &dyn GraphicsServer,
        source: &Arc<Material>,
        graph: Option<Rc<DeviceGraph>>,
        detail: Option<&DetailMap>,
        textures: &mut Textures,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, FrameworkError> {
        let source = graph.as_ref().map_or_else(|| source.clone(), |graph| shaded_by(source, &graph.source));
        let slots = [
            (&source.base_color_texture, Encoding::Srgb),
            (&source.emission_texture, Encoding::Srgb),
            (&source.metallic_roughness_texture, Encoding::Linear),
            (&source.normal_texture, Encoding::Linear),
            (&source.occlusion_texture, Encoding::Linear),
        ];
        let (mut rows, mut bindings) = (factor_rows(&source, false), Vec::new());
        // Gives whether there is such an image.
        let mut bind = |image: Option<(&Arc<Image>, _)>, slot| -> Result<bool, FrameworkError> {
            let binding = image
                .map(|(image, manner)| textures.bind(image, manner, slot, problems))
                .transpose()?
                .flatten();
            let is_there = binding.is_some();
            bindings.push(binding.unwrap_or_else(|| textures.bind_blank(slot)));
            Ok(is_there)
        };
        for (slot, (texture, encoding)) in slots.into_iter().enumerate() {
            let sampling =
                |it: &Texture| Sampling { encoding, filter: it.filter, wrap: it.wrap, ..Sampling::TILED };
            let is_there = bind(texture.as_ref().map(|it| (&it.image, sampling(it))), slot)?;
            rows.extend(texture.as_ref().filter(|_| is_there).map(uv_rows).unwrap_or_default());
        }
        let is_there = bind(detail.map(|it| (&it.image, Sampling::TILED)), DETAIL_SLOT)?;
        rows.extend(detail.filter(|_| is_there).map(|it| detail_rows(&it.fields)).unwrap_or_default());
        for (texture, slot) in graph.iter().flat_map(|graph| &graph.source.textures).zip(FIRST_GRAPH_SLOT..) {
            let GraphTexture { filter, wrap, has_mipmaps, anisotropy, .. } = *texture;
            let sampling = Sampling { encoding: Encoding::Linear, filter, wrap, has_mipmaps, anisotropy };
            bind(texture.image.as_ref().map(|image| (image, sampling)), slot)?;
        }
        bindings.push(block(server, &source.name, &rows)?);
        Ok(Self { source, bindings, graph })
    }

    /// It shows a GUI's texture, which each part brings for the first slot.
    pub(super) fn of_screen(
        server: &dyn GraphicsServer,
        source: Arc<Material>,
        textures: &Textures,
    ) -> Result<Self, FrameworkError> {
        let mut rows = factor_rows(&source, true);
        rows.extend([[0.0; 4]; 12]);
        let blanks = (1..5).chain([DETAIL_SLOT]).map(|slot| textures.bind_blank(slot));
        Ok(Self { bindings: blanks.chain([block(server, "Screen", &rows)?]).collect(), source, graph: None })
    }
}

/// A graph has its own say in how a surface blends and which sides it shows.
fn shaded_by(source: &Material, graph: &NodeMaterial) -> Arc<Material> {
    let mut shaded = source.clone();
    shaded.alpha_mode = if graph.blends {
        AlphaMode::Blend
    } else if graph.discards {
        AlphaMode::Mask(0.0)
    } else {
        AlphaMode::Opaque
    };
    (shaded.double_sided, shaded.reflectance) = (graph.is_double_sided, 0.04);
    shaded.into()
}

fn factor_rows(source: &Material, is_screen: bool) -> Vec<Row> {
    let cutoff = match source.alpha_mode {
        AlphaMode::Opaque if source.drawing.cuts_shadows == Some(true) => BLEND_SHADOW_CUTOFF,
        AlphaMode::Opaque => 0.0,
        AlphaMode::Mask(cutoff) => cutoff,
        AlphaMode::Blend => BLEND_SHADOW_CUTOFF,
    };
    vec![
        source.base_color.to_array(),
        source.emission.to_array(),
        [source.metallic, source.roughness, source.normal_scale, source.occlusion_strength],
        [
            cutoff,
            f32::from(source.alpha_mode == AlphaMode::Blend),
            f32::from(source.unlit),
            f32::from(is_screen),
        ],
        [source.reflectance, source.transmission, 0.0, 0.0],
    ]
}

fn detail_rows(fields: &Data) -> [Row; 2] {
    let [color, roughness, bump] =
        ["diffuseBlendLevel", "roughnessBlendLevel", "bumpLevel"].map(|key| fields.number(key));
    let is_reoriented = f32::from(fields.text("normalBlendMethod") == "RNM");
    [
        [color, roughness, bump, is_reoriented],
        [fields.number("uvScale"), fields.number("coordinatesIndex"), 0.0, 1.0],
    ]
}

fn block(server: &dyn GraphicsServer, name: &str, rows: &[Row]) -> Result<ResourceBinding, FrameworkError> {
    let (kind, usage) = (BufferKind::Uniform, BufferUsage::StaticDraw);
    let buffer = server.create_buffer(GpuBufferDescriptor { name, size: size_of_val(rows), kind, usage })?;
    buffer.write_data_of_type(rows)?;
    Ok(ResourceBinding::buffer(&buffer, MATERIAL_BLOCK.binding, BufferDataUsage::UseEverything))
}

/// The rows of the UV transform. The first ends with the UV set, and the second with 1 for "present".
fn uv_rows(texture: &Texture) -> [[f32; 4]; 2] {
    let [u, v, offset] = texture.transform.to_cols_array_2d();
    [[u[0], v[0], offset[0], texture.uv_set as f32], [u[1], v[1], offset[1], 1.0]]
}
