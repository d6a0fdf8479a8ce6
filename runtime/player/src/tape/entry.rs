//! The format of a recording.
//!
//! After the seal's line come entries, one line of JSON each. Runs of whole lines may be packed as zlib
//! streams. An entry is an *act*, which is something that is done to the game, or else it tells what came
//! of the latest act.

use moonlet_level::{Seal, Text};
use moonlet_sim::{FIXED_STEP, InputEvent};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub(super) const SEAL: Seal = Seal { format: "recording", version: 1 };
/// Every zlib stream that we write begins so, and no JSON does.
pub(super) const ZLIB_MARK: u8 = 0x78;
pub(super) const MAX_FILE_BYTES: u64 = 256 << 20;
/// Of one zlib stream, and of all the lines, when they are unpacked.
pub(super) const MAX_RUN_BYTES: u64 = 128 << 20;
pub(super) const MAX_TEXT_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Entry {
    /// The first entry, and no other.
    Game(Game),
    /// The window has this size from now on.
    Size([u32; 2]),
    /// Files were reloaded, or an editor changed the level. What changed is not kept.
    Edit,
    Start,
    Frame(Length, Vec<InputEvent>),
    /// A line of the console, after the name of the package that it ran in.
    Line(Text, Text),
    Stop,

    /// A question to the storage, and its answer.
    Answer(String, Answer),
    /// No act so far has checked the meter more often.
    Checks(u64),
    /// Where calls ran out of time.
    Stops(Vec<(u64, bool)>),
    /// The checksum of the whole game, if it has changed.
    Sum(u64),
    /// The short checksums that have changed since the last census, each after the step from the last subject's number.
    Census(Vec<(u64, u16)>),
}

/// What a game starts from.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Game {
    /// Moonlet's version.
    pub(super) player: Text,
    pub(super) level: Text,
    pub(super) seed: u64,
    /// The name and version of the game, and then of each mod in load order.
    pub(super) packages: Vec<(Text, Text)>,
    pub(super) clip: Option<Text>,
    /// Whether a packed game was played with its tools, which scripts can tell.
    pub(super) debug: Option<bool>,
}

/// A frame's, in microseconds. 0 stands for a fixed step, which is no whole number of them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Length(u32);

pub(super) type Answer = Result<Box<RawValue>, super::storage::Failure>;

impl Entry {
    pub(super) fn is_act(&self) -> bool {
        !matches!(self, Self::Answer(..) | Self::Checks(_) | Self::Stops(_) | Self::Sum(_) | Self::Census(_))
    }
}

impl Length {
    pub(super) fn near(seconds: f64) -> Self {
        Self(if seconds == FIXED_STEP { 0 } else { ((seconds * 1e6).round() as u32).max(1) })
    }

    pub(super) fn seconds(self) -> f64 {
        if self.0 == 0 { FIXED_STEP } else { f64::from(self.0) / 1e6 }
    }
}

/// Whether a device could give it, and JSON can hold it.
pub(super) fn is_sound(event: &InputEvent) -> bool {
    match event {
        InputEvent::Down(control) | InputEvent::Up(control) | InputEvent::Repeat(control) => {
            control.is_button()
        }
        InputEvent::Motion(pixels) | InputEvent::Pointer(pixels) => pixels.is_finite(),
        InputEvent::Axis(_, value) | InputEvent::Wheel(value) => value.is_finite(),
        _ => true,
    }
}
