//! Changes to a map's cells and keys.

use glam::IVec3;
use moonlet_level::blocks::{BlockMap, ChunkId, Turn};
use moonlet_level::{Data, Problem, did_you_mean};

use super::MAX_BLOCKS;
use crate::simulation::Simulation;
use crate::value::fault;
use crate::{Blank, Blocks, Cell, Entity, Fault, PackageId};

/// How many more blocks a mod can have placed than cleared, in one level.
const MAX_BLOCKS_OF_MOD: usize = 250_000;
/// What starting a chunk counts as besides.
const BLOCKS_PER_CHUNK: usize = 32;
const MAX_NAMES_OF_MOD: usize = 256;

impl Simulation {
    /// Puts a block in a cell, or with none empties it.
    pub fn set_block(
        &self,
        package: PackageId,
        cell: Cell,
        block: Option<(&str, Turn)>,
    ) -> Result<(), Fault> {
        // A `main` that starts again for a save's sake has done this before.
        if self.is_restoring() {
            return Ok(());
        }
        let (maker, tally) = (self.maker(package), |blocks: &Blocks| {
            let grid = blocks.map.grid();
            grid.count() + BLOCKS_PER_CHUNK * usize::from(grid.chunk(ChunkId::of(cell.at)).is_some())
        });
        let before = tally(self.world().blocks(cell.map)?);
        let is_new = block
            .is_some_and(|(name, _)| self.world().blocks(cell.map).is_ok_and(|it| !it.map.has_held(name)));
        if is_new && maker.is_mod() && self.package(maker).tally.borrow().block_names >= MAX_NAMES_OF_MOD {
            return Err(fault(
                "limit",
                format!("a mod can bring at most {MAX_NAMES_OF_MOD} block names into a level"),
            ));
        }
        if let Some((name, _)) =
            block.filter(|_| self.world().blocks(cell.map).is_ok_and(|it| it.get(cell.at).is_none()))
        {
            self.allow_block(maker, name, cell.at)?;
        }
        let outcome = self.put_block(cell, block);
        let (after, maker) = (self.world().blocks(cell.map).map_or(before, tally), self.package(maker));
        let mut used = maker.tally.borrow_mut();
        (used.blocks, used.block_names) =
            ((used.blocks + after).saturating_sub(before), used.block_names + usize::from(is_new));
        drop(used);
        outcome?;
        let advice = block.filter(|_| is_new).and_then(|(name, _)| self.advice_on_name(cell.map, name));
        advice.into_iter().for_each(|problem| self.warn(Box::new(problem)));
        Ok(())
    }

    /// Sets one of a map's own keys.
    pub fn set_map_key(&self, map: Entity, key: &str, value: &Data) -> Result<(), Fault> {
        self.world_mut().blocks_mut(map)?.map.set_key(key, value)
    }

    /// Has a map draw its `SPECIAL` blocks, or not.
    pub fn show_special_blocks(&self, map: Entity, shows: bool) -> Result<(), Fault> {
        let (edition, world) = (self.next_id(), &mut *self.world_mut());
        let blocks = world.blocks_mut(map)?;
        if std::mem::replace(&mut blocks.shows_special, shows) != shows {
            blocks.edition = edition;
        }
        Ok(())
    }

    /// Makes an entity that only looks like one of a map's blocks.
    pub fn spawn_block_model(&self, package: PackageId, map: Entity, blank: Blank) -> Result<Entity, Fault> {
        let mesh = self.world().blocks(map)?.palette.kind(&blank.name).mesh.clone();
        self.spawn_with(package, blank, Default::default(), |entity| {
            let mut world = self.world_mut();
            let info = world.info_mut(entity)?;
            (info.shape, info.keeps_own_meshes) = (Some(mesh.into()), true);
            Ok(())
        })
    }

    /// Applies what changed between two versions of a map's file.
    pub(super) fn take_edits(&self, map: Entity, before: &BlockMap, after: &BlockMap) {
        let cells =
            self.world_mut().blocks_mut(map).map(|it| it.map.follow_file(before, after)).unwrap_or_default();
        self.learn_kinds(map);
        let put = |at| self.put_block(Cell { map, at }, after.named(at).map(|(name, turn)| (&**name, turn)));
        let faults = Vec::from_iter(cells.into_iter().filter_map(|at| put(at).err()));
        faults.into_iter().take(1).for_each(|fault| self.report_of_map(map, fault));
    }

    fn put_block(&self, cell: Cell, block: Option<(&str, Turn)>) -> Result<(), Fault> {
        let former = {
            let mut world = self.world_mut();
            let blocks = world.blocks_mut(cell.map)?;
            match block {
                Some((name, turn)) => blocks.map.set(cell.at, name, turn)?,
                None => blocks.map.clear(cell.at),
            }
            blocks.revision += 1;
            blocks.entities.remove(&cell.at.to_array())
        };
        self.learn_kinds(cell.map);
        self.physics(|physics| physics.renew_cell(cell));
        self.remove_decals_on(cell);
        // It may be gone already.
        let _ = former.map(|entity| self.destroy(entity));
        self.embody(cell.map, &[cell.at])
    }

    fn allow_block(&self, package: PackageId, name: &str, cell: IVec3) -> Result<(), Fault> {
        if cell.min_element() < 0 {
            let problem = fault(
                "outside-map",
                format!("\"{name}\" cannot go in {cell}, since a map's cells count from 0"),
            );
            return Err(Box::new(
                problem.with_hint("cells are in the map's frame: CellAt gives that of a point".to_owned()),
            ));
        }
        if self.count_blocks() >= MAX_BLOCKS {
            return Err(fault("limit", format!("a level can hold at most {MAX_BLOCKS} blocks")));
        }
        if package.is_mod() && self.package(package).tally.borrow().blocks >= MAX_BLOCKS_OF_MOD {
            return Err(fault(
                "limit",
                format!("a mod can add at most {MAX_BLOCKS_OF_MOD} blocks to a level"),
            ));
        }
        Ok(())
    }

    /// With no palette at all, stand-ins are plainly what is wanted.
    fn advice_on_name(&self, map: Entity, name: &str) -> Option<Problem> {
        let world = self.world();
        let palette = &world.blocks(map).ok()?.palette;
        let kind = Some(palette.kind(name)).filter(|_| !palette.contains(name))?;
        let hint = did_you_mean(name, palette.kinds().map(|kind| &*kind.name.text));
        let missing = Problem::warning(
            "missing-block",
            format!("the block \"{name}\" is in no palette, so a plain one stands in"),
        );
        kind.name
            .problem()
            .or((palette.kinds().next().is_some() && !kind.name.is_special())
                .then(|| missing.with_hint(hint)))
    }
}
