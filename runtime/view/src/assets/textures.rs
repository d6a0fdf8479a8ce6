//! Images and samplers on the device.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use fyrox::fxhash::FxHashMap;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{Attachment, ResourceBinding};
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics::sampler::{
    GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter, WrapMode,
};
use fyrox::graphics::server::{GraphicsServer, SharedGraphicsServer};
use image::{RgbaImage, imageops};
use moonlet_level::{Image, Problem, TextureFilter, TextureWrap};

/// What an image's bytes stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Encoding {
    Srgb,
    Linear,
}

/// How an image is read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    pub(crate) encoding: Encoding,
    pub(crate) filter: TextureFilter,
    pub(crate) wrap: [TextureWrap; 2],
    pub(crate) has_mipmaps: bool,
    pub(crate) anisotropy: u8,
}

impl Sampling {
    /// For a picture that faces the eye.
    pub(crate) const FLAT: Self = Self {
        encoding: Encoding::Linear,
        filter: TextureFilter::Linear,
        wrap: [TextureWrap::Clamp; 2],
        has_mipmaps: true,
        anisotropy: 1,
    };
    /// For one that may be seen at a slant.
    pub(super) const TILED: Self = Self { wrap: [TextureWrap::Repeat; 2], anisotropy: 8, ..Self::FLAT };
}

/// A broken image is filed too. The `Weak` keeps the address taken.
type Filed = (Weak<Image>, Option<GpuTexture>);

pub(crate) struct Textures {
    server: SharedGraphicsServer,
    max_side: u32,
    images: FxHashMap<(*const Image, Encoding), Filed>,
    samplers: FxHashMap<Sampling, GpuSampler>,
    /// White.
    blank: (GpuTexture, GpuSampler),
}

impl Textures {
    pub(super) fn new(server: SharedGraphicsServer, max_side: u32) -> Result<Self, FrameworkError> {
        let blank = (
            upload(&*server, &RgbaImage::from_pixel(1, 1, [u8::MAX; 4].into()), Encoding::Linear)?,
            server.create_sampler(GpuSamplerDescriptor::new_rt_sampler())?,
        );
        Ok(Self { server, max_side, images: FxHashMap::default(), samplers: FxHashMap::default(), blank })
    }

    /// Gives whether there were any.
    pub(super) fn drop_unused(&mut self) -> bool {
        self.images.extract_if(|_, (image, _)| image.strong_count() == 0).count() > 0
    }

    /// Gives nothing for a broken image.
    pub(crate) fn bind(
        &mut self,
        source: &Arc<Image>,
        sampling @ Sampling { encoding, .. }: Sampling,
        slot: usize,
        problems: &mut Vec<Problem>,
    ) -> Result<Option<ResourceBinding>, FrameworkError> {
        let (_, image) = match self.images.entry((Arc::as_ptr(source), encoding)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let pixels = source.decode().map_err(|problem| problems.push(*problem)).ok();
                let upload = |pixels| upload(&*self.server, &shrink_to_fit(pixels, self.max_side), encoding);
                entry.insert((Arc::downgrade(source), pixels.map(upload).transpose()?))
            }
        };
        let sampler = match self.samplers.entry(sampling) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.server.create_sampler(sampler_settings(sampling))?),
        };
        Ok(image.as_ref().map(|image| ResourceBinding::texture(image, sampler, slot)))
    }

    /// White. Drivers want something in a slot even if it is never read.
    pub(crate) fn bind_blank(&self, slot: usize) -> ResourceBinding {
        ResourceBinding::texture(&self.blank.0, &self.blank.1, slot)
    }
}

/// Fyrox does not tell the device's limit, so this finds the widest texture that can be drawn into.
pub(crate) fn max_texture_side(server: &dyn GraphicsServer) -> u32 {
    const PROMISED_BY_OPENGL: u32 = 1024;
    let works = |&side: &u32| {
        let texture = server.create_2d_render_target("Probe", PixelKind::RGBA8, side as usize, 1);
        texture.and_then(|texture| server.create_frame_buffer(None, vec![Attachment::color(texture)])).is_ok()
    };
    [16_384, 8192, 4096, 2048].into_iter().find(works).unwrap_or(PROMISED_BY_OPENGL)
}

fn shrink_to_fit(pixels: RgbaImage, max_side: u32) -> RgbaImage {
    match pixels.dimensions() {
        (width, height) if width.max(height) <= max_side => pixels,
        (width, height) => imageops::thumbnail(&pixels, width.min(max_side), height.min(max_side)),
    }
}

fn upload(
    server: &dyn GraphicsServer,
    pixels: &RgbaImage,
    encoding: Encoding,
) -> Result<GpuTexture, FrameworkError> {
    let texture = server.create_texture(GpuTextureDescriptor {
        kind: GpuTextureKind::Rectangle { width: pixels.width() as usize, height: pixels.height() as usize },
        pixel_kind: match encoding {
            Encoding::Srgb => PixelKind::SRGBA8,
            Encoding::Linear => PixelKind::RGBA8,
        },
        data: Some(pixels),
        ..Default::default()
    })?;
    server.generate_mipmap(&texture);
    Ok(texture)
}

fn sampler_settings(
    Sampling { filter, wrap, has_mipmaps, anisotropy, .. }: Sampling,
) -> GpuSamplerDescriptor {
    let [s_wrap_mode, t_wrap_mode] = wrap.map(|wrap| match wrap {
        TextureWrap::Repeat => WrapMode::Repeat,
        TextureWrap::Mirror => WrapMode::MirroredRepeat,
        TextureWrap::Clamp => WrapMode::ClampToEdge,
    });
    // Some drivers blur a magnified texture as soon as it is anisotropic.
    let (mag_filter, anisotropy) = match filter {
        TextureFilter::Nearest => (MagnificationFilter::Nearest, 1.0),
        TextureFilter::Linear => (MagnificationFilter::Linear, anisotropy.into()),
    };
    let min_filter = match filter {
        _ if has_mipmaps => MinificationFilter::LinearMipMapLinear,
        TextureFilter::Nearest => MinificationFilter::Nearest,
        TextureFilter::Linear => MinificationFilter::Linear,
    };
    GpuSamplerDescriptor {
        min_filter,
        mag_filter,
        s_wrap_mode,
        t_wrap_mode,
        anisotropy,
        ..Default::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_side_that_is_too_long_shrinks() {
        let pixels = RgbaImage::from_pixel(100, 3, image::Rgba([10, 20, 30, 40]));
        assert_eq!(shrink_to_fit(pixels.clone(), 100), pixels);
        assert_eq!(shrink_to_fit(pixels, 32), RgbaImage::from_pixel(32, 3, image::Rgba([10, 20, 30, 40])));
    }
}
