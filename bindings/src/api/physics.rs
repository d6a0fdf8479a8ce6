//! `physics`: gravity, layers and queries.

use glam::{DVec3, Quat};
use moonlet_level::Text;
use moonlet_sim::{Cell, Entity, Fault, Filter, Handle, Hit, LayerSet, Probe, Value};

use crate::declaration::{
    Amount, Api, Bounded, Context, Direction, IntoScript, Kind, Options, OptionsOf, Point, Reach, Rotation,
    Type,
};

super::service!(Physics);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Physics, "The level's physics. Queries are in the world, and see each write at once.")
        .property(
            "gravity",
            "In metres per second squared. Each level starts with its own.",
            |cx: &Context, _: Physics| cx.physics(|physics| physics.gravity()),
        )
        .writable(|cx: &Context, _: Physics, Bounded(gravity)| {
            cx.physics(|physics| physics.set_gravity(gravity))
        })
        .property("layers", "The names of the collision layers.", |cx: &Context, _: Physics| {
            cx.physics(|it| it.layer_names(LayerSet::ALL))
        })
        .method(
            "AddLayer(name)",
            "Adds a layer that touches all others, unless it exists. There can be 32.",
            |cx: &Context, _: Physics, name: Text| cx.physics(|physics| physics.add_layer(name)),
        )
        .method(
            "Raycast(origin, direction, maxDistance, options)",
            "The first shape along a ray. A shape that it starts inside is passed over, and so are ladders and `verysoft` blocks.",
            |cx: &Context,
             _: Physics,
             Point(origin),
             Direction(direction),
             Reach(reach),
             options: Options<Querying>| {
                let filter = filter(cx, &options)?;
                Ok::<_, Fault>(Struck::of(cx, cx.physics(|it| it.attending(origin).cast_ray(origin, direction, reach, &filter))))
            },
        )
        .method(
            "SphereCast(origin, radius, direction, maxDistance, options)",
            "The first shape that a moving sphere runs into. `distance` is how far its middle got.",
            |cx: &Context, _: Physics, origin, Amount(radius), direction, reach, options| {
                cast(cx, Probe::Sphere(radius), origin, direction, reach, options)
            },
        )
        .method(
            "BoxCast(origin, size, direction, maxDistance, options)",
            "The same with a box of these side lengths.",
            |cx: &Context, _: Physics, origin, Bounded(size), direction, reach, options| {
                cast(cx, Probe::Box(size), origin, direction, reach, options)
            },
        )
        .method(
            "CapsuleCast(origin, radius, height, direction, maxDistance, options)",
            "The same with a capsule along Y.",
            |cx: &Context, _: Physics, origin, Amount(radius), Amount(height), direction, reach, options| {
                cast(cx, Probe::Capsule(radius, height), origin, direction, reach, options)
            },
        )
        .method(
            "OverlapSphere(center, radius, options)",
            "The entities with a shape in a sphere, oldest first.",
            |cx: &Context, _: Physics, center, Amount(radius), options| {
                overlap(cx, Probe::Sphere(radius), center, options)
            },
        )
        .method(
            "OverlapBox(center, size, options)",
            "The same in a box.",
            |cx: &Context, _: Physics, center, Bounded(size), options| {
                overlap(cx, Probe::Box(size), center, options)
            },
        )
        .method(
            "OverlapCapsule(center, radius, height, options)",
            "The same in a capsule along Y.",
            |cx: &Context, _: Physics, center, Amount(radius), Amount(height), options| {
                overlap(cx, Probe::Capsule(radius, height), center, options)
            },
        );
}

struct Querying;

impl OptionsOf for Querying {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("layers", Type::List(Box::new(Type::Text)), "Finds only shapes on these layers."),
            ("exclude", Type::Any, "An entity or a list of them, to leave out with all below them."),
            ("triggers", Type::Bool, "Finds triggers too."),
            ("rotation", Type::Object(Kind::Quat), "Turns a box or capsule."),
        ]
    }
}

fn filter(cx: &Context, options: &Options<Querying>) -> Result<Filter, Fault> {
    let mut filter = Filter::default();
    filter.layers = options
        .get::<Vec<Text>>("layers")?
        .map(|names| cx.physics(|it| it.layers_named(&names)))
        .transpose()?;
    filter.excluded = options.get::<Vec<Entity>>("exclude")?.unwrap_or_default();
    filter.finds_triggers = options.get("triggers")?.unwrap_or_default();
    Ok(filter)
}

fn placed(Point(position): Point, options: &Options<Querying>) -> Result<(DVec3, Quat), Fault> {
    Ok((position, options.get("rotation")?.map_or(Quat::IDENTITY, |Rotation(rotation)| rotation)))
}

fn cast(
    cx: &Context,
    probe: Probe,
    origin: Point,
    direction: Direction,
    reach: Reach,
    options: Options<Querying>,
) -> Result<Option<Struck>, Fault> {
    let (place, filter) = (placed(origin, &options)?, filter(cx, &options)?);
    Ok(Struck::of(
        cx,
        cx.physics(|physics| {
            physics.attending(place.0).cast_shape(probe, place, direction.0, reach.0, &filter)
        }),
    ))
}

fn overlap(
    cx: &Context,
    probe: Probe,
    center: Point,
    options: Options<Querying>,
) -> Result<Vec<Entity>, Fault> {
    let (place, filter) = (placed(center, &options)?, filter(cx, &options)?);
    Ok(cx.physics(|physics| physics.attending(place.0).overlap(probe, place, &filter)))
}

/// A hit, with the name of the block that it is on.
struct Struck(Hit, Option<Text>);

impl Struck {
    fn of(cx: &Context, hit: Option<Hit>) -> Option<Self> {
        let name_in = |cell: Cell| Some(cx.world().blocks(cell.map).ok()?.get(cell.at)?.0.name.text.clone());
        hit.map(|hit| Self(hit, hit.cell.and_then(name_in)))
    }
}

impl IntoScript for Struck {
    fn script_type() -> Type {
        let objects = [
            ("entity", Kind::Entity),
            ("collider", Kind::Collider),
            ("point", Kind::Vec3),
            ("normal", Kind::Vec3),
        ];
        let objects = objects.into_iter().map(|(key, kind)| (key, Type::Object(kind), ""));
        let of_block = [
            ("map", Type::Object(Kind::BlockMap)),
            ("cell", Type::Object(Kind::Vec3)),
            ("block", Type::Text),
        ];
        let of_block = of_block.map(|(key, own)| (key, own.optional(), ""));
        Type::Record(objects.chain([("distance", Type::Number, "")]).chain(of_block).collect())
    }

    fn into_value(self) -> Result<Value, Fault> {
        let Self(hit, name) = self;
        let of_block = hit.cell.zip(name).map(|(Cell { map, at }, name)| {
            [
                ("map", Value::Reference(Handle::BlockMap(map))),
                ("cell", Value::Vec3(at.as_vec3())),
                ("block", Value::Text(name)),
            ]
        });
        let fields = [
            ("entity", Value::Reference(Handle::Entity(hit.entity))),
            ("collider", Value::Reference(Handle::Collider(hit.collider))),
            ("point", Value::Vec3(hit.point.as_vec3())),
            ("normal", Value::Vec3(hit.normal)),
            ("distance", Value::Float(hit.distance.into())),
        ];
        Ok(Value::record(fields.into_iter().chain(of_block.into_iter().flatten())))
    }
}
