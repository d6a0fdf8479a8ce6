//! Parses a file with `ufbx`, into metres with +Y up.

use ufbx::{AllocatorOpts, CoordinateAxes, ErrorType, FileFormat, LoadOpts, SceneRoot, SpaceConversion};

use super::glb::memory_limit;
use super::progress::{PARSED, Progress};
use super::{Imported, refuse};
use crate::MAX_HIERARCHY_DEPTH;

const BINARY_HEADER: &[u8] = b"Kaydara FBX Binary";
/// A file names its exporter within this many bytes.
const HEAD_BYTES: usize = 4096;

pub(super) fn read(source: &[u8], progress: &Progress) -> Imported<SceneRoot> {
    // `ufbx` reads no further than it must, and takes the end of a text for the end of the model.
    if source.starts_with(BINARY_HEADER) {
        check_binary(source)?;
    } else {
        check_text(source)?;
    }
    parse(source, None, progress)
}

fn fbx_options<'a>(source: &[u8]) -> LoadOpts<'a> {
    // Blender puts its unit into the roots' scale, and other tools into the vertices. Undoing each where
    // it was done leaves nodes with the scale that their artist saw.
    let is_blenders = holds(&source[..source.len().min(HEAD_BYTES)], b"Blender (stable FBX IO)");
    LoadOpts {
        file_format: FileFormat::Fbx,
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_camera_axes: CoordinateAxes::right_handed_y_up(),
        target_light_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        handedness_conversion_axis: ufbx::MirrorAxis::X,
        space_conversion: if is_blenders {
            SpaceConversion::AdjustTransforms
        } else {
            SpaceConversion::ModifyGeometry
        },
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        // A name that is one of the format's own words, as "Geometry" is, makes `ufbx` miss that word in the file.
        geometry_transform_helper_name: "GeometryHelper".into(),
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        scale_helper_name: "ScaleHelper".into(),
        use_blender_pbr_material: true,
        clean_skin_weights: true,
        ..Default::default()
    }
}

/// As in Blender, an object is a node and a group is none.
fn obj_options(library: &str) -> LoadOpts<'_> {
    LoadOpts {
        file_format: FileFormat::Obj,
        obj_merge_groups: true,
        obj_mtl_data: library.as_bytes().into(),
        ..Default::default()
    }
}

/// With the text of an MTL `library`, the source is an OBJ. `ufbx` opens no file itself.
pub(super) fn parse(source: &[u8], library: Option<&str>, progress: &Progress) -> Imported<SceneRoot> {
    let limit = memory_limit(source.len());
    let report = |state: &ufbx::Progress| {
        progress.step([0.0, PARSED], state.bytes_read as usize, source.len());
        ufbx::ProgressResult::Continue
    };
    let load = |ignore_geometry| {
        let options = LoadOpts {
            temp_allocator: allocator(limit),
            result_allocator: allocator(limit),
            node_depth_limit: MAX_HIERARCHY_DEPTH as u32,
            ignore_geometry,
            index_error_handling: ufbx::IndexErrorHandling::NoIndex,
            generate_missing_normals: true,
            progress_cb: ufbx::ProgressCb::Ref(&report),
            ..library.map_or_else(|| fbx_options(source), obj_options)
        };
        ufbx::load_memory(source, options).map_err(|error| (error.type_, cause(&error)))
    };
    // `ufbx` seldom says what is wrong, but trying without the meshes tells whether it is in those.
    load(false).map_err(|(kind, cause)| {
        let is_of_mesh = kind == ErrorType::Unknown && load(true).is_ok();
        refuse(if is_of_mesh {
            "one of its meshes is malformed, as by an index that is out of range"
        } else {
            &cause
        })
    })
}

pub(super) fn allocator(memory_limit: usize) -> AllocatorOpts {
    // Zero would mean no limit.
    AllocatorOpts { memory_limit: memory_limit.max(1), ..Default::default() }
}

pub(super) fn cause(error: &ufbx::Error) -> String {
    match error.type_ {
        ErrorType::TruncatedFile | ErrorType::Io => "the file is truncated".to_owned(),
        ErrorType::MemoryLimit | ErrorType::AllocationLimit | ErrorType::OutOfMemory => {
            "it is damaged, or takes over the limit of memory for a model of its size".to_owned()
        }
        ErrorType::NodeDepthLimit => {
            format!("nodes are nested deeper than the limit of {MAX_HIERARCHY_DEPTH}")
        }
        _ => format!("the file is damaged or truncated ({})", error.description.to_lowercase()),
    }
}

/// Each record at the top begins with the offset of the next, and an offset of zero ends them.
fn check_binary(bytes: &[u8]) -> Imported<()> {
    const FIRST_RECORD: usize = 27;
    const FIRST_WIDE_VERSION: u64 = 7500;
    let is_big_endian = bytes.get(22) == Some(&1);
    let number = |start: usize, size: usize| {
        let digits = bytes.get(start..).and_then(|rest| rest.get(..size));
        let digits =
            digits.ok_or_else(|| refuse("the file is truncated or damaged: a record ends after it"))?;
        let add = |sum: u64, &digit: &u8| sum << 8 | u64::from(digit);
        Imported::Ok(if is_big_endian { digits.iter().fold(0, add) } else { digits.iter().rfold(0, add) })
    };
    let size = if number(FIRST_RECORD - 4, 4)? < FIRST_WIDE_VERSION { 4 } else { 8 };
    let mut record = FIRST_RECORD;
    loop {
        match number(record, size)? as usize {
            0 => return Ok(()),
            next if next > record => record = next,
            _ => return Err(refuse("the file is damaged: a record ends before it begins")),
        }
    }
}

fn check_text(text: &[u8]) -> Imported<()> {
    if !holds(text, b"FBXHeaderExtension") && !holds(text, b"Objects:") {
        return Err(refuse("this is not an FBX file: it is empty or truncated, or lacks an FBX header"));
    }
    let (mut depth, mut closer, mut last) = (0_i64, None, 0);
    for &byte in text {
        match (closer, byte) {
            (Some(awaited), _) if byte == awaited => closer = None,
            (None, b'"') => closer = Some(b'"'),
            (None, b';') => closer = Some(b'\n'),
            (None, b'{') => depth += 1,
            (None, b'}') => depth -= 1,
            _ => {}
        }
        if closer.is_none() && byte.is_ascii_graphic() {
            last = byte;
        }
    }
    if depth > 0 || last != b'}' || !holds(text, b"Connections:") {
        return Err(refuse("the file is truncated: it ends inside a block, or before its connections"));
    }
    Ok(())
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}
