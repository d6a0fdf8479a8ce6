//! The scopes and the findings of a walk through one file, in either language.

use std::collections::{BTreeSet, HashMap};

use moonlet_level::{Problem, did_you_mean};

use super::built_in::{LUA_GLOBALS, LUA_LIBRARIES};
use super::known::Known;
use crate::declaration::{Api, Style};
use crate::source::Language;

/// Of errors, and of warnings. Each suspect costs a search for the nearest name, and nobody reads more.
const MAX_SUSPECTS: usize = 100;

/// Names that come by habit from elsewhere, with the way that works here.
const HABITS: [(Language, &str, &str); 6] = [
    (Language::Lua, "this", "Lua writes this as self"),
    (Language::Lua, "self", "only a function that is declared with a colon has self: function Door:Open()"),
    (Language::Lua, "os", "there is no `os`, so that every run is the same: use time.elapsed"),
    (Language::Lua, "io", "scripts cannot reach files"),
    (Language::Rhai, "self", "Rhai writes self as this"),
    (Language::Rhai, "require", "Rhai writes it as: import \"name\" as name;"),
];

/// What is done with a name. Only a plain read can put up with nil.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Read,
    /// Indexed, called as a value, or computed with.
    Need,
    /// Called as a method.
    Call,
    Write,
}

/// What holds for the whole file, wherever in it that shows.
#[derive(Default)]
pub(super) struct Facts {
    /// Whether it has a hook or an exposed variable.
    pub(super) is_behavior: bool,
    /// Whether its methods may come from another table, or serve other objects.
    pub(super) has_metatables: bool,
    /// The variables and methods that it gives its behavior.
    pub(super) own_members: BTreeSet<String>,
    /// The globals that it assigns.
    pub(super) globals: BTreeSet<String>,
    /// The globals that it tests for, so that their uses may never be reached.
    pub(super) tested: BTreeSet<String>,
    /// Its Rhai functions, which are methods of every value.
    pub(super) functions: BTreeSet<String>,
    /// The numbers of the locals that are assigned after their declaration.
    reassigned: BTreeSet<usize>,
}

pub(super) struct Finder<'a> {
    pub(super) api: &'a Api,
    pub(super) language: Language,
    pub(super) is_module: bool,
    pub(super) facts: Facts,
    /// By name, innermost last: each local's number and what it holds.
    locals: HashMap<String, Vec<(usize, Known)>>,
    /// The names in scope, in the order of their declarations.
    in_scope: Vec<String>,
    declarations: usize,
    /// How many warnings and errors were looked into, kept or not.
    suspects: [usize; 2],
    /// There is no list while the facts are being gathered.
    findings: Option<Vec<(Problem, u32)>>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(api: &'a Api, language: Language, is_module: bool) -> Self {
        let (facts, locals, in_scope, suspects) = Default::default();
        Self { api, language, is_module, facts, locals, in_scope, declarations: 0, suspects, findings: None }
    }

    /// Ends the walk that gathers facts. A second one, in the same order, then judges by them.
    pub(super) fn begin_judging(&mut self) {
        self.close_scope(0);
        self.declarations = 0;
        self.findings = Some(Vec::new());
    }

    pub(super) fn finish(self) -> Vec<(Problem, u32)> {
        let mut findings = self.findings.unwrap_or_default();
        findings.sort_by_key(|&(_, line)| line);
        findings
    }

    pub(super) fn is_behavior(&self) -> bool {
        self.facts.is_behavior && !self.is_module
    }

    /// Gives what [`close_scope`](Self::close_scope) takes.
    pub(super) fn open_scope(&self) -> usize {
        self.in_scope.len()
    }

    pub(super) fn close_scope(&mut self, start: usize) {
        for name in self.in_scope.drain(start..) {
            self.locals.get_mut(&name).and_then(Vec::pop);
        }
    }

    pub(super) fn declare(&mut self, name: &str, known: Known) {
        self.declarations += 1;
        let known = if self.facts.reassigned.contains(&self.declarations) { Known::Nothing } else { known };
        self.locals.entry(name.to_owned()).or_default().push((self.declarations, known));
        self.in_scope.push(name.to_owned());
    }

    pub(super) fn local(&self, name: &str) -> Option<&(usize, Known)> {
        self.locals.get(name)?.last()
    }

    /// Notes a use of a variable, and reports it if there is none of that name.
    pub(super) fn variable(&mut self, name: &str, usage: Usage, line: u32) -> Known {
        let is_lua = self.language == Language::Lua;
        if let Some((number, known)) = self.local(name).cloned() {
            self.facts.reassigned.extend((usage == Usage::Write).then_some(number));
            return known;
        }
        if is_lua && usage == Usage::Write {
            self.facts.globals.insert(name.to_owned());
        }
        if self.facts.globals.contains(name) || is_lua && LUA_GLOBALS.contains(&name) {
            return Known::Nothing;
        }
        let library = || LUA_LIBRARIES.get_key_value(name).map(|(name, _)| Known::LuaLibrary(name));
        let known = Known::global(self.api, name).or_else(|| is_lua.then(library)?);
        if known.is_none() {
            let is_certain = (!is_lua || usage != Usage::Read) && !self.facts.tested.contains(name);
            self.report(line, is_certain, |finder| Some(finder.unknown_variable(name)));
        }
        known.unwrap_or_default()
    }

    /// Keeps a finding: an error if the line is certain to fail when it is reached, and else a warning.
    pub(super) fn report(
        &mut self,
        line: u32,
        is_certain: bool,
        make: impl FnOnce(&Self) -> Option<Problem>,
    ) {
        let suspects = &mut self.suspects[usize::from(is_certain)];
        if self.findings.is_none() || *suspects == MAX_SUSPECTS {
            return;
        }
        *suspects += 1;
        let (Some(problem), Some(findings)) = (make(self), &mut self.findings) else { return };
        let problem = if is_certain { problem } else { problem.into_warning() };
        match findings.iter_mut().find(|(other, at)| *at == line && other.message == problem.message) {
            Some((other, _)) => other.severity = other.severity.max(problem.severity),
            None => findings.push((problem, line)),
        }
    }

    pub(super) fn habit(&self, name: &str) -> Option<String> {
        HABITS
            .iter()
            .find(|habit| (habit.0, habit.1) == (self.language, name))
            .map(|habit| habit.2.to_owned())
    }

    fn unknown_variable(&self, name: &str) -> Problem {
        let kinds =
            self.api.classes.iter().map(|class| class.kind).filter(|kind| kind.style() != Style::Handle);
        let own = self.in_scope.iter().rev().chain(&self.facts.globals).map(String::as_str);
        let mut names: Vec<&str> = own.chain(kinds.map(|kind| kind.name())).collect();
        let receiver = match self.language {
            Language::Lua => {
                names.extend(LUA_GLOBALS.iter().chain(LUA_LIBRARIES.keys()));
                "self"
            }
            Language::Rhai => "this",
        };
        let is_member = self.is_behavior() && (name == "entity" || self.facts.own_members.contains(name));
        let member = is_member.then(|| format!("it belongs to each instance: write {receiver}.{name}"));
        let hint = self.habit(name).or(member).or_else(|| did_you_mean(name, names));
        Problem::error("unknown-global", format!("there is no variable \"{name}\"")).with_hint(hint)
    }
}
