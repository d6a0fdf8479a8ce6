//! A game that stands still: why, and the calls that are in progress.

use std::collections::BTreeSet;
use std::rc::Rc;

use moonlet_level::{Problem, Text};
use moonlet_sim::{BehaviorId, Fault, Handle, Overrun, PackageId, Value};

use super::{Call, Debugger, Inspected, Resume, Strand, Variable};
use crate::raised::script_error;
use crate::source::Language;

/// Endless recursion leaves thousands.
const MAX_FRAMES: usize = 200;

/// Why the game has stopped.
pub enum Reason {
    /// At the breakpoints with these ids.
    Breakpoints(Vec<u64>),
    /// A step has ended.
    Step,
    /// The client asked it to.
    Pause,
    /// A script has failed, or gone over a budget.
    Error(Fault),
}

/// What a language knows of one call from the engine.
pub(crate) trait Trace {
    /// Outermost first.
    fn strands(&self) -> Vec<Strand>;

    /// At most so many, innermost first.
    fn frames(&self, most: usize) -> Vec<Rc<dyn Inspect>>;
}

/// Groups of variables, each with its title.
pub(crate) type Scopes = Vec<(&'static str, Vec<(String, Inspected)>)>;

/// One function's call, in its language.
pub(crate) trait Inspect {
    /// The function's name, its file and its line.
    fn place(&self) -> (String, Text, u32);

    fn scopes(&self) -> Scopes;

    /// Runs an expression or statements, which see and can assign its variables.
    fn evaluate(&self, text: &str) -> Result<Inspected, Fault>;
}

/// A call in progress.
pub struct StackFrame {
    /// The function's.
    pub name: String,
    /// What reports call it.
    pub file: Text,
    /// From 1.
    pub line: u32,
    /// The call of an error that was passed on is gone by the time it is known that nothing catches it.
    call: Option<(Rc<dyn Inspect>, PackageId, Option<BehaviorId>)>,
}

impl StackFrame {
    /// Its variables in groups, and then its behavior's entity.
    pub fn scopes(&self, debugger: &Debugger) -> Vec<Variable> {
        let Some((inspect, _, behavior)) = &self.call else { return Vec::new() };
        let language = self.language();
        let scopes =
            inspect.scopes().into_iter().enumerate().filter(|(at, (_, all))| *at == 0 || !all.is_empty());
        let groups = scopes.map(|(_, (title, variables))| {
            Variable::new(debugger, title, Some(String::new()), Inspected::Group(variables), language)
        });
        let entity = debugger.simulation.upgrade().zip(*behavior).and_then(|(it, id)| it.entity_of(id));
        let entity = entity.map(|entity| {
            let path = if language == Language::Lua { "self.entity" } else { "this.entity" };
            let entity = Inspected::Value(Value::Reference(Handle::Entity(entity)));
            Variable::new(debugger, "Entity", Some(path.to_owned()), entity, language)
        });
        groups.chain(entity).collect()
    }

    /// Runs an expression or statements here, in the file's language and on a budget of their own.
    pub fn evaluate(&self, debugger: &Debugger, text: &str) -> Result<Variable, Fault> {
        let (inspect, package, behavior) =
            self.call.as_ref().ok_or_else(|| script_error("this call has ended"))?;
        let language = self.language();
        let result = debugger.run_aside(*package, *behavior, |_| inspect.evaluate(text))?;
        Ok(Variable::new(debugger, text, Some(text.to_owned()), result, language))
    }

    fn language(&self) -> Language {
        Language::of(&self.file).map_or(Language::Lua, |(language, _)| language)
    }
}

impl Debugger {
    /// Holds the game until the client lets it go on.
    pub(crate) fn stop(&self, reason: &Reason) {
        self.set_step(None);
        let resumed = self.with_client(|client| {
            let mut frames = self.frames(MAX_FRAMES);
            let line = frames.first().map_or(0, |frame| frame.line);
            if let Reason::Error(fault) = reason {
                show_origin(fault, &mut frames);
            }
            (client.stopped(reason, &frames), line)
        });
        if let Some((how, line)) = resumed.filter(|(how, _)| *how != Resume::Continue) {
            self.resume(how, line);
        }
    }

    /// The innermost call has failed, and its frames are still there.
    pub(crate) fn failed(&self, fault: &Fault) {
        // One that names its package comes from a deeper call, which has had its stop.
        let is_new = |known: &mut BTreeSet<_>| {
            fault.package.is_none() && known.insert((fault.file.clone(), fault.line))
        };
        if self.is_tracing() && self.known_errors.borrow_mut().as_mut().is_some_and(is_new) {
            let overrun =
                self.simulation.upgrade().filter(|_| self.watchdog.meter.has_run_out()).map(|simulation| {
                    simulation.overrun(Overrun::Time, |stop| match fault.file.as_ref().zip(fault.line) {
                        Some((file, line)) => self.library.place(*stop, file, line),
                        None => stop,
                    })
                });
            self.stop(&Reason::Error(overrun.unwrap_or_else(|| fault.clone())));
        }
    }

    /// Innermost first.
    pub(super) fn frames(&self, most: usize) -> Vec<StackFrame> {
        let of_call = |Call { trace, package, behavior }: Call| {
            trace.frames(most).into_iter().map(move |inspect| {
                let (name, file, line) = inspect.place();
                StackFrame { name, file, line, call: Some((inspect, package, behavior)) }
            })
        };
        let calls = self.calls.borrow().clone();
        calls.into_iter().rev().flat_map(of_call).take(most).collect()
    }
}

fn show_origin(fault: &Problem, frames: &mut Vec<StackFrame>) {
    let Some((file, line)) = fault.file.as_deref().zip(fault.line) else { return };
    if !frames.iter().any(|frame| (&*frame.file, frame.line) == (file, line)) {
        frames.insert(0, StackFrame { name: "(ended)".to_owned(), file: file.into(), line, call: None });
    }
}
