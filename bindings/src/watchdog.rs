//! The thread that counts time off running calls, so that no call has to read a clock.

use std::fs::File;
use std::io::{Read, Seek};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use moonlet_sim::{Meter, Timekeeper};

use crate::lua::Bell;

/// A call is charged a whole tick for being found running, so a budget must be many ticks.
const TICKS_PER_BUDGET: u32 = 10;
const LONGEST_TICK_MS: u32 = 10;

/// Its thread ends when this is dropped.
pub(crate) struct Watchdog {
    pub(crate) meter: Arc<Meter>,
    /// Rhai looks at the meter by itself. Lua must be told to.
    bells: Mutex<Vec<Weak<Bell>>>,
    tick_ms: AtomicU32,
    /// How many milliseconds count as one, while a debugger slows scripts down.
    slowdown: AtomicU32,
}

impl Watchdog {
    /// Watches the calling thread.
    pub(crate) fn start(meter: Arc<Meter>) -> std::io::Result<Arc<Self>> {
        let watchdog = Arc::new(Self {
            meter: meter.clone(),
            bells: Mutex::default(),
            tick_ms: LONGEST_TICK_MS.into(),
            slowdown: 1.into(),
        });
        let (weak, clock) = (Arc::downgrade(&watchdog), BusyClock::of_this_thread());
        std::thread::Builder::new()
            .name("watchdog".to_owned())
            .spawn(move || watch(&weak, Timekeeper::new(meter), clock))?;
        Ok(watchdog)
    }

    pub(crate) fn set_shortest_budget(&self, milliseconds: u32) {
        self.tick_ms.store((milliseconds / TICKS_PER_BUDGET).clamp(1, LONGEST_TICK_MS), Ordering::Relaxed);
    }

    pub(crate) fn set_slowdown(&self, slowdown: u32) {
        self.slowdown.store(slowdown.max(1), Ordering::Relaxed);
    }

    pub(crate) fn add(&self, bell: &Arc<Bell>) {
        let bells = &mut *self.bells.lock().unwrap_or_else(PoisonError::into_inner);
        bells.retain(|bell| bell.strong_count() > 0);
        bells.push(Arc::downgrade(bell));
    }
}

fn watch(watchdog: &Weak<Watchdog>, mut timekeeper: Timekeeper, mut clock: BusyClock) {
    let (mut last, mut owed) = (clock.read(), Duration::ZERO);
    while let Some(tick) = watchdog.upgrade().map(|watchdog| watchdog.tick_ms.load(Ordering::Relaxed)) {
        let tick = Duration::from_millis(tick.into());
        std::thread::sleep(tick);
        let Some(watchdog) = watchdog.upgrade() else { return };
        let (now, slowdown) = (clock.read(), watchdog.slowdown.load(Ordering::Relaxed));
        // If this thread was held up, nobody knows whose time that was.
        owed += now.saturating_sub(std::mem::replace(&mut last, now)).min(4 * tick) / slowdown;
        let milliseconds = owed.min(2 * tick).as_millis() as u16;
        owed = (owed - Duration::from_millis(milliseconds.into())).min(2 * tick);
        // The bell is also a debugger's chance to pause a loop.
        if timekeeper.charge(milliseconds) || slowdown > 1 {
            let bells = watchdog.bells.lock().unwrap_or_else(PoisonError::into_inner);
            bells.iter().filter_map(Weak::upgrade).for_each(|bell| bell.ring());
        }
    }
}

/// The time that a thread has run for. A busy machine must not get an innocent script stopped.
struct BusyClock {
    /// Only Linux has this. Elsewhere all time counts.
    statistics: Option<File>,
    start: Instant,
}

impl BusyClock {
    fn of_this_thread() -> Self {
        Self { statistics: File::open("/proc/thread-self/schedstat").ok(), start: Instant::now() }
    }

    fn read(&mut self) -> Duration {
        let nanoseconds = |file: &mut File| {
            let mut text = String::new();
            file.rewind().and_then(|()| file.read_to_string(&mut text)).ok()?;
            text.split(' ').next()?.parse().ok().filter(|&nanoseconds| nanoseconds > 0)
        };
        self.statistics
            .as_mut()
            .and_then(nanoseconds)
            .map_or_else(|| self.start.elapsed(), Duration::from_nanos)
    }
}
