//! Blocks that take the engine's light.

use super::COLOR_SPACES;
use crate::Compiled;
use crate::node::Node;
use crate::value::Kind::{Float, Matrix, Vec3, Vec4};
use crate::value::{Value, literal};

/// The driver copies all of the engine's lighting into the shader for each.
const MAX_LIGHTINGS: usize = 8;
const LAYERS: [&str; 5] = ["clearcoat", "sheen", "subsurface", "anisotropy", "iridescence"];

pub fn compile(node: &mut Node) -> Compiled<Option<Value>> {
    Ok(Some(match node.block.kind {
        "PBRMetallicRoughness" => physical(node)?,
        "Light" => classic(node)?,
        "ReflectionTexture" => {
            let normal = normal(node, "worldNormal")?;
            let [.., mirrored] = light(node, format!("{normal}, vec3(1.0), 1.0, 0.0, 1.0"))?;
            node.part(Vec4.of(format!("vec4(graphToSrgb({mirrored}), 1.0)")))?
        }
        _ => return Ok(None),
    }))
}

/// Its `lighting` is as a screen would show it, and the parts of that are linear.
fn physical(node: &mut Node) -> Compiled<Value> {
    node.need_pixels()?;
    node.include(COLOR_SPACES);
    for layer in LAYERS {
        if node.source(layer).is_some() {
            node.warn("not-supported", &format!("is drawn without its \"{layer}\""));
        }
    }
    let is_cut = node.is_on("useAlphaTest");
    if is_cut {
        let condition =
            format!("{} < {}", node.float_or("opacity", 1.0)?, literal(node.number("alphaTestCutoff", 0.5)));
        let discards = &mut node.compiler.function.discards;
        discards.extend((!discards.contains(&condition)).then_some(condition));
    }
    Ok(match node.output {
        "alpha" if is_cut && !node.is_on("useAlphaBlending") => Float.of("1.0"),
        "alpha" => node.float_or("opacity", 1.0)?,
        "shadow" => Float.of("1.0"),
        "lighting" => Vec3.of(format!("graphToSrgb({})", physical_parts(node)?.join(" + "))),
        "ambientClr" | "clearcoatDir" | "clearcoatInd" | "sheenDir" | "sheenInd" | "refraction" => {
            Vec3.constant(&[])
        }
        output => {
            let index = ["diffuseDir", "specularDir", "diffuseInd", "specularInd"]
                .iter()
                .position(|&it| it == output);
            let index = index.ok_or_else(|| node.no_such_output())?;
            Vec3.of(&physical_parts(node)?[index])
        }
    })
}

fn physical_parts(node: &mut Node) -> Compiled<[String; 4]> {
    let albedo = node.or("baseColor", Vec3.of("vec3(1.0)"))?;
    if node.is_on("unlit") {
        return Ok([&albedo.code, "vec3(0.0)", "vec3(0.0)", "vec3(0.0)"].map(String::from));
    }
    let port = if node.source("perturbedNormal").is_some() { "perturbedNormal" } else { "worldNormal" };
    let (normal, occlusion) = (normal(node, port)?, node.float_or("ambientOcc", 1.0)?);
    let (metallic, roughness) = (node.float("metallic")?, node.float("roughness")?);
    let finish = format!("clamp({metallic}, 0.0, 1.0), clamp({roughness}, 0.0, 1.0)");
    let [diffuse, specular, diffuse_around, specular_around] =
        light(node, format!("{normal}, {albedo}, {finish}, {occlusion}"))?;
    let white = Vec3.of("vec3(1.0)");
    let tint = match node.source("reflection") {
        Some(reflection) => node.compiler.node(reflection, "").or("color", white)?,
        None => white,
    };
    let [direct, around, shine] = ["directIntensity", "environmentIntensity", "specularIntensity"]
        .map(|it| literal(node.number(it, 1.0)));
    Ok([
        format!("{diffuse} * {direct}"),
        format!("{specular} * {direct} * {shine}"),
        format!("{diffuse_around} * {tint} * {around}"),
        format!("{specular_around} * {tint} * {around}"),
    ])
}

/// Babylon's older Blinn-Phong light, whose colours going in and coming out are as a screen would show them.
fn classic(node: &mut Node) -> Compiled<Value> {
    if node.output == "shadow" {
        return Ok(Float.of("1.0"));
    }
    let (normal, color) = (normal(node, "worldNormal")?, node.or("diffuseColor", Vec3.of("vec3(1.0)"))?);
    let (glossiness, power) = (node.float_or("glossiness", 1.0)?, node.float_or("glossPower", 1024.0)?);
    // The roughness whose highlight is as wide as this exponent's.
    let roughness = format!("pow(2.0 / (max({glossiness} * {power}, 0.0) + 2.0), 0.25)");
    let [diffuse, specular, around, _] =
        light(node, format!("{normal}, graphFromSrgb({color}), 0.0, {roughness}, 1.0"))?;
    Ok(Vec3.of(match node.output {
        "specularOutput" => {
            format!("graphToSrgb({specular}) * {}", node.or("specularColor", Vec3.of("vec3(1.0)"))?)
        }
        _ => format!("graphToSrgb({diffuse} + {around})"),
    }))
}

fn normal(node: &mut Node, port: &str) -> Compiled<Value> {
    let own = || Vec3.of("graphNormal * inverse(mat3(graphWorld))");
    let normal = if node.linked(port)?.is_some() { node.xyz(port)? } else { own() };
    Ok(Vec3.of(format!("normalize({normal})")))
}

/// The four results of `graphLight` for these arguments.
fn light(node: &mut Node, arguments: String) -> Compiled<[String; 4]> {
    node.need_pixels()?;
    node.include(COLOR_SPACES);
    node.include(include_str!("../glsl/light.glsl"));
    let parts = node.keep(Matrix.of(format!("graphLightParts({arguments})")));
    node.compiler.function.lightings.insert(arguments);
    if node.compiler.function.lightings.len() > MAX_LIGHTINGS {
        return Err(node.refuse(format!("is past the limit of {MAX_LIGHTINGS} blocks that take light")));
    }
    Ok([0, 1, 2, 3].map(|column| format!("{parts}[{column}].rgb")))
}
