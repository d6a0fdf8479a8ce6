//! What an editor asks of a running game, between two frames.

use std::rc::Rc;

use moonlet_level::Edit;

use super::Simulation;
use super::calls::with_stack_room;
use crate::{Fault, Span};

impl Simulation {
    /// Applies an edit to the running level as a difference, just as if it had been exported again.
    pub fn apply_edit(&self, edit: Edit) -> Result<(), Fault> {
        self.between_frames(|| {
            let (former, mut problems) = (self.level(), Vec::new());
            let (level, part) = former.edited(edit, &self.registry, &mut problems)?;
            let level = Rc::new(level);
            self.report_all(problems);
            self.check(&part);
            self.replace_running_level(&former, &level);
            self.apply_difference(&former, &level);
            Ok(())
        })
    }

    /// Brings the running level into line with its files, which undoes any edits that they lack.
    pub fn read_level_again(&self) {
        let path = self.level().path.clone();
        self.between_frames(|| self.reload_levels(&|name| name == path.file_name()));
    }

    /// Stands in for [`step`](Self::step) while the game is paused, so that edits are still shown.
    pub fn stand_still(&self) {
        self.world_mut().publish_changes();
    }

    fn between_frames<T>(&self, work: impl FnOnce() -> T) -> T {
        self.in_span(Span::System("reload"), || {
            with_stack_room(|| {
                let result = self.while_loading(work);
                self.settle_stops();
                result
            })
        })
    }
}
