//! Each package's store, which outlives the run.

use moonlet_level::{Data, Problem, Store, Text};

use super::Simulation;
use crate::value::fault;
use crate::{Fault, PackageId, Value};

const MAX_STORE_BYTES: usize = 1 << 20;
/// A store that changes all the time is written once in this many frames.
pub(super) const FRAMES_BETWEEN_WRITES: u64 = 60;

pub(crate) struct OpenStore {
    pub(super) store: Store,
    bytes: usize,
    pub(super) is_dirty: bool,
    /// False where writing would destroy a file that could not be read.
    is_writable: bool,
}

fn weigh(key: &str, value: &Data) -> usize {
    key.len() + value.weight()
}

impl Simulation {
    /// A copy of what the package has stored under `key`, or nil.
    pub fn stored(&self, package: PackageId, key: &str) -> Value {
        self.with_store(package, |open| {
            open.store.values.get(key).map_or(Value::Nil, |it| it.resolve(&|_| Value::Nil))
        })
    }

    /// The keys that it has stored, sorted.
    pub fn stored_keys(&self, package: PackageId) -> Vec<Text> {
        self.with_store(package, |open| open.store.values.keys().cloned().collect())
    }

    /// Stores a value, which is finite and holds no reference. Nil removes the key.
    pub fn store(&self, package: PackageId, key: Text, value: Data) -> Result<(), Fault> {
        self.with_store(package, |open| {
            let former = open.store.values.get(&key);
            let bytes = open.bytes - former.map_or(0, |it| weigh(&key, it))
                + if value.is_nil() { 0 } else { weigh(&key, &value) };
            if bytes > MAX_STORE_BYTES.max(open.bytes) {
                return Err(fault("limit", format!("a store holds at most {} MB", MAX_STORE_BYTES >> 20)));
            }
            open.is_dirty |= former.unwrap_or(&Data::Nil) != &value;
            open.bytes = bytes;
            let _ = if value.is_nil() {
                open.store.values.remove(&key)
            } else {
                open.store.values.insert(key, value)
            };
            Ok(())
        })
    }

    pub(super) fn with_store<T>(&self, id: PackageId, work: impl FnOnce(&mut OpenStore) -> T) -> T {
        let package = self.package(id);
        let open = || {
            let owner = id.is_mod().then_some(&*package.name);
            let read = self.unmetered(|| self.storage.read(owner)).map_err(|problem| self.report(*problem));
            let (is_writable, (store, warning)) = (read.is_ok(), read.unwrap_or_default());
            self.report_all(warning);
            OpenStore {
                bytes: store.values.iter().map(|(key, it)| weigh(key, it)).sum(),
                store,
                is_dirty: false,
                is_writable,
            }
        };
        work(package.store.borrow_mut().get_or_insert_with(open))
    }

    pub(super) fn write_stores(&self) {
        for (index, package) in self.packages.borrow().iter().enumerate() {
            if let Some(open) =
                package.store.borrow_mut().as_mut().filter(|open| open.is_dirty && open.is_writable)
            {
                let written = self.storage.write((index > 0).then_some(&package.name), &open.store);
                open.is_dirty = written.map_err(|problem: Box<Problem>| self.report(*problem)).is_err();
            }
        }
    }
}
