//! A block whose name has a behavior is an entity of its own, with the block's mesh and shape.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec3, Vec3};
use moonlet_level::blocks::{BlockKind, BlockName, BlockSolid, Turn, center_of};
use moonlet_level::{Component, Data, Pose};

use crate::simulation::Simulation;
use crate::timers::{Task, Topic};
use crate::value::fault;
use crate::{BoundBlock, Cell, Entity, Fault, Fields, PackageId};

/// Of one map.
const MAX_ENTITIES: usize = 20_000;

impl Simulation {
    /// Does nothing unless a map or a rule has come, changed or gone.
    pub(in crate::simulation) fn bind_blocks_if_due(&self) {
        // While a save is loading, the rules that bind blocks may not be back yet.
        if !self.is_restoring() && self.maps.is_binding_due.take() {
            let maps = Vec::from_iter(self.world().block_maps().map(|(entity, _)| entity));
            for (map, fault) in maps.into_iter().filter_map(|map| Some((map, self.bind_blocks(map).err()?))) {
                self.report_of_map(map, fault);
            }
        }
    }

    /// For after a rule about blocks was added.
    pub(in crate::simulation) fn bind_blocks_now(&self) {
        self.maps.is_binding_due.set(true);
        self.bind_blocks_if_due();
    }

    fn bind_blocks(&self, map: Entity) -> Result<(), Fault> {
        let kinds = self.world().blocks(map)?.kinds.clone();
        let is_wanted = BTreeMap::from_iter(
            kinds.iter().map(|(kind, _)| (&kind.name.text, self.has_behaviors(map, &kind.name))),
        );
        let mut has_changed = self.unbind_blocks(map, |name| is_wanted.get(&name.text) != Some(&true));
        let (mut cells, mut refusal) = (Vec::new(), Ok(()));
        for (index, (kind, _)) in kinds.iter().enumerate().filter(|(_, (kind, _))| is_wanted[&kind.name.text])
        {
            let mut world = self.world_mut();
            let blocks = world.blocks_mut(map)?;
            if blocks.kinds.get(index).is_none_or(|(_, is_bound)| *is_bound) {
                continue;
            }
            let own = blocks.map.grid().blocks().filter(|(_, block)| usize::from(block.kind) == index);
            let own = Vec::from_iter(own.map(|(cell, _)| cell).take(MAX_ENTITIES + 1));
            if blocks.entities.len() + cells.len() + own.len() > MAX_ENTITIES {
                refusal = Err(too_many(&kind.name));
            } else {
                (blocks.kinds[index].1, has_changed) = (true, true);
                cells.extend(own);
            }
        }
        if has_changed {
            self.renew_map(map);
        }
        self.embody(map, &cells).and(refusal)
    }

    /// Destroys the entities of the kinds that pass a test. Gives whether any kind did.
    pub(super) fn unbind_blocks(&self, map: Entity, test: impl Fn(&BlockName) -> bool) -> bool {
        let (mut freed, mut has_changed) = (Vec::new(), false);
        if let Some(blocks) = self.world_mut().maps.get_mut(&map) {
            for (_, is_bound) in
                blocks.kinds.iter_mut().filter(|(kind, is_bound)| *is_bound && test(&kind.name))
            {
                (*is_bound, has_changed) = (false, true);
            }
            let (grid, kinds) = (blocks.map.grid(), &blocks.kinds);
            let is_free = |at: &[i32; 3], _: &mut Entity| {
                grid.get((*at).into()).is_none_or(|it| !kinds[usize::from(it.kind)].1)
            };
            freed.extend(blocks.entities.extract_if(.., is_free).map(|(_, entity)| entity));
        }
        // Any may be gone already.
        freed.into_iter().for_each(|entity| drop(self.destroy(entity)));
        has_changed
    }

    /// Looks up the names that a map has gained.
    pub(super) fn learn_kinds(&self, map: Entity) {
        let new = self.world().blocks(map).map(|it| {
            Vec::from_iter(it.map.names()[it.kinds.len()..].iter().map(|name| it.palette.kind(name)))
        });
        for kind in new.into_iter().flatten() {
            let is_bound = self.has_behaviors(map, &kind.name);
            self.world_mut()
                .blocks_mut(map)
                .into_iter()
                .for_each(|blocks| blocks.kinds.push((kind.clone(), is_bound)));
        }
    }

