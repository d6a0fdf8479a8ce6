//! The stock effects. Each is a set of the component's own fields, and a few have a touch that no field gives.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use serde_json::Value;

use super::{MAX_CAPACITY, numbers};
use crate::attribute::*;
use crate::formula::{Formula, Op};
use crate::recipe::{Recipe, Travel};
use crate::{Facing, Sprite};

static PRESETS: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("presets.json")).unwrap_or_default());

/// Fills in the `fields` that are not set, and gives the recipe for them to be applied to.
pub(super) fn read(name: Option<&str>, fields: &mut Value) -> Recipe {
    let name = name.filter(|name| PRESETS[*name].is_object()).unwrap_or("NONE");
    let mut merged = PRESETS[name].as_object().cloned().unwrap_or_default();
    let is_set = |value: &Value| !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty());
    let own = fields.as_object().into_iter().flatten().filter(|(_, value)| is_set(value));
    merged.extend(own.map(|(key, value)| (key.clone(), value.clone())));
    *fields = merged.into();

    let mut recipe = Recipe::new(Travel::Smooth);
    recipe.capacity = capacity_for(fields);
    match name {
        "SPARKS" => stretch(5.0, &mut recipe),
        "RAIN" => stretch(22.0, &mut recipe),
        _ => recipe.at_birth(ANGLE, Formula::random() * TAU),
    }
    match name {
        "FIRE" => sway(1.2, 7.0, &mut recipe),
        "SMOKE" => sway(0.15, 1.2, &mut recipe),
        "SNOW" => sway(0.6, 1.6, &mut recipe),
        "MAGIC" => sway(1.6, 4.0, &mut recipe),
        "CONFETTI" => {
            sway(1.8, 4.0, &mut recipe);
            make_paper(&mut recipe);
        }
        _ => {}
    }
    recipe
}

/// Room for what the fields emit, and for scripts to ask for a good deal more. Unused room costs nothing.
fn capacity_for(fields: &Value) -> usize {
    let most = |key: &str| numbers(&fields[key]).into_iter().flatten().fold(0.0, f32::max);
    ((2.0 * (most("rate") * most("lifetime") + most("burst"))) as usize).clamp(10_000, MAX_CAPACITY)
}

fn stretch(length: f32, recipe: &mut Recipe) {
    recipe.look.facing = Facing::Stretched;
    recipe.scale = [1.0, length].into();
}

/// Pushes each particle round a level circle of its own, which comes to nothing on average.
fn sway(acceleration: f32, radians_a_second: f32, recipe: &mut Recipe) {
    let angle = phase(radians_a_second, recipe);
    let push = Formula::join([angle.map(Op::Cos), 0.0.into(), angle.map(Op::Sin)]);
    recipe.each_step(VELOCITY, VELOCITY.get() + push * (time_step() * acceleration));
}

/// Tumbling scraps of every hue.
fn make_paper(recipe: &mut Recipe) {
    recipe.look.sprite = Sprite::Square;
    recipe.scale = Formula::join([1.0.into(), phase(9.0, recipe).map(Op::Cos).map(Op::Abs) * 0.6 + 0.08]);
    let hue = (recipe.keep(Formula::random()) + [0.0, 1.0 / 3.0, 2.0 / 3.0]) * TAU;
    recipe.color = Formula::join([(hue.map(Op::Cos) * 0.7 + 0.55).saturate(), 1.0.into()]).to_linear();
}

/// An angle that starts anywhere, and grows at about this rate.
fn phase(radians_a_second: f32, recipe: &mut Recipe) -> Formula {
    // One draw serves for both: a small change in it is many turns of the start.
    recipe.keep(Formula::between(0.6, 1.4) * radians_a_second) * (AGE.get() + 100.0)
}
