//! One line of text that is being typed.

use moonlet_view::{Row, Tone};

use crate::input::Event;

#[derive(Default)]
pub(super) struct LineEditor {
    characters: Vec<char>,
    caret: usize,
}

impl LineEditor {
    pub(super) fn holding(text: &str) -> Self {
        let characters: Vec<char> = text.chars().collect();
        Self { caret: characters.len(), characters }
    }

    pub(super) fn text(&self) -> String {
        self.characters.iter().collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.characters.is_empty()
    }

    pub(super) fn handle(&mut self, event: &Event) {
        if let Event::Text(text) = event {
            for character in text.chars().filter(|character| !character.is_control()) {
                self.characters.insert(self.caret, character);
                self.caret += 1;
            }
        }
        let end = self.characters.len();
        match event.key() {
            Some("arrowleft") => self.caret = self.caret.saturating_sub(1),
            Some("arrowright") => self.caret = end.min(self.caret + 1),
            Some("home") => self.caret = 0,
            Some("end") => self.caret = end,
            Some("backspace") if self.caret > 0 => {
                self.caret -= 1;
                self.characters.remove(self.caret);
            }
            Some("delete") if self.caret < end => {
                self.characters.remove(self.caret);
            }
            _ => {}
        }
    }

    /// The line after a label, slid so that the caret is within `width` characters.
    pub(super) fn row(&self, label: &str, width: usize) -> Row {
        let caret = label.chars().count() + self.caret;
        let hidden = (caret + 1).saturating_sub(width);
        let text: String = label.chars().chain(self.characters.iter().copied()).skip(hidden).collect();
        Row { is_marked: true, caret: Some(caret - hidden), ..Row::new(Tone::Plain, text) }
    }
}
