//! A level as it was authored: a manifest joined with its model, or a model alone.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::blocks::{is_block_map, manifest_around};
use crate::manifest::{Manifest, RowHead};
use crate::model::{KeptMaterials, Model};
use crate::reader::Names;
use crate::{
    AssetPath, Camera, Clip, Component, ComponentRegistry, Data, Files, Light, Package, Pose, Problem,
    Reader, SceneSettings, Shape, Text, assemble, extras, prefab,
};

/// The most ancestors that an entity may have.
pub const MAX_HIERARCHY_DEPTH: usize = 4096;
/// An id is hashed again for each child that has none.
pub(crate) const MAX_ID_BYTES: usize = 1024;

const MIXED_EXPORT: &str = "mixed-export";
/// An exporter replaces two files, and a reader may come between. It waits this long, and then twice as long.
const FIRST_WAIT: Duration = Duration::from_millis(10);
const MAX_WAITS: u32 = 4;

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
    pub light: Option<Light>,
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
    /// The checked `debug`, `materials` and `detailMaps`.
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
    file: String,
    /// The last names of the files that loading it looked for.
    sought: BTreeSet<String>,
    /// The materials that edits have changed, by name.
    pub(crate) tinted: KeptMaterials,
    /// What `.material` files make of its materials, by name. A file that cannot be read makes none.
    pub(crate) linked: HashMap<String, Option<Arc<crate::Material>>>,
    /// The indices of the clips that move each entity, by its id.
    clips_by_target: OnceLock<HashMap<Text, Vec<usize>>>,
    is_edited: bool,
    manifest_text: Text,
    names: Names,
}

/// The level that an edit's manifest is a part of.
#[derive(Clone, Copy)]
pub(crate) struct Base<'a> {
    pub(crate) level: &'a Level,
    pub(crate) materials: &'a KeptMaterials,
    pub(crate) removed: &'a HashSet<Text>,
}

impl Base<'_> {
    /// Gives rows the places that they have in the level's file, so that reports point there.
    fn place(self, rows: &mut [RowHead]) {
        let entities = || self.level.entities.iter().filter_map(|it| Some((&*it.id, it.row?)));
        let places: HashMap<&str, usize> = entities().collect();
        let end = entities().map(|(_, row)| row + 1).max().unwrap_or_default();
        for row in rows {
            row.index = places.get(&*row.id).copied().unwrap_or(end + row.index);
        }
    }

    fn names(self) -> impl Iterator<Item = (Text, Text)> {
        let staying = self.level.names.iter().filter(move |(id, _)| !self.removed.contains(*id));
        staying.map(|(id, name)| (id.clone(), name.clone()))
    }
}

impl Level {
    /// Loads what it can of a `.scene.json`, model or block map, and lists the rest in `problems`.
    pub fn load(
        files: &Files,
        path: &AssetPath,
        registry: &ComponentRegistry,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let first = problems.len();
        let (mut level, mut sought) = files.noting_names(|files| Self::read(files, path, registry, problems));
        for waits in 0..MAX_WAITS {
            if problems[first..].iter().any(|problem| problem.code == MIXED_EXPORT) {
                problems.truncate(first);
                std::thread::sleep(FIRST_WAIT * (1 << waits));
                (level, sought) = files.noting_names(|files| Self::read(files, path, registry, problems));
            }
        }
        // Some of the files may be mods', and reports must say so. Neighbours mostly share a file.
        for run in problems[first..].chunk_by_mut(|a, b| a.file == b.file) {
            let named = run[0]
                .file
                .as_deref()
                .and_then(|file| AssetPath::new(file).ok())
                .filter(|it| files.contains(it));
            if let Some(name) = named.map(|path| files.name_of(&path)) {
                run.iter_mut().for_each(|problem| problem.file = Some(name.clone()));
            }
        }
        level.map(|level| Self { file: files.name_of(path), sought, ..level })
    }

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

    fn read(
        files: &Files,
        path: &AssetPath,
        registry: &ComponentRegistry,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        if Model::is_one(path) {
            Self::from_model(files, path, registry, problems)
        } else if path.ends_with(".json") {
            Self::from_manifest(files, path, None, registry, problems)
        } else {
            let hint =
                "a level is a .scene.json, .glb, .gltf, .obj or .fbx file, or a block map's .json".to_owned();
            problems
                .push(Problem::error("unknown-format", "this is not a level").in_file(path).with_hint(hint));
            None
        }
    }

    /// A cursor at the manifest's root, for checks that need more than this crate knows.
    pub fn reader<'a>(&'a self, problems: &'a mut Vec<Problem>) -> Reader<'a> {
        Reader::new(Some(&self.file), &self.manifest_text, Some(&self.names), problems)
    }

