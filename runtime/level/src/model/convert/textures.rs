//! Embeds textures as PNG or JPEG, with opacity folded into alpha, and roughness packed with metalness.

use std::collections::HashMap;
use std::io::Cursor;

use glam::{DAffine2, DVec2};
use image::{ImageFormat, Rgba, RgbaImage, imageops};
use serde_json::{Value, json};
use ufbx::{Mesh, Scene, Texture, WrapMode};

use super::glb::Glb;
use super::obj::unescaped;
use super::search::{Search, file_name};
use super::{Imported, Omission, refuse};
use crate::pictures::image_reader;
use crate::problem::excerpt;

/// The most pixels of one image, and of all that a conversion decodes.
const MAX_PIXELS_EACH: u64 = 1 << 27;
const MAX_PIXELS: u64 = 1 << 30;
/// An alpha map is a cut-out while no more than one pixel in this many is partly clear, as those of its edges are.
const PIXELS_PER_SOFT_PIXEL: usize = 8;
const CLAMP: u32 = 33071;
const REPEAT: u32 = 10497;

/// How to make one image of up to two.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    Plain,
    /// A grey one holds heights and no normals, and is left out.
    Normal,
    /// Of colour and opacity.
    Color {
        keeps_alpha: bool,
    },
    /// Of roughness, or its opposite, and metalness.
    Surface {
        is_gloss: bool,
    },
}

#[derive(Clone, Copy, Default)]
pub(super) enum Coverage {
    #[default]
    Full,
    CutOut,
    Graded,
}

#[derive(Clone, Default)]
pub(super) struct Made {
    /// For a material, or null.
    pub(super) reference: Value,
    /// Which of the two textures are in it.
    pub(super) used: [bool; 2],
    pub(super) coverage: Coverage,
    image: Option<usize>,
}

struct Picture {
    name: String,
    bytes: Vec<u8>,
    format: ImageFormat,
    pixels: RgbaImage,
}

/// What the model calls the two sources of a texture.
type StoredPaths = [Option<Vec<String>>; 2];

pub(super) struct Textures<'a, 'b> {
    search: &'a mut Search<'b>,
    /// The files that the model holds itself, by name. Exporters do not always link them to their textures.
    embedded: HashMap<&'a str, &'a [u8]>,
    made: HashMap<(Recipe, StoredPaths), Made>,
    pixels: u64,
}

impl<'a, 'b> Textures<'a, 'b> {
    pub(super) fn new(scene: &'a Scene, search: &'a mut Search<'b>) -> Self {
        let videos = scene.videos.iter().filter(|video| !video.content.is_empty());
        let embedded = videos.map(|video| (file_name(&video.filename), &*video.content)).collect();
        Self { search, embedded, made: HashMap::new(), pixels: 0 }
    }

    pub(super) fn make(
        &mut self,
        recipe: Recipe,
        textures: [Option<&Texture>; 2],
        mesh: &Mesh,
        glb: &mut Glb,
    ) -> Imported<Made> {
        let key = (recipe, textures.map(|it| it.map(stored_paths)));
        let mut made = match self.made.get(&key) {
            Some(made) => made.clone(),
            None => {
                let is_one_file = key.1[0] == key.1[1];
                let [first, second] = textures.map(|it| it.and_then(|it| self.picture(it)));
                embed(recipe, [first, second], is_one_file, glb)?
            }
        };
        self.made.insert(key, made.clone());
        if let Some((image, texture)) = made.image.zip(textures[usize::from(!made.used[0])]) {
            made.reference = reference(image, texture, mesh, glb)?;
        }
        Ok(made)
    }

    fn picture(&mut self, texture: &Texture) -> Option<Picture> {
        let stored = stored_paths(texture);
        let name = excerpt(file_name(stored.first()?));
        let own = Some(&*texture.content).filter(|it| !it.is_empty()).or(self.embedded.get(&*name).copied());
        let bytes = own.map_or_else(|| self.search.fetch(&stored), |bytes| Ok(Some(bytes.to_vec())));
        let omission = match bytes.transpose().map(|bytes| self.decode(&name, bytes?)) {
            Some(Ok(picture)) => return Some(picture),
            Some(Err(cause)) => Omission::Image { name, cause },
            None => Omission::Texture { name },
        };
        self.search.omit(omission);
        None
    }

    fn decode(&mut self, name: &str, bytes: Vec<u8>) -> Result<Picture, String> {
        // A TGA file has no mark to know it by.
        let format = image::guess_format(&bytes).or_else(|_| ImageFormat::from_path(name));
        let format = format.map_err(|error| error.to_string())?;
        let open = || {
            let mut reader = image_reader(&bytes)?;
            reader.set_format(format);
            Ok(reader)
        };
        let (width, height) =
            open().and_then(|it| it.into_dimensions()).map_err(|error| error.to_string())?;
        let count = u64::from(width) * u64::from(height);
        if !(1..=MAX_PIXELS_EACH).contains(&count) || self.pixels + count > MAX_PIXELS {
            return Err(format!(
                "it must have 1 to {MAX_PIXELS_EACH} pixels, and a model's images {MAX_PIXELS}"
            ));
        }
        self.pixels += count;
        let pixels = open().and_then(|it| it.decode()).map_err(|error| error.to_string())?.into_rgba8();
        Ok(Picture { name: name.to_owned(), bytes, format, pixels })
    }
}

/// The relative path first. A texture that is only embedded goes by its own name.
fn stored_paths(texture: &Texture) -> Vec<String> {
    let paths =
        [&texture.relative_filename, &texture.absolute_filename].map(|it| unescaped(it.trim_matches('"')));
    let mut paths = Vec::from_iter(paths.into_iter().filter(|path| !path.is_empty()));
    paths.dedup();
    if paths.is_empty() && !texture.content.is_empty() {
        paths.push(format!("embedded {}", texture.element.typed_id));
    }
    paths
}

