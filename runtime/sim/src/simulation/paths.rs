//! The way to pathfinding.

use glam::DVec3;
use moonlet_level::{Color, Data, Problem};

use super::Simulation;
use crate::navigation::{Purse, Survey};
use crate::{Agent, Line, Route};

const RIM: Color = Color::rgb(0.0, 1.0, 1.0);
const SEAM: Color = Color::rgb(0.0, 0.15, 0.4);

impl Simulation {
    /// The agent of the scene's `navigation` block.
    pub fn agent(&self) -> Agent {
        let level = self.level();
        Agent::new(level.scene.fields.get("navigation").unwrap_or(&Data::Nil), !self.world().maps.is_empty())
    }

    /// A way that ends as near to `to` as a bounded search gets, unless there is no ground near `from`.
    pub fn find_route(&self, agent: Agent, from: DVec3, to: DVec3) -> Option<Route> {
        self.survey(agent, from, |survey| survey.route(from, to))
    }

    /// The nearest point that the agent can stand on, if one is near.
    pub fn nearest_ground(&self, agent: Agent, point: DVec3) -> Option<DVec3> {
        self.survey(agent, point, |survey| survey.nearest_point(point))
    }

    /// The lines of the mesh around a point.
    pub fn mesh_lines(&self, agent: Agent, point: DVec3) -> Vec<Line> {
        let edges = self.survey(agent, point, |survey| survey.edges_around(point));
        edges
            .into_iter()
            .map(|(ends, is_rim)| Line { ends, color: if is_rim { RIM } else { SEAM } })
            .collect()
    }

    fn survey<T>(&self, agent: Agent, start: DVec3, ask: impl FnOnce(&mut Survey) -> T) -> T {
        let purse = Purse { meter: &self.meter, frame: self.clock().frame };
        let answer = self.physics(|physics| {
            ask(&mut Survey::new(physics, &mut self.tiles.borrow_mut(), purse, (agent, start.y)))
        });
        let failure = self.tiles.borrow_mut().failure.take();
        if let Some(DVec3 { x, z, .. }) = failure {
            let message =
                format!("the colliders around x = {x:.0}, z = {z:.0} are too intricate to find paths among");
            let hint = "paths avoid that tile: give what stands there simpler colliders".to_owned();
            self.report_where_known(vec![Problem::warning("limit", message).with_hint(hint)]);
        }
        answer
    }
}
