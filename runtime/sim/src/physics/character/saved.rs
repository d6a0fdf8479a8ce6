//! A character in a save.

use glam::{IVec3, Vec3};
use moonlet_level::{Data, Text};
use serde::{Deserialize, Serialize};

use super::{Brush, Character};
use crate::fields::{MAX_MAGNITUDE, bounded};
use crate::physics::MAX_SPEED;
use crate::save::{Patch, records};
use crate::{Cell, Entity, Physics, World};

records! {
    struct SavedCharacter {
        build: Patch,
        walk: Vec3,
        velocity: Vec3,
        momentum: Vec3,
        ground_velocity: Vec3,
        /// What it stands on, where, and the normal there.
        ground: Option<(Text, Vec3, Vec3)>,
        ladder: Option<(Text, IVec3)>,
    }
}

/// What its row sets, and scripts can change.
#[derive(PartialEq, Serialize, Deserialize)]
struct Build {
    step_height: f32,
    max_slope: f32,
    snap_distance: f32,
    push_force: f32,
    size: [f32; 2],
}

impl Character {
    fn build(&self) -> Build {
        let &Self { step_height, max_slope, snap_distance, push_force, asked, .. } = self;
        Build { step_height, max_slope, snap_distance, push_force, size: asked }
    }

    pub(in crate::physics) fn save(&self, row: &Data, world: &World) -> SavedCharacter {
        SavedCharacter {
            build: Patch::between(&Self::new(row).build(), &self.build()),
            walk: self.walk,
            velocity: bounded(self.velocity),
            momentum: bounded(self.momentum),
            ground_velocity: bounded(self.ground_velocity),
            ground: self.support.map(|it| (world.id(it.entity), bounded(it.point), bounded(it.normal))),
            ladder: self.ladder.map(|cell| (world.id(cell.map), cell.at)),
        }
    }
}

impl Physics<'_> {
    pub(in crate::physics) fn restore_character(&mut self, entity: Entity, saved: &SavedCharacter) {
        let support = saved.ground.as_ref().filter(|(.., normal)| normal.is_normalized()).and_then(
            |(id, point, normal)| {
                Some(Brush {
                    entity: self.world.by_id(id)?,
                    point: bounded(*point),
                    normal: *normal,
                    depth: 0.0,
                })
            },
        );
        let ladder =
            saved.ladder.as_ref().and_then(|(id, at)| Some(Cell { map: self.world.by_id(id)?, at: *at }));
        let Ok(character) = self.character(entity) else { return };
        let Build { step_height, max_slope, snap_distance, push_force, size } =
            saved.build.over(character.build(), MAX_MAGNITUDE);
        [character.step_height, character.max_slope, character.snap_distance, character.push_force] =
            [step_height, max_slope, snap_distance, push_force].map(f32::abs);
        [character.walk, character.velocity, character.momentum, character.ground_velocity] =
            [saved.walk, saved.velocity, saved.momentum, saved.ground_velocity]
                .map(|velocity| bounded(velocity).clamp_length_max(MAX_SPEED));
        (character.support, character.ladder) = (support, ladder);
        if std::mem::replace(&mut character.asked, size) != size {
            self.space.bodies.entry(entity).and_modify(|body| body.stretch = None);
            self.rebuild(entity);
        }
    }
}
