//! `moonlet mods`.

use std::path::PathBuf;

use moonlet_level::{DisabledMods, ModListing, ModStatus, Problem, Project, did_you_mean};
use moonlet_sim::Observer;
use serde::Serialize;

use super::Status;
use crate::console::{Console, print_json, print_line};
use crate::disk::write_atomically;
use crate::sources::{ModFolders, open_project, own_pack};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Lists the mods in load order, and then those that do not load; this is the default
    List(Place),
    /// Switches a mod back on
    Enable(Choice),
    /// Switches a mod off without removing it; a running game follows
    Disable(Choice),
}

#[derive(clap::Args)]
struct Choice {
    /// The name in its mod.toml
    name: String,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Args)]
struct Place {
    /// A project folder or a pack
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    mods: ModFolders,
    /// Prints the list as JSON
    #[arg(long)]
    json: bool,
    /// For a pack: the folder that `run` is given as --data
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Place {
    fn open(&self, problems: &mut Vec<Problem>) -> Option<(Project, Vec<ModListing>)> {
        let mut project = open_project(own_pack().unwrap_or(&self.path), self.data.as_deref(), problems)?;
        let listings = project.find_mods(&self.mods.folders, problems);
        Some((project, listings))
    }
}

#[derive(Serialize)]
struct List {
    format: u32,
    mods: Vec<Row>,
}

/// A mod whose file has an error has only a path.
#[derive(Serialize)]
struct Row {
    name: Option<String>,
    version: Option<String>,
    status: &'static str,
    path: String,
    description: Option<String>,
}

pub(crate) fn execute(arguments: &Arguments) -> Status {
    let (place, switch) = match &arguments.action {
        None => (&arguments.place, None),
        Some(Action::List(place)) => (place, None),
        Some(Action::Enable(Choice { name, place })) => (place, Some((name, true))),
        Some(Action::Disable(Choice { name, place })) => (place, Some((name, false))),
    };
    let (console, mut problems) = (Console::default(), Vec::new());
    if let Some(((name, is_on), (project, listings))) =
        switch.and_then(|switch| Some((switch, place.open(&mut Vec::new())?)))
        && let Err(problem) = set_enabled(&project, &listings, name, is_on)
    {
        console.problem(*problem);
        return console.finish(false);
    }
    let found = place.open(&mut problems);
    found.iter().for_each(|(_, listings)| print(listings.iter().map(row_of).collect(), place.json));
    for (project, _) in found.iter().filter(|(project, _)| project.is_packed() && !place.json) {
        project.mod_folders(&[]).iter().for_each(|folder| tracing::info!("Mods go in {folder:?}"));
    }
    console.report_all(problems);
    console.finish(found.is_some())
}

fn set_enabled(
    project: &Project,
    listings: &[ModListing],
    name: &str,
    is_on: bool,
) -> Result<(), Box<Problem>> {
    let mut disabled = DisabledMods::read(project)?;
    let names =
        || listings.iter().filter_map(|listing| listing.package.as_ref()).map(|package| &*package.name);
    if !names().any(|known| known == name) && !disabled.0.contains(name) {
        let problem = Problem::error("missing-mod", format!("there is no mod called \"{name}\""));
        return Err(Box::new(
            problem.with_hint(did_you_mean(name, names()).unwrap_or("`moonlet mods` lists them".to_owned())),
        ));
    }
    let has_changed = if is_on { disabled.0.remove(name) } else { disabled.0.insert(name.into()) };
    let (path, text) = disabled.to_file(project);
    if has_changed { write_atomically(&path, &text) } else { Ok(()) }
}

fn row_of(listing: &ModListing) -> Row {
    let package = listing.package.as_ref();
    Row {
        name: package.map(|package| package.name.to_string()),
        version: package.map(|package| package.version()),
        status: match listing.status {
            ModStatus::Loaded => "enabled",
            ModStatus::Disabled => "disabled",
            _ => "refused",
        },
        path: listing.prefix.trim_end_matches('/').to_owned(),
        description: package.map(|package| package.description.to_string()),
    }
}

fn print(mods: Vec<Row>, as_json: bool) {
    if as_json {
        return print_json(&List { format: 1, mods });
    }
    if mods.is_empty() {
        tracing::info!("There are no mods. Start one with: moonlet new --mod mods/NAME");
    }
    let cells = |row: Row| {
        let [name, version] = [row.name, row.version].map(|cell| cell.unwrap_or("?".to_owned()));
        [name, version, row.status.to_owned(), row.path, row.description.unwrap_or_default()]
            .map(|cell| cell.replace(char::is_control, " "))
    };
    let rows = Vec::from_iter(mods.into_iter().map(cells));
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default().min(64);
    for row in &rows {
        print_line(
            Vec::from_iter(row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column))))
                .join("  ")
                .trim_end(),
        );
    }
}
