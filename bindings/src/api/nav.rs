//! `nav`: pathfinding.

use glam::DVec3;
use moonlet_sim::{Agent, Fault, Route, Value};

use crate::declaration::{
    Amount, Angle, Api, Context, IntoScript, Kind, Options, OptionsOf, Point, Positive, Precise, Seconds,
    Type,
};

super::service!(Nav);

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::Nav, "[Pathfinding](pathfinding.md) over static colliders. It sees each change at once.")
        .method(
            "FindPath(from, to, options)",
            "The start, the corners and the end of a way over the ground, or nil if none is found.",
            |cx: &Context, _: Nav, Point(from), Point(to), options| {
                let route = agent(cx, &options).map(|agent| cx.find_route(agent, from, to));
                route.map(|route| route.filter(|it| !it.is_partial).map(|it| it.points))
            },
        )
        .method(
            "FindRoute(from, to, options)",
            "The same, but one that falls short is `partial`, and ends as near as it got. Nil if `from` is far from any ground.",
            |cx: &Context, _: Nav, Point(from), Point(to), options| {
                agent(cx, &options).map(|agent| cx.find_route(agent, from, to))
            },
        )
        .method(
            "NearestPoint(point, options)",
            "The nearest place to stand, or nil if there is none within 12 radii to the side.",
            |cx: &Context, _: Nav, Point(point), options| agent(cx, &options).map(|it| cx.nearest_ground(it, point)),
        )
        .method(
            "DrawMesh(around, seconds, options)",
            "Shows the mesh around a point as lines, in this frame and for `seconds`.",
            |cx: &Context, _: Nav, Point(around), seconds: Option<Seconds>, options| {
                for line in cx.mesh_lines(agent(cx, &options)?, around) {
                    cx.overlay_mut().add_line(line, seconds.as_ref().map_or(0.0, |it| it.0));
                }
                Ok::<_, Fault>(())
            },
        );
}

struct Walking;

impl OptionsOf for Walking {
    fn keys() -> Vec<(&'static str, Type, &'static str)> {
        vec![
            ("radius", Type::Number, "The agent's, in metres. The scene's `navigation` has the default."),
            ("height", Type::Number, "Likewise."),
            ("stepHeight", Type::Number, "Likewise."),
            ("maxSlope", Type::Number, "Likewise, in radians."),
        ]
    }
}

fn agent(cx: &Context, options: &Options<Walking>) -> Result<Agent, Fault> {
    let mut agent = cx.agent();
    agent.radius = options.get::<Positive>("radius")?.map_or(agent.radius, f32::from);
    agent.height = options.get::<Positive>("height")?.map_or(agent.height, f32::from);
    agent.step_height = options.get::<Amount>("stepHeight")?.map_or(agent.step_height, f32::from);
    agent.max_slope = options.get("maxSlope")?.map_or(agent.max_slope, |Angle(angle)| angle);
    Ok(agent)
}

impl IntoScript for Route {
    fn script_type() -> Type {
        Type::Record(vec![
            ("points", Vec::<DVec3>::script_type(), ""),
            ("precisePoints", Vec::<Precise>::script_type(), ""),
            ("length", Type::Number, ""),
            ("partial", Type::Bool, ""),
        ])
    }

    fn into_value(self) -> Result<Value, Fault> {
        let length = self.points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        let precise = Vec::from_iter(self.points.iter().copied().map(Precise));
        Ok(Value::record([
            ("points", self.points.into_value()?),
            ("precisePoints", precise.into_value()?),
            ("length", Value::Float(length)),
            ("partial", Value::Bool(self.is_partial)),
        ]))
    }
}
