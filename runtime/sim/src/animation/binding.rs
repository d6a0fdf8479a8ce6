//! Finds an entity's clips, and the entities that their tracks move.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use moonlet_level::{Clip, Data, Pose, Text, Timeline};

use super::Posture;
use crate::{Entity, EntityInfo, World};

/// All the clips of one name.
pub(crate) struct BoundClip {
    pub(crate) name: Text,
    pub(crate) duration: f64,
    pub(super) parts: Vec<BoundPart>,
}

/// Timelines, with an index of [`Binding::targets`] for those of their own targets that they may move.
type BoundPart = (Arc<[Timeline]>, Vec<Option<usize>>);

pub(super) struct Target {
    pub(super) entity: Entity,
    /// Its part of a posture's weights.
    pub(super) morphs: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Binding {
    pub(crate) clips: Vec<BoundClip>,
    pub(super) targets: Vec<Target>,
    /// As they were authored.
    pub(super) rest: Posture,
}

/// Whether the entity says for itself what it plays.
pub(crate) fn is_self_directed(info: &EntityInfo) -> bool {
    super::block_of(info).is_some() || info.rows("ANIMATOR").next().is_some()
}

impl Binding {
    /// The clips that move `root` or anything below it.
    pub(crate) fn of(world: &World, root: Entity) -> Self {
        let (mut binding, mut places, mut seen) = (Self::default(), HashMap::new(), BTreeSet::new());
        let mut found = Vec::new();
        for member in world.subtree(root) {
            let Some(source) = world.info(member).ok().and_then(|info| info.source.as_ref()) else {
                continue;
            };
            let copy = (Rc::as_ptr(&source.level), world.copy_key(member));
            for &index in source.level.clips_of(&source.entity().id) {
                found.extend(seen.insert((copy, index)).then_some((
                    index,
                    member,
                    &source.level.clips[index],
                )));
            }
        }
        found.sort_by_key(|(index, ..)| *index);
        for (_, member, clip) in found {
            let mut place = |id: &Text| {
                let target = world.referent(member, Some(&Data::Reference(id.clone())))?;
                *places.entry(target).or_insert_with(|| {
                    may_move(world, (root, member), target).then(|| binding.add(world, target))
                })
            };
            let targets = clip.targets.iter().map(&mut place).collect();
            binding.add_clip(clip, targets);
        }
        binding
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| &*clip.name == name)
    }

    fn add(&mut self, world: &World, entity: Entity) -> usize {
        let info = world.info(entity).ok();
        let source = info.and_then(|info| info.source.as_ref());
        let weights =
            info.and_then(|info| info.shape.as_ref()?.deformation.as_ref()).map_or(&[][..], |it| &it.weights);
        let first = self.rest.weights.len();
        self.rest.poses.push(source.map_or(Pose::IDENTITY, |source| source.entity().pose));
        self.rest.weights.extend(weights);
        self.targets.push(Target { entity, morphs: first..first + weights.len() });
        self.targets.len() - 1
    }

    fn add_clip(&mut self, clip: &Clip, targets: Vec<Option<usize>>) {
        let index = self.index_of(&clip.name).unwrap_or_else(|| {
            self.clips.push(BoundClip { name: clip.name.clone(), duration: 0.0, parts: Vec::new() });
            self.clips.len() - 1
        });
        let bound = &mut self.clips[index];
        bound.duration = bound.duration.max(clip.duration.into());
        bound.parts.push((clip.timelines.clone(), targets));
    }
}

/// A clip may reach beyond its entity, but not out of a spawned copy, nor to what plays clips of its own.
fn may_move(world: &World, (root, member): (Entity, Entity), target: Entity) -> bool {
    let is_below = world.lineage(target).any(|above| above == root);
    let is_spoken_for = || {
        let mut others = world.lineage(target).take_while(|&it| world.lineage(root).all(|above| above != it));
        others.any(|it| world.info(it).is_ok_and(is_self_directed))
    };
    is_below || (world.copy_key(target) == world.copy_key(member) && !is_spoken_for())
}
