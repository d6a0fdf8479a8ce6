//! Moonlet's player: the commands, the window and the wiring.
//!
//! A Rust game starts at [`Engine`], and needs only the items here. See `docs/embedding.md`.

mod commands;
mod console;
mod disk;
mod engine;
mod game;
mod headless;
mod input;
mod interrupt;
mod journal;
mod junit;
mod packed;
mod reloader;
mod sound;
mod sources;
mod stats;
mod storage;
mod tape;
mod tools;
mod trace;
mod vsix;
mod window;

use std::ffi::OsString;

use clap::{Parser, Subcommand};
pub use glam::{Quat, Vec2, Vec3};
use moonlet_bindings::Additions;
pub use moonlet_bindings::{CountingAllocator, ScriptFunction, World};
pub use moonlet_level::{Color, Field, FieldKind, Problem, Severity, Unit};
pub use moonlet_sim::{Control, Entity, Fault, InputEvent};

pub use crate::engine::Engine;
pub use crate::game::Game;

/// mimalloc keeps objects of one size side by side, so a frame walks its behaviors in memory order.
#[cfg(feature = "allocator")]
#[global_allocator]
static ALLOCATOR: CountingAllocator<mimalloc::MiMalloc> = CountingAllocator(mimalloc::MiMalloc);

/// Plays levels from Blender, with Lua and Rhai behaviors.
#[derive(Parser)]
#[command(
    name = "moonlet",
    version,
    after_help = commands::Status::HELP
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Writes a small playable project, or a mod
    New(commands::new::Arguments),
    /// Plays a project, a level or a model
    Run(commands::run::Arguments),
    /// Reports every problem of a project, mod, level or script without running it
    Check(commands::check::Arguments),
    /// Runs the tests of a project and its mods, with no display
    Test(commands::test::Arguments),
    /// Turns a recording into a test
    MakeTest(commands::make_test::Arguments),
    /// Speaks the Debug Adapter Protocol to an editor, on stdin and stdout
    Debug(commands::debug::Arguments),
    /// Lists, enables and disables a project's mods
    Mods(commands::mods::Arguments),
    /// Writes a game as one executable, or as a .moonpak
    Pack(commands::pack::Arguments),
    /// Writes a pack's scripts, and the API's types for editors
    Extract(commands::extract::Arguments),
    /// Converts OBJ and FBX models again, whatever the cache holds
    Convert(commands::convert::Arguments),
    /// Prints a script's @exposed variables as JSON
    Describe(commands::describe::Arguments),
    /// Prints a model's parts, bones and submeshes as JSON
    Model(commands::model::Arguments),
    /// Writes the editor types of a project or mod again
    Types(commands::types::Arguments),
}

/// Does what the command line asks.
fn execute(words: Vec<OsString>, additions: &Additions) -> commands::Status {
    console::install();
    let mistakes = additions.problems();
    if !mistakes.is_empty() {
        mistakes.iter().for_each(|problem| tracing::error!("{problem}"));
        return commands::Status::CouldNotStart;
    }
    if let Some(pack) = sources::own_pack() {
        return packed::execute(pack, words, additions);
    }
    match Arguments::parse_from(std::env::args_os().take(1).chain(words)).command {
        Command::New(arguments) => commands::new::execute(&arguments, additions),
        Command::Run(arguments) => commands::run::execute(&arguments, additions),
        Command::Check(arguments) => commands::check::execute(&arguments, additions),
        Command::Test(arguments) => commands::test::execute(&arguments, additions),
        Command::MakeTest(arguments) => commands::make_test::execute(&arguments, additions),
        Command::Debug(arguments) => commands::debug::execute(&arguments),
        Command::Mods(arguments) => commands::mods::execute(&arguments),
        Command::Pack(arguments) => commands::pack::execute(&arguments, additions),
        Command::Extract(arguments) => commands::extract::execute(&arguments, additions),
        Command::Model(arguments) => commands::model::execute(&arguments),
        Command::Convert(arguments) => commands::convert::execute(&arguments),
        Command::Describe(arguments) => commands::describe::execute(&arguments),
        Command::Types(arguments) => commands::types::execute(&arguments, additions),
    }
}
