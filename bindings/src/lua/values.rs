//! Copies values into and out of Lua.

use std::rc::Rc;

use glam::{Quat, Vec2};
use mlua::ffi;
use moonlet_level::Color;
use moonlet_sim::{Fault, Function, Handle, Value};

use super::raw::{Pin, Slot, Stack, Tag};
use super::{Prelude, Vm};
use crate::copying::{Copier, Policy};
use crate::declaration::Kind;

/// Doubles hold whole numbers exactly up to here.
const LARGEST_EXACT_INTEGER: f64 = 9_007_199_254_740_992.0;

#[inline(always)]
pub(super) const fn tag_of(kind: Kind) -> Tag {
    Tag::new(kind as usize)
}

impl Vm {
    pub(super) fn push_from_prelude(&self, stack: Stack, pick: impl FnOnce(&Prelude) -> &Pin) {
        match self.prelude.get() {
            Some(prelude) => stack.push_pinned(pick(prelude)),
            None => stack.push_nil(),
        }
    }

    /// Runs `work` with the value on the main stack. It is given the slot.
    pub(super) fn with_pinned<T>(&self, pin: &Pin, work: impl FnOnce(Stack, Slot) -> T) -> T {
        let (stack, top) = (self.machine.stack(), self.machine.stack().top());
        stack.push_pinned(pin);
        let result = work(stack, top + 1);
        stack.truncate(top);
        result
    }

    pub(super) fn push_value(&self, stack: Stack, value: &Value) {
        let size = |count: usize| count.try_into().unwrap_or(u16::MAX);
        match value {
            Value::Nil => stack.push_nil(),
            Value::Bool(value) => stack.push_bool(*value),
            Value::Int(number) => stack.push_number(*number as f64),
            Value::Float(number) => stack.push_number(*number),
            Value::Text(text) => stack.push_text(text),
            Value::Vec3(vector) => stack.push_vector(*vector),
            Value::Vec2(vector) => stack.push_floats(tag_of(Kind::Vec2), [vector.x, vector.y, 0.0, 0.0]),
            Value::Quat(rotation) => stack.push_floats(tag_of(Kind::Quat), rotation.to_array()),
            Value::Color(color) => stack.push_floats(tag_of(Kind::Color), color.to_array()),
            Value::Reference(handle) => self.push_handle(stack, handle),
            Value::List(items) => {
                let table = stack.push_table(size(items.len()), 0);
                for (item, position) in items.iter().zip(1..) {
                    stack.push_number(position.into());
                    self.push_value(stack, item);
                    stack.set(table);
                }
            }
            Value::Table(entries) => {
                let table = stack.push_table(0, size(entries.len()));
                for (key, value) in entries.iter().filter(|(key, _)| can_be_key(key)) {
                    self.push_value(stack, key);
                    self.push_value(stack, value);
                    stack.set(table);
                }
            }
        }
    }

    fn push_handle(&self, stack: Stack, handle: &Handle) {
        match (handle, Kind::pack(handle)) {
            (Handle::State(package), _) if *package == self.package => {
                self.push_from_prelude(stack, |prelude| &prelude.state);
            }
            // This VM's own behaviors are their instances. Any other stays a handle, as a proxy.
            (Handle::Behavior(_), Some((kind, bits))) => {
                let top = stack.top();
                stack.push_light(tag_of(kind), bits);
                self.push_from_prelude(stack, |prelude| &prelude.instances);
                stack.push_copy(top + 1);
                stack.get(top + 2);
                let instance =
                    (stack.type_of(top + 3) == ffi::LUA_TTABLE).then(|| self.machine.pin(stack, top + 3));
                stack.truncate(if instance.is_some() { top } else { top + 1 });
                instance.inspect(|instance| stack.push_pinned(instance));
            }
            (_, Some((kind, bits))) => stack.push_light(tag_of(kind), bits),
            (Handle::Function(function), _) => match self.own_function(function) {
                Some(function) => stack.push_pinned(function),
                None => stack.push_nil(),
            },
            (_, None) => stack.push_nil(),
        }
    }

