//! Writes a recording so that it is whole at every moment.
//!
//! Lines are added at the end, and then the seal is written over with the new length. So a game that is
//! killed leaves a sealed file, and one that is shorter than its seal says was cut afterwards.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::entry::{Entry, MAX_FILE_BYTES, MAX_RUN_BYTES, MAX_TEXT_BYTES, SEAL};
use crate::disk;

/// When this many bytes of lines have gathered, they are packed where they stand.
const RUN_BYTES: usize = 64 << 10;

pub(super) struct Writer {
    file: File,
    /// What is final, and the same with the lines that follow it in the file.
    settled: Sealed,
    sealed: Sealed,
    /// Those after `settled`. The last may not be in the file yet.
    lines: Vec<u8>,
    settled_text_bytes: u64,
}

#[derive(Clone, Default)]
struct Sealed {
    length: u64,
    checksum: crc32fast::Hasher,
}

impl Writer {
    pub(super) fn create(path: &Path, first: &Entry) -> io::Result<Self> {
        let (file, settled, sealed) = (disk::create(path)?, Sealed::default(), Sealed::default());
        let mut writer = Self { file, settled, sealed, lines: Vec::new(), settled_text_bytes: 0 };
        writer.add(first)?;
        writer.flush()?;
        writer.settle();
        Ok(writer)
    }

    pub(super) fn add(&mut self, entry: &Entry) -> io::Result<()> {
        serde_json::to_writer(&mut self.lines, entry)?;
        self.lines.push(b'\n');
        Ok(())
    }

    /// Hands what was added to the system, which keeps it whatever becomes of this process.
    pub(super) fn flush(&mut self) -> io::Result<()> {
        let count = self.lines.len() as u64;
        if count > MAX_RUN_BYTES
            || self.settled_text_bytes + count > MAX_TEXT_BYTES
            || self.settled.length + count + RUN_BYTES as u64 > MAX_FILE_BYTES
        {
            return Err(io::Error::other("it is as large as a recording can be"));
        }
        if self.lines.len() >= RUN_BYTES {
            return self.pack();
        }
        let written = (self.sealed.length - self.settled.length) as usize;
        append(&mut self.file, &mut self.sealed, &self.lines[written..])
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.flush()?;
        self.pack()?;
        self.file.sync_all()
    }

    fn pack(&mut self) -> io::Result<()> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&self.lines)?;
        let packed = encoder.finish()?;
        // The seal lets go of the lines before they are cut off.
        self.sealed = self.settled.clone();
        append(&mut self.file, &mut self.sealed, &[])?;
        self.file.set_len(seal_length() + self.sealed.length)?;
        append(&mut self.file, &mut self.sealed, &packed)?;
        self.settle();
        Ok(())
    }

    fn settle(&mut self) {
        self.settled = self.sealed.clone();
        self.settled_text_bytes += std::mem::take(&mut self.lines).len() as u64;
    }
}

fn append(file: &mut File, sealed: &mut Sealed, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(seal_length() + sealed.length))?;
    file.write_all(bytes)?;
    sealed.length += bytes.len() as u64;
    sealed.checksum.update(bytes);
    file.rewind()?;
    file.write_all(SEAL.line_so_far(sealed.length, sealed.checksum.clone().finalize()).as_bytes())
}

fn seal_length() -> u64 {
    SEAL.line_so_far(0, 0).len() as u64
}
