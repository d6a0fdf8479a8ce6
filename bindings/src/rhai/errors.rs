//! Turns Rhai's errors into faults, with the innermost file and line and a hint.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use moonlet_level::did_you_mean;
use moonlet_sim::Fault;
use rhai::EvalAltResult;

use super::values::{object_name, to_value};
use super::{Evaluated, Vm};
use crate::declaration::{Class, Kind, display};
use crate::raised::{add_callers, script_error, thrown_error};
use crate::source::Source;

/// The source name of code that the host writes. Errors are placed at its caller.
pub(super) const GENERATED: &str = "<generated>";

thread_local! {
    static GUARDS: Cell<u32> = const { Cell::new(0) };
}

/// Whether a panic now would be caught and reported as a script's error. A panic hook can then
/// keep quiet about it.
pub fn is_catching_panics() -> bool {
    GUARDS.get() > 0
}

impl Vm {
    /// Runs Rhai code of `source`. Rhai panics on some misuses of shared values, so that is caught.
    ///
    /// Call it while counting. The fault is made outside the count.
    #[inline]
    pub(super) fn guarded<T>(&self, source: &Source, run: impl FnOnce() -> Evaluated<T>) -> Result<T, Fault> {
        match self.link.tracer() {
            Some(debugger) => {
                self.link.traced(debugger, || self.contained(source, run), |it| it.as_ref().err())
            }
            None => self.contained(source, run),
        }
    }

    #[inline]
    fn contained<T>(&self, source: &Source, run: impl FnOnce() -> Evaluated<T>) -> Result<T, Fault> {
        GUARDS.set(GUARDS.get() + 1);
        let result = super::budgets::watched(|| catch_unwind(AssertUnwindSafe(run)));
        GUARDS.set(GUARDS.get() - 1);
        match result {
            // One of Rhai's own functions may have swallowed the stop. As a fault, it is given a line.
            Ok(Ok(_)) if self.link.meter.is_up() => Err(self.link.ledger.uncounted(|| script_error(""))),
            Ok(result) => {
                result.map_err(|error| self.link.ledger.uncounted(|| self.fault_of(source, &error)))
            }
            Err(_) => self.link.ledger.uncounted(|| {
                let fault = script_error("Rhai could not go on with this call").in_file(&source.script.file);
                Err(Box::new(fault.with_hint("a value may be in use while it is changed".to_owned())))
            }),
        }
    }

    #[cold]
    fn fault_of(&self, source: &Source, mut error: &EvalAltResult) -> Fault {
        let mut file = &*source.script.file;
        let mut places = Vec::new();
        loop {
            if let Some(line) = error.position().line().filter(|_| file != GENERATED) {
                places.push((file, line as u32));
            }
            let (EvalAltResult::ErrorInFunctionCall(_, inner_file, inner, _)
            | EvalAltResult::ErrorInModule(inner_file, inner, _)) = error
            else {
                break;
            };
            file = if inner_file.is_empty() { file } else { inner_file };
            error = inner;
        }
        let fault = self.explain(source, error);
        let mut fault = match places.last() {
            Some(&(file, line)) if fault.line.is_none() => self.link.library.place(*fault, file, line),
            _ => fault,
        };
        add_callers(&mut fault, places.into_iter().rev());
        fault
    }

