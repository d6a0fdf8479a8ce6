//! `require`, and the modules that one mod exports to another.

use std::collections::BTreeSet;

use moonlet_level::Text;
use moonlet_sim::{Fault, Handle, Value};

use super::calls::Manner;
use super::raw::{Callback, Outcome, Stack};
use super::{LuaFrame, Vm, tracing};
use crate::declaration::{FromScript, Plain, bad_argument};
use crate::raised::{about, game_has_ended, script_error};
use crate::source::{Language, Source, lua_compiler};

/// Luau never reuses the pages of native code, so only this many later runs of files get any.
const MAX_RECOMPILATIONS: u32 = 100;

/// Which files have had native code.
#[derive(Default)]
pub(super) struct NativeCode {
    files: BTreeSet<String>,
    recompilations: u32,
}

impl NativeCode {
    fn allows(&mut self, file: String) -> bool {
        let is_first = self.files.insert(file);
        self.recompilations = self.recompilations.saturating_add((!is_first).into());
        is_first || self.recompilations <= MAX_RECOMPILATIONS
    }
}

impl Vm {
    /// Has these files run again when they are next asked for.
    pub(crate) fn mark_stale(&self, files: &BTreeSet<Text>) {
        self.classes.mark_stale(files);
        let (stack, top) = (self.machine.stack(), self.machine.stack().top());
        self.push_from_prelude(stack, |prelude| &prelude.stale);
        for file in files {
            stack.push_text(file);
            stack.push_bool(true);
            stack.set(top + 1);
        }
        stack.truncate(top);
    }

    pub(crate) fn exports(&self, source: &Source) -> Result<Vec<(Text, Value)>, Fault> {
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.run);
            stack.push_text(&source.script.file);
        };
        let module =
            self.call(self.manner_of(source), prepare, |stack| Ok(Some(self.machine.pin(stack, 1))))?;
        Ok(module.map(|module| self.fields(&module)).unwrap_or_default())
    }

    pub(crate) fn call_export(
        &self,
        source: &Source,
        function: &str,
        is_method: bool,
        arguments: &[Value],
    ) -> Result<Value, Fault> {
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, |prelude| &prelude.call_export);
            stack.push_text(&source.script.file);
            stack.push_text(function);
            stack.push_bool(is_method);
            arguments.iter().for_each(|argument| self.push_value(stack, argument));
        };
        let result = |stack: Stack| {
            Plain::read(&LuaFrame::new(self, stack), 0).map_err(|fault| about("the result", fault))
        };
        self.call(self.manner_of(source), prepare, |stack| result(stack).map(|Plain(value)| value))
    }

    /// For code of this file that cannot wait. What it allocates is put down to the file.
    pub(super) fn manner_of(&self, source: &Source) -> Manner {
        let files = &mut *self.categories.borrow_mut();
        let index = files.iter().position(|file| *file == source.script.file).unwrap_or_else(|| {
            files.push(source.script.file.clone());
            files.len() - 1
        });
        Manner { category: u8::try_from(index + 1).unwrap_or(0), ..Manner::default() }
    }

    pub(crate) fn memory_by_file(&self) -> Vec<(Text, usize)> {
        let files = self.categories.borrow();
        files
            .iter()
            .zip(1..=u8::MAX)
            .map(|(file, category)| (file.clone(), self.machine.state.bytes_in(category)))
            .collect()
    }
}

pub(super) fn compile(text: &str) -> Result<Vec<u8>, Fault> {
    lua_compiler().compile(text).map_err(|error| script_error(error.to_string()))
}

/// `natives.compile(file, environment, text)`. With no text it is the file's. The console's lines have no file.
pub(super) struct Compile;

impl Callback for Compile {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let file = stack.text(1).unwrap_or_default();
        let text = stack.text(3).or_else(|| Some(vm.library.source_of(&file)?.text.clone()));
        let Some(text) = text else { return vm.raise(stack, script_error(format!("{file} cannot be read"))) };
        match if vm.debugger.is_some() { tracing::compile(&text) } else { compile(&text) } {
            Ok(bytecode) if file.is_empty() => stack.push_chunk("=moonlet", &bytecode, Some(2)),
            Ok(bytecode) => {
                stack.trust_environment(2);
                stack.push_chunk(&format!("@{file}"), &bytecode, Some(2));
                if vm.native_code.borrow_mut().allows(file.clone()) {
                    stack.compile_natively();
                }
                if vm.debugger.is_some() {
                    vm.keep_chunk(stack, &file, text);
                }
            }
            Err(fault) => return vm.raise(stack, fault),
        }
        Outcome::Top
    }
}

/// Gives the file that the one in slot 1 means by the name in slot 2, and whether it runs elsewhere.
pub(super) struct Resolve;

impl Callback for Resolve {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let resolve = || {
            let name = stack.text(2).ok_or_else(|| bad_argument("require: name must be a string"))?;
            let source =
                vm.library.module((vm.package, &stack.text(1).unwrap_or_default()), Language::Lua, &name)?;
            let is_export = source.is_export(&name, vm.package, Language::Lua);
            Ok(Value::List(vec![Value::Text(source.script.file.clone()), Value::Bool(is_export)]))
        };
        vm.finish(stack, resolve())
    }
}

/// Gives the `data` and the names of the `functions` of the exported module in slot 1.
pub(super) struct Exports;

impl Callback for Exports {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let Some(simulation) = vm.simulation.upgrade() else { return Outcome::Nothing };
        let split = |fields: Vec<(Text, Value)>| {
            let (functions, data): (Vec<_>, Vec<_>) =
                fields.into_iter().partition(|(_, it)| matches!(it, Value::Reference(Handle::Function(_))));
            let functions = Value::List(functions.into_iter().map(|(name, _)| Value::Text(name)).collect());
            Value::record([("data", Value::record(data)), ("functions", functions)])
        };
        vm.finish(stack, simulation.scripts().exports(&stack.text(1).unwrap_or_default()).map(split))
    }
}

/// `natives.callExport(file, name, isMethod, ...)`.
pub(super) struct CallExport;

impl Callback for CallExport {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let call = || {
            let simulation = vm.simulation.upgrade().ok_or_else(game_has_ended)?;
            let [file, name] = [1, 2].map(|slot| stack.text(slot).unwrap_or_default());
            simulation.scripts().call_export(
                &file,
                &name,
                stack.is_true(3),
                &vm.plain_arguments(stack, &name, 3)?,
            )
        };
        vm.finish(stack, call())
    }
}
