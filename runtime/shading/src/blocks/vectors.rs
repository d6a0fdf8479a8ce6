//! Blocks that build, take apart, measure and transform vectors and matrices.

use super::sources::{time, to_clip_space};
use crate::Compiled;
use crate::node::Node;
use crate::value::Kind::{Float, Matrix, Vec2, Vec3, Vec4};
use crate::value::{Value, component, literal};

pub const TURNS: &str = include_str!("../glsl/turns.glsl");

pub fn compile(node: &mut Node) -> Compiled<Option<Value>> {
    Ok(Some(match node.block.kind {
        "VectorMerger" => merger(node, "xyzw")?,
        "ColorMerger" => merger(node, "rgba")?,
        "VectorSplitter" => splitter(node, "xyzw")?,
        "ColorSplitter" => splitter(node, "rgba")?,
        "Length" => Float.of(format!("length({})", node.numeric("value")?)),
        "Normalize" => node.numeric("input").map(|value| value.kind.of(format!("normalize({value})")))?,
        "Dot" => node.pair("left", "right").map(|(left, right)| Float.of(format!("dot({left}, {right})")))?,
        "Distance" => {
            node.pair("left", "right").map(|(from, to)| Float.of(format!("distance({from}, {to})")))?
        }
        "Cross" => Vec3.of(format!("cross({}, {})", node.xyz("left")?, node.xyz("right")?)),
        "Reflect" => Vec3.of(format!("reflect({}, {})", node.xyz("incident")?, node.xyz("normal")?)),
        "Refract" => Vec3.of(format!(
            "refract({}, {}, {})",
            node.xyz("incident")?,
            node.xyz("normal")?,
            node.float("ior")?
        )),
        "ViewDirection" => {
            let camera = node.or("cameraPosition", Vec3.of("graphCamera"))?;
            Vec3.of(format!("normalize({camera} - {})", node.xyz("worldPosition")?))
        }
        "Fresnel" => {
            let toward_camera =
                Vec3.of("normalize(graphCamera - (graphWorld * vec4(graphPosition, 1.0)).xyz)");
            let (view, normal) = (node.or("viewDirection", toward_camera)?, node.xyz("worldNormal")?);
            let (bias, power) = (node.float_or("bias", 0.0)?, node.float_or("power", 1.0)?);
            Float.of(format!("min(pow(max({bias} + abs(dot({view}, {normal})), 0.0), {power}), 1.0)"))
        }
        "Panner" => {
            let (uv, speed) = (node.or("uv", Vec2.of("graphUvs.xy"))?, node.input("speed", Vec2)?);
            Vec2.of(format!("{uv} + {speed} * {}", node.or("time", time(0.0))?))
        }
        "Rotate2d" => {
            node.include(TURNS);
            Vec2.of(format!("graphRotate({}, {})", node.input("input", Vec2)?, node.float_or("angle", 0.0)?))
        }
        "Twirl" => twirl(node)?,
        "Transform" => transform(node)?,
        "ScreenSpace" => {
            let (point, matrix) = (with_w(node, 1.0)?, node.or("worldViewProjection", to_clip_space(true))?);
            let clip = node.keep(matrix.times(&point));
            node.part(Vec2.of(format!("{clip}.xy / {clip}.w * 0.5 + 0.5")))?
        }
        "MatrixBuilder" => {
            let mut rows = Vec::new();
            for (index, identity) in glam::Mat4::IDENTITY.to_cols_array_2d().iter().enumerate() {
                rows.push(node.or(&format!("row{index}"), Vec4.constant(identity))?.code);
            }
            Matrix.of(format!("mat4({})", rows.join(", ")))
        }
        "MatrixSplitter" => {
            // What Babylon calls a row is one of GLSL's columns.
            let outputs = ["row0", "row1", "row2", "row3", "col0", "col1", "col2", "col3"];
            let index =
                outputs.iter().position(|&it| it == node.output).ok_or_else(|| node.no_such_output())?;
            let turn = if index < 4 { "" } else { "transpose" };
            Vec4.of(format!("{turn}({})[{}]", node.input("input", Matrix)?, index % 4))
        }
        "MatrixDeterminant" => Float.of(format!("determinant({})", node.input("input", Matrix)?)),
        "MatrixTranspose" => Matrix.of(format!("transpose({})", node.input("input", Matrix)?)),
        _ => return Ok(None),
    }))
}

