//! What the user does to a screen, and what comes of it.

mod editing;
mod focus;
mod pointer;

use glam::Vec2;

use crate::class::Class;
use crate::property::Effect;
use crate::screen::{Control, Screen};

/// Something that the user did, with any device.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// The pointer is here, in real pixels, or has left the screen.
    PointerMoved(Option<Vec2>),
    /// The main button went down.
    PointerDown,
    /// The main button came up.
    PointerUp,
    /// The wheel turned by this many notches. More than 0 scrolls towards the top.
    Wheel(f32),
    /// An arrow key or a pad's direction.
    Move(Direction),
    /// Tab.
    Next,
    /// Shift and Tab.
    Previous,
    /// Enter, or a pad's confirming button.
    Accept,
    /// Escape, or a pad's back button. It is taken only to stop typing.
    Cancel,
    /// Typed or pasted characters.
    Text(String),
    /// A key that edits text.
    Edit(EditKey),
}

/// A way across the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants name themselves")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// A key that edits text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants name themselves")]
pub enum EditKey {
    Backspace,
    Delete,
    Home,
    End,
}

/// Something that the user made happen to a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    /// It was pressed and released, or accepted with the focus on it.
    Click,
    /// Its value, its text or whether it is checked changed.
    Change,
    /// Its text was accepted.
    Submit,
    /// The pointer came onto it.
    Enter,
    /// The pointer left it.
    Leave,
    /// The button went down on it.
    Press,
    /// The button that went down on it came up, anywhere.
    Release,
    /// It got the focus.
    Focus,
    /// It lost the focus.
    Blur,
}

impl Event {
    /// Every event.
    pub const ALL: [Self; 9] = {
        use Event::*;
        [Click, Change, Submit, Enter, Leave, Press, Release, Focus, Blur]
    };

    /// Its name for scripts.
    pub fn name(self) -> &'static str {
        ["click", "change", "submit", "enter", "leave", "press", "release", "focus", "blur"][self as usize]
    }
}

type Events = Vec<(Control, Event)>;

/// What the user is in the middle of.
#[derive(Clone, Default)]
pub(crate) struct Interaction {
    pointer: Option<Vec2>,
    /// The control under the pointer, then the parents that hear of it.
    pub hovered: Vec<Control>,
    /// Those that were hovered when the button went down.
    pub pressed: Vec<Control>,
    is_press_taken: bool,
    /// The axis of the scroll bar that is held, and where on its thumb.
    held_bar: Option<(usize, f32)>,
    focus: Option<Control>,
    /// A click gave the focus to a screen that had none, which gives it up when the typing ends.
    pub is_focus_borrowed: bool,
    /// The focus was given before there was a layout to scroll it into view by.
    must_reveal: bool,
    is_typing: bool,
    /// How many characters lie before the caret, at most.
    pub caret: usize,
}

impl Screen {
    /// Acts on an input by the last layout, and adds what happened to `events`. True means that
    /// the screen took it, and the game must not see it.
    pub fn handle(&mut self, input: &Input, events: &mut Vec<(Control, Event)>) -> bool {
        match (input, self.focused()) {
            (Input::PointerMoved(place), _) => self.move_pointer(place.filter(|it| it.is_finite()), events),
            (Input::PointerDown, _) => self.press(events),
            (Input::PointerUp, _) => self.release(events),
            (Input::Wheel(notches), _) => self.turn_wheel(*notches, events),
            (_, None) => false,
            (Input::Cancel | Input::Text(_) | Input::Edit(_), _) if !self.is_typing() => false,
            (key, Some(control)) => {
                match key {
                    Input::Move(direction) => self.steer(control, *direction, events),
                    Input::Next | Input::Previous => self.cycle_focus(control, *key == Input::Next, events),
                    Input::Accept => self.accept(control, events),
                    Input::Text(text) => self.type_text(control, text, events),
                    Input::Edit(key) => self.edit(control, *key, events),
                    _ => self.stop_typing(events),
                }
                true
            }
        }
    }

