//! Sound files.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::audio::SampleBuffer;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatOptions;
use symphonia::core::io::MediaSourceStream;
use symphonia::core::probe::Hint;

use crate::{AssetPath, Files, Problem};

/// About 23 minutes at 48 kHz. Decoded, that is half a gigabyte.
const MAX_FRAMES: u64 = 1 << 26;

/// A WAV, Ogg Vorbis or MP3 file. It stays encoded until something is to be heard.
#[derive(Clone)]
#[non_exhaustive]
pub struct SoundFile {
    /// What reports call it.
    pub file: String,
    /// How long it lasts, above 0.
    pub seconds: f64,
    bytes: Arc<[u8]>,
}

/// A decoded sound.
#[derive(Default)]
#[non_exhaustive]
pub struct Samples {
    /// Frames a second.
    pub rate: u32,
    /// 1 or 2. Of any more, only the front two are kept.
    pub channels: usize,
    /// Frame by frame, each finite.
    pub values: Vec<f32>,
    frames: u64,
    is_cut_short: bool,
}

impl SoundFile {
    /// Finds its length, and decodes just enough to know that it is a sound.
    pub fn read(files: &Files, path: &AssetPath, problems: &mut Vec<Problem>) -> Result<Self, Box<Problem>> {
        let mut sound = Self { file: files.name_of(path), seconds: 0.0, bytes: files.read(path)?.into() };
        let start = sound.decode_up_to(1)?;
        sound.seconds = start.frames as f64 / f64::from(start.rate);
        if start.is_cut_short {
            let problem = Problem::warning("bad-sound", "this sound is cut short, so only its start plays");
            problems.push(problem.in_file(&sound.file).with_hint("save or copy it again".to_owned()));
        }
        Ok(sound)
    }

    /// All of it. A damaged stretch is silent.
    pub fn decode(&self) -> Result<Samples, Box<Problem>> {
        self.decode_up_to(usize::MAX)
    }

    fn decode_up_to(&self, values: usize) -> Result<Samples, Box<Problem>> {
        // The decoders trust some of what a header says.
        let cause = match catch_unwind(AssertUnwindSafe(|| decode(self.bytes.clone(), values))) {
            Ok(Ok(samples)) if samples.frames > MAX_FRAMES => format!("it is over {MAX_FRAMES} samples long"),
            Ok(Ok(samples)) if !(1000..=768_000).contains(&samples.rate) || samples.values.is_empty() => {
                "it holds no sound".to_owned()
            }
            Ok(Ok(samples)) => return Ok(samples),
            Ok(Err(Error::Unsupported(_))) => "it is not in a format that can be played".to_owned(),
            Ok(Err(Error::IoError(_))) => "it is cut short, or is no sound file".to_owned(),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it is damaged".to_owned(),
        };
        let problem = Problem::error("bad-sound", format!("this sound cannot be played: {cause}"));
        Err(Box::new(problem.in_file(&self.file).with_hint("save it as WAV, Ogg Vorbis or MP3".to_owned())))
    }
}

/// Counts every frame, but stops decoding once it has `wanted` values.
fn decode(bytes: Arc<[u8]>, wanted: usize) -> Result<Samples, Error> {
    // The reader takes the padding at the end of a one-page Ogg for a delay at its start, so we cut it.
    let is_ogg = bytes.starts_with(b"OggS");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let options = FormatOptions { enable_gapless: !is_ogg, ..Default::default() };
    let mut reader =
        symphonia::default::get_probe().format(&Hint::new(), stream, &options, &Default::default())?.format;
    let track = reader.default_track().ok_or(Error::Unsupported("no track"))?.clone();
    let mut decoder = symphonia::default::get_codecs().make(&track.codec_params, &Default::default())?;
    let mut samples = Samples::default();
    while let Ok(packet) = reader.next_packet()
        && samples.frames <= MAX_FRAMES
    {
        if packet.track_id() != track.id {
            continue;
        }
        samples.frames += packet.dur;
        if samples.values.len() >= wanted.min(2 * MAX_FRAMES as usize) {
            continue;
        }
        let Ok(decoded) = decoder.decode(&packet) else {
            samples
                .values
                .extend(std::iter::repeat_n(0.0, packet.dur.min(1 << 16) as usize * samples.channels));
            continue;
        };
        let (format, channels) = (*decoded.spec(), decoded.spec().channels.count().max(1));
        if samples.channels == 0 {
            (samples.rate, samples.channels) = (format.rate, channels.min(2));
        }
        let mut buffer = SampleBuffer::<f32>::new(decoded.capacity() as u64, format);
        buffer.copy_interleaved_ref(decoded);
        for frame in buffer.samples().chunks_exact(channels) {
            let values = frame.iter().cycle().take(samples.channels);
            samples
                .values
                .extend(values.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-4.0, 4.0) }));
        }
    }
    if let Some(frames) = track.codec_params.n_frames.filter(|_| is_ogg) {
        let extra = [track.codec_params.delay, track.codec_params.padding].into_iter().flatten();
        samples.frames = samples.frames.min(frames.saturating_sub(extra.map(u64::from).sum()));
        samples.values.truncate(samples.frames as usize * samples.channels);
    }
    // A file that was written as a stream states an absurd length, and an MP3's may be a guess.
    let stated = track.codec_params.n_frames.filter(|&frames| frames <= MAX_FRAMES);
    samples.is_cut_short = stated.is_some_and(|stated| samples.frames + 4096 < stated * 3 / 4);
    Ok(samples)
}
