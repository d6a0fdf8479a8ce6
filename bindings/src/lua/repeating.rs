//! What recording a game asks of Lua: checksums of variables, and no dependence on clocks or addresses.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};

use mlua::ffi;
use moonlet_level::Problem;
use moonlet_sim::{BehaviorId, Digest, Fault};

use super::Vm;
use super::raw::{Callback, Outcome, Pin, Slot, Stack};
use super::values::tag_of;
use crate::declaration::Kind;

/// Tables that lie deeper are not looked into.
const MAX_DEPTH: u32 = 1000;
/// Looking for keys that go by address takes as long as collecting garbage.
const DIGESTS_BETWEEN_SEARCHES: u64 = 600;
const LEAST_GARBAGE_KB: usize = 2000;

#[derive(Default)]
pub(super) struct Repeating {
    /// By address, the tables that this round of digests has taken in, with what their own entries came to.
    digested: RefCell<HashMap<usize, u64>>,
    rounds: Cell<u64>,
    collect_at_kb: Cell<usize>,
}

impl Vm {
    /// Luau paces its collector by the clock. That shows in weak tables, and in the order of a table
    /// whose keys come and go. So here it only runs whenever the heap has doubled.
    #[inline]
    pub(super) fn collect_garbage_if_due(&self) {
        if self.machine.state.kilobytes() >= self.repeating.collect_at_kb.get() {
            self.collect_garbage();
        }
    }

    /// For after a collection, which starts the collector again.
    pub(super) fn hold_collector(&self) {
        let live = self.machine.state.kilobytes();
        self.machine.state.stop_collector();
        self.repeating.collect_at_kb.set(live + live.max(LEAST_GARBAGE_KB));
    }

    /// Begins a round of digests, in which a table that many hold is only taken in once.
    pub(crate) fn state_digest(&self) -> Digest {
        self.repeating.digested.borrow_mut().clear();
        let round = self.repeating.rounds.replace(self.repeating.rounds.get() + 1);
        if round.is_power_of_two() || round.is_multiple_of(DIGESTS_BETWEEN_SEARCHES) {
            self.search_for_address_keys();
        }
        self.prelude.get().map(|prelude| self.digest(&prelude.state)).unwrap_or_default()
    }

    /// It is a sum over entries, so that their order does not count, and an empty table gives 0.
    pub(super) fn digest(&self, table: &Pin) -> Digest {
        let mut total = 0;
        self.with_pinned(table, |stack, slot| self.add_table(stack, slot, MAX_DEPTH, &mut total));
        Digest(total)
    }

    /// Adds all that is new in and below a table to `total`. Gives the sum of its own entries.
    fn add_table(&self, stack: Stack, table: Slot, depth_left: u32, total: &mut u64) -> u64 {
        if let Some(&known) = self.repeating.digested.borrow().get(&stack.address(table)) {
            return known;
        }
        let (mut own, mut has_tables) = (0u64, false);
        each_entry(stack, table, |key, value| {
            own = own.wrapping_add(with_slot(with_slot(Digest::default(), stack, key), stack, value).0);
            has_tables |= stack.type_of(value) == ffi::LUA_TTABLE;
        });
        self.repeating.digested.borrow_mut().insert(stack.address(table), own);
        *total = total.wrapping_add(own);
        if has_tables && depth_left > 0 {
            each_entry(stack, table, |key, value| {
                // Another behavior has a digest of its own.
                if stack.type_of(value) == ffi::LUA_TTABLE && self.handle_of_instance(stack, value).is_none()
                {
                    let inner = self.add_table(stack, value, depth_left - 1, total);
                    *total = total.wrapping_add(with_slot(Digest(own), stack, key).with(inner).0);
                }
            });
        }
        own
    }

    /// A `for` loop cannot be watched, so this goes through all that behaviors hold, their files' locals too.
    fn search_for_address_keys(&self) {
        let (stack, top) = (self.machine.stack(), self.machine.stack().top());
        let (Some(simulation), mut search) = (self.simulation.upgrade(), Search::default()) else { return };
        self.push_from_prelude(stack, |prelude| &prelude.state);
        search.visit(stack, top + 1, None, MAX_DEPTH);
        simulation.report_all(search.found.take().map(|name| unrepeatable_order(name).in_file("game.state")));
        self.push_from_prelude(stack, |prelude| &prelude.instances);
        each_entry(stack, top + 2, |handle, instance| {
            search.visit(stack, instance, None, MAX_DEPTH);
            let id = stack.light(handle, tag_of(Kind::Behavior)).map(BehaviorId::from_bits);
            if let Some((name, script)) = search.found.take().zip(id.and_then(|id| simulation.script_of(id)))
            {
                simulation.report(unrepeatable_order(name).in_file(&script.file));
            }
        });
        stack.truncate(top);
    }
}

