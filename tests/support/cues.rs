//! A script as a list of cues: what it does in which frame, and what it should then see.
//!
//! Cues are written in Rhai, and are played both so and translated to Lua.

use std::fmt::Display;
use std::fs;

use serde_json::{Value, json};

use super::{Game, Outcome};

/// How far a number that a script sees may be from the expected one.
const TOLERANCE: f64 = 1e-3;
/// Starts the lines that [`Cues::see`] and [`Cues::refuses`] print.
const MARK: &str = "check ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Lua,
    Rhai,
}

pub const LANGUAGES: [Language; 2] = [Language::Lua, Language::Rhai];

#[derive(Default)]
pub struct Cues {
    stem: &'static str,
    /// Each statement with its function's signature, and any frame that it waits for.
    statements: Vec<(&'static str, Option<u32>, [String; 2])>,
    checks: Vec<Check>,
    input: Vec<Value>,
    flags: Vec<String>,
    frames: u32,
    is_lua_only: bool,
}

struct Check {
    what: String,
    expected: String,
    is_refusal: bool,
}

impl Cues {
    /// The behavior `A`.
    pub fn behavior() -> Self {
        Self::file("scripts/A")
    }

    /// The game's `main`.
    pub fn main() -> Self {
        Self::file("main")
    }

    /// The script at this path, less its extension. Its `Log` prints a text after the frame's number.
    pub fn file(stem: &'static str) -> Self {
        Self { stem, ..Self::default() }.on("Log(text)", "print(`${time.frame} ${text}`)")
    }

    /// Defines a hook or a method.
    pub fn on(mut self, signature: &'static str, code: &str) -> Self {
        self.statements.push((signature, None, both(code)));
        self
    }

    /// Runs this in that frame's `OnUpdate`, or for 0 in `OnStart`.
    pub fn at(self, frame: u32, code: &str) -> Self {
        self.cue(frame, "OnUpdate(dt)", both(code))
    }

    /// Asserts what these expressions, with ` | ` between them, are in that frame's `OnLateUpdate`.
    pub fn see(self, frame: u32, expressions: &str, expected: impl Display) -> Self {
        let values = Vec::from_iter(expressions.split(" | ").map(|expression| format!("${{{expression}}}")));
        let code = format!("print(`{MARK}{} {}`)", self.checks.len(), values.join(" "));
        let what = format!("in frame {frame}, {expressions}");
        self.check(what, expected, false).cue(frame, "OnLateUpdate(dt)", both(&code))
    }

    /// Asserts that this raises an error that holds these words.
    pub fn refuses(self, frame: u32, code: &str, words: &str) -> Self {
        let (lead, [lua, rhai]) = (format!("{MARK}{}", self.checks.len()), both(code));
        let caught = [
            format!("print(`{lead} {{tostring(select(2, pcall(function() {lua} end))):gsub('\\n', ' ')}}`)"),
            format!(
                "try {{ {rhai}; }} catch (it) {{ it.replace(\"\\n\", \" \"); print(`{lead} ${{it}}`); }}"
            ),
        ];
        self.check(code.to_owned(), words, true).cue(frame, "OnUpdate(dt)", caught)
    }

    /// Adds a row of `--input`.
    pub fn input(mut self, frame: u32, mut row: Value) -> Self {
        row["frame"] = frame.into();
        self.input.push(row);
        self.until(frame)
    }

    /// Presses a key or button, and lets go within the frame.
    pub fn tap(self, frame: u32, control: &str) -> Self {
        self.input(frame, json!({"down": control})).input(frame, json!({"up": control}))
    }

    pub fn click(self, frame: u32, pixel: [u32; 2]) -> Self {
        self.input(frame, json!({"pointer": pixel})).tap(frame, "mouse/left")
    }

    /// Plays at least this many frames.
    pub fn until(self, frame: u32) -> Self {
        Self { frames: self.frames.max(frame), ..self }
    }

    pub fn flags(mut self, flags: &[&str]) -> Self {
        self.flags.extend(flags.iter().map(|flag| flag.to_string()));
        self
    }

    /// For a script that waits, which Rhai cannot.
    pub fn lua_only(self) -> Self {
        Self { is_lua_only: true, ..self }
    }

    /// Plays in each language, and asserts that nothing is reported and that just these lines are logged.
    #[track_caller]
    pub fn logs(&self, game: &Game, lines: &[&str]) -> Vec<Outcome> {
        self.plays(game).map(|outcome| outcome.clean().prints(lines)).collect()
    }

    #[track_caller]
    pub fn passes(&self, game: &Game) -> Vec<Outcome> {
        self.logs(game, &[])
    }

    /// Plays in one language after the other, and makes the checks.
    pub fn plays(&self, game: &Game) -> impl Iterator<Item = Outcome> {
        LANGUAGES.into_iter().take(if self.is_lua_only { 1 } else { 2 }).map(|it| self.play(game, it))
    }

