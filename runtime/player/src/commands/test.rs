//! `moonlet test`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use moonlet_bindings::script_host;
use moonlet_level::{ComponentRegistry, Level, ModStatus, Package, Problem, Project, Severity, Text};
use moonlet_sim::{NoStorage, Observer, PackageId, Setup, Simulation};

use super::{Status, counted};
use crate::console::{Console, print_line};
use crate::junit::{self, Verdict};
use crate::sources::{ModFolders, is_mod, listing_around, with_only};
use crate::storage::write_atomically;

/// What a file with no `Test…` methods is called.
const WHOLE_FILE: &str = "(the whole file)";

/// As `run` has it by default.
const WINDOW_SIZE: glam::Vec2 = glam::Vec2::new(1280.0, 720.0);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, one of its mods, or one file of tests
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Runs only the tests whose file or name holds this text
    filter: Option<String>,
    /// Also writes the results as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFolders,
}

/// Keeps a test's problems until its verdict is out.
#[derive(Default)]
struct Witness(RefCell<Vec<Problem>>);

impl Observer for Witness {
    fn print(&self, line: &str) {
        print_line(line);
    }

    fn problem(&self, problem: Problem) {
        self.0.borrow_mut().push(problem);
    }
}

pub(crate) fn execute(arguments: &Arguments) -> Status {
    let (console, mut problems) = (Console::default(), Vec::new());
    let chosen = choose(arguments, &mut problems);
    console.report_all(problems);
    let Some((project, packages)) = chosen else { return console.finish(false) };
    let only_file = arguments
        .path
        .is_file()
        .then(|| arguments.path.file_name())
        .flatten()
        .map(|name| format!("/{}", name.to_string_lossy()));
    let is_wanted = |file: &str, name: &str| {
        only_file.as_ref().is_none_or(|only| !only.contains(".test.") || file.ends_with(only))
            && arguments
                .filter
                .as_ref()
                .is_none_or(|filter| format!("{file} {name}").to_lowercase().contains(&filter.to_lowercase()))
    };
    let verdicts = Vec::from_iter(
        packages
            .iter()
            .flat_map(|package| test_package(&with_only(&project, package), package, &is_wanted, &console)),
    );

    let written = arguments.junit.as_ref().map(|path| write_atomically(path, &junit::report(&verdicts)));
    console.report_all(written.and_then(Result::err).map(|problem| *problem));
    if verdicts.is_empty() {
        let hint = "tests are in files named tests/NAME.test.lua or tests/NAME.test.rhai".to_owned();
        console.problem(match &arguments.filter {
            Some(filter) => Problem::error("no-tests", format!("no test matches \"{filter}\"")),
            None => Problem::warning("no-tests", "there are no tests").with_hint(hint),
        });
    }
    let (status, failed) = (console.finish(true), verdicts.iter().filter(|it| !it.errors.is_empty()).count());
    tracing::info!(
        "{}: {} passed, {failed} failed",
        counted(verdicts.len(), "test"),
        verdicts.len() - failed
    );
    status
}

/// The project, and the packages whose tests are meant.
fn choose(
    Arguments { path, mods, .. }: &Arguments,
    problems: &mut Vec<Problem>,
) -> Option<(Project, Vec<Package>)> {
    // A mod that is kept elsewhere is tested against the game that we are in.
    let root = Project::root_around(path).or_else(|| {
        Project::root_around(Path::new(".")).filter(|_| path.exists() && !mods.folders.is_empty())
    });
    if root.is_none() && is_mod(path) {
        let problem = Problem::error("no-project", "this mod is in no game, and its tests need one")
            .in_file(path.display());
        problems.push(problem.with_hint(
            "name the game, and the folder above the mod: moonlet test GAME --mods DIR".to_owned(),
        ));
        return None;
    }
    let (project, listings) = mods.open(root.as_ref().unwrap_or(path), problems)?;
    let packages = match listing_around(&listings, path) {
        Some(listing) if listing.status == ModStatus::Loaded => Vec::from_iter(listing.package.clone()),
        Some(listing) => {
            let problem = Problem::error("missing-mod", "this mod does not load, so it cannot be tested");
            problems.push(problem.in_file(listing.prefix.trim_end_matches('/')));
            return None;
        }
        None if path.is_file() && !path.ends_with("moonlet.toml") => vec![project.game.clone()],
        None => project.packages().cloned().collect(),
    };
    Some((project, packages))
}

/// A game in an empty level, whose stores are empty too.
fn fresh_game(project: &Project, package: &Package) -> (Rc<Simulation>, PackageId, Rc<Witness>) {
    let (witness, level) = (Rc::new(Witness::default()), Level::empty(&project.level));
    let (registry, storage) = (ComponentRegistry::default(), Box::new(NoStorage));
    let setup =
        Setup { project: project.clone(), level, registry, seed: 0, observer: witness.clone(), storage };
    let simulation = Simulation::new(setup, script_host);
    simulation.input_mut().devices.window_size = WINDOW_SIZE;
    let id = simulation.mod_named(&package.name).filter(|_| !package.prefix.is_empty());
    (simulation, id.unwrap_or(PackageId::GAME), witness)
}

fn test_package(
    project: &Project,
    package: &Package,
    is_wanted: &dyn Fn(&str, &str) -> bool,
    console: &Console,
) -> Vec<Verdict> {
    let (simulation, id, witness) = fresh_game(project, package);
    let (files, mut verdicts) = (simulation.scripts().tests(id), Vec::new());
    for problem in witness.0.take().into_iter().filter(|problem| problem.severity == Severity::Error) {
        let file = Text::from(problem.file.as_deref().unwrap_or_default());
        verdicts.extend(
            is_wanted(&file, WHOLE_FILE).then(|| tell((file, None), Duration::ZERO, vec![problem], console)),
        );
    }
    for (script, names) in files {
        let methods = if names.is_empty() { vec![None] } else { names.into_iter().map(Some).collect() };
        for method in methods
            .into_iter()
            .filter(|method| is_wanted(&script.file, method.as_deref().unwrap_or(WHOLE_FILE)))
        {
            let (start, (simulation, id, witness)) = (Instant::now(), fresh_game(project, package));
            let own = simulation.scripts().tests(id).into_iter().find(|(own, _)| own.file == script.file);
            // What is wrong with the other files has been told.
            witness.0.take();
            simulation.start();
            let failure = own.and_then(|(script, _)| simulation.run_test(&script, method.as_deref()).err());
            simulation.stop();
            let problems = witness.0.take().into_iter().chain(failure.map(|fault| *fault)).collect();
            verdicts.push(tell((script.file.clone(), method), start.elapsed(), problems, console));
        }
    }
    verdicts
}

fn tell(
    (file, method): (Text, Option<Text>),
    time: Duration,
    problems: Vec<Problem>,
    console: &Console,
) -> Verdict {
    let errors =
        Vec::from_iter(problems.iter().filter(|problem| problem.severity == Severity::Error).cloned());
    let name = method.unwrap_or(WHOLE_FILE.into());
    tracing::info!("{} {} {name}", if errors.is_empty() { "ok    " } else { "FAILED" }, file.escape_debug());
    console.report_all(problems);
    Verdict { file, name, time, errors }
}
