//! A change to a level that comes from an editor, and is in no file.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde::Deserialize;

use crate::loading::Base;
use crate::model::KeptMaterials;
use crate::{
    AssetPath, Color, ComponentRegistry, Data, Files, Level, LevelEntity, MAX_HIERARCHY_DEPTH, Material,
    Problem, Text,
};

/// A small level that holds only what changed, and says how that joins the whole.
#[derive(Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Edit {
    /// With rows for the changed entities, and a `scene` block if any setting changed.
    manifest: Data,
    /// The manifest's glb, in which every changed entity is a root.
    #[serde(skip)]
    pub model: Vec<u8>,
    /// The parent of each changed entity that has one, by ids.
    parents: HashMap<Text, Text>,
    /// For a changed entity, the one in the level so far whose mesh it has.
    shapes: HashMap<Text, Text>,
    removed: HashSet<Text>,
    /// The materials that the model only names, since the level has them.
    kept: HashSet<String>,
    tints: BTreeMap<String, Tint>,
}

/// The plain numbers of a material, which change without its meshes being sent again.
#[derive(Deserialize)]
struct Tint {
    color: Option<[f32; 3]>,
    alpha: Option<f32>,
    metallic: Option<f32>,
    roughness: Option<f32>,
    emission: Option<[f32; 3]>,
}

type Edited<T> = Result<T, Box<Problem>>;

fn refuse(message: String) -> Box<Problem> {
    Box::new(Problem::error("bad-edit", message))
}

impl Level {
    /// This level with the edit made, and the changed part alone. An edit that does not fit changes nothing.
    pub fn edited(
        &self,
        edit: Edit,
        registry: &ComponentRegistry,
        problems: &mut Vec<Problem>,
    ) -> Edited<(Self, Self)> {
        let Edit { manifest, model, parents, shapes, removed, kept, tints } = edit;
        let kept = self.materials_named(&|name| kept.contains(name));
        let part = self.read_part((&manifest, model), (&kept, &removed), registry, problems)?;

        let changed = self.reshaped(&part, &shapes)?;
        let changed_ids: HashSet<&Text> = part.entities.iter().map(|entity| &entity.id).collect();
        let unchanged = (self.entities.iter())
            .filter(|entity| !changed_ids.contains(&entity.id) && !removed.contains(&entity.id))
            .map(|entity| (entity.clone(), entity.parent.map(|at| &self.entities[at].id)));
        let changed = changed.into_iter().map(|entity| {
            let parent = parents.get(&entity.id);
            (entity, parent)
        });
        let entities = parents_first(unchanged.chain(changed).collect())?;

        let camera_of = |level: &Self| level.active_camera.map(|at| level.entities[at].id.clone());
        let camera = camera_of(&part).or(camera_of(self).filter(|id| !changed_ids.contains(id)));
        let active_camera = camera.and_then(|id| entities.iter().position(|entity| entity.id == id));
        let mut level = self.with_entities(entities, &part);
        level.active_camera = active_camera;
        if manifest.get("scene").is_some() {
            (level.scene, level.settings) = (part.scene.clone(), part.settings.clone());
        }
        let renewed = part.materials_named(&|name| !kept.contains_key(name));
        level.tinted.retain(|name, _| !renewed.contains_key(name));
        let is_tinted = |name: &str| tints.contains_key(name) && !self.linked.contains_key(name);
        for (name, material) in level.materials_named(&is_tinted) {
            level.tinted.insert(name.clone(), Arc::new(tints[&name].applied_to(&material)?));
        }
        Ok((level, part))
    }

    /// What to draw in place of a material of one of its meshes, which an edit may have tinted.
    pub fn material<'a>(&'a self, material: &'a Arc<Material>) -> &'a Arc<Material> {
        self.tinted.get(&material.name).unwrap_or(material)
    }

