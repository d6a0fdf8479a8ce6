//! `moonlet new`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use moonlet_level::Problem;
use moonlet_sim::Observer;

use super::Status;
use crate::console::Console;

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
    "scripts/Spin.rhai"
);
const EDITOR_TYPES: &[(&str, &[u8])] =
    from_repository!("scripts": "types/moonlet.d.luau", "types/moonlet.d.rhai");
const EDITOR_SETTINGS: &str = r#"{
    "files.associations": { "*.lua": "luau" },
    "luau-lsp.platform.type": "standard",
    "luau-lsp.sourcemap.enabled": false,
    "luau-lsp.types.definitionFiles": { "@moonlet": "types/moonlet.d.luau" }
}
"#;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder that is empty, or does not exist yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn execute(Arguments { folder }: &Arguments) -> Status {
    let console = Console::default();
    let Err(error) = write_project(folder) else {
        tracing::info!("Made a project. Play it with: moonlet run {folder:?}");
        return Status::Success;
    };
    console.problem(
        Problem::error("unwritable-file", format!("no project was made: {error}")).in_file(folder.display()),
    );
    console.finish(false)
}

fn write_project(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // A folder that holds only a fresh repository is as good as empty.
    if fs::read_dir(folder)?.flatten().any(|entry| entry.file_name() != ".git") {
        return Err(io::Error::other("the folder is not empty"));
    }
    let name =
        folder.canonicalize()?.file_name().map_or("Game".into(), |name| name.to_string_lossy().into_owned());
    let settings =
        format!("format = 1\nname = {}\nlevel = \"levels/Main.scene.json\"\n", toml::Value::String(name));
    let written =
        [("moonlet.toml", settings.as_bytes()), (".vscode/settings.json", EDITOR_SETTINGS.as_bytes())];
    for (path, bytes) in written.iter().chain(LEVEL_AND_SCRIPTS).chain(EDITOR_TYPES) {
        let path = folder.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, bytes)?;
    }
    Ok(())
}
