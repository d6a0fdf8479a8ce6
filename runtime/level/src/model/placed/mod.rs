//! A model file as a MODEL row places it: rearranged, overridden, and perhaps merged.

mod arranging;
mod links;
mod matching;
mod merging;
mod outline;
mod overrides;
mod pins;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub(crate) use self::links::{link_materials, material_files};
use self::matching::Finder;
pub use self::matching::{LastVersion, Renames, follow_nodes};
pub use self::overrides::Override;
pub use self::pins::Pins;
pub(crate) use self::pins::pin_fields;
use super::{Channel, Model, joints_of};
use crate::assemble::{entities, id_from_path};
use crate::{AssetPath, Clip, Data, Files, Level, LevelEntity, Pose, Problem, Text};

const MAX_NODES: usize = 100_000;
/// Of each of a row's lists.
const MAX_EDITS: usize = 4096;

/// A model as its file has it.
pub struct ModelFile {
    path: AssetPath,
    /// Depth first. A node's place here is its index.
    nodes: Vec<Part>,
    clips: Vec<Clip>,
}

/// One entity of a model.
#[derive(Clone)]
#[non_exhaustive]
pub struct Part {
    /// Its parent is an earlier part, or else the model's root.
    pub entity: LevelEntity,
    /// Its index in the file. What was merged has none, nor has an edited part whose node is gone.
    pub node: Option<usize>,
    /// Whether a skin hangs on it.
    is_joint: bool,
    /// Whether a clip moves it.
    is_animated: bool,
}

/// Where one of a row's attachments goes.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Seat {
    /// With none, on the model's root.
    pub part: Option<usize>,
    /// With none, it stays where it is in the world.
    pub pose: Option<Pose>,
}

/// What a row makes of a file. Any number of entities can share it.
#[non_exhaustive]
pub struct Assembly {
    /// Parents come before their children.
    pub parts: Vec<Part>,
    /// One for each of the row's attachments.
    pub seats: Vec<Seat>,
    /// Whether the parts were flattened.
    pub is_merged: bool,
    /// Why they cannot be.
    pub merge_refusal: Option<String>,
    /// How many vertices it holds besides the file's.
    pub copied_vertices: usize,
    /// About the edits that no longer fit the file.
    pub warnings: Vec<Problem>,
    clips: Vec<Clip>,
}

impl ModelFile {
    /// Reads a glTF, OBJ or FBX.
    pub fn read(files: &Files, path: &AssetPath, problems: &mut Vec<Problem>) -> Option<Self> {
        let model = Model::load(files, path, problems)?;
        if model.nodes.len() > MAX_NODES {
            let message = format!("it has more than the {MAX_NODES} nodes that a MODEL may have");
            problems.push(Problem::error("bad-model", message).in_file(files.name_of(path)));
            return None;
        }
        let (mut joints, mut animated) = (vec![false; model.nodes.len()], vec![false; model.nodes.len()]);
        let skins = model.nodes.iter().filter_map(|node| node.shape.as_ref()?.deformation.as_ref());
        skins
            .flat_map(|skin| &skin.joints)
            .filter_map(|joint| joint.node)
            .for_each(|node| joints[node] = true);
        for (clip, targets) in &model.clips {
            let tracks = clip.timelines.iter().flat_map(|timeline| &timeline.tracks);
            let moved = tracks
                .filter(|it| it.channel != Channel::MorphWeights)
                .filter_map(|it| targets.get(it.target));
            moved.for_each(|&node| animated[node] = true);
        }
        let (entities, clips) = entities(model, &[], &[], &mut Vec::new());
        let part = |(index, entity): (usize, LevelEntity)| Part {
            entity: LevelEntity { keeps_own_meshes: false, ..entity },
            node: Some(index),
            is_joint: joints[index],
            is_animated: animated[index],
        };
        Some(Self { path: path.clone(), nodes: entities.into_iter().enumerate().map(part).collect(), clips })
    }

    /// Its nodes' names, by index.
    pub fn names(&self) -> Vec<Text> {
        self.nodes.iter().map(|part| part.entity.name.clone()).collect()
    }

