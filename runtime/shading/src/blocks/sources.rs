//! Blocks that give a value from the mesh, the engine or the author.

use super::change_color_space;
use crate::node::Node;
use crate::value::Kind::{Float, Matrix, Vec2, Vec3, Vec4};
use crate::value::{Value, literal, number, numbers};
use crate::{Compiled, Input, InputKind, inputs};

/// Babylon's Time gains 0.01 in a sixtieth of a second.
const TIME_SPEED: f32 = 0.6;

pub fn compile(node: &mut Node) -> Compiled<Option<Value>> {
    Ok(Some(match node.block.kind {
        "Input" => input(node)?,
        "ScreenSize" => node.part(Vec2.of("graphScreenSize"))?,
        "FragCoord" => node.need_pixels().and_then(|()| node.part(Vec4.of("gl_FragCoord")))?,
        "FrontFacing" => node.need_pixels().map(|()| Float.of("graphIsFront ? 1.0 : 0.0"))?,
        _ => return Ok(None),
    }))
}

/// By Babylon's name for it.
pub fn attribute(name: &str) -> Option<Value> {
    Some(match name {
        "position" => Vec3.of("graphPosition"),
        "normal" => Vec3.of("graphNormal"),
        "tangent" => Vec4.of("graphTangent"),
        "uv" => Vec2.of("graphUvs.xy"),
        "uv2" => Vec2.of("graphUvs.zw"),
        "color" => Vec4.of("graphTint"),
        "instanceColor" => Vec4.of("vec4(1.0)"),
        "world0" => Vec4.of("graphWorld[0]"),
        "world1" => Vec4.of("graphWorld[1]"),
        "world2" => Vec4.of("graphWorld[2]"),
        "world3" => Vec4.of("graphWorld[3]"),
        _ => return None,
    })
}

/// The camera's two transforms, with the mesh's if `is_from_mesh`.
pub fn to_clip_space(is_from_mesh: bool) -> Value {
    let camera = Matrix.of("graphProjection").times(&Matrix.of("graphView"));
    if is_from_mesh { camera.times(&Matrix.of("graphWorld")) } else { camera }
}

/// Babylon's Time, which goes on from the value that it was saved with.
pub fn time(start: f32) -> Value {
    Float.of(format!("{} + graphTime * {TIME_SPEED}", literal(start)))
}

fn input(node: &mut Node) -> Compiled<Value> {
    let fields = node.block.fields;
    if let Some(input) = Input::read(node.compiler, node.index) {
        return Ok(match (fields["animationType"].as_u64(), input.kind) {
            (Some(1), InputKind::Float) => time(input.value[0]),
            (Some(2), InputKind::Float) => Float.of("graphRealTime"),
            (Some(3), _) => unavailable(node),
            (_, kind) => held(node, kind),
        });
    }
    if fields["mode"] == 1 {
        return Ok(attribute(node.block.name).unwrap_or_else(|| unavailable(node)));
    }
    match fields["systemValue"].as_u64() {
        Some(system @ 1..) => Ok(system_value(node, system)),
        _ if fields["type"] == 128 => Ok(match numbers(&fields["value"]) {
            numbers if numbers.len() == Matrix.width() => Matrix.constant(&numbers),
            _ => Matrix.of("mat4(1.0)"),
        }),
        _ => Err(node.refuse("has no \"type\" that an input can have".into())),
    }
}

fn held(node: &mut Node, kind: InputKind) -> Value {
    node.compiler.function.inputs.insert(node.index);
    let value = kind.glsl().of(inputs::variable(node.index));
    if !matches!(kind, InputKind::Color3 | InputKind::Color4) {
        return value;
    }
    let (to_gamma, to_linear) = (node.is_on("convertToGammaSpace"), node.is_on("convertToLinearSpace"));
    change_color_space(node, value, to_gamma, to_linear)
}

fn system_value(node: &mut Node, system: u64) -> Value {
    match system {
        1 => Matrix.of("graphWorld"),
        2 => Matrix.of("graphView"),
        3 => Matrix.of("graphProjection"),
        4 => to_clip_space(false),
        5 => Matrix.of("graphView").times(&Matrix.of("graphWorld")),
        6 => to_clip_space(true),
        7 => Vec3.of("graphCamera"),
        9 => Float.of("graphDeltaTime"),
        10 => {
            // The near and far planes are where clip space's ends lie in front of the camera.
            let ends = "inverse(graphProjection) * mat2x4(0.0, 0.0, -1.0, 1.0, 0.0, 0.0, 1.0, 1.0)";
            let depth = |end| Float.of(format!("-({ends})[{end}].z / ({ends})[{end}].w"));
            let [near, far] = [0, 1].map(|end| node.keep(depth(end)));
            Vec4.of(format!("vec4(-1.0, {near}, {far}, 1.0 / {far})"))
        }
        11 => Float.constant(&[number(&node.compiler.graph.file.root["alpha"], 1.0)]),
        12 => Matrix.of("inverse(graphProjection)"),
        13 => Vec3.of("-normalize(transpose(graphView)[2].xyz)"),
        _ => unavailable(node),
    }
}

fn unavailable(node: &mut Node) -> Value {
    node.warn("not-supported", "asks for something that graphs are not given, so it is 0");
    node.compiler.function.guessed.insert(node.index);
    InputKind::declared(node.block).map_or(Float, InputKind::glsl).constant(&[])
}
