//! Particles meet obstacles by casting a ray ahead now and then, and remembering the plane that it found.

use std::ops::Range;

use glam::{DAffine3, Vec3};

use crate::attribute::*;
use crate::formula::Formula;
use crate::recipe::Recipe;
use crate::{Obstacle, System};

/// The most rays that a swarm casts in one frame.
pub(crate) const MAX_CASTS: usize = 1000;
/// How far from a surface particles stop, in metres, so that their next ray starts outside it.
const SKIN: f32 = 0.005;

/// What a particle does when it crosses its plane.
#[derive(Clone, Copy)]
pub(crate) enum Response {
    /// With the share of its speed that it keeps.
    Bounce(f32),
    Stick,
    Die,
}

/// What a collision may put back.
const RESTORED: [Attribute; 3] = [POSITION, VELOCITY, ANGLE];

impl Response {
    /// Adds updates that note a particle's state before it moves.
    pub fn remember(self, recipe: &mut Recipe) -> [Formula; 3] {
        RESTORED.map(|attribute| {
            let copy = recipe.add_attribute(attribute.get());
            recipe.each_step(copy, attribute.get());
            copy.get()
        })
    }

    /// Adds the updates that follow a move.
    pub fn respond(self, recipe: &mut Recipe, before: &[Formula; 3]) {
        let normal = PLANE.get().lanes(0..3);
        let height_of = |point: &Formula| normal.dot(point) - PLANE.get().lane(3);
        let height = recipe.add_attribute(0.0.into());
        recipe.each_step(height, height_of(&POSITION.get()));
        recipe.each_step(SIGHT, SIGHT.get() - time_step());
        let (position, velocity, is_hit) = (POSITION.get(), VELOCITY.get(), height.get().less(0.0));
        match self {
            Self::Die => recipe.each_step(AGE, is_hit.select(LIFE.get(), AGE.get())),
            Self::Bounce(share) => {
                let approach = normal.dot(&velocity).min(0.0);
                let reflected = (&velocity - &normal * (&approach * 2.0)) * share;
                recipe.each_step(VELOCITY, (&is_hit * &approach).select(reflected, velocity));
                recipe.each_step(POSITION, position - &normal * height.get().min(0.0));
                // One that only rests on the plane would use up the rays, so it waits for its turn.
                let is_leaving =
                    is_hit * Formula::from(0.3 / recipe.schedule.pace).less(VELOCITY.get().length());
                recipe.each_step(SIGHT, is_leaving.select(0.0, SIGHT.get()));
            }
            Self::Stick => {
                let is_stuck = recipe.add_attribute(0.0.into());
                let start = height_of(&before[0]);
                let contact = before[0].lerp(&position, (&start / (&start - height.get())).saturate());
                recipe.each_step(POSITION, is_hit.select(contact, position));
                for (attribute, old) in RESTORED.into_iter().zip(before) {
                    recipe.each_step(attribute, is_stuck.get().select(old, attribute.get()));
                }
                recipe.each_step(is_stuck, is_stuck.get().max(is_hit));
                recipe.each_step(SIGHT, is_stuck.get().select(f32::MAX, SIGHT.get()));
            }
        }
    }
}

/// Casts rays for the particles whose planes are out of date.
pub(crate) struct Lookout<'a> {
    pub obstacle: Obstacle<'a>,
    /// From the particles' axes.
    pub to_world: DAffine3,
    /// How long a plane is trusted.
    pub period: f32,
}

impl Lookout<'_> {
    /// Goes through `particles` while `casts` last, and gives the one that it stopped at.
    pub fn look(
        &self,
        system: &System,
        columns: &mut [Vec<f32>],
        particles: Range<usize>,
        casts: &mut usize,
    ) -> Option<usize> {
        let from_world = self.to_world.inverse();
        let gravity = from_world.transform_vector3(system.gravity.as_dvec3()).as_vec3();
        let mut next = particles.start;
        while let Some(skipped) = columns[SIGHT.first][next..particles.end].iter().position(|it| *it <= 0.0) {
            let index = next + skipped;
            let Some(left) = casts.checked_sub(1) else { return Some(index) };
            (next, *casts) = (index + 1, left);
            let vector =
                |it: Attribute| Vec3::from_array([0, 1, 2].map(|axis| columns[it.first + axis][index]));
            // Twice as far as it should get, for its turn may come late and other forces may act.
            let (position, time) = (vector(POSITION), 2.0 * self.period);
            let reach = (vector(VELOCITY) + gravity * (time / 2.0)) * time;
            let reach = reach + reach.normalize_or_zero() * (2.0 * SKIN);
            let [from, to] =
                [position, position + reach].map(|it| self.to_world.transform_point3(it.as_dvec3()));
            let hit = (to.is_finite() && from != to).then(|| (self.obstacle)(from, to)).flatten();
            let plane = hit.map(|(point, normal)| {
                let normal =
                    (self.to_world.matrix3.transpose() * normal.as_dvec3()).as_vec3().normalize_or_zero();
                normal.extend(normal.dot(from_world.transform_point3(point).as_vec3()) + SKIN)
            });
            let plane = plane.filter(|plane| plane.is_finite() && plane.truncate().dot(reach) < 0.0);
            PLANE
                .columns()
                .zip(plane.unwrap_or_default().to_array())
                .for_each(|(it, value)| columns[it][index] = value);
            columns[SIGHT.first][index] = 0.99 * self.period;
        }
        None
    }
}
