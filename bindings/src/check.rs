//! Checks scripts without running them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use moonlet_level::{AssetPath, Files, Level, Problem};
use moonlet_sim::{PackageId, check_bodies, check_level};

use crate::api;
use crate::source::Library;

/// Collects the problems of a package's scripts, and of the levels that use them.
pub struct Checker {
    library: Library,
    problems: Rc<RefCell<Vec<Problem>>>,
    visited: RefCell<BTreeSet<AssetPath>>,
    modules: RefCell<BTreeSet<AssetPath>>,
}

impl Checker {
    /// A checker for the package with these files.
    pub fn new(files: &Files) -> Self {
        let problems = Rc::new(RefCell::new(Vec::new()));
        let sink = problems.clone();
        let report = move |problem| sink.borrow_mut().push(problem);
        let library = Library::new(Rc::new(api::declare()), PackageId::GAME, files, report);
        Self { library, problems, visited: RefCell::default(), modules: RefCell::default() }
    }

    /// Checks a level's rows, and the scripts that playing it would run.
    pub fn check_level(&self, level: &Level) {
        let used =
            RefCell::new(self.library.main_paths().filter(|_| !level.is_bare_model).collect::<BTreeSet<_>>());
        let find = |name: &str| {
            let found = self.library.script(name);
            used.borrow_mut().extend(found.iter().flatten().map(|script| script.path.clone()));
            found
        };
        let mut problems = Vec::new();
        check_level(level, &find, &mut problems);
        check_bodies(level, &mut problems);
        let used = Vec::from_iter(used.take());
        // A `main` script may be plain statements.
        let behaviors = used
            .iter()
            .filter(|path| path.below("scripts").is_some() && !self.visited.borrow().contains(path));
        let sources = behaviors.filter_map(|path| self.library.source(path));
        problems.extend(sources.filter(|source| source.lacks_return).map(|source| source.missing_return()));
        self.problems.borrow_mut().append(&mut problems);
        self.check_scripts(&used);
    }

    /// Checks every script of the package.
    pub fn check_all_scripts(&self) {
        self.check_scripts(&self.library.own_paths());
    }

    /// Checks these scripts, and the modules that they lead to.
    pub fn check_scripts(&self, paths: &[AssetPath]) {
        let library = &self.library;
        let mut pending: Vec<AssetPath> = paths.iter().rev().cloned().collect();
        let mut sources = Vec::new();
        while let Some(path) = pending.pop() {
            let is_new = self.visited.borrow_mut().insert(path.clone());
            let Some(source) = library.source(&path).filter(|_| is_new) else { continue };
            for (name, line) in &source.imports {
                match library.module_path(source.language, path.as_str(), name) {
                    Ok(module) => {
                        self.modules.borrow_mut().insert(module.clone());
                        pending.push(module);
                    }
                    Err(fault) => {
                        self.problems.borrow_mut().push(*library.place(*fault, path.as_str(), *line))
                    }
                }
            }
            sources.push(source);
        }
        for source in sources {
            let is_module = self.modules.borrow().contains(&source.script.path);
            self.problems.borrow_mut().extend(source.unknown_names(&library.api, is_module));
        }
        for path in paths.iter().filter(|path| !self.modules.borrow().contains(path)) {
            library.behavior_at(path);
        }
    }

    /// All that was found. Each file's own problems are in it once.
    pub fn finish(self) -> Vec<Problem> {
        self.problems.take()
    }
}
