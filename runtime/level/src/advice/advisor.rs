//! What every rule reports through.

use std::collections::{BTreeSet, HashMap};

use super::Place;
use crate::{AssetPath, Files, Level, Problem, Reader, did_you_mean};

/// Each search for what was meant looks at every candidate, so a flood of problems goes without.
const MAX_SEARCHES: usize = 20;

/// In a repeatable order, so that hints are too.
pub(super) type Names<'a> = BTreeSet<&'a str>;

pub(super) struct Advisor<'a> {
    pub(super) level: &'a Level,
    files: &'a Files,
    reader: Reader<'a>,
    /// Looking for a file lists its folders, and many rows name the same one.
    known_files: HashMap<AssetPath, bool>,
    searches: usize,
}

impl<'a> Advisor<'a> {
    pub(super) fn new(level: &'a Level, files: &'a Files, problems: &'a mut Vec<Problem>) -> Self {
        Self { level, files, reader: level.reader(problems), known_files: HashMap::new(), searches: 0 }
    }

    /// Says nothing of a value that loading has reported.
    pub(super) fn warn(&mut self, place: &Place, code: &'static str, message: impl Into<String>, hint: &str) {
        if !place.is_refused {
            place.report(&mut self.reader, Problem::warning(code, message).with_hint(hint.to_owned()));
        }
    }

    /// Warns if there is nothing at `place`, or only spaces. Gives whether there is something.
    pub(super) fn require(&mut self, place: &Place, message: &str, hint: &str) -> bool {
        let is_blank = place.value.as_text().map_or(place.value.is_nil(), |text| text.trim().is_empty());
        if is_blank {
            self.warn(place, "empty-field", message, hint);
        }
        !is_blank
    }

    /// The names at these places. Warns of each that is blank, or that an earlier one has.
    pub(super) fn distinct<'b>(&mut self, what: &str, places: impl Iterator<Item = Place<'b>>) -> Names<'b> {
        let mut names = Names::new();
        for place in places {
            let name = place.as_text();
            if self.require(&place, &format!("this {what} has no name"), "name it, or remove it")
                && !names.insert(name)
            {
                let message = format!("another {what} is called \"{name}\" too");
                self.warn(&place, "repeated-name", message, "rename or remove one of them");
            }
        }
        names
    }

    /// A hint that names the one most like `name`, or else `fallback`.
    pub(super) fn suggest(&mut self, name: &str, names: &Names, fallback: &str) -> String {
        self.search(|| did_you_mean(name, names.iter().copied())).unwrap_or_else(|| fallback.to_owned())
    }

    pub(super) fn suggest_file(&mut self, path: &AssetPath) -> Option<String> {
        let files = self.files;
        self.search(|| files.suggest(path))
    }

    pub(super) fn has_file(&mut self, path: &AssetPath) -> bool {
        *self.known_files.entry(path.clone()).or_insert_with(|| self.files.contains(path))
    }

    fn search(&mut self, search: impl FnOnce() -> Option<String>) -> Option<String> {
        self.searches += 1;
        (self.searches <= MAX_SEARCHES).then(search).flatten()
    }
}
