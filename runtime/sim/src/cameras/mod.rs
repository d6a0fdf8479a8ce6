//! The CAMERA component: cameras that fly, orbit, follow or circle a globe.
//!
//! They move last in a frame, and by where things are drawn, so that what they follow holds still
//! in the picture at any frame rate.

mod flight;
mod follow;
mod globe;
mod orbit;
mod steering;
mod viewpoint;

use std::collections::BTreeMap;

use glam::{DMat3, DQuat, DVec3};
use moonlet_level::{Data, Pose};
use serde::{Deserialize, Serialize};

use self::steering::Steering;
pub use self::viewpoint::Viewpoint;
use crate::fields::Fields;
use crate::random::fingerprint;
use crate::{Devices, Entity, World};

/// Where a camera is in the world. It looks along −Z.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Placement {
    pub(crate) position: DVec3,
    pub(crate) rotation: DQuat,
}

impl Placement {
    fn of(world: &World, entity: Entity) -> Option<Self> {
        let transform =
            Some(entity).filter(|&it| world.contains(it)).and_then(|it| world.drawn_transform(it).ok())?;
        transform
            .is_finite()
            .then(|| Self { position: transform.translation, rotation: viewpoint::aim(&transform) })
    }

    /// With a level horizon. Straight up or down, `otherwise` settles which way is up.
    fn facing(position: DVec3, point: DVec3, otherwise: DQuat) -> Self {
        let back = (position - point).try_normalize().unwrap_or(otherwise * DVec3::Z);
        let right = (DVec3::Y.cross(back).try_normalize())
            .or((otherwise * DVec3::X).reject_from_normalized(back).try_normalize())
            .unwrap_or(DVec3::X);
        Self { position, rotation: DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)) }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Mode {
    Flight(flight::Flight),
    Orbit(orbit::Orbit),
    Follow(follow::Follow),
    Globe(globe::Globe),
}

struct Rig {
    fields: Data,
    /// The rig's own entity or, where an exporter has put the lens on a child, that child.
    lens: Entity,
    target: Option<Entity>,
    mode: Mode,
}

/// Where a rig has got to, and the fingerprint of its row. If that has been edited, the rig starts afresh.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRig(Mode, u32);

/// Every camera that has controls.
#[derive(Default)]
pub(crate) struct Rigs(BTreeMap<Entity, Rig>);

/// What a rig knows in one frame.
struct Turn<'a> {
    fields: &'a Data,
    here: Placement,
    target: Option<Placement>,
    steering: Steering,
    seconds: f64,
}

/// Gives how far a ray from a point gets along a direction, up to a limit.
pub(crate) type Clearance<'a> = dyn Fn(DVec3, DVec3, f64) -> f64 + 'a;

impl Rigs {
    /// Makes or drops the entity's rig, as its rows say. Where it now stands is its start.
    pub(crate) fn read_row(&mut self, world: &World, entity: Entity) {
        let make = || {
            let fields = world.info(entity).ok()?.rows("CAMERA").next()?.fields.clone();
            let (lens, target) = (world.camera_below(entity)?, world.referent(entity, fields.get("target")));
            let (here, subject) =
                (Placement::of(world, lens)?, target.and_then(|it| Placement::of(world, it)));
            let mode = match fields.text("cameraType") {
                "FREE" | "UNIVERSAL" => Mode::Flight(flight::Flight::default()),
                "FOLLOW" => Mode::Follow(follow::Follow::new(&fields, here, subject?)),
                "GEOSPATIAL" => Mode::Globe(globe::Globe::default()),
                _ => Mode::Orbit(orbit::Orbit::new(&fields, here, subject)),
            };
            Some(Rig { fields, lens, target, mode })
        };
        match make() {
            Some(rig) => self.0.insert(entity, rig),
            None => self.0.remove(&entity),
        };
    }

    pub(crate) fn save(&self, entity: Entity) -> Option<Box<SavedRig>> {
        let saved = self.0.get(&entity).map(|rig| SavedRig(rig.mode.clone(), fingerprint(&rig.fields)))?;
        // A rig whose numbers have overflowed would not be read back.
        serde_json::from_value(serde_json::to_value(saved).ok()?).ok()
    }

    pub(crate) fn restore(&mut self, entity: Entity, SavedRig(mode, print): &SavedRig) {
        let rig = self.0.get_mut(&entity).filter(|rig| fingerprint(&rig.fields) == *print);
        rig.into_iter().for_each(|rig| rig.mode = mode.clone());
    }

    /// The entities that have rigs, oldest first.
    pub(crate) fn entities(&mut self, world: &World) -> Vec<Entity> {
        self.0.retain(|&entity, _| world.contains(entity));
        self.0.keys().copied().collect()
    }

    /// The pose that the entity should have after `seconds`. Only the active camera hears the player.
    pub(crate) fn advance(
        &mut self,
        entity: Entity,
        look: impl FnOnce(Entity, Option<Entity>) -> Option<Sight>,
        (devices, seconds): (&Devices, f64),
        clearance: &Clearance,
    ) -> Option<Pose> {
        let Rig { fields, lens, target, mode } = self.0.get_mut(&entity)?;
        let Sight { is_active, here, own, parent, target, pose } = look(*lens, *target)?;
        let is_steered = is_active && fields.flag("attachControl");
        let steering =
            if is_steered { Steering::read(fields, devices, seconds) } else { Steering::default() };
        let turn = Turn { fields, here, target, steering, seconds };
        let goal = match mode {
            Mode::Flight(flight) => flight.advance(&turn)?,
            Mode::Orbit(orbit) => orbit.advance(&turn),
            Mode::Follow(follow) => follow.advance(&turn)?,
            Mode::Globe(globe) => globe.advance(&turn, clearance),
        };
        // The entity moves as one piece with its lens.
        let turned = goal.rotation * here.rotation.inverse();
        let position =
            parent.inverse().transform_point3(goal.position + turned * (own.position - here.position));
        let rotation = (viewpoint::aim(&parent).inverse() * turned * own.rotation).as_quat().normalize();
        Some(Pose { position, rotation, ..pose }).filter(Pose::is_finite)
    }
}

/// How a rig and its target are drawn in this frame.
pub(crate) struct Sight {
    is_active: bool,
    here: Placement,
    own: Placement,
    parent: glam::DAffine3,
    target: Option<Placement>,
    pose: Pose,
}

impl Sight {
    pub(crate) fn new(world: &World, entity: Entity, lens: Entity, target: Option<Entity>) -> Option<Self> {
        let parent = world.info(entity).ok().filter(|_| world.is_active(entity))?.parent;
        Some(Self {
            is_active: world.active_camera() == Some(lens),
            here: Placement::of(world, lens)?,
            own: Placement::of(world, entity)?,
            parent: parent.and_then(|parent| world.drawn_transform(parent).ok()).unwrap_or_default(),
            target: target.and_then(|target| Placement::of(world, target)),
            pose: world.pose(entity).ok()?,
        })
    }
}

/// A distance within a rig's `lowerRadius` and `upperRadius`.
fn within_zoom_limits(fields: &Data, distance: f64) -> f64 {
    let upper = Some(fields.number("upperRadius")).filter(|&upper| upper > 0.0).map_or(1e12, f64::from);
    distance.min(upper).max(f64::from(fields.number("lowerRadius")).max(1e-3))
}
