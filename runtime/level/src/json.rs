//! Places in a JSON file: syntax errors, and the line that a path leads to.

use std::collections::HashMap;
use std::fmt::Write;

use serde_json::value::RawValue;

use crate::problem::excerpt;
use crate::{Problem, Text};

/// One step of a JSON path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Key(Text),
    Index(usize),
}

/// Writes a path as `entities[2].components[0].vars`.
pub(crate) fn path_to_string(path: &[Step]) -> String {
    let mut text = String::new();
    for step in path {
        // Writing to a string cannot fail.
        let _ = match step {
            Step::Key(key) if text.is_empty() => write!(text, "{}", excerpt(key)),
            Step::Key(key) => write!(text, ".{}", excerpt(key)),
            Step::Index(index) => write!(text, "[{index}]"),
        };
    }
    text
}

pub(crate) fn syntax_problem(error: &serde_json::Error, text: &str) -> Problem {
    let hint = if error.is_eof() { Some("the file is cut short; export it again".to_owned()) } else { None };
    Problem::error("bad-json", format!("this is not valid JSON: {error}"))
        .at_line(error.line().max(1) as u32, text)
        .with_hint(hint)
}

/// Finds lines after the fact, so that reading a sound file pays nothing for them.
pub(crate) struct LineFinder<'a> {
    text: &'a str,
    line_ends: Option<Vec<usize>>,
    /// The children of each container that a path has passed through, by its offset.
    children: HashMap<usize, HashMap<Step, &'a str>>,
}

impl<'a> LineFinder<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, line_ends: None, children: HashMap::new() }
    }

    /// The line of the value at `path`, or of the last part of the path that exists.
    pub(crate) fn line_of(&mut self, path: &[Step]) -> u32 {
        let text = self.text;
        let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let mut value = text;
        for step in path {
            match self.children.entry(offset_of(value)).or_insert_with(|| children_of(value)).get(step) {
                Some(child) => value = child,
                None => break,
            }
        }
        let line_ends =
            self.line_ends.get_or_insert_with(|| text.match_indices('\n').map(|(at, _)| at).collect());
        1 + line_ends.partition_point(|&end| end < offset_of(value)) as u32
    }
}

fn children_of(json: &str) -> HashMap<Step, &str> {
    match serde_json::from_str::<Vec<&RawValue>>(json) {
        Ok(items) => {
            items.into_iter().enumerate().map(|(index, item)| (Step::Index(index), item.get())).collect()
        }
        Err(_) => serde_json::from_str::<HashMap<Text, &RawValue>>(json)
            .unwrap_or_default()
            .into_iter()
            .map(|(key, value)| (Step::Key(key), value.get()))
            .collect(),
    }
}
