//! The problems of a level's media, found without playing it.

use std::collections::HashSet;

use moonlet_level::{Component, Files, Level, Problem};
use moonlet_particles::Effect;
use moonlet_shading::NodeMaterial;

use super::{is_medium, labels, materials, screens, sounds};
use crate::Fields;
use crate::check::{add_new, is_advised};

/// Adds the problems of the side files that playing `level` would read, but for those that are simply missing.
pub fn check_media(level: &Level, files: &Files, problems: &mut Vec<Problem>) {
    let (mut found, mut seen, manifest) = (Vec::new(), HashSet::new(), &level.path);
    let rows = level
        .entities
        .iter()
        .flat_map(|entity| entity.components.iter())
        .filter(|row| is_medium(&row.type_name));
    for Component { type_name, fields, .. } in rows.filter(|row| seen.insert(row.fields.to_string())) {
        match &**type_name {
            "AUDIO" => drop(sounds::read_sound_file(fields, files, manifest, &mut found)),
            "PARTICLE" => drop(Effect::load(fields, files, manifest, &mut found)),
            "MSDF_TEXT" => drop(labels::read_typeface(fields, files, manifest, &mut found)),
            "GUI" => screens::check_layout(fields, files, manifest, &mut found),
            _ => {}
        }
    }
    for row in level.settings.rows("materials") {
        let images =
            NodeMaterial::load(row, files, manifest, &mut found).into_iter().flat_map(|it| it.textures);
        found.extend(images.filter_map(|texture| Some(*texture.image?.decode().err()?)));
    }
    for row in level.settings.rows("detailMaps") {
        let map = materials::read_detail_map(row, files, manifest, &mut found);
        found.extend(map.and_then(|map| Some(*map.image.decode().err()?)));
    }
    found.retain(|problem| !is_advised(problem));
    add_new(problems, found.into_iter().map(Problem::into_warning));
}
