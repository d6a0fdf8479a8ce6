//! Seeded randomness: a stream for each package, and the ids of spawned entities.

use moonlet_level::{Data, Text};
use oorandom::Rand64;
use uuid::Uuid;

/// One package's stream, so that what a mod draws never shifts the game's numbers.
pub(crate) struct Random(Rand64);

impl Random {
    /// `stream` tells packages apart, whatever their load order.
    pub(crate) fn new(seed: u64, stream: &str) -> Self {
        Self(Rand64::new(digest(&format!("random:{seed}:{stream}")).as_u128()))
    }

    /// Tells how far the stream has got.
    pub(crate) fn position(&self) -> u64 {
        self.0.state().0 as u64
    }

    pub(crate) fn state(&self) -> (u128, u128) {
        self.0.state()
    }

    /// An even increment could repeat one number for ever.
    pub(crate) fn from_state((state, increment): (u128, u128)) -> Self {
        Self(Rand64::from_state((state, increment | 1)))
    }

    /// From 0 up to, but not including, 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.0.rand_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// From `low` to `high`, both included.
    pub(crate) fn between(&mut self, low: i64, high: i64) -> i64 {
        let offset = match high.abs_diff(low).checked_add(1) {
            Some(count) => self.0.rand_range(0..count),
            None => self.0.rand_u64(),
        };
        low.wrapping_add_unsigned(offset)
    }
}

/// The id of the entity with this serial number, if it was spawned.
pub(crate) fn spawned_id(seed: u64, serial: u64) -> Text {
    digest(&format!("spawn:{seed}:{serial}")).simple().to_string().into()
}

/// Tells whether a row's fields have been edited.
pub(crate) fn fingerprint(fields: &Data) -> u32 {
    digest(&fields.to_string()).as_u128() as u32
}

fn digest(text: &str) -> Uuid {
    Uuid::new_v5(&Uuid::NAMESPACE_OID, text.as_bytes())
}