#[derive(Default)]
struct Search {
    seen: HashSet<usize>,
    /// A table whose order goes by addresses, with the key that it is under if that is text.
    found: Option<Option<String>>,
}

impl Search {
    fn visit(&mut self, stack: Stack, slot: Slot, key: Option<Slot>, depth_left: u32) {
        let (top, kind) = (stack.top(), stack.type_of(slot));
        let holds_values = kind == ffi::LUA_TTABLE || stack.is_script_function(slot);
        if !holds_values || depth_left == 0 || !self.seen.insert(stack.address(slot)) {
            return;
        }
        if has_address_order(stack, slot) {
            self.found = Some(key.and_then(|key| stack.exact_text(key)?.ok()));
        }
        each_entry(stack, slot, |key, value| self.visit(stack, value, Some(key), depth_left - 1));
        stack.push_attachments(slot);
        (top + 1..=stack.top()).for_each(|attached| self.visit(stack, attached, None, depth_left - 1));
        stack.truncate(top);
    }
}

/// `pairs` calls this, to name the line, and to catch a table that lasts for only one call.
pub(super) struct CheckOrder;

impl Callback for CheckOrder {
    fn call(vm: &Vm, stack: Stack) -> Outcome {
        if has_address_order(stack, 1) {
            let warning: Fault = vm.place(stack, Box::new(unrepeatable_order(None)));
            vm.simulation.upgrade().inspect(|simulation| simulation.report(*warning));
        }
        Outcome::Nothing
    }
}

fn unrepeatable_order(name: Option<String>) -> Problem {
    let table = name.map_or("a table".to_owned(), |name| format!("the table {name:?}"));
    let message =
        format!("{table} has keys that go by their addresses, so a loop over it may not replay alike");
    let hint = "such keys are tables, Lua behaviors, functions, vec2, quat and color: key it by entities, strings \
                or numbers, or loop over a list";
    Problem::warning("unrepeatable-order", message).with_hint(hint.to_owned())
}

fn has_address_order(stack: Stack, table: Slot) -> bool {
    const BY_ADDRESS: [std::ffi::c_int; 5] =
        [ffi::LUA_TTABLE, ffi::LUA_TFUNCTION, ffi::LUA_TUSERDATA, ffi::LUA_TTHREAD, ffi::LUA_TBUFFER];
    let (mut count, mut has_address) = (0, false);
    each_entry(stack, table, |key, _| {
        (count, has_address) = (count + 1, has_address || BY_ADDRESS.contains(&stack.type_of(key)));
    });
    has_address && count > 1
}

fn each_entry(stack: Stack, table: Slot, mut visit: impl FnMut(Slot, Slot)) {
    let (top, mut cursor) = (stack.top(), 0);
    while let Some(next) = stack.push_next_entry(table, cursor) {
        visit(top + 1, top + 2);
        stack.truncate(top);
        cursor = next;
    }
}

/// Tables, functions and coroutines count only for being there. Luau's own numbers for types may change.
fn with_slot(digest: Digest, stack: Stack, slot: Slot) -> Digest {
    let kind = |tag: Option<usize>| Kind::ALL.get(tag?).copied();
    let with_value = match stack.type_of(slot) {
        ffi::LUA_TBOOLEAN => Some(digest.with(1 + u64::from(stack.is_true(slot)))),
        ffi::LUA_TNUMBER => stack.number(slot).map(|number| digest.with(3).with_floats([number])),
        ffi::LUA_TSTRING => Some(stack.digest_text(slot, digest.with(4))),
        ffi::LUA_TVECTOR => stack.vector(slot).map(|vector| digest.with_floats(vector.to_array())),
        ffi::LUA_TLIGHTUSERDATA => {
            stack.light(slot, tag_of(Kind::Entity)).map(|bits| digest.with(5).with(bits))
        }
        ffi::LUA_TUSERDATA => (kind(stack.floats_tag(slot))
            .and_then(|kind| stack.floats(slot, tag_of(kind))))
        .map(|floats| digest.with_floats(floats)),
        _ => None,
    };
    with_value.unwrap_or_else(|| digest.with(6))
}
