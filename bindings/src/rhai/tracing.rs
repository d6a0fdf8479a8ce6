//! Rhai under a debugger: its statements and its calls.
//!
//! An engine with Rhai's debugging hook copies every call's arguments, so that is a second engine, which runs
//! only while a client is attached.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use moonlet_level::Text;
use moonlet_sim::Fault;
use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::{AST, ASTNode, Engine, EvalContext, Expr, OptimizationLevel, Position, Stmt};

use super::inspecting::RhaiCall;
use super::{Link, Vm};
use crate::debugger::{Debugger, Inspect, Strand, Trace};
use crate::source::rhai_parser;

/// What is known of a package's Rhai while there is a debugger.
#[derive(Default)]
pub(super) struct Tracing {
    /// By file. Rhai announces these only as the expressions that they are.
    expression_statements: RefCell<HashMap<Text, BTreeSet<Position>>>,
    /// Rhai takes a closure to be of whichever file calls it.
    files_of_closures: RefCell<HashMap<String, Text>>,
    innermost: RefCell<Option<Rc<RhaiTrace>>>,
}

/// It is made and dropped while counting.
#[derive(Default)]
struct RhaiTrace {
    /// Outermost first.
    calls: RefCell<Vec<Rc<RhaiCall>>>,
    /// How many of them are in progress. The rest have failed, and nothing has caught that so far.
    depth: Cell<usize>,
}

impl Trace for RhaiTrace {
    fn strands(&self) -> Vec<Strand> {
        vec![Strand { id: std::ptr::from_ref(self).addr(), depth: self.calls.borrow().len() }]
    }

    fn frames(&self, most: usize) -> Vec<Rc<dyn Inspect>> {
        let calls = self.calls.borrow();
        calls.iter().rev().filter(|call| call.has_begun()).take(most).map(|call| call.clone() as _).collect()
    }
}

/// For each line, the first from there on that has code.
pub(crate) fn lines_with_code(text: &str, lines: &[u32]) -> Option<Vec<Option<u32>>> {
    let ast = rhai_parser().set_optimization_level(OptimizationLevel::None).compile(text).ok()?;
    let own = BTreeSet::from_iter(statements(&ast, is_code).iter().filter_map(|it| Some(it.line()? as u32)));
    Some(lines.iter().map(|line| own.range(line..).next().copied()).collect())
}

fn statements(ast: &AST, test: impl Fn(&Stmt) -> bool) -> BTreeSet<Position> {
    let mut positions = BTreeSet::new();
    ast.walk(&mut |path: &[ASTNode]| {
        if let Some((ASTNode::Stmt(statement), around)) = path.split_last()
            && !around.last_chunk().is_some_and(is_made_by_parser)
        {
            positions.extend(test(statement).then(|| statement.position()));
        }
        true
    });
    positions
}

/// Whether a block stands for a closure's captures, or for a `${…}` in a string.
fn is_made_by_parser([outer, block]: &[ASTNode; 2]) -> bool {
    matches!(outer, ASTNode::Expr(Expr::InterpolatedString(..)))
        || matches!(block, ASTNode::Expr(Expr::Stmt(block)) if matches!(block.statements(), [Stmt::Share(_), ..]))
}

fn is_code(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(expression) => !matches!(**expression, Expr::Stmt(_)),
        other => !matches!(other, Stmt::Noop(_) | Stmt::Block(_) | Stmt::Share(_)),
    }
}

pub(super) fn listen(engine: &mut Engine, link: Rc<Link>) {
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces so")]
    engine.register_debugger(
        |_, debugger| debugger,
        move |mut context, event, node, _, _| {
            let trace = link.tracing.innermost.borrow().clone();
            if let Some((debugger, trace)) = link.tracer().zip(trace) {
                link.passed(debugger, &trace, &mut context, event, node);
            }
            Ok(DebuggerCommand::StepInto)
        },
    );
}

impl Vm {
    /// The engine for a call that begins now.
    #[inline(always)]
    pub(super) fn running_engine(&self) -> &Engine {
        self.traced_engine.as_ref().filter(|_| self.link.tracer().is_some()).unwrap_or(&self.engine)
    }

    /// One that will do for either engine.
    pub(super) fn new_global(&self) -> rhai::GlobalRuntimeState {
        self.traced_engine.as_ref().unwrap_or(&self.engine).new_global_runtime_state()
    }
}

