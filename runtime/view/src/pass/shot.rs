//! Draws the stage as one camera sees it.

use std::collections::BTreeMap;

use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::{BlendFactor, ColorMask, DrawParameters};
use glam::DVec3;
use moonlet_level::Camera;
use moonlet_sim::{Entity, Fields};

use super::copies::Group;
use super::eye::{EYE_BLOCK, Eye};
use super::lamps::ActiveLamp;
use super::lighting::{OPEN_SKY, Reflecting, reflecting};
use super::painter::{Seen, blending, solid};
use super::planar::Glazing;
use super::programs;
use super::sprites::Sprites;
use crate::device::{Device, Drawn, Painter, Row, Target, filter};
use crate::post::Effects;
use crate::sky::{Panorama, Surroundings};
use crate::stage::Stage;

/// The particles, and the square that each is drawn with.
pub(super) type AllSprites<'a> = (&'a [Sprites], &'a GpuGeometryBuffer);

/// All that is the same for every camera of a picture.
pub(super) struct Shot<'a> {
    pub(super) device: &'a Device,
    pub(super) stage: &'a Stage,
    pub(super) origin: DVec3,
    pub(super) sky: &'a Surroundings,
    pub(super) groups: &'a [Group<'a>],
    pub(super) lamps: &'a [ActiveLamp],
    /// For the shadows, the masks and the table of reflectance.
    pub(super) bindings: Vec<ResourceBinding>,
    pub(super) probes: BTreeMap<Entity, (Panorama, [Row; 3])>,
}

/// Where the main camera and the overlays draw.
pub(super) struct Film<'a> {
    pub(super) light: &'a Target,
    pub(super) depth: &'a GpuTexture,
    pub(super) emission: Option<&'a Target>,
    pub(super) sprites: AllSprites<'a>,
    /// The mirrors and waters that the main camera sees.
    pub(super) glazing: &'a Glazing<'a>,
    /// The GUIs behind the scene.
    pub(super) backdrop: Option<&'a GpuTexture>,
    /// Is given the depths of the first group, which hide labels.
    pub(super) first_depths: Option<&'a Target>,
}

