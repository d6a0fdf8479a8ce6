//! A character's share of a step. It comes after the solver's, when all else has moved.

use glam::{Quat, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::shape::TypedShape;
use rapier3d::prelude::{Aabb, Collider, QueryFilter, SharedShape};

use super::Character;
use super::sweep::{Brush, Gait, MAX_STRIDES, Obstacle, Sweep};
use crate::Entity;
use crate::fields::bounded;
use crate::physics::colliders::collider_in;
use crate::physics::contacts::{Contacts, TOUCH_DISTANCE};
use crate::physics::poses::heading;
use crate::physics::step::{STEP, is_carried};
use crate::physics::{Contact, MAX_SPEED, Physics, Space, entity_in};

/// How fast the ground stops a character that was thrown along it, in metres per second squared.
const BRAKING: f32 = 20.0;

impl Physics<'_> {
    /// Notes where each character's ground is, before the solver moves it.
    pub(in crate::physics) fn find_footholds(&mut self) {
        for entity in Vec::from_iter(self.space.characters.iter().copied()) {
            let ground = self.character(entity).ok().and_then(|character| character.ground());
            let foothold = ground.and_then(|ground| self.space.live(ground)).map(|live| *live.position());
            if let Ok(character) = self.character(entity) {
                character.foothold = foothold;
            }
        }
    }

    pub(in crate::physics) fn move_characters(&mut self, contacts: &mut Contacts) {
        for entity in Vec::from_iter(self.space.characters.iter().copied()) {
            let Some(mut character) =
                self.space.bodies.get_mut(&entity).and_then(|body| body.character.take())
            else {
                continue;
            };
            self.move_character(entity, &mut character, contacts);
            self.space.bodies.entry(entity).and_modify(|body| body.character = Some(character));
            self.follow_below(entity);
        }
    }

    fn move_character(
        &mut self,
        entity: Entity,
        character: &mut Character,
        contacts: &mut Contacts,
    ) -> Option<()> {
        let space = &mut *self.space;
        let (settings, pose) = (space.bodies.get(&entity)?.settings, self.world.world_pose(entity).ok()?);
        let start = space.to_solver(pose.position) + Vec3::Y * character.rise;
        let ground = character.ground().and_then(|ground| space.live(ground));
        let shift =
            ground.zip(character.foothold).map(|(ground, before)| *ground.position() * before.inverse());
        let [radius, height] = character.size;
        let sole = start - Vec3::Y * height / 2.0;
        let carry = shift
            .filter(|_| ground.is_some_and(|it| !it.is_fixed() && !it.is_sleeping()))
            .map_or(Vec3::ZERO, |shift| shift * sole - sole);
        let turn = shift
            .filter(|_| carry != Vec3::ZERO || ground.is_some_and(|it| it.is_moving()))
            .map_or(Quat::IDENTITY, |it| heading(it.rotation));

        let gravity = (space.solver.gravity.y * settings.gravity_scale).clamp(-MAX_SPEED, MAX_SPEED);
        let falling_speed = character.momentum.y;
        let (level, vertical) = character.intend(gravity);
        let [carry, level, vertical] =
            [carry, level, vertical].map(|way| bounded(way).clamp_length_max(MAX_STRIDES * radius / 2.0));
        let margin = radius + character.step_height.max(character.snap_distance).min(MAX_STRIDES * radius);
        let reach =
            Vec3::new(radius, height / 2.0, radius) + carry.abs() + level.abs() + vertical.abs() + margin;
        let obstacles = space.obstacles(
            entity,
            Aabb::from_half_extents(start, reach),
            settings.mass,
            character.ground(),
        )?;

        let mut sweep = Sweep {
            obstacles: &obstacles,
            radius,
            half_length: height / 2.0 - radius,
            min_normal_y: character.max_slope.cos().max(0.01) - 1e-4,
            highest_step: character
                .support
                .map(|support| support.point.y.min(sole.y + radius) + carry.y + character.step_height + 1e-3),
            center: start,
            support: None,
            walls: Vec::new(),
        };
        character.travel(&mut sweep, [carry, level, vertical], gravity);
        if let Some(support) = character.support {
            character.ground_velocity =
                space.live(support.entity).map_or(Vec3::ZERO, |it| it.velocity_at_point(support.point));
            // On landing, what it has of the ground's speed is from then on the ground's to give.
            if ground.is_none() {
                character.momentum = (character.momentum - character.ground_velocity).with_y(0.0);
            }
        }
        character.velocity = (sweep.center - start) / STEP;
        // The way gives its mean speed, and this the speed that it ends with.
        if character.support.is_none() {
            character.velocity.y += (character.momentum.y - falling_speed)
                .clamp(-gravity.abs() * STEP, gravity.abs() * STEP)
                / 2.0;
        }

        let lowest = sweep.ladders().min_by(|a, b| a.1.y.total_cmp(&b.1.y));
        character.ladder = lowest.and_then(|(handle, point)| space.cell_of(self.world, handle, point));

        space.push_aside(&sweep.walls, level / STEP, character.push_force);
        if let Some(support) = character.support
            && let Some(live) =
                space.live_mut(support.entity).filter(|it| it.is_dynamic() && !it.is_sleeping())
        {
            // Its full weight on something light would be more than the solver can hold up.
            live.apply_impulse_at_point(
                Vec3::Y * gravity * STEP * settings.mass.min(live.mass()),
                support.point,
                false,
            );
        }
        for (brush, _) in
            sweep.brushes(-TOUCH_DISTANCE).into_iter().filter(|(it, _)| space.is_heard(entity, it.entity))
        {
            let approach = level / STEP + Vec3::Y * falling_speed;
            let impulse = settings.mass * (-approach.dot(brush.normal)).max(0.0);
            let contact = Contact {
                point: space.to_world(brush.point),
                normal: brush.normal,
                impulse,
                distance: -brush.depth,
            };
            contacts.merge(entity, brush.entity, contact);
        }

        let moved = sweep.center - start;
        if moved != Vec3::ZERO || turn != Quat::IDENTITY {
            let (position, rotation) = (pose.position + moved.as_dvec3(), (turn * pose.rotation).normalize());
            self.world.place(entity, position, rotation);
            let pose = Pose::from_parts(space.to_solver(position), heading(rotation));
            space.live_mut(entity)?.set_position(pose, true);
            space.place_colliders(entity, None);
        }
        Some(())
    }
}

