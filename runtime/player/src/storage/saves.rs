//! Saves as files, and for tests in memory.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use moonlet_level::{Problem, Store};
use moonlet_sim::{Fault, MAX_SAVE_BYTES, MapPlace, NoStorage, SavePlace, Storage};

use super::{Stores, file_name};
use crate::disk::write_atomically;

const EXTENSION: &str = "save";
/// A partial file that is this old is no longer being written: its game was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

impl Stores {
    fn save_folder(&self, owner: Option<&str>) -> Result<PathBuf, Fault> {
        let saves = self.required_folder()?.join("saves");
        Ok(owner.map_or(saves.clone(), |name| saves.join(format!("mod-{}", file_name(name)))))
    }

    pub(super) fn slots(&self, owner: Option<&str>) -> Vec<(String, f64)> {
        let files = self.save_folder(owner).into_iter().flat_map(|folder| files_in(&folder, EXTENSION));
        files
            .filter_map(|(path, age)| Some((path.file_stem()?.to_str()?.to_owned(), age.as_secs_f64())))
            .collect()
    }

    pub(super) fn read_save_file(&self, place: SavePlace) -> Result<Vec<u8>, Fault> {
        let path = match place {
            // `--load` also takes the name of one of the game's slots.
            SavePlace::File(path) => {
                match path.to_str().filter(|it| !it.contains(['.', '/', '\\']) && !path.is_file()) {
                    Some(slot) => return self.read_save_file(SavePlace::Slot(None, slot)),
                    None => path.to_owned(),
                }
            }
            SavePlace::Slot(owner, slot) => self.save_folder(owner)?.join(slot).with_extension(EXTENSION),
        };
        if !path.is_file() {
            return Err(missing());
        }
        let mut bytes = Vec::new();
        let read =
            File::open(&path).and_then(|file| file.take(MAX_SAVE_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| failure("unreadable-file", "read", &error))
    }

    pub(super) fn write_save_file(
        &self,
        owner: Option<&str>,
        slot: &str,
        text: Option<&str>,
    ) -> Result<(), Fault> {
        let folder = self.save_folder(owner)?;
        let abandoned = files_in(&folder, "partial").into_iter().filter(|(_, age)| *age > ABANDONED_AFTER);
        abandoned.for_each(|(path, _)| drop(fs::remove_file(path)));
        let path = folder.join(slot).with_extension(EXTENSION);
        match text {
            Some(text) => write_atomically(&path, text),
            None => fs::remove_file(&path).map_err(|error| failure("unwritable-file", "deleted", &error)),
        }
    }
}

/// Each with its age. A folder that cannot be read has none.
fn files_in(folder: &Path, extension: &str) -> Vec<(PathBuf, Duration)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let with_age = |path: PathBuf| {
        let written = path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        Some((path, written.elapsed().unwrap_or_default()))
    };
    let mut files = Vec::from_iter(
        paths.filter(|path| path.extension() == Some(extension.as_ref())).filter_map(with_age),
    );
    files.sort();
    files
}

fn missing() -> Fault {
    Box::new(Problem::error("missing-file", "there is no such save"))
}

fn failure(code: &'static str, verb: &str, error: &io::Error) -> Fault {
    Box::new(Problem::error(code, format!("the save cannot be {verb}: {error}")))
}

/// Keeps saves for as long as it lasts, and nothing else.
#[derive(Default)]
pub(crate) struct SavesInMemory(RefCell<Vec<Slot>>);

struct Slot {
    owner: Option<String>,
    name: String,
    text: String,
}

impl Storage for SavesInMemory {
    fn read(&self, owner: Option<&str>) -> Result<(Store, Option<Problem>), Fault> {
        NoStorage.read(owner)
    }

    fn write(&self, owner: Option<&str>, store: &Store) -> Result<(), Fault> {
        NoStorage.write(owner, store)
    }

    fn write_map(&self, place: MapPlace, text: &str) -> Result<String, Fault> {
        NoStorage.write_map(place, text)
    }

    fn list_saves(&self, owner: Option<&str>) -> Result<Vec<(String, f64)>, Fault> {
        let slots = self.0.borrow();
        Ok(slots
            .iter()
            .rev()
            .filter(|it| it.owner.as_deref() == owner)
            .map(|it| (it.name.clone(), 0.0))
            .collect())
    }

    fn read_save(&self, place: SavePlace) -> Result<Vec<u8>, Fault> {
        let (slots, SavePlace::Slot(owner, slot)) = (self.0.borrow(), place) else { return Err(missing()) };
        let found = slots.iter().find(|it| it.owner.as_deref() == owner && it.name == slot);
        found.map(|it| it.text.clone().into_bytes()).ok_or_else(missing)
    }

    fn write_save(&self, owner: Option<&str>, slot: &str, text: Option<&str>) -> Result<(), Fault> {
        let slots = &mut *self.0.borrow_mut();
        slots.retain(|it| it.owner.as_deref() != owner || it.name != slot);
        slots.extend(text.map(|text| Slot {
            owner: owner.map(Into::into),
            name: slot.into(),
            text: text.into(),
        }));
        Ok(())
    }
}
