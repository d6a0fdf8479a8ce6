//! What an editor asks of a game that has stopped.

use moonlet_bindings::{Debugger, Reason, StackFrame, Variable};
use moonlet_sim::Fault;
use serde::Deserialize;
use serde_json::{Value, json};

use super::sources::Sources;
use super::wire::{self, Answer, Request, THREAD};

/// In one stop.
const MAX_REFERENCES: usize = 200_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Arguments {
    frame_id: Option<usize>,
    variables_reference: usize,
    start_frame: usize,
    levels: usize,
    expression: String,
    name: String,
    value: String,
}

/// Frames and variables go by their places here, from 1.
pub(super) struct Inspection<'a> {
    debugger: &'a Debugger,
    reason: &'a Reason,
    frames: &'a [StackFrame],
    references: Vec<(&'a StackFrame, Variable)>,
}

impl<'a> Inspection<'a> {
    pub(super) fn new(debugger: &'a Debugger, reason: &'a Reason, frames: &'a [StackFrame]) -> Self {
        Self { debugger, reason, frames, references: Vec::new() }
    }

    pub(super) fn event(&self) -> Value {
        let mut body = match self.reason {
            Reason::Breakpoints(ids) => json!({ "reason": "breakpoint", "hitBreakpointIds": ids }),
            Reason::Step => json!({ "reason": "step" }),
            Reason::Pause => json!({ "reason": "pause" }),
            Reason::Error(fault) => json!({ "reason": "exception", "text": fault.message }),
        };
        body["threadId"] = THREAD.into();
        body["allThreadsStopped"] = true.into();
        wire::event("stopped", body)
    }

    pub(super) fn stack_trace(&self, request: &Request, sources: &mut Sources) -> Answer {
        let (Arguments { start_frame, levels, .. }, files) = (request.read()?, self.debugger.files());
        let describe = |(frame, id): (&StackFrame, usize)| {
            let (source, line) = (sources.describe(&frame.file, &files), sources.line_for_editor(frame.line));
            json!({ "id": id, "name": frame.name, "source": source, "line": line, "column": 1 })
        };
        let wanted =
            self.frames.iter().zip(1..).skip(start_frame).take(if levels == 0 { usize::MAX } else { levels });
        Ok(json!({ "stackFrames": Vec::from_iter(wanted.map(describe)), "totalFrames": self.frames.len() }))
    }

    pub(super) fn answer(&mut self, request: &Request) -> Answer {
        let Arguments { frame_id, variables_reference, expression, name, value, .. } = request.read()?;
        let (debugger, frames) = (self.debugger, self.frames);
        let frame = frame_id.and_then(|id| frames.get(id.checked_sub(1)?)).ok_or("there is no such frame");
        let owner = variables_reference.checked_sub(1).and_then(|index| self.references.get(index));
        let parts =
            owner.map(|(frame, owner)| (*frame, owner.parts(debugger))).ok_or("there is no such variable");
        match request.command.as_str() {
            "scopes" => {
                let frame = frame?;
                let describe = |scope: Variable| json!({ "name": scope.name, "expensive": false, "variablesReference": self.refer(frame, &scope) });
                Ok(json!({ "scopes": Vec::from_iter(frame.scopes(debugger).into_iter().map(describe)) }))
            }
            "variables" => {
                let (frame, parts) = parts?;
                Ok(
                    json!({ "variables": Vec::from_iter(parts.iter().map(|part| self.describe(frame, part))) }),
                )
            }
            "evaluate" if frame_id.is_none() || frames.is_empty() => Ok(
                json!({ "result": debugger.evaluate(&expression).map_err(explain)?, "variablesReference": 0 }),
            ),
            "evaluate" => {
                let result = frame?.evaluate(debugger, &expression).map_err(explain)?;
                Ok(json!({ "result": result.summary, "variablesReference": self.refer(frame?, &result) }))
            }
            "setVariable" => {
                let (frame, parts) = parts?;
                let path = parts.into_iter().find(|part| part.name == name).and_then(|part| part.path);
                let path = path.ok_or("this cannot be assigned")?;
                frame.evaluate(debugger, &format!("{path} = {value}")).map_err(explain)?;
                Ok(self.describe(frame, &frame.evaluate(debugger, &path).map_err(explain)?))
            }
            "exceptionInfo" => match self.reason {
                Reason::Error(fault) => Ok(
                    json!({ "exceptionId": fault.code, "description": explain(fault.clone()), "breakMode": "unhandled" }),
                ),
                _ => Err("the game has not stopped at an error".to_owned()),
            },
            other => Err(format!("{other:?} is not supported")),
        }
    }

    fn describe(&mut self, frame: &'a StackFrame, variable: &Variable) -> Value {
        let reference = self.refer(frame, variable);
        let mut described =
            json!({ "name": variable.name, "value": variable.summary, "variablesReference": reference });
        variable.path.iter().for_each(|path| described["evaluateName"] = path.as_str().into());
        described
    }

    /// Zero stands for what cannot be opened.
    fn refer(&mut self, frame: &'a StackFrame, variable: &Variable) -> usize {
        if !variable.has_parts() || self.references.len() >= MAX_REFERENCES {
            return 0;
        }
        self.references.push((frame, variable.clone()));
        self.references.len()
    }
}

fn explain(fault: Fault) -> String {
    fault.hint.as_ref().map_or_else(|| fault.message.clone(), |hint| format!("{} ({hint})", fault.message))
}
