//! The limits on copying a value out of either language.

use std::cell::Cell;

use moonlet_sim::{Fault, PackageId, Value};

use crate::declaration::bad_argument;

/// The most that a call from one package or language to another can have. Each is a copy.
pub(crate) const MAX_ARGUMENTS: usize = 16;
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
    most_items: usize,
    /// How many parts it has left out.
    losses: Cell<usize>,
}

impl Copier {
    pub(crate) fn new(policy: Policy) -> Self {
        Self { policy, open: Vec::new(), items: 0, most_items: MAX_ITEMS, losses: Cell::new(0) }
    }

    /// For all of a package's variables together.
    pub(crate) fn for_save(package: PackageId) -> Self {
        Self {
            most_items: if package.is_mod() { MAX_ITEMS } else { 4 * MAX_ITEMS },
            ..Self::new(Policy::LeaveOut)
        }
    }

    pub(crate) fn losses(&self) -> usize {
        self.losses.get()
    }

    /// Fails if anything was left out for want of room.
    pub(crate) fn check_room(&self) -> Result<(), Fault> {
        let too_many = || bad_argument(format!("they hold over {} values", self.most_items));
        if self.items > self.most_items { Err(too_many()) } else { Ok(()) }
    }

    pub(crate) fn cannot_copy(&self, requirement: &str) -> Result<Value, Fault> {
        self.losses.update(|losses| losses + 1);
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
        if self.items > self.most_items {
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
        if self.items > self.most_items { self.too_large().map(drop) } else { Ok(()) }
    }

    pub(crate) fn text(&mut self, text: &str) -> Result<Value, Fault> {
        self.items += text.len() / BYTES_PER_ITEM;
        if self.items > self.most_items { self.too_large() } else { Ok(Value::Text(text.into())) }
    }

    fn too_large(&self) -> Result<Value, Fault> {
        self.cannot_copy(&format!("must not hold more than {MAX_ITEMS} values, or their size in text"))
    }
}

pub(crate) fn check_argument_count(function: &str, count: usize) -> Result<(), Fault> {
    let too_many = || bad_argument(format!("{function} can be given at most {MAX_ARGUMENTS} arguments"));
    if count > MAX_ARGUMENTS { Err(too_many()) } else { Ok(()) }
}
