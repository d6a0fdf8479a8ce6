//! A stretch of a file, which reads as a file of its own.

use std::io::{self, Read, Seek, SeekFrom};

pub(super) struct Window<Source> {
    source: Source,
    start: u64,
    length: u64,
    place: u64,
}

impl<Source: Seek> Window<Source> {
    pub(super) fn new(mut source: Source, start: u64, length: u64) -> io::Result<Self> {
        source.seek(SeekFrom::Start(start))?;
        Ok(Self { source, start, length, place: 0 })
    }
}

impl<Source: Read> Read for Window<Source> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.source).take(self.length.saturating_sub(self.place)).read(buffer)?;
        self.place += count as u64;
        Ok(count)
    }
}

impl<Source: Seek> Seek for Window<Source> {
    fn seek(&mut self, goal: SeekFrom) -> io::Result<u64> {
        let place = match goal {
            SeekFrom::Start(place) => Some(place),
            SeekFrom::End(step) => self.length.checked_add_signed(step),
            SeekFrom::Current(step) => self.place.checked_add_signed(step),
        };
        let place = place.ok_or(io::ErrorKind::InvalidInput)?;
        self.source.seek(SeekFrom::Start(self.start.saturating_add(place)))?;
        self.place = place;
        Ok(place)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.place)
    }
}
