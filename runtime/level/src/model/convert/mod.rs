//! Converts OBJ and FBX files to glbs, which the glTF importer then reads and checks like any other.

mod cache;
mod clips;
mod fbx;
mod glb;
mod listing;
mod materials;
mod meshes;
mod nodes;
mod obj;
mod progress;
mod search;
mod textures;

use serde::{Deserialize, Serialize};

use self::cache::Cache;
use self::glb::Glb;
use self::listing::Listing;
use self::materials::Materials;
use self::meshes::Meshes;
use self::progress::Progress;
use self::search::Search;
use super::{Imported, refuse, refuse_lfs_pointer};
use crate::{AssetPath, Files, Problem};

/// An OBJ or FBX file as a glb that needs no other file.
#[non_exhaustive]
pub struct Conversion {
    /// The same files always give the same bytes.
    pub glb: Vec<u8>,
    /// What is missing from it.
    pub warnings: Vec<Problem>,
    /// The MTL files and the images that went into it, of those among the files.
    pub(crate) ingredients: Vec<AssetPath>,
}

impl Conversion {
    /// Whether a file is of a format that is converted.
    pub fn is_needed(path: &AssetPath) -> bool {
        path.ends_with(".obj") || path.ends_with(".fbx")
    }

    /// From the cache, if nothing that went into it has changed.
    pub fn of(files: &Files, path: &AssetPath) -> Result<Self, Box<Problem>> {
        Self::get(files, path, true)
    }

    /// Converts the file whatever the cache holds, and replaces that.
    pub fn anew(files: &Files, path: &AssetPath) -> Result<Self, Box<Problem>> {
        Self::get(files, path, false)
    }

    fn get(files: &Files, path: &AssetPath, may_reuse: bool) -> Imported<Self> {
        let source = files.read(path)?;
        // A pack holds the conversion under the model's own name.
        if source.starts_with(b"glTF") {
            return Ok(Self { glb: source, warnings: Vec::new(), ingredients: Vec::new() });
        }
        let (cache, mut search) = (Cache::of(files, path, &source), Search::new(files, path));
        let reused = cache.as_ref().filter(|_| may_reuse).and_then(|it| it.read(&mut search));
        let name = files.name_of(path);
        let (glb, omissions) = match reused {
            Some(reused) => reused,
            None => {
                search = Search::new(files, path);
                let progress = Progress::new(&name, source.len());
                let glb = convert(&source, path, &mut search, &progress);
                let glb = glb.map_err(|problem| Box::new(problem.in_file(&name)))?;
                progress.reach(1.0);
                cache.iter().for_each(|cache| cache.write(&glb, &search));
                (glb, search.omissions)
            }
        };
        let listing = Listing::new(files);
        let warnings = omissions.into_iter().map(|it| it.into_warning(files, &listing).in_file(&name));
        Ok(Self { glb, warnings: warnings.collect(), ingredients: search.ingredients })
    }
}

fn convert(source: &[u8], path: &AssetPath, search: &mut Search, progress: &Progress) -> Imported<Vec<u8>> {
    refuse_lfs_pointer(source)?;
    let is_obj = path.ends_with(".obj");
    let scene = if is_obj { obj::read(source, search, progress) } else { fbx::read(source, progress) }?;
    let mut glb = Glb::new(source.len());
    let stem = path.file_name().rsplit_once('.').map_or("", |(stem, _)| stem);
    let starts = clips::write(&scene, &mut glb, progress)?;
    let meshes = Meshes::new(&scene, Materials::new(&scene, search), progress);
    nodes::write(&scene, is_obj.then_some(stem), &starts, meshes, &mut glb)?;
    glb.finish()
}

/// Something that a conversion had to do without.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Omission {
    Library { name: String, cause: String },
    Materials { first: String, others: usize },
    Texture { name: String },
    Image { name: String, cause: String },
}

impl Omission {
    /// Hints are not cached: they tell of files that the conversion does not depend on.
    fn into_warning(self, files: &Files, listing: &Listing) -> Problem {
        match self {
            Self::Library { name, cause } => {
                Problem::warning("missing-file", format!("the materials of \"{name}\" are left out: {cause}"))
            }
            Self::Materials { first, others } => {
                let more = if others == 0 { String::new() } else { format!(" and {others} more") };
                let message = format!("its MTL files lack the material \"{first}\"{more}");
                Problem::warning("missing-material", message)
                    .with_hint(format!("add \"newmtl {first}\" to one, or export the model again"))
            }
            Self::Texture { name } => {
                let advice = "put it beside the model, or in a textures folder there";
                let hint = listing.named(&name).next().map_or(advice.to_owned(), |path| {
                    let rename = if path.file_name() == name { "" } else { "spell it the same, and " };
                    format!("there is \"{}\"; {rename}{advice}", files.name_of(path))
                });
                Problem::warning("missing-texture", format!("the texture \"{name}\" is not found"))
                    .with_hint(hint)
            }
            Self::Image { name, cause } => Problem::warning(
                "bad-image",
                format!("the image \"{name}\" cannot be read, so it is left out: {cause}"),
            ),
        }
    }
}

fn vector(it: ufbx::Vec3) -> glam::DVec3 {
    glam::DVec3::new(it.x, it.y, it.z)
}

fn rotation(it: ufbx::Quat) -> glam::DVec4 {
    glam::DVec4::new(it.x, it.y, it.z, it.w)
}
