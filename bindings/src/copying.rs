//! The limits on copying a value out of either language.

use moonlet_sim::{Fault, Value};

use crate::declaration::bad_argument;

const MAX_DEPTH: usize = 64;
/// A table that holds another twice, and so on down, is small in Lua and vast as a copy.
const MAX_ITEMS: usize = 2_000_000;
/// Text counts as one item for each of these.
const BYTES_PER_ITEM: usize = 64;

/// What to do about a part that cannot be copied.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Policy {
    Refuse,
    /// Put nil in its place, as a dump does.
    LeaveOut,
}

pub(crate) struct Copier {
    policy: Policy,
    /// The tables that are being copied, outermost first, by address if they have one.
    open: Vec<Option<usize>>,
    items: usize,
}

impl Copier {
    pub(crate) fn new(policy: Policy) -> Self {
        Self { policy, open: Vec::new(), items: 0 }
    }

    pub(crate) fn cannot_copy(&self, requirement: &str) -> Result<Value, Fault> {
        if self.policy == Policy::Refuse { Err(bad_argument(requirement)) } else { Ok(Value::Nil) }
    }

    /// Copies a list or table with `copy`.
    pub(crate) fn nested(
        &mut self,
        address: Option<usize>,
        copy: impl FnOnce(&mut Self) -> Result<Value, Fault>,
    ) -> Result<Value, Fault> {
        if address.is_some() && self.open.contains(&address) {
            return self.cannot_copy("must not contain itself");
        }
        if self.open.len() >= MAX_DEPTH {
            return self.cannot_copy(&format!("must not be nested more than {MAX_DEPTH} deep"));
        }
        if self.items > MAX_ITEMS {
            return self.too_large();
        }
        self.open.push(address);
        let value = copy(self);
        self.open.pop();
        value
    }

    /// Accounts for a table's entries.
    pub(crate) fn count(&mut self, items: usize) -> Result<(), Fault> {
        self.items += items;
        if self.items > MAX_ITEMS { self.too_large().map(drop) } else { Ok(()) }
    }

    pub(crate) fn text(&mut self, text: &str) -> Result<Value, Fault> {
        self.items += text.len() / BYTES_PER_ITEM;
        if self.items > MAX_ITEMS { self.too_large() } else { Ok(Value::Text(text.into())) }
    }

    fn too_large(&self) -> Result<Value, Fault> {
        self.cannot_copy(&format!("must not hold more than {MAX_ITEMS} values, or their size in text"))
    }
}
