//! What the simulation tells its host: prints, problems and spans of work.

use moonlet_level::Problem;

use crate::Script;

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

/// A stretch of work that `--stats` accounts for.
#[derive(Clone, Copy)]
pub enum Span<'a> {
    /// A part of the engine.
    System(&'static str),
    /// A call into a script of the named package.
    Script(&'a str, &'a Script),
}
