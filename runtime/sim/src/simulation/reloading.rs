//! Takes in edits to scripts and mods while the game runs.

use std::collections::BTreeMap;
use std::rc::Rc;

use moonlet_level::{Component, FieldKind, Problem, Project, Text};

use super::attaching::TOP_LEVEL;
use super::behaviors::Phase;
use super::calls::{Frame, with_stack_room};
use super::{BehaviorId, Simulation};
use crate::check::{authored_variables, script_name};
use crate::{Entity, Hook, PackageId, Script, Span, Value};

/// Tells whether a file with this last name may have changed.
pub(super) type IsChanged<'a> = dyn Fn(&str) -> bool + 'a;

impl Simulation {
    /// Brings the game into line with its files, between two frames.
    ///
    /// `project` is what has now been found, with its `problems`. `edited` are the mods that have a changed
    /// file, and `is_changed` tells by its last name whether a file is worth reading again.
    pub fn reload(
        &self,
        (project, problems): (Project, Vec<Problem>),
        edited: &[Text],
        is_changed: &dyn Fn(&str) -> bool,
    ) {
        let work = || {
            if ["moonlet.toml", "mod.toml", "disabled.toml"].into_iter().any(is_changed) {
                self.forget_problems(|file, code| file.ends_with(".toml") || code == "bad-mod");
            }
            self.report_all(problems);
            for package in edited.iter().filter_map(|name| self.mod_named(name)).map(|id| self.package(id)) {
                package.is_stopped.set(false);
                package.strikes.set(0);
            }
            self.found.replace(project);
            self.forget_side_files(is_changed);
            self.follow_project(is_changed);
            self.reload_media(is_changed);
            self.reloads.set(self.reloads.get() + 1);
            self.while_loading(|| self.reload_language());
            self.while_loading(|| self.reload_models(is_changed, || self.reload_levels(is_changed)));
            self.reload_decals(is_changed);
            self.while_loading(|| self.reload_landscapes(is_changed));
            self.while_loading(|| {
                self.reload_block_maps(is_changed);
                self.bind_blocks_if_due();
            });
            // A script that a row lacked may have been written by now.
            if self.forget_problems(|file, code| code == "missing-script" && file == self.level().file()) {
                self.check(&self.level());
            }
            self.settle_stops();
        };
        self.in_span(Span::System("reload"), || with_stack_room(work));
    }

    /// How often saved files have been taken in.
    pub fn reloads(&self) -> u64 {
        self.reloads.get()
    }

    /// Mounts the mods that should run, and gives every behavior the script that it should now have.
    pub(super) fn follow_project(&self, is_changed: &IsChanged) {
        let newcomers = self.mount();
        self.while_loading(|| {
            for &package in &newcomers {
                let prefix =
                    self.declared(&self.project(), package).map(|it| it.prefix.clone()).unwrap_or_default();
                self.forget_problems(|file, _| file.starts_with(&*prefix) && !file.ends_with(".toml"));
                self.stops.borrow_mut().forgive_all(|file| file.starts_with(&*prefix));
            }
            let scripts = self.scripts.reload(is_changed);
            let scripts =
                BTreeMap::from_iter(scripts.into_iter().map(|script| (script.file.clone(), script)));
            self.stops.borrow_mut().forgive_all(|file| scripts.contains_key(file));
            let edited = |id: BehaviorId| Some((id, scripts.get(&self.script_of(id)?.file)?.clone()));
            let ids = self.behaviors.borrow().ids();
            let (mains, others): (Vec<_>, Vec<_>) =
                ids.into_iter().filter_map(edited).partition(|(_, script)| script.is_main());
            others.into_iter().for_each(|(id, script)| self.reload_behavior(id, script));
            self.follow_script_rows();
            // As when a level starts, each `main` finds the others ready.
            self.undo_mains(mains).into_iter().for_each(|(id, script)| self.reload_behavior(id, script));
            self.follow_mains();
        });
        // A level cannot be played without the mod that has it.
        if self.rank(self.owner_of(&self.level())).is_none() {
            self.next_level.replace(Some((PackageId::GAME, self.project().level.clone())));
        }
    }

    /// Undoes these, and any that have built on a variable which they changed. Gives all, in load order.
    fn undo_mains(&self, mut mains: Vec<(BehaviorId, Rc<Script>)>) -> Vec<(BehaviorId, Rc<Script>)> {
        for next in 0.. {
            let (disturbed, running) =
                (self.take_disturbed(), Vec::from_iter(self.behaviors.borrow().mains()));
            for (id, script) in running.into_iter().filter_map(|id| Some((id, self.script_of(id)?))) {
                if disturbed.contains(&script.package) && mains.iter().all(|(known, _)| *known != id) {
                    mains.push((id, script));
                }
            }
            let Some((id, _)) = mains.get(next) else { break };
            self.undo_setup(*id);
        }
        mains.sort_by_key(|(_, script)| self.rank(script.package));
        mains
    }

