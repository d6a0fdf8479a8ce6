//! Material overrides and detail maps, against the model's meshes.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::advisor::Names;
use super::{Advisor, Place};
use crate::Level;

const IMAGE_SUFFIXES: [&str; 4] = [".png", ".jpg", ".jpeg", ".webp"];

/// For each material in use, whether every mesh with it has each UV set.
type UvSets<'a> = BTreeMap<&'a str, [bool; 2]>;

pub(super) fn advise(advisor: &mut Advisor, root: &Place) {
    let uv_sets = uv_sets(advisor.level);
    let names: Names = uv_sets.keys().copied().collect();
    let detail_maps = root.at("detailMaps");
    for place in root.at("materials").rows().chain(detail_maps.rows()).map(|row| row.at("name")) {
        let (name, hint) = (place.as_text(), "name a material that an exported mesh has, or remove the row");
        if advisor.require(&place, "this row names no material", hint) && !names.contains(name) {
            let hint = advisor.suggest(name, &names, hint);
            let message = format!("no mesh has the material \"{name}\", so this row has no effect");
            advisor.warn(&place, "bad-material", message, &hint);
        }
    }
    detail_maps.rows().for_each(|row| detail_map(advisor, &row, &uv_sets));
}

fn detail_map(advisor: &mut Advisor, row: &Place, uv_sets: &UvSets) {
    let file = row.text("file").to_ascii_lowercase();
    if !file.trim().is_empty() && !IMAGE_SUFFIXES.iter().any(|suffix| file.ends_with(suffix)) {
        let message = "a detail map must be a PNG, JPEG or WebP image";
        advisor.warn(&row.at("file"), "bad-material", message, "save the image as a PNG");
    }
    let (name, set) = (row.text("name"), row.number("coordinatesIndex") as usize);
    let (message, hint) = match uv_sets.get(name).map(|sets| sets.get(set)) {
        Some(Some(false)) => (
            format!("a mesh with the material \"{name}\" has no UV set {set}"),
            "give the mesh that UV map, or choose another; the first is 0",
        ),
        Some(None) => {
            (format!("there is no UV set {set}: only a mesh's first two are read"), "choose 0 or 1")
        }
        _ => return,
    };
    advisor.warn(&row.at("coordinatesIndex"), "bad-material", message, hint);
}

fn uv_sets(level: &Level) -> UvSets<'_> {
    let (mut seen, mut uv_sets) = (HashSet::new(), UvSets::new());
    let meshes = level.entities.iter().filter_map(|entity| Some(&entity.shape.as_ref()?.mesh));
    for primitive in meshes.filter(|mesh| seen.insert(Arc::as_ptr(mesh))).flat_map(|mesh| &mesh.primitives) {
        let sets = uv_sets.entry(&primitive.material.name).or_insert([true; 2]);
        sets.iter_mut().zip(&primitive.uvs).for_each(|(has, uvs)| *has &= !uvs.is_empty());
    }
    uv_sets
}
