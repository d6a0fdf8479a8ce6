//! Entering and leaving levels.

use std::rc::Rc;

use moonlet_level::{AssetPath, Level};

use super::Simulation;
use super::calls::with_stack_room;
use crate::{BehaviorId, Entity, Fault, PackageId, Script, Span, check_level};

impl Simulation {
    /// Fills the world from the first level, or from a save that was asked for, and starts its behaviors.
    pub fn start(&self) {
        self.keep_place_for_test();
        with_stack_room(|| {
            self.take_load().map_or_else(|| self.enter_level(), |load| self.restore(load));
            self.write_saves(|_| true);
        });
        self.settle_media(0.0);
        self.write_stores();
        self.world_mut().publish_changes();
    }

    /// Calls every `OnDestroy`. Nothing runs after that.
    pub fn stop(&self) {
        with_stack_room(|| {
            self.write_saves(|_| true);
            self.end_behaviors(|_| true);
        });
        self.tell_stops();
        self.write_stores();
    }

    /// Asks for another level at the end of this frame.
    pub fn load_level(&self, package: PackageId, name: &str) -> Result<(), Fault> {
        let place = self.locate(package, name)?;
        self.allow_level_change()?;
        self.next_level.replace(Some(place));
        Ok(())
    }

    /// Asks for this level again, from its start, at the end of this frame.
    pub fn restart_level(&self) -> Result<(), Fault> {
        self.allow_level_change()?;
        self.next_level.replace(Some((self.owner_of(&self.level()), self.level().path.clone())));
        Ok(())
    }

    /// How many times a level has been entered. Reloading one does not count.
    pub fn visits(&self) -> u64 {
        self.visits.get()
    }

    /// Asks the host to stop after this frame.
    pub fn quit(&self) {
        self.has_quit.set(true);
    }

    /// Whether a script has asked to quit.
    pub fn has_quit(&self) -> bool {
        self.has_quit.get()
    }

    /// Saves, loads and changes the level, as scripts have asked in this frame.
    pub(super) fn change_level_if_asked(&self) {
        self.write_saves(|request| !request.follows_level_change);
        match (self.next_level.take(), self.take_load()) {
            _ if self.has_quit() => {}
            (Some((package, path)), _) => self.change_level(package, &path),
            (None, Some(load)) => {
                self.leave_level();
                self.restore(load);
            }
            (None, None) => {}
        }
        self.write_saves(|_| true);
    }

    fn change_level(&self, package: PackageId, path: &AssetPath) {
        // A level that cannot be read leaves this one running.
        if let Some(level) = self.read_level(package, path) {
            self.leave_level();
            self.level.replace(Rc::new(level));
            // A restart from a pause menu must not come up frozen.
            self.set_time_scale(1.0);
            self.enter_level();
        }
    }

    /// Reports what is wrong with a level's rows.
    pub(super) fn check(&self, level: &Level) {
        let mut problems = Vec::new();
        self.unmetered(|| {
            check_level(level, &|name| self.scripts.find(self.owner_of(level), name), &mut problems)
        });
        self.report_all(problems);
        self.read_materials(level);
    }

    /// Takes on the running level's settings, and gives its entities, which as yet have no bodies or behaviors.
    pub(super) fn lay_out_level(&self) -> Vec<Entity> {
        let level = self.level();
        self.visits.set(self.visits.get() + 1);
        self.check(&level);
        self.input_mut().configure(&level);
        self.declare_actions();
        self.space.borrow_mut().reset(&level);
        self.overlay.take();
        self.reset_scenery(&level);
        self.world_mut().populate(&level)
    }

    fn enter_level(&self) {
        let enter = || {
            let entities = self.lay_out_level();
            self.adopt(&entities);
            self.start_preview(&entities);
            self.pose_animations();
            let behaviors = self.attach_rows(&entities, &[]);
            self.bind_blocks_if_due();
            let mains =
                self.main_scripts().into_iter().filter_map(|script| self.attach(script, None, Vec::new()));
            self.start_behaviors(&behaviors.into_iter().chain(mains).collect::<Vec<_>>());
            self.pose_animations();
            self.move_cameras();
            self.report_cut_chains();
        };
        self.in_span(Span::System("start"), || self.while_loading(enter));
        self.settle_stops();
    }

    /// A model that is run alone has none. The empty level that a test starts in has the mods', once it is played.
    pub(super) fn main_scripts(&self) -> Vec<Rc<Script>> {
        let level = self.level();
        let takes_part = |id: &PackageId| !level.is_bare_model || (id.is_mod() && self.has_test_played());
        self.package_ids().into_iter().filter(takes_part).flat_map(|id| self.scripts.mains(id)).collect()
    }

    fn end_behaviors(&self, ends: impl Fn(&Script) -> bool) -> Vec<BehaviorId> {
        let ending = || {
            let ids = self.behaviors.borrow().ids();
            Vec::from_iter(
                ids.into_iter().filter(|&id| self.script_of(id).is_some_and(|script| ends(&script))),
            )
        };
        // The second round is for whatever the first one's hooks spawn.
        for _ in 0..2 {
            self.while_leaving(|| self.announce_end(&ending()));
        }
        self.report_cut_chains();
        ending()
    }

    fn leave_level(&self) {
        // A test goes on in the level that it loads.
        self.detach(&self.end_behaviors(|script| !script.is_test()));
        self.leave_media();
        self.leave_carried_level();
        self.next_level.take();
        self.take_load();
        for package in self.packages.borrow().iter() {
            let tally = &mut *package.tally.borrow_mut();
            (tally.blocks, tally.block_names) = (0, 0);
        }
        let mut world = self.world_mut();
        for entity in world.entities() {
            world.remove(entity);
        }
    }
}
