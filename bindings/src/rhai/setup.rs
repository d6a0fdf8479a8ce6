//! Builds an engine: the standard library less what reads the clock, and the API.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{Quat, Vec2, Vec3};
use moonlet_level::Color;
use moonlet_sim::Value;
use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, EvalContext};

use super::ledger::Ledger;
use super::members::{api_module, call_proxy, proxy_of};
use super::modules::{Modules, Resolver};
use super::this::{This, common_members};
use super::values::{object_name, object_type};
use super::{Link, Vm, budgets, guards, standard, tracing};
use crate::declaration::{Kind, Style};
use crate::host::Surroundings;
use crate::source::rhai_parser;

/// Rhai runs a call by recursion, so this bounds its use of the stack.
const MAX_CALL_LEVELS: usize = 256;

thread_local! {
    /// It takes milliseconds to build, and no engine can change it.
    static STANDARD: Rc<rhai::Module> = StandardPackage::new().as_shared_module();
}

impl Vm {
    pub(crate) fn new(
        Surroundings { simulation, library, package, watchdog, memory, debugger }: Surroundings,
    ) -> Rc<Self> {
        let (meter, ledger) = (watchdog.meter.clone(), Ledger::new(memory));
        let link = Rc::new(Link {
            simulation,
            library,
            package,
            meter,
            ledger,
            raised: Default::default(),
            has_failed_on_proxy: Default::default(),
            originals: Default::default(),
            vm: Default::default(),
            debugger,
            tracing: Default::default(),
        });
        let modules = Rc::new(Modules::new(link.clone()));
        let traced_engine = link.debugger.is_some().then(|| {
            let mut engine = new_engine(&link, &modules);
            tracing::listen(&mut engine, link.clone());
            engine
        });
        let engine = new_engine(&link, &modules);
        let vm = Rc::new(Self { engine, traced_engine, link, classes: Default::default(), modules });
        let _ = vm.link.vm.set(Rc::downgrade(&vm));
        vm
    }
}

fn new_engine(link: &Rc<Link>, modules: &Rc<Modules>) -> Engine {
    let (mut engine, standard) = (rhai_parser(), STANDARD.with(Rc::clone));
    // The optimiser drops and merges statements that someone may want to stop at.
    if link.debugger.is_some() {
        engine.set_optimization_level(rhai::OptimizationLevel::None);
    }
    engine
        .register_global_module(standard.clone())
        .register_global_module(guards::guards(standard, link).into());
    budgets::watch(&mut engine, link.clone());
    engine.set_max_call_levels(MAX_CALL_LEVELS).set_module_resolver(Resolver(modules.clone()));
    name_types(&mut engine);
    standard::amend(&mut engine);
    let mut api = api_module(link);
    common_members(&mut api);
    engine.register_global_module(api.into());
    route_output(&mut engine, link);
    resolve_globals(&mut engine);
    resolve_proxy_methods(&mut engine, link.clone());
    engine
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

fn route_output(engine: &mut Engine, link: &Rc<Link>) {
    let link = link.clone();
    // Printing fails only by going over a budget, and that stops the call without being raised.
    let print = move |line: &str| drop(link.serve(|context| context.print(line).map(|()| Value::Nil)));
    engine.on_print(print.clone()).on_debug(move |line, _, _| print(line));
}

/// Rhai's functions see no variables but their own. Ours also see the API and the file's constants.
fn resolve_globals(engine: &mut Engine) {
    let globals = Kind::ALL.iter().filter(|kind| kind.style() != Style::Handle);
    let globals: HashMap<&str, Kind> = globals.map(|&kind| (kind.name(), kind)).collect();
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces so")]
    engine.on_var(move |name, index, context: EvalContext| {
        budgets::go_on()?;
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
        if link.has_failed_on_proxy.take() || !is_method || name == super::members::FORWARD {
            return Ok(None);
        }
        let arguments = rest.iter().map(|argument| -> &Dynamic { argument });
        link.serve(|context| call_proxy(context, id, name, arguments)).map(Some)
    });
}
