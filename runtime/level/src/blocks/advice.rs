//! What is wrong with a map that reads well.

use glam::IVec3;

use super::{BlockCollider, BlockMap, BlockName, Palette};
use crate::problem::excerpt;
use crate::{Data, Problem, did_you_mean};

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
        problems.extend(lighting_advice(&self.keys()));
        problems
    }
}

/// `BlockLighting` passes over what it cannot read, so only this tells the author.
fn lighting_advice(keys: &Data) -> impl Iterator<Item = Problem> {
    type Kind = (&'static str, fn(&Data) -> bool);
    let number: Kind =
        ("a number", |value| value.as_number().or_else(|| value.as_text()?.trim().parse().ok()).is_some());
    let color: Kind = ("a colour such as \"#FFCC88\"", |value| {
        let digits = value.as_text().map(|text| text.trim_start_matches('#'));
        digits.is_some_and(|it| {
            [3, 6, 8].contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_hexdigit())
        })
    });
    let colors = ["sun.color", "ambient", "fog.color"].map(|path| (path, color));
    let numbers =
        ["sun.direction.x", "sun.direction.y", "sun.direction.z", "fog.density"].map(|path| (path, number));
    colors.into_iter().chain(numbers).filter_map(move |(path, (wanted, fits))| {
        let value =
            path.split('.').try_fold(keys, Data::get).filter(|value| !value.is_nil() && !fits(value))?;
        let message = format!("{path} must be {wanted}, so {} is ignored", excerpt(&value.to_string()));
        Some(Problem::warning("wrong-type", message).at_path(path))
    })
}
