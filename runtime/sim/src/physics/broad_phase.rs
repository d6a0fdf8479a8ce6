//! Keeps the solver's broad phase from growing as shapes come and go.
//!
//! When a new collider takes the slot of one that was removed before the same step, Rapier 0.36 never drops the old
//! one's pairs. They pile up, and slow every search among the pairs of the ground. Only a new broad phase is rid of them.

use rapier3d::prelude::BroadPhaseBvh;

use super::Space;

/// It is renewed once this many more shapes have been removed than are left, so each removal pays for one insertion.
const SPARE_REMOVALS: usize = 1024;

impl Space {
    /// Call it right after a step. The narrow phase keeps its contacts, and ignores pairs that it is told of again.
    pub(super) fn renew_broad_phase_if_due(&mut self) {
        let solver = &mut self.solver;
        if self.removed_shapes < solver.colliders.len() + SPARE_REMOVALS {
            return;
        }
        (self.removed_shapes, solver.broad_phase) = (0, BroadPhaseBvh::new());
        for (handle, collider) in solver.colliders.iter_enabled() {
            let bounds = collider.compute_broad_phase_aabb(&solver.integration_parameters, &solver.bodies);
            if bounds.mins.is_finite() && bounds.maxs.is_finite() {
                solver.broad_phase.set_aabb(&solver.integration_parameters, handle, bounds);
            }
        }
    }
}
