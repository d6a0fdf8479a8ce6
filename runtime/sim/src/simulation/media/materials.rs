//! A level's node materials and detail maps, and the inputs that scripts set.

use std::rc::Rc;
use std::sync::Arc;

use moonlet_level::{AssetPath, Data, Files, Image, Level, Problem, Text, did_you_mean};
use moonlet_shading::{InputKind, NodeMaterial};

use super::sibling;
use crate::value::fault;
use crate::{Entity, Fault, Fields, Simulation, Value};

/// A row of `detailMaps`, with its image.
#[non_exhaustive]
pub struct DetailMap {
    /// The row.
    pub fields: Data,
    /// Colour in red, slopes in alpha and green, and roughness in blue.
    pub image: Arc<Image>,
}

pub(crate) fn read_detail_map(
    row: &Data,
    files: &Files,
    manifest: &AssetPath,
    problems: &mut Vec<Problem>,
) -> Option<DetailMap> {
    let image = Image::read(files, &sibling(manifest, row.text("file"), problems)?);
    Some(DetailMap { fields: row.clone(), image: image.map_err(|problem| problems.push(*problem)).ok()? })
}

impl Simulation {
    /// The graph that replaces a level's material. A new `Rc` means that it was read again.
    pub fn node_material(&self, level: &Level, material: &str) -> Option<Rc<NodeMaterial>> {
        let row = level.settings.rows("materials").iter().find(|row| row.text("name") == material)?;
        let read = |files: &Files, problems: &mut _| NodeMaterial::load(row, files, &level.path, problems);
        self.media.graphs.get(self, (&self.origin_in(level), &row.to_string()), read)
    }

    /// What is laid over a level's material. A new `Rc` means that it was read again.
    pub fn detail_map(&self, level: &Level, material: &str) -> Option<Rc<DetailMap>> {
        let row = level.settings.rows("detailMaps").iter().find(|row| row.text("name") == material)?;
        let read = |files: &Files, problems: &mut _| read_detail_map(row, files, &level.path, problems);
        self.media.detail_maps.get(self, (&self.origin_in(level), &row.to_string()), read)
    }

    /// Reads them all, so that their problems are told with or without a window.
    pub(in crate::simulation) fn read_materials(&self, level: &Level) {
        for row in ["materials", "detailMaps"].into_iter().flat_map(|key| level.settings.rows(key)) {
            let _ = (self.node_material(level, row.text("name")), self.detail_map(level, row.text("name")));
        }
    }

    /// The value of an input of the entity's node materials.
    pub fn material_input(&self, entity: Entity, name: &str) -> Result<Value, Fault> {
        let (kind, authored) = self.find_input(entity, name)?;
        let set =
            self.world().info(entity)?.inputs.iter().find(|(own, _)| &**own == name).map(|(_, value)| *value);
        let parts @ [x, y, z, _] = set.unwrap_or(authored);
        Ok(match kind {
            InputKind::Float => Value::Float(x.into()),
            InputKind::Int => Value::Int(x as i64),
            InputKind::Bool => Value::Bool(x != 0.0),
            InputKind::Vector2 => Value::Vec2([x, y].into()),
            InputKind::Vector3 => Value::Vec3([x, y, z].into()),
            InputKind::Vector4 => Value::List(parts.map(|part| Value::Float(part.into())).into()),
            InputKind::Color3 => Value::Color(moonlet_level::Color::rgb(x, y, z)),
            InputKind::Color4 => Value::Color(moonlet_level::Color::from_array(parts)),
        })
    }

    /// Sets it for this entity alone, to a value as a manifest writes it.
    pub fn set_material_input(&self, entity: Entity, name: Text, value: &Data) -> Result<(), Fault> {
        let (kind, mut parts) = self.find_input(entity, &name)?;
        let given = if let Data::List(items) = value { items } else { std::slice::from_ref(value) };
        let number = |part: &Data| {
            part.as_number().or(part.as_bool().map(f64::from)).map(|it| it.clamp(-1e30, 1e30) as f32)
        };
        let (counts, noun) = match kind {
            InputKind::Float | InputKind::Int => (1..=1, "a number"),
            InputKind::Bool => (1..=1, "true or false"),
            InputKind::Vector2 => (2..=2, "a vec2"),
            InputKind::Vector3 => (3..=3, "a vec3"),
            InputKind::Vector4 => (4..=4, "a list of four numbers"),
            InputKind::Color3 | InputKind::Color4 => (3..=4, "a color"),
        };
        let numbers =
            given.iter().map(number).collect::<Option<Vec<f32>>>().filter(|it| counts.contains(&it.len()));
        let numbers =
            numbers.ok_or_else(|| fault("bad-argument", format!("the input \"{name}\" must be {noun}")))?;
        parts[..numbers.len()].copy_from_slice(&numbers);
        self.world_mut().set_input(entity, name, parts)
    }

    fn find_input(&self, entity: Entity, name: &str) -> Result<(InputKind, [f32; 4]), Fault> {
        let info = self.world().info(entity).map(|info| info.shape.clone().zip(info.source.clone()))?;
        let materials = info.iter().flat_map(|(shape, source)| {
            shape.mesh.primitives.iter().map(|it| (source.level(), &it.material.name))
        });
        let graphs =
            Vec::from_iter(materials.filter_map(|(level, material)| self.node_material(level, material)));
        let inputs = || graphs.iter().flat_map(|graph| &graph.inputs);
        inputs().find(|input| &*input.name == name).map(|input| (input.kind, input.value)).ok_or_else(|| {
            let lack = if graphs.is_empty() {
                "node material".to_owned()
            } else {
                format!("input \"{name}\" in its node material")
            };
            let problem = fault("unknown-input", format!("\"{}\" has no {lack}", self.world().name(entity)));
            Box::new(problem.with_hint(did_you_mean(name, inputs().map(|input| &*input.name))))
        })
    }
}
