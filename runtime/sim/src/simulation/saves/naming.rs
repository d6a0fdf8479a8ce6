//! Turns handles into the names that a save has for them, and back.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use moonlet_level::{Component, Data, Text};

use crate::save::{BehaviorName, ControlName, Name, RowName, Tree, row_names};
use crate::{
    BehaviorId, ColliderId, ControlId, Entity, Function, Handle, InputMapId, JointId, MediumId, Simulation,
    TimerId, Value,
};

type Aspect = (&'static str, fn(Entity) -> Handle);

/// The handles that are an entity's, seen as one of its parts.
const ASPECTS: [Aspect; 11] = [
    ("animation", Handle::Animation),
    ("blockMap", Handle::BlockMap),
    ("body", Handle::Body),
    ("buoyancy", Handle::Buoyancy),
    ("camera", Handle::Camera),
    ("character", Handle::Character),
    ("light", Handle::Light),
    ("material", Handle::Material),
    ("mirror", Handle::Mirror),
    ("terrain", Handle::Terrain),
    ("water", Handle::Water),
];

impl Simulation {
    pub(super) fn names_of_rows(&self, entity: Entity) -> Vec<Text> {
        let package_name = |maker| self.saved_name(crate::PackageId(maker));
        self.world().info(entity).map(|info| row_names(info, package_name)).unwrap_or_default()
    }

    /// The name of the entity's row with this `index`.
    pub(super) fn name_row(&self, (entity, index): (Entity, usize)) -> Option<RowName> {
        let place = self.world().info(entity).ok()?.components.iter().position(|row| row.index == index)?;
        Some((self.world().id(entity), self.names_of_rows(entity).swap_remove(place)))
    }

    pub(super) fn find_row(&self, (id, name): &RowName) -> Option<(Entity, Component)> {
        let entity = self.world().by_id(id)?;
        let place = self.names_of_rows(entity).iter().position(|own| own == name)?;
        Some((entity, self.world().info(entity).ok()?.components.get(place)?.clone()))
    }

    pub(super) fn name_control(&self, id: ControlId) -> Option<Box<ControlName>> {
        let (row, (name, path)) =
            (self.name_row(self.row_of_medium(id.screen)?)?, self.place_of_control(id)?);
        Some(Box::new((row, name, path)))
    }

    pub(super) fn find_saved_control(&self, (row, name, path): &ControlName) -> Option<ControlId> {
        let Handle::Control(top) = self.find_medium(row)? else { return None };
        self.control_at(top.screen, name, path)
    }

    fn find_medium(&self, name: &RowName) -> Option<Handle> {
        self.find_row(name).and_then(|(entity, row)| self.medium_of_row(entity, row.index))
    }
}

/// The names of what is being saved.
pub(super) struct Names<'a> {
    pub(super) simulation: &'a Simulation,
    pub(super) behaviors: HashMap<BehaviorId, BehaviorName>,
    pub(super) timers: HashMap<TimerId, (BehaviorName, usize)>,
    pub(super) sounds: HashMap<MediumId, (Text, usize)>,
    /// Set by a handle to a control that a script has added to a component's GUI.
    pub(super) has_lost_control: Cell<bool>,
}

impl Names<'_> {
    pub(super) fn tree(&self, value: &Value) -> Tree {
        Tree(value.resolve(&|handle| Data::Reference(self.name(handle).unwrap_or(Name::Lost))))
    }

    pub(super) fn name(&self, handle: &Handle) -> Option<Name> {
        let simulation = self.simulation;
        let row =
            |id| simulation.row_of_medium(id).and_then(|row| simulation.name_row(row)).unwrap_or_default();
        Some(match *handle {
            Handle::Entity(entity) => self.entity(entity),
            Handle::Behavior(id) => Name::Behavior(self.behaviors.get(&id).cloned().unwrap_or_default()),
            Handle::Timer(id) => Name::Timer(Box::new(self.timers.get(&id).cloned().unwrap_or_default())),
            Handle::State(package) => Name::State(simulation.saved_name(package)),
            Handle::InputMap(InputMapId::DEFAULT) => Name::InputMap(None),
            Handle::InputMap(id) => Name::InputMap(Some(simulation.input().map(id).ok()?.name.clone())),
            Handle::InputAction(id) => {
                let input = simulation.input();
                let action = input.action(id).ok()?;
                Name::InputAction(input.map(action.map).ok()?.name.clone(), action.name.clone())
            }
            Handle::Sound(id) => match self.sounds.get(&id) {
                Some((package, place)) => Name::PlayedSound(package.clone(), *place),
                None => Name::Sound(row(id)),
            },
            Handle::Particles(id) => Name::Particles(row(id)),
            Handle::Label(id) => Name::Label(row(id)),
            Handle::Control(id) => {
                let name = simulation.name_control(id);
                let is_added = name.is_none() && simulation.row_of_medium(id.screen).is_some();
                self.has_lost_control.update(|has_lost| has_lost || is_added);
                Name::Control(name?)
            }
            Handle::Collider(id) => {
                let (entity, place) = simulation
                    .physics(|physics| {
                        let entity = physics.collider(id).ok()?.entity;
                        Some((
                            physics.world.id(entity),
                            physics.colliders(entity).ok()?.iter().position(|it| *it == id)?,
                        ))
                    })
                    .unwrap_or_default();
                Name::Collider(entity, place)
            }
            Handle::Joint(id) => {
                let row = simulation.physics(|physics| physics.joint(id).ok().map(|it| (it.owner, it.row)));
                Name::Joint(row.and_then(|row| simulation.name_row(row)).unwrap_or_default())
            }
            _ => {
                let entity = handle.whole()?;
                let (aspect, _) = ASPECTS.into_iter().find(|(_, make)| make(entity) == *handle)?;
                Name::Aspect(aspect.into(), Box::new(self.entity(entity)))
            }
        })
    }

    fn entity(&self, entity: Entity) -> Name {
        let world = self.simulation.world();
        match world.info(entity) {
            Ok(info) if !info.is_decal => Name::Entity(world.id(entity)),
            _ => Name::Gone(Box::new([world.id(entity), world.name(entity), world.tag(entity)])),
        }
    }
}