    pub(super) fn own_function<'a>(&self, function: &'a Function) -> Option<&'a Pin> {
        function.0.downcast_ref::<Pin>().filter(|pin| pin.belongs_to(&self.machine))
    }

    /// The bits of the behavior whose instance is at `slot`.
    pub(super) fn handle_of_instance(&self, stack: Stack, slot: Slot) -> Option<u64> {
        let top = stack.top();
        if stack.type_of(slot) != ffi::LUA_TTABLE {
            return None;
        }
        self.push_from_prelude(stack, |prelude| &prelude.handles);
        stack.push_copy(slot);
        stack.get(top + 1);
        let bits = stack.light(top + 2, tag_of(Kind::Behavior));
        stack.truncate(top);
        bits
    }

    pub(super) fn read_value(&self, stack: Stack, slot: Slot) -> Result<Value, Fault> {
        self.read(stack, slot, &mut Copier::new(Policy::Refuse))
    }

    /// A copy with nil in place of what cannot be copied.
    pub(super) fn read_what_can_be(&self, stack: Stack, slot: Slot) -> Value {
        self.read(stack, slot, &mut Copier::new(Policy::LeaveOut)).unwrap_or_default()
    }

    pub(super) fn read(&self, stack: Stack, slot: Slot, copier: &mut Copier) -> Result<Value, Fault> {
        let kind_of = |tag: Option<usize>| Kind::ALL.get(tag?).copied();
        let floats = || {
            kind_of(stack.floats_tag(slot)).and_then(|kind| Some((kind, stack.floats(slot, tag_of(kind))?)))
        };
        let handle = |kind: Kind, bits| kind.unpack(bits).map(Value::Reference);
        let value = match stack.type_of(slot) {
            ffi::LUA_TNONE | ffi::LUA_TNIL => Some(Value::Nil),
            ffi::LUA_TBOOLEAN => Some(Value::Bool(stack.is_true(slot))),
            // Lua has one kind of number and Rhai two, and Rhai indexes and counts with integers.
            ffi::LUA_TNUMBER => stack.number(slot).map(|number| {
                let is_whole = number.fract() == 0.0 && number.abs() <= LARGEST_EXACT_INTEGER;
                if is_whole { Value::Int(number as i64) } else { Value::Float(number) }
            }),
            ffi::LUA_TVECTOR => stack.vector(slot).map(Value::Vec3),
            ffi::LUA_TSTRING => match stack.exact_text(slot) {
                Some(Ok(text)) => Some(copier.text(&text)?),
                _ => copier
                    .cannot_copy("must be UTF-8 text, and not other bytes")
                    .map(|_| stack.text(slot).map(|text| Value::Text(text.into())))?,
            },
            ffi::LUA_TUSERDATA => floats().map(|(kind, floats)| match kind {
                Kind::Vec2 => Value::Vec2(Vec2::from_slice(&floats)),
                Kind::Quat => Value::Quat(Quat::from_array(floats)),
                _ => Value::Color(Color::from_array(floats)),
            }),
            ffi::LUA_TLIGHTUSERDATA => {
                kind_of(stack.light_tag(slot)).and_then(|kind| handle(kind, stack.light(slot, tag_of(kind))?))
            }
            ffi::LUA_TFUNCTION => {
                Some(Value::Reference(Handle::Function(Function(Rc::new(self.machine.pin(stack, slot))))))
            }
            ffi::LUA_TTABLE => match self.handle_of_instance(stack, slot) {
                Some(bits) => handle(Kind::Behavior, bits),
                None => Some(self.read_table(stack, slot, copier)?),
            },
            _ => None,
        };
        value.map_or_else(|| copier.cannot_copy("must be plain data or handles"), Ok)
    }

    /// Copies a table, even if it is an instance.
    pub(super) fn read_table(&self, stack: Stack, table: Slot, copier: &mut Copier) -> Result<Value, Fault> {
        copier.nested(Some(stack.address(table)), |copier| {
            let (top, mut cursor, mut entries) = (stack.top(), 0, Vec::new());
            while let Some(next) = stack.push_next_entry(table, cursor) {
                let entry = self
                    .read(stack, top + 1, copier)
                    .and_then(|key| Ok((key, self.read(stack, top + 2, copier)?)));
                stack.truncate(top);
                entries.extend(Some(entry?).filter(|(key, _)| can_be_key(key)));
                cursor = next;
            }
            copier.count(entries.len())?;
            Ok(list_or_table(entries))
        })
    }
}

/// Tables and functions as keys go by their addresses, which a copy does not keep.
fn can_be_key(key: &Value) -> bool {
    match key {
        Value::Bool(_) | Value::Int(_) | Value::Text(_) => true,
        Value::Float(number) => !number.is_nan(),
        Value::Vec3(vector) => !vector.is_nan(),
        Value::Reference(handle) => !matches!(handle, Handle::Function(_)),
        _ => false,
    }
}

/// A table whose keys count up from 1 is a list, even with some nils among them.
fn list_or_table(mut entries: Vec<(Value, Value)>) -> Value {
    let position =
        |key: &Value| if let Value::Int(position @ 1..) = *key { Some(position as usize) } else { None };
    let length = entries.iter().try_fold(0, |length, (key, _)| Some(position(key)?.max(length)));
    match length.filter(|&length| length <= 2 * entries.len() + 8) {
        Some(length) => {
            let mut items = vec![Value::Nil; length];
            for (key, value) in entries {
                items[position(&key).unwrap_or(1) - 1] = value;
            }
            Value::List(items)
        }
        None => {
            entries.sort_by(|(left, _), (right, _)| match (left, right) {
                (Value::Reference(left), Value::Reference(right)) => {
                    Kind::pack(left).map(|it| it.1).cmp(&Kind::pack(right).map(|it| it.1))
                }
                (Value::Reference(_), _) => std::cmp::Ordering::Greater,
                (_, Value::Reference(_)) => std::cmp::Ordering::Less,
                _ => left.as_text().cmp(&right.as_text()),
            });
            Value::Table(entries)
        }
    }
}
