//! Works out a constant expression, such as an `@exposed` variable's default, from its tokens.

use glam::{Vec2, Vec3};
use moonlet_level::{Color, Data};

use super::Language;
use super::tokens::{Lexeme, Token};
use crate::declaration::Api;

const MAX_NESTING: u32 = 16;
/// Constants that name each other could otherwise double the work at every step.
const MAX_STEPS: u32 = 100_000;

/// A cursor in a file's tokens. Each reader gives nothing for what is not constant.
pub(super) struct Literals<'a> {
    api: &'a Api,
    language: Language,
    tokens: &'a [Token],
    at: usize,
    nesting: u32,
    steps: u32,
}

impl<'a> Literals<'a> {
    pub(super) fn new(api: &'a Api, language: Language, tokens: &'a [Token], at: usize) -> Self {
        Self { api, language, tokens, at, nesting: 0, steps: 0 }
    }

    /// The next token that is not a comment.
    pub(super) fn peek(&mut self) -> Option<&'a Token> {
        while self.tokens.get(self.at)?.comment().is_some() {
            self.at += 1;
        }
        self.tokens.get(self.at)
    }

    pub(super) fn next(&mut self) -> Option<&'a Token> {
        let token = self.peek()?;
        self.at += 1;
        Some(token)
    }

    /// Steps over the next token if it is one of `words`.
    pub(super) fn accept(&mut self, words: &[&str]) -> Option<&'a str> {
        self.peek().filter(|token| words.contains(&token.word()))?;
        self.next().map(Token::word)
    }

    /// An expression that nothing continues.
    pub(super) fn whole(&mut self) -> Option<Data> {
        let value = self.sum()?;
        let ends = |token: &Token| {
            let is_statement = token.name().is_some_and(|name| !matches!(name, "and" | "or" | "in"));
            is_statement || matches!(token.word(), ";" | "," | "}" | "]" | ")" | "::" | "@")
        };
        self.peek().is_none_or(ends).then_some(value)
    }

    fn sum(&mut self) -> Option<Data> {
        let mut value = self.product()?;
        while let Some(operator) = self.accept(&["+", "-"]) {
            value = arithmetic(&value, operator, &self.product()?)?;
        }
        Some(value)
    }

    fn product(&mut self) -> Option<Data> {
        let mut value = self.operand()?;
        while let Some(operator) = self.accept(&["*", "/"]) {
            value = arithmetic(&value, operator, &self.operand()?)?;
        }
        Some(value)
    }

    fn operand(&mut self) -> Option<Data> {
        (self.nesting, self.steps) = (self.nesting + 1, self.steps + 1);
        let value =
            if self.nesting > MAX_NESTING || self.steps > MAX_STEPS { None } else { self.nested_operand() };
        self.nesting -= 1;
        value
    }

    fn nested_operand(&mut self) -> Option<Data> {
        let token = self.next()?;
        if let Lexeme::Literal(value) = &token.lexeme {
            return Some(value.clone());
        }
        match token.word() {
            "true" | "false" => Some(Data::Bool(token.word() == "true")),
            "nil" | "()" => Some(Data::Nil),
            "-" => arithmetic(&self.operand()?, "*", &Data::Int(-1)),
            "(" => self
                .items(")")
                .filter(|items| items.len() <= 1)
                .map(|mut items| items.pop().unwrap_or_default()),
            "{" => self.items("}").map(Data::List),
            "[" => self.items("]").map(Data::List),
            _ => self.named(token.name()?),
        }
    }

    fn items(&mut self, close: &str) -> Option<Vec<Data>> {
        let mut items = Vec::new();
        while self.accept(&[close]).is_none() {
            items.push(self.sum()?);
            if self.accept(&[",", ";"]).is_none() && self.peek()?.word() != close {
                return None;
            }
        }
        Some(items)
    }

    /// A constant or a call of the API, or a constant of the file.
    fn named(&mut self, name: &str) -> Option<Data> {
        let member = if self.accept(&["."]).is_some() { self.next()?.name()? } else { "" };
        let arguments = match self.accept(&["(", "()"]) {
            Some("(") => self.items(")")?,
            Some(_) => Vec::new(),
            None if member.is_empty() => return self.earlier_constant(name),
            None => {
                let constant = self.api.class_named(name)?.constants.iter().find(|it| it.name == member)?;
                return Some(constant.value.resolve(&|_| Data::Nil));
            }
        };
        let numbers: Vec<f32> =
            arguments.iter().map_while(Data::as_number).map(|number| number as f32).collect();
        match (name, member, numbers.as_slice(), arguments.as_slice()) {
            ("vec2", "", &[x, y], _) => Some(Data::Vec2(Vec2::new(x, y))),
            ("vec3", "", &[x, y, z], _) | ("vector", "create", &[x, y, z], _) => {
                Some(Data::Vec3(Vec3::new(x, y, z)))
            }
            ("color", "", &[r, g, b], [_, _, _]) => Some(Data::Color(Color::rgb(r, g, b))),
            ("color", "", &[r, g, b, a], _) => Some(Data::Color(Color { r, g, b, a })),
            ("color", "FromHex", _, [Data::Text(code)]) => crate::api::from_hex(code).ok().map(Data::Color),
            ("math", "rad", _, [degrees]) => Some(Data::Float(degrees.as_number()?.to_radians())),
            ("PI", "", _, []) => Some(Data::Float(std::f64::consts::PI)),
            _ => None,
        }
    }

    fn earlier_constant(&mut self, name: &str) -> Option<Data> {
        let start = self.declaration_of(name)? + 3;
        let resume = std::mem::replace(&mut self.at, start);
        let value = self.whole();
        self.at = resume;
        value
    }

    /// Where the first `local name =` is that is not in a block which has ended.
    fn declaration_of(&self, name: &str) -> Option<usize> {
        let (mut ended_blocks, mut first) = (0u32, None);
        for (at, [keyword, declared, last]) in self.tokens[..self.at].array_windows().enumerate().rev() {
            match (self.language, last.word()) {
                (Language::Lua, "end" | "until") | (Language::Rhai, "}") => ended_blocks += 1,
                (Language::Lua, "function" | "do" | "if" | "repeat") | (Language::Rhai, "{" | "#{") => {
                    ended_blocks = ended_blocks.saturating_sub(1);
                }
                (_, "=") if ended_blocks == 0 && declared.word() == name => {
                    first = matches!(keyword.word(), "local" | "const" | "let").then_some(at).or(first);
                }
                _ => {}
            }
        }
        first
    }
}

fn arithmetic(left: &Data, operator: &str, right: &Data) -> Option<Data> {
    match (left, operator, right) {
        (Data::Int(left), "+", Data::Int(right)) => left.checked_add(*right).map(Data::Int),
        (Data::Int(left), "-", Data::Int(right)) => left.checked_sub(*right).map(Data::Int),
        (Data::Int(left), "*", Data::Int(right)) => left.checked_mul(*right).map(Data::Int),
        (Data::Int(left), _, Data::Int(right)) => left.checked_div(*right).map(Data::Int),
        (Data::Vec3(vector), "*", factor) | (factor, "*", Data::Vec3(vector)) => {
            Some(Data::Vec3(vector * factor.as_number()? as f32))
        }
        (_, "+", _) => Some(Data::Float(left.as_number()? + right.as_number()?)),
        (_, "-", _) => Some(Data::Float(left.as_number()? - right.as_number()?)),
        (_, "*", _) => Some(Data::Float(left.as_number()? * right.as_number()?)),
        _ => Some(Data::Float(left.as_number()? / right.as_number()?)),
    }
}
