//! Copies of a model, and the model that they share.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, DAffine3, IVec2, Quat, Vec3};

use super::chance::{Chance, mix};
use super::{Supply, number, stock};
use crate::{AssetPath, Color, ComponentRegistry, Data, Files, Level, Mesh, Primitive, Problem};

const MAX_MODEL_TRIANGLES: u64 = 200_000;
/// Each is a draw call.
const MAX_MODEL_MATERIALS: usize = 20;

/// What is scattered, and how it is drawn.
#[non_exhaustive]
pub struct Species {
    /// One primitive for each material.
    pub model: Arc<Mesh>,
    /// How far from the camera it is drawn. It may be infinite.
    pub distance: f32,
    /// Whether it blocks lamps.
    pub casts_shadows: bool,
    /// Whether the model is a preset.
    pub is_stock: bool,
    pub(super) seed: u32,
    scale: f32,
    scale_spread: f32,
}

/// A SCATTER row with its model.
#[non_exhaustive]
pub struct Scatter {
    /// What it has copies of.
    pub species: Species,
    /// In the entity's space.
    pub places: Vec<Affine3A>,
}

impl Species {
    pub(super) fn new(row: &Data, supply: &dyn Supply, problems: &mut Vec<Problem>) -> Option<Self> {
        let color: Option<Color> = row.get("color").and_then(Data::as_color);
        let stock = stock::model(row.text_at("preset"), color).map(Arc::new);
        if stock.is_none() && row.text_at("model").is_empty() {
            let problem = Problem::warning("empty-field", "there is nothing to scatter");
            problems.push(problem.with_hint("choose a \"preset\" or a \"model\"".to_owned()));
        }
        Some(Self {
            is_stock: stock.is_some(),
            model: stock.or_else(|| supply.model(row.text_at("model")))?,
            distance: Some(number(row, "distance")).filter(|&it| it > 0.0).unwrap_or(f32::INFINITY),
            casts_shadows: row.flag_at("castShadows") == Some(true),
            seed: mix(row.number_at("seed").unwrap_or_default() as i64 as u32),
            scale: number(row, "scale"),
            scale_spread: number(row, "scaleSpread"),
        })
    }

    /// The visible meshes of a model or a prefab, at rest, joined into one.
    pub fn read_model(files: &Files, path: &AssetPath, problems: &mut Vec<Problem>) -> Option<Mesh> {
        let mut own = Vec::new();
        let level = Level::load(files, path, &ComponentRegistry::default(), &mut own);
        // No component counts here, and the program may have types of its own.
        problems.extend(own.into_iter().filter(|problem| problem.code != "unknown-component"));
        let level = level?;
        let mut refuse = |cause: String| {
            let problem = Problem::error("bad-model", format!("this model cannot be scattered: {cause}"));
            problems.push(problem.in_file(files.name_of(path)));
            None
        };
        let count: u64 = level.entities.iter().flat_map(|it| &it.shape).map(|it| it.triangle_count()).sum();
        if !(1..=MAX_MODEL_TRIANGLES).contains(&count) {
            return refuse(format!(
                "it has {count} triangles, and must have from 1 to {MAX_MODEL_TRIANGLES}"
            ));
        }
        let (mut frames, mut joined) = (Vec::<Option<DAffine3>>::new(), Vec::<Primitive>::new());
        for entity in &level.entities {
            let parent = entity.parent.map_or(Some(DAffine3::IDENTITY), |parent| frames[parent]);
            let frame = parent.filter(|_| entity.visible).map(|parent| parent * entity.pose.to_transform());
            frames.push(frame);
            let Some((shape, frame)) = entity.shape.as_ref().zip(frame) else { continue };
            for part in shape.mesh.primitives.iter().filter(|part| !part.triangles.is_empty()) {
                let index = joined.iter().position(|it| it.can_take(part)).unwrap_or(joined.len());
                if index == MAX_MODEL_MATERIALS {
                    return refuse(format!("it has more than {MAX_MODEL_MATERIALS} materials"));
                }
                joined.extend((index == joined.len()).then(|| Primitive::empty(part.material.clone())));
                shape
                    .placements(&frame)
                    .for_each(|at| joined[index].append(part, &at.as_affine3a(), |_| true));
            }
        }
        Some(Mesh::new(joined))
    }

    /// Those of one copy.
    pub fn triangles(&self) -> usize {
        self.model.primitives.iter().map(|it| it.triangles.len()).sum()
    }

    /// With a random heading and size.
    pub(super) fn at_random(&self, position: Vec3, tilt: Quat, chance: &mut Chance) -> Affine3A {
        let scale = Vec3::splat(self.scale * (1.0 + self.scale_spread * chance.signed()));
        Affine3A::from_scale_rotation_translation(
            scale,
            tilt * Quat::from_rotation_y(TAU * chance.next()),
            position,
        )
    }
}

impl Scatter {
    /// Nothing if its model does not read.
    pub fn new(fields: &Data, supply: &dyn Supply, problems: &mut Vec<Problem>) -> Option<Self> {
        let species = Species::new(fields, supply, problems)?;
        let [positions, rotations, scales] =
            ["positions", "rotations", "scales"].map(|key| fields.items_at(key));
        let listed = positions.iter().enumerate().filter_map(|(index, position)| {
            let scale = scales.get(index).and_then(Data::as_number).map_or(1.0, |it| it.abs() as f32);
            let rotation = if let Some(Data::Quat(own)) = rotations.get(index) {
                own.normalize()
            } else {
                Quat::IDENTITY
            };
            let scale = Vec3::splat(scale * species.scale);
            Some(Affine3A::from_scale_rotation_translation(scale, rotation, position.as_vec3()?))
        });
        let half = fields.get("area").and_then(Data::as_vec3).unwrap_or_default() / 2.0;
        let strewn = (0..number(fields, "count") as i32).map(|index| {
            let mut chance = Chance::new(species.seed, IVec2::new(index, 0));
            let position = half * Vec3::new(chance.signed(), chance.signed(), chance.signed());
            species.at_random(position, Quat::IDENTITY, &mut chance)
        });
        let places = listed.chain(strewn).filter(Affine3A::is_finite).collect();
        Some(Self { species, places })
    }
}
