//! Builds a VM: the sandbox, the API's globals and metatables, and the prelude.

use std::rc::{Rc, Weak};

use mlua::{Function, LightUserData, Lua, LuaOptions, StdLib, Table};
use moonlet_sim::{Simulation, Value};

use super::dispatch::{self, Dispatch, Index, Method, NewIndex, Numbered, Operator, Show};
use super::raw::{Callback, Machine, Outcome, Pin, Stack};
use super::values::tag_of;
use super::{Prelude, Vm};
use crate::declaration::{Class, Kind, Style, bad_argument};
use crate::source::{Language, Library, lua_compiler};

/// These read the clock or the collector, load code, or undo the sandbox. `os` is never opened.
const REMOVED_GLOBALS: [&str; 7] =
    ["collectgarbage", "gcinfo", "getfenv", "loadstring", "newproxy", "require", "setfenv"];

impl Vm {
    pub(crate) fn new(simulation: Weak<Simulation>, library: Rc<Library>) -> mlua::Result<Rc<Self>> {
        let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT;
        let libraries = libraries | StdLib::MATH | StdLib::BUFFER | StdLib::VECTOR | StdLib::DEBUG;
        let machine = Machine::new(Lua::new_with(libraries, LuaOptions::default())?);
        machine.lua.set_compiler(lua_compiler());
        let vm = Rc::new(Self {
            dispatch: Dispatch::new(&library.api, &machine),
            machine,
            simulation,
            library,
            prelude: Default::default(),
            idle_threads: Default::default(),
            running: Default::default(),
            raised: Default::default(),
            classes: Default::default(),
        });
        let lua = &vm.machine.lua;
        for name in REMOVED_GLOBALS {
            lua.globals().raw_remove(name)?;
        }
        let functions = (0..vm.dispatch.natives.len()).map(|number| vm.callback::<Numbered>(number));
        let functions = lua.create_sequence_from(functions.collect::<mlua::Result<Vec<_>>>()?)?;
        lua.set_type_metatable::<LightUserData>(Some(vm.metatable::<{ dispatch::LIGHT }>()?));
        for class in &vm.library.api.classes {
            vm.install_type(class.kind)?;
        }
        for class in vm.library.api.classes.iter().filter(|class| class.kind.style() != Style::Handle) {
            vm.install_global(class, &functions)?;
        }
        let prelude = vm.run_prelude(functions)?;
        let _ = vm.prelude.set(prelude);
        lua.sandbox(true)?;
        Ok(vm)
    }

    fn callback<C: Callback>(self: &Rc<Self>, number: usize) -> mlua::Result<Function> {
        self.machine.with((), |stack| stack.push_callback::<C>(self, number))
    }

    fn metatable<const FAMILY: u8>(self: &Rc<Self>) -> mlua::Result<Table> {
        let metatable = self.machine.lua.create_table_from([
            ("__index", self.callback::<Index<FAMILY>>(0)?),
            ("__newindex", self.callback::<NewIndex<FAMILY>>(0)?),
            ("__namecall", self.callback::<Method<FAMILY>>(0)?),
            ("__tostring", self.callback::<Show>(0)?),
        ])?;
        metatable.raw_set("__metatable", false)?;
        Ok(metatable)
    }

    fn install_type(self: &Rc<Self>, kind: Kind) -> mlua::Result<()> {
        match kind.style() {
            Style::Value if kind == Kind::Vec3 => {
                self.machine
                    .lua
                    .set_type_metatable::<mlua::Vector>(Some(self.metatable::<{ dispatch::VECTOR }>()?));
            }
            Style::Value => {
                let metatable = self.metatable::<{ dispatch::FLOATS }>()?;
                metatable.raw_set("__type", kind.name())?;
                for (number, (name, ..)) in dispatch::OPERATORS.iter().enumerate() {
                    metatable.raw_set(*name, self.callback::<Operator>(number)?)?;
                }
                metatable.raw_set("__eq", self.callback::<dispatch::Equal>(0)?)?;
                self.machine.set_floats_metatable(tag_of(kind), metatable)?;
            }
            Style::Handle | Style::Service => self.machine.name_light(tag_of(kind), kind.name()),
            Style::Library => {}
        }
        Ok(())
    }

