//! The problems of a level's block maps, found without playing it.

use moonlet_level::blocks::{BlockMap, Palette};
use moonlet_level::{Component, Files, Level, Problem, Project, did_you_mean};

use super::{BLOCK_MAP, palette_files};
use crate::Fields;
use crate::check::add_new;
use crate::simulation::origins::sibling;

/// Adds the problems of a level's maps, and of the palettes that they use.
pub fn check_block_maps(level: &Level, (project, files): (&Project, &Files), problems: &mut Vec<Problem>) {
    let mut found = Vec::new();
    for Component { fields, .. } in
        level.entities.iter().flat_map(|it| it.components.iter()).filter(|row| &*row.type_name == BLOCK_MAP)
    {
        // The level's own advice names a file that is missing, at its row.
        let path =
            sibling(&level.path, fields.text("file"), &mut Vec::new()).filter(|path| files.contains(path));
        let mut palette = Palette::default();
        for file in palette_files(project, (files, &level.path), fields, path.as_ref()) {
            Palette::read(&file, &mut found).iter().for_each(|stronger| palette.merge(stronger));
            found.retain(|problem| problem.code != "missing-file" || problem.path.is_some());
        }
        let map =
            path.and_then(|path| Some((BlockMap::read(files, &path, &mut found)?, files.name_of(&path))));
        if let Some((map, file)) = &map {
            found.extend(map.advice(&palette).into_iter().map(|problem| problem.in_file(file)));
        }
        let held = map.iter().flat_map(|(map, _)| map.names()).map(|name| palette.kind(name));
        let kinds = Vec::from_iter(palette.kinds().cloned().chain(held));
        for pattern in fields.rows("behaviors").iter().map(|row| row.text("block")) {
            if !kinds.iter().any(|kind| kind.name.matches(pattern)) {
                let problem = Problem::warning(
                    "missing-block",
                    format!("a behavior is bound to \"{pattern:.200}\", and no block is called that"),
                );
                found.push(
                    problem
                        .in_file(level.file())
                        .with_hint(did_you_mean(pattern, kinds.iter().map(|it| &*it.name.text))),
                );
            }
        }
    }
    add_new(problems, found);
}
