//! Reads a map's file. It is lenient, as the files are: numbers may be strings, and any key may be there.

use std::collections::BTreeMap;
use std::fmt;

use glam::IVec3;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::grid::MAX_SIDE;
use super::map::{FILE_VERSION, SIDES, TURNS};
use super::{Block, BlockMap, BlockName, Turn};
use crate::json::syntax_problem;
use crate::problem::excerpt;
use crate::text::line_at;
use crate::{AssetPath, Data, Files, Problem, Text};

/// Finding a line reads the file up to there, so a flood of problems goes without.
const MAX_LINE_SEARCHES: usize = 40;

/// Whether some JSON means to be a map, and not a manifest.
pub fn is_block_map(text: &str) -> bool {
    serde_json::from_str(text).is_ok_and(|it: Entries| {
        it.get("entities").is_none() && it.get("data").or(it.get("fileVersion")).is_some()
    })
}

impl BlockMap {
    /// Reads what it can, and lists the rest in `problems`.
    pub fn read(files: &Files, path: &AssetPath, problems: &mut Vec<Problem>) -> Option<Self> {
        let text = files.read_text(path).map_err(|problem| problems.push(*problem)).ok()?;
        let mut reading = Reading { text: &text, map: Self::default(), flaws: BTreeMap::new() };
        let read = reading.read();
        let mut flaws = Vec::from_iter(reading.flaws.into_values().chain(read.clone().err().map(|it| *it)));
        flaws.sort_by_key(|flaw| flaw.json.as_ptr());
        problems.extend(
            flaws
                .into_iter()
                .enumerate()
                .map(|(index, flaw)| flaw.placed(&text, index).in_file(files.name_of(path))),
        );
        read.ok().map(|()| reading.map)
    }
}

/// What is wrong with the top of a map's file, if that keeps it from being read.
pub(super) fn refusal(text: &str) -> Option<Problem> {
    split(text).err().map(|flaw| flaw.placed(text, 0))
}

/// A problem, with the part of the file where it was first met.
#[derive(Clone)]
struct Flaw<'a> {
    problem: Problem,
    json: &'a str,
    /// How often it was met after that.
    repeats: usize,
}

impl<'a> Flaw<'a> {
    fn new(problem: Problem, json: &'a str) -> Box<Self> {
        Box::new(Self { problem, json, repeats: 0 })
    }

    fn placed(self, text: &str, index: usize) -> Problem {
        let Self { mut problem, json, repeats } = self;
        problem.message.extend((repeats > 0).then(|| format!(" (and {repeats} more like it)")));
        if problem.line.is_some() || index >= MAX_LINE_SEARCHES {
            return problem;
        }
        problem.at_line(line_at(text, json.as_ptr().addr() - text.as_ptr().addr()), text)
    }
}

struct Reading<'a> {
    text: &'a str,
    map: BlockMap,
    /// One for each code and block name, or key.
    flaws: BTreeMap<(&'static str, Text), Flaw<'a>>,
}

/// A cell with nothing odd about it, which is quick to read.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainCell {
    x: i32,
    y: i32,
    z: i32,
    #[serde(default)]
    rx: i64,
    #[serde(default)]
    ry: i64,
    #[serde(default)]
    rz: i64,
}

