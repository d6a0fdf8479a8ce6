//! `moonlet new`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use moonlet_bindings::{Additions, editor_files};
use moonlet_level::{AssetPath, Problem, Project};
use moonlet_sim::Observer;

use super::Status;
use crate::console::Console;
use crate::sources::{MOD_FILE, open_project, own_pack, own_packed_game};

macro_rules! from_repository {
    ($folder:literal: $($path:literal),*) => {
        &[$(($path, include_bytes!(concat!("../../../../", $folder, "/", $path)))),*]
    };
}

/// A new project is the example, so that there is only one first game to keep good.
const LEVEL_AND_SCRIPTS: &[(&str, &[u8])] = from_repository!("examples/hello":
    "levels/Main.glb",
    "levels/Main.scene.json",
    "scripts/Bob.lua",
    "scripts/Crystal.rhai",
    "scripts/Lighthouse.lua",
    "scripts/Robot.lua",
    "scripts/Spin.rhai",
    "tests/hello.test.lua"
);
const MOD_SCRIPTS: &[(&str, &[u8])] =
    from_repository!("runtime/player/templates/mod": "main.lua", "tests/main.test.lua");

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder that is empty, or does not exist yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Writes a mod in place of a project; DIR is then usually mods/NAME
    #[arg(long = "mod")]
    is_mod: bool,
    /// Writes only the settings, for a level of your own at this path in DIR, which may hold other files
    #[arg(long, value_name = "FILE.scene.json", conflicts_with = "is_mod", value_parser = AssetPath::new)]
    level: Option<AssetPath>,
}

pub(crate) fn execute(Arguments { folder, is_mod, level }: &Arguments, additions: &Additions) -> Status {
    let console = Console::default();
    if let Err(error) = write_folder(folder, *is_mod, level.as_ref(), additions) {
        let message = format!("no {} was made: {error}", if *is_mod { "mod" } else { "project" });
        console.problem(Problem::error("unwritable-file", message).in_file(folder.display()));
        return console.finish(false);
    }
    let places = match own_pack().and_then(|pack| open_project(pack, None, &mut Vec::new())) {
        Some(game) => game.mod_folders(&[]),
        None => Vec::from_iter(Project::root_around(folder).map(|root| root.join("mods"))),
    };
    let above = folder.join("..").canonicalize().ok();
    let is_in_place = places.iter().any(|place| place.canonicalize().ok() == above);
    let flag = if own_pack().is_some() { " with --modding" } else { "" };
    match (is_mod, is_in_place) {
        (false, _) => tracing::info!("Made a project. Play it with: moonlet run {folder:?}"),
        (true, true) => tracing::info!(
            "Made a mod. Start the game{flag}, and edit {:?} while it runs.",
            folder.join("main.lua")
        ),
        (true, false) => tracing::info!(
            "Made a mod. To play it, move it into a game's mods folder, or name the folder above it with --mods."
        ),
    }
    Status::Success
}

fn write_folder(
    folder: &Path,
    is_mod: bool,
    own_level: Option<&AssetPath>,
    additions: &Additions,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // A folder that holds only a fresh repository is as good as empty.
    if own_level.is_none() && fs::read_dir(folder)?.flatten().any(|entry| entry.file_name() != ".git") {
        return Err(io::Error::other("the folder is not empty"));
    }
    if folder.join("moonlet.toml").exists() {
        return Err(io::Error::other("the folder is a project already"));
    }
    let name =
        folder.canonicalize()?.file_name().map_or("Game".into(), |name| name.to_string_lossy().into_owned());
    let name = toml::Value::String(name);
    let (settings, rest) = if is_mod {
        let template = include_str!("../../templates/mod/mod.toml")
            .replace("ENGINE", concat!("\">=", env!("CARGO_PKG_VERSION"), "\""));
        ((MOD_FILE, template.replace("NAME", &name.to_string())), MOD_SCRIPTS)
    } else {
        let level = toml::Value::from(own_level.map_or("levels/Main.scene.json", AssetPath::as_str));
        let settings = format!("format = 1\nname = {name}\nversion = \"0.1.0\"\nlevel = {level}\n");
        (("moonlet.toml", settings), if own_level.is_some() { &[] } else { LEVEL_AND_SCRIPTS })
    };
    let texts =
        Vec::from_iter(editor_files(additions, own_packed_game().as_deref()).into_iter().chain([settings]));
    for (path, bytes) in texts.iter().map(|(path, text)| (*path, text.as_bytes())).chain(rest.iter().copied())
    {
        let path = folder.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        if !path.exists() {
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}
