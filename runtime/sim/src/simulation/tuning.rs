//! WATER, BUOYANCY and MIRROR, whose fields scripts change in place.

use moonlet_level::{Component, Data};

use super::Simulation;
use crate::value::fault;
use crate::{Entity, Fault, Handle, World};

pub(super) const TUNED_TYPES: [&str; 3] = ["BUOYANCY", "MIRROR", "WATER"];

impl World {
    /// The fields of the entity's WATER, BUOYANCY or MIRROR, as scripts have left them.
    pub fn tuned(&self, entity: Entity, type_name: &str) -> Option<&Data> {
        self.tuned_row(entity, type_name).map(|row| &row.fields)
    }

    fn tuned_row(&self, entity: Entity, type_name: &str) -> Option<&Component> {
        let info = self.contains(entity).then(|| self.info(entity).ok())??;
        info.tuned_rows.iter().chain(&*info.components).find(|row| &*row.type_name == type_name)
    }
}

impl Simulation {
    /// Runs `work` on what [`World::tuned`] gives, unless that has gone.
    pub fn with_tuned<T>(
        &self,
        entity: Entity,
        type_name: &str,
        work: impl FnOnce(&Data) -> T,
    ) -> Result<T, Fault> {
        let world = self.world();
        world.info(entity)?;
        world.tuned(entity, type_name).map(work).ok_or_else(|| {
            fault("missing-component", format!("\"{}\" no longer has a {type_name}", world.name(entity)))
        })
    }

    /// Changes one of those fields, to a value as a manifest writes it.
    pub fn tune(&self, entity: Entity, (type_name, key): (&str, &str), value: &Data) -> Result<(), Fault> {
        let schema = self.registry.get(type_name).into_iter().flat_map(|it| &it.fields);
        for field in schema.filter(|field| &*field.name == key) {
            let value = field.accept(value)?;
            let fields = self.with_tuned(entity, type_name, |fields| fields.with_field(key, value))?;
            let row = self.world().tuned_row(entity, type_name).filter(|row| row.fields != fields).cloned();
            if let Some(mut row) = row {
                row.fields = fields;
                self.retune(entity, type_name, Some(row));
            }
        }
        Ok(())
    }

    /// With no `row`, the entity's own counts again.
    pub(super) fn retune(&self, entity: Entity, type_name: &str, row: Option<Component>) {
        if let Ok(info) = self.world_mut().info_mut(entity) {
            info.tuned_rows.retain(|row| &*row.type_name != type_name);
            info.tuned_rows.extend(row);
        }
        self.world_mut().restyle_one(entity);
        self.physics(|physics| physics.follow_water(entity));
    }
}

/// What `AddComponent` gives for a row of one of these types.
pub(super) fn handle_of(entity: Entity, type_name: &str) -> Option<Handle> {
    match type_name {
        "BUOYANCY" => Some(Handle::Buoyancy(entity)),
        "MIRROR" => Some(Handle::Mirror(entity)),
        "WATER" => Some(Handle::Water(entity)),
        _ => None,
    }
}
