//! A call from Lua, as the API's functions see it.

use std::cell::Cell;

use glam::Vec3;
use mlua::ffi;
use moonlet_sim::{Fault, Function, Value};

use super::Vm;
use super::raw::{Outcome, Slot, Stack};
use super::values::tag_of;
use crate::declaration::{Frame, Kind, type_name};

pub(crate) struct LuaFrame<'a> {
    vm: &'a Vm,
    stack: Stack<'a>,
    /// The slots of the first and second arguments. The rest follow the second.
    first: Slot,
    second: Slot,
    has_result: bool,
    is_pausing: Cell<bool>,
}

impl<'a> LuaFrame<'a> {
    #[inline]
    pub(super) fn new(vm: &'a Vm, stack: Stack<'a>) -> Self {
        Self { vm, stack, first: 1, second: 2, has_result: false, is_pausing: Cell::new(false) }
    }

    /// `__newindex` has the key between the receiver and the value.
    #[inline]
    pub(super) fn assignment(vm: &'a Vm, stack: Stack<'a>) -> Self {
        Self { second: 3, ..Self::new(vm, stack) }
    }

    /// `__call` has the library before the arguments.
    pub(super) fn construction(vm: &'a Vm, stack: Stack<'a>) -> Self {
        Self { first: 2, second: 3, ..Self::new(vm, stack) }
    }

    pub(super) fn stack(&self) -> Stack<'a> {
        self.stack
    }

    #[inline]
    pub(super) fn outcome(&self) -> Outcome {
        match (self.is_pausing.get(), self.has_result) {
            (true, _) => Outcome::Yield,
            (false, true) => Outcome::Top,
            (false, false) => Outcome::Nothing,
        }
    }

    #[inline(always)]
    fn slot(&self, index: usize) -> Slot {
        if index == 0 { self.first } else { self.second + index as Slot - 1 }
    }
}

impl Frame for LuaFrame<'_> {
    #[inline]
    fn is_nil(&self, index: usize) -> bool {
        self.stack.type_of(self.slot(index)) <= ffi::LUA_TNIL
    }

    #[inline(always)]
    fn number(&self, index: usize) -> Option<f64> {
        self.stack.number(self.slot(index))
    }

    #[inline(always)]
    fn vec3(&self, index: usize) -> Option<Vec3> {
        self.stack.vector(self.slot(index))
    }

    #[inline(always)]
    fn object(&self, index: usize, kind: Kind) -> Option<u64> {
        let (stack, slot) = (self.stack, self.slot(index));
        match stack.light(slot, tag_of(kind)) {
            None if kind == Kind::Behavior => self.vm.handle_of_instance(stack, slot),
            bits => bits,
        }
    }

    fn value(&self, index: usize) -> Result<Value, Fault> {
        self.vm.read_value(self.stack, self.slot(index))
    }

    fn type_name(&self, index: usize) -> String {
        let is_text = self.stack.type_of(self.slot(index)) == ffi::LUA_TSTRING;
        let uncopied = if is_text { "bytes that are not UTF-8" } else { "a table" };
        self.value(index).map_or_else(|_| uncopied.to_owned(), |value| type_name(&value))
    }

    fn pause(&self) -> Result<Function, Fault> {
        let rest = self.vm.pause(self.stack)?;
        self.is_pausing.set(true);
        Ok(rest)
    }

    fn warn(&mut self, warning: Fault) {
        if let Some(simulation) = self.vm.simulation.upgrade() {
            simulation.warn(self.vm.place(self.stack, warning));
        }
    }

    #[inline(always)]
    fn give(&mut self, value: Value) {
        self.has_result = true;
        // Where the type is known this match folds away.
        match value {
            Value::Vec3(vector) => self.stack.push_vector(vector),
            Value::Float(number) => self.stack.push_number(number),
            _ => return self.vm.push_value(self.stack, &value),
        }
        // These own nothing, and dropping would cost a call to find that out.
        std::mem::forget(value);
    }
}
