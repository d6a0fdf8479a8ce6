//! `cargo xtask bench`: times the real executable from outside, on generated levels.

mod blocks;
mod debugger;
mod level;
mod measure;
mod media;
mod pack;
mod paths;
mod replays;
mod report;
mod saves;
mod soak;
mod statistics;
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
    #[command(flatten)]
    only: Choice,
    /// How often to time each level. The best time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Measure this `moonlet` instead of building one
    #[arg(long, value_name = "FILE")]
    executable: Option<PathBuf>,
}

/// With no choice, all is measured but the link and the soak, which take minutes.
#[derive(Debug, Default, PartialEq, clap::Args)]
#[group(multiple = false)]
struct Choice {
    /// Measures only these kinds of entity
    #[arg(value_name = "WORKLOAD")]
    workloads: Vec<Workload>,
    /// Measures only animation, particles and node materials
    #[arg(long)]
    media: bool,
    /// Measures only block maps
    #[arg(long)]
    blocks: bool,
    /// Measures only terrain and scattering
    #[arg(long)]
    terrain: bool,
    /// Measures only pathfinding
    #[arg(long)]
    paths: bool,
    /// Measures only saving and loading
    #[arg(long)]
    saves: bool,
    /// Measures only recording and replaying
    #[arg(long)]
    replays: bool,
    /// Measures only what `--debug` costs while no editor is attached
    #[arg(long)]
    debugger: bool,
    /// Measures only the size and the start of a packed game [default: examples/platformer]
    #[arg(long, value_name = "PROJECT")]
    pack: Option<Option<PathBuf>>,
    /// Measures how soon an edit in Blender is applied
    #[arg(long)]
    link: bool,
    /// Watches memory for an hour of game time, in a busy game or in this project
    #[arg(long, value_name = "PROJECT")]
    soak: Option<Option<PathBuf>>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let player = match &options.executable {
        Some(executable) => executable.clone(),
        None => {
            system::ensure(&[needs::BUILD])?;
            cargo::build_player(workspace)?
        }
    };
    let (only, rounds) = (&options.only, options.rounds);
    let (levels, scripts) = (levels_folder(workspace), workspace.root.join("xtask").join("bench"));
    let all = *only == Choice::default();

    if all || !only.workloads.is_empty() {
        let workloads = if all { Workload::value_variants() } else { &only.workloads };
        let mut rows = Vec::new();
        for &workload in workloads {
            eprintln!("Measuring {workload}");
            let row = measure_workload(workspace, &player, workload, rounds);
            rows.push(row.with_context(|| format!("cannot measure {workload}"))?);
        }
        print!("{}", report::markdown(&rows, rounds));
    }
    if all || only.media || only.terrain {
        system::ensure(&[needs::WINDOW, needs::VIRTUAL_DISPLAY])?;
    }
    if all || only.media {
        media::run(&player, &levels.join("media"), rounds)?;
    }
    if all || only.blocks {
        blocks::run(&player, (&levels.join("blocks"), &scripts), rounds)?;
    }
    if all || only.terrain {
        terrain::run(&player, &levels.join("terrain"), rounds)?;
    }
    if all || only.paths {
        paths::run(&player, (&levels.join("paths"), &scripts), rounds)?;
    }
    if all || only.saves {
        saves::run(&player, (&levels.join("saves"), &scripts), rounds)?;
    }
    if all || only.replays {
        replays::run(&player, (&levels.join("replays"), &scripts), rounds)?;
    }
    if all || only.debugger {
        debugger::run(&player, (&levels.join("debugger"), &scripts), rounds)?;
    }
    if all || only.pack.is_some() {
        let platformer = workspace.root.join("examples").join("platformer");
        pack::run(&player, &only.pack.clone().flatten().unwrap_or(platformer), &levels.join("pack"), rounds)?;
    }
    if let Some(project) = &only.soak {
        soak::run(&player, (&levels.join("soak"), &scripts.join("soak")), project.as_deref())?;
    }
    if only.link {
        system::ensure(&[needs::BLENDER])?;
        let mut python = python::with_player(workspace, &python::environment(workspace)?, &player)?;
        return process::run(python.env("PYTHONPATH", &workspace.root).arg("xtask/bench/live_link.py"));
    }
    eprintln!("The levels are in {}", levels.display());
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
