//! Rhai scripts as behaviors.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use moonlet_level::{FieldKind, Text, did_you_mean};
use moonlet_sim::{Action, Behavior, BehaviorId, Call, Entity, Fault, Function, Handle, Hook, Script, Value};
use rhai::{Dynamic, NativeCallContext, Position};

use super::Vm;
use super::class::{Class, arity, exactly};
use super::this::This;
use super::values::{RhaiFunction, read, to_dynamic, to_value, what_can_be_copied};
use super::wrapping::ORIGINAL;
use crate::copying::{Copier, Policy};
use crate::raised::{about, no_such_method, script_error};
use crate::source::{Source, convert};

pub(crate) struct RhaiBehavior {
    vm: Rc<Vm>,
    pub(super) class: Rc<Class>,
    pub(super) this: This,
    /// Whether `this` has gone on to a newer class.
    is_replaced: Cell<bool>,
}

impl Vm {
    pub(crate) fn instantiate(
        self: &Rc<Self>,
        source: &Rc<Source>,
        id: BehaviorId,
        entity: Option<Entity>,
        variables: Vec<(Text, Value)>,
    ) -> Result<Rc<dyn Behavior>, Fault> {
        let class =
            self.classes.or_last_good(&source.script.file, self.class(source), &self.link.simulation)?;
        let behavior = RhaiBehavior {
            vm: self.clone(),
            class,
            this: This::new(id, entity),
            is_replaced: Cell::new(false),
        };
        behavior.counting(|| {
            for (name, value) in &behavior.class.code.defaults {
                behavior.this.set(name, value.flatten_clone());
            }
        });
        for (name, value) in variables {
            behavior.set(&name, value)?;
        }
        // Last, so that the script's own variables are found first.
        if behavior.get("input").is_ok_and(|input| input.is_nil()) {
            behavior.set_input_map()?;
        }
        Ok(Rc::new(behavior))
    }
}

impl RhaiBehavior {
    #[inline]
    pub(super) fn counting<T>(&self, work: impl FnOnce() -> T) -> T {
        self.vm.link.ledger.counting(self.class.account, work)
    }

    /// Gives what `take` makes of the result of `call`, which is counted.
    fn run<T>(
        &self,
        call: impl FnOnce() -> Result<Dynamic, Fault>,
        take: impl FnOnce(&Dynamic) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.counting(|| call().and_then(|result| self.vm.link.ledger.uncounted(|| take(&result))))
    }

    fn set_input_map(&self) -> Result<(), Fault> {
        let map = self
            .vm
            .link
            .simulation
            .upgrade()
            .map(|simulation| simulation.input_map_of(&self.class.source.script));
        self.set("input", map.map_or(Value::Nil, |map| Value::Reference(Handle::InputMap(map))))
    }

    pub(super) fn dynamic(&self, value: &Value) -> Dynamic {
        self.vm.link.simulation.upgrade().map_or(Dynamic::UNIT, |simulation| to_dynamic(&simulation, value))
    }

    fn invoke<T>(
        &self,
        name: &str,
        values: &[Value],
        take: impl FnOnce(&Dynamic) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.check_method(name)?;
        self.run(|| self.call_function(name, name, values.iter().map(|value| self.dynamic(value))), take)
    }

    /// Calls `function` with as many of `values` as the script's `method` takes.
    fn call_function(
        &self,
        function: &str,
        method: &str,
        values: impl ExactSizeIterator<Item = Dynamic>,
    ) -> Result<Dynamic, Fault> {
        let count = arity(&self.class.code.methods[method], values.len());
        let (mut this, mut arguments) = (Dynamic::from(self.this.clone()), exactly(values, count));
        self.class.call(
            &self.vm,
            function,
            &mut [&mut this].into_iter().chain(&mut arguments).collect::<Vec<_>>(),
        )
    }

    fn invoke_original(&self, name: &str, values: &[Value]) -> Result<Value, Fault> {
        self.check_method(name)?;
        let (link, function) = (
            &self.vm.link,
            if self.class.is_intercepted(name) { format!("{name}{ORIGINAL}") } else { name.to_owned() },
        );
        let own = |(index, copy)| {
            link.originals
                .argument(index, copy)
                .map_or_else(|| self.dynamic(copy), |own| Dynamic::clone(&own))
        };
        let note = |result: &Dynamic| {
            let (copy, own) = link.copied(result);
            link.originals.note_results((copy.clone(), vec![own]));
            Ok(copy)
        };
        self.run(|| self.call_function(&function, name, values.iter().enumerate().map(own)), note)
    }

    fn invoke_pointer<T>(
        &self,
        function: &Function,
        values: &[Value],
        take: impl FnOnce(&Dynamic) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let Some((pointer, reach)) =
            function.0.downcast_ref::<RhaiFunction>().and_then(|function| function.as_ref())
        else {
            return Err(script_error("this function belongs to another language or package"));
        };
        let call = || {
            let definitions = reach.lib.iter().flat_map(|module| module.iter_script_fn_info());
            let counts = definitions
                .filter(|(_, _, name, ..)| *name == pointer.fn_name())
                .map(|(_, _, _, count, _)| count);
            // A closure's captured variables come first among its parameters.
            let counts = counts.filter_map(|count| count.checked_sub(pointer.curry().len())).collect();
            let arguments =
                exactly(values.iter().map(|value| self.dynamic(value)), arity(&counts, values.len()));
            let mut reach = reach.clone();
            reach.level = 0;
            let context_in = |engine| {
                NativeCallContext::new_with_all_fields(
                    engine,
                    pointer.fn_name(),
                    None,
                    &reach,
                    Position::NONE,
                )
            };
            // What a module handed over while no debugger was attached cannot be followed.
            let context = Some(context_in(self.vm.running_engine())).filter(|it| it.debugger().is_some());
            let context = context.unwrap_or_else(|| context_in(&self.vm.engine));
            let mut this = Dynamic::from(self.this.clone());
            let result = self
                .vm
                .guarded(&self.class.source, || pointer.call_raw(&context, Some(&mut this), arguments));
            result.map_err(|fault| self.class.place_in(&self.vm, pointer.fn_name(), fault))
        };
        self.run(call, take)
    }
}

