//! Lamps, and the manifest's `light` block.

use std::f32::consts::{FRAC_PI_4, PI};
use std::sync::Arc;

use glam::Vec2;
use image::GrayImage;
use serde::{Deserialize, Serialize};

use crate::{Color, Data, Field, FieldKind, Text, Unit};

/// The shape of a lamp's light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LightKind {
    /// Parallel rays along −Z.
    Sun,
    /// Rays in all directions.
    Point,
    /// A cone along −Z.
    Spot {
        /// The full angle, in radians, inside which the light is at full strength.
        inner_angle: f32,
        /// The full angle at which it has faded out.
        outer_angle: f32,
    },
    /// A rectangle that shines along −Z.
    Area {
        /// Along X and Y, in metres, before its entity's scale.
        size: Vec2,
    },
}

impl LightKind {
    /// How many of Blender's watts give one unit of intensity. Those of a spot spread over the whole sphere too.
    pub fn watts_per_intensity(self) -> f32 {
        match self {
            Self::Sun => 1.0,
            Self::Point | Self::Spot { .. } => 4.0 * PI,
            Self::Area { .. } => PI,
        }
    }
}

/// A picture that a spot lamp throws in place of its cone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LightMask {
    /// A side file.
    File(Text),
    /// Made by a script.
    Pixels(#[serde(with = "pixels")] Arc<GrayImage>),
}

/// A mask's pixels are stored as its width, its height and their bytes.
mod pixels {
    use super::{Arc, Deserialize, GrayImage, Serialize};

    pub(super) fn serialize<S: serde::Serializer>(image: &GrayImage, out: S) -> Result<S::Ok, S::Error> {
        (image.width(), image.height(), image.as_raw()).serialize(out)
    }

    pub(super) fn deserialize<'de, D: serde::Deserializer<'de>>(
        input: D,
    ) -> Result<Arc<GrayImage>, D::Error> {
        let (width, height, bytes) = Deserialize::deserialize(input)?;
        let image = GrayImage::from_raw(width, height, bytes).filter(|_| width > 0 && height > 0);
        image.map(Arc::new).ok_or_else(|| serde::de::Error::custom("a mask lacks pixels"))
    }
}

/// How a lamp's shadows are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShadowStyle {
    /// Pixels along a map's side, if the author asks for a size.
    pub map_size: Option<u32>,
    /// The share of the light that gets through all the same.
    pub leak: f32,
    /// In metres from the camera: where a sun's shadows end.
    pub distance: Option<f32>,
    /// Whether their edges widen with the lamp's size.
    pub is_soft: bool,
}

/// A lamp.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Light {
    /// Sun, point, spot or area.
    pub kind: LightKind,
    /// Linear.
    pub color: Color,
    /// A white surface that faces the lamp shows `intensity / π`, divided by the squared distance
    /// unless the lamp is a sun.
    pub intensity: f32,
    /// In metres: where the light is cut off.
    pub range: Option<f32>,
    /// In metres, or for a sun in radians.
    pub radius: f32,
    /// Only a spot uses it.
    pub mask: Option<LightMask>,
    /// Whether meshes block it.
    pub casts_shadows: bool,
    /// How they do.
    pub shadow: ShadowStyle,
}

impl Light {
    /// A white lamp of no size that casts no shadows.
    pub fn new(kind: LightKind, intensity: f32) -> Self {
        let shadow = ShadowStyle { map_size: None, leak: 0.0, distance: None, is_soft: true };
        Self {
            kind,
            color: Color::WHITE,
            intensity,
            range: None,
            radius: 0.0,
            mask: None,
            casts_shadows: false,
            shadow,
        }
    }

