//! What scripts print, and problems, each told once.

use std::collections::{BTreeSet, HashMap};

use moonlet_level::Problem;

use super::Simulation;
use super::calls::RUNAWAY;
use crate::Fault;
use crate::check::report_warnings;
use crate::physics::Warning;

/// A mod can word its errors so that no two are alike.
const MAX_REPORTS_PER_MOD: usize = 100;

#[derive(Default)]
pub(super) struct Reported {
    /// Each with the mod that it counts against.
    told: HashMap<String, (Problem, Option<String>)>,
    counts: HashMap<String, usize>,
}

impl Simulation {
    /// Passes on a line that a script printed.
    pub fn print(&self, line: &str) -> Result<(), Fault> {
        self.allow_log(line).map(|()| self.unmetered(|| self.observer.print(line)))
    }

    /// Passes on a problem, unless the same one has been told already.
    pub fn report(&self, problem: Problem) {
        if self.is_news(&problem) {
            self.tell(problem);
        }
    }

    /// The same for each of several.
    pub fn report_all(&self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.report(problem));
    }

    /// The same for warnings about components.
    pub(super) fn report_at_rows(&self, warnings: Vec<Warning>) {
        let mut problems = Vec::new();
        report_warnings(&self.world(), warnings, &mut problems);
        self.report_where_known(problems);
    }

    pub(super) fn report_where_known(&self, problems: Vec<Problem>) {
        for problem in problems {
            // A row that a script made has no place in a file, but the script has.
            match self.current_behavior().filter(|_| problem.file.is_none()) {
                Some(_) => self.warn(Box::new(problem)),
                None => self.report(problem),
            }
        }
    }

    pub(super) fn tell(&self, problem: Problem) {
        if !self.is_expected(&problem) {
            self.unmetered(|| self.observer.problem(problem));
        }
    }

    /// Whether the problem has yet to be told. From now on it counts as told.
    pub(super) fn is_news(&self, problem: &Problem) -> bool {
        let Problem { code, file, line, path, hook, message, package, .. } = problem;
        // One line of a script fails for one reason, whatever values its message quotes this time.
        let key = match (line, hook) {
            _ if *code == RUNAWAY => message.clone(),
            (Some(line), Some(hook)) => format!("{code} {file:?} {line} {hook} {package:?}"),
            _ => format!("{code} {file:?} {line:?} {path:?} {message}"),
        };
        let reported = &mut *self.reported.borrow_mut();
        if reported.told.contains_key(&key) {
            return false;
        }
        let culprit = package
            .clone()
            .filter(|name| self.mod_named(name).is_some() && *code != super::stops::OVER_BUDGET);
        if let Some(name) = &culprit {
            let count = reported.counts.entry(name.clone()).or_default();
            if *count > MAX_REPORTS_PER_MOD {
                return false;
            }
            *count += 1;
            if *count > MAX_REPORTS_PER_MOD {
                let message = format!(
                    "the mod \"{name}\" has over {MAX_REPORTS_PER_MOD} problems; the rest are not listed"
                );
                self.observer.problem(Problem::warning("too-many-problems", message));
            }
        }
        reported.told.insert(key, (problem.clone(), culprit));
        true
    }

    /// Lets the problems with a file and code that pass a test be told again, since that file is read anew.
    ///
    /// Gives whether there were any.
    pub fn forget_problems(&self, test: impl Fn(&str, &str) -> bool) -> bool {
        let forgotten = self.take_told(|it| test(it.file.as_deref().unwrap_or_default(), it.code));
        let files = BTreeSet::from_iter(forgotten.into_iter().map(|it| it.file.unwrap_or_default()));
        files.iter().for_each(|file| self.observer.reloaded(file));
        !files.is_empty()
    }

    /// The same for the problems at or below these places of a manifest.
    pub(super) fn withdraw_problems(&self, file: &str, places: &[String]) {
        let is_there = |path: &str| places.iter().any(|place| path.starts_with(place));
        let withdrawn =
            self.take_told(|it| it.file.as_deref() == Some(file) && it.path.as_deref().is_some_and(is_there));
        withdrawn.iter().for_each(|problem| self.observer.withdrawn(problem));
    }

    fn take_told(&self, test: impl Fn(&Problem) -> bool) -> Vec<Problem> {
        let Reported { told, counts } = &mut *self.reported.borrow_mut();
        let take = |(_, (problem, culprit)): (String, (Problem, Option<String>))| {
            culprit.and_then(|name| counts.get_mut(&name)).into_iter().for_each(|count| *count -= 1);
            problem
        };
        told.extract_if(|_, (problem, _)| test(problem)).map(take).collect()
    }
}
