//! The variables of a Lua call that has stopped, and code that runs among them.

use std::rc::Rc;

use mlua::ffi;
use moonlet_level::Text;
use moonlet_sim::{Fault, Value};

use super::Vm;
use super::calls::Manner;
use super::errors::script_place;
use super::probe::Home;
use super::raw::{Pin, Slot, Stack, Thread};
use crate::debugger::{Contents, Inspect, Inspected, Scopes};
use crate::declaration::Kind;
use crate::source::check_console_line;

pub(super) struct LuaCall {
    vm: Rc<Vm>,
    thread: Thread,
    level: u16,
    file: String,
    line: u32,
}

struct LuaVariable {
    name: String,
    home: Home,
    value: Pin,
}

impl LuaCall {
    /// Nothing, unless the call is in a script.
    pub(super) fn new(vm: &Rc<Vm>, stack: Stack, level: u16) -> Option<Self> {
        let (file, line) = script_place(stack, level)?;
        Some(Self { vm: vm.clone(), thread: vm.machine.thread_of(stack), level, file, line })
    }

    /// Runs `work` with the function on top of the thread's stack. It is given the slot and the name.
    fn with_function<T>(&self, work: impl FnOnce(Stack, Slot, String) -> T) -> T {
        let (stack, top) = (self.thread.stack(), self.thread.stack().top());
        let result = work(stack, top + 1, stack.push_function(self.level));
        stack.truncate(top);
        result
    }

    /// Without those that a later one hides.
    fn variables(&self, home: fn(u8) -> Home) -> Vec<LuaVariable> {
        self.with_function(|stack, function, _| {
            let read = |home| {
                let name = stack.push_variable((self.level, function), home)?;
                let value = self.vm.machine.pin(stack, stack.top());
                stack.truncate(function);
                Some(LuaVariable { name, home, value })
            };
            // Luau shows no locals of a call that is marked as native. A breakpoint takes the mark away.
            if matches!(home(1), Home::Local(_)) && read(home(1)).is_none() {
                [true, false].into_iter().for_each(|is_set| _ = stack.set_breakpoint(self.line, is_set));
                self.vm.place_breakpoints();
            }
            let mut variables: Vec<LuaVariable> = Vec::new();
            for variable in (1..=u8::MAX).map(home).map_while(read) {
                variables.retain(|earlier| earlier.name != variable.name);
                variables.push(variable);
            }
            variables
        })
    }

    fn environment(&self) -> Pin {
        self.with_function(|stack, function, _| {
            stack.push_environment(function);
            self.vm.machine.pin(stack, stack.top())
        })
    }
}

impl Inspect for LuaCall {
    fn place(&self) -> (String, Text, u32) {
        let name = self.with_function(|_, _, name| name);
        (if name.is_empty() { "(unnamed)".to_owned() } else { name }, self.file.as_str().into(), self.line)
    }

    fn scopes(&self) -> Scopes {
        let scope = |home| {
            let variables = self.variables(home).into_iter();
            Vec::from_iter(variables.map(|it| {
                (it.name, self.vm.with_pinned(&it.value, |stack, slot| self.vm.inspect(stack, slot)))
            }))
        };
        let global = |(key, value)| match key {
            Inspected::Value(Value::Text(name)) if &*name != "require" => Some((name.to_string(), value)),
            _ => None,
        };
        let globals = LuaTable { vm: self.vm.clone(), table: self.environment() }.entries(u8::MAX.into());
        let globals = globals.into_iter().filter_map(global).collect();
        vec![("Locals", scope(Home::Local)), ("Upvalues", scope(Home::Upvalue)), ("Globals", globals)]
    }

    fn evaluate(&self, text: &str) -> Result<Inspected, Fault> {
        check_console_line(text)?;
        let (vm, environment) = (&self.vm, self.environment());
        let variables =
            Vec::from_iter([Home::Upvalue, Home::Local].into_iter().flat_map(|it| self.variables(it)));
        let mut cells = None;
        let prepare = |stack: Stack| {
            vm.push_from_prelude(stack, |prelude| &prelude.evaluate_among);
            stack.push_text(text);
            stack.push_pinned(&environment);
            let table = stack.push_table(0, 0);
            for variable in &variables {
                stack.set_field(table, &variable.name, || {
                    stack.set_field(stack.push_table(0, 0), "value", || stack.push_pinned(&variable.value));
                });
            }
            cells = Some(vm.machine.pin(stack, table));
        };
        let result = vm.call(Manner::default(), prepare, |stack| Ok(Some(vm.inspect(stack, 1))));
        for (at, variable) in variables.iter().enumerate() {
            let is_hidden = variables[at + 1..].iter().any(|later| later.name == variable.name);
            let Some(cells) = cells.as_ref().filter(|_| !is_hidden) else { continue };
            self.with_function(|stack, function, _| {
                stack.push_pinned(cells);
                let cell = stack.push_field(function + 1, &variable.name);
                if stack.is_true(stack.push_field(cell, "isAssigned")) {
                    stack.push_field(cell, "value");
                    stack.set_variable((self.level, function), variable.home);
                }
            });
        }
        Ok(result?.unwrap_or(Inspected::Value(Value::Nil)))
    }
}

struct LuaTable {
    vm: Rc<Vm>,
    table: Pin,
}

impl Contents for LuaTable {
    fn entries(&self, most: usize) -> Vec<(Inspected, Inspected)> {
        self.vm.with_pinned(&self.table, |stack, table| {
            let mut cursor = 0;
            let next = || {
                cursor = stack.push_next_entry(table, cursor)?;
                let entry = (self.vm.inspect(stack, table + 1), self.vm.inspect(stack, table + 2));
                stack.truncate(table);
                Some(entry)
            };
            std::iter::from_fn(next).take(most).collect()
        })
    }
}

impl Vm {
    fn inspect(self: &Rc<Self>, stack: Stack, slot: Slot) -> Inspected {
        let kind = stack.type_of(slot);
        if kind == ffi::LUA_TTABLE {
            let behavior = self.handle_of_instance(stack, slot).and_then(|bits| Kind::Behavior.unpack(bits));
            let table = LuaTable { vm: self.clone(), table: self.machine.pin(stack, slot) };
            return Inspected::Table(Rc::new(table), behavior.map(Value::Reference));
        }
        match self.read_what_can_be(stack, slot) {
            Value::Nil if kind > ffi::LUA_TNIL => {
                let service = stack.light_tag(slot).and_then(|tag| Kind::ALL.get(tag));
                Inspected::Opaque(service.map_or_else(|| stack.type_name(slot), |it| it.name().to_owned()))
            }
            value => Inspected::Value(value),
        }
    }
}