    fn read_part(
        &self,
        (manifest, model): (&Data, Vec<u8>),
        (materials, removed): (&KeptMaterials, &HashSet<Text>),
        registry: &ComponentRegistry,
        problems: &mut Vec<Problem>,
    ) -> Edited<Self> {
        let name = manifest.text_at("glb");
        let model_path: AssetPath = self.path.sibling(name).map_err(refuse)?;
        let files = Files::embedded([
            (self.path.clone(), manifest.to_string().into_bytes().into()),
            (model_path, model.into()),
        ]);
        let (base, mut found) = (Base { level: self, materials, removed }, Vec::new());
        let part = Self::from_manifest(&files, &self.path, Some(base), registry, &mut found);
        let cause = || found.first().map_or("it cannot be read".to_owned(), |it| it.message.clone());
        let part = part.ok_or_else(|| refuse(cause()))?;
        problems.append(&mut found);
        Ok(part)
    }

    /// The part's entities, with the meshes that they take from this level.
    fn reshaped(&self, part: &Self, shapes: &HashMap<Text, Text>) -> Edited<Vec<LevelEntity>> {
        let lent: HashSet<&Text> = shapes.values().collect();
        let lenders: HashMap<&Text, &LevelEntity> =
            self.entities.iter().filter(|it| lent.contains(&it.id)).map(|it| (&it.id, it)).collect();
        let reshape = |entity: &LevelEntity| {
            let Some(id) = shapes.get(&entity.id) else { return Ok(entity.clone()) };
            let lender = lenders.get(id).ok_or_else(|| refuse(format!("no entity has the id \"{id}\"")))?;
            Ok(LevelEntity { shape: lender.shape.clone(), ..entity.clone() })
        };
        part.entities.iter().map(reshape).collect()
    }

    fn materials_named(&self, is_wanted: &dyn Fn(&str) -> bool) -> KeptMaterials {
        let shapes = self.entities.iter().filter_map(|entity| entity.shape.as_ref());
        let materials = shapes.flat_map(|shape| &shape.mesh.primitives).map(|it| &it.material);
        materials.filter(|it| is_wanted(&it.name)).map(|it| (it.name.clone(), it.clone())).collect()
    }
}

impl Tint {
    fn applied_to(&self, material: &Material) -> Edited<Material> {
        if !self.color.iter().chain(&self.emission).flatten().all(|channel| channel.is_finite()) {
            return Err(refuse(format!("a colour of the material \"{}\" is infinite", material.name)));
        }
        let color = |tint: Option<[f32; 3]>, own| tint.map_or(own, |[r, g, b]| Color::rgb(r, g, b));
        let share = |tint: Option<f32>, own| tint.map_or(own, |share| share.clamp(0.0, 1.0));
        let Material { base_color, metallic, roughness, emission, .. } = *material;
        Ok(Material {
            base_color: Color { a: share(self.alpha, base_color.a), ..color(self.color, base_color) },
            metallic: share(self.metallic, metallic),
            roughness: share(self.roughness, roughness),
            emission: color(self.emission, emission),
            ..material.clone()
        })
    }
}

/// Puts entities, each given with its parent's id, in an order that a level allows.
fn parents_first(entities: Vec<(LevelEntity, Option<&Text>)>) -> Edited<Vec<LevelEntity>> {
    let mut sorted = Vec::with_capacity(entities.len());
    let mut children: HashMap<&str, Vec<LevelEntity>> = HashMap::new();
    let mut pending = Vec::new();
    for (entity, parent) in entities.into_iter().rev() {
        match parent {
            Some(id) => children.entry(id).or_default().push(entity),
            None => pending.push((entity, None, 0)),
        }
    }
    while let Some((entity, parent, depth)) = pending.pop() {
        if depth > MAX_HIERARCHY_DEPTH {
            return Err(refuse(format!("\"{}\" has over {MAX_HIERARCHY_DEPTH} ancestors", entity.name)));
        }
        let own = children.remove(&*entity.id);
        pending.extend(own.into_iter().flatten().map(|child| (child, Some(sorted.len()), depth + 1)));
        sorted.push(LevelEntity { parent, ..entity });
    }
    match children.values().flatten().map(|entity| &entity.name).min() {
        Some(name) => Err(refuse(format!("the parent of \"{name}\" is missing, or is below it"))),
        None => Ok(sorted),
    }
}
