//! Values as an editor shows them: a line each, and their parts when it asks. Looking runs no script.

use std::rc::Rc;

use moonlet_sim::{Handle, PackageId, Simulation, Value};

use super::Debugger;
use crate::declaration::{Kind, display, shortened};
use crate::source::Language;

const MAX_PARTS: usize = 1000;
const PARTS_IN_A_LINE: usize = 8;
const MAX_CHARACTERS: usize = 1000;

/// A value of either language.
#[derive(Clone)]
pub(crate) enum Inspected {
    Value(Value),
    /// A Lua table, which may hold itself. A behavior's comes with its handle.
    Table(Rc<dyn Contents>, Option<Value>),
    /// What cannot be copied, in words.
    Opaque(String),
    Group(Vec<(String, Inspected)>),
}

/// A table that is read when it is opened.
pub(crate) trait Contents {
    /// At most so many keys, each with its value.
    fn entries(&self, most: usize) -> Vec<(Inspected, Inspected)>;
}

/// A named value.
#[derive(Clone)]
pub struct Variable {
    /// What its owner calls it.
    pub name: String,
    /// The value, in one line.
    pub summary: String,
    /// The expression that reaches it from its frame, if one does.
    pub path: Option<String>,
    value: Inspected,
    language: Language,
}

impl Variable {
    pub(super) fn new(
        debugger: &Debugger,
        name: &str,
        path: Option<String>,
        value: Inspected,
        language: Language,
    ) -> Self {
        let summary = debugger.simulation.upgrade().map(|it| Viewer(&it, language).summary(&value));
        Self { name: name.to_owned(), summary: summary.unwrap_or_default(), path, value, language }
    }

    /// Whether there may be anything in it.
    pub fn has_parts(&self) -> bool {
        match &self.value {
            Inspected::Value(Value::Reference(handle)) => Kind::pack(handle).is_some(),
            Inspected::Value(Value::List(_) | Value::Table(_))
            | Inspected::Table(..)
            | Inspected::Group(_) => true,
            Inspected::Value(_) | Inspected::Opaque(_) => false,
        }
    }

    /// The first thousand of its items, fields or properties.
    pub fn parts(&self, debugger: &Debugger) -> Vec<Self> {
        let Some(simulation) = debugger.simulation.upgrade() else { return Vec::new() };
        let viewer = Viewer(&simulation, self.language);
        let part = |(key, value): (Inspected, Inspected)| {
            let (name, is_name) = viewer.key(&key);
            let is_literal = matches!(key, Inspected::Value(Value::Int(_) | Value::Bool(_) | Value::Text(_)));
            let path =
                self.path.as_ref().filter(|_| is_literal).map(|owner| {
                    format!("{owner}{}{name}", if is_name && !owner.is_empty() { "." } else { "" })
                });
            Self::new(debugger, &name, path, value, self.language)
        };
        let mut parts = viewer.entries(&self.value, MAX_PARTS);
        if let Inspected::Value(Value::Reference(handle)) = &self.value {
            parts = debugger.aside(|| members(debugger, &simulation, handle));
        }
        parts.into_iter().map(part).collect()
    }

    pub(super) fn is_true(&self) -> bool {
        !matches!(self.value, Inspected::Value(Value::Nil | Value::Bool(false)))
    }

    /// As `print` would have it.
    pub(super) fn in_message(self) -> String {
        if let Inspected::Value(Value::Text(text)) = self.value {
            shortened(&text, MAX_CHARACTERS)
        } else {
            self.summary
        }
    }
}

/// A handle's properties, and then an entity's behaviors or a behavior's variables.
fn members(debugger: &Debugger, simulation: &Simulation, handle: &Handle) -> Vec<(Inspected, Inspected)> {
    let Some((kind, _)) = Kind::pack(handle) else { return Vec::new() };
    let (scripts, properties) = (simulation.scripts(), &debugger.library.api.class(kind).properties);
    let own = scripts.names(handle).unwrap_or_default();
    let names = properties.iter().map(|property| property.getter.name.as_str().into()).chain(own);
    let member = |name: moonlet_level::Text| {
        let value = scripts.get(PackageId::GAME, handle, &name).ok();
        let value = value.filter(|value| kind != Kind::Entity || !value.is_nil())?;
        Some((Inspected::Value(Value::Text(name)), Inspected::Value(value)))
    };
    let behaviors =
        if let Handle::Entity(entity) = handle { simulation.behaviors_of(*entity) } else { Vec::new() };
    let behavior = |id| {
        let script = Inspected::Opaque(simulation.script_of(id)?.name.to_string());
        Some((script, Inspected::Value(Value::Reference(Handle::Behavior(id)))))
    };
    names.filter_map(member).chain(behaviors.into_iter().filter_map(behavior)).take(MAX_PARTS).collect()
}

