//! Files that are saved while the game runs.

use std::fs;

use serde_json::{Value, json};

use crate::gui::{button, layout, showing};
use crate::heard::{self, tone};
use crate::support::cues::{Cues, LANGUAGES, Language};
use crate::support::live::Live;
use crate::support::model::{MODEL, add_clip, hold};
use crate::support::{Game, read_json};
use crate::{animator, cube, empty_game, particles};

const CUBE: &str = "level:ByName('Cube')";
const HUD: &str = "levels/gui/hud.json";

fn start(game: Game) -> Live {
    Live::start(Cues::behavior().add_to(game, Language::Lua))
}

fn edit(live: &Live, path: &str, edit: impl FnOnce(&mut Value)) {
    let mut file = read_json(&live.game.path(path));
    edit(&mut file);
    live.save(path, file.to_string());
}

#[test]
fn a_playing_clip_takes_its_new_keys_and_keeps_its_time() {
    let mut live = start(Game::new(json!([cube(&[])])).clip("Pose", &[hold("Cube", [1.0, 0.0, 0.0])]));
    live.enter(&format!("{CUBE}.animation:Play('Pose', {{from = 0.25, speed = 0}})"));
    live.reaches(&format!("{CUBE}.position.x"), "1");
    edit(&live, MODEL, |model| {
        model["animations"] = json!([]);
        add_clip(model, "New", &[hold("Cube", [9.0, 0.0, 0.0])]);
        add_clip(model, "Pose", &[hold("Cube", [2.0, 0.0, 0.0])]);
    });
    live.reaches(&format!("{CUBE}.position.x, {CUBE}.animation.time, #{CUBE}.animation.clips"), "2 0.25 2");
    assert_eq!(live.errors(), "");
}

#[test]
fn an_edited_animator_goes_on_from_its_state_and_parameters() {
    let armed = |to| json!({"from": "a", "to": to, "conditions": [{"param": "armed", "boolValue": true}]});
    let mut live = start(animator::game(animator::machine(json!([armed("b")]))));
    let state =
        format!("{CUBE}.animation.currentState, {CUBE}.animation.clip, {CUBE}.animation:GetInt('lives')");
    live.enter(&format!("{CUBE}.animation:SetBool('armed', true) {CUBE}.animation:SetInt('lives', 1)"));
    live.reaches(&state, "b Up 1");
    edit(&live, "levels/Main.scene.json", |manifest| {
        let row = &mut manifest["entities"][0]["components"][0];
        (row["transitions"], row["states"][1]["clip"]) = (json!([armed("c")]), json!("East"));
    });
    live.reaches(&state, "b East 1");
    assert_eq!(live.errors(), "");
}

#[test]
fn a_playing_sound_takes_its_new_file_and_outlasts_a_broken_one() {
    let row = json!({"type": "AUDIO", "file": "hum.wav", "autoPlay": true, "loop": true});
    let game =
        Game::new(json!([{"name": "Cube", "components": [row]}])).file("levels/hum.wav", tone(600.0, 0.5));
    let mut live = Live::start_with(game, &["--audio", heard::FILE]);
    let state = format!("{CUBE}:GetSound().duration, {CUBE}:GetSound().playing");
    live.save("levels/hum.wav", tone(1200.0, 0.25));
    live.reaches(&state, "0.25 true");
    assert_eq!(live.errors(), "");
    live.save("levels/hum.wav", &tone(300.0, 1.0)[..30]);
    live.says("bad-sound");
    live.reaches(&state, "0.25 true");

    live.play(12);
    live.enter("level:Quit()");
    let path = live.game.path(heard::FILE);
    live.wait("finished file", |_| hound::WavReader::open(&path).ok().filter(|file| file.len() > 0));
    let heard = heard::Heard::of(&live.game);
    let frames = heard.0.len() / 735;
    heard.has_pitch(0..2, 600.0).has_pitch(frames - 6..frames, 1200.0);
}

