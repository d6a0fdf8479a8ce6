//! The metamethods that lead from Lua to the API. A member is found by two array look-ups.

use std::collections::BTreeSet;
use std::rc::Rc;

use moonlet_sim::{BehaviorId, Fault, Handle, Value};

use super::raw::{Callback, Machine, Outcome, Pin, Stack};
use super::values::tag_of;
use super::{LuaFrame, Vm};
use crate::copying::check_argument_count;
use crate::declaration::{
    Api, Class, Context, Frame, FromScript, Kind, Native, Plain, Type, bad_argument, display,
};
use crate::raised::about;

/// The three ways in which Luau holds our types, each with its own metatable.
pub(super) const LIGHT: u8 = 0;
pub(super) const VECTOR: u8 = 1;
pub(super) const FLOATS: u8 = 2;

/// Each metamethod, with its symbol and its number of operands.
pub(super) const OPERATORS: [(&str, &str, usize); 5] =
    [("__add", "+", 2), ("__sub", "-", 2), ("__mul", "*", 2), ("__div", "/", 2), ("__unm", "-", 1)];

#[derive(Clone, Default)]
struct Member {
    getter: Option<Rc<Native>>,
    setter: Option<Rc<Native>>,
    method: Option<Rc<Native>>,
}

pub(super) struct Dispatch {
    /// By kind, and then by the atom of the member's name.
    members: Vec<Vec<Member>>,
    /// What Lua can hold as a function value, by number.
    pub(super) natives: Vec<Rc<Native>>,
    /// Sorted, so that a name's place is its atom.
    names: Vec<String>,
    /// A string that was collected would come back without its atom.
    _pins: Vec<Pin>,
}

impl Dispatch {
    pub(super) fn new(api: &Api, machine: &Rc<Machine>) -> Self {
        let members_of = |class: &'_ Class| {
            class
                .properties
                .iter()
                .map(|it| it.getter.clone())
                .chain(class.methods.clone())
                .collect::<Vec<_>>()
        };
        let all: Vec<Rc<Native>> = api.classes.iter().flat_map(members_of).collect();
        let names = Vec::from_iter(all.iter().map(|native| native.name.as_str()).collect::<BTreeSet<_>>());
        let table_of = |class: &Class| {
            let member = |name: &&str| Member {
                getter: class.find_property(name).map(|property| property.getter.clone()),
                setter: class.find_property(name).and_then(|property| property.setter.clone()),
                // Another package's or language's behavior keeps its timers to itself.
                method: class.find_method(name).filter(|_| !class.kind.is_open()).cloned(),
            };
            names.iter().map(member).collect()
        };
        let natives = api
            .classes
            .iter()
            .flat_map(|class| class.constructor.iter().chain(&class.functions).chain(&class.methods));
        Self {
            members: api.classes.iter().map(table_of).collect(),
            natives: natives.cloned().collect(),
            _pins: machine.assign_atoms(&names),
            names: names.into_iter().map(str::to_owned).collect(),
        }
    }

    pub(super) fn number_of(&self, native: &Rc<Native>) -> usize {
        self.natives.iter().position(|known| Rc::ptr_eq(known, native)).unwrap_or_default()
    }

    /// The atom of the key in slot 2.
    #[inline(always)]
    fn key(&self, stack: Stack) -> Option<usize> {
        stack.atom(2).or_else(|| self.find_key(stack))
    }

    /// A few strings, such as "type", have been refused an atom before we can give them one.
    #[cold]
    fn find_key(&self, stack: Stack) -> Option<usize> {
        self.names.binary_search(&stack.text(2)?).ok()
    }

    /// The member with this atom, of the value in slot 1.
    #[inline(always)]
    fn member<const FAMILY: u8>(&self, stack: Stack, atom: Option<usize>) -> Option<&Member> {
        self.members.get(receiver::<FAMILY>(stack)?)?.get(atom?)
    }
}

/// The number of the kind of the value in slot 1.
#[inline(always)]
fn receiver<const FAMILY: u8>(stack: Stack) -> Option<usize> {
    match FAMILY {
        LIGHT => stack.light_tag(1),
        VECTOR => Some(Kind::Vec3 as usize),
        _ => stack.floats_tag(1),
    }
}

