//! The first connected pad.

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use moonlet_sim::{Control, InputEvent};

use super::Event;

/// In the order of the W3C's standard gamepad.
const BUTTONS: [Button; 17] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
    Button::Mode,
];
const STICK_AXES: [Axis; 4] = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];
/// These are also the axes that follow the sticks'.
const TRIGGERS: [Button; 2] = [Button::LeftTrigger2, Button::RightTrigger2];

pub(crate) struct Pads {
    /// A system with no pad support has no pads.
    system: Option<Gilrs>,
    active: Option<GamepadId>,
}

impl Pads {
    pub(crate) fn new() -> Self {
        Self { system: Gilrs::new().ok(), active: None }
    }

    /// Adds what has happened since the last call. Without focus, that is only coming and going.
    pub(crate) fn poll(&mut self, has_focus: bool, events: &mut Vec<Event>) {
        let Some(system) = &mut self.system else { return };
        while let Some(event) = system.next_event() {
            let is_heard = has_focus && Some(event.id) == self.active;
            events.extend(translate(event.event).filter(|_| is_heard).map(Event::Device));
        }
        if self.active.is_none_or(|id| system.connected_gamepad(id).is_none()) {
            let next = system.gamepads().next().map(|(id, _)| id);
            if std::mem::replace(&mut self.active, next) != next {
                events.push(Event::Device(InputEvent::PadConnected(next.is_some())));
            }
        }
    }
}

fn translate(event: EventType) -> Option<InputEvent> {
    let button = |button| BUTTONS.iter().position(|known| *known == button).map(Control::PadButton);
    match event {
        EventType::ButtonPressed(pressed, _) => button(pressed).map(InputEvent::Down),
        EventType::ButtonReleased(released, _) => button(released).map(InputEvent::Up),
        EventType::ButtonChanged(trigger, value, _) => Some(InputEvent::Axis(
            STICK_AXES.len() + TRIGGERS.iter().position(|known| *known == trigger)?,
            value,
        )),
        EventType::AxisChanged(axis, value, _) => {
            Some(InputEvent::Axis(STICK_AXES.iter().position(|known| *known == axis)?, value))
        }
        _ => None,
    }
}
