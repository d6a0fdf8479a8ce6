//! Reads and writes a table's fields from outside Lua: an instance's, a module's and those of `game.state`.

use mlua::ffi;
use moonlet_level::Text;
use moonlet_sim::{Fault, Handle, Value};

use super::Vm;
use super::calls::Manner;
use super::raw::{Pin, Stack};
use crate::copying::{Copier, Policy};
use crate::raised::about;

impl Vm {
    /// The function that `owner[name]` gives, inherited or not.
    pub(super) fn function_field(&self, owner: &Pin, name: &str) -> Result<Option<Pin>, Fault> {
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.get);
            stack.push_pinned(owner);
            stack.push_text(name);
        };
        let pin =
            |stack: Stack| Ok((stack.type_of(1) == ffi::LUA_TFUNCTION).then(|| self.machine.pin(stack, 1)));
        self.call(Manner::default(), prepare, pin)
    }

    pub(super) fn read_field(&self, owner: &Pin, name: &str) -> Result<Value, Fault> {
        let arguments = |stack: Stack| {
            stack.push_pinned(owner);
            stack.push_text(name);
        };
        match self.helper(|prelude| &prelude.get, arguments) {
            Ok(Value::Reference(Handle::Function(_))) => Ok(Value::Nil),
            other => other.map_err(|fault| about(name, fault)),
        }
    }

    pub(super) fn write_field(&self, owner: &Pin, name: &str, value: &Value) -> Result<(), Fault> {
        let arguments = |stack: Stack| {
            stack.push_pinned(owner);
            stack.push_text(name);
            self.push_value(stack, value);
        };
        self.helper(|prelude| &prelude.set, arguments).map(drop)
    }

    /// Copies of a table's own fields, functions among them.
    pub(super) fn fields(&self, owner: &Pin) -> Vec<(Text, Value)> {
        let may_refuse = self.machine.state.heap.may_refuse.replace(false);
        let table = self.with_pinned(owner, |stack, slot| {
            self.read_table(stack, slot, &mut Copier::new(Policy::LeaveOut))
        });
        self.machine.state.heap.may_refuse.set(may_refuse);
        table.unwrap_or_default().fields().map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// A copy of an entry of `game.state`.
    pub(crate) fn read_state(&self, name: &str) -> Result<Value, Fault> {
        self.prelude.get().map_or(Ok(Value::Nil), |prelude| self.read_field(&prelude.state, name))
    }

    pub(crate) fn write_state(&self, name: &str, value: &Value) -> Result<(), Fault> {
        self.prelude.get().map_or(Ok(()), |prelude| self.write_field(&prelude.state, name, value))
    }

    pub(crate) fn state_entries(&self) -> Vec<(Text, Value)> {
        self.prelude.get().map(|prelude| self.fields(&prelude.state)).unwrap_or_default()
    }
}
