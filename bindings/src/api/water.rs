//! Water, what floats in it, and mirrors. Their properties are the fields of their components.

use glam::DVec2;
use moonlet_level::ComponentRegistry;
use moonlet_sim::{Entity, Fault, Value, Water};

use super::component_fields::{FieldOf, type_of};
use super::data::as_in_manifest;
use super::level::Level;
use crate::declaration::{Api, BuoyancyOf, Context, Finite, Kind, MirrorOf, WaterOf};

/// In metres. No level reaches so far, and the waves' phases stay finite.
const MAX_PLACE: f64 = 1e12;

/// Declares a handle's class with its component's fields, and the entity's property that gives it.
macro_rules! component {
    ($api:ident, $kind:ident, $handle:ident, $type_name:literal, $property:literal) => {{
        $api.extend(Kind::Entity).property(
            $property,
            concat!("Nil unless it has a ", $type_name, "."),
            |cx: &Context, entity: Entity| {
                cx.world().info(entity).map(|info| info.rows($type_name).next().map(|_| $handle(entity)))
            },
        );
        let class = $api.declare(
            Kind::$kind,
            concat!("A [", $type_name, "](water.md) component. Its fields have the units of a manifest."),
        );
        class.property("entity", "Whose it is.", |$handle(entity)| entity);
        let registry = ComponentRegistry::default();
        for (index, field) in registry.get($type_name).into_iter().flat_map(|it| &it.fields).enumerate() {
            let of = FieldOf($type_name, index);
            class
                .property(&field.name, &field.doc, move |cx: &Context, $handle(entity)| {
                    cx.with_tuned(entity, $type_name, |fields| of.read(cx, fields))
                })
                .writable(move |cx: &Context, $handle(entity), value: Value| {
                    cx.tune(entity, ($type_name, &of.name(cx)), &as_in_manifest(cx, &value)?)
                })
                .typed(type_of(&field.kind));
        }
        class
    }};
}

pub(super) fn declare(api: &mut Api) {
    component!(api, Water, WaterOf, "WATER", "water")
        .method(
            "GetHeight(x, z)",
            "The world's Y of the surface as it is drawn, or nil beside a lake.",
            |cx: &Context, water, x, z| at(cx, water, [x, z], Water::height),
        )
        .method(
            "GetNormal(x, z)",
            "The direction in which the waves face there, or nil beside a lake.",
            |cx: &Context, water, x, z| at(cx, water, [x, z], Water::normal),
        );
    component!(api, Buoyancy, BuoyancyOf, "BUOYANCY", "buoyancy").property(
        "submerged",
        "The share of the body's volume that is under water.",
        |cx: &Context, BuoyancyOf(entity)| {
            cx.with_tuned(entity, "BUOYANCY", |_| ())
                .map(|()| cx.physics(|physics| physics.submerged(entity)))
        },
    );
    component!(api, Mirror, MirrorOf, "MIRROR", "mirror");
    api.extend(Kind::Level).property("water", "The first active WATER, or nil.", |cx: &Context, _: Level| {
        cx.physics(|physics| physics.waters().next()).map(WaterOf)
    });
}

fn at<T>(
    cx: &Context,
    WaterOf(entity): WaterOf,
    place: [Finite<f64>; 2],
    ask: fn(&Water, DVec2) -> T,
) -> Result<Option<T>, Fault> {
    cx.with_tuned(entity, "WATER", |_| ())?;
    let place = DVec2::from(place.map(|Finite(it)| it.clamp(-MAX_PLACE, MAX_PLACE)));
    Ok(cx
        .physics(|physics| physics.water(entity))
        .filter(|water| water.covers(place))
        .map(|water| ask(&water, place)))
}
