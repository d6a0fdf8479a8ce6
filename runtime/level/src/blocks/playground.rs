//! The level that a map is played in when it is run alone.

use super::reading::refusal;
use crate::{AssetPath, Data, Problem};

const MANIFEST: &str = include_str!("playground.scene.json");

/// The manifest of that level, for a map with this text.
pub(crate) fn manifest_around(path: &AssetPath, text: &str) -> Result<String, Box<Problem>> {
    match refusal(text) {
        Some(problem) => Err(Box::new(problem.in_file(path))),
        None => Ok(MANIFEST.replace("\"MAP\"", &Data::Text(path.file_name().into()).to_string())),
    }
}
