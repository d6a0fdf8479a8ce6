//! Reads a serialised Babylon.js `ParticleSystem`.

use super::Component;
use super::babylon::{self, FRAME_RATE, MAX_STOPS, Sheet};
use super::numbers;
use super::row::Row;
use super::shapes::Shape;
use crate::attribute::*;
use crate::formula::{Formula, Term};
use crate::recipe::{Recipe, Travel};

pub(super) fn read(row: &Row, component: &Component) -> Recipe {
    let mut recipe = Recipe::new(Travel::Stepped(1.0.into()));
    read_births(row, &mut recipe);
    babylon::read_settings(row, 0.01, "billboardMode", &mut recipe);
    read_shape(row, &mut recipe);
    read_motion(row, &mut recipe);
    read_size_and_color(row, &mut recipe);
    read_sprite(row, component, &mut recipe);
    let lists = ["subEmitters", "animations"].into_iter().filter(|key| row.rows(key).next().is_some());
    let objects = ["noiseTexture", "flowMap"].into_iter().filter(|key| row.has(key));
    let ramp = row.flag("useRampGradients", false).then_some("rampGradients");
    let offset = row.optional("worldOffset").filter(|offset| *offset != [0.0; 3]).map(|_| "worldOffset");
    lists.chain(objects).chain(ramp).chain(offset).for_each(|key| babylon::ignore(row, key));
    recipe
}

fn read_births(row: &Row, recipe: &mut Recipe) {
    recipe.schedule.duration = row.number("targetStopDuration", 0.0).max(0.0);
    // These gradients run over the time that the system emits, and mean nothing if that is for ever.
    let over_duration = |key, otherwise: Formula| match factors(row, key, |value| value) {
        stops if stops.is_empty() => otherwise,
        stops => {
            DURATION.get().select(Formula::curve(&(Input::CLOCK.get() / DURATION.get()), &stops), otherwise)
        }
    };
    recipe.rate = over_duration("emitRateGradients", row.number("emitRate", 10.0).into());
    recipe.power = range(row, "EmitPower", 1.0);
    recipe.at_birth(LIFE, over_duration("lifeTimeGradients", range(row, "LifeTime", 1.0)));
    recipe.at_birth(SIZE, range(row, "Size", 1.0));
    let scale = Formula::join([range(row, "ScaleX", 1.0), range(row, "ScaleY", 1.0)]);
    recipe.at_birth(SCALE, scale * over_duration("startSizeGradients", 1.0.into()));
    recipe.at_birth(ANGLE, range(row, "InitialRotation", 0.0));
}

fn read_shape(system: &Row, recipe: &mut Recipe) {
    // Old files have a box, whose settings are the system's own.
    let row =
        if system.has("particleEmitterType") { system.child("particleEmitterType") } else { system.clone() };
    let name = row.text("type").trim_end_matches("Emitter").trim_end_matches("Particle");
    let shape = match name.trim_end_matches("Directed") {
        "" | "Box" => Shape::Box,
        "Point" => Shape::Point,
        "Sphere" => Shape::Sphere,
        "Hemispheric" => Shape::Hemisphere,
        "Cone" => Shape::Cone { from_tip: row.flag("emitFromSpawnPointOnly", false) },
        "Cylinder" => Shape::Cylinder,
        _ => {
            row.warn("not-supported", format!("the {name:.80} emitter is not supported, so a point is used"));
            Shape::Point
        }
    };
    let mut setting = |key: &str, default: Formula| match numbers(&row.value[key]) {
        Some(numbers) if numbers.len() == default.width() => {
            numbers.into_iter().map(Term::Constant).collect()
        }
        _ => {
            if row.has(key) {
                row.child(key).warn("bad-value", format!("\"{key}\" is of the wrong kind, so it is ignored"));
            }
            default
        }
    };
    let (place, heading) = shape.launch(name.ends_with("Directed"), &mut setting);
    recipe.at_birth(PLACE, place);
    recipe.at_birth(HEADING, heading);
}

