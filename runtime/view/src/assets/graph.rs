//! Node materials on the device: their programs, and the numbers that those read.

use std::cell::RefCell;
use std::rc::Rc;

use fyrox::fxhash::FxHashMap;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_program::GpuProgram;
use moonlet_level::Text;
use moonlet_shading::{MAX_INPUTS, MAX_TEXTURES, NodeMaterial};

use crate::device::{Block, Device, Drawn, Member, Program, Row};

const GRAPH_BLOCK: Block = Block {
    name: "graph",
    binding: 5,
    members: &[
        Member::Matrix("view"),
        Member::Matrix("projection"),
        Member::Vector("origin"),
        Member::Vector("times"),
        Member::Vector("screen"),
        Member::Vectors("values", MAX_INPUTS),
    ],
};
const DECLARATIONS: &str = include_str!("../shaders/graph.glsl");

/// The rows of the block that all graphs share in one picture.
pub(crate) type GraphFrame = Vec<Row>;

pub(crate) struct DeviceGraph {
    pub(crate) source: Rc<NodeMaterial>,
    /// By the name of the program that each is a form of.
    programs: RefCell<FxHashMap<&'static str, GpuProgram>>,
}

impl DeviceGraph {
    pub(super) fn new(source: Rc<NodeMaterial>) -> Self {
        Self { source, programs: RefCell::default() }
    }

    /// One of the programs that draw meshes, with the graph's code in it.
    pub(crate) fn program(&self, device: &Device, program: &Program) -> Drawn<GpuProgram> {
        if let Some(compiled) = self.programs.borrow().get(program.name) {
            return Ok(compiled.clone());
        }
        let NodeMaterial { vertex, fragment, textures, .. } = &*self.source;
        let (moves, moving) = vertex.as_deref().map_or(("", ""), |code| ("#define GRAPH_MOVES\n", code));
        let vertex =
            ["#define GRAPH\n#define VERTEX_STAGE\n", moves, DECLARATIONS, program.vertex, moving].concat();
        let own = program.fragment.concat();
        let fragment =
            ["#define GRAPH\n", DECLARATIONS, &own, "\n#ifndef DEPTH_ONLY\n", fragment, "\n#endif\n"]
                .concat();
        let names =
            Vec::from_iter((0..textures.len().min(MAX_TEXTURES)).map(|index| format!("graphTexture{index}")));
        let textures = program.textures.iter().copied().chain(names.iter().map(String::as_str));
        let compiled = device.compile(
            program.name,
            [vertex, fragment],
            textures,
            program.blocks.iter().chain([&GRAPH_BLOCK]),
        )?;
        self.programs.borrow_mut().insert(program.name, compiled.clone());
        Ok(compiled)
    }

    /// Its block, with the inputs that scripts have set.
    pub(super) fn bind(
        &self,
        device: &Device,
        frame: &GraphFrame,
        set: &[(Text, [f32; 4])],
    ) -> Drawn<ResourceBinding> {
        let value = |input: &moonlet_shading::Input| {
            set.iter().find(|(name, _)| *name == input.name).map_or(input.value, |it| it.1)
        };
        device.bind(
            &GRAPH_BLOCK,
            &Vec::from_iter(frame.iter().copied().chain(self.source.inputs.iter().map(value))),
        )
    }
}