/// The handles of what has been loaded.
pub(super) struct Handles<'a> {
    pub(super) simulation: &'a Simulation,
    pub(super) behaviors: HashMap<BehaviorName, BehaviorId>,
    pub(super) timers: HashMap<(BehaviorName, usize), TimerId>,
    pub(super) sounds: HashMap<(Text, usize), MediumId>,
    /// By their ids, so that two handles to one destroyed entity are still equal.
    pub(super) ghosts: RefCell<HashMap<Text, Entity>>,
}

impl Handles<'_> {
    pub(super) fn value(&self, tree: &Tree) -> Value {
        let lost = || Handle::Function(Function(Rc::new(())));
        tree.0.resolve(&|name| Value::Reference(self.handle(name).unwrap_or_else(lost)))
    }

    pub(super) fn handle(&self, name: &Name) -> Option<Handle> {
        let (simulation, no_medium) = (self.simulation, MediumId(0));
        Some(match name {
            Name::Lost => return None,
            Name::Entity(_) | Name::Gone(_) => Handle::Entity(self.entity(name)?),
            Name::Aspect(aspect, entity) => {
                ASPECTS.into_iter().find(|(own, _)| *own == &**aspect)?.1(self.entity(entity)?)
            }
            Name::Behavior(name) => {
                Handle::Behavior(self.behaviors.get(name).copied().unwrap_or(BehaviorId::from_bits(0)))
            }
            Name::Timer(name) => {
                Handle::Timer(self.timers.get(name).copied().unwrap_or(TimerId::from_bits(0)))
            }
            Name::State(package) => Handle::State(simulation.saved_package(package)?),
            Name::InputMap(None) => Handle::InputMap(InputMapId::DEFAULT),
            Name::InputMap(Some(map)) => Handle::InputMap(simulation.input().find_map(map).ok()?),
            Name::InputAction(map, action) => {
                let input = simulation.input();
                Handle::InputAction(input.find_action(input.find_map(map).ok()?, action).ok()?)
            }
            Name::Sound(row) => simulation.find_medium(row).unwrap_or(Handle::Sound(no_medium)),
            Name::PlayedSound(package, place) => {
                Handle::Sound(self.sounds.get(&(package.clone(), *place)).copied().unwrap_or(no_medium))
            }
            Name::Particles(row) => simulation.find_medium(row).unwrap_or(Handle::Particles(no_medium)),
            Name::Label(row) => simulation.find_medium(row).unwrap_or(Handle::Label(no_medium)),
            Name::Control(name) => Handle::Control(simulation.find_saved_control(name)?),
            Name::Collider(id, place) => {
                let found =
                    simulation.physics(|it| it.colliders(it.world.by_id(id)?).ok()?.get(*place).copied());
                Handle::Collider(found.unwrap_or(ColliderId::from_bits(0)))
            }
            Name::Joint(row) => {
                let joint_of =
                    |(owner, row): (_, Component)| simulation.physics(|it| it.joint_of_row(owner, row.index));
                Handle::Joint(simulation.find_row(row).and_then(joint_of).unwrap_or(JointId::from_bits(0)))
            }
        })
    }

    fn entity(&self, name: &Name) -> Option<Entity> {
        let world = &mut *self.simulation.world_mut();
        let identity = match name {
            Name::Entity(id) => match world.by_id(id) {
                Some(entity) => return Some(entity),
                None => [id.clone(), Text::default(), crate::world::UNTAGGED.into()],
            },
            Name::Gone(identity) => (**identity).clone(),
            _ => return None,
        };
        Some(*self.ghosts.borrow_mut().entry(identity[0].clone()).or_insert_with(|| world.ghost(identity)))
    }
}
