//! Entering and leaving levels.

use std::rc::Rc;

use moonlet_level::Level;

use super::Simulation;
use super::calls::with_stack_room;
use crate::{BehaviorId, Fault, PackageId, Script, Span, check_level};

impl Simulation {
    /// Fills the world from the first level, and starts its behaviors.
    pub fn start(&self) {
        with_stack_room(|| self.enter_level());
        self.settle_media(0.0);
        self.write_stores();
        self.world_mut().publish_changes();
    }

    /// Calls every `OnDestroy`. Nothing runs after that.
    pub fn stop(&self) {
        with_stack_room(|| self.end_behaviors(|_| true));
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

    /// Asks the host to stop after this frame.
    pub fn quit(&self) {
        self.has_quit.set(true);
    }

    /// Whether a script has asked to quit.
    pub fn has_quit(&self) -> bool {
        self.has_quit.get()
    }

    pub(super) fn change_level_if_asked(&self) {
        let Some((package, path)) = self.next_level.take().filter(|_| !self.has_quit()) else { return };
        // A level that cannot be read leaves this one running.
        if let Some(level) = self.read_level(package, &path) {
            self.leave_level();
            self.next_level.take();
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

    fn enter_level(&self) {
        let enter = || {
            let level = self.level();
            self.visits.set(self.visits.get() + 1);
            self.check(&level);
            self.input_mut().configure(&level);
            self.declare_actions();
            let entities = self.world_mut().populate(&level);
            self.space.borrow_mut().reset(&level);
            self.overlay.take();
            self.reset_scenery(&level);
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
            self.announce_end(&ending());
        }
        self.report_cut_chains();
        ending()
    }

    fn leave_level(&self) {
        // A test goes on in the level that it loads.
        self.detach(&self.end_behaviors(|script| !script.is_test()));
        self.leave_media();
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
