//! What running a file's top level gave, kept until an edit gives something better.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::{Rc, Weak};

use moonlet_level::Text;
use moonlet_sim::{Fault, Simulation};

struct Entry<T> {
    result: Result<Rc<T>, Fault>,
    is_stale: bool,
}

/// By file.
pub(crate) struct Loaded<T>(RefCell<HashMap<Text, Entry<T>>>);

impl<T> Default for Loaded<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Loaded<T> {
    /// The last good result.
    pub(crate) fn get(&self, file: &str) -> Option<Rc<T>> {
        self.0.borrow().get(file)?.result.clone().ok()
    }

    /// Calls `load` if the file is new or stale. If that fails, later callers get the last good result.
    ///
    /// A `load` that comes back here for the same file gets `unfinished`.
    pub(crate) fn get_or_load(
        &self,
        file: &Text,
        unfinished: impl FnOnce() -> Fault,
        load: impl FnOnce() -> Result<Rc<T>, Fault>,
    ) -> Result<Rc<T>, Fault> {
        if let Some(entry) = self.0.borrow().get(file).filter(|entry| !entry.is_stale) {
            return entry.result.clone();
        }
        let former = self.get(file);
        let keep = |result| self.0.borrow_mut().insert(file.clone(), Entry { result, is_stale: false });
        keep(former.clone().ok_or_else(unfinished));
        let result = load();
        keep(result.clone().or_else(|fault| former.ok_or(fault)));
        result
    }

    /// For a new instance: an edit that fails is reported, and the last good result will do.
    pub(crate) fn or_last_good(
        &self,
        file: &str,
        result: Result<Rc<T>, Fault>,
        simulation: &Weak<Simulation>,
    ) -> Result<Rc<T>, Fault> {
        result.or_else(|fault| {
            let Some((last_good, simulation)) = self.get(file).zip(simulation.upgrade()) else {
                return Err(fault);
            };
            simulation.report(*fault);
            Ok(last_good)
        })
    }

    pub(crate) fn mark_stale(&self, files: &BTreeSet<Text>) {
        self.0.borrow_mut().iter_mut().for_each(|(file, entry)| entry.is_stale |= files.contains(file));
    }
}
