//! The variables of a Rhai call, and code that runs among them.
//!
//! Rhai shows only the innermost call's, and drops them before it tells of an error. So each call keeps a copy
//! from the start of its latest statement.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use moonlet_level::{Problem, Text};
use moonlet_sim::{Fault, Value};
use rhai::{
    ASTNode, Caches, Dynamic, EvalContext, Expr, GlobalRuntimeState, OptimizationLevel, Position, Scope, Stmt,
};

use super::Link;
use super::class::functions_of;
use super::values::what_can_be_copied;
use super::wrapping::ORIGINAL;
use crate::debugger::{Inspect, Inspected, Scopes};
use crate::raised::script_error;
use crate::source::rhai_parser;

/// Copying more in each statement would make a loop over a list take minutes.
const MAX_KEPT_ITEMS: usize = 256;
const TOO_LARGE: &str = "(too large to keep: stop in this call to see it)";

/// It is made, changed and dropped while counting.
pub(super) struct RhaiCall {
    link: Rc<Link>,
    name: String,
    /// Code that the host has written has none.
    pub(super) file: Option<Text>,
    /// The height of Rhai's own stack, which also has the native functions.
    pub(super) level: usize,
    position: Cell<Position>,
    awaits_echo: Cell<bool>,
    state: RefCell<State>,
}

struct State {
    scope: Scope<'static>,
    this: Option<Dynamic>,
    global: GlobalRuntimeState,
    has_run_code: bool,
}

impl State {
    fn of(context: &EvalContext, is_whole: bool) -> Self {
        let (scope, this) = variables_of(context, is_whole);
        Self { scope, this, global: context.global_runtime_state().clone(), has_run_code: false }
    }
}

fn variables_of(context: &EvalContext, is_whole: bool) -> (Scope<'static>, Option<Dynamic>) {
    let copy = |value: &Dynamic| {
        if is_whole || fits(value, &mut { MAX_KEPT_ITEMS }) { value.clone() } else { TOO_LARGE.into() }
    };
    let mut scope = Scope::new();
    for (name, is_constant, value) in Vec::from_iter(context.scope().iter_raw()).into_iter().rev() {
        let push = if is_constant { Scope::push_constant_dynamic } else { Scope::push_dynamic };
        push(&mut scope, name, copy(value));
    }
    (scope, context.this_ptr().map(copy))
}

fn fits(value: &Dynamic, room: &mut usize) -> bool {
    let Some(rest) = room.checked_sub(1) else { return false };
    *room = rest;
    value.is_shared()
        || (value.as_array_ref().iter().all(|items| items.iter().all(|item| fits(item, room)))
            && value.as_map_ref().iter().all(|map| map.values().all(|item| fits(item, room)))
            && value.as_blob_ref().iter().all(|bytes| bytes.len() < *room))
}

impl RhaiCall {
    pub(super) fn new(
        link: &Rc<Link>,
        context: &EvalContext,
        name: Option<&str>,
        file: Option<Text>,
        level: usize,
    ) -> Self {
        let name = match name {
            Some(name) if name.contains('$') => "(closure)",
            Some(name) => name.trim_end_matches(ORIGINAL),
            None => "(top level)",
        };
        let (position, state) = (Cell::new(Position::NONE), RefCell::new(State::of(context, false)));
        Self {
            link: link.clone(),
            name: name.to_owned(),
            file,
            level,
            position,
            awaits_echo: Cell::new(false),
            state,
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        !self.position.get().is_none()
    }

    /// Rhai announces `list[0]` twice.
    pub(super) fn is_echo(&self, expression: &Expr) -> bool {
        matches!(expression, Expr::Index(..)) && self.awaits_echo.replace(!self.awaits_echo.get())
    }

    /// Notes a statement that begins. Gives its line, unless it only follows another on the same line.
    pub(super) fn advance(&self, context: &EvalContext, position: Position) -> Option<u32> {
        let (state, former) = (&mut *self.state.borrow_mut(), self.position.replace(position));
        (state.scope, state.this) = variables_of(context, false);
        let is_new = former.line() != position.line() || former.position() >= position.position();
        position.line().filter(|_| is_new).map(|line| line as u32)
    }

    /// Lets `work` see and assign the very variables of the call, which is the innermost.
    pub(super) fn lend(&self, context: &mut EvalContext, work: impl FnOnce()) {
        self.state.replace(State::of(context, true));
        work();
        let state = &mut *self.state.borrow_mut();
        if std::mem::take(&mut state.has_run_code) {
            // Oldest first, so that the one which is in sight is written last.
            for (name, _, value) in Vec::from_iter(state.scope.iter_raw()).into_iter().rev() {
                context.scope_mut().get_mut(name).into_iter().for_each(|own| *own = value.clone());
            }
            let this = context.this_ptr_mut().filter(|own| !own.is_read_only()).zip(state.this.clone());
            this.into_iter().for_each(|(own, value)| *own = value);
        }
    }
}

impl Inspect for RhaiCall {
    fn place(&self) -> (String, Text, u32) {
        let line = self.position.get().line().unwrap_or_default() as u32;
        (self.name.clone(), self.file.clone().unwrap_or_default(), line)
    }

