//! `precise`: sums on points that are too far out for a `vec3`.

use glam::Vec3;

use crate::declaration::{Api, Finite, Kind, Point, Precise};

pub(super) fn declare(api: &mut Api) {
    api.declare(
        Kind::Precise,
        "Sums on [precise points](large-worlds.md): tables of `x`, `y` and `z`. A `vec3` serves as one too.",
    )
    .function(
        "Add(point, offset)",
        "The point that is `offset` away.",
        |Point(point), Finite::<Vec3>(offset)| Precise(point + offset.as_dvec3()),
    )
    .function("Offset(from, to)", "The vector from one point to another.", |Point(from), Point(to)| to - from)
    .function("Distance(from, to)", "In metres.", |Point(from), Point(to)| from.distance(to))
    .function(
        "Lerp(from, to, share)",
        "The point that share of the way along.",
        |Point(from), Point(to), Finite::<f64>(share)| Precise(from.lerp(to, share)),
    );
}
