//! The camera and the sky.

use super::{Advisor, Place};
use crate::{Data, LightKind};

pub(super) fn advise(advisor: &mut Advisor, scene: &Place) {
    let level = advisor.level;
    // The standard players bring their own.
    let mut scripts = level
        .entities
        .iter()
        .flat_map(|entity| entity.components.iter())
        .filter_map(|row| row.fields.get("script")?.as_text());
    let has_player = scripts.any(|name| ["FirstPersonPlayer", "ThirdPersonPlayer"].contains(&&**name));
    // An exported prefab has no `scene` block, and needs no camera.
    if matches!(scene.written, Some(Data::Table(_))) && level.active_camera.is_none() && !has_player {
        let message = "no camera is active, so the view orbits the level unless a script chooses one";
        advisor.warn(scene, "no-camera", message, "add a camera, and make it the scene's active one");
    }
    let atmosphere = scene.at("atmosphere");
    let mut lights = level.entities.iter().filter_map(|entity| entity.light.as_ref());
    if atmosphere.is_object() && !lights.any(|light| light.kind == LightKind::Sun) {
        let hint = "add a SUN lamp, or turn the atmosphere off";
        advisor.warn(&atmosphere, "no-sun", "the atmosphere has no sun to light it", hint);
    }
}
