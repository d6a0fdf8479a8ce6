//! Cameras, and the manifest's `camera` block.

use serde::{Deserialize, Serialize};

use std::f32::consts::PI;

use crate::{Data, Field, FieldKind, Unit};

/// What a camera and a mesh have until they are given another.
pub const DEFAULT_LAYER_MASK: u32 = 0x0FFF_FFFF;

/// How a camera projects the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lens {
    /// Far things look smaller.
    Perspective {
        /// The vertical field of view, in radians.
        fov: f32,
    },
    /// Parallel lines stay parallel.
    Orthographic {
        /// Half the height of the picture, in metres.
        half_height: f32,
    },
}

/// A camera. It looks along its entity's −Z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Camera {
    /// Perspective or orthographic.
    pub lens: Lens,
    /// In metres: nothing nearer is drawn.
    pub near: f32,
    /// In metres: nothing farther is drawn.
    pub far: f32,
    /// It sees the meshes that share a bit with this.
    pub layer_mask: u32,
    /// Whether it draws over the active camera's picture.
    pub is_overlay: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Lens::Perspective { fov: 0.8 }, 0.1, 1000.0)
    }
}

impl Camera {
    /// A camera with the nearest values that still give a projection.
    pub fn new(lens: Lens, near: f32, far: f32) -> Self {
        let lens = match lens {
            Lens::Perspective { fov } => Lens::Perspective { fov: fov.clamp(1e-3, PI - 1e-2) },
            Lens::Orthographic { half_height } => {
                Lens::Orthographic { half_height: half_height.abs().clamp(1e-6, 1e12) }
            }
        };
        let near = near.clamp(1e-6, 1e12);
        Self {
            lens,
            near,
            far: far.clamp(near * 1.01, 1e15),
            layer_mask: DEFAULT_LAYER_MASK,
            is_overlay: false,
        }
    }

    /// The same, with what it sees as `other` has it.
    pub fn with_layers_of(self, other: Self) -> Self {
        Self { layer_mask: other.layer_mask, is_overlay: other.is_overlay, ..self }
    }

    pub(crate) fn schema() -> Field {
        let number = |name, doc| Field::optional(name, FieldKind::Float, doc).at_least(0.0);
        let fields = vec![
            Field::optional("type", FieldKind::choice(&["PERSP", "ORTHO", "PANO"]), "The lens."),
            number("clipStart", "Nearest distance drawn, in metres.").unit(Unit::Metres),
            number("clipEnd", "Farthest distance drawn, in metres.").unit(Unit::Metres),
            Field::bool("active", false, "Whether the level starts with this camera."),
            number("fov", "Vertical field of view, in radians.")
                .unit(Unit::Radians)
                .between(0.0, std::f64::consts::PI),
            number("orthoScale", "Width of an orthographic picture, in metres.").unit(Unit::Metres),
            Field::int(
                "layerMask",
                DEFAULT_LAYER_MASK.into(),
                "It sees the meshes that share one of these 32 bits.",
            )
            .between(0.0, u32::MAX.into()),
            Field::bool("overlay", false, "Draws what it sees over the active camera's picture."),
        ];
        Field::optional_record("camera", fields, "Adjusts the camera in the glb.")
    }

    /// The glb's camera, if it has one, as a `camera` block adjusts it.
    pub(crate) fn adjusted(exported: Option<Self>, block: &Data) -> Self {
        let number = |key| block.number_at(key).map(|number| number as f32);
        let camera = exported.unwrap_or_default();
        let lens = match (block.text_at("type"), camera.lens) {
            ("ORTHO" | "", lens @ Lens::Orthographic { .. }) => lens,
            // Blender's scale spans the picture's width, and only the glb knows its shape.
            ("ORTHO", _) => {
                Lens::Orthographic { half_height: number("orthoScale").unwrap_or(6.0) / 2.0 * 9.0 / 16.0 }
            }
            (_, Lens::Perspective { fov }) => Lens::Perspective { fov: number("fov").unwrap_or(fov) },
            (_, Lens::Orthographic { .. }) => {
                number("fov").map_or(Self::default().lens, |fov| Lens::Perspective { fov })
            }
        };
        Self {
            layer_mask: block.number_at("layerMask").map_or(DEFAULT_LAYER_MASK, |it| it as u32),
            is_overlay: block.flag_at("overlay") == Some(true),
            ..Self::new(
                lens,
                number("clipStart").unwrap_or(camera.near),
                number("clipEnd").unwrap_or(camera.far),
            )
        }
    }
}
