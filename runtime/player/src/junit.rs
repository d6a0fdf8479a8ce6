//! Test results in the XML that CI servers read.

use std::fmt::Write;
use std::time::Duration;

use moonlet_level::{Problem, Text};

/// How one test went.
pub(crate) struct Verdict {
    pub(crate) file: Text,
    pub(crate) name: Text,
    pub(crate) time: Duration,
    /// It has passed if there are none.
    pub(crate) errors: Vec<Problem>,
}

/// A suite for each file.
pub(crate) fn report(verdicts: &[Verdict]) -> String {
    let counts = |verdicts: &[Verdict]| {
        let failures = verdicts.iter().filter(|verdict| !verdict.errors.is_empty()).count();
        let time = verdicts.iter().map(|verdict| verdict.time).sum::<Duration>().as_secs_f64();
        format!("tests=\"{}\" failures=\"{failures}\" errors=\"0\" time=\"{time:.3}\"", verdicts.len())
    };
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!("<testsuites {}>", counts(verdicts)),
    ];
    for suite in verdicts.chunk_by(|left, right| left.file == right.file) {
        lines.push(format!("  <testsuite name=\"{}\" {}>", escaped(&suite[0].file), counts(suite)));
        lines.extend(suite.iter().map(case));
        lines.push("  </testsuite>".to_owned());
    }
    lines.join("\n") + "\n</testsuites>\n"
}

fn case(Verdict { file, name, time, errors }: &Verdict) -> String {
    let (file, name, time) = (escaped(file), escaped(name), time.as_secs_f64());
    let head =
        format!("    <testcase classname=\"{file}\" name=\"{name}\" file=\"{file}\" time=\"{time:.3}\"");
    let Some(first) = errors.first() else { return head + "/>" };
    let text = escaped(&Vec::from_iter(errors.iter().map(Problem::to_string)).join("\n"));
    format!(
        "{head}>\n      <failure type=\"{}\" message=\"{}\">{text}</failure>\n    </testcase>",
        first.code,
        escaped(&first.message)
    )
}

fn escaped(text: &str) -> String {
    text.chars().fold(String::new(), |mut out, character| {
        // Writing to a string cannot fail.
        let _ = match character {
            '<' | '>' | '&' | '"' => write!(out, "&#{};", u32::from(character)),
            // XML has no way at all to write most of these.
            '\0'..='\t' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {
                write!(out, "{}", character.escape_default())
            }
            plain => write!(out, "{plain}"),
        };
        out
    })
}
