//! A map with all that its file held, and the way back to a file.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::IVec3;

use super::{Block, Grid, Turn};
use crate::{Data, Problem, Text};

pub(super) const FILE_VERSION: i64 = 1;
pub(super) const SIDES: [&str; 3] = ["width", "height", "depth"];
pub(super) const TURNS: [&str; 3] = ["rx", "ry", "rz"];
const MAX_KINDS: usize = 4096;
const MAX_NAME_BYTES: usize = 256;
const MAX_KEYS: usize = 1024;
/// Scripts cannot grow the keys beyond this, all together.
const MAX_KEY_BYTES: usize = 1 << 20;

/// A grid of named blocks.
#[derive(Clone)]
pub struct BlockMap {
    pub(super) grid: Grid,
    /// By [`Block::kind`].
    pub(super) names: Vec<Text>,
    pub(super) kinds: BTreeMap<Text, u16>,
    pub(super) size: IVec3,
    /// In the file's order, each with its JSON as it was written. `data` only keeps its place.
    pub(super) keys: Vec<(Text, Text)>,
    /// The JSON of the keys that we do not know, each after a comma.
    pub(super) cell_keys: BTreeMap<[i32; 3], Text>,
    /// The entries that are not in play, each with its kind and its JSON. One that lost its cell is under that.
    pub(super) strays: BTreeMap<Option<[i32; 3]>, Vec<(u16, Text)>>,
}

impl Default for BlockMap {
    fn default() -> Self {
        let sides = SIDES.map(|side| (side, "0".to_owned()));
        let keys = [("fileVersion", FILE_VERSION.to_string())]
            .into_iter()
            .chain(sides)
            .chain([("data", String::new())]);
        let keys = keys.map(|(key, json)| (key.into(), json.into())).collect();
        let (grid, names, kinds, size, cell_keys, strays) = Default::default();
        Self { grid, names, kinds, size, keys, cell_keys, strays }
    }
}

impl BlockMap {
    /// Its cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every name that it has held, by [`Block::kind`].
    pub fn names(&self) -> &[Text] {
        &self.names
    }

    /// Whether a name is among those.
    pub fn has_held(&self, name: &str) -> bool {
        self.kinds.contains_key(name)
    }

    /// The name and the turn of the block in a cell.
    pub fn named(&self, cell: IVec3) -> Option<(&Text, Turn)> {
        self.grid.get(cell).map(|block| (&self.names[usize::from(block.kind)], block.turn))
    }

    /// As its file states it, and grown by what was set beyond that.
    pub fn size(&self) -> IVec3 {
        self.size
    }

    /// Puts a block in a cell, in place of any other.
    pub fn set(&mut self, cell: IVec3, name: &str, turn: Turn) -> Result<(), Box<Problem>> {
        // A name that is refused for want of room must not stay behind.
        let kind = self.grid.check_room(cell).and_then(|()| self.kind_of(name));
        let placed = kind.and_then(|kind| Ok((kind, self.grid.insert(cell, Block { kind, turn })?)));
        let (kind, former) = placed.map_err(|cause| Problem::error("limit", cause))?;
        if former.is_some_and(|former| former.kind != kind) {
            self.strays.remove(&Some(cell.into()));
            self.cell_keys.remove(&cell.to_array());
        }
        for axis in (0..3).filter(|&axis| cell[axis] >= self.size[axis]).collect::<Vec<_>>() {
            self.size[axis] = cell[axis] + 1;
            self.write_key(SIDES[axis], Some(self.size[axis].to_string().into()));
        }
        Ok(())
    }

    /// Empties a cell.
    pub fn clear(&mut self, cell: IVec3) {
        self.cell_keys.remove(&cell.to_array());
        self.strays.remove(&Some(cell.into()));
        self.grid.remove(cell);
    }

    /// All at the top of its file but `data`.
    pub fn keys(&self) -> Data {
        let own = self.keys.iter().filter(|(key, _)| &**key != "data");
        Data::record(own.map(|(key, json)| (key.clone(), serde_json::from_str(json).unwrap_or_default())))
    }

