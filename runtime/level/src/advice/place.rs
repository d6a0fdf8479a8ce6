//! A checked value together with where, and how, it was written.

use crate::json::Step;
use crate::{Component, Data, LevelEntity, Problem, Reader, Text};

pub(super) struct Place<'a> {
    /// With defaults filled in.
    pub(super) value: &'a Data,
    /// What the file has here, if anything.
    pub(super) written: Option<&'a Data>,
    /// Whether loading has reported this value, or one around it, and put another in its stead.
    pub(super) is_refused: bool,
    /// The index and the name of the row that `steps` start from.
    row: Option<(usize, &'a Text)>,
    steps: Vec<Step>,
}

impl<'a> Place<'a> {
    pub(super) fn root(value: &'a Data, written: &'a Data) -> Self {
        Self { value, written: Some(written), is_refused: false, row: None, steps: Vec::new() }
    }

    pub(super) fn row(index: usize, entity: &'a LevelEntity, written: &'a Data) -> Self {
        Self { row: Some((index, &entity.name)), ..Self::root(&entity.blocks, written) }
    }

    /// One of this row's components, unless a custom property made it.
    pub(super) fn component(&self, component: &'a Component) -> Option<Self> {
        let index = component.place?;
        let written = self.written?.get("components")?.items().get(index);
        let steps = vec![Step::Key("components".into()), Step::Index(index)];
        Some(Self { value: &component.fields, written, is_refused: false, row: self.row, steps })
    }

    pub(super) fn at(&self, key: &str) -> Self {
        self.at_either(key, None)
    }

    /// A field that older files write under another key.
    pub(super) fn at_either(&self, key: &str, former_key: Option<&str>) -> Self {
        let written = |key| self.written?.get(key);
        let written_key = former_key.filter(|former| written(key).is_none() && written(former).is_some());
        let written_key = written_key.unwrap_or(key);
        self.below(Step::Key(written_key.into()), self.value.get(key), written(written_key))
    }

    /// The place of a key that is not one of the checked fields.
    pub(super) fn at_unchecked(&self, key: &Text) -> Self {
        self.below(Step::Key(key.clone()), None, None)
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Self> {
        let written = self.written.map_or(&[][..], Data::items);
        let item = move |(index, item)| self.below(Step::Index(index), Some(item), written.get(index));
        self.value.items().iter().enumerate().map(item)
    }

    /// The items that are objects. Loading has reported any other.
    pub(super) fn rows(&self) -> impl Iterator<Item = Self> {
        self.items().filter(Self::is_object)
    }

    pub(super) fn is_object(&self) -> bool {
        matches!(self.value, Data::Table(_))
    }

    /// Anything but text is blank.
    pub(super) fn as_text(&self) -> &'a str {
        self.value.as_text().map_or("", |text| text)
    }

    pub(super) fn text(&self, key: &str) -> &'a str {
        self.value.text_at(key)
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        self.value.flag_at(key) == Some(true)
    }

    pub(super) fn number(&self, key: &str) -> f64 {
        self.value.number_at(key).unwrap_or_default()
    }

    pub(super) fn report(&self, reader: &mut Reader, problem: Problem) {
        let report = |reader: &mut Reader| report_below(reader, &self.steps, problem);
        match self.row {
            Some((index, name)) => reader.at_row(index, Some(name), report),
            None => report(reader),
        }
    }

    fn below(&self, step: Step, value: Option<&'a Data>, written: Option<&'a Data>) -> Self {
        let value = value.unwrap_or(&Data::Nil);
        let is_refused = self.is_refused || written.is_some_and(|written| is_stand_in(value, written));
        let steps = self.steps.iter().cloned().chain([step]).collect();
        Self { value, written, is_refused, row: self.row, steps }
    }
}

fn is_stand_in(value: &Data, written: &Data) -> bool {
    match (value, written) {
        // A blank id is a way to write "none".
        (Data::Nil, Data::Text(id)) => !id.is_empty(),
        (Data::Nil | Data::Bool(_) | Data::Text(_), _) => value != written,
        (Data::Int(_) | Data::Float(_), _) => !value.is_like(written),
        (Data::List(_), _) => !matches!(written, Data::List(_)),
        _ => false,
    }
}

fn report_below(reader: &mut Reader, steps: &[Step], problem: Problem) {
    match steps {
        [] => reader.report(problem),
        [Step::Key(key), rest @ ..] => reader.at_key(key.clone(), |it| report_below(it, rest, problem)),
        [Step::Index(index), rest @ ..] => reader.at_index(*index, |it| report_below(it, rest, problem)),
    }
}
