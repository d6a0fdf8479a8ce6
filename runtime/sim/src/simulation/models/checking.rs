//! The problems of a level's MODEL rows, found without playing it.

use std::collections::HashMap;
use std::rc::Rc;

use moonlet_level::{Data, Files, Level, ModelFile, Override, Pins, Problem};

use super::MODEL;
use crate::Fields;
use crate::check::{Place, add_new};

/// Adds what is wrong with each row's files, and the edits that no longer fit them.
pub fn check_models(level: &Level, files: &Files, problems: &mut Vec<Problem>) {
    let mut models = HashMap::new();
    // The level's advice tells of the files that are missing.
    let path_of =
        |fields: &Data, key| level.path.sibling(fields.text(key)).ok().filter(|it| files.contains(it));
    for entity in &level.entities {
        let Some(row) = entity.components.iter().find(|row| &*row.type_name == MODEL) else { continue };
        let (Some(path), Some(place)) = (path_of(&row.fields, "file"), row.place) else { continue };
        let mut found = Vec::new();
        let model = models.entry(path).or_insert_with_key(|path| {
            ModelFile::read(files, path, &mut found).inspect(|model| found.extend(model.broken_images()))
        });
        let read = |fields: &Data| {
            let link =
                path_of(fields, "link").map(|path| Pins::read_file(files, &path, &mut found).map(Rc::new));
            let mut of_images = Vec::new();
            let pins = Pins::read(files, &level.path, fields, &mut of_images);
            found.extend(of_images.into_iter().filter(|problem| problem.code == "bad-image"));
            Some(Override {
                submesh: ["node", "material"].map(|key| fields.text(key).into()),
                link,
                pins: pins?.into(),
            })
        };
        let overrides = Vec::from_iter(ModelFile::edits(&row.fields, "overrides").iter().filter_map(read));
        add_new(problems, found);
        let assemble = |it: &ModelFile| it.assemble(&row.fields, &overrides, &it.renames(&row.fields, None));
        let warnings = model.iter().flat_map(|model| assemble(model).warnings);
        Place::Component(place)
            .visit(&mut level.reader(problems), entity, |reader| warnings.for_each(|it| reader.report(it)));
    }
}
