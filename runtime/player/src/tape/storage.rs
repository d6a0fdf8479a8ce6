//! Keeps what the storage tells a recorded game, and tells its replay the same.

use std::cell::RefCell;
use std::collections::BTreeMap;

use moonlet_level::{Problem, Store};
use moonlet_sim::{Digest, Fault, MapPlace, SavePlace, Storage};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Tape;
use super::entry::{Answer, Entry};

/// The question for the save that `--load` names.
pub(super) const FIRST_SAVE: &str = "the save to start from";
/// Those that a storage has. The first stands in for any other.
const CODES: &[&str] = &["unreadable-file", "unwritable-file", "missing-file", "unknown-version", "limit"];

pub(super) struct TapedStorage {
    tape: Tape,
    /// In a replay, one in memory.
    real: Box<dyn Storage>,
    /// By the question that reads it, each save that a replay will have in its memory by now.
    known_saves: RefCell<BTreeMap<String, Digest>>,
}

/// A problem, as a recording holds it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Failure {
    code: String,
    message: String,
    file: Option<String>,
    hint: Option<String>,
}

impl Storage for TapedStorage {
    fn read(&self, owner: Option<&str>) -> Result<(Store, Option<Problem>), Fault> {
        let (question, mut warning) = (of(owner, "store"), None);
        let read = || {
            let store;
            (store, warning) = self.real.read(owner)?;
            Ok(store.to_text())
        };
        let text = self.ask(&question, || self.first_answer(&question).unwrap_or_else(read))?;
        Ok((Store::parse(&text)?, warning))
    }

    /// No script can tell whether this went well.
    fn write(&self, owner: Option<&str>, store: &Store) -> Result<(), Fault> {
        self.real.write(owner, store)
    }

    fn write_map(&self, place: MapPlace, text: &str) -> Result<String, Fault> {
        self.ask("write a map", || self.real.write_map(place, text))
    }

    fn list_saves(&self, owner: Option<&str>) -> Result<Vec<(String, f64)>, Fault> {
        let question = of(owner, "saves");
        self.ask(&question, || {
            let mut slots = self.real.list_saves(owner)?;
            let mut older: Vec<(String, f64)> =
                self.first_answer(&question).and_then(Result::ok).unwrap_or_default();
            older.retain(|(slot, _)| slots.iter().all(|(own, _)| own != slot));
            slots.extend(older);
            Ok(slots)
        })
    }

    /// A save's bytes are kept once, and not at all if the game wrote them: a replay writes them too.
    fn read_save(&self, place: SavePlace) -> Result<Vec<u8>, Fault> {
        let (question, slot) = match place {
            SavePlace::Slot(owner, slot) => (save_of(owner, slot), Some((owner, slot))),
            SavePlace::File(_) => (FIRST_SAVE.to_owned(), None),
        };
        let mut own = None;
        // Each character is a byte, since a damaged save need not be UTF-8.
        let news: Option<String> = self.ask(&question, || match self.real.read_save(place) {
            Ok(bytes) => {
                let bytes = own.insert(bytes);
                Ok(self.learn(&question, bytes).then(|| bytes.iter().copied().map(char::from).collect()))
            }
            Err(fault) => self.first_answer(&question).unwrap_or(Err(fault)),
        })?;
        let Some(news) = news.filter(|_| own.is_none()) else {
            return own.map_or_else(|| self.real.read_save(place), Ok);
        };
        let bytes = Vec::from_iter(news.chars().map(|character| character as u8));
        // Only a replay gets here.
        if let Some(((owner, slot), text)) = slot.zip(std::str::from_utf8(&bytes).ok()) {
            self.real.write_save(owner, slot, Some(text))?;
        }
        Ok(bytes)
    }

    fn write_save(&self, owner: Option<&str>, slot: &str, text: Option<&str>) -> Result<(), Fault> {
        let (question, write) = (save_of(owner, slot), || self.real.write_save(owner, slot, text));
        self.ask(&format!("write {question}"), write)?;
        self.learn(&question, text.unwrap_or_default().as_bytes());
        if self.tape.replay().is_some() { write() } else { Ok(()) }
    }
}

impl TapedStorage {
    pub(super) fn new(tape: Tape, real: Box<dyn Storage>) -> Self {
        Self { tape, real, known_saves: RefCell::default() }
    }

    /// A replay gives what the recorded game was told in the same act. All else comes from `real`.
    fn ask<T: Serialize + DeserializeOwned>(
        &self,
        question: &str,
        real: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if let Some(answer) = self.tape.replay().and_then(|replay| replay.answer(question)) {
            return understand(question, answer);
        }
        let answer = real();
        if let Tape::Recording(recorder) = &self.tape {
            let kept = answer.as_ref().map(|it| serde_json::value::to_raw_value(it).unwrap_or_default());
            recorder.keep(Entry::Answer(question.to_owned(), kept.map_err(|fault| Failure::of(fault))));
        }
        answer
    }

    /// For the replay of a game that has changed, and asks at other times.
    fn first_answer<T: DeserializeOwned>(&self, question: &str) -> Option<Result<T, Fault>> {
        Some(understand(question, self.tape.replay()?.recording.first_answers.get(question)?.clone()))
    }

    /// Gives whether a replay would lack these bytes.
    fn learn(&self, question: &str, bytes: &[u8]) -> bool {
        let digest = Digest::default().with_bytes(bytes);
        let former = self.known_saves.borrow_mut().insert(question.to_owned(), digest);
        former != Some(digest) || bytes.is_empty() || std::str::from_utf8(bytes).is_err()
    }
}

fn of(owner: Option<&str>, thing: &str) -> String {
    owner.map_or(thing.to_owned(), |name| format!("{thing} of {name}"))
}

fn save_of(owner: Option<&str>, slot: &str) -> String {
    of(owner, &format!("save {slot:?}"))
}

fn understand<T: DeserializeOwned>(question: &str, answer: Answer) -> Result<T, Fault> {
    serde_json::from_str(answer.map_err(Failure::into_fault)?.get()).map_err(|error| {
        Box::new(Problem::error("bad-recording", format!("the recording's {question:?} is wrong: {error}")))
    })
}

impl Failure {
    fn of(Problem { code, message, file, hint, .. }: &Problem) -> Self {
        Self { code: (*code).to_owned(), message: message.clone(), file: file.clone(), hint: hint.clone() }
    }

    fn into_fault(self) -> Fault {
        let code = CODES.iter().find(|code| **code == self.code).unwrap_or(&CODES[0]);
        let mut problem = Problem::error(code, self.message).with_hint(self.hint);
        problem.file = self.file;
        Box::new(problem)
    }
}
