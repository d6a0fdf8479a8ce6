//! The socket. Threads do all the waiting, so that no peer can hold up a frame.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::address::Address;
use super::frames::{self, Caps, Frame};
use super::{Greeting, PROTOCOL};

pub(super) const GREETING_CAPS: Caps = Caps { json: 1024, binary: 0 };
/// How long a peer has to give the token, and how many may be about it at once.
const GREETING_TIME: Duration = Duration::from_secs(2);
const MAX_STRANGERS: usize = 64;
/// Past this the socket is left unread, which holds the editor back.
const MAX_WAITING_REQUESTS: usize = 4;
/// An editor that leaves this many unread, or reads nothing for this long, is dropped.
const MAX_WAITING_NOTICES: usize = 256;
const WRITE_TIME: Duration = Duration::from_secs(30);
/// How long a game that is ending waits for its last words to go out.
const PARTING_TIME: Duration = Duration::from_secs(1);

/// What an editor sends once it is in.
pub(crate) trait Incoming: Send + Sized + 'static {
    const CAPS: Caps;

    fn decode(frame: Frame) -> io::Result<Self>;
}

pub(crate) struct Server<Request> {
    arrivals: Receiver<Peer<Request>>,
    pub(crate) address: Address,
}

/// An editor that has given the token. Dropping it hangs up, once all has been sent.
pub(crate) struct Peer<Request> {
    requests: Receiver<Result<Request, String>>,
    notices: SyncSender<Vec<u8>>,
    /// Closes when the last notice is written.
    written: Receiver<()>,
    stream: TcpStream,
}

impl<Request: Incoming> Server<Request> {
    pub(crate) fn start() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = Address::new(listener.local_addr()?.port())?;
        let (sender, arrivals) = mpsc::sync_channel(MAX_WAITING_REQUESTS);
        let shared = Arc::new(address.clone());
        thread::Builder::new().spawn(move || accept(&listener, &shared, &sender))?;
        Ok(Self { arrivals, address })
    }

    pub(crate) fn arrival(&self) -> Option<Peer<Request>> {
        self.arrivals.try_recv().ok()
    }

    pub(crate) fn welcome(&self, peer: &Peer<Request>) {
        let (answer, version) = (self.address.answer.clone(), env!("CARGO_PKG_VERSION").to_owned());
        peer.send(&Greeting::Welcome { protocol: PROTOCOL, answer, version });
    }
}

fn accept<Request: Incoming>(
    listener: &TcpListener,
    address: &Arc<Address>,
    arrivals: &SyncSender<Peer<Request>>,
) {
    for stream in listener.incoming() {
        match stream {
            // Each stranger's thread holds the address.
            Ok(_) if Arc::strong_count(address) > MAX_STRANGERS => {}
            Ok(stream) => {
                let (address, arrivals) = (address.clone(), arrivals.clone());
                let _ = thread::Builder::new().spawn(move || serve(stream, address, &arrivals));
            }
            // The system may be out of descriptors, and would say so at once again.
            Err(_) => thread::sleep(Duration::from_millis(100)),
        }
    }
}

fn serve<Request: Incoming>(
    mut stream: TcpStream,
    address: Arc<Address>,
    arrivals: &SyncSender<Peer<Request>>,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIME))?;
    let mut hurried = Hurried { stream: &stream, deadline: Instant::now() + GREETING_TIME };
    let refusal = match serde_json::from_slice(&frames::read(&mut hurried, GREETING_CAPS)?.json)? {
        Greeting::Hello { token, protocol } if address.has_token(&token) => (protocol != PROTOCOL)
            .then(|| format!("the game speaks protocol {PROTOCOL}, and the editor {protocol}")),
        _ => Some("the token is wrong".to_owned()),
    };
    if let Some(reason) = refusal {
        return stream.write_all(&frames::encode(&Greeting::Goodbye { reason }));
    }
    drop(address);
    stream.set_read_timeout(None)?;

    let (heard, requests) = mpsc::sync_channel(MAX_WAITING_REQUESTS);
    let (notices, unsent) = mpsc::sync_channel::<Vec<u8>>(MAX_WAITING_NOTICES);
    let (mut output, (writing, written)) = (stream.try_clone()?, mpsc::channel());
    thread::Builder::new().spawn(move || {
        let _ = unsent.into_iter().try_for_each(|frame| output.write_all(&frame));
        drop(writing);
        output.shutdown(Shutdown::Both)
    })?;
    let _ = arrivals.try_send(Peer { requests, notices, written, stream: stream.try_clone()? });
    loop {
        let request = frames::read(&mut stream, Request::CAPS)
            .and_then(Request::decode)
            .map_err(|error| error.to_string());
        let is_last = request.is_err();
        if heard.send(request).is_err() || is_last {
            return Ok(());
        }
    }
}

/// A timeout for each read would let a peer stay for ever, a byte at a time.
struct Hurried<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Hurried<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl<Request> Peer<Request> {
    /// Those that have come. An error says why no more will.
    pub(crate) fn requests(&self) -> Vec<Result<Request, String>> {
        std::iter::from_fn(|| self.request(Duration::ZERO)).take(MAX_WAITING_REQUESTS).collect()
    }

    /// The next, if it comes in time.
    pub(crate) fn request(&self, patience: Duration) -> Option<Result<Request, String>> {
        match self.requests.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => Some(Err("the connection is closed".to_owned())),
            other => other.ok(),
        }
    }

    pub(crate) fn say_goodbye(&self, reason: &str) {
        self.send(&Greeting::Goodbye { reason: reason.to_owned() });
    }

    /// For a process that is about to exit.
    pub(crate) fn hang_up(self) {
        drop(self.notices);
        let _ = self.written.recv_timeout(PARTING_TIME);
    }

    pub(crate) fn send(&self, notice: &impl Serialize) {
        if self.notices.try_send(frames::encode(notice)).is_err() {
            // Its threads then end, and `requests` tells.
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }
}
