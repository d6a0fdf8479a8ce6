//! Walks a Lua file's syntax tree.

use full_moon::LuaVersion;
use full_moon::ast::luau::{IfConditionBinding, IfExpression};
use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::{
    Ast, Block, Call, Expression, Field, FunctionArgs, FunctionBody, FunctionDeclaration, GenericFor, If,
    Index, LastStmt, Parameter, Prefix, Stmt, Suffix, TableConstructor, Var,
};
use full_moon::tokenizer::{Lexer, LexerResult, TokenReference, TokenType};
use moonlet_sim::Hook;

use super::finder::{Finder, Usage};
use super::known::Known;
use crate::declaration::Type;

pub(super) fn walk(finder: &mut Finder, text: &str) {
    let Some(tree) = parse(text) else { return };
    let class = match tree.nodes().last_stmt() {
        Some(LastStmt::Return(last)) => last.returns().iter().next().and_then(plain_name),
        _ => None,
    };
    let mut walker = Walker { finder, class: class.unwrap_or_default() };
    walker.block(tree.nodes());
    walker.finder.begin_judging();
    walker.block(tree.nodes());
}

/// Luau has accepted the text. Where `full_moon` cannot follow it, nothing is claimed.
fn parse(text: &str) -> Option<Ast> {
    // Only Luau takes these for spaces.
    let text = text.replace(['\x0b', '\x0c'], " ");
    // The parser panics on some tokens that its lexer refused.
    let mut lexer = Lexer::new_lazy(&text, LuaVersion::luau());
    if !std::iter::from_fn(|| lexer.process_next()).all(|token| matches!(token, LexerResult::Ok(_))) {
        return None;
    }
    let parse = || full_moon::parse_fallible(&text, LuaVersion::luau()).into_result().ok();
    std::panic::catch_unwind(parse).ok()?
}

struct Walker<'a, 'b> {
    finder: &'a mut Finder<'b>,
    /// The name of the table that the file returns.
    class: &'a str,
}

impl Walker<'_, '_> {
    fn block(&mut self, block: &Block) {
        self.scoped(|walker| walker.statements(block));
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let scope = self.finder.open_scope();
        walk(self);
        self.finder.close_scope(scope);
    }

    fn statements(&mut self, block: &Block) {
        for statement in block.stmts() {
            self.statement(statement);
        }
        if let Some(LastStmt::Return(last)) = block.last_stmt() {
            self.list(last.returns());
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Assignment(assignment) => {
                self.list(assignment.expressions());
                for target in assignment.variables() {
                    self.variable(target, Usage::Write);
                }
            }
            Stmt::CompoundAssignment(assignment) => {
                self.expression(assignment.rhs(), Usage::Need);
                // It reads first, so it cannot be what makes a global.
                let is_global =
                    matches!(assignment.lhs(), Var::Name(name) if self.finder.local(word(name)).is_none());
                self.variable(assignment.lhs(), if is_global { Usage::Need } else { Usage::Write });
            }
            Stmt::LocalAssignment(local) => self.locals(local.names(), local.expressions()),
            Stmt::ConstAssignment(local) => self.locals(local.names(), local.expressions()),
            Stmt::LocalFunction(function) => self.local_function(function.name(), function.body()),
            Stmt::ConstFunction(function) => self.local_function(function.name(), function.body()),
            Stmt::FunctionDeclaration(declaration) => self.declaration(declaration),
            Stmt::FunctionCall(call) => drop(self.chain(call.prefix(), call.suffixes(), Usage::Read)),
            Stmt::Do(body) => self.block(body.block()),
            Stmt::If(choice) => self.choice(choice),
            Stmt::While(repeated) => {
                self.condition(repeated.condition());
                self.block(repeated.block());
            }
            Stmt::Repeat(repeated) => self.scoped(|walker| {
                walker.statements(repeated.block());
                walker.condition(repeated.until());
            }),
            Stmt::NumericFor(repeated) => self.scoped(|walker| {
                for bound in [repeated.start(), repeated.end()].into_iter().chain(repeated.step()) {
                    walker.expression(bound, Usage::Need);
                }
                walker.finder.declare(word(repeated.index_variable()), Known::Value(Type::Number));
                walker.block(repeated.block());
            }),
            Stmt::GenericFor(repeated) => self.scoped(|walker| walker.generic_for(repeated)),
            // The rest declare types, and do not run.
            _ => {}
        }
    }

    fn locals(&mut self, names: &Punctuated<TokenReference>, values: &Punctuated<Expression>) {
        let mut known = self.list(values).into_iter();
        for name in names {
            self.finder.declare(word(name), known.next().unwrap_or_default());
        }
        let class = self.class;
        for (_, value) in names.iter().zip(values).filter(|(name, _)| word(name) == class) {
            let Expression::TableConstructor(table) = value else { continue };
            for field in table.fields() {
                if let Field::NameKey { key, .. } = field {
                    self.own_member(word(key));
                }
            }
        }
    }

