//! Parameters that narrow a number or a vector to what is safe to use.

use glam::{Quat, Vec2, Vec3};
use moonlet_level::Color;
use moonlet_sim::{Fault, MAX_MAGNITUDE};

use super::{Frame, FromScript, Type, bad_argument};

/// A number or vector with no NaN or infinity in it. All that reaches the world is one.
pub(crate) struct Finite<T>(pub(crate) T);

/// A vector of length 1.
pub(crate) struct Direction(pub(crate) Vec3);

/// A quaternion of length 1.
pub(crate) struct Rotation(pub(crate) Quat);

/// A length of time.
pub(crate) struct Seconds(pub(crate) f64);

/// A number or vector that is small enough for physics.
pub(crate) struct Bounded<T>(pub(crate) T);

/// A bounded number that is not negative.
pub(crate) struct Amount(pub(crate) f32);

/// A bounded number above zero.
pub(crate) struct Positive(pub(crate) f32);

/// A number from 0 to 1.
pub(crate) struct Share(pub(crate) f32);

/// Radians, within a turn either way. More is nearly always degrees.
pub(crate) struct Angle(pub(crate) f32);

/// How far to look. A huge number means as far as can be.
pub(crate) struct Reach(pub(crate) f32);

/// Each line is a type, the type that it narrows, how, and what it then must be.
macro_rules! narrowed {
    ($($rust:ty: $wide:ty, $narrow:expr, $requirement:literal;)*) => {$(
        impl FromScript for $rust {
            fn script_type() -> Type {
                <$wide>::script_type()
            }

            fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
                let wide = <$wide>::read(frame, index)?;
                let refuse = || bad_argument(format!("must be {}, not {wide}", $requirement));
                Self::read_quickly(frame, index).ok_or_else(refuse)
            }

            #[inline(always)]
            fn read_quickly(frame: &(impl Frame + ?Sized), index: usize) -> Option<Self> {
                let narrow: fn($wide) -> Option<_> = $narrow;
                narrow(<$wide>::read_quickly(frame, index)?).map(Self)
            }
        }
    )*};
}

narrowed! {
    Finite<f64>: f64, |number| number.is_finite().then_some(number), "finite";
    Finite<f32>: f32, |number| number.is_finite().then_some(number), "finite";
    Finite<Vec3>: Vec3, |vector| vector.is_finite().then_some(vector), "finite";
    Direction: Vec3, |it| if it.length_squared() == 1.0 { Some(it) } else { it.try_normalize() }, "finite and longer than zero";
    Rotation: Quat, |it| glam::Vec4::from(it).try_normalize().map(Quat::from_vec4), "finite and longer than zero";
    Finite<Vec2>: Vec2, |vector| vector.is_finite().then_some(vector), "finite";
    Finite<Color>: Color, |color| color.to_array().iter().all(|it| it.is_finite()).then_some(color), "finite";
    Bounded<f32>: f32, |number| (number.abs() <= MAX_MAGNITUDE).then_some(number), "finite and within ±1e9";
    Bounded<Vec3>: Vec3, |it| it.abs().cmple(Vec3::splat(MAX_MAGNITUDE)).all().then_some(it), "finite and within ±1e9";
    Amount: f32, |number| (0.0..=MAX_MAGNITUDE).contains(&number).then_some(number), "from 0 to 1e9";
    Positive: f32, |number| (number > 0.0 && number <= MAX_MAGNITUDE).then_some(number), "above 0 and at most 1e9";
    Angle: f32, |angle| (angle.abs() <= 6.3).then_some(angle), "in radians, and within a turn";
    Share: f32, |number| (0.0..=1.0).contains(&number).then_some(number), "from 0 to 1";
    Reach: f64, |it| (it >= 0.0 && it.is_finite()).then_some((it as f32).min(MAX_MAGNITUDE)), "finite and not negative";
    Seconds: f64, |number| (number >= 0.0 && number.is_finite()).then_some(number), "finite and not negative";
}

macro_rules! into_number {
    ($($narrow:ty),*) => {$(
        impl From<$narrow> for f32 {
            fn from(number: $narrow) -> Self {
                number.0
            }
        }
    )*};
}

into_number!(Bounded<f32>, Amount, Positive, Share);
