//! `import`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use moonlet_level::AssetPath;
use rhai::{AST, Caches, Engine, EvalAltResult, EvalContext, Module, ModuleResolver, Position, Scope};

use super::members::{Receiver, any, register};
use super::{Evaluated, Link};
use crate::raised::script_error;
use crate::source::{Language, Source};

/// Runs each module once.
pub(super) struct Resolver {
    link: Rc<Link>,
    modules: RefCell<HashMap<AssetPath, Rc<Module>>>,
    loading: RefCell<Vec<String>>,
}

impl Resolver {
    pub(super) fn new(link: Rc<Link>) -> Self {
        Self { link, modules: RefCell::default(), loading: RefCell::default() }
    }

    fn load(&self, engine: &Engine, from: &str, name: &str) -> Evaluated<Rc<Module>> {
        let source =
            self.link.library.module(Language::Rhai, from, name).map_err(|fault| self.link.raise(fault))?;
        let path = &source.script.path;
        if let Some(module) = self.modules.borrow().get(path) {
            return Ok(module.clone());
        }
        let cycle: Vec<String> =
            self.loading.borrow().iter().skip_while(|other| *other != path.as_str()).cloned().collect();
        if !cycle.is_empty() {
            let message = format!("these files import each other: {} -> {path}", cycle.join(" -> "));
            return Err(self.link.raise(script_error(message)));
        }
        self.loading.borrow_mut().push(path.to_string());
        let module =
            compile(engine, &source).and_then(|ast| Module::eval_ast_as_new(Scope::new(), &ast, engine));
        self.loading.borrow_mut().pop();
        let module =
            module.map_err(|error| EvalAltResult::ErrorInModule(path.to_string(), error, Position::NONE))?;
        Ok(self.modules.borrow_mut().entry(path.clone()).or_insert(isolated(module).into()).clone())
    }
}

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        engine: &Engine,
        from: Option<&str>,
        name: &str,
        position: Position,
    ) -> Evaluated<Rc<Module>> {
        self.load(engine, from.unwrap_or_default(), name).map_err(|mut error| {
            error.set_position(position);
            error
        })
    }
}

/// A face for `module` whose functions run with caches of their own.
///
/// Rhai caches functions by name alone, so a module's `helper` and its importer's would otherwise
/// stand in for each other.
fn isolated(module: Module) -> Module {
    let (module, mut face) = (Rc::new(module), Module::new());
    for (name, value) in module.iter_var() {
        face.set_var(name, value.clone());
    }
    for (name, imported) in module.iter_sub_modules() {
        face.set_sub_module(name, imported.clone());
    }
    for (_, _, name, count, _) in module.iter_script_fn_info() {
        let (module, function) = (module.clone(), name.to_owned());
        // By the calling script, whose closures the function may be given.
        let idle: RefCell<HashMap<*const Module, Caches>> = RefCell::default();
        register(&mut face, name, &vec![any(); count], Receiver::Cloned, move |context, arguments| {
            let context = context.ok_or("a module's function was called from nowhere")?;
            let mut global = context.global_runtime_state().clone();
            let caller = global.lib.first().map_or(std::ptr::null(), Rc::as_ptr);
            global.lib.push(module.clone());
            let mut caches = idle.borrow_mut().remove(&caller).unwrap_or_default();
            let result =
                EvalContext::new(context.engine(), &mut global, &mut caches, &mut Scope::new(), None)
                    .call_fn_raw(&function, false, false, arguments);
            idle.borrow_mut().insert(caller, caches);
            result.map_err(|mut error| {
                error.set_position(context.call_position());
                error
            })
        });
    }
    face.build_index();
    face
}

pub(super) fn compile(engine: &Engine, source: &Source) -> Evaluated<AST> {
    let mut ast = engine.compile(&source.text)?;
    ast.set_source(source.script.path.as_str());
    Ok(ast)
}
