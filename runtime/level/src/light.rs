//! Lamps, and the manifest's `light` block.

use std::f32::consts::{FRAC_PI_4, PI};

use crate::{Color, Data, Field, FieldKind, Unit};

/// The shape of a lamp's light.
#[derive(Clone, Copy, Debug, PartialEq)]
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
}

/// A lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Sun, point or spot.
    pub kind: LightKind,
    /// Linear.
    pub color: Color,
    /// A white surface that faces the lamp shows `intensity / π`, divided by the squared distance
    /// unless the lamp is a sun.
    pub intensity: f32,
    /// In metres: where the light is cut off.
    pub range: Option<f32>,
    /// Whether meshes block it.
    pub casts_shadows: bool,
}

impl Light {
    /// A white lamp that casts no shadows.
    pub fn new(kind: LightKind, intensity: f32) -> Self {
        Self { kind, color: Color::WHITE, intensity, range: None, casts_shadows: false }
    }

    pub(crate) fn schema() -> Field {
        let number = |name, doc| Field::optional(name, FieldKind::Float, doc).at_least(0.0);
        let filters = ["PCF", "PCSS", "POISSON", "BLUR_ESM", "NONE"];
        let shadow = vec![
            Field::int("mapSize", 0, "Pixels along the shadow map's side; 0 is 1024.").at_least(0.0),
            Field::float("bias", 0.00005, "Depth offset against self-shadowing."),
            Field::float("normalBias", 0.02, "Offset along the normal, in metres.").unit(Unit::Metres),
            Field::float("darkness", 0.0, "0 is black and 1 invisible.").between(0.0, 1.0),
            Field::float("minZ", 0.0, "Nearest caster, in metres; 0 is automatic.").unit(Unit::Metres),
            Field::float("maxZ", 0.0, "Farthest caster, in metres; 0 is automatic.").unit(Unit::Metres),
            Field::choice("filter", &filters, "How edges are softened."),
            Field::bool("forceBackFaces", false, "Casts from back faces only."),
            Field::float("frustumEdgeFalloff", 0.0, "Fade at the map's edge.").between(0.0, 1.0),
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
            number("spotSize", "Full cone angle, in radians.").unit(Unit::Radians),
            number("spotBlend", "The share of the cone that fades.").between(0.0, 1.0),
            number("sunAngle", "The sun's angular diameter, in radians.").unit(Unit::Radians),
            Field::bool("cluster", true, "Whether the lamp may join clustered lighting."),
            Field::bool("castShadows", false, "Whether meshes block it."),
            Field::optional_record("shadow", shadow, "Shadow map settings.").when_switch("castShadows", true),
        ];
        Field::optional_record("light", fields, "Adjusts the lamp in the glb.")
    }

    /// The glb's lamp, if it has one, as a `light` block adjusts it. Area lamps give nothing.
    pub(crate) fn adjusted(exported: Option<Self>, block: &Data, has_blender_units: bool) -> Option<Self> {
        let number = |key| block.get(key).and_then(Data::as_number).map(|number| number as f32);
        let mut light = exported.unwrap_or(Self::new(LightKind::Point, 1.0));
        let is_spot = matches!(light.kind, LightKind::Spot { .. });
        match block.get("type").and_then(Data::as_text).map(|name| &**name) {
            Some("AREA") => return None,
            Some("SUN") => light.kind = LightKind::Sun,
            Some("POINT") => light.kind = LightKind::Point,
            Some("SPOT") if !is_spot => {
                light.kind = LightKind::Spot { inner_angle: 0.0, outer_angle: FRAC_PI_4 }
            }
            _ => {}
        }
        if let LightKind::Spot { inner_angle, outer_angle } = &mut light.kind {
            *outer_angle = number("spotSize").unwrap_or(*outer_angle).min(PI);
            let blended = number("spotBlend").map(|blend| *outer_angle * (1.0 - blend));
            *inner_angle = blended.unwrap_or(inner_angle.min(*outer_angle));
        }
        light.color = block.get("color").and_then(Data::as_color).unwrap_or(light.color);
        // Blender's watts spread over the whole sphere, even those of a spot.
        let spread = if has_blender_units && light.kind != LightKind::Sun { 4.0 * PI } else { 1.0 };
        light.intensity =
            number("energy").map(|energy| energy / spread).unwrap_or(light.intensity).clamp(0.0, f32::MAX);
        light.range = number("range").filter(|&range| range > 0.0 && range.is_finite()).or(light.range);
        light.casts_shadows = block.get("castShadows").and_then(Data::as_bool).unwrap_or_default();
        Some(light)
    }
}
