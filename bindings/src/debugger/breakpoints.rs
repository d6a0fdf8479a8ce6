//! Breakpoints: the lines that they land on, their conditions and their messages.

use moonlet_level::Text;

use super::{Debugger, Reason};
use crate::source::Language;
use crate::{lua, rhai};

/// A line to stop at.
#[derive(Clone)]
pub struct Breakpoint {
    /// The client's name for it.
    pub id: u64,
    /// If there is no code on it, the next line that has some counts.
    pub line: u32,
    /// An expression that must hold.
    pub condition: Option<String>,
    /// Logged in place of stopping, with each `{expression}` filled in.
    pub message: Option<String>,
}

/// Each with the line that it has landed on.
pub(super) type FileBreakpoints = Vec<(Breakpoint, Option<u32>)>;

impl Debugger {
    /// Replaces the breakpoints of a file, and gives the line that each has landed on.
    pub fn set_breakpoints(&self, file: &Text, breakpoints: Vec<Breakpoint>) -> Vec<Option<u32>> {
        let lines = self.land(file, &breakpoints);
        self.breakpoints
            .borrow_mut()
            .insert(file.clone(), breakpoints.into_iter().zip(lines.clone()).collect());
        self.place_lua_breakpoints();
        lines
    }

    fn land(&self, file: &str, breakpoints: &[Breakpoint]) -> Vec<Option<u32>> {
        let wanted = Vec::from_iter(breakpoints.iter().map(|breakpoint| breakpoint.line));
        let lines =
            self.text_of(file).zip(Language::of(file)).and_then(|(text, (language, _))| match language {
                Language::Lua => lua::lines_with_code(&text, &wanted),
                Language::Rhai => rhai::lines_with_code(&text, &wanted),
            });
        lines.unwrap_or_else(|| vec![None; wanted.len()])
    }

    /// After an edit, and before the new code runs.
    pub(super) fn move_breakpoints(&self) {
        for (file, landed) in self.breakpoints.take() {
            self.set_breakpoints(&file, landed.into_iter().map(|(breakpoint, _)| breakpoint).collect());
        }
    }

    pub(super) fn place_lua_breakpoints(&self) {
        self.each_lua(lua::Vm::place_breakpoints);
    }

    pub(crate) fn breakpoint_lines(&self, file: &str) -> Vec<u32> {
        self.breakpoints.borrow().get(file).into_iter().flatten().filter_map(|(_, line)| *line).collect()
    }

    /// Why the running script should stop at this line, if a breakpoint says that it should.
    pub(crate) fn hit(&self, file: &str, line: u32) -> Option<Reason> {
        let is_here =
            |(breakpoint, landed): &(Breakpoint, _)| (*landed == Some(line)).then(|| breakpoint.clone());
        let here = Vec::from_iter(self.breakpoints.borrow().get(file)?.iter().filter_map(is_here));
        let ids = Vec::from_iter(here.iter().filter(|it| self.should_stop(it)).map(|it| it.id));
        (!ids.is_empty()).then_some(Reason::Breakpoints(ids))
    }

    fn should_stop(&self, Breakpoint { condition, message, .. }: &Breakpoint) -> bool {
        let should_stop = self.with_client(|client| {
            // A loop that spends its time here uses up no budget.
            self.poll();
            let Some(frame) = self.frames(1).pop() else { return false };
            // In brackets, a `=` that was meant as `==` is an error, and assigns nothing.
            match condition.as_ref().map(|condition| frame.evaluate(self, &format!("({condition}\n)"))) {
                Some(Ok(result)) if !result.is_true() => return false,
                Some(Err(fault)) => {
                    let hint = fault.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
                    client.log(&format!(
                        "{}:{}: the condition failed: {}{hint}",
                        frame.file, frame.line, fault.message
                    ));
                    return true;
                }
                _ => {}
            }
            let value_of = |expression: &str| match frame.evaluate(self, expression) {
                Ok(result) => result.in_message(),
                Err(fault) => format!("({})", fault.message),
            };
            message.as_ref().inspect(|message| client.log(&fill_in(message, value_of))).is_none()
        });
        should_stop.unwrap_or_default()
    }
}

fn fill_in(mut message: &str, value_of: impl Fn(&str) -> String) -> String {
    let mut filled = String::new();
    while let Some((before, rest)) = message.split_once('{')
        && let Some((expression, after)) = split_at_closing_brace(rest)
    {
        filled.extend([before, &value_of(expression)]);
        message = after;
    }
    filled + message
}

fn split_at_closing_brace(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let (place, _) = text.match_indices(['{', '}']).find(|&(_, brace)| {
        depth += if brace == "{" { 1 } else { -1 };
        depth == 0
    })?;
    Some((&text[..place], &text[place + 1..]))
}
