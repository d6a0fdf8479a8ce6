//! Looks members up as the hosts do, in the API's declaration.

use moonlet_level::{Problem, did_you_mean};

use super::built_in::{LUA_LIBRARIES, RHAI_FUNCTIONS};
use super::finder::{Finder, Usage};
use super::known::Known;
use crate::declaration::{Class, Kind, Style, Type};
use crate::source::Language;

impl Finder<'_> {
    /// Notes a use of a member, and reports it if `owner` is known to lack it.
    pub(super) fn member(&mut self, owner: &Known, name: &str, usage: Usage, line: u32) -> Known {
        let api = self.api;
        let found = match owner {
            Known::Own => self.own_member(name, usage, line),
            Known::Value(Type::Object(kind)) if !kind.is_open() => {
                self.object_member(api.class(*kind), name, usage, line)
            }
            Known::Value(Type::Record(keys)) if matches!(usage, Usage::Read | Usage::Need) => {
                self.record_member(keys, name, line)
            }
            Known::Library(kind) => {
                self.library_member(kind.name(), Some(api.class(*kind)), name, usage, line)
            }
            Known::LuaLibrary(library) => self.library_member(library, None, name, usage, line),
            _ => None,
        };
        found.unwrap_or_default()
    }

    /// Levels and other scripts add members too, so only a call that looks like a slip is reported.
    fn own_member(&mut self, name: &str, usage: Usage, line: u32) -> Option<Known> {
        if usage == Usage::Write {
            self.facts.own_members.insert(name.to_owned());
        }
        if self.facts.own_members.contains(name) {
            return None;
        }
        let class = self.api.class(Kind::Behavior);
        let found = self.declared(class, name, usage);
        if found.is_none()
            && usage == Usage::Call
            && !self.facts.has_metatables
            && !self.fits_any(name, usage)
        {
            let is_lua_only = class.find_method(name).is_some();
            self.report(line, is_lua_only, |finder| {
                if is_lua_only {
                    return Some(lua_only(name));
                }
                let names = finder.facts.own_members.iter().chain(class.methods.iter().map(|it| &it.name));
                let hint = did_you_mean(name, names.map(String::as_str))?;
                Some(no_member("this behavior", name).with_hint(hint))
            });
        }
        found
    }

    fn object_member(&mut self, class: &Class, name: &str, usage: Usage, line: u32) -> Option<Known> {
        let is_service = class.kind.style() == Style::Service;
        let found =
            self.declared(class, name, usage).or_else(|| is_service.then(|| in_library(class, name))?);
        // Luau reads a vector's parts itself, in either case.
        let is_part =
            self.language == Language::Lua && class.kind == Kind::Vec3 && matches!(name, "X" | "Y" | "Z");
        if found.is_none() && !is_part && !self.fits_any(name, usage) {
            let is_lua_only = usage == Usage::Call && class.find_method(name).is_some();
            self.report(line, true, |_| {
                Some(if is_lua_only { lua_only(name) } else { *class.unknown_member(name) })
            });
        }
        found
    }

    /// A script may add to a table that it was given, so only what looks like a slip is reported.
    fn record_member(&mut self, keys: &[(&str, Type, &str)], name: &str, line: u32) -> Option<Known> {
        let found =
            keys.iter().find(|(key, ..)| *key == name).map(|(_, value_type, _)| Known::of(value_type));
        if found.is_none() {
            self.report(line, false, |_| {
                let hint = did_you_mean(name, keys.iter().map(|(key, ..)| *key))?;
                Some(no_member("this table", name).with_hint(hint))
            });
        }
        found
    }

    fn library_member(
        &mut self,
        library: &str,
        class: Option<&Class>,
        name: &str,
        usage: Usage,
        line: u32,
    ) -> Option<Known> {
        let is_lua = self.language == Language::Lua;
        let built_in = is_lua.then(|| LUA_LIBRARIES.get(library)).flatten().into_iter().flatten();
        let found = class.and_then(|class| in_library(class, name));
        if found.is_some() || built_in.clone().any(|member| member == name) || self.fits_any(name, usage) {
            return found;
        }
        // In Lua, a library with no constructor is a plain table, which gives nil for what it lacks.
        let gives_nil = is_lua && class.is_none_or(|class| class.constructor.is_none());
        self.report(line, !gives_nil || usage != Usage::Read, |_| {
            let declared = class.into_iter().flat_map(|class| {
                let functions = class.library_functions().map(|function| function.name.as_str());
                functions.chain(class.constants.iter().map(|constant| constant.name))
            });
            let hint = if usage == Usage::Write {
                Some("a library cannot be changed: put it in a module of your own".to_owned())
            } else if !is_lua && RHAI_FUNCTIONS.contains_key(name) {
                Some(format!("Rhai has its own: write {name}(…)"))
            } else {
                did_you_mean(name, declared.chain(built_in.map(String::as_str)))
            };
            Some(no_member(library, name).with_hint(hint))
        });
        None
    }

    /// The property or method that this usage reaches.
    fn declared(&self, class: &Class, name: &str, usage: Usage) -> Option<Known> {
        let property = class.find_property(name).filter(|_| usage != Usage::Call);
        let method = class.find_method(name).filter(|method| match self.language {
            Language::Lua => usage != Usage::Write,
            Language::Rhai => usage == Usage::Call && !method.is_lua_only,
        });
        let method = method.map(|method| Known::Function(method.result.clone()));
        property.map(|property| Known::of(&property.getter.result)).or(method)
    }

    /// Whether every Rhai value has this member.
    fn fits_any(&self, name: &str, usage: Usage) -> bool {
        let is_built_in = |name: &str| RHAI_FUNCTIONS.get(name) == Some(&true);
        match (self.language, usage) {
            (Language::Lua, _) => false,
            (Language::Rhai, Usage::Call) => self.facts.functions.contains(name) || is_built_in(name),
            (Language::Rhai, _) => is_built_in(&format!("get${name}")),
        }
    }
}

fn in_library(class: &Class, name: &str) -> Option<Known> {
    let function = class.library_functions().find(|function| function.name == name);
    let constant = class.constants.iter().find(|constant| constant.name == name);
    function.map(|it| Known::Function(it.result.clone())).or(constant.map(|it| Known::of(&it.value_type)))
}

fn no_member(owner: &str, name: &str) -> Problem {
    Problem::error("unknown-member", format!("{owner} has no member \"{name}\""))
}

fn lua_only(name: &str) -> Problem {
    Problem::error("unknown-member", format!("only Lua has {name}"))
}
