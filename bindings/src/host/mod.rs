//! The script host: leads the simulation to the right package and language.

mod saves;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use moonlet_level::{Problem, Project, Text, did_you_mean};
use moonlet_sim::{
    Behavior, BehaviorId, Digest, Entity, Fault, Handle, Kept, Meter, PackageId, Script, ScriptHost,
    Simulation, Value,
};

use crate::debugger::Debugger;
use crate::declaration::{Api, Class, Context, Kind, Native, ValueFrame, bad_argument};
use crate::raised::{game_has_ended, script_error};
use crate::source::{Language, Library, Source};
use crate::watchdog::Watchdog;
use crate::{api, lua, rhai};

pub(crate) fn host_for(api: Api, simulation: Weak<Simulation>, meter: Arc<Meter>) -> Box<dyn ScriptHost> {
    let reporter = simulation.clone();
    let report = move |problem| {
        if let Some(simulation) = reporter.upgrade() {
            simulation.report(problem);
        }
    };
    Box::new(Host {
        simulation,
        library: Rc::new(Library::new(Rc::new(api), report)),
        watchdog: Watchdog::start(meter)
            .map_err(|error| script_error(format!("scripts cannot be timed: {error}"))),
        packages: RefCell::default(),
        debugger: OnceCell::new(),
    })
}

pub(crate) struct Host {
    simulation: Weak<Simulation>,
    pub(crate) library: Rc<Library>,
    pub(crate) watchdog: Result<Arc<Watchdog>, Fault>,
    pub(crate) debugger: OnceCell<Rc<Debugger>>,
    packages: RefCell<BTreeMap<PackageId, Rc<Package>>>,
}

/// A language that a package does not use costs it nothing.
#[derive(Default)]
struct Package {
    lua: OnceCell<Result<Rc<lua::Vm>, Fault>>,
    rhai: OnceCell<Rc<rhai::Vm>>,
    memory: Rc<Memory>,
}

/// The bytes that a package holds. Both its languages draw on one budget.
#[derive(Default)]
pub(crate) struct Memory {
    pub(crate) used: Cell<isize>,
    pub(crate) limit: Cell<isize>,
}

/// What a VM is given.
pub(crate) struct Surroundings {
    pub(crate) simulation: Weak<Simulation>,
    pub(crate) library: Rc<Library>,
    pub(crate) package: PackageId,
    pub(crate) watchdog: Arc<Watchdog>,
    pub(crate) memory: Rc<Memory>,
    pub(crate) debugger: Option<Rc<Debugger>>,
}

impl Package {
    fn running_lua(&self) -> Option<&Rc<lua::Vm>> {
        self.lua.get()?.as_ref().ok()
    }
}

impl Host {
    fn package(&self, id: PackageId) -> Result<Rc<Package>, Fault> {
        self.packages.borrow().get(&id).cloned().ok_or_else(|| bad_argument("that mod is no longer running"))
    }

    fn surroundings(&self, package: PackageId) -> Result<Surroundings, Fault> {
        let (simulation, library) = (self.simulation.clone(), self.library.clone());
        Ok(Surroundings {
            simulation,
            library,
            package,
            watchdog: self.watchdog.clone()?,
            memory: self.package(package)?.memory.clone(),
            debugger: self.debugger.get().cloned(),
        })
    }

    fn lua(&self, id: PackageId) -> Result<Rc<lua::Vm>, Fault> {
        let start = || lua::Vm::new(self.surroundings(id)?);
        self.package(id)?.lua.get_or_init(start).clone()
    }

    fn rhai(&self, id: PackageId) -> Result<Rc<rhai::Vm>, Fault> {
        let surroundings = self.surroundings(id)?;
        Ok(self.package(id)?.rhai.get_or_init(|| rhai::Vm::new(surroundings)).clone())
    }

