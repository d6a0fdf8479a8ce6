//! How Lua and Rhai spell a test.

use moonlet_sim::Value;

/// Longer text would drown the test.
const MAX_TEXT_BYTES: usize = 200;
/// Both languages read every whole number up to here exactly.
const MAX_NUMBER: f64 = 1e15;
const LUA_KEYWORDS: &str = "and break do else elseif end false for function if in local nil not or repeat return then true until while";

pub(super) struct Dialect {
    pub(super) extension: &'static str,
    pub(super) nothing: &'static str,
    is_lua: bool,
}

pub(super) const LUA: Dialect = Dialect { extension: "test.lua", nothing: "nil", is_lua: true };
pub(super) const RHAI: Dialect = Dialect { extension: "test.rhai", nothing: "()", is_lua: false };

impl Dialect {
    pub(super) fn file(&self, about: &str, tests: &[String]) -> String {
        let (about, tests) = (self.comment(about), tests.join("\n"));
        if self.is_lua {
            format!("{about}\nlocal Tests = {{}}\n\n{tests}\nreturn Tests\n")
        } else {
            format!("{about}\n\n{tests}")
        }
    }

    pub(super) fn test<'a>(
        &self,
        about: &str,
        name: &str,
        lines: impl Iterator<Item = &'a String>,
    ) -> String {
        let about = self.comment(about);
        let body = String::from_iter(
            lines.map(|line| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") }),
        );
        if self.is_lua {
            format!("{about}\nfunction Tests:{name}()\n{body}end\n")
        } else {
            format!("{about}\nfn {name}() {{\n{body}}}\n")
        }
    }

    /// The words must be our own.
    pub(super) fn comment(&self, words: &str) -> String {
        format!("{} {words}", if self.is_lua { "--" } else { "//" })
    }

    /// A statement that calls a method of `test`.
    pub(super) fn command(&self, method: &str, arguments: &str) -> String {
        self.call("test", method, arguments) + if self.is_lua { "" } else { ";" }
    }

    pub(super) fn call(&self, owner: &str, method: &str, arguments: &str) -> String {
        format!("{owner}{}{method}({arguments})", if self.is_lua { ':' } else { '.' })
    }

    /// Rhai reserves too many words for a dot to be safe.
    pub(super) fn variable(&self, owner: &str, name: &str) -> String {
        let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
            && !LUA_KEYWORDS.split(' ').any(|keyword| keyword == name);
        if self.is_lua && is_word {
            format!("{owner}.{name}")
        } else {
            format!("{owner}[{}]", self.quoted(name))
        }
    }

    pub(super) fn quoted(&self, text: &str) -> String {
        let escaped = |character: char| match character {
            '"' | '\\' => format!("\\{character}"),
            // Both languages read this form, and it leaves the rest of Unicode as it is.
            '\0'..' ' | '\x7f' => format!("\\x{:02x}", u32::from(character)),
            _ => character.to_string(),
        };
        format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
    }

    /// The method of `test` that compares with a simple value, and that value's literal.
    pub(super) fn expectation(&self, value: &Value) -> Option<(&'static str, String)> {
        let made_of = |maker: &str, parts: &[f32]| {
            let parts: Option<Vec<String>> = parts.iter().map(|part| rounded(f64::from(*part))).collect();
            Some(("Near", format!("{maker}({})", parts?.join(", "))))
        };
        match value {
            Value::Bool(flag) => Some(("Equal", flag.to_string())),
            Value::Int(number) => Some(("Equal", rounded(*number as f64)?)),
            Value::Float(number) => Some(("Near", rounded(*number)?)),
            Value::Text(text)
                if text.len() <= MAX_TEXT_BYTES && !text.contains(char::REPLACEMENT_CHARACTER) =>
            {
                Some(("Equal", self.quoted(text)))
            }
            Value::Vec2(vector) => made_of("vec2", &vector.to_array()),
            Value::Vec3(vector) => made_of("vec3", &vector.to_array()),
            Value::Quat(rotation) if rotation.is_normalized() => made_of("quat", &rotation.to_array()),
            _ => None,
        }
    }
}

/// Well within the tolerance of `test:Near`.
fn rounded(number: f64) -> Option<String> {
    let text = Some(number).filter(|it| it.abs() <= MAX_NUMBER).map(|it| format!("{it:.5}"))?;
    let text = text.trim_end_matches('0').trim_end_matches('.');
    Some(if text == "-0" { "0" } else { text }.to_owned())
}
