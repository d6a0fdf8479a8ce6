//! The file that tells an editor where the game listens, and lets it in.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::messages::PROTOCOL;

const FOLDER: &str = ".moonlet/local";

#[derive(Clone, Serialize)]
pub(super) struct Address {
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

    pub(super) fn publish(&self, project: &Path) -> io::Result<AddressFile> {
        let folder = project.join(FOLDER);
        fs::create_dir_all(&folder)?;
        if !folder.join(".gitignore").exists() {
            fs::write(folder.join(".gitignore"), "*\n")?;
        }
        let (text, draft) = (serde_json::to_vec(self)?, folder.join(format!("link.{}.tmp", self.port)));
        let file = AddressFile { path: folder.join("link.json"), text };
        let written = create_private(&draft).and_then(|mut draft| draft.write_all(&file.text));
        written
            .and_then(|()| fs::rename(&draft, &file.path))
            .inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(file)
    }
}

/// Removed when it is dropped, unless a later game has replaced it.
pub(super) struct AddressFile {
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
