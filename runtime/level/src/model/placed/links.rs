//! A level's own materials that `.material` files stand in for.

use std::collections::HashMap;
use std::sync::Arc;

use super::overrides::redress;
use super::{ModelFile, Pins};
use crate::{Field, Files, Level, Problem};

pub(crate) fn material_files() -> Field {
    let row = vec![
        Field::text("name", "", "The material of the level's model that it stands in for."),
        Field::file("file", "A .material file."),
    ];
    Field::rows("materialFiles", row, "Links materials to files that many meshes and levels can share.")
}

/// Reads the files that a level links, and gives its meshes their materials. An edit has those of its `base`.
pub(crate) fn link_materials(
    level: &mut Level,
    files: &Files,
    base: Option<&Level>,
    problems: &mut Vec<Problem>,
) {
    level.linked = base.map(|base| base.linked.clone()).unwrap_or_default();
    for row in ModelFile::edits(&level.settings, "materialFiles").iter().filter(|_| base.is_none()) {
        let (Ok(path), name) = (level.path.sibling(row.text_at("file")), row.text_at("name")) else {
            continue;
        };
        let mut found = Vec::new();
        let material = Pins::read_file(files, &path, &mut found).map(|pins| Arc::new(pins.material(name)));
        problems.extend(found.into_iter().map(Problem::into_warning));
        level.linked.insert(name.to_owned(), material);
    }
    level.dress_in_links();
}

impl Level {
    /// Where a linked file no longer reads, takes the material that an earlier reading of the level had.
    pub fn keeping_links_of(mut self, former: &Self) -> Self {
        for (name, material) in self.linked.iter_mut().filter(|(_, material)| material.is_none()) {
            *material = former.linked.get(name).cloned().flatten();
        }
        self.dress_in_links();
        self
    }

    fn dress_in_links(&mut self) {
        let (linked, mut made) = (&self.linked, HashMap::new());
        let link = |name: &str| linked.get(name)?.as_ref();
        for shape in self.entities.iter_mut().filter_map(|entity| entity.shape.as_mut()) {
            let mut materials = shape.mesh.primitives.iter().map(|primitive| &primitive.material);
            if !materials.any(|own| link(&own.name).is_some_and(|link| !Arc::ptr_eq(link, own))) {
                continue;
            }
            // The former mesh is held, so that its address stays taken.
            let former = shape.mesh.clone();
            match made.get(&Arc::as_ptr(&former)).filter(|_| shape.deformation.is_none()) {
                Some((_, mesh)) => shape.mesh = Arc::clone(mesh),
                None => {
                    redress(shape, |_, own| link(&own.name).unwrap_or(own).clone());
                    made.insert(Arc::as_ptr(&former), (former, shape.mesh.clone()));
                }
            }
        }
    }
}
