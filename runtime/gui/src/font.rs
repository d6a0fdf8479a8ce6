//! Typefaces, and the measures of their glyphs.

use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ab_glyph::{Font as _, FontArc, GlyphId};
use damascene_fonts_roboto::{ROBOTO_BOLD, ROBOTO_ITALIC, ROBOTO_REGULAR};
use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, NOTO_EMOJI_REGULAR};
use moonlet_level::{AssetPath, Files, Problem};
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, Tag};

/// The most pairs of glyphs whose kerning a font remembers.
const MAX_PAIRS: usize = 65_536;

/// A TTF or OTF typeface. Clones share it.
#[derive(Clone)]
pub struct Font(Arc<Shared>);

struct Shared {
    serial: u64,
    face: FontArc,
    is_bold: bool,
    is_italic: bool,
    /// The GPOS lookups that kern.
    kerning_lookups: Vec<u16>,
    kerning: Mutex<HashMap<[GlyphId; 2], f32>>,
    ink: Mutex<HashMap<GlyphId, Option<[f32; 2]>>>,
}

/// Regular, bold and italic text, then the monospace font and two of emoji for the symbols that those lack.
static BUILT_IN: LazyLock<[Option<Font>; 6]> = LazyLock::new(|| {
    [ROBOTO_REGULAR, ROBOTO_BOLD, ROBOTO_ITALIC, HACK_REGULAR, NOTO_EMOJI_REGULAR, EMOJI_ICON]
        .map(|bytes| FontArc::try_from_slice(bytes).ok().map(Font::new))
});

impl Font {
    /// The fonts in the executable. A character takes the first that has it.
    pub fn built_in() -> Vec<Self> {
        Self::built_in_for(false, false)
    }

    pub(crate) fn built_in_for(is_bold: bool, is_italic: bool) -> Vec<Self> {
        let [regular, bold, italic, symbols @ ..] = &*BUILT_IN;
        let text = if is_bold {
            bold
        } else if is_italic {
            italic
        } else {
            regular
        };
        std::iter::once(text).chain(symbols).flatten().cloned().collect()
    }

    pub(crate) fn monospace() -> Option<Self> {
        BUILT_IN[3].clone()
    }

    /// Reads a TTF or OTF file.
    pub fn read(files: &Files, path: &AssetPath) -> Result<Self, Box<Problem>> {
        let face = FontArc::try_from_vec(files.read(path)?).map_err(|_| {
            Problem::warning("bad-font", "this is not a TTF or OTF font").in_file(files.name_of(path))
        })?;
        Ok(Self::new(face))
    }

    /// Its outlines and measures.
    pub fn face(&self) -> &FontArc {
        &self.0.face
    }

    fn new(face: FontArc) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let tables = Face::parse(face.font_data(), 0).ok();
        Self(Arc::new(Shared {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            is_bold: tables.as_ref().is_some_and(|tables| tables.weight().to_number() >= 600),
            is_italic: tables.as_ref().is_some_and(Face::is_italic),
            kerning_lookups: tables.as_ref().and_then(kerning_lookups).unwrap_or_default(),
            kerning: Mutex::default(),
            ink: Mutex::default(),
            face,
        }))
    }

    /// Tells it from every other font, as a key of caches.
    pub(crate) fn serial(&self) -> u64 {
        self.0.serial
    }

    pub(crate) fn is_bold(&self) -> bool {
        self.0.is_bold
    }

    pub(crate) fn is_italic(&self) -> bool {
        self.0.is_italic
    }

    /// The font's units as a share of its size.
    pub(crate) fn in_ems(&self, units: f32) -> f32 {
        units / self.face().units_per_em().unwrap_or(1000.0)
    }

    /// The left and right of a glyph's outline, in ems.
    pub(crate) fn ink(&self, glyph: GlyphId) -> Option<[f32; 2]> {
        let mut known = self.0.ink.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(glyph).or_insert_with(|| {
            let bounds = self.face().outline(glyph)?.bounds;
            Some([bounds.min.x, bounds.max.x].map(|side| self.in_ems(side)))
        })
    }

    /// What is added between two glyphs, in ems: by the GPOS table, or else the older kern table.
    pub fn kerning(&self, first: GlyphId, second: GlyphId) -> f32 {
        if self.0.kerning_lookups.is_empty() {
            return self.in_ems(self.face().kern_unscaled(first, second));
        }
        let mut known = self.0.kerning.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MAX_PAIRS {
            known.clear();
        }
        let pair = [first, second];
        *known.entry(pair).or_insert_with(|| self.in_ems(self.look_up_pair(pair).unwrap_or(0.0)))
    }

    fn look_up_pair(&self, pair: [GlyphId; 2]) -> Option<f32> {
        let [first, second] = pair.map(|glyph| ttf_parser::GlyphId(glyph.0));
        let lookups = Face::parse(self.face().font_data(), 0).ok()?.tables().gpos?.lookups;
        let adjustment = |subtable| match subtable {
            PositioningSubtable::Pair(PairAdjustment::Format1 { coverage, sets }) => {
                sets.get(coverage.get(first)?)?.get(second)
            }
            PositioningSubtable::Pair(PairAdjustment::Format2 { coverage, classes, matrix }) => {
                coverage.get(first)?;
                matrix.get((classes.0.get(first), classes.1.get(second)))
            }
            _ => None,
        };
        let adjustments = self.0.kerning_lookups.iter().filter_map(|&index| {
            lookups.get(index)?.subtables.into_iter::<PositioningSubtable>().take(64).find_map(adjustment)
        });
        Some(adjustments.map(|(first, _)| f32::from(first.x_advance)).sum())
    }
}

fn kerning_lookups(face: &Face) -> Option<Vec<u16>> {
    let features = face.tables().gpos?.features.into_iter().filter(|it| it.tag == Tag::from_bytes(b"kern"));
    let mut lookups = Vec::from_iter(features.flat_map(|feature| feature.lookup_indices).take(256));
    lookups.sort_unstable();
    lookups.dedup();
    Some(lookups)
}

impl fmt::Debug for Font {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Font({} glyphs)", self.face().glyph_count())
    }
}
