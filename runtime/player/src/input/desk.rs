//! The keyboard and the mouse, as the window hears them.

use std::collections::HashMap;

use glam::Vec2;
use moonlet_sim::{Control, InputEvent};
use moonlet_view::winit::event::{
    DeviceEvent, ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent,
};
use moonlet_view::winit::keyboard::{Key, NamedKey, PhysicalKey};
use moonlet_view::winit::window::{CursorGrabMode, Window};

/// A touchpad scrolls by pixels.
const PIXELS_PER_NOTCH: f64 = 50.0;

#[derive(Default)]
pub(crate) struct Desk {
    /// Since they were last taken.
    pub(crate) events: Vec<InputEvent>,
    pub(crate) has_lost_focus: bool,
    /// What each key was when it went down: with Shift held, "1" would come up as "!".
    held: HashMap<PhysicalKey, Control>,
}

impl Desk {
    pub(crate) fn window_event(&mut self, event: &WindowEvent) {
        let event = match *event {
            WindowEvent::KeyboardInput { ref event, .. } => self.key(event),
            WindowEvent::MouseInput { state, button, .. } => mouse_button(button).map(match state {
                ElementState::Pressed => InputEvent::Down,
                ElementState::Released => InputEvent::Up,
            }),
            WindowEvent::CursorMoved { position, .. } => {
                Some(InputEvent::Pointer(Vec2::new(position.x as f32, position.y as f32)))
            }
            WindowEvent::MouseWheel { delta, .. } => Some(InputEvent::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => (pixels.y / PIXELS_PER_NOTCH) as f32,
            })),
            WindowEvent::Focused(has_focus) => {
                self.has_lost_focus = !has_focus;
                self.held.retain(|_, _| has_focus);
                self.has_lost_focus.then_some(InputEvent::FocusLost)
            }
            _ => None,
        };
        self.events.extend(event);
    }

    /// The mouse's own motion goes on when the pointer is held in place.
    pub(crate) fn device_event(&mut self, event: &DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (right, down) }, false) = (event, self.has_lost_focus) {
            self.events.push(InputEvent::Motion(Vec2::new(*right as f32, -*down as f32)));
        }
    }

    fn key(&mut self, event: &KeyEvent) -> Option<InputEvent> {
        if event.state == ElementState::Released {
            // Both Shift keys are "shift", which is down while either is.
            let control = self.held.remove(&event.physical_key)?;
            return (!self.held.values().any(|other| *other == control)).then_some(InputEvent::Up(control));
        }
        let name = match &event.logical_key {
            _ if self.held.contains_key(&event.physical_key) => return None,
            Key::Character(text) => text.to_string(),
            Key::Named(NamedKey::Super) => "meta".to_owned(),
            // These are named as on the web, and so are ours.
            Key::Named(key) => format!("{key:?}"),
            _ => return None,
        };
        let control = Control::named(&name).ok()?;
        self.held.insert(event.physical_key, control.clone());
        Some(InputEvent::Down(control))
    }
}

fn mouse_button(button: MouseButton) -> Option<Control> {
    let buttons =
        [MouseButton::Left, MouseButton::Middle, MouseButton::Right, MouseButton::Back, MouseButton::Forward];
    buttons.iter().position(|known| *known == button).map(Control::MouseButton)
}

/// Gives whether the system agreed. It may not while the window is still opening.
pub(crate) fn capture_cursor(window: &Window, is_captured: bool) -> bool {
    window.set_cursor_visible(!is_captured);
    // No system has both ways of holding the pointer.
    let modes: &[_] = if is_captured {
        &[CursorGrabMode::Locked, CursorGrabMode::Confined]
    } else {
        &[CursorGrabMode::None]
    };
    modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok())
}
