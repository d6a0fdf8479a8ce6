//! A level as it was authored: a manifest joined with its model, or a model alone.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use crate::model::KeptMaterials;
use crate::reader::Names;
use crate::{
    AssetPath, Camera, Clip, Component, Data, Light, Material, Package, Pose, Problem, Reader, SceneSettings,
    Shape, Text,
};

/// The most ancestors that an entity may have.
pub const MAX_HIERARCHY_DEPTH: usize = 4096;
/// An id is hashed again for each child that has none.
pub(crate) const MAX_ID_BYTES: usize = 1024;

/// One node of the model, with what its manifest row adds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelEntity {
    /// Unique in the level, and the same from export to export.
    pub id: Text,
    /// The object's name in Blender.
    pub name: Text,
    /// An earlier index of [`Level::entities`].
    pub parent: Option<usize>,
    /// Relative to the parent.
    pub pose: Pose,
    /// Its own flag; a hidden ancestor hides it too.
    pub visible: bool,
    /// Its own mesh.
    pub shape: Option<Shape>,
    /// Its lamp.
    pub light: Option<Box<Light>>,
    /// Its camera.
    pub camera: Option<Camera>,
    /// The rows of known types.
    pub components: Arc<[Component]>,
    /// Whether no ancestor's collider takes in its meshes, even if it has no components.
    pub keeps_own_meshes: bool,
    /// Blender's custom properties, without the exporter's own.
    pub extras: Data,
    /// Its place in the manifest's `entities`, for reports.
    pub row: Option<usize>,
    /// The row's checked `light`, `camera` and `animation` blocks.
    pub blocks: Data,
}

/// A loaded level. Playing never changes it.
#[non_exhaustive]
pub struct Level {
    /// The manifest or model.
    pub path: AssetPath,
    /// The file's name without its extensions.
    pub name: Text,
    /// Whether this is a model with no manifest, which may need a camera and a light.
    pub is_bare_model: bool,
    /// Whether it means to look as it does in Blender, and not as in the other exporter's kit.
    pub has_blender_units: bool,
    /// The `scene` block.
    pub scene: SceneSettings,
    /// The manifest's top level, checked against [`Level::settings_schema`].
    pub settings: Data,
    /// Parents come before their children.
    pub entities: Vec<LevelEntity>,
    /// Those of its model.
    pub clips: Vec<Clip>,
    /// The index of the entity whose camera the level starts with.
    pub active_camera: Option<usize>,
    /// The name of the mod that it belongs to. The game's have none.
    pub owner: Option<Text>,
    /// What reports call its file.
    pub(crate) file: String,
    /// The last names of the files that loading it looked for.
    pub(crate) sought: BTreeSet<String>,
    /// The materials that edits have changed, by name.
    pub(crate) tinted: KeptMaterials,
    /// What `.material` files make of its materials, by name. A file that cannot be read makes none.
    pub(crate) linked: HashMap<String, Option<Arc<Material>>>,
    /// The indices of the clips that move each entity, by its id.
    clips_by_target: OnceLock<HashMap<Text, Vec<usize>>>,
    is_edited: bool,
    /// What reports find their lines in.
    pub(crate) manifest_text: Text,
    pub(crate) names: Names,
}

impl Level {
    /// A level with nothing in it, under the name of `path`.
    pub fn empty(path: &AssetPath) -> Self {
        Self { is_bare_model: true, ..Self::new(path, Default::default()) }
    }

    /// What reports call its file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Whether loading it looked for a file whose last name passes a test.
    pub fn reads(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.sought.iter().any(|name| test(name))
    }

    /// The clips that move the entity with this id, by their indices.
    pub fn clips_of(&self, id: &str) -> &[usize] {
        let gather = || {
            let mut by_target: HashMap<Text, Vec<usize>> = HashMap::new();
            for (index, clip) in self.clips.iter().enumerate() {
                clip.targets
                    .iter()
                    .for_each(|target| by_target.entry(target.clone()).or_default().push(index));
            }
            by_target
        };
        self.clips_by_target.get_or_init(gather).get(id).map_or(&[], Vec::as_slice)
    }

    /// Whether an editor has changed it since it was read.
    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// The same level with other entities, whose names `part` knows. Its clips replace those that moved the same.
    pub(crate) fn with_entities(&self, entities: Vec<LevelEntity>, part: &Self) -> Self {
        let kept =
            self.clips.iter().filter(|clip| clip.targets.iter().any(|id| part.clips_of(id).is_empty()));
        Self {
            clips: kept.chain(&part.clips).cloned().collect(),
            is_bare_model: self.is_bare_model,
            has_blender_units: self.has_blender_units,
            scene: self.scene.clone(),
            settings: self.settings.clone(),
            owner: self.owner.clone(),
            file: self.file.clone(),
            sought: self.sought.clone(),
            tinted: self.tinted.clone(),
            linked: self.linked.clone(),
            is_edited: true,
            manifest_text: self.manifest_text.clone(),
            names: part.names.clone(),
            entities,
            ..Self::empty(&self.path)
        }
    }

    pub(crate) fn owned_by(self, package: &Package) -> Self {
        Self { owner: (!package.prefix.is_empty()).then(|| package.name.clone()), ..self }
    }

    /// A cursor at the manifest's root, for checks that need more than this crate knows.
    pub fn reader<'a>(&'a self, problems: &'a mut Vec<Problem>) -> Reader<'a> {
        Reader::new(Some(&self.file), &self.manifest_text, Some(&self.names), problems)
    }

    /// A cursor that reports nothing, for reading again what has been checked.
    pub fn silent_reader(&self) -> Reader<'_> {
        Reader::silent()
    }

    pub(crate) fn new(path: &AssetPath, (entities, clips): (Vec<LevelEntity>, Vec<Clip>)) -> Self {
        let file_name = path.file_name();
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        Self {
            path: path.clone(),
            name: stem.strip_suffix(".scene").unwrap_or(stem).into(),
            is_bare_model: false,
            has_blender_units: false,
            scene: SceneSettings::new(SceneSettings::schema().default),
            settings: Data::Nil,
            active_camera: None,
            owner: None,
            file: path.to_string(),
            sought: BTreeSet::new(),
            tinted: HashMap::new(),
            linked: HashMap::new(),
            clips,
            clips_by_target: OnceLock::new(),
            is_edited: false,
            manifest_text: "".into(),
            names: entities.iter().map(|entity| (entity.id.clone(), entity.name.clone())).collect(),
            entities,
        }
    }
}
