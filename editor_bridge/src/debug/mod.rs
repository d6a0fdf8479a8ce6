//! The Debug Adapter Protocol. The game answers it on the socket, and `relay` joins that to an editor's pipes.

mod breakpoints;
mod inspection;
mod launch;
mod relay;
mod session;
mod sources;
mod wire;

use std::cell::{Cell, RefCell};
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use moonlet_bindings::Debugger;
use moonlet_level::Problem;
use moonlet_sim::{FIXED_STEP, Simulation};

pub use self::relay::relay;
use self::session::{Game, Session};
use self::wire::Request;
use crate::socket::{AddressFile, Server};

const ADDRESS_FILE: &str = "debug.json";
/// How often a game that waits looks for Ctrl+C.
const GLANCE: Duration = Duration::from_millis(20);
/// A launcher that has not connected by now has died.
const LAUNCH_TIME: Duration = Duration::from_secs(10);

/// Listens on loopback for one debugging editor at a time.
pub struct DebugAdapter {
    server: Rc<Server<Request>>,
    file: RefCell<Option<AddressFile>>,
    is_launched: bool,
    must_wait: Cell<bool>,
    interrupted: Arc<AtomicBool>,
    game: RefCell<Option<Game>>,
    session: RefCell<Option<Rc<Session>>>,
}

impl DebugAdapter {
    /// Starts listening, and leaves word of it in the project's folder. `interrupted` ends any stop.
    pub fn open(project: &Path, must_wait: bool, interrupted: Arc<AtomicBool>) -> io::Result<Self> {
        let adapter = Self::listen(false, must_wait, interrupted)?;
        adapter.file.replace(Some(adapter.server.address.publish(project, ADDRESS_FILE)?));
        Ok(adapter)
    }

    /// The same for a game that [`relay`] has started, which is told on stdout.
    pub fn open_for_launcher(interrupted: Arc<AtomicBool>) -> io::Result<Self> {
        let adapter = Self::listen(true, true, interrupted)?;
        io::Write::write_all(
            &mut io::stdout(),
            (serde_json::to_string(&adapter.server.address)? + "\n").as_bytes(),
        )?;
        Ok(adapter)
    }

    fn listen(is_launched: bool, must_wait: bool, interrupted: Arc<AtomicBool>) -> io::Result<Self> {
        let (file, game, session) = Default::default();
        Ok(Self {
            server: Rc::new(Server::start()?),
            file,
            is_launched,
            must_wait: must_wait.into(),
            interrupted,
            game,
            session,
        })
    }

    /// Debugs this simulation from now on. Call it before that starts: it is here that a game waits for its editor.
    pub fn follow(&self, simulation: &Rc<Simulation>) {
        let Some(debugger) = Debugger::install(simulation) else { return };
        let game = Game { simulation: Rc::downgrade(simulation), debugger };
        self.session().iter().for_each(|session| session.follow(game.clone()));
        self.game.replace(Some(game));
        let start = Instant::now();
        while self.must_wait.get() && !self.interrupted.load(Ordering::Relaxed) && !simulation.has_quit() {
            self.serve(0.0);
            match self.session() {
                Some(session) if session.is_configured() => self.must_wait.set(false),
                Some(session) => _ = session.answer_next(GLANCE, None),
                None if self.is_launched && start.elapsed() > LAUNCH_TIME => simulation.quit(),
                None => std::thread::sleep(GLANCE),
            }
        }
        self.must_wait.set(false);
    }

    /// Call it between frames. Gives the length of the next, which is `seconds` unless that includes a stop.
    pub fn serve(&self, seconds: f64) -> f64 {
        let was_held = self.session().is_some_and(|session| {
            session.between_frames(!self.must_wait.get());
            session.was_held()
        });
        if !self.is_attached()
            && let Some(game) = self.game.borrow().clone()
            && let Some(peer) = self.server.arrival()
        {
            let (server, interrupted) = (self.server.clone(), self.interrupted.clone());
            self.session.replace(Some(Session::begin((server, peer), game, self.is_launched, interrupted)));
        }
        if was_held { seconds.min(FIXED_STEP) } else { seconds }
    }

    /// Whether an editor is there, and so may stop the game at any moment.
    pub fn is_attached(&self) -> bool {
        self.session.borrow().as_ref().is_some_and(|session| session.is_open())
    }

    /// Passes on a line that a script has printed.
    pub fn show_line(&self, line: &str) {
        self.session().iter().for_each(|session| session.show("stdout", line));
    }

    /// Passes on a problem. A launcher reads those from stderr.
    pub fn show_problem(&self, problem: &Problem) {
        self.session()
            .iter()
            .filter(|_| !self.is_launched)
            .for_each(|it| it.show("stderr", &problem.to_string()));
    }

    /// Sends what is left to send, and takes the word of the port away.
    pub fn close(&self) {
        self.file.take();
        self.session.take().iter().for_each(|session| session.close());
    }

    fn session(&self) -> Option<Rc<Session>> {
        self.session.borrow().clone()
    }
}
