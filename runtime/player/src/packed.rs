//! The command line of a packed game, which is also its modders' kit.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use moonlet_bindings::Additions;
use moonlet_level::{AssetPath, Project};

use crate::commands::{Status, check, debug, extract, mods, new, run, test};
use crate::sources::{ModFolders, is_mod};

/// Plays the game. The commands are for making mods.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = Status::HELP
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: run::Arguments,
    /// Turns on hot reload, the console, the error overlay and the debugger
    #[arg(long)]
    modding: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Writes a small mod, as in: new --mod mods/NAME
    New(new::Arguments),
    /// Reports every problem of the game and its mods, or of one mod, without running it
    Check(check::Arguments),
    /// Runs the tests of the game and its mods, or of one mod, with no display
    Test(test::Arguments),
    /// Speaks the Debug Adapter Protocol to an editor, on stdin and stdout
    Debug(debug::Arguments),
    /// Lists, enables and disables mods
    Mods(mods::Arguments),
    /// Writes the game's scripts, and the API's types for editors
    Extract(extract::Target),
}

/// How a packed game is played, beyond the flags of `run`.
pub(crate) struct Shipped {
    level: Option<AssetPath>,
    pub(crate) is_modding: bool,
}

impl Shipped {
    pub(crate) fn prepare(&self, project: &mut Project) {
        project.debug = Some(self.is_modding);
        self.level.iter().for_each(|level| project.level = level.clone());
        if self.is_modding {
            // A folder must exist to be watched. One that cannot be made will hold no mod either.
            project.mod_folders(&[]).iter().for_each(|folder| drop(std::fs::create_dir_all(folder)));
        }
    }
}

/// Does what the command line asks of the game in this pack.
pub(crate) fn execute(pack: &Path, words: Vec<OsString>, additions: &Additions) -> Status {
    let Arguments { command, mut play, modding } = parse(words);
    match command {
        None => {
            let level = std::mem::replace(&mut play.path, pack.to_owned());
            let level = (level != Path::new(".")).then(|| level_named(&level.to_string_lossy())).transpose();
            let level = level
                .unwrap_or_else(|cause| Arguments::command().error(ErrorKind::InvalidValue, cause).exit());
            let modding = modding || play.debugging.is_on();
            play.debugging.debug |= modding;
            play.shipped = Some(Shipped { level, is_modding: modding });
            play.no_watch |= !modding;
            run::execute(&play, additions)
        }
        Some(Command::New(arguments)) => new::execute(&arguments, additions),
        Some(Command::Check(mut arguments)) => {
            arguments.path = subject(&arguments.path, pack);
            check::execute(&arguments, additions)
        }
        Some(Command::Test(mut arguments)) => {
            // The game's own tests are not on disk, so a path to one can only be a filter.
            if !arguments.path.exists() && arguments.filter.is_none() {
                let filter = std::mem::replace(&mut arguments.path, pack.to_owned());
                arguments.filter = Some(filter.to_string_lossy().into_owned());
            }
            test::execute(&arguments, additions)
        }
        Some(Command::Debug(arguments)) => debug::execute(&arguments),
        Some(Command::Mods(arguments)) => mods::execute(&arguments),
        Some(Command::Extract(target)) => extract::write(pack, &target, additions),
    }
}

/// A bare name is one in `levels/`.
fn level_named(name: &str) -> Result<AssetPath, String> {
    let is_bare = !name.contains(['.', '/', '\\']);
    let path = if is_bare { format!("levels/{name}.scene.json") } else { name.to_owned() };
    AssetPath::new(&path).map_err(|cause| cause.to_string())
}

/// The commands are `moonlet`'s, but their paths need not name the game.
fn parse(mut words: Vec<OsString>) -> Arguments {
    // `mut_arg` would move the path behind the filter.
    let reword = |command: clap::Command, help: &'static str| {
        command.mut_args(|it| if it.get_id() == "path" { it.help(help) } else { it })
    };
    let hide_path = |command: clap::Command| command.mut_arg("path", |path| path.hide(true));
    let command = Arguments::command()
        .mut_arg("path", |path| {
            let help = "A level to start with, such as Two, or mods/NAME/levels/Bonus.scene.json";
            path.value_name("LEVEL").help(help).hide_default_value(true)
        })
        .mut_subcommand("check", |check| {
            reword(check, "A mod's name, folder or zip, in place of the whole game")
        })
        .mut_subcommand("test", |test| reword(test, "A mod, or one file of its tests"))
        .mut_subcommand("mods", |mods| hide_path(mods).mut_subcommands(hide_path))
        .mut_subcommand("new", |new| {
            new.mut_arg("is_mod", |flag| flag.required(true)).mut_arg("level", |level| level.hide(true))
        });
    // Playing needs no command. But a Rust game may always give `run FOLDER`, and the pack stands in for that.
    if words.first().is_some_and(|word| word == "run") {
        let is_folder = |word: &OsString| {
            Path::new(word).extension().is_none() && !word.as_encoded_bytes().starts_with(b"-")
        };
        words.drain(..if words.get(1).is_some_and(is_folder) { 2 } else { 1 });
    }
    Arguments::from_arg_matches(&command.get_matches_from(std::env::args_os().take(1).chain(words)))
        .unwrap_or_else(|error| error.exit())
}

/// What `check` looks at: the mod that holds `path`, the game for its own folder or ours, or else just that.
fn subject(path: &Path, pack: &Path) -> PathBuf {
    let is_home = path == Path::new(".") || path.canonicalize().ok().as_deref() == pack.parent();
    let holder = path.ancestors().filter(|it| path.exists() && *it != Path::new("")).find(|it| is_mod(it));
    let named = || (!path.exists()).then(|| mod_named(path.file_name()?.to_str()?, pack)).flatten();
    holder.map(Path::to_owned).or_else(named).unwrap_or_else(|| if is_home { pack } else { path }.to_owned())
}

/// Where the mod of this name is. One that is inside the pack is checked with the game.
fn mod_named(name: &str, pack: &Path) -> Option<PathBuf> {
    let (_, listings) = ModFolders::default().open(pack, &mut Vec::new())?;
    let found = listings.into_iter().find(|it| it.package.as_ref().is_some_and(|it| &*it.name == name))?;
    Some(if found.path.as_os_str().is_empty() { pack.to_owned() } else { found.path })
}
