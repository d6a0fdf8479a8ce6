//! Water lifts a body by the weight of what it displaces, and slows it.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, FloatExt, Mat3, Vec2, Vec3, Vec3Swizzles};
use moonlet_level::{Data, Problem};
use rapier3d::prelude::RigidBody;

use super::Physics;
use super::hull::Hull;
use super::step::STEP;
use crate::fields::{Fields, bounded};
use crate::{Entity, PackageId, Water};

/// For the game, and for each mod.
const MAX_WATERS: usize = 64;
const MAX_FLOATERS: usize = 1024;
/// The most gaps between samples of the surface, along each side of a body.
const MAX_GAPS: usize = 6;
/// A bobbing body makes waves, which take this share of what would stop it at once.
const BOB_DAMPING: f32 = 0.3;
/// In metres a second. The solver alone would put a body to sleep at the top of a slow bob.
const SETTLED_SPEED: f32 = 0.001;

/// The entities with WATER, and those with BUOYANCY.
#[derive(Default)]
pub(super) struct Afloat {
    waters: BTreeMap<Entity, Member>,
    floaters: BTreeMap<Entity, Member>,
}

#[derive(Default)]
struct Member {
    maker: Option<PackageId>,
    /// Made when it first gets wet.
    hull: Option<Hull>,
    /// The height and the density of the water that it was last in. A change wakes it.
    bath: Option<(f64, f32)>,
    submerged: f32,
}

impl Afloat {
    /// For when the body's shapes change.
    pub(super) fn forget_hull(&mut self, entity: Entity) {
        self.floaters.entry(entity).and_modify(|floater| floater.hull = None);
    }
}

