//! The adapter that an editor starts. It speaks on stdin and stdout, and knows the port and the token for it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::Child;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::GLANCE;
use super::launch::{self, Configuration};
use super::wire::{self, Request};
use crate::socket::{self, Caps};

const GAME_CAPS: Caps = Caps { json: 64 << 20, binary: 0 };
const MAX_LINE_BYTES: u64 = 1 << 16;
/// How long a game that we have started gets to end by itself.
const PATIENCE: Duration = Duration::from_secs(5);

/// Serves one editor until it disconnects. An error is what it sent that was no request.
pub fn relay() -> io::Result<()> {
    let (mut client, mut game, mut input) = (Value::Null, None::<Connection>, io::stdin().lock());
    while let Some(mut request) = wire::read_request(&mut input)? {
        match (request.command.as_str(), &mut game) {
            ("initialize", _) => {
                tell(request.response(Ok(capabilities())));
                client = request.arguments;
            }
            ("launch" | "attach", None) => match Connection::open(&request) {
                Ok(connection) => {
                    request.arguments = json!({
                        "client": client,
                        "noDebug": request.arguments["noDebug"],
                        "stopOnEntry": request.arguments["stopOnEntry"],
                    });
                    game.insert(connection).pass_on(&request);
                }
                Err(reason) => tell(request.response(Err(reason))),
            },
            ("disconnect", _) => {
                game.into_iter().for_each(|game| game.leave(&request));
                tell(request.response(Ok(json!({}))));
                return Ok(());
            }
            (_, Some(game)) => game.pass_on(&request),
            (_, None) => tell(request.response(Err("no game is launched or attached".to_owned()))),
        }
    }
    Ok(())
}

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsExceptionInfoRequest": true,
        "supportsLoadedSourcesRequest": true,
        "supportsTerminateRequest": true,
        "supportTerminateDebuggee": true,
        "exceptionBreakpointFilters": [{ "filter": "errors", "label": "Script errors", "default": true }],
    })
}

/// Numbers a message, and writes it whole.
fn tell(mut message: Value) {
    static LAST: AtomicU64 = AtomicU64::new(0);
    let mut stdout = io::stdout().lock();
    message["seq"] = (LAST.fetch_add(1, Ordering::Relaxed) + 1).into();
    // An editor that has gone closes stdin too, and that ends us.
    let _ = wire::write(&mut stdout, &message);
}

struct Connection {
    stream: TcpStream,
    listener: JoinHandle<()>,
    is_launched: bool,
}

impl Connection {
    fn open(request: &Request) -> Result<Self, String> {
        let configuration: Configuration = request.read()?;
        let open = || {
            let (stream, launched) = match request.command.as_str() {
                "launch" => Launched::start(&configuration).map(|(stream, game)| (stream, Some(game)))?,
                _ => (configuration.attach()?, None),
            };
            let (from_game, is_launched) = (stream.try_clone()?, launched.is_some());
            let listener = thread::Builder::new().spawn(move || listen(from_game, launched))?;
            Ok(Self { stream, listener, is_launched })
        };
        open().map_err(|error: io::Error| error.to_string())
    }

    fn pass_on(&mut self, request: &Request) {
        if self.listener.is_finished() || self.stream.write_all(&socket::encode(request)).is_err() {
            tell(request.response(Err("the game has ended".to_owned())));
        }
    }

    fn leave(mut self, request: &Request) {
        let _ = self.stream.write_all(&socket::encode(request));
        let _ = self.stream.shutdown(Shutdown::Write);
        let is_left_running = self.is_launched && request.arguments["terminateDebuggee"] == false;
        let start = Instant::now();
        while !is_left_running && !self.listener.is_finished() && start.elapsed() < PATIENCE + PATIENCE / 5 {
            thread::sleep(GLANCE);
        }
    }
}

/// Passes on what the game says until it hangs up.
fn listen(mut stream: TcpStream, launched: Option<Launched>) {
    let next = || serde_json::from_slice::<Value>(&socket::read(&mut stream, GAME_CAPS).ok()?.json).ok();
    // `disconnect` is answered here, also when the game has gone.
    let is_for_editor =
        |it: &Value| (it["type"] == "event" || it["type"] == "response") && it["command"] != "disconnect";
    std::iter::from_fn(next).filter(is_for_editor).for_each(tell);
    if let Some(code) = launched.and_then(Launched::finish) {
        tell(wire::event("exited", json!({ "exitCode": code })));
    }
    tell(wire::event("terminated", json!({})));
}

/// A game that we have started.
struct Launched {
    process: Child,
    /// It passes on the game's stderr.
    reporter: JoinHandle<()>,
}

impl Launched {
    fn start(configuration: &Configuration) -> io::Result<(TcpStream, Self)> {
        let mut process = configuration.start()?;
        let mut stderr = BufReader::new(process.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let reporter = thread::Builder::new().spawn(move || {
            let mut line = Vec::new();
            while stderr
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line)
                .is_ok_and(|count| count > 0)
            {
                tell(wire::output("stderr", &String::from_utf8_lossy(&std::mem::take(&mut line))));
            }
        })?;
        let (stream, game) = (launch::connect(&mut process), Self { process, reporter });
        match stream {
            Ok(stream) => Ok((stream, game)),
            Err(error) => {
                game.finish();
                Err(error)
            }
        }
    }

    /// Gives its exit status.
    fn finish(mut self) -> Option<i32> {
        let start = Instant::now();
        while !self.reporter.is_finished() && start.elapsed() < PATIENCE {
            thread::sleep(GLANCE);
        }
        if !self.reporter.is_finished() {
            self.process.kill().ok()?;
        }
        self.process.wait().ok()?.code()
    }
}
