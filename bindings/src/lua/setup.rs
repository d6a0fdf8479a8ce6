//! Builds a VM: the sandbox, the API's globals and metatables, and the prelude.

use std::rc::Rc;

use glam::Vec3;
use moonlet_sim::Fault;

use super::budgets::{GUARDED, Guard};
use super::dispatch::{self, Dispatch, Index, Method, NewIndex, Numbered, Operator, Show};
use super::raw::{Callback, Machine, Outcome, Pin, Slot, Stack};
use super::repeating::CheckOrder;
use super::values::tag_of;
use super::{Prelude, Vm, modules, wrapping};
use crate::declaration::{Class, Kind, Native, Style};
use crate::host::Surroundings;
use crate::raised::script_error;

/// These read the collector or undo the sandbox. `os` and whatever loads code are never opened.
const REMOVED_GLOBALS: [&str; 4] = ["gcinfo", "getfenv", "newproxy", "setfenv"];

/// Where the globals and the list of the API's functions are on the main stack, while it is built.
const GLOBALS: Slot = 1;
const FUNCTIONS: Slot = 2;

impl Vm {
    pub(crate) fn new(
        Surroundings { simulation, library, package, watchdog, memory, debugger }: Surroundings,
    ) -> Result<Rc<Self>, Fault> {
        let machine =
            Machine::new(memory).ok_or_else(|| script_error("there is not enough memory for Lua"))?;
        watchdog.add(&machine.state.heap.bell);
        let vm = Rc::new_cyclic(|itself| Self {
            dispatch: Dispatch::new(&library.api, &machine),
            machine,
            simulation,
            library,
            package,
            meter: watchdog.meter.clone(),
            prelude: Default::default(),
            idle_threads: Default::default(),
            running: Default::default(),
            raised: Default::default(),
            turns_left: Default::default(),
            classes: Default::default(),
            originals: Default::default(),
            categories: Default::default(),
            native_code: Default::default(),
            repeating: Default::default(),
            itself: itself.clone(),
            debugger,
            chunks: Default::default(),
        });
        vm.machine.state.belong_to(&vm);
        let stack = vm.machine.stack();
        vm.install_globals(stack);
        let _ = vm.prelude.set(vm.run_prelude(stack)?);
        stack.truncate(0);
        vm.machine.state.freeze();
        if vm.meter.is_counting() {
            vm.machine.state.heap.bell.ring();
        }
        vm.debugger.iter().for_each(|debugger| debugger.add_lua(&vm));
        Ok(vm)
    }

    fn install_globals(&self, stack: Stack) {
        stack.push_globals();
        stack.push_table(0, 0);
        for number in 0..self.dispatch.natives.len() {
            stack.push_number(number as f64 + 1.0);
            stack.push_callback::<Numbered>(number);
            stack.set(FUNCTIONS);
        }
        for name in REMOVED_GLOBALS {
            stack.set_field(GLOBALS, name, || stack.push_nil());
        }
        stack.push_light(tag_of(Kind::Entity), 0);
        self.push_metatable::<{ dispatch::LIGHT }>(stack);
        stack.set_metatable(FUNCTIONS + 1);
        for class in &self.library.api.classes {
            stack.truncate(FUNCTIONS);
            self.install_type(stack, class.kind);
            match class.kind.style() {
                Style::Handle => {}
                Style::Service => {
                    stack.set_field(GLOBALS, class.kind.name(), || stack.push_light(tag_of(class.kind), 0))
                }
                Style::Value | Style::Library => self.install_library(stack, class),
            }
        }
        for (number, (library, name)) in GUARDED.into_iter().enumerate() {
            let (library, key) = (stack.push_field(GLOBALS, library), name.to_string_lossy());
            let guarded = stack.push_field(library, &key);
            stack.set_field(library, &key, || stack.push_guard::<Guard>(number, (guarded, name)));
        }
        stack.truncate(FUNCTIONS);
    }

    fn set_function(&self, stack: Stack, table: Slot, native: &Rc<Native>) {
        stack.set_field(table, &native.name, || {
            stack.push_number(self.dispatch.number_of(native) as f64 + 1.0);
            stack.get(FUNCTIONS);
        });
    }

    fn push_metatable<const FAMILY: u8>(&self, stack: Stack) -> Slot {
        let metatable = push_hidden_metatable(stack);
        set_callback::<Index<FAMILY>>(stack, metatable, "__index", 0);
        set_callback::<NewIndex<FAMILY>>(stack, metatable, "__newindex", 0);
        set_callback::<Method<FAMILY>>(stack, metatable, "__namecall", 0);
        set_callback::<Show>(stack, metatable, "__tostring", 0);
        metatable
    }

    fn install_type(&self, stack: Stack, kind: Kind) {
        match kind.style() {
            Style::Value if kind == Kind::Vec3 => {
                stack.push_vector(Vec3::ZERO);
                let sample = self.push_metatable::<{ dispatch::VECTOR }>(stack) - 1;
                stack.set_metatable(sample);
            }
            Style::Value => {
                let metatable = self.push_metatable::<{ dispatch::FLOATS }>(stack);
                stack.set_field(metatable, "__type", || stack.push_text(kind.name()));
                for (number, (name, ..)) in dispatch::OPERATORS.iter().enumerate() {
                    set_callback::<Operator>(stack, metatable, name, number);
                }
                set_callback::<dispatch::Equal>(stack, metatable, "__eq", 0);
                stack.set_floats_metatable(tag_of(kind));
            }
            Style::Handle | Style::Service => self.machine.name_light(tag_of(kind), kind.name()),
            Style::Library => {}
        }
    }