    /// The script's path and text.
    pub fn source(&self, language: Language) -> (String, String) {
        let mut signatures = Vec::from_iter(self.statements.iter().map(|(signature, ..)| *signature));
        signatures.sort_unstable();
        signatures.dedup();
        let statement = |frame: Option<u32>, [lua, rhai]: &[String; 2]| match (language, frame) {
            (Language::Lua, Some(frame)) => format!("if time.frame == {frame} then {lua} end\n"),
            (Language::Lua, None) => format!("do {lua} end\n"),
            (Language::Rhai, Some(frame)) => format!("if time.frame == {frame} {{ {rhai}; }}\n"),
            (Language::Rhai, None) => format!("{{ {rhai}; }}\n"),
        };
        let function = |signature| {
            let own = self.statements.iter().filter(|it| it.0 == signature);
            let body = String::from_iter(own.map(|(_, frame, code)| statement(*frame, code)));
            match language {
                Language::Lua => format!("function S:{signature}\n{body}end\n"),
                Language::Rhai => format!("fn {signature} {{\n{body}}}\n"),
            }
        };
        let functions = String::from_iter(signatures.into_iter().map(function));
        match language {
            Language::Lua => (format!("{}.lua", self.stem), format!("local S = {{}}\n{functions}return S")),
            Language::Rhai => (format!("{}.rhai", self.stem), functions),
        }
    }

    /// Adds the script to a game, beside the one that is played.
    pub fn add_to(&self, game: Game, language: Language) -> Game {
        let (path, text) = self.source(language);
        game.file(&path, text)
    }

    fn play(&self, game: &Game, language: Language) -> Outcome {
        let ((path, text), mut input) = (self.source(language), self.input.clone());
        input.sort_by_key(|row| row["frame"].as_u64());
        fs::create_dir_all(game.path(&path).parent().unwrap()).unwrap();
        fs::write(game.path(&path), text).unwrap();
        fs::write(game.path("input.json"), json!(input).to_string()).unwrap();
        let flags = ["--input", "input.json"].into_iter().chain(self.flags.iter().map(String::as_str));
        let mut outcome = game.play_with(self.frames, &Vec::from_iter(flags));
        fs::remove_file(game.path(&path)).unwrap();
        let _ = fs::remove_dir_all(game.path(".data"));

        let miss = |(index, check): (usize, &Check)| {
            let lead = format!("{MARK}{index} ");
            let found = outcome.stdout.lines().find_map(|line| line.strip_prefix(&lead)).unwrap_or("nothing");
            let Check { what, expected, is_refusal } = check;
            let passes = if *is_refusal { found.contains(expected) } else { is_near(found, expected) };
            (!passes).then(|| format!("{what} gives {found}, not {expected}\n"))
        };
        let misses = String::from_iter(self.checks.iter().enumerate().filter_map(miss));
        let log = outcome.stdout.lines().filter(|line| !line.starts_with(MARK));
        outcome.stdout = log.flat_map(|line| [line, "\n"]).collect();
        assert!(misses.is_empty(), "in {language:?}:\n{misses}{}{}", outcome.stdout, outcome.stderr);
        outcome
    }

    fn cue(mut self, frame: u32, hook: &'static str, code: [String; 2]) -> Self {
        self.statements.push(if frame == 0 { ("OnStart()", None, code) } else { (hook, Some(frame), code) });
        self.until(frame)
    }

    fn check(mut self, what: String, expected: impl Display, is_refusal: bool) -> Self {
        self.checks.push(Check { what, expected: expected.to_string(), is_refusal });
        self
    }
}

/// Rhai in Lua, and as it is. This knows calls, assignments, lists, tables and template strings.
fn both(rhai: &str) -> [String; 2] {
    let swaps = [
        ("this.", "self."),
        ("let ", "local "),
        ("== ()", "== nil"),
        ("#{", "{"),
        ("${", "{"),
        (": ", " = "),
        ("[", "{"),
        ("]", "}"),
    ];
    let translate = |(index, piece): (usize, &str)| {
        if index % 2 == 1 {
            return piece.to_owned();
        }
        let code = swaps.iter().fold(piece.to_owned(), |code, (from, to)| code.replace(from, to));
        let calls = ('A'..='Z')
            .fold(code, |code, initial| code.replace(&format!(".{initial}"), &format!(":{initial}")));
        calls.replace("precise:", "precise.")
    };
    // In Rhai `loop` is a keyword, so as a key it needs quotes.
    let unquoted = rhai.replace("\"loop\":", "loop:");
    [Vec::from_iter(unquoted.split('"').enumerate().map(translate)).join("\""), rhai.to_owned()]
}

/// Whether two texts have the same words, and nearly the same numbers. Brackets and commas do not count.
fn is_near(found: &str, expected: &str) -> bool {
    let [found, expected] = [found, expected]
        .map(|text| Vec::from_iter(text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty())));
    let is_same = |(found, expected): (&&str, &&str)| match (found.parse::<f64>(), expected.parse::<f64>()) {
        (Ok(found), Ok(expected)) => (found - expected).abs() <= TOLERANCE,
        _ => found == expected,
    };
    found.len() == expected.len() && found.iter().zip(&expected).all(is_same)
}
