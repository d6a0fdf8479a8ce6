//! Counts the memory that Rhai scripts hold. Rhai has no count of its own, so the allocator keeps one.
//!
//! The count is what was allocated less what was freed while counting. So whatever is made while
//! counting must be dropped while counting, and the other way round: Rhai's values and errors on one
//! side, and the engine's on the other.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use moonlet_level::Text;

use crate::host::Memory;

/// Counted on top of each allocation. Rhai clones and drops values by recursion, so this also keeps the
/// deepest value that fits the budget within the stack.
const OVERHEAD: isize = 64;

thread_local! {
    /// Bytes allocated less bytes freed, since the ledger last looked.
    static BALANCE: Cell<isize> = const { Cell::new(0) };
}

/// Wraps a program's global allocator. Without it Rhai's memory has no limit.
pub struct CountingAllocator<Inner>(pub Inner);

/// Whether the program's global allocator is one.
pub(crate) fn is_counting_memory() -> bool {
    let before = BALANCE.get();
    let _probe = std::hint::black_box(Box::new(0u8));
    BALANCE.get() != before
}

#[inline(always)]
fn note(bytes: isize) {
    BALANCE.set(BALANCE.get().wrapping_add(bytes));
}

#[allow(unsafe_code)]
// SAFETY: every call is passed on unchanged, and counting allocates nothing.
unsafe impl<Inner: GlobalAlloc> GlobalAlloc for CountingAllocator<Inner> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize + OVERHEAD);
        // SAFETY: as the caller promises.
        unsafe { self.0.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize + OVERHEAD);
        // SAFETY: as the caller promises.
        unsafe { self.0.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(-(layout.size() as isize + OVERHEAD));
        // SAFETY: as the caller promises.
        unsafe { self.0.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size as isize - layout.size() as isize);
        // SAFETY: as the caller promises.
        unsafe { self.0.realloc(block, layout, size) }
    }
}

/// As [`Ledger::room`].
#[inline(always)]
pub(super) fn room_in(memory: &Memory) -> isize {
    memory.limit.get() - memory.used.get() - BALANCE.get()
}

/// One file's line in a ledger.
#[derive(Clone, Copy, Default)]
pub(super) struct Account(usize);

/// What one package's Rhai scripts hold.
pub(super) struct Ledger {
    memory: Rc<Memory>,
    files: RefCell<Vec<(Text, isize)>>,
    /// The account that the balance goes to, while counting.
    open: Cell<Option<Account>>,
    /// The one that was open last.
    latest: Cell<Account>,
}

impl Ledger {
    pub(super) fn new(memory: Rc<Memory>) -> Rc<Self> {
        Rc::new(Self { memory, files: RefCell::default(), open: Cell::default(), latest: Cell::default() })
    }

    pub(super) fn account_of(&self, file: &Text) -> Account {
        self.uncounted(|| {
            let files = &mut *self.files.borrow_mut();
            let index = files.iter().position(|(known, _)| known == file);
            files.extend(index.is_none().then(|| (file.clone(), 0)));
            Account(index.unwrap_or(files.len() - 1))
        })
    }

    pub(super) fn by_file(&self) -> Vec<(Text, usize)> {
        self.files.borrow().iter().map(|(file, bytes)| (file.clone(), (*bytes).max(0) as usize)).collect()
    }

    /// The bytes that are left of the budget. Only for use while counting.
    #[inline]
    pub(super) fn room(&self) -> isize {
        room_in(&self.memory)
    }

    pub(super) fn memory(&self) -> Rc<Memory> {
        self.memory.clone()
    }

    #[inline]
    pub(super) fn counting<T>(&self, account: Account, work: impl FnOnce() -> T) -> T {
        let latest = self.latest.replace(account);
        let result = self.with_open(Some(account), work);
        self.latest.set(latest);
        result
    }

    /// Goes back to counting, inside [`uncounted`](Self::uncounted).
    #[inline]
    pub(super) fn counted<T>(&self, work: impl FnOnce() -> T) -> T {
        self.with_open(Some(self.latest.get()), work)
    }

    #[inline]
    pub(super) fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        self.with_open(None, work)
    }

    #[inline(always)]
    fn with_open<T>(&self, account: Option<Account>, work: impl FnOnce() -> T) -> T {
        let outer = self.open.replace(account);
        // With no account open here, the balance may be another package's, further up the stack.
        let others = self.settle(outer);
        let result = work();
        self.settle(self.open.replace(outer));
        BALANCE.set(others);
        result
    }

    /// Gives the balance if there is no account to put it in.
    #[inline(always)]
    fn settle(&self, account: Option<Account>) -> isize {
        let balance = BALANCE.replace(0);
        let Some(Account(index)) = account.filter(|_| balance != 0) else { return balance };
        self.memory.used.update(|used| used + balance);
        self.files.borrow_mut().get_mut(index).into_iter().for_each(|(_, bytes)| *bytes += balance);
        0
    }
}

/// A value that was made while counting, and that the engine may drop at any time.
pub(super) struct Counted<T: Default> {
    value: T,
    ledger: Rc<Ledger>,
    account: Account,
}

impl<T: Default> Counted<T> {
    /// Counts `make` for the script that is running.
    pub(super) fn new(ledger: &Rc<Ledger>, make: impl FnOnce() -> T) -> Self {
        Self { value: ledger.counted(make), ledger: ledger.clone(), account: ledger.latest.get() }
    }
}

impl<T: Default> Deref for Counted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Default> Drop for Counted<T> {
    fn drop(&mut self) {
        self.ledger.counting(self.account, || drop(std::mem::take(&mut self.value)));
    }
}
