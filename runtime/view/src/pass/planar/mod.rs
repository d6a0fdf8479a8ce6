//! Mirrors and water: which of them a camera sees, and the pictures that they reflect.
//!
//! A reflection is the stage as a mirrored camera sees it, and may hold further ones. They are all drawn
//! before the main camera's picture, the deepest first.

mod mirror;
mod reflect;
mod water;

use fyrox::core::color::Color;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::GpuTexture;
use glam::Vec4;
use moonlet_sim::{Entity, Fields};

use self::mirror::Mirror;
use self::reflect::Window;
use self::water::Pool;
use super::eye::Eye;
use super::lighting::OPEN_SKY;
use super::painter::{Seen, solid};
use super::programs::{self, Slot};
use super::shot::{AllSprites, Shot};
use crate::device::{Device, Drawn, Painter, Row, Target};
use crate::stage::Stage;

/// Each draws the world again, so a picture has no more reflections than these.
const TARGETS: [&str; 8] = [
    "reflection 1",
    "reflection 2",
    "reflection 3",
    "reflection 4",
    "reflection 5",
    "reflection 6",
    "reflection 7",
    "reflection 8",
];
/// Waves blur a reflection, so this share of the picture's size will do.
const WATER_RESOLUTION: f32 = 0.5;

/// The main camera's view, and then every reflection after the view that it shows in.
pub(super) struct Views<'a> {
    pub(super) main: Glazing<'a>,
    pub(super) reflections: Vec<Reflection<'a>>,
}

/// The mirrors and waters that one camera sees.
#[derive(Default)]
pub(super) struct Glazing<'a> {
    mirrors: Vec<(Mirror<'a>, Option<Image>)>,
    pools: Vec<(Pool<'a>, Option<Image>)>,
}

pub(super) struct Reflection<'a> {
    pub(super) eye: Eye,
    /// For `--stats`.
    pub(super) pass: &'static str,
    /// What shows it.
    owner: Entity,
    /// How many mirrors it is seen through, or none for water. That finds its own sky, and shows no mirrors.
    bounces: Option<u32>,
    window: Window,
    target: Target,
    glazing: Glazing<'a>,
}

/// A reflection, as its surface reads it.
struct Image {
    texture: GpuTexture,
    view_projection: [Row; 4],
}

struct Planner<'a, 'b> {
    device: &'b Device,
    stage: &'a Stage,
    size: [u32; 2],
    taken: usize,
}

impl<'a> Views<'a> {
    /// Breadth first, so that what the camera sees itself is served before what it sees in a mirror.
    pub(super) fn plan(device: &Device, stage: &'a Stage, eye: &Eye, size: [u32; 2]) -> Drawn<Self> {
        let (mut planner, mut reflections) = (Planner { device, stage, size, taken: 0 }, Vec::new());
        let main = planner.glaze(eye, (None, 0, Window::WHOLE), &mut reflections)?;
        for index in 0..TARGETS.len() {
            let Some(it) = reflections.get_mut(index) else { break };
            let (Some(bounces), mut deeper) = (it.bounces, Vec::new()) else { continue };
            it.glazing = planner.glaze(&it.eye, (Some(it.owner), bounces, it.window), &mut deeper)?;
            reflections.append(&mut deeper);
        }
        Ok(Self { main, reflections })
    }
}

