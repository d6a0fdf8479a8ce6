//! The breakpoints that the editor wants, which outlive edits and may name scripts that are yet to come.

use moonlet_bindings::{Breakpoint, Debugger};
use moonlet_level::Text;
use serde::Deserialize;
use serde_json::{Value, json};

use super::sources::{Source, Sources};
use super::wire::{self, Answer, Request};

const MAX_BREAKPOINTS: usize = 1000;

#[derive(Deserialize)]
struct Arguments {
    source: Source,
    #[serde(default)]
    breakpoints: Vec<Asked>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    line: u32,
    condition: Option<String>,
    log_message: Option<String>,
}

/// Those of one script.
struct Group {
    source: Source,
    file: Option<Text>,
    wanted: Vec<Breakpoint>,
    /// What the editor knows of each.
    told: Vec<Value>,
}

#[derive(Default)]
pub(super) struct Breakpoints {
    groups: Vec<Group>,
    last_id: u64,
    /// The debugger's, when they were last placed.
    revision: Option<u64>,
}

impl Breakpoints {
    pub(super) fn set(&mut self, request: &Request, debugger: &Debugger, sources: &Sources) -> Answer {
        let Arguments { source, breakpoints } = request.read()?;
        let file = sources.find(&source, debugger);
        let is_other = |group: &Group| group.source != source && (file.is_none() || group.file != file);
        let others: usize =
            self.groups.iter().filter(|it| is_other(it)).map(|group| group.wanted.len()).sum();
        if others + breakpoints.len() > MAX_BREAKPOINTS {
            return Err(format!("there can be at most {MAX_BREAKPOINTS} breakpoints"));
        }
        self.groups.retain(is_other);
        let text = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        let want = |Asked { line, condition, log_message }| {
            self.last_id += 1;
            let (line, condition, message) =
                (sources.line_for_game(line), text(condition), text(log_message));
            Breakpoint { id: self.last_id, line, condition, message }
        };
        let mut group =
            Group { source, file, wanted: breakpoints.into_iter().map(want).collect(), told: Vec::new() };
        group.told = group.place(debugger, sources);
        let answer = json!({ "breakpoints": group.told });
        self.groups.extend(Some(group).filter(|group| !group.wanted.is_empty()));
        Ok(answer)
    }

    pub(super) fn forget_revision(&mut self) {
        self.revision = None;
    }

    /// Gives an event for each breakpoint that an edit has moved, or made good or bad.
    pub(super) fn follow_edits(&mut self, debugger: &Debugger, sources: &Sources) -> Vec<Value> {
        let mut events = Vec::new();
        if self.revision.replace(debugger.revision()) != Some(debugger.revision()) {
            for group in &mut self.groups {
                group.file = sources.find(&group.source, debugger).or(group.file.take());
                let now = group.place(debugger, sources);
                let changed = now.iter().zip(&group.told).filter(|(now, before)| now != before);
                events.extend(changed.map(|(it, _)| {
                    wire::event("breakpoint", json!({ "reason": "changed", "breakpoint": it }))
                }));
                group.told = now;
            }
        }
        events
    }
}

impl Group {
    fn place(&self, debugger: &Debugger, sources: &Sources) -> Vec<Value> {
        let lines = self.file.as_ref().map(|file| debugger.set_breakpoints(file, self.wanted.clone()));
        let describe = |(index, Breakpoint { id, line, .. }): (usize, &Breakpoint)| {
            let refusal = match lines.as_ref().map(|lines| lines.get(index).copied().flatten()) {
                Some(Some(line)) => {
                    return json!({ "id": id, "verified": true, "line": sources.line_for_editor(line) });
                }
                Some(None) => "there is no code from this line on, or the script has a syntax error",
                None => "this is no script of the running game",
            };
            json!({ "id": id, "verified": false, "line": sources.line_for_editor(*line), "message": refusal })
        };
        self.wanted.iter().enumerate().map(describe).collect()
    }
}
