//! Warns of methods that look meant to be hooks, and so would silently never run.

use moonlet_level::{Problem, closest};
use moonlet_sim::Hook;

use super::Language;
use super::tokens::Token;

/// What other engines call our hooks, in lower case and without "on" or underscores.
const OTHER_NAMES: [(&str, Hook); 12] = [
    ("start", Hook::Start),
    ("awake", Hook::Start),
    ("init", Hook::Start),
    ("ready", Hook::Start),
    ("create", Hook::Start),
    ("update", Hook::Update),
    ("tick", Hook::Update),
    ("process", Hook::Update),
    ("frame", Hook::Update),
    ("fixedupdate", Hook::FixedUpdate),
    ("physicsprocess", Hook::FixedUpdate),
    ("lateupdate", Hook::LateUpdate),
];

/// The warnings, with their lines.
pub(super) fn check(language: Language, tokens: &[Token]) -> Vec<(Problem, u32)> {
    let methods = methods(language, tokens);
    let hooks = || Hook::ALL.iter().map(|hook| hook.name());
    let mut warnings = if language == Language::Lua { loose_hooks(tokens) } else { Vec::new() };
    for &(method, takes_self) in &methods {
        let name = method.word();
        if Hook::named(name).is_some() {
            if !takes_self {
                let problem = Problem::warning(
                    "unknown-hook",
                    format!("{name} is written with a dot, so it has no `self`"),
                );
                warnings.push((problem.with_hint(format!("write a colon before {name}")), method.line));
            }
            continue;
        }
        let plain = name.replace('_', "").to_lowercase();
        let exact = hooks().find(|hook| hook.eq_ignore_ascii_case(&plain));
        let borrowed =
            OTHER_NAMES.iter().find(|(other, _)| *other == plain.strip_prefix("on").unwrap_or(&plain));
        let near = || closest(name, hooks()).filter(|_| plain.starts_with("on"));
        let Some(hook) = exact.or(borrowed.map(|(_, hook)| hook.name())).or_else(near) else { continue };
        // A method that the script calls itself, or has beside the real hook, is no slip.
        let is_called =
            tokens.iter().filter(|token| token.word() == name || token.text() == Some(name)).count() > 1;
        let is_helper = !plain.starts_with("on") && methods.iter().any(|(other, _)| other.word() == hook);
        if !is_called && !is_helper {
            let problem = Problem::warning(
                "unknown-hook",
                format!("{name} is not a hook, so the engine never calls it"),
            );
            warnings.push((problem.with_hint(format!("did you mean {hook}?")), method.line));
        }
    }
    warnings
}

/// `function OnUpdate(dt)`, which is how Rhai writes a hook, and in Lua is a function that nobody calls.
fn loose_hooks(tokens: &[Token]) -> Vec<(Problem, u32)> {
    let is_loose = |[keyword, name, open]: &&[Token; 3]| {
        [keyword.word(), open.word()] == ["function", "("]
            && Hook::named(name.word()).is_some()
            && tokens.iter().filter(|token| token.word() == name.word()).count() == 1
    };
    let warn = |[_, name, _]: &[Token; 3]| {
        let (line, name) = (name.line, name.word());
        let problem = Problem::warning(
            "unknown-hook",
            format!("this {name} is in no table, so the engine never calls it"),
        );
        (
            problem
                .with_hint(format!("write `function Door:{name}(…)`, on the table that the script returns")),
            line,
        )
    };
    tokens.array_windows().filter(is_loose).map(warn).collect()
}

/// The name of each method, and whether it is given its behavior.
pub(super) fn methods(language: Language, tokens: &[Token]) -> Vec<(&Token, bool)> {
    let method_at = |at: usize| {
        let words: [&str; 6] = std::array::from_fn(|ahead| tokens.get(at + ahead).map_or("", Token::word));
        match (language, words) {
            (Language::Rhai, ["fn", ..]) => Some((tokens.get(at + 1)?, true)),
            (Language::Lua, ["function", _, ":", ..]) => Some((tokens.get(at + 3)?, true)),
            (Language::Lua, ["function", _, ".", _, "(", first]) => Some((&tokens[at + 3], first != "dt")),
            (Language::Lua, [".", _, "=", "function", ..]) => Some((&tokens[at + 1], true)),
            _ => None,
        }
    };
    (0..tokens.len()).filter_map(method_at).collect()
}
