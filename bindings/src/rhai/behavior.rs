//! Rhai scripts as behaviors.

use std::rc::Rc;

use moonlet_level::{FieldKind, Text, did_you_mean};
use moonlet_sim::{Behavior, BehaviorId, Call, Entity, Fault, Handle, Hook, Value};
use rhai::{Dynamic, NativeCallContext, Position};

use super::Vm;
use super::class::{Class, arity};
use super::this::This;
use super::values::{RhaiFunction, read, to_dynamic, to_value};
use crate::copying::{Copier, Policy};
use crate::raised::{about, no_such_method, script_error};
use crate::source::{Source, convert};

struct RhaiBehavior {
    vm: Rc<Vm>,
    class: Rc<Class>,
    this: This,
}

impl Vm {
    pub(crate) fn instantiate(
        self: &Rc<Self>,
        source: &Rc<Source>,
        id: BehaviorId,
        entity: Option<Entity>,
        variables: Vec<(Text, Value)>,
    ) -> Result<Rc<dyn Behavior>, Fault> {
        let behavior =
            RhaiBehavior { vm: self.clone(), class: self.class(source)?, this: This::new(id, entity) };
        for (name, value) in &behavior.class.defaults {
            behavior.this.set(name, value.flatten_clone());
        }
        for (name, value) in variables {
            behavior.set(&name, value)?;
        }
        // Last, so that the script's own variables are found first.
        let name = behavior.class.name("input");
        if let Some(simulation) =
            self.link.simulation.upgrade().filter(|_| behavior.this.get(&name).is_unit())
        {
            let map = Handle::InputMap(simulation.input_map_of(&source.script));
            behavior.this.set(&name, to_dynamic(&simulation, Value::Reference(map)));
        }
        Ok(Rc::new(behavior))
    }
}

impl RhaiBehavior {
    /// Exactly `count` arguments: the first of `values`, and then units.
    fn arguments(&self, values: &[Value], count: usize) -> Vec<Dynamic> {
        let given = values.iter().map(|value| self.dynamic(value.clone()));
        given.chain(std::iter::repeat(Dynamic::UNIT)).take(count).collect()
    }

    fn dynamic(&self, value: Value) -> Dynamic {
        self.vm.link.simulation.upgrade().map_or(Dynamic::UNIT, |simulation| to_dynamic(&simulation, value))
    }

    fn invoke(&self, name: &str, values: &[Value]) -> Result<Dynamic, Fault> {
        self.check_method(name)?;
        let mut arguments = self.arguments(values, arity(&self.class.methods[name], values.len()));
        let mut this = Dynamic::from(self.this.clone());
        self.class.call(
            &self.vm,
            name,
            &mut [&mut this].into_iter().chain(&mut arguments).collect::<Vec<_>>(),
        )
    }

    fn invoke_pointer(
        &self,
        RhaiFunction { pointer, reach }: &RhaiFunction,
        values: &[Value],
    ) -> Result<Dynamic, Fault> {
        let definitions = reach.lib.iter().flat_map(|module| module.iter_script_fn_info());
        let counts = definitions
            .filter(|(_, _, name, ..)| *name == pointer.fn_name())
            .map(|(_, _, _, count, _)| count);
        // A closure's captured variables come first among its parameters.
        let counts = counts.filter_map(|count| count.checked_sub(pointer.curry().len())).collect();
        let arguments = self.arguments(values, arity(&counts, values.len()));
        let mut reach = reach.clone();
        reach.level = 0;
        let context = NativeCallContext::new_with_all_fields(
            &self.vm.engine,
            pointer.fn_name(),
            None,
            &reach,
            Position::NONE,
        );
        let mut this = Dynamic::from(self.this.clone());
        self.vm.guarded(&self.class.source, || pointer.call_raw(&context, Some(&mut this), arguments))
    }
}

impl Behavior for RhaiBehavior {
    fn has_hook(&self, hook: Hook) -> bool {
        self.class.hooks[hook as usize].is_some()
    }

    fn check_method(&self, name: &str) -> Result<(), Fault> {
        if self.class.methods.contains_key(name) {
            return Ok(());
        }
        let hint = did_you_mean(name, self.class.methods.keys().map(String::as_str));
        Err(no_such_method(&self.class.source.script, name, hint))
    }

    fn update(&self, hook: Hook, dt: f64) -> Result<(), Fault> {
        if self.class.hooks[hook as usize] != Some(1) {
            return self.invoke(hook.name(), &[Value::Float(dt)]).map(drop);
        }
        let arguments = &mut [&mut Dynamic::from(self.this.clone()), &mut dt.into()];
        self.class.call(&self.vm, hook.name(), arguments).map(drop)
    }

    fn call(&self, call: Call) -> Result<Value, Fault> {
        let ignored = match call {
            Call::Method(name, arguments) => {
                return to_value(&self.invoke(name, arguments)?, None)
                    .map_err(|fault| about("the result", fault));
            }
            Call::Hook(hook, arguments) => self.invoke(hook.name(), arguments),
            Call::Named(name, arguments) => self.invoke(name, arguments),
            Call::Function(function, arguments) => match function.0.downcast_ref() {
                Some(function) => self.invoke_pointer(function, arguments),
                None => Err(script_error("this function belongs to another language or package")),
            },
        };
        ignored.map(|_| Value::Nil)
    }

    fn get(&self, name: &str) -> Result<Value, Fault> {
        to_value(&self.this.get(&self.class.name(name)), None).map_err(|fault| about(name, fault))
    }

    /// Lua's 2 is as much a float as an integer, so a variable keeps the kind of number that it has.
    fn set(&self, name: &str, value: Value) -> Result<(), Fault> {
        let declared = self.class.source.exposed(name).map(|field| &field.kind);
        let name = &self.class.name(name);
        let kind = declared.or_else(|| self.this.get(name).is_float().then_some(&FieldKind::Float));
        let value = kind.and_then(|kind| convert(kind, &value)).unwrap_or(value);
        self.this.set(name, self.dynamic(value));
        Ok(())
    }

    fn variables(&self) -> Vec<(Text, Value)> {
        let copier = &mut Copier::new(Policy::LeaveOut);
        let entries = self.this.entries().into_iter();
        let fields = entries
            .map(|(name, value)| (name.as_str().into(), read(&value, None, copier).unwrap_or_default()));
        self.class.source.as_variables(fields.collect())
    }
}

impl Drop for RhaiBehavior {
    fn drop(&mut self) {
        self.this.clear();
    }
}