/// Words values as a language writes them.
struct Viewer<'a>(&'a Simulation, Language);

impl Viewer<'_> {
    fn entries(&self, owner: &Inspected, most: usize) -> Vec<(Inspected, Inspected)> {
        let copy = |value: &Value| Inspected::Value(value.clone());
        match owner {
            Inspected::Value(Value::List(items)) => (i64::from(self.1 == Language::Lua)..)
                .zip(items.iter().take(most))
                .map(|(index, item)| (copy(&Value::Int(index)), copy(item)))
                .collect(),
            Inspected::Value(Value::Table(entries)) => {
                entries.iter().take(most).map(|(key, item)| (copy(key), copy(item))).collect()
            }
            Inspected::Table(table, _) => {
                let mut entries = table.entries(most);
                entries.sort_by_cached_key(|(key, _)| match key {
                    Inspected::Value(Value::Int(index)) => Ok(*index),
                    other => Err(self.brief(other)),
                });
                entries
            }
            Inspected::Group(all) => all
                .iter()
                .map(|(name, value)| (copy(&Value::Text(name.as_str().into())), value.clone()))
                .collect(),
            Inspected::Value(_) | Inspected::Opaque(_) => Vec::new(),
        }
    }

    /// A key as it is written after its table, and whether that takes a dot.
    fn key(&self, key: &Inspected) -> (String, bool) {
        let is_name = |text: &str| {
            text.starts_with(|first: char| !first.is_ascii_digit())
                && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        match key {
            Inspected::Value(Value::Text(text)) if is_name(text) => (shortened(text, MAX_CHARACTERS), true),
            other => (format!("[{}]", self.brief(other)), false),
        }
    }

    fn summary(&self, value: &Inspected) -> String {
        let brief = self.brief(value);
        let is_table =
            matches!(value, Inspected::Value(Value::List(_) | Value::Table(_)) | Inspected::Table(_, None));
        let Some((open, close)) = brief.split_once('…').filter(|_| is_table) else { return brief };
        let word = |((key, item), index): (&(Inspected, Inspected), i64)| match key {
            Inspected::Value(Value::Int(own)) if *own == index => self.brief(item),
            _ => format!("{}{} {}", self.key(key).0, self.either(" =", ":"), self.brief(item)),
        };
        let entries = self.entries(value, PARTS_IN_A_LINE + 1);
        let mut words = Vec::from_iter(entries.iter().zip(i64::from(self.1 == Language::Lua)..).map(word));
        words.iter_mut().skip(PARTS_IN_A_LINE).for_each(|more| "…".clone_into(more));
        format!("{open}{}{close}", shortened(&words.join(", "), MAX_CHARACTERS))
    }

    /// With no look inside.
    fn brief(&self, value: &Inspected) -> String {
        match value {
            Inspected::Value(Value::Nil) => self.either("nil", "()"),
            Inspected::Value(Value::Float(number)) if self.1 == Language::Rhai => format!("{number:?}"),
            Inspected::Value(Value::Text(text)) => format!("{:?}", shortened(text, MAX_CHARACTERS)),
            Inspected::Value(Value::List(_)) => self.either("{…}", "[…]"),
            Inspected::Value(Value::Table(_)) | Inspected::Table(_, None) => self.either("{…}", "#{…}"),
            Inspected::Value(value) | Inspected::Table(_, Some(value)) => display(self.0, value),
            Inspected::Opaque(words) => words.clone(),
            Inspected::Group(_) => String::new(),
        }
    }

    fn either(&self, lua: &str, rhai: &str) -> String {
        if self.1 == Language::Lua { lua } else { rhai }.to_owned()
    }
}
