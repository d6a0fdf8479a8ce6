//! The cells of a map. Only those that hold a block take memory.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::sync::{Arc, LazyLock};

use glam::{EulerRot, IVec3, Mat3, Quat, Vec3};

/// Cells along each axis of a chunk. Maps are wide and low, and a chunk must be quick to make again.
pub const CHUNK_SIZE: IVec3 = IVec3::new(16, 4, 16);
/// No cell is this far from the first. There an `f32` is good to a millimetre.
pub(super) const MAX_SIDE: i32 = 16_384;
const MAX_BLOCKS: usize = 4_000_000;
const MAX_CHUNKS: usize = 100_000;

/// The middle of a cell in the space of its map's entity. The map's own frame is left-handed.
pub fn center_of(cell: IVec3) -> Vec3 {
    (cell.as_vec3() + 0.5) * Vec3::new(1.0, 1.0, -1.0)
}

/// The cell around a point in that space.
pub fn cell_at(point: Vec3) -> IVec3 {
    point.with_z(-point.z).floor().clamp(Vec3::splat(-1e9), Vec3::splat(1e9)).as_ivec3()
}

/// One of the 64 ways to write a block's rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(u8);

impl Turn {
    /// From `rx`, `ry` and `rz`.
    pub fn new(quarters: [i64; 3]) -> Self {
        let [x, y, z] = quarters.map(|it| it.rem_euclid(4) as u8);
        Self(x | y << 2 | z << 4)
    }

    /// `rx`, `ry` and `rz`.
    pub fn quarters(self) -> [u8; 3] {
        [0, 2, 4].map(|shift| self.0 >> shift & 3)
    }

    /// Roll, then pitch, then yaw. Mirroring Z reverses the turns about X and Y.
    pub fn rotation(self) -> Quat {
        let [x, y, z] = self.quarters().map(|it| f32::from(it) * FRAC_PI_2);
        Quat::from_euler(EulerRot::YXZ, -y, -x, z)
    }

    /// The same, exactly.
    pub fn matrix(self) -> Mat3 {
        static ALL: LazyLock<[Mat3; 64]> = LazyLock::new(|| {
            let rounded = |axes: Mat3| Mat3::from_cols_array(&axes.to_cols_array().map(f32::round));
            std::array::from_fn(|bits| rounded(Mat3::from_quat(Turn(bits as u8).rotation())))
        });
        ALL[usize::from(self.0)]
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// The index of its name in its map.
    pub kind: u16,
    /// How it is turned.
    pub turn: Turn,
}

/// Which chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChunkId([i32; 3]);

impl ChunkId {
    /// The one that holds a cell.
    pub fn of(cell: IVec3) -> Self {
        Self(cell.div_euclid(CHUNK_SIZE).into())
    }

    /// Its lowest cell.
    pub fn first_cell(self) -> IVec3 {
        IVec3::from(self.0) * CHUNK_SIZE
    }

    /// Its middle, in the space of its map's entity.
    pub fn center(self) -> Vec3 {
        center_of(self.first_cell()).midpoint(center_of(self.first_cell() + CHUNK_SIZE - 1))
    }

    /// Itself, and the six that it touches.
    pub fn neighborhood(self) -> [Self; 7] {
        [IVec3::ZERO, IVec3::X, IVec3::Y, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Y, IVec3::NEG_Z]
            .map(|step| Self((IVec3::from(self.0) + step).into()))
    }
}

/// Some blocks, sorted by their places. It is shared until it changes.
#[derive(Clone, Default, PartialEq)]
pub struct Chunk(Vec<(u16, Block)>);

/// All the blocks of a map. A copy is cheap.
#[derive(Clone, Default)]
pub struct Grid {
    chunks: BTreeMap<ChunkId, Arc<Chunk>>,
    count: usize,
}

impl Grid {
    /// The block in a cell.
    pub fn get(&self, cell: IVec3) -> Option<Block> {
        let Chunk(blocks) = &**self.chunk(ChunkId::of(cell))?;
        blocks.binary_search_by_key(&place_of(cell), |(place, _)| *place).ok().map(|index| blocks[index].1)
    }

    /// How many blocks it holds.
    pub fn count(&self) -> usize {
        self.count
    }

    /// A chunk, unless it is empty.
    pub fn chunk(&self, id: ChunkId) -> Option<&Arc<Chunk>> {
        self.chunks.get(&id)
    }

    /// Those that are not empty.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkId> {
        self.chunks.keys().copied()
    }

    /// A chunk's blocks, by X, then Y, then Z.
    pub fn blocks_in(&self, id: ChunkId) -> impl Iterator<Item = (IVec3, Block)> {
        let blocks = self.chunk(id).into_iter().flat_map(|chunk| &chunk.0);
        blocks.map(move |&(place, block)| {
            let (place, IVec3 { y, z, .. }) = (i32::from(place), CHUNK_SIZE);
            (id.first_cell() + IVec3::new(place / z / y, place / z % y, place % z), block)
        })
    }

    /// All blocks, chunk by chunk.
    pub fn blocks(&self) -> impl Iterator<Item = (IVec3, Block)> {
        self.chunks().flat_map(|id| self.blocks_in(id))
    }

    /// Gives why no block can go in a cell, if none can.
    pub(super) fn check_room(&self, cell: IVec3) -> Result<(), String> {
        if cell.min_element() <= -MAX_SIDE || cell.max_element() >= MAX_SIDE {
            return Err(format!("a map is at most {MAX_SIDE} cells along each side"));
        }
        if self.count >= MAX_BLOCKS && self.get(cell).is_none() {
            return Err(format!("a map can hold at most {MAX_BLOCKS} blocks"));
        }
        if self.chunks.len() >= MAX_CHUNKS && self.chunk(ChunkId::of(cell)).is_none() {
            return Err(format!(
                "a map's blocks can be spread over at most {MAX_CHUNKS} chunks of 16 × 4 × 16 cells"
            ));
        }
        Ok(())
    }

    /// Gives what the cell held.
    pub(super) fn insert(&mut self, cell: IVec3, block: Block) -> Result<Option<Block>, String> {
        self.check_room(cell)?;
        let Chunk(blocks) = Arc::make_mut(self.chunks.entry(ChunkId::of(cell)).or_default());
        match blocks.binary_search_by_key(&place_of(cell), |(place, _)| *place) {
            Ok(index) => Ok(Some(std::mem::replace(&mut blocks[index].1, block))),
            Err(index) => {
                blocks.insert(index, (place_of(cell), block));
                self.count += 1;
                Ok(None)
            }
        }
    }

    pub(super) fn remove(&mut self, cell: IVec3) -> Option<Block> {
        let (block, id) = (self.get(cell)?, ChunkId::of(cell));
        let Chunk(blocks) = Arc::make_mut(self.chunks.get_mut(&id)?);
        blocks.retain(|(place, _)| *place != place_of(cell));
        if blocks.is_empty() {
            self.chunks.remove(&id);
        }
        self.count -= 1;
        Some(block)
    }
}

fn place_of(cell: IVec3) -> u16 {
    let IVec3 { x, y, z } = cell.rem_euclid(CHUNK_SIZE);
    ((x * CHUNK_SIZE.y + y) * CHUNK_SIZE.z + z) as u16
}
