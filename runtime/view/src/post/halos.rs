//! Bloom and glow: light that spreads beyond where it comes from.

use fyrox::graphics::gpu_texture::GpuTexture;
use moonlet_sim::Fields;

use super::{Effects, Scene};
use crate::device::{Device, Drawn, Target, filter};

/// In pixels of the small picture: the widest bell that `blur.frag` has the taps for.
const WIDEST_BELL: f32 = 3.0;
const MAX_SHRINKING: f32 = 32.0;

struct Halo {
    /// For its two pictures.
    names: [&'static str; 2],
    threshold: f32,
    intensity: f32,
    /// In pixels of the finished picture.
    width: f32,
    least_shrinking: f32,
}

/// What to add to the scene, if either is on.
pub(super) fn gather(device: &Device, effects: &Effects, scene: &Scene) -> Drawn<Option<GpuTexture>> {
    let mut sum = None;
    if let Some((block, emission)) = effects.get("glow").zip(scene.emission.as_ref()) {
        let (intensity, width) = (block.number("intensity"), 2.0 * block.number("blurKernelSize"));
        let halo =
            Halo { names: ["glow", "glow across"], threshold: 0.0, intensity, width, least_shrinking: 2.0 };
        sum = Some(halo.spread(device, effects, emission, None)?);
    }
    if let Some(block) = effects.get("bloom") {
        let [threshold, intensity, width, scale] =
            ["threshold", "intensity", "kernel", "scale"].map(|key| block.number(key));
        let halo = Halo {
            names: ["bloom", "bloom across"],
            threshold,
            intensity,
            width,
            least_shrinking: scale.recip(),
        };
        sum = Some(halo.spread(device, effects, &scene.light, sum.as_ref())?);
    }
    Ok(sum)
}

impl Halo {
    fn spread(
        &self,
        device: &Device,
        effects: &Effects,
        source: &Target,
        other: Option<&GpuTexture>,
    ) -> Drawn<GpuTexture> {
        let deviation = self.width / 6.0;
        let shrinking = (deviation / WIDEST_BELL).max(self.least_shrinking).clamp(1.0, MAX_SHRINKING).ceil();
        let size = effects.size.map(|side| side.div_ceil(shrinking as u32));
        let (small, across) =
            (device.float_scratch(self.names[0], size)?, device.float_scratch(self.names[1], size)?);
        let values = [[self.threshold, shrinking * effects.scale as f32, 0.0, 0.0]];
        device.filter(&filter!("post/bright_parts"), &small, &[&source.texture], &values)?;
        let (blur, bell) = (filter!("post/blur"), (deviation / shrinking).clamp(0.01, WIDEST_BELL));
        device.filter(&blur, &across, &[&small.texture], &[[1.0, 0.0, bell, 1.0]])?;
        device.filter(
            &blur,
            &small,
            &[&across.texture, other.unwrap_or(&device.blank)],
            &[[0.0, 1.0, bell, self.intensity]],
        )?;
        Ok(small.texture)
    }
}
