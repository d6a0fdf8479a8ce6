//! Rays, swept shapes and overlaps.

use std::cell::RefCell;
use std::collections::BTreeSet;

use glam::{DVec3, Quat, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{
    Collider as SolverCollider, ColliderHandle, InteractionGroups, QueryFilter, QueryPipeline, Ray,
    SharedShape,
};

use super::block_shapes::Firmness;
use super::colliders::collider_in;
use super::shapes::MIN_HALF;
use super::{ColliderId, LayerSet, Physics, Space, entity_in};
use crate::{Cell, Entity};

/// How far below a surface the cell that it belongs to is looked for, in metres.
const INSET: f32 = 0.002;

/// Which shapes a query can find.
#[derive(Default)]
#[non_exhaustive]
pub struct Filter {
    /// With none, every shape counts. With some, shapes on no layer do not.
    pub layers: Option<LayerSet>,
    /// These entities, and all below them, are left out.
    pub excluded: Vec<Entity>,
    /// Whether triggers count.
    pub finds_triggers: bool,
    /// Whether a ray goes through `soft` blocks, as it always does through `verysoft` ones.
    pub passes_soft: bool,
    /// Finds only what a shape in these groups would touch.
    pub(super) groups: Option<InteractionGroups>,
}

/// A shape to query with, in metres.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Probe {
    /// By its radius.
    Sphere(f32),
    /// By its sides.
    Box(Vec3),
    /// By its radius, and its whole length along Y.
    Capsule(f32, f32),
}

/// The first thing in the way.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Hit {
    /// Whose body it is.
    pub entity: Entity,
    /// Which of its shapes.
    pub collider: ColliderId,
    /// On its surface, in the world.
    pub point: DVec3,
    /// Out of its surface.
    pub normal: Vec3,
    /// How far the ray or the probe got.
    pub distance: f32,
    /// Where it is in a map, if it is a block.
    pub cell: Option<Cell>,
}

impl Probe {
    fn shape(self) -> SharedShape {
        match self {
            Self::Sphere(radius) => SharedShape::ball(radius.max(MIN_HALF)),
            Self::Box(sides) => {
                let half = (sides.abs() / 2.0).max(Vec3::splat(MIN_HALF));
                SharedShape::cuboid(half.x, half.y, half.z)
            }
            Self::Capsule(radius, height) => {
                SharedShape::capsule_y((height / 2.0 - radius).max(0.0), radius.max(MIN_HALF))
            }
        }
    }
}

impl Space {
    /// Puts a body's shapes at `pose`, or else at the body's own, without waiting for a step.
    pub(super) fn place_colliders(&mut self, entity: Entity, pose: Option<Pose>) {
        let Some(live) = self.live(entity) else { return };
        let (pose, handles) = (pose.unwrap_or(*live.position()), live.colliders().to_vec());
        let solver = &mut self.solver;
        for handle in handles {
            let collider = &mut solver.colliders[handle];
            collider.set_position(pose * collider.position_wrt_parent().copied().unwrap_or_default());
            let bounds = collider.compute_broad_phase_aabb(&solver.integration_parameters, &solver.bodies);
            solver.broad_phase.set_aabb(&solver.integration_parameters, handle, bounds);
        }
    }
}

