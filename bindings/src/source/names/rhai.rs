//! Walks a Rhai file's syntax tree.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use moonlet_level::{Problem, did_you_mean};
use moonlet_sim::Hook;
use rhai::{
    AST, ASTFlags, ASTNode, BinaryExpr, Expr, FnCallExpr, FnPtr, ImmutableString, Module, OptimizationLevel,
    Position, ScriptFuncDef, Stmt,
};

use super::built_in::RHAI_FUNCTIONS;
use super::finder::{Finder, Usage};
use super::known::Known;
use crate::declaration::Type;
use crate::source::rhai_parser;

pub(super) fn walk(finder: &mut Finder, text: &str) {
    // The optimiser would drop and rewrite code.
    let Ok(tree) = rhai_parser().set_optimization_level(OptimizationLevel::None).compile(text) else {
        return;
    };
    let (closures, mut functions): (Vec<Function>, Vec<_>) =
        tree.iter_fn_def().map(Function::new).partition(|function| function.name.contains('$'));
    functions.sort_by_key(|function| function.position);
    for function in &functions {
        finder.facts.is_behavior |= Hook::named(&function.name).is_some();
        finder.facts.functions.insert(function.name.to_string());
        finder.facts.own_members.insert(function.name.to_string());
    }
    let mut walker = Walker {
        finder,
        closures: closures.iter().map(|closure| (closure.name.as_str(), closure)).collect(),
        lent: BTreeSet::new(),
        inlined: BTreeSet::new(),
        this: Known::Nothing,
        is_inlined: false,
    };
    walker.file(&tree, &functions);
    walker.finder.begin_judging();
    walker.file(&tree, &functions);
}

struct Function {
    name: ImmutableString,
    parameters: Vec<ImmutableString>,
    has_receiver_type: bool,
    position: Position,
    body: Vec<Stmt>,
}

impl Function {
    fn new(definition: &Rc<ScriptFuncDef>) -> Self {
        // Rhai shows a function's statements only to a walk of a tree that holds it.
        let (mut module, mut body) = (Module::new(), Vec::new());
        module.set_script_fn(definition.clone());
        AST::new_from_module(module).walk(&mut |path: &[ASTNode]| {
            if let [ASTNode::Stmt(statement)] = path {
                body.push((*statement).clone());
            }
            true
        });
        Self {
            name: definition.name.clone(),
            parameters: definition.params.to_vec(),
            has_receiver_type: definition.this_type.is_some(),
            position: definition.body.start_position(),
            body,
        }
    }
}

struct Walker<'a, 'b> {
    finder: &'a mut Finder<'b>,
    closures: BTreeMap<&'a str, &'a Function>,
    /// The functions that are called as methods of something other than `this`.
    lent: BTreeSet<String>,
    /// The functions that are called as `name!()`, and so see their caller's variables.
    inlined: BTreeSet<String>,
    this: Known,
    is_inlined: bool,
}

