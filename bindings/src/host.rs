//! The script host: leads the simulation to the right package and language.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

use moonlet_level::{Files, Text};
use moonlet_sim::{
    Behavior, BehaviorId, Entity, Fault, Handle, PackageId, Script, ScriptHost, Simulation, Value,
};

use crate::declaration::{Api, Class, Context, Kind, Native, ValueFrame, bad_argument};
use crate::raised::script_error;
use crate::source::{Language, Library};
use crate::{api, lua, rhai};

/// The host for a game with these files. Pass it to [`Simulation::new`].
pub fn script_host(simulation: Weak<Simulation>, files: &Files) -> Box<dyn ScriptHost> {
    let api = Rc::new(api::declare());
    let reporter = simulation.clone();
    let report = move |problem| {
        if let Some(simulation) = reporter.upgrade() {
            simulation.report(problem);
        }
    };
    let library = Rc::new(Library::new(api.clone(), PackageId::GAME, files, report));
    Box::new(Host {
        simulation,
        api,
        packages: vec![Package { library, lua: OnceCell::new(), rhai: OnceCell::new() }],
    })
}

struct Host {
    simulation: Weak<Simulation>,
    api: Rc<Api>,
    packages: Vec<Package>,
}

/// A language that a package does not use costs it nothing.
struct Package {
    library: Rc<Library>,
    lua: OnceCell<Result<Rc<lua::Vm>, Fault>>,
    rhai: OnceCell<Rc<rhai::Vm>>,
}

impl Host {
    fn package(&self, id: PackageId) -> Result<&Package, Fault> {
        self.packages.get(usize::from(id.0)).ok_or_else(|| bad_argument("there is no such package"))
    }

    fn lua(&self, id: PackageId) -> Result<Rc<lua::Vm>, Fault> {
        let package = self.package(id)?;
        let start = || lua::Vm::new(self.simulation.clone(), package.library.clone());
        package
            .lua
            .get_or_init(|| start().map_err(|error| script_error(format!("Lua cannot start: {error}"))))
            .clone()
    }

    fn simulation(&self) -> Result<Rc<Simulation>, Fault> {
        self.simulation.upgrade().ok_or_else(|| script_error("the game has ended"))
    }

    fn class_of(&self, owner: &Handle) -> Result<&Class, Fault> {
        let (kind, _) = Kind::pack(owner).ok_or_else(|| bad_argument("a function has no properties"))?;
        Ok(self.api.class(kind))
    }

    fn call(&self, package: PackageId, native: &Native, arguments: &[Value]) -> Result<Value, Fault> {
        let mut frame = ValueFrame::new(arguments);
        native.call(&Context { simulation: &*self.simulation()?, package }, &mut frame)?;
        Ok(frame.result)
    }
}

impl ScriptHost for Host {
    fn find(&self, package: PackageId, name: &str) -> Result<Option<Rc<Script>>, Fault> {
        self.package(package)?.library.script(name)
    }

    fn mains(&self, package: PackageId) -> Vec<Rc<Script>> {
        let Ok(Package { library, .. }) = self.package(package) else { return Vec::new() };
        library.main_paths().filter_map(|path| Some(library.behavior_at(&path)?.script.clone())).collect()
    }

    fn instantiate(
        &self,
        script: &Script,
        id: BehaviorId,
        entity: Option<Entity>,
        authored: Vec<(Text, Value)>,
    ) -> Result<Rc<dyn Behavior>, Fault> {
        let package = self.package(script.package)?;
        let source =
            package.library.source(&script.path).ok_or_else(|| script_error("the script has an error"))?;
        // The declared default has the declared type, where the script may have written `1` for `1.0`.
        let defaults = script.variables.iter().filter(|field| !field.default.is_nil());
        let defaults = defaults.map(|field| (field.name.clone(), field.default.resolve(&|_| Value::Nil)));
        let variables = defaults.chain(authored).collect();
        match source.language {
            Language::Lua => self.lua(script.package)?.instantiate(&source, id, entity, variables),
            Language::Rhai => {
                let vm = package
                    .rhai
                    .get_or_init(|| rhai::Vm::new(self.simulation.clone(), package.library.clone()));
                vm.instantiate(&source, id, entity, variables)
            }
        }
    }

    fn get(&self, package: PackageId, owner: &Handle, name: &str) -> Result<Value, Fault> {
        let class = self.class_of(owner)?;
        match (class.find_property(name), owner) {
            (Some(property), _) => self.call(package, &property.getter, &[Value::Reference(owner.clone())]),
            (None, Handle::Behavior(id)) => self.simulation()?.behavior(*id)?.get(name),
            (None, Handle::State(package)) => self.lua(*package)?.read_state(name),
            (None, _) => Err(class.unknown_member(name)),
        }
    }

    fn set(&self, package: PackageId, owner: &Handle, name: &str, value: Value) -> Result<(), Fault> {
        let class = self.class_of(owner)?;
        match (class.find_property(name).map(|property| &property.setter), owner) {
            (Some(Some(setter)), _) => {
                self.call(package, setter, &[Value::Reference(owner.clone()), value]).map(drop)
            }
            (None, Handle::Behavior(id)) => self.simulation()?.behavior(*id)?.set(name, value),
            (None, Handle::State(package)) => self.lua(*package)?.write_state(name, &value),
            _ => Err(class.unwritable_member(name, '.')),
        }
    }

    fn names(&self, owner: &Handle) -> Result<Vec<Text>, Fault> {
        let entries = match owner {
            Handle::Behavior(id) => self.simulation()?.behavior(*id)?.variables(),
            Handle::State(package) => self.lua(*package)?.state_entries(),
            _ => Vec::new(),
        };
        Ok(entries.into_iter().map(|(name, _)| name).collect())
    }
}
