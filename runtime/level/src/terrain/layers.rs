//! What covers the ground where. `terrain.glsl` follows the same rules.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use image::{RgbaImage, imageops};

use super::chance::noise;
use super::{CORNERS, MAX_LAYERS, Supply, Terrain, number, optional_number};
use crate::{Color, Data, Image, Problem, Text};

pub(crate) const CHANNELS: [&str; 5] = ["NONE", "RED", "GREEN", "BLUE", "ALPHA"];
/// The degrees over which a layer fades in.
const SLOPE_BLEND: f32 = 8.0;
/// Beyond any height or slope.
const NO_LIMIT: f32 = 1e7;
const MAX_SPLAT_SIDE: u32 = 4097;

/// One covering of the ground, with the fields of its row.
#[expect(missing_docs, reason = "the schema says what each is")]
#[non_exhaustive]
pub struct Layer {
    pub name: Text,
    pub color: Color,
    pub texture: Option<Arc<Image>>,
    pub tile_size: f32,
    pub roughness: f32,
    pub variation: f32,
    pub channel: Option<usize>,
    pub blend: f32,
    pub limits: Limits,
}

/// Where a layer or foliage lies.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The lowest and the highest.
    pub heights: [f32; 2],
    /// In degrees.
    pub slopes: [f32; 2],
}

/// An image whose channels say where layers lie.
pub struct SplatMap {
    /// For the device.
    pub image: Arc<Image>,
    pixels: RgbaImage,
}

impl SplatMap {
    /// Decodes it.
    pub fn new(image: Arc<Image>) -> Result<Self, Box<Problem>> {
        if image.size().is_some_and(|sides| sides.iter().any(|&side| side > MAX_SPLAT_SIDE)) {
            let message = format!("a splat map has at most {MAX_SPLAT_SIDE} pixels a side");
            return Err(Box::new(Problem::error("limit", message)));
        }
        Ok(Self { pixels: image.decode()?, image })
    }

    fn at(&self, share: Vec2) -> Vec4 {
        let [u, v] = share.clamp(Vec2::ZERO, Vec2::ONE).into();
        let pixel = imageops::sample_bilinear(&self.pixels, u, v);
        pixel.map_or(Vec4::ZERO, |pixel| Vec4::from(pixel.0.map(f32::from)) / 255.0)
    }
}

impl Limits {
    pub(super) fn new(row: &Data) -> Self {
        let limit = |key, is_set: fn(&f32) -> bool| optional_number(row, key).filter(is_set);
        let range =
            |low: Option<f32>, high: Option<f32>| [low.unwrap_or(-NO_LIMIT), high.unwrap_or(NO_LIMIT)];
        Self {
            heights: range(limit("minHeight", |_| true), limit("maxHeight", |_| true)),
            slopes: range(limit("minSlope", |&it| it > 0.0), limit("maxSlope", |&it| it < 90.0)),
        }
    }
}

impl Layer {
    pub(super) fn new(row: &Data, supply: &dyn Supply) -> Self {
        Self {
            name: row.text_at("name").into(),
            color: row.get("color").and_then(Data::as_color).unwrap_or(Color::WHITE),
            texture: supply.image(row.text_at("texture")),
            tile_size: number(row, "tileSize"),
            roughness: number(row, "roughness"),
            variation: number(row, "variation"),
            channel: CHANNELS[1..].iter().position(|&name| name == row.text_at("channel")),
            blend: number(row, "blend"),
            limits: Limits::new(row),
        }
    }

    pub(super) fn defaults() -> Vec<Self> {
        let plain = |(name, color, min_slope): (&str, Color, f32)| Self {
            name: name.into(),
            color,
            texture: None,
            tile_size: 4.0,
            roughness: 0.95,
            variation: 0.5,
            channel: None,
            blend: 1.0,
            limits: Limits { heights: [-NO_LIMIT, NO_LIMIT], slopes: [min_slope, NO_LIMIT] },
        };
        let grass = ("Grass", Color::rgb(0.11, 0.22, 0.04), -NO_LIMIT);
        [grass, ("Earth", Color::rgb(0.2, 0.15, 0.08), 31.0), ("Rock", Color::rgb(0.22, 0.21, 0.2), 38.0)]
            .map(plain)
            .into()
    }
}

impl Terrain {
    /// The share that each layer has of what is seen at an X and a Z. They add up to 1.
    pub fn shares_at(&self, place: Vec2) -> Option<[f32; MAX_LAYERS]> {
        let ((height, _), (cell, within)) = (self.surface_at(place)?, self.locate(place)?);
        let [a, b, c, d] = CORNERS.map(|corner| self.smooth_normal(cell + corner));
        let slope = slope_of(a.lerp(b, within.x).lerp(c.lerp(d, within.x), within.y).normalize_or(Vec3::Y));
        let splat = self.splat_map.as_ref().map_or(Vec4::ZERO, |map| map.at(place / self.size.xz() + 0.5));
        let fray = 0.7 * noise(1, place / 7.0) + 0.3 * noise(2, place / 1.3);
        let (mut shares, mut left) = ([0.0; MAX_LAYERS], 1.0);
        for (index, layer) in self.layers.iter().enumerate().skip(1).rev() {
            let shift = fray * layer.variation * 2.0;
            let cover = band(height, layer.limits.heights, layer.blend, shift)
                * band(slope, layer.limits.slopes, SLOPE_BLEND, shift)
                * layer.channel.map_or(1.0, |channel| splat[channel]);
            shares[index] = left * cover;
            left -= shares[index];
        }
        shares[0] = left;
        Some(shares)
    }
}

/// In degrees.
pub(super) fn slope_of(normal: Vec3) -> f32 {
    normal.y.clamp(-1.0, 1.0).acos().to_degrees()
}

/// 1 within a range and 0 outside it, with borders of a `width`, moved by `shift` of those.
fn band(value: f32, [low, high]: [f32; 2], width: f32, shift: f32) -> f32 {
    let step = |beyond: f32| {
        let share = (beyond + 0.5).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    };
    step((value - low) / width + shift) * step((high - value) / width - shift)
}