    fn own_member(&mut self, name: &str) {
        let facts = &mut self.finder.facts;
        facts.is_behavior |= Hook::named(name).is_some();
        facts.has_metatables |= name == "__index";
        facts.own_members.insert(name.to_owned());
    }

    fn local_function(&mut self, name: &TokenReference, body: &FunctionBody) {
        self.finder.declare(word(name), Known::Nothing);
        self.function(body, false, Vec::new());
    }

    fn declaration(&mut self, declaration: &FunctionDeclaration) {
        let method = declaration.name().method_name();
        let path: Vec<&TokenReference> = declaration.name().names().iter().chain(method).collect();
        let mut owner = Known::Nothing;
        for (index, name) in path.iter().enumerate() {
            let usage = if index + 1 == path.len() { Usage::Write } else { Usage::Need };
            owner = match index {
                0 => self.finder.variable(word(name), usage, line(name)),
                _ => self.finder.member(&owner, word(name), usage, line(name)),
            };
        }
        let own =
            if let [table, name] = path[..] { (word(table) == self.class).then(|| word(name)) } else { None };
        if let Some(name) = own {
            self.own_member(name);
        }
        // A table with `__index` is also the class of objects that are no behaviors.
        let is_class = self.finder.facts.own_members.contains("__index");
        // Typed code writes `function Door.Open(self: Door)`.
        let first = declaration.body().parameters().iter().next();
        let has_self =
            method.is_some() || matches!(first, Some(Parameter::Name(name)) if word(name) == "self");
        let own = own.filter(|_| has_self && self.finder.is_behavior() && !is_class);
        let declared = own.and_then(Hook::named).map_or(&[][..], |hook| hook.parameters());
        let arguments = declared.iter().map(|it| Known::parameter(self.finder.api, it));
        let given = own.map(|_| Known::Own).into_iter().chain(arguments).collect();
        self.function(declaration.body(), method.is_some(), given);
    }

    /// `given` is what is known of its first arguments, `self` among them.
    fn function(&mut self, body: &FunctionBody, has_colon: bool, given: Vec<Known>) {
        let names = body
            .parameters()
            .iter()
            .map(|it| if let Parameter::Name(name) = it { word(name) } else { "..." });
        let mut given = given.into_iter();
        self.scoped(|walker| {
            for name in has_colon.then_some("self").into_iter().chain(names) {
                walker.finder.declare(name, given.next().unwrap_or_default());
            }
            walker.statements(body.block());
        });
    }

    fn generic_for(&mut self, repeated: &GenericFor) {
        let item = self.list(repeated.expressions()).first().map(Known::item).unwrap_or_default();
        for (index, name) in repeated.names().iter().enumerate() {
            self.finder.declare(word(name), if index == 1 { item.clone() } else { Known::Nothing });
        }
        self.block(repeated.block());
    }

    fn choice(&mut self, choice: &If) {
        self.branch(choice.binding(), choice.condition(), |walker| walker.block(choice.block()));
        for other in choice.else_if().into_iter().flatten() {
            self.branch(other.binding(), other.condition(), |walker| walker.block(other.block()));
        }
        if let Some(block) = choice.else_block() {
            self.block(block);
        }
    }

    fn choice_of_value(&mut self, choice: &IfExpression) {
        let others = choice.else_if_expressions().into_iter().flatten();
        let others = others.map(|other| (other.binding(), other.condition(), other.expression()));
        for (binding, condition, value) in
            [(choice.binding(), choice.condition(), choice.if_expression())].into_iter().chain(others)
        {
            self.branch(binding, condition, |walker| drop(walker.expression(value, Usage::Read)));
        }
        self.expression(choice.else_expression(), Usage::Read);
    }

    fn branch(
        &mut self,
        binding: Option<&IfConditionBinding>,
        condition: &Expression,
        walk: impl FnOnce(&mut Self),
    ) {
        self.scoped(|walker| {
            let known = walker.condition(condition);
            if let Some(binding) = binding {
                walker.finder.declare(word(binding.name()), known);
            }
            walk(walker);
        });
    }

    fn condition(&mut self, condition: &Expression) -> Known {
        let global = plain_name(condition).filter(|name| self.finder.local(name).is_none());
        self.finder.facts.tested.extend(global.map(str::to_owned));
        self.expression(condition, Usage::Read)
    }

    fn list(&mut self, expressions: &Punctuated<Expression>) -> Vec<Known> {
        expressions.iter().map(|expression| self.expression(expression, Usage::Read)).collect()
    }

