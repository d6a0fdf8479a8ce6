//! Blends the clips that play into one posture, and writes that to the world.

use moonlet_level::{Channel, Pose};

use super::{Animation, Playback};
use crate::{Entity, World};

/// A pose for each target, and all their morph weights.
#[derive(Default)]
pub(crate) struct Posture {
    pub(super) poses: Vec<Pose>,
    pub(super) weights: Vec<f32>,
}

impl Posture {
    fn copy(&mut self, other: &Self) {
        self.poses.clone_from(&other.poses);
        self.weights.clone_from(&other.weights);
    }

    fn blend(&mut self, other: &Self, share: f32) {
        for (own, other) in self.poses.iter_mut().zip(&other.poses) {
            own.position = own.position.lerp(other.position, share.into());
            own.rotation = own.rotation.slerp(other.rotation, share);
            own.scale = own.scale.lerp(other.scale, share);
        }
        self.weights.iter_mut().zip(&other.weights).for_each(|(own, other)| *own += (other - *own) * share);
    }
}

/// Room to work in, which all animations share.
#[derive(Default)]
pub(crate) struct Mixer {
    result: Posture,
    below: Posture,
    sample: Posture,
    /// For each target, a bit for each channel that a clip has set.
    touched: Vec<u8>,
}

fn bit(channel: Channel) -> u8 {
    1 << channel as u8
}

impl Mixer {
    /// Moves the targets, but for those with bodies, whose poses it adds to `physical`.
    pub(crate) fn pose(
        &mut self,
        animation: &mut Animation,
        world: &mut World,
        physical: &mut Vec<(Entity, Pose)>,
    ) {
        self.mix(animation);
        let Animation { binding, written, placement, .. } = animation;
        written.resize(binding.targets.len(), 0);
        for (index, target) in binding.targets.iter().enumerate() {
            // What no clip sets any more is written once more, and so goes back to rest.
            let channels = self.touched[index] | std::mem::replace(&mut written[index], self.touched[index]);
            if channels & bit(Channel::MorphWeights) != 0 {
                world.set_morph_weights(target.entity, &self.result.weights[target.morphs.clone()]);
            }
            if channels & !bit(Channel::MorphWeights) == 0 {
                continue;
            }
            let mixed = match *placement {
                Some((root, spawned)) if root == target.entity => {
                    carried(self.result.poses[index], binding.rest.poses[index], spawned)
                }
                _ => self.result.poses[index],
            };
            let write = |pose: &mut Pose| {
                let sets = |channel| channels & bit(channel) != 0;
                pose.position = if sets(Channel::Position) { mixed.position } else { pose.position };
                pose.rotation = if sets(Channel::Rotation) { mixed.rotation } else { pose.rotation };
                pose.scale = if sets(Channel::Scale) { mixed.scale } else { pose.scale };
            };
            if !world.is_physical(target.entity) {
                // One that was destroyed is passed over.
                let _ = world.contains(target.entity).then(|| world.edit_pose(target.entity, write));
            } else if let Ok(mut pose) = world.pose(target.entity) {
                write(&mut pose);
                physical.push((target.entity, pose));
            }
        }
    }

    /// Within a layer the clips are averaged by weight. Whatever weight is left over shows the layers below.
    fn mix(&mut self, animation: &Animation) {
        self.result.copy(&animation.binding.rest);
        self.touched.clear();
        self.touched.resize(animation.binding.targets.len(), 0);
        for layer in animation.playbacks.chunk_by(|a, b| a.layer == b.layer) {
            if let [only] = layer
                && only.weight.value >= 1.0
            {
                sample(animation, only, &mut self.result, &mut self.touched);
                continue;
            }
            self.below.copy(&self.result);
            let mut total = (1.0 - layer.iter().map(|it| it.weight.value).sum::<f32>()).max(0.0);
            for playback in layer.iter().filter(|it| it.weight.value > 0.0) {
                total += playback.weight.value;
                self.sample.copy(&self.below);
                sample(animation, playback, &mut self.sample, &mut self.touched);
                match playback.weight.value / total {
                    0.9999.. => std::mem::swap(&mut self.result, &mut self.sample),
                    share => self.result.blend(&self.sample, share),
                }
            }
        }
    }
}

fn sample(
    Animation { binding, .. }: &Animation,
    playback: &Playback,
    posture: &mut Posture,
    touched: &mut [u8],
) {
    for (timelines, places) in &binding.clips[playback.clip].parts {
        for timeline in timelines.iter() {
            let moment = timeline.moment(playback.time as f32);
            for track in &timeline.tracks {
                let Some(place) = places[track.target] else { continue };
                let target = &binding.targets[place];
                if playback.mask.as_ref().is_none_or(|mask| mask.binary_search(&target.entity).is_ok()) {
                    track.apply(
                        moment,
                        &mut posture.poses[place],
                        &mut posture.weights[target.morphs.clone()],
                    );
                    touched[place] |= bit(track.channel);
                }
            }
        }
    }
}

/// The same motion, but from where a copy was spawned and not from where it was authored.
fn carried(pose: Pose, authored: Pose, spawned: Pose) -> Pose {
    let (turn, growth) = (spawned.rotation * authored.rotation.inverse(), spawned.scale / authored.scale);
    Pose {
        position: spawned.position + turn.as_dquat() * (pose.position - authored.position),
        rotation: (turn * pose.rotation).normalize(),
        scale: if growth.is_finite() { pose.scale * growth } else { pose.scale },
    }
}
