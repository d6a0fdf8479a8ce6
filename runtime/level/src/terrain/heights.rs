//! Height maps, as PNG or raw files.

use std::io::Cursor;

use glam::IVec2;
use image::{DynamicImage, ImageFormat, ImageReader};

use crate::{AssetPath, Files, Problem};

/// A grid of at least 2 by 2 heights.
pub struct HeightMap {
    columns: usize,
    samples: Vec<u16>,
}

impl HeightMap {
    /// Refuses one with more than `max_side` samples along a side.
    pub fn read(files: &Files, path: &AssetPath, max_side: u32, problems: &mut Vec<Problem>) -> Option<Self> {
        let bytes = files.read(path).map_err(|problem| problems.push(*problem)).ok()?;
        let (file, name) = (files.name_of(path), path.as_str().to_lowercase());
        let is_raw = name.ends_with(".r16") || name.ends_with(".raw");
        let read = if is_raw { Self::of_raw(&bytes, max_side) } else { Self::of_png(&bytes, max_side) };
        let refuse = |cause| Problem::error("bad-height-map", format!("this height map is refused: {cause}"));
        let (map, is_coarse) = read.map_err(|cause| problems.push(refuse(cause).in_file(&file))).ok()?;
        if is_coarse {
            let problem = Problem::warning(
                "coarse-height-map",
                "this height map has 8 bits, so its slopes are stepped",
            );
            problems.push(problem.in_file(file).with_hint("save it as 16-bit greyscale".to_owned()));
        }
        Some(map)
    }

    /// Along X and Z. There is one more sample each way.
    pub fn cells(&self) -> IVec2 {
        IVec2::new(self.columns as i32, (self.samples.len() / self.columns) as i32) - 1
    }

    /// From 0 to 1, at a sample that it has.
    #[inline]
    pub fn at(&self, sample: IVec2) -> f32 {
        f32::from(self.samples[sample.y as usize * self.columns + sample.x as usize]) / f32::from(u16::MAX)
    }

    fn of_raw(bytes: &[u8], max_side: u32) -> Result<(Self, bool), String> {
        let columns = (bytes.len() / 2).isqrt();
        if columns * columns * 2 != bytes.len() {
            return Err(format!(
                "its {} bytes are no square of 16-bit samples, so it may be cut short",
                bytes.len()
            ));
        }
        check_size([columns as u32; 2], max_side)?;
        let samples = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
        Ok((Self { columns, samples }, false))
    }

    /// Also gives whether it has only 8 bits.
    fn of_png(bytes: &[u8], max_side: u32) -> Result<(Self, bool), String> {
        if !bytes.starts_with(b"\x89PNG") {
            return Err("it is no PNG, and its name does not end with .r16".to_owned());
        }
        let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let broken = |error| format!("the PNG is damaged or cut short ({error})");
        check_size(reader().into_dimensions().map_err(broken)?.into(), max_side)?;
        let image: DynamicImage = reader().decode().map_err(broken)?;
        let is_coarse = image.color().bytes_per_pixel() == image.color().channel_count();
        Ok((Self { columns: image.width() as usize, samples: image.into_luma16().into_raw() }, is_coarse))
    }
}

fn check_size(sides @ [columns, rows]: [u32; 2], max_side: u32) -> Result<(), String> {
    if sides.iter().all(|side| (2..=max_side).contains(side)) {
        return Ok(());
    }
    Err(format!("it has {columns} by {rows} samples, and each side must have from 2 to {max_side}"))
}
