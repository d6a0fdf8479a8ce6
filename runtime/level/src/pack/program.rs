//! Finds where an executable's program ends, from its own headers.
//!
//! A mark at the file's end would be simpler, but a download that broke off would lose it, and a
//! signature would cover it.

use std::io::{Read, Seek, SeekFrom};

/// The system that a player is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Platform {
    /// An ELF file.
    Linux,
    /// A PE file.
    Windows,
    /// A Mach-O file, or a universal one.
    MacOs,
}

/// Headers that list more than this are no player's.
const MAX_PARTS: u64 = 4096;

/// Gives nothing for a file that is not a program.
pub(super) fn measure(source: &mut (impl Read + Seek)) -> Option<(Platform, u64)> {
    let mut headers = Headers(source);
    match headers.bytes(0)? {
        [0x7f, b'E', b'L', b'F', 2, 1] => Some((Platform::Linux, headers.end_of_elf()?)),
        [b'M', b'Z', ..] => Some((Platform::Windows, headers.end_of_pe()?)),
        [0xcf, 0xfa, 0xed, 0xfe, ..] => Some((Platform::MacOs, headers.end_of_mach_o()?)),
        [0xca, 0xfe, 0xba, 0xbe, ..] => Some((Platform::MacOs, headers.end_of_universal()?)),
        _ => None,
    }
}

struct Headers<'a, Source>(&'a mut Source);

impl<Source: Read + Seek> Headers<'_, Source> {
    /// The last of the segments, the sections, and the table of sections.
    fn end_of_elf(&mut self) -> Option<u64> {
        const TAKES_NO_BYTES: u64 = 8;
        let (segments, sections) = (self.long(0x20)?, self.long(0x28)?);
        let (segment_count, section_count) = (self.short(0x38)?, self.short(0x3c)?);
        let mut end = sections + 64 * section_count;
        for segment in rows(segments, 56, segment_count)? {
            end = end.max(self.long(segment + 8)? + self.long(segment + 32)?);
        }
        for section in rows(sections, 64, section_count)? {
            if self.word(section + 4)? != TAKES_NO_BYTES {
                end = end.max(self.long(section + 24)? + self.long(section + 32)?);
            }
        }
        Some(end)
    }

    /// The last of the sections, and of the symbols and their names, which GNU's linker adds.
    fn end_of_pe(&mut self) -> Option<u64> {
        let header = self.word(0x3c)?;
        (self.bytes(header)? == *b"PE\0\0").then_some(())?;
        let symbols = self.word(header + 12)?;
        let names = symbols + 18 * self.word(header + 16)?;
        let mut end = if symbols == 0 { 0 } else { names + self.word(names)? };
        for section in rows(header + 24 + self.short(header + 20)?, 40, self.short(header + 6)?)? {
            end = end.max(self.word(section + 20)? + self.word(section + 16)?);
        }
        Some(end)
    }

    /// The last of the segments. One of them holds the signature.
    fn end_of_mach_o(&mut self) -> Option<u64> {
        const SEGMENT: u64 = 0x19;
        let (mut command, mut end) = (32, 0);
        for _ in 0..self.word(16).filter(|&count| count <= MAX_PARTS)? {
            if self.word(command)? == SEGMENT {
                end = end.max(self.long(command + 40)? + self.long(command + 48)?);
            }
            command += self.word(command + 4)?;
        }
        Some(end)
    }

    /// The last of the programs, one for each processor.
    fn end_of_universal(&mut self) -> Option<u64> {
        let mut big_word = |place| self.bytes(place).map(|bytes| u64::from(u32::from_be_bytes(bytes)));
        rows(8, 20, big_word(4)?)?
            .try_fold(0, |end, row| Some((big_word(row + 8)? + big_word(row + 12)?).max(end)))
    }

    fn short(&mut self, place: u64) -> Option<u64> {
        self.bytes(place).map(|bytes| u16::from_le_bytes(bytes).into())
    }

    fn word(&mut self, place: u64) -> Option<u64> {
        self.bytes(place).map(|bytes| u32::from_le_bytes(bytes).into())
    }

    /// No file is so large that sums of these could overflow.
    fn long(&mut self, place: u64) -> Option<u64> {
        self.bytes(place).map(u64::from_le_bytes).filter(|number| number >> 48 == 0)
    }

    fn bytes<const COUNT: usize>(&mut self, place: u64) -> Option<[u8; COUNT]> {
        let mut bytes = [0; COUNT];
        self.0.seek(SeekFrom::Start(place)).and_then(|_| self.0.read_exact(&mut bytes)).ok().map(|()| bytes)
    }
}

/// The place of each row of a table.
fn rows(start: u64, size: u64, count: u64) -> Option<impl Iterator<Item = u64>> {
    (count <= MAX_PARTS).then(|| (0..count).map(move |row| start + row * size))
}
