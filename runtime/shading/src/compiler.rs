//! Follows links back from an output, and writes one statement for each thing that it needs.

use std::collections::{BTreeSet, HashMap, HashSet};

use moonlet_level::{Graph, Problem};

use crate::inputs::Slots;
use crate::node::Node;
use crate::overrides::Overrides;
use crate::textures::Address;
use crate::value::Value;
use crate::{Compiled, GraphTexture, blocks};

/// A driver can take minutes over a longer shader.
const MAX_STATEMENTS: usize = 4000;
/// A file full of one mistake need not fill the terminal.
const MAX_WARNINGS: usize = 50;

/// What the two stages share, and the stage in hand.
pub struct Compiler<'a> {
    pub graph: &'a Graph<'a>,
    pub overrides: &'a Overrides,
    pub textures: Vec<(Address<'a>, GraphTexture)>,
    pub function: Function<'a>,
    problems: &'a mut Vec<Problem>,
    warned: HashSet<(usize, String)>,
}

/// The code of one stage.
#[derive(Default)]
pub struct Function<'a> {
    pub is_vertex: bool,
    /// The Input blocks whose values it reads.
    pub inputs: BTreeSet<usize>,
    /// The GLSL files that it calls.
    pub libraries: BTreeSet<&'static str>,
    /// When to discard the pixel. These come last, since derivatives need a pixel's neighbours.
    pub discards: Vec<String>,
    /// The different calls for the engine's light.
    pub lightings: HashSet<String>,
    /// The blocks that stand in for an unknown one, or follow from such a block, so that their types are guesses.
    pub guessed: HashSet<usize>,
    /// The blocks that Babylon would work out for each pixel, and not for each vertex.
    pub per_pixel: HashSet<usize>,
    /// What it returns.
    pub result: String,
    statements: Vec<String>,
    /// By expression, so that outputs of one block share their work.
    variables: HashMap<String, String>,
    outputs: HashMap<(usize, &'a str), Value>,
}

impl<'a> Compiler<'a> {
    pub fn new(graph: &'a Graph<'a>, overrides: &'a Overrides, problems: &'a mut Vec<Problem>) -> Self {
        Self {
            graph,
            overrides,
            textures: Vec::new(),
            function: Function::default(),
            problems,
            warned: HashSet::new(),
        }
    }

    /// A block, to ask for its inputs.
    pub fn node<'c>(&'c mut self, index: usize, output: &'a str) -> Node<'c, 'a> {
        Node { block: &self.graph.blocks[index], compiler: self, index, output }
    }

    /// The variable that holds an output of a block.
    pub fn output(&mut self, index: usize, output: &'a str) -> Compiled<Value> {
        if let Some(value) = self.function.outputs.get(&(index, output)) {
            return Ok(value.clone());
        }
        let mut node = self.node(index, output);
        // A chain may be hundreds of blocks long.
        let value = stacker::maybe_grow(256 << 10, 2 << 20, || blocks::compile(&mut node))?;
        let value = node.keep(value);
        if node.compiler.function.statements.len() > MAX_STATEMENTS {
            return Err(node.refuse(format!("takes the shader past its limit of {MAX_STATEMENTS} steps")));
        }
        if node.follows(|function| &function.guessed) {
            node.compiler.function.guessed.insert(index);
        }
        if blocks::is_per_pixel(node.block) || node.follows(|function| &function.per_pixel) {
            self.function.per_pixel.insert(index);
        }
        self.function.outputs.insert((index, output), value.clone());
        Ok(value)
    }

    /// Reports something once, however many outputs and stages come upon it.
    pub fn warn(&mut self, block: usize, problem: Problem) {
        if self.warned.len() < MAX_WARNINGS && self.warned.insert((block, problem.message.clone())) {
            self.problems.push(if problem.file.is_some() {
                problem
            } else {
                self.graph.place(block, problem)
            });
        }
    }
}

impl Function<'_> {
    /// Puts an expression in a variable, unless it is one.
    pub fn keep(&mut self, mut value: Value) -> Value {
        if !value.code.chars().all(|character| character.is_ascii_alphanumeric()) {
            value.code = (self.variables.entry(value.code).or_insert_with_key(|code| {
                let name = format!("graphStep{}", self.statements.len());
                self.statements.push(format!("{} {name} = {code};", value.kind));
                name
            }))
            .clone();
        }
        value
    }

    /// The whole source, under this signature.
    pub fn write(&self, signature: &str, slots: &Slots) -> String {
        let lines = (self.inputs.iter().filter_map(|&block| slots.declaration(block)))
            .chain(self.statements.iter().cloned())
            .chain(self.discards.iter().map(|condition| format!("if ({condition}) discard;")));
        let body = String::from_iter(lines.map(|line| format!("    {line}\n")));
        let libraries = String::from_iter(self.libraries.iter().flat_map(|library| [library, "\n"]));
        format!("{libraries}{signature} {{\n{body}    return {};\n}}\n", self.result)
    }
}
