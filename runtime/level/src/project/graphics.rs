//! The `[graphics]` of `moonlet.toml`.

use super::table::{Entry, Sheet};
use crate::Data;

/// How much the picture may cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Coarse, crisp shadows, and none of the costly effects.
    Low,
    /// Shadows at half the size, and no supersampling.
    Medium,
    /// All that the level asks for.
    #[default]
    High,
}

/// How the game is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Graphics {
    /// Whether the window fills the screen.
    pub is_full_screen: bool,
    /// Whether a picture waits for the screen.
    pub has_vsync: bool,
    /// What it may cost.
    pub quality: Quality,
}

impl Default for Graphics {
    fn default() -> Self {
        Self { is_full_screen: false, has_vsync: true, quality: Quality::default() }
    }
}

impl Graphics {
    pub(super) fn read(&mut self, sheet: &mut Sheet, table: Entry) {
        for entry in sheet.table(table) {
            match (entry.key, entry.data()) {
                ("fullscreen", Data::Bool(value)) => self.is_full_screen = value,
                ("vsync", Data::Bool(value)) => self.has_vsync = value,
                ("fullscreen" | "vsync", _) => sheet.wrong_type(entry, "true or false"),
                ("quality", value) => match value.as_text().map(|text| &**text) {
                    Some("low") => self.quality = Quality::Low,
                    Some("medium") => self.quality = Quality::Medium,
                    Some("high") => self.quality = Quality::High,
                    _ => sheet.wrong_type(entry, "\"low\", \"medium\" or \"high\""),
                },
                _ => sheet.unknown(entry, ["fullscreen", "vsync", "quality"]),
            }
        }
    }
}
