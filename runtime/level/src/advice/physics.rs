//! Colliders and joints. What cannot be built at all is reported where bodies are made.

use super::{Advisor, Place, Subject};
use crate::components::JOINT_AXES;

pub(super) fn advise(advisor: &mut Advisor, subject: &Subject) {
    colliders(advisor, subject);
    for joint in subject.of_type("CONSTRAINT").filter(|joint| joint.text("constraintType") == "CUSTOM") {
        custom_axes(advisor, &joint.at("axes"));
    }
}

fn colliders(advisor: &mut Advisor, subject: &Subject) {
    let trigger = subject.of_type("COLLIDER").find(|collider| collider.flag("isTrigger"));
    let has_solid = subject.of_type("COLLIDER").any(|collider| !collider.flag("isTrigger"));
    // A character's capsule takes the place of its solid colliders.
    let is_character = subject.of_type("CHARACTER").next().is_some();
    if let Some(trigger) = trigger.filter(|_| has_solid && !is_character) {
        let message = "this trigger shares its object with a solid collider, which still blocks what enters";
        let hint = "make every collider a trigger or, to keep both, move the trigger to a child object";
        advisor.warn(trigger, "bad-collider", message, hint);
    }
    for collider in subject.of_type("COLLIDER") {
        for event in collider.at_either("eventMessages", Some("events")).rows() {
            let hint = "choose the object whose behaviors get it, or remove the row";
            advisor.require(&event.at("target"), "this message has no target, so it is never sent", hint);
            // The rows of all of an entity's colliders are pooled, so any of them may raise this one.
            let when = event.at("when");
            let (lack, hint) = match when.as_text().starts_with("TRIGGER") {
                true if trigger.is_none() => ("trigger", "turn isTrigger on, or choose a COLLISION phase"),
                false if !has_solid && !is_character => {
                    ("solid collider", "turn isTrigger off, or choose a TRIGGER phase")
                }
                _ => continue,
            };
            let message = format!("this object has no {lack}, so {} never happens", when.as_text());
            advisor.warn(&when, "bad-collider", message, hint);
        }
    }
}

fn custom_axes(advisor: &mut Advisor, axes: &Place) {
    let is_missing = |name: &&str| axes.rows().all(|row| row.text("axis") != *name);
    let missing = Vec::from_iter(JOINT_AXES.into_iter().filter(is_missing));
    if !missing.is_empty() && axes.items().all(|row| !row.at("axis").is_refused) {
        let message =
            format!("this CUSTOM joint has no row for {}, and so is free there", missing.join(", "));
        advisor.warn(
            axes,
            "bad-joint",
            message,
            "list all six axes, with the mode \"free\" where that is meant",
        );
    }
    for row in axes.rows().filter(|row| matches!(row.text("mode"), "limited" | "spring")) {
        let (min, max) = (row.number("min"), row.number("max"));
        if min > max && !row.at("max").is_refused {
            let message = format!("\"min\" is {min}, which is above \"max\", {max}");
            advisor.warn(
                &row.at("min"),
                "bad-joint",
                message,
                "the two are used the other way round; swap them",
            );
        }
    }
}
