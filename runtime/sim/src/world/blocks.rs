//! Block maps as they are played, and the entities that stand for single blocks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DVec3, IVec3, Vec3};
use moonlet_level::Text;
use moonlet_level::blocks::{BlockKind, BlockMap, Palette, Turn, cell_at};

use super::{Entity, World};
use crate::Fault;
use crate::value::fault;

/// The most cells that one pick looks into.
const MAX_PICK_STEPS: usize = 4096;

/// A cell of a map.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    /// The entity that has the map.
    pub map: Entity,
    /// In the map's own frame.
    pub at: IVec3,
}

/// What an entity is that stands for a block.
#[derive(Clone)]
pub struct BoundBlock {
    /// Where it came from.
    pub cell: Cell,
    pub(crate) kind: Arc<BlockKind>,
}

/// An entity's map.
#[derive(Default)]
#[non_exhaustive]
pub struct Blocks {
    /// With all that scripts have changed.
    pub map: BlockMap,
    /// All of its palettes, merged.
    pub(crate) palette: Palette,
    /// Whether `SPECIAL` blocks are drawn.
    pub shows_special: bool,
    /// Goes up when a cell changes.
    pub revision: u64,
    /// Changes when any block may look different. No two maps have had the same.
    pub edition: u64,
    /// For each of the map's names: what it stands for, and whether its blocks are entities.
    pub(crate) kinds: Vec<(Arc<BlockKind>, bool)>,
    pub(crate) entities: BTreeMap<[i32; 3], Entity>,
}

impl Blocks {
    /// The block in a cell.
    pub fn get(&self, cell: IVec3) -> Option<(&Arc<BlockKind>, Turn)> {
        let block = self.map.grid().get(cell)?;
        Some((&self.kinds.get(usize::from(block.kind))?.0, block.turn))
    }

    /// The entity that stands for it, which may have been destroyed.
    pub fn entity_in(&self, cell: IVec3) -> Option<Entity> {
        self.entities.get(&cell.to_array()).copied()
    }

    /// The cells whose block has a name like `pattern`, chunk by chunk.
    pub fn find(&self, pattern: &str) -> impl Iterator<Item = IVec3> + use<'_> {
        let matches = Vec::from_iter(self.kinds.iter().map(|(kind, _)| kind.name.matches(pattern)));
        let blocks = matches.contains(&true).then(|| self.map.grid().blocks()).into_iter().flatten();
        blocks.filter(move |(_, block)| matches[usize::from(block.kind)]).map(|(cell, _)| cell)
    }

    /// Those in its palettes and those that it has held, that are like `pattern`.
    pub fn names(&self, pattern: &str) -> BTreeSet<Text> {
        let kinds = self.palette.kinds().chain(self.kinds.iter().map(|(kind, _)| kind));
        kinds.filter(|kind| kind.name.matches(pattern)).map(|kind| kind.name.text.clone()).collect()
    }

    /// A kind that the map itself draws.
    pub fn drawn(&self, kind: u16) -> Option<&BlockKind> {
        self.unbound(kind).filter(|kind| self.shows_special || !kind.name.is_special())
    }

    /// A kind whose blocks are no entities.
    pub(crate) fn unbound(&self, kind: u16) -> Option<&BlockKind> {
        self.kinds.get(usize::from(kind)).filter(|(_, is_bound)| !is_bound).map(|(kind, _)| &**kind)
    }
}

impl World {
    /// The entity's map.
    pub fn blocks(&self, entity: Entity) -> Result<&Blocks, Fault> {
        self.maps.get(&entity).ok_or_else(|| self.lacks(entity, "block map", "BLOCK_MAP"))
    }

    pub(crate) fn blocks_mut(&mut self, entity: Entity) -> Result<&mut Blocks, Fault> {
        self.blocks(entity)?;
        self.maps.get_mut(&entity).ok_or_else(|| fault("missing-component", "there is no map"))
    }

    /// Every map, oldest first.
    pub fn block_maps(&self) -> impl Iterator<Item = (Entity, &Blocks)> {
        self.maps.iter().map(|(entity, blocks)| (*entity, blocks))
    }

    /// The first cell along a ray that holds any block, and the cell that the ray came from.
    pub fn pick_block(&self, map: Entity, origin: DVec3, way: Vec3) -> Result<Option<[IVec3; 2]>, Fault> {
        let (grid, inverse) = (self.blocks(map)?.map.grid(), self.inverse_transform(map)?);
        let start = inverse.transform_point3(origin).as_vec3();
        let [mut cell, mut former] = [cell_at(start); 2];
        let [start, way] =
            [start, inverse.transform_vector3(way.as_dvec3()).as_vec3()].map(|it| it.with_z(-it.z));
        for _ in 0..MAX_PICK_STEPS {
            let walls = cell.as_vec3() + way.signum().max(Vec3::ZERO);
            let shares = Vec3::select(way.cmpeq(Vec3::ZERO), Vec3::INFINITY, (walls - start) / way);
            if !(..=1.0).contains(&shares.min_element()) {
                break;
            }
            cell[shares.min_position()] += way[shares.min_position()].signum() as i32;
            if grid.get(cell).is_some() {
                return Ok(Some([cell, former]));
            }
            former = cell;
        }
        Ok(None)
    }
}