impl Physics<'_> {
    /// Takes note of whether the entity has WATER and BUOYANCY.
    pub(crate) fn follow_water(&mut self, entity: Entity) {
        let (world, Afloat { waters, floaters }) = (&*self.world, &mut self.space.afloat);
        let mut problems = Vec::new();
        for (type_name, members, most) in
            [("WATER", waters, MAX_WATERS), ("BUOYANCY", floaters, MAX_FLOATERS)]
        {
            if world.tuned(entity, type_name).is_none() {
                members.remove(&entity);
            } else if let Some(member) = members.get_mut(&entity) {
                member.bath = None;
            } else {
                let maker = world.maker_of(entity, [type_name]);
                let is_full = members.len() >= most && {
                    members.retain(|&other, _| world.contains(other));
                    members.values().filter(|it| it.maker == maker).count() >= most
                };
                if is_full {
                    let message = format!(
                        "the game or a mod can have {most} of {type_name}, so physics ignores this one"
                    );
                    problems.push(Problem::warning("limit", message));
                } else {
                    members.insert(entity, Member { maker, ..Member::default() });
                }
            }
        }
        problems.into_iter().for_each(|problem| self.space.warn(entity, None, problem));
        if let Some(live) = self.space.live_mut(entity).filter(|live| live.is_dynamic()) {
            live.wake_up(true);
        }
    }

    /// The active entities with WATER.
    pub fn waters(&self) -> impl Iterator<Item = Entity> {
        self.space.afloat.waters.keys().copied().filter(|&entity| self.world.is_active(entity))
    }

    /// The entity's WATER as it is now.
    pub fn water(&self, entity: Entity) -> Option<Water> {
        let transform = self.world.world_transform(entity).ok().filter(|it| it.is_finite())?;
        Some(Water::new(self.world.tuned(entity, "WATER")?, &transform, self.space.now))
    }

    /// The share of the body's volume that was under water in the last step.
    pub fn submerged(&self, entity: Entity) -> f32 {
        self.space.afloat.floaters.get(&entity).map_or(0.0, |floater| floater.submerged)
    }

    /// Adds the forces of the coming step.
    pub(super) fn float_bodies(&mut self) {
        if self.space.afloat.floaters.is_empty() {
            return;
        }
        let with_density = |it| Some((self.water(it)?, self.world.tuned(it, "WATER")?.number("density")));
        let waters = Vec::from_iter(self.waters().filter_map(with_density));
        let mut floaters = std::mem::take(&mut self.space.afloat.floaters);
        floaters.retain(|&entity, floater| {
            self.float(entity, floater, &waters);
            self.world.contains(entity)
        });
        self.space.afloat.floaters = floaters;
    }

    fn float(&mut self, entity: Entity, floater: &mut Member, waters: &[(Water, f32)]) -> Option<()> {
        let space = &mut *self.space;
        let live = space.live(entity).filter(|live| live.is_dynamic())?;
        let place = space.to_world(live.translation());
        let holds = |(water, _): &&(Water, f32)| {
            water.covers(place.xz()) && water.lake.is_none_or(|lake| place.y >= water.center.y - lake.y)
        };
        let water = waters.iter().filter(holds).max_by(|a, b| a.0.center.y.total_cmp(&b.0.center.y));
        let bath = water.map(|(water, density)| (water.center.y, *density));
        let has_changed = std::mem::replace(&mut floater.bath, bath) != bath;
        let colliders =
            space.bodies.get(&entity)?.colliders.iter().filter_map(|id| space.colliders.get(id.0));
        let shapes = colliders.filter(|it| !it.is_trigger).filter_map(|it| it.shape.as_ref());
        let hull = floater.hull.get_or_insert_with(|| Hull::new(shapes));
        let clearance = |water: &Water| water.swell() + f64::from(hull.radius);
        let is_rocked =
            water.is_some_and(|(it, _)| it.swell() > 0.0 && (place.y - it.center.y).abs() < clearance(it));
        if live.is_sleeping() && !has_changed && !is_rocked {
            return None;
        }
        let (fields, gravity) = (self.world.tuned(entity, "BUOYANCY")?, -space.solver.gravity.y);
        let push =
            water.filter(|(it, _)| place.y < it.center.y + clearance(it)).and_then(|(water, density)| {
                Immersion::new(live, hull, &Patch::new(water, place, hull.radius)).map(|immersion| {
                    let flow = water.flow(place, hull.radius.into());
                    (
                        immersion.volume / hull.volume,
                        immersion.push(live, hull, fields, (*density, gravity, flow)),
                    )
                })
            });
        floater.submerged = push.map_or(0.0, |(share, _)| share.min(1.0));
        let live = space.live_mut(entity)?;
        if has_changed || (push.is_some() && (is_rocked || live.linvel().y.abs() > SETTLED_SPEED)) {
            live.wake_up(true);
        }
        let (_, [force, torque]) = push?;
        live.add_force(bounded(force), false);
        live.add_torque(bounded(torque), false);
        space.forced.push(entity);
        Some(())
    }
}

/// The surface's heights on a grid around a body, relative to its origin.
struct Patch {
    heights: [[f32; MAX_GAPS + 1]; MAX_GAPS + 1],
    gaps: usize,
    radius: f32,
}

impl Patch {
    fn new(water: &Water, place: DVec3, radius: f32) -> Self {
        let gaps = ((f64::from(radius) * water.waves[0].number * 6.0) as usize).clamp(1, MAX_GAPS / 2) * 2;
        let mut heights = [[(water.center.y - place.y) as f32; MAX_GAPS + 1]; MAX_GAPS + 1];
        for (x, z) in (0..=gaps).flat_map(|x| (0..=gaps).map(move |z| (x, z))).filter(|_| water.swell() > 0.0)
        {
            let offset = (DVec2::new(x as f64, z as f64) * 2.0 / gaps as f64 - 1.0) * f64::from(radius);
            heights[x][z] = (water.height(place.xz() + offset) - place.y) as f32;
        }
        Self { heights, gaps, radius }
    }

