//! Turns a text file's bytes into UTF-8 with `\n` line ends, however an editor saved it.

use crate::Problem;

/// Decodes UTF-8 or UTF-16, with or without a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Box<Problem>> {
    // Without a mark UTF-16 shows by its zero bytes, since all our formats begin with ASCII.
    let text = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    };
    match text {
        Ok(text) if text.contains('\r') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        Ok(text) => Ok(text),
        Err(readable) => {
            let mut problem = Problem::error("bad-encoding", "this is not UTF-8 or UTF-16 text")
                .with_hint("save the file as UTF-8".to_owned());
            problem.line = Some(line_at(&readable, readable.len()));
            Err(Box::new(problem))
        }
    }
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> u32 {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
}

/// The text, or as much of it as comes before the first fault.
fn utf8(bytes: &[u8]) -> Result<String, String> {
    str::from_utf8(bytes)
        .map(str::to_owned)
        .map_err(|error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => text.push(character),
            Err(_) => return Err(text),
        }
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(text) }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for saved in ["a\né🌙", "\u{feff}a\r\né🌙", "a\ré🌙"] {
            for bytes in [saved.into(), wide(saved, u16::to_le_bytes), wide(saved, u16::to_be_bytes)] {
                assert_eq!(decode(&bytes).unwrap(), "a\né🌙");
            }
        }
    }

    #[test]
    fn a_legacy_code_page_is_refused_at_its_line() {
        assert_eq!(decode(b"one\ncaf\xe9").unwrap_err().line, Some(2));
    }
}
