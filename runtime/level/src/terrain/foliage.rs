//! What grows on a terrain. Each plot of a grid has at most one plant, so any part can be worked out alone.

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles};

use super::chance::{Chance, mix, noise};
use super::layers::slope_of;
use super::{Limits, Species, Terrain, grid, number};
use crate::{Data, Text};

/// How far it is drawn or searched at most, in plots.
const MAX_REACH: f32 = 256.0;
/// The width of a clump, in plots.
const CLUMP_WIDTH: f32 = 9.0;

/// A row of a terrain's `foliage`.
#[non_exhaustive]
pub struct Foliage {
    /// What scripts call it.
    pub name: Text,
    /// Its `distance` is never unlimited.
    pub species: Species,
    /// The side of a plot, in metres.
    spacing: f32,
    clumping: f32,
    lean: f32,
    layer: Option<usize>,
    limits: Limits,
}

impl Foliage {
    pub(super) fn new(row: &Data, (index, layer): (usize, Option<usize>), mut species: Species) -> Self {
        // With no density, one plot is wider than any terrain.
        let spacing = number(row, "density").max(1e-18).sqrt().recip();
        species.distance = species.distance.min(MAX_REACH * spacing);
        species.seed = mix(species.seed.wrapping_add(mix(index as u32 + 1)));
        let (clumping, lean) = (number(row, "clumping"), number(row, "lean"));
        Self {
            name: row.text_at("name").into(),
            species,
            spacing,
            clumping,
            lean,
            layer,
            limits: Limits::new(row),
        }
    }

    /// The tiles that have any of it within its distance of a place: 9 at most.
    pub fn tiles_around(&self, terrain: &Terrain, place: Vec2) -> Vec<[i32; 2]> {
        let (half, side) = (terrain.size.xz() / 2.0, self.tile_plots() as f32 * self.spacing);
        let (low, high) =
            ((place - self.species.distance).max(-half), (place + self.species.distance).min(half));
        let [first, last] = [low, high].map(|corner| ((corner + half) / side).floor().as_ivec2());
        let is_any = low.cmple(high).all();
        if is_any { grid(first, last + 1).take(9).map(Into::into).collect() } else { Vec::new() }
    }

    /// The plants of a tile, in the terrain's space.
    pub fn plants_of(&self, terrain: &Terrain, tile: [i32; 2]) -> Vec<Affine3A> {
        let first = IVec2::from(tile) * self.tile_plots();
        grid(first, first + self.tile_plots()).filter_map(|plot| self.plant(terrain, plot)).collect()
    }

    /// Where the plants stand that are within `radius` of an X and a Z.
    pub fn find(&self, terrain: &Terrain, place: Vec2, radius: f32) -> Vec<Vec3> {
        let (half, radius) = (terrain.size.xz() / 2.0, radius.min(MAX_REACH * self.spacing));
        let [first, last] = [place - radius, place + radius]
            .map(|corner| ((corner.max(-half).min(half) + half) / self.spacing).as_ivec2());
        let plants = grid(first, last + 1).filter_map(|plot| self.plant(terrain, plot));
        plants
            .map(|plant| Vec3::from(plant.translation))
            .filter(|it| it.xz().distance(place) <= radius)
            .collect()
    }

    /// How many places a tile tries.
    pub fn plots_per_tile(&self) -> usize {
        self.tile_plots().pow(2) as usize
    }

    fn tile_plots(&self) -> i32 {
        ((self.species.distance / self.spacing).ceil() as i32).max(1)
    }

    fn plant(&self, terrain: &Terrain, plot: IVec2) -> Option<Affine3A> {
        let mut chance = Chance::new(self.species.seed, plot);
        let within = Vec2::new(chance.next(), chance.next());
        let place = (plot.as_vec2() + within) * self.spacing - terrain.size.xz() / 2.0;
        let clearing = (0.5 - 2.0 * noise(self.species.seed, plot.as_vec2() / CLUMP_WIDTH)).clamp(0.0, 1.0);
        let (height, normal) =
            terrain.surface_at(place).filter(|_| chance.next() >= clearing * self.clumping)?;
        let is_within = |value: f32, [low, high]: [f32; 2]| (low..=high).contains(&value);
        let draw = chance.next();
        let grows = is_within(height, self.limits.heights)
            && is_within(slope_of(normal), self.limits.slopes)
            && self.layer.is_none_or(|layer| terrain.shares_at(place).is_some_and(|it| it[layer] > draw));
        grows.then(|| {
            let tilt =
                Quat::from_rotation_arc(Vec3::Y, Vec3::Y.lerp(normal, self.lean).normalize_or(Vec3::Y));
            self.species.at_random(Vec3::new(place.x, height, place.y), tilt, &mut chance)
        })
    }
}
