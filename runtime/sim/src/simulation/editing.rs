//! What an editor asks of a running game, between two frames.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use moonlet_level::{Edit, Level, LevelEntity};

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
            self.withdraw_problems(level.file(), &changed_places(&former, &level));
            self.report_all(problems);
            self.check(&part);
            self.replace_running_level(&former, &level);
            self.apply_difference(&former, &level);
            self.read_materials(&level);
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
        self.settle_media(0.0);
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

/// As problems name them. An object that only moves keeps its problems, or a drag would repeat them.
fn changed_places(former: &Level, level: &Level) -> Vec<String> {
    let by_id: HashMap<&str, &LevelEntity> = level.entities.iter().map(|it| (&*it.id, it)).collect();
    let mut places = Vec::from_iter((former.settings != level.settings).then(|| "scene".to_owned()));
    for (row, before) in former.entities.iter().filter_map(|it| Some((it.row?, it))) {
        let Some(now) = by_id.get(&*before.id) else {
            places.push(format!("entities[{row}]"));
            continue;
        };
        if before.blocks != now.blocks {
            places.extend(before.blocks.fields().map(|(key, _)| format!("entities[{row}].{key}")));
        }
        let is_shared = Arc::ptr_eq(&before.components, &now.components);
        let changed = before.components.iter().filter(|it| !is_shared && !now.components.contains(it));
        places.extend(changed.filter_map(|it| Some(format!("entities[{row}].components[{}]", it.place?))));
    }
    places
}