    /// A cursor that reports nothing, for reading again what has been checked.
    pub fn silent_reader(&self) -> Reader<'_> {
        Reader::new(None, "", None, None)
    }

    fn from_model(
        files: &Files,
        path: &AssetPath,
        registry: &ComponentRegistry,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let model = Model::load(files, path, problems)?;
        let mut level = Self::new(path, assemble::entities(model, &[], &[], problems));
        level.is_bare_model = true;
        for entity in &mut level.entities {
            extras::add_collider(entity, (path, registry), problems);
        }
        level.active_camera = first_visible_camera(&level.entities);
        let ambient = Data::Color(crate::Color::rgb(0.25, 0.25, 0.25));
        level.scene.fields = level.scene.fields.with_field("ambientColor", ambient);
        // glTF says nothing of shadows, and in Blender every lamp casts them.
        for light in level.entities.iter_mut().filter_map(|entity| entity.light.as_mut()) {
            light.casts_shadows = true;
        }
        Some(level)
    }

    pub(crate) fn from_manifest(
        files: &Files,
        path: &AssetPath,
        base: Option<Base>,
        registry: &ComponentRegistry,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let is_map = |text: &str| !path.ends_with(".scene.json") && is_block_map(text);
        let text = files
            .read_text(path)
            .and_then(|it| if is_map(&it) { manifest_around(path, &it) } else { Ok(it) });
        let text = text.map_err(|problem| problems.push(*problem)).ok()?;
        let manifest = Manifest::parse(files, path, &text, problems)?;
        let kept = base.map(|base| base.materials);
        let mut model =
            manifest.model.as_ref().and_then(|model| Model::load_keeping(files, model, kept, problems));
        if let Some(model) =
            model.as_ref().filter(|it| it.stamp.as_ref().zip(manifest.stamp()).is_some_and(|(a, b)| a != b))
        {
            let problem =
                Problem::error(MIXED_EXPORT, format!("{} is from another export of this level", model.path));
            problems.push(problem.in_file(path).with_hint("export the level again".to_owned()));
            return None;
        }

        let shown: Text = base.map_or_else(|| text.as_str().into(), |base| base.level.manifest_text.clone());
        let reader = &mut Reader::new(Some(path.as_str()), &shown, None, &mut *problems);
        let mut rows = manifest.rows(reader);
        base.iter().for_each(|base| base.place(&mut rows));
        let mut of_parts = Vec::new();
        if manifest.is_prefab() {
            model = Some(prefab::model(files, path, &rows, reader, &mut of_parts));
        }
        let nodes = model.as_ref().map(|model| assemble::match_rows(model, &rows, reader));
        let entities =
            model.zip(nodes.as_ref()).map(|(model, nodes)| assemble::entities(model, &rows, nodes, problems));
        problems.append(&mut of_parts);
        let mut level = entities.map(|entities| Self::new(path, entities));
        if let Some((level, base)) = level.as_mut().zip(base) {
            level.names = base.names().chain(level.names.drain()).collect();
        }

        // With no model the level cannot play, but its rows' problems still belong in this run.
        let names = level.as_ref().map(|level| &level.names);
        let reader = &mut Reader::new(Some(path.as_str()), &shown, names, &mut *problems);
        let settings = manifest.settings(reader);
        let mut schema = Self::row_schema();
        schema.extend(manifest.is_prefab().then(prefab::row_fields).into_iter().flatten());
        let bodies: Vec<_> = (rows.iter())
            .map(|row| {
                reader.at_row(row.index, Some(&row.name), |reader| row.body(reader, &schema, registry))
            })
            .collect();

        let mut level = level?;
        let placed = nodes?.into_iter().zip(bodies).filter_map(|(node, body)| Some((node?, body)));
        level.active_camera = assemble::apply_rows(&mut level.entities, placed, manifest.has_blender_units());
        for entity in &mut level.entities {
            // Moonlet's add-on gives every object an id, so there an id sets nothing apart.
            entity.keeps_own_meshes &= !manifest.is_moonlets();
            extras::add_collider(entity, (manifest.model.as_ref().unwrap_or(path), registry), problems);
        }
        level.scene = SceneSettings::new(settings.get("scene").cloned().unwrap_or_default());
        level.settings = settings;
        crate::model::link_materials(&mut level, files, base.map(|base| base.level), problems);
        Some(Self { has_blender_units: manifest.has_blender_units(), manifest_text: shown, ..level })
    }

    fn new(path: &AssetPath, (entities, clips): (Vec<LevelEntity>, Vec<Clip>)) -> Self {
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

fn first_visible_camera(entities: &[LevelEntity]) -> Option<usize> {
    let mut shown: Vec<bool> = Vec::with_capacity(entities.len());
    entities.iter().position(|entity| {
        let is_shown = entity.visible && entity.parent.is_none_or(|parent| shown[parent]);
        shown.push(is_shown);
        is_shown && entity.camera.is_some()
    })
}
