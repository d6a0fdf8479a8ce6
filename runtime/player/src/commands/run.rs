//! `moonlet run`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::rc::Rc;

use image::{ImageFormat, RgbaImage};
use moonlet_bindings::Additions;
use moonlet_bridge::Link;
use moonlet_level::Problem;
use moonlet_sim::{Fault, Observer, SavePlace, Setup, Simulation, Span};

use super::Status;
use super::debug::DebugFlags;
use crate::console::Console;
use crate::disk::write_in_place;
use crate::input::{InputFile, MAX_SIDE};
use crate::packed::Shipped;
use crate::reloader::Reloader;
use crate::sound::SoundOutput;
use crate::sources::{ModFolders, open_project};
use crate::storage::Stores;
use crate::tape::{self, Tape};
use crate::tools::Tools;
use crate::window::{self, WindowSettings};
use crate::{headless, interrupt};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, a pack, a .scene.json, a .glb, .gltf, .obj or .fbx, or a block map's .json
    #[arg(default_value = ".")]
    pub(crate) path: PathBuf,
    /// Runs with no window: as fast as it can with --frames, and else in real time
    #[arg(long, conflicts_with = "screenshot")]
    headless: bool,
    /// Stops after this many frames of exactly 1/60 s; 0 only loads and starts
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Saves the last frame; needs a display, for which Xvfb will do
    #[arg(long, value_name = "FILE.png", value_parser = parse_picture_path)]
    screenshot: Option<PathBuf>,
    /// Writes all that is heard to a file, in place of the audio device
    #[arg(long, value_name = "FILE.wav")]
    audio: Option<PathBuf>,
    /// Loops this clip on whatever has it, to look at a model
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
    /// Writes the world after the last frame
    #[arg(long, value_name = "FILE.json")]
    dump: Option<PathBuf>,
    /// Plays these events in place of the keyboard, the mouse and the pad
    #[arg(long, value_name = "FILE.json")]
    input: Option<PathBuf>,
    /// The seed of math.random and of spawned ids [default: 0 with --frames, and else random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    tape: tape::Flags,
    /// Shows the cost of each mod, script and system at exit
    #[arg(long)]
    stats: bool,
    /// Writes the frames, systems and script calls as a Chrome trace
    #[arg(long, value_name = "FILE.json")]
    trace: Option<PathBuf>,
    /// Evaluates the lines of stdin as Lua, even if that is not a terminal
    #[arg(long)]
    console: bool,
    #[command(flatten)]
    mods: ModFolders,
    /// Does not apply edits while the game runs
    #[arg(long)]
    pub(crate) no_watch: bool,
    /// Lets Blender connect, on this machine only, and edit the level while it runs
    #[arg(long, conflicts_with = "frames")]
    link: bool,
    #[command(flatten)]
    pub(crate) debugging: DebugFlags,
    /// Starts from this save, or from the game's slot of this name
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    load: Option<PathBuf>,
    /// Keeps stores, settings and saves here [default: the game's folder in the user's data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[arg(skip)]
    pub(crate) shipped: Option<Shipped>,
}

fn parse_picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_other_format = ImageFormat::from_path(text).is_ok_and(|format| format != ImageFormat::Png);
    if is_other_format { Err("a screenshot is a PNG, so name it .png") } else { Ok(text.into()) }
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("write it as 1280x720, with each side from 1 to {MAX_SIDE}"))
}

pub(crate) fn execute(arguments: &Arguments, additions: &Additions) -> Status {
    let console = Rc::new(Console::measuring(arguments.stats, arguments.trace.as_deref()));
    let played = play(arguments, additions, &console).map_err(|problem| console.problem(*problem));
    console.finish(played == Ok(true))
}

