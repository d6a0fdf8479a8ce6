//! Lua scripts as behaviors.

use std::rc::Rc;

use mlua::ffi;
use moonlet_level::{Text, did_you_mean};
use moonlet_sim::{Behavior, BehaviorId, Call, Entity, Fault, Handle, Hook, Value};

use super::Vm;
use super::calls::{Manner, Paused};
use super::raw::{Pin, Stack};
use super::values::tag_of;
use crate::copying::{Copier, Policy};
use crate::declaration::Kind;
use crate::raised::{about, no_such_method, script_error};
use crate::source::Source;

/// A script whose top level has run.
pub(super) struct Class {
    source: Rc<Source>,
    table: Pin,
    /// What the prelude makes instances from.
    template: Pin,
    /// By the hook's number. They are looked up once, which spares each call a table look-up.
    hooks: Vec<Option<Pin>>,
}

struct LuaBehavior {
    vm: Rc<Vm>,
    class: Rc<Class>,
    instance: Pin,
    id: BehaviorId,
}

impl Vm {
    pub(crate) fn instantiate(
        self: &Rc<Self>,
        source: &Rc<Source>,
        id: BehaviorId,
        entity: Option<Entity>,
        variables: Vec<(Text, Value)>,
    ) -> Result<Rc<dyn Behavior>, Fault> {
        let class = self.class(source)?;
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.instantiate);
            stack.push_pinned(&class.template);
            stack.push_light(tag_of(Kind::Behavior), id.to_bits());
            self.push_value(
                stack,
                &entity.map_or(Value::Nil, |entity| Value::Reference(Handle::Entity(entity))),
            );
            for (name, value) in &variables {
                stack.push_text(name);
                self.push_value(stack, value);
            }
        };
        let instance = self.call(Manner::default(), prepare, |stack| Ok(Some(self.machine.pin(stack, 1))))?;
        let instance = instance.ok_or_else(|| script_error("the instance could not be made"))?;
        Ok(Rc::new(LuaBehavior { vm: self.clone(), class, instance, id }))
    }

    fn class(&self, source: &Rc<Source>) -> Result<Rc<Class>, Fault> {
        let path = &source.script.path;
        if let Some(class) = self.classes.borrow().get(path) {
            return class.clone();
        }
        let class = self.load_class(source).map(Rc::new);
        self.classes.borrow_mut().insert(path.clone(), class.clone());
        class
    }

    fn load_class(&self, source: &Rc<Source>) -> Result<Class, Fault> {
        let path = source.script.path.as_str();
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.load_class);
            stack.push_text(path);
            let map = self.simulation.upgrade().map(|simulation| simulation.input_map_of(&source.script));
            self.push_value(stack, &map.map_or(Value::Nil, |map| Value::Reference(Handle::InputMap(map))));
        };
        let pins = |stack: Stack| {
            Ok((stack.type_of(1) == ffi::LUA_TTABLE)
                .then(|| [1, 2].map(|slot| self.machine.pin(stack, slot))))
        };
        let Some([table, template]) = self.call(Manner::default(), prepare, pins)? else {
            return Err(Box::new(source.missing_return()));
        };
        let hooks = Hook::ALL
            .iter()
            .map(|hook| self.function_field(&table, hook.name()))
            .collect::<Result<_, _>>()?;
        Ok(Class { source: source.clone(), table, template, hooks })
    }

    /// The function that `owner[name]` gives, inherited or not.
    fn function_field(&self, owner: &Pin, name: &str) -> Result<Option<Pin>, Fault> {
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.get);
            stack.push_pinned(owner);
            stack.push_text(name);
        };
        let pin =
            |stack: Stack| Ok((stack.type_of(1) == ffi::LUA_TFUNCTION).then(|| self.machine.pin(stack, 1)));
        self.call(Manner::default(), prepare, pin)
    }

    fn read_field(&self, owner: &Pin, name: &str) -> Result<Value, Fault> {
        let arguments = |stack: Stack| {
            stack.push_pinned(owner);
            stack.push_text(name);
        };
        match self.helper(|prelude| &prelude.get, arguments) {
            Ok(Value::Reference(Handle::Function(_))) => Ok(Value::Nil),
            other => other.map_err(|fault| about(name, fault)),
        }
    }

    fn write_field(&self, owner: &Pin, name: &str, value: &Value) -> Result<(), Fault> {
        let arguments = |stack: Stack| {
            stack.push_pinned(owner);
            stack.push_text(name);
            self.push_value(stack, value);
        };
        self.helper(|prelude| &prelude.set, arguments).map(drop)
    }

    /// Copies of a table's own fields, functions among them.
    fn fields(&self, owner: &Pin) -> Vec<(Text, Value)> {
        let (stack, top) = (self.machine.stack(), self.machine.stack().top());
        stack.push_pinned(owner);
        let table = self.read_table(stack, top + 1, &mut Copier::new(Policy::LeaveOut)).unwrap_or_default();
        stack.truncate(top);
        table.fields().map(|(name, value)| (name.clone(), value.clone())).collect()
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

impl LuaBehavior {
    fn method(&self, name: &str) -> Result<Pin, Fault> {
        self.vm.function_field(&self.instance, name)?.ok_or_else(|| {
            let fields = self.vm.fields(&self.class.table);
            let hint = did_you_mean(name, fields.iter().map(|(name, _)| &**name));
            no_such_method(&self.class.source.script, name, hint)
        })
    }

    /// Calls `function(self, …)`, or with no `instance` just `function(…)`.
    fn invoke(
        &self,
        function: &Pin,
        instance: Option<&Pin>,
        arguments: &[Value],
        manner: Manner,
    ) -> Result<Value, Fault> {
        let prepare = |stack: Stack| {
            [Some(function), instance].into_iter().flatten().for_each(|pin| stack.push_pinned(pin));
            arguments.iter().for_each(|argument| self.vm.push_value(stack, argument));
        };
        // Only a call through a proxy has a use for the result, and only that cannot wait.
        let wants_result = !manner.can_wait && manner.hook.is_none();
        let result = |stack: Stack| if wants_result { self.vm.read_value(stack, 1) } else { Ok(Value::Nil) };
        self.vm.call(manner, prepare, |stack| result(stack).map_err(|fault| about("the result", fault)))
    }
}

impl Behavior for LuaBehavior {
    fn has_hook(&self, hook: Hook) -> bool {
        self.class.hooks[hook as usize].is_some()
    }

    fn check_method(&self, name: &str) -> Result<(), Fault> {
        self.method(name).map(drop)
    }

    fn update(&self, hook: Hook, dt: f64) -> Result<(), Fault> {
        let Some(function) = &self.class.hooks[hook as usize] else { return Ok(()) };
        let prepare = |stack: Stack| {
            stack.push_pinned(function);
            stack.push_pinned(&self.instance);
            stack.push_number(dt);
        };
        self.vm.call(Manner { hook: Some(hook), can_wait: false }, prepare, |_| Ok(()))
    }

    fn call(&self, call: Call) -> Result<Value, Fault> {
        let (instance, waiting) = (Some(&self.instance), Manner { hook: None, can_wait: true });
        match call {
            Call::Hook(hook, arguments) => match &self.class.hooks[hook as usize] {
                Some(function) => self.invoke(function, instance, arguments, Manner::of_hook(hook)),
                None => Ok(Value::Nil),
            },
            Call::Method(name, arguments) => {
                self.invoke(&self.method(name)?, instance, arguments, Manner::default())
            }
            Call::Named(name, arguments) => self.invoke(&self.method(name)?, instance, arguments, waiting),
            Call::Function(function, arguments) => {
                match (self.vm.own_function(function), function.0.downcast_ref::<Paused>()) {
                    // A timer passes `self`, so that `self:After(1, self.Close)` works. An updater passes `dt`.
                    (Some(function), _) => {
                        self.invoke(function, instance.filter(|_| arguments.is_empty()), arguments, waiting)
                    }
                    (_, Some(paused)) => self.vm.resume(paused).map(|()| Value::Nil),
                    _ => Err(script_error("this function belongs to another language or package")),
                }
            }
        }
    }

    fn get(&self, name: &str) -> Result<Value, Fault> {
        self.vm.read_field(&self.instance, name)
    }

    fn set(&self, name: &str, value: Value) -> Result<(), Fault> {
        self.vm.write_field(&self.instance, name, &value)
    }

    fn variables(&self) -> Vec<(Text, Value)> {
        self.class.source.as_variables(self.vm.fields(&self.instance))
    }
}

impl Drop for LuaBehavior {
    fn drop(&mut self) {
        let (stack, top) = (self.vm.machine.stack(), self.vm.machine.stack().top());
        self.vm.push_from_prelude(stack, |prelude| &prelude.instances);
        stack.push_light(tag_of(Kind::Behavior), self.id.to_bits());
        stack.push_nil();
        stack.set(top + 1);
        stack.truncate(top);
    }
}
