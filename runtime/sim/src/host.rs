//! What the simulation needs from the world outside it.

use std::rc::Rc;

use moonlet_level::{AssetPath, Field, Problem, Project, Store, Text};

use crate::{Action, BehaviorId, Entity, Fault, Function, Handle, Hook, MapPlace, PackageId, Value};

/// What is known of a script without running it.
#[derive(Debug)]
pub struct Script {
    /// The package that runs it.
    pub package: PackageId,
    /// Its path in that package.
    pub path: AssetPath,
    /// What reports call it: its path from the project's folder.
    pub file: Text,
    /// Whether it is a mod's, and stands in for one of the game's.
    pub is_replacement: bool,
    /// Its path under `scripts/`, without the extension.
    pub name: Text,
    /// Its `@exposed` variables.
    pub variables: Vec<Field>,
    /// The variables whose entities are only there to be spawned.
    pub spawn_templates: Vec<Text>,
    /// The map that its `@inputMap` names, in place of the level's default.
    pub input_map: Option<Text>,
}

impl Script {
    /// Whether it is a package's `main`.
    pub fn is_main(&self) -> bool {
        !self.path.as_str().contains('/')
    }

    /// Whether it is a file of tests.
    pub fn is_test(&self) -> bool {
        self.path.below("tests").is_some()
    }

    /// Whether `name` is its path under `scripts/`, with or without the extension, or its stem.
    pub fn answers_to(&self, name: &str) -> bool {
        &*self.name == name
            || self.name.rsplit('/').next() == Some(name)
            || self.path.below("scripts") == Some(name)
    }
}

/// Finds and runs scripts. No borrow of the world is held during any of these calls.
pub trait ScriptHost {
    /// Reads from these packages from now on, and lets go of all that any other had.
    /// `ids` are in the order of [`Project::packages`].
    fn mount(&self, project: &Project, ids: &[PackageId]);

    /// Reads again the files whose last names pass a test.
    /// Gives every script that is new, or uses a module that is.
    fn reload(&self, is_changed: &dyn Fn(&str) -> bool) -> Vec<Rc<Script>>;

    /// The script that a SCRIPT row names. `Ok(None)` is a broken one, whose problems the host has
    /// reported itself.
    fn find(&self, package: PackageId, name: &str) -> Result<Option<Rc<Script>>, Fault>;

    /// The package's `main` scripts.
    fn mains(&self, package: PackageId) -> Vec<Rc<Script>>;

    /// The package's test files, each with the names of its tests.
    fn tests(&self, package: PackageId) -> Vec<(Rc<Script>, Vec<Text>)>;

    /// A new instance, with the script's defaults and then `variables`. A `main` runs its top level for each.
    fn instantiate(
        &self,
        script: &Script,
        id: BehaviorId,
        entity: Option<Entity>,
        variables: Vec<(Text, Value)>,
    ) -> Result<Rc<dyn Behavior>, Fault>;

    /// Reads a property as a script of `package` would.
    fn get(&self, package: PackageId, owner: &Handle, property: &str) -> Result<Value, Fault>;

    /// Writes a property as a script of `package` would.
    fn set(&self, package: PackageId, owner: &Handle, property: &str, value: Value) -> Result<(), Fault>;

    /// The names that scripts have put on a behavior or on `game.state`.
    fn names(&self, owner: &Handle) -> Result<Vec<Text>, Fault>;

    /// What an exported module holds. A function is there in name only.
    fn exports(&self, file: &str) -> Result<Vec<(Text, Value)>, Fault>;

    /// Calls a function of an exported module, in the package that exports it. A method gets the module first.
    fn call_export(
        &self,
        file: &str,
        function: &str,
        is_method: bool,
        arguments: &[Value],
    ) -> Result<Value, Fault>;

    /// Runs a line of Lua, and gives its results as text. `main` is its `self`.
    fn evaluate(&self, package: PackageId, main: Option<BehaviorId>, source: &str) -> Result<String, Fault>;

    /// The bytes that the package's scripts hold: in all, and by file.
    fn memory(&self, package: PackageId) -> (usize, Vec<(Text, usize)>);

    /// Frees what the package's scripts no longer use, and gives the bytes that are left.
    fn collect_garbage(&self, package: PackageId) -> usize;
}

