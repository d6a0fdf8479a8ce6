//! Blocks that bend a surface's normal.

use crate::Compiled;
use crate::node::Node;
use crate::value::Kind::{Float, Matrix, Vec2, Vec3, Vec4};
use crate::value::Value;

const SLOPES: &str = include_str!("../glsl/slopes.glsl");

pub fn compile(node: &mut Node) -> Compiled<Option<Value>> {
    Ok(Some(match node.block.kind {
        "PerturbNormal" => perturb(node)?,
        "HeightToNormal" => from_height(node)?,
        "NormalBlend" => {
            // The slopes are overlaid as in a paint program, and the heights multiplied.
            let (base, over) = (node.xyz("normalMap0")?, node.xyz("normalMap1")?);
            let (dark, light) =
                (format!("2.0 * {base} * {over}"), format!("1.0 - 2.0 * (1.0 - {base}) * (1.0 - {over})"));
            Vec3.of(format!("vec3(mix({dark}, {light}, step(0.5, {base})).xy, {base}.z * {over}.z)"))
        }
        "TBN" => {
            let frame = tangent_frame(node)?;
            match ["row0", "row1", "row2"].iter().position(|&row| row == node.output) {
                Some(row) => Vec3.of(format!("{frame}[{row}].xyz")),
                None => frame,
            }
        }
        _ => return Ok(None),
    }))
}

fn tangent_frame(node: &mut Node) -> Compiled<Value> {
    let normal = if node.linked("normal")?.is_some() { node.xyz("normal")? } else { Vec3.of("graphNormal") };
    let (tangent, world) =
        (node.or("tangent", Vec4.of("graphTangent"))?, node.or("world", Matrix.of("graphWorld"))?);
    let (up, along) = (format!("normalize({normal})"), format!("normalize({tangent}.xyz)"));
    Ok(node.keep(
        Matrix.of(format!("mat4(mat3({world}) * mat3({along}, cross({up}, {along}) * {tangent}.w, {up}))")),
    ))
}

fn perturb(node: &mut Node) -> Compiled<Value> {
    node.need_pixels()?;
    node.include(SLOPES);
    if node.output == "uvOffset"
        || node.source("parallaxHeight").is_some()
        || node.is_on("useParallaxOcclusion")
    {
        node.warn("not-supported", "is drawn without parallax");
    }
    if node.output == "uvOffset" {
        return Ok(Vec2.constant(&[]));
    }
    let bent = format!("({} * 2.0 - 1.0)", node.xyz("normalMapColor")?);
    if node.is_on("useObjectSpaceNormalMap") {
        let world = node.or("world", Matrix.of("graphWorld"))?;
        return Ok(Vec4.of(format!("vec4(normalize({bent} * inverse(mat3({world}))), 0.0)")));
    }
    let (point, normal) = (node.xyz("worldPosition")?, node.xyz("worldNormal")?);
    let (uv, strength) = (node.or("uv", Vec2.of("graphUvs.xy"))?, node.float_or("strength", 1.0)?);
    let signs = Vec2.constant(&["invertX", "invertY"].map(|it| if node.is_on(it) { -1.0 } else { 1.0 }));
    let mut frame = format!("graphUvFrame({normal}, {point}, graphIsFront ? {uv} : -{uv}, {signs})");
    if let Some(given) = node.optional("TBN", Matrix)? {
        frame = format!("graphGivenFrame(mat3({given}), graphTangent, {frame})");
    } else if node.linked("worldTangent")?.is_some() {
        let (tangent, mirror) = (node.xyz("worldTangent")?, "sign(determinant(graphWorld))");
        frame = format!("graphTangentFrame({normal}, {tangent}, {mirror}, {frame})");
    }
    Ok(Vec4.of(format!("vec4(normalize({frame} * ({bent} * vec3({strength}, {strength}, 1.0))), 0.0)")))
}

fn from_height(node: &mut Node) -> Compiled<Value> {
    node.need_pixels()?;
    node.include(SLOPES);
    let (height, point) = (node.input("input", Float)?, node.xyz("worldPosition")?);
    let normal = direction(node, "worldNormal", "automaticNormalizationNormal")?;
    let mut bent = format!("graphHeightNormal({height}, {point}, {normal})");
    if !node.is_on("generateInWorldSpace") {
        let tangent = direction(node, "worldTangent", "automaticNormalizationTangent")?;
        bent = format!("mat3({tangent}, cross({normal}, {tangent}), {normal}) * {bent} * 0.5 + 0.5");
    }
    node.part(Vec4.of(format!("vec4({bent}, 0.0)")))
}

/// An input, made a unit long unless `setting` is off. A mesh's missing tangent stays zero.
fn direction(node: &mut Node, port: &str, setting: &str) -> Compiled<Value> {
    let vector = node.xyz(port)?;
    let is_raw = node.block.fields[setting] == false;
    Ok(if is_raw { vector } else { node.keep(Vec3.of(format!("{vector} / max(length({vector}), 1e-20)"))) })
}