impl Character {
    /// How far it means to go in this step by walking, and by falling or flying.
    fn intend(&mut self, gravity: f32) -> (Vec3, Vec3) {
        let mut level = (self.walk + self.momentum).with_y(0.0) * STEP;
        let climb = if gravity == 0.0 { self.walk.y } else { 0.0 };
        if let Some(support) = self.support.filter(|_| climb <= 0.0 && gravity <= 0.0) {
            self.momentum = self.momentum.with_y(0.0).move_towards(Vec3::ZERO, BRAKING * STEP);
            // Down a slope it keeps to the surface. Up one, the surface lifts it.
            level.y = (-level.dot(support.normal) / support.normal.y.max(0.1)).min(0.0);
            return (level, Vec3::ZERO);
        }
        self.take_off();
        // The mean of the speeds before and after makes a jump exactly as high as physics says.
        let fall = (self.momentum.y + gravity * STEP / 2.0 + climb) * STEP;
        self.momentum.y = (self.momentum.y + gravity * STEP).clamp(-MAX_SPEED, MAX_SPEED);
        (level, Vec3::Y * fall)
    }

    fn travel(&mut self, sweep: &mut Sweep, [carry, level, vertical]: [Vec3; 3], gravity: f32) {
        sweep.advance(carry + level, Gait::Walking);
        if self.support.is_some() {
            sweep.settle(if gravity < 0.0 { self.snap_distance } else { 0.0 } + TOUCH_DISTANCE);
        } else {
            let (above, walls) = (sweep.center.y, sweep.walls.len());
            sweep.advance(vertical, Gait::Falling);
            sweep.support.take_if(|_| vertical.y > 0.0);
            // Wedged between slopes that are too steep, it can at least jump out.
            let wedge = sweep.walls[walls..].iter().find(|wall| wall.normal.y > 0.05);
            if let Some(wall) =
                wedge.filter(|_| vertical.y < 0.0 && sweep.center.y >= above && sweep.support.is_none())
            {
                sweep.support = Some(Brush { normal: Vec3::Y, ..*wall });
            }
        }
        for wall in &sweep.walls {
            let normal = if self.momentum.y > 0.0 && wall.normal.y > 0.0 {
                wall.normal.with_y(0.0).normalize_or_zero()
            } else {
                wall.normal
            };
            self.momentum -= normal * self.momentum.dot(normal).min(0.0);
        }
        if sweep.support.is_none() {
            self.take_off();
        }
        self.support = sweep.support;
    }
}

