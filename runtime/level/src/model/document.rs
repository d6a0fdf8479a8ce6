//! Opens a glTF file: its container, its JSON and its buffers.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json;
use serde::Deserialize;

use super::materials::MaterialSource;
use super::{At, Conversion, Imported, KeptMaterials, lookup, refuse, refuse_lfs_pointer};
use crate::{AssetPath, Data, Files, Problem, Text, text};

/// The most bytes that a file's geometry and images may take once unpacked. Every allocation is
/// charged before it is made, so a small file cannot ask for the machine's memory.
const MAX_UNPACKED_BYTES: u64 = 2 << 30;
/// What any model may take, and what each byte of its files adds to that. Real models unpack to
/// well under a hundred times their size.
const BASE_UNPACKED_BYTES: u64 = 128 << 20;
const UNPACKED_BYTES_PER_BYTE: u64 = 256;
/// Parsed, an object of two bytes takes hundreds.
const MAX_JSON_OBJECTS: usize = 5_000_000;
/// Each search for a likely file lists the whole project, so a flood of problems goes without.
const MAX_FILE_SEARCHES: usize = 10;

/// A file that requires anything else would come out wrong.
const READABLE_EXTENSIONS: [&str; 4] =
    ["EXT_mesh_gpu_instancing", "KHR_lights_punctual", "KHR_mesh_quantization", "KHR_node_visibility"];
/// These only refine the look, so a file that requires one still shows its shapes.
const COSMETIC_EXTENSIONS: [&str; 6] =
    ["EXT_materials_", "EXT_texture_", "KHR_animation_pointer", "KHR_materials_", "KHR_texture_", "KHR_xmp"];

/// The crate's own root type refuses valid files, such as one with an empty scene.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    asset: Option<Asset>,
    extensions_required: Vec<String>,
    pub(super) extensions: RootExtensions,
    pub(super) scene: Option<usize>,
    pub(super) scenes: Vec<Scene>,
    pub(super) nodes: Vec<json::Node>,
    pub(super) cameras: Vec<json::Camera>,
    pub(super) meshes: Vec<json::Mesh>,
    pub(super) skins: Vec<json::Skin>,
    pub(super) animations: Vec<super::clips::Animation>,
    pub(super) materials: Vec<MaterialSource>,
    pub(super) textures: Vec<json::Texture>,
    pub(super) samplers: Vec<json::texture::Sampler>,
    pub(super) images: Vec<json::Image>,
    pub(super) accessors: Vec<json::Accessor>,
    pub(super) buffer_views: Vec<json::buffer::View>,
    buffers: Vec<json::Buffer>,
}

#[derive(Deserialize)]
struct Asset {
    version: String,
    #[serde(default)]
    extras: Data,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub(super) nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct RootExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub(super) punctual: Lights,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Lights {
    pub(super) lights: Vec<json::extensions::scene::khr_lights_punctual::Light>,
}

pub(super) struct Document<'a> {
    files: &'a Files,
    pub(super) path: &'a AssetPath,
    pub(super) root: Root,
    pub(super) kept_materials: Option<&'a KeptMaterials>,
    binary_chunk: Option<Vec<u8>>,
    /// Read on first use.
    buffers: Vec<OnceCell<Arc<Vec<u8>>>>,
    /// Each is read once, however many buffers and images name it.
    side_files: RefCell<HashMap<AssetPath, Arc<Vec<u8>>>>,
    missing_files: Cell<usize>,
    /// The size of the model and of its side files so far.
    stored_bytes: Cell<u64>,
    unpacked_bytes: Cell<u64>,
    pub(super) warnings: RefCell<Vec<Problem>>,
}

impl<'a> Document<'a> {
    pub(super) fn open(files: &'a Files, path: &'a AssetPath) -> Imported<Self> {
        let (bytes, warnings) = if Conversion::is_needed(path) {
            Conversion::of(files, path).map(|it| (it.glb, it.warnings))?
        } else {
            (files.read(path)?, Vec::new())
        };
        refuse_lfs_pointer(&bytes)?;
        let (root, binary_chunk) = if bytes.starts_with(b"glTF") {
            let container = unpack(&bytes)?;
            (parse(&container.json)?, container.bin.map(Vec::from))
        } else if path.ends_with(".glb") && !bytes.trim_ascii_start().starts_with(b"{") {
            return Err(refuse("this is not a glb file: it is truncated, or lacks the header \"glTF\""));
        } else {
            (parse(&bytes)?, None)
        };
        Ok(Self {
            files,
            path,
            buffers: vec![OnceCell::new(); root.buffers.len()],
            root,
            kept_materials: None,
            binary_chunk,
            side_files: RefCell::default(),
            missing_files: Cell::new(0),
            stored_bytes: Cell::new(bytes.len() as u64),
            unpacked_bytes: Cell::new(0),
            warnings: RefCell::new(warnings),
        })
    }

    pub(super) fn stamp(&self) -> Option<Text> {
        self.root.asset.as_ref()?.extras.get("stamp")?.as_text().cloned()
    }

    /// Accounts for `count` items of `size` bytes that are about to be allocated.
    pub(super) fn charge(&self, count: usize, size: usize) -> Imported<()> {
        let total = (count as u64).saturating_mul(size as u64).saturating_add(self.unpacked_bytes.get());
        let limit =
            (BASE_UNPACKED_BYTES + self.stored_bytes.get() * UNPACKED_BYTES_PER_BYTE).min(MAX_UNPACKED_BYTES);
        if total > limit {
            let limit = format!("{} MiB that a model of its size may unpack to", limit >> 20);
            return Err(refuse(format!("a count of {count} takes it over the limit of {limit}")));
        }
        self.unpacked_bytes.set(total);
        Ok(())
    }

