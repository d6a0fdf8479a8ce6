//! Writes tones, and measures what `--audio` gives.

use std::f64::consts::{SQRT_2, TAU};
use std::io::Cursor;
use std::ops::Range;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use crate::support::Game;

pub const FILE: &str = "heard.wav";
const RATE: usize = 44_100;
const SAMPLES_PER_FRAME: usize = RATE / 60;
/// Of every tone, as a share of full scale.
pub const AMPLITUDE: f64 = 0.5;

/// A mono WAV file of sines, each with its hertz and seconds.
pub fn tones(rate: u32, parts: &[(f64, f64)]) -> Vec<u8> {
    let format =
        WavSpec { channels: 1, sample_rate: rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, format).unwrap();
    for (hertz, seconds) in parts {
        for index in 0..(seconds * f64::from(rate)).round() as u32 {
            let sample = AMPLITUDE * (TAU * hertz * f64::from(index) / f64::from(rate)).sin();
            writer.write_sample((sample * f64::from(i16::MAX)).round() as i16).unwrap();
        }
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

pub fn tone(hertz: f64, seconds: f64) -> Vec<u8> {
    tones(RATE as u32, &[(hertz, seconds)])
}

/// Left and right. The stretch of frame N is what is heard from its end until the next one's.
pub struct Heard(pub Vec<[f64; 2]>);

impl Heard {
    pub fn of(game: &Game) -> Self {
        let reader = WavReader::open(game.path(FILE)).unwrap();
        assert_eq!((reader.spec().channels, reader.spec().sample_rate), (2, RATE as u32));
        let samples = reader.into_samples::<i16>().map(|it| f64::from(it.unwrap()) / f64::from(i16::MAX));
        Self(Vec::from_iter(samples).chunks(2).map(|pair| [pair[0], pair[1]]).collect())
    }

    /// How loud each side is, where a tone as it was written is 1.
    pub fn levels(&self, frames: Range<usize>) -> [f64; 2] {
        let samples = self.during(frames);
        let power =
            |side: usize| samples.iter().map(|it| it[side].powi(2)).sum::<f64>() / samples.len() as f64;
        [0, 1].map(|side| power(side).sqrt() * SQRT_2 / AMPLITUDE)
    }

    /// Asserts the level of both sides.
    #[track_caller]
    pub fn has_level(&self, frames: Range<usize>, expected: f64) -> &Self {
        let (levels, tolerance) = (self.levels(frames.clone()), if expected == 0.0 { 0.0 } else { 0.03 });
        let is_near = levels.iter().all(|level| (level - expected).abs() <= tolerance);
        assert!(is_near, "frames {frames:?} have the levels {levels:?}, not {expected}");
        self
    }

    /// Asserts the pitch, by counting how often the wave rises through zero.
    #[track_caller]
    pub fn has_pitch(&self, frames: Range<usize>, hertz: f64) -> &Self {
        let pairs = self.during(frames.clone()).windows(2);
        let rises = pairs.filter(|pair| pair[0][0] <= 0.0 && pair[1][0] > 0.0).count() as f64;
        let seconds = frames.len() as f64 / 60.0;
        assert!(
            (rises - hertz * seconds).abs() <= 1.5,
            "frames {frames:?} have {} Hz, not {hertz}",
            rises / seconds
        );
        self
    }

    /// Asserts that each sample follows from the two before it as a sine's does, so that there is no gap or click.
    #[track_caller]
    pub fn is_unbroken(&self, frames: Range<usize>, hertz: f64) -> &Self {
        let factor = 2.0 * (TAU * hertz / RATE as f64).cos();
        let is_break = |it: &[[f64; 2]]| (it[2][0] - factor * it[1][0] + it[0][0]).abs() > 0.005;
        let found = self.during(frames.clone()).windows(3).position(is_break);
        assert_eq!(
            found.map(|sample| frames.start + sample / SAMPLES_PER_FRAME),
            None,
            "the frame of a break"
        );
        self
    }

    fn during(&self, frames: Range<usize>) -> &[[f64; 2]] {
        &self.0[frames.start * SAMPLES_PER_FRAME..frames.end * SAMPLES_PER_FRAME]
    }
}
