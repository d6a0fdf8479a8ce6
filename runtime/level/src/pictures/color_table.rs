//! Look-up tables for colours.

use glam::Vec3;

use super::{MAX_PICTURE_PIXELS, decode};
use crate::text;

const SIDES: std::ops::RangeInclusive<usize> = 2..=128;

/// A cube of colours.
#[non_exhaustive]
pub struct ColorTable {
    /// How many lie along each edge.
    pub side: usize,
    /// Red changes fastest, and blue slowest.
    pub colors: Vec<Vec3>,
    /// The inputs that its two far corners stand for.
    pub domain: [Vec3; 2],
}

impl ColorTable {
    /// A `.cube` or `.3dl` file by its `name`, or else an image of squares side by side.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let (name, text) = (name.to_lowercase(), || text::decode(bytes).map_err(|problem| problem.message));
        let table = if name.ends_with(".cube") {
            Self::from_cube(&text()?)?
        } else if name.ends_with(".3dl") {
            Self::from_3dl(&text()?)?
        } else {
            Self::from_strip(bytes)?
        };
        let (side, count) = (table.side, table.colors.len());
        if !SIDES.contains(&side) {
            return Err(format!("its side must be 2 to 128, and not {side}"));
        }
        if count != side.pow(3) {
            return Err(format!("it has {count} colours, and a side of {side} needs {}", side.pow(3)));
        }
        if table.domain[0].cmpge(table.domain[1]).any() {
            return Err("its DOMAIN_MAX must be above its DOMAIN_MIN".into());
        }
        Ok(table)
    }

    fn new(colors: Vec<Vec3>) -> Self {
        Self { side: (colors.len() as f64).cbrt().round() as usize, colors, domain: [Vec3::ZERO, Vec3::ONE] }
    }

    fn from_cube(text: &str) -> Result<Self, String> {
        let (mut colors, mut domain, mut side) = (Vec::new(), [Vec3::ZERO, Vec3::ONE], None);
        for (number, words) in lines(text) {
            match words[0] {
                "DOMAIN_MIN" => domain[0] = triple(number, &words[1..])?,
                "DOMAIN_MAX" => domain[1] = triple(number, &words[1..])?,
                "LUT_3D_SIZE" => side = words.get(1).and_then(|word| word.parse().ok()),
                "LUT_1D_SIZE" => return Err("it is a 1D table, and only 3D ones are supported".into()),
                word if word.starts_with(char::is_alphabetic) && word.parse::<f32>().is_err() => {}
                _ => colors.push(triple(number, &words)?),
            }
        }
        Ok(Self { side: side.ok_or("it has no LUT_3D_SIZE")?, colors, domain })
    }

    /// Its first line of numbers lists the inputs. Blue changes fastest, and the depth is told by the largest.
    fn from_3dl(text: &str) -> Result<Self, String> {
        let numeric = lines(text).filter(|(_, words)| words[0].parse::<f32>().is_ok());
        let rows =
            numeric.skip(1).map(|(number, words)| triple(number, &words)).collect::<Result<Vec<_>, _>>()?;
        let largest = rows.iter().fold(255.0, |largest: f32, row| largest.max(row.max_element()));
        let white =
            [255.0, 1023.0, 4095.0, 16_383.0].into_iter().find(|&white| white >= largest).unwrap_or(65_535.0);
        let Self { side, colors: rows, .. } = Self::new(rows);
        let swapped = |index: usize| {
            rows.get(index % side * side * side + index / side % side * side + index / side / side)
        };
        Ok(Self::new((0..rows.len()).filter_map(swapped).map(|&row| row / white).collect()))
    }

    /// Red goes across each square, green down it, and blue from square to square.
    fn from_strip(bytes: &[u8]) -> Result<Self, String> {
        let image = decode(bytes, MAX_PICTURE_PIXELS)?.into_rgb32f();
        let side = image.height();
        if image.width() != side * side {
            return Err(format!("a strip that is {side} pixels high must be {} wide", side * side));
        }
        let color = |index: u32| {
            image.get_pixel(index % side + index / side / side * side, index / side % side).0.into()
        };
        Ok(Self::new((0..side.pow(3)).map(color).collect()))
    }
}

/// Each that says anything, with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let words = text
        .lines()
        .map(|line| Vec::from_iter(line.split('#').next().unwrap_or_default().split_whitespace()));
    (1..).zip(words).filter(|(_, words)| !words.is_empty())
}

fn triple(line: usize, words: &[&str]) -> Result<Vec3, String> {
    let numbers: Option<Vec<f32>> = words.iter().map(|word| word.parse().ok()).collect();
    let triple = numbers.and_then(|numbers| <[f32; 3]>::try_from(numbers).ok()).map(Vec3::from);
    triple.filter(|it| it.is_finite()).ok_or_else(|| format!("line {line} is not three numbers"))
}
