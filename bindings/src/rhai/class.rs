//! A Rhai script whose top level has run, and calls into it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::rc::Rc;

use moonlet_sim::{Fault, Hook};
use rhai::{
    AST, ASTNode, Caches, Dynamic, EvalContext, Expr, GlobalRuntimeState, ImmutableString, Module, Position,
    Scope, StmtBlock,
};

use super::members::FORWARD;
use super::modules::compile;
use super::this::variable_members;
use super::values::object_name;
use super::{Evaluated, Vm};
use crate::declaration::{Kind, Style};
use crate::source::Source;

pub(super) struct Class {
    pub(super) source: Rc<Source>,
    /// The top-level `let` variables.
    pub(super) defaults: Vec<(ImmutableString, Dynamic)>,
    /// Every property name that the script mentions. Its accessors hold these very strings.
    names: BTreeSet<ImmutableString>,
    /// The numbers of parameters that each function is defined with.
    pub(super) methods: BTreeMap<String, BTreeSet<usize>>,
    /// By the hook's number: how many parameters the script takes.
    pub(super) hooks: Vec<Option<usize>>,
    /// The script's functions, imports and constants.
    reach: GlobalRuntimeState,
    /// Rhai's own `call_fn` starts with empty caches, and finding each function again is most of a
    /// short hook's cost. Calls can nest, so there may be several.
    #[expect(clippy::vec_box, reason = "each is moved twice a call")]
    idle: RefCell<Vec<Box<Evaluator>>>,
}

struct Evaluator {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

impl Evaluator {
    fn new(global: GlobalRuntimeState) -> Self {
        Self { global, caches: Caches::new(), scope: Scope::new() }
    }
}

impl Vm {
    pub(super) fn class(&self, source: &Rc<Source>) -> Result<Rc<Class>, Fault> {
        let path = &source.script.path;
        if let Some(class) = self.classes.borrow().get(path) {
            return class.clone();
        }
        let unfinished = crate::raised::script_error("this script's top level spawns the script itself");
        self.classes.borrow_mut().insert(path.clone(), Err(unfinished));
        let class = self.guarded(source, || self.load_class(source)).map(Rc::new);
        self.classes.borrow_mut().insert(path.clone(), class.clone());
        class
    }

    fn load_class(&self, source: &Rc<Source>) -> Evaluated<Class> {
        let ast = compile(&self.engine, source)?;
        let mut methods: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for function in ast.iter_functions().filter(|it| it.this_type.is_none() && !it.name.contains('$')) {
            methods.entry(function.name.to_owned()).or_default().insert(function.params.len());
        }
        let mut global = self.engine.new_global_runtime_state();
        global.source = Some(source.script.path.as_str().into());
        // Closures are looked for in the first.
        let names = property_names(&ast);
        global.lib.extend([functions_of(&ast), self.forwarders(&methods)?, accessors(&names).into()]);

        let mut top = Evaluator::new(global);
        let statements = Expr::Stmt(
            StmtBlock::new(ast.statements().iter().cloned(), Position::NONE, Position::NONE).into(),
        );
        let mut context =
            EvalContext::new(&self.engine, &mut top.global, &mut top.caches, &mut top.scope, None);
        #[expect(deprecated, reason = "Rhai marks its unstable interfaces so")]
        match context.eval_expression_tree_raw(&(&statements).into(), false) {
            Err(error) if !matches!(*error, rhai::EvalAltResult::Return(..)) => return Err(error),
            _ => {}
        }
        let variables = top.scope.iter().filter(|(_, is_constant, _)| !is_constant);
        let hook = |hook: &Hook| Some(arity(methods.get(hook.name())?, hook.parameters().len()));
        Ok(Class {
            source: source.clone(),
            defaults: variables.map(|(name, _, value)| (shared_name(&names, name), value)).collect(),
            names,
            hooks: Hook::ALL.iter().map(hook).collect(),
            methods,
            reach: top.global,
            idle: RefCell::default(),
        })
    }

