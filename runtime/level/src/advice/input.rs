//! Input maps. A control with an unknown name is reported where bindings are made.

use super::advisor::Names;
use super::{Advisor, Place};

/// The one map of a level that has none of its own.
const BUILT_IN_MAP: &str = "Player";
/// In the order of their numbers. The pad's other axes are triggers, which only go one way.
const STICK_AXES: [&str; 4] = ["leftx", "lefty", "rightx", "righty"];

pub(super) fn advise(advisor: &mut Advisor, scene: &Place) {
    let maps = scene.at("inputActions").at("maps");
    let names = advisor.distinct("input map", maps.rows().map(|map| map.at("name")));
    for actions in maps.rows().map(|map| map.at("actions")) {
        advisor.distinct("action of this map", actions.rows().map(|action| action.at("name")));
        for bindings in actions.rows().map(|action| action.at("bindings")) {
            if bindings.value.items().is_empty() {
                let hint = "bind a key or a button to it";
                advisor.warn(
                    &bindings,
                    "bad-binding",
                    "this action has no bindings, so it never starts",
                    hint,
                );
            }
            bindings.rows().for_each(|row| binding(advisor, &row));
        }
    }
    if !maps.is_refused {
        let names = if maps.value.items().is_empty() { Names::from([BUILT_IN_MAP]) } else { names };
        default_map(advisor, &scene.at("defaultInputMap"), &names);
    }
}

fn binding(advisor: &mut Advisor, binding: &Place) {
    let (composite, parts) = (binding.at("composite"), binding.at("parts"));
    let keys: &[&str] = match composite.as_text() {
        "1DAXIS" => &["positive", "negative"],
        "2DVECTOR" => &["up", "down", "left", "right"],
        _ if composite.is_refused => return,
        _ => return control(advisor, binding),
    };
    if keys.iter().map(|key| parts.at(key)).all(|part| !part.is_object() && !part.is_refused) {
        let hint = format!("give it any of {}", keys.join(", "));
        advisor.warn(&parts, "bad-binding", "this composite has no parts, so it is always 0", &hint);
    }
    for part in keys.iter().map(|key| parts.at(key)).filter(Place::is_object) {
        control(advisor, &part);
        if is_stick_axis(&part) && part.text("axisHalf") == "NONE" {
            let message = "this part reads a stick's axis both ways, so it also pushes the opposite way";
            let hint = "set axisHalf to POSITIVE or NEGATIVE";
            advisor.warn(&part.at("axisHalf"), "bad-binding", message, hint);
        }
    }
}

fn control(advisor: &mut Advisor, binding: &Place) {
    // A space is the name of a key.
    if binding.text("control").is_empty() {
        let hint = "name a key or a control, such as \"space\"";
        advisor.warn(&binding.at("control"), "empty-field", "this binding names no control", hint);
    }
}

fn is_stick_axis(part: &Place) -> bool {
    part.text("device") == "GAMEPAD"
        && match part.text("control") {
            "axis" => part.number("index") < STICK_AXES.len() as f64,
            name => STICK_AXES.iter().any(|axis| axis.eq_ignore_ascii_case(name)),
        }
}

fn default_map(advisor: &mut Advisor, place: &Place, maps: &Names) {
    let name = place.as_text();
    // To name none is to ask for the first.
    if place.written.is_some() && !name.is_empty() && !maps.contains(name) {
        let hint = advisor.suggest(name, maps, "choose one of the level's input maps");
        let message = format!("this level has no input map \"{name}\", so its first is the default");
        advisor.warn(place, "unknown-action", message, &hint);
    }
}