    fn reload_behavior(&self, id: BehaviorId, mut script: Rc<Script>) {
        let (Ok(former), Some(former_script)) = (self.behavior(id), self.script_of(id)) else { return };
        let authored = self.authored_variables_of(id, &script);
        let kept = Vec::from_iter(authored.iter().map(|(name, _)| name.clone()));
        if script.is_main() {
            self.edit_entry(id, |entry| (entry.is_starting, entry.is_stopped) = (true, false));
        }
        // A new version that goes over a budget must not stop the one that is running.
        let frame = Frame { is_excused: true, ..self.next_frame(id) };
        let reload = |script: &Script| {
            let reloaded = self.run_nested(frame, TOP_LEVEL, || former.reload(script, &kept));
            reloaded.map_err(|fault| self.report(*self.blame(frame.culprit(), Some(TOP_LEVEL), fault)))
        };
        let mut reloaded = reload(&script);
        if reloaded.is_err() && script.is_main() {
            self.undo_setup(id);
            script = former_script.clone();
            reloaded = reload(&script);
        }
        let is_new = matches!(reloaded, Ok(Some(_)));
        if let Ok(Some(behavior)) = reloaded {
            self.behaviors.borrow_mut().replace(id, script.clone(), behavior);
            self.take_on(id, &script);
            self.follow_declarations(id, (&former_script, &script), authored);
        } else if !script.is_main() {
            return;
        }
        // One that never got through `OnStart` tries again. A `main` has been undone, and must.
        let mut behaviors = self.behaviors.borrow_mut();
        let Some(entry) = behaviors.get_mut(id) else { return };
        let has_run = matches!(entry.phase, Phase::Running | Phase::Suspended);
        let starts_again = has_run && (script.is_main() || entry.has_failed_to_start);
        entry.is_stopped &= !is_new;
        if starts_again {
            entry.phase = Phase::Attached;
        }
        drop(behaviors);
        if starts_again && !script.is_main() {
            self.cancel_timers(id);
        }
        self.start_behaviors(&[id]);
        self.revive(id);
        if is_new && has_run && self.phase_of(id).is_some_and(|phase| phase != Phase::Ending) {
            self.call_hook(id, Hook::Reload, &[]);
        }
    }

    /// Resumes a behavior that was stopped. It never heard `OnDisable`, so it does not hear `OnEnable`.
    fn revive(&self, id: BehaviorId) {
        if self.phase_of(id) == Some(Phase::Suspended) && self.should_run(id) {
            self.set_phase(id, Phase::Running);
            self.resume_timers(id);
        }
    }

    /// The values that a behavior's row gives it, as `script` declares them.
    pub(super) fn authored_variables_of(&self, id: BehaviorId, script: &Script) -> Vec<(Text, Value)> {
        let Some((entity, row)) = self.entity_of(id).zip(self.row_of(id)) else { return Vec::new() };
        let authored = authored_variables(&mut self.level().silent_reader(), script, &row);
        authored.into_iter().map(|(name, data)| (name, self.world().resolve(entity, &data))).collect()
    }

    /// A variable that is newly exposed takes its row's value, and one of another type starts afresh.
    fn follow_declarations(
        &self,
        id: BehaviorId,
        (former, script): (&Script, &Script),
        authored: Vec<(Text, Value)>,
    ) {
        for field in &script.variables {
            let earlier = former.variables.iter().find(|earlier| earlier.name == field.name);
            let mut value =
                authored.iter().find(|(name, _)| *name == field.name).map(|(_, value)| value.clone());
            match earlier.map(|earlier| (&earlier.kind, &field.kind)) {
                Some((FieldKind::Enum(_), FieldKind::Enum(_))) => continue,
                Some((before, now)) if before == now => continue,
                Some((before, now)) => {
                    let (name, before, now) = (&field.name, before.description(), now.description());
                    let message =
                        format!("\"{name}\" was {before} and is now {now}, so its running values are lost");
                    self.report(Problem::warning("retyped-variable", message).in_file(&script.file));
                    value.get_or_insert_with(|| field.default.resolve(&|_| Value::Nil));
                }
                None => {}
            }
            if let Some(Err(fault)) =
                value.map(|value| self.write_variable(PackageId::GAME, id, &field.name, value))
            {
                self.report(*fault);
            }
        }
    }

    /// Attaches what was broken or missing, and swaps what a mod has come to replace or no longer does.
    fn follow_script_rows(&self) {
        let entities = self.world().entities();
        let mut attached = Vec::new();
        for entity in entities {
            let Ok(rows) = self.rows_of(entity) else { continue };
            attached.extend(
                rows.iter()
                    .filter(|row| &*row.type_name == "SCRIPT")
                    .filter_map(|row| self.follow_script_row(entity, row)),
            );
        }
        self.start_behaviors(&attached);
    }

    fn follow_script_row(&self, entity: Entity, row: &Component) -> Option<BehaviorId> {
        let script = self.scripts.find(self.package_of_row(entity, row), script_name(row)).ok()??;
        if let Some(id) = self.behavior_of_row(entity, row) {
            self.script_of(id).filter(|running| running.file != script.file)?;
            self.announce_end(&[id]);
            self.detach(&[id]);
        }
        (!self.stops.borrow().has_struck(&script.file)).then(|| self.attach_row(entity, row))?
    }

    /// Starts each `main` that is not running.
    pub(super) fn follow_mains(&self) {
        let ids = self.behaviors.borrow().ids();
        let running = Vec::from_iter(
            ids.into_iter().filter_map(|id| Some((id, self.script_of(id).filter(|it| it.is_main())?))),
        );
        let mut scripts = self.main_scripts();
        scripts.retain(|script| {
            running.iter().all(|(_, it)| it.file != script.file)
                && !self.stops.borrow().has_struck(&script.file)
        });
        let attached =
            Vec::from_iter(scripts.into_iter().filter_map(|script| self.attach(script, None, Vec::new())));
        self.start_behaviors(&attached);
    }
}
