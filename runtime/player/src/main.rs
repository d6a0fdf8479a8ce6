//! The `moonlet` executable: commands, window and wiring.

mod commands;
mod console;
mod input;
mod stats;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// It keeps objects of one size side by side, so a frame walks its behaviors in memory order.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
    /// Writes a small playable project
    New(commands::new::Arguments),
    /// Plays a project, a level or a model
    Run(commands::run::Arguments),
    /// Reports every problem of a project, level or script without running it
    Check(commands::check::Arguments),
    /// Prints a script's @exposed variables as JSON
    Describe(commands::describe::Arguments),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    console::install();
    let status = stacker::grow(STACK_BYTES, || match arguments.command {
        Command::New(arguments) => commands::new::execute(&arguments),
        Command::Run(arguments) => commands::run::execute(&arguments),
        Command::Check(arguments) => commands::check::execute(&arguments),
        Command::Describe(arguments) => commands::describe::execute(&arguments),
    });
    ExitCode::from(status as u8)
}