fn embed(recipe: Recipe, pictures: [Option<Picture>; 2], is_one_file: bool, glb: &mut Glb) -> Imported<Made> {
    let used = [0, 1].map(|index| pictures[index].is_some());
    let Some(main) = pictures.iter().flatten().next() else { return Ok(Made::default()) };
    let [first, second] = [0, 1].map(|index| pictures[index].as_ref().map(|it| &it.pixels));
    let combined = match (recipe, second) {
        (Recipe::Normal, _) if main.pixels.pixels().all(|it| it[0] == it[1] && it[1] == it[2]) => {
            return Ok(Made::default());
        }
        (Recipe::Color { .. }, Some(opacity)) => {
            let has_alpha = opacity.pixels().any(|pixel| pixel[3] < u8::MAX);
            // Exporters link a colour texture twice to say that its alpha counts, even if it has none.
            (!is_one_file).then(|| {
                combine(first, second, |[red, green, blue, _], mask| {
                    let brightness = mask[..3].iter().map(|&it| u32::from(it)).sum::<u32>() / 3;
                    [red, green, blue, if has_alpha { mask[3] } else { brightness as u8 }]
                })
            })
        }
        // One file for both is packed already, and a grey one is the same in every channel.
        (Recipe::Surface { is_gloss }, _) => Some(combine(first, second, |rough, metal| {
            [u8::MAX, if is_gloss { !rough[1] } else { rough[1] }, metal[2], u8::MAX]
        })),
        _ => None,
    };
    let pixels = combined.as_ref().unwrap_or(&main.pixels);
    let has_alpha = matches!(recipe, Recipe::Color { keeps_alpha } if keeps_alpha || used[1]);
    let coverage = if has_alpha { coverage(pixels) } else { Coverage::Full };
    let image = if combined.is_none() && [ImageFormat::Png, ImageFormat::Jpeg].contains(&main.format) {
        glb.image(&main.name, main.format.to_mime_type(), &main.bytes)?
    } else {
        let mut png = Cursor::new(Vec::new());
        pixels.write_to(&mut png, ImageFormat::Png).map_err(|error| refuse(error.to_string()))?;
        glb.image(&main.name, ImageFormat::Png.to_mime_type(), png.get_ref())?
    };
    Ok(Made { reference: Value::Null, used, coverage, image: Some(image) })
}

/// At the size of the larger. One that is missing is white.
fn combine(
    first: Option<&RgbaImage>,
    second: Option<&RgbaImage>,
    mix: impl Fn([u8; 4], [u8; 4]) -> [u8; 4],
) -> RgbaImage {
    let larger = first.into_iter().chain(second).max_by_key(|it| it.len());
    let (width, height) = larger.map_or((1, 1), RgbaImage::dimensions);
    RgbaImage::from_fn(width, height, |x, y| {
        let at = |image: &RgbaImage| {
            if image.dimensions() == (width, height) {
                return Some(*image.get_pixel(x, y));
            }
            imageops::sample_bilinear(
                image,
                (x as f32 + 0.5) / width as f32,
                (y as f32 + 0.5) / height as f32,
            )
        };
        let [first, second] = [first, second].map(|image| image.and_then(at).map_or([u8::MAX; 4], |it| it.0));
        Rgba(mix(first, second))
    })
}

fn coverage(image: &RgbaImage) -> Coverage {
    let soft = image.pixels().filter(|pixel| (16..240).contains(&pixel[3])).count();
    if soft * PIXELS_PER_SOFT_PIXEL > image.pixels().len() {
        Coverage::Graded
    } else if image.pixels().any(|pixel| pixel[3] < 240) {
        Coverage::CutOut
    } else {
        Coverage::Full
    }
}

/// What a material says to use an image with a texture's wrapping, UV set and placement.
fn reference(image: usize, texture: &Texture, mesh: &Mesh, glb: &mut Glb) -> Imported<Value> {
    // These are an MTL's options.
    let option = |name| ufbx::find_prop(&texture.element.props, name);
    let pair = |name| option(name).map(|it| DVec2::new(it.value_vec4.x, it.value_vec4.y));
    let is_clamped = option("clamp").is_some_and(|it| it.value_int != 0);
    let [wrap_s, wrap_t] = [texture.wrap_u, texture.wrap_v]
        .map(|it| if is_clamped || it == WrapMode::Clamp { CLAMP } else { REPEAT });
    let sampler = glb.push("samplers", json!({"wrapS": wrap_s, "wrapT": wrap_t}))?;
    let index = glb.push("textures", json!({"source": image, "sampler": sampler}))?;
    let is_second_set =
        mesh.uv_sets.get(1).is_some_and(|set| !set.name.is_empty() && *set.name == *texture.uv_set);

    let own = &texture.uv_transform;
    let scale = pair("s").map(|it| if it.y == 0.0 { it.with_y(1.0) } else { it });
    let scale = scale.unwrap_or(DVec2::new(own.scale.x, own.scale.y));
    let offset = pair("o").unwrap_or(DVec2::new(own.translation.x, own.translation.y));
    let angle = 2.0 * own.rotation.z.atan2(own.rotation.w);
    let placement = DAffine2::from_scale_angle_translation(scale, angle, offset);
    // glTF's V runs down from the top.
    let top = placement.transform_point2(DVec2::Y);
    let transform = (placement != DAffine2::IDENTITY && placement.is_finite())
        .then(|| json!({"scale": scale, "rotation": angle, "offset": [top.x, 1.0 - top.y]}));
    Ok(
        json!({"index": index, "texCoord": u8::from(is_second_set), "extensions": {"KHR_texture_transform": transform}}),
    )
}
