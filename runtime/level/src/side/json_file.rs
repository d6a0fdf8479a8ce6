//! A JSON file whose problems can be given their lines.

use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::json::{LineFinder, Step, path_to_string, syntax_problem};
use crate::model::{Image, decode_data_uri};
use crate::problem::excerpt;
use crate::{AssetPath, Files, Problem};

/// Finding a line reads much of the file again, so a flood of problems goes without.
const MAX_LINE_SEARCHES: usize = 20;

/// A parsed side file, with the files that its own paths lead to.
#[non_exhaustive]
pub struct JsonFile {
    /// Where it is.
    pub path: AssetPath,
    /// All that it holds.
    pub root: Value,
    /// Those of its package.
    pub files: Files,
    text: String,
    line_searches: Mutex<usize>,
}

impl JsonFile {
    /// Reads and parses it.
    pub fn read(files: &Files, path: &AssetPath) -> Result<Self, Box<Problem>> {
        let text = files.read_text(path)?;
        let mut root = serde_json::from_str(&text)
            .map_err(|error| syntax_problem(&error, &text).in_file(files.name_of(path)))?;
        make_whole(&mut root);
        Ok(Self { path: path.clone(), root, files: files.clone(), text, line_searches: Mutex::default() })
    }

    /// Gives a problem this file, and the place that a JSON pointer such as `/blocks/3` leads to.
    pub fn place(&self, pointer: &str, problem: Problem) -> Problem {
        let step = |name: &str| name.parse().map_or_else(|_| Step::Key(name.into()), Step::Index);
        let steps = Vec::from_iter(pointer.split('/').skip(1).map(step));
        let mut problem = problem.in_file(self.files.name_of(&self.path));
        problem.path = (!steps.is_empty()).then(|| path_to_string(&steps));
        if let Ok(mut searches) = self.line_searches.lock()
            && *searches < MAX_LINE_SEARCHES
        {
            *searches += 1;
            problem.line = Some(LineFinder::new(&self.text).line_of(&steps));
        }
        problem
    }

    /// The image that the text at `pointer` names: a path from this file's folder, or a `data:` URI.
    /// The error is a warning, for the caller to say in its hint what stands in.
    pub fn image(&self, pointer: &str, address: &str) -> Result<Arc<Image>, Box<Problem>> {
        let refuse = |code, message: String| Box::new(self.place(pointer, Problem::warning(code, message)));
        if let Some(data) = address.strip_prefix("data:") {
            let bytes = decode_data_uri(data).map_err(|cause| refuse("bad-image", cause))?;
            return Ok(Image::embedded(self.files.name_of(&self.path), pointer, bytes));
        }
        if address.contains("://") || address.starts_with("//") {
            let message = format!("\"{}\" is a web address, and those are never fetched", excerpt(address));
            return Err(refuse("web-address", message));
        }
        let path = self.path.sibling(address).map_err(|cause| refuse("bad-path", excerpt(&cause)))?;
        Image::read(&self.files, &path).map_err(|problem| {
            let message = format!("the image \"{path}\" cannot be used: {}", problem.message);
            Box::new(refuse(problem.code, message).with_hint(problem.hint))
        })
    }
}

/// To JavaScript, which writes these files, `2.0` is `2`.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) =
                value.as_f64().filter(|it| value.is_f64() && it.fract() == 0.0 && it.abs() < 1e15)
            {
                *value = (number as i64).into();
            }
        }
    }
}