impl<'a> Walker<'a, '_> {
    fn file(&mut self, tree: &AST, functions: &[Function]) {
        (self.this, self.is_inlined) = (Known::Nothing, false);
        let mut constants = Vec::new();
        for statement in tree.statements() {
            self.statement(statement);
            let Stmt::Var(variable, flags, _) = statement else { continue };
            let name = variable.0.name.as_str();
            if flags.contains(ASTFlags::CONSTANT) {
                constants.extend(self.finder.local(name).map(|(_, known)| (name, known.clone())));
            } else {
                self.finder.facts.own_members.insert(name.to_owned());
            }
        }
        // Of the top level, functions see only the constants.
        self.finder.close_scope(0);
        for (name, known) in constants {
            self.finder.declare(name, known);
        }
        for function in functions {
            let (name, is_own) =
                (function.name.as_str(), self.finder.is_behavior() && !function.has_receiver_type);
            let hook = Hook::named(name).filter(|_| is_own);
            let is_own = hook.is_some() || is_own && !self.lent.contains(name);
            self.this = if is_own { Known::Own } else { Known::Nothing };
            self.is_inlined = self.inlined.contains(name);
            self.function(function, 0, hook.map_or(&[], |hook| hook.parameters()));
        }
    }

    /// A closure's first parameters are the variables that it has `captured`, which are in scope already.
    fn function(&mut self, function: &Function, captured: usize, declared: &[&str]) {
        let scope = self.finder.open_scope();
        for (index, name) in function.parameters.iter().enumerate().skip(captured) {
            let known = declared.get(index).map(|it| Known::parameter(self.finder.api, it));
            self.finder.declare(name, known.unwrap_or_default());
        }
        self.block(&function.body);
        self.finder.close_scope(scope);
    }

    fn closure_in(&self, expression: &Expr) -> Option<&'a Function> {
        let Expr::DynamicConstant(value, _) = expression else { return None };
        self.closures.get(value.read_lock::<FnPtr>()?.fn_name()).copied()
    }

    fn closure(&mut self, closure: &Function, captured: usize) {
        let outer = std::mem::take(&mut self.this);
        self.function(closure, captured, &[]);
        self.this = outer;
    }

    fn block(&mut self, statements: &[Stmt]) {
        let scope = self.finder.open_scope();
        for statement in statements {
            self.statement(statement);
        }
        self.finder.close_scope(scope);
    }

    fn statement(&mut self, statement: &Stmt) {
        let scope = self.finder.open_scope();
        match statement {
            Stmt::Var(variable, ..) => {
                let known = self.read(&variable.1);
                return self.finder.declare(&variable.0.name, known);
            }
            Stmt::Assignment(assignment) => {
                self.read(&assignment.1.rhs);
                self.expression(&assignment.1.lhs, Usage::Write);
            }
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.read(&flow.expr);
                self.block(flow.body.statements());
                self.block(flow.branch.statements());
            }
            Stmt::For(repeated, _) => {
                let (item, counter, flow) = &**repeated;
                let known = self.read(&flow.expr).item();
                self.finder.declare(&item.name, known);
                if let Some(counter) = counter {
                    self.finder.declare(&counter.name, Known::Value(Type::Number));
                }
                self.block(flow.body.statements());
            }
            Stmt::TryCatch(flow, _) => {
                self.block(flow.body.statements());
                if let Expr::Variable(error, ..) = &flow.expr {
                    self.finder.declare(&error.1, Known::Nothing);
                }
                self.block(flow.branch.statements());
            }
            Stmt::Switch(switch, _) => {
                self.read(&switch.0);
                self.list(switch.1.expressions.iter().flat_map(|case| [&case.lhs, &case.rhs]));
            }
            Stmt::Block(block) => self.block(block.statements()),
            Stmt::FnCall(call, position) => drop(self.call(call, *position)),
            Stmt::Import(import, _) => drop(self.read(&import.0)),
            Stmt::Expr(value) | Stmt::Return(Some(value), ..) | Stmt::BreakLoop(Some(value), ..) => {
                drop(self.read(value))
            }
            _ => {}
        }
        self.finder.close_scope(scope);
    }

    fn list<'c>(&mut self, expressions: impl IntoIterator<Item = &'c Expr>) -> Vec<Known> {
        expressions.into_iter().map(|expression| self.read(expression)).collect()
    }

    fn read(&mut self, expression: &Expr) -> Known {
        self.expression(expression, Usage::Read)
    }

    fn expression(&mut self, expression: &Expr, usage: Usage) -> Known {
        match expression {
            Expr::ThisPtr(_) => return self.this.clone(),
            Expr::IntegerConstant(..) | Expr::FloatConstant(..) => return Known::Value(Type::Number),
            Expr::FnCall(call, position) => return self.call(call, *position),
            Expr::Variable(variable, _, position) if variable.2.is_empty() => {
                let name = variable.1.as_str();
                // A function's name is a pointer to it.
                let is_elsewhere = self.is_inlined || self.finder.facts.functions.contains(name);
                if !is_elsewhere || self.finder.local(name).is_some() {
                    return self.finder.variable(name, usage, line(*position));
                }
            }
            Expr::Dot(link, ..) | Expr::Index(link, ..) => {
                let owner = self.read(&link.lhs);
                return self.chain(&owner, expression, link, usage);
            }
            Expr::Stmt(block) => self.block(block.statements()),
            Expr::Array(items, _) | Expr::InterpolatedString(items, _) => drop(self.list(items)),
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => {
                drop(self.list(items.iter()))
            }
            Expr::Map(map, _) => drop(self.list(map.0.iter().map(|(_, value)| value))),
            other => {
                if let Some(closure) = self.closure_in(other) {
                    self.closure(closure, 0);
                }
            }
        }
        Known::Nothing
    }

    /// Rhai nests a chain to the right: `a.b[c].d` is `a . (b [] (c . d))`. `link` is the pair in `joint`,
    /// and `owner` is what the chain gives up to its left side.
    fn chain(&mut self, owner: &Known, joint: &Expr, link: &BinaryExpr, usage: Usage) -> Known {
        let is_last = matches!(joint, Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK));
        let rest = match &link.rhs {
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !is_last => Some(rest),
            _ => None,
        };
        let (step, step_usage) = rest.map_or((&link.rhs, usage), |rest| (&rest.lhs, Usage::Need));
        let known = match (joint, step) {
            (Expr::Dot(..), Expr::Property(property, position)) => {
                self.finder.member(owner, &property.2, step_usage, line(*position))
            }
            (Expr::Dot(..), Expr::MethodCall(call, position)) => {
                if !matches!(link.lhs, Expr::ThisPtr(_)) {
                    self.lent.insert(call.name.to_string());
                }
                let method = self.finder.member(owner, &call.name, Usage::Call, line(*position));
                self.list(&call.args);
                method.result(self.finder.api)
            }
            _ => {
                if self.read(step) == Known::Value(Type::Number) {
                    owner.item()
                } else {
                    Known::Nothing
                }
            }
        };
        match rest {
            Some(rest) => self.chain(&known, &link.rhs, rest, usage),
            None => known,
        }
    }

    fn call(&mut self, call: &FnCallExpr, position: Position) -> Known {
        let (api, name) = (self.finder.api, call.name.as_str());
        // The parser writes a closure that captures as `curry(closure, variables…)`.
        if let ("curry", [first, rest @ ..]) = (name, &call.args[..])
            && let Some(closure) = self.closure_in(first)
        {
            let is_captured = |(value, name): &(&Expr, &ImmutableString)| matches!(value, Expr::Variable(variable, ..) if variable.1 == **name);
            let captured = rest.iter().zip(&closure.parameters).take_while(is_captured).count();
            self.list(&rest[captured..]);
            self.closure(closure, captured);
            return Known::Nothing;
        }
        if let ("is_def_var" | "is_def_fn", [Expr::StringConstant(tested, _), ..]) = (name, &call.args[..]) {
            self.finder.facts.tested.insert(tested.to_string());
        }
        if call.capture_parent_scope {
            self.inlined.insert(name.to_owned());
        }
        let arguments = self.list(&call.args);
        if !name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            return Known::operation(api, name, &arguments);
        }
        if call.is_qualified()
            || self.finder.facts.functions.contains(name)
            || RHAI_FUNCTIONS.contains_key(name)
        {
            return Known::Nothing;
        }
        // A method is also a function of its receiver.
        let natives = || {
            api.classes
                .iter()
                .flat_map(|class| class.constructor.iter().chain(&class.methods).chain(&class.functions))
        };
        if !natives().any(|native| native.name == name) {
            // A module also sees the functions of whatever imports it.
            let is_certain = self.finder.is_behavior() && !self.finder.facts.tested.contains(name);
            self.finder.report(line(position), is_certain, |finder| {
                let constructors = api.classes.iter().flat_map(|class| &class.constructor).map(|it| &it.name);
                let names = finder.facts.functions.iter().chain(constructors).chain(RHAI_FUNCTIONS.keys());
                let pointer = finder.local(name).map(|_| format!("a variable is called as {name}.call(…)"));
                let hint =
                    pointer.or(finder.habit(name)).or_else(|| did_you_mean(name, names.map(String::as_str)));
                Some(
                    Problem::error("unknown-global", format!("there is no function \"{name}\""))
                        .with_hint(hint),
                )
            });
        }
        Known::global(api, name).unwrap_or_default().result(api)
    }
}

fn line(position: Position) -> u32 {
    position.line().unwrap_or(1) as u32
}