fn read_motion(row: &Row, recipe: &mut Recipe) {
    recipe.gravity = row.optional("gravity").unwrap_or_default().into();
    recipe.spin = over_life(row, "angularSpeedGradients", recipe)
        .unwrap_or_else(|| recipe.keep(range(row, "AngularSpeed", 0.0)));
    if let Some(factor) = over_life(row, "velocityGradients", recipe) {
        recipe.travel = Travel::Stepped(factor);
    }
    if let Some(resistance) = over_life(row, "dragGradients", recipe) {
        recipe.resistance = resistance;
    }
    if let Some(limit) = over_life(row, "limitVelocityGradients", recipe) {
        // The damping is for one of Babylon's frames, and a step may be longer or shorter.
        let damping = row.number("limitVelocityDamping", 0.4).clamp(1e-4, 1.0);
        let loss = time_step() * ((1.0 / damping - 1.0) * FRAME_RATE / recipe.schedule.pace);
        let is_fast = limit.less(VELOCITY.get().length());
        recipe.each_step(VELOCITY, VELOCITY.get() * (Formula::from(1.0) / (is_fast * loss + 1.0)));
    }
    for attractor in row.capped_rows("attractors", MAX_STOPS) {
        let point: [f32; 3] = attractor.optional("position").unwrap_or_default();
        recipe.attract(point.into(), attractor.number("strength", 0.0).into());
    }
}

fn read_size_and_color(row: &Row, recipe: &mut Recipe) {
    if let Some(size) = over_life(row, "sizeGradients", recipe) {
        recipe.size = size;
    }
    let mut pick = |row: &Row, default_second: Option<[f32; 4]>| {
        let first = row.child("color1").as_color().unwrap_or([1.0; 4]);
        let second = row.child("color2").as_color().or(default_second).unwrap_or(first);
        Formula::from(first).lerp(second, recipe.keep(Formula::random()))
    };
    let mut stops = gradient(row, "colorGradients", |stop| pick(stop, None));
    if stops.is_empty() {
        let last = row.child("colorDead").as_color().unwrap_or([0.0, 0.0, 0.0, 1.0]);
        stops = vec![(0.0, pick(row, Some([1.0; 4]))), (1.0, last.into())];
    }
    recipe.color = Formula::curve(&life_fraction(), &stops).to_linear();
}

fn read_sprite(row: &Row, component: &Component, recipe: &mut Recipe) {
    if row.flag("isAnimationSheetEnabled", false) {
        recipe.look.sheet = Sheet::cell_size(row, ["spriteCellWidth", "spriteCellHeight"], 0.0);
        let sheet = Sheet {
            first: row.number("startSpriteCellID", 0.0),
            last: row.number("endSpriteCellID", 0.0),
            speed: row.number("spriteCellChangeSpeed", 1.0),
            loops: row.flag("spriteCellLoop", true),
            starts_anywhere: row.flag("spriteRandomStartCell", false),
        };
        recipe.cell = sheet.cell(recipe);
    }
    let (texture, keys) = match row.has("texture") {
        true => (row.child("texture"), &["base64String", "url", "name"][..]),
        false => (row.clone(), &["textureName"][..]),
    };
    babylon::set_sprite(
        babylon::read_sprite(&texture, keys, component),
        texture.flag("invertY", true),
        recipe,
    );
}

/// Anywhere from `minName` to `maxName`.
fn range(row: &Row, name: &str, default: f32) -> Formula {
    Formula::between(row.number(&format!("min{name}"), default), row.number(&format!("max{name}"), default))
}

/// A gradient of numbers over a particle's life, in which each particle has its own value at each stop.
fn over_life(row: &Row, key: &str, recipe: &mut Recipe) -> Option<Formula> {
    let stops = factors(row, key, |value| recipe.keep(value));
    (!stops.is_empty()).then(|| Formula::curve(&life_fraction(), &stops))
}

fn factors(row: &Row, key: &str, mut settle: impl FnMut(Formula) -> Formula) -> Vec<(f32, Formula)> {
    gradient(row, key, |stop| {
        let first = stop.number("factor1", stop.number("factor", 0.0));
        settle(Formula::between(first, stop.number("factor2", first)))
    })
}

fn gradient(row: &Row, key: &str, mut value: impl FnMut(&Row) -> Formula) -> Vec<(f32, Formula)> {
    let rows = row.capped_rows(key, MAX_STOPS);
    let mut stops = Vec::from_iter(rows.iter().map(|stop| (stop.number("gradient", 0.0), value(stop))));
    stops.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    stops
}