/// Keeps each package's store between runs. A mod goes by its name, and the game has none.
pub trait Storage {
    /// A store that was never written is empty. It may come with a warning. After an error, it is not written.
    fn read(&self, owner: Option<&str>) -> Result<(Store, Option<Problem>), Fault>;

    /// Replaces it whole, or not at all.
    fn write(&self, owner: Option<&str>, store: &Store) -> Result<(), Fault>;

    /// The same for a block map. Gives the path that it went to.
    fn write_map(&self, place: MapPlace, text: &str) -> Result<String, Fault>;
}

/// Every store starts empty, and none is kept.
pub struct NoStorage;

impl Storage for NoStorage {
    fn read(&self, _owner: Option<&str>) -> Result<(Store, Option<Problem>), Fault> {
        Ok(Default::default())
    }

    fn write(&self, _owner: Option<&str>, _store: &Store) -> Result<(), Fault> {
        Ok(())
    }

    fn write_map(&self, _place: MapPlace, _text: &str) -> Result<String, Fault> {
        Ok(String::new())
    }
}

/// One call into a behavior.
#[derive(Clone, Copy)]
pub enum Call<'a> {
    /// A hook that it has.
    Hook(Hook, &'a [Value]),
    /// A method, for its result. It cannot wait.
    Method(&'a str, &'a [Value]),
    /// A method that a timer names.
    Named(&'a str, &'a [Value]),
    /// A function that it gave to a timer, or a coroutine that is done waiting.
    Function(&'a Function, &'a [Value]),
    /// A wrapper, for its result. It cannot wait.
    Callback(&'a Action, &'a [Value]),
    /// A method as its script wrote it, past any wrappers. One that waits gives nil.
    Original(&'a str, &'a [Value]),
}

/// One instance of a script. Dropping it frees what the language holds for it.
pub trait Behavior {
    /// Whether the script defines `hook`.
    fn has_hook(&self, hook: Hook) -> bool;

    /// Whether there is such a method, or else the fault that calling it would be.
    fn check_method(&self, name: &str) -> Result<(), Fault>;

    /// Runs one of the three update hooks. This is the hot path.
    fn update(&self, hook: Hook, dt: f64) -> Result<(), Fault>;

    /// Runs anything else.
    fn call(&self, call: Call) -> Result<Value, Fault>;

    /// A copy of a variable, or nil.
    fn get(&self, name: &str) -> Result<Value, Fault>;

    /// Replaces a variable.
    fn set(&self, name: &str, value: Value) -> Result<(), Fault>;

    /// Copies of the variables that hold plain data, by name.
    fn variables(&self) -> Vec<(Text, Value)>;

    /// Sends every later call of a method to [`Simulation::call_wrapped`](crate::Simulation::call_wrapped).
    fn intercept(&self, method: &str) -> Result<(), Fault>;

    /// The same instance with the new code of `script`, unless it has that already. A variable that
    /// still holds its old default takes the new one, except for those in `kept`.
    ///
    /// A `main` always runs its top level again, and can be given the script that it has.
    fn reload(&self, script: &Script, kept: &[Text]) -> Result<Option<Rc<dyn Behavior>>, Fault>;
}

/// A stretch of work that `--stats` accounts for.
#[derive(Clone, Copy)]
pub enum Span<'a> {
    /// A part of the engine.
    System(&'static str),
    /// A call into a script of the named package.
    Script(&'a str, &'a Script),
}

/// Hears what the simulation has to say. Nothing that it does can reach the world.
pub trait Observer {
    /// A script printed a line.
    fn print(&self, line: &str);

    /// Something is wrong. A fault that repeats is told once.
    fn problem(&self, problem: Problem);

    /// A changed file is about to be read again. Its problems are told anew if they remain.
    fn reloaded(&self, _file: &str) {}

    /// An editor has changed the place of this problem, which will be told again if it still holds.
    fn withdrawn(&self, _problem: &Problem) {}

    /// Whether to call [`enter`](Self::enter) and [`exit`](Self::exit) from the start.
    fn wants_spans(&self) -> bool {
        false
    }

    /// A span begins, perhaps inside another.
    fn enter(&self, _span: Span) {}

    /// The latest span ends.
    fn exit(&self) {}
}