impl Physics<'_> {
    /// The first shape along a ray of unit `direction`. A shape that it starts inside is passed over.
    pub fn cast_ray(&mut self, origin: DVec3, direction: Vec3, reach: f32, filter: &Filter) -> Option<Hit> {
        let ray = Ray::new(self.space.to_solver(origin), direction);
        let stopping = if filter.passes_soft { Firmness::Hard } else { Firmness::Soft };
        let [entered, fields] = [(); 2].map(|()| RefCell::new(Vec::new()));
        let counts = |handle, it: &SolverCollider, firmness: Option<Firmness>| {
            let has_inside =
                it.shape().is_convex() || firmness.is_some() && it.shape().as_compound().is_some();
            let stops = firmness.is_none_or(|firmness| firmness <= stopping);
            let is_inside = stops && has_inside && it.shape().contains_point(it.position(), ray.origin);
            let is_field = it.shape().as_heightfield().is_some();
            entered.borrow_mut().extend(is_inside.then_some(handle));
            fields.borrow_mut().extend(is_field.then_some(handle));
            stops && !is_inside && !is_field
        };
        let outside = self.query(filter, counts, |query| query.cast_ray_and_get_normal(&ray, reach, true));
        // Of a chunk of blocks, only the part that it starts in is passed over.
        let beside = entered.take().into_iter().flat_map(|handle| {
            let collider = &self.space.solver.colliders[handle];
            collider.shape().as_compound().into_iter().flat_map(|it| it.shapes()).filter_map(
                move |(pose, part)| {
                    let hit =
                        part.cast_ray_and_get_normal(&(collider.position() * pose), &ray, reach, true)?;
                    (hit.time_of_impact > 0.0).then_some((handle, hit))
                },
            )
        });
        let on_fields = fields.take().into_iter().filter_map(|handle| {
            Some((
                handle,
                super::terrain::cast_ray_on_field(&self.space.solver.colliders[handle], &ray, reach)?,
            ))
        });
        let (handle, hit) = outside
            .into_iter()
            .chain(beside)
            .chain(on_fields)
            .min_by(|a, b| a.1.time_of_impact.total_cmp(&b.1.time_of_impact))?;
        let point = origin + (direction * hit.time_of_impact).as_dvec3();
        self.hit(handle, point, hit.normal.try_normalize().unwrap_or(-direction), hit.time_of_impact)
    }

    /// The first shape that a probe runs into. One that it starts in counts only if it moves further in.
    pub fn cast_shape(
        &mut self,
        probe: Probe,
        (origin, rotation): (DVec3, Quat),
        direction: Vec3,
        reach: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let (pose, shape) = (Pose::from_parts(self.space.to_solver(origin), rotation), probe.shape());
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(reach)
        };
        let (handle, hit) =
            self.query(filter, |_, _, _| true, |query| query.cast_shape(&pose, direction, &*shape, options))?;
        let normal = hit.normal1.try_normalize().unwrap_or(-direction);
        self.hit(handle, self.space.to_world(hit.witness1), normal, hit.time_of_impact)
    }

    /// The entities with a shape that a probe overlaps, oldest first.
    pub fn overlap(
        &mut self,
        probe: Probe,
        (center, rotation): (DVec3, Quat),
        filter: &Filter,
    ) -> Vec<Entity> {
        let (pose, shape) = (Pose::from_parts(self.space.to_solver(center), rotation), probe.shape());
        let found: BTreeSet<Entity> = self.query(
            filter,
            |_, _, _| true,
            |query| {
                // The solver tests no overlap with a height field, but finds contacts with one.
                let fields =
                    query.intersect_aabb_conservative(shape.compute_aabb(&pose)).filter(|(_, it)| {
                        let touch = || {
                            rapier3d::parry::query::contact(it.position(), it.shape(), &pose, &*shape, 0.0)
                        };
                        it.shape().as_heightfield().is_some() && matches!(touch(), Ok(Some(_)))
                    });
                query
                    .intersect_shape(pose, &*shape)
                    .chain(fields)
                    .map(|(_, collider)| entity_in(collider.user_data))
                    .collect()
            },
        );
        found.into_iter().collect()
    }

    fn hit(&self, handle: ColliderHandle, point: DVec3, normal: Vec3, distance: f32) -> Option<Hit> {
        let user_data = self.space.solver.colliders.get(handle)?.user_data;
        let cell = self.space.cell_of(self.world, handle, self.space.to_solver(point) - normal * INSET);
        Some(Hit {
            entity: entity_in(user_data),
            collider: collider_in(user_data),
            point,
            normal,
            distance,
            cell,
        })
    }

    pub(super) fn query<T>(
        &mut self,
        filter: &Filter,
        test: impl Fn(ColliderHandle, &SolverCollider, Option<Firmness>) -> bool,
        ask: impl FnOnce(&QueryPipeline) -> T,
    ) -> T {
        // Only a game that asks between steps pays for this.
        self.lay_stale_chunks();
        for entity in std::mem::take(&mut self.space.unindexed) {
            let on_its_way = self.space.bodies.get(&entity).filter(|body| body.due.is_some());
            let goal = on_its_way.map(|body| self.frame(entity, body).0);
            self.space.place_colliders(entity, goal);
        }
        let counts = |handle, collider: &SolverCollider| {
            let Some(own) = self.space.colliders.get(collider_in(collider.user_data).0) else { return false };
            let is_on = |layers: LayerSet| own.layer().0 & layers.0 != 0;
            let is_excluded =
                || self.world.lineage(entity_in(collider.user_data)).any(|it| filter.excluded.contains(&it));
            (filter.finds_triggers || !collider.is_sensor())
                && filter.layers.is_none_or(is_on)
                && (filter.excluded.is_empty() || !is_excluded())
                && filter.groups.is_none_or(|groups| groups.test(collider.collision_groups()))
                && !own.is_ladder()
                && test(handle, collider, own.firmness)
        };
        ask(&self.space.solver.query_pipeline_with_filter(QueryFilter::new().predicate(&counts)))
    }
}
