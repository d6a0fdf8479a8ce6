//! One stream of tokens for both languages, from each one's own lexer.

use full_moon::tokenizer::{Lexer, LexerResult, StringLiteralQuoteType, TokenType};
use moonlet_level::Data;

use super::{Language, rhai_parser};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Lexeme {
    /// A name, keyword or symbol.
    Word(String),
    /// A number or a string.
    Literal(Data),
    /// A comment to the end of the line, without its dashes or slashes.
    Comment(String),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) lexeme: Lexeme,
    pub(super) line: u32,
}

impl Token {
    /// Empty for what is no word.
    pub(super) fn word(&self) -> &str {
        if let Lexeme::Word(word) = &self.lexeme { word } else { "" }
    }

    pub(super) fn name(&self) -> Option<&str> {
        Some(self.word()).filter(|word| word.starts_with(|first: char| first.is_alphabetic() || first == '_'))
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Lexeme::Literal(Data::Text(text)) = &self.lexeme { Some(text) } else { None }
    }

    pub(super) fn comment(&self) -> Option<&str> {
        if let Lexeme::Comment(comment) = &self.lexeme { Some(comment) } else { None }
    }
}

pub(super) fn read(language: Language, text: &str) -> Vec<Token> {
    match language {
        Language::Lua => read_lua(text),
        Language::Rhai => read_rhai(text),
    }
}

/// The modules named by `require("…")` and `import "…"`, each with its line.
pub(super) fn imports(tokens: &[Token]) -> Vec<(String, u32)> {
    let import_at = |at: usize| {
        let name = match &tokens[at..] {
            [call, open, name, close, ..]
                if [call.word(), open.word(), close.word()] == ["require", "(", ")"] =>
            {
                name
            }
            [call, name, next, ..] if matches!(call.word(), "require" | "import") && next.word() != "+" => {
                name
            }
            _ => return None,
        };
        Some((name.text()?.to_owned(), name.line))
    };
    (0..tokens.len()).filter_map(import_at).collect()
}

/// The name in the first `@inputMap("…")` comment. The quotes may be left out.
pub(super) fn input_map(tokens: &[Token]) -> Option<&str> {
    let rest = tokens.iter().find_map(|token| token.comment()?.strip_prefix("@inputMap"))?;
    Some(rest.trim().trim_start_matches('(').trim_end_matches(')').trim().trim_matches(['"', '\'']))
}

/// Whether Lua's last `return`, if it has one, is inside a block.
pub(super) fn lack_return(tokens: &[Token]) -> bool {
    let last = tokens.iter().rposition(|token| token.word() == "return");
    let count =
        |at: usize, words: &[&str]| tokens[at..].iter().filter(|it| words.contains(&it.word())).count();
    let ends_in_block =
        tokens.iter().rfind(|token| token.comment().is_none()).is_some_and(|it| it.word() == "end");
    last.is_none_or(|at| ends_in_block && count(at, &["end"]) > count(at, &["function", "do", "if"]))
}

fn read_lua(text: &str) -> Vec<Token> {
    let mut lexer = Lexer::new_lazy(text, full_moon::LuaVersion::luau());
    let mut tokens = Vec::new();
    // Each token takes at least a byte. On some broken text a lexer would go on for ever.
    for result in std::iter::from_fn(|| lexer.process_next()).take(text.len()) {
        let (LexerResult::Ok(token) | LexerResult::Recovered(token, _)) = result else {
            tokens.push(Token {
                lexeme: Lexeme::Word("?".to_owned()),
                line: tokens.last().map_or(1, |it: &Token| it.line),
            });
            continue;
        };
        let lexeme = match token.token_type() {
            TokenType::Eof => break,
            TokenType::Whitespace { .. } | TokenType::MultiLineComment { .. } => continue,
            TokenType::SingleLineComment { comment } => {
                Lexeme::Comment(comment.trim_start_matches('-').trim().to_owned())
            }
            TokenType::Number { text } => Lexeme::Literal(lua_number(text)),
            TokenType::StringLiteral { literal, quote_type: StringLiteralQuoteType::Brackets, .. } => {
                Lexeme::Literal(Data::Text(literal.strip_prefix('\n').unwrap_or(literal).into()))
            }
            TokenType::StringLiteral { literal, .. } => Lexeme::Literal(Data::Text(unescape(literal).into())),
            _ => Lexeme::Word(token.to_string()),
        };
        tokens.push(Token { lexeme, line: token.start_position().line() as u32 });
    }
    tokens
}

