//! A save's file: a seal, a line of JSON for menus, and a line with all that play has changed.
//!
//! The names of these records' fields are the format. What is read from one is never trusted.

mod contents;
mod names;
mod patch;

mod tree;

use moonlet_level::{Problem, Seal, Text};

pub(crate) use self::contents::*;
pub(crate) use self::names::{BehaviorName, ControlName, Name, RowName, counted, row_names};
pub(crate) use self::patch::Patch;
pub(crate) use self::tree::Tree;
use crate::Fault;
use crate::value::fault;

const SEAL: Seal = Seal { format: "save", version: 1 };

/// No save is larger.
pub const MAX_SAVE_BYTES: usize = 64_000_000;

/// Declares records whose fields are left out of the file while they have their defaults.
macro_rules! records {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name {$(
            $(#[$note])*
            #[serde(default, skip_serializing_if = "crate::save::is_default")]
            pub(crate) $field: $kind,
        )*}
    )*};
}
pub(crate) use records;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The value, unless it is as the level's file has it.
pub(crate) fn changed<T: PartialEq>(now: T, authored: &T) -> Option<T> {
    (now != *authored).then_some(now)
}

/// A rotation from a file, which is exactly itself if it is sound.
pub(crate) fn unit(rotation: glam::Quat) -> glam::Quat {
    if rotation.is_normalized() { rotation } else { glam::Quat::IDENTITY }
}

records! {
    /// What a menu shows of a save.
    struct Summary {
        level: Text,
        elapsed: f64,
        info: Tree,
    }
}

/// The file's text, around the JSON of a [`Save`].
pub(crate) fn seal(summary: &Summary, save: &str) -> Result<String, Fault> {
    let body = [&to_json(summary)?, "\n", save, "\n"].concat();
    let text = SEAL.line_for(body.as_bytes()) + &body;
    check_size(text.len()).map(|()| text)
}

pub(crate) fn to_json(record: &impl serde::Serialize) -> Result<String, Fault> {
    serde_json::to_string(record).map_err(|error| fault("bad-save", error.to_string()))
}

pub(crate) fn read_summary(bytes: &[u8]) -> Result<Summary, Fault> {
    from_json(lines_of(bytes)?.0)
}

pub(crate) fn read(bytes: &[u8]) -> Result<Save, Fault> {
    from_json(lines_of(bytes)?.1)
}

fn lines_of(bytes: &[u8]) -> Result<(&str, &str), Fault> {
    check_size(bytes.len())?;
    let sealed = SEAL.open(bytes)?;
    if !sealed.rest.is_empty() {
        return Err(fault("altered-file", "this save was added to after it was written"));
    }
    let lines = str::from_utf8(sealed.body).ok().and_then(|text| text.split_once('\n'));
    lines.ok_or_else(|| fault("bad-save", "this save does not hold two lines of text"))
}

fn from_json<T: serde::de::DeserializeOwned>(line: &str) -> Result<T, Fault> {
    let refuse =
        |error| Problem::error("bad-save", format!("this save is not as Moonlet writes them: {error:.200}"));
    serde_json::from_str(line).map_err(|error| Box::new(refuse(error.to_string())))
}

fn check_size(bytes: usize) -> Result<(), Fault> {
    let too_large = || fault("limit", format!("a save holds at most {} MB", MAX_SAVE_BYTES / 1_000_000));
    if bytes > MAX_SAVE_BYTES { Err(too_large()) } else { Ok(()) }
}
