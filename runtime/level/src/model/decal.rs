//! A picture that is laid on other meshes' triangles.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use glam::{Affine2, Affine3A, Vec2, Vec3};
use image::{ImageFormat, Rgba, RgbaImage};

use super::{AlphaMode, Image, Material, Mesh, Primitive, Texture, TextureFilter, TextureWrap};
use crate::Color;

/// A surface that is turned further away than this cosine would smear the picture.
const MIN_FACING: f32 = 0.2;
const MAX_VERTICES: usize = 16_384;
const HOLE_PIXELS: u32 = 64;

static BULLET_HOLE: LazyLock<Arc<Image>> = LazyLock::new(|| {
    let picture = RgbaImage::from_fn(HOLE_PIXELS, HOLE_PIXELS, |x, y| {
        let point = (Vec2::new(x as f32, y as f32) + 0.5) / HOLE_PIXELS as f32 * 2.0 - 1.0;
        let (radius, angle) = (point.length(), point.to_angle());
        let ragged = 0.8 + 0.1 * (7.0 * angle).sin() + 0.07 * (11.0 * angle + 1.0).sin();
        let (shade, alpha) =
            ((radius - 0.35).clamp(0.0, 0.1) * 550.0 + 10.0, (1.0 - radius / ragged) * 520.0);
        Rgba([shade as u8, shade as u8, shade as u8, alpha as u8])
    });
    let mut bytes = Cursor::new(Vec::new());
    // Writing to memory cannot fail.
    let _ = picture.write_to(&mut bytes, ImageFormat::Png);
    Image::embedded("the bullet hole".to_owned(), "", bytes.into_inner())
});

impl Material {
    /// That of a decal with this picture, or with none of a bullet hole.
    pub fn decal(image: Option<Arc<Image>>) -> Self {
        let image = image.unwrap_or_else(|| BULLET_HOLE.clone());
        let (transform, filter, wrap) = (Affine2::IDENTITY, TextureFilter::Linear, [TextureWrap::Clamp; 2]);
        let base_color_texture = Some(Texture { image, uv_set: 0, transform, filter, wrap });
        Self {
            base_color_texture,
            alpha_mode: AlphaMode::Blend,
            roughness: 0.9,
            double_sided: false,
            ..Self::matt(Color::WHITE)
        }
    }
}

impl Mesh {
    /// The parts of `triangles` that face +Z and lie in the cube of side 1, which the picture fills.
    /// They are raised by `lift`, and then put in `place`.
    pub fn decal(
        triangles: impl Iterator<Item = [Vec3; 3]>,
        lift: f32,
        place: &Affine3A,
        material: Arc<Material>,
    ) -> Self {
        let mut patch = Primitive::empty(material);
        let clipped = |corners @ [a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a).try_normalize().filter(|it| it.z > MIN_FACING)?;
            let inside = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).fold(corners.into(), clip);
            Some((inside.iter().map(|point| point.length()).reduce(f32::min)?, normal, inside))
        };
        let mut polygons = Vec::from_iter(triangles.filter_map(clipped));
        // If there are too many, it is the rim that goes.
        polygons.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, normal, inside) in polygons {
            let first = patch.positions.len() as u32;
            if patch.positions.len() + inside.len() > MAX_VERTICES {
                break;
            }
            patch
                .triangles
                .extend((2..inside.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
            patch.positions.extend(inside.iter().map(|point| point + normal * lift));
            patch.normals.extend(inside.iter().map(|_| normal));
            patch.uvs[0].extend(inside.iter().map(|point| Vec2::new(0.5 + point.x, 0.5 - point.y)));
        }
        Self::new(vec![patch]).transformed(place)
    }
}

/// What is left of a polygon behind one side of the cube.
fn clip(polygon: Vec<Vec3>, side: Vec3) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|point| point.dot(side) - 0.5);
        kept.extend((start <= 0.0).then_some(from));
        kept.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}
