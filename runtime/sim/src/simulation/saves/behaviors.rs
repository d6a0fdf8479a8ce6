//! Behaviors in a save. Each is in the section of the package whose budgets it runs on.

use std::collections::{BTreeMap, HashMap, HashSet};

use moonlet_level::Problem;

use super::capture::Sections;
use super::naming::{Handles, Names};
use super::restore::Present;
use crate::save::{BehaviorName, SavedBehavior, Section};
use crate::simulation::behaviors::Phase;
use crate::value::fault;
use crate::{BehaviorId, Entity, Hook, Kept, PackageId, Simulation, Value};

/// One mod must not make the game's save too large to write.
const MAX_MOD_BYTES: usize = 32_000_000;

/// The behaviors of a loaded level.
#[derive(Default)]
pub(super) struct Cast<'a> {
    /// Those that the save has, in their order.
    pub(super) restored: Vec<(BehaviorId, &'a SavedBehavior, &'a Section)>,
    /// Those that it does not, and the entities that they hold only to spawn.
    new: Vec<BehaviorId>,
    templates: Vec<Entity>,
}

impl Simulation {
    /// Tests are left out.
    pub(super) fn name_behaviors(&self) -> HashMap<BehaviorId, BehaviorName> {
        let behaviors = self.behaviors.borrow();
        let name = |id| {
            let entry =
                behaviors.get(id).filter(|entry| entry.instance.is_some() && !entry.script.is_test())?;
            let main = || Some((Default::default(), entry.script.file.clone()));
            Some((id, entry.entity.zip(entry.row).map_or_else(main, |row| self.name_row(row))?))
        };
        behaviors.ids().into_iter().filter_map(name).collect()
    }

    pub(super) fn save_behaviors(&self, names: &mut Names, sections: &mut Sections) {
        let (mut timers, screen_owners) =
            (self.save_timers(names), HashSet::<_>::from_iter(self.screen_owners()));
        let mut by_sponsor = BTreeMap::<PackageId, Vec<_>>::new();
        let ids = self.behaviors.borrow().ids();
        for id in ids.into_iter().filter(|id| names.behaviors.contains_key(id)) {
            let authored = self.script_of(id).map(|script| self.authored_variables_of(id, &script));
            by_sponsor.entry(self.sponsor_of(id)).or_default().push((id, authored.unwrap_or_default()));
        }
        for (&package, section) in sections {
            let own = by_sponsor.remove(&package).unwrap_or_default();
            let Kept { data, incomplete } = self.save_data(package, &own);
            names.has_lost_control.set(false);
            section.data = names.tree(&data);
            let (behaviors, incomplete) = (self.behaviors.borrow(), HashSet::<_>::from_iter(incomplete));
            for (id, entry) in own.iter().filter_map(|(id, _)| Some((*id, behaviors.get(*id)?))) {
                let own_timers = timers.remove(&id).unwrap_or_default();
                let is_incomplete = own_timers.lasting_functions > 0
                    || incomplete.contains(&id)
                    || screen_owners.contains(&id)
                    || (entry.script.is_main() && names.has_lost_control.get());
                let is_remade = entry.instance.as_ref().is_some_and(|it| it.has_hook(Hook::Load));
                if !is_remade && (own_timers.loses_passing || (is_incomplete && !entry.script.is_main())) {
                    let message =
                        "a save cannot hold this script's functions, waits or screens, and it has no OnLoad";
                    let hint = "give timers a method's name, and make the rest again in OnLoad".to_owned();
                    self.report(
                        Problem::warning("not-saved", message).in_file(&entry.script.file).with_hint(hint),
                    );
                }
                section.behaviors.push(SavedBehavior {
                    name: names.behaviors[&id].clone(),
                    file: entry.script.file.clone(),
                    order: id.0.serial(),
                    is_dormant: matches!(entry.phase, Phase::Attached | Phase::Dormant),
                    is_disabled: !entry.is_enabled,
                    is_incomplete,
                    functions: if entry.script.is_main() { own_timers.lasting_functions } else { 0 },
                    timers: own_timers.saved,
                    setup: self.save_setup(id, names),
                });
            }
            // With its data lost, the behaviors had better start afresh.
            section.behaviors.retain(|_| !data.is_nil());
        }
    }

    fn save_data(
        &self,
        package: PackageId,
        behaviors: &[(BehaviorId, Vec<(moonlet_level::Text, Value)>)],
    ) -> Kept {
        let too_large =
            || fault("limit", format!("a save holds at most {} MB of a mod's", MAX_MOD_BYTES / 1_000_000));
        let kept = self.unmetered(|| self.scripts.save(package, behaviors)).and_then(|kept| {
            if package.is_mod() && kept.data.weight() > MAX_MOD_BYTES { Err(too_large()) } else { Ok(kept) }
        });
        kept.unwrap_or_else(|fault| {
            self.report_of_data(package, "saved", &fault);
            Kept::default()
        })
    }

