//! Meshes, materials and clips, and the glTF importer that makes them.
//!
//! The importer uses the `gltf` crate's container and JSON types, but follows every index itself:
//! the crate's own readers trust the file, and panic when it lies.

mod accessor;
mod clip;
mod clips;
mod convert;
mod decal;
mod deformation;
mod document;
mod image;
mod joining;
mod material;
mod materials;
mod mesh;
mod nodes;
mod placed;
mod primitive;
mod shapes;
mod simplify;
mod solids;
mod tangents;

pub use self::image::Image;
pub use clip::{Channel, Clip, Moment, Timeline, Track};
pub use convert::Conversion;
pub use deformation::{Deformation, Influences, Joint, MorphOffset};
pub(crate) use document::decode_data_uri;
pub use material::{AlphaMode, Drawing, Material, Texture, TextureFilter, TextureWrap, Topology};
pub use mesh::{Mesh, Primitive, Shape};
pub use placed::{Assembly, LastVersion, ModelFile, Override, Part, Pins, Renames, Seat, follow_nodes};
pub(crate) use placed::{link_materials, material_files, pin_fields};
pub use solids::Solid;

use std::collections::HashMap;
use std::sync::Arc;

use crate::{AssetPath, Camera, Data, Files, Light, Pose, Problem, Text};

/// Materials that have been imported already, by name.
pub(crate) type KeptMaterials = HashMap<String, Arc<Material>>;

/// The default scene of a `.glb`, `.gltf`, `.obj` or `.fbx`.
pub(crate) struct Model {
    pub(crate) path: AssetPath,
    /// Depth first, so a node's descendants follow it without a gap.
    pub(crate) nodes: Vec<Node>,
    pub(crate) clips: Vec<clips::ModelClip>,
    /// The same as its manifest's, if both have one.
    pub(crate) stamp: Option<Text>,
}

#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) id: Option<Text>,
    pub(crate) name: Text,
    pub(crate) parent: Option<usize>,
    pub(crate) pose: Pose,
    pub(crate) visible: bool,
    pub(crate) shape: Option<Shape>,
    pub(crate) light: Option<Light>,
    pub(crate) camera: Option<Camera>,
    pub(crate) extras: Data,
}

/// The joints of a shape's skin, to change.
pub(crate) fn joints_of(shape: &mut Option<Shape>) -> impl Iterator<Item = &mut Joint> {
    let skin = shape.as_mut().and_then(|shape| shape.deformation.as_mut()).filter(|it| !it.joints.is_empty());
    skin.into_iter().flat_map(|skin| &mut Arc::make_mut(skin).joints)
}

impl Model {
    /// Whether a file's name is that of a model.
    pub(crate) fn is_one(path: &AssetPath) -> bool {
        path.ends_with(".glb") || path.ends_with(".gltf") || Conversion::is_needed(path)
    }

    /// The path of the model that a manifest names, if there is such a file.
    pub(crate) fn find(files: &Files, manifest: &AssetPath, name: &str) -> Imported<AssetPath> {
        let path = manifest.sibling(name).map_err(|cause| Problem::error("bad-path", cause))?;
        if files.contains(&path) {
            return Ok(path);
        }
        let problem = Problem::error("missing-file", format!("there is no model \"{path}\""));
        Err(Box::new(problem.with_hint(files.suggest(&path))))
    }

    /// Broken structure or geometry refuses the whole file. A broken image only warns.
    pub(crate) fn load(files: &Files, path: &AssetPath, problems: &mut Vec<Problem>) -> Option<Self> {
        Self::load_keeping(files, path, None, problems)
    }

    /// The same, but any of its materials that has the name of a `kept` one is that one.
    pub(crate) fn load_keeping(
        files: &Files,
        path: &AssetPath,
        kept: Option<&KeptMaterials>,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let model = document::Document::open(files, path).and_then(|mut document| {
            document.kept_materials = kept;
            let scene =
                nodes::import(&document).map(|(nodes, places)| (nodes, clips::import(&document, &places)));
            problems.append(&mut document.warnings.borrow_mut());
            scene.map(|(nodes, clips)| Self { path: path.clone(), nodes, clips, stamp: document.stamp() })
        });
        model.map_err(|problem| problems.push(problem.in_file(path))).ok()
    }
}

type Imported<T> = Result<T, Box<Problem>>;

/// The reason to refuse a file.
fn refuse(message: impl Into<String>) -> Box<Problem> {
    Box::new(Problem::error("bad-model", message))
}

/// A clone that was made without Git LFS has a few lines of text in place of each large file.
fn refuse_lfs_pointer(bytes: &[u8]) -> Imported<()> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(refuse("this is a Git LFS pointer, not the model; run `git lfs pull`"));
    }
    Ok(())
}

/// Adds the place in the file to a refusal that has none yet.
trait At {
    fn at(self, place: impl FnOnce() -> String) -> Self;
}

impl<T> At for Imported<T> {
    fn at(self, place: impl FnOnce() -> String) -> Self {
        self.map_err(|mut problem| {
            problem.path.get_or_insert_with(place);
            problem
        })
    }
}

/// Follows an index into one of the file's lists.
fn lookup<'a, T>(items: &'a [T], index: usize, list: &str) -> Imported<&'a T> {
    let count = items.len();
    items
        .get(index)
        .ok_or_else(|| refuse(format!("{list}[{index}] is out of range: the file has {count} {list}")))
}

/// The value of an enum in the file, unless it is one that glTF does not define.
fn valid<T: Copy>(value: &gltf::json::validation::Checked<T>) -> Option<T> {
    match value {
        gltf::json::validation::Checked::Valid(value) => Some(*value),
        gltf::json::validation::Checked::Invalid => None,
    }
}
