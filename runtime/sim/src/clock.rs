//! Game time, and the fixed steps that it is cut into.

/// The length of a fixed step, in seconds.
pub const FIXED_STEP: f64 = 1.0 / 60.0;
/// A stall counts as no longer than this, so that the game slows down rather than jumps.
const MAX_FRAME_SECONDS: f64 = 0.1;
/// With a high time scale, steps past this many in a frame are dropped.
const MAX_STEPS_PER_FRAME: f64 = 64.0;
/// Sixty additions of 1/60 fall a hair short of 1, and that must not cost a frame.
pub(crate) const TOLERANCE: f64 = 1e-7;

/// The time, as scripts see it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clock {
    /// Frames begun in this run.
    pub frame: u64,
    /// Scaled seconds since the game started.
    pub elapsed: f64,
    /// Scaled seconds in this frame.
    pub delta: f64,
    /// Seconds since the game started, whatever the scale.
    pub unscaled_elapsed: f64,
    /// Seconds in this frame, whatever the scale.
    pub unscaled_delta: f64,
    /// How fast game time runs, from the next frame on.
    pub scale: f64,
    /// Whether a modal screen keeps game time from running at all.
    pub(crate) is_held: bool,
    /// Scaled time that no fixed step has covered yet.
    unstepped: f64,
    /// What loading a save has added to the count of frames, wrapping round.
    loaded_frames: u64,
}

crate::save::records! {
    struct SavedClock {
        frame: u32,
        elapsed: f64,
        unscaled_elapsed: f64,
        scale: f64,
        unstepped: f64,
    }
}

impl Clock {
    pub(crate) fn new() -> Self {
        Self {
            frame: 0,
            elapsed: 0.0,
            delta: 0.0,
            unscaled_elapsed: 0.0,
            unscaled_delta: 0.0,
            scale: 1.0,
            is_held: false,
            unstepped: 0.0,
            loaded_frames: 0,
        }
    }

    /// Begins a frame, and gives the number of fixed steps that are due in it.
    pub(crate) fn advance(&mut self, seconds: f64) -> u32 {
        self.frame += 1;
        self.unscaled_delta = if seconds > 0.0 { seconds.min(MAX_FRAME_SECONDS) } else { 0.0 };
        self.unscaled_elapsed += self.unscaled_delta;
        self.delta = if self.is_held { 0.0 } else { self.unscaled_delta * self.scale };
        self.elapsed += self.delta;
        self.unstepped += self.delta;
        let steps = ((self.unstepped + TOLERANCE) / FIXED_STEP).floor();
        self.unstepped = (self.unstepped - steps * FIXED_STEP).max(0.0);
        steps.min(MAX_STEPS_PER_FRAME) as u32
    }

    /// Frames begun since the game started, in this run or in the one that was saved.
    pub fn game_frame(&self) -> u64 {
        self.frame.wrapping_add(self.loaded_frames)
    }

    pub(crate) fn save(&self) -> SavedClock {
        let &Self { elapsed, unscaled_elapsed, scale, unstepped, .. } = self;
        SavedClock { frame: self.game_frame() as u32, elapsed, unscaled_elapsed, scale, unstepped }
    }

    pub(crate) fn restore(&mut self, saved: &SavedClock) {
        self.loaded_frames = u64::from(saved.frame).wrapping_sub(self.frame);
        [self.elapsed, self.unscaled_elapsed] =
            [saved.elapsed, saved.unscaled_elapsed].map(|it| it.clamp(0.0, 1e15));
        (self.scale, self.unstepped) = (saved.scale.clamp(0.0, 1e6), saved.unstepped.clamp(0.0, FIXED_STEP));
    }

    /// Whether game time stands still from the next frame on.
    pub fn is_paused(&self) -> bool {
        self.is_held || self.scale == 0.0
    }

    /// How far time has got from the last fixed step to the next, from 0 to 1.
    pub fn step_fraction(&self) -> f64 {
        self.unstepped / FIXED_STEP
    }
}

#[cfg(test)]
mod tests {
    use super::Clock;

    #[test]
    fn a_minute_has_3600_steps_at_any_frame_rate() {
        for rate in [24, 30, 60, 144] {
            let mut clock = Clock::new();
            let steps: u32 = (0..60 * rate).map(|_| clock.advance(1.0 / f64::from(rate))).sum();
            assert_eq!(steps, 3600, "{rate} frames a second");
        }
    }

    #[test]
    fn a_stall_is_caught_up_by_a_tenth_of_a_second_at_most() {
        assert_eq!(Clock::new().advance(30.0), 6);
        assert_eq!(Clock::new().advance(f64::NAN), 0);
    }
}
