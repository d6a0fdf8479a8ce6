//! Amends Rhai's standard library.

use rhai::{Array, Blob, Dynamic, Engine, ImmutableString};

use super::Evaluated;

/// Rhai allocates whatever length it is asked for, and a refused allocation ends the process.
const MAX_PADDED_LENGTH: i64 = 1 << 26;

pub(super) fn amend(engine: &mut Engine) {
    take_integers(engine);
    bound_padding(engine);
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

fn bound_padding(engine: &mut Engine) {
    engine
        .register_fn("blob", |length: i64| checked(length).map(|length| vec![0u8; length]))
        .register_fn("blob", |length: i64, byte: i64| checked(length).map(|length| vec![byte as u8; length]))
        .register_fn("pad", |bytes: &mut Blob, length: i64, byte: i64| pad(bytes, length, byte as u8))
        .register_fn("pad", |items: &mut Array, length: i64, item: Dynamic| pad(items, length, item))
        .register_fn("pad", |text: &mut ImmutableString, length: i64, with: char| {
            pad_text(text, length, &with.to_string())
        })
        .register_fn("pad", pad_text);
}

fn checked(length: i64) -> Evaluated<usize> {
    if length > MAX_PADDED_LENGTH {
        return Err(format!("a length of {length} is over the limit of {MAX_PADDED_LENGTH}").into());
    }
    Ok(length.max(0) as usize)
}

fn pad<T: Clone>(items: &mut Vec<T>, length: i64, item: T) -> Evaluated<()> {
    checked(length).map(|length| items.resize(length.max(items.len()), item))
}

fn pad_text(text: &mut ImmutableString, length: i64, with: &str) -> Evaluated<()> {
    let missing = checked(length)?.saturating_sub(text.chars().count());
    text.make_mut().extend(with.chars().cycle().take(missing));
    Ok(())
}
