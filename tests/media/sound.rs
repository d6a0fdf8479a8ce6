//! Sounds, as `--audio` renders them.

use std::fs;

use serde_json::{Value, json};

use crate::heard::{self, Heard, tone, tones};
use crate::support::cues::{Cues, Language};
use crate::support::{Game, Outcome, samples};
use crate::{camera, cube, empty_game};

const MP3: &[u8] = include_bytes!("fixtures/tone.mp3");
const OGG: &[u8] = include_bytes!("fixtures/tone.ogg");
const PLAY: &str = r#"this.hum = audio.Play("long.wav")"#;

/// With 600 Hz in `long.wav`, of two seconds, and in `short.wav`, of a quarter.
fn with_tones(game: Game) -> Game {
    game.file("long.wav", tone(600.0, 2.0)).file("short.wav", tone(600.0, 0.25))
}

/// A camera, and a cube with an AUDIO row that has these fields too.
fn speaker(mut row: Value) -> Game {
    (row["type"], row["file"]) = (json!("AUDIO"), json!("audio/hum.wav"));
    Game::new(json!([camera(), cube(&[row])])).file("levels/audio/hum.wav", tone(600.0, 0.5))
}

/// What is heard in each language, of a script that logs these lines.
#[track_caller]
fn listen(cues: Cues, game: &Game, lines: &[&str]) -> Vec<Heard> {
    let hear = |outcome: Outcome| {
        outcome.clean().prints(lines);
        Heard::of(game)
    };
    cues.flags(&["--audio", heard::FILE]).plays(game).map(hear).collect()
}

