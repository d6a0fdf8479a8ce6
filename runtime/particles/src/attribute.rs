//! The numbers that formulas read: each particle's attributes, and the inputs that all share.

use std::ops::Range;

use crate::formula::{Formula, Term};

/// A run of columns, each with one number for every particle. Only those that something reads are stored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Attribute {
    pub first: usize,
    pub width: usize,
}

impl Attribute {
    pub const fn next(self, width: usize) -> Self {
        Self { first: self.first + self.width, width }
    }

    pub fn columns(self) -> Range<usize> {
        self.first..self.first + self.width
    }

    pub fn get(self) -> Formula {
        self.columns().map(Term::Column).collect()
    }
}

/// From the swarm's anchor, or in the emitter's axes if the system is local.
pub(crate) const POSITION: Attribute = Attribute { first: 0, width: 3 };
pub(crate) const VELOCITY: Attribute = POSITION.next(3);
/// Like all times in formulas, this is by the system's own clock.
pub(crate) const AGE: Attribute = VELOCITY.next(1);
pub(crate) const LIFE: Attribute = AGE.next(1);
/// The normal and the offset of the surface that it is heading for, or zeroes.
pub(crate) const PLANE: Attribute = LIFE.next(4);
/// The time until it must look ahead again.
pub(crate) const SIGHT: Attribute = PLANE.next(1);
/// Where it is born, in the emitter's axes.
pub(crate) const PLACE: Attribute = SIGHT.next(3);
/// Which way it leaves, in the emitter's axes. The length need not be 1.
pub(crate) const HEADING: Attribute = PLACE.next(3);
/// The heading in the axes of `POSITION`.
pub(crate) const FIRST_DIRECTION: Attribute = HEADING.next(3);
pub(crate) const ANGLE: Attribute = FIRST_DIRECTION.next(1);
pub(crate) const SIZE: Attribute = ANGLE.next(1);
pub(crate) const SCALE: Attribute = SIZE.next(2);
pub(crate) const CELL: Attribute = SCALE.next(1);
pub(crate) const COLOR: Attribute = CELL.next(4);
pub(crate) const FIRST_COLOR: Attribute = COLOR.next(4);
pub(crate) const LAST_COLOR: Attribute = FIRST_COLOR.next(4);
/// How long the system emits. It is an attribute so that an override reaches the formulas that use it.
pub(crate) const DURATION: Attribute = LAST_COLOR.next(1);

/// How far a particle is through its life, from 0 to 1.
pub(crate) fn life_fraction() -> Formula {
    AGE.get() / LIFE.get()
}

/// A run of the numbers that are the same for every particle in one run of a program.
#[derive(Clone, Copy)]
pub(crate) struct Input(Attribute);

impl Input {
    /// The time since the emitter started.
    pub const CLOCK: Self = Self(Attribute { first: 0, width: 1 });
    /// The first particle's time step, and how much longer each next one's is.
    pub const STEP: Self = Self(Self::CLOCK.0.next(2));
    /// Where the emitter is: for births, when the first particle is born.
    pub const ORIGIN: Self = Self(Self::STEP.0.next(3));
    /// How far it moves from one birth to the next.
    pub const STRIDE: Self = Self(Self::ORIGIN.0.next(3));
    /// The matrix from the emitter's axes to the world's, by columns.
    pub const TO_WORLD: Self = Self(Self::STRIDE.0.next(9));
    pub const TO_LOCAL: Self = Self(Self::TO_WORLD.0.next(9));

    pub fn get(self) -> Formula {
        self.0.columns().map(Term::Input).collect()
    }
}

/// A value for each [`Input`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs(pub [f32; Input::TO_LOCAL.0.next(0).first]);

impl Inputs {
    pub fn with(mut self, input: Input, values: &[f32]) -> Self {
        self.0[input.0.columns()].copy_from_slice(values);
        self
    }
}

/// The time that a particle is being moved on by. The newborn get only their part of a frame.
pub(crate) fn time_step() -> Formula {
    let step = Input::STEP.get();
    step.lane(0) + step.lane(1) * Formula::index()
}
