//! Blocks that make and change colours.

use crate::Compiled;
use crate::node::Node;
use crate::overrides::Stop;
use crate::value::Kind::{Float, Vec3, Vec4};
use crate::value::{Value, literal, number};

pub const COLOR_SPACES: &str = include_str!("../glsl/color_spaces.glsl");
const HSL: &str = include_str!("../glsl/hsl.glsl");

const MAX_STOPS: usize = 64;

pub fn compile(node: &mut Node) -> Compiled<Option<Value>> {
    Ok(Some(match node.block.kind {
        "Gradient" => gradient(node)?,
        "Desaturate" => {
            node.include(HSL);
            let (color, level) = (node.input("color", Vec3)?, node.float("level")?);
            Vec3.of(format!("mix({color}, vec3(graphToHsl({color}).z), {level})"))
        }
        "ReplaceColor" => {
            let (value, reference) = node.pair("value", "reference")?;
            let (reach, replacement) = (node.float("distance")?, node.spread("replacement", value.kind)?);
            value.kind.of(format!("distance({value}, {reference}) < {reach} ? {replacement} : {value}"))
        }
        "ColorConverter" => {
            node.include(HSL);
            match (node.optional("rgb", Vec3)?, node.output) {
                (Some(rgb), "hsl") => Vec3.of(format!("graphToHsl({rgb})")),
                (Some(rgb), _) => rgb,
                (None, "hsl") => node.or("hsl", Vec3.constant(&[]))?,
                (None, _) => Vec3.of(format!("graphFromHsl({})", node.or("hsl", Vec3.constant(&[]))?)),
            }
        }
        _ => return Ok(None),
    }))
}

/// Inside a graph Babylon converts by a power of 2.2, and not by the sRGB curve. Alpha is left alone.
pub fn change_color_space(node: &mut Node, color: Value, to_gamma: bool, to_linear: bool) -> Value {
    let power = match (to_gamma, to_linear) {
        (true, false) => "1.0 / 2.2",
        (false, true) => "2.2",
        _ => return color,
    };
    let color = node.keep(color);
    color.kind.of(match color.kind {
        Vec4 => format!("vec4(pow(max({color}.rgb, 0.0), vec3({power})), {color}.a)"),
        kind => format!("pow(max({color}, 0.0), {kind}({power}))"),
    })
}

fn gradient(node: &mut Node) -> Compiled<Value> {
    let mut stops =
        node.compiler.overrides.gradients.get(&node.index).cloned().unwrap_or_else(|| saved_stops(node));
    if stops.len() > MAX_STOPS {
        node.warn(
            "bad-graph",
            &format!("has {} colours, and only the first {MAX_STOPS} are used", stops.len()),
        );
        stops.truncate(MAX_STOPS);
    }
    let (Some((_, first)), Some(_)) = (stops.first(), node.linked("gradient")?) else {
        return Ok(Vec3.constant(&[]));
    };
    let place = node.numeric("gradient")?.converted(Float);
    let mut color = Vec3.constant(first);
    for ((from, _), (to, next)) in stops.iter().zip(&stops[1..]) {
        let part = match to - from {
            0.0 => format!("step({}, {place})", literal(*to)),
            span => format!("clamp(({place} - {}) / {}, 0.0, 1.0)", literal(*from), literal(span)),
        };
        color = node.keep(Vec3.of(format!("mix({color}, {}, {part})", Vec3.constant(next))));
    }
    Ok(color)
}

fn saved_stops(node: &Node) -> Vec<Stop> {
    let steps = node.block.fields["colorSteps"].as_array().into_iter().flatten();
    steps
        .map(|it| (number(&it["step"], 0.0), ["r", "g", "b"].map(|key| number(&it["color"][key], 0.0))))
        .collect()
}
