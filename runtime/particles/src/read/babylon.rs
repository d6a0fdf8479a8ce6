//! What a classic system and a graph's System block have in common.

use super::row::Row;
use super::{Component, MAX_CAPACITY};
use crate::attribute::{LIFE, life_fraction};
use crate::formula::{Formula, Op};
use crate::recipe::Recipe;
use crate::{Blend, Facing, Sprite};

/// Babylon.js moves a system's clock on by its `updateSpeed` this many times a second.
pub(super) const FRAME_RATE: f32 = 60.0;
pub(super) const MAX_STOPS: usize = 32;

/// Reads the schedule, the capacity and the look. The rate must have been set.
pub(super) fn read_settings(row: &Row, update_speed: f32, billboard_key: &str, recipe: &mut Recipe) {
    let update_speed = row.number("updateSpeed", update_speed).clamp(1e-6, 10.0);
    let schedule = &mut recipe.schedule;
    schedule.pace = update_speed * FRAME_RATE;
    schedule.delay = row.number("startDelay", 0.0) / 1000.0;
    let cycle = Some(row.number("preWarmStepOffset", 1.0)).filter(|frames| *frames > 0.0).unwrap_or(1.0);
    let frames = (row.number("preWarmCycles", 0.0) * cycle).clamp(0.0, 3600.0 * FRAME_RATE);
    schedule.warm_up = frames * update_speed;
    if let count @ 0.0.. = row.number("manualEmitCount", -1.0) {
        (schedule.burst, recipe.rate) = (count as u32, 0.0.into());
    }
    recipe.capacity = row.number("capacity", 1000.0) as usize;
    if recipe.capacity > MAX_CAPACITY {
        row.child("capacity").warn("bad-value", format!("the capacity is cut to the most, {MAX_CAPACITY}"));
        recipe.capacity = MAX_CAPACITY;
    }
    recipe.look.is_local = row.flag("isLocal", false);
    recipe.look.blend = match row.code("blendMode", 0) {
        0 => Blend::AddColor,
        1 => Blend::Alpha,
        2 => Blend::Add,
        3 => Blend::Multiply,
        4 => Blend::MultiplyAdd,
        mode => {
            let message = format!("blend mode {mode} is not supported, so alpha blending is used");
            row.child("blendMode").warn("not-supported", message);
            Blend::Alpha
        }
    };
    recipe.look.facing = match row.code(billboard_key, 7) {
        _ if !row.flag("isBillboardBased", true) => Facing::Motion,
        2 => Facing::Upright,
        8 | 9 => Facing::Stretched,
        _ => Facing::Camera,
    };
    if row.has("customShader") {
        ignore(row, "customShader");
    }
}

pub(super) fn ignore(row: &Row, key: &str) {
    row.child(key).warn("not-supported", format!("\"{key}\" is not supported, so it is ignored"));
}

/// The image that the first of `keys` with any text names.
pub(super) fn read_sprite(row: &Row, keys: &[&str], component: &Component) -> Sprite {
    match (row.file, keys.iter().find(|key| !row.text(key).is_empty())) {
        (Some(file), Some(key)) if !component.has_texture() => {
            component.sprite_or_dot(file.image(&row.child(key).pointer, row.text(key)))
        }
        _ => Sprite::SoftDot,
    }
}

/// Sets the sprite, once it is known whether there is a sheet: Babylon.js reads those the other way up.
pub(super) fn set_sprite(sprite: Sprite, invert_y: bool, recipe: &mut Recipe) {
    recipe.look.is_flipped = invert_y == recipe.look.sheet.is_some();
    recipe.look.sprite = sprite;
}

/// How a particle goes through the cells of a sprite sheet.
#[derive(Clone, Copy, Default)]
pub(super) struct Sheet {
    pub first: f32,
    pub last: f32,
    /// Times through in one life.
    pub speed: f32,
    pub loops: bool,
    pub starts_anywhere: bool,
}

impl Sheet {
    /// A cell's size, if it has any.
    pub fn cell_size(row: &Row, keys: [&str; 2], default: f32) -> Option<[u32; 2]> {
        Some(keys.map(|key| row.number(key, default) as u32)).filter(|size| !size.contains(&0))
    }

    /// The cell that a particle shows.
    pub fn cell(self, recipe: &mut Recipe) -> Formula {
        let offset = if self.starts_anywhere { recipe.keep(Formula::random()) } else { 0.0.into() };
        let part = if self.speed == 0.0 { offset } else { (life_fraction() + offset) * self.speed };
        let part = if self.loops { &part - part.map(Op::Truncate) } else { part };
        (part.saturate().min(0.9999) * (self.last - self.first + 1.0) + self.first).map(Op::Truncate)
    }
}

/// How much a colour changes in each unit of time, on its way from one to another.
pub(super) fn color_step(first: Formula, last: Formula) -> Formula {
    (last - first) / LIFE.get()
}
