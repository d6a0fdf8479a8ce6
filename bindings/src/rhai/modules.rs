//! `import`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use moonlet_level::AssetPath;
use rhai::{AST, Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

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
        Ok(self.modules.borrow_mut().entry(path.clone()).or_insert(module.into()).clone())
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

pub(super) fn compile(engine: &Engine, source: &Source) -> Evaluated<AST> {
    let mut ast = engine.compile(&source.text)?;
    ast.set_source(source.script.path.as_str());
    Ok(ast)
}