    fn scopes(&self) -> Scopes {
        let State { scope, this, global, .. } = &*self.state.borrow();
        let mut locals = Vec::new();
        for (name, value) in
            scope.iter_raw().map(|(name, _, it)| (name, it)).chain(this.iter().map(|it| ("this", it)))
        {
            if locals.iter().all(|(later, _)| later != name) {
                locals.insert(0, (name.to_owned(), inspect(value)));
            }
        }
        let constants = global.constants.as_ref().and_then(|constants| constants.try_borrow().ok());
        let constants =
            constants.iter().flat_map(|all| all.iter()).map(|(name, it)| (name.to_string(), inspect(it)));
        vec![("Locals", locals), ("Constants", constants.collect())]
    }

    fn evaluate(&self, text: &str) -> Result<Inspected, Fault> {
        let (ledger, vm) = (&self.link.ledger, self.link.vm.get().and_then(|vm| vm.upgrade()));
        let source = self.file.as_ref().and_then(|file| self.link.library.source_of(file));
        let (vm, source) = vm.zip(source).ok_or_else(|| script_error("this script is no longer loaded"))?;
        ledger.counting(ledger.account_of(&source.script.file), || {
            let (block, functions) = parse(text).map_err(|error| {
                ledger.uncounted(|| Box::new(Problem::error("syntax-error", error.err_type().to_string())))
            })?;
            let State { scope, this, global, has_run_code, .. } = &mut *self.state.borrow_mut();
            let (mut global, mut caches) = (global.clone(), Caches::new());
            global.lib.push(functions);
            (global.always_search_scope, *has_run_code) = (true, true);
            let mut context = EvalContext::new(&vm.engine, &mut global, &mut caches, scope, this.as_mut());
            let result = vm.guarded(&source, || context.eval_expression_tree(&(&block).into()))?;
            Ok(ledger.uncounted(|| inspect(&result)))
        })
    }
}

/// The text as a block, with its closures. Rhai allows `this` only in a function.
fn parse(text: &str) -> Result<(Expr, Rc<rhai::Module>), rhai::ParseError> {
    const OPENING: &str = "fn evaluated_text() { {";
    let mut parser = rhai_parser();
    let ast =
        parser.set_optimization_level(OptimizationLevel::None).compile(format!("{OPENING}{text}\n}} }}"))?;
    let mut found = Expr::Unit(Position::NONE);
    ast.walk(&mut |path: &[ASTNode]| {
        if let [ASTNode::Stmt(Stmt::Block(block))] = path
            && block.position() == Position::new(1, OPENING.len() as u16)
        {
            found = Expr::Stmt(block.clone());
        }
        true
    });
    Ok((found, functions_of(&ast)))
}

fn inspect(value: &Dynamic) -> Inspected {
    match what_can_be_copied(value) {
        Value::Text(text) if &*text == TOO_LARGE => Inspected::Opaque(TOO_LARGE.to_owned()),
        Value::Nil if !value.is_shared() && !value.is_unit() => {
            Inspected::Opaque(value.type_name().rsplit("::").next().unwrap_or_default().to_owned())
        }
        copy => Inspected::Value(copy),
    }
}
