//! The `navigation` block.

use crate::{Field, Unit};

pub(super) fn declare() -> Field {
    let length = |name, default, doc| Field::float(name, default, doc).unit(Unit::Metres).between(0.0, 100.0);
    let fields = vec![
        length(
            "agentRadius",
            0.0,
            "How far paths keep from walls and edges, in metres; 0 is 0.4, or 0.25 with a block map.",
        ),
        length(
            "agentHeight",
            0.0,
            "The lowest ceiling that they pass under, in metres; 0 is 1.8, or 0.6 with a block map.",
        ),
        length("stepHeight", 0.35, "The highest ledge that they go up or down, in metres."),
        Field::float("maxSlope", 50.0, "The steepest slope that they go over, in degrees.")
            .unit(Unit::Degrees)
            .between(0.0, 75.0),
    ];
    Field::record("navigation", fields, "Whom paths are found for, unless a script says otherwise.")
}
