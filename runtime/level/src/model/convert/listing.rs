//! Finds files whatever the case of their names, as Windows does for the artists who name them.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use super::obj::NO_BREAK_SPACES;
use crate::files::composed;
use crate::{AssetPath, Files};

/// All the files by their folded names. They are listed only once one is asked for.
pub(super) struct Listing<'a> {
    files: &'a Files,
    by_name: OnceCell<HashMap<String, BTreeSet<AssetPath>>>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(files: &'a Files) -> Self {
        Self { files, by_name: OnceCell::new() }
    }

    /// The one file whose path differs from this at most in case.
    pub(super) fn only_match(&self, path: &AssetPath) -> Option<AssetPath> {
        let wanted = folded(path.as_str());
        let mut matches = self.named(path.file_name()).filter(|it| folded(it.as_str()) == wanted);
        let first = matches.next()?;
        // Asking for it tells hot reload that its name matters.
        (matches.next().is_none() && self.files.contains(first)).then(|| first.clone())
    }

    /// The files of this name, in any folder.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = &AssetPath> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = HashMap::<_, BTreeSet<_>>::new();
            for path in self.files.list_by_layer("").into_iter().flatten() {
                by_name.entry(folded(path.file_name())).or_default().insert(path);
            }
            by_name
        });
        by_name.get(&folded(name)).into_iter().flatten()
    }
}

fn folded(name: &str) -> String {
    composed(name).to_lowercase().replace(NO_BREAK_SPACES, " ")
}