impl Space {
    /// The solids within `bounds` that the character's capsule can touch.
    fn obstacles(
        &self,
        entity: Entity,
        bounds: Aabb,
        mass: f32,
        ground: Option<Entity>,
    ) -> Option<Vec<Obstacle>> {
        let capsule = self.solver.colliders.get(*self.live(entity)?.colliders().first()?)?;
        let own = |it: &Collider| self.colliders.get(collider_in(it.user_data).0);
        let is_in_the_way = |_, it: &Collider| {
            own(it).is_some_and(|own| own.groups().test(capsule.collision_groups()))
                && !is_carried(&self.bodies, entity_in(it.user_data), entity)
        };
        let query = self
            .solver
            .query_pipeline_with_filter(QueryFilter::new().exclude_sensors().predicate(&is_in_the_way));
        let mut found = Vec::from_iter(query.intersect_aabb_conservative(bounds));
        // The tree's order depends on what scripts have asked of it, and the outcome must not.
        found.sort_by_key(|(handle, collider)| (collider.user_data, handle.into_raw_parts()));
        let mut obstacles = Vec::new();
        for (handle, collider) in found {
            let (entity, pose) = (entity_in(collider.user_data), *collider.position());
            let dynamic = self.live(entity).filter(|live| live.is_dynamic());
            let is_step = dynamic.is_none_or(|live| live.mass() >= mass || ground == Some(entity));
            let (is_dynamic, ladder) = (dynamic.is_some(), own(collider)?.is_ladder().then_some(handle));
            let is_block = own(collider)?.firmness.is_some()
                && ladder.is_none()
                && collider.shape().as_compound().is_some();
            let mut add = |pose: Pose, shape: SharedShape| {
                let bounds = shape.compute_aabb(&pose);
                obstacles.push(Obstacle {
                    entity,
                    pose,
                    shape,
                    bounds,
                    is_dynamic,
                    is_step,
                    is_block,
                    ladder,
                });
            };
            let local = bounds.transform_by(&pose.inverse()).loosened(TOUCH_DISTANCE);
            match collider.shape().as_typed_shape() {
                TypedShape::TriMesh(mesh) => {
                    mesh.bvh()
                        .intersect_aabb(&local)
                        .for_each(|index| add(pose, SharedShape::new(mesh.triangle(index))));
                }
                TypedShape::HeightField(field) => {
                    field.map_elements_in_local_aabb(&local, &mut |_, it| add(pose, SharedShape::new(*it)));
                }
                TypedShape::Compound(whole) => {
                    let parts =
                        whole.bvh().intersect_aabb(&local).map(|index| &whole.shapes()[index as usize]);
                    parts.for_each(|(own, part)| add(pose * own, part.clone()));
                }
                _ => add(pose, collider.shared_shape().clone()),
            }
        }
        Some(obstacles)
    }

    /// Brings the dynamic bodies that were walked into up to walking speed, as far as `force` can.
    fn push_aside(&mut self, walls: &[Brush], walk: Vec3, force: f32) {
        for (index, wall) in walls.iter().enumerate() {
            let is_first = walls[..index].iter().all(|earlier| earlier.entity != wall.entity);
            let is_loose = self.live(wall.entity).is_some_and(|live| live.is_dynamic());
            if let Some(live) = (is_first && is_loose).then(|| self.live_mut(wall.entity)).flatten() {
                let away = -wall.normal.with_y(0.0).normalize_or_zero();
                let lag = walk.dot(away).min(walk.length()) - live.velocity_at_point(wall.point).dot(away);
                // At the height of the centre of mass, so that a door swings and a crate does not tip.
                let point = wall.point.with_y(live.center_of_mass().y);
                let arm = (point - live.center_of_mass()).cross(away);
                let properties = live.mass_properties();
                let give = away.dot(properties.effective_inv_mass * away)
                    + arm.dot(properties.effective_world_inv_inertia.mul_vec(arm));
                if walk.dot(away) > 0.0 && lag > 0.0 && give > 0.0 {
                    live.apply_impulse_at_point(away * (lag / give).min(force * STEP), point, true);
                }
            }
        }
    }
}
