//! What the simulation needs from the world outside it.

use std::rc::Rc;

use moonlet_level::{AssetPath, Field, Problem, Text};

use crate::{BehaviorId, Entity, Fault, Function, Handle, Hook, PackageId, Value};

/// What is known of a script without running it.
#[derive(Debug)]
pub struct Script {
    /// The package that runs it.
    pub package: PackageId,
    /// Its file.
    pub path: AssetPath,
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
    /// Whether `name` is its path under `scripts/`, with or without the extension, or its stem.
    pub fn answers_to(&self, name: &str) -> bool {
        &*self.name == name
            || self.name.rsplit('/').next() == Some(name)
            || self.path.below("scripts") == Some(name)
    }
}

/// Finds and runs scripts. No borrow of the world is held during any of these calls.
pub trait ScriptHost {
    /// The script that a SCRIPT row names. `Ok(None)` is a broken one, whose problems the host has
    /// reported itself.
    fn find(&self, package: PackageId, name: &str) -> Result<Option<Rc<Script>>, Fault>;

    /// The package's `main` scripts.
    fn mains(&self, package: PackageId) -> Vec<Rc<Script>>;

    /// A new instance, with the script's defaults and then `variables`.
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

    /// Whether to call [`enter`](Self::enter) and [`exit`](Self::exit). Asked once.
    fn wants_spans(&self) -> bool {
        false
    }

    /// A span begins, perhaps inside another.
    fn enter(&self, _span: Span) {}

    /// The latest span ends.
    fn exit(&self) {}
}