impl Vm {
    #[inline(always)]
    fn invoke(&self, native: &Native, mut frame: LuaFrame) -> Outcome {
        let Some(simulation) = self.simulation.upgrade() else { return Outcome::Nothing };
        let context = Context { simulation: &simulation, package: self.package };
        match native.call_from_lua(&context, &mut frame) {
            Ok(()) => frame.outcome(),
            Err(fault) => self.raise(frame.stack(), fault),
        }
    }

    /// Ends a callback with a result or a fault.
    pub(super) fn finish(&self, stack: Stack, result: Result<Value, Fault>) -> Outcome {
        match result {
            Ok(value) => {
                self.push_value(stack, &value);
                Outcome::Top
            }
            Err(fault) => self.raise(stack, fault),
        }
    }

    /// Handles a member that the API lacks: `on_open` serves a proxy, and `fault` any other class.
    #[cold]
    fn miss<const FAMILY: u8>(
        &self,
        stack: Stack,
        on_open: impl FnOnce(&Context, Handle) -> Result<Outcome, Fault>,
        fault: impl FnOnce(&Class) -> Fault,
    ) -> Outcome {
        let kind = receiver::<FAMILY>(stack).and_then(|number| Kind::ALL.get(number));
        let Some((&kind, simulation)) = kind.zip(self.simulation.upgrade()) else { return Outcome::Nothing };
        let context = Context { simulation: &simulation, package: self.package };
        let handle = stack.light(1, tag_of(kind)).and_then(|bits| kind.unpack(bits));
        let outcome = match handle.filter(|_| kind.is_open()) {
            Some(handle) => on_open(&context, handle),
            None => Err(fault(self.library.api.class(kind))),
        };
        outcome.unwrap_or_else(|fault| self.raise(stack, fault))
    }

    /// Calls a proxy's method with what is on the stack from the argument `first` on.
    fn call_proxy(
        &self,
        context: &Context,
        stack: Stack,
        name: &str,
        first: usize,
    ) -> Result<Outcome, Fault> {
        let frame = LuaFrame::new(self, stack);
        let id = BehaviorId::read(&frame, 0)
            .map_err(|_| bad_argument(format!("a method takes a colon: behavior:{name}(…)")))?;
        Ok(self.finish(stack, context.call_method(id, name, &self.plain_arguments(stack, name, first)?)))
    }

    /// Copies of a call's arguments from the one numbered `first` on, which count from 0.
    pub(super) fn plain_arguments(
        &self,
        stack: Stack,
        function: &str,
        first: usize,
    ) -> Result<Vec<Value>, Fault> {
        let (frame, count) = (LuaFrame::new(self, stack), stack.top() as usize);
        check_argument_count(function, count.saturating_sub(first))?;
        let arguments = (first..count).map(|index| Plain::read(&frame, index).map(|it| it.0));
        arguments
            .collect::<Result<_, _>>()
            .map_err(|fault| about(&format!("an argument of {function}"), fault))
    }
}

pub(super) struct Index<const FAMILY: u8>;

impl<const FAMILY: u8> Callback for Index<FAMILY> {
    #[inline]
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        match vm.dispatch.member::<FAMILY>(stack, vm.dispatch.key(stack)) {
            Some(Member { getter: Some(getter), .. }) => vm.invoke(getter, LuaFrame::new(vm, stack)),
            Some(Member { method: Some(method), .. }) => {
                vm.push_from_prelude(stack, |prelude| &prelude.functions);
                stack.push_number(vm.dispatch.number_of(method) as f64 + 1.0);
                stack.get(stack.top() - 1);
                Outcome::Top
            }
            _ => {
                let name = key_name(vm, stack);
                let read = |context: &Context, owner: Handle| {
                    let value = context.scripts().get(context.package, &owner, &name)?;
                    let is_method = |id| context.behavior(id).is_ok_and(|it| it.check_method(&name).is_ok());
                    match owner {
                        Handle::Behavior(id) if value.is_nil() && is_method(id) => {
                            vm.push_bound_method(stack, &name)?
                        }
                        _ => vm.push_value(stack, &value),
                    }
                    Ok(Outcome::Top)
                };
                vm.miss::<FAMILY>(stack, read, |class| class.unknown_member(&name))
            }
        }
    }
}

pub(super) struct NewIndex<const FAMILY: u8>;

