//! A game in a loop that is the embedding program's own.

use std::cell::RefCell;
use std::io::Write;
use std::ops::Deref;
use std::path::Path;
use std::rc::Rc;

use moonlet_bindings::{Additions, World};
use moonlet_level::{Problem, Severity};
use moonlet_sim::{Fault, InputEvent, Setup, Simulation};

use crate::console::Witness;
use crate::input::DEFAULT_WINDOW_SIZE;
use crate::sources::ModFolders;
use crate::storage::Stores;

/// A started game with no window. It has the methods of [`World`] too.
pub struct Game<'a> {
    simulation: &'a Simulation,
    world: World<'a>,
    problems: &'a RefCell<Vec<Problem>>,
}

impl Game<'_> {
    /// Runs one frame, which lasts at most 0.1 seconds and begins with these events.
    pub fn step(&mut self, seconds: f64, events: &[InputEvent]) {
        self.simulation.step(seconds, events);
    }

    /// Whether a script has called `level:Quit()`.
    pub fn has_quit(&self) -> bool {
        self.simulation.has_quit()
    }

    /// The errors and warnings since the last call. Those that are never taken go to stderr at the end.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.problems.take()
    }
}

impl<'a> Deref for Game<'a> {
    type Target = World<'a>;

    fn deref(&self) -> &World<'a> {
        &self.world
    }
}

pub(crate) fn simulate<T>(
    path: &Path,
    seed: u64,
    additions: &Additions,
    play: impl FnOnce(&mut Game) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let witness = Rc::new(Witness::default());
    let outcome = load(path, seed, additions, &witness).and_then(|simulation| {
        simulation.start();
        let outcome = play(&mut Game {
            simulation: &simulation,
            world: (&*simulation).into(),
            problems: &witness.problems,
        });
        simulation.stop();
        outcome
    });
    witness.problems.take().iter().for_each(|problem| _ = writeln!(std::io::stderr(), "{problem}"));
    outcome
}

fn load(
    path: &Path,
    seed: u64,
    additions: &Additions,
    witness: &Rc<Witness>,
) -> Result<Rc<Simulation>, Fault> {
    let (mut problems, registry) = (additions.problems(), additions.registry());
    let opened = problems.is_empty().then(|| ModFolders::default().open(path, &mut problems)).flatten();
    let loaded =
        opened.and_then(|(project, _)| Some((project.first_level(&registry, &mut problems)?, project)));
    let Some((level, project)) = loaded else {
        // Loading ends at its cause.
        let cause =
            problems.iter().rposition(|it| it.severity == Severity::Error).map(|it| problems.remove(it));
        witness.problems.replace(problems);
        return Err(Box::new(
            cause.unwrap_or_else(|| Problem::error("no-project", "there is no level to play")),
        ));
    };
    let storage = Box::new(Stores::of(&project, None));
    let setup = Setup { project, level, registry, seed, observer: witness.clone(), storage };
    let simulation = Simulation::new(setup, additions.script_host());
    simulation.input_mut().devices.window_size = DEFAULT_WINDOW_SIZE;
    simulation.report_all(problems);
    Ok(simulation)
}