    fn mark_stale(&self, files: &BTreeSet<Text>) {
        for package in self.packages.borrow().values() {
            package.running_lua().inspect(|vm| vm.mark_stale(files));
            package.rhai.get().inspect(|vm| vm.mark_stale(files));
        }
        self.debugger.get().inspect(|debugger| debugger.scripts_changed());
    }

    fn simulation(&self) -> Result<Rc<Simulation>, Fault> {
        self.simulation.upgrade().ok_or_else(game_has_ended)
    }

    fn source(&self, file: &str) -> Result<Rc<Source>, Fault> {
        self.library.source_of(file).ok_or_else(|| script_error(format!("{file} is no longer loaded")))
    }

    /// A mod's slip must fail at its own line, and not later in the script that it writes to.
    fn check_write(
        &self,
        package: PackageId,
        id: BehaviorId,
        name: &str,
        value: &Value,
    ) -> Result<(), Fault> {
        let simulation = self.simulation()?;
        let Some(script) = simulation.script_of(id).filter(|it| package.is_mod() && it.package != package)
        else {
            return Ok(());
        };
        if let Some(field) = script.variables.iter().find(|field| &*field.name == name) {
            return api::check_type(field, value);
        }
        let hint = did_you_mean(name, script.variables.iter().map(|field| &*field.name));
        if hint.is_some() && simulation.read_variable(id, name).is_ok_and(|known| known.is_nil()) {
            simulation.warn(Box::new(
                Problem::warning("unknown-variable", format!("{} has no variable \"{name}\"", script.file))
                    .with_hint(hint),
            ));
        }
        Ok(())
    }

    fn class_of(&self, owner: &Handle) -> Result<&Class, Fault> {
        let (kind, _) = Kind::pack(owner).ok_or_else(|| bad_argument("a function has no properties"))?;
        Ok(self.library.api.class(kind))
    }

    fn call(&self, package: PackageId, native: &Native, arguments: &[Value]) -> Result<Value, Fault> {
        let mut frame = ValueFrame::new(arguments);
        native.call(&Context { simulation: &*self.simulation()?, package }, &mut frame)?;
        Ok(frame.result)
    }
}

impl ScriptHost for Host {
    fn mount(&self, project: &Project, ids: &[PackageId]) {
        self.mark_stale(&self.library.mount(project, ids));
        self.watchdog.iter().for_each(|it| it.set_shortest_budget(project.budgets.call_ms));
        let mut former = self.packages.take();
        let packages = BTreeMap::from_iter(ids.iter().map(|id| (*id, former.remove(id).unwrap_or_default())));
        packages
            .values()
            .for_each(|package| package.memory.limit.set(project.budgets.memory_mb as isize * 1_000_000));
        self.packages.replace(packages);
    }

    fn reload(&self, is_changed: &dyn Fn(&str) -> bool) -> Vec<Rc<Script>> {
        let Ok(simulation) = self.simulation() else { return Vec::new() };
        let stale = self
            .library
            .reload(is_changed, |edited| _ = simulation.forget_problems(|file, _| file == edited));
        // A file's own syntax error stays, whatever becomes of its modules.
        let is_of_running = |code: &str| !["syntax-error", "bad-exposed", "unknown-hook"].contains(&code);
        simulation.forget_problems(|file, code| stale.contains(file) && is_of_running(code));
        self.mark_stale(&stale);
        stale.iter().filter_map(|file| Some(self.library.source_of(file)?.script.clone())).collect()
    }

    fn find(&self, package: PackageId, name: &str) -> Result<Option<Rc<Script>>, Fault> {
        self.library.script(package, name)
    }

    fn mains(&self, package: PackageId) -> Vec<Rc<Script>> {
        self.library
            .mains(package)
            .iter()
            .filter_map(|main| Some(self.library.behavior(main)?.script.clone()))
            .collect()
    }

    fn tests(&self, package: PackageId) -> Vec<(Rc<Script>, Vec<Text>)> {
        let tests = self.library.tests(package);
        let sources = Vec::from_iter(tests.iter().filter_map(|test| self.library.source(test)));
        self.simulation()
            .iter()
            .for_each(|it| it.report_all(sources.iter().filter_map(|source| source.hidden_tests())));
        sources.iter().map(|source| (source.script.clone(), source.tests())).collect()
    }

