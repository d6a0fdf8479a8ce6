//! The state of the world, written out by stable ids.

use glam::{DVec3, Quat, Vec3};
use moonlet_level::{Bounds, Data, Text};
use serde::Serialize;

use crate::{Entity, Handle, Simulation, Value, World};

/// What `--dump` writes.
#[derive(Serialize)]
pub struct Dump<'a> {
    format: u32,
    frame: u64,
    level: Text,
    entities: Rows<'a>,
}

/// Made one at a time, so that a large world is not held in memory twice.
struct Rows<'a>(&'a Simulation);

#[derive(Serialize)]
struct Row {
    id: Text,
    name: Text,
    tag: Text,
    parent: Option<Text>,
    active: bool,
    visible: bool,
    position: DVec3,
    rotation: Quat,
    scale: Vec3,
    triangles: u64,
    bounds: Option<Bounds>,
    scripts: Vec<ScriptRow>,
}

#[derive(Serialize)]
struct ScriptRow {
    script: Text,
    vars: Data,
}

impl Simulation {
    /// The world as it stands, for any `serde` format.
    pub fn dump(&self) -> Dump<'_> {
        Dump { format: 1, frame: self.clock().frame, level: self.level().name.clone(), entities: Rows(self) }
    }
}

impl Serialize for Rows<'_> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let entities = self.0.world().entities();
        out.collect_seq(entities.into_iter().filter_map(|entity| row(self.0, entity)))
    }
}

fn row(simulation: &Simulation, entity: Entity) -> Option<Row> {
    let scripts: Vec<_> = (simulation.behaviors_of(entity).into_iter())
        .filter_map(|id| Some((simulation.script_key(id)?, simulation.behavior(id).ok()?.variables())))
        .collect();
    let world = &simulation.world();
    let info = world.info(entity).ok()?;
    let pose = world.world_pose(entity).ok()?;
    let script_row = |(script, variables): (Text, Vec<(Text, Value)>)| {
        let by_id =
            |(name, value): (Text, Value)| (name, value.resolve(&|handle| id_of(simulation, world, handle)));
        ScriptRow { script, vars: Data::record(variables.into_iter().map(by_id)) }
    };
    Some(Row {
        id: world.id(entity),
        name: world.name(entity),
        tag: world.tag(entity),
        parent: info.parent.map(|parent| world.id(parent)),
        active: world.is_active(entity),
        visible: world.is_shown(entity),
        position: pose.position,
        rotation: pose.rotation,
        scale: pose.scale,
        triangles: info.shape.as_ref().map_or(0, |shape| shape.triangle_count()),
        bounds: world.posed_bounds(entity),
        scripts: scripts.into_iter().map(script_row).collect(),
    })
}

/// A part of an entity is written as that entity. Timers, joints and functions have no id.
fn id_of(simulation: &Simulation, world: &World, handle: &Handle) -> Data {
    let entity = match handle {
        Handle::Entity(entity) => Some(*entity),
        Handle::Behavior(behavior) => simulation.entity_of(*behavior),
        part => part.whole(),
    };
    entity.map_or(Data::Nil, |entity| Data::Reference(world.id(entity)))
}