    /// In Rhai, `fn Spawn(x)` is a method of every value, so it would catch `level.Spawn(x)`, and
    /// `fn Hit()` would catch `other.Hit()`. A method for one type goes before it, so each such name
    /// gets one that passes the call on to its rightful receiver.
    fn forwarders(&self, methods: &BTreeMap<String, BTreeSet<usize>>) -> Evaluated<Rc<Module>> {
        let mut text = String::new();
        for (name, counts) in methods {
            let mut receivers = vec![object_name(Kind::Behavior)];
            for class in self.link.library.api.classes.iter().filter(|class| class.kind != Kind::Behavior) {
                if class.find_method(name).is_some() {
                    receivers.push(class.kind.name().to_owned());
                }
                if class.kind.style() != Style::Service
                    && class.library_functions().any(|it| it.name == *name)
                {
                    receivers.push(object_name(class.kind));
                }
            }
            for (receiver, &count) in
                receivers.iter().flat_map(|it| counts.iter().map(move |count| (it, count)))
            {
                let parameters = (0..count).map(|index| format!("p{index}")).collect::<Vec<_>>().join(", ");
                // Writing to a string cannot fail.
                let _ = writeln!(
                    text,
                    "fn \"{receiver}\".{name}({parameters}) {{ {FORWARD}(this, \"{name}\", [{parameters}]) }}"
                );
            }
        }
        let mut ast = self.engine.compile(text)?;
        ast.set_source(super::errors::GENERATED);
        Ok(functions_of(&ast))
    }
}

fn functions_of(ast: &AST) -> Rc<Module> {
    AsRef::<Rc<Module>>::as_ref(ast).clone()
}

fn property_names(ast: &AST) -> BTreeSet<ImmutableString> {
    let mut names = BTreeSet::from(["input".into()]);
    ast.walk(&mut |path: &[ASTNode]| {
        if let Some(ASTNode::Expr(Expr::Property(property, _))) = path.last() {
            names.insert(property.2.clone());
        }
        true
    });
    names
}

fn shared_name(names: &BTreeSet<ImmutableString>, name: &str) -> ImmutableString {
    names.get(name).cloned().unwrap_or_else(|| name.into())
}

/// Quick accessors on `this` for these names.
fn accessors(names: &BTreeSet<ImmutableString>) -> Module {
    let mut module = Module::new();
    for name in names.iter().filter(|name| *name != "entity") {
        variable_members(&mut module, name);
    }
    module
}

/// Of a function's definitions, the one that takes the most of `given` arguments. Rhai insists on
/// the number, where Lua drops what is left over and fills in nil.
pub(super) fn arity(counts: &BTreeSet<usize>, given: usize) -> usize {
    counts.range(..=given).next_back().or(counts.first()).copied().unwrap_or_default()
}

impl Class {
    /// The string that the accessors know this variable by.
    pub(super) fn name(&self, name: &str) -> ImmutableString {
        shared_name(&self.names, name)
    }

    #[cold]
    fn line_of(&self, function: &str) -> Option<u32> {
        let (.., definition) =
            self.reach.lib[0].iter_script_fn_info().find(|(_, _, name, ..)| *name == function)?;
        Some(definition.body.start_position().line()? as u32)
    }

    /// Calls a function. `arguments` begins with `this`.
    #[inline]
    pub(super) fn call(&self, vm: &Vm, name: &str, arguments: &mut [&mut Dynamic]) -> Result<Dynamic, Fault> {
        let idle = self.idle.borrow_mut().pop();
        let mut evaluator = idle.unwrap_or_else(|| Box::new(Evaluator::new(self.reach.clone())));
        let Evaluator { global, caches, scope } = &mut *evaluator;
        let result = vm.guarded(&self.source, || {
            EvalContext::new(&vm.engine, global, caches, scope, None).call_fn_raw(name, true, true, arguments)
        });
        // Rhai gives a stack overflow no position, and then the function's own will have to do.
        let result = result.map_err(|fault| match (fault.line, self.line_of(name)) {
            (None, Some(line)) => vm.link.library.place(*fault, self.source.script.path.as_str(), line),
            _ => fault,
        })?;
        self.idle.borrow_mut().push(evaluator);
        Ok(result)
    }
}
