//! Moves an upright capsule among obstacles.
//!
//! It advances by less than its radius at a time, and is pushed out of whatever it then overlaps.
//! Distances come from projecting points, which is exact on a face of any size, so a character neither
//! jitters on a large floor nor catches on the seams of a tiled one.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, ColliderHandle, Ray, SharedShape};

use crate::Entity;

/// In metres: an overlap this small is none.
const SLOP: f32 = 2e-4;
/// How far past an edge the top of a step is looked for, in metres.
const STEP_INSET: f32 = 0.02;
/// How near a ladder must be to count as touched, in metres.
const LADDER_REACH: f32 = 0.03;
const MAX_PUSHES: usize = 12;
const MAX_HALVINGS: usize = 12;
/// This bounds the speed, to some 750 m/s for a person.
pub(super) const MAX_STRIDES: f32 = 64.0;

/// A convex shape, or one triangle of a mesh.
pub(super) struct Obstacle {
    pub(super) entity: Entity,
    pub(super) pose: Pose,
    pub(super) shape: SharedShape,
    pub(super) bounds: Aabb,
    pub(super) is_dynamic: bool,
    /// Light things are pushed aside rather than stepped on.
    pub(super) is_step: bool,
    /// One who is walled in by a block comes out on top, since its other sides may be no way out.
    pub(super) is_block: bool,
    /// The solver's collider, if it is a ladder.
    pub(super) ladder: Option<ColliderHandle>,
}

/// Where the capsule meets an obstacle.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub(super) entity: Entity,
    pub(super) point: Vec3,
    /// Out of the obstacle.
    pub(super) normal: Vec3,
    pub(super) depth: f32,
}

pub(super) struct Sweep<'a> {
    pub(super) obstacles: &'a [Obstacle],
    pub(super) radius: f32,
    /// From the middle to the centre of either cap.
    pub(super) half_length: f32,
    /// The cosine of the steepest slope that it stands on.
    pub(super) min_normal_y: f32,
    /// The height of the highest edge that it can mount. In the air there is none.
    pub(super) highest_step: Option<f32>,
    pub(super) center: Vec3,
    /// What it last came to stand on, with the normal of that surface.
    pub(super) support: Option<Brush>,
    /// What else stopped it.
    pub(super) walls: Vec<Brush>,
}

/// How a steep slope pushes back.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gait {
    /// As a wall does, so that walking cannot climb it.
    Walking,
    /// Along its normal, so that falling slides down it.
    Falling,
}

