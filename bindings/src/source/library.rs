//! The last good version of every script that has been read, and who uses which.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use moonlet_level::{AssetPath, Problem, Project, Text};
use moonlet_sim::{Fault, PackageId, Script};

use super::catalog::{Catalog, Request, ScriptFile};
use super::{Language, Source};
use crate::declaration::Api;

/// A script can ask for any number of names that do not exist.
const MAX_FAILED_LINKS: usize = 10_000;
const MAX_NAME_BYTES: usize = 1024;

/// A file that has been read.
struct Entry {
    found: Rc<ScriptFile>,
    /// As it was last read, good or not.
    text: Option<String>,
    /// The last version whose syntax was sound.
    source: Option<Rc<Source>>,
}

/// The file that asked, which is none for a SCRIPT row, and what for.
type Link = (Option<Text>, Request);

pub(crate) struct Library {
    pub(crate) api: Rc<Api>,
    catalog: RefCell<Rc<Catalog>>,
    /// By what reports call them.
    entries: RefCell<BTreeMap<Text, Entry>>,
    links: RefCell<BTreeMap<Link, Result<Rc<ScriptFile>, Fault>>>,
    report: Box<dyn Fn(Problem)>,
}

impl Library {
    pub(crate) fn new(api: Rc<Api>, report: impl Fn(Problem) + 'static) -> Self {
        let report = Box::new(report);
        Self {
            api,
            catalog: RefCell::default(),
            entries: RefCell::default(),
            links: RefCell::default(),
            report,
        }
    }

    /// Lists the packages' files anew. Names keep their meanings until [`reload`](Self::reload).
    ///
    /// Gives the files that had been read, of the packages that are gone.
    pub(crate) fn mount(&self, project: &Project, ids: &[PackageId]) -> BTreeSet<Text> {
        let catalog = Catalog::new(project, ids);
        let entries = &mut *self.entries.borrow_mut();
        let gone = entries
            .extract_if(.., |_, entry| !catalog.has(entry.found.package))
            .map(|(file, _)| file)
            .collect();
        self.links.borrow_mut().retain(|(_, request), _| catalog.has(request.package));
        self.catalog.replace(Rc::new(catalog));
        gone
    }

    fn catalog(&self) -> Rc<Catalog> {
        self.catalog.borrow().clone()
    }

    pub(crate) fn file_at(&self, package: PackageId, path: &AssetPath) -> Option<Rc<ScriptFile>> {
        self.catalog().at(package, path)
    }

    pub(crate) fn mains(&self, package: PackageId) -> Vec<Rc<ScriptFile>> {
        self.catalog().mains(package)
    }

    pub(crate) fn tests(&self, package: PackageId) -> Vec<Rc<ScriptFile>> {
        self.catalog().tests(package)
    }

    /// All of the package's own script files.
    pub(crate) fn files(&self, package: PackageId) -> Vec<Rc<ScriptFile>> {
        [self.mains(package), self.catalog().scripts(package), self.tests(package)].concat()
    }

    /// Those of every package, and the standard ones.
    pub(crate) fn all_files(&self) -> Vec<Rc<ScriptFile>> {
        let catalog = self.catalog();
        catalog.packages().flat_map(|package| self.files(package)).chain(catalog.standard.clone()).collect()
    }

    /// What a SCRIPT row of the game can name: its own scripts, and the standard behaviors.
    pub(crate) fn behaviors_on_offer(&self) -> [Vec<Rc<ScriptFile>>; 2] {
        [self.catalog().scripts(PackageId::GAME), self.catalog().standard_behaviors()]
    }

    pub(crate) fn rivalries(&self) -> Vec<Problem> {
        self.catalog().rivalries()
    }

    /// A file that has been read, by what reports call it.
    pub(crate) fn source_of(&self, file: &str) -> Option<Rc<Source>> {
        self.entries.borrow().get(file)?.source.clone()
    }

