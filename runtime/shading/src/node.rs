//! One block as it is being compiled: its inputs with their types checked, and its settings.

use std::collections::HashSet;

use moonlet_level::{Block, Problem};

use crate::Compiled;
use crate::compiler::{Compiler, Function};
use crate::value::Kind::{self, Float, Vec2, Vec3, Vec4};
use crate::value::{Value, component, number, numbers};

/// A block, and the output that is wanted of it. Asking for an input compiles whatever feeds it.
pub struct Node<'c, 'a> {
    pub compiler: &'c mut Compiler<'a>,
    pub index: usize,
    pub block: &'a Block<'a>,
    pub output: &'a str,
}

impl<'a> Node<'_, 'a> {
    /// An input of any kind, if it has a link or a value.
    pub fn linked(&mut self, port: &str) -> Compiled<Option<Value>> {
        let Some(port) = self.block.input(port) else { return Ok(None) };
        if let Some((source, output)) = port.link {
            return self.compiler.output(source, output).map(Some);
        }
        let numbers = numbers(port.value);
        Ok(Kind::with_width(numbers.len()).map(|kind| self.keep(kind.constant(&numbers))))
    }

    /// An input of any kind.
    pub fn any(&mut self, port: &str) -> Compiled<Value> {
        self.linked(port)?.ok_or_else(|| self.refuse(format!("has nothing linked to its input \"{port}\"")))
    }

    /// An input of one of these kinds.
    pub fn one_of(&mut self, port: &str, kinds: &[Kind]) -> Compiled<Value> {
        let value = self.any(port)?;
        if kinds.contains(&value.kind) {
            return Ok(value);
        }
        if let Some(&kind) = kinds.first().filter(|_| self.follows(|function| &function.guessed)) {
            return Ok(self.keep(value.converted(kind)));
        }
        let mut wanted = Vec::from_iter(kinds.iter().map(|kind| kind.description()));
        wanted.dedup();
        let (wanted, found) = (wanted.join(", or "), value.kind.description());
        Err(self.refuse(format!("needs {wanted} at its input \"{port}\", and is given {found}")))
    }

    pub fn input(&mut self, port: &str, kind: Kind) -> Compiled<Value> {
        self.one_of(port, &[kind])
    }

    pub fn float(&mut self, port: &str) -> Compiled<Value> {
        self.input(port, Float)
    }

    /// An input that is a number or a vector.
    pub fn numeric(&mut self, port: &str) -> Compiled<Value> {
        self.one_of(port, &[Float, Vec2, Vec3, Vec4])
    }

    /// The first three components of an input that has three or four.
    pub fn xyz(&mut self, port: &str) -> Compiled<Value> {
        Ok(self.one_of(port, &[Vec3, Vec4])?.converted(Vec3))
    }

    /// An input of this kind, or a number spread over it.
    pub fn spread(&mut self, port: &str, kind: Kind) -> Compiled<Value> {
        Ok(self.one_of(port, &[kind, Float])?.converted(kind))
    }

    /// Two inputs of one kind. Either may be a number, which is spread to suit the other.
    pub fn pair(&mut self, first: &str, second: &str) -> Compiled<(Value, Value)> {
        let kind = match self.numeric(first)?.kind {
            Float => self.numeric(second)?.kind,
            kind => kind,
        };
        Ok((self.spread(first, kind)?, self.spread(second, kind)?))
    }

    pub fn optional(&mut self, port: &str, kind: Kind) -> Compiled<Option<Value>> {
        self.linked(port)?.map(|_| self.input(port, kind)).transpose()
    }

    /// An input of the kind of `default`, which stands in while it has no link.
    pub fn or(&mut self, port: &str, default: Value) -> Compiled<Value> {
        Ok(self.optional(port, default.kind)?.unwrap_or_else(|| self.keep(default)))
    }

    pub fn float_or(&mut self, port: &str, default: f32) -> Compiled<Value> {
        self.or(port, Float.constant(&[default]))
    }

    /// The index of the block that feeds an input, past any that only carry a link along.
    pub fn source(&self, port: &str) -> Option<usize> {
        let (mut source, _) = self.block.input(port)?.link?;
        loop {
            let block = &self.compiler.graph.blocks[source];
            if !matches!(block.kind, "Elbow" | "NodeMaterialTeleportOut") {
                return Some(source);
            }
            (source, _) = block.input("input")?.link?;
        }
    }

    /// Whether a block of this set feeds it.
    pub fn follows(&self, set: impl for<'f> Fn(&'f Function) -> &'f HashSet<usize>) -> bool {
        let set = set(&self.compiler.function);
        !set.is_empty()
            && self.block.inputs.iter().filter_map(|port| port.link).any(|(it, _)| set.contains(&it))
    }

    /// The part of a vector that the output's name stands for: `output` is all of it, and `xy` or `a` is a swizzle.
    pub fn part(&mut self, whole: Value) -> Compiled<Value> {
        if self.output == "output" {
            return Ok(whole);
        }
        let indices: Option<Vec<usize>> = self.output.chars().map(component).collect();
        indices.and_then(|indices| self.keep(whole).swizzle(&indices)).ok_or_else(|| self.no_such_output())
    }

    pub fn keep(&mut self, value: Value) -> Value {
        self.compiler.function.keep(value)
    }

    /// Puts a file of GLSL functions before the code.
    pub fn include(&mut self, library: &'static str) {
        self.compiler.function.libraries.insert(library);
    }

    pub fn is_on(&self, setting: &str) -> bool {
        self.block.fields[setting] == true
    }

    pub fn number(&self, setting: &str, default: f32) -> f32 {
        number(&self.block.fields[setting], default)
    }

    /// A setting that counts into a list of `count` choices.
    pub fn choice(&self, setting: &str, default: usize, count: usize) -> Compiled<usize> {
        let json = &self.block.fields[setting];
        let index =
            if json.is_null() { Some(default) } else { json.as_u64().and_then(|it| it.try_into().ok()) };
        (index.filter(|&index| index < count))
            .ok_or_else(|| self.refuse(format!("needs a \"{setting}\" from 0 to {}", count - 1)))
    }

    /// Refuses a block that means nothing for a vertex.
    pub fn need_pixels(&self) -> Compiled<()> {
        if self.compiler.function.is_vertex {
            return Err(self.refuse("works on pixels, so it cannot lead to the VertexOutput".into()));
        }
        Ok(())
    }

    pub fn no_such_output(&self) -> Box<Problem> {
        self.refuse(format!("has no output \"{:.40}\"", self.output))
    }

    /// Why the graph cannot be used. The message goes on from the block's name.
    pub fn refuse(&self, message: String) -> Box<Problem> {
        let graph = self.compiler.graph;
        let message = format!("{} {message}", graph.describe(self.index));
        Box::new(graph.place(self.index, Problem::error("bad-graph", message)))
    }

    /// The message goes on from the block's name.
    pub fn warn(&mut self, code: &'static str, message: &str) {
        let message = format!("{} {message}", self.compiler.graph.describe(self.index));
        self.compiler.warn(self.index, Problem::warning(code, message));
    }
}
