//! Who touches whom, and what of that is news.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use rapier3d::prelude::{ColliderHandle, ContactPair};

use super::{Physics, Space, entity_in};
use crate::Entity;

/// In metres. The solver tracks surfaces from further off, but they have not met until they are this near.
pub(super) const TOUCH_DISTANCE: f32 = 0.005;

/// Two entities, the older first. All their solid shapes count as one, and so do all their triggers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    pub(crate) entities: [Entity; 2],
    pub(crate) is_trigger: bool,
}

/// Where two solids touch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contact {
    pub(crate) point: DVec3,
    /// Out of the pair's second entity, towards the first.
    pub(crate) normal: Vec3,
    /// In newton seconds, in this step.
    pub(crate) impulse: f32,
    /// Negative where they overlap.
    pub(crate) distance: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Enter,
    Stay,
    Exit,
}

pub(crate) struct Touch {
    pub(crate) pair: Pair,
    pub(crate) phase: Phase,
    pub(crate) contact: Contact,
}

/// All that touches in this step.
#[derive(Default)]
pub(super) struct Contacts(BTreeMap<Pair, Contact>);

impl Pair {
    pub(super) fn new(a: Entity, b: Entity, is_trigger: bool) -> Self {
        Self { entities: [a.min(b), a.max(b)], is_trigger }
    }
}

impl Contacts {
    /// The contact's normal leads out of `other`. Impulses add up, and the deepest point stands for all.
    fn add(&mut self, entity: Entity, other: Entity, contact: Contact) {
        self.combine(entity, other, contact, |a, b| a + b);
    }

    /// The same for a contact that may be known already, so that only the larger impulse counts.
    pub(super) fn merge(&mut self, entity: Entity, other: Entity, contact: Contact) {
        self.combine(entity, other, contact, f32::max);
    }

    fn combine(&mut self, entity: Entity, other: Entity, mut contact: Contact, total: fn(f32, f32) -> f32) {
        if other < entity {
            contact.normal = -contact.normal;
        }
        let merge = |known: &mut Contact| {
            let deepest = if contact.distance < known.distance { contact } else { *known };
            *known = Contact { impulse: total(known.impulse, contact.impulse), ..deepest };
        };
        self.0.entry(Pair::new(entity, other, false)).and_modify(merge).or_insert(contact);
    }
}

impl Space {
    pub(super) fn is_heard(&self, a: Entity, b: Entity) -> bool {
        self.listeners.contains(&a) || self.listeners.contains(&b)
    }

    /// The listeners' contacts. `crossed` are triggers that were entered, and may be behind already.
    pub(super) fn solver_contacts(&self, crossed: Vec<Pair>) -> Contacts {
        let heard = crossed.into_iter().filter(|&Pair { entities: [a, b], .. }| self.is_heard(a, b));
        let mut contacts = Contacts(heard.map(|pair| (pair, Contact::default())).collect());
        let owner =
            |handle: ColliderHandle| self.solver.colliders.get(handle).map(|it| entity_in(it.user_data));
        for &listener in &self.listeners {
            for &handle in self.live(listener).map_or(&[][..], |body| body.colliders()) {
                for (a, b, _) in self.solver.narrow_phase.intersection_pairs_with(handle).filter(|it| it.2) {
                    contacts.0.extend(
                        owner(a).zip(owner(b)).map(|(a, b)| (Pair::new(a, b, true), Contact::default())),
                    );
                }
                for pair in self.solver.narrow_phase.contact_pairs_with(handle) {
                    let Some((first, second)) = owner(pair.collider1).zip(owner(pair.collider2)) else {
                        continue;
                    };
                    // A pair of two listeners comes up twice.
                    if (listener == first || !self.listeners.contains(&first))
                        && let Some(contact) = self.contact_of(pair)
                    {
                        contacts.add(second, first, contact);
                    }
                }
            }
        }
        contacts
    }

    /// Its normal leads out of the first collider.
    fn contact_of(&self, pair: &ContactPair) -> Option<Contact> {
        let manifolds = pair.solver_manifolds().iter().map(|manifold| &manifold.data);
        let points = manifolds.flat_map(|data| data.solver_contacts.iter().map(move |point| (data, point)));
        let (data, deepest) = points.min_by(|(_, a), (_, b)| a.dist.total_cmp(&b.dist))?;
        // Where a face lies flat on another, the middle of its corners says more than any one of them.
        let level = data.solver_contacts.iter().filter(|point| point.dist < deepest.dist + TOUCH_DISTANCE);
        let (sum, count) = level.fold((Vec3::ZERO, 0.0), |(sum, count), point| {
            let (on_first, on_second) = data.solver_contact_world_points(point, &self.solver.bodies);
            (sum + on_first.midpoint(on_second), count + 1.0)
        });
        let point = self.to_world(sum / count);
        Some(Contact {
            point,
            normal: data.normal,
            impulse: pair.total_impulse_magnitude(),
            distance: deepest.dist,
        })
    }

    pub(super) fn compare_contacts(&mut self, Contacts(mut contacts): Contacts) -> Vec<Touch> {
        let former = std::mem::take(&mut self.touching);
        contacts
            .retain(|pair, it| it.impulse > 0.0 || it.distance <= TOUCH_DISTANCE || former.contains(pair));
        self.touching = contacts.keys().copied().collect();
        let exits = former.difference(&self.touching).map(|&pair| Touch {
            pair,
            phase: Phase::Exit,
            contact: Contact::default(),
        });
        let touch = |(pair, contact)| Touch {
            pair,
            phase: if former.contains(&pair) { Phase::Stay } else { Phase::Enter },
            contact,
        };
        exits.chain(contacts.into_iter().map(touch)).collect()
    }
}

impl Physics<'_> {
    /// For a touch that was never announced, so that its end is not either.
    pub(crate) fn forget_touch(&mut self, touch: &Touch) {
        self.space.touching.remove(&touch.pair);
    }
}
