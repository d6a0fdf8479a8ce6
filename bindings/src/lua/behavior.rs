//! Lua scripts as behaviors.

use std::cell::Cell;
use std::rc::Rc;

use mlua::ffi;
use moonlet_level::{Text, did_you_mean};
use moonlet_sim::{Action, Behavior, BehaviorId, Call, Entity, Fault, Handle, Hook, Script, Value};

use super::Vm;
use super::calls::{Manner, Paused};
use super::raw::{Pin, Stack};
use super::values::tag_of;
use crate::declaration::Kind;
use crate::raised::{about, no_such_method, script_error, spawns_itself};
use crate::source::Source;

/// A script whose top level has run.
pub(super) struct Class {
    source: Rc<Source>,
    table: Pin,
    /// What the prelude makes instances from.
    template: Pin,
    /// By the hook's number. They are looked up once, which spares each call a table look-up.
    hooks: Vec<Option<Pin>>,
    manner: Manner,
}

struct LuaBehavior {
    vm: Rc<Vm>,
    class: Rc<Class>,
    instance: Pin,
    id: BehaviorId,
    /// A bit for each hook, by its number, that a mod has wrapped.
    intercepted_hooks: Cell<u32>,
    /// Whether the instance has gone on to a newer class.
    is_replaced: Cell<bool>,
}

const _: () = assert!(Hook::ALL.len() <= u32::BITS as usize);

impl Vm {
    pub(crate) fn instantiate(
        self: &Rc<Self>,
        source: &Rc<Source>,
        id: BehaviorId,
        entity: Option<Entity>,
        variables: Vec<(Text, Value)>,
    ) -> Result<Rc<dyn Behavior>, Fault> {
        let class = self.classes.or_last_good(&source.script.file, self.class(source), &self.simulation)?;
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
        let instance = self.call(class.manner, prepare, |stack| Ok(Some(self.machine.pin(stack, 1))))?;
        let instance = instance.ok_or_else(|| script_error("the instance could not be made"))?;
        Ok(Rc::new(LuaBehavior {
            vm: self.clone(),
            class,
            instance,
            id,
            intercepted_hooks: Cell::new(0),
            is_replaced: Cell::new(false),
        }))
    }

    fn class(&self, source: &Rc<Source>) -> Result<Rc<Class>, Fault> {
        let load = || self.load_class(source).map(Rc::new);
        if source.script.is_main() {
            load()
        } else {
            self.classes.get_or_load(&source.script.file, spawns_itself, load)
        }
    }

    fn load_class(&self, source: &Rc<Source>) -> Result<Class, Fault> {
        let (script, manner) = (&source.script, self.manner_of(source));
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.load_class);
            stack.push_text(&script.file);
            let map = self.simulation.upgrade().map(|simulation| simulation.input_map_of(script));
            self.push_value(stack, &map.map_or(Value::Nil, |map| Value::Reference(Handle::InputMap(map))));
            if script.is_main() || script.is_test() {
                stack.push_text(&source.text);
            }
        };
        let pins = |stack: Stack| {
            Ok((stack.type_of(1) == ffi::LUA_TTABLE)
                .then(|| [1, 2].map(|slot| self.machine.pin(stack, slot))))
        };
        let Some([table, template]) = self.call(manner, prepare, pins)? else {
            return Err(Box::new(source.missing_return()));
        };
        let hooks = Hook::ALL
            .iter()
            .map(|hook| self.function_field(&table, hook.name()))
            .collect::<Result<_, _>>()?;
        Ok(Class { source: source.clone(), table, template, hooks, manner })
    }
}

impl LuaBehavior {
    fn method(&self, name: &str) -> Result<Pin, Fault> {
        self.vm.function_field(&self.instance, name)?.ok_or_else(|| {
            let fields = self.vm.fields(&self.class.table);
            let hint = did_you_mean(
                name,
                fields
                    .iter()
                    .filter(|(_, it)| matches!(it, Value::Reference(Handle::Function(_))))
                    .map(|(name, _)| &**name),
            );
            no_such_method(&self.class.source.script, name, hint)
        })
    }

    /// The hook's result through its wrappers, if it has any.
    #[cold]
    fn call_wrapped(&self, hook: Hook, arguments: &[Value]) -> Option<Result<Value, Fault>> {
        let simulation = self.vm.simulation.upgrade().filter(|it| it.is_wrapped(self.id, hook.name()))?;
        let call = |_| simulation.call_wrapped(self.id, hook.name(), arguments.to_vec());
        Some(self.vm.originals.during(Vec::new(), call).map(|(result, _)| result))
    }