    /// Sets a key of the game's, or with nil removes it.
    pub fn set_key(&mut self, key: &str, value: &Data) -> Result<(), Box<Problem>> {
        let json = value.to_string();
        if SIDES.contains(&key) || ["data", "fileVersion"].contains(&key) {
            return Err(Box::new(Problem::error(
                "bad-argument",
                format!("the key \"{key}\" follows the blocks, and cannot be set"),
            )));
        }
        let others = self.keys.iter().filter(|it| *it.0 != *key).map(|(key, json)| key.len() + json.len());
        if !value.is_nil()
            && (others.clone().count() >= MAX_KEYS
                || others.sum::<usize>() + key.len() + json.len() > MAX_KEY_BYTES)
        {
            let message = format!("a map can have {MAX_KEYS} keys, of {} MiB in all", MAX_KEY_BYTES >> 20);
            return Err(Box::new(Problem::error("limit", message)));
        }
        self.write_key(key, (!value.is_nil()).then(|| json.into()));
        Ok(())
    }

    /// Takes on all but the cells of what changed between two versions of its file. Gives the cells that did.
    pub fn follow_file(&mut self, before: &Self, after: &Self) -> Vec<IVec3> {
        let json_in = |map: &Self, key: &str| map.keys.iter().find(|it| *it.0 == *key).map(|it| it.1.clone());
        for (key, _) in before.keys.iter().chain(&after.keys) {
            if json_in(before, key) != json_in(after, key) {
                self.write_key(key, json_in(after, key));
            }
        }
        self.size = IVec3::select(before.size.cmpeq(after.size), self.size, after.size);
        self.cell_keys.clone_from(&after.cell_keys);
        let mut adopt = |(kind, json): &(u16, Text)| {
            Some((self.kind_of(&after.names[usize::from(*kind)]).ok()?, json.clone()))
        };
        self.strays = after
            .strays
            .iter()
            .map(|(cell, own)| (*cell, own.iter().filter_map(&mut adopt).collect()))
            .collect();
        let added = after.grid.blocks().filter(|(cell, _)| before.grid.get(*cell).is_none());
        let cells = before.grid.blocks().chain(added).map(|(cell, _)| cell);
        cells
            .filter(|&cell| before.named(cell) != after.named(cell) && self.named(cell) != after.named(cell))
            .collect()
    }

    /// Its file: a line for each key, and one for each name.
    pub fn to_text(&self) -> String {
        let line = |(key, json): &(Text, Text)| match &**key {
            "data" => format!(" \"data\": {{\n{}\n }}", self.data_lines().join(",\n")),
            _ => format!(" {}: {json}", Data::Text(key.clone())),
        };
        format!("{{\n{}\n}}\n", Vec::from_iter(self.keys.iter().map(line)).join(",\n"))
    }

    fn data_lines(&self) -> Vec<String> {
        let mut blocks = Vec::from_iter(self.grid.blocks().map(|(cell, block)| (cell.to_array(), block)));
        blocks.sort_unstable_by_key(|(cell, _)| *cell);
        let mut lists = vec![String::new(); self.names.len()];
        // Writing to a string cannot fail.
        for (cell @ [x, y, z], Block { kind, turn }) in blocks {
            let list = &mut lists[usize::from(kind)];
            let _ = write!(list, ",{{\"x\":{x},\"y\":{y},\"z\":{z}");
            for (key, quarters) in TURNS.into_iter().zip(turn.quarters()).filter(|(_, it)| *it != 0) {
                let _ = write!(list, ",\"{key}\":{quarters}");
            }
            list.extend([self.cell_keys.get(&cell).map_or("", |json| json), "}"]);
        }
        self.strays.values().flatten().for_each(|(kind, json)| lists[usize::from(*kind)].extend([",", json]));
        let line = |(name, list): (&Text, String)| {
            Some(format!("  {}: [{}]", Data::Text(name.clone()), list.strip_prefix(',')?))
        };
        self.names.iter().zip(lists).filter_map(line).collect()
    }

    pub(super) fn kind_of(&mut self, name: &str) -> Result<u16, String> {
        if let Some(&kind) = self.kinds.get(name) {
            return Ok(kind);
        }
        if self.names.len() >= MAX_KINDS || name.len() > MAX_NAME_BYTES {
            return Err(format!(
                "a map can use {MAX_KINDS} block names of at most {MAX_NAME_BYTES} bytes each"
            ));
        }
        self.kinds.insert(name.into(), self.names.len() as u16);
        self.names.push(name.into());
        Ok(self.names.len() as u16 - 1)
    }

    fn write_key(&mut self, key: &str, json: Option<Text>) {
        match (self.keys.iter_mut().find(|it| *it.0 == *key), json) {
            (Some(entry), Some(json)) => entry.1 = json,
            (None, Some(json)) => self.keys.push((key.into(), json)),
            (_, None) => self.keys.retain(|it| *it.0 != *key),
        }
    }
}
