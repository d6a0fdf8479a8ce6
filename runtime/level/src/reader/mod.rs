//! A cursor in a JSON file, which gives each problem its place.

mod values;

use std::collections::HashMap;

use crate::json::{LineFinder, Step, path_to_string};
use crate::problem::excerpt;
use crate::{Problem, Severity, Text};

/// Of each severity. A report is hundreds of times the size of the two bytes that can cause it.
const MAX_PROBLEMS: usize = 10_000;

/// The name of every object in a level, by id.
pub(crate) type Names = HashMap<Text, Text>;

/// A cursor in a manifest that collects problems.
pub struct Reader<'a> {
    file: Option<&'a str>,
    lines: LineFinder<'a>,
    path: Vec<Step>,
    entity: Option<Text>,
    names: Option<&'a Names>,
    /// `names` in a repeatable order, made for the first search.
    sorted_names: Vec<(&'a str, &'a str)>,
    id_searches: usize,
    /// Whether the cursor is in a field that has no effect, where exporters leave stale values.
    is_stale: bool,
    warnings: usize,
    errors: usize,
    /// With none, nothing is reported.
    problems: Option<&'a mut Vec<Problem>>,
}

impl<'a> Reader<'a> {
    /// With no `names`, references go unchecked.
    pub(crate) fn new(
        file: Option<&'a str>,
        text: &'a str,
        names: Option<&'a Names>,
        problems: impl Into<Option<&'a mut Vec<Problem>>>,
    ) -> Self {
        let problems = problems.into();
        Self {
            file,
            lines: LineFinder::new(text),
            path: Vec::new(),
            entity: None,
            names,
            sorted_names: Vec::new(),
            id_searches: 0,
            is_stale: false,
            warnings: 0,
            errors: 0,
            problems,
        }
    }

    /// One that reports nothing.
    pub(crate) fn silent() -> Self {
        Self::new(None, "", None, None)
    }

    /// Runs `read` on data that is in no file. Its first problem, however small, is the error.
    pub fn strictly<T>(read: impl FnOnce(&mut Reader) -> T) -> Result<T, Box<Problem>> {
        let mut problems = Vec::new();
        let result = read(&mut Reader::new(None, "", None, &mut problems));
        let Some(mut problem) = problems.into_iter().next() else { return Ok(result) };
        // This hint tells of the value that stands in, and here none does.
        problem.hint.take_if(|_| problem.code == "out-of-range");
        Err(Box::new(Problem { severity: Severity::Error, path: None, ..problem }))
    }

    /// Records a problem at the cursor.
    pub fn report(&mut self, mut problem: Problem) {
        let Some(problems) = &mut self.problems else { return };
        let count = match problem.severity {
            Severity::Warning if self.is_stale => return,
            Severity::Warning => &mut self.warnings,
            Severity::Error => &mut self.errors,
        };
        *count += 1;
        if *count == MAX_PROBLEMS + 1 {
            let message =
                format!("there are over {MAX_PROBLEMS} {}s; the rest are not listed", problem.severity);
            problem = Problem { severity: problem.severity, ..Problem::error("too-many-problems", message) };
        } else if *count > MAX_PROBLEMS {
            return;
        }
        problem.file = self.file.map(str::to_owned);
        problem.line = self.file.map(|_| self.lines.line_of(&self.path));
        problem.path = (!self.path.is_empty()).then(|| path_to_string(&self.path));
        problem.entity = self.entity.as_deref().map(excerpt);
        problems.push(problem);
    }

    /// Runs `read` with the cursor under `key`.
    pub fn at_key<T>(&mut self, key: impl Into<Text>, read: impl FnOnce(&mut Self) -> T) -> T {
        self.at(Step::Key(key.into()), read)
    }

    /// Runs `read` with the cursor at an item of a list.
    pub fn at_index<T>(&mut self, index: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        self.at(Step::Index(index), read)
    }

    /// Runs `read` with the cursor at the row of the object called `name`.
    pub fn at_row<T>(&mut self, row: usize, name: Option<&Text>, read: impl FnOnce(&mut Self) -> T) -> T {
        self.entity = name.cloned();
        let result = self.at_key("entities", |reader| reader.at_index(row, read));
        self.entity = None;
        result
    }

    fn at<T>(&mut self, step: Step, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = read(self);
        self.path.pop();
        result
    }
}
