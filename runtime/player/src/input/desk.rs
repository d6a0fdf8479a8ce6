//! The keyboard and the mouse, as the window hears them.

use std::collections::HashMap;

use glam::Vec2;
use moonlet_sim::{Control, InputEvent};
use moonlet_view::winit::event::{
    DeviceEvent, ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent,
};
use moonlet_view::winit::keyboard::{Key, NamedKey, PhysicalKey};
use moonlet_view::winit::window::{CursorGrabMode, Window};

use super::Event;

/// A touchpad scrolls by pixels.
const PIXELS_PER_NOTCH: f64 = 50.0;

#[derive(Default)]
pub(crate) struct Desk {
    /// Since they were last taken.
    pub(crate) events: Vec<Event>,
    pub(crate) has_lost_focus: bool,
    /// While it holds the pointer, X11 tells of each motion twice.
    pub(crate) hears_motion_twice: bool,
    /// The motion whose second telling is due.
    last_motion: Option<(f64, f64)>,
    /// What each key was when it went down: with Shift held, "1" would come up as "!".
    held: HashMap<PhysicalKey, Control>,
}

impl Desk {
    pub(crate) fn window_event(&mut self, event: &WindowEvent) {
        let event = match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                return self.keyboard(event, is_synthetic);
            }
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
        self.events.extend(event.map(Event::Device));
    }

    /// The mouse's own motion goes on when the pointer is held in place.
    pub(crate) fn device_event(&mut self, event: &DeviceEvent) {
        let DeviceEvent::MouseMotion { delta: delta @ (right, down) } = *event else { return };
        if !self.has_lost_focus && self.last_motion.take() != Some(delta) {
            self.last_motion = self.hears_motion_twice.then_some(delta);
            self.events.push(Event::Device(InputEvent::Motion(Vec2::new(right as f32, -down as f32))));
        }
    }

    fn keyboard(&mut self, event: &KeyEvent, is_synthetic: bool) {
        let is_pressed = event.state.is_pressed();
        let repeated = self.held.get(&event.physical_key).filter(|_| is_pressed).cloned();
        let key = repeated.map(Event::Repeat).or_else(|| self.key(event).map(Event::Device));
        // A key that was already held when the window got the focus types nothing.
        let text = event.text.as_ref().filter(|_| is_pressed && !is_synthetic);
        self.events.extend(key.into_iter().chain(text.map(|text| Event::Text(text.to_string()))));
    }

    fn key(&mut self, event: &KeyEvent) -> Option<InputEvent> {
        if event.state == ElementState::Released {
            // Both Shift keys are "shift", which is down while either is.
            let control = self.held.remove(&event.physical_key)?;
            return (!self.held.values().any(|other| *other == control)).then_some(InputEvent::Up(control));
        }
        let name = match &event.logical_key {
            Key::Character(text) => text.to_string(),
            // Many layouts have the backquote only as an accent.
            Key::Dead(Some('`')) => "`".to_owned(),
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

/// As winit chooses between X11 and Wayland.
pub(crate) fn is_x11() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(all(unix, not(target_os = "macos"))) && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET")
}
