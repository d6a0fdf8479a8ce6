//! Keeps the solver's origin where the action is, since an `f32` is good to 6 cm at 1,000 km.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use moonlet_level::Level;

use super::{Physics, Space, entity_in};
use crate::Entity;
use crate::fields::{Fields, bounded};

/// In metres. The origin moves when the action is this far from it, where an `f32` is good to 0.1 mm.
const MAX_DISTANCE: f64 = 1024.0;
/// From here on, a query is out by a millimetre.
const MAX_QUERY_DISTANCE: f64 = 8192.0;
/// How many steps pass between looks at whether the origin should move.
const INTERVAL: u64 = 32;

/// The bodies that are far from the origin.
#[derive(Default)]
pub(super) struct Outskirts {
    /// Beyond this, bodies wait. Only a large world has one.
    radius: Option<f64>,
    /// Where the camera was at the last look.
    camera: Option<DVec3>,
    /// Those that were put down out there since the last step.
    strays: BTreeSet<Entity>,
    /// Those that are out of the solver until it comes near, and whether each was asleep.
    pub(super) waiting: BTreeMap<Entity, bool>,
}

impl Space {
    pub(crate) fn read_world_size(&mut self, level: &Level) {
        let fields = &level.scene.fields;
        let radius = f64::from(fields.number("floatingOriginWorldRadius")).max(2.0 * MAX_DISTANCE);
        self.outskirts.radius = fields.flag("largeWorldRendering").then_some(radius);
    }
}

impl Physics<'_> {
    /// Readies a large world for a query at this point, which is then exact unless the action is elsewhere.
    pub fn attending(&mut self, point: DVec3) -> &mut Self {
        if self.space.outskirts.radius.is_some() && point.distance(self.space.origin) > MAX_QUERY_DISTANCE {
            self.recenter(Some(point).filter(|point| bounded(point.as_vec3()) == point.as_vec3()));
        }
        self
    }

    /// Puts the origin at the first body, unless that is near the world's own.
    pub(super) fn start_near(&mut self, entity: Entity) {
        let position = self.position_of(entity).filter(|it| it.length() > MAX_DISTANCE);
        self.space.origin = position.map_or(DVec3::ZERO, DVec3::round);
    }

    /// For a body that was put somewhere. One step far from the origin would round its position for good.
    pub(super) fn note_arrival(&mut self, entity: Entity) {
        let is_far = |live: &rapier3d::prelude::RigidBody| {
            !live.is_fixed() && f64::from(live.translation().length()) > MAX_DISTANCE
        };
        if self.space.live(entity).is_some_and(is_far) || self.space.outskirts.waiting.contains_key(&entity) {
            self.space.outskirts.strays.insert(entity);
        }
    }

    /// Comes before each step.
    pub(super) fn keep_origin_near(&mut self) {
        let outskirts = &self.space.outskirts;
        let has_camera_left =
            || self.camera().zip(outskirts.camera).is_none_or(|(a, b)| a.distance(b) > MAX_DISTANCE);
        if self.space.steps % INTERVAL == 1
            || !outskirts.strays.is_empty()
            || !outskirts.waiting.is_empty() && self.world.active_camera().is_some() && has_camera_left()
        {
            self.recenter(None);
            self.space.outskirts.strays.clear();
        }
    }

    /// Goes to the moving body that is nearest the camera, or with none to `otherwise`.
    fn recenter(&mut self, otherwise: Option<DVec3>) {
        let Space { solver, characters, outskirts, bodies, origin, .. } = &mut *self.space;
        outskirts.waiting.retain(|entity, _| {
            bodies.get(entity).is_some_and(|it| !it.settings.is_suspended) && self.world.is_active(*entity)
        });
        let (origin, radius) = (*origin, outskirts.radius.unwrap_or(f64::INFINITY));
        let mut movers = Vec::from_iter(solver.active_bodies().map(|(_, body)| entity_in(body.user_data)));
        movers.extend(characters.iter().chain(&outskirts.strays).chain(outskirts.waiting.keys()));
        movers.retain(|entity| bodies.contains_key(entity));

        let camera = self.camera();
        self.space.outskirts.camera = camera;
        let is_in_sight = |point: DVec3| camera.is_some_and(|eye| eye.distance(point) <= radius);
        let places = movers.iter().filter_map(|entity| {
            let is_asleep = self.space.outskirts.waiting.get(entity) == Some(&true);
            self.position_of(*entity).filter(|&point| !is_asleep || is_in_sight(point))
        });
        let eye = camera.unwrap_or(origin);
        let nearest = places.min_by(|a, b| a.distance_squared(eye).total_cmp(&b.distance_squared(eye)));
        // Bodies that sleep near the camera must be there for whatever comes to wake them.
        let has_sleepers = || {
            let mut live = self.space.solver.bodies.iter();
            live.any(|(_, it)| it.is_dynamic() && is_in_sight(self.space.to_world(it.translation())))
        };
        let focus = nearest.or(otherwise).filter(|point| point.distance(origin) > MAX_DISTANCE);
        if let Some(focus) = focus.filter(|&point| is_in_sight(point) || !has_sleepers()) {
            self.move_origin(focus.round());
            movers = self.space.bodies.keys().copied().collect();
        }
        // Taking one body out wakes its neighbours, so all are looked at first.
        movers.retain(|&entity| self.note_side(entity, radius));
        movers.into_iter().for_each(|entity| self.review(entity));
    }

    fn move_origin(&mut self, origin: DVec3) {
        let shift = (origin - std::mem::replace(&mut self.space.origin, origin)).as_vec3();
        let live = Vec::from_iter(self.space.solver.bodies.iter().map(|(_, body)| entity_in(body.user_data)));
        for entity in live {
            let Some(body) = self.space.bodies.get(&entity) else { continue };
            // The world has the more exact position, except of a body that is on its way there.
            let exact = body.due.is_none().then(|| self.frame(entity, body).0.translation);
            if let Some(live) = self.space.live_mut(entity) {
                live.set_translation(exact.unwrap_or(bounded(live.translation() - shift)), false);
            }
            self.space.unindexed.insert(entity);
        }
    }

    /// Has a body wait if it is beyond the radius, and gives whether it has changed sides.
    fn note_side(&mut self, entity: Entity, radius: f64) -> bool {
        let is_beyond = self.space.bodies.get(&entity).is_some_and(|body| body.moves_itself())
            && self.position_of(entity).is_some_and(|it| it.distance(self.space.origin) > radius);
        if !is_beyond {
            // It comes back awake: a stack that enters the solver asleep has no contacts, and falls in.
            self.space.outskirts.waiting.remove(&entity).is_some()
        } else if let Some(live) = self.space.live(entity) {
            let is_asleep = live.is_dynamic() && live.is_sleeping();
            self.space.outskirts.waiting.insert(entity, is_asleep);
            true
        } else {
            false
        }
    }

    fn camera(&self) -> Option<DVec3> {
        self.position_of(self.world.active_camera()?)
    }

    fn position_of(&self, entity: Entity) -> Option<DVec3> {
        self.world.world_transform(entity).ok().map(|it| it.translation).filter(|it| it.is_finite())
    }
}
