//! Checks scripts without running them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use moonlet_level::{AssetPath, Level, Package, Problem, Project, Text};
use moonlet_sim::{PackageId, check_entities, check_level};

use crate::Additions;
use crate::source::{Library, ScriptFile};

/// Collects the problems of a project's scripts, and of the levels that use them.
pub struct Checker {
    library: Library,
    /// The prefix and the name of the game and of each mod. A package's id is its place here.
    prefixes: Vec<(Text, Text)>,
    problems: Rc<RefCell<Vec<Problem>>>,
    visited: RefCell<BTreeSet<Text>>,
    modules: RefCell<BTreeSet<Text>>,
}

impl Checker {
    /// A checker for this game and its mods.
    pub fn new(project: &Project, additions: &Additions) -> Self {
        let problems = Rc::new(RefCell::new(Vec::new()));
        let sink = problems.clone();
        let library = Library::new(Rc::new(additions.api()), move |problem| sink.borrow_mut().push(problem));
        let prefixes =
            Vec::from_iter(project.packages().map(|package| (package.prefix.clone(), package.name.clone())));
        library.mount(project, &Vec::from_iter((0..prefixes.len() as u16).map(PackageId)));
        Self { library, prefixes, problems, visited: RefCell::default(), modules: RefCell::default() }
    }

    fn id_of(&self, package: &Package) -> PackageId {
        PackageId(
            self.prefixes.iter().position(|(prefix, _)| *prefix == package.prefix).unwrap_or_default() as u16
        )
    }

    /// Checks the rows of one of the package's levels, and the scripts that playing it would run.
    pub fn check_level(&self, package: &Package, level: &Rc<Level>) {
        let (id, library, used) = (self.id_of(package), &self.library, RefCell::new(Vec::new()));
        let find =
            |name: &str| library.script(id, name).inspect(|script| used.borrow_mut().extend(script.clone()));
        let mut problems = Vec::new();
        check_level(level, &find, &mut problems);
        check_entities(level, &mut problems);
        let mut seen = self.visited.borrow().clone();
        let behaviors = used.take().into_iter().filter(|script| seen.insert(script.file.clone()));
        let behaviors = Vec::from_iter(behaviors.filter_map(|script| library.source_of(&script.file)));
        problems.extend(
            behaviors.iter().filter(|source| source.lacks_return).map(|source| source.missing_return()),
        );
        self.problems.borrow_mut().append(&mut problems);
        let own = behaviors.iter().filter_map(|it| library.file_at(it.script.package, &it.script.path));
        self.check_files(&Vec::from_iter(
            library.mains(id).into_iter().filter(|_| !level.is_bare_model).chain(own),
        ));
    }

    /// Checks every script of the package, and the modules that it exports.
    pub fn check_all_scripts(&self, package: &Package) {
        let id = self.id_of(package);
        for name in &package.exports {
            match self.library.export(id, &package.name, name) {
                Ok(module) => drop(self.modules.borrow_mut().insert(module.file.clone())),
                Err(fault) => self.problems.borrow_mut().push(fault.in_file(package.settings_file())),
            }
        }
        self.check_files(&self.library.files(id));
    }

    /// Checks one script of the package.
    pub fn check_script(&self, package: &Package, path: &AssetPath) {
        self.check_files(self.library.file_at(self.id_of(package), path).as_slice());
    }

    /// Warns of each of the game's scripts that several mods replace.
    pub fn check_replacements(&self) {
        self.problems.borrow_mut().extend(self.library.rivalries());
    }

    /// Checks these scripts, and the modules that they lead to.
    fn check_files(&self, files: &[Rc<ScriptFile>]) {
        let library = &self.library;
        let mut pending = Vec::from_iter(files.iter().rev().cloned());
        let mut sources = Vec::new();
        while let Some(found) = pending.pop() {
            let is_new = self.visited.borrow_mut().insert(found.file.clone());
            let Some(source) = library.source(&found).filter(|_| is_new) else { continue };
            for (name, line) in &source.imports {
                match library.module_file((found.package, &found.file), source.language, name) {
                    Ok(module) => {
                        self.modules.borrow_mut().insert(module.file.clone());
                        pending.push(module);
                    }
                    // An optional dependency may be absent.
                    Err(fault)
                        if fault.code == "missing-mod" && fault.message.ends_with("is not running") => {}
                    Err(fault) => self.problems.borrow_mut().push(*library.place(*fault, &found.file, *line)),
                }
            }
            sources.push(source);
        }
        for source in sources {
            let is_module = self.modules.borrow().contains(&source.script.file);
            self.problems.borrow_mut().extend(source.unknown_names(&library.api, is_module));
        }
        for found in files.iter().filter(|found| !self.modules.borrow().contains(&found.file)) {
            library.behavior(found);
        }
    }

    /// All that was found. Each file's own problems are in it once.
    pub fn finish(self) -> Vec<Problem> {
        let mut problems = self.problems.take();
        let mut seen = BTreeSet::new();
        problems.retain(|problem| problem.code != "script-error" || seen.insert(problem.to_string()));
        for problem in &mut problems {
            let owner = self.prefixes[1..]
                .iter()
                .find(|(prefix, _)| problem.file.as_ref().is_some_and(|it| it.starts_with(&**prefix)));
            problem.package = problem.package.take().or(owner.map(|(_, name)| name.to_string()));
        }
        problems
    }
}
