//! Reflection probes.

use std::collections::HashMap;

use super::{Advisor, Place, Subject};
use crate::Text;
use crate::problem::excerpt;

/// The first object whose probe has each priority.
pub(super) type Priorities = HashMap<i64, Text>;

pub(super) fn advise(advisor: &mut Advisor, subject: &Subject, priorities: &mut Priorities) {
    for probe in subject.of_type("REFLECTION_PROBE") {
        influence(advisor, probe);
        capture(advisor, probe);
        let priority = probe.number("priority") as i64;
        if let Some(first) = priorities.get(&priority) {
            let message = format!("the probe of \"{}\" has the priority {priority} too", excerpt(first));
            let hint = "where they overlap the nearer one wins; give the one that should a higher priority";
            advisor.warn(&probe.at("priority"), "bad-probe", message, hint);
        } else {
            priorities.insert(priority, subject.entity.name.clone());
        }
    }
}

fn influence(advisor: &mut Advisor, probe: &Place) {
    let size = probe.at("influenceSize");
    let Some(sides) = size.value.as_vec3() else { return };
    let (least, hint) = match probe.text("influenceShape") {
        "SPHERE" => (sides.x, "make X, the sphere's diameter, above 0"),
        _ => (sides.min_element(), "make every side above 0"),
    };
    if least <= 0.0 {
        advisor.warn(&size, "bad-probe", "this probe's space is empty, so nothing reflects it", hint);
    }
}

fn capture(advisor: &mut Advisor, probe: &Place) {
    let list = probe.at("renderList");
    if !probe.flag("renderAll") {
        if list.items().all(|item| item.value.is_nil() && !item.is_refused) {
            let hint = "list the objects to capture, or turn renderAll on";
            advisor.warn(
                &list,
                "bad-probe",
                "this probe's render list is empty, so it captures no object",
                hint,
            );
        }
    } else if probe.number("refreshRate") == 1.0 {
        let message = "this probe draws the whole level six more times in every frame";
        let hint = "refresh it less often, or turn renderAll off and list what matters";
        advisor.warn(&probe.at("refreshRate"), "bad-probe", message, hint);
    }
}
