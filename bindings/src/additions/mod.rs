//! What a Rust program adds to the engine: script functions and component types.

mod function;
mod names;
mod world;

use std::rc::{Rc, Weak};
use std::sync::Arc;

use moonlet_level::{ComponentRegistry, ComponentType, Problem};
use moonlet_sim::{Meter, ScriptHost, Simulation};

pub use self::function::ScriptFunction;
pub use self::world::World;
use crate::declaration::{Api, Kind, Native};
use crate::host::host_for;
use crate::{api, rhai};

/// A program's own script functions and component types. The default has none.
#[derive(Default)]
pub struct Additions {
    functions: Vec<Rc<Native>>,
    pub(crate) components: Vec<ComponentType>,
    /// Why some were left out.
    refusals: Vec<Problem>,
}

impl Additions {
    /// Adds `native.Name`. `signature` names it and its parameters, as in `"Refuel(entity, litres)"`.
    pub fn add_function<Types, F: ScriptFunction<Types>>(&mut self, signature: &str, doc: &str, call: F) {
        match names::check_function(signature, F::PARAMETERS, &self.functions) {
            Ok(tidy) => self.functions.push(call.declare(&tidy, &doc.replace(['\r', '\n'], " "))),
            Err(reason) => self.refuse("function", signature, &reason),
        }
    }

    /// Adds a type that levels may use.
    pub fn add_component(&mut self, component_type: ComponentType) {
        match names::check_component(&component_type, &self.registry()) {
            Ok(()) => self.components.push(component_type),
            Err(reason) => self.refuse("component type", &component_type.name, &reason),
        }
    }

    fn refuse(&mut self, what: &str, name: &str, reason: &str) {
        let message = format!("this program's {what} {name:?} cannot be added: {reason}");
        self.refusals.push(Problem::error("bad-addition", message));
    }

    /// The program's own mistakes, with any of which it must not run a game.
    pub fn problems(&self) -> Vec<Problem> {
        let uncounted = (!rhai::is_counting_memory()).then(|| {
            Problem::error(
                "no-allocator",
                "this program does not count memory, so Rhai's would have no limit",
            )
            .with_hint("wrap its #[global_allocator] in moonlet::CountingAllocator".to_owned())
        });
        self.refusals.iter().cloned().chain(uncounted).collect()
    }

    /// Moonlet's component types, and the added ones.
    pub fn registry(&self) -> ComponentRegistry {
        let mut registry = ComponentRegistry::default();
        self.components.iter().for_each(|added| registry.register(added.clone()));
        registry
    }

    /// The host for Lua and Rhai, with the added functions. Pass it to [`Simulation::new`].
    pub fn script_host(&self) -> impl FnOnce(Weak<Simulation>, Arc<Meter>) -> Box<dyn ScriptHost> + use<> {
        let api = self.api();
        move |simulation, meter| host_for(api, simulation, meter)
    }

    pub(crate) fn api(&self) -> Api {
        let mut api = api::declare();
        api.extend(Kind::Native).functions.clone_from(&self.functions);
        api
    }
}
