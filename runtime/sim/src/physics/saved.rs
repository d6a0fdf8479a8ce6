//! Bodies and joints in a save. The solver's contacts are not kept: it finds them again in its next step.

use glam::{DAffine3, Quat, Vec3};
use moonlet_level::{Component, Level, Text};
use rapier3d::math::Pose;

use super::bodies::authored_settings;
use super::character::SavedCharacter;
use super::contacts::Pair;
use super::geometry::Geometry;
use super::{BodySettings, JointSettings, LayerSet, Physics};
use crate::fields::{Fields, MAX_MAGNITUDE, bounded};
use crate::random::fingerprint;
use crate::save::{Patch, changed, records, unit};
use crate::{ColliderId, Entity};

records! {
    struct SavedSpace {
        gravity: Option<Vec3>,
        /// Those that scripts have added.
        layers: Vec<Text>,
        steps: u32,
        /// Two entities, and whether one is a trigger.
        touching: Vec<(Text, Text, bool)>,
    }

    struct SavedBody {
        settings: Patch,
        /// Linear and angular, as are the forces that await the next step.
        velocities: [Vec3; 2],
        forces: [Vec3; 2],
        is_asleep: Option<bool>,
        character: Option<SavedCharacter>,
        shapes: Vec<SavedShape>,
        /// The meshes below it that its shapes were fitted to, if those have since come, gone or moved.
        parts: Option<Vec<(Text, DAffine3)>>,
    }

    /// A shape whose layer or mask was changed.
    struct SavedShape {
        place: usize,
        layer: Option<Text>,
        /// Whether its mask has all layers but the listed ones, and not just those.
        is_open: bool,
        listed: Vec<Text>,
    }

    struct SavedJoint {
        /// Of its row. If that has been edited, the joint is as the row makes it.
        fingerprint: u32,
        /// On its target, and on its owner.
        frames: [(Vec3, Quat); 2],
        settings: Patch,
    }
}

