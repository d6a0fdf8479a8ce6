//! Spawns a prefab, a level or a model by its path.

use std::rc::Rc;

use moonlet_level::Level;

use super::allowances::Footprint;
use super::{Simulation, SpawnOptions};
use crate::check::script_name;
use crate::value::fault;
use crate::{Entity, Fault, PackageId, Script};

impl Simulation {
    /// The prefab that a package means by `name`. Each is read once.
    pub fn prefab(&self, package: PackageId, name: &str) -> Result<Rc<Level>, Fault> {
        let mut key = (package, name.into());
        if !self.prefabs.borrow().contains_key(&key) {
            let (owner, path) = self.locate(package, name)?;
            key = (owner, path.as_str().into());
            if !self.prefabs.borrow().contains_key(&key) {
                let level = self.read_level(owner, &path).map(Rc::new).inspect(|level| self.check(level));
                self.prefabs.borrow_mut().insert(key.clone(), level);
            }
        }
        let prefab = self.prefabs.borrow().get(&key).cloned().flatten();
        prefab.ok_or_else(|| {
            fault("unreadable-file", format!("\"{name}\" has an error, so it cannot be spawned"))
        })
    }

    /// The scripts that a prefab's root will have.
    pub fn root_scripts(&self, prefab: &Level) -> Vec<Rc<Script>> {
        let tops = Vec::from_iter(prefab.entities.iter().filter(|entity| entity.parent.is_none()));
        let rows = tops
            .iter()
            .filter(|_| tops.len() == 1)
            .flat_map(|root| root.components.iter())
            .filter(|row| &*row.type_name == "SCRIPT");
        rows.filter_map(|row| self.scripts.find(self.owner_of(prefab), script_name(row)).ok()?).collect()
    }

    /// Makes a prefab's entities with fresh ids, and gives their root: its one top entity, or else a new one.
    pub fn spawn_prefab(
        &self,
        package: PackageId,
        prefab: &Rc<Level>,
        options: SpawnOptions,
    ) -> Result<Entity, Fault> {
        self.extend_chain()?;
        self.allow_spawning(&options)?;
        let package = self.maker(package);
        self.allow_making(package, || {
            prefab.entities.iter().map(|it| Footprint::of_entity(&it.components)).sum()
        })?;
        let parent = options.parent.flatten();
        let entities = self.world_mut().instantiate(prefab, package, parent, |own| options.pose_from(own))?;
        self.bring_to_life(&entities, options, None)
    }
}
