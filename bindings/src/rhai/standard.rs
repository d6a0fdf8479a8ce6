//! Amends Rhai's standard library.

use rhai::Engine;

use super::Evaluated;

pub(super) fn amend(engine: &mut Engine) {
    take_integers(engine);
    let refuse =
        || -> Evaluated<()> { Err("sleep would stop the whole game: use this.After(seconds, what)".into()) };
    engine.register_fn("sleep", move |_: i64| refuse()).register_fn("sleep", move |_: f64| refuse());
}

/// A whole number from Lua arrives as an integer, and Rhai has these for floats only.
fn take_integers(engine: &mut Engine) {
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function); 13] = [
        ("sin", f64::sin),
        ("cos", f64::cos),
        ("tan", f64::tan),
        ("asin", f64::asin),
        ("acos", f64::acos),
        ("atan", f64::atan),
        ("sqrt", f64::sqrt),
        ("exp", f64::exp),
        ("floor", f64::floor),
        ("ceiling", f64::ceil),
        ("round", f64::round),
        ("to_radians", f64::to_radians),
        ("to_degrees", f64::to_degrees),
    ];
    for (name, function) in functions {
        engine.register_fn(name, move |number: i64| function(number as f64));
    }
}
