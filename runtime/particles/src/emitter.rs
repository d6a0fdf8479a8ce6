//! The part of a system that game logic can see: a clock, and a count of births.

use std::sync::Arc;

use crate::System;
use crate::attribute::{Input, Inputs};

/// Particles a second.
const MAX_RATE: f32 = 1e8;
/// The most times that a changing rate is looked up in one advance.
const MAX_RATE_SAMPLES: f64 = 64.0;

/// Says when a system's particles are born. It uses no random numbers.
#[derive(Clone)]
pub struct Emitter {
    system: Arc<System>,
    state: State,
    /// What `set_rate` put in place of the system's own.
    rate: Option<f32>,
    /// When the last particle must be gone.
    alive_until: f64,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Stopped,
    /// With the seconds left.
    Delayed(f32),
    Running,
}

/// An emitter's running totals, for a [`Swarm`](crate::Swarm) to follow. Times are by the system's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub(crate) time: f64,
    pub(crate) starts: u32,
    pub(crate) started_at: f64,
    /// The births at the steady rate, with the part of one that is owed.
    pub(crate) streamed: f64,
    pub(crate) streamed_until: f64,
    pub(crate) burst: u64,
    pub(crate) burst_at: f64,
}

impl Progress {
    /// How many particles have been asked for, whether or not there was room for them.
    pub fn births(&self) -> u64 {
        (self.streamed as u64).saturating_add(self.burst)
    }
}

impl Emitter {
    /// One that has not started.
    pub fn new(system: Arc<System>) -> Self {
        Self { system, state: State::Stopped, rate: None, alive_until: 0.0, progress: Progress::default() }
    }

    /// Starts from the beginning, with the system's delay, burst and pre-warm.
    pub fn start(&mut self) {
        match self.system.schedule.delay {
            delay if delay > 0.0 => self.state = State::Delayed(delay),
            _ => self.begin(),
        }
    }

    /// Ends the births. Those alive live on.
    pub fn stop(&mut self) {
        self.state = State::Stopped;
    }

    /// For when all of its particles have been removed.
    pub fn forget_particles(&mut self) {
        self.alive_until = self.progress.time;
    }

    /// Emits some at once, even while stopped.
    pub fn burst(&mut self, count: u32) {
        if count > 0 {
            self.progress.burst = self.progress.burst.saturating_add(count.into());
            self.progress.burst_at = self.progress.time;
            self.alive_until = self.progress.time + f64::from(self.system.longest_life);
        }
    }

    /// Particles a second, while it runs.
    pub fn rate(&self) -> f32 {
        self.rate_at(self.progress.streamed_until)
    }

    /// What [`set_rate`](Self::set_rate) was last given.
    pub fn chosen_rate(&self) -> Option<f32> {
        self.rate
    }

    /// Replaces the rate, and any change of it over time.
    pub fn set_rate(&mut self, rate: f32) {
        self.rate = Some(rate);
    }

    /// Lets `dt` seconds pass.
    pub fn advance(&mut self, dt: f32) {
        let mut seconds = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        let pace = f64::from(self.system.schedule.pace);
        if let State::Delayed(left) = self.state {
            let waited = left.min(seconds);
            seconds -= waited;
            self.pass(f64::from(waited) * pace);
            if waited < left { self.state = State::Delayed(left - waited) } else { self.begin() }
        }
        self.pass(f64::from(seconds) * pace);
    }

    /// Whether more births are to come without being asked for.
    pub fn is_emitting(&self) -> bool {
        match self.state {
            State::Stopped => false,
            State::Delayed(_) => true,
            State::Running => self.rate.unwrap_or_else(|| self.system.rate.upper_bound()) > 0.0,
        }
    }

    /// Whether it is emitting, or one of its particles may still be alive.
    pub fn is_alive(&self) -> bool {
        self.progress.time < self.alive_until || self.is_emitting()
    }

    /// Its totals so far.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    fn begin(&mut self) {
        self.state = State::Running;
        self.progress.starts = self.progress.starts.wrapping_add(1);
        self.progress.started_at = self.progress.time;
        self.progress.streamed_until = self.progress.time;
        self.burst(self.system.schedule.burst);
        self.pass(self.system.schedule.warm_up.into());
    }

    fn pass(&mut self, time: f64) {
        let from = self.progress.time;
        self.progress.time += time;
        if self.state != State::Running {
            return;
        }
        let schedule = self.system.schedule;
        let mut to = self.progress.time;
        let end = self.progress.started_at + f64::from(schedule.duration);
        if schedule.duration > 0.0 && to >= end {
            (to, self.state) = (end.max(from), State::Stopped);
        }
        let seconds = (to - from) / f64::from(schedule.pace);
        let samples = (seconds * 30.0).ceil().clamp(1.0, MAX_RATE_SAMPLES);
        let rate = |sample| self.rate_at(from + (to - from) * (f64::from(sample) + 0.5) / samples);
        let births = (0..samples as u32).map(rate).map(f64::from).sum::<f64>() * seconds / samples;
        if births > 0.0 {
            self.alive_until = to + f64::from(self.system.longest_life);
        }
        self.progress.streamed += births;
        self.progress.streamed_until = to;
    }

    fn rate_at(&self, time: f64) -> f32 {
        let inputs = Inputs::default().with(Input::CLOCK, &[(time - self.progress.started_at) as f32]);
        let rate = self.rate.unwrap_or_else(|| self.system.rate.typical(&inputs) * self.system.schedule.pace);
        if rate > 0.0 { rate.min(MAX_RATE) } else { 0.0 }
    }
}