impl<'a> Reading<'a> {
    fn read(&mut self) -> Result<(), Box<Flaw<'a>>> {
        let (root, data) = split(self.text)?;
        let kept =
            |(key, json): &(Text, &str)| (key.clone(), if &**key == "data" { "" } else { json }.into());
        self.map.keys = root.0.iter().map(kept).collect();
        let stated = SIDES.map(|side| self.side(side, root.get(side)?));
        let limit = IVec3::from(stated.map(|side| side.unwrap_or(MAX_SIDE)));
        for (text, list) in data.0 {
            let name = BlockName::new(text);
            let refuse =
                |problem: Problem| Flaw::new(problem.at_path(format!("data.{}", excerpt(&name.text))), list);
            let kind =
                self.map.kind_of(&name.text).map_err(|cause| refuse(Problem::error("limit", cause)))?;
            let cells: Vec<&RawValue> = serde_json::from_str(list).unwrap_or_default();
            for (index, json) in cells.into_iter().enumerate() {
                if let Err((code, describe)) = self.place(json.get(), kind, limit) {
                    self.note((code, name.text.clone()), json.get(), || {
                        let (flaw, hint) = describe();
                        name.warning(code, &flaw, hint)
                            .at_path(format!("data.{}[{index}]", excerpt(&name.text)))
                    });
                }
            }
        }
        let covering = self.map.grid.blocks().fold(IVec3::ZERO, |size, (cell, _)| size.max(cell + 1));
        self.map.size = IVec3::from([0, 1, 2].map(|axis| stated[axis].unwrap_or(covering[axis])));
        Ok(())
    }

    fn side(&mut self, key: &'static str, json: &'a str) -> Option<i32> {
        let side = whole_number(json).filter(|side| (0..=MAX_SIDE.into()).contains(side));
        if side.is_none() {
            let message = format!(
                "the {key} must be a whole number up to {MAX_SIDE}, and {} is ignored",
                excerpt(json)
            );
            let hint = "write how many cells the map has along that side".to_owned();
            self.note(("bad-map-size", key.into()), json, || {
                Problem::warning("bad-map-size", message).at_path(key).with_hint(hint)
            });
        }
        side.map(|side| side as i32)
    }

    fn place(&mut self, json: &'a str, kind: u16, limit: IVec3) -> Result<(), Misfit<'a>> {
        let Some((cell, turn, others)) = read_cell(json) else {
            self.map.strays.entry(None).or_default().push((kind, json.into()));
            let hint = "a cell looks like {\"x\": 0, \"y\": 0, \"z\": 0, \"ry\": 1}, with whole numbers";
            return Err((
                "bad-cell",
                Box::new(move || (format!("has an entry that is no cell: {}", excerpt(json)), hint)),
            ));
        };
        let misfit = |code, flaw: String, hint| -> Misfit {
            (code, Box::new(move || (format!("at {cell} {flaw}"), hint)))
        };
        if let Some((other, _)) = self.map.named(cell) {
            let flaw = format!("is left out, since \"{other}\" is in that cell");
            self.map.strays.entry(Some(cell.into())).or_default().push((kind, json.into()));
            return Err(misfit("shared-cell", flaw, "a cell holds one block: move or delete one of the two"));
        }
        if let Err(cause) = self.map.grid.insert(cell, Block { kind, turn }) {
            self.map.strays.entry(None).or_default().push((kind, json.into()));
            return Err(misfit("limit", format!("is not in play: {cause}"), "move it or delete it"));
        }
        if !others.is_empty() {
            self.map.cell_keys.insert(cell.into(), others.into());
        }
        if cell.min_element() < 0 || cell.cmpge(limit).any() {
            let hint = "cells count from 0: move it, or raise the map's width, height or depth";
            return Err(misfit("outside-map", "is outside the map's stated size".to_owned(), hint));
        }
        Ok(())
    }

    fn note(&mut self, key: (&'static str, Text), json: &'a str, describe: impl FnOnce() -> Problem) {
        self.flaws
            .entry(key)
            .and_modify(|flaw| flaw.repeats += 1)
            .or_insert_with(|| *Flaw::new(describe(), json));
    }
}

/// A code, and the way to a message's end and a hint, which only the first of many needs.
type Misfit<'a> = (&'static str, Box<dyn FnOnce() -> (String, &'static str) + 'a>);

/// The file's keys, and those of its `data`.
fn split(text: &str) -> Result<(Entries<'_>, Entries<'_>), Box<Flaw<'_>>> {
    let not_a_map = |json| {
        let problem = Problem::error(
            "bad-map",
            "a block map must be an object, whose \"data\" has the cells of each block name",
        );
        Flaw::new(problem.with_hint("an empty one is {\"fileVersion\": 1, \"data\": {}}".to_owned()), json)
    };
    let root: Entries = serde_json::from_str(text).map_err(|error| {
        if error.is_data() { not_a_map(text) } else { Flaw::new(syntax_problem(&error, text), text) }
    })?;
    if let Some(json) =
        root.get("fileVersion").filter(|json| whole_number(json).is_none_or(|it| it > FILE_VERSION))
    {
        let message = format!(
            "this map has the fileVersion {}, and this player reads up to {FILE_VERSION}",
            excerpt(json)
        );
        return Err(Flaw::new(
            Problem::error("unknown-version", message).with_hint("update Moonlet".to_owned()),
            json,
        ));
    }
    let data = root.get("data").ok_or_else(|| not_a_map(text))?;
    let data: Entries = serde_json::from_str(data).map_err(|_| not_a_map(data))?;
    if let Some((name, json)) = data.0.iter().find(|(_, json)| !json.starts_with('[')) {
        let problem = Problem::error(
            "wrong-type",
            format!("the block \"{}\" must have a list of cells", excerpt(name)),
        );
        let problem = problem.with_hint("write it as [{\"x\": 0, \"y\": 0, \"z\": 0}]".to_owned());
        return Err(Flaw::new(problem.at_path(format!("data.{}", excerpt(name))), json));
    }
    Ok((root, data))
}

/// Also gives the keys that we do not know.
fn read_cell(json: &str) -> Option<(IVec3, Turn, String)> {
    if let Ok(PlainCell { x, y, z, rx, ry, rz }) = serde_json::from_str(json) {
        return Some((IVec3::new(x, y, z), Turn::new([rx, ry, rz]), String::new()));
    }
    let (entries, axes): (Entries, _) = (serde_json::from_str(json).ok()?, ["x", "y", "z"]);
    let [x, y, z] = axes.map(|key| i32::try_from(whole_number(entries.get(key)?)?).ok());
    let [rx, ry, rz] =
        TURNS.map(|key| entries.get(key).filter(|json| *json != "null").map_or(Some(0), whole_number));
    let others = entries.0.iter().filter(|(key, _)| !axes.contains(&&**key) && !TURNS.contains(&&**key));
    let others = others.map(|(key, json)| format!(",{}:{json}", Data::Text(key.clone())));
    Some((IVec3::new(x?, y?, z?), Turn::new([rx?, ry?, rz?]), others.collect()))
}

fn whole_number(json: &str) -> Option<i64> {
    json.trim_matches(['"', ' ']).parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as i64)
}

/// An object's keys in their order, each with its JSON.
struct Entries<'a>(Vec<(Text, &'a str)>);

impl<'a> Entries<'a> {
    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().rfind(|(own, _)| **own == *key).map(|(_, json)| *json)
    }
}

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Entries(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut input: A) -> Result<Self, A::Error> {
        while let Some((key, json)) = input.next_entry::<Text, &RawValue>()? {
            self.0.push((key, json.get()));
        }
        Ok(self)
    }
}
