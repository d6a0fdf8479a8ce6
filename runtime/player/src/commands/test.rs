//! `moonlet test`.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use moonlet_bindings::Additions;
use moonlet_level::{AssetPath, Level, ModStatus, Package, Problem, Project, Severity, Text};
use moonlet_sim::{Observer, PackageId, Playback, Script, Setup, Simulation};

use super::debug::DebugFlags;
use super::{Status, counted};
use crate::console::{Console, Witness};
use crate::disk::write_atomically;
use crate::input::DEFAULT_WINDOW_SIZE;
use crate::junit::{self, Verdict};
use crate::sources::{ModFolders, game_around, is_mod, listing_around, with_only};
use crate::storage::SavesInMemory;
use crate::tape::{EXTENSION, Recording, Replay};

/// What a file with no `Test…` methods is called.
const WHOLE_FILE: &str = "(the whole file)";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder or a pack, one of its mods, or one file of tests
    #[arg(default_value = ".")]
    pub(crate) path: PathBuf,
    /// Runs only the tests whose file or name holds this text
    pub(crate) filter: Option<String>,
    /// Also writes the results as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFolders,
    #[command(flatten)]
    debugging: DebugFlags,
}

pub(crate) fn execute(arguments: &Arguments, additions: &Additions) -> Status {
    let (console, mut problems) = (Console::default(), Vec::new());
    let chosen = choose(arguments, &mut problems);
    console.report_all(problems);
    let Some((project, packages)) = chosen else { return console.finish(false) };
    // Ctrl+C ends tests at once, so it needs no flag.
    arguments.debugging.open(&project.root, &console, Default::default);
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
        packages.iter().flat_map(|package| test_package(&project, package, additions, &is_wanted, &console)),
    );

    let written = arguments.junit.as_ref().map(|path| write_atomically(path, junit::report(&verdicts)));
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
    let root = game_around(path).or_else(|| {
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
        None if project.is_packed() && is_mod(path) => {
            let problem = Problem::error("missing-mod", "this mod is in none of the game's mods folders");
            let hint = "name the folder above it with --mods".to_owned();
            problems.push(problem.in_file(path.display()).with_hint(hint));
            return None;
        }
        None if !project.is_packed() && path.is_file() && !path.ends_with("moonlet.toml") => {
            vec![project.game.clone()]
        }
        None => project.packages().cloned().collect(),
    };
    Some((project, packages))
}

/// A game in an empty level, whose stores are empty too.
fn fresh_game(
    project: &Project,
    package: &Package,
    additions: &Additions,
    console: &Console,
) -> (Rc<Simulation>, PackageId, Rc<Witness>) {
    let (witness, level) = (console.witness(), Level::empty(&project.level));
    let (registry, storage) = (additions.registry(), Box::<SavesInMemory>::default());
    let setup =
        Setup { project: project.clone(), level, registry, seed: 0, observer: witness.clone(), storage };
    let simulation = Simulation::new(setup, additions.script_host());
    simulation.input_mut().devices.window_size = DEFAULT_WINDOW_SIZE;
    let id = simulation.mod_named(&package.name).filter(|_| !package.prefix.is_empty());
    (simulation, id.unwrap_or(PackageId::GAME), witness)
}

fn test_package(
    whole: &Project,
    package: &Package,
    additions: &Additions,
    is_wanted: &dyn Fn(&str, &str) -> bool,
    console: &Console,
) -> Vec<Verdict> {
    let project = &with_only(whole, package);
    let (simulation, id, witness) = fresh_game(project, package, additions, console);
    let (files, mut verdicts) = (simulation.scripts().tests(id), Vec::new());
    for problem in witness.problems.take().into_iter().filter(|problem| problem.severity == Severity::Error) {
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
            let (start, test) = (Instant::now(), (&*script, method.as_deref()));
            let problems = match recording_beside(&script, package) {
                Some(path) => {
                    run_recorded(test, &path, (whole, package), additions, console).unwrap_or_else(|it| it)
                }
                None => run(test, fresh_game(project, package, additions, console), None),
            };
            verdicts.push(tell((script.file.clone(), method), start.elapsed(), problems, console));
        }
    }
    verdicts
}

/// `tests/door.test.lua` plays `tests/door.replay`, if there is one.
fn recording_beside(script: &Script, package: &Package) -> Option<AssetPath> {
    let (stem, _) = script.path.as_str().rsplit_once(".test.")?;
    AssetPath::new(&format!("{stem}.{EXTENSION}")).ok().filter(|path| package.files.contains(path))
}

/// The game has the recording's level, mods, seed and stores.
fn run_recorded(
    test: (&Script, Option<&str>),
    path: &AssetPath,
    (project, package): (&Project, &Package),
    additions: &Additions,
    console: &Console,
) -> Result<Vec<Problem>, Vec<Problem>> {
    let (file, witness) = (format!("{}{path}", package.prefix), console.witness());
    let recording = package.files.read(path).and_then(|bytes| Recording::parse(&bytes, file.clone()));
    let replay = Replay::of(recording.map_err(|problem| vec![*problem])?);
    let simulation = replay.new_game(project.clone(), additions, witness.clone())?;
    let id =
        if package.prefix.is_empty() { Some(PackageId::GAME) } else { simulation.mod_named(&package.name) };
    let absent = || Problem::error("missing-mod", "this was recorded without the mod that it is a test of");
    Ok(run(test, (simulation, id.ok_or_else(|| vec![absent().in_file(file)])?, witness), Some(replay)))
}

/// Gives the test's problems.
fn run(
    (script, method): (&Script, Option<&str>),
    (simulation, id, witness): (Rc<Simulation>, PackageId, Rc<Witness>),
    replay: Option<Rc<Replay>>,
) -> Vec<Problem> {
    let own = simulation.scripts().tests(id).into_iter().find(|(own, _)| own.file == script.file);
    // What is wrong with the other files has been told.
    witness.problems.take();
    witness.debugger.iter().for_each(|debugger| debugger.follow(&simulation));
    if replay.is_none() {
        simulation.start();
    }
    let playback = replay.clone().map(|replay| replay as Rc<dyn Playback>);
    let failure = own.and_then(|(script, _)| simulation.run_test(&script, method, playback).err());
    match replay {
        // The test could not expect an error of `OnDestroy`.
        Some(replay) => replay.conclude(&simulation),
        None => simulation.stop(),
    }
    witness.problems.take().into_iter().chain(failure.map(|fault| *fault)).collect()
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
