//! A game that goes on running while a test edits it, and is asked how it is through its console.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Game;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
const ANSWER: &str = "answer ";

type Lines = Arc<Mutex<Vec<String>>>;

pub struct Live {
    pub game: Game,
    child: Child,
    stdout: Lines,
    stderr: Lines,
    questions: usize,
}

fn collect(stream: impl Read + Send + 'static) -> Lines {
    let lines = Lines::default();
    let sink = lines.clone();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).for_each(|line| sink.lock().unwrap().push(line))
    });
    lines
}

impl Live {
    pub fn start(game: Game) -> Self {
        Self::start_with(game, &[])
    }

    pub fn start_with(game: Game, flags: &[&str]) -> Self {
        let command = game.command(&[&["run", "--headless", "--console"], flags].concat());
        Self::of(game, command)
    }

    /// Starts a command that has `--console`.
    pub fn of(game: Game, mut command: Command) -> Self {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stdout, stderr) = (collect(child.stdout.take().unwrap()), collect(child.stderr.take().unwrap()));
        let mut live = Self { game, child, stdout, stderr, questions: 0 };
        live.play(2);
        live
    }

    /// The process's id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn save(&self, path: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.game.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.game.path(path), text).unwrap();
    }

    pub fn enter(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// What Lua prints for these expressions, with spaces between.
    #[track_caller]
    pub fn ask(&mut self, expressions: &str) -> String {
        self.questions += 1;
        let lead = format!("{ANSWER}{}\t", self.questions);
        self.enter(&format!(
            "print('{}', select(2, pcall(function() return {expressions} end)))",
            lead.trim_end()
        ));
        self.wait(expressions, |live| {
            live.stdout
                .lock()
                .unwrap()
                .iter()
                .rev()
                .find_map(|line| Some(line.strip_prefix(&lead)?.replace('\t', " ")))
        })
    }

    /// Waits until the answer is this.
    #[track_caller]
    pub fn reaches(&mut self, expressions: &str, expected: &str) {
        let start = Instant::now();
        let mut answer = self.ask(expressions);
        while answer != expected && start.elapsed() < PATIENCE {
            answer = self.ask(expressions);
        }
        assert_eq!(answer, expected, "{expressions}\n{}", self.errors());
    }

    /// Lets at least this many frames go by.
    pub fn play(&mut self, frames: u64) {
        let goal = self.ask("time.frame").parse::<u64>().unwrap() + frames;
        self.reaches(&format!("time.frame >= {goal}"), "true");
    }

    /// All that scripts have printed.
    pub fn printed(&self) -> Vec<String> {
        self.stdout.lock().unwrap().iter().filter(|line| !line.starts_with(ANSWER)).cloned().collect()
    }

    /// Waits until they have printed as many lines, and asserts that they are these.
    #[track_caller]
    pub fn prints(&mut self, lines: &[&str]) {
        self.wait(&format!("{lines:?}"), |live| (live.printed().len() >= lines.len()).then_some(()));
        self.play(2);
        assert_eq!(self.printed(), lines, "{}", self.errors());
    }

    pub fn errors(&self) -> String {
        self.stderr.lock().unwrap().join("\n")
    }

    /// Waits until stderr holds this.
    #[track_caller]
    pub fn says(&self, part: &str) {
        self.wait(part, |live| live.errors().contains(part).then_some(()));
    }

    #[track_caller]
    pub fn wait<T>(&self, what: &str, find: impl Fn(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            match find(self) {
                Some(found) => return found,
                None if start.elapsed() > PATIENCE => {
                    panic!("no {what} in:\n{:?}\n{}", self.printed(), self.errors())
                }
                None => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    /// What the system says that the process holds.
    #[cfg(target_os = "linux")]
    pub fn resident_kilobytes(&self) -> i64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix("RssAnon:")?.split_whitespace().next()?.parse().ok())
            .unwrap()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
