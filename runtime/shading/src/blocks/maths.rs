//! Blocks that work on numbers, or on each component of a vector alike.

use crate::Compiled;
use crate::node::Node;
use crate::value::Kind::{Float, Matrix};
use crate::value::{Value, literal, number};

const EASING: &str = include_str!("../glsl/easing.glsl");

/// In the order of Babylon's numbers for them. The last changes nothing.
const OPERATIONS: [&str; 19] = [
    "cos", "sin", "abs", "exp", "exp2", "round", "floor", "ceil", "sqrt", "log", "tan", "atan", "acos",
    "asin", "fract", "sign", "radians", "degrees", "",
];

pub fn compile(node: &mut Node) -> Compiled<Option<Value>> {
    Ok(Some(match node.block.kind {
        "Add" => arithmetic(node, '+')?,
        "Subtract" => arithmetic(node, '-')?,
        "Multiply" => arithmetic(node, '*')?,
        "Divide" => arithmetic(node, '/')?,
        "Min" => binary(node, ["left", "right"], |left, right| format!("min({left}, {right})"))?,
        "Max" => binary(node, ["left", "right"], |left, right| format!("max({left}, {right})"))?,
        "Mod" => binary(node, ["left", "right"], |left, right| format!("mod({left}, {right})"))?,
        "Step" => binary(node, ["edge", "value"], |edge, value| format!("step({edge}, {value})"))?,
        "ArcTan2" => binary(node, ["x", "y"], |x, y| format!("atan({x}, {y})"))?,
        "Pow" => binary(node, ["value", "power"], |value, power| format!("pow(max({value}, 0.0), {power})"))?,
        "Posterize" => {
            binary(node, ["value", "steps"], |value, steps| format!("floor({value} * {steps}) / {steps}"))?
        }
        "Negate" => node.any("value").map(|value| value.kind.of(format!("-{value}")))?,
        "OneMinus" => node.numeric("input").map(|value| value.kind.of(format!("1.0 - {value}")))?,
        "Reciprocal" => match node.any("input")? {
            matrix if matrix.kind == Matrix => Matrix.of(format!("inverse({matrix})")),
            value => value.kind.of(format!("1.0 / {value}")),
        },
        "Scale" => {
            let value = node.any("input")?;
            value.kind.of(format!("{value} * {}", node.float("factor")?))
        }
        "Clamp" => {
            let value = node.numeric("value")?;
            let [low, high] = [node.number("minimum", 0.0), node.number("maximum", 1.0)].map(literal);
            value.kind.of(format!("min(max({value}, {low}), {high})"))
        }
        "Trigonometry" => {
            let value = node.numeric("input")?;
            value.kind.of(format!("{}({value})", OPERATIONS[node.choice("operation", 0, OPERATIONS.len())?]))
        }
        "Lerp" => lerp(node)?,
        "NLerp" => lerp(node).map(|value| value.kind.of(format!("normalize({value})")))?,
        "SmoothStep" => {
            let (value, from, to) = (node.numeric("value")?, node.float("edge0")?, node.float("edge1")?);
            // Spelled out, since GLSL's own is undefined when the edges are the other way round.
            let part =
                node.keep(value.kind.of(format!("clamp(({value} - {from}) / ({to} - {from}), 0.0, 1.0)")));
            value.kind.of(format!("{part} * {part} * (3.0 - 2.0 * {part})"))
        }
        "Derivative" => {
            node.need_pixels()?;
            let value = node.numeric("input")?;
            value.kind.of(format!("{}({value})", if node.output == "dy" { "dFdy" } else { "dFdx" }))
        }
        "Remap" => remap(node)?,
        "Conditional" => conditional(node)?,
        "Wave" => wave(node)?,
        "Curve" => curve(node)?,
        _ => return Ok(None),
    }))
}

fn arithmetic(node: &mut Node, operator: char) -> Compiled<Value> {
    let (left, right) = (node.any("left")?, node.any("right")?);
    match (left.kind, right.kind) {
        (Matrix, Matrix) if operator == '*' => Ok(left.times(&right)),
        (Matrix, Matrix | Float) | (Float, Matrix) => Ok(Matrix.of(format!("{left} {operator} {right}"))),
        _ => binary(node, ["left", "right"], |left, right| format!("{left} {operator} {right}")),
    }
}

fn binary(
    node: &mut Node,
    [first, second]: [&str; 2],
    code: impl Fn(&Value, &Value) -> String,
) -> Compiled<Value> {
    let (first, second) = node.pair(first, second)?;
    Ok(first.kind.of(code(&first, &second)))
}

fn lerp(node: &mut Node) -> Compiled<Value> {
    let (left, right) = node.pair("left", "right")?;
    Ok(left.kind.of(format!("mix({left}, {right}, {})", node.spread("gradient", left.kind)?)))
}

fn remap(node: &mut Node) -> Compiled<Value> {
    let (value, fields) = (node.numeric("input")?, node.block.fields);
    let mut end = |port, range: &str, index: usize, default| {
        node.float_or(port, number(&fields[range][index], default))
    };
    let (from, to) = (end("sourceMin", "sourceRange", 0, -1.0)?, end("sourceMax", "sourceRange", 1, 1.0)?);
    let (low, high) = (end("targetMin", "targetRange", 0, 0.0)?, end("targetMax", "targetRange", 1, 1.0)?);
    Ok(value.kind.of(format!("{low} + ({value} - {from}) * ({high} - {low}) / ({to} - {from})")))
}

fn conditional(node: &mut Node) -> Compiled<Value> {
    let (a, b) = (node.float("a")?, node.float("b")?);
    let test = match node.choice("condition", 2, 9)? {
        6 => format!("mod({a} + {b}, 2.0) > 0.0"),
        7 => format!("{a} + {b} > 0.0"),
        8 => format!("{a} * {b} > 0.0"),
        comparison => format!("{a} {} {b}", ["==", "!=", "<", ">", "<=", ">="][comparison]),
    };
    let (yes, no) = match (node.linked("true")?, node.linked("false")?) {
        (Some(yes), Some(no)) if yes.kind == no.kind => (yes, no),
        (Some(_), Some(_)) => node.pair("true", "false")?,
        (Some(yes), None) => (yes.clone(), yes.kind.constant(&[])),
        (None, Some(no)) => (Float.of("1.0").converted(no.kind), no),
        (None, None) => (Float.of("1.0"), Float.of("0.0")),
    };
    Ok(yes.kind.of(format!("{test} ? {yes} : {no}")))
}

fn wave(node: &mut Node) -> Compiled<Value> {
    let value = node.numeric("input")?;
    let sawtooth = format!("{value} - floor({value} + 0.5)");
    Ok(value.kind.of(match node.choice("kind", 0, 3)? {
        0 => sawtooth,
        1 => format!("1.0 - 2.0 * round(fract({value}))"),
        _ => format!("4.0 * abs({sawtooth}) - 1.0"),
    }))
}

fn curve(node: &mut Node) -> Compiled<Value> {
    node.include(EASING);
    let (value, curve) = (node.numeric("input")?, node.choice("curveType", 2, 27)?);
    let ease = |index| {
        format!(
            "graphEase({}, {}, {})",
            curve / 3,
            curve % 3,
            value.swizzle(&[index]).unwrap_or(value.clone())
        )
    };
    let parts = Vec::from_iter((0..value.kind.width()).map(ease));
    Ok(value.kind.of(format!("{}({})", value.kind, parts.join(", "))))
}
