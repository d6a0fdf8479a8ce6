//! The list of the mods that are switched off.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::Project;
use super::table::{self, Sheet};
use crate::{AssetPath, Files, Problem, Text};

const FILE: &str = "mods/disabled.toml";

/// The names of the mods that are switched off.
pub struct DisabledMods(pub BTreeSet<Text>);

impl DisabledMods {
    /// Reads the project's list. With no file, it is empty. A user's list stands in for a pack's.
    pub fn read(project: &Project) -> Result<Self, Box<Problem>> {
        let inside = project.packed.as_ref().map_or(Files::embedded([]), |packed| packed.files.clone());
        let files = project.homes().iter().fold(inside, |files, home| Files::folder(home).over(files));
        if !files.contains(&Self::path()) {
            return Ok(Self(BTreeSet::new()));
        }
        let (text, mut problems) = (files.read_text(&Self::path())?, Vec::new());
        let table = table::parse(FILE, &text)?;
        let sheet = &mut Sheet { file: FILE, text: &text, problems: &mut problems };
        let mut names = BTreeSet::new();
        for entry in table::entries(&table) {
            match entry.key {
                "disabled" => names.extend(sheet.texts(entry)),
                "format" => sheet.check_format(entry)?,
                _ => sheet.unknown(entry, ["format", "disabled"]),
            }
        }
        problems.pop().map_or(Ok(Self(names)), |problem| Err(Box::new(problem)))
    }

    /// Where the project's list is written, and the text for it.
    pub fn to_file(&self, project: &Project) -> (PathBuf, String) {
        (project.homes().last().unwrap_or(&project.root).join(FILE), self.to_text())
    }

    pub(crate) fn path() -> AssetPath {
        AssetPath::of_constant(FILE)
    }

    pub(crate) fn to_text(&self) -> String {
        let names = toml::Value::from(Vec::from_iter(self.0.iter().map(|name| &**name)));
        format!("format = 1\ndisabled = {names}\n")
    }
}