impl<'a> Planner<'a, '_> {
    /// The eye looks out of `owner`, and through a window of its picture.
    fn glaze(
        &mut self,
        eye: &Eye,
        (owner, bounces, window): (Option<Entity>, u32, Window),
        reflections: &mut Vec<Reflection<'a>>,
    ) -> Drawn<Glazing<'a>> {
        let mut glazing = Glazing::default();
        for pool in water::seen(self.stage, eye) {
            let plane = pool.mirroring_plane(eye).filter(|_| owner.is_none());
            let wish = plane.map(|plane| (pool.entity, plane, Window::WHOLE, WATER_RESOLUTION));
            glazing.pools.push((pool, self.reflect(eye, wish, None, reflections)?));
        }
        for mirror in mirror::seen(self.stage, eye, window).into_iter().filter(|it| Some(it.entity) != owner)
        {
            let wish = ((bounces as f32) < mirror.fields.number("bounces"))
                .then(|| (mirror.entity, mirror.plane, mirror.window, mirror.fields.number("resolution")));
            glazing.mirrors.push((mirror, self.reflect(eye, wish, Some(bounces + 1), reflections)?));
        }
        Ok(glazing)
    }

    /// Adds a reflection if one is wished for, and there is room.
    fn reflect(
        &mut self,
        eye: &Eye,
        wish: Option<(Entity, Vec4, Window, f32)>,
        bounces: Option<u32>,
        reflections: &mut Vec<Reflection<'a>>,
    ) -> Drawn<Option<Image>> {
        let Some(((owner, plane, window, resolution), name)) = wish.zip(TARGETS.get(self.taken)) else {
            return Ok(None);
        };
        let window = window.flipped();
        let Some(eye) = eye.reflected(plane, window) else { return Ok(None) };
        self.taken += 1;
        let size = self.size.map(|side| ((side as f32 * resolution) as u32).max(1));
        let (target, _) = self.device.deep_scratch(name, size)?;
        let image = Image {
            texture: target.texture.clone(),
            view_projection: eye.view_projection.to_cols_array_2d(),
        };
        let pass = if bounces.is_some() { "mirror views" } else { "reflected in water" };
        reflections.push(Reflection {
            eye,
            pass,
            owner,
            bounces,
            window,
            target,
            glazing: Glazing::default(),
        });
        Ok(Some(image))
    }
}

impl Shot<'_> {
    /// With no effects, and all groups as one.
    pub(super) fn draw_reflection(&self, reflection: &Reflection, sprites: AllSprites) -> Drawn {
        let (device, Reflection { eye, target, owner, .. }) = (self.device, reflection);
        let (skies, bindings) = (self.reflections()?, self.plain_lighting(eye)?);
        let painter = Painter::new(device, target, &bindings);
        let is_mirror = reflection.bounces.is_some();
        let seen = self.seen(eye, &skies, &|_| true, &|entity| !is_mirror || entity != *owner);
        target.frame_buffer.clear(target.viewport(), Some(Color::TRANSPARENT), Some(1.0), None);
        painter.draw_solids(&seen, &programs::SURFACES, &solid())?;
        let sky = &skies[&OPEN_SKY];
        if is_mirror {
            painter.draw_background(sky)?;
        }
        self.draw_glazing(&reflection.glazing, (eye, target), &seen, sky)?;
        painter.draw_blended(&seen, eye, &programs::SURFACES)?;
        let mut shown = sprites.0.iter().filter(|it| it.style.layer_mask & eye.layer_mask != 0);
        shown.try_for_each(|it| painter.draw_sprites(it, sprites.1))
    }

    /// Over the solids and the background. `sky` are the bindings for its reflection.
    pub(super) fn draw_glazing(
        &self,
        glazing: &Glazing,
        (eye, target): (&Eye, &Target),
        seen: &[Seen],
        sky: &[ResourceBinding],
    ) -> Drawn {
        if glazing.mirrors.is_empty() && glazing.pools.is_empty() {
            return Ok(());
        }
        let device = self.device;
        let bindings = self.plain_lighting(eye)?;
        let painter = Painter::new(device, target, &bindings);
        for (mirror, image) in &glazing.mirrors {
            device.measure("mirrors", || mirror.draw(&painter, image.as_ref(), seen, sky))?;
        }
        for (pool, image) in &glazing.pools {
            device.measure("water", || pool.draw(&painter, (eye, target), image.as_ref(), (seen, sky)))?;
        }
        Ok(())
    }
}

/// The first rows of a surface's block, and its texture. With no image the rows are zeros.
fn bind_image(device: &Device, image: Option<&Image>) -> ([Row; 4], ResourceBinding) {
    let texture = image.map_or(&device.blank, |it| &it.texture);
    // It takes the place of a material's first texture.
    (
        image.map(|it| it.view_projection).unwrap_or_default(),
        ResourceBinding::texture(texture, &device.clamped, 0),
    )
}

/// Binds nothing to the tables that bend meshes.
fn unbent(device: &Device) -> [ResourceBinding; 2] {
    [Slot::BendTable, Slot::PoseTable].map(|slot| slot.bind(&device.blank, &device.clamped))
}