#[test]
fn handles_listeners_and_written_values_outlive_a_gui_files_edits() {
    for language in LANGUAGES {
        let cues = Cues::behavior()
            .on("Clicked(button)", "this.clicks += 1")
            .on("OnUpdate(dt)", "this.x = this.button.position.x; this.alpha = this.button.alpha")
            .at(0, r#"this.clicks = 0; this.button = gui.Find("Go"); this.button.On("click", "Clicked")"#)
            .at(0, r#"this.button.alpha = 0.5; this.button.Add(#{type: "TextBlock", name: "Added"})"#);
        // The player keeps clicking where the button is to be.
        let click =
            |at| json!({"frame": 5 * at, "pointer": [940, 360], "down": "mouse/left", "up": "mouse/left"});
        let game = cues
            .add_to(showing(layout(json!([button("Go", 0), button("Old", -300)]))), language)
            .file("input.json", Value::from_iter((1..1000).map(click)).to_string());
        let mut live = Live::start_with(game, &["--input", "input.json"]);
        let own = format!("{CUBE}.behaviors[1]");
        let state =
            format!("{own}.x, {own}.alpha, {own}.clicks > 0, gui:Find('Added').parent.name, gui:Find('Old')");
        assert_eq!(live.ask(&format!("{own}.x, {own}.clicks")), "540 0");

        let edited = layout(json!([button("New", -300), button("Go", 300)]));
        live.save(HUD, &edited);
        live.reaches(&state, "840 0.5 true Go nil");
        assert_eq!(live.errors(), "");
        live.save(HUD, &edited[..edited.len() / 2]);
        live.says(HUD);
        assert_eq!(live.ask(&state), "840 0.5 true Go nil");
        live.save(HUD, layout(json!([button("Go", 310)])));
        live.reaches(&state, "850 0.5 true Go nil");
    }
}

#[test]
fn an_emitter_takes_its_new_file_and_outlasts_a_half_written_one() {
    let mut live = start(particles::from_file(particles::classic(60).to_string()));
    let state = format!("math.round({CUBE}:GetParticles().rate), {CUBE}:GetParticles().emitting");
    live.save(particles::FILE, particles::classic(90).to_string());
    live.reaches(&state, "90 true");
    assert_eq!(live.errors(), "");
    live.save(particles::FILE, r#"{"capacity": 1"#);
    live.says(particles::FILE);
    assert_eq!(live.ask(&state), "90 true");

    live.enter(&format!("{CUBE}:GetParticles():Stop()"));
    live.reaches(&state, "90 false");
    live.save(particles::FILE, particles::classic(30).to_string());
    live.reaches(&state, "30 false");
}

#[test]
fn a_saved_locale_file_is_a_change_of_language_unless_it_is_broken() {
    let cues = Cues::main().at(0, r#"print(tr("yes"))"#).on("OnLanguageChanged()", r#"print(tr("yes"))"#);
    for language in LANGUAGES {
        let mut live = Live::start(cues.add_to(empty_game().file("locale/en.toml", "yes = 'Yes'"), language));
        live.save("locale/en.toml", "yes = 'Aye'");
        live.prints(&["Yes", "Aye"]);
        live.save("locale/en.toml", "yes = 'Ye");
        live.says("locale/en.toml:1");
        assert_eq!(live.ask("tr('yes')"), "Aye");
        live.save("locale/en.toml", "yes = 'Yea'");
        live.prints(&["Yes", "Aye", "Yea"]);
    }
}

#[test]
fn a_mod_that_is_removed_takes_its_screens_sounds_and_texts_along() {
    let cues = Cues::file("mods/radio/main")
        .at(0, r#"gui.Show(#{type: "Button", name: "Dial"}, #{modal: true})"#)
        .at(0, r#"events.Emit("playing", audio.Play("song.wav", #{"loop": true, persist: true}))"#);
    let listener =
        "return {OnStart = function() events:On('playing', function(it) game.state.song = it end) end}";
    for language in LANGUAGES {
        let game = empty_game()
            .file("main.lua", listener)
            .with_mod("radio", "")
            .file("mods/radio/song.wav", tone(600.0, 0.5))
            .file("mods/radio/locale/en.toml", "tune = 'Tune'");
        let mut live = Live::start(cues.add_to(game, language));
        let state =
            "gui:Find('Dial') ~= nil, game.state.song.playing, time.delta == 0, tr('tune', {}, 'none')";
        live.reaches(state, "true true true Tune");
        fs::rename(live.game.path("mods/radio"), live.game.path(".removed")).unwrap();
        live.reaches(state, "false false false none");
        assert_eq!(live.errors(), "");
    }
}
