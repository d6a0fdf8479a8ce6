//! How much time the running call has left.
//!
//! The simulation has no clock, and reading one would cost more than a short hook. Instead another
//! thread counts time off whichever call it finds running. Entering a call is then one store.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::PackageId;
use crate::time_stops::Checks;

/// What is left, in place of milliseconds, once a mod has used up its frame.
const FRAME_IS_OVER: i32 = i32::MIN / 2;
/// Set once a call has been told to end, which is later than its time running out.
const IS_ENDED: u64 = 1 << 48;

/// A package in the upper half, and the milliseconds that its call has left in the lower.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Reading(u64);

impl Reading {
    /// No script is running.
    pub(crate) const IDLE: Self = Self::new(PackageId(u16::MAX), i32::MAX);

    #[inline]
    pub(crate) const fn new(package: PackageId, milliseconds: i32) -> Self {
        Self((package.0 as u64) << 32 | milliseconds as u32 as u64)
    }

    #[inline]
    pub(crate) fn package(self) -> PackageId {
        PackageId((self.0 >> 32) as u16)
    }

    #[inline]
    pub(crate) fn left(self) -> i32 {
        self.0 as i32
    }

    /// Running out stops at zero.
    pub(crate) fn less(self, milliseconds: i32) -> Self {
        if self.left() <= 0 {
            self
        } else {
            Self::new(self.package(), self.left().saturating_sub(milliseconds).max(0))
        }
    }

    pub(crate) fn run_out(package: PackageId, is_frame_over: bool) -> Self {
        Self::new(package, if is_frame_over { FRAME_IS_OVER } else { 0 })
    }

    pub(crate) fn ended(self) -> Self {
        Self(self.less(i32::MAX).0 | IS_ENDED)
    }

    pub(crate) fn is_ended(self) -> bool {
        self.0 & IS_ENDED != 0
    }

    pub(crate) fn is_frame_over(self) -> bool {
        self.left() == FRAME_IS_OVER
    }
}

/// Shared between the simulation, its script host and a [`Timekeeper`].
pub struct Meter {
    reading: AtomicU64,
    frame: AtomicU32,
    frame_budget: AtomicU32,
    pub(crate) checks: Checks,
}

impl Meter {
    pub(crate) fn new() -> Arc<Self> {
        Arc::new(Self {
            reading: Reading::IDLE.0.into(),
            frame: 0.into(),
            frame_budget: u32::MAX.into(),
            checks: Checks::default(),
        })
    }

    /// Whether the running call must stop. It stays so until that call has returned.
    #[inline]
    pub fn is_up(&self) -> bool {
        if self.is_counting() { self.count_check() } else { self.read().left() <= 0 }
    }

    /// The same for an onlooker, whose asking is no check.
    #[inline]
    pub fn has_run_out(&self) -> bool {
        self.read().left() <= 0
    }

    /// Whether the game is recorded or replayed. Scripts must then ask [`is_up`](Self::is_up) at every
    /// point where they could stop, and nothing but the game may decide which those are.
    #[inline]
    pub fn is_counting(&self) -> bool {
        self.checks.are_counted.load(Relaxed)
    }

    #[inline(never)]
    fn count_check(&self) -> bool {
        self.checks.check(self.read()).map(|ended| self.set(ended)).is_some()
    }

    #[inline]
    pub(crate) fn read(&self) -> Reading {
        Reading(self.reading.load(Relaxed))
    }

    #[inline]
    pub(crate) fn set(&self, reading: Reading) {
        self.reading.store(reading.0, Relaxed);
    }

    /// Runs `work` on no script's clock.
    pub(crate) fn idle_during<T>(&self, work: impl FnOnce() -> T) -> T {
        let reading = self.read();
        self.set(Reading::IDLE);
        let result = work();
        self.set(reading);
        result
    }

    /// From now on each mod has this many milliseconds for all its calls.
    pub(crate) fn begin_frame(&self, milliseconds: u32) {
        self.frame_budget.store(milliseconds, Relaxed);
        self.forget_spending();
    }

    /// What mods have spent in this frame so far no longer counts.
    pub(crate) fn forget_spending(&self) {
        self.frame.fetch_add(1, Relaxed);
    }
}

/// Counts time off a [`Meter`], from a thread of the host's.
pub struct Timekeeper {
    meter: Arc<Meter>,
    frame: u32,
    /// By package, in this frame.
    spent: Vec<u32>,
}

impl Timekeeper {
    /// For this meter.
    pub fn new(meter: Arc<Meter>) -> Self {
        Self { meter, frame: 0, spent: vec![0; PackageId::COUNT] }
    }

    /// Charges the running call, and gives whether its time is up.
    pub fn charge(&mut self, milliseconds: u16) -> bool {
        let (reading, frame) = (self.meter.read(), self.meter.frame.load(Relaxed));
        if std::mem::replace(&mut self.frame, frame) != frame {
            self.spent.fill(0);
        }
        let Some(spent) = self.spent.get_mut(usize::from(reading.package().0)) else { return false };
        *spent = spent.saturating_add(milliseconds.into());
        let mut charged = reading.less(milliseconds.into());
        if reading.package().is_mod() && *spent > self.meter.frame_budget.load(Relaxed) && charged.left() > 0
        {
            charged = Reading::run_out(reading.package(), true);
        }
        // If another call has begun meanwhile, this is not its time.
        self.meter.reading.compare_exchange(reading.0, charged.0, Relaxed, Relaxed).is_ok()
            && charged.left() <= 0
    }
}
