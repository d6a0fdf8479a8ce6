//! Plays a scene under Xvfb, and gives its picture.

use crate::picture::Picture;
use crate::scene::Scene;
use crate::support::xvfb::xvfb_run;
use crate::support::{MOONLET, Outcome};

/// Counting printed lines, one a frame, makes this wait just as long as the machine needs.
const LIVE: &str = r#"
    : > frames.txt
    "$1" run --size 160x120 --screenshot shot.png >> frames.txt &
    game=$!
    pass_frames() {
        goal=$(($(wc -l < frames.txt) + 5))
        while [ "$(wc -l < frames.txt)" -lt $goal ]; do kill -0 $game || return; sleep 0.02; done
    }
    if [ -n "$2" ]; then
        pass_frames
        xdotool search --onlyvisible --name . $2
        pass_frames
        kill -TERM $game
    fi
    wait $game
"#;

impl Scene {
    pub fn run(&self, frames: u32, size: &str) -> Outcome {
        self.run_with(frames, size, &[])
    }

    pub fn run_with(&self, frames: u32, size: &str, flags: &[&str]) -> Outcome {
        self.write();
        let arguments = ["run", "--frames", &frames.to_string(), "--size", size, "--screenshot", "shot.png"];
        Outcome::of(xvfb_run(self.folder()).arg(MOONLET).args(arguments).args(flags))
    }

    /// Runs `steps` once the game has printed "started". The game must quit by itself.
    pub fn play_while(&self, steps: &str) -> (Outcome, Picture) {
        let script = format!(
            r#": > said.txt
        "$1" run --size 160x120 --screenshot shot.png >> said.txt 2>&1 &
        game=$!
        await() {{ until grep -q "$1" said.txt; do kill -0 $game || exit 2; sleep 0.02; done; }}
        await started
        {steps}
        wait $game"#
        );
        self.write();
        let outcome =
            Outcome::of(xvfb_run(self.folder()).args(["timeout", "120", "sh", "-c", &script, "sh", MOONLET]));
        (outcome, self.screenshot())
    }

    pub fn screenshot(&self) -> Picture {
        Picture::open(&self.folder().join("shot.png"))
    }

    /// The last of `frames`, from a run that reports no error.
    #[track_caller]
    pub fn play(&self, frames: u32) -> Picture {
        self.run(frames, "160x120").exits(0);
        self.screenshot()
    }

    /// The same, from a run that gives no warning either.
    #[track_caller]
    pub fn play_cleanly(&self, frames: u32) -> Picture {
        self.run(frames, "160x120").clean();
        self.screenshot()
    }

    /// The picture of a run that names `file` in one warning.
    #[track_caller]
    pub fn expect_one_warning(&self, file: &str) -> Picture {
        let outcome = self.run(3, "160x120");
        let warnings = outcome.stderr.lines().filter(|line| line.contains("warning") && line.contains(file));
        assert_eq!(warnings.count(), 1, "{}", outcome.stderr);
        outcome.exits(0);
        self.screenshot()
    }

    /// Plays in real time. Once a script has printed, runs `xdotool` with `actions` on the window, and
    /// interrupts the game. With no actions, it waits for the game to quit.
    #[track_caller]
    pub fn play_live(&self, actions: &str) -> Picture {
        self.write();
        let arguments = ["timeout", "60", "sh", "-c", LIVE, "sh", MOONLET, actions];
        Outcome::of(xvfb_run(self.folder()).args(arguments)).exits(0);
        self.screenshot()
    }
}

/// How many draw calls `--stats` reports for a pass.
#[track_caller]
pub fn draw_calls(outcome: &Outcome, pass: &str) -> f64 {
    let report = format!("{}{}", outcome.stdout, outcome.stderr);
    let mut passes = report.lines().skip_while(|line| !line.contains("draw calls"));
    let row = passes.find_map(|line| line.strip_prefix(pass));
    row.map_or(0.0, |row| row.split_whitespace().nth(1).unwrap().parse().unwrap())
}
