//! From a row of the manifest to finished code.

use moonlet_level::{AssetPath, Data, Files, Graph, JsonFile, Problem};

use crate::compiler::Compiler;
use crate::inputs::Slots;
use crate::overrides::Overrides;
use crate::{Compiled, GraphTexture, Input, outputs};

const FALLBACK: &str = "the glTF material is used instead";

/// A compiled graph, with what its code reads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NodeMaterial {
    /// The graph's file, as reports name it.
    pub file: String,
    /// Defines `vec4 graphColor()`, which gives linear colour and alpha.
    pub fragment: String,
    /// Defines `vec3 graphMoved()`, which gives a place in the world, if the graph moves its vertices.
    pub vertex: Option<String>,
    /// The code reads input `i` from `graph.values[i]`.
    pub inputs: Vec<Input>,
    /// The code reads texture `i` from `graphTexture{i}`.
    pub textures: Vec<GraphTexture>,
    /// Whether its alpha lets what is behind show through.
    pub blends: bool,
    /// Whether `graphColor` may `discard`.
    pub discards: bool,
    /// Whether back faces are drawn.
    pub is_double_sided: bool,
}

impl NodeMaterial {
    /// Compiles the graph that a checked row of `materials` names, with the row's overrides.
    /// A row with no file gives nothing, and no problem.
    pub fn load(
        row: &Data,
        files: &Files,
        manifest: &AssetPath,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let path = row.get("file")?.as_text().filter(|path| !path.trim().is_empty())?;
        let compiled = manifest
            .sibling(path)
            .map_err(|cause| Box::new(Problem::error("bad-path", cause).in_file(files.name_of(manifest))))
            .and_then(|path| JsonFile::read(files, &path))
            .and_then(|file| Self::compile(&file, row, manifest, problems));
        let report = |problem: Box<Problem>| {
            let hint = problem.hint.as_ref().map_or(FALLBACK.into(), |hint| format!("{hint} ({FALLBACK})"));
            problems.push(problem.into_warning().with_hint(hint));
        };
        compiled.map_err(report).ok()
    }

    fn compile(
        file: &JsonFile,
        row: &Data,
        manifest: &AssetPath,
        problems: &mut Vec<Problem>,
    ) -> Compiled<Self> {
        let graph = Graph::read(file, problems)?;
        let mut misfits = Vec::new();
        let overrides = Overrides::read(row, &graph, manifest, &mut misfits);
        let mut compiler = Compiler::new(&graph, &overrides, problems);
        let surface = outputs::surface(&mut compiler)?;
        let vertex = outputs::position(&mut compiler)?;
        let functions = || std::iter::once(&surface.function).chain(&vertex);
        let slots =
            Slots::assign(&mut compiler, functions().flat_map(|it| it.inputs.iter().copied()).collect());
        let material = Self {
            file: file.files.name_of(&file.path),
            fragment: surface.function.write("vec4 graphColor()", &slots),
            vertex: vertex.map(|function| function.write("vec3 graphMoved()", &slots)),
            inputs: slots.inputs,
            textures: compiler.textures.into_iter().map(|(_, texture)| texture).collect(),
            blends: surface.blends,
            discards: surface.discards,
            is_double_sided: file.root["backFaceCulling"] == false,
        };
        // Beside a graph that does not compile, these would only mislead.
        problems.extend(misfits);
        Ok(material)
    }
}
