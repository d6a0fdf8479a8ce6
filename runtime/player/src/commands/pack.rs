//! `moonlet pack`.

use std::path::{Path, PathBuf};

use moonlet_bindings::Additions;
use moonlet_level::{AssetPath, Pack, Platform, Problem, Project, Severity};

use super::{Status, check, counted};
use crate::console::Console;
use crate::disk::write_atomically;

/// Of the files that are left out, so many are named.
const MAX_NAMED: usize = 12;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, or a pack
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The executable to write, or an archive if the name ends in .moonpak
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The player to pack onto, such as another system's [default: this one]
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
}

pub(crate) fn execute(arguments: &Arguments, additions: &Additions) -> Status {
    let console = Console::default();
    let packed = pack(arguments, additions, &console).map_err(|problem| console.report_all([*problem]));
    let status = console.finish(packed.is_ok());
    if packed != Ok(true) {
        tracing::info!("Nothing was packed.");
    }
    status
}

/// Gives whether the game passed its checks, and so was written.
fn pack(
    arguments @ Arguments { path, output, .. }: &Arguments,
    additions: &Additions,
    console: &Console,
) -> Result<bool, Box<Problem>> {
    let player = player(arguments)?;
    let mut problems = Vec::new();
    let mut project = open(arguments, &mut problems)?;

    tracing::info!("Checking {:?}", project.game.name);
    if &*project.game.name == "game" {
        let message = "the game has no name of its own, so it would share saves and mods with others";
        problems.push(Problem::warning("missing-field", message).in_file("moonlet.toml"));
    }
    let mods = project.find_mods(&[], &mut problems);
    check::check_whole(&project, additions, &mut problems);
    console.report_all(problems.clone());
    if has_error(&problems) {
        return Ok(false);
    }

    let pack = Pack::build(&project, &mods, |done, count| {
        if done * 5 / count > (done - 1) * 5 / count {
            tracing::info!("Packing: {}% of {}", done * 100 / count, counted(count, "file"));
        }
    });
    let Ok(pack) = pack.map_err(|problem| console.report_all([*problem])) else { return Ok(false) };
    tell_left_out(&pack.left_out);

    tracing::info!("Checking the pack");
    let lacks = lacks(pack.bytes.clone(), &problems, additions);
    if !lacks.is_empty() {
        console.report_all(lacks);
        return Ok(false);
    }

    let (platform, mut bytes) =
        player.map_or((None, Vec::new()), |(platform, program)| (Some(platform), program));
    bytes.extend_from_slice(&pack.bytes);
    write_atomically(output, &bytes)?;
    platform.map(|platform| make_runnable(output, platform, console)).transpose()?;
    tracing::info!("Packed {path:?} into {output:?}: {:.1} MB", bytes.len() as f64 / 1e6);
    Ok(true)
}

/// The program to pack onto. An archive has none.
fn player(Arguments { output, player, .. }: &Arguments) -> Result<Option<(Platform, Vec<u8>)>, Box<Problem>> {
    let refuse = |cause: &str| Box::new(Problem::error("bad-player", cause).in_file(output.display()));
    if Pack::is_archive_name(output) {
        return if player.is_some() {
            Err(refuse("a .moonpak holds no player, so leave --player out"))
        } else {
            Ok(None)
        };
    }
    let player = player.clone().or_else(|| std::env::current_exe().ok());
    let player =
        player.ok_or_else(|| refuse("this player cannot find its own file: name one with --player"))?;
    if output.canonicalize().is_ok_and(|output| player.canonicalize().is_ok_and(|player| player == output)) {
        return Err(refuse("this is the player, which is not written over"));
    }
    Pack::player(&player).map(Some)
}

fn open(
    Arguments { path, output, .. }: &Arguments,
    problems: &mut Vec<Problem>,
) -> Result<Project, Box<Problem>> {
    if Pack::is_one(path) {
        Pack::files(path)?;
    } else if path.is_file() && !path.ends_with("moonlet.toml") {
        let problem = Problem::error("no-project", "only a whole project can be packed: name its folder");
        return Err(Box::new(problem.in_file(path.display())));
    }
    let project = Project::open(path, problems)
        .ok_or_else(|| problems.pop().unwrap_or(Problem::error("no-project", "there is no project")))?;
    let is_precious =
        |file: PathBuf| !file.is_file() || (file.starts_with(&project.root) && !Pack::is_one(&file));
    if output.canonicalize().is_ok_and(is_precious) {
        let message =
            "this is a folder, a device or one of the project's own files, so it is not written over";
        return Err(Box::new(Problem::error("unwritable-file", message).in_file(output.display())));
    }
    Ok(project)
}

fn has_error(problems: &[Problem]) -> bool {
    problems.iter().any(|problem| problem.severity == Severity::Error)
}

/// An error for each thing that is wrong with the pack and was not with the folder, as a file that was left out is.
fn lacks(pack: Vec<u8>, known: &[Problem], additions: &Additions) -> Vec<Problem> {
    let mut problems = Vec::new();
    if let Some(mut project) = Project::from_pack(pack, &mut problems) {
        project.find_mods(&[], &mut problems);
        check::check_whole(&project, additions, &mut problems);
    }
    let place = |it: &Problem| (it.code, it.file.clone(), it.line, it.path.clone());
    problems.retain(|new| !known.iter().any(|old| place(old) == place(new)));
    let hint = "only the pack has this problem: a file that it lacks can be listed under [pack] include in moonlet.toml";
    for problem in &mut problems {
        (problem.severity, problem.hint) = (Severity::Error, Some(hint.to_owned()));
    }
    problems
}

fn tell_left_out(paths: &[AssetPath]) {
    let names = Vec::from_iter(paths.iter().take(MAX_NAMED).map(|it| it.as_str().escape_debug().to_string()));
    let more = if paths.len() > MAX_NAMED { ", …" } else { "" };
    if !paths.is_empty() {
        tracing::info!("Left out {}: {}{more}", counted(paths.len(), "file"), names.join(", "));
    }
}

/// Does what we can for the file to start on its system, and tells what we cannot.
fn make_runnable(file: &Path, platform: Platform, console: &Console) -> Result<(), Box<Problem>> {
    let is_exe = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("exe"));
    let mismatch = match (platform == Platform::Windows, is_exe) {
        (true, false) => Some("Windows starts it only if its name ends in .exe"),
        (false, true) => Some("this will not start on Windows: name a Windows player with --player"),
        _ => None,
    };
    console.report_all(mismatch.map(|it| Problem::warning("bad-player", it).in_file(file.display())));
    if platform == Platform::MacOs {
        tracing::info!(
            "macOS cannot sign this file. For a signed game, put a .moonpak beside a plain player."
        );
    }
    #[cfg(unix)]
    std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755)).map_err(|error| {
        Problem::error("unwritable-file", format!("it cannot be made executable: {error}"))
            .in_file(file.display())
    })?;
    Ok(())
}
