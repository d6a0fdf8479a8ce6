//! The errors, the console, the inspector and the meter.
//!
//! Text is checked by comparing pictures: the same words give the same pixels.

use std::fs;

use serde_json::{Value, json};

use crate::picture::{Picture, WHITE};
use crate::scene::{Scene, unlit};
use crate::support::xvfb::xvfb_run;
use crate::support::{MOONLET, Outcome};

/// It is 80 characters by 30.
const SIZE: [u32; 2] = [640, 480];
const ROW_HEIGHT: u32 = 16;

/// Six frames, with these `--input` rows in the first.
fn play(scene: &Scene, rows: &[Value], status: i32) -> Picture {
    let mut rows = rows.to_vec();
    for row in rows.iter_mut().filter(|row| row["frame"].is_null()) {
        row["frame"] = json!(1);
    }
    scene.write();
    fs::write(scene.folder().join("input.json"), json!(rows).to_string()).unwrap();
    let mut command = xvfb_run(scene.folder());
    command.env("WINIT_X11_SCALE_FACTOR", "1").args([
        MOONLET,
        "run",
        "--frames",
        "6",
        "--input",
        "input.json",
    ]);
    command.args(["--size", &format!("{}x{}", SIZE[0], SIZE[1]), "--screenshot", "shot.png"]);
    Outcome::of(&mut command).exits(status);
    let picture = scene.screenshot();
    assert!(picture.0.pixels().all(|pixel| pixel[3] == 255));
    picture
}

fn tap(key: &str) -> Value {
    json!({"down": key, "up": key})
}

fn covered(picture: &Picture) -> Option<[u32; 4]> {
    picture.bounds_of(|color| color != [0; 3])
}

fn is_red([red, green, _]: [u8; 3]) -> bool {
    red > 150 && green < 120
}

#[test]
fn an_error_stays_on_screen_until_it_is_dismissed() {
    let scene = Scene::new();
    scene.script("function Main:OnStart() error('boom') end");
    let picture = play(&scene, &[], 1);
    let [left, top, right, bottom] = covered(&picture).unwrap();
    assert_eq!([left, right, bottom], [0, SIZE[0] - 1, SIZE[1] - 1]);
    assert!(top >= SIZE[1] / 2 && picture.bounds_of(is_red).is_some());
    assert_eq!(covered(&play(&scene, &[tap("f2")], 1)), None);
}

#[test]
fn a_level_without_debug_shows_nothing() {
    let mut scene = Scene::new();
    scene.manifest["debug"] = json!(false);
    scene.script("function Main:OnStart() error('boom') end");
    assert_eq!(covered(&play(&scene, &[tap("i"), tap("f3"), tap("`")], 1)), None);
}

#[test]
fn the_console_shows_prints_as_they_are() {
    let scene = Scene::new();
    let markup = "[color=red][b][size=40]x[/size][/b][/color][br]........................";
    scene.script(&format!("function Main:OnStart() print('{markup}') end"));
    let picture = play(&scene, &[tap("`")], 0);
    assert_eq!(covered(&picture), Some([0, 0, SIZE[0] - 1, 10 * ROW_HEIGHT - 1]));
    assert_eq!(picture.bounds_of(is_red), None);
    // After a margin of one, each character takes a cell of 8 pixels.
    let [.., right, _] = picture.bounds_of(|[red, ..]| red > 100).unwrap();
    assert_eq!(right / 8, markup.len() as u32);
}

#[test]
fn a_real_keyboard_types_in_the_console() {
    let scene = Scene::new();
    scene.script("function Main:OnUpdate() print(if input:IsDown('p') then 'heard' else '') end");
    scene.play_live(
        "windowfocus --sync sleep 0.3 key --window 0 grave p r i n t apostrophe H i apostrophe Return \
         keydown --window 0 p",
    );
    let printed = fs::read_to_string(scene.folder().join("frames.txt")).unwrap();
    assert_eq!(printed.trim(), "Hi");
}

/// Two parents, of which the second has a child with a script.
fn family(counter: &str) -> Scene {
    let mut scene = Scene::without_camera();
    scene.node("First", [0.0; 3]);
    scene.node("Second", [0.0; 3])["children"] = json!([2]);
    scene.gltf["nodes"].as_array_mut().unwrap().push(json!({"name": "Child"}));
    scene.row("Child")["components"] = json!([{"type": "SCRIPT", "script": "Count"}]);
    fs::create_dir(scene.folder().join("scripts")).unwrap();
    let script = format!("local S = {{}} function S:OnUpdate() self.count = {counter} end return S");
    fs::write(scene.folder().join("scripts/Count.lua"), script).unwrap();
    scene
}

#[test]
fn the_inspector_reaches_an_entity_by_keys_search_or_mouse_and_shows_live_variables() {
    let by_keys = ["i", "arrowdown", "arrowright", "arrowdown"].map(tap);
    let live = family("time.frame");
    let picture = play(&live, &by_keys, 0);
    assert_eq!(covered(&picture), Some([SIZE[0] / 2, 0, SIZE[0] - 1, SIZE[1] - 1]));
    assert!(picture == play(&family("6"), &by_keys, 0));
    assert!(picture != play(&family("5"), &by_keys, 0));

    assert!(picture == play(&live, &[tap("i"), tap("/"), json!({"text": "chi"}), tap("escape")], 0));
    let click = |row: u32| json!({"frame": 3, "pointer": [400, row * ROW_HEIGHT + 8], "down": "mouse/left", "up": "mouse/left"});
    assert!(picture == play(&live, &[tap("i"), click(2), click(2), click(3)], 0));
}

#[test]
fn the_meter_has_a_row_for_each_script_that_runs_and_leaves_the_game_in_sight() {
    let mut scene = Scene::new();
    scene.square("Square", [0.0, -2.0, 0.0], 1.0, unlit(WHITE));
    let height = |picture: &Picture| (0..SIZE[1]).take_while(|&y| picture.0[(0, y)][2] > 0).count() as u32;
    let idle = play(&scene, &[tap("f3")], 0);
    idle.expect([0.0, -2.0], WHITE);
    assert!(height(&idle) > 0);
    // Only a script's row is near white.
    let has_script_row = |picture: &Picture| {
        picture.bounds_of(|[red, ..]| red > 170).is_some_and(|[_, top, ..]| top < height(picture))
    };
    assert!(!has_script_row(&idle));
    scene.script("function Main:OnUpdate() end");
    assert!(has_script_row(&play(&scene, &[tap("f3")], 0)));
}
