//! The live link: an editor changes the running level, pauses it, and hears of its problems.

mod messages;

use std::io;
use std::path::Path;
use std::rc::{Rc, Weak};

use moonlet_level::{Edit, Level, Problem};
use moonlet_sim::{FIXED_STEP, Simulation, Viewpoint};

use self::messages::{Notice, Request};
use crate::socket::{AddressFile, Peer, Server};

/// Listens on loopback for one editor at a time.
pub struct Link {
    server: Server<Request>,
    _file: AddressFile,
    editor: Option<Editor>,
    /// The level as last seen or made here. Any other has been read from its files.
    level: Weak<Level>,
    /// How many times that has happened. An edit that was worked out before the last is refused.
    generation: u64,
}

/// All of this ends with the connection, so that a game is never left paused by an editor that died.
struct Editor {
    peer: Peer<Request>,
    is_paused: bool,
    steps: u64,
    viewpoint: Option<Viewpoint>,
    /// What it has been told.
    generation: Option<u64>,
    pause: Option<(bool, u64)>,
    problems: Vec<Problem>,
}

impl Link {
    /// Starts listening, and leaves word of it in the project's folder until the link is dropped.
    pub fn open(project: &Path) -> io::Result<Self> {
        let server = Server::start()?;
        let _file = server.address.publish(project, "link.json")?;
        Ok(Self { server, _file, editor: None, level: Weak::new(), generation: 0 })
    }

    /// Does what the editor has asked, without waiting for it.
    ///
    /// Gives the length of the next frame, which would be `seconds`, or nothing while the game is paused.
    pub fn serve(&mut self, simulation: &Simulation, seconds: f64) -> Option<f64> {
        self.notice_level(simulation);
        let requests = self.editor.as_ref().map(|editor| editor.peer.requests());
        for request in requests.into_iter().flatten() {
            match request {
                Ok(request) => self.handle(simulation, request),
                Err(reason) => self.editor.take().iter().for_each(|editor| editor.peer.say_goodbye(&reason)),
            }
        }
        self.admit();
        self.notice_level(simulation);
        let Some(editor) = &mut self.editor else { return Some(seconds) };
        let (paused, frame) = (editor.is_paused, simulation.clock().frame);
        let pause = Some((paused, if paused { frame } else { 0 }));
        if std::mem::replace(&mut editor.pause, pause) != pause {
            editor.peer.send(&Notice::Paused { paused, frame });
        }
        let takes_step = editor.steps > 0;
        editor.steps -= u64::from(takes_step);
        if paused { takes_step.then_some(FIXED_STEP) } else { Some(seconds) }
    }

    /// Tells the editor which problems stand, if they are not those that it knows.
    pub fn show_problems(&mut self, problems: &[Problem]) {
        if let Some(editor) = self.editor.as_mut().filter(|editor| editor.problems != problems) {
            editor.problems = problems.to_vec();
            editor.peer.send(&Notice::Problems { problems });
        }
    }

    /// Where the editor wants the picture taken from, if not from the game's camera.
    pub fn viewpoint(&self) -> Option<Viewpoint> {
        self.editor.as_ref()?.viewpoint
    }

    fn admit(&mut self) {
        let Some(peer) = self.server.arrival() else { return };
        // Two editors would each undo the other's level.
        if self.editor.is_some() {
            return peer.say_goodbye("another editor is connected");
        }
        self.server.welcome(&peer);
        self.editor = Some(Editor {
            peer,
            is_paused: false,
            steps: 0,
            viewpoint: None,
            generation: None,
            pause: None,
            problems: Vec::new(),
        });
    }

    fn notice_level(&mut self, simulation: &Simulation) {
        let level = simulation.level();
        if self.level.as_ptr() != Rc::as_ptr(&level) {
            (self.level, self.generation) = (Rc::downgrade(&level), self.generation + 1);
        }
        let generation = self.generation;
        if self
            .editor
            .as_mut()
            .is_some_and(|editor| editor.generation.replace(generation) != Some(generation))
        {
            self.send(&Notice::Level { path: level.file(), generation, edited: level.is_edited() });
        }
    }

    fn handle(&mut self, simulation: &Simulation, request: Request) {
        let Some(editor) = &mut self.editor else { return };
        match request {
            Request::Edit { serial, generation, edit } => match self.apply(simulation, generation, *edit) {
                Ok(()) => self.send(&Notice::Applied { serial }),
                Err(reason) => self.send(&Notice::Refused { serial, reason: &reason }),
            },
            Request::Reload => {
                simulation.read_level_again();
                self.notice_level(simulation);
            }
            Request::Pause { paused } => (editor.is_paused, editor.steps) = (paused, 0),
            Request::Step => (editor.is_paused, editor.steps) = (true, editor.steps + 1),
            Request::View { view } => editor.viewpoint = view.and_then(|view| view.viewpoint()),
            Request::Quit => simulation.quit(),
            Request::Unknown => {}
        }
    }

    fn apply(&mut self, simulation: &Simulation, generation: u64, edit: Edit) -> Result<(), String> {
        if generation != self.generation {
            return Err("the level has been read again".to_owned());
        }
        simulation.apply_edit(edit).map_err(|problem| problem.message)?;
        self.level = Rc::downgrade(&simulation.level());
        Ok(())
    }

    fn send(&self, notice: &Notice) {
        self.editor.iter().for_each(|editor| editor.peer.send(notice));
    }
}
