//! `entity.material`.

use std::sync::Arc;

use moonlet_level::{Color, Material};
use moonlet_sim::{Entity, Fault, Paint, Value};

use super::data::as_in_manifest;
use crate::declaration::{Api, Context, Kind, MaterialOf, Name, Share, bad_argument};

pub(super) fn declare(api: &mut Api) {
    api.declare(
        Kind::Material,
        "One entity's surface. It reads as its mesh's first material, and a write changes all of its materials and no \
         other entity's. Textures still multiply what is written.",
    )
    .property("entity", "Whose surface it is.", |MaterialOf(entity)| entity)
    .property("color", "Linear. An alpha below 1 makes it see-through.", |cx: &Context, MaterialOf(entity)| {
        surface(cx, entity).map(|(paint, own)| paint.color.unwrap_or(own.base_color))
    })
    .writable(|cx: &Context, MaterialOf(entity), color: Color| cx.world_mut().edit_paint(entity, |it| it.color = Some(color)))
    .property("emission", "The light that it gives off, which may be over 1.", |cx: &Context, MaterialOf(entity)| {
        surface(cx, entity).map(|(paint, own)| paint.emission.unwrap_or(own.emission))
    })
    .writable(|cx: &Context, MaterialOf(entity), color: Color| cx.world_mut().edit_paint(entity, |it| it.emission = Some(color)))
    .property("metallic", "From 0 to 1.", |cx: &Context, MaterialOf(entity)| {
        surface(cx, entity).map(|(paint, own)| paint.metallic.unwrap_or(own.metallic))
    })
    .writable(|cx: &Context, MaterialOf(entity), Share(share)| cx.world_mut().edit_paint(entity, |it| it.metallic = Some(share)))
    .property("roughness", "From 0 to 1.", |cx: &Context, MaterialOf(entity)| {
        surface(cx, entity).map(|(paint, own)| paint.roughness.unwrap_or(own.roughness))
    })
    .writable(|cx: &Context, MaterialOf(entity), Share(share)| cx.world_mut().edit_paint(entity, |it| it.roughness = Some(share)))
    .property("transmission", "How much of the sun comes through from behind, as with a leaf.", |cx: &Context, MaterialOf(entity)| {
        surface(cx, entity).map(|(paint, own)| paint.transmission.unwrap_or(own.transmission))
    })
    .writable(|cx: &Context, MaterialOf(entity), Share(share)| cx.world_mut().edit_paint(entity, |it| it.transmission = Some(share)))
    .method("GetInput(name)", "An input of its [node material](node-materials.md), by the block's name.", |cx: &Context, MaterialOf(entity), Name(name)| {
        cx.material_input(entity, &name)
    })
    .method("SetInput(name, value)", "Changes one, with no new compiling.", |cx: &Context, MaterialOf(entity), Name(name), value: Value| {
        cx.set_material_input(entity, name, &as_in_manifest(cx, &value)?)
    })
    .method("Reset()", "Undoes all of these writes.", |cx: &Context, MaterialOf(entity)| cx.world_mut().reset_materials(entity));
}

fn surface(cx: &Context, entity: Entity) -> Result<(Paint, Arc<Material>), Fault> {
    let world = cx.world();
    let info = world.info(entity)?;
    let first = info.shape.as_ref().and_then(|shape| shape.mesh.primitives.first());
    let own = &first.ok_or_else(|| bad_argument("this entity no longer has a mesh"))?.material;
    let own = info.source.as_ref().map_or(own, |source| source.level().material(own));
    Ok((info.paint.as_deref().copied().unwrap_or_default(), own.clone()))
}
