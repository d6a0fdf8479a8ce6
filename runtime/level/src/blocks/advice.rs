//! What is wrong with a map that reads well.

use glam::IVec3;

use super::{BlockCollider, BlockMap, BlockName, Palette};
use crate::problem::excerpt;
use crate::{Problem, did_you_mean};

/// Suggesting compares a name with the whole palette.
const MAX_SUGGESTIONS: usize = 64;

impl BlockMap {
    /// A warning for each name that has no model, is no block's, or makes a ladder that cannot be climbed.
    pub fn advice(&self, palette: &Palette) -> Vec<Problem> {
        let names = Vec::from_iter(self.names.iter().cloned().map(BlockName::new));
        let at_name =
            |name: &BlockName, problem: Problem| problem.at_path(format!("data.{}", excerpt(&name.text)));
        let mut problems = Vec::new();
        for (index, name) in names.iter().filter(|name| !palette.contains(&name.text)).enumerate() {
            let known = palette.kinds().map(|kind| &*kind.name.text).filter(|_| index < MAX_SUGGESTIONS);
            let hint = did_you_mean(&name.text, known);
            let hint = hint.as_deref().unwrap_or("put a palette with a model of that name in blocks/");
            let missing = name.warning("missing-block", "is in no palette, so a plain one stands in", hint);
            let found = name.problem().into_iter().chain((!name.is_special()).then_some(missing));
            problems.extend(found.map(|problem| at_name(name, problem)));
        }

        let is_ladder = |kind: u16| names[usize::from(kind)].collider == BlockCollider::Ladder;
        let mut is_told = vec![false; names.len()];
        for (cell, block) in self.grid.blocks().filter(|(_, block)| is_ladder(block.kind)) {
            let Some(below) = self.grid.get(cell - IVec3::Y).filter(|it| is_ladder(it.kind)) else {
                continue;
            };
            let ([_, own, _], [_, lower, _]) = (block.turn.quarters(), below.turn.quarters());
            if own != lower && !std::mem::replace(&mut is_told[usize::from(block.kind)], true) {
                let flaw = format!(
                    "at {cell} has ry {own} and the ladder below it has {lower}, so a climb ends there"
                );
                let name = &names[usize::from(block.kind)];
                problems.push(at_name(
                    name,
                    name.warning("turned-ladder", &flaw, "give all of a ladder's cells the same ry"),
                ));
            }
        }
        problems
    }
}
