//! Finds each `@exposed` comment, with its options and the variable that it stands over.

use moonlet_level::{Data, Problem, did_you_mean};

use super::Language;
use super::literal::Literals;
use super::tokens::{self, Token};
use super::variable::{Declaration, Variable};
use crate::declaration::Api;

const MARK: &str = "@exposed";

/// The variables, and the problems with their lines.
pub(super) fn read(api: &Api, language: Language, tokens: &[Token]) -> (Vec<Variable>, Vec<(Problem, u32)>) {
    let mut variables: Vec<Variable> = Vec::new();
    let mut problems = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let Some(mark) = token.comment().and_then(mark_of) else { continue };
        let mut found = Vec::new();
        if mark != MARK {
            let problem = Problem::warning("bad-exposed", format!("{mark} means nothing"));
            found.extend(did_you_mean(mark, [MARK]).map(|hint| problem.with_hint(hint)));
        } else if let Some(variable) =
            declaration(api, language, tokens, at, &mut found).and_then(|it| it.check(&mut found))
        {
            if let Some(earlier) = variables.iter().position(|other| other.field.name == variable.field.name)
            {
                found.push(Problem::warning(
                    "bad-exposed",
                    format!("\"{}\" is exposed twice", variable.field.name),
                ));
                variables.remove(earlier);
            }
            variables.push(variable);
        }
        problems.extend(found.into_iter().map(|problem| (problem, token.line)));
    }
    (variables, problems)
}

/// The `@word` that a comment begins with.
fn mark_of(comment: &str) -> Option<&str> {
    let length = comment.strip_prefix('@')?.bytes().take_while(u8::is_ascii_alphanumeric).count();
    Some(&comment[..=length])
}

fn declaration(
    api: &Api,
    language: Language,
    tokens: &[Token],
    at: usize,
    problems: &mut Vec<Problem>,
) -> Option<Declaration> {
    let line = tokens[at].line;
    let options = options(api, &tokens[at..]).unwrap_or_else(|| {
        let hint = "they look like @exposed(min = 0, max = 10, label = \"Speed\")".to_owned();
        problems.push(Problem::error("bad-exposed", "these options cannot be read").with_hint(hint));
        Vec::new()
    });
    // A comment after a variable is about that variable.
    let line_start = at - tokens[..at].iter().rev().take_while(|token| token.line == line).count();
    let is_after = assigned_name(language, &mut Literals::new(api, language, tokens, line_start)).is_some();
    let start = if is_after { line_start } else { at };
    let mut code = Literals::new(api, language, tokens, start);
    let Some(name) = assigned_name(language, &mut code) else {
        let example = match language {
            Language::Lua => "a field of the script's table, such as `Door.speed = 2.5`",
            Language::Rhai => "a top-level variable, such as `let speed = 2.5;`",
        };
        let problem = Problem::error("bad-exposed", "@exposed stands over no variable");
        problems.push(problem.with_hint(format!("the next line must be {example}")));
        return None;
    };
    let is_doc = |(distance, token): &(usize, &Token)| {
        let stands_alone = start < distance + 2 || tokens[start - distance - 2].line != token.line;
        token.line as usize + distance + 1 == line as usize && stands_alone && token.comment().is_some()
    };
    let above = tokens[..start].iter().rev().enumerate().take_while(is_doc);
    let mut doc: Vec<&str> =
        above.filter_map(|(_, token)| token.comment()).filter(|it| !it.starts_with('@')).collect();
    doc.reverse();
    let default = if code.accept(&["="]).is_some() { code.whole() } else { Some(Data::Nil) };
    Some(Declaration { name: name.to_owned(), default, options, doc: doc.join(" "), line })
}

/// Steps over `Door.speed`, `speed` in a table constructor, or `let speed`.
fn assigned_name<'a>(language: Language, code: &mut Literals<'a>) -> Option<&'a str> {
    if language == Language::Rhai {
        code.accept(&["export"]);
        code.accept(&["let", "const"])?;
        return code.next()?.name();
    }
    let first = code.next()?.name()?;
    let name = if code.accept(&["."]).is_some() { code.next()?.name()? } else { first };
    (code.peek()?.word() == "=" && first != "self").then_some(name)
}

/// The `key = value` pairs of the comment that `tokens` begins with, which may go on over several.
fn options(api: &Api, tokens: &[Token]) -> Option<Vec<(String, Data)>> {
    let mut comments = tokens.iter().map_while(Token::comment);
    let first = comments.next()?[MARK.len()..].trim_start();
    if !first.starts_with('(') {
        return (!first.contains('=')).then(Vec::new);
    }
    let lines: Vec<&str> =
        [first].into_iter().chain(comments.take_while(|it| mark_of(it).is_none())).collect();
    // Lua's lexer takes both kinds of quote and of bracket, so one syntax serves both languages.
    let tokens = tokens::read(Language::Lua, &lines.join("\n"));
    let mut code = Literals::new(api, Language::Lua, &tokens, 1);
    let mut options = Vec::new();
    while code.accept(&[")"]).is_none() {
        let key = code.next()?.name()?.to_owned();
        options
            .push((key, if code.accept(&["=", ":"]).is_some() { code.whole()? } else { Data::Bool(true) }));
        if code.accept(&[","]).is_none() && code.peek()?.word() != ")" {
            return None;
        }
    }
    Some(options)
}
