//! The glyph table of a distance-field font, as BMFont JSON.

use std::collections::HashMap;

use glam::Vec2;
use serde_json::Value;

use super::JsonFile;
use crate::Problem;

/// All lengths are in the pixels of the font's image.
#[non_exhaustive]
pub struct BitmapFont {
    /// One em.
    pub size: f32,
    /// From one line to the next.
    pub line_height: f32,
    /// By character.
    pub glyphs: HashMap<char, BitmapGlyph>,
    /// What is added between two characters.
    pub kernings: HashMap<[char; 2], f32>,
}

/// Where a character is in the image, and how it is set.
#[derive(Clone, Copy, Default)]
pub struct BitmapGlyph {
    /// Its top left corner in the image.
    pub corner: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// From the pen, at the top of the line, right and down to that corner.
    pub offset: Vec2,
    /// How far the pen moves on.
    pub advance: f32,
}

impl BitmapFont {
    /// A glyph that names no character is left out.
    pub fn read(file: &JsonFile) -> Result<Self, Box<Problem>> {
        let number = |value: &Value| value.as_f64().unwrap_or_default().clamp(-1e6, 1e6) as f32;
        let character = |value: &Value| char::from_u32(value.as_u64()?.try_into().ok()?);
        let rows = |key: &str| file.root[key].as_array().into_iter().flatten();
        let glyph = |row: &Value| {
            let pair = |x: &str, y: &str| Vec2::new(number(&row[x]), number(&row[y]));
            let (corner, size, offset) =
                (pair("x", "y"), pair("width", "height"), pair("xoffset", "yoffset"));
            Some((
                character(&row["id"])?,
                BitmapGlyph { corner, size, offset, advance: number(&row["xadvance"]) },
            ))
        };
        let kerning = |row: &Value| {
            Some(([character(&row["first"])?, character(&row["second"])?], number(&row["amount"])))
        };
        let font = Self {
            size: number(&file.root["info"]["size"]).abs(),
            line_height: number(&file.root["common"]["lineHeight"]),
            glyphs: rows("chars").filter_map(glyph).collect(),
            kernings: rows("kernings").filter_map(kerning).collect(),
        };
        if font.size < 1.0 || font.glyphs.is_empty() {
            let problem = Problem::error(
                "bad-font",
                "this is not a BMFont table: it needs \"info\" with a \"size\", and \"chars\"",
            );
            return Err(Box::new(
                file.place("", problem.with_hint("msdf-bmfont-xml writes one with `-f json`".to_owned())),
            ));
        }
        Ok(font)
    }
}
