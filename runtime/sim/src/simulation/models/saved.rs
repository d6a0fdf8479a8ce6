//! A placed model in a save. Its parts are made from its file again, and followed into it as after any export.

use std::collections::HashMap;
use std::rc::Rc;

use moonlet_level::{Data, Problem, Text, follow_nodes};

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
        /// What its row named, and the names of that file's nodes.
        file: Text,
        nodes: Vec<Text>,
        /// What merging has taken off its parts, each with the index of its node.
        riders: Vec<(Text, usize)>,
    }
}

impl SavedModel {
    fn is_of(&self, row: &Data) -> bool {
        self.file.is_empty() || *self.file == *row.text("file")
    }
}

impl Simulation {
    pub(in crate::simulation) fn save_model(&self, holder: Entity) -> Option<Box<SavedModel>> {
        let placed = self.placed(holder)?;
        let Edits { overrides, merges } = &placed.edits;
        let gone = self.named_parts(holder).into_iter().filter(|(_, part)| !self.world().contains(*part));
        Some(Box::new(SavedModel {
            overrides: overrides.iter().map(|(at, it)| (self.saved_name(at.package), it.clone())).collect(),
            merges: merges
                .iter()
                .map(|&(package, is_merged)| (self.saved_name(package), is_merged))
                .collect(),
            destroyed_parts: gone.map(|(name, _)| name).collect(),
            file: placed.row.text("file").into(),
            nodes: placed.parts.names.to_vec(),
            riders: placed.parts.riders.iter().map(|&(rider, node)| (self.world().id(rider), node)).collect(),
        }))
    }

    /// Makes its parts, and gives them by the names that the save has for them. Another file starts fresh.
    pub(in crate::simulation) fn restore_model(
        &self,
        holder: Entity,
        saved: &SavedModel,
    ) -> HashMap<Text, Entity> {
        let row = self.world().info(holder).ok().and_then(|info| info.rows(MODEL).next().cloned());
        let Some(row) = row.filter(|row| saved.is_of(&row.fields)) else {
            self.place_models(&[holder]);
            return HashMap::new();
        };
        let read = |(package, fields): &(Text, Data)| {
            let row = Data::record([("overrides", Data::List(vec![fields.clone()]))]);
            let checked =
                self.registry.make(MODEL, &row, &[]).ok()?.fields.rows("overrides").first()?.clone();
            Some((root_of(self.saved_package(package)?).ok()?, checked))
        };
        let merges =
            saved.merges.iter().filter_map(|(package, it)| Some((self.saved_package(package)?, *it)));
        let mut edits =
            Edits { overrides: saved.overrides.iter().filter_map(read).collect(), merges: merges.collect() };
        let file = self.model_file(&self.origin_of(holder, &row), &row.fields);
        let now = file.map(|file| file.names()).unwrap_or_default();
        let followed = follow_nodes(&saved.nodes, &now);
        edits.rename(&saved.nodes, &followed, &now);
        let refitting = self.fit_model(holder, Some(edits));
        refitting.map_or_else(|fault| self.report(*fault), |it| self.settle_model(holder, it));

        let mut parts = HashMap::from_iter(self.named_parts(holder));
        let Some(placed) = self.placed(holder) else { return parts };
        let by_node = placed.parts.by_node();
        for (name, node) in counted(saved.nodes.iter().cloned()).zip(followed) {
            match node {
                _ if parts.contains_key(&name) => {}
                Some(node) => parts.extend(by_node.get(&node).map(|&part| (name, part))),
                None => {
                    let message = format!(
                        "the node \"{name:.100}\" is gone since this save, so what was on it moves to the model's root"
                    );
                    self.report(Problem::warning("lost-part", message).in_file(&saved.file));
                }
            }
        }
        parts
    }

    /// Comes once all entities are there, so that `Unmerge` can put them back.
    pub(in crate::simulation) fn restore_riders(&self, holder: Entity, saved: &SavedModel) {
        let placed = self.placed(holder).filter(|it| !saved.riders.is_empty() && saved.is_of(&it.row));
        let Some(mut placed) = placed.filter(|it| it.parts.assembly.is_merged) else { return };
        let (followed, world) = (follow_nodes(&saved.nodes, &placed.parts.names), &mut *self.world_mut());
        let rider = |(id, node): &(Text, usize)| Some((world.by_id(id)?, (*followed.get(*node)?)?));
        Rc::make_mut(&mut placed).parts.riders = saved.riders.iter().filter_map(rider).collect();
        if let Ok(info) = world.info_mut(holder) {
            info.model = Some(placed);
        }
    }

    /// The parts that scripts have taken from where the model has them.
    pub(in crate::simulation) fn reparented_parts(&self, holder: Entity) -> Vec<Entity> {
        self.placed(holder).map(|placed| placed.parts.reparented(&self.world(), holder)).unwrap_or_default()
    }

    /// Each part, destroyed or not, with its name in the file and a count if an earlier one has that too.
    pub(in crate::simulation) fn named_parts(&self, holder: Entity) -> Vec<(Text, Entity)> {
        let Some(placed) = self.placed(holder) else { return Vec::new() };
        let names = counted(placed.parts.assembly.parts.iter().map(|part| part.entity.name.clone()));
        names.zip(placed.parts.entities.iter().map(|part| part.unwrap_or(Entity::from_bits(0)))).collect()
    }
}
