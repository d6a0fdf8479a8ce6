//! `math` and `ease`.

use std::f64::consts::PI;

use moonlet_sim::{Ease, Fault, Value};

use crate::declaration::{Api, Context, Finite, Kind, Number, bad_argument};

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Math, "Numbers. In Lua these stand beside the rest of Luau's `math`.")
        .constant("pi", PI)
        .function(
            "random(low, high)",
            "From the package's seeded stream: a fraction from 0 up to 1, or a whole number from 1 to `low`, or one \
             from `low` to `high`. Fractions of the two are dropped.",
            random,
        )
        .function("randomseed(seed)", "Starts that stream afresh.", |cx: &Context, Finite::<f64>(seed)| {
            cx.reseed(cx.package, seed as i64 as u64)
        })
        .function("clamp(value, low, high)", "`value`, kept between the two.", clamp)
        .function("lerp(from, to, share)", "`from` at 0, and `to` at 1.", |from: f64, to: f64, share: f64| {
            if share == 1.0 { to } else { from + (to - from) * share }
        })
        .function("MoveTowards(from, to, step)", "`from`, at most `step` nearer to `to`.", |from: f64, to: f64, step: f64| {
            if (to - from).abs() <= step { to } else { from + (to - from).signum() * step }
        });

    let curves = api.declare(Kind::Ease, "Easing curves. Each takes a share from 0 to 1, and gives it bent.");
    for (name, ease) in Ease::all() {
        curves.function(&format!("{name}(share)"), "", move |share: f64| ease.apply(share));
    }
}

/// Gives one of the three as it came, so that Rhai's integers stay integers.
fn clamp(value: Number, low: Number, high: Number) -> Result<Number, Fault> {
    let [size, least, most] = [&value, &low, &high].map(|number| number.0.as_number());
    if least > most {
        return Err(bad_argument("clamp: low must not exceed high"));
    }
    let nearest = if size < least {
        low
    } else if size > most {
        high
    } else {
        return Ok(value);
    };
    let is_float = matches!(value.0, Value::Float(_));
    Ok(nearest.0.as_number().filter(|_| is_float).map_or(nearest, |number| Number(Value::Float(number))))
}

fn random(cx: &Context, first: Option<Finite<f64>>, second: Option<Finite<f64>>) -> Result<Number, Fault> {
    // Luau's own `math.random` drops fractions too.
    let (low, high) = match [first, second].map(|bound| bound.map(|Finite(bound)| bound as i64)) {
        [None, _] => return Ok(Number(Value::Float(cx.random_fraction(cx.package)))),
        [Some(high), None] => (1, high),
        [Some(low), Some(high)] => (low, high),
    };
    if low > high {
        return Err(bad_argument(format!("random: there is no number from {low} to {high}")));
    }
    Ok(Number(Value::Int(cx.random_between(cx.package, low, high))))
}
