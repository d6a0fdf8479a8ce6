//! What each kind of block computes. Where Babylon departs from the textbook, these follow Babylon,
//! since an author has tuned the graph by what its editor showed.

mod colors;
mod images;
mod lights;
mod maths;
mod noise;
mod normals;
mod sources;
mod vectors;

use moonlet_level::Block;

pub use colors::{COLOR_SPACES, change_color_space};

use crate::Compiled;
use crate::node::Node;
use crate::value::{Kind, Value};

/// Gives nothing for a block of another family.
type Family = fn(&mut Node) -> Compiled<Option<Value>>;

const FAMILIES: [Family; 9] = [
    sources::compile,
    maths::compile,
    vectors::compile,
    colors::compile,
    images::compile,
    noise::compile,
    normals::compile,
    lights::compile,
    pass_through,
];

/// The expression for one output of a block.
pub fn compile(node: &mut Node) -> Compiled<Value> {
    for family in FAMILIES {
        if let Some(value) = family(node)? {
            return Ok(value);
        }
    }
    stand_in(node)
}

/// Whether Babylon keeps this block, and so all that follows from it, out of its vertex shader.
pub fn is_per_pixel(block: &Block) -> bool {
    let kinds = ["Derivative", "FragCoord", "FrontFacing", "HeightToNormal", "PerturbNormal", "ScreenSize"];
    kinds.contains(&block.kind)
        || matches!(block.kind, "ScreenSpace" | "Twirl")
        || block.fields["fragmentOnly"] == true
}

/// Blocks that only carry a link, or whose work the engine does itself.
fn pass_through(node: &mut Node) -> Compiled<Option<Value>> {
    Ok(Some(match node.block.kind {
        "Elbow" | "NodeMaterialTeleportOut" | "MeshAttributeExists" => node.any("input")?,
        "Instances" if node.output == "instanceID" => Kind::Float.of("0.0"),
        "Instances" | "Bones" => node.or("world", Kind::Matrix.of("graphWorld"))?,
        "MorphTargets" => {
            let port = node.output.trim_end_matches("Output");
            let attribute = sources::attribute(port).ok_or_else(|| node.no_such_output())?;
            node.linked(port)?.map_or(attribute.clone(), |value| value.converted(attribute.kind))
        }
        "Fog" => node.xyz("input")?,
        "ImageProcessing" => match node.one_of("color", &[Kind::Vec4, Kind::Vec3])? {
            color if color.kind == Kind::Vec4 => node.part(color)?,
            color => node.part(Kind::Vec4.of(format!("vec4({color}, 1.0)")))?,
        },
        _ => return Ok(None),
    }))
}

/// For an unknown block: its first linked input, or 1.
fn stand_in(node: &mut Node) -> Compiled<Value> {
    node.compiler.function.guessed.insert(node.index);
    let holds_value = |port: &&moonlet_level::Port| {
        port.link.is_some_and(|(source, _)| node.compiler.graph.blocks[source].kind != "ImageSource")
    };
    let Some(port) = node.block.inputs.iter().find(holds_value) else {
        node.warn("unknown-block", "is not supported, so it gives 1");
        return Ok(Kind::Float.of("1.0"));
    };
    node.warn("unknown-block", "is not supported, so it passes on its first input");
    node.any(port.name)
}