    fn height(&self, offset: Vec2) -> f32 {
        let at = (offset / self.radius + 1.0) / 2.0 * self.gaps as f32;
        let [x, z] = at.to_array().map(|it| (it as usize).min(self.gaps - 1));
        let along = |row: &[f32; MAX_GAPS + 1]| row[z].lerp(row[z + 1], at.y - z as f32);
        along(&self.heights[x]).lerp(along(&self.heights[x + 1]), at.x - x as f32)
    }
}

/// The part of a hull that is under water. Moments are about the centre of mass.
struct Immersion {
    volume: f32,
    moment: Vec3,
    /// Of the cut that the surface makes through the hull.
    area: f32,
    area_moment: Mat3,
}

impl Immersion {
    fn new(live: &RigidBody, hull: &Hull, patch: &Patch) -> Option<Self> {
        let (turn, balance) = (Mat3::from_quat(*live.rotation()), live.center_of_mass() - live.translation());
        let mut sum = Self { volume: 0.0, moment: Vec3::ZERO, area: 0.0, area_moment: Mat3::ZERO };
        for cell in &hull.cells {
            let (center, edges) = (turn * cell.center, turn * cell.edges);
            let height = edges.row(1).length().max(1e-6);
            let share = (0.5 + (patch.height(center.xz()) - center.y) / height).clamp(0.0, 1.0);
            let arm = center - edges * edges.row(1) * ((1.0 - share) / 2.0 / height) - balance;
            sum.volume += cell.volume * share;
            sum.moment += arm * cell.volume * share;
            if share > 0.0 && share < 1.0 {
                sum.area += cell.volume / height;
                sum.area_moment += outer(arm.cross(Vec3::Y)) * (cell.volume / height);
            }
        }
        (sum.volume > 0.0).then_some(sum)
    }

    /// The force and the torque. They answer to the speeds that the step will end with, or else the stiff
    /// spring that water is to a light body would throw it about.
    fn push(
        &self,
        live: &RigidBody,
        hull: &Hull,
        fields: &Data,
        (density, gravity, flow): (f32, f32, Vec3),
    ) -> [Vec3; 2] {
        let (mass, turn, own) = (live.mass(), Mat3::from_quat(*live.rotation()), fields.number("density"));
        let density = if own > 0.0 { density * mass / (own * hull.volume) } else { density };
        let [drag, forward, angular] = ["drag", "forwardDrag", "angularDrag"].map(|key| fields.number(key));
        let (displaced, gravity) = (density * self.volume, gravity * live.gravity_scale());
        let stiffness = density * gravity.abs();
        let bobbing = 2.0 * BOB_DAMPING * drag.min(1.0) * (stiffness * mass / self.area.max(1e-9)).sqrt();
        let per_area = bobbing + stiffness * STEP;
        let in_world = |local: Mat3| turn * local * turn.transpose();

        let resistance = in_world(Mat3::from_diagonal(Vec3::new(drag, drag, forward) * displaced))
            + outer(Vec3::Y) * (per_area * self.area);
        let weight = Vec3::NEG_Y * gravity * mass;
        let force = Vec3::Y * gravity * displaced + weight - resistance * (live.linvel() - flow);
        let force = eased(force, resistance * mass.recip()) - weight;

        let inertia = in_world(live.mass_properties().local_mprops.reconstruct_inertia_matrix());
        let resistance = inertia * (angular * displaced / mass) + self.area_moment * per_area;
        let torque = self.moment.cross(Vec3::Y) * density * gravity - resistance * live.angvel();
        [force, eased(torque, (resistance * mass.recip()) * (inertia * mass.recip()).inverse())]
    }
}

/// What is left of a push that is resisted at these rates. They count twice, since moving and turning are
/// worked out apart, and may both undo the same thing.
fn eased(push: Vec3, rates: Mat3) -> Vec3 {
    (Mat3::IDENTITY + rates * (2.0 * STEP)).inverse() * push
}

fn outer(vector: Vec3) -> Mat3 {
    Mat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}
