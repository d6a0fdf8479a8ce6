//! The shapes that stand still and are solid, as pathfinding reads them.

use std::sync::{Arc, Weak};

use glam::{DAffine3, DVec3, Vec3};
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::{Aabb, InteractionGroups, SharedShape};

use super::{Filter, Physics, entity_in};

/// A shape, and where it is in the world. That is exact, wherever the solver's origin is.
pub(crate) struct Fixture {
    pub(crate) shape: SharedShape,
    pub(crate) place: DAffine3,
}

/// Recognises a fixture, and does not keep its shape alive.
pub(crate) struct Imprint(Weak<dyn Shape>, DAffine3);

impl Fixture {
    pub(crate) fn imprint(&self) -> Imprint {
        Imprint(Arc::downgrade(&self.shape.0), self.place)
    }

    pub(crate) fn matches(&self, Imprint(shape, place): &Imprint) -> bool {
        std::ptr::addr_eq(Arc::as_ptr(&self.shape.0), shape.as_ptr()) && self.place == *place
    }

    fn touches(&self, middle: DVec3, half: DVec3) -> bool {
        let bounds = self.shape.compute_local_aabb();
        let reach = self.place.matrix3.abs() * bounds.half_extents().as_dvec3() + half;
        (self.place.transform_point3(bounds.center().as_dvec3()) - middle).abs().cmple(reach).all()
    }
}

impl Physics<'_> {
    /// Those whose bounds reach into a box, in an order that depends on nothing but themselves.
    pub(crate) fn fixtures_in(&mut self, middle: DVec3, half: DVec3) -> Vec<Fixture> {
        let center = self.space.to_solver(middle);
        // Far from its origin, the solver's bounds are coarse.
        let slack = Vec3::splat(0.1 + center.length() * 1e-6);
        let bounds = Aabb::from_half_extents(center, half.as_vec3() + slack);
        let filter = Filter { groups: Some(InteractionGroups::all()), ..Filter::default() };
        let handles: Vec<_> = self.query(
            &filter,
            |_, _, _| true,
            |query| query.intersect_aabb_conservative(bounds).map(|(handle, _)| handle).collect(),
        );
        let mut found = Vec::from_iter(handles.into_iter().filter_map(|handle| {
            let collider = self.space.solver.colliders.get(handle)?;
            let entity = entity_in(collider.user_data);
            self.space.live(entity).filter(|live| live.is_fixed())?;
            let (body, own) = (self.world.world_pose(entity).ok()?, collider.position_wrt_parent()?);
            let place =
                DAffine3::from_rotation_translation(body.rotation.as_dquat().normalize(), body.position)
                    * DAffine3::from_rotation_translation(
                        own.rotation.as_dquat(),
                        own.translation.as_dvec3(),
                    );
            let fixture = Fixture { shape: collider.shared_shape().clone(), place };
            let order =
                (collider.user_data, own.translation.to_array().map(f32::to_bits), handle.into_raw_parts());
            fixture.touches(middle, half).then_some((order, fixture))
        }));
        found.sort_by_key(|(order, _)| *order);
        found.into_iter().map(|(_, fixture)| fixture).collect()
    }
}
