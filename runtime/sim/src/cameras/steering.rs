//! What the player's hands ask of a camera in one frame.

use glam::{DVec2, Vec2};
use moonlet_level::Data;

use crate::fields::Fields;
use crate::{Control, Devices};

const ARROWS: [&str; 4] = ["arrowup", "arrowdown", "arrowleft", "arrowright"];
const WASD: [&str; 4] = ["w", "s", "a", "d"];
/// A stick at full tilt counts as a drag of this many pixels a second.
const STICK_PIXELS: f64 = 400.0;

/// Right and up, or forward, are positive.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Steering {
    /// The keys, each from −1 to 1.
    pub(super) keys: DVec2,
    /// Pixels dragged with the left button.
    pub(super) drag: DVec2,
    /// Pixels dragged with the right or middle button.
    pub(super) side_drag: DVec2,
    /// Notches of the wheel.
    pub(super) zoom: f64,
}

impl Steering {
    pub(super) fn read(fields: &Data, devices: &Devices, seconds: f64) -> Self {
        let keys = fields.get("keys").unwrap_or(&Data::Nil);
        let schemes: &[[&str; 4]] = match keys.text("scheme") {
            "WASD" => &[WASD],
            "BOTH" => &[ARROWS, WASD],
            "CUSTOM" => &[["up", "down", "left", "right"].map(|key| keys.text(key))],
            _ => &[ARROWS],
        };
        let held = |name: &str| Control::named(name).map_or(0.0, |key| devices.read(&key).x);
        let mut keys: Vec2 = schemes
            .iter()
            .map(|names| names.map(held))
            .map(|[up, down, left, right]| Vec2::new(right - left, up - down))
            .sum();
        let dragged = |buttons: &[usize]| {
            let is_held = buttons.iter().any(|&button| devices.read(&Control::MouseButton(button)).x > 0.0);
            if is_held { devices.read(&Control::MouseMotion).as_dvec2() } else { DVec2::ZERO }
        };
        let mut drag = dragged(&[0]);
        if fields.text("cameraType") == "UNIVERSAL" {
            keys += devices.read(&Control::PadStick(0));
            drag += devices.read(&Control::PadStick(1)).as_dvec2() * STICK_PIXELS * seconds;
        }
        let zoom = f64::from(devices.read(&Control::Wheel).x).clamp(-100.0, 100.0);
        Self {
            keys: keys.clamp(Vec2::NEG_ONE, Vec2::ONE).as_dvec2(),
            drag,
            side_drag: dragged(&[1, 2]),
            zoom,
        }
    }
}
