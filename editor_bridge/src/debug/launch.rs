//! Finds the game that an editor means: it starts one, or reads where one listens.

use std::io::{self, BufRead, BufReader, Read};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use moonlet_level::Project;
use serde::Deserialize;

use super::ADDRESS_FILE;
use crate::socket::Address;

const MAX_ADDRESS_BYTES: u64 = 1024;

/// An entry of `launch.json`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Configuration {
    /// What `run` would be given, or a packed game's executable.
    project: Option<PathBuf>,
    /// A packed game, or a program that embeds the engine, to start in place of this one.
    program: Option<PathBuf>,
    /// Whether to run the tests, and not the game.
    test: bool,
    args: Vec<String>,
    cwd: Option<PathBuf>,
}

impl Configuration {
    /// The game waits to be configured, and its stderr is the caller's to read.
    pub(super) fn start(&self) -> io::Result<Child> {
        let mut command = Command::new(self.program.clone().map_or_else(std::env::current_exe, Ok)?);
        command
            .arg(if self.test { "test" } else { "run" })
            .args(&self.project)
            .args(&self.args)
            .arg("--debug-launched");
        if let Some(folder) = &self.cwd {
            if !folder.is_dir() {
                return Err(io::Error::other(format!("the cwd {folder:?} is no folder")));
            }
            command.current_dir(folder);
        }
        let game = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        game.map_err(|error| {
            io::Error::other(format!("the program {:?} cannot start: {error}", command.get_program()))
        })
    }

    pub(super) fn attach(&self) -> io::Result<TcpStream> {
        let path = self.cwd.clone().unwrap_or_default().join(self.project.as_deref().unwrap_or(".".as_ref()));
        // A packed game leaves word beside itself: above its mods, and where its own adapter is.
        let (path, program) = (path.canonicalize().unwrap_or(path), std::env::current_exe()?);
        let mods = path.ancestors().find(|folder| folder.ends_with("mods"));
        let neighbours =
            [Some(&*path).filter(|it| it.is_file()), mods, Some(&program)].map(|it| it?.parent());
        let root = Project::root_around(&path).unwrap_or(path.clone());
        let mut folders = [&*root].into_iter().chain(neighbours.into_iter().flatten());
        let address = folders.find_map(|folder| Address::read(folder, ADDRESS_FILE).ok());
        let missing = format!("no game is running in {path:?} with --debug");
        address.ok_or_else(|| io::Error::other(missing.clone()))?.connect().map_err(|error| {
            match error.kind() {
                io::ErrorKind::ConnectionRefused => io::Error::other(missing),
                _ => error,
            }
        })
    }
}

/// Connects to a game that [`Configuration::start`] has started.
pub(super) fn connect(game: &mut Child) -> io::Result<TcpStream> {
    let (mut stdout, mut line) =
        (BufReader::new(game.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?), String::new());
    stdout.by_ref().take(MAX_ADDRESS_BYTES).read_line(&mut line)?;
    // What scripts print comes through the socket, in order with the stops.
    std::thread::Builder::new().spawn(move || io::copy(&mut stdout, &mut io::sink()))?;
    let stream = serde_json::from_str::<Address>(&line).ok().and_then(|address| address.connect().ok());
    stream.ok_or_else(|| io::Error::other("the game could not start; its output says why"))
}
