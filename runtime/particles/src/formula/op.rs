//! The arithmetic of formulas. The common operations have no calls or jumps, so their loops vectorise.

use std::f32::consts::TAU;

macro_rules! operations {
    (|$a:ident, $b:ident, $c:ident| $($name:ident => $result:expr,)*) => {
        /// An operation on up to three numbers.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Op { $($name),* }

        impl Op {
            #[inline(always)]
            pub fn apply(self, $a: f32, $b: f32, $c: f32) -> f32 {
                match self { $(Self::$name => $result),* }
            }

            /// Chooses once, and then runs a loop made for that operation alone.
            #[inline(never)]
            pub fn apply_to_all(self, out: &mut [f32], a: &[f32], b: &[f32], c: &[f32]) {
                let rows = out.iter_mut().zip(a).zip(b).zip(c);
                match self {
                    $(Self::$name => rows.for_each(|(((out, a), b), c)| *out = Self::$name.apply(*a, *b, *c))),*
                }
            }
        }
    };
}

operations! { |a, b, c|
    Copy => a,
    Add => a + b,
    Subtract => a - b,
    Multiply => a * b,
    MultiplyAdd => a * b + c,
    Divide => a / b,
    Remainder => a % b,
    Power => a.powf(b),
    Min => min(a, b),
    Max => max(a, b),
    Less => if a < b { 1.0 } else { 0.0 },
    Select => if a != 0.0 { b } else { c },
    Lerp => a + (b - a) * c,
    Ramp => min(max((a - b) * c, 0.0), 1.0),
    Abs => a.abs(),
    Sqrt => a.sqrt(),
    Floor => a.floor(),
    Truncate => a.trunc(),
    Log => a.ln(),
    Sin => sine_of_turns(a * (1.0 / TAU)),
    Cos => sine_of_turns(a * (1.0 / TAU) + 0.25),
    ArcSin => a.asin(),
    ArcTan => a.atan(),
    // A cubic that stays within 0.003 of the sRGB curve.
    Linear => max(a * (a * (a * 0.305 + 0.682) + 0.013), max(a / 12.92, 0.0)),
}

/// Gives `b` if `a` is not a number.
fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The Taylor series, on the quarter turn where it is good to five places.
#[inline(always)]
fn sine_of_turns(turns: f32) -> f32 {
    // A sum this large has no room for a fraction, so it rounds.
    const ROUNDER: f32 = 12_582_912.0;
    let part = turns - ((turns + ROUNDER) - ROUNDER);
    let x = max(min(part, 0.5 - part), -0.5 - part) * TAU;
    let square = x * x;
    let tail = 1.0 / 120.0 - square * (1.0 / 5040.0 - square * (1.0 / 362_880.0));
    min(max(x * (1.0 - square * (1.0 / 6.0 - square * tail)), -1.0), 1.0)
}
