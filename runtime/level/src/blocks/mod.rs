//! Block maps: a grid of named blocks, and the palettes that give those names their models.

mod advice;
mod babylon;
mod grid;
mod kind;
mod map;
mod merge;
mod name;
mod palette;
mod playground;
mod reading;
mod stand_in;
mod tree;

pub use self::grid::{Block, CHUNK_SIZE, Chunk, ChunkId, Grid, Turn, cell_at, center_of};
pub use self::kind::{BlockKind, BlockSolid};
pub use self::map::BlockMap;
pub use self::merge::MergedChunk;
pub use self::name::{BlockCollider, BlockName, Softness};
pub use self::palette::{Palette, PaletteFile};
pub(crate) use self::playground::manifest_around;
pub use self::reading::is_block_map;