    fn report_of_data(&self, package: PackageId, verb: &str, cause: &Problem) {
        let message = format!(
            "the variables of \"{}\" cannot be {verb}: {}",
            self.package(package).name,
            cause.message
        );
        self.report(Problem::error("not-saved", message));
    }

    /// Makes every behavior in its former order, with its script's defaults. None is started.
    pub(super) fn attach_saved<'a>(
        &self,
        entities: &[Entity],
        present: &Present<'a>,
        handles: &mut Handles,
    ) -> Cast<'a> {
        let sections = present
            .iter()
            .flat_map(|&(_, section)| section.behaviors.iter().map(move |it| (&it.name, (it, section))));
        let (saved, mut wanted) = (HashMap::<_, _>::from_iter(sections), Vec::new());
        for &entity in entities {
            let rows = self.rows_of(entity).unwrap_or_default();
            if rows.iter().any(|row| &*row.type_name == "SCRIPT") {
                let named = self.names_of_rows(entity).into_iter().zip(0..rows.len());
                let scripts = named.filter(|&(_, place)| &*rows[place].type_name == "SCRIPT");
                wanted.extend(scripts.map(|(name, place)| {
                    ((self.world().id(entity), name), Ok((entity, rows.clone(), place)))
                }));
            }
        }
        wanted.extend(
            self.main_scripts().into_iter().map(|main| ((Default::default(), main.file.clone()), Err(main))),
        );
        wanted
            .sort_by_cached_key(|(name, _)| saved.get(name).map_or(u64::MAX, |(behavior, _)| behavior.order));

        let mut cast = Cast::default();
        for (name, maker) in wanted {
            let mut templates = Vec::new();
            let id = match maker {
                Ok((entity, rows, place)) => {
                    self.instantiate_row((entity, &rows[place]), &[], &mut templates)
                }
                Err(main) => self.attach(main, None, Vec::new()),
            };
            let Some((id, script)) = id.and_then(|id| Some((id, self.script_of(id)?))) else { continue };
            match saved.get(&name).filter(|(behavior, _)| behavior.file == script.file) {
                Some(&(behavior, section)) => cast.restored.push((id, behavior, section)),
                None => {
                    cast.new.push(id);
                    cast.templates.extend(templates);
                }
            }
            handles.behaviors.insert(name, id);
        }
        cast.restored.iter().for_each(|&(id, saved, _)| self.restore_phase(id, saved));
        cast
    }

    fn restore_phase(&self, id: BehaviorId, saved: &SavedBehavior) {
        self.edit_entry(id, |entry| {
            (entry.is_enabled, entry.is_starting) =
                (!saved.is_disabled, saved.is_dormant || entry.script.is_main());
        });
        let started = if self.should_run(id) { Phase::Running } else { Phase::Suspended };
        self.set_phase(id, if saved.is_dormant { Phase::Dormant } else { started });
        if self.phase_of(id) == Some(Phase::Running) {
            self.resume_timers(id);
        }
    }

    /// A package that the save lacks is left with no `game.state` from before. The `upgraded` keep what they have added to it.
    pub(super) fn restore_data(
        &self,
        cast: &Cast,
        present: &Present,
        handles: &Handles,
        upgraded: &[PackageId],
    ) {
        for package in self.package_ids() {
            let section = present.iter().find(|(own, _)| *own == package).map(|(_, section)| *section);
            let own = cast
                .restored
                .iter()
                .filter(|(.., its)| section.is_some_and(|section| std::ptr::eq(*its, section)));
            let (ids, data) =
                (Vec::from_iter(own.map(|(id, ..)| *id)), section.map(|it| handles.value(&it.data)));
            if let Err(fault) = self.unmetered(|| {
                self.scripts.restore(package, &ids, &data.unwrap_or_default(), upgraded.contains(&package))
            }) {
                self.report_of_data(package, "loaded", &fault);
            }
        }
    }

    /// Calls `OnMigrate` and `OnLoad`, and then starts what is new.
    pub(super) fn wake_behaviors(&self, cast: &Cast, present: &Present) {
        let restored = || cast.restored.iter().map(|(id, ..)| *id);
        for (package, section) in
            present.iter().filter(|(id, section)| section.version != self.version_of(*id))
        {
            let is_its =
                |id: &BehaviorId| self.script_of(*id).is_some_and(|script| script.package == *package);
            let mains = cast.new.iter().copied().filter(|&id| self.entity_of(id).is_none());
            for id in restored().chain(mains).filter(is_its) {
                self.call_hook(id, Hook::Migrate, &[Value::Text(section.version.clone())]);
            }
        }
        for &(id, ..) in cast.restored.iter().filter(|(_, saved, _)| !saved.is_dormant) {
            self.call_hook(id, Hook::Load, &[]);
        }
        self.hide_templates(cast.templates.clone());
        let unstarted = restored().filter(|&id| self.phase_of(id) == Some(Phase::Dormant));
        self.start_behaviors(&Vec::from_iter(unstarted.chain(cast.new.iter().copied())));
    }
}