    pub(super) fn warn(&self, problem: Problem) {
        self.warnings.borrow_mut().push(problem.into_warning().in_file(self.path));
    }

    /// The bytes of a buffer view, and the stride between its elements if it has one.
    pub(super) fn view(&self, index: usize) -> Imported<(&[u8], Option<usize>)> {
        let view = lookup(&self.root.buffer_views, index, "bufferViews")?;
        let place = || format!("bufferViews[{index}]");
        let buffer = self.buffer(view.buffer.value()).at(place)?;
        let (start, length) = (view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0);
        let bytes = buffer.get(start as usize..start.saturating_add(length) as usize).ok_or_else(|| {
            let size = buffer.len();
            let range = format!("{length} bytes from offset {start}");
            refuse(format!("{range} are out of range: the buffer has {size}; it may be truncated"))
        });
        Ok((bytes.at(place)?, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    fn buffer(&self, index: usize) -> Imported<&[u8]> {
        let Some(uri) = &lookup(&self.root.buffers, index, "buffers")?.uri else {
            return self
                .binary_chunk
                .as_deref()
                .ok_or_else(|| refuse("the file has no binary chunk; it may be truncated"));
        };
        if let Some(bytes) = self.buffers[index].get() {
            return Ok(bytes);
        }
        let bytes = self.fetch(uri).at(|| format!("buffers[{index}]"))?;
        Ok(self.buffers[index].get_or_init(|| bytes))
    }

    /// The bytes behind a data URI, or of a file beside the model. Nothing is ever downloaded.
    pub(super) fn fetch(&self, uri: &str) -> Imported<Arc<Vec<u8>>> {
        if let Some(data) = uri.strip_prefix("data:") {
            return decode_data_uri(data).map(Arc::new).map_err(refuse);
        }
        let decoded = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        // Not every exporter escapes its paths.
        let as_written =
            self.path.sibling(uri).ok().filter(|path| uri != decoded && self.files.contains(path));
        self.side_file(as_written.map_or_else(|| self.path.sibling(&decoded), Ok).map_err(refuse)?)
    }

    fn side_file(&self, path: AssetPath) -> Imported<Arc<Vec<u8>>> {
        if let Some(bytes) = self.side_files.borrow().get(&path) {
            return Ok(bytes.clone());
        }
        if !self.files.contains(&path) {
            let searches = self.missing_files.replace(self.missing_files.get() + 1);
            let hint = (searches < MAX_FILE_SEARCHES).then(|| self.files.suggest(&path)).flatten();
            let problem = Problem::error("missing-file", format!("there is no file \"{path}\""));
            return Err(Box::new(problem.with_hint(hint)));
        }
        let bytes = self.files.read(&path).map_err(|mut problem| {
            problem.message = format!("cannot use \"{path}\": {}", problem.message);
            problem
        })?;
        self.stored_bytes.update(|stored| stored + bytes.len() as u64);
        self.charge(bytes.len(), 1)?;
        Ok(self.side_files.borrow_mut().entry(path).or_insert(Arc::new(bytes)).clone())
    }
}

fn unpack(bytes: &[u8]) -> Imported<gltf::Glb<'_>> {
    const HEADER_BYTES: usize = 12;
    let declared =
        bytes.get(8..HEADER_BYTES).and_then(|length| length.try_into().ok()).map(u32::from_le_bytes);
    let size = bytes.len();
    let whole = match declared.map(|length| length as usize) {
        Some(length) if (HEADER_BYTES..=size).contains(&length) => &bytes[..length],
        Some(length) => {
            return Err(refuse(format!(
                "the file is truncated or damaged: it has {size} bytes, and its header says {length}"
            )));
        }
        None => return Err(refuse("the file is truncated inside its header")),
    };
    gltf::Glb::from_slice(whole)
        .map_err(|error| refuse(format!("the glb's chunks are damaged or truncated: {error}")))
}

fn parse(bytes: &[u8]) -> Imported<Root> {
    let text = text::decode(bytes)?;
    if text.bytes().filter(|&byte| byte == b'{').count() > MAX_JSON_OBJECTS {
        return Err(refuse(format!("its JSON has more than the limit of {MAX_JSON_OBJECTS} objects")));
    }
    // Some exporters pad the JSON chunk with zeros.
    let root: Root = serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| {
        let fault = if error.is_eof() { "truncated" } else { "not valid glTF 2" };
        refuse(format!("its JSON is {fault}: {error}"))
    })?;
    match root.asset.as_ref().map(|asset| asset.version.as_str()) {
        Some(version) if version.starts_with('2') => {}
        Some(version) => return Err(refuse(format!("this is glTF {version}, and only glTF 2 can be read"))),
        None => return Err(refuse("this is not glTF: it has no \"asset\"")),
    }
    let unreadable = root.extensions_required.iter().find(|name| {
        !READABLE_EXTENSIONS.contains(&name.as_str())
            && !COSMETIC_EXTENSIONS.iter().any(|prefix| name.starts_with(prefix))
    });
    match unreadable {
        Some(name) => {
            Err(refuse(format!("the file requires {name}, which Moonlet cannot read; export it without")))
        }
        None => Ok(root),
    }
}

/// The bytes of what follows `data:`.
pub(crate) fn decode_data_uri(data: &str) -> Result<Vec<u8>, String> {
    let encoded = data.split_once(";base64,").map(|(_, encoded)| encoded.trim_end_matches('='));
    let bytes = encoded.and_then(|encoded| STANDARD_NO_PAD.decode(encoded).ok());
    bytes.ok_or_else(|| "the data URI is not valid base64".to_owned())
}
