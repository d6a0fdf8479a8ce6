//! `moonlet extract`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use moonlet_bindings::{Additions, editor_files, is_script, standard_scripts};
use moonlet_level::{AssetPath, Files, Pack, Problem};

use super::{Status, counted};
use crate::console::Console;
use crate::disk::unwritable;
use crate::sources::{MOD_FILE, own_packed_game};

/// Names every file of the game, since a mod can replace each.
const LIST_FILE: &str = "files.txt";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .moonpak, or a packed game for any system
    pack: PathBuf,
    #[command(flatten)]
    target: Target,
}

#[derive(clap::Args)]
pub(crate) struct Target {
    /// A folder that is empty, or does not exist yet
    #[arg(value_name = "DIR", default_value = "extracted")]
    folder: PathBuf,
}

pub(crate) fn execute(Arguments { pack, target }: &Arguments, additions: &Additions) -> Status {
    write(pack, target, additions)
}

pub(crate) fn write(pack: &Path, Target { folder }: &Target, additions: &Additions) -> Status {
    let console = Console::default();
    match Pack::files(pack).and_then(|files| write_all(&files, folder, additions)) {
        Ok(count) => tracing::info!("Wrote {} and the API's types to {folder:?}.", counted(count, "script")),
        Err(problem) => {
            console.report_all([*problem]);
            return console.finish(false);
        }
    }
    Status::Success
}

/// Gives the number of scripts.
fn write_all(game: &Files, folder: &Path, additions: &Additions) -> Result<usize, Box<Problem>> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(unwritable(folder, "the folder is not empty").into());
    }
    let write = |path: &str, text: &str| {
        let file = folder.join(path);
        (file.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::File::create_new(&file)?.write_all(text.as_bytes()))
            .map_err(|error| Box::new(unwritable(&file, error)))
    };
    let paths = game.list_by_layer("").concat();
    write(
        LIST_FILE,
        &String::from_iter(paths.iter().map(|it| it.as_str().replace(char::is_control, " ") + "\n")),
    )?;
    editor_files(additions, own_packed_game().as_deref())
        .iter()
        .try_for_each(|(path, text)| write(path, text))?;
    let mut count = 0;
    for files in [game, &standard_scripts()] {
        for path in files.list_by_layer("").concat().iter().filter(|path| is_wanted(path)) {
            write(&files.name_of(path), &files.read_text(path)?)?;
            count += usize::from(is_script(path));
        }
    }
    Ok(count)
}

/// Scripts name texts, settings, actions and entities, which these other files declare.
fn is_wanted(path: &AssetPath) -> bool {
    is_script(path)
        || path.ends_with(".scene.json")
        || [MOD_FILE, "moonlet.toml"].contains(&path.file_name())
        || (path.ends_with(".toml") && path.as_str().contains("locale/"))
}