    /// The warning for each of its images that cannot be decoded.
    pub fn broken_images(&self) -> Vec<Problem> {
        let mut seen = HashSet::new();
        let primitives = self.nodes.iter().flat_map(|it| &it.entity.shape).flat_map(|it| &it.mesh.primitives);
        let images = primitives.flat_map(|it| it.material.textures()).map(|texture| &texture.image);
        images.filter(|it| seen.insert(Arc::as_ptr(it))).filter_map(|it| Some(*it.decode().err()?)).collect()
    }

    /// Applies a MODEL row, whose overrides have been read apart since they name files.
    pub fn assemble(&self, row: &Data, overrides: &[Override], renames: &Renames) -> Assembly {
        let (mut parts, mut warnings) = (self.nodes.clone(), Vec::new());
        let finder = Finder::new(&self.names(), row, renames);
        let mut copied_vertices = overrides::apply(self, &mut parts, (overrides, renames), &mut warnings);
        let rearranged = arranging::apply(&mut parts, (row, &finder), &mut warnings);
        let mut seats = arranging::seats((row, &finder), &mut warnings);
        let mut parts = arranging::parents_first(parts, &mut seats);

        let merge_refusal = merging::refusal(&parts, rearranged);
        let is_wanted = row.flag_at("mergeStatic") == Some(true);
        let is_merged = is_wanted && merge_refusal.is_none();
        if is_merged {
            (parts, copied_vertices) = merging::merged(&parts, &mut seats);
        } else if let Some(reason) = merge_refusal.as_ref().filter(|_| is_wanted) {
            warnings.push(Problem::warning("not-merged", format!("{} is not merged: {reason}", self.path)));
        }
        let clips = self.clips.clone();
        Assembly { parts, seats, is_merged, merge_refusal, copied_vertices, warnings, clips }
    }

    /// Whether a row's edits were made for another file than the one that it names.
    fn starts_fresh(row: &Data) -> bool {
        row.get("madeFor").is_some_and(|made_for| Some(made_for) != row.get("file"))
    }

    /// The entries of one of a row's lists that count.
    pub fn edits<'a>(row: &'a Data, list: &str) -> &'a [Data] {
        let edits = if Self::starts_fresh(row) { &[] } else { row.items_at(list) };
        &edits[..edits.len().min(MAX_EDITS)]
    }
}

impl Assembly {
    /// Its parts as the level of one entity, with ids that follow from that entity's and from their names.
    pub fn level(&self, holder_id: &str, path: &AssetPath) -> Level {
        let (mut level, mut namesakes) = (Level::empty(path), HashMap::new());
        let mut ids: HashMap<&Text, Text> = HashMap::new();
        for Part { entity, .. } in &self.parts {
            let count = namesakes.entry(&entity.name).and_modify(|count| *count += 1).or_insert(1);
            let id = id_from_path(&format!("{holder_id}/MODEL"), &entity.name, *count);
            ids.insert(&entity.id, id.clone());
            level.entities.push(LevelEntity { id, ..entity.clone() });
        }
        for joint in level.entities.iter_mut().flat_map(|entity| joints_of(&mut entity.shape)) {
            joint.id = joint.id.as_ref().and_then(|id| ids.get(id)).cloned();
        }
        level.clips.clone_from(&self.clips);
        for target in level.clips.iter_mut().flat_map(|clip| &mut clip.targets) {
            *target = ids.get(target).unwrap_or(target).clone();
        }
        level
    }
}

impl Part {
    /// Why it must stay where the file has it, if it must.
    pub fn fixture(&self) -> Option<&'static str> {
        self.is_joint.then_some("is a joint of a skin").or(self.is_animated.then_some("has keyframes"))
    }

    /// One that is no node of the file, and has nothing yet.
    fn plain(name: Text) -> Self {
        let entity = LevelEntity {
            id: "".into(),
            name,
            parent: None,
            pose: Pose::IDENTITY,
            visible: true,
            shape: None,
            light: None,
            camera: None,
            components: Default::default(),
            keeps_own_meshes: false,
            extras: Data::Table(Vec::new()),
            row: None,
            blocks: Data::Nil,
        };
        Self { entity, node: None, is_joint: false, is_animated: false }
    }
}
