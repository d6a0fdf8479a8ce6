//! Scripts as files: finding them, and learning what can be learnt without running them.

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

use moonlet_level::{AssetPath, Field, Problem, Text};
use moonlet_sim::{Handle, PackageId, Script, Value};

pub(crate) use self::library::Library;
pub(crate) use self::syntax::{lua_compiler, rhai_parser};
pub(crate) use self::variable::{Variable, convert, type_name};
use crate::declaration::Api;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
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
        package: PackageId,
        path: &AssetPath,
        text: String,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let (language, name) = Language::of(path.below("scripts").unwrap_or(path.as_str()))?;
        // Lua skips a first line such as `#!/usr/bin/lua`, and Luau does not.
        let text =
            if language == Language::Lua && text.starts_with("#!") { format!("--{text}") } else { text };
        let place = |(problem, line): (Problem, u32)| problem.in_file(path).at_line(line, &text);
        if let Err(error) = syntax::check(language, &text) {
            problems.push(place(*error));
            return None;
        }
        let tokens = tokens::read(language, &text);
        let (variables, faults) = exposed::read(api, language, &tokens);
        problems.extend(faults.into_iter().map(place));
        let templates = variables.iter().filter(|variable| variable.is_spawn_template);
        let script = Script {
            package,
            path: path.clone(),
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
        let problem =
            Problem::error("script-error", "a behavior's script must return its table").with_hint(hint);
        problem.in_file(&self.script.path).at_line(self.text.lines().count().max(1) as u32, &self.text)
    }

    /// The exposed variable called `name`.
    pub(crate) fn exposed(&self, name: &str) -> Option<&Field> {
        self.script.variables.iter().find(|field| &*field.name == name)
    }
}
