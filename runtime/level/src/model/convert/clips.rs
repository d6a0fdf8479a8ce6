//! Bakes each take's curves, layers and pivots into linear keys.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::DVec4;
use serde_json::{Value, json};
use ufbx::{AnimStack, BakeOpts, BakedVec3, Scene};

use super::fbx::{allocator, cause};
use super::glb::Glb;
use super::meshes::morphs_of;
use super::nodes::index_of;
use super::progress::{BAKED, PARSED, Progress};
use super::{Imported, refuse, rotation, vector};

/// What baking holds for a key, and what it takes for each of the scene's elements before it has any.
const KEY_BYTES: usize = 96;
const ELEMENT_BYTES: usize = 16;
/// Exporters' rounding moves a value by less.
const STILL: f64 = 1e-5;

type Keys = Vec<(f64, DVec4)>;
/// A node's index in the glb, and what is animated of it.
type Target = (u32, &'static str);

struct Track {
    times: Vec<[f32; 1]>,
    /// All the numbers of the first key, and then those of the next.
    values: Vec<f32>,
    leaves_rest: bool,
}

/// Where the first take that keys a position, rotation or scale starts it. As in Blender, that is how the model
/// stands before a clip plays: the file's own values are those of whichever frame it was saved on.
pub(super) type Starts = BTreeMap<Target, DVec4>;

pub(super) fn write(scene: &Scene, glb: &mut Glb, progress: &Progress) -> Imported<Starts> {
    let (mut takes, mut starts) = (Vec::new(), Starts::new());
    for (done, stack) in scene.anim_stacks.iter().enumerate() {
        progress.step([PARSED, BAKED], done, scene.anim_stacks.len());
        takes.push((&*stack.element.name, bake(scene, stack, &mut starts, glb)?));
    }
    // Exporters key every node. One that no take moves is not animated, and so is free to be moved.
    let tracks = takes.iter().flat_map(|(_, tracks)| tracks);
    let moved = BTreeSet::from_iter(tracks.filter(|(_, track)| track.leaves_rest).map(|(target, _)| *target));
    for (name, tracks) in &takes {
        let (mut samplers, mut channels, mut inputs) = (Vec::new(), Vec::<Value>::new(), HashMap::new());
        for (&(node, path), Track { times, values, .. }) in tracks.iter().filter(|it| moved.contains(it.0)) {
            let bits = Vec::from_iter(times.iter().map(|[time]| time.to_bits()));
            let input = inputs.get(&bits).map_or_else(|| glb.floats(times), |&known| Ok(known))?;
            inputs.insert(bits, input);
            let output = match path {
                "rotation" => glb.floats::<4>(values.as_chunks().0),
                "weights" => glb.floats::<1>(values.as_chunks().0),
                _ => glb.floats::<3>(values.as_chunks().0),
            }?;
            channels.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers.push(json!({"input": input, "output": output}));
        }
        if !channels.is_empty() {
            glb.push("animations", json!({"name": name, "channels": channels, "samplers": samplers}))?;
        }
    }
    Ok(starts)
}

fn bake(
    scene: &Scene,
    stack: &AnimStack,
    starts: &mut Starts,
    glb: &mut Glb,
) -> Imported<BTreeMap<Target, Track>> {
    glb.charge(scene.elements.len(), ELEMENT_BYTES)?;
    let options = BakeOpts {
        temp_allocator: allocator(glb.bytes_left()),
        result_allocator: allocator(glb.bytes_left()),
        ..Default::default()
    };
    let baked = ufbx::bake_anim(scene, &stack.anim, options).map_err(|error| {
        refuse(format!("the clip \"{}\" cannot be read: {}", stack.element.name, cause(&error)))
    })?;
    let has_span = stack.time_begin < stack.time_end;
    let span =
        if has_span { [stack.time_begin, stack.time_end] } else { [baked.key_time_min, baked.key_time_max] };
    let vectors = |keys: &[BakedVec3], scale: f64| {
        Keys::from_iter(keys.iter().map(|key| (key.time, vector(key.value).extend(0.0) * scale)))
    };

    let mut tracks = BTreeMap::new();
    for keyed in &baked.nodes {
        let Some(index) = scene.nodes.get(keyed.typed_id as usize).and_then(|it| index_of(it)) else {
            continue;
        };
        let turns = Keys::from_iter(keyed.rotation_keys.iter().map(|key| (key.time, rotation(key.value))));
        for (path, width, keys) in [
            ("translation", 3, vectors(&keyed.translation_keys, 1.0)),
            ("rotation", 4, turns),
            ("scale", 3, vectors(&keyed.scale_keys, 1.0)),
        ] {
            let Some(first) = sample(&keys, span[0]) else { continue };
            let rest = *starts.entry((index, path)).or_insert(first);
            // A quaternion and its negative are the same turn.
            let rest = if width == 4 && first.dot(rest) < 0.0 { -rest } else { rest };
            tracks.insert((index, path), track(&[(&keys, rest)], width, span, glb)?);
        }
    }

    let percents = baked.elements.iter().filter_map(|element| {
        let keyed = element.props.iter().find(|prop| prop.name == "DeformPercent")?;
        Some((element.element_id, vectors(&keyed.keys, 0.01)))
    });
    let (weights, unkeyed) = (HashMap::<u32, Keys>::from_iter(percents), Keys::new());
    for node in scene.nodes.iter().filter(|_| !weights.is_empty()) {
        let Some((index, mesh)) = index_of(node).zip(node.mesh.as_deref()) else { continue };
        let curves = Vec::from_iter(morphs_of(mesh).map(|morph| {
            (weights.get(&morph.element.element_id).unwrap_or(&unkeyed), DVec4::X * morph.weight)
        }));
        glb.charge(curves.len(), ELEMENT_BYTES)?;
        if mesh.num_triangles > 0 && curves.iter().any(|(keys, _)| !keys.is_empty()) {
            tracks.insert((index, "weights"), track(&curves, 1, span, glb)?);
        }
    }
    Ok(tracks)
}

/// Joins curves of `width` numbers, each with its value at rest, into a track that runs from 0 for as long as `span`.
fn track(curves: &[(&Keys, DVec4)], width: usize, [start, end]: [f64; 2], glb: &mut Glb) -> Imported<Track> {
    glb.charge(curves.iter().map(|(keys, _)| keys.len()).sum(), KEY_BYTES)?;
    let keyed = curves.iter().flat_map(|(keys, _)| keys.iter().map(|(time, _)| *time));
    let mut times =
        Vec::from_iter(keyed.filter(|time| (start..end).contains(time)).chain([start, end.max(start)]));
    times.sort_by(f64::total_cmp);
    times.dedup_by_key(|time| (*time - start) as f32);
    glb.charge(times.len().saturating_mul(curves.len()), width * size_of::<f32>())?;
    let (mut values, mut leaves_rest) = (Vec::new(), false);
    for &time in &times {
        for &(keys, rest) in curves {
            let value = sample(keys, time).unwrap_or(rest);
            leaves_rest |= !value.abs_diff_eq(rest, STILL * rest.length().max(1.0));
            values.extend(&value.as_vec4().to_array()[..width]);
        }
    }
    Ok(Track { times: times.iter().map(|time| [(time - start) as f32]).collect(), values, leaves_rest })
}

fn sample(keys: &Keys, time: f64) -> Option<DVec4> {
    let next = keys.partition_point(|(own, _)| *own <= time);
    let (before, from) = *keys.get(next.saturating_sub(1))?;
    let later = keys.get(next).filter(|(after, _)| *after > before);
    Some(later.map_or(from, |&(after, to)| from.lerp(to, (time - before) / (after - before))))
}
