//! How an editor and the game name the same script and the same line.

use std::path::{Path, PathBuf};

use moonlet_bindings::Debugger;
use moonlet_level::Text;
use serde::Deserialize;
use serde_json::{Value, json};

use super::wire::{Answer, Request};

/// A script, as an editor names it.
#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub(super) struct Source {
    path: Option<PathBuf>,
    source_reference: Option<usize>,
}

#[derive(Default)]
pub(super) struct Sources {
    pub(super) counts_from_zero: bool,
    /// The scripts with no file on disk that the editor has been told of. The first has reference 1.
    referenced: Vec<Text>,
}

impl Sources {
    pub(super) fn line_for_editor(&self, line: u32) -> u32 {
        line.saturating_sub(self.counts_from_zero.into())
    }

    pub(super) fn line_for_game(&self, line: u32) -> u32 {
        line.saturating_add(self.counts_from_zero.into())
    }

    /// What the game calls a source. A script in a pack or a zip also answers to an extracted copy of it.
    pub(super) fn find(&self, source: &Source, debugger: &Debugger) -> Option<Text> {
        let (files, Some(path)) = (debugger.files(), &source.path) else {
            return self.referenced.get(source.source_reference?.checked_sub(1)?).cloned();
        };
        let real = path.canonicalize().ok();
        let is_it = |place: &Path| real.is_some() && place.canonicalize().ok() == real;
        let on_disk = files.iter().find(|(_, place)| place.as_deref().is_some_and(is_it));
        let copies = files.iter().filter(|(file, place)| place.is_none() && path.ends_with(&**file));
        let found = on_disk.or(copies.max_by_key(|(file, _)| file.len())).map(|(file, _)| file.clone());
        found.or_else(|| self.find(&Source { path: None, ..source.clone() }, debugger))
    }

    /// `files` is [`Debugger::files`].
    pub(super) fn describe(&mut self, file: &Text, files: &[(Text, Option<PathBuf>)]) -> Value {
        let name = file.rsplit('/').next();
        if let Some(place) = files.iter().find(|(own, _)| own == file).and_then(|(_, place)| place.as_ref()) {
            // Editors on Windows do not know a file by its verbatim path.
            return json!({ "name": name, "path": place.to_string_lossy().trim_start_matches(r"\\?\") });
        }
        let index = self.referenced.iter().position(|own| own == file).unwrap_or_else(|| {
            self.referenced.push(file.clone());
            self.referenced.len() - 1
        });
        json!({ "name": name, "path": file, "sourceReference": index + 1 })
    }

    pub(super) fn list(&mut self, debugger: &Debugger) -> Value {
        let files = debugger.files();
        json!({ "sources": Vec::from_iter(files.iter().map(|(file, _)| self.describe(file, &files))) })
    }

    pub(super) fn text(&self, request: &Request, debugger: &Debugger) -> Answer {
        let given = Source::deserialize(&request.arguments["source"]).ok();
        let file =
            given.into_iter().chain(request.read().ok()).find_map(|source| self.find(&source, debugger));
        let text = file.and_then(|file| debugger.text_of(&file)).ok_or("the game has no such script")?;
        Ok(json!({ "content": text }))
    }
}