impl Link {
    /// The debugger, while it follows what runs.
    #[inline(always)]
    pub(super) fn tracer(&self) -> Option<&Debugger> {
        self.debugger.as_deref().filter(|debugger| debugger.is_tracing())
    }

    pub(super) fn note_statements(&self, file: &Text, ast: &AST) {
        self.ledger.uncounted(|| {
            let positions = statements(ast, |statement| matches!(statement, Stmt::Expr(_)));
            self.tracing.expression_statements.borrow_mut().insert(file.clone(), positions);
            let closures = ast.iter_functions().filter(|function| function.name.contains('$'));
            self.tracing
                .files_of_closures
                .borrow_mut()
                .extend(closures.map(|it| (it.name.to_owned(), file.clone())));
        });
    }

    /// Has the debugger follow `run`, and stop at what `fault_of` finds in its result. Call it while counting.
    #[cold]
    pub(super) fn traced<T>(
        &self,
        debugger: &Debugger,
        run: impl FnOnce() -> T,
        fault_of: impl FnOnce(&T) -> Option<&Fault>,
    ) -> T {
        let trace = Rc::new(RhaiTrace::default());
        let outer = self.tracing.innermost.replace(Some(trace.clone()));
        let result = debugger.follow(self.package, trace.clone(), || {
            let result = run();
            self.ledger.uncounted(|| fault_of(&result).inspect(|fault| debugger.failed(fault)));
            result
        });
        self.tracing.innermost.replace(outer);
        debugger.strand_ended(Rc::as_ptr(&trace).addr());
        result
    }

    /// Rhai is about to run a statement or an expression, or has left a function.
    fn passed(
        self: &Rc<Self>,
        debugger: &Debugger,
        trace: &RhaiTrace,
        context: &mut EvalContext,
        event: DebuggerEvent,
        node: ASTNode,
    ) {
        let Some(call) = self.follow_calls(trace, context, event) else { return };
        let Some(file) = &call.file else { return };
        let is_statement = match node {
            ASTNode::Stmt(statement) => is_code(statement),
            ASTNode::Expr(expression) => {
                let known = self.tracing.expression_statements.borrow();
                known.get(file).is_some_and(|it| it.contains(&node.position())) && !call.is_echo(expression)
            }
            _ => false,
        };
        let Some(line) = is_statement.then(|| call.advance(context, node.position())).flatten() else {
            return;
        };
        self.ledger.uncounted(|| debugger.poll());
        let strand = Strand { id: std::ptr::from_ref(trace).addr(), depth: trace.depth.get() };
        let stepped = debugger.step_ends(strand, true, || Some(line));
        if stepped.is_some() || debugger.breakpoint_lines(file).contains(&line) {
            call.lend(context, || {
                self.ledger.uncounted(|| {
                    debugger.hit(file, line).or(stepped).iter().for_each(|it| debugger.stop(it))
                });
            });
        }
    }

    /// Keeps the trace in step with Rhai's own stack, and gives the call that goes on.
    fn follow_calls(
        self: &Rc<Self>,
        trace: &RhaiTrace,
        context: &EvalContext,
        event: DebuggerEvent,
    ) -> Option<Rc<RhaiCall>> {
        let (stack, calls) = (context.debugger()?.call_stack(), &mut *trace.calls.borrow_mut());
        let has_left = matches!(
            event,
            DebuggerEvent::FunctionExitWithValue(_) | DebuggerEvent::FunctionExitWithError(_)
        );
        let goes_on = |call: &&Rc<RhaiCall>| call.level + usize::from(has_left) <= stack.len();
        trace.depth.set(calls.iter().take(trace.depth.get()).take_while(goes_on).count());
        if !matches!(event, DebuggerEvent::FunctionExitWithError(_)) {
            calls.truncate(trace.depth.get());
        }
        if has_left {
            return None;
        }
        if calls.last().is_none_or(|call| call.level < stack.len()) {
            let name = stack.last().map(|frame| frame.fn_name.as_str());
            let file = name
                .and_then(|name| self.tracing.files_of_closures.borrow().get(name).cloned())
                .or_else(|| {
                    let known = self.tracing.expression_statements.borrow();
                    known.get_key_value(context.source()?).map(|(file, _)| file.clone())
                });
            calls.push(Rc::new(RhaiCall::new(self, context, name, file, stack.len())));
            trace.depth.set(calls.len());
        }
        calls.last().cloned()
    }
}
