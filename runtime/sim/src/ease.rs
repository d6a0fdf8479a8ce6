//! Robert Penner's easing curves.

use std::f64::consts::{FRAC_PI_2, TAU};

type Curve = fn(f64) -> f64;

/// Each shape as it eases in. Easing out and in-out are reflections of that.
const SHAPES: [(&str, Curve); 10] = [
    ("Sine", |t| 1.0 - (t * FRAC_PI_2).cos()),
    ("Quad", |t| t.powi(2)),
    ("Cubic", |t| t.powi(3)),
    ("Quart", |t| t.powi(4)),
    ("Quint", |t| t.powi(5)),
    ("Expo", |t| (10.0 * (t - 1.0)).exp2()),
    ("Circ", |t| 1.0 - (1.0 - t * t).sqrt()),
    // This constant makes the overshoot a tenth of the way.
    ("Back", |t| t * t * (t + 1.70158 * (t - 1.0))),
    ("Elastic", |t| (10.0 * (t - 1.0)).exp2() * ((t - 1.0) * TAU / 0.3).cos()),
    ("Bounce", |t| 1.0 - bounce(1.0 - t)),
];
const DIRECTIONS: [&str; 3] = ["in", "out", "inOut"];

/// A curve from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ease(Option<(usize, usize)>);

impl Ease {
    /// Every curve with its name, such as `linear` or `inOutQuad`.
    pub fn all() -> impl Iterator<Item = (String, Self)> {
        let curved = SHAPES.iter().enumerate().flat_map(|(shape, (name, _))| {
            let directions = DIRECTIONS.iter().enumerate();
            directions
                .map(move |(direction, prefix)| (format!("{prefix}{name}"), Self(Some((shape, direction)))))
        });
        [("linear".to_owned(), Self(None))].into_iter().chain(curved)
    }

    /// The curve's height at `t`. It is exactly 0 up to 0, and exactly 1 from 1 on.
    pub fn apply(self, t: f64) -> f64 {
        let Some((shape, direction)) = self.0.filter(|_| 0.0 < t && t < 1.0) else {
            return t.clamp(0.0, 1.0);
        };
        let curve = SHAPES[shape].1;
        match DIRECTIONS[direction] {
            "in" => curve(t),
            "out" => 1.0 - curve(1.0 - t),
            _ if t < 0.5 => curve(2.0 * t) / 2.0,
            _ => 1.0 - curve(2.0 - 2.0 * t) / 2.0,
        }
    }
}

/// A ball that falls to 1 and bounces three times, each at half the speed of the last.
fn bounce(t: f64) -> f64 {
    let time = t * 2.75;
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    let height = |(peak, half_width): (f64, f64)| half_width * half_width - (time - peak).powi(2);
    1.0 - arcs.map(height).into_iter().fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::Ease;

    #[test]
    fn curves_pass_through_penners_published_points() {
        let expected = [
            ("linear", 0.3, 0.3),
            ("inQuad", 0.5, 0.25),
            ("outCubic", 0.5, 0.875),
            ("inOutSine", 0.25, 0.146_446_6),
            ("inBack", 0.5, -0.087_697_5),
            ("outElastic", 0.5, 1.015_625),
            ("outBounce", 0.5, 0.765_625),
            ("outExpo", 0.5, 0.968_75),
        ];
        for (name, t, height) in expected {
            let (_, ease) = Ease::all().find(|(known, _)| known == name).unwrap();
            assert!((ease.apply(t) - height).abs() < 1e-6, "{name} gave {}", ease.apply(t));
        }
    }

    #[test]
    fn every_curve_runs_from_exactly_0_to_exactly_1() {
        assert!(Ease::all().all(|(_, ease)| ease.apply(0.0) == 0.0 && ease.apply(1.0) == 1.0));
    }
}
