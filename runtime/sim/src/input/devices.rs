//! What the keyboard, the mouse and the pad are doing.

use std::collections::BTreeSet;

use glam::Vec2;
use moonlet_level::Text;
use serde::{Deserialize, Serialize};

use super::Control;

/// A stick at rest is never quite centred.
const DEAD_ZONE: f32 = 0.15;
/// The triggers are the axes from this one on, and have no dead zone.
const FIRST_TRIGGER: usize = 4;

/// Something that the player did. The host passes a frame's events to [`step`](crate::Simulation::step).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum InputEvent {
    /// A key or button went down.
    Down(Control),
    /// It came up.
    Up(Control),
    /// A key is still held, and the system repeats it. Only GUIs hear this.
    Repeat(Control),
    /// Characters were typed. It follows the event of their key, and only GUIs hear it.
    Text(Text),
    /// One of the pad's axes is now at this value. Up is positive.
    Axis(usize, f32),
    /// The mouse moved this many pixels, right and up.
    Motion(Vec2),
    /// The pointer is now this many pixels from the window's top left corner.
    Pointer(Vec2),
    /// The wheel turned this many notches away from the player.
    Wheel(f32),
    /// A pad came, or went.
    PadConnected(bool),
    /// The window will hear no more, so all that is held is let go.
    FocusLost,
}

impl InputEvent {
    /// Whether a frame's events of this kind count as one.
    pub(crate) fn is_summed(&self) -> bool {
        matches!(self, Self::Motion(_) | Self::Wheel(_))
    }
}

/// The state of the devices in this frame.
#[derive(Default)]
#[non_exhaustive]
pub struct Devices {
    /// In pixels from the window's top left corner.
    pub pointer: Vec2,
    /// In pixels. The host keeps it up to date.
    pub window_size: Vec2,
    /// Whether a pad is connected.
    pub has_pad: bool,
    /// The last key or button to go down in this frame.
    pub last_pressed: Option<Control>,
    down: BTreeSet<Control>,
    axes: [f32; 6],
    motion: Vec2,
    wheel: f32,
}

impl Devices {
    pub(super) fn begin_frame(&mut self) {
        (self.motion, self.wheel, self.last_pressed) = (Vec2::ZERO, 0.0, None);
    }

    pub(super) fn apply(&mut self, event: &InputEvent) {
        match *event {
            InputEvent::Down(ref control) => {
                if self.down.insert(control.clone()) {
                    self.last_pressed = Some(control.clone());
                }
            }
            InputEvent::Up(ref control) => drop(self.down.remove(control)),
            InputEvent::Axis(index, value) => {
                if let Some(axis) = self.axes.get_mut(index).filter(|_| value.is_finite()) {
                    *axis = value.clamp(-1.0, 1.0);
                }
            }
            InputEvent::Motion(motion) if (self.motion + motion).is_finite() => self.motion += motion,
            InputEvent::Pointer(pointer) if pointer.is_finite() => self.pointer = pointer,
            InputEvent::Wheel(notches) if (self.wheel + notches).is_finite() => self.wheel += notches,
            InputEvent::Motion(_) | InputEvent::Pointer(_) | InputEvent::Wheel(_) => {}
            InputEvent::Repeat(_) | InputEvent::Text(_) => {}
            InputEvent::PadConnected(has_pad) => {
                (self.has_pad, self.axes) = (has_pad, [0.0; 6]);
                self.down.retain(|control| !matches!(control, Control::PadButton(_)));
            }
            InputEvent::FocusLost => (self.down, self.axes) = Default::default(),
        }
    }

    /// How far a control is pushed. One with a single axis has it in `x`.
    pub fn read(&self, control: &Control) -> Vec2 {
        match *control {
            Control::MouseMotion => self.motion,
            Control::Wheel => Vec2::X * self.wheel,
            Control::PadAxis(index) => Vec2::X * self.axis(index),
            Control::PadStick(index) => Vec2::new(self.axis(2 * index), self.axis(2 * index + 1)),
            _ => Vec2::X * f32::from(self.down.contains(control)),
        }
    }

    fn axis(&self, index: usize) -> f32 {
        let is_pushed = |value: &f32| index >= FIRST_TRIGGER || value.abs() >= DEAD_ZONE;
        self.axes.get(index).copied().filter(is_pushed).unwrap_or_default()
    }
}
