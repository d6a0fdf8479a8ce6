//! Loads a level from a manifest with its model, from a model alone, or from a block map.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use crate::blocks::{is_block_map, manifest_around};
use crate::manifest::{Manifest, RowHead};
use crate::model::{KeptMaterials, Model, link_materials};
use crate::{
    AssetPath, Color, ComponentRegistry, Data, Files, Level, LevelEntity, Problem, Reader, SceneSettings,
    Text, assemble, extras, prefab,
};

const MIXED_EXPORT: &str = "mixed-export";
/// An exporter replaces two files, and a reader may come between. It waits this long, and then twice as long.
const FIRST_WAIT: Duration = Duration::from_millis(10);
const MAX_WAITS: u32 = 4;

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
        let mut level = level?;
        (level.file, level.sought) = (files.name_of(path), sought);
        Some(level)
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
        let ambient = Data::Color(Color::rgb(0.25, 0.25, 0.25));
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
        link_materials(&mut level, files, base.map(|base| base.level), problems);
        (level.has_blender_units, level.manifest_text) = (manifest.has_blender_units(), shown);
        Some(level)
    }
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

fn first_visible_camera(entities: &[LevelEntity]) -> Option<usize> {
    let mut shown: Vec<bool> = Vec::with_capacity(entities.len());
    entities.iter().position(|entity| {
        let is_shown = entity.visible && entity.parent.is_none_or(|parent| shown[parent]);
        shown.push(is_shown);
        is_shown && entity.camera.is_some()
    })
}
