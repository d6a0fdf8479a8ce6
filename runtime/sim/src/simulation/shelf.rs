//! What was read from side files, kept until one of them is saved again.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use moonlet_level::{Files, Problem};

use super::origins::Origin;
use super::reloading::IsChanged;
use crate::{Simulation, Span};

/// Beyond this many, those that nothing uses are dropped.
const SPARE_ENTRIES: usize = 256;

pub(super) struct Shelf<T>(RefCell<BTreeMap<(Origin, String), Entry<T>>>);

struct Entry<T> {
    value: Option<Rc<T>>,
    /// The last names of the files that reading it looked for.
    sought: BTreeSet<String>,
    is_stale: bool,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Shelf<T> {
    /// Reads it if need be, and reports the problems as warnings. If it no longer reads, the last good one stays.
    pub(super) fn get(
        &self,
        simulation: &Simulation,
        (origin, key): (&Origin, &str),
        read: impl FnOnce(&Files, &mut Vec<Problem>) -> Option<T>,
    ) -> Option<Rc<T>> {
        let (entries, key) = (&mut *self.0.borrow_mut(), (origin.clone(), key.to_owned()));
        if let Some(entry) = entries.get(&key).filter(|entry| !entry.is_stale) {
            return entry.value.clone();
        }
        let (files, mut problems) = (simulation.files_of(origin.package), Vec::new());
        let read = || simulation.unmetered(|| files.noting_names(|files| read(files, &mut problems)));
        let (value, sought) = simulation.in_span(Span::System("load"), read);
        let kept = entries.remove(&key).and_then(|entry| entry.value).filter(|_| value.is_none());
        let hint = kept.as_ref().map(|_| "the last good version stays in use".to_owned());
        simulation
            .report_all(problems.into_iter().map(|problem| problem.into_warning().with_hint(hint.clone())));
        let value = value.map(Rc::new).or(kept);
        if entries.len() % SPARE_ENTRIES == SPARE_ENTRIES - 1 {
            entries.retain(|_, entry| entry.value.as_ref().is_some_and(|value| Rc::strong_count(value) > 1));
        }
        entries.insert(key, Entry { value: value.clone(), sought, is_stale: false });
        value
    }

    /// Has whatever came from a changed file read again, and its problems told anew.
    pub(super) fn outdate(&self, simulation: &Simulation, is_changed: &IsChanged) {
        for entry in
            self.0.borrow_mut().values_mut().filter(|it| it.sought.iter().any(|name| is_changed(name)))
        {
            entry.is_stale = true;
            simulation.forget_problems(|file, _| {
                file.rsplit('/').next().is_some_and(|name| entry.sought.contains(name))
            });
        }
    }
}
