//! What the simulation needs of a script language.

use std::any::Any;
use std::rc::Rc;

use moonlet_level::{AssetPath, Field, Project, Text};

use crate::{Action, BehaviorId, Digest, Entity, Fault, Function, Handle, Hook, PackageId, Value};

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
pub trait ScriptHost: Any {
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

    /// A checksum of the package's `game.state`. Those of its behaviors follow, and may leave out a
    /// table that one of them has taken in since this call.
    fn state_digest(&self, package: PackageId) -> Digest;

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

    /// What a save keeps of the package's `game.state` and modules, and of these behaviors' variables.
    /// Each comes with the values that its row gives it, which need no keeping. No script's code runs.
    fn save(&self, package: PackageId, behaviors: &[(BehaviorId, Vec<(Text, Value)>)])
    -> Result<Kept, Fault>;

    /// Puts such data back, for these behaviors only. A function stands for whatever could not be kept.
    ///
    /// With `adds` the keys of `game.state` that the data lacks stay.
    fn restore(
        &self,
        package: PackageId,
        behaviors: &[BehaviorId],
        data: &Value,
        adds: bool,
    ) -> Result<(), Fault>;
}

/// One package's share of a save.
#[derive(Default)]
pub struct Kept {
    /// In a form that is the script host's own.
    pub data: Value,
    /// The behaviors that hold something which it lacks.
    pub incomplete: Vec<BehaviorId>,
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
pub trait Behavior: Any {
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

    /// A checksum of its variables.
    fn digest(&self) -> Digest {
        let with_variable =
            |it: Digest, (name, value): (Text, Value)| it.with_bytes(name.as_bytes()).with_value(&value);
        self.variables().into_iter().fold(Digest::default(), with_variable)
    }

    /// Sends every later call of a method to [`Simulation::call_wrapped`](crate::Simulation::call_wrapped).
    fn intercept(&self, method: &str) -> Result<(), Fault>;

    /// The same instance with the new code of `script`, unless it has that already. A variable that
    /// still holds its old default takes the new one, except for those in `kept`.
    ///
    /// A `main` always runs its top level again, and can be given the script that it has.
    fn reload(&self, script: &Script, kept: &[Text]) -> Result<Option<Rc<dyn Behavior>>, Fault>;
}
