//! Blocks that read images.

use super::change_color_space;
use super::vectors::TURNS;
use crate::Compiled;
use crate::node::Node;
use crate::textures::Sampler;
use crate::value::Kind::{Float, Vec2, Vec3, Vec4};
use crate::value::{Value, literal};

pub fn compile(node: &mut Node) -> Compiled<Option<Value>> {
    let read = match node.block.kind {
        "Texture" => texture,
        "TriPlanar" => triplanar,
        "BiPlanar" => biplanar,
        "ImageSource" if node.output == "dimensions" => return Ok(Some(Sampler::at(node, "source").size())),
        "ImageSource" => return Err(node.refuse("can give its image only to a texture's \"source\"".into())),
        _ => return Ok(None),
    };
    let sampler = Sampler::at(node, "source");
    let level = Float.constant(&[sampler.number("level", 1.0)]);
    if node.output == "level" {
        return Ok(Some(level));
    }
    let mut color = read(node, &sampler)?;
    if uses_settings(node) && !node.is_on("disableLevelMultiplication") && level.code != "1.0" {
        color = Vec4.of(format!("({color}) * {level}"));
    }
    let to_gamma = node.is_on("convertToGammaSpace") && !sampler.is_gamma();
    let to_linear = node.is_on("convertToLinearSpace") && sampler.is_gamma();
    let color = change_color_space(node, color, to_gamma, to_linear);
    node.part(color).map(Some)
}

/// Babylon applies a Texture block's level and UV transform only if it can work out the UVs for each vertex.
fn uses_settings(node: &Node) -> bool {
    let is_per_pixel = node.source("uv").is_some_and(|uv| node.compiler.function.per_pixel.contains(&uv));
    node.block.kind != "Texture" || !(is_per_pixel || node.is_on("fragmentOnly"))
}

fn texture(node: &mut Node, sampler: &Sampler) -> Compiled<Value> {
    let uv = match node.linked("uv")? {
        Some(_) => node.one_of("uv", &[Vec2, Vec3, Vec4])?.converted(Vec2),
        None => Vec2.of("graphUvs.xy"),
    };
    let uv = if uses_settings(node) { sampler.transform(uv) } else { uv };
    Ok(match node.optional("lod", Float)? {
        Some(lod) => sampler.read(node, "textureLod", &uv, &format!(", {lod}")),
        None => read(node, sampler, &uv),
    })
}

fn read(node: &mut Node, sampler: &Sampler, uv: &Value) -> Value {
    let (how, more) =
        if node.compiler.function.is_vertex { ("textureLod", ", 0.0") } else { ("texture", "") };
    sampler.read(node, how, uv, more)
}

/// Projects along each axis, and weighs the three by how squarely the surface faces them.
fn triplanar(node: &mut Node, sampler: &Sampler) -> Compiled<Value> {
    node.include(TURNS);
    let (point, normal, sharpness) =
        (node.xyz("position")?, node.xyz("normal")?, node.float_or("sharpness", 1.0)?);
    let planes = if node.is_on("projectAsCube") {
        [
            format!("{point}.zy * vec2({normal}.x < 0.0 ? 1.0 : -1.0, 1.0)"),
            format!("{point}.zx * vec2(1.0, {normal}.y < 0.0 ? -1.0 : 1.0)"),
            format!("{point}.xy * vec2({normal}.z < 0.0 ? -1.0 : 1.0, 1.0)"),
        ]
    } else {
        ["yz", "zx", "xy"].map(|axes| format!("{point}.{axes}"))
    };
    let angles = [-sampler.number("uAng", 0.0), sampler.number("vAng", 0.0), -sampler.number("wAng", 0.0)];
    let [scale, offset] =
        [sampler.both("Scale", 1.0), sampler.both("Offset", 0.0)].map(|it| Vec2.constant(&it.to_array()));
    let mut colors = Vec::new();
    for ((plane, angle), port) in planes.iter().zip(angles).zip(["source", "sourceY", "sourceZ"]) {
        let uv = Vec2.of(format!("graphRotate({plane}, {}) * {scale} + {offset}", literal(angle)));
        let own = node.source(port).map(|_| Sampler::at(node, port));
        colors.push(read(node, own.as_ref().unwrap_or(sampler), &uv).code);
    }
    let weights = node.keep(Vec3.of(format!("pow(max(abs({normal}), 1e-6), vec3({sharpness}))")));
    Ok(Vec4.of(format!("mat3x4({}) * {weights} / dot({weights}, vec3(1.0))", colors.join(", "))))
}

/// Inigo Quilez's biplanar mapping: only the two axes that the surface faces most.
fn biplanar(node: &mut Node, sampler: &Sampler) -> Compiled<Value> {
    node.need_pixels()?;
    node.include(include_str!("../glsl/biplanar.glsl"));
    let (point, normal, sharpness) =
        (node.xyz("position")?, node.xyz("normal")?, node.float_or("sharpness", 1.0)?);
    let axes = node.keep(Vec2.of(format!("graphFacedAxes({normal})")));
    let second = node.source("sourceY").map(|_| Sampler::at(node, "sourceY"));
    let [first, second] =
        [("x", sampler), ("y", second.as_ref().unwrap_or(sampler))].map(|(axis, sampler)| {
            // The slopes are taken before the axes are chosen, or there would be a seam where the choice changes.
            let [uv, across, up] =
                ["", "dFdx", "dFdy"].map(|slope| format!("graphAcross({slope}({point}), {axes}.{axis})"));
            sampler.read(node, "textureGrad", &Vec2.of(uv), &format!(", {across}, {up}"))
        });
    Ok(Vec4.of(format!("mix({first}, {second}, graphSecondShare({normal}, {axes}, {sharpness}))")))
}
