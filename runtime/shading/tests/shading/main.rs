//! Graphs, and what should come of them. The pictures beside those in `graphs/` are Babylon's,
//! for the tests that draw.

#![allow(clippy::unwrap_used, reason = "these are all tests")]

mod caps;
mod fixtures;
mod mistakes;
mod overrides;

use std::path::Path;

use moonlet_level::{AssetPath, Data, Files, Problem};
use moonlet_shading::NodeMaterial;
use serde_json::{Value, json};

/// Loads a graph as `levels/materials/graph.json`, with these overrides. `levels/red.png` is 64 pixels square.
fn load(graph: &Value, mut row: Value) -> (Option<NodeMaterial>, Vec<Problem>) {
    let contents = [
        ("levels/materials/graph.json", graph.to_string().into_bytes()),
        ("levels/red.png", include_bytes!("../graphs/debug.png").to_vec()),
    ];
    let files = Files::embedded(contents.map(|(path, bytes)| (AssetPath::new(path).unwrap(), bytes.into())));
    row["name"] = "Paint".into();
    row["file"] = row.get("file").cloned().unwrap_or("materials/graph.json".into());
    let (row, mut problems): (Data, _) = (serde_json::from_value(row).unwrap(), Vec::new());
    (
        NodeMaterial::load(&row, &files, &AssetPath::new("levels/one.scene.json").unwrap(), &mut problems),
        problems,
    )
}

/// Loads what must give no problem.
#[track_caller]
fn compiled(graph: &Value, row: Value) -> NodeMaterial {
    let (material, problems) = load(graph, row);
    assert_eq!(problems, []);
    material.unwrap()
}

/// Loads what must work, with one warning.
#[track_caller]
fn warned(graph: &Value, row: Value) -> (NodeMaterial, Problem) {
    let (material, problems) = load(graph, row);
    let [problem] = problems.try_into().unwrap();
    (material.unwrap(), problem)
}

/// Why a graph cannot be used.
#[track_caller]
fn refused(graph: &Value) -> Problem {
    let (material, problems) = load(graph, json!({}));
    let [problem] = problems.try_into().unwrap();
    assert!(material.is_none() && problem.hint.as_ref().unwrap().contains("the glTF material is used"));
    problem
}

fn fixture(name: &str) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/graphs/{name}.json"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// A graph whose blocks' ids count from 0, and whose names are their ids unless they have one.
fn graph(blocks: impl IntoIterator<Item = Value>) -> Value {
    let numbered = blocks.into_iter().enumerate().map(|(id, mut block)| {
        block["id"] = id.into();
        block["name"] = block.get("name").cloned().unwrap_or(id.to_string().into());
        block
    });
    json!({ "blocks": Vec::from_iter(numbered) })
}

/// Each link is a port, the id of the block that feeds it, and that block's output.
fn block(kind: &str, links: &[(&str, usize, &str)], mut settings: Value) -> Value {
    let link =
        |&(name, id, output)| json!({ "name": name, "targetBlockId": id, "targetConnectionName": output });
    settings["customType"] = format!("BABYLON.{kind}Block").into();
    settings["inputs"] = links.iter().map(link).collect();
    settings
}

fn float(value: f64) -> Value {
    block("Input", &[], json!({ "type": 1, "value": value }))
}

fn attribute(name: &str) -> Value {
    block("Input", &[], json!({ "mode": 1, "name": name }))
}

fn shown(id: usize, output: &str) -> Value {
    block("FragmentOutput", &[("rgb", id, output)], json!({}))
}
