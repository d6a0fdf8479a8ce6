//! `entity.terrain` and `level:Scatter`.

use glam::{DVec2, Quat, Vec3, Vec3Swizzles};
use moonlet_level::{Data, Pose, Text, did_you_mean};
use moonlet_sim::{Blank, Entity, Fault, Ground, Value};

use super::data::fields_of;
use super::level::Level;
use crate::declaration::{
    Amount, Api, Bounded, Context, Frame, FromScript, Kind, Name, Options, OptionsOf, Plain, Positive,
    Rotation, TerrainOf, Type, bad_argument,
};

pub(super) fn declare(api: &mut Api) {
    api.declare(
        Kind::Terrain,
        "A [terrain](terrain.md). `x` and `z` are in the world, and beyond its edge each query gives nil.",
    )
    .property("entity", "Whose terrain it is.", |TerrainOf(entity)| entity)
    .property(
        "size",
        "Its sides and the height of white, before the entity's scale.",
        |cx: &Context, TerrainOf(it)| cx.world().terrain(it).map(|terrain| terrain.size),
    )
    .method("GetHeight(x, z)", "The height of its surface in the world.", |cx: &Context, it, x, z| {
        ground(cx, it, [x, z]).map(|ground| ground.map(|it| it.point.y))
    })
    .method("GetNormal(x, z)", "The normal of its surface in the world.", |cx: &Context, it, x, z| {
        ground(cx, it, [x, z]).map(|ground| ground.map(|it| it.normal))
    })
    .method("GetLayer(x, z)", "The name of the layer that shows most.", layer)
    .method(
        "FindFoliage(name, center, radius)",
        "A new list of where that foliage stands within a radius, at any height.",
        find_foliage,
    );

    api.extend(Kind::Entity).property(
        "terrain",
        "Nil unless it has a TERRAIN.",
        |cx: &Context, entity: Entity| {
            cx.world().info(entity).map(|_| cx.world().terrain(entity).ok().map(|_| TerrainOf(entity)))
        },
    );
    api.extend(Kind::Level)
        .property("terrain", "The oldest terrain.", |cx: &Context, _: Level| {
            cx.world().terrains().next().map(|(entity, _)| TerrainOf(entity))
        })
        .method(
            "Scatter(fields, places)",
            "Makes one entity that draws [copies of a model](terrain.md#scattering), from the fields of a SCATTER. A place is a `vec3`, or a table with `position`, `rotation` and `scale`.",
            scatter,
        );
}

fn ground(cx: &Context, TerrainOf(entity): TerrainOf, place: [f64; 2]) -> Result<Option<Ground>, Fault> {
    cx.world().ground_at(entity, DVec2::from(place))
}

fn layer(cx: &Context, TerrainOf(entity): TerrainOf, x: f64, z: f64) -> Result<Option<Text>, Fault> {
    let terrain = cx.world().terrain(entity)?.clone();
    let shares = ground(cx, TerrainOf(entity), [x, z])?.and_then(|it| terrain.shares_at(it.place));
    let most = terrain.layers.iter().zip(shares.into_iter().flatten()).max_by(|a, b| a.1.total_cmp(&b.1));
    Ok(most.map(|(layer, _)| layer.name.clone()))
}

fn find_foliage(
    cx: &Context,
    TerrainOf(entity): TerrainOf,
    Name(name): Name,
    Bounded(center): Bounded<Vec3>,
    Amount(radius): Amount,
) -> Result<Vec<Vec3>, Fault> {
    let world = cx.world();
    let (terrain, transform) = (world.terrain(entity)?, world.world_transform(entity)?);
    let foliage = terrain.foliage.iter().find(|it| it.name == name).ok_or_else(|| {
        let hint = did_you_mean(&name, terrain.foliage.iter().map(|it| &*it.name));
        Box::new(bad_argument(format!("this terrain has no foliage \"{name}\"")).with_hint(hint))
    })?;
    let inverse = transform.inverse();
    let own = inverse.transform_point3(center.as_dvec3()).as_vec3().xz();
    let scale = inverse.matrix3.x_axis.length().max(inverse.matrix3.z_axis.length()) as f32;
    let found = foliage.find(terrain, own, radius * scale).into_iter();
    let found = found.map(|point| transform.transform_point3(point.as_dvec3()).as_vec3());
    Ok(found.filter(|point| point.xz().distance(center.xz()) <= radius).collect())
}

fn scatter(
    cx: &Context,
    _: Level,
    Plain(fields): Plain,
    places: Option<Vec<Place>>,
) -> Result<Entity, Fault> {
    let mut fields =
        Data::record(fields_of(cx, &fields)?.fields().map(|(key, value)| (key.clone(), value.clone())));
    if let Some(places) = places {
        let numbers =
            |parts: &[f32]| Data::List(parts.iter().map(|&part| Data::Float(part.into())).collect());
        // What no place sets is left out, which spares a long list two others.
        let turned = places.iter().rposition(|it| it.rotation != Quat::IDENTITY).map_or(0, |last| last + 1);
        let scaled = places.iter().rposition(|it| it.scale != 1.0).map_or(0, |last| last + 1);
        let lists = [
            ("positions", places.iter().map(|it| numbers(&it.position.to_array())).collect()),
            ("rotations", places[..turned].iter().map(|it| numbers(&it.rotation.to_array())).collect()),
            ("scales", places[..scaled].iter().map(|it| Data::Float(it.scale.into())).collect()),
        ];
        let given = fields.fields().filter(|(key, _)| lists.iter().all(|(own, _)| *own != &***key));
        let given = Vec::from_iter(given.map(|(key, value)| (key.clone(), value.clone())));
        fields =
            Data::record(given.into_iter().chain(lists.map(|(key, list)| (key.into(), Data::List(list)))));
    }
    let blank = Blank { name: "Scatter".into(), tag: None, parent: None, pose: Pose::IDENTITY };
    let entity = cx.spawn_empty(cx.package, blank)?;
    cx.add_component(cx.package, entity, "SCATTER", &fields).inspect_err(|_| drop(cx.destroy(entity)))?;
    Ok(entity)
}

struct Place {
    position: Vec3,
    rotation: Quat,
    scale: f32,
}

impl OptionsOf for Place {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("position", Type::Object(Kind::Vec3), "Where it stands."),
            ("rotation", Type::Object(Kind::Quat), "How it is turned."),
            ("scale", Type::Number, "Multiplies its size."),
        ]
    }
}

impl FromScript for Place {
    fn script_type() -> Type {
        Type::Any
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        if !matches!(frame.value(index)?, Value::Table(_)) {
            let Bounded(position) = Bounded::<Vec3>::read(frame, index)?;
            return Ok(Self { position, rotation: Quat::IDENTITY, scale: 1.0 });
        }
        let options = Options::<Self>::read(frame, index)?;
        Ok(Self {
            position: options.get("position")?.map_or(Vec3::ZERO, |Bounded(position)| position),
            rotation: options.get("rotation")?.map_or(Quat::IDENTITY, |Rotation(rotation)| rotation),
            scale: options.get("scale")?.map_or(1.0, |Positive(scale)| scale),
        })
    }
}