    fn steer(&mut self, control: Control, direction: Direction, events: &mut Events) {
        let Ok(node) = self.node(control) else { return };
        let (axis, sign) = direction.axis_and_sign();
        let it = &node.settings;
        match node.class {
            Class::Slider if axis == usize::from(it.is_vertical) => {
                let step = if it.step > 0.0 { it.step } else { (it.maximum - it.minimum) / 20.0 };
                let step = if matches!(direction, Direction::Right | Direction::Up) { step } else { -step };
                self.slide(control, it.slider_value() + step, events);
            }
            Class::InputText if axis == 0 && self.is_typing() => {
                self.move_caret(self.caret(node).saturating_add_signed(sign as isize));
            }
            _ => {
                let offset = Vec2::AXES[axis] * sign * self.scroll_step();
                if !self.scroll_by(control, offset) {
                    self.move_focus(control, direction, events);
                }
            }
        }
    }

    fn accept(&mut self, control: Control, events: &mut Events) {
        if self.is_typing() {
            events.push((control, Event::Submit));
            if self.interaction.is_focus_borrowed {
                self.stop_typing(events);
            }
        } else if self.is_a(control, Class::InputText) {
            self.interaction.is_typing = true;
            self.invalidate(Effect::Paint);
        } else {
            self.click(control, events);
        }
    }

    fn click(&mut self, control: Control, events: &mut Events) {
        let Some(node) = self.nodes.get_mut(&control) else { return };
        if node.class == Class::Checkbox || node.class == Class::RadioButton && !node.settings.is_checked {
            node.settings.is_checked ^= true;
            let changed = self.uncheck_rivals(control).into_iter().chain([control]);
            events.extend(changed.map(|control| (control, Event::Change)));
            self.invalidate(Effect::Paint);
        }
        events.push((control, Event::Click));
    }

    /// Gives a slider the nearest value that it allows.
    fn slide(&mut self, control: Control, value: f64, events: &mut Events) {
        let Some(it) = self.nodes.get_mut(&control).map(|node| &mut node.settings) else { return };
        let before = it.slider_value();
        let value = if it.step > 1e-9 {
            it.minimum + ((value - it.minimum) / it.step).round() * it.step
        } else {
            value
        };
        // Three steps of 0.1 should come to 0.3.
        it.value = ((value * 1e9).round() / 1e9).min(it.maximum).max(it.minimum);
        if it.value != before {
            events.push((control, Event::Change));
            self.invalidate(Effect::Paint);
        }
    }

    /// How far a notch of the wheel or an arrow key scrolls.
    fn scroll_step(&self) -> f32 {
        60.0 * self.scale().factor
    }

    /// Says whether it moved.
    fn scroll_by(&mut self, viewer: Control, offset: Vec2) -> bool {
        let Some(node) = self.nodes.get_mut(&viewer) else { return false };
        let (before, overflow) = (node.scroll(), node.placed.overflow);
        let shares = ((before + offset) / overflow.max(Vec2::splat(1e-3))).clamp(Vec2::ZERO, Vec2::ONE);
        if (shares * overflow).round() == before || !shares.is_finite() {
            return false;
        }
        let shares = Vec2::select(overflow.cmpgt(Vec2::ZERO), shares, Vec2::ZERO);
        (node.settings.horizontal_scroll, node.settings.vertical_scroll) = shares.into();
        self.invalidate(Effect::Paint);
        true
    }

    fn is_a(&self, control: Control, class: Class) -> bool {
        self.nodes.get(&control).is_some_and(|node| node.class == class)
    }

    /// Whether it is there, and it and its parents are shown and enabled.
    pub(crate) fn is_usable(&self, control: Control) -> bool {
        self.contains(control)
            && self.lineage(control).all(|(_, it)| it.settings.is_visible && it.settings.is_enabled)
    }
}

impl Direction {
    fn axis_and_sign(self) -> (usize, f32) {
        [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)][self as usize]
    }
}