/// Gives whether the game could be loaded. If not, the console has been told why.
fn play(arguments: &Arguments, additions: &Additions, console: &Rc<Console>) -> Result<bool, Fault> {
    let tape = Tape::open(&arguments.tape, arguments.clip.as_deref())?;
    let size = tape.replay().map_or(arguments.size, |replay| replay.recording.size);
    let has_tools = arguments.shipped.as_ref().is_none_or(|shipped| shipped.is_modding);
    let reads_stdin = arguments.console || (has_tools && io::stdin().is_terminal());
    let mut tools = Tools::new(console, reads_stdin, size);
    tools.tape = tape.clone();
    let input = arguments.input.as_deref().map(InputFile::read).transpose();
    let input = input.map_err(|problems| console.report_all(problems));
    let (Some((simulation, title)), Ok(input)) = (load(arguments, additions, console, &mut tools), input)
    else {
        return Ok(false);
    };

    simulation.input_mut().devices.window_size = glam::UVec2::from(size).as_vec2();
    arguments.clip.iter().for_each(|clip| simulation.preview_clip(clip));
    if let Some(save) = &arguments.load {
        simulation.load_game(SavePlace::File(save))?;
    }
    tools.sound = match &arguments.audio {
        Some(path) => Some(SoundOutput::file(path)?),
        None => (!arguments.headless).then(SoundOutput::device),
    };
    let interrupted = interrupt::watch();
    arguments.debugging.open(&simulation.project().root, console, || interrupted.clone());
    console.debugger.get().inspect(|debugger| debugger.follow(&simulation));

    let (frames, wants_screenshot) = (arguments.frames, arguments.screenshot.is_some());
    let picture = if arguments.headless {
        headless::play(&simulation, tools, frames, &input.unwrap_or_default(), &interrupted);
        None
    } else {
        let settings = WindowSettings { title, size, frames, wants_screenshot, input };
        window::play(&simulation, &**console, tools, &settings, &interrupted)?
    };

    write_outputs(arguments, &simulation, picture, console);
    // Stopping frees what the scripts hold.
    let usage = arguments.stats.then(|| simulation.usage());
    tape.stop(&simulation);
    if let Some(usage) = usage {
        tracing::info!("{}", console.stats.table(simulation.clock().frame, &usage));
    }
    // The system frees a large world far quicker than dropping it would.
    std::mem::forget(simulation);
    Ok(true)
}

/// The game, ready to start, and the window's title.
fn load(
    arguments: &Arguments,
    additions: &Additions,
    console: &Rc<Console>,
    tools: &mut Tools,
) -> Option<(Rc<Simulation>, String)> {
    let (mut problems, mut of_mods, registry) = (Vec::new(), Vec::new(), additions.registry());
    console.enter(Span::System("load"));
    let loaded =
        open_project(&arguments.path, arguments.data.as_deref(), &mut problems).and_then(|mut project| {
            arguments.shipped.iter().for_each(|shipped| shipped.prepare(&mut project));
            project.find_mods(&arguments.mods.folders, &mut of_mods);
            tools.tape.fit(&mut project, &mut problems)?;
            // Before anything more is read, so that no edit falls between the two.
            let reloader = (!arguments.no_watch && tools.tape.replay().is_none())
                .then(|| Reloader::start(&arguments.path, &arguments.mods, &project));
            tools.reloader =
                reloader.and_then(|started| started.map_err(|problem| problems.push(*problem)).ok());
            Some((project.first_level(&registry, &mut problems)?, project))
        });
    console.exit();
    let Some((level, project)) = loaded else {
        console.report_all(of_mods.into_iter().chain(problems));
        return None;
    };

    if arguments.link {
        let failed = |error| Problem::error("no-link", format!("the live link cannot be opened: {error}"));
        tools.link = Link::open(&project.root).map_err(|error| problems.push(failed(error))).ok();
    }
    let unrepeatable = || if arguments.frames.is_some() { 0 } else { getrandom::u64().unwrap_or_default() };
    let seed = arguments.seed.unwrap_or_else(unrepeatable);
    let title = format!("{}: {}", project.game.name, level.name);
    let storage = Box::new(Stores::of(&project, arguments.data.as_deref()));
    let setup = Setup { project, level, registry, seed, observer: console.clone(), storage };
    let simulation = tools.tape.set_up(setup, additions).map_err(|problem| console.problem(*problem)).ok()?;
    // The simulation must know what has been told, to tell it once and to take it back after an edit.
    simulation.report_all(of_mods.into_iter().chain(problems));
    Some((simulation, title))
}

fn write_outputs(
    arguments: &Arguments,
    simulation: &Simulation,
    picture: Option<RgbaImage>,
    console: &Console,
) {
    let screenshot = arguments.screenshot.as_ref().zip(picture).map(|(path, picture)| {
        write_in_place(path, |file| picture.write_to(file, ImageFormat::Png).map_err(io::Error::other))
    });
    let dump = arguments.dump.as_ref().map(|path| {
        write_in_place(path, |file| {
            serde_json::to_writer(&mut *file, &simulation.dump()).map(|()| writeln!(file))?
        })
    });
    console.report_all(screenshot.into_iter().chain(dump).filter_map(Result::err).map(|problem| *problem));
}
