//! The camera for a level that has none.

use std::f64::consts::FRAC_PI_2;

use fyrox::event::{MouseButton, MouseScrollDelta, WindowEvent};
use glam::{DQuat, DVec2, DVec3};
use moonlet_level::{Bounds, Camera, Lens};
use moonlet_sim::Viewpoint;

const FOV: f64 = 0.6;
/// How far a drag over the window's height turns the camera, in radians.
const TURN: f64 = 4.0;
const ZOOM_PER_NOTCH: f64 = 1.15;
const PIXELS_PER_NOTCH: f64 = 50.0;

/// Circles a sphere that held every mesh when they were first seen.
pub(crate) struct Orbit {
    is_framed: bool,
    center: DVec3,
    radius: f64,
    yaw: f64,
    pitch: f64,
    /// The distance, as a share of that at which the sphere fills the picture.
    zoom: f64,
    held: Option<MouseButton>,
    cursor: Option<DVec2>,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            is_framed: false,
            center: DVec3::ZERO,
            radius: 1.0,
            yaw: 0.6,
            pitch: -0.45,
            zoom: 1.0,
            held: None,
            cursor: None,
        }
    }
}

impl Orbit {
    /// Frames the meshes when there first are any, and holds still while they move.
    pub(crate) fn frame_once(&mut self, bounds: impl FnOnce() -> Option<Bounds>) {
        if !self.is_framed
            && let Some(bounds) = bounds()
        {
            self.is_framed = true;
            self.center = bounds.center();
            self.radius = (bounds.max.distance(bounds.min) / 2.0).clamp(1e-4, 1e11);
        }
    }

    pub(crate) fn handle_event(&mut self, event: &WindowEvent, window_size: [u32; 2]) {
        match *event {
            WindowEvent::MouseInput { state, button, .. } => self.held = state.is_pressed().then_some(button),
            WindowEvent::Focused(false) => self.held = None,
            WindowEvent::CursorMoved { position, .. } => {
                let cursor = DVec2::new(position.x, position.y);
                if let (Some(former), Some(button)) = (self.cursor.replace(cursor), self.held) {
                    let size = DVec2::from(window_size.map(f64::from)).max(DVec2::ONE);
                    self.drag(button, (cursor - former) / size.y, size.x / size.y);
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                };
                self.zoom = (self.zoom * ZOOM_PER_NOTCH.powf(-notches)).clamp(1e-3, 100.0);
            }
            _ => {}
        }
    }

    pub(crate) fn viewpoint(&self, aspect: f64) -> Viewpoint {
        let (rotation, distance) = (self.rotation(), self.distance(aspect));
        let (near, far) = (distance / 100.0, distance + self.radius * 100.0);
        Viewpoint {
            position: self.center + rotation * DVec3::Z * distance,
            rotation: rotation.as_quat(),
            camera: Camera::new(Lens::Perspective { fov: FOV as f32 }, near as f32, far as f32),
        }
    }

    /// `motion` is in heights of the window, with Y down.
    fn drag(&mut self, button: MouseButton, motion: DVec2, aspect: f64) {
        match button {
            MouseButton::Left => {
                self.yaw -= motion.x * TURN;
                self.pitch = (self.pitch - motion.y * TURN).clamp(-FRAC_PI_2, FRAC_PI_2);
            }
            MouseButton::Right | MouseButton::Middle => {
                let height = 2.0 * self.distance(aspect) * (FOV / 2.0).tan();
                self.center += self.rotation() * DVec3::new(-motion.x, motion.y, 0.0) * height;
            }
            _ => {}
        }
    }

    fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw) * DQuat::from_rotation_x(self.pitch)
    }

    fn distance(&self, aspect: f64) -> f64 {
        let narrower_half_angle = ((FOV / 2.0).tan() * aspect.min(1.0)).atan();
        self.zoom * self.radius / narrower_half_angle.sin()
    }
}
