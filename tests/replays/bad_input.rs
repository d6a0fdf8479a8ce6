//! A recording that is damaged, foreign or wrong is refused with its cause, and left as it is.

use std::fs;
use std::io::Write;

use crate::support::Game;
use crate::{forged, record, recorded_yard, replay, with_main, yard};

#[track_caller]
fn assert_refused(game: &Game, bytes: impl AsRef<[u8]>, words: &[&str]) {
    fs::write(game.path("game.replay"), &bytes).unwrap();
    replay(game, &[]).exits(2).reports(1).says(&["game.replay"]).says(words);
    assert_eq!(fs::read(game.path("game.replay")).unwrap(), bytes.as_ref());
}

#[test]
fn a_cut_altered_newer_or_foreign_file_is_refused() {
    let game = recorded_yard();
    let whole = fs::read(game.path("game.replay")).unwrap();
    for place in (0..whole.len()).step_by(whole.len() / 8).chain([whole.len() - 1]) {
        assert_refused(&game, &whole[..place], &["truncated-file", "cut short"]);
        let mut altered = whole.clone();
        altered[place] ^= 0x10;
        assert_refused(&game, altered, &[if place == 0 { "wrong-format" } else { "altered-file" }]);
    }
    assert_refused(&game, [&whole[..], b"more"].concat(), &["altered-file"]);
    assert_refused(&game, [b"moonlet recording 2", &whole[19..]].concat(), &["unknown-version", "version 2"]);
    assert_refused(&game, "[]", &["wrong-format"]);
    game.moonlet(&["make-test", "game.replay"]).exits(2).says(&["wrong-format"]);
    game.moonlet(&["run", "--headless", "--replay", "none.replay"])
        .exits(2)
        .says(&["missing-file", "none.replay"]);
}

#[test]
fn a_sealed_file_with_wrong_entries_is_refused_before_anything_runs() {
    let game = with_main("print('running')");
    for (lines, words) in [
        ("\"start\"\nnonsense", "entry 3"),
        ("{\"frame\": [0, []]}", "has not started"),
        ("\"start\"\n\"start\"", "begun already"),
        ("\"start\"\n\"stop\"\n{\"frame\": [0, []]}", "after the end"),
        ("{\"size\": [0, 99999]}", "from 1 to 16384"),
        ("\"start\"\n{\"frame\": [0, [{\"down\": {\"padstick\": 9}}]]}", "no device"),
        ("\"start\"\nxyz", "entry 3"),
    ] {
        assert_refused(&game, forged(lines), &["bad-recording", words]);
    }
}

#[test]
fn a_file_that_unpacks_without_end_is_refused() {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    // After a flush the stream is at a whole byte, so the part that follows can be repeated.
    let mut part = |bytes: &[u8]| {
        encoder.write_all(bytes).and_then(|()| encoder.flush()).unwrap();
        std::mem::take(encoder.get_mut())
    };
    let spaces = vec![b' '; 1 << 20];
    let body = [part(&spaces), part(&spaces).repeat(200)].concat();
    let seal = format!("moonlet recording 1 {} {:08x}\n", body.len(), crc32fast::hash(&body));
    assert_refused(&yard(), [seal.as_bytes(), &body].concat(), &["unpacks to more"]);
}

#[test]
fn a_line_in_a_recording_runs_in_the_sandbox_and_cannot_hang() {
    let lines = r#""start"
{"line": ["Test", "print(io, os, loadstring)"]}
{"line": ["Test", "while true do end"]}
{"line": ["nobody", "print(1)"]}
{"frame": [4294967295, [{"axis": [99, 1]}, {"down": {"mousebutton": 99}}]]}
{"census": [[18446744073709551615, 1], [5, 0]]}
{"stops": [[0, true], [0, false]]}"#;
    let game = with_main("function Main:OnUpdate(dt) print(dt) end").file("game.replay", forged(lines));
    replay(&game, &[]).prints(&["nil\tnil\tnil", "0.1"]);
}

#[test]
fn a_recording_that_cannot_be_written_is_an_error() {
    let game = yard();
    game.play_with(1, &["--record", "scripts"]).exits(2).says(&["unwritable-file", "scripts"]);
    record(&game, 1, &["--replay", "game.replay"]).exits(2).says(&["cannot be used with"]);
}

#[test]
fn a_game_that_cannot_start_leaves_an_older_recording_alone() {
    let game = recorded_yard();
    let older = fs::read(game.path("game.replay")).unwrap();
    for flags in [["--load", "missing"], ["--audio", "scripts"]] {
        record(&game, 1, &flags).exits(2).says(&[flags[1]]);
        assert_eq!(fs::read(game.path("game.replay")).unwrap(), older);
    }
    game.play_with(1, &["--record", "new.replay", "--load", "missing"]).exits(2);
    assert!(!game.path("new.replay").exists());
}

#[cfg(unix)]
#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let game = yard();
    let script = r#"trap '' XFSZ; ulimit -f 8; exec "$0" run --headless --frames 600 --record game.replay"#;
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, crate::support::MOONLET]).current_dir(game.path(""));
    crate::Outcome::of(&mut command)
        .exits(1)
        .reports(1)
        .says(&["unwritable-file", "the recording ends here"]);
    let replayed = replay(&game, &[]).exits(0).says(&["unfinished-recording"]);
    assert!((10..600).contains(&replayed.dump["frame"].as_u64().unwrap()));
}
