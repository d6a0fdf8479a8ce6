//! The keys, buttons and sticks that actions are bound to, and their names.

use std::fmt;

use moonlet_level::{Text, did_you_mean};
use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::value::fault;

const MOUSE_BUTTONS: [&str; 5] = ["left", "middle", "right", "back", "forward"];
/// In the order of the W3C's standard gamepad.
const PAD_BUTTONS: [&str; 17] = [
    "a",
    "b",
    "x",
    "y",
    "leftbumper",
    "rightbumper",
    "lefttrigger",
    "righttrigger",
    "back",
    "start",
    "leftclick",
    "rightclick",
    "up",
    "down",
    "left",
    "right",
    "home",
];
const PAD_AXES: [&str; 6] = ["leftx", "lefty", "rightx", "righty", "leftpull", "rightpull"];
const PAD_STICKS: [&str; 2] = ["leftstick", "rightstick"];
/// The keys that type no character, besides F1 to F24.
const NAMED_KEYS: [&str; 26] = [
    "space",
    "enter",
    "tab",
    "escape",
    "backspace",
    "delete",
    "insert",
    "home",
    "end",
    "pageup",
    "pagedown",
    "arrowup",
    "arrowdown",
    "arrowleft",
    "arrowright",
    "shift",
    "control",
    "alt",
    "altgraph",
    "meta",
    "capslock",
    "numlock",
    "scrolllock",
    "pause",
    "printscreen",
    "contextmenu",
];

/// One thing on a device that a player can push.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    /// By what it types in the player's layout, in lower case, or by its name.
    Key(Text),
    /// 0 is left, 1 middle and 2 right.
    MouseButton(usize),
    /// How far the mouse moved in this frame.
    MouseMotion,
    /// How far the wheel turned in this frame.
    Wheel,
    /// In the order of the W3C's standard gamepad.
    PadButton(usize),
    /// Left X and Y, right X and Y, and the two triggers.
    PadAxis(usize),
    /// 0 is left and 1 right.
    PadStick(usize),
}

impl Control {
    /// The control that scripts and input files call `name`, such as `w`, `mouse/left` or `pad/a`.
    pub fn named(name: &str) -> Result<Self, Fault> {
        let lower = name.to_lowercase();
        let is_function_key = lower.strip_prefix('f').is_some_and(|number| {
            !number.starts_with(['0', '+']) && number.parse().is_ok_and(|it: u8| it <= 24)
        });
        match lower.as_str() {
            " " => Ok(Self::Key("space".into())),
            "comma" => Ok(Self::Key(",".into())),
            key if name.chars().count() == 1 || is_function_key => Ok(Self::Key(key.into())),
            other => Self::all_named().find(|control| control.to_string() == other).ok_or_else(|| {
                let names: Vec<String> = Self::all_named().map(|control| control.to_string()).collect();
                let hint = did_you_mean(other, names.iter().map(String::as_str));
                Box::new(
                    fault("unknown-control", format!("there is no key or control \"{name}\""))
                        .with_hint(hint),
                )
            }),
        }
    }

    /// Whether it is either down or up.
    pub fn is_button(&self) -> bool {
        matches!(self, Self::Key(_) | Self::MouseButton(_) | Self::PadButton(_))
    }

    /// Whether its number is one that its device has.
    pub(super) fn exists(&self) -> bool {
        matches!(self, Self::Key(_)) || Self::all_named().any(|known| known == *self)
    }

    fn all_named() -> impl Iterator<Item = Self> {
        (NAMED_KEYS.into_iter().map(|name| Self::Key(name.into())))
            .chain((0..MOUSE_BUTTONS.len()).map(Self::MouseButton))
            .chain([Self::MouseMotion, Self::Wheel])
            .chain((0..PAD_BUTTONS.len()).map(Self::PadButton))
            .chain((0..PAD_AXES.len()).map(Self::PadAxis))
            .chain((0..PAD_STICKS.len()).map(Self::PadStick))
    }
}

impl fmt::Display for Control {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (device, names, index): (_, &[&str], _) = match *self {
            Self::Key(ref name) => return out.write_str(name),
            Self::MouseButton(index) => ("mouse", &MOUSE_BUTTONS, index),
            Self::MouseMotion => ("mouse", &["motion"], 0),
            Self::Wheel => ("mouse", &["wheel"], 0),
            Self::PadButton(index) => ("pad", &PAD_BUTTONS, index),
            Self::PadAxis(index) => ("pad", &PAD_AXES, index),
            Self::PadStick(index) => ("pad", &PAD_STICKS, index),
        };
        match names.get(index) {
            Some(name) => write!(out, "{device}/{name}"),
            None => write!(out, "{device}/{index}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Control;

    #[test]
    fn a_function_key_has_one_spelling() {
        assert_eq!(Control::named("F12").ok(), Some(Control::Key("f12".into())));
        for name in ["f0", "f01", "f+1", "f25"] {
            assert_eq!(Control::named(name).err().map(|fault| fault.code), Some("unknown-control"), "{name}");
        }
    }
}
