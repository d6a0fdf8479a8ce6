//! Reads a TOML file's tables, and reports what does not fit at its line.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::problem::excerpt;
use crate::{Data, Problem, Text, did_you_mean, text};

/// The newest version of these files that this build reads.
const FORMAT: i64 = 1;
/// Each report finds its line anew, so a flood of them would take long.
const MAX_REPORTS: usize = 1000;

/// A settings file, and the problems found in it.
pub(crate) struct Sheet<'a> {
    pub(super) file: &'a str,
    pub(super) text: &'a str,
    pub(super) problems: &'a mut Vec<Problem>,
}

/// One key, with its value.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    offset: usize,
}

pub(super) fn parse<'a>(file: &str, text: &'a str) -> Result<DeTable<'a>, Box<Problem>> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let line = text::line_at(text, error.span().map_or(0, |span| span.start));
        let hint =
            error.message().contains("escape").then(|| "write a path with / in place of \\".to_owned());
        Box::new(
            Problem::error("bad-toml", error.message().trim())
                .with_hint(hint)
                .in_file(file)
                .at_line(line, text),
        )
    })
}

/// In the order of the file.
pub(super) fn entries<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::from_iter(table.iter().map(|(key, value)| Entry {
        key: key.get_ref(),
        value,
        offset: key.span().start,
    }));
    entries.sort_by_key(|entry| entry.offset);
    entries
}

impl Entry<'_> {
    pub(super) fn data(self) -> Data {
        to_data(self.value.get_ref())
    }
}

fn to_data(value: &DeValue) -> Data {
    match value {
        DeValue::String(text) => Data::Text((**text).into()),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).map_or(Data::Nil, Data::Int)
        }
        DeValue::Float(number) => {
            number.as_str().parse().ok().filter(|it: &f64| it.is_finite()).map_or(Data::Nil, Data::Float)
        }
        DeValue::Boolean(value) => Data::Bool(*value),
        DeValue::Datetime(_) => Data::Nil,
        DeValue::Array(items) => Data::List(items.iter().map(|item| to_data(item.get_ref())).collect()),
        DeValue::Table(table) => {
            Data::record(entries(table).into_iter().map(|entry| (entry.key, entry.data())))
        }
    }
}

impl Sheet<'_> {
    pub(super) fn line(&self, entry: Entry) -> u32 {
        text::line_at(self.text, entry.offset)
    }

    pub(super) fn place(&self, entry: Entry, problem: Problem) -> Problem {
        problem.in_file(self.file).at_line(self.line(entry), self.text)
    }

    pub(crate) fn report(&mut self, entry: Entry, problem: Problem) {
        if self.problems.len() < MAX_REPORTS {
            return self.problems.push(self.place(entry, problem));
        }
        // One warning and one error stand for the rest, so that a mod with an error is still refused.
        let mut rest = Problem::error("too-many-problems", "this file has more problems than are listed");
        (rest.severity, rest.file) = (problem.severity, Some(self.file.to_owned()));
        if !self.problems.iter().rev().take(2).any(|known| *known == rest) {
            self.problems.push(rest);
        }
    }

    /// A file of a newer `format` is not read any further.
    pub(super) fn check_format(&mut self, entry: Entry) -> Result<(), Box<Problem>> {
        match entry.data() {
            Data::Int(1..=FORMAT) => {}
            Data::Int(newer) if newer > FORMAT => {
                let message = format!("this file has format {newer}, and this player reads up to {FORMAT}");
                let problem =
                    Problem::error("unknown-version", message).with_hint("update Moonlet".to_owned());
                return Err(Box::new(self.place(entry, problem)));
            }
            _ => self.wrong_type(entry, &format!("the number {FORMAT}")),
        }
        Ok(())
    }

    /// The first `most` of an entry's items, with a warning if it has more.
    pub(super) fn at_most<T>(&mut self, most: usize, entry: Entry, mut items: Vec<T>) -> Vec<T> {
        if items.len() > most {
            let message =
                format!("`{}` has {} entries, and only the first {most} count", entry.key, items.len());
            self.report(entry, Problem::warning("limit", message));
            items.truncate(most);
        }
        items
    }

    pub(super) fn wrong_type(&mut self, entry: Entry, expected: &str) {
        let found = excerpt(self.text.get(entry.value.span()).unwrap_or_default());
        self.report(
            entry,
            Problem::error("wrong-type", format!("`{}` must be {expected}, not {found}", entry.key)),
        );
    }

    pub(crate) fn unknown<'k>(&mut self, entry: Entry, known: impl IntoIterator<Item = &'k str>) {
        let problem = Problem::warning("unknown-field", format!("there is no setting \"{}\"", entry.key));
        self.report(entry, problem.with_hint(did_you_mean(entry.key, known)));
    }

    pub(super) fn text(&mut self, entry: Entry) -> Option<Text> {
        let text = entry.value.get_ref().as_str().map(Text::from);
        text.or_else(|| {
            self.wrong_type(entry, "text in quotes");
            None
        })
    }

    pub(crate) fn texts(&mut self, entry: Entry) -> Vec<Text> {
        let texts = if let Data::List(items) = entry.data() {
            items.iter().map(|it| it.as_text().cloned()).collect()
        } else {
            None
        };
        texts.unwrap_or_else(|| {
            self.wrong_type(entry, "a list of texts in quotes");
            Vec::new()
        })
    }

    pub(crate) fn table<'e>(&mut self, entry: Entry<'e>) -> Vec<Entry<'e>> {
        if let DeValue::Table(table) = entry.value.get_ref() {
            return entries(table);
        }
        self.wrong_type(entry, &format!("a table, as in [{}]", entry.key));
        Vec::new()
    }
}