/// The ports are named by runs of `letters`. Where two overlap, the longer wins.
fn merger(node: &mut Node, letters: &str) -> Compiled<Value> {
    let (mut parts, mut filled) = (Vec::new(), 0);
    while filled < 4 {
        let mut part = None;
        for kind in [Vec4, Vec3, Vec2, Float] {
            if let (None, Some(port)) = (&part, letters.get(filled..filled + kind.width())) {
                part = node.optional(port, kind)?;
            }
        }
        let part = part.unwrap_or(Float.of("0.0"));
        filled += part.kind.width();
        parts.push(part.code);
    }
    let whole = node.keep(Vec4.of(format!("vec4({})", parts.join(", "))));
    let swizzled = |(index, letter)| {
        let setting = node.block.fields[format!("{letter}Swizzle")].as_str();
        setting.and_then(|text| component(text.chars().next()?)).unwrap_or(index)
    };
    let order = Vec::from_iter(letters.chars().enumerate().map(swizzled));
    let indices = match node.output {
        "zw" => order.iter().take(2).map(|index| index + 2).collect(),
        output if letters.starts_with(output) => order[..output.len()].to_vec(),
        _ => Vec::new(),
    };
    whole.swizzle(&indices).ok_or_else(|| node.no_such_output())
}

fn splitter(node: &mut Node, letters: &str) -> Compiled<Value> {
    for kind in [Vec4, Vec3, Vec2] {
        if let Some(whole) = node.optional(&letters[..kind.width()], kind)? {
            return node.part(whole.converted(Vec4));
        }
    }
    Err(node.refuse("has nothing linked to it".into()))
}

fn twirl(node: &mut Node) -> Compiled<Value> {
    node.include(TURNS);
    let (point, strength) = (node.input("input", Vec2)?, node.float_or("strength", 1.0)?);
    let (center, offset) =
        (node.or("center", Vec2.of("vec2(0.5)"))?, node.or("offset", Vec2.of("vec2(0.0)"))?);
    let turned = format!("graphRotate({point} - {center}, {strength} * distance({point}, {center}))");
    node.part(Vec2.of(format!("{turned} + {center} + {offset}")))
}

fn transform(node: &mut Node) -> Compiled<Value> {
    let source = node.source("vector").map(|index| &node.compiler.graph.blocks[index]);
    let is_direction = source.is_some_and(|it| it.kind == "Input" && matches!(it.name, "normal" | "tangent"));
    let w = if is_direction { 0.0 } else { node.number("complementW", 1.0) };
    let (vector, matrix) = (with_w(node, w)?, node.input("transform", Matrix)?);
    if w != 0.0 {
        return node.part(matrix.times(&vector));
    }
    node.include(TURNS);
    node.part(Vec4.of(format!("vec4(graphTurnDirection({matrix}, {vector}.xyz, graphWorld), 0.0)")))
}

/// The input `vector`, filled out to four components.
fn with_w(node: &mut Node, w: f32) -> Compiled<Value> {
    let vector = node.one_of("vector", &[Vec3, Vec4, Vec2])?;
    let [z, w] = [node.number("complementZ", 0.0), w].map(literal);
    Ok(match vector.kind {
        Vec2 => Vec4.of(format!("vec4({vector}, {z}, {w})")),
        Vec3 => Vec4.of(format!("vec4({vector}, {w})")),
        _ => vector,
    })
}
