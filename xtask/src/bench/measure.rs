//! Takes the measurements. A frame's cost is a long run less a run of no frames.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use crate::process;

/// Ends the search for a long enough run where frames cost next to nothing.
const MOST_FRAMES: u32 = 10_000_000;

/// An executable and the level that it plays.
pub struct Subject<'a> {
    pub player: &'a Path,
    pub level: PathBuf,
}

pub struct Figures {
    pub frame_seconds: f64,
    /// From launch to exit, with no frames between.
    pub load_seconds: f64,
    /// Not every system can tell.
    pub peak_megabytes: Option<f64>,
}

pub fn run(subjects: &[Subject; 2], rounds: u32) -> Result<[Figures; 2]> {
    let [small, large] = subjects;
    let mut timings = [Timing::new(small)?, Timing::new(large)?];
    // The sizes take turns, so that a busy spell does not skew their ratio.
    for _ in 0..rounds {
        timings.iter_mut().try_for_each(Timing::repeat)?;
    }
    Ok([timings[0].figures()?, timings[1].figures()?])
}

impl Subject<'_> {
    pub fn command(&self, frames: u32) -> Command {
        let mut command = Command::new(self.player);
        command.arg("run").arg(&self.level);
        command.args(["--headless", "--frames", &frames.to_string()]);
        command
    }

    pub fn seconds(&self, frames: u32) -> Result<f64> {
        seconds(&mut self.command(frames))
    }
}

/// From launch to exit.
pub fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    process::read_stderr(command)?;
    Ok(start.elapsed().as_secs_f64())
}

/// Noise only ever adds, so the least is the truest.
pub fn best_of(rounds: u32, mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..rounds).try_fold(f64::INFINITY, |best, _| Ok(best.min(measure()?)))
}

/// The best times so far.
struct Timing<'a> {
    subject: &'a Subject<'a>,
    frames: u32,
    load_seconds: f64,
    total_seconds: f64,
}

impl<'a> Timing<'a> {
    fn new(subject: &'a Subject) -> Result<Self> {
        Ok(Self {
            subject,
            frames: enough_frames(|frames| subject.seconds(frames))?,
            load_seconds: f64::INFINITY,
            total_seconds: f64::INFINITY,
        })
    }

    fn repeat(&mut self) -> Result<()> {
        self.load_seconds = self.load_seconds.min(self.subject.seconds(0)?);
        self.total_seconds = self.total_seconds.min(self.subject.seconds(self.frames)?);
        Ok(())
    }

    fn figures(&self) -> Result<Figures> {
        // A run of its own, because keeping statistics takes time.
        let statistics = process::read_stderr(self.subject.command(0).arg("--stats"))?;
        let playing_seconds = (self.total_seconds - self.load_seconds).max(0.0);
        Ok(Figures {
            frame_seconds: playing_seconds / f64::from(self.frames),
            load_seconds: self.load_seconds,
            peak_megabytes: peak_megabytes(&statistics),
        })
    }
}

/// Finds a run whose frames take long enough to drown the jitter in its loading time.
fn enough_frames(seconds_for: impl Fn(u32) -> Result<f64>) -> Result<u32> {
    let load = seconds_for(0)?;
    let goal = (3.0 * load).max(1.0);
    let mut frames = 10;
    while frames < MOST_FRAMES {
        let playing = seconds_for(frames)? - load;
        if playing >= goal {
            break;
        }
        // A short run is mostly noise, so it is trusted only so far.
        let growth = (1.25 * goal / playing.max(f64::EPSILON)).min(10.0);
        frames = ((f64::from(frames) * growth).ceil() as u32).min(MOST_FRAMES);
    }
    Ok(frames)
}

pub fn peak_megabytes(statistics: &str) -> Option<f64> {
    let (_, rest) = statistics.split_once("peak memory:")?;
    rest.split_once("MB")?.0.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_outweigh_loading_without_running_for_ever() -> Result<()> {
        for (load, frame) in [(0.1, 1e-3), (2.0, 0.3), (2.0, 1e-6)] {
            let frames = enough_frames(|frames| Ok(load + frame * f64::from(frames)))?;
            let playing = frame * f64::from(frames);
            assert!(playing >= 1.0 && playing >= 3.0 * load && playing < 10.0);
        }
        Ok(())
    }

    #[test]
    fn free_frames_end_the_search() -> Result<()> {
        let faster_than_loading = |frames| Ok(if frames == 0 { 0.2 } else { 0.1 });
        assert_eq!(enough_frames(faster_than_loading)?, MOST_FRAMES);
        Ok(())
    }

    #[test]
    fn reads_peak_memory_when_it_is_there() {
        assert_eq!(peak_megabytes("a\npeak memory: 41.2 MB\nb"), Some(41.2));
        assert_eq!(peak_megabytes("frames: 0"), None);
    }
}
