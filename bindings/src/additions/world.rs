//! What a program's own code can do to a game.

use moonlet_level::{Problem, did_you_mean};
use moonlet_sim::{Entity, Fault, Handle, PackageId, Simulation, Value};

use crate::declaration::{FromScript, IntoScript, ValueFrame, bad_argument};
use crate::raised::about;

/// A running game's entities. Each method has the checks and the effects that a script's call has.
///
/// Values are of the types that a [`ScriptFunction`](super::ScriptFunction) takes and gives.
pub struct World<'a> {
    pub(super) simulation: &'a Simulation,
    /// The package that answers for what is done.
    pub(super) package: PackageId,
}

impl<'a> From<&'a Simulation> for World<'a> {
    fn from(simulation: &'a Simulation) -> Self {
        Self { simulation, package: PackageId::GAME }
    }
}

#[expect(private_bounds, reason = "the types that scripts know are a closed set")]
impl World<'_> {
    /// The first entity of that name.
    pub fn by_name(&self, name: &str) -> Option<Entity> {
        self.simulation.world().by_name(name).next()
    }

    /// The entities that have a component of that type. It looks at all of them.
    pub fn with_component(&self, component: &str) -> Vec<Entity> {
        let world = self.simulation.world();
        let has_it =
            |entity: &Entity| world.info(*entity).is_ok_and(|it| it.rows(component).next().is_some());
        world.entities().into_iter().filter(has_it).collect()
    }

    /// A field of the entity's first component of that type. Ask for an `Option` if it has no default.
    pub fn field<T: FromScript>(&self, entity: Entity, component: &str, field: &str) -> Result<T, Fault> {
        let (world, registry) = (self.simulation.world(), self.simulation.registry());
        let Some(row) = world.info(entity)?.rows(component).next() else {
            let problem = bad_argument(format!("\"{}\" has no {component}", world.name(entity)));
            let hint = registry.get(component).map_or_else(|| registry.suggest(component), |_| None);
            return Err(Box::new(problem.with_hint(hint)));
        };
        let names = registry.get(component).into_iter().flat_map(|it| &it.fields).map(|it| &*it.name);
        if !names.clone().any(|name| name == field) {
            let problem = Problem::error("unknown-member", format!("{component} has no field \"{field}\""));
            return Err(Box::new(problem.with_hint(did_you_mean(field, names))));
        }
        typed(field, row.fields.get(field).map_or(Value::Nil, |value| world.resolve(entity, value)))
    }

    /// Reads an entity's property by the name that scripts use, or by a path such as `"body.velocity"`.
    pub fn get<T: FromScript>(&self, entity: Entity, property: &str) -> Result<T, Fault> {
        let (owner, name) = self.owner_of(entity, property)?;
        typed(property, self.simulation.scripts().get(self.package, &owner, name)?)
    }

    /// Writes one.
    pub fn set(&self, entity: Entity, property: &str, value: impl IntoScript) -> Result<(), Fault> {
        let (owner, name) = self.owner_of(entity, property)?;
        self.simulation.scripts().set(self.package, &owner, name, value.into_value()?)
    }

    /// Calls `OnMessage` on each of the entity's behaviors. `()` is no payload.
    pub fn send_message(&self, entity: Entity, message: &str, payload: impl IntoScript) -> Result<(), Fault> {
        self.simulation.send_message(entity, message.into(), payload.into_value()?)
    }

    /// What holds the last name of a path, and that name.
    fn owner_of<'p>(&self, entity: Entity, path: &'p str) -> Result<(Handle, &'p str), Fault> {
        let Some((before, name)) = path.rsplit_once('.') else { return Ok((Handle::Entity(entity), path)) };
        match self.get(entity, before)? {
            Value::Reference(owner) => Ok((owner, name)),
            _ => Err(bad_argument(format!("\"{}\" has no {path}", self.simulation.world().name(entity)))),
        }
    }
}

fn typed<T: FromScript>(name: &str, value: Value) -> Result<T, Fault> {
    T::read(&ValueFrame::new(&[value]), 0).map_err(|fault| about(name, fault))
}
