//! The newest errors, along the bottom of the window.

use moonlet_view::{Area, Panel, Row, Tone};

use super::wrapped;
use crate::journal::{Journal, ShownError};

const MAX_SHOWN: usize = 3;

/// It takes at most half of `free`.
pub(super) fn panel(free: Area, journal: &Journal) -> Option<Panel> {
    let room = free.height / 2;
    let rows_of = |error: &ShownError| -> Vec<Row> {
        let tones = std::iter::once(Tone::Error).chain(std::iter::repeat(Tone::Plain));
        error
            .lines
            .iter()
            .zip(tones)
            .flat_map(|(line, tone)| wrapped(tone, line, free.text_width()))
            .collect()
    };
    let mut newest = journal.errors.iter().rev().take(MAX_SHOWN).map(rows_of);
    // The newest is shown even if only its start fits.
    let (mut rows, mut shown) = (newest.next()?, 1);
    for older in newest {
        if rows.len() + older.len() >= room {
            break;
        }
        rows.extend(older);
        shown += 1;
    }
    let title = match journal.errors.len() - shown {
        0 => "Errors (F2 dismisses)".to_owned(),
        more => format!("Errors, and {more} older (F2 dismisses)"),
    };
    rows.insert(0, Row::new(Tone::Faint, title));
    let (_, area) = free.split(free.height - rows.len().min(room));
    Some(Panel { area, rows })
}
