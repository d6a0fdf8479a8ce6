//! The console in the window: the journal, above a line to type in.

use moonlet_sim::{Control, InputEvent};
use moonlet_view::{Area, Panel, Row, Tone};

use super::line_editor::LineEditor;
use super::{rows_of_wheel, wrapped};
use crate::input::Event;
use crate::journal::Journal;

const MAX_HISTORY: usize = 200;

#[derive(Default)]
pub(super) struct Scrollback {
    line: LineEditor,
    /// Newest first.
    history: Vec<String>,
    /// The place in the history that is shown, and what had been typed before going there.
    recalled: Option<(usize, String)>,
    /// How many of the newest rows are out of sight.
    scroll: usize,
    /// How many rows were last shown.
    page: usize,
}

impl Scrollback {
    /// Within a line a backquote is typed, since Luau has strings in backquotes.
    pub(super) fn is_closed_by(&mut self, event: &Event) -> bool {
        let Event::Device(InputEvent::Down(Control::Key(key))) = event else { return false };
        if &**key == "escape" {
            (self.line, self.recalled) = Default::default();
        }
        matches!(&**key, "escape" | "`") && self.line.is_empty()
    }

    /// Gives the line, when it is entered.
    pub(super) fn handle(&mut self, event: &Event) -> Option<String> {
        let place = self.recalled.as_ref().map(|(place, _)| *place);
        match (event.key(), event) {
            (Some("enter"), _) => return Some(self.take_line()),
            (Some("arrowup"), _) => self.recall(Some(place.map_or(0, |place| place + 1))),
            (Some("arrowdown"), _) => self.recall(place.and_then(|place| place.checked_sub(1))),
            (Some("pageup"), _) => self.scroll = self.scroll.saturating_add(self.page),
            (Some("pagedown"), _) => self.scroll = self.scroll.saturating_sub(self.page),
            (_, Event::Device(InputEvent::Wheel(notches))) => {
                self.scroll = self.scroll.saturating_add_signed(rows_of_wheel(-notches));
            }
            // This is the key that opened the console.
            (_, Event::Text(text)) if text == "`" && self.line.is_empty() => {}
            _ => self.line.handle(event),
        }
        None
    }

    pub(super) fn panel(&mut self, area: Area, journal: &Journal, package: &str) -> Panel {
        let width = area.text_width();
        self.page = area.height.saturating_sub(1);
        let greeting = Row::new(Tone::Faint, "Type Lua, or :help. Escape closes the console.");
        let newest_first = (journal.lines.iter().rev().chain([&greeting]))
            .flat_map(|line| wrapped(line.tone, &line.text, width).into_iter().rev());
        let mut rows: Vec<Row> = newest_first.take(self.scroll.saturating_add(self.page)).collect();
        self.scroll = rows.len().saturating_sub(self.page);
        rows.drain(..self.scroll);
        rows.resize(self.page, Row::new(Tone::Plain, ""));
        rows.reverse();
        rows.push(self.line.row(&format!("{package}> "), width));
        Panel { area, rows }
    }

    fn take_line(&mut self) -> String {
        let line = std::mem::take(&mut self.line).text();
        if !line.trim().is_empty() && self.history.first() != Some(&line) {
            self.history.insert(0, line.clone());
            self.history.truncate(MAX_HISTORY);
        }
        (self.recalled, self.scroll) = (None, 0);
        line
    }

    /// Shows a line of the history, or with no place what was being typed.
    fn recall(&mut self, place: Option<usize>) {
        if place.is_some_and(|place| place >= self.history.len()) {
            return;
        }
        let draft = self.recalled.take().map_or_else(|| self.line.text(), |(_, draft)| draft);
        self.line = LineEditor::holding(place.map_or(&draft, |place| &self.history[place]));
        self.recalled = place.map(|place| (place, draft));
    }
}
