//! Each package's stored values and settings, which outlive the run.

use moonlet_level::{Data, Field, Problem, Store, Text, did_you_mean};

use super::Simulation;
use super::behaviors::Phase;
use crate::value::fault;
use crate::{Fault, Hook, PackageId, Value};

const MAX_STORE_BYTES: usize = 1 << 20;
/// A store that changes all the time is written once in this many frames.
pub(super) const FRAMES_BETWEEN_WRITES: u64 = 60;

pub(crate) struct OpenStore {
    store: Store,
    bytes: usize,
    is_dirty: bool,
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

    /// The value of a setting that the package declares.
    pub fn setting(&self, package: PackageId, name: &str) -> Result<Value, Fault> {
        let field = self.declared_setting(package, name)?;
        // What an earlier version of the mod allowed may no longer fit. It stays in the file all the same.
        let as_in_file = |value: &Data| serde_json::from_str::<Data>(&value.to_string()).ok();
        let chosen = self.with_store(package, |open| match open.store.settings.get(name)? {
            color @ Data::Color(_) => field.accept(&as_in_file(color)?).ok(),
            plain => field.accept(plain).ok(),
        });
        Ok(chosen.unwrap_or(field.default).resolve(&|_| Value::Nil))
    }

    /// Changes a setting to a value as a file would write it, or with nil to its default.
    pub fn set_setting(&self, package: PackageId, name: &str, value: &Data) -> Result<(), Fault> {
        let (field, former) = (self.declared_setting(package, name)?, self.setting(package, name)?);
        if value.weight() > 4096 {
            return Err(fault("limit", "a setting holds at most 4,096 bytes"));
        }
        let value = (!value.is_nil()).then(|| field.accept(value)).transpose()?;
        self.with_store(package, |open| {
            let settings = &mut open.store.settings;
            open.is_dirty |= settings.get(name) != value.as_ref();
            match value {
                Some(value) => settings.insert(field.name.clone(), value),
                None => settings.remove(name),
            };
        });
        self.announce_setting(package, name, &former)
    }

    /// Calls `OnSettingChanged` on the package's behaviors, if the setting is no longer `former`.
    pub(super) fn announce_setting(
        &self,
        package: PackageId,
        name: &str,
        former: &Value,
    ) -> Result<(), Fault> {
        let value = self.setting(package, name)?;
        if value != *former {
            self.extend_chain()?;
            let (ids, arguments) = (self.behaviors.borrow().ids(), [Value::Text(name.into()), value]);
            for id in ids {
                if self.phase_of(id) == Some(Phase::Running)
                    && self.script_of(id).is_some_and(|it| it.package == package)
                {
                    self.call_hook(id, Hook::SettingChanged, &arguments);
                }
            }
        }
        Ok(())
    }

    fn declared_setting(&self, package: PackageId, name: &str) -> Result<Field, Fault> {
        let project = self.project();
        let declared = self.declared(&project, package)?;
        declared.settings.iter().find(|field| &*field.name == name).cloned().ok_or_else(|| {
            let hint = did_you_mean(name, declared.settings.iter().map(|field| &*field.name))
                .unwrap_or_else(|| format!("declare it under [settings] in {}", declared.settings_file()));
            Box::new(fault("unknown-setting", format!("there is no setting \"{name}\"")).with_hint(hint))
        })
    }

    fn with_store<T>(&self, id: PackageId, work: impl FnOnce(&mut OpenStore) -> T) -> T {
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
