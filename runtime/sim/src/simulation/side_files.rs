//! The files that settings and components name, which the view reads for itself.

use std::collections::BTreeMap;
use std::rc::Rc;

use moonlet_level::{AssetPath, Level};

use super::Simulation;
use super::reloading::IsChanged;
use crate::value::fault;
use crate::{Fault, PackageId};

/// Begins a name that a script gave, which is then from the project's folder and not from the manifest's.
const FROM_PROJECT: &str = "/";

/// A file that a setting or a component names. A new `Rc` means that it was read again.
#[non_exhaustive]
pub struct SideFile {
    /// What reports call it.
    pub name: String,
    /// Or why they cannot be had.
    pub bytes: Result<Vec<u8>, Fault>,
}

/// By the level that names each, and its name there.
pub(super) type SideFiles = BTreeMap<(String, String), Rc<SideFile>>;

impl Simulation {
    /// The name by which [`side_file`](Self::side_file) finds what a package's script means by `name`.
    pub fn locate_side_file(&self, package: PackageId, name: &str) -> Result<String, Fault> {
        let (owner, path) =
            self.locate_as(package, name.strip_prefix(FROM_PROJECT).unwrap_or(name), "file")?;
        let project = self.project();
        Ok(format!("{FROM_PROJECT}{}", project.files_of(self.declared(&project, owner)?).name_of(&path)))
    }

    /// Reads a file that `level` names, once until it is saved again.
    pub fn side_file(&self, level: &Level, name: &str) -> Rc<SideFile> {
        let read = || {
            let project = self.project();
            let (package, path) = match name.strip_prefix(FROM_PROJECT) {
                Some(path) => {
                    project.holder_of(&AssetPath::new(path).map_err(|cause| fault("bad-path", cause))?)
                }
                None => {
                    let path = level.path.sibling(name).map_err(|cause| fault("bad-path", cause))?;
                    (self.declared(&project, self.owner_of(level))?, path)
                }
            };
            let files = project.files_of(package);
            Ok(SideFile { name: files.name_of(&path), bytes: files.read(&path) })
        };
        let files = &mut *self.side_files.borrow_mut();
        let entry = files.entry((level.file().to_owned(), name.to_owned()));
        entry
            .or_insert_with(|| {
                Rc::new(read().unwrap_or_else(|fault| SideFile { name: name.to_owned(), bytes: Err(fault) }))
            })
            .clone()
    }

    pub(super) fn forget_side_files(&self, is_changed: &IsChanged) {
        let files = &mut *self.side_files.borrow_mut();
        files.retain(|_, file| !is_changed(file.name.rsplit('/').next().unwrap_or_default()));
    }

    /// What the view no longer holds was the last level's.
    pub(super) fn release_side_files(&self) {
        self.side_files.borrow_mut().retain(|_, file| Rc::strong_count(file) > 1);
    }
}
