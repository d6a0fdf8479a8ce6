//! Warnings about a level that loads and plays, but probably not as its author meant.

mod advisor;
mod animation;
mod gui;
mod input;
mod layers;
mod materials;
mod physics;
mod place;
mod probes;
mod scene;
mod side_files;
mod subject;
mod water;

use std::collections::HashSet;

use serde_json::value::RawValue;

use self::advisor::Advisor;
use self::place::Place;
use self::subject::{Subject, relatives};
use crate::manifest::split_rows;
use crate::scene::{detail_maps, node_materials};
use crate::{ComponentRegistry, Files, Level, Problem, SceneSettings};

impl Level {
    /// Adds a warning for each likely slip in the manifest that loading and playing let pass.
    /// `files` and `registry` are those that it was loaded with.
    pub fn advise(&self, files: &Files, registry: &ComponentRegistry, problems: &mut Vec<Problem>) {
        if self.is_bare_model {
            return;
        }
        // Only the file tells a value that was left out from one that was refused.
        let Ok(text) = files.read_text(&self.path) else { return };
        let Some((root, rows)) = split_rows(&text) else { return };
        let advisor = &mut Advisor::new(self, files, problems);
        advise_rows(advisor, &rows, registry);
        if root.get("prefab").is_none() {
            advise_settings(advisor, &Place::root(&self.settings, &root));
        }
    }
}

fn advise_rows(advisor: &mut Advisor, rows: &[&RawValue], registry: &ComponentRegistry) {
    let level = advisor.level;
    let (schema, layers) = (Level::row_schema(), layers::names(level));
    let mut priorities = probes::Priorities::new();
    for (entity, relatives) in level.entities.iter().zip(relatives(level)) {
        let is_plain = entity.components.is_empty() && entity.blocks.fields().next().is_none();
        let Some(index) = entity.row.filter(|_| !is_plain) else { continue };
        let row = rows.get(index).and_then(|json| serde_json::from_str(json.get()).ok()).unwrap_or_default();
        let subject = &Subject::new(entity, relatives, Place::row(index, entity, &row));
        component_names(advisor, subject);
        physics::advise(advisor, subject);
        layers::advise_row(advisor, subject, &layers);
        gui::advise(advisor, subject);
        water::advise(advisor, subject);
        probes::advise(advisor, subject, &mut priorities);
        animation::advise(advisor, subject);
        side_files::advise(advisor, &schema, &subject.row);
        for (component, place) in &subject.components {
            if let Some(component_type) = registry.get(&component.type_name) {
                side_files::advise(advisor, &component_type.fields, place);
            }
        }
    }
}

fn advise_settings(advisor: &mut Advisor, root: &Place) {
    let scene = &root.at("scene");
    scene::advise(advisor, scene);
    layers::advise_scene(advisor, &scene.at("collisionLayers"));
    input::advise(advisor, scene);
    materials::advise(advisor, root);
    side_files::advise(advisor, &[SceneSettings::schema(), node_materials(), detail_maps()], root);
}

fn component_names(advisor: &mut Advisor, subject: &Subject) {
    let mut seen = HashSet::new();
    for (component, place) in &subject.components {
        if let Some(label) = component.label.as_ref().filter(|label| !seen.insert(label.to_lowercase())) {
            let message =
                format!("another component of this object is called \"{label}\" too, ignoring case");
            let hint = "scripts find a component by its name, so give each its own";
            advisor.warn(&place.at_unchecked(&"name".into()), "repeated-name", message, hint);
        }
    }
}