impl<const FAMILY: u8> Callback for NewIndex<FAMILY> {
    #[inline]
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        if let Some(Member { setter: Some(setter), .. }) =
            vm.dispatch.member::<FAMILY>(stack, vm.dispatch.key(stack))
        {
            return vm.invoke(setter, LuaFrame::assignment(vm, stack));
        }
        let name = key_name(vm, stack);
        let write = |context: &Context, owner: Handle| {
            let Plain(value) =
                Plain::read(&LuaFrame::assignment(vm, stack), 1).map_err(|fault| about(&name, fault))?;
            context.scripts().set(context.package, &owner, &name, value).map(|()| Outcome::Nothing)
        };
        vm.miss::<FAMILY>(stack, write, |class| class.unwritable_member(&name, ':'))
    }
}

#[cold]
fn key_name(vm: &Vm, stack: Stack) -> String {
    stack.text(2).unwrap_or_else(|| LuaFrame::new(vm, stack).type_name(1))
}

pub(super) struct Method<const FAMILY: u8>;

impl<const FAMILY: u8> Callback for Method<FAMILY> {
    #[inline]
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        if let Some(Member { method: Some(method), .. }) =
            vm.dispatch.member::<FAMILY>(stack, stack.method_atom())
        {
            return vm.invoke(method, LuaFrame::new(vm, stack));
        }
        let name = stack.method_name();
        let call = |context: &Context, _| vm.call_proxy(context, stack, &name, 1);
        vm.miss::<FAMILY>(stack, call, |class| class.unknown_member(&name))
    }
}

/// `natives.call(proxy, name, ...)` of the prelude.
pub(super) struct ProxyCall;

impl Callback for ProxyCall {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let Some(simulation) = vm.simulation.upgrade() else { return Outcome::Nothing };
        let context = Context { simulation: &simulation, package: vm.package };
        let outcome = vm.call_proxy(&context, stack, &stack.text(2).unwrap_or_default(), 2);
        outcome.unwrap_or_else(|fault| vm.raise(stack, fault))
    }
}

/// A function of the API, held as a value.
pub(super) struct Numbered;

impl Callback for Numbered {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        vm.invoke(&vm.dispatch.natives[stack.callback_number()], LuaFrame::new(vm, stack))
    }
}

/// `quat(…)`.
pub(super) struct Construct;

impl Callback for Construct {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        vm.invoke(&vm.dispatch.natives[stack.callback_number()], LuaFrame::construction(vm, stack))
    }
}

pub(super) struct Operator;

impl Callback for Operator {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let (_, symbol, operands) = OPERATORS[stack.callback_number()];
        let frame = LuaFrame::new(vm, stack);
        let fits = |value_type: &Type, slot| match value_type {
            Type::Object(Kind::Vec3) => stack.vector(slot).is_some(),
            Type::Object(kind) => stack.floats_tag(slot) == Some(*kind as usize),
            _ => stack.number(slot).is_some(),
        };
        let class =
            stack.floats_tag(1).or(stack.floats_tag(2)).and_then(|kind| vm.library.api.classes.get(kind));
        let overload = class.into_iter().flat_map(|class| &class.operators).find(|operator| {
            let mut parameters = operator.parameters.iter().zip(1..);
            operator.name == symbol
                && operator.parameters.len() == operands
                && parameters.all(|(it, slot)| fits(&it.value_type, slot))
        });
        match overload {
            Some(operator) => vm.invoke(operator, frame),
            None => {
                let operands: Vec<String> = (0..operands).map(|index| frame.type_name(index)).collect();
                vm.raise(stack, bad_argument(format!("{symbol} does not work on {}", operands.join(" and "))))
            }
        }
    }
}

pub(super) struct Equal;

impl Callback for Equal {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        stack.push_bool(vm.read_value(stack, 1) == vm.read_value(stack, 2));
        Outcome::Top
    }
}

/// `__tostring`.
pub(super) struct Show;

impl Callback for Show {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let service =
            || stack.light_tag(1).and_then(|number| Kind::ALL.get(number)).map_or("", |kind| kind.name());
        match (vm.read_value(stack, 1), vm.simulation.upgrade()) {
            (Ok(value), Some(simulation)) => stack.push_text(&display(&simulation, &value)),
            _ => stack.push_text(service()),
        }
        Outcome::Top
    }
}
