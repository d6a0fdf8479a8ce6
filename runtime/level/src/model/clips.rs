//! Reads a file's animations.

use std::collections::{BTreeMap, HashMap};

use gltf::json::{Accessor, Index};
use serde::Deserialize;

use super::accessor::Selection;
use super::clip::{Channel, Clip, Interpolation, Timeline, Track};
use super::document::Document;
use super::nodes::unit_rotation;
use super::{Imported, lookup, refuse};
use crate::Problem;

/// Sums and products of larger keys would not stay finite.
const MAX_VALUE: f32 = 1e12;

/// The crate's own type refuses a channel that has no node, which glTF allows.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animation {
    name: Option<String>,
    channels: Vec<AnimationChannel>,
    samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
struct AnimationChannel {
    sampler: usize,
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<usize>,
    path: String,
}

#[derive(Deserialize)]
struct Sampler {
    input: Index<Accessor>,
    output: Index<Accessor>,
    interpolation: Option<String>,
}

/// A clip whose targets have no ids yet, with their indices in the model.
pub(crate) type ModelClip = (Clip, Vec<usize>);

/// `places` has each node's index in the model. A broken clip is left out, with a warning.
pub(super) fn import(document: &Document, places: &[Option<usize>]) -> Vec<ModelClip> {
    let import = |(index, source): (usize, &Animation)| {
        let name = source.name.clone().filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("Animation_{index}"));
        let warn = |cause: Box<Problem>| {
            let message = format!("the clip \"{name}\" is left out: {}", cause.message);
            document.warn(Problem::warning("bad-clip", message).at_path(format!("animations[{index}]")));
        };
        clip(document, &name, source, places).map_err(warn).ok()
    };
    document.root.animations.iter().enumerate().filter_map(import).collect()
}

fn clip(
    document: &Document,
    name: &str,
    source: &Animation,
    places: &[Option<usize>],
) -> Imported<ModelClip> {
    let (mut timelines, mut nodes) = (Vec::<Timeline>::new(), Vec::new());
    let (mut by_accessor, mut by_times, mut by_node) = (HashMap::new(), BTreeMap::new(), HashMap::new());
    for AnimationChannel { sampler, target } in &source.channels {
        let channel = match target.path.as_str() {
            "translation" => Channel::Position,
            "rotation" => Channel::Rotation,
            "scale" => Channel::Scale,
            "weights" => Channel::MorphWeights,
            _ => continue,
        };
        let Some(&Some(node)) = target.node.map(|node| lookup(places, node, "nodes")).transpose()? else {
            continue;
        };
        let sampler = lookup(&source.samplers, *sampler, "samplers")?;
        let timeline = match by_accessor.get(&sampler.input.value()) {
            Some(&known) => known,
            None => {
                let times = times(document, sampler.input)?;
                *by_times.entry(Vec::from_iter(times.iter().map(|time| time.to_bits()))).or_insert_with(
                    || {
                        timelines.push(Timeline { times, tracks: Vec::new() });
                        timelines.len() - 1
                    },
                )
            }
        };
        by_accessor.insert(sampler.input.value(), timeline);
        let target = *by_node.entry(node).or_insert_with(|| {
            nodes.push(node);
            nodes.len() - 1
        });
        let track = track(document, sampler, (target, channel), timelines[timeline].times.len())?;
        timelines[timeline].tracks.push(track);
    }
    let duration = timelines.iter().filter_map(|timeline| timeline.times.last().copied()).fold(0.0, f32::max);
    Ok((Clip { name: name.into(), duration, targets: Vec::new(), timelines: timelines.into() }, nodes))
}

fn times(document: &Document, accessor: Index<Accessor>) -> Imported<Vec<f32>> {
    let times = document.floats::<1>(accessor, Selection::All)?.into_flattened();
    let is_usable =
        !times.is_empty() && times.is_sorted() && times.iter().all(|time| time.abs() <= MAX_VALUE);
    if is_usable { Ok(times) } else { Err(refuse(format!("the times in accessors[{accessor}] do not rise"))) }
}

fn track(
    document: &Document,
    sampler: &Sampler,
    (target, channel): (usize, Channel),
    keys: usize,
) -> Imported<Track> {
    let interpolation = match sampler.interpolation.as_deref() {
        None | Some("LINEAR") => Interpolation::Linear,
        Some("STEP") => Interpolation::Step,
        Some("CUBICSPLINE") => Interpolation::Cubic,
        Some(other) => return Err(refuse(format!("there is no interpolation \"{other}\""))),
    };
    let count = if interpolation == Interpolation::Cubic { 3 * keys } else { keys };
    let (mut values, width) = match channel {
        Channel::Rotation => (document.floats::<4>(sampler.output, Selection::All)?.into_flattened(), 4),
        Channel::MorphWeights => {
            let values = document.floats::<1>(sampler.output, Selection::All)?.into_flattened();
            let width = values.len() / count;
            (values, width)
        }
        _ => (document.floats::<3>(sampler.output, Selection::All)?.into_flattened(), 3),
    };
    if values.len() != count * width || values.iter().any(|value| value.abs() > MAX_VALUE) {
        return Err(refuse(format!(
            "accessors[{}] does not hold usable values for {keys} keys",
            sampler.output
        )));
    }
    if channel == Channel::Rotation && interpolation == Interpolation::Linear {
        values.as_chunks_mut().0.iter_mut().for_each(|parts| *parts = unit_rotation(*parts).to_array());
    }
    Ok(Track { target, channel, interpolation, width, values })
}