    pub(crate) fn schema() -> Field {
        let number = |name, doc| Field::optional(name, FieldKind::Float, doc).at_least(0.0);
        let filters = ["PCF", "PCSS", "POISSON", "BLUR_ESM", "NONE"];
        let shadow = vec![
            Field::int("mapSize", 0, "Pixels along the shadow map's side; 0 is automatic.").at_least(0.0),
            Field::float("darkness", 0.0, "0 is black and 1 invisible.").between(0.0, 1.0),
            Field::float(
                "maxZ",
                0.0,
                "How far from the camera a sun's shadows end, in metres; 0 is automatic.",
            )
            .unit(Unit::Metres),
            Field::choice(
                "filter",
                &filters,
                "With `NONE` edges stay crisp, and with any other they widen with the lamp's size.",
            ),
            Field::float("bias", 0.00005, "Not used: offsets follow the size of the map's pixels."),
            Field::float("normalBias", 0.02, "Not used, for the same reason."),
            Field::float("minZ", 0.0, "Not used: maps are fitted to the casters."),
            Field::bool("forceBackFaces", false, "Not used: both sides of a face cast."),
            Field::float("frustumEdgeFalloff", 0.0, "Not used: shadows always fade at their end.")
                .between(0.0, 1.0),
        ];
        let fields = vec![
            Field::optional(
                "type",
                FieldKind::choice(&["POINT", "SUN", "SPOT", "AREA"]),
                "The kind of lamp.",
            ),
            Field::optional("color", FieldKind::Color, "Linear colour."),
            Field::optional("energy", FieldKind::Float, "Strength, as Blender gives it."),
            number("range", "Cut-off distance in metres; 0 is none.").unit(Unit::Metres),
            number("radius", "The size of a point or spot lamp, in metres.").unit(Unit::Metres),
            Field::optional("areaSize", FieldKind::Vec2, "An area lamp's sides, in metres.")
                .unit(Unit::Metres),
            number("spotSize", "Full cone angle, in radians.").unit(Unit::Radians),
            number("spotBlend", "The share of the cone that fades.").between(0.0, 1.0),
            number("sunAngle", "The sun's angular diameter, in radians.").unit(Unit::Radians),
            Field::file(
                "mask",
                "An image that a spot throws in place of its cone: its alpha, or else its brightness.",
            ),
            Field::bool("cluster", true, "Not used: clustering never changes a lamp's light."),
            Field::bool("castShadows", false, "Whether meshes block it."),
            Field::optional_record("shadow", shadow, "Shadow map settings.").when_switch("castShadows", true),
        ];
        Field::optional_record("light", fields, "Adjusts the lamp in the glb.")
    }

    /// The glb's lamp, if it has one, as a `light` block adjusts it.
    pub(crate) fn adjusted(exported: Option<Self>, block: &Data, has_blender_units: bool) -> Self {
        let number = |key| block.number_at(key).map(|number| number as f32);
        let mut light = exported.unwrap_or(Self::new(LightKind::Point, 1.0));
        let is_spot = matches!(light.kind, LightKind::Spot { .. });
        match block.text_at("type") {
            "SUN" => light.kind = LightKind::Sun,
            "POINT" => light.kind = LightKind::Point,
            "SPOT" if !is_spot => light.kind = LightKind::Spot { inner_angle: 0.0, outer_angle: FRAC_PI_4 },
            "AREA" => {
                let size =
                    if let Some(Data::Vec2(size)) = block.get("areaSize") { size.abs() } else { Vec2::ONE };
                light.kind = LightKind::Area { size };
            }
            _ => {}
        }
        if let LightKind::Spot { inner_angle, outer_angle } = &mut light.kind {
            *outer_angle = number("spotSize").unwrap_or(*outer_angle).min(PI);
            // Blender blends over a share of the cosine, and the other exporter over one of the angle.
            let blended = number("spotBlend").map(|blend| {
                if has_blender_units {
                    Self::inner_angle(*outer_angle, blend)
                } else {
                    *outer_angle * (1.0 - blend)
                }
            });
            *inner_angle = blended.unwrap_or(inner_angle.min(*outer_angle));
        }
        light.color = block.get("color").and_then(Data::as_color).unwrap_or(light.color);
        let spread = if has_blender_units { light.kind.watts_per_intensity() } else { 1.0 };
        light.intensity =
            number("energy").map_or(light.intensity, |energy| energy / spread).clamp(0.0, f32::MAX);
        light.range = number("range").filter(|&range| range > 0.0 && range.is_finite()).or(light.range);
        let radius = if light.kind == LightKind::Sun {
            number("sunAngle").map(|it| it / 2.0)
        } else {
            number("radius")
        };
        light.radius = radius.unwrap_or_default().min(1e6);
        light.mask = block
            .get("mask")
            .and_then(Data::as_text)
            .filter(|it| !it.is_empty())
            .cloned()
            .map(LightMask::File);
        light.casts_shadows = block.flag_at("castShadows").unwrap_or_default();
        if let Some(shadow) = block.get("shadow") {
            let positive = |key| shadow.number_at(key).filter(|&number| number > 0.0);
            light.shadow = ShadowStyle {
                map_size: positive("mapSize").map(|size| size as u32),
                leak: positive("darkness").unwrap_or_default() as f32,
                distance: positive("maxZ").map(|distance| distance.min(1e9) as f32),
                is_soft: shadow.text_at("filter") != "NONE",
            };
        }
        light
    }

    /// The angle inside which a spot is at full strength, by Blender's blend.
    pub fn inner_angle(outer_angle: f32, blend: f32) -> f32 {
        let rim = (outer_angle / 2.0).cos();
        2.0 * (rim + (1.0 - rim) * blend).min(1.0).acos()
    }
}
