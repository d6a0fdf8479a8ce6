//! The protocol's messages, and how they are written on an editor's pipes.

use std::io::{self, BufRead, Read, Write};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::socket::{Caps, Frame, Incoming};

/// Scripts take turns, so to an editor they are one thread.
pub(super) const THREAD: u32 = 1;
const MAX_HEADER_BYTES: u64 = 1024;

/// A response's body, or why there is none.
pub(super) type Answer = Result<Value, String>;

#[derive(Deserialize, serde::Serialize)]
pub(super) struct Request {
    seq: i64,
    pub(super) command: String,
    #[serde(default)]
    pub(super) arguments: Value,
}

impl Incoming for Request {
    const CAPS: Caps = Caps { json: 1 << 20, binary: 0 };

    fn decode(frame: Frame) -> io::Result<Self> {
        Ok(serde_json::from_slice(&frame.json)?)
    }
}

impl Request {
    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        let arguments = if self.arguments.is_null() { &json!({}) } else { &self.arguments };
        T::deserialize(arguments)
            .map_err(|error| format!("the arguments of {} are wrong: {error}", self.command))
    }

    pub(super) fn response(&self, answer: Answer) -> Value {
        let mut response = match answer {
            Ok(body) => json!({ "success": true, "body": body }),
            Err(message) => json!({ "success": false, "message": message }),
        };
        response["type"] = "response".into();
        response["request_seq"] = self.seq.into();
        response["command"] = self.command.as_str().into();
        response
    }
}

pub(super) fn event(name: &str, body: Value) -> Value {
    json!({ "type": "event", "event": name, "body": body })
}

pub(super) fn output(category: &str, text: &str) -> Value {
    event("output", json!({ "category": category, "output": text }))
}

/// The next request, or nothing at the end of the input.
pub(super) fn read_request(input: &mut impl BufRead) -> io::Result<Option<Request>> {
    let (mut length, mut header) = (None, input.by_ref().take(MAX_HEADER_BYTES));
    loop {
        let mut line = String::new();
        if header.read_line(&mut line)? == 0 && header.limit() == MAX_HEADER_BYTES {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse().ok()
            }
            Some(_) => {}
            None => break,
        }
    }
    let length: u32 = length
        .filter(|length| *length <= Request::CAPS.json)
        .ok_or_else(|| io::Error::other("a message must begin with a Content-Length of at most 1 MiB"))?;
    let mut json = vec![0; length as usize];
    input.read_exact(&mut json)?;
    Ok(Some(serde_json::from_slice(&json)?))
}

pub(super) fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let json = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{json}", json.len())?;
    output.flush()
}
