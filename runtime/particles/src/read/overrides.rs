//! The component's own fields, which replace what a preset or a file says.

use glam::Vec3;

use super::MAX_CAPACITY;
use super::babylon::MAX_STOPS;
use super::row::Row;
use super::shapes::{in_ball, in_cone};
use crate::attribute::*;
use crate::collision::Response;
use crate::formula::Formula;
use crate::recipe::{Recipe, Travel};
use crate::{Blend, Sprite};

/// The fields are in seconds, so each is put into the system's own time.
pub(super) fn apply(fields: &Row, sprite: Option<Sprite>, recipe: &mut Recipe) {
    apply_schedule(fields, recipe);
    apply_launch(fields, recipe);
    apply_motion(fields, recipe);
    apply_size_and_color(fields, recipe);
    let look = &mut recipe.look;
    look.is_local = fields.flag("local", look.is_local);
    look.blend = match fields.text("blend") {
        "ALPHA" => Blend::Alpha,
        "ADD" => Blend::Add,
        "MULTIPLY" => Blend::Multiply,
        _ => look.blend,
    };
    if let Some(sprite) = sprite {
        (look.sprite, look.is_flipped) = (sprite, false);
    }
    if !matches!(look.sprite, Sprite::Image(_)) {
        (look.sheet, look.is_flipped) = (None, false);
    }
}

fn apply_schedule(fields: &Row, recipe: &mut Recipe) {
    let pace = recipe.schedule.pace;
    if let capacity @ 1.. = fields.number("capacity", 0.0) as usize {
        recipe.capacity = capacity.min(MAX_CAPACITY);
    }
    if let Some([rate]) = fields.optional("rate") {
        recipe.rate = (rate / pace).into();
    }
    if let Some([count]) = fields.optional("burst") {
        recipe.schedule.burst = count as u32;
    }
    if let Some([seconds]) = fields.optional("duration") {
        recipe.schedule.duration = seconds.max(0.0) * pace;
    }
    if let Some(seconds) = range(fields, "lifetime") {
        recipe.at_birth(LIFE, seconds * pace);
    }
}

fn apply_launch(fields: &Row, recipe: &mut Recipe) {
    let extents = fields.optional::<3>("extents");
    let sides = extents.unwrap_or([1.0; 3]);
    match fields.text("shape") {
        "POINT" => recipe.at_birth(PLACE, 0.0),
        "SPHERE" => recipe.at_birth(PLACE, in_ball() * 0.5 * sides),
        "" if extents.is_none() => {}
        _ => recipe.at_birth(PLACE, Formula::between([-0.5; 3], 0.5) * sides),
    }
    if fields.has("direction") || fields.has("spread") {
        let heading = recipe.first_value(HEADING);
        let axis = fields.optional::<3>("direction").map_or(heading.clone(), Formula::from).normalize();
        recipe
            .at_birth(HEADING, in_cone(&axis, fields.number("spread", 0.0).to_radians()) * heading.length());
    }
    if let Some(speed) = range(fields, "speed") {
        (recipe.power, recipe.is_power_speed) = (speed / recipe.schedule.pace, true);
    }
}

fn apply_motion(fields: &Row, recipe: &mut Recipe) {
    let pace = recipe.schedule.pace;
    if let Some(gravity) = fields.optional("gravity") {
        (recipe.gravity, recipe.is_gravity_local) = (Vec3::from(gravity) / (pace * pace), false);
    }
    if let Some([drag]) = fields.optional("drag") {
        (recipe.drag, recipe.resistance) = (drag.max(0.0) / pace, 0.0.into());
    }
    if let Some(spin) = range(fields, "spin") {
        recipe.updates.retain(|(attribute, _)| *attribute != ANGLE);
        recipe.spin = recipe.keep(spin / pace);
        if fields.optional("spin") == Some([0.0, 0.0]) {
            recipe.at_birth(ANGLE, 0.0);
        }
    }
    recipe.collision = match fields.text("collision") {
        "BOUNCE" => Some(Response::Bounce(fields.number("bounce", 0.5))),
        "STICK" => Some(Response::Stick),
        "DIE" => Some(Response::Die),
        _ => None,
    };
    if matches!(recipe.travel, Travel::ByUpdates) && !recipe.is_updated(POSITION) {
        for key in
            ["direction", "spread", "speed", "gravity", "drag"].into_iter().filter(|key| fields.has(key))
        {
            let message =
                format!("\"{key}\" has no effect, since the graph never updates its particles' positions");
            fields.warn("unused-field", message);
        }
    }
}

fn apply_size_and_color(fields: &Row, recipe: &mut Recipe) {
    if let Some(size) = range(fields, "size") {
        // The size becomes the width, and the sprite keeps its proportions.
        let width = recipe.scale.lane(0);
        recipe.scale = Formula::join([1.0.into(), width.select(recipe.scale.lane(1) / &width, 1.0)]);
        recipe.size = recipe.keep(size);
    }
    if let Some(factor) = over_life(fields, "sizes", |row| Some((row.value.as_f64()? as f32).into())) {
        recipe.size = &recipe.size * factor;
    }
    if let Some(color) = over_life(fields, "colors", |row| row.as_color().map(Formula::from)) {
        recipe.color = color;
    }
}

fn range(fields: &Row, key: &str) -> Option<Formula> {
    fields.optional(key).map(|[low, high]| Formula::between(low, high))
}

/// A curve through a list's values, at even steps from birth to death.
fn over_life(fields: &Row, key: &str, read: impl Fn(&Row) -> Option<Formula>) -> Option<Formula> {
    let values = Vec::from_iter(fields.capped_rows(key, MAX_STOPS).iter().filter_map(read));
    let last = values.len().checked_sub(1)?.max(1) as f32;
    let stops =
        Vec::from_iter(values.into_iter().enumerate().map(|(index, value)| (index as f32 / last, value)));
    Some(Formula::curve(&life_fraction(), &stops))
}