    fn explain(&self, source: &Source, error: &EvalAltResult) -> Fault {
        let with_hint =
            |message: String, hint: Option<String>| Box::new(script_error(message).with_hint(hint));
        match error {
            EvalAltResult::ErrorRuntime(thrown, _) if thrown.is_string() => self
                .link
                .raised
                .recall(&thrown.to_string())
                .unwrap_or_else(|| thrown_error(&thrown.to_string())),
            EvalAltResult::ErrorRuntime(thrown, _) if thrown.is_unit() => {
                script_error("throw was used with no message")
            }
            EvalAltResult::ErrorRuntime(thrown, _) => {
                let value = to_value(thrown, None).ok().zip(self.link.simulation.upgrade());
                let value =
                    value.map_or("a value".to_owned(), |(value, simulation)| display(&simulation, &value));
                thrown_error(&format!("throw was used with {value}"))
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => {
                let class = self.classes.get(&source.script.file);
                let hint = if class
                    .is_some_and(|class| class.code.defaults.iter().any(|(known, _)| known == name))
                {
                    Some(format!("a top-level variable belongs to each instance: write this.{name}"))
                } else {
                    let foreign = [("self", "Rhai writes self as this"), ("nil", "Rhai writes nil as ()")];
                    let foreign =
                        foreign.iter().find(|(word, _)| word == name).map(|(_, way)| (*way).to_owned());
                    foreign.or_else(|| did_you_mean(name, Kind::ALL.iter().map(|kind| kind.name())))
                };
                with_hint(format!("there is no variable \"{name}\""), hint)
            }
            EvalAltResult::ErrorUnboundThis(_) => with_hint(
                "`this` is not set in this call".to_owned(),
                Some(
                    "call the function as a method, this.Name(…); in a closure, use `let me = this;`"
                        .to_owned(),
                ),
            ),
            EvalAltResult::ErrorFunctionNotFound(signature, _) => self.missing_function(source, signature),
            EvalAltResult::ErrorDotExpr(message, _) => self.missing_property(message),
            EvalAltResult::Exit(..) => {
                with_hint("exit was called".to_owned(), Some("use `return`, or level.Quit()".to_owned()))
            }
            EvalAltResult::ErrorStackOverflow(_) => script_error("stack overflow: calls are nested too deep"),
            other => {
                let position = format!(" ({})", other.position());
                script_error(other.to_string().trim_end_matches(&position))
            }
        }
    }

    /// Rhai words the signature as `Name (FirstType, …)`.
    fn missing_function(&self, source: &Source, signature: &str) -> Fault {
        let (name, types) = signature.split_once(" (").unwrap_or((signature, ""));
        let receiver = types.strip_suffix(')').unwrap_or(types).split(", ").next().unwrap_or_default();
        let is_operator = !name.starts_with(char::is_alphabetic);
        match self.class_named(receiver).filter(|_| !is_operator) {
            Some(class) if class.find_method(name).is_some_and(|method| method.is_lua_only) => {
                let hint = "use this.After(seconds, what)".to_owned();
                Box::new(script_error(format!("only Lua has {name}")).with_hint(hint))
            }
            Some(class) if class.kind == Kind::Behavior => {
                let own = self.classes.get(&source.script.file);
                let own = own.iter().flat_map(|class| class.code.methods.keys());
                let hint = did_you_mean(
                    name,
                    own.chain(class.methods.iter().map(|it| &it.name)).map(String::as_str),
                );
                Box::new(script_error(format!("there is no method {signature}")).with_hint(hint))
            }
            Some(class) => match class.methods.iter().chain(&class.functions).find(|it| it.name == name) {
                Some(function) => script_error(format!("{} was given too many arguments", function.usage())),
                None if class.kind == Kind::Math => {
                    let mut fault = class.unknown_member(name);
                    fault
                        .hint
                        .get_or_insert_with(|| "Rhai has its own, such as sin(x) and x.floor()".to_owned());
                    fault
                }
                None => class.unknown_member(name),
            },
            None if receiver == "()" && !is_operator => {
                script_error(format!("{name} was called on (), which is nothing"))
            }
            None => {
                let hint = types
                    .contains("()")
                    .then(|| "() is nothing: a variable may be unset or misspelt".to_owned());
                Box::new(script_error(format!("there is no function {signature}")).with_hint(hint))
            }
        }
    }

    /// Rhai words these as `… property 'name' … for type 'Type' …`.
    fn missing_property(&self, message: &str) -> Fault {
        let quoted: Vec<&str> = message.split('\'').skip(1).step_by(2).collect();
        let [name, owner, ..] = quoted[..] else { return script_error(message) };
        match self.class_named(owner) {
            Some(class) if message.starts_with("No writable") => class.unwritable_member(name, '.'),
            Some(class) => class.unknown_member(name),
            None if owner == "()" => script_error(format!("\"{name}\" was asked of (), which is nothing")),
            None => script_error(message),
        }
    }

    fn class_named(&self, type_name: &str) -> Option<&Class> {
        let classes = &self.link.library.api.classes;
        classes.iter().find(|class| class.kind.name() == type_name || object_name(class.kind) == type_name)
    }
}
