//! How each language is compiled, and its syntax errors in words that help.

use moonlet_level::Problem;

use super::Language;
use crate::declaration::{Kind, Style};

/// Rhai parses and evaluates by recursion, so nesting is what bounds its use of the stack.
const MAX_RHAI_NESTING: usize = 128;

/// What other languages, Lua 5.4 among them, write, with the Luau way.
const FOREIGN_SYNTAX: [(&str, &str); 13] = [
    ("goto ", "Luau has no goto: use `continue`, `break` or a function"),
    ("<const>", "Luau has no <const>: write a plain `local`"),
    ("<close>", "Luau has no <close>: release it yourself, or in OnDestroy"),
    ("!=", "Lua writes \"not equal\" as ~="),
    ("&&", "Lua writes && as `and`"),
    ("||", "Lua writes || as `or`"),
    ("<<", "Luau has no <<: use bit32.lshift(a, b)"),
    (">>", "Luau has no >>: use bit32.rshift(a, b)"),
    ("&", "Luau has no &: use bit32.band(a, b)"),
    ("|", "Luau has no |: use bit32.bor(a, b)"),
    ("~", "Luau has no bitwise ~: use bit32.bxor(a, b) or bit32.bnot(a)"),
    ("::", "Luau has no goto or labels: use `continue`, `break` or a function"),
    ("0x", "Luau has no hexadecimal fractions: write the number in decimal"),
];

/// Words of Rhai's errors, with the Rhai way.
const RHAI_SLIPS: [(&str, &str); 3] = [
    ("this object map", "a key that is a keyword needs quotes, as in #{ \"loop\": true }"),
    ("'nil'", "Rhai writes nil as ()"),
    ("cannot be assigned to", "Rhai cannot assign through a call: first write `let door = level.ByName(…);`"),
];

pub(crate) fn lua_compiler() -> mlua::chunk::Compiler {
    // Luau would otherwise read `time.frame` once, when the script loads.
    let services = Kind::ALL.iter().filter(|kind| kind.style() == Style::Service).map(|kind| kind.name());
    mlua::chunk::Compiler::new()
        .set_optimization_level(2)
        .set_type_info_level(1)
        .set_vector_ctor(Kind::Vec3.name())
        .set_mutable_globals(services)
}

/// An engine that can parse, and has no functions yet.
pub(crate) fn rhai_parser() -> rhai::Engine {
    let mut engine = rhai::Engine::new_raw();
    engine.set_max_expr_depths(MAX_RHAI_NESTING, MAX_RHAI_NESTING).disable_symbol("eval");
    engine
}

/// A typed line may be an expression, which by itself is no Lua.
pub(crate) fn check_console_line(line: &str) -> Result<(), Box<Problem>> {
    let checked = check(Language::Lua, &format!("return {line}")).or_else(|_| check(Language::Lua, line));
    checked.map_err(|error| Box::new(error.0))
}

/// The first syntax error, with its line.
pub(super) fn check(language: Language, text: &str) -> Result<(), Box<(Problem, u32)>> {
    // Luau takes a zero byte for the end of the file, without a word.
    if let Some(line) = text.lines().position(|line| language == Language::Lua && line.contains('\0')) {
        let problem = Problem::error("syntax-error", "this line holds a NUL character");
        return Err(Box::new((
            problem.with_hint("remove it; in a string, write \\0".to_owned()),
            line as u32 + 1,
        )));
    }
    let (message, line) = match language {
        Language::Lua => match lua_compiler().compile(text) {
            Ok(_) => return Ok(()),
            Err(mlua::Error::SyntaxError { message, .. }) => {
                let place =
                    message.split_once(": ").and_then(|(line, rest)| Some((rest, line.parse().ok()?)));
                place.map_or((message.clone(), 1), |(rest, line)| (rest.to_owned(), line))
            }
            Err(other) => (other.to_string(), 1),
        },
        Language::Rhai => match rhai_parser().compile(text) {
            Ok(_) => return Ok(()),
            Err(error) => (error.err_type().to_string(), error.position().line().unwrap_or(1) as u32),
        },
    };
    let source = text.lines().nth((line as usize).saturating_sub(1)).unwrap_or_default();
    let hint = match language {
        Language::Lua => luau_way(source, &message),
        Language::Rhai => {
            RHAI_SLIPS.iter().find(|(words, _)| message.contains(words)).map(|it| it.1.to_owned())
        }
    };
    Err(Box::new((Problem::error("syntax-error", message).with_hint(hint), line)))
}

fn luau_way(line: &str, message: &str) -> Option<String> {
    let before_comment = line.split("--").next().unwrap_or_default();
    let outside_strings: Vec<&str> = before_comment.split(['"', '\'']).step_by(2).collect();
    let code = outside_strings.concat().replace("~=", "").replace("< const >", "<const>");
    let applies = |sign: &str| code.contains(sign) && (sign != "0x" || message.contains("Malformed number"));
    FOREIGN_SYNTAX.iter().find(|(sign, _)| applies(sign)).map(|(_, way)| (*way).to_owned())
}
