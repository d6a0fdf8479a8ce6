//! Which of a project's files ship, by their names: `[pack]` in `moonlet.toml`.

use glob::{MatchOptions, Pattern};

use crate::project::table::{Entry, Sheet};
use crate::{AssetPath, Problem};

/// What editors and other tools keep in a project.
const TOOLS_NAMES: [&str; 4] = ["Rhai.toml", "__pycache__", "node_modules", "pyproject.toml"];

#[derive(Clone, Default)]
pub(crate) struct Rules {
    include: Vec<Rule>,
    exclude: Vec<Rule>,
}

#[derive(Clone)]
struct Rule {
    pattern: Pattern,
    /// With no `/` before its end, it is for a name in any folder.
    is_for_names: bool,
}

impl Rules {
    pub(crate) fn read(&mut self, sheet: &mut Sheet, table: Entry) {
        for entry in sheet.table(table) {
            match entry.key {
                "include" => self.include = Rule::read_all(sheet, entry),
                "exclude" => self.exclude = Rule::read_all(sheet, entry),
                _ => sheet.unknown(entry, ["include", "exclude"]),
            }
        }
    }

    /// Whether the game asks for a file, whatever else holds.
    pub(super) fn includes(&self, path: &AssetPath) -> bool {
        self.include.iter().any(|rule| rule.covers(path))
    }

    pub(super) fn ships(&self, path: &AssetPath) -> bool {
        let is_usual =
            path.is_game_file() && !path.as_str().split('/').any(|name| TOOLS_NAMES.contains(&name));
        self.includes(path) || (is_usual && !self.exclude.iter().any(|rule| rule.covers(path)))
    }
}

impl Rule {
    fn read_all(sheet: &mut Sheet, entry: Entry) -> Vec<Self> {
        let mut rules = Vec::new();
        for text in sheet.texts(entry) {
            let text = text.trim_end_matches('/');
            match Pattern::new(text.trim_start_matches("./").trim_start_matches('/')) {
                Ok(pattern) => rules.push(Self { pattern, is_for_names: !text.contains('/') }),
                Err(error) => {
                    let message = format!("\"{text}\" is not a pattern: {}", error.msg);
                    sheet.report(entry, Problem::error("bad-path", message));
                }
            }
        }
        rules
    }

    /// A rule for a folder covers all that is in it.
    fn covers(&self, path: &AssetPath) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let (path, fits) = (path.as_str(), |text: &str| self.pattern.matches_with(text, options));
        if self.is_for_names {
            path.split('/').any(fits)
        } else {
            path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]).any(fits)
        }
    }
}
