//! The file that tells an editor where the game listens, and lets it in.

use std::fs::{self, File};
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::frames;
use super::server::GREETING_CAPS;
use super::{Greeting, PROTOCOL};

const FOLDER: &str = ".moonlet/local";
/// A game answers between frames, and may still be loading.
const ANSWER_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Address {
    protocol: u32,
    port: u16,
    /// What the editor must say.
    token: String,
    /// What the game says back, so that the editor tells nothing to a stranger who has taken the port.
    pub(super) answer: String,
}

impl Address {
    pub(super) fn new(port: u16) -> io::Result<Self> {
        Ok(Self { protocol: PROTOCOL, port, token: secret()?, answer: secret()? })
    }

    /// Takes as long however much of it is right.
    pub(super) fn has_token(&self, token: &str) -> bool {
        let difference = self.token.bytes().zip(token.bytes()).fold(0, |sum, (own, other)| sum | own ^ other);
        difference == 0 && self.token.len() == token.len()
    }

    /// What [`publish`](Self::publish) has written.
    pub(crate) fn read(project: &Path, name: &str) -> io::Result<Self> {
        let file = File::open(project.join(FOLDER).join(name))?;
        Ok(serde_json::from_reader(io::BufReader::new(io::Read::take(file, GREETING_CAPS.json.into())))?)
    }

    /// Goes in as an editor.
    pub(crate) fn connect(&self) -> io::Result<TcpStream> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port))?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(ANSWER_TIME))?;
        stream
            .write_all(&frames::encode(&Greeting::Hello { protocol: PROTOCOL, token: self.token.clone() }))?;
        let reply = frames::read(&mut stream, GREETING_CAPS)
            .map_err(|_| io::Error::other("the game does not answer"))?;
        match serde_json::from_slice(&reply.json)? {
            Greeting::Welcome { answer, .. } if answer == self.answer => {
                stream.set_read_timeout(None).map(|()| stream)
            }
            Greeting::Goodbye { reason } => Err(io::Error::other(reason)),
            _ => Err(io::Error::other("another program has the game's port")),
        }
    }

    /// Writes it in a file of this name, which only the user can read.
    pub(crate) fn publish(&self, project: &Path, name: &str) -> io::Result<AddressFile> {
        let folder = project.join(FOLDER);
        fs::create_dir_all(&folder)?;
        if !folder.join(".gitignore").exists() {
            fs::write(folder.join(".gitignore"), "*\n")?;
        }
        let (text, draft) = (serde_json::to_vec(self)?, folder.join(format!("{name}.{}.tmp", self.port)));
        let file = AddressFile { path: folder.join(name), text };
        let written = create_private(&draft).and_then(|mut draft| draft.write_all(&file.text));
        written
            .and_then(|()| fs::rename(&draft, &file.path))
            .inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(file)
    }
}

/// Removed when it is dropped, unless a later game has replaced it.
pub(crate) struct AddressFile {
    path: PathBuf,
    text: Vec<u8>,
}

impl Drop for AddressFile {
    fn drop(&mut self) {
        if fs::read(&self.path).is_ok_and(|text| text == self.text) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

#[cfg(unix)]
fn create_private(path: &Path) -> io::Result<File> {
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
    let file = File::options().write(true).create_new(true).mode(0o600).open(path)?;
    if file.metadata()?.permissions().mode() & 0o077 != 0 {
        return Err(io::Error::other("this disk cannot keep a file from other users"));
    }
    Ok(file)
}

/// The file has the folder's permissions, which under a user's profile shut others out.
#[cfg(not(unix))]
fn create_private(path: &Path) -> io::Result<File> {
    File::create_new(path)
}
