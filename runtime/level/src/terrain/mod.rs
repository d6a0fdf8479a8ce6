//! Land from a height map, and models that are scattered over it or anywhere else.

mod chance;
mod foliage;
mod heights;
mod layers;
mod patches;
mod scatter;
mod stock;
mod tufts;

use std::rc::Rc;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

pub use self::foliage::Foliage;
pub use self::heights::HeightMap;
pub(crate) use self::layers::CHANNELS;
pub use self::layers::{Layer, Limits, SplatMap};
pub use self::patches::Patch;
pub use self::scatter::{Scatter, Species};
pub(crate) use self::stock::PRESETS;
pub use self::tufts::{TUFT_SIZE, Tufts};
use crate::{Bounds, Color, Data, Image, Material, Mesh, Problem, did_you_mean};

const MAX_LAYERS: usize = 8;
const MAX_FOLIAGE: usize = 16;
/// In metres.
const MAX_SIZE: f32 = 1e6;
/// The side of the squares that a search for triangles ends with, in cells, and how many squares it looks at.
const SEARCH_SIDE: i32 = 8;
const MAX_SEARCHED: usize = 8192;

/// Gives the files that a row names. It reports those that do not read.
#[expect(missing_docs, reason = "each gives the file of that name")]
pub trait Supply {
    fn heights(&self, name: &str) -> Option<Rc<HeightMap>>;
    fn splat_map(&self, name: &str) -> Option<Rc<SplatMap>>;
    fn image(&self, name: &str) -> Option<Arc<Image>>;
    fn model(&self, name: &str) -> Option<Arc<Mesh>>;
}

/// A TERRAIN row with its files. Its space has the middle of the map at the origin, and black at a height of 0.
#[non_exhaustive]
pub struct Terrain {
    /// Its top row is toward −Z.
    pub heights: Rc<HeightMap>,
    /// Its sides, and the height of white.
    pub size: Vec3,
    /// At least one. The first lies everywhere.
    pub layers: Vec<Layer>,
    /// It covers the whole terrain.
    pub splat_map: Option<Rc<SplatMap>>,
    /// What grows on it.
    pub foliage: Vec<Foliage>,
    material: Arc<Material>,
}

impl Terrain {
    /// Nothing if its height map does not read.
    pub fn new(fields: &Data, supply: &dyn Supply, problems: &mut Vec<Problem>) -> Option<Self> {
        let mut rows = |key: &str, most: usize| {
            let rows = fields.items_at(key);
            let message = format!("a terrain has at most {most} rows of \"{key}\", so the rest are left out");
            problems.extend((rows.len() > most).then(|| Problem::warning("limit", message)));
            rows.iter().take(most)
        };
        let mut layers = Vec::from_iter(rows("layers", MAX_LAYERS).map(|row| Layer::new(row, supply)));
        if layers.is_empty() {
            layers = Layer::defaults();
        }
        let rows = rows("foliage", MAX_FOLIAGE).enumerate();
        let foliage = Vec::from_iter(rows.filter_map(|(index, row)| {
            let (wanted, names) = (row.text_at("layer"), layers.iter().map(|layer| &*layer.name));
            let layer = names.clone().position(|name| name == wanted).filter(|_| !wanted.is_empty());
            if layer.is_none() && !wanted.is_empty() {
                let message = format!("there is no layer \"{wanted:.200}\", so its foliage is left out");
                problems
                    .push(Problem::warning("unknown-layer", message).with_hint(did_you_mean(wanted, names)));
                return None;
            }
            Some(Foliage::new(row, (index, layer), Species::new(row, supply, problems)?))
        }));
        if fields.text_at("splatMap").is_empty() && layers.iter().any(|layer| layer.channel.is_some()) {
            problems.push(Problem::warning("empty-field", "a layer has a channel, and there is no splatMap"));
        }
        let given = fields.get("size").and_then(Data::as_vec3).unwrap_or_default();
        let size = given.max(Vec3::new(0.01, 0.0, 0.01)).min(Vec3::splat(MAX_SIZE));
        if size != given {
            let message = format!("a terrain cannot have the size {given}, so it has {size}");
            problems.push(Problem::warning("out-of-range", message));
        }
        Some(Self {
            splat_map: supply.splat_map(fields.text_at("splatMap")),
            heights: supply.heights(fields.text_at("file"))?,
            material: Arc::new(Material { roughness: 1.0, ..Material::matt(Color::rgb(0.2, 0.3, 0.1)) }),
            size,
            layers,
            foliage,
        })
    }