    /// The source of `script`, which is that of `own` or a newer version.
    pub(crate) fn version(&self, own: &Rc<Source>, script: &Script) -> Rc<Source> {
        self.source_of(&script.file)
            .filter(|newest| std::ptr::eq(&*newest.script, script))
            .unwrap_or_else(|| own.clone())
    }

    /// Reports the file's problems the first time that it is asked for.
    pub(crate) fn source(&self, found: &Rc<ScriptFile>) -> Option<Rc<Source>> {
        if !self.entries.borrow().contains_key(&found.file) {
            self.read(found, found.files.read_text(&found.path));
        }
        self.source_of(&found.file)
    }

    /// Gives whether the text is a good version.
    fn read(&self, found: &Rc<ScriptFile>, text: Result<String, Fault>) -> bool {
        let mut problems = Vec::new();
        let text = text.map_err(|problem| problems.push(*problem)).ok();
        let source = text.clone().and_then(|text| Source::analyze(&self.api, found, text, &mut problems));
        let is_good = source.is_some();
        let source = source.map(Rc::new).or_else(|| self.source_of(&found.file));
        self.entries.borrow_mut().insert(found.file.clone(), Entry { found: found.clone(), text, source });
        problems.into_iter().for_each(&self.report);
        is_good
    }

    /// As [`source`](Self::source), for a file that is to be a behavior.
    pub(crate) fn behavior(&self, found: &Rc<ScriptFile>) -> Option<Rc<Source>> {
        let source = self.source(found)?;
        source.hook_warnings.take().into_iter().for_each(&self.report);
        Some(source)
    }

    /// The script that a SCRIPT row names. `Ok(None)` is one that exists and is broken.
    pub(crate) fn script(&self, package: PackageId, name: &str) -> Result<Option<Rc<Script>>, Fault> {
        let found = self.follow(None, Request { package, name: name.into(), language: None })?;
        Ok(self.behavior(&found).map(|source| source.script.clone()))
    }

    /// The file that the script `from` means by `require(name)` or `import name`. Code that is in no
    /// file asks as `package`.
    pub(crate) fn module_file(
        &self,
        (package, from): (PackageId, &str),
        language: Language,
        name: &str,
    ) -> Result<Rc<ScriptFile>, Fault> {
        let asker = self.entries.borrow().get(from).map(|entry| entry.found.clone());
        let package = asker.as_ref().map_or(package, |asker| asker.package);
        let follow = |name: &str| {
            self.follow(Some(from.into()), Request { package, name: name.into(), language: Some(language) })
        };
        if let Some(asker) = asker.as_ref().filter(|_| name.starts_with("./") || name.starts_with("../")) {
            let path =
                asker.path.sibling(name).map_err(|cause| Box::new(Problem::error("bad-path", cause)))?;
            let helper = self.catalog.borrow().test_helper(asker, &path, language);
            return helper.map_or_else(|| follow(path.below("scripts").unwrap_or(name)), Ok);
        }
        // Lua also writes `ui/menu` as `ui.menu`.
        follow(name).or_else(|fault| follow(&name.replace('.', "/")).map_err(|_| fault))
    }

    /// The file that the mod called `owner` means by a name among its exports.
    pub(crate) fn export(
        &self,
        package: PackageId,
        owner: &str,
        name: &str,
    ) -> Result<Rc<ScriptFile>, Fault> {
        self.resolve(&Request { package, name: format!("@{owner}/{name}").into(), language: None })
    }

    /// A module's file, read.
    pub(crate) fn module(
        &self,
        from: (PackageId, &str),
        language: Language,
        name: &str,
    ) -> Result<Rc<Source>, Fault> {
        let found = self.module_file(from, language, name)?;
        let broken = || {
            Box::new(Problem::error(
                "script-error",
                format!("{} has an error, so it cannot be loaded", found.file),
            ))
        };
        self.source(&found).ok_or_else(broken)
    }