    /// Makes and starts the entities of those of the cells that should have one.
    pub(super) fn embody(&self, map: Entity, cells: &[IVec3]) -> Result<(), Fault> {
        let (mut entities, mut outcome) = (Vec::new(), Ok(()));
        for &at in cells {
            let lacks_entity = |it: &&crate::Blocks| {
                it.entity_in(at).is_none()
                    && it.map.grid().get(at).is_some_and(|own| it.unbound(own.kind).is_none())
            };
            let block = self
                .world()
                .blocks(map)
                .ok()
                .filter(lacks_entity)
                .and_then(|it| it.get(at).map(|(kind, turn)| (kind.clone(), turn)));
            match block.map(|(kind, turn)| self.make_entity(Cell { map, at }, kind, turn)).transpose() {
                Ok(entity) => entities.extend(entity),
                Err(fault) => outcome = Err(fault),
            }
        }
        if !entities.is_empty() {
            self.extend_chain()?;
            self.adopt(&entities);
            self.start_behaviors(&self.attach_rows(&entities, &[]));
            self.apply_rules(&entities);
        }
        outcome
    }

    pub(super) fn make_entity(&self, cell: Cell, kind: Arc<BlockKind>, turn: Turn) -> Result<Entity, Fault> {
        let is_trigger = Data::Bool(matches!(kind.solid, BlockSolid::Nothing));
        let mut rows =
            vec![self.registry.make("COLLIDER", &Data::record([("isTrigger", is_trigger)]), &[])?];
        let owner =
            self.maps.sources.borrow().get(&cell.map).map_or(PackageId::GAME, |source| source.origin.package);
        for script in self.scripts_of(cell.map, &kind.name) {
            let fields = Data::record([("script", Data::Text(script.into()))]);
            let mut row: Component = self.registry.make("SCRIPT", &fields, &rows)?;
            row.maker = Some(owner.0);
            rows.push(row);
        }
        let world = &mut *self.world_mut();
        if world.blocks(cell.map)?.entities.len() >= MAX_ENTITIES {
            return Err(too_many(&kind.name));
        }
        let pose =
            Pose { position: center_of(cell.at).as_dvec3(), rotation: turn.rotation(), scale: Vec3::ONE };
        let entity = world.create(
            world.info(cell.map)?.package,
            (kind.name.text.clone(), None),
            (Some(cell.map), pose),
        )?;
        world.blocks_mut(cell.map)?.entities.insert(cell.at.into(), entity);
        let info = world.info_mut(entity)?;
        (info.shape, info.visible) = (Some(kind.mesh.clone().into()), !kind.name.is_special());
        (info.components, info.block) = (rows.into(), Some(Box::new(BoundBlock { cell, kind })));
        Ok(entity)
    }

    fn has_behaviors(&self, map: Entity, name: &BlockName) -> bool {
        let asks_for_it = |id| {
            let timers = self.timers.borrow();
            matches!(timers.get(id).map(|it| &it.task), Some(Task::Rule(rule)) if rule.block.as_ref().is_some_and(|it| name.matches(it)))
        };
        !self.scripts_of(map, name).is_empty()
            || self.listeners_of(&Topic::Entities).into_iter().any(asks_for_it)
    }

    /// Those that the map's own row binds to a name.
    fn scripts_of(&self, map: Entity, name: &BlockName) -> Vec<String> {
        let sources = self.maps.sources.borrow();
        let rows = sources.get(&map).into_iter().flat_map(|source| source.fields.rows("behaviors"));
        rows.filter(|row| name.matches(row.text("block"))).map(|row| row.text("script").to_owned()).collect()
    }
}

fn too_many(name: &BlockName) -> Fault {
    let message = format!(
        "\"{}\" gets no behavior, since a map can have at most {MAX_ENTITIES} blocks with one",
        name.text
    );
    Box::new(
        fault("limit", message)
            .with_hint("bind fewer blocks, and use Find or a ray's `cell` for the rest".to_owned()),
    )
}
