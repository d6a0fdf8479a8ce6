//! A game in one file: a `.moonpak`, or the same bytes after a player's program.
//!
//! A pack is a sealed header, which gives the length and the checksum of the zip that follows it.

mod contents;
mod program;
mod rules;
mod window;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

pub use self::program::Platform;
pub(crate) use self::rules::Rules;
use self::window::Window;
use crate::{AssetPath, Files, ModListing, Problem, Project, Seal};

const SEAL: Seal = Seal { format: "pack", version: 1 };
const FIRST_WORDS: &[u8] = b"moonlet pack ";
const MAX_HEADER_BYTES: u64 = 4096;
/// Windows starts no larger program, and a zip would need its 64-bit form.
const MAX_BYTES: u64 = 4000 << 20;
/// Checking more at once would hold up a game's start. Each file is checked again when it is read.
const MAX_BYTES_CHECKED_AT_START: u64 = 64 << 20;
/// What any pack may unpack to, and what each of its bytes adds to that.
const BASE_UNPACKED_BYTES: u64 = 256 << 20;
const UNPACKED_BYTES_PER_BYTE: u64 = 100;
/// Deflating these would only cost time.
const COMPRESSED_ALREADY: [&str; 6] = [".jpeg", ".jpg", ".mp3", ".ogg", ".png", ".webp"];

/// Every player holds this text, by which another can tell that it is one, and of the same version.
const PLAYER_MARK: &str = concat!("This is the Moonlet player ", env!("CARGO_PKG_VERSION"), ".\n");

#[derive(Serialize, Deserialize)]
struct Header {
    length: u64,
    checksum: u32,
}

/// A game that has just been packed.
#[non_exhaustive]
pub struct Pack {
    /// A whole `.moonpak`. The same files always give the same bytes.
    pub bytes: Vec<u8>,
    /// The project's files that it does not hold.
    pub left_out: Vec<AssetPath>,
}

impl Pack {
    /// Packs a game with these mods of its own. `progress` is told how many files are done, and of how many.
    pub fn build(
        project: &Project,
        mods: &[ModListing],
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Self, Box<Problem>> {
        let contents = contents::Contents::choose(project, mods)?;
        let failed =
            |error: io::Error| Problem::error("limit", format!("the game cannot be packed: {error}"));
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut total = 0;
        for (done, (path, item)) in contents.items.iter().enumerate() {
            let bytes = item.read()?;
            total += bytes.len() as u64;
            if total > MAX_BYTES {
                return Err(failed(io::Error::other(format!("it is over {} MiB", MAX_BYTES >> 20))).into());
            }
            add(&mut zip, path, &bytes).map_err(failed)?;
            progress(done + 1, contents.items.len());
        }
        let zip = zip.finish().map_err(|error| failed(error.into()))?.into_inner();
        let header = Header { length: zip.len() as u64, checksum: crc32fast::hash(&zip) };
        let header = serde_json::to_vec(&header).map_err(|error| failed(error.into()))?;
        let bytes = [SEAL.line_for(&header).as_bytes(), &header, &zip].concat();
        Ok(Self { bytes, left_out: contents.left_out })
    }

    /// Whether a file is meant as a pack, be it whole or damaged.
    pub fn is_one(path: &Path) -> bool {
        let follows_program = || {
            let mut file = BufReader::new(File::open(path).ok()?);
            let (_, end) = program::measure(&mut file)?;
            Some(begins_like_pack(&read_at(&mut file, end, FIRST_WORDS.len() as u64).ok()?))
        };
        path.is_file() && (Self::is_archive_name(path) || follows_program().unwrap_or_default())
    }

    /// Whether a name is that of a pack with no player.
    pub fn is_archive_name(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("moonpak"))
    }

    /// The program in a player's file, without any game that it holds. A pack goes right after it.
    pub fn player(path: &Path) -> Result<(Platform, Vec<u8>), Box<Problem>> {
        let refuse = |cause: &str| Box::new(Problem::error("bad-player", cause).in_file(path.display()));
        let bytes = if path.is_file() { std::fs::read(path) } else { Err(io::ErrorKind::NotFound.into()) };
        let mut bytes = bytes.map_err(|error| unreadable(error).in_file(path.display()))?;
        let (platform, end) = program::measure(&mut Cursor::new(&bytes))
            .ok_or_else(|| refuse("this is not a 64-bit program for Linux, Windows or macOS"))?;
        let (program, rest) = (usize::try_from(end).ok().and_then(|end| bytes.split_at_checked(end)))
            .ok_or_else(|| refuse("this program is cut short"))?;
        if memchr::memmem::find(program, std::hint::black_box(PLAYER_MARK).as_bytes()).is_none() {
            return Err(refuse(concat!("this is not a player of Moonlet ", env!("CARGO_PKG_VERSION"))));
        }
        if !rest.is_empty() && !begins_like_pack(rest) {
            return Err(refuse("something follows this program: pack onto an unsigned one, and then sign"));
        }
        bytes.truncate(program.len());
        Ok((platform, bytes))
    }

