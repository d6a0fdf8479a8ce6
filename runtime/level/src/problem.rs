//! The one record behind every warning and error, wherever it is shown.

use std::fmt;

use serde::Serialize;

/// The most characters of a source line that a report quotes.
const EXCERPT_WIDTH: usize = 160;

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth a look, but the exit status stays 0.
    Warning,
    /// Something that the author asked for did not happen.
    Error,
}

/// Something wrong with a project, and where to mend it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Warning or error.
    pub severity: Severity,
    /// A stable name for this kind of problem.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// The file, relative to its package.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: Option<u32>,
    /// The place in a JSON file, such as `entities[2].components[0]`.
    pub path: Option<String>,
    /// The package that the script belongs to.
    #[serde(rename = "mod")]
    pub package: Option<String>,
    /// The name of the object concerned.
    pub entity: Option<String>,
    /// The hook or method that was running.
    pub hook: Option<String>,
    /// What was probably meant.
    pub hint: Option<String>,
    /// The text of the line.
    pub source: Option<String>,
    /// The lines that led to this one, as `file:line`, innermost first.
    pub callers: Vec<String>,
}

impl Problem {
    /// An error with no place yet.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            file: None,
            line: None,
            path: None,
            package: None,
            entity: None,
            hook: None,
            hint: None,
            source: None,
            callers: Vec::new(),
        }
    }

    /// A warning with no place yet.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::error(code, message).into_warning()
    }

    /// The same problem, for a caller that can do without what failed.
    pub fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    /// Names the file.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file = Some(file.to_string());
        self
    }

    /// Names the line, and quotes it from the file's `text`.
    pub fn at_line(mut self, line: u32, text: &str) -> Self {
        self.line = Some(line);
        self.source = line
            .checked_sub(1)
            .and_then(|index| text.lines().nth(index as usize))
            .map(str::trim)
            .filter(|source| !source.is_empty())
            .map(excerpt);
        self
    }

    /// Names the place in a JSON file.
    pub fn at_path(mut self, path: impl Into<String>) -> Self {
        self.path = Some(path.into());
        self
    }

    /// Says what was probably meant, if that is known.
    pub fn with_hint(mut self, hint: impl Into<Option<String>>) -> Self {
        self.hint = hint.into().or(self.hint);
        self
    }
}

/// The start of a text that may be of any length.
pub(crate) fn excerpt(line: &str) -> String {
    match line.char_indices().nth(EXCERPT_WIDTH) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

impl std::error::Error for Problem {}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}[{}]: ", self.severity, self.code)?;
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{}:{line}: ", Printable(file))?,
            (Some(file), None) => write!(out, "{}: ", Printable(file))?,
            (None, _) => {}
        }
        write!(out, "{}", Printable(&self.message))?;
        if let (Some(line), Some(source)) = (self.line, &self.source) {
            write!(out, "\n{line:>6} | {}", Printable(source))?;
        }
        for caller in &self.callers {
            write!(out, "\n       called from {}", Printable(caller))?;
        }
        let places = [
            self.hook.as_ref().map(|hook| format!("in {hook}")),
            self.entity.as_ref().map(|name| format!("on \"{name}\"")),
            self.package.as_ref().map(|name| format!("from mod \"{name}\"")),
            self.path.as_ref().map(|path| format!("at {path}")),
        ];
        let places: Vec<String> = places.into_iter().flatten().collect();
        if !places.is_empty() {
            write!(out, "\n       {}", Printable(&places.join(", ")))?;
        }
        match &self.hint {
            Some(hint) => write!(out, "\n       hint: {}", Printable(hint)),
            None => Ok(()),
        }
    }
}

/// Users' text, which must neither steer the terminal nor pass for a report of its own.
struct Printable<'a>(&'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\n' => out.write_str("\n       "),
            '\t' => out.write_str(" "),
            control if control.is_control() => write!(out, "{}", control.escape_default()),
            plain => write!(out, "{plain}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_the_place_the_line_and_the_hint() {
        let mut problem = Problem::error("script-error", "boom")
            .in_file("scripts/Door.lua")
            .at_line(2, "first\n    second\n")
            .with_hint("try less".to_owned());
        problem.hook = Some("OnStart".into());
        problem.entity = Some("Door\u{1b}[2J".into());
        assert_eq!(
            problem.to_string(),
            "error[script-error]: scripts/Door.lua:2: boom\n     2 | second\n       \
             in OnStart, on \"Door\\u{1b}[2J\"\n       hint: try less"
        );
    }
}
