//! What a line means to the console, in the window or on the terminal.

use std::cell::RefCell;

use moonlet_level::{Problem, Text, did_you_mean};
use moonlet_sim::{Fault, PackageUsage, Simulation};
use moonlet_view::Tone;

use crate::journal::Journal;
use crate::tape::Tape;

const HELP: &str = "\
LUA        runs in the chosen mod, and shows its value
:mods      lists the game and its mods
:mod NAME  chooses a mod; with no name, the game
:clear     empties the window's console";

/// A fault here is the typist's and not the game's, so it leaves the exit status alone.
pub(super) type Reply = Result<String, Fault>;

#[derive(Default)]
pub(super) struct Prompt {
    /// Missing until it is first needed, and then the game.
    package: Option<Text>,
}

impl Prompt {
    /// The name of the package that lines run in.
    pub(super) fn package(&mut self, simulation: &Simulation) -> Text {
        let game = || simulation.usage().first().map(|game| game.name.clone()).unwrap_or_default();
        self.package.get_or_insert_with(game).clone()
    }

    /// Runs a line, and puts it in the journal with its reply, if it has one.
    pub(super) fn enter(
        &mut self,
        simulation: &Simulation,
        tape: &Tape,
        journal: &RefCell<Journal>,
        line: &str,
    ) -> Option<Reply> {
        let line = Some(line.trim()).filter(|line| !line.is_empty())?;
        let package = self.package(simulation);
        journal.borrow_mut().write(Tone::Faint, &format!("{package}> {line}"));
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let reply = match word {
            ":help" => Ok(HELP.to_owned()),
            ":mods" => Ok(list(simulation, &package)),
            ":mod" => self.choose(simulation, rest.trim()),
            ":clear" => {
                journal.borrow_mut().lines.clear();
                return None;
            }
            _ if word.starts_with(':') => {
                let problem = Problem::error("bad-argument", format!("there is no command \"{word}\""));
                Err(Box::new(problem.with_hint(":help lists them".to_owned())))
            }
            _ => tape.evaluate(simulation, &package, line),
        };
        match &reply {
            Ok(text) if text.is_empty() => return None,
            Ok(text) => journal.borrow_mut().write(Tone::Heading, text),
            Err(problem) => journal.borrow_mut().write(Tone::Error, &problem.to_string()),
        }
        Some(reply)
    }

    fn choose(&mut self, simulation: &Simulation, name: &str) -> Reply {
        let packages = simulation.usage();
        let chosen = packages.iter().find(|package| name.is_empty() || &*package.name == name);
        let chosen = chosen.ok_or_else(|| {
            let hint = did_you_mean(name, packages.iter().map(|package| &*package.name));
            let problem = Problem::error("bad-argument", format!("there is no mod \"{name}\""));
            Box::new(problem.with_hint(":mods lists them".to_owned()).with_hint(hint))
        })?;
        self.package = Some(chosen.name.clone());
        Ok(format!("lines now run in \"{}\"", chosen.name))
    }
}

fn list(simulation: &Simulation, chosen: &str) -> String {
    let line = |PackageUsage { name, is_stopped, .. }: PackageUsage| {
        let mark = if &*name == chosen { '*' } else { ' ' };
        format!("{mark} {name}{}", if is_stopped { " (stopped)" } else { "" })
    };
    simulation.usage().into_iter().map(line).collect::<Vec<_>>().join("\n")
}