    fn follow(&self, from: Option<Text>, request: Request) -> Result<Rc<ScriptFile>, Fault> {
        if request.name.len() > MAX_NAME_BYTES {
            return Err(Box::new(Problem::error("missing-script", "no script has a name that long")));
        }
        let link = (from, request);
        if let Some(known) = self.links.borrow().get(&link) {
            return known.clone();
        }
        let found = self.resolve(&link.1);
        if found.is_ok() || self.links.borrow().len() < MAX_FAILED_LINKS {
            self.links.borrow_mut().insert(link, found.clone());
        }
        found
    }

    /// A broken replacement leaves the game its own script.
    fn resolve(&self, request: &Request) -> Result<Rc<ScriptFile>, Fault> {
        let mut candidates = self.catalog().resolve(request)?;
        let original = candidates.last().filter(|_| candidates.len() > 1).and_then(|it| self.source(it));
        let is_sound = |source: Rc<Source>| {
            let needs_return =
                request.language.is_none() || original.as_ref().is_some_and(|it| !it.lacks_return);
            let is_broken = source.lacks_return && needs_return;
            is_broken.then(|| source.missing_return()).into_iter().for_each(&self.report);
            !is_broken
        };
        let sound = candidates
            .iter()
            .position(|found| !found.is_replacement || self.source(found).is_some_and(is_sound));
        Ok(candidates.swap_remove(sound.unwrap_or_default()))
    }

    /// Reads again the files whose last names pass `is_changed`, and gives those that must run again.
    ///
    /// `before_reading` is told of each file whose text is new.
    pub(crate) fn reload(
        &self,
        is_changed: &dyn Fn(&str) -> bool,
        before_reading: impl Fn(&str),
    ) -> BTreeSet<Text> {
        let known = Vec::from_iter(self.entries.borrow().values().map(|entry| entry.found.clone()));
        let mut stale = BTreeSet::new();
        for known in known.into_iter().filter(|known| is_changed(known.path.file_name())) {
            // A file that is gone or empty is in the middle of being saved, for all that we can tell.
            let Some(found) = self.file_at(known.package, &known.path).filter(|it| it.file == known.file)
            else {
                continue;
            };
            let text = found.files.read_text(&found.path);
            let is_known = |text: &String| {
                self.entries.borrow().get(&found.file).is_some_and(|it| it.text.as_ref() == Some(text))
            };
            if !text.as_ref().is_ok_and(|text| text.trim().is_empty() || is_known(text)) {
                before_reading(&found.file);
                stale.extend(self.read(&found, text).then(|| found.file.clone()));
            }
        }
        self.relink(&mut stale);
        stale
    }

    /// Adds to `stale` the files whose modules are others now, or are stale themselves.
    fn relink(&self, stale: &mut BTreeSet<Text>) {
        let mut users: BTreeMap<Text, Vec<Text>> = BTreeMap::new();
        for (link, former) in self.links.take() {
            let vanished = former.as_ref().ok().filter(|found| self.source_of(&found.file).is_some());
            let found = self
                .resolve(&link.1)
                .or_else(|fault| vanished.filter(|_| fault.code == "missing-script").cloned().ok_or(fault));
            let [before, now] =
                [&former, &found].map(|found| found.as_ref().ok().map(|found| found.file.clone()));
            if let Some(from) = &link.0 {
                stale.extend((before != now).then(|| from.clone()));
                now.into_iter().for_each(|module| users.entry(module).or_default().push(from.clone()));
            }
            self.links.borrow_mut().insert(link, found);
        }
        let mut pending = Vec::from_iter(stale.iter().cloned());
        while let Some(module) = pending.pop() {
            pending.extend(
                users.remove(&module).into_iter().flatten().filter(|user| stale.insert(user.clone())),
            );
        }
    }

    /// Names the file and line of a fault, and quotes the line.
    pub(crate) fn place(&self, problem: Problem, file: &str, line: u32) -> Fault {
        Box::new(
            problem
                .in_file(file)
                .at_line(line, self.source_of(file).as_ref().map_or("", |source| &source.text)),
        )
    }
}
