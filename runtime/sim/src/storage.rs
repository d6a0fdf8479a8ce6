//! Where stores, block maps and saves are kept between runs.

use moonlet_level::{Problem, Store};

use crate::value::fault;
use crate::{Fault, MapPlace, SavePlace};

/// Keeps each package's store and saves between runs. A mod goes by its name, and the game has none.
pub trait Storage {
    /// A store that was never written is empty. It may come with a warning. After an error, it is not written.
    fn read(&self, owner: Option<&str>) -> Result<(Store, Option<Problem>), Fault>;

    /// Replaces it whole, or not at all.
    fn write(&self, owner: Option<&str>, store: &Store) -> Result<(), Fault>;

    /// The same for a block map. Gives the path that it went to.
    fn write_map(&self, place: MapPlace, text: &str) -> Result<String, Fault>;

    /// Each of the owner's slots, with the seconds since it was written.
    fn list_saves(&self, owner: Option<&str>) -> Result<Vec<(String, f64)>, Fault>;

    /// A save's bytes. It need not read on beyond [`MAX_SAVE_BYTES`](crate::MAX_SAVE_BYTES) and one.
    fn read_save(&self, place: SavePlace) -> Result<Vec<u8>, Fault>;

    /// Replaces a slot whole or not at all, or with no `text` deletes it. Its name is safe in a file's.
    fn write_save(&self, owner: Option<&str>, slot: &str, text: Option<&str>) -> Result<(), Fault>;
}

/// Every store starts empty, and none is kept.
pub struct NoStorage;

impl Storage for NoStorage {
    fn read(&self, _owner: Option<&str>) -> Result<(Store, Option<Problem>), Fault> {
        Ok(Default::default())
    }

    fn write(&self, _owner: Option<&str>, _store: &Store) -> Result<(), Fault> {
        Ok(())
    }

    fn write_map(&self, _place: MapPlace, _text: &str) -> Result<String, Fault> {
        Ok(String::new())
    }

    fn list_saves(&self, _owner: Option<&str>) -> Result<Vec<(String, f64)>, Fault> {
        Ok(Vec::new())
    }

    fn read_save(&self, _place: SavePlace) -> Result<Vec<u8>, Fault> {
        Err(fault("missing-file", "there is no such save"))
    }

    fn write_save(&self, _owner: Option<&str>, _slot: &str, _text: Option<&str>) -> Result<(), Fault> {
        Ok(())
    }
}
