//! Makes behaviors from SCRIPT rows.

use std::rc::Rc;

use moonlet_level::{Component, Text};

use super::behaviors::{Entry, Phase};
use super::calls::Frame;
use super::stops::OVER_BUDGET;
use super::{BehaviorId, Simulation};
use crate::check::{authored_variables, script_name};
use crate::{Entity, Handle, Hook, PackageId, Script, Value};

/// What reports call the running of a script's file.
pub(super) const TOP_LEVEL: &str = "the script's top level";

impl Simulation {
    /// Gives each entity the behaviors of its SCRIPT rows. `overrides` are for the first entity.
    pub(super) fn attach_rows(
        &self,
        entities: &[Entity],
        mut overrides: &[(Text, Value)],
    ) -> Vec<BehaviorId> {
        let (mut behaviors, mut templates) = (Vec::new(), Vec::new());
        for &entity in entities {
            let Ok(components) = self.rows_of(entity) else {
                continue;
            };
            for row in components.iter().filter(|row| &*row.type_name == "SCRIPT") {
                behaviors.extend(self.instantiate_row((entity, row), overrides, &mut templates));
            }
            overrides = &[];
        }
        self.hide_templates(templates);
        behaviors
    }

    pub(super) fn attach_row(&self, entity: Entity, row: &Component) -> Option<BehaviorId> {
        let mut templates = Vec::new();
        let behavior = self.instantiate_row((entity, row), &[], &mut templates);
        self.hide_templates(templates);
        behavior
    }

    /// Whose scripts a row's name is looked for among: its maker's, or its level's.
    pub(super) fn package_of_row(&self, entity: Entity, row: &Component) -> PackageId {
        let of_level = || Some(self.owner_of(&self.world().info(entity).ok()?.source.as_ref()?.level));
        row.maker.map(PackageId).or_else(of_level).unwrap_or(PackageId::GAME)
    }

    pub(super) fn hide_templates(&self, templates: Vec<Entity>) {
        for template in templates {
            // A script's top level may have destroyed it, and then there is nothing to hide.
            let _ = self.hide_template(template);
        }
    }

    /// Adds to `templates` the entities that the script holds only to spawn them.
    pub(super) fn instantiate_row(
        &self,
        (entity, row): (Entity, &Component),
        overrides: &[(Text, Value)],
        templates: &mut Vec<Entity>,
    ) -> Option<BehaviorId> {
        // What is missing or unusable here was reported when the row was checked.
        let script = self.scripts.find(self.package_of_row(entity, row), script_name(row)).ok()??;
        let authored = authored_variables(&mut self.level().silent_reader(), &script, row);
        let mut variables: Vec<(Text, Value)> =
            authored.into_iter().map(|(name, data)| (name, self.world().resolve(entity, &data))).collect();
        for (_, value) in variables.iter().filter(|(name, _)| script.spawn_templates.contains(name)) {
            templates.extend(std::iter::once(value).chain(value.items()).filter_map(|item| match item {
                Value::Reference(Handle::Entity(template)) => Some(*template),
                _ => None,
            }));
        }
        let is_exposed = |name: &Text| script.variables.iter().any(|field| field.name == *name);
        variables.extend(overrides.iter().filter(|(name, _)| is_exposed(name)).cloned());
        self.attach(script, Some((entity, row)), variables)
    }

    pub(super) fn attach(
        &self,
        script: Rc<Script>,
        place: Option<(Entity, &Component)>,
        variables: Vec<(Text, Value)>,
    ) -> Option<BehaviorId> {
        let (entity, row) = place.map(|(entity, row)| (entity, row.index)).unzip();
        let maker = |(entity, row): (Entity, &Component)| {
            row.maker.map(PackageId).filter(|it| it.is_mod()).or_else(|| self.world().maker_of(entity, []))
        };
        let sponsor = place.filter(|_| !script.package.is_mod()).and_then(maker).unwrap_or(script.package);
        if self.stops.borrow().is_out(&script.file) || self.package(sponsor).is_stopped.get() {
            return None;
        }
        let id = self.behaviors.borrow_mut().add(Entry {
            instance: None,
            phase: Phase::Attached,
            awaits_post_ready: false,
            is_starting: true,
            has_failed_to_start: false,
            is_enabled: true,
            is_stopped: false,
            entity,
            script: script.clone(),
            sponsor,
            row,
        })?;
        let frame = Frame { is_excused: script.is_test(), ..self.next_frame(id) };
        let instantiate = || self.scripts.instantiate(&script, id, entity, variables);
        let attached =
            self.with_load_budget(|| self.run_nested(frame, TOP_LEVEL, instantiate)).and_then(|instance| {
                if let Some(entity) = entity {
                    self.world_mut().info_mut(entity)?.behaviors.push(id);
                }
                self.behaviors.borrow_mut().install(id, instance);
                self.take_on(id, &script);
                Ok(id)
            });
        attached
            .map_err(|fault| {
                let mut fault = self.blame(frame.culprit(), Some(TOP_LEVEL), fault);
                // The game must not be left without a script that it has.
                let replacer = Some(script.package)
                    .filter(|_| script.is_replacement)
                    .or_else(|| self.intruder(frame, &fault));
                match replacer.filter(|_| fault.code != OVER_BUDGET) {
                    Some(replacer) => self.stop_mod(replacer, &mut fault),
                    None => self.report(*fault),
                }
                self.undo_setup(id);
                self.detach(&[id]);
            })
            .ok()
    }

    /// Gives new or reloaded code the contacts that it has hooks for, and the wrappers that await it.
    pub(super) fn take_on(&self, id: BehaviorId, script: &Script) {
        let listens =
            self.behavior(id).is_ok_and(|it| Hook::CONTACTS.into_iter().any(|hook| it.has_hook(hook)));
        self.space.borrow_mut().listeners.extend(self.entity_of(id).filter(|_| listens));
        self.intercept_wrapped_methods(id, script);
    }
}
