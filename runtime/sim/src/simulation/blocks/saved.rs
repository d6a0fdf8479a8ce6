//! A map in a save: the cells and the keys that differ from its file's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::IVec3;
use moonlet_level::blocks::Turn;
use moonlet_level::{Data, Text};

use super::MAX_BLOCKS;
use crate::save::records;
use crate::{Cell, Entity, Simulation};

records! {
    struct SavedMap {
        /// By name, each with its quarter turns.
        placed: BTreeMap<Text, Vec<(IVec3, [u8; 3])>>,
        cleared: Vec<IVec3>,
        /// Those whose block's entity was destroyed.
        vacated: Vec<IVec3>,
        keys: Vec<(Text, Data)>,
        shows_special: bool,
    }
}

impl Simulation {
    pub(in crate::simulation) fn save_map(&self, entity: Entity) -> Option<Box<SavedMap>> {
        let world = self.world();
        let blocks = world.maps.get(&entity)?;
        let (map, file) =
            (&blocks.map, self.maps.sources.borrow().get(&entity)?.authored.clone().unwrap_or_default());
        let mut saved = SavedMap { shows_special: blocks.shows_special, ..SavedMap::default() };

        let chunks = BTreeSet::from_iter(map.grid().chunks().chain(file.grid().chunks()));
        let is_shared = |id| map.grid().chunk(id).map(Arc::as_ptr) == file.grid().chunk(id).map(Arc::as_ptr);
        for id in chunks.into_iter().filter(|&id| !is_shared(id)) {
            let cells =
                map.grid().blocks_in(id).map(|(cell, _)| cell).filter(|&it| map.named(it) != file.named(it));
            for (cell, (name, turn)) in cells.filter_map(|cell| Some((cell, map.named(cell)?))) {
                saved.placed.entry(name.clone()).or_default().push((cell, turn.quarters()));
            }
            saved.cleared.extend(
                file.grid().blocks_in(id).map(|(cell, _)| cell).filter(|&it| map.named(it).is_none()),
            );
        }
        saved.vacated.extend(
            blocks.entities.iter().filter(|(_, it)| !world.contains(**it)).map(|(at, _)| IVec3::from(*at)),
        );
        saved.keys = crate::simulation::saves::changed_fields(&file.keys(), &map.keys());
        Some(Box::new(saved))
    }

    /// Comes before the map has a body. What no longer fits is left out.
    pub(in crate::simulation) fn restore_map(&self, entity: Entity, saved: &SavedMap) {
        self.follow_block_map(entity);
        let Some(source) = self.maps.sources.borrow().get(&entity).cloned() else { return };
        let room = MAX_BLOCKS.saturating_sub(self.count_blocks()) + saved.cleared.len();
        if let Ok(blocks) = self.world_mut().blocks_mut(entity) {
            saved.cleared.iter().for_each(|&cell| blocks.map.clear(cell));
            let placed =
                saved.placed.iter().flat_map(|(name, cells)| cells.iter().map(move |cell| (name, cell)));
            for (name, &(cell, quarters)) in placed.take(room + blocks.map.grid().count()) {
                let _ = blocks.map.set(cell, name, Turn::new(quarters.map(i64::from)));
            }
            saved.keys.iter().for_each(|(key, value)| _ = blocks.map.set_key(key, value));
            blocks.shows_special = saved.shows_special;
        }
        self.take_palettes(entity, &source);
        for &at in &saved.vacated {
            self.bind_cell(Cell { map: entity, at }, Entity::from_bits(0));
        }
    }

    /// Makes a block's entity, and leaves its components to the save.
    pub(in crate::simulation) fn revive_block(&self, cell: Cell) -> Option<Entity> {
        let (kind, turn) =
            self.world().blocks(cell.map).ok()?.get(cell.at).map(|(kind, turn)| (kind.clone(), turn))?;
        let entity = self.make_entity(cell, kind, turn).ok()?;
        self.world_mut().info_mut(entity).ok()?.components = Arc::default();
        self.bind_cell(cell, entity).map(|()| entity)
    }

    fn bind_cell(&self, Cell { map, at }: Cell, entity: Entity) -> Option<()> {
        let mut world = self.world_mut();
        let blocks = world.maps.get_mut(&map)?;
        blocks.kinds.get_mut(usize::from(blocks.map.grid().get(at)?.kind))?.1 = true;
        blocks.entities.insert(at.into(), entity);
        Some(())
    }

    /// Brings the blocks' entities into line with the maps and the rules as they are now.
    pub(in crate::simulation) fn bind_restored_blocks(&self) {
        self.bind_blocks_now();
        let bound_cells = |(map, blocks): (Entity, &crate::Blocks)| {
            let all = (!blocks.entities.is_empty()).then(|| blocks.map.grid().blocks()).into_iter().flatten();
            (
                map,
                Vec::from_iter(all.filter(|(_, it)| blocks.unbound(it.kind).is_none()).map(|(cell, _)| cell)),
            )
        };
        let maps = Vec::from_iter(self.world().block_maps().map(bound_cells));
        for (map, cells) in maps {
            self.embody(map, &cells).unwrap_or_else(|fault| self.report_of_map(map, fault));
        }
    }
}