    /// All the files of a pack, its mods' too. Every byte is checked first, however many there are.
    pub fn files(path: &Path) -> Result<Files, Box<Problem>> {
        open_file(path, u64::MAX)
    }
}

/// As [`Pack::files`], but quick enough to start a game with.
pub(crate) fn open(path: &Path) -> Result<Files, Box<Problem>> {
    open_file(path, MAX_BYTES_CHECKED_AT_START)
}

fn open_file(path: &Path, most_checked: u64) -> Result<Files, Box<Problem>> {
    let file = File::open(path).map_err(|error| Box::new(unreadable(error)));
    file.and_then(|file| read(file, most_checked)).map_err(|it| Box::new(it.in_file(path.display())))
}

/// The checksum of a zip that is longer than `most_checked` is passed over.
pub(crate) fn read(
    source: impl Read + Seek + Send + 'static,
    most_checked: u64,
) -> Result<Files, Box<Problem>> {
    let refuse = |code, cause: &str| Box::new(Problem::error(code, format!("this pack {cause}")));
    let altered = || refuse("altered-file", "was changed or damaged after it was written");

    let mut source = BufReader::new(source);
    let program_end = program::measure(&mut source).map(|(_, end)| end);
    let first_bytes = read_at(&mut source, program_end.unwrap_or(0), MAX_HEADER_BYTES).map_err(unreadable)?;
    let sealed = SEAL.open(&first_bytes).map_err(|problem| {
        if problem.code == "wrong-format" && begins_like_pack(&first_bytes) { altered() } else { problem }
    })?;
    let header: Header = serde_json::from_slice(sealed.body).map_err(|_| altered())?;
    let start = program_end.unwrap_or(0) + (first_bytes.len() - sealed.rest.len()) as u64;
    let present = source.seek(SeekFrom::End(0)).map_err(unreadable)?.saturating_sub(start);
    if present < header.length {
        return Err(refuse("truncated-file", "is cut short"));
    }
    // A program's signature may come after its pack.
    let has_surplus = present > header.length && program_end.is_none();
    let mut zip = Window::new(source, start, header.length).map_err(unreadable)?;
    if has_surplus
        || (header.length <= most_checked && checksum(&mut zip).map_err(unreadable)? != header.checksum)
    {
        return Err(altered());
    }
    let room = BASE_UNPACKED_BYTES.saturating_add(header.length.saturating_mul(UNPACKED_BYTES_PER_BYTE));
    Files::archive_within(zip, "moonlet.toml", room.min(MAX_BYTES))
        .map_err(|cause| refuse("bad-pack", &format!("is refused: {cause}")))
}

/// Nothing of the time or the system reaches the bytes.
fn add(zip: &mut ZipWriter<Cursor<Vec<u8>>>, path: &AssetPath, bytes: &[u8]) -> io::Result<()> {
    let is_compressed = COMPRESSED_ALREADY.iter().any(|suffix| path.ends_with(suffix));
    let options = SimpleFileOptions::default()
        .compression_method(if is_compressed {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        })
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    zip.start_file(path.as_str(), options)?;
    zip.write_all(bytes)
}

/// Damage to the first words must not make a game pass for a bare player.
fn begins_like_pack(bytes: &[u8]) -> bool {
    let same = bytes.iter().zip(FIRST_WORDS).filter(|(found, ours)| found == ours).count();
    same > bytes.len().min(FIRST_WORDS.len()) * 3 / 4
}

fn read_at(source: &mut (impl Read + Seek), place: u64, most: u64) -> io::Result<Vec<u8>> {
    source.seek(SeekFrom::Start(place))?;
    let mut bytes = Vec::new();
    source.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

fn checksum(source: impl Read) -> io::Result<u32> {
    let (mut source, mut sum) = (BufReader::with_capacity(1 << 18, source), crc32fast::Hasher::new());
    loop {
        let bytes = source.fill_buf()?;
        let count = bytes.len();
        if count == 0 {
            return Ok(sum.finalize());
        }
        sum.update(bytes);
        source.consume(count);
    }
}

fn unreadable(error: io::Error) -> Problem {
    Problem::error("unreadable-file", format!("it cannot be read: {error}"))
}
