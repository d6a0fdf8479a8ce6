//! Keeps stores, settings and saves in the user's data folder.

mod saves;

use std::path::{Path, PathBuf};

use moonlet_level::{Problem, Project, Store};
use moonlet_sim::{Fault, MapPlace, SavePlace, Storage};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub(crate) use self::saves::SavesInMemory;
use crate::disk::{self, write_atomically};

/// What any file system takes in a name.
const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// A user with no home has no folder, and then nothing is kept.
pub(crate) struct Stores(Option<PathBuf>);

impl Stores {
    /// In `folder`, or else in the game's own among the user's data.
    pub(crate) fn of(project: &Project, folder: Option<&Path>) -> Self {
        let own = || Some(dirs::data_dir()?.join("moonlet").join(file_name(&project.game.name)));
        Self(folder.map(Path::to_owned).or_else(own))
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    fn required_folder(&self) -> Result<&Path, Fault> {
        let homeless = || {
            Problem::error("unwritable-file", "there is no folder for the user's data: name one with --data")
        };
        Ok(self.0.as_deref().ok_or_else(homeless)?)
    }

    fn path_of(&self, owner: Option<&str>) -> Option<PathBuf> {
        let name = owner.map_or("game.json".to_owned(), |name| format!("mod-{}.json", file_name(name)));
        Some(self.0.as_ref()?.join(name))
    }
}

/// Escapes triple a name's length, so a long one is cut, and told from its like by a checksum.
fn file_name(name: &str) -> String {
    const LONGEST: usize = 200;
    let escaped = utf8_percent_encode(name, UNSAFE).to_string();
    let sum = name.bytes().fold(0u64, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    if escaped.len() > LONGEST { format!("{}.{sum:x}", &escaped[..LONGEST]) } else { escaped }
}

impl Storage for Stores {
    fn read(&self, owner: Option<&str>) -> Result<(Store, Option<Problem>), Fault> {
        let Some(path) = self.path_of(owner).filter(|path| path.exists()) else {
            return Ok((Store::default(), None));
        };
        let unreadable = |error| disk::unreadable(&path, error);
        match Store::parse(&String::from_utf8_lossy(&std::fs::read(&path).map_err(unreadable)?)) {
            Ok(store) => Ok((store, None)),
            Err(problem) if problem.code == "unknown-version" => Err(Box::new(
                problem
                    .in_file(path.display())
                    .with_hint("it is left as it is, and nothing is stored in this run".to_owned()),
            )),
            Err(problem) => {
                let mut places = (1..).map(|number| path.with_extension(format!("broken-{number}.json")));
                let aside = places.find(|place| !place.exists()).unwrap_or_default();
                std::fs::rename(&path, &aside).map_err(unreadable)?;
                let hint = format!("it is kept as {}, and the store starts empty", aside.display());
                Ok((Store::default(), Some(problem.into_warning().in_file(path.display()).with_hint(hint))))
            }
        }
    }

    fn write(&self, owner: Option<&str>, store: &Store) -> Result<(), Fault> {
        self.path_of(owner).map_or(Ok(()), |path| write_atomically(&path, store.to_text()))
    }

    fn write_map(&self, place: MapPlace, text: &str) -> Result<String, Fault> {
        let path = match place {
            MapPlace::File(path) => path,
            MapPlace::Data(owner, name) => {
                let folder = owner.map_or("game".to_owned(), |name| format!("mod-{}", file_name(name)));
                self.required_folder()?.join("maps").join(folder).join(name)
            }
        };
        write_atomically(&path, text).map(|()| path.display().to_string())
    }

    fn list_saves(&self, owner: Option<&str>) -> Result<Vec<(String, f64)>, Fault> {
        Ok(self.slots(owner))
    }

    fn read_save(&self, place: SavePlace) -> Result<Vec<u8>, Fault> {
        self.read_save_file(place)
    }

    fn write_save(&self, owner: Option<&str>, slot: &str, text: Option<&str>) -> Result<(), Fault> {
        self.write_save_file(owner, slot, text)
    }
}
