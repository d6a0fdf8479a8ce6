//! Typing in a text field.

use std::ops::Range;

use moonlet_level::Data;

use super::{EditKey, Event, Events};
use crate::class::Class;
use crate::node::Node;
use crate::property::Effect;
use crate::rect::Rect;
use crate::screen::{Control, Screen};

impl Screen {
    pub(super) fn type_text(&mut self, input: Control, text: &str, events: &mut Events) {
        let Ok(caret) = self.node(input).map(|node| self.caret(node)) else { return };
        self.splice(input, caret..caret, &text.replace(char::is_control, ""), events);
    }

    pub(super) fn edit(&mut self, input: Control, key: EditKey, events: &mut Events) {
        let Ok(caret) = self.node(input).map(|node| self.caret(node)) else { return };
        match key {
            EditKey::Backspace => self.splice(input, caret.saturating_sub(1)..caret, "", events),
            EditKey::Delete => self.splice(input, caret..caret + 1, "", events),
            EditKey::Home => self.move_caret(0),
            EditKey::End => self.move_caret(usize::MAX),
        }
    }

    /// Replaces some characters, unless the text would then pass a cap.
    fn splice(&mut self, input: Control, characters: Range<usize>, new: &str, events: &mut Events) {
        let Ok(old) = self.node(input).map(|node| &node.settings.text) else { return };
        let before = old.chars().take(characters.start);
        let text: String = before.chain(new.chars()).chain(old.chars().skip(characters.end)).collect();
        if text != **old && self.set(input, "text", &Data::Text(text.into())).is_ok() {
            self.move_caret(characters.start + new.chars().count());
            events.push((input, Event::Change));
        }
    }

    pub(super) fn move_caret(&mut self, caret: usize) {
        self.interaction.caret = caret;
        self.invalidate(Effect::Paint);
    }

    /// How many characters lie before the caret.
    pub(crate) fn caret(&self, node: &Node) -> usize {
        self.interaction.caret.min(node.settings.text.chars().count())
    }

    /// The gap between characters that is nearest to `x`, if this is a text field.
    pub(super) fn caret_at(&self, input: Control, x: f32) -> Option<usize> {
        let node = self.nodes.get(&input).filter(|node| node.class == Class::InputText)?;
        let ems = (x - self.text_field(input, node).1) / node.placed.font_size;
        Some(node.shaped.as_ref()?.glyphs.iter().take_while(|it| it.x + it.advance / 2.0 < ems).count())
    }

    /// Where a field shows its text, and the x at which the text starts, so that the caret is in view.
    pub(crate) fn text_field(&self, input: Control, node: &Node) -> (Rect, f32) {
        let margin = self.scale().length(node.settings.margin, node.placed.area.size.x);
        let field = node.placed.rect.without([glam::Vec2::X * margin; 2]);
        let typed = node.shaped.as_ref().filter(|_| self.is_typing() && self.focused() == Some(input));
        let caret = typed.map_or(0.0, |shaped| shaped.offset(self.caret(node)) * node.placed.font_size);
        (field, field.start.x - (caret - field.size.x).max(0.0))
    }
}
