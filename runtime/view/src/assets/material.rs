//! Materials, laid out as `material.glsl` reads them.

use std::sync::Arc;

use fyrox::graphics::buffer::{BufferKind, BufferUsage, GpuBufferDescriptor};
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{BufferDataUsage, ResourceBinding};
use fyrox::graphics::server::GraphicsServer;
use moonlet_level::{AlphaMode, Material, Problem, Texture};

use super::textures::{Encoding, Textures};
use crate::device::{Block, Member};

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
    ],
};

/// A surface that blends casts a shadow where it covers at least this much.
const BLEND_SHADOW_CUTOFF: f32 = 0.5;

pub(crate) struct DeviceMaterial {
    pub(crate) source: Arc<Material>,
    /// Its block and all its textures.
    pub(crate) bindings: Vec<ResourceBinding>,
}

impl DeviceMaterial {
    pub(super) fn new(
        server: &dyn GraphicsServer,
        source: &Arc<Material>,
        textures: &mut Textures,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, FrameworkError> {
        let cutoff = match source.alpha_mode {
            AlphaMode::Opaque => 0.0,
            AlphaMode::Mask(cutoff) => cutoff,
            AlphaMode::Blend => BLEND_SHADOW_CUTOFF,
        };
        let mut rows = vec![
            source.base_color.to_array(),
            source.emission.to_array(),
            [source.metallic, source.roughness, source.normal_scale, source.occlusion_strength],
            [cutoff, f32::from(source.alpha_mode == AlphaMode::Blend), f32::from(source.unlit), 0.0],
            [source.reflectance, source.transmission, 0.0, 0.0],
        ];
        let slots = [
            (&source.base_color_texture, Encoding::Srgb),
            (&source.emission_texture, Encoding::Srgb),
            (&source.metallic_roughness_texture, Encoding::Linear),
            (&source.normal_texture, Encoding::Linear),
            (&source.occlusion_texture, Encoding::Linear),
        ];
        let mut bindings = Vec::new();
        for (slot, (texture, encoding)) in slots.into_iter().enumerate() {
            let binding = match texture {
                Some(texture) => textures.bind(texture, encoding, slot, problems)?,
                None => None,
            };
            rows.extend(texture.as_ref().filter(|_| binding.is_some()).map(uv_rows).unwrap_or_default());
            bindings.push(binding.unwrap_or_else(|| textures.bind_blank(slot)));
        }

        let buffer = server.create_buffer(GpuBufferDescriptor {
            name: &source.name,
            size: size_of_val(rows.as_slice()),
            kind: BufferKind::Uniform,
            usage: BufferUsage::StaticDraw,
        })?;
        buffer.write_data_of_type(&rows)?;
        bindings.push(ResourceBinding::buffer(
            &buffer,
            MATERIAL_BLOCK.binding,
            BufferDataUsage::UseEverything,
        ));
        Ok(Self { source: source.clone(), bindings })
    }
}

/// The rows of the UV transform. The first ends with the UV set, and the second with 1 for "present".
fn uv_rows(texture: &Texture) -> [[f32; 4]; 2] {
    let [u, v, offset] = texture.transform.to_cols_array_2d();
    [[u[0], v[0], offset[0], texture.uv_set as f32], [u[1], v[1], offset[1], 1.0]]
}
