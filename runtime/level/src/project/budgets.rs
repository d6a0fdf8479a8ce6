//! The `[budgets]` of `moonlet.toml`.

use super::table::{Entry, Sheet};
use crate::Data;

macro_rules! budgets {
    ($($(#[$doc:meta])* $name:ident = $default:literal,)*) => {
        /// What scripts may use. Each counts for one package by itself.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Budgets {
            $($(#[$doc])* pub $name: u32,)*
        }

        impl Default for Budgets {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Budgets {
            fn by_key(&mut self) -> Vec<(&'static str, &mut u32)> {
                vec![$((stringify!($name), &mut self.$name)),*]
            }
        }
    };
}

budgets! {
    /// Megabytes that a package's scripts may hold.
    memory_mb = 256,
    /// Milliseconds for one call into a script.
    call_ms = 250,
    /// The same for a file's top level, and for any call while a level loads.
    load_ms = 3000,
    /// Milliseconds for all of a mod's calls in one frame.
    frame_ms = 1000,
    /// Entities and components that a mod has made, and that still exist.
    entities = 20_000,
    /// Colliders among those.
    colliders = 1000,
    /// Pairs of shapes that are close enough to touch in one step, of which one is a mod's.
    contacts = 10_000,
    /// A mod's timers, waits, tweens and listeners.
    timers = 50_000,
    /// A mod's messages, events and calls on others, in one frame.
    messages = 20_000,
    /// Lines that a mod may print at once. A hundredth of them comes back in each frame.
    log_lines = 2000,
}

impl Budgets {
    pub(super) fn read(&mut self, sheet: &mut Sheet, table: Entry) {
        const MOST: i64 = 1_000_000_000;
        let mut budgets = self.by_key();
        for entry in sheet.table(table) {
            match (budgets.iter_mut().find(|(key, _)| *key == entry.key), entry.data()) {
                (Some((_, budget)), Data::Int(value @ 1..=MOST)) => **budget = value as u32,
                (Some(_), _) => sheet.wrong_type(entry, &format!("a whole number from 1 to {MOST}")),
                (None, _) => sheet.unknown(entry, budgets.iter().map(|(key, _)| *key)),
            }
        }
    }
}
