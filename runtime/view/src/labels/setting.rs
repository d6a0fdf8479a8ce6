//! Sets a label's text in lines.

use glam::Vec2;
use moonlet_level::{BitmapFont, BitmapGlyph, Data};
use moonlet_sim::Fields;

use super::distances::{DistanceFields, EM};
use crate::assets::QuadRows;

const MAX_CHARACTERS: usize = 1 << 14;

/// Either kind of font, in the pixels of its image.
pub(super) enum Letters<'a> {
    Bitmap(&'a BitmapFont),
    Outlines(&'a mut DistanceFields),
}

impl Letters<'_> {
    /// An em, and a line's height.
    fn sizes(&self) -> [f32; 2] {
        match self {
            Self::Bitmap(font) => [font.size, font.line_height],
            Self::Outlines(distances) => [EM, distances.line()[1]],
        }
    }

    fn glyph(&mut self, character: char) -> BitmapGlyph {
        match self {
            Self::Bitmap(font) => {
                let own = font.glyphs.get(&character).or(font.glyphs.get(&'?').filter(|_| character != ' '));
                own.copied().unwrap_or(BitmapGlyph { advance: font.size / 4.0, ..Default::default() })
            }
            Self::Outlines(distances) => distances.glyph(character),
        }
    }

    fn kerning(&self, pair: [char; 2]) -> f32 {
        match self {
            Self::Bitmap(font) => font.kernings.get(&pair).copied().unwrap_or_default(),
            Self::Outlines(distances) => distances.kerning(pair),
        }
    }
}

/// A character, and how far along its line it starts.
type Placed = (char, BitmapGlyph, f32);

/// A rectangle for each letter, in ems right and down from the middle of the text, and its place in the image.
pub(super) fn set(fields: &Data, letters: &mut Letters) -> Vec<QuadRows> {
    let (spacing, limit) =
        (fields.number("letterSpacing"), Some(fields.number("maxWidth")).filter(|width| *width > 0.0));
    let mut lines: Vec<Vec<Placed>> = vec![Vec::new()];
    for character in fields.text("text").chars().take(MAX_CHARACTERS) {
        let character = if character == '\t' { ' ' } else { character };
        lines.extend((character == '\n').then(Vec::new));
        let Some(line) = lines.last_mut().filter(|_| !character.is_control()) else { continue };
        let pen = line.last().map_or(0.0, |(last, glyph, pen)| {
            pen + glyph.advance + spacing + letters.kerning([*last, character])
        });
        line.push((character, letters.glyph(character), pen));
        if line.len() > 1 && limit.is_some_and(|limit| width_of(line) > limit) {
            // After the last space, or else before this letter.
            let cut = line
                .iter()
                .rposition(|(character, ..)| *character == ' ')
                .map_or(line.len() - 1, |space| space + 1);
            let rest = line.split_off(cut);
            lines.push(
                rest.iter().map(|&(character, glyph, pen)| (character, glyph, pen - rest[0].2)).collect(),
            );
        }
    }
    let [em, line_height] = letters.sizes();
    let (step, width) =
        (line_height * fields.number("lineHeight"), lines.iter().map(|it| width_of(it)).fold(0.0, f32::max));
    let lean = [("left", 0.0), ("right", 1.0)]
        .into_iter()
        .find(|(word, _)| *word == fields.text("textAlign"))
        .map_or(0.5, |it| it.1);
    let top = -(step * (lines.len() - 1) as f32 + line_height) / 2.0;
    let mut quads = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let start = Vec2::new((width - width_of(line)) * lean - width / 2.0, top + step * index as f32);
        for (_, BitmapGlyph { corner, size, offset, .. }, pen) in
            line.iter().filter(|(_, glyph, _)| glyph.size.x > 0.0)
        {
            let (place, extent) = ((start + Vec2::X * pen + offset) / em, size / em);
            quads.push([
                [place.x, place.y, extent.x, extent.y],
                [corner.x, corner.y, size.x, size.y],
                [0.0; 4],
                [0.0; 4],
            ]);
        }
    }
    quads
}

/// Spaces at its end take no room.
fn width_of(line: &[Placed]) -> f32 {
    line.iter().rfind(|(character, ..)| *character != ' ').map_or(0.0, |(_, glyph, pen)| pen + glyph.advance)
}
