//! Reads a sky in any of its layouts as one equirectangular picture, in linear light.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use image::{ColorType, DynamicImage, Rgb32FImage, imageops};
use serde::Deserialize;

use super::{MAX_PICTURE_PIXELS, decode};
use crate::color::from_srgb;

const MAX_WIDTH: u32 = 4096;
const MAX_FACE_PIXELS: u64 = MAX_PICTURE_PIXELS / 6;
const BRIGHTEST: f32 = 1e6;
const ENV_MAGIC: [u8; 8] = [0x86, 0x16, 0x87, 0x96, 0xf6, 0xd6, 0x96, 0x36];

/// From one file, or from a cube's six faces: +X, −X, +Y, −Y, +Z and −Z. Its middle looks along +X.
pub fn read_panorama(files: &[&[u8]]) -> Result<Rgb32FImage, String> {
    let panorama = match files {
        [file] if file.starts_with(&ENV_MAGIC) => from_faces(&env_faces(&file[ENV_MAGIC.len()..])?),
        [file] => {
            let picture = linear(decode(file, MAX_PICTURE_PIXELS)?);
            cross_faces(&picture).map_or(picture, |faces| from_faces(&faces))
        }
        [_, _, _, _, _, _] => {
            let faces = files.iter().map(|file| decode(file, MAX_FACE_PIXELS).map(linear));
            from_faces(&faces.collect::<Result<Vec<_>, _>>()?)
        }
        _ => return Err(format!("a cube has six faces, and not {}", files.len())),
    };
    Ok(shrunk(panorama))
}

fn linear(image: DynamicImage) -> Rgb32FImage {
    let is_linear = matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F);
    let mut picture = image.into_rgb32f();
    for channel in picture.iter_mut() {
        *channel = match *channel {
            value if value.is_nan() => 0.0,
            value if is_linear => value.clamp(0.0, BRIGHTEST),
            value => from_srgb(value),
        };
    }
    picture
}

/// By averaging, since the `image` crate's own resizing clips light at 1.
fn shrunk(picture: Rgb32FImage) -> Rgb32FImage {
    let [across, down] = [picture.width(), picture.height()].map(|side| side.div_ceil(MAX_WIDTH));
    let down = down.max(across).min(picture.height());
    if across == 1 && down == 1 {
        return picture;
    }
    Rgb32FImage::from_fn(picture.width() / across, picture.height() / down, |x, y| {
        let at =
            |index| Vec3::from(picture.get_pixel(x * across + index % across, y * down + index / across).0);
        ((0..across * down).map(at).sum::<Vec3>() / (across * down) as f32).to_array().into()
    })
}

/// The faces of a cube that is unfolded, lying or standing.
fn cross_faces(picture: &Rgb32FImage) -> Option<Vec<Rgb32FImage>> {
    let (width, height) = picture.dimensions();
    let (side, back) = match (width * 3 == height * 4, width * 4 == height * 3) {
        (true, _) => (width / 4, (3, 1)),
        (_, true) => (width / 3, (1, 3)),
        _ => return None,
    };
    let face = |(x, y): (u32, u32)| imageops::crop_imm(picture, x * side, y * side, side, side).to_image();
    let mut faces = Vec::from([(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), back].map(face));
    if back == (1, 3) {
        imageops::rotate180_in_place(&mut faces[5]);
    }
    Some(faces)
}

/// Cube maps are laid out for a left-handed world, so that their +Z is our −Z: straight ahead.
fn from_faces(faces: &[Rgb32FImage]) -> Rgb32FImage {
    let width = (faces[0].width() * 4).clamp(64, MAX_WIDTH);
    Rgb32FImage::from_fn(width, width / 2, |column, row| {
        let around = ((column as f32 + 0.5) / width as f32 - 0.5) * TAU;
        let up = (0.5 - (row as f32 + 0.5) / (width / 2) as f32) * PI;
        let direction = Vec3::new(up.cos() * around.cos(), up.sin(), -up.cos() * around.sin());
        let Vec3 { x, y, z } = direction / direction.abs().max_element();
        let axis = direction.abs().max_position();
        let face = 2 * axis + usize::from(direction[axis] < 0.0);
        let (across, down) = [(-z, -y), (z, -y), (x, z), (x, -z), (x, -y), (-x, -y)][face];
        let place = |share: f32, side: u32| (((share + 1.0) / 2.0 * side as f32) as u32).min(side - 1);
        *faces[face].get_pixel(place(across, faces[face].width()), place(down, faces[face].height()))
    })
}

#[derive(Deserialize)]
struct EnvHeader {
    specular: EnvImages,
}

#[derive(Deserialize)]
struct EnvImages {
    mipmaps: Vec<EnvImage>,
}

#[derive(Deserialize)]
struct EnvImage {
    position: usize,
    length: usize,
}

/// Babylon.js's format: JSON, a zero, and then images whose alpha divides their light. The first six are sharp.
fn env_faces(bytes: &[u8]) -> Result<Vec<Rgb32FImage>, String> {
    let end = bytes.iter().position(|&byte| byte == 0).ok_or("it is cut short")?;
    let header: EnvHeader = serde_json::from_slice(&bytes[..end]).map_err(|error| error.to_string())?;
    let face = |place: &EnvImage| {
        let own = bytes[end + 1..].get(place.position..).and_then(|rest| rest.get(..place.length));
        let image = decode(own.ok_or("it is cut short")?, MAX_FACE_PIXELS)?.into_rgba32f();
        Ok(Rgb32FImage::from_fn(image.width(), image.height(), |x, y| {
            let [red, green, blue, divisor] = image.get_pixel(x, y).0;
            [red, green, blue]
                .map(|channel| channel.clamp(0.0, 1.0).powf(2.2) / divisor.max(1.0 / 255.0))
                .into()
        }))
    };
    header.specular.mipmaps.get(..6).ok_or("it has fewer than six faces")?.iter().map(face).collect()
}
