//! Finds the project that a path belongs to, and reads its `moonlet.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;

use crate::{AssetPath, Files, Problem, did_you_mean, text};

const SETTINGS_FILE: &str = "moonlet.toml";
/// The newest version of the settings file that this build reads.
const FORMAT: i64 = 1;
const KEYS: [&str; 3] = ["format", "name", "level"];

/// A game: its files and the level that it starts with.
#[non_exhaustive]
pub struct Project {
    /// Shown in the window's title and in reports.
    pub name: String,
    /// Everything below the project's folder.
    pub files: Files,
    /// The manifest or model to start with.
    pub level: AssetPath,
}

impl Project {
    /// Opens a project folder, or the project around a file, which is then the level.
    ///
    /// A file outside any project makes its own folder one.
    pub fn open(path: &Path, problems: &mut Vec<Problem>) -> Option<Self> {
        Self::try_open(path, problems).map_err(|problem| problems.push(*problem)).ok()
    }

    /// The files of the project around `file`, and its path among them.
    pub fn files_around(file: &Path) -> Result<(Files, AssetPath), Box<Problem>> {
        let refuse = |cause: String| Box::new(Problem::error("missing-file", cause).in_file(file.display()));
        let file = file.canonicalize().map_err(|error| refuse(format!("it cannot be opened: {error}")))?;
        let beside = file.parent().unwrap_or(&file);
        let root = beside.ancestors().find(|folder| folder.join(SETTINGS_FILE).is_file()).unwrap_or(beside);
        let relative = file.strip_prefix(root).ok().and_then(Path::to_str);
        let relative = relative.ok_or_else(|| refuse("its name is not valid Unicode".to_owned()))?;
        Ok((Files::folder(root), AssetPath::new(relative).map_err(refuse)?))
    }

    fn try_open(path: &Path, problems: &mut Vec<Problem>) -> Result<Self, Box<Problem>> {
        let entry = if path.is_dir() { path.join(SETTINGS_FILE) } else { path.to_owned() };
        if path.is_dir() && !entry.is_file() {
            let hint =
                "name a project folder, a .scene.json or a model, or start a project with `moonlet new DIR`";
            let problem = Problem::error("no-project", format!("this folder has no {SETTINGS_FILE}"));
            return Err(Box::new(problem.in_file(path.display()).with_hint(hint.to_owned())));
        }
        let (files, entry) = Self::files_around(&entry)?;
        let settings_file = AssetPath::new(SETTINGS_FILE).ok().filter(|file| files.contains(file));
        let settings = match &settings_file {
            Some(file) => Settings::read(&files.read_text(file)?, problems)?,
            None => Settings::default(),
        };
        let level = if settings_file.as_ref() == Some(&entry) { settings.level(&files)? } else { entry };
        Ok(Self { name: settings.name.unwrap_or_else(|| "game".to_owned()), files, level })
    }
}

#[derive(Default)]
struct Settings {
    text: String,
    name: Option<String>,
    /// With its offset in `text`.
    level: Option<(String, usize)>,
}

impl Settings {
    fn read(text: &str, problems: &mut Vec<Problem>) -> Result<Self, Box<Problem>> {
        let mut settings = Self { text: text.to_owned(), ..Self::default() };
        let table: BTreeMap<Spanned<String>, toml::Value> = toml::from_str(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let hint =
                error.message().contains("escape").then(|| "write a path with / in place of \\".to_owned());
            settings.place(Problem::error("bad-toml", error.message().trim()).with_hint(hint), offset)
        })?;
        for (key, value) in table {
            let offset = key.span().start;
            let problem = match (key.get_ref().as_str(), value) {
                ("format", toml::Value::Integer(1..=FORMAT)) => continue,
                ("format", other) => {
                    let message =
                        format!("this project has format {other}, and this player reads up to {FORMAT}");
                    let problem = Problem::error("unknown-version", message);
                    return Err(settings.place(problem.with_hint("update Moonlet".to_owned()), offset));
                }
                ("name", toml::Value::String(name)) => {
                    settings.name = Some(name);
                    continue;
                }
                ("level", toml::Value::String(level)) => {
                    settings.level = Some((level, offset));
                    continue;
                }
                (key @ ("name" | "level"), other) => {
                    Problem::error("wrong-type", format!("`{key}` must be text in quotes, not {other}"))
                }
                (key, _) => Problem::warning("unknown-field", format!("there is no setting \"{key}\""))
                    .with_hint(did_you_mean(key, KEYS)),
            };
            problems.push(*settings.place(problem, offset));
        }
        Ok(settings)
    }

    fn level(&self, files: &Files) -> Result<AssetPath, Box<Problem>> {
        let Some((level, offset)) = &self.level else {
            let hint = "add a line such as: level = \"levels/Main.scene.json\"".to_owned();
            let problem = Problem::error("missing-field", "the project names no `level`");
            return Err(Box::new(problem.in_file(SETTINGS_FILE).with_hint(hint)));
        };
        let problem = match AssetPath::new(level) {
            Ok(path) if files.contains(&path) => return Ok(path),
            Ok(path) => Problem::error("missing-file", format!("there is no level \"{path}\""))
                .with_hint(files.suggest(&path)),
            Err(cause) => Problem::error("bad-path", cause),
        };
        Err(self.place(problem, *offset))
    }

    fn place(&self, problem: Problem, offset: usize) -> Box<Problem> {
        Box::new(problem.in_file(SETTINGS_FILE).at_line(text::line_at(&self.text, offset), &self.text))
    }
}