/// Each variable's default, as the script's top level and its `@exposed` comments give it.
fn defaults_of(class: &Class) -> BTreeMap<Text, Value> {
    let written =
        class.code.defaults.iter().map(|(name, value)| (name.as_str().into(), what_can_be_copied(value)));
    written.chain(class.source.declared_defaults()).collect()
}

impl Behavior for RhaiBehavior {
    fn has_hook(&self, hook: Hook) -> bool {
        self.class.code.hooks[hook as usize].is_some()
    }

    fn check_method(&self, name: &str) -> Result<(), Fault> {
        if self.class.code.methods.contains_key(name) {
            return Ok(());
        }
        let hint = did_you_mean(name, self.class.code.methods.keys().map(String::as_str));
        Err(no_such_method(&self.class.source.script, name, hint))
    }

    fn update(&self, hook: Hook, dt: f64) -> Result<(), Fault> {
        if self.class.code.hooks[hook as usize] != Some(1) {
            return self.invoke(hook.name(), &[Value::Float(dt)], |_| Ok(()));
        }
        self.counting(|| {
            let arguments = &mut [&mut Dynamic::from(self.this.clone()), &mut dt.into()];
            self.class.call(&self.vm, hook.name(), arguments).map(drop)
        })
    }

    fn call(&self, call: Call) -> Result<Value, Fault> {
        let copy = |result: &Dynamic| to_value(result, None).map_err(|fault| about("the result", fault));
        let ignore = |_: &Dynamic| Ok(Value::Nil);
        match call {
            Call::Method(name, arguments) => self.invoke(name, arguments, copy),
            Call::Hook(hook, arguments) => self.invoke(hook.name(), arguments, ignore),
            Call::Named(name, arguments) => self.invoke(name, arguments, ignore),
            Call::Function(function, arguments) => self.invoke_pointer(function, arguments, ignore),
            Call::Callback(Action::Method(name), arguments) => self.invoke(name, arguments, copy),
            Call::Callback(Action::Function(function), arguments) => {
                self.invoke_pointer(function, arguments, copy)
            }
            Call::Original(name, arguments) => self.invoke_original(name, arguments),
        }
    }

    fn get(&self, name: &str) -> Result<Value, Fault> {
        self.run(
            || Ok(self.this.get(&self.class.name(name))),
            |value| to_value(value, None).map_err(|fault| about(name, fault)),
        )
    }

    /// Lua's 2 is as much a float as an integer, so a variable keeps the kind of number that it has.
    fn set(&self, name: &str, value: Value) -> Result<(), Fault> {
        let declared = self.class.source.exposed(name).map(|field| &field.kind);
        self.counting(|| {
            let name = &self.class.name(name);
            let kind = declared.or_else(|| self.this.get(name).is_float().then_some(&FieldKind::Float));
            let converted = kind.and_then(|kind| convert(kind, &value));
            self.this.set(name, self.dynamic(converted.as_ref().unwrap_or(&value)));
        });
        Ok(())
    }

    fn variables(&self) -> Vec<(Text, Value)> {
        let copier = &mut Copier::new(Policy::LeaveOut);
        let entries = self.this.entries().into_iter();
        let fields = entries
            .map(|(name, value)| (name.as_str().into(), read(&value, None, copier).unwrap_or_default()));
        self.class.source.as_variables(fields.collect())
    }

    fn intercept(&self, method: &str) -> Result<(), Fault> {
        self.counting(|| self.vm.guarded(&self.class.source, || self.class.intercept(&self.vm, method)))
    }

    fn reload(&self, script: &Script, kept: &[Text]) -> Result<Option<Rc<dyn Behavior>>, Fault> {
        let class = self.vm.class(&self.vm.link.library.version(&self.class.source, script))?;
        if Rc::ptr_eq(&class, &self.class) {
            return Ok(None);
        }
        self.is_replaced.set(true);
        let new = Self { vm: self.vm.clone(), class, this: self.this.clone(), is_replaced: Cell::new(false) };
        new.counting(|| new.this.rename(|name| new.class.name(name)));
        let former = defaults_of(&self.class);
        for (name, default) in defaults_of(&new.class).into_iter().filter(|(name, _)| !kept.contains(name)) {
            let (former, now) = (former.get(&name).unwrap_or(&Value::Nil), new.get(&name));
            // A closure cannot be compared, and is code like any other.
            let is_code = matches!(default, Value::Reference(Handle::Function(_)));
            if !is_code && (default.is_like(former) || !now.is_ok_and(|now| now.is_like(former))) {
                continue;
            }
            match new.class.code.defaults.iter().find(|(known, _)| *known == *name) {
                Some((name, value)) if new.class.source.exposed(name).is_none() => {
                    new.counting(|| new.this.set(name, value.flatten_clone()))
                }
                _ => new.set(&name, default)?,
            }
        }
        if matches!(new.get("input"), Ok(Value::Reference(Handle::InputMap(_)))) {
            new.set_input_map()?;
        }
        Ok(Some(Rc::new(new)))
    }
}

impl Drop for RhaiBehavior {
    fn drop(&mut self) {
        if !self.is_replaced.get() {
            self.counting(|| self.this.clear());
        }
    }
}
