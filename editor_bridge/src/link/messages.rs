//! What the editor and the game say to each other. `docs/live-link.md` is the contract.

use std::io;

use glam::{DVec3, Quat, Vec4};
use moonlet_level::{Camera, Edit, Lens, Problem};
use moonlet_sim::Viewpoint;
use serde::{Deserialize, Serialize};

use crate::socket::{Caps, Frame, Incoming};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Request {
    Edit {
        serial: u64,
        generation: u64,
        edit: Box<Edit>,
    },
    Reload,
    Pause {
        paused: bool,
    },
    Step,
    View {
        view: Option<View>,
    },
    Quit,
    /// From a newer editor.
    #[serde(other)]
    Unknown,
}

impl Incoming for Request {
    const CAPS: Caps = Caps { json: 64 << 20, binary: 256 << 20 };

    fn decode(frame: Frame) -> io::Result<Self> {
        let mut request = serde_json::from_slice(&frame.json)?;
        if let Self::Edit { edit, .. } = &mut request {
            edit.model = frame.binary;
        }
        Ok(request)
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Notice<'a> {
    Level { path: &'a str, generation: u64, edited: bool },
    Applied { serial: u64 },
    Refused { serial: u64, reason: &'a str },
    Problems { problems: &'a [Problem] },
    Paused { paused: bool, frame: u64 },
}

/// The editor's own camera.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    position: DVec3,
    rotation: Vec4,
    near: f32,
    far: f32,
    fov: Option<f32>,
    half_height: Option<f32>,
}

impl View {
    /// Nothing, if no picture can be taken from it.
    pub(super) fn viewpoint(&self) -> Option<Viewpoint> {
        let perspective = self.fov.map(|fov| Lens::Perspective { fov });
        let lens = perspective.or(self.half_height.map(|half_height| Lens::Orthographic { half_height }))?;
        Some(Viewpoint {
            position: self.position,
            rotation: Quat::from_vec4(self.rotation.try_normalize()?),
            camera: Camera::new(lens, self.near, self.far),
        })
    }
}
