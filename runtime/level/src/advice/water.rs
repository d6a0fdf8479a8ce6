//! Water, what floats in it, and mirrors.

use super::{Advisor, Subject};

/// Of a wave's length. A real one breaks at a seventh.
const HIGHEST_WAVE: f64 = 0.25;

pub(super) fn advise(advisor: &mut Advisor, subject: &Subject) {
    for water in subject.of_type("WATER") {
        if water.text("shape") == "LAKE"
            && ["width", "length", "depth"].iter().any(|key| water.number(key) == 0.0)
        {
            advisor.warn(
                water,
                "bad-water",
                "this lake is empty",
                "make its width, length and depth above 0",
            );
        }
        if water.number("waveHeight") > HIGHEST_WAVE * water.number("waveLength") {
            let message = "waves can be only a quarter as high as they are long, so these are lower";
            advisor.warn(
                &water.at("waveHeight"),
                "bad-water",
                message,
                "raise waveLength, or lower waveHeight",
            );
        }
    }
    let mut rows = subject.entity.components.iter();
    let is_dynamic =
        rows.any(|row| &*row.type_name == "RIGIDBODY" && row.fields.text_at("bodyType") == "DYNAMIC");
    for buoyancy in subject.of_type("BUOYANCY").filter(|_| !is_dynamic) {
        advisor.warn(buoyancy, "bad-buoyancy", "only a dynamic body floats", "add a DYNAMIC RIGIDBODY");
    }
    for mirror in subject.of_type("MIRROR").filter(|_| subject.entity.shape.is_none()) {
        let hint = "put the MIRROR on a flat mesh, such as a plane";
        advisor.warn(mirror, "bad-mirror", "this object has no mesh of its own to be a mirror", hint);
    }
}