impl Physics<'_> {
    pub(crate) fn save_space(&self, level: &Level) -> SavedSpace {
        let authored = level.scene.fields.get("collisionLayers").map_or(0, |it| it.rows("layers").len());
        let pair =
            |&Pair { entities: [a, b], is_trigger }: &Pair| (self.world.id(a), self.world.id(b), is_trigger);
        SavedSpace {
            gravity: changed(self.gravity(), &level.scene.fields.vector("gravity")),
            layers: self.layer_names(LayerSet::ALL).into_iter().skip(authored).collect(),
            steps: self.space.steps as u32,
            touching: self.space.touching.iter().map(pair).collect(),
        }
    }

    /// Comes once the bodies are in their places, and before they get their speeds and their sleep.
    pub(crate) fn restore_space(&mut self, saved: &SavedSpace) {
        saved.gravity.into_iter().for_each(|gravity| self.space.solver.gravity = bounded(gravity));
        self.space.steps = saved.steps.into();
        let pair = |(a, b, is_trigger): &(Text, Text, bool)| {
            Some(Pair::new(self.world.by_id(a)?, self.world.by_id(b)?, *is_trigger))
        };
        self.space.touching = saved.touching.iter().filter_map(pair).collect();
    }

    /// Gives nothing for a body that is as its rows made it.
    pub(crate) fn save_body(&self, entity: Entity) -> Option<Box<SavedBody>> {
        let (body, leader) = (self.space.bodies.get(&entity)?, self.leader_of(entity));
        let live = self.space.live(entity).filter(|live| live.is_dynamic());
        let starts_asleep = leader.is_some_and(|row| row.fields.flag("startAsleep"));
        let shapes = body.colliders.iter().enumerate().filter_map(|(place, &id)| self.save_shape(place, id));
        let saved = SavedBody {
            settings: Patch::between(&authored_settings(leader, &body.geometry), &body.settings),
            velocities: live.map_or(body.velocities, |live| [live.linvel(), live.angvel()]).map(bounded),
            forces: live.map_or_else(Default::default, |it| [it.user_force(), it.user_torque()].map(bounded)),
            is_asleep: live.and_then(|live| changed(live.is_sleeping(), &starts_asleep)),
            character: body.character.as_ref().zip(leader).map(|(it, row)| it.save(&row.fields, self.world)),
            shapes: shapes.collect(),
            parts: changed(body.geometry.parts(), &Geometry::owned_by(self.world, entity).parts())
                .map(|parts| parts.iter().map(|&(part, place)| (self.world.id(part), place)).collect()),
        };
        changed(saved, &SavedBody::default()).map(Box::new)
    }

    /// Does all that may wake the body's neighbours.
    pub(crate) fn restore_make_up(&mut self, entity: Entity, saved: &SavedBody) {
        if let Some((body, parts)) = self.space.bodies.get_mut(&entity).zip(saved.parts.as_ref()) {
            let mut seen = std::collections::HashSet::new();
            let parts = parts.iter().filter_map(|(id, place)| Some((self.world.by_id(id)?, *place)));
            let geometry =
                Geometry::of_parts(self.world, entity, parts.filter(|(part, _)| seen.insert(*part)));
            (body.geometry, body.stretch) = (geometry, None);
            self.rebuild(entity);
        }
        let Some(body) = self.space.bodies.get(&entity) else { return };
        let settings =
            saved.settings.over(authored_settings(self.leader_of(entity), &body.geometry), MAX_MAGNITUDE);
        let BodySettings { friction, restitution, linear_damping, angular_damping, .. } = settings;
        if [friction, restitution, linear_damping, angular_damping].iter().all(|&number| number >= 0.0) {
            // It may have become a character, whose motion is fixed.
            let _ = self.edit_settings(entity, |own| *own = settings);
        }
        saved.shapes.iter().for_each(|shape| _ = self.restore_shape(entity, shape));
        saved.character.iter().for_each(|character| self.restore_character(entity, character));
    }

    pub(crate) fn restore_motion(&mut self, entity: Entity, saved: &SavedBody) {
        if !self.has_body(entity) || self.is_character(entity) {
            return;
        }
        let ([linear, angular], [force, torque]) = (saved.velocities.map(bounded), saved.forces.map(bounded));
        // With a body there, none of these fails.
        if [linear, angular] != [Vec3::ZERO; 2] {
            let _ = self.set_velocities(entity, Some(linear), Some(angular));
        }
        if [force, torque] != [Vec3::ZERO; 2] {
            let _ = self.apply_force(entity, force, None, torque);
        }
        saved.is_asleep.into_iter().for_each(|is_asleep| _ = self.set_sleeping(entity, is_asleep));
        self.space.new_sleepers.extend((saved.is_asleep == Some(true)).then_some(entity));
    }

    fn leader_of(&self, entity: Entity) -> Option<&Component> {
        let index = self.space.bodies.get(&entity)?.row?;
        self.world.info(entity).ok()?.components.iter().find(|row| row.index == index)
    }

    fn save_shape(&self, place: usize, id: ColliderId) -> Option<SavedShape> {
        let collider = self.collider(id).ok()?;
        let (authored, mask) = (self.authored_layer(collider.entity), collider.mask);
        let is_as_authored = collider.layer().0 == authored.map_or(0, |bit| 1 << bit);
        let is_open = mask.0.leading_ones() > 0;
        (!is_as_authored || mask != self.space.layers.mask_of(authored)).then(|| SavedShape {
            place,
            layer: self.layer_names(collider.layer()).pop(),
            is_open,
            listed: self.layer_names(if is_open { LayerSet(!mask.0) } else { mask }),
        })
    }

    fn restore_shape(&mut self, entity: Entity, saved: &SavedShape) -> Option<()> {
        let (id, listed) =
            (*self.colliders(entity).ok()?.get(saved.place)?, self.layers_named(&saved.listed).ok()?);
        self.set_layer(id, saved.layer.as_deref()).ok()?;
        self.set_mask(id, if saved.is_open { LayerSet(!listed.0) } else { listed }).ok()
    }

    /// Gives nothing if the row's joint is broken.
    pub(crate) fn save_joint(&self, owner: Entity, row: &Component) -> Option<SavedJoint> {
        let joint = self.joint(self.joint_of_row(owner, row.index)?).ok()?;
        Some(SavedJoint {
            fingerprint: fingerprint(&row.fields),
            frames: [joint.base.local_frame1, joint.base.local_frame2]
                .map(|it| (it.translation, it.rotation)),
            settings: Patch::between(&JointSettings::default(), &joint.settings),
        })
    }

    pub(crate) fn restore_joint(&mut self, owner: Entity, row: &Component, saved: &SavedJoint) -> Option<()> {
        let id =
            self.joint_of_row(owner, row.index).filter(|_| saved.fingerprint == fingerprint(&row.fields))?;
        let settings = saved.settings.over(JointSettings::default(), f32::MAX);
        let joint = self.space.joints.get_mut(id.0).filter(|_| is_sound(&settings))?;
        let [on_target, on_owner] =
            saved.frames.map(|(point, turn)| Pose::from_parts(bounded(point), unit(turn)));
        joint.base.set_local_frame1(on_target).set_local_frame2(on_owner);
        joint.settings = settings;
        self.space.link(id);
        Some(())
    }
}

/// The solver panics on a range that is the wrong way round.
fn is_sound(settings: &JointSettings) -> bool {
    let spring = settings.spring.into_iter().flat_map(|spring| [spring.stiffness, spring.damping]);
    settings.limits.is_none_or(|[min, max]| min <= max)
        && spring.chain([settings.motor_max_force, settings.length]).all(|number| number >= 0.0)
}