#[test]
fn the_volumes_of_a_sound_its_bus_and_the_master_multiply() {
    let cues = Cues::main()
        .at(5, r#"this.hum = audio.Play("long.wav", #{volume: 0.8, bus: "voice"})"#)
        .at(10, r#"audio.SetVolume("effects", 0); audio.SetVolume("voice", 0.5)"#)
        .at(15, r#"audio.SetVolume("master", 0.5)"#)
        .at(20, "this.hum.volume = 2")
        .see(20, r#"audio.GetVolume("voice") | audio.GetVolume("music") | this.hum.bus"#, "0.5 1 voice")
        .at(25, r#"audio.SetVolume("master", 0)"#)
        .until(30);
    for heard in listen(cues, &with_tones(empty_game()), &[]) {
        heard.has_level(0..5, 0.0).has_level(6..10, 0.8).has_level(11..15, 0.4).has_level(16..20, 0.2);
        heard.has_level(21..25, 0.5).has_level(26..30, 0.0);
        assert_eq!(heard.0.len(), 30 * 735);
    }
}

#[test]
fn a_misspelt_bus_gets_the_nearest_name() {
    for outcome in Cues::main().at(0, r#"audio.SetVolume("musik", 0.5)"#).plays(&empty_game()) {
        outcome.exits(0).reports(1).says(&["unknown-bus", "main.", "\"music\""]);
    }
}

/// As in the linear model of Web Audio, which Babylon uses: 1 − (distance − 1) ÷ (maxDistance − 1).
#[test]
fn a_sound_fades_evenly_with_distance_and_is_silent_beyond_its_reach() {
    let stops = [(0.5, 1.0), (3.0, 0.8), (6.0, 0.5), (10.0, 0.1), (11.5, 0.0), (1.0, 1.0)];
    let go = |cues: Cues, (index, (distance, _)): (u32, (f64, f64))| {
        cues.at(5 * index, &format!("this.entity.position = vec3(0, 0, {})", 5.0 - distance))
    };
    let cues = (0..).zip(stops).fold(Cues::behavior().until(30), go);
    for heard in listen(cues, &speaker(json!({"autoPlay": true, "loop": true, "maxDistance": 11})), &[]) {
        for (index, (_, level)) in stops.into_iter().enumerate() {
            heard.has_level(5 * index + 1..5 * index + 5, level);
        }
    }
}

#[test]
fn a_row_that_is_not_spatial_is_heard_everywhere_at_its_volume_and_rate() {
    let row =
        json!({"autoPlay": true, "spatial": false, "volume": 0.5, "playbackRate": 1.5, "maxDistance": 2});
    let cues = Cues::behavior().at(0, "this.entity.position = vec3(100, 0, 0)").until(25);
    for heard in listen(cues, &speaker(row), &[]) {
        heard.has_level(1..20, 0.5).has_pitch(1..19, 900.0).has_level(21..25, 0.0);
    }
}

#[test]
fn a_sound_comes_from_its_side_of_the_active_camera() {
    let cues = Cues::behavior()
        .at(0, "this.entity.position = vec3(3, 0, 5); this.entity.GetSound().Play()")
        .at(5, "this.entity.position = vec3(-3, 0, 5)")
        .at(10, "level.activeCamera.LookAt(vec3(0, 0, 10))")
        .at(15, "level.activeCamera.LookAt(this.entity.position)")
        .at(20, "level.activeCamera = level.SpawnCamera(#{position: vec3(0, 0, 5)})")
        .at(25, r#"this.entity.GetSound().Stop(); audio.Play("long.wav", #{position: vec3(3, 0, 5)})"#)
        .until(30);
    for heard in listen(cues, &with_tones(speaker(json!({"loop": true}))), &[]) {
        let side = |frame: usize| match heard.levels(frame + 1..frame + 5) {
            [left, right] if left.max(right) > 1.0 => "louder than its file",
            [left, right] if left > 0.5 && right < 0.05 => "left",
            [left, right] if right > 0.5 && left < 0.05 => "right",
            [left, right] if left > 0.5 && (left - right).abs() < 0.01 => "ahead",
            _ => "unclear",
        };
        assert_eq!([0, 5, 10, 15, 20, 25].map(side), ["right", "left", "right", "ahead", "left", "right"]);
    }
}

#[test]
fn pitch_multiplies_the_frequency_and_the_speed() {
    let cues = Cues::main()
        .at(0, r#"this.hum = audio.Play("long.wav", #{pitch: 2})"#)
        .at(15, "this.hum.pitch = 0.5")
        .see(45, "this.hum.time", 0.75);
    for heard in listen(cues, &with_tones(empty_game()), &[]) {
        heard.has_pitch(0..15, 1200.0).has_pitch(15..45, 300.0).has_level(1..45, 1.0);
    }
}

#[test]
fn fades_go_evenly_in_over_and_out() {
    let cues = Cues::main()
        .at(0, r#"this.hum = audio.Play("long.wav", #{fade: 0.5})"#)
        .at(35, "this.hum.FadeTo(0.5, 0.5)")
        .see(50, "this.hum.volume", 0.75)
        .at(70, "this.hum.Stop(0.5)")
        .see(99, "this.hum.playing", true)
        .see(100, "this.hum.playing", false)
        .until(105);
    for heard in listen(cues, &with_tones(empty_game()), &[]) {
        for (frame, level) in [(6, 0.2), (15, 0.5), (32, 1.0), (50, 0.75), (67, 0.5), (85, 0.25), (102, 0.0)]
        {
            heard.has_level(frame..frame + 1, level);
        }
        heard.is_unbroken(0..99, 600.0);
    }
}

#[test]
fn a_loop_has_no_gap_at_any_sample_rate() {
    for rate in [44_100, 48_000, 22_050] {
        // Its 84 cycles end in the middle of a frame.
        let game = empty_game().file("loop.wav", tones(rate, &[(600.0, 0.14)]));
        let cues = Cues::main().at(0, r#"audio.Play("loop.wav", #{"loop": true})"#).until(60);
        for heard in listen(cues, &game, &[]) {
            heard.has_level(1..60, 1.0).has_pitch(0..60, 600.0).is_unbroken(1..60, 600.0);
        }
    }
}

#[test]
fn a_sound_seeks_pauses_and_goes_on() {
    let game = empty_game().file("long.wav", tones(44_100, &[(300.0, 0.5), (600.0, 0.5), (1200.0, 0.5)]));
    let cues = Cues::main()
        .at(0, PLAY)
        .see(0, "this.hum.duration", 1.5)
        .at(10, "this.hum.time = 0.75")
        .at(19, "this.hum.Pause()")
        .see(30, "this.hum.playing | this.hum.time", "false 0.9")
        .at(40, "this.hum.Play()")
        .until(60);
    for heard in listen(cues, &game, &[]) {
        heard.has_pitch(0..10, 300.0).has_pitch(10..19, 600.0).has_level(20..40, 0.0);
        heard.has_pitch(40..46, 600.0).has_pitch(46..60, 1200.0);
    }
}

#[test]
fn a_modal_screen_holds_the_sounds_of_the_world_and_not_the_music() {
    let cues = Cues::behavior()
        .at(0, "this.entity.position = vec3(0, 0, 4)")
        .at(6, "this.menu = gui.Show([], #{modal: true})")
        .at(12, r#"this.music = audio.Play("long.wav", #{bus: "music", volume: 0.3})"#)
        .see(17, "this.entity.GetSound().time", 0.1)
        .at(18, "this.music.Stop(); this.menu.Close()")
        .until(24);
    for heard in listen(cues, &with_tones(speaker(json!({"autoPlay": true}))), &[]) {
        heard.has_level(1..6, 1.0).has_level(7..12, 0.0).has_level(13..18, 0.3).has_level(19..24, 1.0);
    }
}

#[test]
fn an_end_is_told_in_its_frame_whether_or_not_anything_listens() {
    let cues = || {
        Cues::behavior()
            .on("Done()", r#"this.Log("done")"#)
            .on("OnSoundEnd(sound)", "this.Log(`end ${sound.duration}`)")
            .at(0, r#"audio.Play("short.wav", #{onDone: "Done"})"#)
            .at(2, r#"audio.Play("short.wav", #{pitch: 0.5}).OnDone("Done")"#)
            .at(3, r#"this.cut = audio.Play("short.wav", #{onDone: "Done"})"#)
            .at(5, r#"this.cut.Stop(); this.entity.GetSound("hum").Play()"#)
            .until(40)
    };
    let (game, lines) = (with_tones(speaker(json!({}))), ["15 done", "32 done", "35 end 0.5"]);
    cues().logs(&game, &lines);
    for heard in listen(cues(), &game, &lines) {
        assert!(heard.levels(34..35)[0] > 0.5);
        heard.has_level(36..40, 0.0);
    }
}

#[test]
fn on_done_waits_for_a_sound_that_is_played_later() {
    Cues::behavior()
        .on("Done()", r#"this.Log("done")"#)
        .at(1, r#"this.entity.GetSound().OnDone("Done")"#)
        .at(5, "this.entity.GetSound().Play()")
        .until(40)
        .logs(&speaker(json!({})), &["35 done"]);
}

#[test]
fn a_wait_lasts_until_the_end_or_a_stop() {
    Cues::main()
        .lua_only()
        .at(0, r#"audio.Play("short.wav").Wait(); this.Log("end")"#)
        .at(0, r#"this.hum = audio.Play("long.wav"); this.hum.Wait(); this.Log("stopped")"#)
        .at(20, "this.hum.Stop()")
        .until(25)
        .logs(&with_tones(empty_game()), &["15 end", "21 stopped"]);
}

#[test]
fn a_sound_that_is_started_by_the_last_ones_end_follows_it_without_a_gap() {
    let cues = Cues::main()
        .on("Next()", r#"audio.Play("short.wav", #{onDone: "Next"})"#)
        .at(0, "this.Next()")
        .until(45);
    for heard in listen(cues, &with_tones(empty_game()), &[]) {
        heard.has_level(0..45, 1.0).is_unbroken(0..45, 600.0);
    }
}

#[test]
fn absurd_numbers_leave_the_other_sounds_alone() {
    let cues = Cues::main()
        .at(0, r#"audio.Play("long.wav", #{volume: 0.5})"#)
        .at(
            0,
            r#"audio.Play("long.wav", #{position: vec3(1e30, 0, 0)}); audio.Play("long.wav", #{pitch: 0})"#,
        )
        .at(1, r#"this.wild = audio.Play("short.wav", #{volume: 1e9, pitch: 1e9})"#)
        .at(1, r#"audio.Play("short.wav", #{pitch: 16, position: vec3(0, 0, 0), maxDistance: 0})"#)
        .at(2, "this.wild.time = 1e9")
        .refuses(2, r#"audio.Play("long.wav", #{volume: -1})"#, "volume")
        .until(10);
    for heard in listen(cues, &with_tones(empty_game()), &[]) {
        heard.has_level(4..10, 0.5);
    }
}

#[test]
fn only_a_sound_that_persists_outlives_its_level_and_it_plays_once() {
    let cues = Cues::main()
        .at(0, r#"this.music = audio.Play("long.wav", #{persist: true, volume: 0.4})"#)
        .at(5, r#"audio.Play("long.wav", #{volume: 0.5})"#)
        .at(10, r#"level.Load("Next")"#)
        .see(30, "level.name | this.music.time", "Next 0.5");
    for heard in listen(cues, &with_tones(empty_game()).level("Next", json!([])), &[]) {
        heard.has_level(1..5, 0.4).has_level(6..10, 0.9).has_level(11..30, 0.4);
    }
}

#[test]
fn a_one_shot_outlasts_its_entity_and_a_row_does_not() {
    let cues = Cues::main()
        .at(0, r#"this.cube = level.ByName("Cube"); this.cube.position = vec3(0, 0, 4)"#)
        .at(5, r#"audio.Play("long.wav", #{entity: this.cube, volume: 0.3})"#)
        .at(10, "this.cube.Destroy()")
        .until(15);
    let game = with_tones(speaker(json!({"autoPlay": true}))).file("scripts/A.lua", "return {}");
    for heard in listen(cues, &game, &[]) {
        heard.has_level(6..10, 1.3).has_level(11..15, 0.3);
    }
}

#[test]
fn a_mod_that_is_stopped_falls_silent() {
    let noisy = Cues::file("mods/noisy/main")
        .at(0, r#"audio.Play("long.wav", #{"loop": true, volume: 0.5})"#)
        .at(5, r#"audio.Play("long.wav", #{persist: true, volume: 0.25})"#)
        .at(10, &[r#"level.SpawnEmpty().AddComponent("SCRIPT", #{script: "Deep"})"#; 3].join("; "))
        .flags(&["--audio", heard::FILE])
        .until(20);
    let deep = Cues::file("mods/noisy/scripts/Deep").on("OnUpdate(dt)", "this.OnUpdate(dt)");
    let game = deep.add_to(with_tones(empty_game()).with_mod("noisy", ""), Language::Lua);
    for outcome in noisy.plays(&game) {
        outcome.says(&["the whole mod is stopped"]);
        Heard::of(&game).has_level(6..10, 0.75).has_level(13..20, 0.0);
    }
}

#[test]
fn wav_ogg_and_mp3_sound_alike() {
    for (file, bytes) in [("tone.wav", &tone(600.0, 0.5)[..]), ("tone.ogg", OGG), ("tone.mp3", MP3)] {
        let cues = Cues::main()
            .at(0, &format!("this.hum = audio.Play(\"{file}\")"))
            .see(0, "this.hum.duration", 0.5)
            .until(35);
        for heard in listen(cues, &empty_game().file(file, bytes), &[]) {
            heard.has_level(1..29, 1.0).has_pitch(1..29, 600.0).has_level(31..35, 0.0);
        }
    }
}

#[test]
fn a_compressed_loop_keeps_its_phase_from_lap_to_lap() {
    for (file, bytes) in [("tone.ogg", OGG), ("tone.mp3", MP3)] {
        let cues = Cues::main().at(0, &format!("audio.Play(\"{file}\", #{{\"loop\": true}})")).until(90);
        for heard in listen(cues, &empty_game().file(file, bytes), &[]) {
            let lap = 30 * 735;
            let drift = (735..lap).map(|at| (heard.0[at][0] - heard.0[at + 2 * lap][0]).abs());
            assert!(drift.fold(0.0, f64::max) < 0.01, "a lap of {file} is not half a second long");
            heard.has_level(29..31, 1.0);
        }
    }
}

#[test]
fn the_platformers_sounds_last_as_long_as_their_files_say() {
    let Some(samples) = samples() else { return };
    for name in ["coin", "jump", "land", "walking"] {
        let bytes = fs::read(samples.join(format!("platformer/sounds/{name}.ogg"))).unwrap();
        // The last page of an Ogg file counts its samples, and the first has their rate.
        let last_page = bytes.windows(4).rposition(|it| it == b"OggS").unwrap();
        let number = |at: usize| f64::from(u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()));
        let seconds = number(last_page + 6) / number(40);
        let end = (seconds * 60.0).ceil() as usize;
        let cues = Cues::main().see(0, r#"audio.Play("it.ogg").duration"#, seconds).until(end as u32 + 3);
        for heard in listen(cues, &empty_game().file("it.ogg", &bytes), &[]) {
            assert!(heard.levels(0..end)[0] > 0.005, "{name} is silent");
            heard.has_level(end + 1..end + 3, 0.0);
        }
    }
}

#[test]
fn a_file_that_cannot_be_played_is_named_and_its_sound_ends_at_once() {
    let wav = tone(600.0, 0.5);
    let files: [(&str, &[u8]); 7] = [
        ("empty.wav", b""),
        ("words.mp3", b"<html>Not found</html>"),
        ("header.wav", &wav[..44]),
        ("cut.wav", &wav[..20]),
        ("cut.ogg", &OGG[..1000]),
        ("cut.mp3", &MP3[..100]),
        ("silent.wav", &tone(600.0, 0.0)),
    ];
    for (name, bytes) in files {
        let row = json!({"type": "AUDIO", "file": format!("audio/{name}"), "autoPlay": true});
        let path = format!("levels/audio/{name}");
        let game = Game::new(json!([{"name": "Radio", "components": [row]}])).file(&path, bytes);
        game.moonlet(&["check"]).reports(1).says(&["bad-sound", &path]);
        let cues = Cues::main()
            .on("Done()", r#"this.Log("done")"#)
            .at(0, &format!("audio.Play(\"{path}\", #{{onDone: \"Done\"}})"))
            .flags(&["--audio", heard::FILE])
            .until(3);
        for outcome in cues.plays(&game) {
            outcome.exits(0).reports(1).says(&["warning[bad-sound]", &path]).prints(&["1 done"]);
        }
    }
}

#[test]
fn a_file_that_is_cut_in_its_samples_is_named_and_plays_what_it_has() {
    let wav = tone(600.0, 0.5);
    for (file, bytes) in [("half.wav", &wav[..wav.len() / 2]), ("half.mp3", &MP3[..MP3.len() / 2])] {
        let game = empty_game().file(file, bytes);
        let cues = Cues::main().at(0, &format!("audio.Play(\"{file}\")")).flags(&["--audio", heard::FILE]);
        for outcome in cues.until(25).plays(&game) {
            Heard::of(&game).has_level(1..6, 1.0).has_level(20..25, 0.0);
            outcome.exits(0).reports(1).says(&["warning[bad-sound]", file]);
        }
    }
}

#[test]
fn a_missing_file_gets_the_nearest_name() {
    for outcome in Cues::main().at(0, r#"audio.Play("lung.wav")"#).plays(&with_tones(empty_game())) {
        outcome.reports(1).says(&["missing-file", "lung.wav", "long.wav"]);
    }
}

#[test]
fn a_hail_of_shots_is_no_error_but_loops_have_a_cap() {
    let game = with_tones(empty_game());
    let shots = [PLAY; 20].join("; ");
    Cues::main().on("OnUpdate(dt)", &shots).until(60).passes(&game);
    let loops = [r#"audio.Play("long.wav", #{"loop": true})"#; 20].join("; ");
    for outcome in
        Cues::file("mods/loud/main").on("OnUpdate(dt)", &loops).until(20).plays(&game.with_mod("loud", ""))
    {
        outcome.says(&["256 sounds"]);
    }
}
