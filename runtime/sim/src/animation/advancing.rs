//! Moves an animation's clips on in time, and notes what they pass.

use super::{Animation, Happening, Playback};

/// Clips keep their times as `f32`, so a key that is due may seem this far off.
const TOLERANCE: f64 = 1e-6;

impl Animation {
    pub(crate) fn advance(&mut self, dt: f64) {
        let dt = if self.is_paused { 0.0 } else { dt };
        for playback in &mut self.playbacks {
            self.is_stale |= playback.weight.advance(dt);
            let step = dt * f64::from(self.speed) * f64::from(playback.speed);
            if playback.has_finished || step == 0.0 {
                continue;
            }
            self.is_stale = true;
            let clip = &self.binding.clips[playback.clip];
            let (from, is_fresh) = (playback.time, std::mem::take(&mut playback.is_fresh));
            // How far the playback has to go to get there.
            let lead = |moment: f64| {
                let lead = (moment - from) * step.signum() + if is_fresh { TOLERANCE } else { -TOLERANCE };
                if playback.loops && clip.duration > 0.0 { lead.rem_euclid(clip.duration) } else { lead }
            };
            let own = self.events.iter().filter(|it| playback.is_current && it.clip == clip.name);
            let mut passed = Vec::from_iter(own.filter(|it| (0.0..=step.abs()).contains(&lead(it.time))));
            // One at the very end of a lap comes before one at the start of the next.
            let order = |time: f64| lead(time) - TOLERANCE * time * step.signum() / (clip.duration + 1.0);
            passed.sort_by(|a, b| order(a.time).total_cmp(&order(b.time)));
            let events = passed.into_iter().map(|it| Happening::Event(it.name.clone(), clip.name.clone()));
            self.happenings.extend(events);

            let is_at_end = playback.move_by(step, clip.duration);
            if is_at_end && playback.is_current {
                self.happenings.push(if playback.loops {
                    Happening::Lapped(playback.id)
                } else {
                    Happening::Finished(playback.id, clip.name.clone())
                });
            }
        }
        self.playbacks.retain(|playback| playback.is_current || !playback.weight.is_out());
    }
}

impl Playback {
    /// Gives whether it has come to the end of its clip, or of a lap.
    fn move_by(&mut self, step: f64, duration: f64) -> bool {
        let (time, slack) = (self.time + step, TOLERANCE.copysign(step));
        let is_at_end = if step > 0.0 { time + TOLERANCE >= duration } else { time <= TOLERANCE };
        let time = match is_at_end {
            false => time,
            true if self.loops && duration > 0.0 => (time + slack).rem_euclid(duration) - slack,
            true if step > 0.0 => duration,
            true => 0.0,
        };
        (self.time, self.has_finished) = (time.clamp(0.0, duration), is_at_end && !self.loops);
        is_at_end
    }
}