/// Lua has one kind of number, so `1` is a float.
fn lua_number(text: &str) -> Data {
    let digits = text.replace('_', "").to_lowercase();
    let in_radix =
        |prefix, radix| Some(u64::from_str_radix(digits.strip_prefix(prefix)?, radix).ok()? as f64);
    in_radix("0x", 16)
        .or_else(|| in_radix("0b", 2))
        .or_else(|| digits.parse().ok())
        .map_or(Data::Nil, Data::Float)
}

/// The text that a quoted Lua string stands for.
fn unescape(literal: &str) -> String {
    let mut bytes = Vec::with_capacity(literal.len());
    let mut rest = literal;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let digits = escape.bytes().take(3).take_while(u8::is_ascii_digit).count();
        let mut characters = escape.chars();
        let (first, after) = (characters.next().unwrap_or('\\'), characters.as_str());
        rest = match first {
            '0'..='9' => {
                bytes.extend(escape[..digits].parse::<u8>());
                &escape[digits..]
            }
            'x' => {
                let (code, after) = after.split_at_checked(2).unwrap_or_default();
                bytes.extend(u8::from_str_radix(code, 16));
                after
            }
            'u' => {
                let (code, after) = after.trim_start_matches('{').split_once('}').unwrap_or_default();
                let character = u32::from_str_radix(code, 16).ok().and_then(char::from_u32);
                bytes.extend(character.unwrap_or_default().to_string().bytes());
                after
            }
            'z' => after.trim_ascii_start(),
            letter => {
                let control = "abtnvfr".find(letter).map(|index| char::from(7 + index as u8));
                bytes.extend(control.unwrap_or(letter).to_string().bytes());
                after
            }
        };
    }
    bytes.extend(rest.bytes());
    String::from_utf8_lossy(&bytes).into_owned()
}

fn read_rhai(text: &str) -> Vec<Token> {
    let (engine, inputs) = (rhai_parser(), [text]);
    let (mut lexer, control) = engine.lex(&inputs);
    lexer.state.include_comments = true;
    let mut tokens = Vec::new();
    // For each open brace, whether it opened a `${…}`. The lexer must be told when one closes.
    let mut braces = Vec::new();
    let mut is_interpolating = false;
    for (token, position) in lexer.take(text.len()) {
        let lexeme = match token {
            rhai::Token::EOF | rhai::Token::LexError(_) => break,
            rhai::Token::Comment(comment) if comment.starts_with("/*") => continue,
            rhai::Token::Comment(comment) => {
                Lexeme::Comment(comment.trim_start_matches('/').trim().to_owned())
            }
            rhai::Token::IntegerConstant(number) => Lexeme::Literal(Data::Int(number)),
            rhai::Token::FloatConstant(number) => Lexeme::Literal(Data::Float(*number.0)),
            rhai::Token::StringConstant(text) => Lexeme::Literal(Data::Text(text.as_str().into())),
            rhai::Token::InterpolatedString(_) => {
                is_interpolating = true;
                Lexeme::Word("`".to_owned())
            }
            other => Lexeme::Word(other.to_string()),
        };
        let token = Token { lexeme, line: position.line().unwrap_or(1) as u32 };
        match token.word() {
            "{" | "#{" => braces.push(std::mem::take(&mut is_interpolating)),
            "}" if braces.pop() == Some(true) => control.borrow_mut().is_within_text = true,
            _ => {}
        }
        tokens.push(token);
    }
    tokens
}
