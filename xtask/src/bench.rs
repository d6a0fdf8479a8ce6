//! `cargo xtask bench`: times the real executable from outside, on generated levels.

mod blocks;
mod level;
mod measure;
mod media;
mod paths;
mod report;
mod terrain;
mod verify;
mod workload;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;

use self::measure::Subject;
use self::report::Row;
use self::workload::Workload;
use crate::system::{self, needs};
use crate::workspace::Workspace;
use crate::{cargo, process, python};

/// Entities in the small level and the large one.
const SIZES: [usize; 2] = [10_000, 100_000];

#[derive(Debug, clap::Args)]
pub struct Options {
    /// What to measure [default: everything]
    #[arg(value_name = "WORKLOAD")]
    workloads: Vec<Workload>,
    /// Measures how soon an edit in Blender is applied, in place of any workload
    #[arg(long, conflicts_with = "workloads")]
    link: bool,
    /// Measures only animation, particles and node materials, which otherwise follow the workloads
    #[arg(long, conflicts_with_all = ["workloads", "link"])]
    media: bool,
    /// Measures only block maps, which otherwise come last
    #[arg(long, conflicts_with_all = ["workloads", "link", "media"])]
    blocks: bool,
    /// Measures only terrain and scattering
    #[arg(long, conflicts_with_all = ["workloads", "link", "media", "blocks"])]
    terrain: bool,
    /// Measures only pathfinding
    #[arg(long, conflicts_with_all = ["workloads", "link", "media", "blocks"])]
    paths: bool,
    /// How often to time each level. The best time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Measure this `moonlet` instead of building one
    #[arg(long, value_name = "FILE")]
    executable: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let player = match &options.executable {
        Some(executable) => executable.clone(),
        None => {
            system::ensure(&[needs::BUILD])?;
            cargo::build_player(workspace)?
        }
    };
    if options.link {
        system::ensure(&[needs::BLENDER])?;
        let mut python = python::with_player(workspace, &python::environment(workspace)?, &player)?;
        return process::run(python.env("PYTHONPATH", &workspace.root).arg("xtask/bench/live_link.py"));
    }
    let measure_media = || {
        system::ensure(&[needs::WINDOW, needs::VIRTUAL_DISPLAY])?;
        media::run(&player, &levels_folder(workspace).join("media"), options.rounds)
    };
    let measure_blocks = || {
        let folders = (levels_folder(workspace).join("blocks"), workspace.root.join("xtask").join("bench"));
        blocks::run(&player, (&folders.0, &folders.1), options.rounds)
    };
    let measure_paths = || {
        let scripts = workspace.root.join("xtask").join("bench");
        paths::run(&player, (&levels_folder(workspace).join("paths"), &scripts), options.rounds)
    };
    if options.paths {
        return measure_paths();
    }
    if options.blocks {
        return measure_blocks();
    }
    let measure_terrain = || {
        system::ensure(&[needs::WINDOW, needs::VIRTUAL_DISPLAY])?;
        terrain::run(&player, &levels_folder(workspace).join("terrain"), options.rounds)
    };
    if options.terrain {
        return measure_terrain();
    }
    if options.media {
        return measure_media();
    }
    let workloads = match options.workloads.as_slice() {
        [] => Workload::value_variants(),
        chosen => chosen,
    };
    let mut rows = Vec::new();
    for &workload in workloads {
        eprintln!("Measuring {workload}");
        let row = measure_workload(workspace, &player, workload, options.rounds);
        rows.push(row.with_context(|| format!("cannot measure {workload}"))?);
    }
    print!("{}", report::markdown(&rows, options.rounds));
    if options.workloads.is_empty() {
        measure_media()?;
        measure_terrain()?;
        measure_paths()?;
        measure_blocks()?;
    }
    eprintln!("The levels are in {}", levels_folder(workspace).display());
    Ok(())
}

fn measure_workload(workspace: &Workspace, player: &Path, workload: Workload, rounds: u32) -> Result<Row> {
    let scripts = workspace.root.join("xtask").join("bench");
    let [small, large] = SIZES.map(|count| {
        let folder = levels_folder(workspace).join(format!("{workload}-{count}"));
        level::write(&folder, &scripts, workload, count).map(|level| Subject { player, level })
    });
    let subjects = [small?, large?];
    verify::run(&subjects[0], workload, SIZES[0])?;
    let figures = measure::run(&subjects, rounds)?;
    Ok(Row { workload, figures })
}

/// The levels stay there afterwards, for profiling.
fn levels_folder(workspace: &Workspace) -> PathBuf {
    workspace.target.join("bench")
}
