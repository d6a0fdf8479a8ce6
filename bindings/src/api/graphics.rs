//! `graphics`.

use moonlet_level::Text;
use moonlet_sim::{Fault, Handle, Value};

use super::data::as_in_manifest;
use crate::declaration::{Api, Context, Kind, Plain};

super::service!(Graphics);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Graphics, "The level's [settings](settings.md#scene) for its picture. Each level starts with its own.")
        .method("Get(path)", "A copy of a setting or a block, such as \"fog.density\", or nil while it is off.", get)
        .method(
            "Set(path, value)",
            "Changes a setting, and turns on the blocks that it is in. A table changes only the keys that it has, \
             true turns a block on, and false turns it off. Files are named as prefabs are.",
            |cx: &Context, _: Graphics, path: Text, Plain(value)| {
                cx.set_scene_setting(cx.package, &path, &as_in_manifest(cx, &value)?)
            },
        )
        .method("RefreshShadows()", "Draws frozen shadows again.", |cx: &Context, _: Graphics| cx.refresh_shadows());
}

fn get(cx: &Context, _: Graphics, path: Text) -> Result<Value, Fault> {
    let entity =
        |id: &Text| cx.world().by_id(id).map_or(Value::Nil, |it| Value::Reference(Handle::Entity(it)));
    Ok(cx.scene_setting(&path)?.resolve(&entity))
}
