//! Reflection probes: which one a mesh shows, and when each captures.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use fyrox::core::math::Rect;
use glam::{DVec3, Mat3, Quat, Vec3, Vec3A};
use moonlet_level::{Camera, Lens, Problem};
use moonlet_sim::{Entity, Fields, Viewpoint};

use super::eye::Eye;
use super::shot::Shot;
use crate::device::{Block, Device, Drawn, Member, Row, filter};
use crate::files::Decoded;
use crate::sky::Panorama;
use crate::stage::{Probe, Stage};

/// Where a reflection was taken from and its volume, with the group's own switches.
pub(super) const PROBE_BLOCK: Block = Block {
    name: "probe",
    binding: 4,
    members: &[
        Member::Vector("position"),
        Member::Vector("center"),
        Member::Vector("halfSize"),
        Member::Vector("switches"),
    ],
};
/// The nearest to the camera are used.
const MAX_PROBES: usize = 32;
/// Where each face looks, and its up. `join_faces.frag` has the same.
const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::Y, Vec3::Z),
    (Vec3::NEG_Y, Vec3::Z),
    (Vec3::Z, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
];

/// A probe's space, relative to the camera.
pub(super) struct Volume<'a> {
    pub(super) entity: Entity,
    probe: &'a Probe,
    position: Vec3A,
    center: Vec3A,
    half_size: Vec3A,
    is_round: bool,
    priority: f32,
}

#[derive(Default)]
struct Capture {
    panorama: Option<Panorama>,
    read: Decoded<Panorama>,
    /// The frame and the place in which it was taken, and the counts of refreshes then.
    taken: Option<(u64, DVec3, (u64, u32))>,
}

#[derive(Default)]
pub(super) struct Probes(BTreeMap<Entity, Capture>);

pub(super) fn volumes(stage: &Stage, origin: DVec3) -> Vec<Volume<'_>> {
    let volumes = stage.probes.iter().map(|(&entity, probe)| {
        let (fields, position) = (&probe.fields, (probe.position - origin).as_vec3a());
        let (is_round, size) =
            (fields.text("influenceShape") == "SPHERE", Vec3A::from(fields.vector("influenceSize")).abs());
        let half_size = if is_round { Vec3A::splat(size.x) } else { size } / 2.0;
        let center = position + Vec3A::from(fields.vector("influenceOffset"));
        Volume { entity, probe, position, center, half_size, is_round, priority: fields.number("priority") }
    });
    let mut volumes = Vec::from_iter(volumes.filter(|volume| volume.position.is_finite()));
    volumes.sort_by(|a, b| a.center.length().total_cmp(&b.center.length()));
    volumes.truncate(MAX_PROBES);
    volumes
}

/// Of those around a point: the highest priority, and then the nearest.
pub(super) fn probe_at(volumes: &[Volume], point: Vec3A) -> Option<Entity> {
    let holds = |it: &&Volume| {
        // A room's walls lie on its probe's faces.
        let offset = (point - it.center) / (it.half_size + 1e-3);
        (if it.is_round { offset.length() } else { offset.abs().max_element() }) <= 1.0
    };
    let nearness = |it: &Volume| -it.position.distance(point);
    let best = volumes
        .iter()
        .filter(holds)
        .max_by(|a, b| a.priority.total_cmp(&b.priority).then(nearness(a).total_cmp(&nearness(b))));
    best.map(|volume| volume.entity)
}

impl Volume<'_> {
    /// The first three of the block.
    pub(super) fn rows(&self) -> [Row; 3] {
        let projection =
            if self.probe.fields.flag("boxProjection") { 1.0 + f32::from(self.is_round) } else { 0.0 };
        [self.position.extend(projection), self.center.extend(0.0), self.half_size.extend(0.0)].map(Row::from)
    }
}

impl Probes {
    pub(super) fn panorama_of(&self, entity: Entity) -> Option<&Panorama> {
        self.0.get(&entity)?.panorama.as_ref()
    }

    /// Reads the authored pictures, and gives the probes that must capture now.
    pub(super) fn due<'a, 'b>(
        &mut self,
        device: &Device,
        stage: &Stage,
        volumes: &'a [Volume<'b>],
        problems: &mut Vec<Problem>,
    ) -> Vec<&'a Volume<'b>> {
        self.0.retain(|entity, _| volumes.iter().any(|volume| volume.entity == *entity));
        let is_due = |Volume { entity, probe, .. }: &&Volume| {
            let capture = self.0.entry(*entity).or_default();
            if let Some(read) =
                capture.read.of((probe.panorama.as_slice(), "probe's picture"), problems, |it| {
                    Panorama::read(device, it)
                })
            {
                (capture.panorama, capture.taken) = (Some(read.clone()), None);
                return false;
            }
            let (rate, counts) = (probe.fields.number("refreshRate") as u64, (stage.resets, probe.refreshes));
            let is_due = capture.taken.is_none_or(|(frame, position, then)| {
                let has_moved = probe.fields.flag("refreshOnMove") && position != probe.position;
                then != counts || has_moved || (rate > 0 && stage.frame >= frame + rate)
            });
            capture.taken = if is_due { Some((stage.frame, probe.position, counts)) } else { capture.taken };
            is_due
        };
        volumes.iter().filter(is_due).collect()
    }

    pub(super) fn capture(&mut self, shot: &Shot, Volume { entity, probe, .. }: &Volume, far: f32) -> Drawn {
        let device = shot.device;
        let side = (probe.fields.number("cubeSize") as u32).clamp(16, 1024.min(device.max_side / 4));
        let (faces, _) = device.deep_scratch("probe faces", [3 * side, 2 * side])?;
        faces.frame_buffer.clear(faces.viewport(), None, Some(1.0), None);
        let is_drawn = |entity| probe.listed.contains(&entity) != probe.fields.flag("renderAll");
        for (index, (forward, up)) in (0..).zip(FACES) {
            let rotation = Quat::from_mat3(&Mat3::from_cols(forward.cross(up), up, -forward));
            let camera = Camera::new(Lens::Perspective { fov: FRAC_PI_2 }, 0.05, far);
            let eye =
                Eye::new(&Viewpoint { position: probe.position, rotation, camera }, [side; 2], shot.origin);
            let side = side.cast_signed();
            shot.draw_simply(
                &eye,
                &faces,
                Rect::new(index % 3 * side, index / 3 * side, side, side),
                &is_drawn,
            )?;
        }
        let size = [4, 2].map(|sides| sides * side.next_power_of_two().max(64));
        let panorama = Panorama::new(device, size, |target| {
            device.filter(&filter!("join_faces"), target, &[&faces.texture], &[])
        })?;
        self.0.entry(*entity).or_default().panorama = Some(panorama);
        Ok(())
    }
}