impl Shot<'_> {
    /// With no effects, and all groups as one.
    pub(super) fn draw_simply(
        &self,
        eye: &Eye,
        target: &Target,
        viewport: Rect<i32>,
        is_drawn: &dyn Fn(Entity) -> bool,
    ) -> Drawn {
        let (reflections, bindings) = (self.reflections()?, self.plain_lighting(eye)?);
        let painter =
            Painter { device: self.device, target: &target.frame_buffer, viewport, bindings: &bindings };
        let seen = self.seen(eye, &reflections, &|_| true, is_drawn);
        painter.draw_solids(&seen, &programs::SURFACES, &solid())?;
        painter.draw_background(&reflections[&OPEN_SKY])?;
        painter.draw_blended(&seen, eye, &programs::SURFACES)
    }

    /// Group by group. Only the main camera, which has `effects`, draws a background.
    pub(super) fn draw(&self, eye: &Eye, film: &Film, main: Option<(&Effects, &Camera)>) -> Drawn {
        let (device, reflections, viewport) = (self.device, self.reflections()?, film.light.viewport());
        for number in 0..4 {
            let seen = self.seen(eye, &reflections, &|group| group.style.group == number, &|_| true);
            let main = main.filter(|_| number == 0);
            let is_seen =
                |it: &&Sprites| it.style.group == number && it.style.layer_mask & eye.layer_mask != 0;
            let sprites = Vec::from_iter(film.sprites.0.iter().filter(is_seen));
            if seen.is_empty() && sprites.is_empty() && main.is_none() {
                continue;
            }
            film.light.frame_buffer.clear(viewport, None, Some(1.0), None);
            let effects = main.map(|(effects, _)| effects);
            let occlusion = self.draw_depths(eye, film, &seen, effects)?;
            let mirroring = effects.and_then(|effects| effects.get("reflections"));
            let [distance, roughness] =
                ["maxDistance", "maxRoughness"].map(|key| mirroring.map_or(0.0, |it| it.number(key)));
            let screen = [f32::from(occlusion.is_some()), distance, roughness, 0.0];
            let occlusion = occlusion.as_ref().unwrap_or(&device.blank);

            let bindings = self.lighting(eye, screen, [occlusion, &device.blank, &device.blank])?;
            let painter = Painter::new(device, film.light, &bindings);
            device.measure("solids", || painter.draw_solids(&seen, &programs::SURFACES, &solid()))?;
            if main.is_some() {
                device.measure("background", || painter.draw_background(&reflections[&OPEN_SKY]))?;
                device.measure("gui", || {
                    film.backdrop.map_or(Ok(()), |layer| painter.draw_layer(layer, true))
                })?;
                film.first_depths.into_iter().for_each(|target| film.light.copy_to(target, true));
            }
            if mirroring.is_some() {
                let (copy, depth) = device.deep_scratch("mirrored", film.light.size)?;
                film.light.copy_to(&copy, true);
                let painter = Painter {
                    bindings: &self.lighting(eye, screen, [occlusion, &copy.texture, &depth])?,
                    ..painter
                };
                let adding = blending(BlendFactor::One, BlendFactor::One);
                device
                    .measure("reflections", || painter.draw_solids(&seen, &programs::MIRRORING, &adding))?;
            }
            if main.is_some() {
                self.draw_glazing(film.glazing, (eye, film.light), &seen, &reflections[&OPEN_SKY])?;
            }
            device.measure("see-through", || painter.draw_blended(&seen, eye, &programs::SURFACES))?;
            device.measure("particles", || {
                sprites.into_iter().try_for_each(|it| painter.draw_sprites(it, film.sprites.1))
            })?;
            if let Some(emission) = film.emission {
                let painter = Painter { target: &emission.frame_buffer, ..painter };
                device.measure("bloom and glow", || {
                    painter.draw_solids(&seen, &programs::EMISSION, &solid())?;
                    painter.draw_blended(&seen, eye, &programs::EMISSION)
                })?;
            }
            if let Some((effects, camera)) = main {
                effects.defocus(device, (film.light, film.depth), camera)?;
            }
        }
        Ok(())
    }

    /// For the emission that is to glow. It shares the scene's depths.
    pub(super) fn emission_target(&self, light: &Target, depth: &GpuTexture) -> Drawn<Target> {
        let make = || self.device.target(light.size, PixelKind::RGBA16F, Some(depth));
        let target = self.device.scratch("emission", light.size, make)?;
        target.frame_buffer.clear(light.viewport(), Some(Color::BLACK), None, None);
        Ok(target)
    }

    /// Draws depths alone if anything wants them early. Gives the ambient occlusion, if that is on.
    fn draw_depths(
        &self,
        eye: &Eye,
        film: &Film,
        seen: &[Seen],
        effects: Option<&Effects>,
    ) -> Drawn<Option<GpuTexture>> {
        let (device, settings) = (self.device, effects.and_then(Effects::occlusion));
        if settings.is_some() || self.stage.settings.flag("depthPrepass") {
            let bindings = [device.bind(&EYE_BLOCK, &eye.rows())?];
            let painter = Painter::new(device, film.light, &bindings);
            let parameters = DrawParameters { color_write: ColorMask::all(false), ..solid() };
            device.measure("depth prepass", || painter.draw_solids(seen, &programs::DEPTHS, &parameters))?;
        }
        let Some(settings) = settings else { return Ok(None) };
        let (noisy, smooth) = (
            device.float_scratch("noisy occlusion", film.light.size)?,
            device.float_scratch("occlusion", film.light.size)?,
        );
        let values = [
            [eye.near, eye.far, f32::from(eye.is_perspective), 0.0],
            eye.half_size.extend(0.0).extend(0.0).into(),
            settings,
        ];
        device.measure("occlusion", || {
            device.filter(&filter!("post/occlusion"), &noisy, &[film.depth], &values)?;
            device.filter(&filter!("post/smooth_occlusion"), &smooth, &[&noisy.texture, film.depth], &values)
        })?;
        Ok(Some(smooth.texture))
    }

    pub(super) fn seen<'a>(
        &'a self,
        eye: &Eye,
        reflections: &'a BTreeMap<Reflecting, Vec<ResourceBinding>>,
        takes: &dyn Fn(&Group) -> bool,
        is_drawn: &dyn Fn(Entity) -> bool,
    ) -> Vec<Seen<'a>> {
        let groups =
            self.groups.iter().filter(|group| group.style.layer_mask & eye.layer_mask != 0 && takes(group));
        let seen = groups.map(|group| {
            let copies = group.copies_in(&eye.frustum).filter(|copy| is_drawn(copy.entity)).collect();
            Seen { group, copies, bindings: &reflections[&reflecting(group)] }
        });
        seen.filter(|seen| !seen.copies.is_empty()).collect()
    }
}
