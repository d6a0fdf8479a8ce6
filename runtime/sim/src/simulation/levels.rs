//! Entering and leaving levels.

use std::rc::Rc;

use moonlet_level::{AssetPath, Level};

use super::Simulation;
use super::calls::with_stack_room;
use crate::value::fault;
use crate::{Fault, PackageId, Span, check_level};

impl Simulation {
    /// Fills the world from the first level, and starts its behaviors.
    pub fn start(&self) {
        with_stack_room(|| self.enter_level());
        self.world_mut().publish_changes();
    }

    /// Calls every `OnDestroy`. Nothing runs after that.
    pub fn stop(&self) {
        with_stack_room(|| self.end_behaviors());
    }

    /// Asks for another level at the end of this frame.
    pub fn load_level(&self, package: PackageId, name: &str) -> Result<(), Fault> {
        let (files, current) = (&self.package(package).files, self.level().path.clone());
        let path = AssetPath::new(name)
            .or_else(|_| current.sibling(name))
            .map_err(|cause| fault("bad-path", cause))?;
        let beside = |suffix| current.sibling(&format!("{name}{suffix}")).ok();
        let candidates = [Some(path.clone()), beside(""), beside(".scene.json")];
        let found = candidates.iter().flatten().find(|path| files.contains(path)).ok_or_else(|| {
            let hint = candidates.iter().flatten().find_map(|path| files.suggest(path));
            Box::new(fault("missing-file", format!("there is no level \"{name}\"")).with_hint(hint))
        })?;
        self.next_level.replace(Some(found.clone()));
        Ok(())
    }

    /// Asks for this level again, from its start, at the end of this frame.
    pub fn restart_level(&self) {
        self.next_level.replace(Some(self.level().path.clone()));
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
        let Some(path) = self.next_level.take().filter(|_| !self.has_quit()) else { return };
        let mut problems = Vec::new();
        let files = &self.package(PackageId::GAME).files;
        let level =
            self.in_span(Span::System("load"), || Level::load(files, &path, &self.registry, &mut problems));
        problems.into_iter().for_each(|problem| self.report(problem));
        // A level that cannot be read leaves this one running.
        if let Some(level) = level {
            self.leave_level();
            self.next_level.take();
            self.level.replace(Rc::new(level));
            // A restart from a pause menu must not come up frozen.
            self.set_time_scale(1.0);
            self.enter_level();
        }
    }

    fn enter_level(&self) {
        self.in_span(Span::System("start"), || {
            let level = self.level();
            let mut problems = Vec::new();
            check_level(&level, &|name| self.scripts.find(PackageId::GAME, name), &mut problems);
            problems.into_iter().for_each(|problem| self.report(problem));

            self.input_mut().configure(&level);
            let entities = self.world_mut().populate(&level);
            self.space.borrow_mut().reset(&level);
            self.overlay.take();
            self.adopt(&entities);
            let mut behaviors = self.attach_rows(&entities, &[]);
            if !level.is_bare_model {
                let mains =
                    (0..self.packages.len() as u16).flat_map(|index| self.scripts.mains(PackageId(index)));
                behaviors.extend(mains.filter_map(|script| self.attach(script, None, Vec::new())));
            }
            self.start_behaviors(&behaviors);
            self.move_cameras();
            self.report_cut_chains();
        });
    }

    fn end_behaviors(&self) {
        // The second round is for whatever the first one's hooks spawn.
        for _ in 0..2 {
            let behaviors = self.behaviors.borrow().ids();
            self.announce_end(&behaviors);
        }
        self.report_cut_chains();
    }

    fn leave_level(&self) {
        self.end_behaviors();
        let behaviors = self.behaviors.borrow().ids();
        self.detach(&behaviors);
        let mut world = self.world_mut();
        for entity in world.entities() {
            world.remove(entity);
        }
    }
}
