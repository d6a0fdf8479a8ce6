//! A number on its way to another.

use serde::{Deserialize, Serialize};

/// It moves at a steady rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ramp {
    pub(crate) value: f32,
    pub(crate) goal: f32,
    seconds_left: f64,
}

impl Ramp {
    pub(crate) fn at(value: f32) -> Self {
        Self { value, goal: value, seconds_left: 0.0 }
    }

    pub(crate) fn head_for(&mut self, goal: f32, seconds: f64) {
        (self.goal, self.seconds_left) = (goal, seconds);
        self.advance(0.0);
    }

    /// Gives whether it was still on its way.
    pub(crate) fn advance(&mut self, dt: f64) -> bool {
        let before = self.value;
        self.value = match self.seconds_left - dt > crate::clock::TOLERANCE {
            true => before + (self.goal - before) * (dt / self.seconds_left) as f32,
            false => self.goal,
        };
        self.seconds_left = (self.seconds_left - dt).max(0.0);
        self.value != before
    }

    /// The same, kept from 0 to `most`.
    pub(crate) fn within(self, most: f32) -> Self {
        Self { value: self.value.clamp(0.0, most), goal: self.goal.clamp(0.0, most), ..self }
    }

    /// Whether it has come to rest at zero.
    pub(crate) fn is_out(&self) -> bool {
        self.value == 0.0 && self.goal == 0.0
    }
}
