//! The blocks and links of a node editor's file.

use std::collections::HashMap;

use serde_json::Value;

use super::JsonFile;
use crate::Problem;
use crate::problem::excerpt;

const MAX_BLOCKS: usize = 10_000;
/// The longest chain of links, since whoever follows them may recurse.
const MAX_DEPTH: usize = 500;

/// Blocks whose links all lead somewhere, and never round in a circle.
#[non_exhaustive]
pub struct Graph<'a> {
    /// What it was read from.
    pub file: &'a JsonFile,
    /// In the file's order.
    pub blocks: Vec<Block<'a>>,
}

/// One node of a graph.
#[non_exhaustive]
pub struct Block<'a> {
    /// What links and overrides know it by.
    pub id: Option<i64>,
    /// Its `customType` without `BABYLON.` and `Block`, such as `Add`.
    pub kind: &'a str,
    /// The author's name for it.
    pub name: &'a str,
    /// Its whole row.
    pub fields: &'a Value,
    /// In the file's order.
    pub inputs: Vec<Port<'a>>,
}

/// An input of a block.
#[non_exhaustive]
pub struct Port<'a> {
    /// Without the space that some end in.
    pub name: &'a str,
    /// The index of the block that feeds it, and the name of that block's output.
    pub link: Option<(usize, &'a str)>,
    /// What it holds while it has no link. It may be null.
    pub value: &'a Value,
}

impl<'a> Block<'a> {
    /// The input of this name.
    pub fn input(&self, name: &str) -> Option<&Port<'a>> {
        self.inputs.iter().find(|port| port.name == name)
    }
}

impl<'a> Graph<'a> {
    /// Reads the file's `blocks`. A link to nowhere is dropped with a warning. A teleport's exit is given an input
    /// named `input`, which leads to whatever feeds its entrance.
    pub fn read(file: &'a JsonFile, problems: &mut Vec<Problem>) -> Result<Self, Box<Problem>> {
        let refuse = |message: String| Box::new(file.place("/blocks", Problem::error("bad-graph", message)));
        let rows =
            file.root["blocks"].as_array().ok_or_else(|| refuse("it has no list of \"blocks\"".into()))?;
        if rows.len() > MAX_BLOCKS {
            return Err(refuse(format!("it has {} blocks, and the most is {MAX_BLOCKS}", rows.len())));
        }
        let indices: HashMap<i64, usize> =
            rows.iter().enumerate().filter_map(|(index, row)| Some((row["id"].as_i64()?, index))).collect();
        let index_of = |id: &Value| indices.get(&id.as_i64()?).copied();
        let mut graph = Self { file, blocks: Vec::new() };
        for (index, row) in rows.iter().enumerate() {
            let mut inputs = Vec::new();
            let mut is_dangling = false;
            for port in row["inputs"].as_array().into_iter().flatten() {
                let source = index_of(&port["targetBlockId"]);
                is_dangling |= source.is_none() && !port["targetBlockId"].is_null();
                let link = source.map(|source| (source, text(&port["targetConnectionName"])));
                inputs.push(Port { name: text(&port["name"]), link, value: &port["value"] });
            }
            if let Some(entrance) = index_of(&row["entryPoint"]) {
                let port = &rows[entrance]["inputs"][0];
                let link =
                    index_of(&port["targetBlockId"]).map(|it| (it, text(&port["targetConnectionName"])));
                inputs.insert(0, Port { name: "input", link, value: &port["value"] });
            }
            let kind = text(&row["customType"]).trim_start_matches("BABYLON.").trim_end_matches("Block");
            graph.blocks.push(Block {
                id: row["id"].as_i64(),
                kind,
                name: text(&row["name"]),
                fields: row,
                inputs,
            });
            if is_dangling {
                let message = format!("{} is linked to a block that is not there", graph.describe(index));
                problems.push(graph.place(index, Problem::warning("bad-graph", message)));
            }
        }
        let mut depths = vec![None; rows.len()];
        (0..rows.len()).try_for_each(|index| graph.depth(index, &mut Vec::new(), &mut depths).map(drop))?;
        Ok(graph)
    }

    /// Gives a problem the place of a block.
    pub fn place(&self, block: usize, problem: Problem) -> Problem {
        self.file.place(&format!("/blocks/{block}"), problem)
    }

    /// A block as a message words it: `the Add block "Sum"`.
    pub fn describe(&self, block: usize) -> String {
        let describe =
            |block: &Block| format!("the {} block \"{}\"", excerpt(block.kind), excerpt(block.name));
        self.blocks.get(block).map(describe).unwrap_or_default()
    }

    /// The longest chain of links that ends at a block. `trail` holds the blocks that wait for the answer.
    fn depth(
        &self,
        block: usize,
        trail: &mut Vec<usize>,
        known: &mut [Option<usize>],
    ) -> Result<usize, Box<Problem>> {
        let refuse = |code, message: String| Box::new(self.place(block, Problem::error(code, message)));
        if let Some(start) = trail.iter().position(|&waiting| waiting == block) {
            let round = trail[start..]
                .iter()
                .chain([&block])
                .rev()
                .map(|&it| format!("\"{}\"", self.blocks[it].name));
            let message = format!("its links form a cycle: {}", excerpt(&Vec::from_iter(round).join(" → ")));
            return Err(Box::new(refuse("graph-cycle", message).with_hint("remove one of them".to_owned())));
        }
        if trail.len() + known[block].unwrap_or_default() > MAX_DEPTH {
            return Err(refuse("bad-graph", format!("a chain of its links is over {MAX_DEPTH} blocks long")));
        }
        if let Some(depth) = known[block] {
            return Ok(depth);
        }
        trail.push(block);
        let mut depth = 0;
        for (source, _) in self.blocks[block].inputs.iter().filter_map(|port| port.link) {
            depth = depth.max(1 + self.depth(source, trail, known)?);
        }
        trail.pop();
        Ok(*known[block].insert(depth))
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default().trim()
}
