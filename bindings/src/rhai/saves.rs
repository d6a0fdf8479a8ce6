//! A Rhai behavior's variables in a save. Rhai's values are trees, so they are kept as they are.

use moonlet_level::Text;
use moonlet_sim::{Handle, Value};
use rhai::{Array, Dynamic, Map};

use super::behavior::RhaiBehavior;
use super::values::{read, what_can_be_copied};
use crate::copying::Copier;
use crate::declaration::has_function;

impl RhaiBehavior {
    /// Those that differ from what a new instance with these `authored` values has, and whether that is all of them.
    pub(crate) fn save(&self, authored: &[(Text, Value)], copier: &mut Copier) -> (Value, bool) {
        let (mut changed, losses) = (Vec::new(), copier.losses());
        let mut is_whole = true;
        for (name, value) in self.this.entries() {
            let (value, default) = (read(&value, None, copier).unwrap_or_default(), self.default_of(&name));
            let initial = authored.iter().find(|(own, _)| **own == *name).map(|(_, value)| value);
            let is_own_input = name == "input" && matches!(value, Value::Reference(Handle::InputMap(_)));
            if !is_own_input && initial.or(default.as_ref()) != Some(&value) {
                is_whole &= !has_function(&value) || default.as_ref().is_some_and(has_function);
                changed.push((name.to_string(), value));
            }
        }
        (Value::record(changed), is_whole && copier.losses() == losses)
    }

    fn default_of(&self, name: &str) -> Option<Value> {
        let declared = self.class.source.exposed(name).map(|field| field.default.resolve(&|_| Value::Nil));
        let written = || {
            self.class.code.defaults.iter().find(|(own, _)| own == name).map(|(_, it)| what_can_be_copied(it))
        };
        declared.filter(|value| !value.is_nil()).or_else(written)
    }

    pub(crate) fn restore(&self, variables: &Value) {
        self.counting(|| {
            for (name, value) in variables.fields() {
                let name = self.class.name(name);
                let restored = if has_function(value) {
                    self.graft(value, self.this.get(&name))
                } else {
                    self.dynamic(value)
                };
                self.this.set(&name, restored);
            }
        });
    }

    /// The saved value, with whatever `current` has in the places of its functions.
    fn graft(&self, saved: &Value, current: Dynamic) -> Dynamic {
        let current = current.flatten_clone().flatten_clone();
        match saved {
            Value::Reference(Handle::Function(_)) => current,
            Value::List(items) => {
                let mut own = current.try_cast::<Array>().into_iter().flatten();
                items
                    .iter()
                    .map(|item| self.graft(item, own.next().unwrap_or_default()))
                    .collect::<Array>()
                    .into()
            }
            Value::Table(_) => {
                let mut own = current.try_cast::<Map>().unwrap_or_default();
                let entries = saved.fields().map(|(key, it)| {
                    ((**key).into(), self.graft(it, own.remove(&**key).unwrap_or_default()))
                });
                entries.collect::<Map>().into()
            }
            plain => self.dynamic(plain),
        }
    }
}