    fn expression(&mut self, expression: &Expression, usage: Usage) -> Known {
        match expression {
            Expression::Var(variable) => return self.variable(variable, usage),
            Expression::FunctionCall(call) => return self.chain(call.prefix(), call.suffixes(), usage),
            Expression::Parentheses { expression, .. } => return self.expression(expression, usage),
            Expression::Number(_) => return Known::Value(Type::Number),
            Expression::BinaryOperator { lhs, binop, rhs } => {
                return self.operation(binop.token(), &[lhs, rhs]);
            }
            Expression::UnaryOperator { unop, expression } => {
                return self.operation(unop.token(), &[expression]);
            }
            // A cast is the author's word that they know better.
            Expression::TypeAssertion { expression, .. } => drop(self.expression(expression, usage)),
            Expression::Function(function) => self.function(function.body(), false, Vec::new()),
            Expression::IfExpression(choice) => self.choice_of_value(choice),
            Expression::TableConstructor(table) => self.table(table),
            Expression::InterpolatedString(text) => {
                for part in text.expressions() {
                    self.expression(part, Usage::Read);
                }
            }
            _ => {}
        }
        Known::Nothing
    }

    fn operation(&mut self, operator: &TokenReference, operands: &[&Expression]) -> Known {
        let symbol = operator.token().to_string();
        let is_test = matches!(symbol.as_str(), "and" | "or" | "not" | "==" | "~=");
        let walk = |operand: &&Expression| {
            if is_test { self.condition(operand) } else { self.expression(operand, Usage::Need) }
        };
        let operands: Vec<Known> = operands.iter().map(walk).collect();
        Known::operation(self.finder.api, &symbol, &operands)
    }

    fn table(&mut self, table: &TableConstructor) {
        for field in table.fields() {
            match field {
                Field::ExpressionKey { key, value, .. } => {
                    self.expression(key, Usage::Need);
                    self.expression(value, Usage::Read)
                }
                Field::NameKey { value, .. } => self.expression(value, Usage::Read),
                Field::NoKey(value) => self.expression(value, Usage::Read),
                _ => continue,
            };
        }
    }

    fn variable(&mut self, variable: &Var, usage: Usage) -> Known {
        match variable {
            Var::Name(name) => self.finder.variable(word(name), usage, line(name)),
            Var::Expression(chain) => self.chain(chain.prefix(), chain.suffixes(), usage),
            _ => Known::Nothing,
        }
    }

    /// `usage` is that of the last link.
    fn chain<'c>(
        &mut self,
        prefix: &Prefix,
        suffixes: impl Iterator<Item = &'c Suffix>,
        usage: Usage,
    ) -> Known {
        let suffixes: Vec<&Suffix> = suffixes.collect();
        let (root, mut known) = match prefix {
            Prefix::Name(name) => (word(name), self.finder.variable(word(name), Usage::Need, line(name))),
            Prefix::Expression(expression) => ("", self.expression(expression, Usage::Need)),
            _ => ("", Known::Nothing),
        };
        self.finder.facts.has_metatables |= root == "setmetatable";
        if let [Suffix::Index(Index::Dot { name, .. })] = suffixes[..]
            && usage == Usage::Write
            && (root == self.class || root == "self")
        {
            self.own_member(word(name));
        }
        for (index, suffix) in suffixes.iter().enumerate() {
            let usage = if index + 1 == suffixes.len() { usage } else { Usage::Need };
            known = match suffix {
                Suffix::Index(Index::Dot { name, .. }) => {
                    self.finder.member(&known, word(name), usage, line(name))
                }
                Suffix::Index(Index::Brackets { expression, .. }) => {
                    let is_number = self.expression(expression, Usage::Read) == Known::Value(Type::Number);
                    if is_number { known.item() } else { Known::Nothing }
                }
                Suffix::Call(Call::MethodCall(call)) => {
                    let method =
                        self.finder.member(&known, word(call.name()), Usage::Call, line(call.name()));
                    self.arguments(call.args());
                    method.result(self.finder.api)
                }
                Suffix::Call(Call::AnonymousCall(arguments)) => {
                    let first = self.arguments(arguments);
                    // For a loop, these stand for the list that they are given.
                    let iterates =
                        index == 0 && matches!(root, "ipairs" | "pairs") && self.finder.local(root).is_none();
                    if iterates { first } else { known.result(self.finder.api) }
                }
                _ => Known::Nothing,
            };
        }
        known
    }

    /// Gives what is known of the first.
    fn arguments(&mut self, arguments: &FunctionArgs) -> Known {
        match arguments {
            FunctionArgs::Parentheses { arguments, .. } => {
                return self.list(arguments).into_iter().next().unwrap_or_default();
            }
            FunctionArgs::TableConstructor(table) => self.table(table),
            _ => {}
        }
        Known::Nothing
    }
}

fn plain_name(expression: &Expression) -> Option<&str> {
    if let Expression::Var(Var::Name(name)) = expression { Some(word(name)) } else { None }
}

fn word(token: &TokenReference) -> &str {
    if let TokenType::Identifier { identifier } = token.token_type() { identifier } else { "?" }
}

fn line(token: &TokenReference) -> u32 {
    token.token().start_position().line() as u32
}
