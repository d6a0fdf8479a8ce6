//! Animation clips, and their values between keys.

use std::ops::{Add, Mul};
use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

use crate::{Pose, Text};

/// A glTF animation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clip {
    /// As a rule, that of Blender's action.
    pub name: Text,
    /// In seconds from 0 to its last key.
    pub duration: f32,
    /// The ids of the entities that it moves.
    pub targets: Vec<Text>,
    /// Shared by every use of its model.
    pub timelines: Arc<[Timeline]>,
}

/// Tracks whose keys come at the same times, so that one search serves them all.
#[derive(Debug)]
#[non_exhaustive]
pub struct Timeline {
    /// In seconds, never falling and never empty.
    pub(super) times: Vec<f32>,
    /// At least one.
    pub tracks: Vec<Track>,
}

/// The keys of one property of one target.
#[derive(Debug)]
#[non_exhaustive]
pub struct Track {
    /// An index of [`Clip::targets`].
    pub target: usize,
    /// What it sets.
    pub channel: Channel,
    pub(super) interpolation: Interpolation,
    /// The numbers in one value.
    pub(super) width: usize,
    /// A value for each key. A cubic key has three: the slope before, the value, and the slope after.
    pub(super) values: Vec<f32>,
}

/// A property that clips set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants name themselves")]
pub enum Channel {
    Position,
    Rotation,
    Scale,
    MorphWeights,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interpolation {
    Step,
    Linear,
    Cubic,
}

/// A time, as the two keys around it.
#[derive(Clone, Copy)]
pub struct Moment {
    keys: [usize; 2],
    share: f32,
    seconds_between: f32,
}

impl Timeline {
    /// Before the first key and after the last, those hold.
    #[inline]
    pub fn moment(&self, seconds: f32) -> Moment {
        // A key that is due must not be missed for a rounding, which would show in a step.
        let next = self.times.partition_point(|&time| time <= seconds + 1e-6);
        let keys = [next.saturating_sub(1), next.min(self.times.len() - 1)];
        let [before, after] = keys.map(|key| self.times[key]);
        let share = if after > before { ((seconds - before) / (after - before)).max(0.0) } else { 0.0 };
        Moment { keys, share, seconds_between: after - before }
    }
}

impl Track {
    /// Sets its part of a pose or of the morph weights. The moment must be of its own timeline.
    #[inline]
    pub fn apply(&self, moment: Moment, pose: &mut Pose, weights: &mut [f32]) {
        match self.channel {
            Channel::Position => pose.position = self.value(moment, Vec3::from_slice).as_dvec3(),
            Channel::Scale => pose.scale = self.value(moment, Vec3::from_slice),
            Channel::Rotation if self.interpolation == Interpolation::Linear => {
                let [before, after] = moment.keys.map(|key| Quat::from_slice(&self.values[4 * key..]));
                pose.rotation = before.slerp(after, moment.share);
            }
            Channel::Rotation => {
                pose.rotation = Quat::from_vec4(self.value(moment, Vec4::from_slice).normalize_or(Vec4::W));
            }
            Channel::MorphWeights => {
                for (morph, weight) in weights.iter_mut().enumerate().take(self.width) {
                    *weight = self.value(moment, |value| value[morph]);
                }
            }
        }
    }

    #[inline(always)]
    fn value<T: Add<Output = T> + Mul<f32, Output = T>>(
        &self,
        moment: Moment,
        read: impl Fn(&[f32]) -> T,
    ) -> T {
        let Moment { keys: [before, after], share, seconds_between } = moment;
        let (at, rest) = (|index: usize| read(&self.values[index * self.width..]), 1.0 - share);
        match self.interpolation {
            Interpolation::Step => at(before),
            Interpolation::Linear => at(before) * rest + at(after) * share,
            Interpolation::Cubic => {
                at(3 * before + 1) * (rest * rest * (1.0 + 2.0 * share))
                    + at(3 * before + 2) * (rest * rest * share * seconds_between)
                    + at(3 * after) * (-share * share * rest * seconds_between)
                    + at(3 * after + 1) * (share * share * (1.0 + 2.0 * rest))
            }
        }
    }
}
