//! Groups scattered copies with their neighbours, so that a picture culls and places a group as one thing.

use glam::{Affine3A, DVec3, Vec3A};

use crate::{Bounds, Mesh};

/// The copies in each tuft but the last.
pub const TUFT_SIZE: usize = 64;

/// Where a scattered mesh's copies are.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tufts {
    /// For each tuft: what takes the cube from −1 to 1 to the box around it.
    pub frames: Vec<Affine3A>,
    /// Tuft by tuft, each in the frame of its own.
    pub places: Vec<Affine3A>,
    /// How far from the camera they have shrunk away.
    pub distance: f32,
}

impl Tufts {
    /// How many copies are drawn for each.
    pub fn size(&self) -> usize {
        self.places.len().clamp(1, TUFT_SIZE)
    }
}

impl Mesh {
    /// A mesh that is drawn once for each of its tufts, and fills the cube from −1 to 1.
    pub fn scattered(&self, mut places: Vec<Affine3A>, distance: f32) -> Self {
        gather(&mut places);
        let (middle, half) = self
            .bounds
            .map(|it| (it.center().as_vec3a(), (it.max - it.min).as_vec3a() / 2.0))
            .unwrap_or_default();
        let frame = |tuft: &mut [Affine3A]| {
            let boxes = tuft.iter().map(|it| (it.transform_point3a(middle), it.matrix3.abs() * half));
            let (low, high) = boxes.fold((Vec3A::MAX, Vec3A::MIN), |(low, high), (middle, half)| {
                (low.min(middle - half), high.max(middle + half))
            });
            let (middle, half) = (low.midpoint(high), ((high - low) / 2.0).max(Vec3A::splat(0.01)));
            let inward = Affine3A::from_scale(half.recip().into());
            for place in tuft {
                *place = inward * Affine3A { translation: place.translation - middle, ..*place };
            }
            Affine3A { translation: middle, ..Affine3A::from_scale(half.into()) }
        };
        let frames = places.chunks_mut(TUFT_SIZE).map(frame).collect();
        let mut mesh = Self::new(self.primitives.clone());
        mesh.bounds = Some(Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE });
        mesh.tufts = Some(Tufts { frames, places, distance });
        mesh
    }
}

/// Orders them so that each run of `TUFT_SIZE` lies close together.
fn gather(places: &mut [Affine3A]) {
    if places.len() <= TUFT_SIZE {
        return;
    }
    let (low, high) = (places.iter()).fold((Vec3A::MAX, Vec3A::MIN), |(low, high), it| {
        (low.min(it.translation), high.max(it.translation))
    });
    let (axis, middle) = ((high - low).max_position(), places.len().div_ceil(TUFT_SIZE) / 2 * TUFT_SIZE);
    places.select_nth_unstable_by(middle, |a, b| a.translation[axis].total_cmp(&b.translation[axis]));
    let (before, after) = places.split_at_mut(middle);
    gather(before);
    gather(after);
}
