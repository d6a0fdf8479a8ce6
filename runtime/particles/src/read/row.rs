//! Reads the values of a JSON object, with a default and a warning for each that is of the wrong kind.

use std::cell::RefCell;

use moonlet_level::{JsonFile, Problem};
use serde_json::Value;

use super::numbers;

const MAX_PROBLEMS: usize = 50;

/// The problems of one effect, each only once.
#[derive(Default)]
pub(super) struct Report(RefCell<Vec<Problem>>);

impl Report {
    pub fn add(&self, problem: Problem) {
        let mut problems = self.0.borrow_mut();
        let is_same = |known: &Problem| known.message == problem.message && known.path == problem.path;
        if problems.len() < MAX_PROBLEMS && !problems.iter().any(is_same) {
            problems.push(problem);
        }
    }

    pub fn finish(&self) -> Vec<Problem> {
        self.0.take()
    }
}

/// A value, and its place in a file. A component's fields have no file.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub value: &'a Value,
    pub report: &'a Report,
    pub file: Option<&'a JsonFile>,
    pub pointer: String,
}

impl<'a> Row<'a> {
    pub fn component(value: &'a Value, report: &'a Report) -> Self {
        Self { value, report, file: None, pointer: String::new() }
    }

    pub fn root(file: &'a JsonFile, report: &'a Report) -> Self {
        Self { file: Some(file), ..Self::component(&file.root, report) }
    }

    pub fn child(&self, key: &str) -> Self {
        Self { value: &self.value[key], pointer: format!("{}/{key}", self.pointer), ..*self }
    }

    pub fn item(&self, index: usize) -> Self {
        Self { value: &self.value[index], pointer: format!("{}/{index}", self.pointer), ..*self }
    }

    pub fn rows(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let list = self.child(key);
        let count = self.read(key, "a list", |value| value.as_array().map(Vec::len)).unwrap_or(0);
        (0..count).map(move |index| list.item(index))
    }

    pub fn capped_rows(&self, key: &str, most: usize) -> Vec<Self> {
        if self.rows(key).nth(most).is_some() {
            self.child(key).warn("bad-particles", format!("only the first {most} of \"{key}\" are used"));
        }
        self.rows(key).take(most).collect()
    }

    pub fn has(&self, key: &str) -> bool {
        !self.value[key].is_null()
    }

    pub fn text(&self, key: &str) -> &'a str {
        self.read(key, "text", Value::as_str).unwrap_or_default()
    }

    pub fn flag(&self, key: &str, default: bool) -> bool {
        self.read(key, "true or false", Value::as_bool).unwrap_or(default)
    }

    pub fn number(&self, key: &str, default: f32) -> f32 {
        self.optional(key).map_or(default, |[number]| number)
    }

    /// A number that picks one of several choices.
    pub fn code(&self, key: &str, default: i32) -> i32 {
        self.number(key, default as f32) as i32
    }

    pub fn optional<const WIDTH: usize>(&self, key: &str) -> Option<[f32; WIDTH]> {
        let kind = ["a number", "two numbers", "three numbers", "four numbers"][WIDTH - 1];
        self.read(key, kind, |value| numbers(value)?.try_into().ok())
    }

    /// Red, green, blue and an optional alpha.
    pub fn as_color(&self) -> Option<[f32; 4]> {
        let color = match numbers(self.value).as_deref() {
            Some(&[r, g, b]) => Some([r, g, b, 1.0]),
            other => other.and_then(|numbers| numbers.try_into().ok()),
        };
        if color.is_none() && !self.value.is_null() {
            self.warn("bad-value", "this is not a colour, so it is ignored");
        }
        color
    }

    pub fn warn(&self, code: &'static str, message: impl Into<String>) {
        let problem = Problem::warning(code, message);
        self.report.add(match self.file {
            Some(file) => file.place(&self.pointer, problem),
            None => problem,
        });
    }

    fn read<T>(&self, key: &str, kind: &str, convert: impl Fn(&'a Value) -> Option<T>) -> Option<T> {
        let result = convert(&self.value[key]);
        if result.is_none() && self.has(key) {
            self.child(key).warn("bad-value", format!("\"{key}\" is not {kind}, so it is ignored"));
        }
        result
    }
}
