//! `--input`: events from a file, by frame.

use std::collections::BTreeMap;
use std::path::Path;

use moonlet_level::{Problem, Project};
use moonlet_sim::{Control, InputEvent};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Event;

#[derive(Default)]
pub(crate) struct InputFile(BTreeMap<u64, Vec<Event>>);

/// A row may hold several of these. They happen in this order.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a row such as {\"frame\": 10, \"down\": \"w\"}")]
struct Row {
    frame: u64,
    text: Option<String>,
    pad: Option<bool>,
    pointer: Option<[f32; 2]>,
    motion: Option<[f32; 2]>,
    wheel: Option<f32>,
    down: Option<String>,
    up: Option<String>,
    axis: Option<(String, f32)>,
    focus: Option<bool>,
}

impl InputFile {
    /// Gives every problem of a file that has any.
    pub(crate) fn read(path: &Path) -> Result<Self, Vec<Problem>> {
        let text = Project::files_around(path)
            .and_then(|(files, path)| files.read_text(&path))
            .map_err(|problem| vec![*problem])?;
        let rows: Vec<&RawValue> = serde_json::from_str(&text).map_err(|error| {
            let problem = Problem::error("bad-json", format!("this is not a JSON list of events: {error}"));
            vec![problem.in_file(path.display()).at_line(error.line().max(1) as u32, &text)]
        })?;
        let (mut file, mut problems) = (Self::default(), Vec::new());
        for (index, json) in rows.into_iter().map(RawValue::get).enumerate() {
            match read_row(json) {
                // Frame 0 reads no input, so its events wait for the first that does.
                Ok((frame, events)) => file.0.entry(frame.max(1)).or_default().extend(events),
                Err(problem) => {
                    let line = 1 + text[..json.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();
                    problems.push(
                        problem
                            .in_file(path.display())
                            .at_line(line as u32, &text)
                            .at_path(format!("[{index}]")),
                    );
                }
            }
        }
        if problems.is_empty() { Ok(file) } else { Err(problems) }
    }

    pub(crate) fn events(&self, frame: u64) -> &[Event] {
        self.0.get(&frame).map_or(&[], Vec::as_slice)
    }
}

fn read_row(json: &str) -> Result<(u64, Vec<Event>), Box<Problem>> {
    let refuse = |message: &str| Box::new(Problem::error("wrong-type", message));
    // The error's own line and column count from the row.
    let row: Row = serde_json::from_str(json)
        .map_err(|error| refuse(error.to_string().split(" at line").next().unwrap_or_default()))?;
    let button = |name: &String| {
        Some(Control::named(name)?)
            .filter(Control::is_button)
            .ok_or_else(|| refuse(&format!("\"{name}\" is not a key or button")))
    };
    let axis = |(name, value): &(String, f32)| match Control::named(name)? {
        Control::PadAxis(index) => Ok(InputEvent::Axis(index, *value)),
        _ => Err(refuse(&format!("\"{name}\" is not a pad's axis"))),
    };
    let events = [
        row.pad.map(InputEvent::PadConnected),
        row.pointer.map(|pointer| InputEvent::Pointer(pointer.into())),
        row.motion.map(|motion| InputEvent::Motion(motion.into())),
        row.wheel.map(InputEvent::Wheel),
        row.down.as_ref().map(button).transpose()?.map(InputEvent::Down),
        row.up.as_ref().map(button).transpose()?.map(InputEvent::Up),
        row.axis.as_ref().map(axis).transpose()?,
        (row.focus == Some(false)).then_some(InputEvent::FocusLost),
    ];
    let events = events.into_iter().flatten().map(Event::Device);
    Ok((row.frame, row.text.map(Event::Text).into_iter().chain(events).collect()))
}