impl Sweep<'_> {
    /// Goes as much of the way as it can, sliding along what it meets.
    pub(super) fn advance(&mut self, way: Vec3, gait: Gait) {
        let strides = (way.length() / (self.radius / 2.0)).ceil().clamp(1.0, MAX_STRIDES);
        for _ in 0..strides as u32 {
            let (start, support) = (self.center, self.support);
            self.center += way / strides;
            let overlap = self.push_out(gait);
            if overlap > SLOP {
                // It does not fit here. If it did no better where it was, it may still work itself free.
                let end = std::mem::replace(&mut self.center, start);
                if self.brushes(SLOP).iter().all(|(brush, _)| brush.depth < overlap - SLOP) {
                    self.support = support;
                    return;
                }
                self.center = end;
            }
        }
    }

    /// Sinks onto the ground if that is within `reach`, and else stays where it is.
    pub(super) fn settle(&mut self, reach: f32) {
        let (start, walls) = (self.center, self.walls.len());
        let strides = (reach / (self.radius / 2.0)).ceil().clamp(1.0, MAX_STRIDES);
        self.support = None;
        for _ in 0..strides as u32 {
            self.center.y -= reach / strides;
            let fits = self.push_out(Gait::Walking) <= 10.0 * SLOP;
            // A slope that is too steep has pushed it aside. Down that it has to slide.
            let has_slid = (self.center - start).with_y(0.0).length() > self.radius / 8.0;
            if !fits || has_slid {
                break;
            }
            if self.support.is_some() {
                return self.walls.truncate(walls);
            }
        }
        self.walls.truncate(walls);
        (self.center, self.support) = (start, None);
    }

    /// Gives the overlap that is left.
    fn push_out(&mut self, gait: Gait) -> f32 {
        let mut has_headroom = true;
        let (start, support) = (self.center, self.support);
        for _ in 0..MAX_PUSHES {
            let mut brushes = self.brushes(SLOP);
            // What lies on its head is carried, and must not pin it to the floor.
            brushes.retain(|(brush, obstacle)| !obstacle.is_dynamic || brush.normal.y > -0.3);
            let Some(&(deepest, _)) = brushes.iter().max_by(|a, b| a.0.depth.total_cmp(&b.0.depth)) else {
                return 0.0;
            };
            let footings = brushes
                .iter()
                .filter_map(|(brush, obstacle)| self.footing(brush, has_headroom && obstacle.is_step));
            if let Some((lift, footing)) = footings.max_by(|a, b| a.0.total_cmp(&b.0)) {
                self.center.y += lift;
                self.support = Some(footing);
            } else if has_headroom && deepest.normal.y < -0.3 && self.center.y > start.y + SLOP {
                (has_headroom, self.center, self.support) = (false, start, support);
            } else {
                let flat = deepest.normal.with_y(0.0);
                let is_as_wall = gait == Gait::Walking && flat.length() > 0.2;
                self.center +=
                    deepest.depth * if is_as_wall { flat / flat.length_squared() } else { deepest.normal };
                self.walls.push(deepest);
            }
        }
        self.brushes(SLOP).iter().map(|(brush, _)| brush.depth).fold(0.0, f32::max)
    }

    /// How far to rise to stand on what it has brushed, if that is a gentle slope or the edge of a step.
    fn footing(&self, brush: &Brush, may_step: bool) -> Option<(f32, Brush)> {
        let mut footing = *brush;
        if brush.normal.y < self.min_normal_y {
            let top =
                self.highest_step.filter(|&top| may_step && brush.point.y <= top && brush.normal.y > -0.3)?;
            let inward = -brush.normal.with_y(0.0).try_normalize()?;
            let ray = Ray::new((brush.point + inward * STEP_INSET).with_y(top + STEP_INSET), Vec3::NEG_Y);
            let reach = ray.origin.y - brush.point.y + STEP_INSET;
            let hits = self
                .obstacles
                .iter()
                .filter_map(|it| it.shape.cast_ray_and_get_normal(&it.pose, &ray, reach, true));
            let tread = hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))?;
            if tread.time_of_impact < STEP_INSET - 10.0 * SLOP || tread.normal.y < self.min_normal_y {
                return None;
            }
            // The tread may slope, so it is followed back to the edge.
            let edge =
                ray.origin.y - tread.time_of_impact + STEP_INSET * inward.dot(tread.normal) / tread.normal.y;
            (footing.point.y, footing.normal) = (edge.max(brush.point.y), tread.normal);
        }
        let foot = self.center - Vec3::Y * self.half_length;
        let across = (footing.point - foot).with_y(0.0).length_squared();
        let lift = footing.point.y + (self.radius * self.radius - across).max(0.0).sqrt() - foot.y;
        Some((lift.max(brush.depth), footing))
    }

    /// The ladders that it touches, each with the point where.
    pub(super) fn ladders(&self) -> impl Iterator<Item = (ColliderHandle, Vec3)> {
        let touch =
            |it: &Obstacle| Some((it.ladder?, self.brush(it).filter(|it| it.depth > -LADDER_REACH)?.point));
        self.obstacles.iter().filter_map(touch)
    }

    /// All that it overlaps by more than `depth`, which may be negative.
    pub(super) fn brushes(&self, depth: f32) -> Vec<(Brush, &Obstacle)> {
        let reach = Vec3::new(0.0, self.half_length, 0.0) + (self.radius - depth);
        let bounds = Aabb::from_half_extents(self.center, reach);
        let near = self.obstacles.iter().filter(|it| it.bounds.intersects(&bounds));
        near.filter_map(|obstacle| Some((self.brush(obstacle).filter(|it| it.depth > depth)?, obstacle)))
            .collect()
    }

    fn brush(&self, obstacle: &Obstacle) -> Option<Brush> {
        // The distance to a convex shape is convex along the capsule's axis, so halving finds its least.
        let at = |height: f32| {
            let on_axis = self.center + Vec3::Y * height;
            let projection = obstacle.shape.project_point(&obstacle.pose, on_axis, false);
            let side = if projection.is_inside { -1.0 } else { 1.0 };
            (projection.point, (on_axis - projection.point) * side, side)
        };
        let (mut low, mut high) = (-self.half_length, self.half_length);
        let mut nearest = at(low);
        if nearest.1.y < -SLOP {
            nearest = at(high);
            let halvings = if nearest.1.y > SLOP { MAX_HALVINGS } else { 0 };
            for _ in 0..halvings {
                let middle = low.midpoint(high);
                nearest = at(middle);
                match nearest.1.y {
                    rise if rise < -SLOP => low = middle,
                    rise if rise > SLOP => high = middle,
                    _ => break,
                }
            }
        }
        let (point, outward, side) = nearest;
        if side < 0.0 && obstacle.is_block {
            let depth = obstacle.bounds.maxs.y + self.radius + self.half_length - self.center.y;
            return Some(Brush {
                entity: obstacle.entity,
                point: self.center.with_y(obstacle.bounds.maxs.y),
                normal: Vec3::Y,
                depth,
            });
        }
        let normal = outward.try_normalize().unwrap_or(Vec3::Y);
        let depth = self.radius - outward.length() * side;
        (point.is_finite() && depth.is_finite()).then_some(Brush {
            entity: obstacle.entity,
            point,
            normal,
            depth,
        })
    }
}
