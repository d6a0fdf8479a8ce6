//! `moonlet run`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use moonlet_bindings::script_host;
use moonlet_bridge::Link;
use moonlet_level::{ComponentRegistry, Problem, Project};
use moonlet_sim::{FIXED_STEP, Observer, Setup, Simulation, Span};

use super::Status;
use crate::console::Console;
use crate::input::InputFile;
use crate::reloader::Reloader;
use crate::sound::SoundOutput;
use crate::sources::ModFolders;
use crate::storage::Stores;
use crate::tools::Tools;
use crate::window::{self, WindowSettings};

const MAX_SIDE: u32 = 16_384;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, a .scene.json, a .glb, .gltf, .obj or .fbx, or a block map's .json
    #[arg(default_value = ".")]
    path: PathBuf,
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
    no_watch: bool,
    /// Lets Blender connect, on this machine only, and edit the level while it runs
    #[arg(long, conflicts_with = "frames")]
    link: bool,
    /// Keeps stores and settings here [default: the game's folder in the user's data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

fn parse_picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_other_format =
        image::ImageFormat::from_path(text).is_ok_and(|format| format != image::ImageFormat::Png);
    if is_other_format { Err("a screenshot is a PNG, so name it .png") } else { Ok(text.into()) }
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("write it as 1280x720, with each side from 1 to {MAX_SIDE}"))
}

pub(crate) fn execute(arguments: &Arguments) -> Status {
    let console = Rc::new(Console::measuring(arguments.stats, arguments.trace.as_deref()));
    let mut tools = Tools::new(&console, arguments.console, arguments.size);
    let input = arguments.input.as_deref().map(InputFile::read).transpose();
    let input = input.map_err(|problems| console.report_all(problems));
    let (Some((simulation, title)), Ok(input)) = (load(arguments, &console, &mut tools), input) else {
        return console.finish(false);
    };
    simulation.input_mut().devices.window_size = glam::UVec2::from(arguments.size).as_vec2();
    arguments.clip.iter().for_each(|clip| simulation.preview_clip(clip));
    let device = (!arguments.headless).then(SoundOutput::device);
    match arguments.audio.as_deref().map(SoundOutput::file).transpose() {
        Ok(file) => tools.sound = file.or(device),
        Err(problem) => {
            console.problem(*problem);
            return console.finish(false);
        }
    }
    let interrupted = watch_for_interrupt();

    let picture = if arguments.headless {
        play_headless(&simulation, tools, arguments.frames, &input.unwrap_or_default(), &interrupted);
        None
    } else {
        let (size, frames, wants_screenshot) =
            (arguments.size, arguments.frames, arguments.screenshot.is_some());
        match window::play(
            &simulation,
            &*console,
            tools,
            &WindowSettings { title, size, frames, wants_screenshot, input },
            &interrupted,
        ) {
            Ok(picture) => picture,
            Err(problem) => {
                console.problem(*problem);
                return console.finish(false);
            }
        }
    };

    if let Some((path, picture)) = arguments.screenshot.as_ref().zip(picture) {
        save(path, &console, |file| {
            picture.write_to(file, image::ImageFormat::Png).map_err(io::Error::other)
        });
    }
    if let Some(path) = &arguments.dump {
        save(path, &console, |file| {
            serde_json::to_writer(&mut *file, &simulation.dump()).map(|()| writeln!(file))?
        });
    }
    // Stopping frees what the scripts hold.
    let usage = arguments.stats.then(|| simulation.usage());
    simulation.stop();
    if let Some(usage) = usage {
        tracing::info!("{}", console.stats.table(simulation.clock().frame, &usage));
    }
    // The system frees a large world far quicker than dropping it would.
    std::mem::forget(simulation);
    console.finish(true)
}

/// The game, ready to start, and the window's title.
fn load(arguments: &Arguments, console: &Rc<Console>, tools: &mut Tools) -> Option<(Rc<Simulation>, String)> {
    let (mut problems, mut of_mods, registry) = (Vec::new(), Vec::new(), ComponentRegistry::default());
    console.enter(Span::System("load"));
    let loaded = Project::open(&arguments.path, &mut problems).and_then(|mut project| {
        project.find_mods(&arguments.mods.folders, &mut of_mods);
        // Before anything more is read, so that no edit falls between the two.
        let reloader =
            (!arguments.no_watch).then(|| Reloader::start(&arguments.path, &arguments.mods, &project));
        tools.reloader = reloader.and_then(|started| started.map_err(|problem| problems.push(*problem)).ok());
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
    let simulation = Simulation::new(
        Setup { project, level, registry, seed, observer: console.clone(), storage },
        script_host,
    );
    // The simulation must know what has been told, to tell it once and to take it back after an edit.
    simulation.report_all(of_mods.into_iter().chain(problems));
    Some((simulation, title))
}

/// Ctrl+C ends the game in good order. If a script never returns, a second one ends it anyway.
fn watch_for_interrupt() -> Arc<AtomicBool> {
    const INTERRUPTED: i32 = 130;
    const PATIENCE: Duration = Duration::from_secs(5);
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = interrupted.clone();
    // Without a handler the signal still ends the game, only less tidily.
    let _ = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
        // `kill` and `timeout` ask only once.
        std::thread::spawn(|| {
            std::thread::sleep(PATIENCE);
            std::process::exit(INTERRUPTED);
        });
    });
    interrupted
}

fn play_headless(
    simulation: &Simulation,
    mut tools: Tools,
    frames: Option<u64>,
    input: &InputFile,
    interrupted: &AtomicBool,
) {
    simulation.start();
    let mut due = Instant::now();
    while Some(simulation.clock().frame) != frames
        && !simulation.has_quit()
        && !interrupted.load(Ordering::Relaxed)
    {
        if frames.is_none() {
            // After a stall, go on from now rather than rush to catch up.
            due = (due + Duration::from_secs_f64(FIXED_STEP)).max(Instant::now());
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        let frame = simulation.clock().frame + 1;
        tools.step(simulation, FIXED_STEP, input.events(frame));
    }
}

fn save(path: &Path, console: &Console, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
    let saved = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| {
        let mut file = BufWriter::new(File::create(path)?);
        write(&mut file)?;
        file.flush()
    });
    if let Err(error) = saved {
        console.problem(
            Problem::error("unwritable-file", format!("it cannot be written: {error}"))
                .in_file(path.display()),
        );
    }
}