    fn install_global(self: &Rc<Self>, class: &Class, functions: &Table) -> mlua::Result<()> {
        let (lua, name) = (&self.machine.lua, class.kind.name());
        if class.kind.style() == Style::Service {
            // `mlua` would drop the tag, so the value never passes through it.
            return self.machine.with(lua.globals(), |stack| {
                stack.push_text(name);
                stack.push_light(tag_of(class.kind), 0);
                stack.set(1);
            });
        }
        let library = lua.globals().raw_get::<Option<Table>>(name)?.map_or_else(|| lua.create_table(), Ok)?;
        for function in class.library_functions() {
            library.raw_set(function.name.as_str(), self.function_of(function, functions)?)?;
        }
        for constant in &class.constants {
            let value: mlua::Value =
                self.machine.with((), |stack| self.push_value(stack, &constant.value))?;
            library.raw_set(constant.name, value)?;
        }
        if let Some(constructor) = &class.constructor {
            let call = self.callback::<dispatch::Construct>(self.dispatch.number_of(constructor))?;
            let metatable = lua.create_table_from([
                ("__call", call),
                ("__index", self.callback::<Missing>(class.kind as usize)?),
            ])?;
            metatable.raw_set("__metatable", false)?;
            library.set_metatable(Some(metatable))?;
        }
        lua.globals().raw_set(name, library)
    }

    fn function_of(
        &self,
        native: &Rc<crate::declaration::Native>,
        functions: &Table,
    ) -> mlua::Result<Function> {
        functions.raw_get(self.dispatch.number_of(native) + 1)
    }

    fn run_prelude(self: &Rc<Self>, functions: Table) -> mlua::Result<Prelude> {
        let lua = &self.machine.lua;
        let natives = lua.create_table_from([
            ("print", self.callback::<Print>(0)?),
            ("resolve", self.callback::<Resolve>(0)?),
            ("raise", self.callback::<Raise>(0)?),
            ("call", self.callback::<dispatch::ProxyCall>(0)?),
            ("compile", self.compile_function()?),
        ])?;
        let methods = lua.create_table()?;
        for method in &self.library.api.class(Kind::Behavior).methods {
            methods.raw_set(method.name.as_str(), self.function_of(method, &functions)?)?;
        }
        natives.raw_set("behaviorMethods", methods)?;
        natives.raw_set("functions", functions)?;
        let chunk = lua.load(include_str!("prelude.luau")).set_name("=moonlet");
        let prelude: Table = chunk.call((natives, lua.globals()))?;
        let pin = |name: &str| -> mlua::Result<Pin> {
            let mut pin = None;
            self.machine.with::<()>(prelude.raw_get::<mlua::Value>(name)?, |stack| {
                pin = Some(self.machine.pin(stack, 1))
            })?;
            pin.ok_or_else(|| mlua::Error::runtime("the prelude is incomplete"))
        };
        Ok(Prelude {
            instances: pin("instances")?,
            handles: pin("handles")?,
            state: pin("state")?,
            functions: pin("functions")?,
            load_class: pin("loadClass")?,
            instantiate: pin("instantiate")?,
            get: pin("get")?,
            set: pin("set")?,
            bind: pin("bind")?,
            describe: pin("describe")?,
        })
    }

    fn compile_function(&self) -> mlua::Result<Function> {
        let library = self.library.clone();
        self.machine.lua.create_function(move |lua, (path, environment): (String, Table)| {
            let source = moonlet_level::AssetPath::new(&path).ok().and_then(|path| library.source(&path));
            let source = source.ok_or_else(|| mlua::Error::runtime(format!("{path} cannot be read")))?;
            // This lets Luau call `math.sin` and its kin without looking them up.
            environment.set_safeenv(true);
            let chunk = lua.load(&source.text).set_mode(mlua::chunk::ChunkMode::Text);
            chunk.set_name(format!("@{path}")).set_environment(environment).into_function()
        })
    }
}

struct Print;

impl Callback for Print {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        if let Some(simulation) = vm.simulation.upgrade() {
            simulation.print(&stack.text(1).unwrap_or_default());
        }
        Outcome::Nothing
    }
}

/// Gives the path of the module that the file in slot 1 means by the name in slot 2.
struct Resolve;

impl Callback for Resolve {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        let name = stack.text(2).ok_or_else(|| bad_argument("require: name must be a string"));
        let source =
            name.and_then(|name| vm.library.module(Language::Lua, &stack.text(1).unwrap_or_default(), &name));
        vm.finish(stack, source.map(|source| Value::Text(source.script.path.as_str().into())))
    }
}

struct Raise;

impl Callback for Raise {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        vm.raise(stack, crate::raised::script_error(stack.text(1).unwrap_or_default()))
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
