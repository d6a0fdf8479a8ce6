//! Turns text into glyphs, and glyphs into lines.

use std::ops::Range;

use ab_glyph::{Font as _, GlyphId};
use moonlet_level::Text;

use crate::font::Font;
use crate::value::Wrapping;

/// A line that was measured to fit still fits after its room has been added up and taken apart.
const SLACK: f32 = 0.02;

/// What decides a text's glyphs, apart from the text.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Typeface {
    pub families: Text,
    pub is_bold: bool,
    pub is_italic: bool,
    /// That of the assets.
    pub generation: u64,
}

/// A text as one endless line, in ems, so that it serves every size and width.
pub(crate) struct Shaped {
    pub text: Text,
    pub typeface: Typeface,
    pub fonts: Vec<Font>,
    /// One for each character.
    pub glyphs: Vec<Glyph>,
    pub ellipsis: Glyph,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Glyph {
    pub character: char,
    /// Its place in the chain of fonts.
    pub font: usize,
    pub id: GlyphId,
    pub x: f32,
    pub advance: f32,
    /// The left and right of its outline, if it draws anything.
    pub ink: Option<[f32; 2]>,
}

#[derive(Clone)]
pub(crate) struct Line {
    pub glyphs: Range<usize>,
    pub has_ellipsis: bool,
    pub width: f32,
}

impl Shaped {
    pub fn new(text: Text, typeface: Typeface, mut fonts: Vec<Font>) -> Self {
        fonts.extend(Font::built_in_for(typeface.is_bold, typeface.is_italic));
        let mut glyphs: Vec<Glyph> = Vec::new();
        // Summed in double precision, since one line may hold thousands.
        let mut x = 0.0;
        for character in text.chars() {
            let glyph = Glyph::new(character, &fonts);
            // Browsers kern each word by itself.
            let is_kerned = |last: &&Glyph| last.font == glyph.font && last.ink.and(glyph.ink).is_some();
            if let Some(last) = glyphs.last().filter(is_kerned) {
                x += fonts.get(glyph.font).map_or(0.0, |font| f64::from(font.kerning(last.id, glyph.id)));
            }
            glyphs.push(Glyph { x: x as f32, ..glyph });
            x += f64::from(glyph.advance);
        }
        Self { ellipsis: Glyph::new('…', &fonts), text, typeface, fonts, glyphs }
    }

    /// How far along the character at `index` starts, or the text ends, in ems.
    pub fn offset(&self, index: usize) -> f32 {
        let end = || self.glyphs.last().map_or(0.0, |last| last.x + last.advance);
        self.glyphs.get(index).map_or_else(end, |glyph| glyph.x)
    }

    /// A line's glyphs, placed from its start.
    pub fn glyphs_of(&self, line: &Line) -> impl DoubleEndedIterator<Item = Glyph> + Clone + use<'_> {
        let start = self.offset(line.glyphs.start);
        let ellipsis = line.has_ellipsis.then(|| Glyph { x: self.offset(line.glyphs.end), ..self.ellipsis });
        let glyphs = self.glyphs.get(line.glyphs.clone()).unwrap_or_default().iter().copied();
        glyphs.chain(ellipsis).map(move |glyph| Glyph { x: glyph.x - start, ..glyph })
    }
}

impl Glyph {
    fn new(character: char, fonts: &[Font]) -> Self {
        let drawn = if character == '\t' { ' ' } else { character };
        if drawn.is_control()
            || matches!(drawn, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
        {
            return Self { character, ..Self::default() };
        }
        let index = fonts.iter().position(|font| font.face().glyph_id(drawn).0 != 0).unwrap_or(0);
        fonts.get(index).map_or_else(Self::default, |font| {
            let id = font.face().glyph_id(drawn);
            let advance = font.in_ems(font.face().h_advance_unscaled(id));
            Self { character, font: index, id, x: 0.0, advance, ink: font.ink(id) }
        })
    }
}

/// A text at a size, in real pixels.
#[derive(Clone, Copy)]
pub(crate) struct Typesetter<'a> {
    pub shaped: &'a Shaped,
    pub size: f32,
    /// The extra room between lines.
    pub spacing: f32,
    /// Whether a line is as wide as its ink, as in Babylon, and not as its advances, which keep a
    /// changing number steady.
    pub measures_ink: bool,
}

