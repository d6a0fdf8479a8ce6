//! Opens a recording, and checks all of it before any of it is played.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use moonlet_level::{AssetPath, Problem, Project};
use moonlet_sim::Fault;

use super::entry::{
    Answer, Entry, Game, MAX_FILE_BYTES, MAX_RUN_BYTES, MAX_TEXT_BYTES, SEAL, ZLIB_MARK, is_sound,
};
use crate::disk::unreadable;
use crate::input::{DEFAULT_WINDOW_SIZE, MAX_SIDE};

/// A replay holds all that lies between two frames at once.
const MAX_FRAME_ENTRIES: u64 = 1_000_000;

pub(crate) struct Recording {
    /// What reports call it.
    pub(super) file: String,
    pub(super) game: Game,
    pub(crate) frames: u64,
    /// The window's, at the start.
    pub(crate) size: [u32; 2],
    /// False if the game crashed, or was killed.
    pub(super) has_end: bool,
    /// For a game that has changed, and asks at other times.
    pub(super) first_answers: BTreeMap<String, Answer>,
    body: Rc<[u8]>,
}

impl Recording {
    pub(crate) fn read(path: &Path) -> Result<Self, Fault> {
        Self::parse(&Self::bytes_of(path)?, path.display().to_string())
    }

    pub(crate) fn bytes_of(path: &Path) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        let problem = match File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        {
            Ok(length) if length as u64 <= MAX_FILE_BYTES => return Ok(bytes),
            Ok(_) => Problem::error("limit", format!("a recording has at most {} MB", MAX_FILE_BYTES >> 20)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Problem::error("missing-file", "there is no such recording")
            }
            Err(error) => unreadable(path, error),
        };
        Err(Box::new(problem.in_file(path.display())))
    }

    pub(crate) fn parse(bytes: &[u8], file: String) -> Result<Self, Fault> {
        let unsealed = SEAL.open(bytes).map_err(|problem| problem.in_file(&file))?;
        let mut entries = Entries::of(unsealed.body.into());
        Self::survey(&mut entries, &file)
            .map_err(|cause| {
                let message = format!("entry {} of this recording is wrong: {cause}", entries.count);
                Box::new(Problem::error("bad-recording", message).in_file(&file))
            })
            .and_then(|recording| {
                // After a game that was killed, these are a write that was never sealed.
                let added = || {
                    Box::new(
                        Problem::error("altered-file", "something was added to this recording")
                            .in_file(&file),
                    )
                };
                if recording.has_end && !unsealed.rest.is_empty() { Err(added()) } else { Ok(recording) }
            })
    }

    fn survey(entries: &mut Entries, file: &str) -> Result<Self, String> {
        let Some(Entry::Game(game)) = entries.next().transpose()? else {
            return Err("it must tell which game this is".to_owned());
        };
        AssetPath::new(&game.level)?;
        let (file, body, first_answers) = (file.to_owned(), entries.body.clone(), BTreeMap::new());
        let size = DEFAULT_WINDOW_SIZE.as_uvec2().into();
        let mut recording = Self { file, game, frames: 0, size, has_end: false, first_answers, body };
        let mut has_started = false;
        let mut at_last_frame = (0, 0);
        while let Some(entry) = entries.next() {
            if entries.count - at_last_frame.0 > MAX_FRAME_ENTRIES
                || entries.text_bytes - at_last_frame.1 > 2 * MAX_RUN_BYTES
            {
                return Err("there is too much between two frames".to_owned());
            }
            match entry? {
                Entry::Answer(question, answer) => {
                    recording.first_answers.entry(question).or_insert(answer);
                }
                entry if !entry.is_act() => {}
                _ if recording.has_end => return Err("it comes after the end".to_owned()),
                Entry::Size(size) if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) => {
                    return Err(format!("a window's sides go from 1 to {MAX_SIDE}"));
                }
                Entry::Size(size) if !has_started => recording.size = size,
                Entry::Start if !has_started => has_started = true,
                Entry::Game(_) | Entry::Start => return Err("the game has begun already".to_owned()),
                _ if !has_started => return Err("the game has not started".to_owned()),
                Entry::Frame(_, events) if !events.iter().all(is_sound) => {
                    return Err("no device gives such an event".to_owned());
                }
                Entry::Frame(..) => {
                    (recording.frames, at_last_frame) =
                        (recording.frames + 1, (entries.count, entries.text_bytes))
                }
                Entry::Stop => recording.has_end = true,
                _ => {}
            }
        }
        if has_started { Ok(recording) } else { Err("it ends before the game has started".to_owned()) }
    }

    pub(super) fn entries(&self) -> Entries {
        Entries::of(self.body.clone())
    }

    /// Gives the project the level and the mods that were played, if it has those.
    pub(super) fn fit(&self, project: &mut Project, problems: &mut Vec<Problem>) -> Option<()> {
        let mut differs = |recorded: (&str, &str), here: (&str, &str)| {
            if recorded != here {
                let message = format!(
                    "this was recorded with {:?} {}, and is played with {:?} {}",
                    recorded.0,
                    recorded.1.escape_debug(),
                    here.0,
                    here.1
                );
                problems.push(Problem::warning("other-version", message).in_file(&self.file));
            }
        };
        differs(("Moonlet", &self.game.player), ("Moonlet", env!("CARGO_PKG_VERSION")));
        let (mut mods, mut missing) = (Vec::new(), None);
        for (index, (name, version)) in self.game.packages.iter().enumerate() {
            let place = project.mods.iter().position(|it| it.name == *name).filter(|_| index > 0);
            mods.extend(place.map(|place| project.mods.remove(place)));
            match mods.last().filter(|_| place.is_some()).or((index == 0).then_some(&project.game)) {
                Some(package) => differs((name, version), (&package.name, &package.version())),
                None => missing = missing.or(Some((name, version))),
            }
        }
        if let Some((name, version)) = missing {
            let message = format!(
                "this was recorded with the mod {name:?} {}, which does not load here",
                version.escape_debug()
            );
            let hint = "install or enable it, or name its folder with --mods".to_owned();
            problems.push(Problem::error("missing-mod", message).in_file(&self.file).with_hint(hint));
            return None;
        }
        project.debug = self.game.debug;
        (project.mods, project.level) = (mods, AssetPath::new(&self.game.level).ok()?);
        Some(())
    }
}

