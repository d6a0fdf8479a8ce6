//! Clips, clicks and sounds give a game the same events with a window as without.

use std::fs;

use hound::{SampleFormat, WavSpec, WavWriter};
use serde_json::json;

use crate::scene::Scene;
use crate::support::xvfb::xvfb_run;
use crate::support::{MOONLET, Outcome};

const GAME: &str = "
    local function say(what) print(what, time.frame) end
    function Main:OnStart()
        level:ByName('Lift').animation:Play('Rise', { onDone = function() say('clip') end })
        gui:Show({ type = 'Button', text = 'Go', onClick = function()
            say('click')
            audio:Play('beep.wav', { onDone = function()
                say('sound')
                audio:Play('beep.wav')
                level:Spawn(level:ByName('Lift'), { position = vec3(math.random(), 0, 0) })
            end })
        end })
    end";

#[test]
fn a_game_is_the_same_with_a_window_which_says_once_that_it_has_no_audio_device() {
    let mut scene = Scene::new();
    scene.node("Lift", [0.0; 3]);
    scene.row("Lift");
    scene.clip("Rise", 1, 0.26, [[0.0; 3], [0.0, 2.0, 0.0]]);
    let button = json!({"type": "GUI3D_BUTTON", "events": [{"target": "Plate", "message": "plate"}]});
    scene.node("Plate", [2.0, 2.0, 0.0]);
    scene.row("Plate")["components"] = json!([button, {"type": "SCRIPT", "script": "Plate"}]);
    scene.file(
        "scripts/Plate.lua",
        "return { OnMessage = function(_, message) print(message, time.frame) end }",
    );
    scene.script(GAME);
    let click = |frame: u32, place| {
        [
            json!({"frame": frame, "pointer": place}),
            json!({"frame": frame + 1, "down": "mouse/left"}),
            json!({"frame": frame + 2, "up": "mouse/left"}),
        ]
    };
    scene.file("input.json", json!([click(1, [80, 60]), click(5, [120, 20])].concat()).to_string());
    let format =
        WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut beep = WavWriter::create(scene.folder().join("beep.wav"), format).unwrap();
    (0..4080_i16).for_each(|at| beep.write_sample(at % 20 * 500).unwrap());
    beep.finalize().unwrap();
    // With no configuration, ALSA knows of no device.
    scene.file("alsa.conf", "");
    scene.write();

    let [(windowed, first), (headless, second)] = [&[][..], &["--headless"]].map(|flags| {
        let mut command = xvfb_run(scene.folder());
        command.env("ALSA_CONFIG_PATH", scene.folder().join("alsa.conf"));
        command.args([
            MOONLET,
            "run",
            "--frames",
            "90",
            "--size",
            "160x120",
            "--input",
            "input.json",
            "--dump",
            "dump.json",
        ]);
        (Outcome::of(command.args(flags)), fs::read_to_string(scene.folder().join("dump.json")).unwrap())
    });
    // The clip lasts 15.6 frames, and the sound 30.6 from the click.
    let events = ["click\t3", "plate\t7", "clip\t16", "sound\t34"];
    headless.clean().prints(&events);
    assert_eq!(windowed.stderr.lines().count(), 1, "{}", windowed.stderr);
    windowed.exits(0).says(&["warning[no-audio]"]).prints(&events);
    assert_eq!(first, second);
}