    #[inline(always)]
    fn is_intercepted(&self, hook: Hook) -> bool {
        self.intercepted_hooks.get() & 1 << hook as u32 != 0
    }

    fn own_function<'a>(&self, function: &'a moonlet_sim::Function) -> Result<&'a Pin, Fault> {
        self.vm
            .own_function(function)
            .ok_or_else(|| script_error("this function belongs to another language or package"))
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
        if self.is_intercepted(hook)
            && let Some(result) = self.call_wrapped(hook, &[Value::Float(dt)])
        {
            return result.map(drop);
        }
        let prepare = |stack: Stack| {
            stack.push_pinned(function);
            stack.push_pinned(&self.instance);
            stack.push_number(dt);
        };
        self.vm.call(Manner { hook: Some(hook), ..self.class.manner }, prepare, |_| Ok(()))
    }

    fn call(&self, call: Call) -> Result<Value, Fault> {
        let (instance, manner) = (Some(&self.instance), self.class.manner);
        let waiting = Manner { can_wait: true, ..manner };
        match call {
            Call::Hook(hook, arguments) => {
                let Some(function) = &self.class.hooks[hook as usize] else { return Ok(Value::Nil) };
                let wrapped = self.is_intercepted(hook).then(|| self.call_wrapped(hook, arguments)).flatten();
                wrapped.unwrap_or_else(|| self.invoke(function, instance, arguments, manner.for_hook(hook)))
            }
            Call::Method(name, arguments) => self.invoke(&self.method(name)?, instance, arguments, manner),
            Call::Named(name, arguments) => self.invoke(&self.method(name)?, instance, arguments, waiting),
            Call::Function(function, arguments) => match function.0.downcast_ref::<Paused>() {
                Some(paused) => self.vm.resume(paused).map(|()| Value::Nil),
                // A timer passes `self`, so that `self:After(1, self.Close)` works. An updater passes `dt`.
                None => self.invoke(
                    self.own_function(function)?,
                    instance.filter(|_| arguments.is_empty()),
                    arguments,
                    waiting,
                ),
            },
            Call::Callback(Action::Method(name), arguments) => {
                self.invoke(&self.method(name)?, instance, arguments, manner)
            }
            Call::Callback(Action::Function(function), arguments) => {
                self.invoke(self.own_function(function)?, None, arguments, manner)
            }
            Call::Original(name, arguments) => {
                let manner = Hook::named(name).map_or(waiting, |hook| manner.for_hook(hook));
                self.vm.call_original(manner, &self.instance, name, arguments)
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

    fn digest(&self) -> moonlet_sim::Digest {
        self.vm.digest(&self.instance)
    }

    fn intercept(&self, method: &str) -> Result<(), Fault> {
        self.intercepted_hooks.update(|hooks| hooks | Hook::named(method).map_or(0, |hook| 1 << hook as u32));
        let arguments = |stack: Stack| {
            stack.push_pinned(&self.instance);
            stack.push_text(method);
        };
        self.vm.helper(|prelude| &prelude.intercept, arguments).map(drop)
    }

    fn reload(&self, script: &Script, kept: &[Text]) -> Result<Option<Rc<dyn Behavior>>, Fault> {
        let class = self.vm.class(&self.vm.library.version(&self.class.source, script))?;
        if Rc::ptr_eq(&class, &self.class) {
            return Ok(None);
        }
        let prepare = |stack: Stack| {
            self.vm.push_from_prelude(stack, |prelude| &prelude.reload);
            [&self.instance, &self.class.template, &class.template]
                .into_iter()
                .for_each(|pin| stack.push_pinned(pin));
            kept.iter().for_each(|name| stack.push_text(name));
        };
        self.vm.call(class.manner, prepare, |_| Ok(()))?;
        self.is_replaced.set(true);
        let (vm, instance, intercepted_hooks) =
            (self.vm.clone(), self.instance.clone(), self.intercepted_hooks.clone());
        Ok(Some(Rc::new(Self {
            vm,
            class,
            instance,
            id: self.id,
            intercepted_hooks,
            is_replaced: Cell::new(false),
        })))
    }
}

impl Drop for LuaBehavior {
    fn drop(&mut self) {
        if self.is_replaced.get() {
            return;
        }
        let (stack, top) = (self.vm.machine.stack(), self.vm.machine.stack().top());
        self.vm.push_from_prelude(stack, |prelude| &prelude.instances);
        stack.push_light(tag_of(Kind::Behavior), self.id.to_bits());
        stack.push_nil();
        stack.set(top + 1);
        stack.truncate(top);
    }
}
