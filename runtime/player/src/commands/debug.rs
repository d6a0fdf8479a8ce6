//! `moonlet debug`, and the flags that let it in.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use moonlet_bridge::DebugAdapter;
use moonlet_level::Problem;
use moonlet_sim::Observer;

use super::Status;
use crate::console::Console;
use crate::vsix;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Writes the extension for VS Code, in place of speaking to an editor
    #[arg(long, value_name = "FILE.vsix")]
    vsix: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct DebugFlags {
    /// Lets a debugger attach, on this machine only
    #[arg(long)]
    pub(crate) debug: bool,
    /// The same, and runs no script until one has
    #[arg(long)]
    debug_wait: bool,
    /// The same for `moonlet debug`, which reads the address from stdout
    #[arg(long, hide = true)]
    debug_launched: bool,
}

pub(crate) fn execute(arguments: &Arguments) -> Status {
    let console = Console::default();
    let done = match &arguments.vsix {
        Some(path) => vsix::write(path),
        None => moonlet_bridge::relay().map_err(|error| {
            Box::new(Problem::error("bad-request", format!("the editor sent no request: {error}")))
        }),
    };
    console.report_all(done.err().map(|problem| *problem));
    console.finish(true)
}

impl DebugFlags {
    pub(crate) fn is_on(&self) -> bool {
        self.debug || self.debug_wait || self.debug_launched
    }

    /// Gives the console an adapter, if one is wanted. Word of its port goes in `project`.
    pub(crate) fn open(
        &self,
        project: &Path,
        console: &Console,
        interrupted: impl FnOnce() -> Arc<AtomicBool>,
    ) {
        if !self.is_on() {
            return;
        }
        let opened = if self.debug_launched {
            DebugAdapter::open_for_launcher(interrupted())
        } else {
            DebugAdapter::open(project, self.debug_wait, interrupted())
        };
        match opened {
            Ok(adapter) => _ = console.debugger.set(Rc::new(adapter)),
            Err(error) => {
                return console
                    .problem(Problem::warning("no-debugger", format!("no debugger can attach: {error}")));
            }
        }
        if self.debug_wait {
            tracing::info!("Waiting for a debugger to attach.");
        }
    }
}