impl Typesetter<'_> {
    /// The ascent and the height of a line, in the whole pixels that browsers use.
    pub fn line_metrics(&self) -> (f32, f32) {
        self.shaped.fonts.first().map_or((0.0, 0.0), |font| {
            let face = font.face();
            let [ascent, descent, gap] =
                [face.ascent_unscaled(), -face.descent_unscaled(), face.line_gap_unscaled()]
                    .map(|units| (font.in_ems(units) * self.size).round());
            (ascent, ascent + descent + (gap / 2.0).ceil())
        })
    }

    pub fn height(&self, line_count: usize) -> f32 {
        (self.line_metrics().1 + self.spacing) * line_count as f32 - self.spacing
    }

    /// The whole text, with no breaks.
    pub fn single_line(&self) -> Line {
        self.line(0..self.shaped.glyphs.len(), false)
    }

    /// The lines within a width, and for [`Wrapping::WrapEllipsis`] a height.
    pub fn lines(&self, wrapping: Wrapping, width: f32, height: f32) -> Vec<Line> {
        let width = width + SLACK;
        let mut lines = Vec::new();
        let mut start = 0;
        for paragraph in self.shaped.glyphs.split(|glyph| glyph.character == '\n') {
            let glyphs = start..start + paragraph.len();
            start = glyphs.end + 1;
            match wrapping {
                Wrapping::Clip => lines.push(self.line(glyphs, false)),
                Wrapping::Ellipsis => lines.push(self.shortened(glyphs, width, false)),
                Wrapping::Wrap | Wrapping::WrapEllipsis => self.wrap(glyphs, width, &mut lines),
            }
        }
        if wrapping == Wrapping::WrapEllipsis
            && let Some(count) = (1..lines.len()).find(|count| self.height(count + 1) > height + SLACK)
        {
            let (last, next) = (&lines[count - 1].glyphs, &lines[count].glyphs);
            let ends_paragraph = self.shaped.glyphs.get(last.end).is_some_and(|it| it.character == '\n');
            lines[count - 1] =
                self.shortened(last.start..if ends_paragraph { last.end } else { next.end }, width, true);
            lines.truncate(count);
        }
        lines
    }

    /// Breaks at spaces, and between the characters of scripts that have none.
    fn wrap(&self, paragraph: Range<usize>, width: f32, lines: &mut Vec<Line>) {
        let character = |index: usize| self.shaped.glyphs.get(index).map_or(' ', |glyph| glyph.character);
        let is_ideograph =
            |index| matches!(character(index), '\u{3041}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}');
        // Where a line may end, and where the next one then starts.
        let breaks = paragraph.clone().filter_map(|index| match character(index) {
            ' ' => Some((index, index + 1)),
            _ => (index > paragraph.start && is_ideograph(index)).then_some((index, index)),
        });
        let mut start = paragraph.start;
        let mut fitting: Option<(usize, usize)> = None;
        for (end, next) in breaks.chain([(paragraph.end, paragraph.end)]) {
            if let Some((last_end, last_next)) = fitting
                && last_end >= start
                && self.line(start..end, false).width > width
            {
                lines.push(self.line(start..last_end, false));
                start = last_next;
            }
            fitting = Some((end, next));
        }
        lines.push(self.line(start..paragraph.end, false));
    }

    fn shortened(&self, glyphs: Range<usize>, width: f32, has_ellipsis: bool) -> Line {
        let shorter = glyphs.clone().rev().map(|end| self.line(glyphs.start..end, true));
        let mut candidates = std::iter::once(self.line(glyphs.clone(), has_ellipsis)).chain(shorter);
        candidates
            .find(|line| line.width <= width)
            .unwrap_or_else(|| self.line(glyphs.start..glyphs.start, true))
    }

    fn line(&self, glyphs: Range<usize>, has_ellipsis: bool) -> Line {
        let line = Line { glyphs, has_ellipsis, width: 0.0 };
        let glyphs = self.shaped.glyphs_of(&line);
        let end = glyphs.clone().next_back().map_or(0.0, |last| (last.x + last.advance) * self.size);
        if !self.measures_ink {
            return Line { width: end, ..line };
        }
        // Browsers round each glyph's bounds outwards. A long run of blanks is not searched to its end.
        let edge = |glyph: Glyph, side: usize, round: fn(f32) -> f32| {
            Some(glyph.x * self.size + round(glyph.ink?[side] * self.size))
        };
        let left = glyphs.clone().take(16).find_map(|glyph| edge(glyph, 0, f32::floor)).unwrap_or(0.0);
        let right = glyphs.rev().take(16).find_map(|glyph| edge(glyph, 1, f32::ceil)).unwrap_or(end);
        Line { width: left.abs() + right.abs(), ..line }
    }
}
