//! A message on the wire: two lengths, then that much JSON, then that many bytes.

use std::io::{self, Read};

use serde::Serialize;

/// The most that the two parts of a frame may hold.
#[derive(Clone, Copy)]
pub(crate) struct Caps {
    pub(crate) json: u32,
    pub(crate) binary: u32,
}

pub(crate) struct Frame {
    pub(crate) json: Vec<u8>,
    pub(crate) binary: Vec<u8>,
}

pub(crate) fn read(input: &mut impl Read, caps: Caps) -> io::Result<Frame> {
    let [json, binary] = [read_length(input)?, read_length(input)?];
    if json > caps.json || binary > caps.binary {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "the message is over the size limit"));
    }
    Ok(Frame { json: read_bytes(input, json)?, binary: read_bytes(input, binary)? })
}

fn read_length(input: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    input.read_exact(&mut bytes).map(|()| u32::from_le_bytes(bytes))
}

/// Memory is taken as the bytes come, not as they are promised.
fn read_bytes(input: &mut impl Read, length: u32) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let count = input.take(length.into()).read_to_end(&mut bytes)?;
    if count == length as usize { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

/// A frame with no binary part.
pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    let json = serde_json::to_vec(message).unwrap_or_default();
    [&(json.len() as u32).to_le_bytes()[..], &[0; 4], &json].concat()
}
