//! Autoplay and animators.

use super::advisor::Names;
use super::{Advisor, Place, Subject};

const NO_SUCH_CLIP: &str = "choose one of the object's clips, or give it an action of that name";

pub(super) fn advise(advisor: &mut Advisor, subject: &Subject) {
    let block = subject.row.at("animation");
    let list = block.at("clips");
    // With no list, nothing is known of the entity's clips.
    let clips: Option<Names> =
        (list.written.is_some() && !list.is_refused).then(|| list.items().map(|it| it.as_text()).collect());
    if block.flag("autoPlay") {
        autoplay(advisor, subject, &block, clips.as_ref());
    }
    for animator in subject.of_type("ANIMATOR") {
        let states = states(advisor, animator, clips.as_ref());
        let parameters = parameters(advisor, animator);
        for transition in animator.at("transitions").rows() {
            // An animator with no states has been told so once.
            for key in ["from", "to"].into_iter().filter(|_| !states.is_empty()) {
                refer(advisor, &transition.at(key), "state", &states);
            }
            for row in transition.at("conditions").rows() {
                condition(advisor, &row, &parameters);
            }
        }
    }
}

fn autoplay(advisor: &mut Advisor, subject: &Subject, block: &Place, clips: Option<&Names>) {
    let name = block.text("clip");
    // Autoplay takes a part of a clip's name too.
    let lacks_clip = |clips: &&Names| !name.is_empty() && !clips.iter().any(|clip| clip.contains(name));
    if subject.of_type("ANIMATOR").next().is_some() {
        let message = "this object's ANIMATOR chooses its clips, so autoplay has no effect";
        advisor.warn(&block.at("autoPlay"), "bad-animator", message, "turn autoplay off");
    } else if let Some(clips) = clips.filter(lacks_clip) {
        unknown_clip(advisor, &block.at("clip"), clips);
    }
}

fn states<'a>(advisor: &mut Advisor, animator: &Place<'a>, clips: Option<&Names>) -> Names<'a> {
    let list = animator.at("states");
    if list.value.items().is_empty() {
        let hint = "add a state for each clip, or remove the component";
        advisor.warn(&list, "bad-animator", "this animator has no states, so it plays nothing", hint);
    }
    let states = advisor.distinct("state", list.rows().map(|state| state.at("id")));
    for clip in list.rows().map(|state| state.at("clip")) {
        if advisor.require(&clip, "this state has no clip", "choose the clip that it plays")
            && let Some(clips) = clips.filter(|clips| !clips.contains(clip.as_text()))
        {
            unknown_clip(advisor, &clip, clips);
        }
    }
    // A blank one is the first.
    if !states.is_empty() && !animator.text("defaultState").is_empty() {
        refer(advisor, &animator.at("defaultState"), "state", &states);
    }
    states
}

fn parameters<'a>(advisor: &mut Advisor, animator: &Place<'a>) -> Names<'a> {
    let parameters = advisor.distinct("parameter", animator.at("parameters").rows().map(|it| it.at("name")));
    let values = animator.at("vars");
    for (name, _) in values.value.fields().filter(|(name, _)| !parameters.contains(&***name)) {
        unknown(advisor, &values.at_unchecked(name), name, "parameter", &parameters);
    }
    parameters
}

fn condition(advisor: &mut Advisor, condition: &Place, parameters: &Names) {
    let kind = condition.at("kind");
    let (key, hint) = match kind.as_text() {
        "param" if !kind.is_refused => {
            return refer(advisor, &condition.at("param"), "parameter", parameters);
        }
        "input" => ("action", "name an action of the default input map"),
        "message" => ("message", "name the message to wait for"),
        _ => return,
    };
    advisor.require(&condition.at(key), &format!("this condition names no {key}, so it never holds"), hint);
}

/// Checks a value that must name one of the animator's states or parameters.
fn refer(advisor: &mut Advisor, place: &Place, what: &str, names: &Names) {
    let hint = format!("choose one of the animator's {what}s");
    if advisor.require(place, &format!("no {what} is named here"), &hint) && !names.contains(place.as_text())
    {
        unknown(advisor, place, place.as_text(), what, names);
    }
}

fn unknown(advisor: &mut Advisor, place: &Place, name: &str, what: &str, names: &Names) {
    let hint = advisor.suggest(name, names, &format!("add it to the animator's {what}s"));
    advisor.warn(place, "bad-animator", format!("this animator has no {what} \"{name}\""), &hint);
}

fn unknown_clip(advisor: &mut Advisor, place: &Place, clips: &Names) {
    let name = place.as_text();
    let hint = advisor.suggest(name, clips, NO_SUCH_CLIP);
    advisor.warn(place, "unknown-clip", format!("this object has no clip \"{name}\""), &hint);
}
