//! The blocks that a graph ends in, which become the two stages' results.

use std::collections::HashSet;
use std::mem;

use moonlet_level::Problem;

use crate::Compiled;
use crate::blocks::{COLOR_SPACES, change_color_space};
use crate::compiler::{Compiler, Function};
use crate::node::Node;
use crate::value::Kind::{Float, Vec3, Vec4};
use crate::value::{Value, number};

const ENDS: [&str; 4] = ["VertexOutput", "FragmentOutput", "NodeMaterialDebug", "Discard"];
/// Babylon's number for laying a colour over what is behind it by its alpha.
const ALPHA_COMBINE: f32 = 2.0;

/// The fragment stage.
pub struct Surface<'a> {
    pub function: Function<'a>,
    pub blends: bool,
    pub discards: bool,
}

pub fn surface<'a>(compiler: &mut Compiler<'a>) -> Compiled<Surface<'a>> {
    let (graph, ends) = (compiler.graph, ends(compiler));
    let of_kind = |kind| ends.iter().copied().filter(move |&index| graph.blocks[index].kind == kind);
    // As in the editor, a Debug block that is switched on is shown in place of the output.
    let shown = of_kind("NodeMaterialDebug").find(|&index| {
        let block = &graph.blocks[index];
        block.fields["isActive"] == true && block.input("debug").is_some_and(|port| port.link.is_some())
    });
    let Some(end) = shown.or_else(|| of_kind("FragmentOutput").next()) else {
        let problem = Problem::error("bad-graph", "it has no FragmentOutput block among its \"outputNodes\"");
        return Err(Box::new(graph.file.place("", problem)));
    };
    let mut node = compiler.node(end, "");
    let (color, alpha) = if shown.is_some() { (debug_color(&mut node)?, None) } else { color(&mut node)? };

    let root = &graph.file.root;
    let is_see_through =
        alpha.is_some() || root["forceAlphaBlending"] == true || number(&root["alpha"], 1.0) < 1.0;
    let blends = is_see_through && root["ignoreAlpha"] != true;
    let modes = [&root["alphaMode"], &root["alphaMode"][0], &root["_alphaMode"], &root["_alphaMode"][0]];
    if blends && modes.iter().any(|mode| number(mode, ALPHA_COMBINE) != ALPHA_COMBINE) {
        node.warn("not-supported", "is blended by its alpha, since no other \"alphaMode\" is supported");
    }
    node.include(COLOR_SPACES);
    let alpha = alpha.filter(|_| blends).map_or("1.0".into(), |alpha| format!("clamp({alpha}, 0.0, 1.0)"));
    compiler.function.result = format!("vec4(graphFromSrgb({color}), {alpha})");

    for &index in &ends {
        let mut node = compiler.node(index, "");
        if !ENDS.contains(&node.block.kind) {
            node.warn("unknown-block", "is not supported, and is left out");
        } else if node.block.kind == "Discard"
            && let (Some(value), Some(cutoff)) =
                (node.optional("value", Float)?, node.optional("cutoff", Float)?)
        {
            compiler.function.discards.push(format!("{value} < {cutoff}"));
        }
    }
    let function = mem::take(&mut compiler.function);
    Ok(Surface { blends, discards: !function.discards.is_empty(), function })
}

/// The vertex stage, unless it leaves vertices where the engine would put them.
pub fn position<'a>(compiler: &mut Compiler<'a>) -> Compiled<Option<Function<'a>>> {
    let is_output = |&index: &usize| compiler.graph.blocks[index].kind == "VertexOutput";
    let Some(end) = ends(compiler).into_iter().find(is_output) else { return Ok(None) };
    compiler.function.is_vertex = true;
    let mut node = compiler.node(end, "");
    let clip = node.input("vector", Vec4)?;
    let factors = Vec::from_iter(clip.factors().iter().map(String::as_str));
    let world = match factors.as_slice() {
        ["graphProjection", "graphView", "graphWorld", "vec4(graphPosition, 1.0)"] => return Ok(None),
        ["graphProjection", "graphView", rest @ ..] => rest.join(" * "),
        ["graphProjection", rest @ ..] => format!("inverse(graphView) * {}", rest.join(" * ")),
        _ => format!("inverse(graphView) * (inverse(graphProjection) * {clip})"),
    };
    let world = node.keep(Vec4.of(world));
    compiler.function.result = format!("{world}.xyz / {world}.w");
    Ok(Some(mem::take(&mut compiler.function)))
}

/// The blocks that `outputNodes` lists, or without that list, every block of a kind that could be in it.
fn ends(compiler: &Compiler) -> Vec<usize> {
    let listed = compiler.graph.file.root["outputNodes"].as_array();
    let listed: Option<HashSet<i64>> = listed.map(|ids| ids.iter().filter_map(|id| id.as_i64()).collect());
    let ends = compiler.graph.blocks.iter().enumerate().filter(|(_, block)| match &listed {
        Some(ids) => block.id.is_some_and(|id| ids.contains(&id)),
        None => ENDS.contains(&block.kind),
    });
    ends.map(|(index, _)| index).collect()
}

/// A FragmentOutput's colour as a screen would show it, and its alpha if it has one.
fn color(node: &mut Node) -> Compiled<(Value, Option<Value>)> {
    let (color, alpha) = match node.optional("rgba", Vec4)? {
        Some(rgba) => (rgba.converted(Vec3), rgba.swizzle(&[3])),
        None => (node.spread("rgb", Vec3)?, None),
    };
    let alpha = node.optional("a", Float)?.or(alpha);
    let (to_gamma, to_linear) = (node.is_on("convertToGammaSpace"), node.is_on("convertToLinearSpace"));
    Ok((change_color_space(node, color, to_gamma, to_linear), alpha))
}

fn debug_color(node: &mut Node) -> Compiled<Value> {
    Ok(node.numeric("debug")?.converted(Vec3))
}
