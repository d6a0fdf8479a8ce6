//! The hash behind a recording's checksums. Recordings hold its results, so it can never change.

use moonlet_level::Data;

use crate::{Handle, Value};

/// A quick hash, which is no defence against someone who looks for collisions.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Digest(pub u64);

impl Digest {
    /// Takes in a number.
    #[inline]
    pub fn with(self, number: u64) -> Self {
        // 2^64 over the golden ratio.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self.0.rotate_left(23).wrapping_add(SPREAD) ^ number) * u128::from(SPREAD);
        Self(product as u64 ^ (product >> 64) as u64)
    }

    /// Takes in bytes, and how many they are.
    pub fn with_bytes(self, bytes: &[u8]) -> Self {
        let word = |chunk: &[u8]| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        bytes.chunks(8).map(word).fold(self.with(bytes.len() as u64), Self::with)
    }

    /// Takes in the parts of a vector, a rotation or a colour.
    pub fn with_floats<const COUNT: usize>(self, floats: [impl Into<f64>; COUNT]) -> Self {
        floats.into_iter().fold(self, |digest, float| digest.with(float.into().to_bits()))
    }

    /// Takes in plain data. Of handles, only entities are told apart.
    pub(crate) fn with_value(self, value: &Value) -> Self {
        match value {
            Data::Nil => self.with(0),
            Data::Bool(flag) => self.with(1).with(u64::from(*flag)),
            Data::Int(number) => self.with(2).with(*number as u64),
            Data::Float(number) => self.with(3).with(number.to_bits()),
            Data::Text(text) => self.with(4).with_bytes(text.as_bytes()),
            Data::Vec2(vector) => self.with_floats(vector.to_array()),
            Data::Vec3(vector) => self.with_floats(vector.to_array()),
            Data::Quat(rotation) => self.with_floats(rotation.to_array()),
            Data::Color(color) => self.with_floats(color.to_array()),
            Data::Reference(Handle::Entity(entity)) => self.with(5).with(entity.to_bits()),
            Data::Reference(_) => self.with(6),
            Data::List(items) => items.iter().fold(self.with(7).with(items.len() as u64), Self::with_value),
            Data::Table(entries) => (entries.iter())
                .fold(self.with(8).with(entries.len() as u64), |it, (key, value)| {
                    it.with_value(key).with_value(value)
                }),
        }
    }
}
