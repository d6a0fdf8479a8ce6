//! What scripts ask of a body, and tell it.

use glam::{DVec3, Vec3};
use rapier3d::prelude::RigidBody;

use super::settings::MIN_MASS;
use super::{BodyMotion, BodySettings, Physics};
use crate::fields::bounded;
use crate::value::fault;
use crate::{Entity, FIXED_STEP, Fault};

impl Physics<'_> {
    /// The body's properties.
    pub fn settings(&self, entity: Entity) -> Result<BodySettings, Fault> {
        Ok(self.body(entity)?.settings)
    }

    /// Changes the body's properties.
    pub fn edit_settings(
        &mut self,
        entity: Entity,
        edit: impl FnOnce(&mut BodySettings),
    ) -> Result<(), Fault> {
        let mut settings = self.settings(entity)?;
        edit(&mut settings);
        self.set_settings(entity, BodySettings { mass: settings.mass.max(MIN_MASS), ..settings })
    }

    fn set_settings(&mut self, entity: Entity, settings: BodySettings) -> Result<(), Fault> {
        let former = self.settings(entity)?;
        if settings == former {
            return Ok(());
        }
        if settings.motion != former.motion && self.body(entity)?.character.is_some() {
            let problem = fault("bad-argument", "a character's motion is always \"kinematic\"");
            return Err(Box::new(problem.with_hint("remove its CHARACTER component first".to_owned())));
        }
        let changes_role = (settings.motion, settings.is_suspended) != (former.motion, former.is_suspended);
        // Only a body that is let loose keeps the speed that it had.
        let is_let_loose =
            settings.motion == BodyMotion::Dynamic && !settings.is_suspended && !former.is_suspended;
        let velocities = if is_let_loose { self.velocities(entity)? } else { Default::default() };
        if changes_role {
            self.withdraw(entity);
        }
        let Some(body) = self.space.bodies.get_mut(&entity) else { return Ok(()) };
        body.settings = settings;
        if changes_role {
            body.velocities = velocities;
            body.stretch.take_if(|_| settings.motion != former.motion);
            if let Some(character) = &mut body.character {
                character.come_to_rest();
            }
            let is_dropped = former.is_suspended && body.moves_itself();
            self.review(entity);
            // What is dropped stays put, even if its carrier moves on before the next step.
            if is_dropped && self.space.live(entity).is_some() {
                self.detach(entity);
            }
        } else if (settings.friction, settings.restitution) != (former.friction, former.restitution) {
            self.rebuild(entity);
        } else if let Some(handle) = body.handle {
            let properties = self.space.mass_properties(self.body(entity)?);
            let solver = &mut self.space.solver;
            if let Some(live) = solver.bodies.get_mut(handle).filter(|live| live.is_dynamic()) {
                settings.apply_to(live);
                live.set_additional_mass_properties(properties, true);
                live.recompute_mass_properties_from_colliders(&solver.colliders);
                live.wake_up(true);
            }
        }
        Ok(())
    }

    /// Linear, in metres a second, and angular, in radians a second about the world's axes.
    pub fn velocities(&self, entity: Entity) -> Result<[Vec3; 2], Fault> {
        let body = self.body(entity)?;
        Ok(match (&body.character, self.space.live(entity)) {
            (Some(character), _) => [character.velocity, Vec3::ZERO],
            (None, Some(live)) if body.velocities == [Vec3::ZERO; 2] => [live.linvel(), live.angvel()],
            (None, _) => body.velocities,
        })
    }

    /// Sets the linear velocity, the angular one, or both. A kinematic body drifts on at them, and a
    /// static or suspended one stays at rest.
    pub fn set_velocities(
        &mut self,
        entity: Entity,
        linear: Option<Vec3>,
        angular: Option<Vec3>,
    ) -> Result<(), Fault> {
        let current = self.velocities(entity)?;
        let space = &mut *self.space;
        let Some(body) = space.bodies.get_mut(&entity).filter(|body| !body.settings.is_suspended) else {
            return Ok(());
        };
        let merged = |[old_linear, old_angular]: [Vec3; 2]| {
            [linear.unwrap_or(old_linear), angular.unwrap_or(old_angular)]
                .map(|it| it.clamp_length_max(super::MAX_SPEED))
        };
        match (&mut body.character, body.handle.and_then(|handle| space.solver.bodies.get_mut(handle))) {
            (Some(character), _) => linear.into_iter().for_each(|velocity| character.set_velocity(velocity)),
            (None, Some(live)) if live.is_dynamic() => {
                let [linear, angular] = merged(current);
                body.settings.set_velocities(live, linear, angular);
            }
            (None, _) if body.settings.motion == BodyMotion::Static => {}
            (None, live) => {
                body.velocities = merged(body.velocities);
                space.driven.extend(live.map(|_| entity));
            }
        }
        Ok(())
    }

    /// Whether the body has come to rest, and costs nothing until it is disturbed.
    pub fn is_sleeping(&self, entity: Entity) -> Result<bool, Fault> {
        self.body(entity)
            .map(|_| self.space.live(entity).is_some_and(|live| live.is_dynamic() && live.is_sleeping()))
    }

    /// Wakes a dynamic body, or stops it and puts it to sleep.
    pub fn set_sleeping(&mut self, entity: Entity, is_sleeping: bool) -> Result<(), Fault> {
        self.body(entity)?;
        match self.space.live_mut(entity).filter(|live| live.is_dynamic()) {
            Some(live) if is_sleeping => live.sleep(),
            Some(live) => live.wake_up(true),
            None => {}
        }
        Ok(())
    }

    /// The balance point, in the entity's space.
    pub fn center_of_mass(&self, entity: Entity) -> Result<Vec3, Fault> {
        let body = self.body(entity)?;
        let from_shapes = || {
            bounded(body.stretch.unwrap_or_default().inverse() * self.space.mass_properties(body).local_com)
        };
        Ok(body.settings.center_of_mass.unwrap_or_else(from_shapes))
    }

    /// Changes the body's momentum at once: by `impulse` at a point of the world or else at the centre
    /// of mass, and by `spin`. Only dynamic bodies and characters respond.
    pub fn apply_impulse(
        &mut self,
        entity: Entity,
        impulse: Vec3,
        point: Option<DVec3>,
        spin: Vec3,
    ) -> Result<(), Fault> {
        let (settings, spin) = (self.settings(entity)?, spin + self.leverage(entity, impulse, point));
        let body = self.space.bodies.get_mut(&entity).filter(|body| body.handle.is_some());
        if let Some(character) = body.and_then(|body| body.character.as_mut()) {
            character.push(impulse / settings.mass);
        } else if let Some(live) = self.space.live_mut(entity) {
            live.apply_impulse(impulse, true);
            live.apply_torque_impulse(spin, true);
            settings.set_velocities(live, bounded(live.linvel()), bounded(live.angvel()));
        }
        Ok(())
    }

    /// As [`apply_impulse`](Self::apply_impulse), with a force and a torque that last for the next step.
    pub fn apply_force(
        &mut self,
        entity: Entity,
        force: Vec3,
        point: Option<DVec3>,
        torque: Vec3,
    ) -> Result<(), Fault> {
        if self.body(entity)?.character.is_some() {
            return self.apply_impulse(entity, force * FIXED_STEP as f32, None, Vec3::ZERO);
        }
        let torque = torque + self.leverage(entity, force, point);
        if let Some(live) = self.space.live_mut(entity).filter(|live| live.is_dynamic()) {
            let is_listed = (live.user_force(), live.user_torque()) != (Vec3::ZERO, Vec3::ZERO);
            live.add_force(force, true);
            live.add_torque(torque, true);
            self.space.forced.extend((!is_listed).then_some(entity));
        }
        Ok(())
    }

    /// The turning effect of a push at a point.
    fn leverage(&self, entity: Entity, push: Vec3, point: Option<DVec3>) -> Vec3 {
        let arm = |(live, point): (&RigidBody, _)| self.space.to_solver(point) - live.center_of_mass();
        self.space.live(entity).zip(point).map_or(Vec3::ZERO, |it| bounded(arm(it).cross(push)))
    }
}
