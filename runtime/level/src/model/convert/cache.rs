//! Keeps conversions in the project or mod that holds the model, each as a glb and a record of what went into it.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, process};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Omission;
use super::search::{Input, Search};
use crate::{AssetPath, Files};

/// Raise it whenever the same files would convert to something else.
const FORMAT: u32 = 2;
const FOLDER: &str = ".moonlet/cache";
/// Beyond this much in the folder, conversions are not kept.
const MAX_BYTES: u64 = 8 << 30;
const MAX_BYTES_OF_MOD: u64 = 512 << 20;

/// The length and the checksum of some bytes. Unlike a file's date, it survives a copy and shows every save.
pub(super) type Digest = (usize, u32);

pub(super) fn digest(bytes: &[u8]) -> Digest {
    (bytes.len(), crc32fast::hash(bytes))
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    moonlet: String,
    source: Digest,
    glb: Digest,
    inputs: Vec<Input>,
    omissions: Vec<Omission>,
}

/// The place of one model in the cache.
pub(super) struct Cache {
    /// The package alone, so that no link and no other package's file is followed.
    files: Files,
    glb: AssetPath,
    record: AssetPath,
    source: Digest,
    max_bytes: u64,
}

impl Cache {
    /// A zip has none, and nor has a folder that is no project or mod.
    pub(super) fn of(files: &Files, path: &AssetPath, source: &[u8]) -> Option<Self> {
        let root = files.root_of(path)?;
        ["moonlet.toml", "mod.toml"].iter().find(|name| root.join(name).is_file())?;
        let name = Uuid::new_v5(&Uuid::NAMESPACE_URL, path.as_str().as_bytes());
        let file = |extension| AssetPath::new(&format!("{FOLDER}/{name}.{extension}")).ok();
        Some(Self {
            files: Files::folder(root),
            glb: file("glb")?,
            record: file("json")?,
            source: digest(source),
            max_bytes: if files.is_of_mod(path) { MAX_BYTES_OF_MOD } else { MAX_BYTES },
        })
    }

    /// Gives nothing unless all is as it was. Searching again also tells hot reload which names matter.
    pub(super) fn read(&self, search: &mut Search) -> Option<(Vec<u8>, Vec<Omission>)> {
        let read = |path| self.files.contains(path).then(|| self.files.read(path).ok()).flatten();
        let record: Record = serde_json::from_slice(&read(&self.record)?).ok()?;
        let is_fresh = (record.format, &*record.moonlet) == (FORMAT, env!("CARGO_PKG_VERSION"))
            && record.source == self.source
            && search.finds_again(&record.inputs);
        let glb = is_fresh.then(|| read(&self.glb))??;
        (digest(&glb) == record.glb).then_some((glb, record.omissions))
    }

    /// A folder that cannot be written only means converting again next time.
    pub(super) fn write(&self, glb: &[u8], search: &Search) {
        let _ = self.try_write(glb, search);
    }

    fn try_write(&self, glb: &[u8], search: &Search) -> io::Result<()> {
        let place = |path| self.files.place_on_disk(path).ok_or(io::ErrorKind::PermissionDenied);
        let (glb_file, record_file) = (place(&self.glb)?, place(&self.record)?);
        let folder = glb_file.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        let others = fs::read_dir(folder)?.flatten().filter(|entry| entry.path() != glb_file);
        let taken: u64 = others.filter_map(|entry| entry.metadata().ok()).map(|it| it.len()).sum();
        if taken + glb.len() as u64 > self.max_bytes {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        let record = Record {
            format: FORMAT,
            moonlet: env!("CARGO_PKG_VERSION").to_owned(),
            source: self.source,
            glb: digest(glb),
            inputs: search.inputs.clone(),
            omissions: search.omissions.clone(),
        };
        replace(&folder.join(".gitignore"), b"*\n")?;
        replace(&glb_file, glb)?;
        replace(&record_file, &serde_json::to_vec(&record)?)
    }
}

/// Another game that reads the file meanwhile gets all of the old one or all of the new.
fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU32 = AtomicU32::new(0);
    let part =
        file.with_file_name(format!("{}-{}.part", process::id(), WRITES.fetch_add(1, Ordering::Relaxed)));
    let written = fs::File::create_new(&part)?.write_all(bytes);
    written.and_then(|()| fs::rename(&part, file)).inspect_err(|_| drop(fs::remove_file(&part)))
}
