//! `level`'s ways to make an entity from nothing, and to draw over the game.

use glam::{Quat, Vec3};
use moonlet_level::{Color, Pose, Solid, Text};
use moonlet_sim::{Blank, BodyMotion, BodySettings, Entity, Fault, Line, Value};

use super::level::Level;
use super::light::Lamp;
use crate::declaration::{
    Amount, Bounded, Class, Context, Finite, FromScript, Kind, Name, Options, OptionsOf, Point, Positive,
    Rotation, Seconds, Share, Type, choices,
};

const GREY: Color = Color::rgb(0.8, 0.8, 0.8);

choices! {
    Solid: "box" => Box, "sphere" => Sphere, "capsule" => Capsule, "cylinder" => Cylinder
}

pub(super) fn declare(level: &mut Class) {
    level
        .method(
            "SpawnPrimitive(shape, options)",
            "Makes a `\"box\"`, `\"sphere\"` or `\"cylinder\"` that is 1 m each way, or a `\"capsule\"` that is 2 m high, with a body.",
            spawn_primitive,
        )
        .method("SpawnEmpty(options)", "Makes an entity with nothing on it.", |cx: &Context, _: Level, options: Options<Placing>| {
            cx.spawn_empty(cx.package, blank(&options, "Empty")?)
        })
        .method("SpawnCamera(options)", "Makes an entity with a camera, to be the `activeCamera`.", |cx: &Context, _: Level, options: Options<Placing>| {
            cx.spawn_camera(cx.package, blank(&options, "Camera")?)
        })
        .method(
            "SpawnLight(kind, options)",
            "Makes an entity with a lamp like `AddLight`'s, to set through its `light`.",
            |cx: &Context, _: Level, kind: Lamp, options: Options<Placing>| cx.spawn_light(cx.package, blank(&options, "Light")?, kind.light()),
        )
        .method(
            "DrawLine(from, to, color, seconds)",
            "Draws a line over the game, in this frame or for some scaled seconds. It is white by default.",
            |cx: &Context, _: Level, Point(from), Point(to), color: Option<Finite<Color>>, seconds: Option<Seconds>| {
                let line = Line { ends: [from, to], color: color.map_or(Color::WHITE, |it| it.0) };
                cx.overlay_mut().add_line(line, seconds.map_or(0.0, |it| it.0));
            },
        )
        .method(
            "ShowColliders(show, entity)",
            "Outlines the colliders, joints and centre of mass of one entity or, as the C key does, of all.",
            |cx: &Context, _: Level, shows: bool, entity: Option<Entity>| {
                let mut overlay = cx.overlay_mut();
                match entity {
                    None => overlay.shows_all_bodies = shows,
                    Some(entity) if shows => drop(overlay.shown_bodies.insert(entity)),
                    Some(entity) => drop(overlay.shown_bodies.remove(&entity)),
                }
            },
        );
}

struct Placing;

impl OptionsOf for Placing {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("position", Point::script_type(), "Relative to its parent."),
            ("rotation", Type::Object(Kind::Quat), "Likewise."),
            ("scale", Type::Object(Kind::Vec3), "Likewise."),
            ("parent", Type::Object(Kind::Entity), "None by default."),
            ("name", Type::Text, "What it is, such as `\"Box\"`, by default."),
            ("tag", Type::Text, "`\"Untagged\"` by default."),
        ]
    }
}

struct Shaping;

impl OptionsOf for Shaping {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        let own = [
            ("color", Type::Object(Kind::Color), "Light grey by default."),
            (
                "motion",
                Type::Any,
                "As a body's: `\"dynamic\"` by default, and `\"static\"` for a trigger. `false` gives no body.",
            ),
            ("trigger", Type::Bool, "Makes its shape a trigger."),
            ("mass", Type::Number, "1 by default."),
            ("friction", Type::Number, "0.5 by default."),
            ("restitution", Type::Number, "0 by default."),
            ("velocity", Type::Object(Kind::Vec3), "At rest by default."),
            ("angularVelocity", Type::Object(Kind::Vec3), "Likewise."),
            ("suspended", Type::Bool, "Starts it out of play."),
        ];
        Placing::keys().into_iter().chain(own).collect()
    }
}

fn blank(options: &Options<impl OptionsOf>, name: &str) -> Result<Blank, Fault> {
    let pose = Pose {
        position: options.get("position")?.map_or(glam::DVec3::ZERO, |Point(position)| position),
        rotation: options.get("rotation")?.map_or(Quat::IDENTITY, |Rotation(rotation)| rotation),
        scale: options.get("scale")?.map_or(Vec3::ONE, |Finite(scale)| scale),
    };
    let name = options.get("name")?.map_or_else(|| name.into(), |Name(name)| name);
    Ok(Blank { name, tag: options.get("tag")?.map(|Name(tag)| tag), parent: options.get("parent")?, pose })
}

fn spawn_primitive(cx: &Context, _: Level, solid: Solid, options: Options<Shaping>) -> Result<Entity, Fault> {
    let is_trigger = options.get("trigger")?.unwrap_or_default();
    let has_body = options.raw("motion") != Some(&Value::Bool(false));
    let mut settings = BodySettings::default();
    if has_body {
        settings.motion = options.get("motion")?.unwrap_or(if is_trigger {
            BodyMotion::Static
        } else {
            BodyMotion::Dynamic
        });
    }
    settings.mass = options.get::<Positive>("mass")?.map_or(settings.mass, f32::from);
    settings.friction = options.get::<Amount>("friction")?.map_or(settings.friction, f32::from);
    settings.restitution = options.get::<Share>("restitution")?.map_or(0.0, f32::from);
    settings.is_suspended = options.get("suspended")?.unwrap_or_default();
    let velocity = |key| options.get(key).map(|it| it.map(|Bounded::<Vec3>(velocity)| velocity));
    let (linear, angular) = (velocity("velocity")?, velocity("angularVelocity")?);
    let look = (solid, options.get("color")?.map_or(GREY, |Finite(color)| color));

    let blank = blank(&options, &format!("{solid:?}"))?;
    let entity = cx.spawn_solid(cx.package, blank, look, has_body.then_some((settings, is_trigger)))?;
    if has_body {
        cx.physics(|physics| physics.set_velocities(entity, linear, angular))?;
    }
    Ok(entity)
}
