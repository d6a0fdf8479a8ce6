//! Steps physics, and tells scripts what touched and what broke.

use moonlet_level::{Data, Text};

use super::Simulation;
use crate::fields::Fields;
use crate::physics::{Contact, Phase, Touch};
use crate::world::World;
use crate::{Entity, Handle, Hook, Span, Value};

impl Simulation {
    pub(super) fn step_physics(&self) {
        let most = self.budgets.get().contacts;
        let outcome = self.in_span(Span::System("physics"), || self.physics(|physics| physics.step(most)));
        for package in outcome.crowders {
            self.stop_for_crowding(package, most);
        }
        for (joint, ends) in outcome.broken_joints {
            self.forget_broken_joints(ends[0]);
            for [entity, other] in [ends, [ends[1], ends[0]]] {
                let arguments = || vec![Value::Reference(Handle::Joint(joint)), reference(other)];
                self.call_on_entity(entity, Hook::JointBreak, arguments);
            }
        }
        for touch in outcome.touches {
            self.announce_touch(&touch);
        }
    }

    fn announce_touch(&self, touch: &Touch) {
        let [first, second] = touch.pair.entities;
        // An earlier hook of this step may have taken one of them, as the first player takes a coin.
        if touch.phase != Phase::Exit && !(self.world().is_active(first) && self.world().is_active(second)) {
            if touch.phase == Phase::Enter {
                self.physics(|physics| physics.forget_touch(touch));
            }
            return;
        }
        let (hook, moment) = match (touch.pair.is_trigger, touch.phase) {
            (true, Phase::Enter) => (Hook::TriggerEnter, "TRIGGER_ENTER"),
            (true, Phase::Stay) => return,
            (true, Phase::Exit) => (Hook::TriggerExit, "TRIGGER_EXIT"),
            (false, Phase::Enter) => (Hook::CollisionEnter, "COLLISION_ENTER"),
            (false, Phase::Stay) => (Hook::CollisionStay, ""),
            (false, Phase::Exit) => (Hook::CollisionExit, "COLLISION_EXIT"),
        };
        let sides = [(first, second, 1.0), (second, first, -1.0)];
        // Gathered first, so that an entity that destroys itself still sends them.
        let messages = sides.map(|(entity, other, _)| event_messages(&self.world(), entity, other, moment));
        for (entity, other, side) in sides {
            let has_contact = matches!(hook, Hook::CollisionEnter | Hook::CollisionStay);
            let contact = || has_contact.then(|| contact_table(&touch.contact, side));
            self.call_on_entity(entity, hook, || [reference(other)].into_iter().chain(contact()).collect());
        }
        for ((_, other, _), messages) in sides.into_iter().zip(messages) {
            for (target, message) in messages {
                self.deliver(target, [Value::Text(message), reference(other), Value::Nil]);
            }
        }
    }
}

fn reference(entity: Entity) -> Value {
    Value::Reference(Handle::Entity(entity))
}

/// `side` turns the normal so that it leads out of the other entity.
fn contact_table(contact: &Contact, side: f32) -> Value {
    Value::record([
        ("point", Value::Vec3(contact.point.as_vec3())),
        ("normal", Value::Vec3(contact.normal * side)),
        ("impulse", Value::Float(contact.impulse.into())),
        ("distance", Value::Float(contact.distance.into())),
    ])
}

/// The targets and messages of the rows on `entity` that `other` sets off at this moment.
fn event_messages(world: &World, entity: Entity, other: Entity, moment: &str) -> Vec<(Entity, Text)> {
    if moment.is_empty() || !world.contains(entity) {
        return Vec::new();
    }
    let colliders = world.info(entity).into_iter().flat_map(|info| info.rows("COLLIDER"));
    let passes =
        |row: &&Data| row.text("when") == moment && ["", &world.tag(other)].contains(&row.text("filterTag"));
    (colliders.flat_map(|collider| collider.fields.rows("eventMessages")).filter(passes))
        .filter_map(|row| Some((world.referent(entity, row.get("target"))?, row.text("message").into())))
        .collect()
}
