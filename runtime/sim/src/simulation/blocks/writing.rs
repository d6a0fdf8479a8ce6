//! Writes a map. Only a package's own maps are ever written over.

use std::path::PathBuf;
use std::rc::Rc;

use moonlet_level::blocks::BlockMap;
use moonlet_level::{AssetPath, Files};

use crate::simulation::Simulation;
use crate::value::fault;
use crate::{Entity, Fault, PackageId};

/// Where a map is to be written.
pub enum MapPlace<'a> {
    /// In a project or a mod.
    File(PathBuf),
    /// Among the user's data, for the game or for the mod that is named, under a file's name.
    Data(Option<&'a str>, &'a str),
}

impl Simulation {
    /// Writes an entity's map to its file, or for the game to another `name`. Gives where it went.
    pub fn save_block_map(
        &self,
        package: PackageId,
        entity: Entity,
        name: Option<&str>,
    ) -> Result<String, Fault> {
        // A mod that has the game's own code save for it has no more rights than it has itself.
        let package = self.calls.borrow().instigator(PackageId::GAME).map_or(package, |(_, behind)| behind);
        let project = self.project();
        let saver = self.declared(&project, package)?;
        let path = match name {
            None => self.maps.sources.borrow().get(&entity).and_then(|source| source.path.clone()),
            Some(_) if package.is_mod() => {
                return Err(fault("bad-argument", "a mod cannot name the file: call Save with no path"));
            }
            Some(name) => Some(new_path(name)?),
        };
        let is_own = |path: &&AssetPath| {
            name.is_some() || self.block_map_file(entity) == Some(format!("{}{path}", saver.prefix))
        };
        let own = path.as_ref().filter(is_own).filter(|path| !package.is_mod() || saver.files.contains(path));
        let place = own.and_then(|path| saver.files.place_on_disk(path));
        if let Some(name) = name.filter(|_| place.is_none()) {
            return Err(fault("bad-path", format!("\"{name}\" is not in the game's own folders")));
        }
        let write = || {
            let text = self.world().blocks(entity)?.map.to_text();
            let Some((place, path)) = place.zip(own) else {
                let file_name = path.as_ref().map_or("untitled.json", AssetPath::file_name);
                return self
                    .storage
                    .write_map(MapPlace::Data(package.is_mod().then_some(&*saver.name), file_name), &text);
            };
            refuse_to_destroy(&saver.files, path)?;
            let file = self
                .storage
                .write_map(MapPlace::File(place), &text)
                .map(|_| format!("{}{path}", saver.prefix))?;
            if self.block_map_file(entity).as_ref() == Some(&file) {
                self.maps
                    .saved
                    .borrow_mut()
                    .insert(entity, Rc::new(self.world().blocks(entity)?.map.clone()));
            }
            Ok(file)
        };
        self.allow_saving_map(package)?;
        self.unmetered(write)
    }
}

fn new_path(name: &str) -> Result<AssetPath, Fault> {
    let path = AssetPath::new(name).map_err(|cause| fault("bad-path", cause))?;
    let is_hidden = path.as_str().split('/').any(|part| part.starts_with('.'));
    if !path.ends_with(".json") || path.ends_with(".scene.json") || is_hidden {
        return Err(fault(
            "bad-path",
            format!("\"{name}\" is no name for a map: use one like \"maps/yard.json\""),
        ));
    }
    Ok(path)
}

/// A file that does not read as a map holds something that the map in play does not.
fn refuse_to_destroy(files: &Files, path: &AssetPath) -> Result<(), Fault> {
    if files.contains(path) && BlockMap::read(files, path, &mut Vec::new()).is_none() {
        let problem = fault(
            "unwritable-file",
            format!("{} is not a sound block map, so it is not written over", files.name_of(path)),
        );
        return Err(Box::new(problem.with_hint("mend it, or save under another name".to_owned())));
    }
    Ok(())
}
