//! The `moonlet` executable: commands, window and wiring.

mod commands;
mod console;
mod input;
mod journal;
mod junit;
mod reloader;
mod sound;
mod sources;
mod stats;
mod storage;
mod tools;
mod trace;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use moonlet_bindings::CountingAllocator;

/// mimalloc keeps objects of one size side by side, so a frame walks its behaviors in memory order.
#[global_allocator]
static ALLOCATOR: CountingAllocator<mimalloc::MiMalloc> = CountingAllocator(mimalloc::MiMalloc);

/// Scripts may nest calls and data deeply. Only the part that is touched takes memory.
const STACK_BYTES: usize = 512 << 20;

/// Plays levels from Blender, with Lua and Rhai behaviors.
#[derive(Parser)]
#[command(
    name = "moonlet",
    version,
    after_help = "Exit status: 0 all is well, 1 an error was reported, 2 it could not start."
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
    /// Lists, enables and disables a project's mods
    Mods(commands::mods::Arguments),
    /// Converts OBJ and FBX models again, whatever the cache holds
    Convert(commands::convert::Arguments),
    /// Prints a script's @exposed variables as JSON
    Describe(commands::describe::Arguments),
    /// Prints a model's parts, bones and submeshes as JSON
    Model(commands::model::Arguments),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    console::install();
    let status = stacker::grow(STACK_BYTES, || match arguments.command {
        Command::New(arguments) => commands::new::execute(&arguments),
        Command::Run(arguments) => commands::run::execute(&arguments),
        Command::Check(arguments) => commands::check::execute(&arguments),
        Command::Test(arguments) => commands::test::execute(&arguments),
        Command::Mods(arguments) => commands::mods::execute(&arguments),
        Command::Model(arguments) => commands::model::execute(&arguments),
        Command::Convert(arguments) => commands::convert::execute(&arguments),
        Command::Describe(arguments) => commands::describe::execute(&arguments),
    });
    ExitCode::from(status as u8)
}
