//! `entity.light`.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec2;
use moonlet_level::{Color, GrayImage, Light, LightKind, LightMask, Text};
use moonlet_sim::{Entity, Fault};

use crate::declaration::{Amount, Api, Context, Finite, Kind, LightOf, Share, bad_argument, choices};

const MAX_MASK_PIXELS: usize = 256 * 256;

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Light, "A lamp, in Blender's units. It shines along its entity's −Z, and is off while that is hidden.")
        .property("entity", "Whose lamp it is.", |LightOf(entity)| entity)
        .property("kind", "\"point\", \"sun\", \"spot\" or \"area\".", |cx: &Context, LightOf(entity)| {
            light(cx, entity).map(|it| Lamp::of(it.kind))
        })
        .property("color", "Linear.", |cx: &Context, LightOf(entity)| light(cx, entity).map(|it| it.color))
        .writable(|cx: &Context, LightOf(entity), color: Color| edit(cx, entity, |it| it.color = color))
        .property("energy", "In watts, or for a sun in watts a square metre.", |cx: &Context, LightOf(entity)| {
            light(cx, entity).map(|it| it.intensity * it.kind.watts_per_intensity())
        })
        .writable(|cx: &Context, LightOf(entity), Amount(energy)| {
            edit(cx, entity, |it| it.intensity = energy / it.kind.watts_per_intensity())
        })
        .property("range", "Where its light is cut off; 0 is nowhere.", |cx: &Context, LightOf(entity)| {
            light(cx, entity).map(|it| it.range.unwrap_or_default())
        })
        .writable(|cx: &Context, LightOf(entity), Amount(range)| edit(cx, entity, |it| it.range = (range > 0.0).then_some(range)))
        .property("radius", "Its size, which softens its shadows. A sun's is an angle.", |cx: &Context, LightOf(entity)| {
            light(cx, entity).map(|it| it.radius)
        })
        .writable(|cx: &Context, LightOf(entity), Amount(radius)| edit(cx, entity, |it| it.radius = radius))
        .property("castsShadows", "Whether meshes block it.", |cx: &Context, LightOf(entity)| {
            light(cx, entity).map(|it| it.casts_shadows)
        })
        .writable(|cx: &Context, LightOf(entity), casts: bool| edit(cx, entity, |it| it.casts_shadows = casts))
        .property("angle", "A spot's full angle, in radians.", |cx: &Context, LightOf(entity)| cone(cx, entity).map(|it| it.0))
        .writable(|cx: &Context, LightOf(entity), Finite::<f32>(angle)| {
            if angle <= 0.0 || angle > PI {
                return Err(bad_argument(format!("a spot's angle is in radians, above 0 and at most π, not {angle}")));
            }
            set_cone(cx, entity, (angle, cone(cx, entity)?.1))
        })
        .property("blend", "The share of a spot's cone that fades.", |cx: &Context, LightOf(entity)| cone(cx, entity).map(|it| it.1))
        .writable(|cx: &Context, LightOf(entity), Share(blend)| set_cone(cx, entity, (cone(cx, entity)?.0, blend)))
        .property("size", "An area lamp's sides.", |cx: &Context, LightOf(entity)| area(cx, entity))
        .writable(|cx: &Context, LightOf(entity), Finite::<Vec2>(size)| {
            area(cx, entity).and_then(|_| edit(cx, entity, |it| it.kind = LightKind::Area { size: size.abs() }))
        })
        .method(
            "SetMask(file)",
            "Has a spot throw an image's alpha, or else its brightness, in place of its cone. Its angle is then the \
             picture's height. With no file the cone is back.",
            |cx: &Context, LightOf(entity), file: Option<Text>| {
                let file = file.map(|name| cx.locate_side_file(cx.package, &name)).transpose()?;
                set_mask(cx, entity, file.map(|name| LightMask::File(name.into())))
            },
        )
        .method(
            "SetMaskPixels(width, values)",
            "The same with numbers from 0 to 1, row by row from the top.",
            |cx: &Context, LightOf(entity), width: i64, values: Vec<Share>| {
                let width = usize::try_from(width).ok().filter(|&it| it > 0 && values.len().is_multiple_of(it));
                let bytes = Vec::from_iter(values.iter().map(|Share(value)| (value * 255.0).round() as u8));
                let width = width.filter(|_| (1..=MAX_MASK_PIXELS).contains(&bytes.len()));
                let image = width.and_then(|it| GrayImage::from_raw(it as u32, (bytes.len() / it) as u32, bytes));
                let misfit = || bad_argument(format!("the values must be whole rows, and at most {MAX_MASK_PIXELS}"));
                set_mask(cx, entity, Some(LightMask::Pixels(Arc::new(image.ok_or_else(misfit)?))))
            },
        );
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lamp {
    Point,
    Spot,
    Sun,
    Area,
}

choices! {
    Lamp: "point" => Point, "spot" => Spot, "sun" => Sun, "area" => Area
}

impl Lamp {
    fn of(kind: LightKind) -> Self {
        match kind {
            LightKind::Sun => Self::Sun,
            LightKind::Spot { .. } => Self::Spot,
            LightKind::Area { .. } => Self::Area,
            _ => Self::Point,
        }
    }

    /// White, and bright enough to be seen.
    pub(super) fn light(self) -> Light {
        let (kind, watts) = match self {
            Self::Point => (LightKind::Point, 100.0),
            Self::Spot => (LightKind::Spot { inner_angle: 0.67, outer_angle: PI / 4.0 }, 100.0),
            Self::Sun => (LightKind::Sun, 3.0),
            Self::Area => (LightKind::Area { size: Vec2::ONE }, 100.0),
        };
        Light::new(kind, watts / kind.watts_per_intensity())
    }
}

fn light(cx: &Context, entity: Entity) -> Result<Light, Fault> {
    cx.world()
        .info(entity)?
        .light
        .as_deref()
        .cloned()
        .ok_or_else(|| bad_argument("this entity no longer has a lamp"))
}

fn edit(cx: &Context, entity: Entity, change: impl FnOnce(&mut Light)) -> Result<(), Fault> {
    let mut light = light(cx, entity)?;
    change(&mut light);
    cx.world_mut().set_light(entity, light)
}

/// The angle and the blend.
fn cone(cx: &Context, entity: Entity) -> Result<(f32, f32), Fault> {
    let LightKind::Spot { inner_angle, outer_angle } = light(cx, entity)?.kind else {
        return Err(bad_argument("this lamp is no spot"));
    };
    let [inner, rim] = [inner_angle, outer_angle].map(|angle| (angle / 2.0).cos());
    Ok((outer_angle, ((inner - rim) / (1.0 - rim).max(1e-9)).clamp(0.0, 1.0)))
}

fn set_cone(cx: &Context, entity: Entity, (outer_angle, blend): (f32, f32)) -> Result<(), Fault> {
    edit(cx, entity, |it| {
        it.kind = LightKind::Spot { inner_angle: Light::inner_angle(outer_angle, blend), outer_angle }
    })
}

fn area(cx: &Context, entity: Entity) -> Result<Vec2, Fault> {
    if let LightKind::Area { size } = light(cx, entity)?.kind {
        Ok(size)
    } else {
        Err(bad_argument("this is no area lamp"))
    }
}

fn set_mask(cx: &Context, entity: Entity, mask: Option<LightMask>) -> Result<(), Fault> {
    cone(cx, entity).and_then(|_| edit(cx, entity, |it| it.mask = mask))
}
