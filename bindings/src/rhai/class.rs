//! A Rhai script whose top level has run, and calls into it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::rc::Rc;

use moonlet_sim::{Fault, Hook};
use rhai::{
    AST, ASTNode, Caches, Dynamic, EvalContext, Expr, GlobalRuntimeState, ImmutableString, Module, Position,
    Scope, Stmt, StmtBlock,
};

use super::ledger::{Account, Counted};
use super::members::{FORWARD, proxy_method};
use super::modules::compile;
use super::this::variable_members;
use super::values::object_name;
use super::{Evaluated, Vm};
use crate::declaration::{Kind, Style};
use crate::raised::spawns_itself;
use crate::source::Source;

pub(super) struct Class {
    pub(super) source: Rc<Source>,
    pub(super) account: Account,
    pub(super) code: Counted<Code>,
}

#[derive(Default)]
pub(super) struct Code {
    /// The top-level `let` variables.
    pub(super) defaults: Vec<(ImmutableString, Dynamic)>,
    /// Every property name that the script mentions. Its accessors hold these very strings.
    names: BTreeSet<ImmutableString>,
    /// The numbers of parameters that each function is defined with.
    pub(super) methods: BTreeMap<String, BTreeSet<usize>>,
    /// By the hook's number: how many parameters the script takes.
    pub(super) hooks: Vec<Option<usize>>,
    /// The line of each function's first loop, or else its own.
    lines: BTreeMap<String, u32>,
    /// The methods that go through wrappers.
    intercepted: RefCell<BTreeSet<String>>,
    /// The script's functions, imports and constants.
    reach: RefCell<Option<GlobalRuntimeState>>,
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
        let (ledger, file) = (&self.link.ledger, &source.script.file);
        let load = || {
            let account = ledger.account_of(file);
            let code = ledger.counting(account, || {
                self.guarded(source, || self.load_code(source)).map(|code| Counted::new(ledger, || code))
            })?;
            Ok(Rc::new(Class { source: source.clone(), account, code }))
        };
        if source.script.is_main() { load() } else { self.classes.get_or_load(file, spawns_itself, load) }
    }

    fn load_code(&self, source: &Source) -> Evaluated<Code> {
        let ast = compile(&self.engine, &self.link, source)?;
        let mut methods: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for function in ast.iter_functions().filter(|it| it.this_type.is_none() && !it.name.contains('$')) {
            methods.entry(function.name.to_owned()).or_default().insert(function.params.len());
        }
        let mut global = self.new_global();
        global.source = Some((*source.script.file).into());
        // Closures are looked for in the first.
        let names = property_names(&ast);
        global.lib.extend([
            functions_of(&ast),
            self.forwarders(&methods)?,
            self.accessors(&ast, &names).into(),
        ]);

        let mut top = Evaluator::new(global);
        let statements = Expr::Stmt(
            StmtBlock::new(ast.statements().iter().cloned(), Position::NONE, Position::NONE).into(),
        );
        let mut context =
            EvalContext::new(self.running_engine(), &mut top.global, &mut top.caches, &mut top.scope, None);
        #[expect(deprecated, reason = "Rhai marks its unstable interfaces so")]
        match context.eval_expression_tree_raw(&(&statements).into(), false) {
            Err(error) if !matches!(*error, rhai::EvalAltResult::Return(..)) => return Err(error),
            _ => {}
        }
        let variables = top.scope.iter().filter(|(_, is_constant, _)| !is_constant);
        let hook = |hook: &Hook| Some(arity(methods.get(hook.name())?, hook.parameters().len()));
        Ok(Code {
            lines: likely_lines(&ast),
            intercepted: RefCell::default(),
            defaults: variables.map(|(name, _, value)| (shared_name(&names, name), value)).collect(),
            names,
            hooks: Hook::ALL.iter().map(hook).collect(),
            methods,
            reach: RefCell::new(Some(top.global)),
            idle: RefCell::default(),
        })
    }

    /// Quick accessors on `this` for these names, and a method of proxies for each that the script calls.
    /// Rhai's fallback for unknown methods would do too, but it gives their errors no line.
    fn accessors(&self, ast: &AST, names: &BTreeSet<ImmutableString>) -> Module {
        let mut module = Module::new();
        for name in names.iter().filter(|name| *name != "entity") {
            variable_members(&mut module, name);
        }
        ast.walk(&mut |path: &[ASTNode]| {
            if let Some(ASTNode::Expr(Expr::MethodCall(call, _))) = path.last() {
                proxy_method(&mut module, &self.link, &call.name, call.args.len());
            }
            true
        });
        module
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
                let parameters = parameter_list(count);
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

pub(super) fn parameter_list(count: usize) -> String {
    (0..count).map(|index| format!("p{index}")).collect::<Vec<_>>().join(", ")
}

/// Rhai gives a stack overflow no position, nor a stop in a loop that reads no variable.
fn likely_lines(ast: &AST) -> BTreeMap<String, u32> {
    let mut loops = BTreeSet::new();
    ast.walk(&mut |path: &[ASTNode]| {
        if let Some(ASTNode::Stmt(statement @ (Stmt::While(..) | Stmt::Do(..) | Stmt::For(..)))) = path.last()
        {
            loops.extend(statement.position().line());
        }
        true
    });
    let functions = functions_of(ast);
    let lines = functions.iter_script_fn_info().filter_map(|(_, _, name, _, definition)| {
        let (start, end) = (definition.body.start_position().line()?, definition.body.end_position().line());
        let first_loop = loops.range(start..).next().filter(|&&line| Some(line) <= end);
        Some((name.to_owned(), *first_loop.unwrap_or(&start) as u32))
    });
    lines.collect()
}

pub(super) fn functions_of(ast: &AST) -> Rc<Module> {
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

/// Of a function's definitions, the one that takes the most of `given` arguments. Rhai insists on
/// the number, where Lua drops what is left over and fills in nil.
pub(super) fn arity(counts: &BTreeSet<usize>, given: usize) -> usize {
    counts.range(..=given).next_back().or(counts.first()).copied().unwrap_or_default()
}

/// Exactly `count` arguments: the first of `values`, and then units.
pub(super) fn exactly(values: impl Iterator<Item = Dynamic>, count: usize) -> Vec<Dynamic> {
    values.chain(std::iter::repeat(Dynamic::UNIT)).take(count).collect()
}

impl Class {
    /// The string that the accessors know this variable by.
    pub(super) fn name(&self, name: &str) -> ImmutableString {
        shared_name(&self.code.names, name)
    }

    /// Has every instance's calls of a method go through the simulation's wrappers.
    pub(super) fn intercept(&self, vm: &Vm, method: &str) -> Evaluated<()> {
        if let Some(reach) = self.code.reach.borrow_mut().as_mut().filter(|_| !self.is_intercepted(method)) {
            reach.lib.extend(vm.stand_ins(&reach.lib[0], method)?);
            self.code.intercepted.borrow_mut().insert(method.to_owned());
        }
        Ok(())
    }

    pub(super) fn is_intercepted(&self, method: &str) -> bool {
        self.code.intercepted.borrow().contains(method)
    }

    /// Calls a function, while counting. `arguments` begins with `this`.
    #[inline]
    pub(super) fn call(&self, vm: &Vm, name: &str, arguments: &mut [&mut Dynamic]) -> Result<Dynamic, Fault> {
        let mut evaluator = self.evaluator(vm);
        let Evaluator { global, caches, scope } = &mut *evaluator;
        let result = vm.guarded(&self.source, || {
            EvalContext::new(vm.running_engine(), global, caches, scope, None)
                .call_fn_raw(name, true, true, arguments)
        });
        let result = result.map_err(|fault| self.place_in(vm, name, fault))?;
        self.code.idle.borrow_mut().push(evaluator);
        Ok(result)
    }

    /// Gives a fault that has no line the likeliest one of the function.
    #[cold]
    pub(super) fn place_in(&self, vm: &Vm, function: &str, fault: Fault) -> Fault {
        let line = self
            .code
            .lines
            .get(function.trim_end_matches(super::wrapping::ORIGINAL))
            .filter(|_| fault.line.is_none());
        vm.link.ledger.uncounted(|| match line {
            Some(&line) => vm.link.library.place(*fault, &self.source.script.file, line),
            None => fault,
        })
    }

    /// One that is older than a wrapper does not know of it.
    #[inline]
    fn evaluator(&self, vm: &Vm) -> Box<Evaluator> {
        let reach = self.code.reach.borrow();
        let is_current =
            |idle: &Evaluator| reach.as_ref().is_some_and(|reach| reach.lib.len() == idle.global.lib.len());
        let idle = self.code.idle.borrow_mut().pop().filter(|idle| is_current(idle));
        idle.unwrap_or_else(|| Box::new(Evaluator::new(reach.clone().unwrap_or_else(|| vm.new_global()))))
    }
}
