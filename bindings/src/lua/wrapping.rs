//! Calls of a Lua method that a mod has wrapped.

use moonlet_sim::{BehaviorId, Fault, Value};

use super::Vm;
use super::calls::Manner;
use super::raw::{Callback, Outcome, Pin, Slot, Stack};
use crate::originals::Copied;

impl Vm {
    fn copied(&self, stack: Stack, slot: Slot) -> Copied<Pin> {
        (self.read_what_can_be(stack, slot), self.machine.pin(stack, slot))
    }

    /// Calls the method itself, once its wrappers have had their say.
    pub(super) fn call_original(
        &self,
        manner: Manner,
        instance: &Pin,
        name: &str,
        arguments: &[Value],
    ) -> Result<Value, Fault> {
        let find = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.original);
            stack.push_pinned(instance);
            stack.push_text(name);
        };
        let Some(method) = self.call(manner, find, |stack| Ok(Some(self.machine.pin(stack, 1))))? else {
            return Ok(Value::Nil);
        };
        let prepare = |stack: Stack| {
            stack.push_pinned(&method);
            stack.push_pinned(instance);
            for (index, copy) in arguments.iter().enumerate() {
                match self.originals.argument(index, copy) {
                    Some(own) => stack.push_pinned(&own),
                    None => self.push_value(stack, copy),
                }
            }
        };
        self.call(manner, prepare, |stack| {
            let result = self.read_what_can_be(stack, 1);
            let own = (1..=stack.top()).map(|slot| self.machine.pin(stack, slot));
            self.originals.note_results((result.clone(), own.collect()));
            Ok(result)
        })
    }

    /// The instance and the method's name, from slots 1 and 2.
    fn wrapped_method(&self, stack: Stack) -> Option<(BehaviorId, String)> {
        self.handle_of_instance(stack, 1).map(BehaviorId::from_bits).zip(stack.text(2))
    }
}

/// `natives.isWrapped(instance, name)`.
pub(super) struct IsWrapped;

impl Callback for IsWrapped {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let wrapped = vm.wrapped_method(stack).zip(vm.simulation.upgrade());
        stack.push_bool(wrapped.is_some_and(|((id, name), simulation)| simulation.is_wrapped(id, &name)));
        Outcome::Top
    }
}

/// `natives.callWrapped(instance, name, ...)`. Gives a list: the number of results, and then each.
pub(super) struct CallWrapped;

impl Callback for CallWrapped {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let Some(((id, name), simulation)) = vm.wrapped_method(stack).zip(vm.simulation.upgrade()) else {
            return Outcome::Nothing;
        };
        let arguments = (3..=stack.top()).map(|slot| vm.copied(stack, slot)).collect();
        match vm.originals.during(arguments, |copies| simulation.call_wrapped(id, &name, copies)) {
            Ok((_, Some(own))) => {
                vm.push_value(stack, &Value::List(vec![Value::Int(own.len() as i64)]));
                let list = stack.top();
                for (result, position) in own.iter().zip(2..) {
                    stack.push_number(position.into());
                    stack.push_pinned(result);
                    stack.set(list);
                }
                Outcome::Top
            }
            other => vm.finish(stack, other.map(|(result, _)| Value::List(vec![Value::Int(1), result]))),
        }
    }
}
