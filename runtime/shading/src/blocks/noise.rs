//! Blocks that make noise.

use crate::Compiled;
use crate::node::Node;
use crate::value::Kind::{Float, Vec2, Vec3, Vec4};
use crate::value::Value;

/// Later ones add less than a float can show.
const MAX_OCTAVES: f32 = 16.0;

pub fn compile(node: &mut Node) -> Compiled<Option<Value>> {
    Ok(Some(match node.block.kind {
        "RandomNumber" => {
            let seed = node.one_of("seed", &[Vec2, Vec3, Vec4])?;
            Float.of(format!("fract(sin(dot({seed}.xy, vec2(12.9898, 78.233))) * 43758.5453)"))
        }
        "SimplexPerlin3D" => {
            node.include(include_str!("../glsl/simplex.glsl"));
            Float.of(format!("graphSimplex({})", node.input("seed", Vec3)?))
        }
        "WorleyNoise3D" => {
            node.include(include_str!("../glsl/worley.glsl"));
            let (seed, jitter) = (node.input("seed", Vec3)?, node.float("jitter")?);
            node.part(Vec2.of(format!("graphWorley({seed}, {jitter}, {})", node.is_on("manhattanDistance"))))?
        }
        "VoronoiNoise" => {
            node.include(include_str!("../glsl/voronoi.glsl"));
            let (seed, offset, density) =
                (node.input("seed", Vec2)?, node.float("offset")?, node.float("density")?);
            let nearest = node.keep(Vec2.of(format!("graphVoronoi({seed} * {density}, {offset})")));
            Float.of(format!("{nearest}.{}", if node.output == "cells" { 'y' } else { 'x' }))
        }
        "Cloud" => cloud(node)?,
        _ => return Ok(None),
    }))
}

fn cloud(node: &mut Node) -> Compiled<Value> {
    node.include(include_str!("../glsl/cloud.glsl"));
    let seed = node.one_of("seed", &[Vec3, Vec2])?;
    let chaos = node.or("chaos", seed.kind.constant(&[]))?;
    let [x, y, z] = ["offsetX", "offsetY", "offsetZ"].map(|port| node.float_or(port, 0.0));
    let offset = Vec3.of(format!("vec3({}, {}, {})", x?, y?, z?)).converted(seed.kind);
    let octaves = node.number("octaves", 6.0).clamp(0.0, MAX_OCTAVES) as u32;
    Ok(Float.of(format!("graphCloud({seed} + 0.1 * {offset}, {chaos}, {octaves})")))
}
