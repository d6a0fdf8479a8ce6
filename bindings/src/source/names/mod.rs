//! Finds unknown globals and API members without running a script.
//!
//! It speaks only of what the API's declaration proves. Anything else has an unknown type, and passes.

mod built_in;
mod finder;
mod known;
mod lua;
mod members;
mod rhai;

use moonlet_level::Problem;

use self::finder::Finder;
use super::{Language, Source};
use crate::declaration::Api;

/// The text has compiled, so it nests at most 1,000 deep, but `full_moon` takes many kilobytes for each
/// level. Only the pages that are touched cost memory.
const STACK_BYTES: usize = 256 << 20;

impl Source {
    /// In a module, `self` and `this` may be anything.
    pub(crate) fn unknown_names(&self, api: &Api, is_module: bool) -> Vec<Problem> {
        let mut finder = Finder::new(api, self.language, is_module);
        finder.facts.is_behavior = !self.variables.is_empty();
        stacker::grow(STACK_BYTES, || match self.language {
            Language::Lua => lua::walk(&mut finder, &self.text),
            Language::Rhai => rhai::walk(&mut finder, &self.text),
        });
        let place =
            |(problem, line): (Problem, u32)| problem.in_file(&self.script.file).at_line(line, &self.text);
        finder.finish().into_iter().map(place).collect()
    }
}
