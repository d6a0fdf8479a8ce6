//! A placed model in a save. Its parts are made from its file again, and known by their names.

use std::collections::HashMap;

use moonlet_level::{Data, Text};

use super::super::origins::root_of;
use super::{Edits, MODEL};
use crate::save::{counted, records};
use crate::{Entity, Fields, Simulation};

records! {
    /// What scripts have done, each with the name of their package.
    struct SavedModel {
        overrides: Vec<(Text, Data)>,
        merges: Vec<(Text, bool)>,
        destroyed_parts: Vec<Text>,
    }
}

impl Simulation {
    pub(in crate::simulation) fn save_model(&self, holder: Entity) -> Option<Box<SavedModel>> {
        let Edits { overrides, merges } = &self.placed(holder)?.edits;
        let gone = self.named_parts(holder).into_iter().filter(|(_, part)| !self.world().contains(*part));
        Some(Box::new(SavedModel {
            overrides: overrides.iter().map(|(at, it)| (self.saved_name(at.package), it.clone())).collect(),
            merges: merges
                .iter()
                .map(|&(package, is_merged)| (self.saved_name(package), is_merged))
                .collect(),
            destroyed_parts: gone.map(|(name, _)| name).collect(),
        }))
    }

    /// Makes its parts, and gives them by their names.
    pub(in crate::simulation) fn restore_model(
        &self,
        holder: Entity,
        saved: &SavedModel,
    ) -> HashMap<Text, Entity> {
        let read = |(package, fields): &(Text, Data)| {
            let row = Data::record([("overrides", Data::List(vec![fields.clone()]))]);
            let checked =
                self.registry.make(MODEL, &row, &[]).ok()?.fields.rows("overrides").first()?.clone();
            Some((root_of(self.saved_package(package)?).ok()?, checked))
        };
        let merges =
            saved.merges.iter().filter_map(|(package, it)| Some((self.saved_package(package)?, *it)));
        let edits =
            Edits { overrides: saved.overrides.iter().filter_map(read).collect(), merges: merges.collect() };
        let refitting = self.fit_model(holder, Some(edits));
        refitting.map_or_else(|fault| self.report(*fault), |it| self.settle_model(holder, it));
        self.named_parts(holder).into_iter().collect()
    }

    /// Each part, destroyed or not, with its name in the file and a count if an earlier one has that too.
    pub(in crate::simulation) fn named_parts(&self, holder: Entity) -> Vec<(Text, Entity)> {
        let Some(placed) = self.placed(holder) else { return Vec::new() };
        let names = counted(placed.parts.assembly.parts.iter().map(|part| part.entity.name.clone()));
        names.zip(placed.parts.entities.iter().map(|part| part.unwrap_or(Entity::from_bits(0)))).collect()
    }
}
