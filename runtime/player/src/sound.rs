//! Where the game's sound goes: to the device, to a file, or nowhere.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};
use moonlet_level::Problem;
use moonlet_sim::{Observer, Simulation};
use moonlet_view::Speakers;

use crate::disk::{self, unwritable};

/// One sixtieth of a second.
const FRAMES_PER_BLOCK: usize = Speakers::SAMPLE_RATE as usize / 60;

pub(crate) struct SoundOutput {
    speakers: Speakers,
    /// With the frames that the game has played and that are not yet in it.
    file: Option<(PathBuf, WavWriter<BufWriter<File>>, f64)>,
}

impl SoundOutput {
    pub(crate) fn device() -> Self {
        Self { speakers: Speakers::on_device(), file: None }
    }

    pub(crate) fn file(path: &Path) -> Result<Self, Box<Problem>> {
        let format = WavSpec {
            channels: 2,
            sample_rate: Speakers::SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let file = disk::create(path).map_err(|error| unwritable(path, error))?;
        let writer = WavWriter::new(BufWriter::new(file), format).map_err(|error| unwritable(path, error))?;
        Ok(Self { speakers: Speakers::offline(), file: Some((path.to_owned(), writer, 0.0)) })
    }

    /// Takes in what is to be heard as the game stands.
    pub(crate) fn sync(&mut self, simulation: &Simulation, observer: &dyn Observer) {
        self.speakers.sync(simulation, observer);
    }

    /// Writes this many seconds of that, if it goes to a file.
    pub(crate) fn pass(&mut self, seconds: f64, observer: &dyn Observer) {
        let Some((path, writer, owed)) = &mut self.file else { return };
        *owed += seconds * f64::from(Speakers::SAMPLE_RATE);
        while owed.round() >= FRAMES_PER_BLOCK as f64 {
            let mut block = [(0.0, 0.0); FRAMES_PER_BLOCK];
            self.speakers.render(&mut block);
            *owed -= FRAMES_PER_BLOCK as f64;
            let mut samples = block
                .into_iter()
                .flat_map(<[f32; 2]>::from)
                .map(|sample| (sample * f32::from(i16::MAX)) as i16);
            // A WAV file cannot say that it is over 4 GB long.
            let has_room = if writer.len() < 2_000_000_000 { Ok(()) } else { Err(hound::Error::TooWide) };
            if let Err(error) =
                has_room.and_then(|()| samples.try_for_each(|sample| writer.write_sample(sample)))
            {
                observer.problem(unwritable(path, error));
                self.file = None;
                return;
            }
        }
    }
}
