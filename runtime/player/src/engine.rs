//! The engine as a Rust program sets it up.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use moonlet_bindings::{Additions, ScriptFunction};
use moonlet_level::{ComponentType, Field};
use moonlet_sim::Fault;

use crate::{Game, game};

/// Scripts may nest calls and data deeply. Only the part that is touched takes memory.
const STACK_BYTES: usize = 512 << 20;

/// Moonlet, with a program's own script functions and component types.
///
/// An addition with a bad or taken name is a `bad-addition` error, and then no command or game starts.
#[derive(Default)]
#[must_use]
pub struct Engine {
    additions: Additions,
}

impl Engine {
    /// The engine as the `moonlet` executable has it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives Lua and Rhai `native.Name(…)`. `signature` is as in `"Refuel(entity, litres)"`, and `doc` is for editors.
    pub fn function<Types>(mut self, signature: &str, doc: &str, call: impl ScriptFunction<Types>) -> Self {
        self.additions.add_function(signature, doc, call);
        self
    }

    /// Lets levels and `AddComponent` use a component of this type and with these fields.
    pub fn component(mut self, name: &str, doc: &'static str, fields: impl Into<Vec<Field>>) -> Self {
        self.additions.add_component(ComponentType::new(name, doc, fields.into()));
        self
    }

    /// Does what the program's command line asks, as `moonlet` would. Call it once, on the main thread.
    pub fn main(self) -> ExitCode {
        self.command(std::env::args_os().skip(1))
    }

    /// The same with these arguments, such as `["run", "game"]`.
    pub fn command(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments = arguments.into_iter().map(Into::into).collect();
        ExitCode::from(stacker::grow(STACK_BYTES, || crate::execute(arguments, &self.additions)) as u8)
    }

    /// Starts the project or level at `path` with no window, lends it to `play` to step, and then stops it.
    ///
    /// `seed` is behind `math.random`. The error is why it could not start, or else that of `play`.
    pub fn simulate<T>(
        &self,
        path: impl AsRef<Path>,
        seed: u64,
        play: impl FnOnce(&mut Game) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        stacker::grow(STACK_BYTES, || game::simulate(path.as_ref(), seed, &self.additions, play))
    }
}
