//! Builds an engine: the standard library less what reads the clock, and the API.

use std::collections::HashMap;
use std::rc::{Rc, Weak};

use glam::{Quat, Vec2, Vec3};
use moonlet_level::Color;
use moonlet_sim::Simulation;
use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, EvalContext};

use super::members::{api_module, call_proxy, proxy_of};
use super::modules::Resolver;
use super::this::{This, common_members};
use super::values::{object_name, object_type, to_dynamic};
use super::{Link, Vm, standard};
use crate::declaration::{Kind, Style};
use crate::source::{Library, rhai_parser};

/// Rhai counts two levels for each call.
const MAX_CALL_LEVELS: usize = 256;

impl Vm {
    pub(crate) fn new(simulation: Weak<Simulation>, library: Rc<Library>) -> Rc<Self> {
        let link = Rc::new(Link { simulation, library, raised: Default::default() });
        let mut engine = rhai_parser();
        StandardPackage::new().register_into_engine(&mut engine);
        engine.set_max_call_levels(MAX_CALL_LEVELS).set_module_resolver(Resolver::new(link.clone()));
        name_types(&mut engine);
        standard::amend(&mut engine);
        let mut api = api_module(&link);
        common_members(&mut api);
        engine.register_global_module(api.into());
        route_output(&mut engine, &link);
        resolve_globals(&mut engine);
        resolve_proxy_methods(&mut engine, link.clone());
        Rc::new(Self { engine, link, classes: Default::default() })
    }
}

fn name_types(engine: &mut Engine) {
    for &kind in Kind::ALL {
        (object_type(kind).register)(engine, &object_name(kind));
    }
    engine
        .register_type_with_name::<This>(Kind::Behavior.name())
        .register_type_with_name::<Vec2>(Kind::Vec2.name())
        .register_type_with_name::<Vec3>(Kind::Vec3.name())
        .register_type_with_name::<Quat>(Kind::Quat.name())
        .register_type_with_name::<Color>(Kind::Color.name());
}

fn route_output(engine: &mut Engine, link: &Link) {
    let simulation = link.simulation.clone();
    let print = move |line: &str| drop(simulation.upgrade().inspect(|simulation| simulation.print(line)));
    engine.on_print(print.clone()).on_debug(move |line, _, _| print(line));
}

/// Rhai's functions see no variables but their own. Ours also see the API and the file's constants.
fn resolve_globals(engine: &mut Engine) {
    let globals = Kind::ALL.iter().filter(|kind| kind.style() != Style::Handle);
    let globals: HashMap<&str, Kind> = globals.map(|&kind| (kind.name(), kind)).collect();
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces so")]
    engine.on_var(move |name, index, context: EvalContext| {
        if index > 0 || context.scope().contains(name) {
            return Ok(None);
        }
        let constants = context.global_runtime_state().constants.as_ref();
        let constant = constants.and_then(|constants| constants.try_borrow().ok()?.get(name).cloned());
        Ok(constant.or_else(|| globals.get(name).map(|&kind| (object_type(kind).wrap)(0))))
    });
}

fn resolve_proxy_methods(engine: &mut Engine, link: Rc<Link>) {
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces so")]
    engine.on_missing_function(move |name, arguments, is_method, _| {
        // Rhai also comes here when one of its own functions fails, such as `keys` on a proxy.
        let Some((id, rest)) =
            arguments.split_first().and_then(|(first, rest)| Some((proxy_of(first)?, rest)))
        else {
            return Ok(None);
        };
        if !is_method || name == super::members::FORWARD {
            return Ok(None);
        }
        let arguments = rest.iter().map(|argument| -> &Dynamic { argument });
        link.serve(|context| {
            call_proxy(context, id, name, arguments).map(|result| Some(to_dynamic(context, result)))
        })
    });
}
