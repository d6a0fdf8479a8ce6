//! The moments of clips that scripts hear of.

use moonlet_level::Text;

use super::{Animation, block_of};
use crate::value::fault;
use crate::{Entity, Fault, Fields, World};

const MAX_EVENTS: usize = 1024;

pub(super) struct ClipEvent {
    pub(super) clip: Text,
    pub(super) time: f64,
    pub(super) name: Text,
    pub(super) is_authored: bool,
}

impl Animation {
    /// Has `OnAnimationEvent` called each time that a clip passes this moment.
    pub fn add_event(&mut self, clip: Text, time: f64, name: Text) -> Result<(), Fault> {
        let duration = self.duration(&clip)?;
        if time > duration + 1e-4 {
            return Err(fault(
                "bad-argument",
                format!("\"{clip}\" lasts {} s, so it never gets to {time}", duration as f32),
            ));
        }
        if self.events.len() >= MAX_EVENTS {
            return Err(fault("limit", format!("an entity's clips can have at most {MAX_EVENTS} events")));
        }
        self.insert_event(clip, time.min(duration), name, false);
        Ok(())
    }

    /// Takes on those of the `animation` blocks at and below the entity. Those that scripts have added stay.
    pub(super) fn read_events(&mut self, world: &World, entity: Entity) {
        self.events.retain(|event| !event.is_authored);
        let blocks =
            world.subtree(entity).into_iter().filter_map(|member| block_of(world.info(member).ok()?));
        for row in blocks.flat_map(|block| block.rows("events")).take(MAX_EVENTS) {
            self.insert_event(
                row.text("clip").into(),
                row.number("time").into(),
                row.text("name").into(),
                true,
            );
        }
    }

    fn insert_event(&mut self, clip: Text, time: f64, name: Text, is_authored: bool) {
        if !self.events.iter().any(|it| (&it.clip, it.time, &it.name) == (&clip, time, &name)) {
            let place = self.events.partition_point(|earlier| earlier.time <= time);
            self.events.insert(place, ClipEvent { clip, time, name, is_authored });
        }
    }
}
