//! Developer commands: `cargo xtask --help`.

mod addon;
mod bench;
mod cargo;
mod generate;
mod lint;
mod node;
mod play;
mod process;
mod python;
mod system;
mod test;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::workspace::Workspace;

/// Moonlet's developer commands. On Debian and Ubuntu they install the system packages they lack.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build Moonlet and play the example, or take a screenshot of it when there is no display
    Play {
        /// Flags for `moonlet run`
        #[arg(allow_hyphen_values = true)]
        flags: Vec<String>,
    },
    /// Run every test
    Test {
        /// Arguments for `cargo test`, or `addon` and then arguments for pytest
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build the Blender add-on's zip, with the player inside
    Addon,
    /// Check the Python files and the workflows
    Lint,
    /// Rewrite the generated files
    Generate,
    /// Measure frames, loading and memory, and print the figures as Markdown
    Bench(bench::Options),
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            process::exit_code(&error)
        }
    }
}

fn run(task: Task) -> Result<()> {
    let workspace = Workspace::find()?;
    match task {
        Task::Play { flags } => play::run(&workspace, &flags),
        // Taken as typed, because clap drops a leading `--`, which means something to `cargo test`.
        Task::Test { .. } => test::run(&workspace, std::env::args_os().skip(2)),
        Task::Addon => addon::run(&workspace),
        Task::Lint => lint::run(&workspace),
        Task::Generate => generate::run(&workspace),
        Task::Bench(options) => bench::run(&workspace, &options),
    }
}
