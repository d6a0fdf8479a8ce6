//! Arithmetic on every particle at once: written as formulas, compiled, and run a column at a time.

mod compile;
mod op;
mod program;

use std::rc::Rc;

pub(crate) use compile::Compiler;
pub(crate) use op::Op;
pub(crate) use program::Program;

/// Compiling and dropping a term both recurse.
const MAX_DEPTH: usize = 600;

/// One number for each particle.
pub(crate) enum Term {
    Constant(f32),
    Input(usize),
    Column(usize),
    /// The particle's place among those that are being worked on.
    Index,
    /// From 0 to 1, and new for each particle and step. Each such term is a draw of its own.
    Random,
    /// From 0 to 1, and the same for a whole swarm.
    SwarmRandom,
    Apply {
        op: Op,
        arguments: [Rc<Term>; 3],
        depth: usize,
    },
    /// Stands for a term that no program may hold.
    TooDeep,
}

/// A number or a vector for each particle. Where widths differ, the narrower repeats its last lane.
#[derive(Clone)]
pub(crate) struct Formula(Vec<Rc<Term>>);

impl Formula {
    pub fn index() -> Self {
        Self::from_iter([Term::Index])
    }

    pub fn random() -> Self {
        Self::from_iter([Term::Random])
    }

    /// Anywhere between two values, with a draw for each lane.
    pub fn between(low: impl Into<Self>, high: impl Into<Self>) -> Self {
        let (low, high) = (low.into(), high.into());
        let draws = Self::from_iter((0..low.width().max(high.width())).map(|_| Term::Random));
        low.lerp(high, draws)
    }

    /// Straight lines through `stops`, which are in order, and level beyond them.
    pub fn curve(along: &Self, stops: &[(f32, Self)]) -> Self {
        let first = stops.first().map_or(0.0.into(), |(_, value)| value.clone());
        stops.iter().zip(stops.iter().skip(1)).fold(first, |so_far, ((from, _), (to, value))| {
            so_far.lerp(value, along.apply(Op::Ramp, *from, 1.0 / (to - from).max(1e-6)))
        })
    }

    /// The lanes of all the parts, in a row.
    pub fn join(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    pub fn lane(&self, index: usize) -> Self {
        Self(vec![self.term(index)])
    }

    pub fn lanes(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        Self(indices.into_iter().map(|index| self.term(index)).collect())
    }

    fn term(&self, index: usize) -> Rc<Term> {
        self.0.get(index).or(self.0.last()).cloned().unwrap_or_else(|| Rc::new(Term::Constant(0.0)))
    }

    pub fn apply(&self, op: Op, second: impl Into<Self>, third: impl Into<Self>) -> Self {
        let (second, third) = (second.into(), third.into());
        let depth_of = |term: &Rc<Term>| if let Term::Apply { depth, .. } = **term { depth } else { 0 };
        let lane = |index| {
            let arguments = [self, &second, &third].map(|formula| formula.term(index));
            let depth = 1 + arguments.iter().map(depth_of).fold(0, usize::max);
            if depth > MAX_DEPTH { Term::TooDeep } else { Term::Apply { op, arguments, depth } }
        };
        (0..self.width().max(second.width()).max(third.width())).map(lane).collect()
    }

    pub fn map(&self, op: Op) -> Self {
        self.apply(op, 0.0, 0.0)
    }

    pub fn min(&self, other: impl Into<Self>) -> Self {
        self.apply(Op::Min, other, 0.0)
    }

    pub fn max(&self, other: impl Into<Self>) -> Self {
        self.apply(Op::Max, other, 0.0)
    }

    /// 1 where it is less than `other`, and 0 elsewhere.
    pub fn less(&self, other: impl Into<Self>) -> Self {
        self.apply(Op::Less, other, 0.0)
    }

    pub fn select(&self, if_not_zero: impl Into<Self>, if_zero: impl Into<Self>) -> Self {
        self.apply(Op::Select, if_not_zero, if_zero)
    }

    pub fn lerp(&self, other: impl Into<Self>, fraction: impl Into<Self>) -> Self {
        self.apply(Op::Lerp, other, fraction)
    }

    /// Held between 0 and 1.
    pub fn saturate(&self) -> Self {
        self.apply(Op::Ramp, 0.0, 1.0)
    }

    pub fn one_minus(&self) -> Self {
        Self::from(1.0) - self
    }

    pub fn dot(&self, other: &Self) -> Self {
        let products = self * other;
        (1..products.width()).fold(products.lane(0), |sum, index| sum + products.lane(index))
    }

    pub fn cross(&self, other: &Self) -> Self {
        self.lanes([1, 2, 0]) * other.lanes([2, 0, 1]) - self.lanes([2, 0, 1]) * other.lanes([1, 2, 0])
    }

    pub fn length(&self) -> Self {
        self.dot(self).map(Op::Sqrt)
    }

    /// Of length 1, unless it is zero.
    pub fn normalize(&self) -> Self {
        self / self.length().max(1e-18)
    }

    /// The product of this 3×3 matrix and a vector.
    pub fn transform(&self, vector: &Self) -> Self {
        let part = |axis: usize| self.lanes(3 * axis..3 * axis + 3) * vector.lane(axis);
        part(0) + part(1) + part(2)
    }

    /// A gamma-space colour made linear, with its alpha held between 0 and 1.
    pub fn to_linear(&self) -> Self {
        Self::join([self.lanes(0..3).map(Op::Linear), self.lane(3).saturate()])
    }
}

impl FromIterator<Term> for Formula {
    fn from_iter<Terms: IntoIterator<Item = Term>>(terms: Terms) -> Self {
        Self(terms.into_iter().map(Rc::new).collect())
    }
}

impl<const WIDTH: usize> From<[f32; WIDTH]> for Formula {
    fn from(numbers: [f32; WIDTH]) -> Self {
        numbers.into_iter().map(Term::Constant).collect()
    }
}

impl From<f32> for Formula {
    fn from(number: f32) -> Self {
        [number].into()
    }
}

impl From<&Self> for Formula {
    fn from(formula: &Self) -> Self {
        formula.clone()
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident),*) => {$(
        impl<Other: Into<Formula>> std::ops::$name<Other> for &Formula {
            type Output = Formula;

            fn $method(self, other: Other) -> Formula {
                self.apply(Op::$op, other, 0.0)
            }
        }

        impl<Other: Into<Self>> std::ops::$name<Other> for Formula {
            type Output = Self;

            fn $method(self, other: Other) -> Self {
                self.apply(Op::$op, other, 0.0)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);
