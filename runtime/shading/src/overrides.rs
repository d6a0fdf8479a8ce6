//! What a row of the manifest sets on a graph's blocks.

use std::collections::HashMap;

use moonlet_level::{AssetPath, Block, Data, Graph, Problem, did_you_mean};

use crate::InputKind;
use crate::value::finite;

/// Each is matched against every block.
const MAX_OVERRIDES: usize = 1000;

/// By the index of the block.
#[derive(Default)]
pub struct Overrides {
    pub textures: HashMap<usize, AssetPath>,
    pub inputs: HashMap<usize, Vec<f32>>,
    pub gradients: HashMap<usize, Vec<Stop>>,
}

/// A place along a gradient, and the colour there.
pub type Stop = (f32, [f32; 3]);

impl Overrides {
    pub fn read(row: &Data, graph: &Graph, manifest: &AssetPath, problems: &mut Vec<Problem>) -> Self {
        let mut matcher = Matcher { row, graph, manifest, problems };
        let mut overrides = Self::default();
        let holds_image =
            |block: &Block| matches!(block.kind, "Texture" | "ImageSource" | "TriPlanar" | "BiPlanar");
        for (index, entry) in matcher.matches("textures", "texture", holds_image) {
            match entry.get("file").and_then(Data::as_text).map(|file| manifest.sibling(file)) {
                Some(Ok(path)) => drop(overrides.textures.insert(index, path)),
                Some(Err(cause)) => matcher.warn("bad-path", cause, None),
                None => {}
            }
        }
        for (index, entry) in matcher.matches("inputs", "input", |block| InputKind::of(block).is_some()) {
            let (Some(value), Some(kind)) = (entry.get("value"), InputKind::of(&graph.blocks[index])) else {
                continue;
            };
            match input_numbers(value, kind) {
                Some(numbers) => drop(overrides.inputs.insert(index, numbers)),
                None if value.is_nil() => {}
                None => {
                    let (block, value) = (graph.describe(index), value.to_string());
                    let message =
                        format!("{block} holds {}, so it cannot be {value:.80}", kind.glsl().description());
                    matcher.warn("wrong-type", message, None);
                }
            }
        }
        for (index, entry) in matcher.matches("gradients", "gradient", |block| block.kind == "Gradient") {
            let mut stops = Vec::from_iter(list(entry, "colorSteps").iter().map(stop));
            stops.sort_by(|first, second| first.0.total_cmp(&second.0));
            overrides.gradients.extend((!stops.is_empty()).then_some((index, stops)));
        }
        overrides
    }
}

struct Matcher<'a, 'p> {
    row: &'a Data,
    graph: &'a Graph<'a>,
    manifest: &'a AssetPath,
    problems: &'p mut Vec<Problem>,
}

impl<'a> Matcher<'a, '_> {
    /// The entries of a list that find a block, by id or else by name, each with that block's index.
    fn matches(&mut self, key: &str, noun: &str, suits: impl Fn(&Block) -> bool) -> Vec<(usize, &'a Data)> {
        let (graph, entries) = (self.graph, list(self.row, key));
        if entries.len() > MAX_OVERRIDES {
            self.warn("bad-material", format!("only the first {MAX_OVERRIDES} \"{key}\" are used"), None);
        }
        let blocks = Vec::from_iter(graph.blocks.iter().enumerate().filter(|(_, block)| suits(block)));
        let mut matches = Vec::new();
        for entry in entries.iter().take(MAX_OVERRIDES) {
            let id = entry.get("blockId").and_then(Data::as_number).map(|id| id as i64);
            let name = entry.get("blockName").and_then(Data::as_text).map_or("", |name| name.trim());
            let by_id = blocks.iter().find(|(_, block)| id.is_some() && block.id == id);
            match by_id.or_else(|| blocks.iter().find(|(_, block)| !name.is_empty() && block.name == name)) {
                Some(&(index, _)) => matches.push((index, entry)),
                None => {
                    let wanted = match id {
                        Some(id) if name.is_empty() => format!("with the id {id}"),
                        _ => format!("named \"{name:.80}\""),
                    };
                    let file = graph.file.files.name_of(&graph.file.path);
                    let message =
                        format!("{file} has no {noun} block {wanted}, so its override has no effect");
                    self.warn(
                        "bad-material",
                        message,
                        did_you_mean(name, blocks.iter().map(|(_, it)| it.name)),
                    );
                }
            }
        }
        matches
    }

    fn warn(&mut self, code: &'static str, message: String, hint: Option<String>) {
        let material = self.row.get("name").and_then(Data::as_text).map_or("", |name| name);
        let problem = Problem::warning(code, format!("in the material \"{material:.80}\", {message}"));
        self.problems.push(problem.in_file(self.graph.file.files.name_of(self.manifest)).with_hint(hint));
    }
}

/// The numbers of a value that suits an input. A colour may come with or without its alpha.
fn input_numbers(value: &Data, kind: InputKind) -> Option<Vec<f32>> {
    let mut numbers: Vec<f32> = match value {
        Data::Bool(is_on) => vec![f32::from(*is_on)],
        Data::List(items) => items.iter().map(|item| item.as_number().map(finite)).collect::<Option<_>>()?,
        other => vec![finite(other.as_number()?)],
    };
    if matches!((kind, numbers.len()), (InputKind::Color3, 4) | (InputKind::Color4, 3)) {
        numbers.resize(kind.glsl().width(), 1.0);
    }
    (numbers.len() == kind.glsl().width()).then_some(numbers)
}

fn stop(step: &Data) -> Stop {
    let number = |data: Option<&Data>| data.and_then(Data::as_number).map_or(0.0, finite);
    (
        number(step.get("step")),
        ["r", "g", "b"].map(|channel| number(step.get("color").and_then(|it| it.get(channel)))),
    )
}

fn list<'a>(record: &'a Data, key: &str) -> &'a [Data] {
    record.get(key).map_or(&[], Data::items)
}
