//! Interfaces, buttons and text.

use super::{Advisor, Place, Subject};

pub(super) fn advise(advisor: &mut Advisor, subject: &Subject) {
    for (component, place) in &subject.components {
        match &*component.type_name {
            "GUI" if place.text("mode") == "MESH" && !subject.has_mesh() => {
                let hint = "move the component to a mesh, or choose the mode FULLSCREEN";
                advisor.warn(
                    &place.at("mode"),
                    "bad-gui",
                    "this object has no mesh to paint the GUI on",
                    hint,
                );
            }
            "GUI3D_MESH" => {
                if !subject.has_mesh() {
                    let hint = "move the component to a mesh, or use a GUI3D_BUTTON";
                    advisor.warn(place, "bad-gui", "this object has no mesh to make a button of", hint);
                }
                clicks(advisor, place);
            }
            "GUI3D_BUTTON" | "GUI3D_HOLO" | "GUI3D_TOUCH_HOLO" => clicks(advisor, place),
            "GUI3D_STACK" | "GUI3D_PLANE" | "GUI3D_SPHERE" | "GUI3D_CYLINDER" | "GUI3D_SCATTER"
                if !subject.relatives.has_control =>
            {
                let hint = "make objects with 3D buttons its direct children";
                advisor.warn(place, "bad-gui", "this panel has no controls to lay out", hint);
            }
            "MSDF_TEXT" => {
                let hint = "type the words to show, or remove the component";
                advisor.require(&place.at("text"), "the text is empty, so nothing shows", hint);
                for (key, other) in [("fontJson", "fontTexture"), ("fontTexture", "fontJson")] {
                    if !place.text(other).is_empty() {
                        let hint = "a distance-field font is a table and an image: choose both, or neither";
                        advisor.require(&place.at(key), &format!("\"{key}\" names no file"), hint);
                    }
                }
            }
            _ => {}
        }
    }
}

fn clicks(advisor: &mut Advisor, control: &Place) {
    for event in control.at("events").rows() {
        let hint = "choose the object whose behaviors get it, or remove the row";
        advisor.require(&event.at("target"), "this click's message has no target, so it is never sent", hint);
    }
}
