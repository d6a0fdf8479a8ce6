//! The window itself, and the lack of one.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::picture::{BLACK, WHITE, to_srgb};
use crate::scene::{Scene, unlit};
use crate::support::xvfb::xvfb_run;
use crate::support::{MOONLET, Outcome, repository};

const PRINT_FRAMES: &str = "function Main:OnUpdate() print(time.frame) end";

#[test]
fn an_empty_level_is_its_clear_colour_at_any_size_and_leaves_no_trace() {
    let mut scene = Scene::without_camera();
    let color = [0.002, 0.2, 0.9];
    scene.manifest["scene"]["clearColor"] = json!([color[0], color[1], color[2], 0.5]);
    let [red, green, blue] = color.map(to_srgb);
    // The first is larger than the screen.
    for (width, height) in [(801, 603), (1, 1)] {
        scene.run(1, &format!("{width}x{height}")).clean().prints(&[]);
        let picture = scene.screenshot().0;
        assert_eq!(picture.dimensions(), (width, height));
        assert!(picture.pixels().all(|pixel| pixel.0 == [red, green, blue, 255]), "{:?}", picture[(0, 0)]);
    }
    let mut files: Vec<_> =
        fs::read_dir(scene.folder()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["Level.bin", "Level.gltf", "Level.scene.json", "moonlet.toml", "shot.png"]);
}

#[test]
fn a_resized_window_keeps_its_height_of_view() {
    let mut scene = Scene::new();
    scene.square("Square", [0.0; 3], 2.0, unlit(WHITE));
    scene.script(PRINT_FRAMES);
    let picture = scene.play_live("windowsize --sync 400 180");
    assert_eq!(picture.0.dimensions(), (400, 180));
    picture.expect_bounds([170, 60, 229, 119]);
}

#[test]
fn a_window_that_is_destroyed_ends_the_game_cleanly() {
    let mut scene = Scene::new();
    scene.square("Square", [0.0; 3], 2.0, unlit(WHITE));
    scene.script(PRINT_FRAMES);
    scene.play_live("windowclose").expect([0.0, 0.0], WHITE);
}

#[test]
fn real_keys_and_clicks_reach_scripts() {
    let scene = Scene::new();
    scene.script(
        r#"local pressed, moved = {}, false
        function Main:OnStart()
            input.cursorCaptured = true
            self.input:FindAction("Move"):OnStarted(function(move) table.insert(pressed, `{move:ReadVector2()}`) end)
        end
        function Main:OnUpdate()
            print(time.frame)
            moved = moved or input.mouseMotion.x > 0
        end
        function Main:OnDestroy()
            local held = { input:IsDown("1"), input:IsDown("!"), input:IsDown("shift"), input:IsDown("mouse/right") }
            print(table.concat(pressed, " "), moved, table.unpack(held))
        end"#,
    );
    // A window number of 0 has xdotool act as a real keyboard and mouse would.
    scene.play_live(
        "windowfocus --sync sleep 0.3 key --window 0 w Left keydown --window 0 1 Shift_L keyup --window 0 1 \
         keydown --window 0 Shift_L mousemove_relative 9 0 mousedown 3",
    );
    let printed = fs::read_to_string(scene.folder().join("frames.txt")).unwrap();
    assert_eq!(printed.lines().last(), Some("vec2(0, 1) vec2(-1, 0)\ttrue\tfalse\tfalse\ttrue\ttrue"));
}

#[test]
fn the_mouse_orbits_pans_and_zooms() {
    let mut scene = Scene::without_camera();
    scene.square("Square", [0.0; 3], 2.0, unlit(WHITE));
    scene.script(PRINT_FRAMES);
    let drag = |button, pixels| {
        format!("mousemove 20 60 mousedown {button} mousemove_relative {pixels} 0 mouseup {button}")
    };

    // A drag of 94 pixels in a window 120 high is half a turn, and the square has no back.
    let behind = scene.play_live(&drag(1, 94));
    behind.expect([0.0, 0.0], BLACK);

    let moved = scene.play_live(&format!("mousemove 20 60 click --repeat 10 --delay 1 5 {}", drag(3, 40)));
    let [left, top, right, bottom] = moved.drawn_bounds().unwrap();
    assert!(left.midpoint(right).abs_diff(80 + 40) <= 2, "from {left} to {right}");
    assert!(bottom - top < 30, "from {top} to {bottom}");
}

#[test]
fn a_window_changes_nothing_in_the_world() {
    let folder = tempfile::tempdir().unwrap();
    let hello = repository().join("examples/hello");
    let [windowed, headless] = [&["--size", "160x90"][..], &["--headless"]].map(|flags| {
        let mut command = xvfb_run(folder.path());
        command.args([MOONLET, "run", "--frames", "300", "--dump", "dump.json"]).args(flags).arg(&hello);
        (
            Outcome::of(&mut command).exits(0).stdout,
            fs::read_to_string(folder.path().join("dump.json")).unwrap(),
        )
    });
    assert!(windowed == headless);
}

#[test]
fn with_no_display_or_no_opengl_the_player_says_what_it_needs() {
    let scene = Scene::new();
    scene.write();
    scene.script("function Main:OnStart() print('started') end");
    let mut no_display = Command::new(MOONLET);
    no_display.current_dir(scene.folder());
    no_display.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    let mut no_opengl = xvfb_run(scene.folder());
    no_opengl.args(["-s", "-screen 0 640x480x24 -extension GLX", MOONLET]);
    no_opengl.env("__EGL_VENDOR_LIBRARY_FILENAMES", scene.folder().join("none.json"));

    for (mut command, need) in [(no_display, "needs a display"), (no_opengl, "needs OpenGL 3.3")] {
        let outcome = Outcome::of(command.args(["run", "--frames", "1"]));
        outcome.exits(2).says(&[need, "--headless", "xvfb-run"]).prints(&[]);
    }
}

#[test]
fn a_held_mouse_moves_as_far_as_it_is_moved() {
    let scene = Scene::new();
    scene.script(
        "function Main:OnUpdate() input.cursorCaptured = true self.moved = (self.moved or 0) + input.mouseMotion.x\n\
         if input:IsDown('a') then self.frames = (self.frames or 0) + 1 if self.frames == 5 then print('held') self.moved = 0 end end\n\
         if input:IsDown('q') then print(`moved {self.moved}`) level:Quit() end end function Main:OnStart() print('started') end",
    );
    let steps = "xdotool search --sync --onlyvisible --name . windowfocus --sync keydown a; await held\n\
                 xdotool mousemove_relative 7 0 mousemove_relative 7 0 keydown q";
    scene.play_while(steps).0.exits(0);
    assert!(std::fs::read_to_string(scene.folder().join("said.txt")).unwrap().ends_with("moved 14\n"));
}
