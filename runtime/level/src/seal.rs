//! The first line of a save, a recording or a pack, which tells a whole one from a damaged one.
//!
//! It is text, `moonlet save 1 5120 8f3a09c1`: the format, its version, and the length and CRC-32 of
//! the bytes that follow. Only the first three words are the same in every version.

use crate::Problem;

/// No first line of ours is longer.
const LONGEST_LINE: usize = 80;

/// A stored format.
#[derive(Clone, Copy, Debug)]
pub struct Seal {
    /// One word, such as `save`.
    pub format: &'static str,
    /// The version that is written, and the newest that is read.
    pub version: u32,
}

/// What a seal held.
#[derive(Debug, PartialEq)]
pub struct Unsealed<'a> {
    /// The version that wrote it.
    pub version: u32,
    /// The bytes that were sealed.
    pub body: &'a [u8],
    /// What follows them, in a file of several parts.
    pub rest: &'a [u8],
}

impl Seal {
    /// The line to write before `body`.
    pub fn line_for(self, body: &[u8]) -> String {
        format!("moonlet {} {} {} {:08x}\n", self.format, self.version, body.len(), crc32fast::hash(body))
    }

    /// The line for a body that is still growing. It is always as long, so it can be written over itself.
    pub fn line_so_far(self, length: u64, crc32: u32) -> String {
        format!("moonlet {} {} {length:020} {crc32:08x}\n", self.format, self.version)
    }

    /// Opens the sealed part at the start of `bytes`. The caller adds the file's name to a problem.
    pub fn open(self, bytes: &[u8]) -> Result<Unsealed<'_>, Box<Problem>> {
        let format = self.format;
        let refuse = |code, message| Box::new(Problem::error(code, message));
        let cut = || refuse("truncated-file", format!("this {format} is cut short"));
        let altered =
            || refuse("altered-file", format!("this {format} was changed or damaged after it was written"));

        let start = format!("moonlet {format} ");
        let Some(bytes) = bytes.strip_prefix(start.as_bytes()) else {
            let foreign = || refuse("wrong-format", format!("it is not a Moonlet {format}"));
            return Err(if start.as_bytes().starts_with(bytes) { cut() } else { foreign() });
        };
        let end = bytes.iter().take(LONGEST_LINE).position(|&byte| byte == b'\n');
        let end = end.ok_or_else(|| if bytes.len() < LONGEST_LINE { cut() } else { altered() })?;
        let line = String::from_utf8_lossy(&bytes[..end]);
        let mut words = line.splitn(3, ' ');
        let version = words.next().and_then(|word| word.parse().ok()).filter(|&version| version > 0);
        let version: u32 = version.ok_or_else(altered)?;
        if version > self.version {
            let message = format!(
                "this {format} has version {version}, from a newer Moonlet; this one reads up to {}",
                self.version
            );
            return Err(refuse("unknown-version", message));
        }
        let length = words.next().and_then(|word| word.parse().ok()).ok_or_else(altered)?;
        let (body, rest) = bytes[end + 1..].split_at_checked(length).ok_or_else(cut)?;
        if words.next() != Some(&format!("{:08x}", crc32fast::hash(body))) {
            return Err(altered());
        }
        Ok(Unsealed { version, body, rest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVE: Seal = Seal { format: "save", version: 1 };
    /// The checksum is CRC-32's published check value.
    const SEALED: &[u8] = b"moonlet save 1 9 cbf43926\n123456789";

    fn refusal(bytes: &[u8]) -> Option<String> {
        SAVE.open(bytes).err().map(|problem| problem.code.to_string())
    }

    #[test]
    fn what_is_sealed_opens() {
        assert_eq!(SAVE.line_for(b"123456789"), "moonlet save 1 9 cbf43926\n");
        let two_parts = [SEALED, b"more"].concat();
        assert_eq!(
            SAVE.open(&two_parts).ok(),
            Some(Unsealed { version: 1, body: b"123456789", rest: b"more" })
        );
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_refused() {
        for place in 0..SEALED.len() {
            assert_eq!(refusal(&SEALED[..place]).as_deref(), Some("truncated-file"));
            for bit in 0..8 {
                let mut bytes = SEALED.to_vec();
                bytes[place] ^= 1 << bit;
                assert!(refusal(&bytes).is_some(), "bit {bit} of byte {place}");
            }
        }
    }

    #[test]
    fn a_newer_version_and_another_format_are_named() {
        assert_eq!(refusal(b"moonlet save 2 anything\n").as_deref(), Some("unknown-version"));
        assert_eq!(refusal(b"moonlet pack 1 0 00000000\n").as_deref(), Some("wrong-format"));
    }
}
