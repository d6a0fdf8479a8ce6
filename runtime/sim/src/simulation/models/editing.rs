//! What scripts ask and change of a model. Their changes lie over the row, and go with their package.

use std::collections::HashMap;
use std::rc::Rc;

use moonlet_level::{Data, Text};

use super::super::Simulation;
use super::super::changes::Made;
use super::super::origins::{Origin, root_of};
use super::{MODEL, Placed};
use crate::value::fault;
use crate::{Entity, Fault, Fields, PackageId};

/// A package has at most one override for each submesh, and one say in merging. Later ones win.
#[derive(Clone, Default)]
pub(super) struct Edits {
    pub(super) overrides: Vec<(Origin, Data)>,
    pub(super) merges: Vec<(PackageId, bool)>,
}

impl Edits {
    pub(super) fn overrides(&self) -> impl Iterator<Item = (&Origin, &Data)> {
        self.overrides.iter().map(|(origin, fields)| (origin, fields))
    }

    /// Has the overrides follow their nodes to the names that those have now.
    pub(super) fn rename(&mut self, former: &[Text], followed: &[Option<usize>], now: &[Text]) {
        let pairs = former.iter().zip(followed).filter_map(|(name, at)| Some((&**name, &now[(*at)?])));
        let names = HashMap::<_, _>::from_iter(pairs.rev());
        for (_, fields) in &mut self.overrides {
            let node = fields.text("node");
            if let Some(&now) = names.get(node).filter(|now| !node.is_empty() && now[..] != *node) {
                *fields = fields.with_field("node", Data::Text(now.clone()));
            }
        }
    }

    pub(super) fn is_merged(&self) -> Option<bool> {
        self.merges.last().map(|&(_, is_merged)| is_merged)
    }

    fn has_any_of(&self, package: PackageId) -> bool {
        self.overrides.iter().any(|(it, _)| it.package == package)
            || self.merges.iter().any(|it| it.0 == package)
    }
}

impl Simulation {
    /// The parts and bones of the entity's model, wherever they are now.
    pub fn model_parts(&self, entity: Entity) -> Result<Vec<Entity>, Fault> {
        let placed = self.required_model(entity)?;
        Ok(placed
            .parts
            .entities
            .iter()
            .flatten()
            .copied()
            .filter(|&part| self.world().contains(part))
            .collect())
    }

    /// The names of the node and the material of each of its submeshes.
    pub fn submeshes(&self, entity: Entity) -> Result<Vec<[Text; 2]>, Fault> {
        let placed = self.required_model(entity)?;
        Ok(placed.assembled.file.submeshes().into_iter().map(|names| names.map(Text::from)).collect())
    }

    /// Whether the entity has a model that is merged.
    pub fn is_merged(&self, entity: Entity) -> Result<bool, Fault> {
        Ok(self.world().info(entity)?.model.as_ref().is_some_and(|placed| placed.parts.assembly.is_merged))
    }

    /// Pins more fields of a submesh, as a row's override names them. With none, undoes all that the package has pinned.
    pub fn override_submesh(
        &self,
        package: PackageId,
        entity: Entity,
        submesh: [&str; 2],
        fields: Option<&Data>,
    ) -> Result<(), Fault> {
        let (package, placed) = (self.maker(package), self.required_model(entity)?);
        let submesh = placed.assembled.file.submesh(submesh).map_err(|cause| fault("bad-argument", cause))?;
        let mut edits = placed.edits.clone();
        let is_it = |(origin, it): &(Origin, Data)| {
            origin.package == package && [it.text("node"), it.text("material")] == submesh
        };
        let former = edits.overrides.iter().position(is_it).map(|at| edits.overrides.remove(at).1);
        if let Some(fields) = fields {
            let row = Data::record([("overrides", Data::List(vec![Data::record(named(fields))]))]);
            let row = self.registry.make(MODEL, &row, &[])?.fields;
            let mut all = former.unwrap_or_default();
            for (key, mut value) in row.rows("overrides").iter().flat_map(named) {
                let is_file = &*key == "link" || key.ends_with("Texture");
                if let Some(name) = value.as_text().filter(|name| is_file && !name.is_empty()) {
                    let (holder, path) = self.locate_as(package, name, "file")?;
                    if holder != package {
                        return Err(fault("bad-path", "an override cannot name a file of another mod"));
                    }
                    value = Data::Text(path.as_str().into());
                }
                all = all.with_field(&key, value);
            }
            let [node, material] = submesh.map(|name| Data::Text(name.into()));
            edits
                .overrides
                .push((root_of(package)?, all.with_field("node", node).with_field("material", material)));
        }
        self.edit_model((package, entity), &placed, edits)
    }

    /// Flattens the model into one mesh for each material, or brings its parts back.
    pub fn set_merged(&self, package: PackageId, entity: Entity, is_merged: bool) -> Result<(), Fault> {
        let (package, placed) = (self.maker(package), self.required_model(entity)?);
        let Placed { parts, .. } = &*placed;
        if is_merged && !parts.assembly.is_merged {
            let world = self.world();
            let moved =
                || Some(format!("\"{}\" is rearranged", world.name(parts.first_moved(&world, entity)?)));
            if let Some(reason) =
                parts.assembly.merge_refusal.clone().or_else(moved).or_else(|| parts.first_altered(&world))
            {
                return Err(fault(
                    "not-merged",
                    format!("\"{}\" cannot be merged: {reason}", world.name(entity)),
                ));
            }
        }
        let mut edits = placed.edits.clone();
        edits.merges.retain(|(other, _)| *other != package);
        edits.merges.push((package, is_merged));
        self.edit_model((package, entity), &placed, edits)
    }

    pub(in crate::simulation) fn undo_model_edits(&self, entity: Entity, package: PackageId) {
        let edits = self.placed(entity).map(|placed| placed.edits.clone());
        let Some(mut edits) = edits.filter(|edits| edits.has_any_of(package)) else { return };
        edits.overrides.retain(|(origin, _)| origin.package != package);
        edits.merges.retain(|(other, _)| *other != package);
        self.refit_model(entity, Some(edits)).unwrap_or_else(|fault| self.report(*fault));
    }

    fn edit_model(
        &self,
        (package, entity): (PackageId, Entity),
        former: &Placed,
        edits: Edits,
    ) -> Result<(), Fault> {
        self.extend_chain()?;
        if !former.edits.has_any_of(package) && edits.has_any_of(package) {
            self.note_made(|| Made::ModelEdits(entity));
        }
        self.refit_model(entity, Some(edits))
    }

    fn required_model(&self, entity: Entity) -> Result<Rc<Placed>, Fault> {
        let world = self.world();
        let info = world.info(entity)?;
        info.model.clone().ok_or_else(|| {
            let name = world.name(entity);
            if info.rows(MODEL).next().is_some() {
                return fault("bad-argument", format!("\"{name}\" has no MODEL that could be read"));
            }
            let hint = "a spawned file has none, so place the file with AddComponent(\"MODEL\", {file = …})";
            fault("bad-argument", format!("\"{name}\" has no MODEL: {hint}"))
        })
    }
}

fn named(fields: &Data) -> impl Iterator<Item = (Text, Data)> {
    fields.fields().map(|(key, value)| (key.clone(), value.clone()))
}
