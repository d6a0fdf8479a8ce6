//! What has been said lately, kept for the screen.

use std::collections::VecDeque;

use moonlet_level::{Problem, Severity};
use moonlet_view::{Row, Tone};

const MAX_LINES: usize = 1000;
const MAX_LINE_CHARACTERS: usize = 1000;
const MAX_ERRORS: usize = 100;

/// The lists have the oldest first, and stay small whatever scripts say.
#[derive(Default)]
pub(crate) struct Journal {
    pub(crate) lines: VecDeque<Row>,
    /// Those that have been neither mended nor dismissed.
    pub(crate) errors: VecDeque<ShownError>,
    /// For an editor: the errors and warnings that have not been mended.
    pub(crate) standing: Vec<Problem>,
}

#[derive(PartialEq)]
pub(crate) struct ShownError {
    file: Option<String>,
    /// As the terminal has it.
    pub(crate) lines: Vec<String>,
}

impl ShownError {
    fn of(problem: &Problem) -> Self {
        let lines = problem.to_string().lines().take(MAX_LINES / 10).map(shortened).collect();
        Self { file: problem.file.clone(), lines }
    }
}

impl Journal {
    pub(crate) fn write(&mut self, tone: Tone, text: &str) {
        let last_lines: Vec<&str> = text.rsplit('\n').take(MAX_LINES).collect();
        for line in last_lines.into_iter().rev() {
            if self.lines.len() == MAX_LINES {
                self.lines.pop_front();
            }
            self.lines.push_back(Row::new(tone, shortened(line)));
        }
    }

    pub(crate) fn record(&mut self, problem: &Problem) {
        self.standing.retain(|known| known != problem);
        if self.standing.len() == MAX_ERRORS {
            // Errors matter more, so a flood of warnings pushes none out.
            self.standing
                .remove(self.standing.iter().position(|it| it.severity == Severity::Warning).unwrap_or(0));
        }
        self.standing.push(problem.clone());
        let text = problem.to_string();
        if problem.severity == Severity::Warning {
            return self.write(Tone::Warning, &text);
        }
        self.write(Tone::Error, &text);
        let error = ShownError::of(problem);
        self.errors.retain(|known| *known != error);
        if self.errors.len() == MAX_ERRORS {
            self.errors.pop_front();
        }
        self.errors.push_back(error);
    }

    pub(crate) fn withdraw(&mut self, problem: &Problem) {
        let error = ShownError::of(problem);
        self.errors.retain(|known| *known != error);
        self.standing.retain(|known| known != problem);
    }

    pub(crate) fn forget_errors_of(&mut self, file: &str) {
        self.errors.retain(|error| error.file.as_deref() != Some(file));
        self.standing.retain(|problem| problem.file.as_deref() != Some(file));
    }
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_kept_once_until_its_file_is_read_again() {
        let mut journal = Journal::default();
        for file in ["a.lua", "b.lua", "a.lua"] {
            journal.record(&Problem::error("script-error", "boom").in_file(file));
        }
        assert_eq!(journal.errors.len(), 2);
        journal.forget_errors_of("a.lua");
        assert_eq!(journal.errors.len(), 1);
        assert_eq!(journal.errors[0].lines, ["error[script-error]: b.lua: boom"]);
    }
}
