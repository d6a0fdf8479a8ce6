//! `level:SpawnDecal`.

use moonlet_level::Color;
use moonlet_sim::{DecalOptions, Entity, Fault, Filter};

use super::level::Level;
use crate::declaration::{
    Angle, Api, Context, Direction, Finite, Kind, Name, Options, OptionsOf, Point, Positive, Reach, Seconds,
    Type,
};

const DEFAULT_SIZE: f32 = 0.12;
/// In metres.
const SIZES: [f32; 2] = [0.001, 16.0];

pub(super) fn declare(api: &mut Api) {
    api.extend(Kind::Level).method(
        "SpawnDecal(origin, direction, maxDistance, options)",
        "Lays a [decal](block-maps.md#decals) on the first mesh along a ray, as a child of its entity. Gives that child, or nil.",
        spawn_decal,
    );
}

struct Marking;

impl OptionsOf for Marking {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("texture", Type::Text, "An image. A bullet hole by default."),
            ("size", Type::Number, "Its side, up to 16 m. 0.12 by default."),
            ("angle", Type::Number, "Turns it on its surface."),
            ("color", Type::Object(Kind::Color), "Multiplies the image."),
            ("lifetime", Type::Number, "The seconds until it goes. It stays by default."),
            ("exclude", Type::Any, "An entity or a list of them, to shoot past with all below them."),
        ]
    }
}

fn spawn_decal(
    cx: &Context,
    _: Level,
    Point(origin): Point,
    Direction(direction): Direction,
    Reach(reach): Reach,
    options: Options<Marking>,
) -> Result<Option<Entity>, Fault> {
    let mut filter = Filter::default();
    filter.excluded = options.get("exclude")?.unwrap_or_default();
    let look = DecalOptions {
        texture: options.get("texture")?.map(|Name(name)| name),
        size: options.get("size")?.map_or(DEFAULT_SIZE, |Positive(size)| size.clamp(SIZES[0], SIZES[1])),
        angle: options.get("angle")?.map_or(0.0, |Angle(angle)| angle),
        color: options.get("color")?.map(|Finite::<Color>(color)| color),
        lifetime: options.get("lifetime")?.map_or(f64::INFINITY, |Seconds(seconds)| seconds),
    };
    cx.spawn_decal(cx.package, (origin, direction, reach), (look, &filter))
}
