//! The values that can change without compiling again.

use std::collections::{BTreeSet, HashMap};

use moonlet_level::{Block, Problem, Text};

use crate::compiler::Compiler;
use crate::value::{Kind, Value, numbers};

/// The length of `graph.values`.
pub const MAX_INPUTS: usize = 128;

/// An Input block that holds a value of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The block's name, which may be empty or the same as another's.
    pub name: Text,
    /// What it holds.
    pub kind: InputKind,
    /// What it starts as, padded with zeros. A switch is 0 or 1.
    pub value: [f32; 4],
}

/// The type of an [`Input`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants name themselves")]
pub enum InputKind {
    Float,
    Int,
    Bool,
    Vector2,
    Vector3,
    Vector4,
    Color3,
    Color4,
}

impl InputKind {
    /// What a block holds, unless it is a matrix, or comes from the mesh or the engine.
    pub(crate) fn of(block: &Block) -> Option<Self> {
        let fields = block.fields;
        if block.kind != "Input"
            || fields["mode"] == 1
            || fields["systemValue"].as_u64().is_some_and(|it| it > 0)
        {
            return None;
        }
        Self::declared(block)
    }

    /// By Babylon's numbers for types.
    pub(crate) fn declared(block: &Block) -> Option<Self> {
        Some(match block.fields["type"].as_u64()? {
            1 if block.fields["isBoolean"] == true => Self::Bool,
            1 => Self::Float,
            2 => Self::Int,
            4 => Self::Vector2,
            8 => Self::Vector3,
            16 => Self::Vector4,
            32 => Self::Color3,
            64 => Self::Color4,
            _ => return None,
        })
    }

    pub(crate) fn glsl(self) -> Kind {
        match self {
            Self::Float | Self::Int | Self::Bool => Kind::Float,
            Self::Vector2 => Kind::Vec2,
            Self::Vector3 | Self::Color3 => Kind::Vec3,
            Self::Vector4 | Self::Color4 => Kind::Vec4,
        }
    }
}

impl Input {
    /// What a block holds once the manifest has had its say.
    pub(crate) fn read(compiler: &Compiler, index: usize) -> Option<Self> {
        let block = &compiler.graph.blocks[index];
        let kind = InputKind::of(block)?;
        let given =
            compiler.overrides.inputs.get(&index).cloned().unwrap_or_else(|| numbers(&block.fields["value"]));
        let default = f32::from(matches!(kind, InputKind::Color3 | InputKind::Color4));
        let mut value = [0.0; 4];
        for (index, number) in value.iter_mut().enumerate().take(kind.glsl().width()) {
            *number = given.get(index).copied().unwrap_or(default);
        }
        if kind == InputKind::Int {
            value[0] = value[0].trunc();
        }
        Some(Self { name: block.name.into(), kind, value })
    }
}

/// The variable that code reads an Input block from. [`Slots`] declares it, once all that are needed are known.
pub fn variable(block: usize) -> String {
    format!("graphInput{block}")
}

/// Where each needed Input block gets its value.
pub struct Slots {
    pub inputs: Vec<Input>,
    sources: HashMap<usize, Value>,
}

impl Slots {
    /// Gives slots first to the blocks that a script is likeliest to set. The rest become constants.
    pub fn assign(compiler: &mut Compiler, blocks: BTreeSet<usize>) -> Self {
        let graph = compiler.graph;
        let mut needed =
            Vec::from_iter(blocks.into_iter().filter_map(|it| Some((it, Input::read(compiler, it)?))));
        let rank = |index: usize, input: &Input| {
            // The editor names a new block after its type.
            let is_named = !input.name.is_empty() && *input.name != format!("{:?}", input.kind);
            (!is_named, graph.blocks[index].fields["isConstant"] == true)
        };
        if needed.len() > MAX_INPUTS {
            needed.sort_by_key(|(index, input)| rank(*index, input));
        }
        let mut slots = Self { inputs: Vec::new(), sources: HashMap::new() };
        for (slot, (index, input)) in needed.into_iter().enumerate() {
            let kind = input.kind.glsl();
            if slot < MAX_INPUTS {
                slots.sources.insert(index, Kind::Vec4.of(format!("graph.values[{slot}]")).converted(kind));
                slots.inputs.push(input);
                continue;
            }
            slots.sources.insert(index, kind.constant(&input.value));
            if slot == MAX_INPUTS && rank(index, &input) == (false, false) {
                let block = graph.describe(index);
                let message =
                    format!("scripts can set only {MAX_INPUTS} inputs, so {block} and later ones are fixed");
                let hint = "mark those that never change as constant".to_owned();
                compiler.warn(index, Problem::warning("bad-graph", message).with_hint(hint));
            }
        }
        slots
    }

    pub fn declaration(&self, block: usize) -> Option<String> {
        self.sources.get(&block).map(|source| format!("{} {} = {source};", source.kind, variable(block)))
    }
}
