//! Pieces of GLSL that know their type.

use std::fmt;

use serde_json::Value as Json;

/// What a link carries. Colours are vectors, and whole numbers are floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Float,
    Vec2,
    Vec3,
    Vec4,
    Matrix,
}

impl Kind {
    /// The kind that is made of so many numbers.
    pub fn with_width(width: usize) -> Option<Self> {
        [Self::Float, Self::Vec2, Self::Vec3, Self::Vec4, Self::Matrix]
            .into_iter()
            .find(|it| it.width() == width)
    }

    pub fn width(self) -> usize {
        [1, 2, 3, 4, 16][self as usize]
    }

    /// As a message words it.
    pub fn description(self) -> &'static str {
        ["a number", "a Vector2", "a Vector3 or Color3", "a Vector4 or Color4", "a matrix"][self as usize]
    }

    /// An expression of this kind.
    pub fn of(self, code: impl Into<String>) -> Value {
        Value { kind: self, code: code.into(), factors: Vec::new() }
    }

    /// A constant of this kind. Numbers that are lacking are 0.
    pub fn constant(self, numbers: &[f32]) -> Value {
        let parts = (0..self.width()).map(|index| literal(numbers.get(index).copied().unwrap_or_default()));
        let parts = Vec::from_iter(parts).join(", ");
        self.of(if self == Self::Float { parts } else { format!("{self}({parts})") })
    }
}

/// As GLSL names it.
impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["float", "vec2", "vec3", "vec4", "mat4"][*self as usize])
    }
}

/// An expression.
#[derive(Clone, Debug)]
pub struct Value {
    pub kind: Kind,
    pub code: String,
    /// What it is the product of, if it is known to be one: matrices, and perhaps a vector last.
    /// This is how the camera's transforms are taken off a position again.
    factors: Vec<String>,
}

impl Value {
    /// Squaring a matrix over and over must not double the list each time.
    const MAX_FACTORS: usize = 16;

    /// This matrix times a matrix or a vector.
    pub fn times(&self, other: &Self) -> Self {
        let mut factors = [self.factors(), other.factors()].concat();
        if factors.len() > Self::MAX_FACTORS {
            factors.clear();
        }
        Self { kind: other.kind, code: format!("{self} * {other}"), factors }
    }

    pub fn factors(&self) -> &[String] {
        if self.factors.is_empty() { std::slice::from_ref(&self.code) } else { &self.factors }
    }

    /// The nearest thing of another kind: a number fills a vector, and a vector is cut short or padded with zeros.
    pub fn converted(&self, kind: Kind) -> Self {
        match (self.kind, kind) {
            (from, to) if from == to => self.clone(),
            (Kind::Matrix, _) => kind.of(format!("{kind}(1.0)")),
            (_, Kind::Matrix) => kind.of("mat4(1.0)"),
            (Kind::Float, _) => kind.of(format!("{kind}({self})")),
            (from, to) => {
                let padding = ", 0.0".repeat(to.width().saturating_sub(from.width()));
                kind.of(format!("{kind}({self}{padding})"))
            }
        }
    }

    /// The components of a vector at these indices, if it has them.
    pub fn swizzle(&self, indices: &[usize]) -> Option<Self> {
        let letters = &["x", "y", "z", "w"].get(..self.kind.width()).filter(|letters| letters.len() > 1)?;
        let letters: String =
            indices.iter().map(|&index| letters.get(index).copied()).collect::<Option<_>>()?;
        Some(
            Kind::with_width(letters.len()).filter(|&it| it != Kind::Matrix)?.of(format!("{self}.{letters}")),
        )
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.code)
    }
}

/// The index of the component that a letter of `xyzw` or `rgba` stands for.
pub fn component(letter: char) -> Option<usize> {
    "xyzw".find(letter).or_else(|| "rgba".find(letter))
}

/// A finite float that can follow any operator.
pub fn literal(number: f32) -> String {
    let number = finite(number.into());
    if number.is_sign_negative() { format!("({number:?})") } else { format!("{number:?}") }
}

/// The nearest number that a shader can hold.
pub fn finite(number: f64) -> f32 {
    if number.abs() > 1e-30 { number.clamp(-1e30, 1e30) as f32 } else { 0.0 }
}

/// A number, or `default` for anything else.
pub fn number(json: &Json, default: f32) -> f32 {
    json.as_f64().map_or(default, finite)
}

/// The numbers of a number, a switch or a list. Anything else has none.
pub fn numbers(json: &Json) -> Vec<f32> {
    match json {
        Json::Number(_) => vec![number(json, 0.0)],
        Json::Bool(is_on) => vec![f32::from(*is_on)],
        Json::Array(items) => items.iter().take(Kind::Matrix.width()).map(|item| number(item, 0.0)).collect(),
        // Babylon saves a matrix as an object whose keys count from 0.
        Json::Object(items) => (0..Kind::Matrix.width())
            .map_while(|index| Some(number(items.get(&index.to_string())?, 0.0)))
            .collect(),
        _ => Vec::new(),
    }
}
