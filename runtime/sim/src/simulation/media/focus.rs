//! Works the GUIs by keyboard and pad.

use moonlet_gui::{Direction, EditKey, Input as GuiInput};

use super::MediumId;
use crate::{Control, InputEvent, Simulation};

/// How far the stick must be pushed to count as a direction.
const STICK_THRESHOLD: f32 = 0.6;
/// In seconds: until a direction that is held on the pad repeats, and then between repeats.
const REPEAT_DELAYS: [f64; 2] = [0.4, 0.1];

/// A direction that is held on the pad, by what, and the seconds until it repeats.
pub(super) type Repeater = Option<(Control, Direction, f64)>;

impl Simulation {
    /// Whether keys are going into a text field.
    pub fn is_typing(&self) -> bool {
        self.focused_screen().and_then(|screen| self.media.guis.with(screen, |gui| gui.screen.is_typing()))
            == Some(true)
    }

    /// Gives whether a GUI took the event.
    pub(super) fn navigate(&self, event: &InputEvent) -> bool {
        self.follow_pad(event);
        let Some(screen) = self.focused_screen() else { return false };
        let (is_typing, is_shifted) =
            (self.is_typing(), self.input().devices.read(&Control::Key("shift".into())).x > 0.0);
        let (control, is_repeat) = match event {
            InputEvent::Text(text) => {
                return is_typing && self.hand_to(screen, &GuiInput::Text(text.to_string()));
            }
            InputEvent::Down(control) => (control, false),
            InputEvent::Repeat(control) => (control, true),
            _ => return false,
        };
        let input = match (direction_of(control), control.to_string().as_str()) {
            (Some(direction), _) => GuiInput::Move(direction),
            (_, "tab") if is_shifted => GuiInput::Previous,
            (_, "tab") => GuiInput::Next,
            (_, "enter" | "pad/a") if !is_repeat => GuiInput::Accept,
            (_, "space") if !is_repeat && !is_typing => GuiInput::Accept,
            (_, "escape" | "pad/b") if !is_repeat => GuiInput::Cancel,
            (_, "backspace") => GuiInput::Edit(EditKey::Backspace),
            (_, "delete") => GuiInput::Edit(EditKey::Delete),
            (_, "home") => GuiInput::Edit(EditKey::Home),
            (_, "end") => GuiInput::Edit(EditKey::End),
            (_, name) => return is_typing && name != "shift" && matches!(control, Control::Key(_)),
        };
        self.steer(screen, &input)
    }

    fn steer(&self, screen: MediumId, input: &GuiInput) -> bool {
        let state = |gui: &mut super::Gui| {
            (
                gui.modal.as_ref().map(|it| it.is_closable),
                gui.screen.focused().is_some(),
                gui.screen.is_typing(),
            )
        };
        match (input, self.media.guis.with(screen, state).unwrap_or_default()) {
            (GuiInput::Cancel, (Some(is_closable), _, false)) => {
                is_closable && self.close_screen(screen).is_ok()
            }
            (GuiInput::Move(_) | GuiInput::Next | GuiInput::Previous, (_, false, _)) => {
                self.laid_out(screen, |gui| gui.screen.focus_first()).is_some()
            }
            _ => self.hand_to(screen, input),
        }
    }

    /// The topmost that has a focused control or is modal.
    fn focused_screen(&self) -> Option<MediumId> {
        let is_focused = |&screen: &MediumId| {
            self.media.guis.with(screen, |gui| gui.modal.is_some() || gui.screen.focused().is_some())
                == Some(true)
        };
        self.reachable().into_iter().map(|(screen, ..)| screen).find(is_focused)
    }

    /// The system repeats keys, but not a pad.
    fn follow_pad(&self, event: &InputEvent) {
        let repeater = &mut self.media.hands.borrow_mut().repeater;
        let (control, direction, delay) = match *event {
            InputEvent::Axis(axis @ (0 | 1), value) => {
                let directions =
                    [[Direction::Left, Direction::Right], [Direction::Down, Direction::Up]][axis];
                (
                    Control::PadAxis(axis),
                    (value.abs() > STICK_THRESHOLD).then(|| directions[usize::from(value > 0.0)]),
                    0.0,
                )
            }
            InputEvent::Down(ref button @ Control::PadButton(_)) => {
                (button.clone(), direction_of(button), REPEAT_DELAYS[0])
            }
            InputEvent::Up(ref control) => (control.clone(), None, 0.0),
            InputEvent::FocusLost | InputEvent::PadConnected(_) => return *repeater = None,
            _ => return,
        };
        match direction {
            Some(direction) if repeater.as_ref().is_none_or(|(_, held, _)| *held != direction) => {
                *repeater = Some((control, direction, delay))
            }
            Some(_) => {}
            None => drop(repeater.take_if(|(held, ..)| *held == control)),
        }
    }

    pub(super) fn repeat_direction(&self) {
        let due = self.media.hands.borrow_mut().repeater.as_mut().and_then(|(_, direction, left)| {
            // A stick's first move comes from here too.
            let next = REPEAT_DELAYS[usize::from(*left != 0.0)];
            *left -= self.clock().unscaled_delta;
            (*left <= 0.0).then(|| {
                *left = next;
                *direction
            })
        });
        if let Some((direction, screen)) = due.zip(self.focused_screen()) {
            self.steer(screen, &GuiInput::Move(direction));
        }
    }
}

fn direction_of(control: &Control) -> Option<Direction> {
    let name = control.to_string();
    match name.strip_prefix("arrow").or(name.strip_prefix("pad/"))? {
        "up" => Some(Direction::Up),
        "down" => Some(Direction::Down),
        "left" => Some(Direction::Left),
        "right" => Some(Direction::Right),
        _ => None,
    }
}
