//! The game and its mods: who is loaded, in what order, and whose files each one sees.

use std::rc::Rc;

use moonlet_level::{AssetPath, Level, Package as Declared, Problem, Project, Text};

use super::Simulation;
use crate::package::Package;
use crate::value::fault;
use crate::{Fault, PackageId, Span};

impl Simulation {
    /// The game, with the mods that are running.
    pub fn project(&self) -> Rc<Project> {
        self.mounted.borrow().clone()
    }

    /// The running packages, in load order.
    pub(crate) fn package_ids(&self) -> Vec<PackageId> {
        let mut ids = Vec::from_iter(
            (0..self.packages.borrow().len() as u16).map(PackageId).filter(|&id| self.rank(id).is_some()),
        );
        ids.sort_by_key(|&id| self.rank(id));
        ids
    }

    /// The package whose code is running.
    pub(crate) fn current_package(&self) -> Option<PackageId> {
        self.calls.borrow().top().map(|frame| frame.package)
    }

    /// The mod with this name, whether or not it is running now.
    pub fn mod_named(&self, name: &str) -> Option<PackageId> {
        self.packages
            .borrow()
            .iter()
            .skip(1)
            .position(|package| &*package.name == name)
            .map(|index| PackageId(index as u16 + 1))
    }

    /// The running mod that has the file with this name in reports.
    pub(super) fn mod_of_file(&self, file: &str) -> Option<PackageId> {
        self.mod_named(&self.project().mods.iter().find(|it| file.starts_with(&*it.prefix))?.name)
    }

    /// Whose a thing is that a script of `package` makes now.
    pub(super) fn maker(&self, package: PackageId) -> PackageId {
        self.current_package().filter(|_| !package.is_mod()).unwrap_or(package)
    }

    /// Whose state, store, settings, actions and slots a script of `package` reaches now.
    ///
    /// A replacement gets the game's, so that a copy of the game's script works as that did.
    pub fn acting_for(&self, package: PackageId) -> PackageId {
        let script = package.is_mod().then(|| self.script_of(self.current_behavior()?)).flatten();
        if script.is_some_and(|it| it.is_replacement && it.package == package) {
            PackageId::GAME
        } else {
            package
        }
    }

    pub(super) fn package(&self, id: PackageId) -> Rc<Package> {
        let packages = self.packages.borrow();
        packages.get(usize::from(id.0)).unwrap_or(&packages[0]).clone()
    }

    pub(super) fn rank(&self, id: PackageId) -> Option<usize> {
        self.packages.borrow().get(usize::from(id.0))?.rank.get()
    }

    /// What a running package declares.
    pub fn declared<'a>(&self, project: &'a Project, id: PackageId) -> Result<&'a Declared, Fault> {
        let declared = self.rank(id).and_then(|rank| project.packages().nth(rank));
        declared.ok_or_else(|| {
            fault("missing-mod", format!("the mod \"{}\" is not running", self.package(id).name))
        })
    }

    pub(super) fn owner_of(&self, level: &Level) -> PackageId {
        level.owner.as_deref().and_then(|name| self.mod_named(name)).unwrap_or(PackageId::GAME)
    }

    /// The level or model that a package means by `name`: one of its own, of the game's, or `@mod/…`.
    pub(super) fn locate(&self, from: PackageId, name: &str) -> Result<(PackageId, AssetPath), Fault> {
        self.locate_as(from, name, "level, prefab or model")
    }

    /// The same for any file, which a report calls a `noun`.
    pub(super) fn locate_as(
        &self,
        from: PackageId,
        name: &str,
        noun: &str,
    ) -> Result<(PackageId, AssetPath), Fault> {
        let project = self.project();
        let (package, name) = match self.declared(&project, from)?.reach(name, &project.mods)? {
            Some((other, name)) => (self.mod_named(&other.name).unwrap_or(from), name),
            None => (from, name),
        };
        let (files, current) =
            (project.files_of(self.declared(&project, package)?), self.level().path.clone());
        let path = AssetPath::new(name)
            .or_else(|_| current.sibling(name))
            .map_err(|cause| fault("bad-path", cause))?;
        let long = format!("{name}.scene.json");
        let candidates = [Ok(path), AssetPath::new(&long), current.sibling(name), current.sibling(&long)];
        let found = candidates.iter().flatten().find(|path| files.contains(path)).ok_or_else(|| {
            let hint = candidates.iter().flatten().find_map(|path| files.suggest(path));
            Box::new(fault("missing-file", format!("there is no {noun} \"{name}\"")).with_hint(hint))
        })?;
        Ok((package, found.clone()))
    }

    /// Reads a level, and reports its problems.
    pub(super) fn read_level(&self, package: PackageId, path: &AssetPath) -> Option<Level> {
        let (project, mut problems) = (self.project(), Vec::new());
        let declared = self.declared(&project, package).map_err(|problem| self.report(*problem)).ok()?;
        let read = || self.unmetered(|| project.load_level(declared, path, &self.registry, &mut problems));
        let level = self.in_span(Span::System("load"), read);
        self.report_all(problems);
        level
    }

    /// Takes out the mods that are gone or stopped, and has the script host read from the rest.
    ///
    /// Gives those that are new.
    pub(super) fn mount(&self) -> Vec<PackageId> {
        let mut project = self.found.borrow().clone();
        project.mods.retain(|declared| {
            self.enlist(&declared.name).is_some_and(|id| !self.package(id).is_stopped.get())
        });
        let ids = Vec::from_iter(
            [PackageId::GAME]
                .into_iter()
                .chain(project.mods.iter().filter_map(|it| self.mod_named(&it.name))),
        );
        let former = self.package_ids();
        for &gone in former.iter().rev().filter(|id| !ids.contains(id)) {
            let mut behaviors = self.behaviors.borrow().ids();
            behaviors.retain(|&id| self.script_of(id).is_some_and(|script| script.package == gone));
            self.announce_end(&behaviors);
            self.detach(&behaviors);
            self.undo_package(gone);
            self.model_holders().into_iter().for_each(|entity| self.undo_model_edits(entity, gone));
            self.prefabs.borrow_mut().retain(|(package, _), _| *package != gone);
        }
        let settings = self.all_settings();
        for (index, package) in self.packages.borrow().iter().enumerate() {
            package.rank.set(ids.iter().position(|id| usize::from(id.0) == index));
        }
        self.behaviors.borrow_mut().reorder();
        self.budgets.set(project.budgets);
        self.call_budget.set(project.budgets.call_ms);
        self.scripts.mount(&project, &ids);
        self.mounted.replace(Rc::new(project));
        self.declare_actions();
        for (package, name, former) in settings {
            // The setting may be gone, and then there is nothing to tell.
            let _ = self.announce_setting(package, &name, &former);
        }
        ids.into_iter().filter(|id| !former.contains(id)).collect()
    }

    fn enlist(&self, name: &Text) -> Option<PackageId> {
        if self.mod_named(name).is_none() && self.packages.borrow().len() < PackageId::COUNT {
            self.packages.borrow_mut().push(Rc::new(Package::new(
                name.clone(),
                self.seed,
                &format!("mod:{name}"),
            )));
        }
        self.mod_named(name)
    }

    /// Each package's `[actions]` are a map under its name.
    pub(super) fn declare_actions(&self) {
        let mut problems: Vec<Problem> = Vec::new();
        self.input_mut().declare(&self.project(), &mut problems);
        self.report_all(problems);
    }
}
