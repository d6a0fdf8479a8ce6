//! `import`, and the modules that one mod exports to another.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::{Rc, Weak};

use moonlet_level::Text;
use moonlet_sim::{Fault, Function, Handle, Value};
use rhai::{
    AST, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Module, ModuleResolver, Position, Scope,
};

use super::class::{arity, exactly};
use super::members::{Receiver, any, plain_arguments, register};
use super::values::{to_dynamic, to_value, what_can_be_copied};
use super::{Evaluated, Link, Vm};
use crate::copying::MAX_ARGUMENTS;
use crate::declaration::Plain;
use crate::raised::{about, game_has_ended, no_such_method, script_error};
use crate::source::{Language, Source};

#[derive(Clone)]
struct Imported {
    /// What importers get.
    face: Rc<Module>,
    /// With the script's functions. Another mod's module has none here.
    own: Rc<Module>,
    is_stale: bool,
}

/// Runs each module once, until it is edited. All of this happens while counting.
pub(super) struct Modules {
    link: Rc<Link>,
    imported: RefCell<BTreeMap<Text, Imported>>,
    loading: RefCell<Vec<Text>>,
}

pub(super) struct Resolver(pub(super) Rc<Modules>);

impl Modules {
    pub(super) fn new(link: Rc<Link>) -> Self {
        Self { link, imported: RefCell::default(), loading: RefCell::default() }
    }

    pub(super) fn mark_stale(&self, files: &BTreeSet<Text>) {
        self.imported
            .borrow_mut()
            .iter_mut()
            .for_each(|(file, module)| module.is_stale |= files.contains(file));
    }

    fn import(&self, engine: &Engine, from: &str, name: &str) -> Evaluated<Rc<Module>> {
        let link = &self.link;
        let source =
            link.serve_dynamic(|_| link.library.module((link.package, from), Language::Rhai, name))?;
        self.load(engine, &source, source.is_export(name, link.package, Language::Rhai))
            .map(|module| module.face)
    }

    /// If an edited file fails, later callers get what it gave before.
    fn load(&self, engine: &Engine, source: &Source, is_export: bool) -> Evaluated<Imported> {
        let file = &source.script.file;
        if let Some(module) = self.imported.borrow_mut().get_mut(file)
            && !std::mem::take(&mut module.is_stale)
        {
            return Ok(module.clone());
        }
        let cycle = Vec::from_iter(self.loading.borrow().iter().skip_while(|other| *other != file).cloned());
        if !cycle.is_empty() {
            return self.link.serve_dynamic(|_| {
                Err(script_error(format!("these files import each other: {} -> {file}", cycle.join(" -> "))))
            });
        }
        let module = if is_export {
            Imported { face: self.proxy_of(file)?.into(), own: Rc::default(), is_stale: false }
        } else {
            self.loading.borrow_mut().push(file.clone());
            let run = || Module::eval_ast_as_new(Scope::new(), &compile(engine, &self.link, source)?, engine);
            let own = match self.link.tracer() {
                Some(debugger) => self.link.traced(debugger, run, |_| None),
                None => run(),
            };
            self.loading.borrow_mut().pop();
            let own =
                Rc::new(own.map_err(|error| {
                    EvalAltResult::ErrorInModule(file.to_string(), error, Position::NONE)
                })?);
            Imported { face: isolated(&own).into(), own, is_stale: false }
        };
        self.imported.borrow_mut().insert(file.clone(), module.clone());
        Ok(module)
    }

    /// Another mod's module runs in that mod. This stands for it here.
    fn proxy_of(&self, file: &Text) -> Evaluated<Module> {
        self.link.serve_dynamic(|context| {
            let fields = context.scripts().exports(file)?;
            Ok(self.link.ledger.counted(|| {
                let mut face = Module::new();
                for (name, value) in &fields {
                    match value {
                        Value::Reference(Handle::Function(_)) => self.add_export(&mut face, file, name),
                        data => _ = face.set_var(&**name, to_dynamic(context, data)),
                    }
                }
                face.build_index();
                face
            }))
        })
    }

    fn add_export(&self, face: &mut Module, file: &Text, name: &str) {
        for count in 0..=MAX_ARGUMENTS {
            let (link, file, function) = (self.link.clone(), file.clone(), name.to_owned());
            register(face, name, &vec![any(); count], Receiver::Cloned, move |_, arguments| {
                link.serve(|context| {
                    let arguments = plain_arguments(
                        &function,
                        arguments.iter().map(|argument| -> &Dynamic { argument }),
                    )?;
                    context.scripts().call_export(&file, &function, false, &arguments)
                })
            });
        }
    }
}

