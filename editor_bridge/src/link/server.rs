//! The socket. Threads do all the waiting, so that no peer can hold up a frame.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use super::address::{Address, AddressFile};
use super::frames::{self, Caps};
use super::messages::{Notice, PROTOCOL, Request};

const STRANGER_CAPS: Caps = Caps { json: 1024, binary: 0 };
const EDITOR_CAPS: Caps = Caps { json: 64 << 20, binary: 256 << 20 };
/// How long a peer has to give the token, and how many may be about it at once.
const GREETING_TIME: Duration = Duration::from_secs(2);
const MAX_STRANGERS: usize = 64;
/// Past this the socket is left unread, which holds the editor back.
const MAX_WAITING_REQUESTS: usize = 4;
/// An editor that leaves this many unread, or reads nothing for this long, is dropped.
const MAX_WAITING_NOTICES: usize = 256;
const WRITE_TIME: Duration = Duration::from_secs(30);

pub(super) struct Server {
    arrivals: Receiver<Peer>,
    pub(super) address: Address,
    _file: AddressFile,
}

/// An editor that has given the token. Dropping it hangs up, once all has been sent.
pub(super) struct Peer {
    requests: Receiver<Result<Request, String>>,
    notices: SyncSender<Vec<u8>>,
    stream: TcpStream,
}

impl Server {
    pub(super) fn start(project: &Path) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = Address::new(listener.local_addr()?.port())?;
        let file = address.publish(project)?;
        let (sender, arrivals) = mpsc::sync_channel(MAX_WAITING_REQUESTS);
        let shared = Arc::new(address.clone());
        thread::Builder::new().spawn(move || accept(&listener, &shared, &sender))?;
        Ok(Self { arrivals, address, _file: file })
    }

    pub(super) fn arrival(&self) -> Option<Peer> {
        self.arrivals.try_recv().ok()
    }
}

fn accept(listener: &TcpListener, address: &Arc<Address>, arrivals: &SyncSender<Peer>) {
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

fn serve(mut stream: TcpStream, address: Arc<Address>, arrivals: &SyncSender<Peer>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIME))?;
    let mut hurried = Hurried { stream: &stream, deadline: Instant::now() + GREETING_TIME };
    let refusal = match serde_json::from_slice(&frames::read(&mut hurried, STRANGER_CAPS)?.json)? {
        Request::Hello { token, protocol } if address.has_token(&token) => (protocol != PROTOCOL)
            .then(|| format!("the game speaks protocol {PROTOCOL}, and the editor {protocol}")),
        _ => Some("the token is wrong".to_owned()),
    };
    if let Some(reason) = &refusal {
        return stream.write_all(&frames::encode(&Notice::Goodbye { reason }));
    }
    drop(address);
    stream.set_read_timeout(None)?;

    let (heard, requests) = mpsc::sync_channel(MAX_WAITING_REQUESTS);
    let (notices, unsent) = mpsc::sync_channel::<Vec<u8>>(MAX_WAITING_NOTICES);
    let mut output = stream.try_clone()?;
    thread::Builder::new().spawn(move || {
        let _ = unsent.into_iter().try_for_each(|frame| output.write_all(&frame));
        output.shutdown(Shutdown::Both)
    })?;
    let _ = arrivals.try_send(Peer { requests, notices, stream: stream.try_clone()? });
    loop {
        let request = read_request(&mut stream).map_err(|error| error.to_string());
        let is_last = request.is_err();
        if heard.send(request).is_err() || is_last {
            return Ok(());
        }
    }
}

fn read_request(stream: &mut TcpStream) -> io::Result<Request> {
    let frame = frames::read(stream, EDITOR_CAPS)?;
    let mut request = serde_json::from_slice(&frame.json)?;
    if let Request::Edit { edit, .. } = &mut request {
        edit.model = frame.binary;
    }
    Ok(request)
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

impl Peer {
    /// Those that have come. An error says why no more will.
    pub(super) fn requests(&self) -> Vec<Result<Request, String>> {
        let next = || match self.requests.try_recv() {
            Err(TryRecvError::Disconnected) => Some(Err("the connection is closed".to_owned())),
            other => other.ok(),
        };
        std::iter::from_fn(next).take(MAX_WAITING_REQUESTS).collect()
    }

    pub(super) fn send(&self, notice: &Notice) {
        if self.notices.try_send(frames::encode(notice)).is_err() {
            // Its threads then end, and `requests` tells.
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }
}
