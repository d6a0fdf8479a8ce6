//! The settings that a package declares. What the player has chosen is kept in its store.

use moonlet_level::{Data, Field, Text, did_you_mean};

use super::Simulation;
use super::behaviors::Phase;
use crate::value::fault;
use crate::{Fault, Hook, PackageId, Value};

impl Simulation {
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

    /// Calls `OnSettingChanged` on the package's behaviors and their replacements, if the setting is no longer `former`.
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
                    && self
                        .script_of(id)
                        .is_some_and(|it| it.package == package || (it.is_replacement && !package.is_mod()))
                {
                    self.call_hook(id, Hook::SettingChanged, &arguments);
                }
            }
        }
        Ok(())
    }

    pub(super) fn all_settings(&self) -> Vec<(PackageId, Text, Value)> {
        let project = self.project();
        let fields = |id| {
            self.declared(&project, id)
                .into_iter()
                .flat_map(|it| &it.settings)
                .map(move |field| (id, field.name.clone()))
        };
        let valued =
            |(id, name): (PackageId, Text)| self.setting(id, &name).ok().map(|value| (id, name, value));
        self.package_ids().into_iter().flat_map(fields).filter_map(valued).collect()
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
}
