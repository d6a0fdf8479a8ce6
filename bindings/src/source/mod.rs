//! Scripts as files: finding them, and learning what can be learnt without running them.

mod catalog;
mod exposed;
mod hooks;
mod library;
mod literal;
mod names;
mod syntax;
mod tokens;
mod variable;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use moonlet_level::{Field, Problem, Text};
use moonlet_sim::{Handle, PackageId, Script, Value};

pub(crate) use self::catalog::ScriptFile;
pub use self::catalog::standard_scripts;
pub(crate) use self::library::Library;
pub(crate) use self::syntax::{check_console_line, lua_compiler, rhai_parser};
use self::tokens::Token;
pub(crate) use self::variable::{Variable, convert, kind_name};
use crate::declaration::Api;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Language {
    Lua,
    Rhai,
}

impl Language {
    /// The language of a script file, and its path without the extension.
    pub(crate) fn of(path: &str) -> Option<(Self, &str)> {
        match path.rsplit_once('.')? {
            (name, "lua" | "luau") => Some((Self::Lua, name)),
            (name, "rhai") => Some((Self::Rhai, name)),
            _ => None,
        }
    }
}

/// A script file whose syntax is sound.
pub(crate) struct Source {
    pub(crate) script: Rc<Script>,
    pub(crate) language: Language,
    pub(crate) text: String,
    pub(crate) variables: Vec<Variable>,
    /// The modules that it names in so many words, each with its line.
    pub(crate) imports: Vec<(String, u32)>,
    /// Whether it is Lua that plainly returns nothing.
    pub(crate) lacks_return: bool,
    /// Only told if it is used as a behavior: a module may call its functions what it likes.
    hook_warnings: Cell<Vec<Problem>>,
}

impl Source {
    /// Gives nothing if the syntax is broken.
    pub(crate) fn analyze(
        api: &Api,
        ScriptFile { package, path, file, is_replacement, .. }: &ScriptFile,
        text: String,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let (language, name) = Language::of(path.below("scripts").unwrap_or(path.as_str()))?;
        // Lua skips a first line such as `#!/usr/bin/lua`, and Luau does not.
        let text =
            if language == Language::Lua && text.starts_with("#!") { format!("--{text}") } else { text };
        let place = |(problem, line): (Problem, u32)| problem.in_file(file).at_line(line, &text);
        if let Err(error) = syntax::check(language, &text) {
            problems.push(place(*error));
            return None;
        }
        let tokens = tokens::read(language, &text);
        let (variables, faults) = exposed::read(api, language, &tokens);
        problems.extend(faults.into_iter().map(place));
        let templates = variables.iter().filter(|variable| variable.is_spawn_template);
        let script = Script {
            package: *package,
            path: path.clone(),
            file: file.clone(),
            is_replacement: *is_replacement,
            name: name.into(),
            variables: variables.iter().map(|variable| variable.field.clone()).collect(),
            input_map: tokens::input_map(&tokens).map(Into::into),
            spawn_templates: templates.map(|variable| variable.field.name.clone()).collect(),
        };
        let hook_warnings = Cell::new(hooks::check(language, &tokens).into_iter().map(place).collect());
        Some(Self {
            script: Rc::new(script),
            language,
            imports: tokens::imports(&tokens),
            lacks_return: language == Language::Lua && tokens::lack_return(&tokens),
            hook_warnings,
            variables,
            text,
        })
    }

    /// Whether a VM that asks for this module by `name` gets a proxy, and not the module itself.
    pub(crate) fn is_export(&self, name: &str, asker: PackageId, language: Language) -> bool {
        name.starts_with('@')
            && self.script.package.is_mod()
            && (self.script.package, self.language) != (asker, language)
    }

    /// A declared default has the declared type, where the script may have written `1` for `1.0`.
    pub(crate) fn declared_defaults(&self) -> impl Iterator<Item = (Text, Value)> {
        let fields = self.script.variables.iter().filter(|field| !field.default.is_nil());
        fields.map(|field| (field.name.clone(), field.default.resolve(&|_| Value::Nil)))
    }

    /// The error of a file whose tests could not be found.
    pub(crate) fn hidden_tests(&self) -> Option<Problem> {
        if self.lacks_return && !self.tests().is_empty() {
            return Some(self.missing_return());
        }
        let tokens = tokens::read(self.language, &self.text);
        let is_computed = |[open, name]: &&[Token; 2]| {
            open.word() == "[" && name.text().is_some_and(|it| it.starts_with("Test"))
        };
        let [_, name] =
            tokens.array_windows().find(is_computed).filter(|_| self.language == Language::Lua)?;
        let problem = Problem::error(
            "no-tests",
            "a test's name must be written out, as in `function Tests:TestDoor()`",
        );
        Some(problem.in_file(&self.script.file).at_line(name.line, &self.text))
    }

    /// The methods whose names begin with `Test`, in the file's order.
    pub(crate) fn tests(&self) -> Vec<Text> {
        let tokens = tokens::read(self.language, &self.text);
        let names = hooks::methods(self.language, &tokens).into_iter().map(|(method, _)| method.word());
        names.filter(|name| name.starts_with("Test") || name.starts_with("test")).map(Text::from).collect()
    }

    /// An instance's fields as its variables: without functions or `input`, and with every exposed one.
    pub(crate) fn as_variables(&self, fields: Vec<(Text, Value)>) -> Vec<(Text, Value)> {
        let exposed = self.variables.iter().map(|variable| (variable.field.name.clone(), Value::Nil));
        let is_data = |(name, value): &(Text, Value)| {
            &**name != "entity"
                && !matches!(value, Value::Reference(Handle::Function(_) | Handle::InputMap(_)))
        };
        exposed.chain(fields.into_iter().filter(is_data)).collect::<BTreeMap<_, _>>().into_iter().collect()
    }

    /// The fault of a Lua behavior that does not give its table.
    pub(crate) fn missing_return(&self) -> Problem {
        let hint = "begin with `local Door = {}` and end with `return Door`".to_owned();
        let problem = Problem::error("script-error", "this script must return its table").with_hint(hint);
        problem.in_file(&self.script.file).at_line(self.text.lines().count().max(1) as u32, &self.text)
    }

    /// The exposed variable called `name`.
    pub(crate) fn exposed(&self, name: &str) -> Option<&Field> {
        self.script.variables.iter().find(|field| &*field.name == name)
    }
}