    fn instantiate(
        &self,
        script: &Script,
        id: BehaviorId,
        entity: Option<Entity>,
        authored: Vec<(Text, Value)>,
    ) -> Result<Rc<dyn Behavior>, Fault> {
        let source = self.source(&script.file)?;
        let variables = source.declared_defaults().chain(authored).collect();
        match source.language {
            Language::Lua => self.lua(script.package)?.instantiate(&source, id, entity, variables),
            Language::Rhai => self.rhai(script.package)?.instantiate(&source, id, entity, variables),
        }
    }

    fn get(&self, package: PackageId, owner: &Handle, name: &str) -> Result<Value, Fault> {
        let class = self.class_of(owner)?;
        match (class.find_property(name), owner) {
            (Some(property), _) => self.call(package, &property.getter, &[Value::Reference(owner.clone())]),
            (None, Handle::Behavior(id)) => self.simulation()?.read_variable(*id, name),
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
            (None, Handle::Behavior(id)) => {
                self.check_write(package, *id, name, &value)?;
                self.simulation()?.write_variable(package, *id, name, value)
            }
            (None, Handle::State(holder)) => {
                if *holder != package {
                    self.simulation()?.allow_writing_state(package, name, &value)?;
                }
                self.lua(*holder)?.write_state(name, &value)
            }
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

    fn state_digest(&self, id: PackageId) -> Digest {
        self.package(id).ok().and_then(|it| Some(it.running_lua()?.state_digest())).unwrap_or_default()
    }

    fn exports(&self, file: &str) -> Result<Vec<(Text, Value)>, Fault> {
        let (source, simulation) = (self.source(file)?, self.simulation()?);
        let package = source.script.package;
        simulation.run_in(package, "an exported module", || match source.language {
            Language::Lua => self.lua(package)?.exports(&source),
            Language::Rhai => self.rhai(package)?.exports(&source),
        })
    }

    fn call_export(
        &self,
        file: &str,
        function: &str,
        is_method: bool,
        arguments: &[Value],
    ) -> Result<Value, Fault> {
        let (source, simulation) = (self.source(file)?, self.simulation()?);
        let package = source.script.package;
        simulation.allow_message(arguments)?;
        simulation.run_in(package, function, || match source.language {
            Language::Lua => self.lua(package)?.call_export(&source, function, is_method, arguments),
            Language::Rhai => self.rhai(package)?.call_export(&source, function, arguments),
        })
    }

    fn evaluate(&self, package: PackageId, main: Option<BehaviorId>, source: &str) -> Result<String, Fault> {
        self.lua(package)?.evaluate(main, source)
    }

    fn memory(&self, id: PackageId) -> (usize, Vec<(Text, usize)>) {
        let Ok(package) = self.package(id) else { return (0, Vec::new()) };
        let files = [
            package.running_lua().map(|vm| vm.memory_by_file()),
            package.rhai.get().map(|vm| vm.memory_by_file()),
        ];
        (package.memory.used.get().max(0) as usize, files.into_iter().flatten().flatten().collect())
    }

    fn collect_garbage(&self, id: PackageId) -> usize {
        self.package(id)
            .iter()
            .filter_map(|package| package.running_lua())
            .for_each(|vm| vm.collect_garbage());
        self.memory(id).0
    }

    fn save(
        &self,
        package: PackageId,
        behaviors: &[(BehaviorId, Vec<(Text, Value)>)],
    ) -> Result<Kept, Fault> {
        self.save_package(package, behaviors)
    }

    fn restore(
        &self,
        package: PackageId,
        behaviors: &[BehaviorId],
        data: &Value,
        adds: bool,
    ) -> Result<(), Fault> {
        self.restore_package(package, behaviors, data, adds)
    }
}