    /// The height and the normal of the triangle at an X and a Z, unless that is beyond its edge.
    pub fn surface_at(&self, place: Vec2) -> Option<(f32, Vec3)> {
        let (cell, within) = self.locate(place)?;
        let [near, far] = self.triangles_of(cell);
        let [a, b, c] = if within.element_sum() <= 1.0 { near } else { far };
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        Some((a.y - normal.xz().dot(place - a.xz()) / normal.y, normal))
    }

    /// The triangles in the boxes that pass a test, counter-clockwise.
    pub fn triangles_near(&self, is_near: &dyn Fn(Bounds) -> bool) -> Vec<[Vec3; 3]> {
        let (mut pending, mut found) = (vec![(IVec2::ZERO, self.root_side())], Vec::new());
        for _ in 0..MAX_SEARCHED {
            let Some((first, side)) = pending.pop() else { break };
            let last = (first + side).min(self.heights.cells());
            let [min, max] = [self.point(first).with_y(0.0), self.point(last).with_y(self.size.y)];
            if !first.cmplt(last).all() || !is_near(Bounds { min: min.as_dvec3(), max: max.as_dvec3() }) {
                continue;
            }
            if side > SEARCH_SIDE {
                pending.extend(quarters(first, side));
                continue;
            }
            let triangles = Vec::from_iter(grid(first, last).flat_map(|cell| self.triangles_of(cell)));
            let bounds = Bounds::around(triangles.iter().flatten().map(|corner| corner.as_dvec3()));
            found.extend(bounds.filter(|it| is_near(*it)).map(|_| triangles).unwrap_or_default());
        }
        found
    }

    /// The cell around a place, and how far through that it is.
    fn locate(&self, place: Vec2) -> Option<(IVec2, Vec2)> {
        let (share, cells) = (place / self.size.xz(), self.heights.cells());
        let at = (share + 0.5) * cells.as_vec2();
        let cell = at.as_ivec2().clamp(IVec2::ZERO, cells - 1);
        share.abs().cmple(Vec2::splat(0.500_001)).all().then(|| (cell, at - cell.as_vec2()))
    }

    /// Split as the solver's height fields are.
    fn triangles_of(&self, cell: IVec2) -> [[Vec3; 3]; 2] {
        let [a, b, c, d] = CORNERS.map(|corner| self.point(cell + corner));
        [[a, c, b], [c, d, b]]
    }

    fn point(&self, sample: IVec2) -> Vec3 {
        let share = sample.as_vec2() / self.heights.cells().as_vec2() - 0.5;
        Vec3::new(share.x, self.heights.at(sample), share.y) * self.size
    }

    /// The normal that it is shaded by.
    fn smooth_normal(&self, sample: IVec2) -> Vec3 {
        let at = |step: IVec2| self.point((sample + step).clamp(IVec2::ZERO, self.heights.cells()));
        (at(IVec2::Y) - at(IVec2::NEG_Y)).cross(at(IVec2::X) - at(IVec2::NEG_X)).normalize_or(Vec3::Y)
    }

    /// In cells: the side of the square that all others are quarters of.
    fn root_side(&self) -> i32 {
        (self.heights.cells().max_element() as u32).next_power_of_two() as i32
    }
}

const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];

fn quarters(first: IVec2, side: i32) -> [(IVec2, i32); 4] {
    CORNERS.map(|corner| (first + corner * side / 2, side / 2))
}

/// Row by row, up to but not including `end`.
fn grid(first: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y)))
}

fn optional_number(row: &Data, key: &str) -> Option<f32> {
    Some((row.number_at(key)? as f32).clamp(-MAX_SIZE, MAX_SIZE))
}

fn number(row: &Data, key: &str) -> f32 {
    optional_number(row, key).unwrap_or_default()
}