/// Goes through a recording with only one run of lines unpacked at a time.
pub(super) struct Entries {
    body: Rc<[u8]>,
    taken: usize,
    run: Vec<u8>,
    taken_of_run: usize,
    text_bytes: u64,
    count: u64,
}

impl Entries {
    fn of(body: Rc<[u8]>) -> Self {
        Self { body, taken: 0, run: Vec::new(), taken_of_run: 0, text_bytes: 0, count: 0 }
    }

    fn take_run(&mut self) -> io::Result<()> {
        let mut rest = &self.body[self.taken..];
        self.taken_of_run = 0;
        self.run.clear();
        if rest.first() == Some(&ZLIB_MARK) {
            flate2::bufread::ZlibDecoder::new(&mut rest)
                .take(MAX_RUN_BYTES + 1)
                .read_to_end(&mut self.run)?;
        } else {
            io::BufRead::read_until(&mut rest, b'\n', &mut self.run)?;
        }
        self.taken = self.body.len() - rest.len();
        self.text_bytes += self.run.len() as u64;
        if self.run.len() as u64 > MAX_RUN_BYTES || self.text_bytes > MAX_TEXT_BYTES {
            return Err(io::Error::other("it unpacks to more than a recording can hold"));
        }
        Ok(())
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.count += 1;
        while self.taken_of_run == self.run.len() {
            self.body.get(self.taken)?;
            if let Err(error) = self.take_run() {
                return Some(Err(error.to_string()));
            }
        }
        let line = self.run[self.taken_of_run..].split_inclusive(|&byte| byte == b'\n').next()?;
        self.taken_of_run += line.len();
        let cause = |error: serde_json::Error| error.to_string().escape_debug().take(200).collect();
        Some(serde_json::from_slice(line).map_err(cause))
    }
}
