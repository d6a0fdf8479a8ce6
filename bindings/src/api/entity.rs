//! An entity's identity, state and place in the hierarchy.

use moonlet_level::Text;
use moonlet_sim::{Entity, Fault};

use super::{animation, attachments, transform};
use crate::declaration::{Api, Context, Kind, Name, Plain};

pub(super) fn declare(api: &mut Api) {
    let entity = api
        .declare(
            Kind::Entity,
            "A handle to an object of the level. Two handles to one entity are equal. Once it is destroyed, only \
             `id`, `name`, `tag` and `valid` can be read.",
        )
        .property("id", "Unique, and the same in every run.", |cx: &Context, entity: Entity| cx.world().id(entity))
        .property("name", "As in Blender.", |cx: &Context, entity: Entity| cx.world().name(entity))
        .writable(|cx: &Context, entity: Entity, Name(name)| cx.set_name(entity, name))
        .property("tag", "`\"Untagged\"` unless it has one.", |cx: &Context, entity: Entity| cx.world().tag(entity))
        .writable(|cx: &Context, entity: Entity, Name(tag)| cx.set_tag(entity, tag))
        .property("valid", "False once it is destroyed.", |cx: &Context, entity: Entity| cx.world().contains(entity))
        .property(
            "active",
            "False suspends the drawing, bodies, scripts and timers of it and all below it.",
            |cx: &Context, entity: Entity| cx.world().info(entity).map(|info| info.active),
        )
        .writable(|cx: &Context, entity: Entity, active: bool| cx.set_active(entity, active))
        .property("activeInHierarchy", "Whether it and all its ancestors are active.", |cx: &Context, entity: Entity| {
            cx.world().info(entity).map(|_| cx.world().is_active(entity))
        })
        .property("visible", "False hides it and all below it. Scripts and bodies go on.", |cx: &Context, entity: Entity| {
            cx.world().info(entity).map(|info| info.visible)
        })
        .writable(|cx: &Context, entity: Entity, visible: bool| cx.world_mut().set_visible(entity, visible))
        .property("parent", "Writing it leaves the entity where it is in the world.", |cx: &Context, entity: Entity| {
            cx.world().info(entity).map(|info| info.parent)
        })
        .writable(|cx: &Context, entity: Entity, parent: Option<Entity>| cx.set_parent(entity, parent, true))
        .property("children", "A new list, oldest first.", |cx: &Context, entity: Entity| {
            cx.world().info(entity).map(|_| cx.world().children(entity).collect::<Vec<_>>())
        })
        .method(
            "SetParent(parent, keepWorldPose)",
            "As writing `parent`. With `keepWorldPose` false it keeps its local pose instead.",
            |cx: &Context, entity: Entity, parent: Option<Entity>, keep: Option<bool>| {
                cx.set_parent(entity, parent, keep.unwrap_or(true))
            },
        )
        .method(
            "Find(path)",
            "The nearest descendant of that name, whatever `.001` Blender added. `\"Arm/Hand\"` goes step by step.",
            |cx: &Context, entity: Entity, path: Text| cx.world().find(entity, &path),
        )
        .method(
            "SendMessage(message, payload)",
            "Calls `OnMessage` on each of its behaviors, with a copy of `payload`. An inactive entity gets nothing.",
            |cx: &Context, entity: Entity, Name(message), Plain(payload)| -> Result<(), Fault> {
                cx.send_message(entity, message, payload)
            },
        )
        .method("Destroy()", "Calls `OnDestroy` on it and all below it, and removes them.", |cx: &Context, entity: Entity| {
            cx.destroy(entity)
        });
    transform::declare(entity);
    attachments::declare(entity);
    animation::declare_on_entity(entity);
}
