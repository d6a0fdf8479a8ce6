//! `color`.

use glam::Vec4;
use moonlet_level::{Color, Text};
use moonlet_sim::Fault;

use crate::declaration::{Api, Kind, bad_argument};

pub(super) fn declare(api: &mut Api) {
    api.declare(
        Kind::Color,
        "A colour in linear light, as Blender stores it. Only `*` by a colour changes alpha.",
    )
    .constructor(
        "r, g, b, a",
        "A new colour. `a` is 1 by default.",
        |r: f32, g: f32, b: f32, a: Option<f32>| Color { r, g, b, a: a.unwrap_or(1.0) },
    )
    .constant("white", Color::WHITE)
    .constant("black", Color::BLACK)
    .constant("red", Color::rgb(1.0, 0.0, 0.0))
    .constant("green", Color::rgb(0.0, 1.0, 0.0))
    .constant("blue", Color::rgb(0.0, 0.0, 1.0))
    .function("FromHex(code)", "From sRGB, as in `\"#ff8000\"` or `\"#ff800080\"`.", |code: Text| {
        from_hex(&code)
    })
    .function(
        "FromHsv(hue, saturation, value)",
        "From three shares between 0 and 1, in linear light.",
        from_hsv,
    )
    .property("r", "", |color: Color| color.r)
    .property("g", "", |color: Color| color.g)
    .property("b", "", |color: Color| color.b)
    .property("a", "", |color: Color| color.a)
    .method("WithAlpha(a)", "A copy with another `a`.", |color: Color, a: f32| Color { a, ..color })
    .method("Lerp(other, share)", "Itself at 0, and `other` at 1.", |from: Color, to: Color, share: f32| {
        Color::from_array(channels(from).lerp(channels(to), share).into())
    })
    .method("ToHex()", "As sRGB, with alpha unless it is opaque.", to_hex)
    .operator("+", |left: Color, right: Color| with_light(left, channels(left) + channels(right)))
    .operator("-", |left: Color, right: Color| with_light(left, channels(left) - channels(right)))
    .operator("*", |left: Color, right: Color| Color::from_array((channels(left) * channels(right)).into()))
    .operator("*", |color: Color, factor: f32| with_light(color, channels(color) * factor))
    .operator("*", |factor: f32, color: Color| with_light(color, channels(color) * factor))
    .operator("/", |color: Color, divisor: f32| with_light(color, channels(color) / divisor));
}

fn channels(color: Color) -> Vec4 {
    color.to_array().into()
}

/// The red, green and blue of `light`, with the alpha of `color`.
fn with_light(color: Color, light: Vec4) -> Color {
    Color::from_array(light.with_w(color.a).into())
}

pub(crate) fn from_hex(code: &str) -> Result<Color, Fault> {
    let digits = code.strip_prefix('#').unwrap_or(code);
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    let bytes = match (number, digits.len()) {
        (Some(number), 6) => (number << 8 | 0xFF).to_be_bytes(),
        (Some(number), 8) => number.to_be_bytes(),
        _ => return Err(bad_argument(format!("\"{code}\" is not a colour such as \"#ff8000\""))),
    };
    let [r, g, b, a] = bytes.map(|byte| f32::from(byte) / 255.0);
    let linear =
        |share: f32| if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) };
    Ok(Color { r: linear(r), g: linear(g), b: linear(b), a })
}

fn to_hex(color: Color) -> String {
    let encoded =
        |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    let shares = [encoded(color.r), encoded(color.g), encoded(color.b), color.a];
    match shares.map(|share| (share * 255.0).round() as u8) {
        [r, g, b, 255] => format!("#{r:02x}{g:02x}{b:02x}"),
        bytes => format!("#{:08x}", u32::from_be_bytes(bytes)),
    }
}

fn from_hsv(hue: f32, saturation: f32, value: f32) -> Color {
    let [r, g, b] = [5.0, 3.0, 1.0].map(|offset: f32| {
        let sector = (offset + hue * 6.0).rem_euclid(6.0);
        value - value * saturation * sector.min(4.0 - sector).clamp(0.0, 1.0)
    });
    Color::rgb(r, g, b)
}
