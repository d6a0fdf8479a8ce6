//! `cargo xtask addon`

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::cargo;
use crate::system::{self, needs};
use crate::workspace::Workspace;

const MANIFEST: &str = "blender_manifest.toml";

pub fn run(workspace: &Workspace) -> Result<()> {
    system::ensure(&[needs::BUILD])?;
    let file = build(workspace, &cargo::build_player(workspace)?)?;
    eprintln!("In Blender, install this from Edit > Preferences > Get Extensions > Install from Disk:");
    println!("{}", file.display());
    Ok(())
}

/// Writes the zip, and says where it is.
pub fn build(workspace: &Workspace, player: &Path) -> Result<PathBuf> {
    let system = if OS == "linux" || OS == "macos" { OS } else { "windows" };
    let platform = format!("{system}-{}", if ARCH == "aarch64" { "arm64" } else { "x64" });
    let path = workspace.target.join(format!("moonlet-{}-{platform}.zip", env!("CARGO_PKG_VERSION")));
    let mut zip =
        ZipWriter::new(File::create(&path).with_context(|| format!("cannot write {}", path.display()))?);

    let folder = workspace.root.join("blender_addon");
    let is_source =
        |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with("__pycache__");
    for entry in WalkDir::new(&folder).sort_by_file_name().into_iter().filter_entry(is_source) {
        let entry = entry?;
        if entry.file_type().is_dir() {
            continue;
        }
        let name = entry.path().strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
        zip.start_file(&name, SimpleFileOptions::default())?;
        if name == MANIFEST {
            // Blender then refuses it on a system that its player is not for.
            writeln!(zip, "platforms = [\"{platform}\"]")?;
        }
        zip.write_all(&fs::read(entry.path())?)?;
    }
    zip.start_file(
        format!("player/moonlet{EXE_SUFFIX}"),
        SimpleFileOptions::default().unix_permissions(0o755),
    )?;
    zip.write_all(&fs::read(player)?)?;
    zip.finish()?;
    Ok(path)
}