impl Vm {
    /// Runs `work` on a module while counting.
    fn with_module<T>(
        &self,
        source: &Source,
        work: impl FnOnce(&Rc<Module>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.link.ledger.counting(self.link.ledger.account_of(&source.script.file), || {
            work(&self.guarded(source, || self.modules.load(self.running_engine(), source, false))?.own)
        })
    }

    pub(crate) fn exports(&self, source: &Source) -> Result<Vec<(Text, Value)>, Fault> {
        let fields = |module: &Module| {
            let function = Value::Reference(Handle::Function(Function(Rc::new(()))));
            let functions = public_functions(module).map(|(name, _)| (name.into(), function.clone()));
            module
                .iter_var()
                .map(|(name, value)| (name.into(), what_can_be_copied(value)))
                .chain(functions)
                .collect()
        };
        self.with_module(source, |module| Ok(self.link.ledger.uncounted(|| fields(module))))
    }

    pub(crate) fn call_export(
        &self,
        source: &Source,
        function: &str,
        arguments: &[Value],
    ) -> Result<Value, Fault> {
        let (ledger, simulation) =
            (&self.link.ledger, self.link.simulation.upgrade().ok_or_else(game_has_ended)?);
        self.with_module(source, |module| {
            let counts = BTreeSet::from_iter(
                public_functions(module).filter(|(name, _)| *name == function).map(|it| it.1),
            );
            if counts.is_empty() {
                return Err(ledger.uncounted(|| no_such_method(&source.script, function, None)));
            }
            let given = arguments.iter().map(|argument| to_dynamic(&simulation, argument));
            let mut own = exactly(given, arity(&counts, arguments.len()));
            let mut global = self.new_global();
            global.lib.push(module.clone());
            let result = self.guarded(source, || {
                EvalContext::new(
                    self.running_engine(),
                    &mut global,
                    &mut Caches::new(),
                    &mut Scope::new(),
                    None,
                )
                .call_fn_raw(function, false, false, &mut Vec::from_iter(&mut own))
            })?;
            ledger.uncounted(|| {
                to_value(&result, None)
                    .and_then(Plain::new)
                    .map(|it| it.0)
                    .map_err(|fault| about("the result", fault))
            })
        })
    }
}

/// Each name and number of parameters.
fn public_functions(module: &Module) -> impl Iterator<Item = (&str, usize)> {
    let functions = module
        .iter_script_fn_info()
        .filter(|(_, access, name, ..)| access.is_public() && !name.contains('$'));
    functions.map(|(_, _, name, count, _)| (name, count))
}

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        engine: &Engine,
        from: Option<&str>,
        name: &str,
        position: Position,
    ) -> Evaluated<Rc<Module>> {
        self.0.import(engine, from.unwrap_or_default(), name).map_err(|mut error| {
            error.set_position(position);
            error
        })
    }
}

/// A face for `module` whose functions run with caches of their own.
///
/// Rhai caches functions by name alone, so a module's `helper` and its importer's would otherwise
/// stand in for each other.
fn isolated(module: &Rc<Module>) -> Module {
    let mut face = Module::new();
    for (name, value) in module.iter_var() {
        face.set_var(name, value.clone());
    }
    for (name, imported) in module.iter_sub_modules() {
        face.set_sub_module(name, imported.clone());
    }
    for (_, _, name, count, _) in module.iter_script_fn_info() {
        let (module, function) = (module.clone(), name.to_owned());
        // By the calling script, whose closures the function may be given.
        let idle: RefCell<HashMap<*const Module, (Weak<Module>, Caches)>> = RefCell::default();
        register(&mut face, name, &vec![any(); count], Receiver::Cloned, move |context, arguments| {
            let context = context.ok_or("a module's function was called from nowhere")?;
            let mut global = context.global_runtime_state().clone();
            let caller = global.lib.first().map(Rc::downgrade).unwrap_or_default();
            global.lib.push(module.clone());
            let known = idle.borrow_mut().remove(&caller.as_ptr());
            let mut caches = known.map(|(_, caches)| caches).unwrap_or_else(|| {
                // Each reload of a caller makes a new one.
                idle.borrow_mut().retain(|_, (caller, _)| caller.strong_count() > 0);
                Caches::new()
            });
            let result =
                EvalContext::new(context.engine(), &mut global, &mut caches, &mut Scope::new(), None)
                    .call_fn_raw(&function, false, false, arguments);
            idle.borrow_mut().insert(caller.as_ptr(), (caller, caches));
            result.map_err(|mut error| {
                error.set_position(context.call_position());
                error
            })
        });
    }
    face.build_index();
    face
}

pub(super) fn compile(engine: &Engine, link: &Link, source: &Source) -> Evaluated<AST> {
    let mut ast = engine.compile(&source.text)?;
    ast.set_source(&*source.script.file);
    if link.debugger.is_some() {
        link.note_statements(&source.script.file, &ast);
    }
    Ok(ast)
}
