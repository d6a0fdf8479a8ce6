//! Makes behaviors from SCRIPT rows.

use std::rc::Rc;

use moonlet_level::{Component, Text};

use super::behaviors::{Entry, Phase};
use super::{BehaviorId, Simulation};
use crate::check::{authored_variables, script_name};
use crate::{Entity, Handle, Hook, PackageId, Script, Value};

impl Simulation {
    /// Gives each entity the behaviors of its SCRIPT rows. `overrides` are for the first entity.
    pub(super) fn attach_rows(
        &self,
        entities: &[Entity],
        mut overrides: &[(Text, Value)],
    ) -> Vec<BehaviorId> {
        let (mut behaviors, mut templates) = (Vec::new(), Vec::new());
        for &entity in entities {
            let Ok((package, components)) =
                self.world().info(entity).map(|it| (it.package, it.components.clone()))
            else {
                continue;
            };
            for row in components.iter().filter(|row| &*row.type_name == "SCRIPT") {
                behaviors.extend(self.instantiate_row((package, entity, row), overrides, &mut templates));
            }
            overrides = &[];
        }
        self.hide_templates(templates);
        behaviors
    }

    pub(super) fn attach_row(
        &self,
        package: PackageId,
        entity: Entity,
        row: &Component,
    ) -> Option<BehaviorId> {
        let mut templates = Vec::new();
        let behavior = self.instantiate_row((package, entity, row), &[], &mut templates);
        self.hide_templates(templates);
        behavior
    }

    fn hide_templates(&self, templates: Vec<Entity>) {
        for template in templates {
            // A script's top level may have destroyed it, and then there is nothing to hide.
            let _ = self.hide_template(template);
        }
    }

    /// Adds to `templates` the entities that the script holds only to spawn them.
    fn instantiate_row(
        &self,
        (package, entity, row): (PackageId, Entity, &Component),
        overrides: &[(Text, Value)],
        templates: &mut Vec<Entity>,
    ) -> Option<BehaviorId> {
        // What is missing or unusable here was reported when the row was checked.
        let script = self.scripts.find(package, script_name(row)).ok()??;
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
        self.attach(script, Some((entity, row.index)), variables)
    }

    pub(super) fn attach(
        &self,
        script: Rc<Script>,
        place: Option<(Entity, usize)>,
        variables: Vec<(Text, Value)>,
    ) -> Option<BehaviorId> {
        let (entity, row) = place.unzip();
        let entry = Entry {
            instance: None,
            phase: Phase::Attached,
            awaits_post_ready: false,
            entity,
            script: script.clone(),
            row,
        };
        let id = self.behaviors.borrow_mut().add(entry)?;
        let attached = self.scripts.instantiate(&script, id, entity, variables).and_then(|instance| {
            if let Some(entity) = entity {
                self.world_mut().info_mut(entity)?.behaviors.push(id);
                if Hook::CONTACTS.into_iter().any(|hook| instance.has_hook(hook)) {
                    self.space.borrow_mut().listeners.insert(entity);
                }
            }
            self.behaviors.borrow_mut().install(id, instance);
            Ok(id)
        });
        attached
            .map_err(|fault| {
                self.report(*self.blame((id, entity, script.package), Some("the script's top level"), fault));
                self.detach(&[id]);
            })
            .ok()
    }
}
