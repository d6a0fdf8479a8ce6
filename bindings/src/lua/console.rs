//! Runs a line that was typed.

use mlua::ffi;
use moonlet_sim::{BehaviorId, Fault, Handle, Value};

use super::Vm;
use super::calls::Manner;
use super::raw::{Slot, Stack};
use crate::copying::{Copier, Policy};
use crate::declaration::{display, shortened};
use crate::source::check_console_line;

const MAX_REPLY_CHARACTERS: usize = 4000;

impl Vm {
    /// Gives the line's results, with tabs between them.
    pub(crate) fn evaluate(&self, main: Option<BehaviorId>, line: &str) -> Result<String, Fault> {
        check_console_line(line)?;
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.evaluate);
            stack.push_text(line);
            self.push_value(stack, &main.map_or(Value::Nil, |main| Value::Reference(Handle::Behavior(main))));
        };
        let results = |stack: Stack| {
            Ok(Vec::from_iter((1..=stack.top()).map(|slot| self.show(stack, slot))).join("\t"))
        };
        let reply = self.call(Manner::default(), prepare, results)?;
        Ok(shortened(&reply, MAX_REPLY_CHARACTERS))
    }

    /// A behavior is shown by its variables.
    fn show(&self, stack: Stack, slot: Slot) -> String {
        let value = match stack.type_of(slot) {
            ffi::LUA_TTABLE => self.read_table(stack, slot, &mut Copier::new(Policy::LeaveOut)),
            _ => self.read_value(stack, slot),
        };
        let shown =
            value.ok().zip(self.simulation.upgrade()).map(|(value, simulation)| display(&simulation, &value));
        shown.unwrap_or_else(|| stack.type_name(slot))
    }
}