    fn install_library(&self, stack: Stack, class: &Class) {
        let own = stack.push_field(GLOBALS, class.kind.name());
        let library = if stack.is_true(own) { own } else { stack.push_table(0, 0) };
        class.library_functions().for_each(|function| self.set_function(stack, library, function));
        for constant in &class.constants {
            stack.set_field(library, constant.name, || self.push_value(stack, &constant.value));
        }
        if let Some(constructor) = &class.constructor {
            let metatable = push_hidden_metatable(stack);
            set_callback::<dispatch::Construct>(
                stack,
                metatable,
                "__call",
                self.dispatch.number_of(constructor),
            );
            set_callback::<Missing>(stack, metatable, "__index", class.kind as usize);
            stack.set_metatable(library);
        }
        stack.set_field(GLOBALS, class.kind.name(), || stack.push_copy(library));
    }

    fn push_natives(&self, stack: Stack) -> Slot {
        let (natives, methods) = (stack.push_table(0, 0), stack.push_table(0, 0));
        set_callback::<Print>(stack, natives, "print", 0);
        set_callback::<Raise>(stack, natives, "raise", 0);
        if self.meter.is_counting() {
            set_callback::<CheckOrder>(stack, natives, "checkOrder", 0);
        }
        set_callback::<dispatch::ProxyCall>(stack, natives, "call", 0);
        set_callback::<modules::Compile>(stack, natives, "compile", 0);
        set_callback::<modules::Resolve>(stack, natives, "resolve", 0);
        set_callback::<modules::Exports>(stack, natives, "exports", 0);
        set_callback::<modules::CallExport>(stack, natives, "callExport", 0);
        set_callback::<wrapping::IsWrapped>(stack, natives, "isWrapped", 0);
        set_callback::<wrapping::CallWrapped>(stack, natives, "callWrapped", 0);
        self.library
            .api
            .class(Kind::Behavior)
            .methods
            .iter()
            .for_each(|method| self.set_function(stack, methods, method));
        stack.set_field(natives, "behaviorMethods", || stack.push_copy(methods));
        stack.set_field(natives, "functions", || stack.push_copy(FUNCTIONS));
        natives
    }

    fn run_prelude(&self, stack: Stack) -> Result<Prelude, Fault> {
        let (globals, natives) =
            (self.machine.pin(stack, GLOBALS), self.machine.pin(stack, self.push_natives(stack)));
        let run_as = |text: &str, argument: &Pin, is_native: bool| {
            let bytecode = modules::compile(text)?;
            let prepare = |stack: Stack| {
                stack.push_chunk("=moonlet", &bytecode, None);
                if is_native {
                    stack.compile_natively();
                }
                stack.push_pinned(&natives);
                stack.push_pinned(argument);
            };
            let result =
                self.call(Default::default(), prepare, |stack| Ok(Some(self.machine.pin(stack, 1))))?;
            result.ok_or_else(|| script_error("the prelude is incomplete"))
        };
        let run = |text: &str, argument: &Pin| run_as(text, argument, true);
        let describe = run(include_str!("text.luau"), &globals)?;
        let prelude = run(include_str!("prelude.luau"), &run(include_str!("modules.luau"), &globals)?)?;
        // Making native code is most of a VM's start, so this gets its own when a save first needs it.
        stack.push_pinned(&run_as(include_str!("saves.luau"), &prelude, false)?);
        let prelude = stack.top();
        let pin = |name: &str| self.machine.pin(stack, stack.push_field(prelude, name));
        Ok(Prelude {
            describe,
            instances: pin("instances"),
            handles: pin("handles"),
            state: pin("state"),
            functions: pin("functions"),
            load_class: pin("loadClass"),
            instantiate: pin("instantiate"),
            get: pin("get"),
            set: pin("set"),
            bind: pin("bind"),
            stale: pin("stale"),
            run: pin("run"),
            reload: pin("reload"),
            original: pin("original"),
            intercept: pin("intercept"),
            call_export: pin("callExport"),
            evaluate: pin("evaluate"),
            evaluate_among: pin("evaluateAmong"),
            less: pin("less"),
            save: pin("save"),
            require_all: pin("requireAll"),
            restore: pin("restore"),
        })
    }
}

fn set_callback<C: Callback>(stack: Stack, table: Slot, name: &str, number: usize) {
    stack.set_field(table, name, || stack.push_callback::<C>(number));
}

/// One that `getmetatable` does not give away.
fn push_hidden_metatable(stack: Stack) -> Slot {
    let metatable = stack.push_table(0, 0);
    stack.set_field(metatable, "__metatable", || stack.push_bool(false));
    metatable
}

struct Print;

impl Callback for Print {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let printed =
            vm.simulation.upgrade().map(|simulation| simulation.print(&stack.text(1).unwrap_or_default()));
        if let Some(Err(fault)) = printed { vm.raise(stack, fault) } else { Outcome::Nothing }
    }
}

struct Raise;

impl Callback for Raise {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        vm.raise(stack, script_error(stack.text(1).unwrap_or_default()))
    }
}

/// `vec3.Lenght`.
struct Missing;

impl Callback for Missing {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let class = vm.library.api.class(Kind::ALL[stack.callback_number()]);
        vm.raise(stack, class.unknown_member(&stack.text(2).unwrap_or_default()))
    }
}
