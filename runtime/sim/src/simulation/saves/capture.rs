//! Gathers a save from the running game.

use std::collections::{BTreeMap, HashMap};

use moonlet_level::{Data, Text};

use super::naming::Names;
use crate::save::{Save, Section, changed};
use crate::{PackageId, Simulation};

/// A section for each running package.
pub(super) type Sections = BTreeMap<PackageId, Section>;

impl Simulation {
    pub(super) fn capture_game(&self) -> Save {
        let level = self.level();
        let mut sections =
            Sections::from_iter(self.package_ids().into_iter().map(|id| (id, self.begin_section(id))));
        self.save_entities(&mut sections);

        let (behaviors, timers, sounds, has_lost_control) =
            (self.name_behaviors(), HashMap::new(), HashMap::new(), false.into());
        let mut names = Names { simulation: self, behaviors, timers, sounds, has_lost_control };
        for (&package, section) in &mut sections {
            for (id, owner, mut sound) in self.save_sounds(package) {
                sound.owner = owner.and_then(|owner| names.behaviors.get(&owner).cloned());
                names.sounds.insert(id, (section.package.clone(), section.sounds.len()));
                section.sounds.push(sound);
            }
        }
        self.save_behaviors(&mut names, &mut sections);
        self.save_changes(&names, &mut sections);

        let space = self.physics(|physics| physics.save_space(&level));
        let (world, input, carried) = (self.world(), self.input(), self.saves.carried.borrow());
        let absent = carried.iter().filter(|section| self.saved_package(&section.package).is_none());
        let camera = world.active_camera().map(|camera| world.id(camera));
        let maps = input.maps().into_iter().filter_map(|id| input.map(id).ok());
        Save {
            game: self.project().game.name.clone(),
            level: (self.saved_name(self.owner_of(&level)), level.path.as_str().into()),
            clock: self.clock().save(),
            destroyed: level
                .entities
                .iter()
                .map(|it| &it.id)
                .filter(|id| world.by_id(id).is_none())
                .cloned()
                .collect(),
            camera: changed(camera, &level.active_camera.map(|at| level.entities[at].id.clone()))
                .map(Option::unwrap_or_default),
            graphics: changed_fields(&level.scene.fields, &self.scene_settings()),
            space,
            disabled_input_maps: maps.filter(|map| !map.is_enabled).map(|map| map.name.clone()).collect(),
            captures_cursor: input.captures_cursor,
            sections: sections
                .into_values()
                .chain(absent.map(|it| Section { is_carried: true, ..it.clone() }))
                .collect(),
        }
    }

    fn begin_section(&self, id: PackageId) -> Section {
        let (package, clock) = (self.package(id), self.clock());
        let tally = package.tally.borrow();
        Section {
            package: self.saved_name(id),
            version: self.version_of(id),
            time: [clock.elapsed, clock.unscaled_elapsed],
            random: package.random.borrow().state(),
            numbering: self.world().next_numbering(id),
            blocks: (tally.blocks as u32, tally.block_names as u32),
            ..Section::default()
        }
    }

    pub(super) fn version_of(&self, package: PackageId) -> Text {
        self.declared(&self.project(), package).map(|declared| declared.version().into()).unwrap_or_default()
    }
}

/// The fields of a record that differ from the authored one's, with nil for those that are gone.
pub(in crate::simulation) fn changed_fields(authored: &Data, now: &Data) -> Vec<(Text, Data)> {
    let set = now.fields().filter(|(key, value)| authored.get(key) != Some(value));
    let gone = authored.fields().filter(|(key, _)| now.get(key).is_none()).map(|(key, _)| (key, &Data::Nil));
    set.chain(gone).map(|(key, value)| (key.clone(), value.clone())).collect()
}
