//! Screens from files and from scripts, and the pointer on them.

use std::fs;

use serde_json::{Value, json};

use crate::support::cues::{Cues, LANGUAGES};
use crate::support::model::floats;
use crate::support::{Game, read_json, repository, samples};
use crate::{camera, cube, empty_game};

/// A GUI Editor file of 1280 × 720 with these controls.
pub fn layout(controls: Value) -> String {
    json!({"width": 1280, "height": 720, "root": {"className": "Container", "name": "root", "children": controls}})
        .to_string()
}

/// A button of such a file, of 200 × 100 and this far from the middle.
pub fn button(name: &str, left: i32) -> Value {
    let left = format!("{left}px");
    json!({"className": "Button", "name": name, "width": "200px", "height": "100px", "left": left})
}

/// The cube shows `levels/gui/hud.json`.
pub fn showing(file: impl AsRef<[u8]>) -> Game {
    Game::new(json!([cube(&[json!({"type": "GUI", "file": "gui/hud.json"})])]))
        .file("levels/gui/hud.json", file)
}

/// Asserts that the controls of the cube's GUI are within a pixel of these rectangles.
fn assert_rectangles(game: &Game, size: &str, rectangles: &Value) {
    let rectangles = rectangles.as_object().unwrap();
    let log = |cues: Cues, name| {
        let parts = "${it.position.x} ${it.position.y} ${it.size.x} ${it.size.y}";
        cues.at(1, &format!("let it = this.entity.GetGui().Find(\"{name}\"); print(`{parts}`)"))
    };
    for outcome in rectangles.keys().fold(Cues::behavior(), log).flags(&["--size", size]).plays(game) {
        let lines = outcome.clean().stdout;
        assert_eq!(lines.lines().count(), rectangles.len());
        for (line, (name, expected)) in lines.lines().zip(rectangles) {
            let pairs = line.split(' ').zip(expected.as_array().unwrap());
            let mut gaps =
                pairs.map(|(found, expected)| found.parse::<f64>().unwrap() - expected.as_f64().unwrap());
            assert!(gaps.all(|gap| gap.abs() <= 1.0), "at {size}, {name} is {line}, not {expected}");
        }
    }
}

#[test]
fn a_script_finds_controls_where_babylon_has_them() {
    let folder = repository().join("runtime/gui/tests/babylon");
    for case in read_json(&folder.join("rectangles.json")).as_array().unwrap() {
        let mut file = read_json(&folder.join(case["file"].as_str().unwrap()));
        file["idealWidth"] = case["idealWidth"].clone();
        let size = format!("{}x{}", case["size"][0], case["size"][1]);
        assert_rectangles(&showing(file.to_string()), &size, &case["rectangles"]);
    }
}

#[test]
fn the_level_kits_gui_is_laid_out_and_its_button_works() {
    let Some(samples) = samples() else { return };
    let game = showing(fs::read(samples.join("levelkit/gui/guiTexture.json")).unwrap());
    // Each is centred, and then moved by its `left` and `top`.
    let rectangles = json!({
        "Button": [322.5, 407.4, 249.5, 124.6], "Rectangle": [330.6, 197.3, 524.6, 551],
    });
    assert_rectangles(&game, "1024x1024", &rectangles);
    Cues::behavior()
        .on("Clicked(button)", r#"this.Log(button.Find("Button_button").text)"#)
        .at(0, r#"gui.Find("Button").On("click", "Clicked")"#)
        .click(2, [447, 440])
        .flags(&["--size", "1024x1024"])
        .logs(&game, &["2 Click Me"]);
}

#[test]
fn a_script_builds_changes_and_removes_a_hud_that_scales_with_the_window() {
    let bar = r#"#{type: "Rectangle", name: "Bar", width: 200, height: 20, left: -10, top: 10,
        horizontalAlignment: "right", verticalAlignment: "top"}"#;
    Cues::main()
        .at(0, &format!("this.hud = gui.Show({bar}); this.bar = this.hud.Find(\"Bar\")"))
        .at(0, r#"this.fill = this.bar.Add(#{type: "Container", width: "50%", horizontalAlignment: "left"})"#)
        .see(0, "this.bar.position | this.bar.size", "vec2(2140, 20) vec2(400, 40)")
        .at(1, r#"this.bar.Set(#{thickness: 0, padding: 0}); this.fill.width = "25%""#)
        .see(1, "this.fill.size | this.fill.parent.name | this.fill.type", "vec2(100, 40) Bar Container")
        .at(2, "this.bar.Remove()")
        .see(2, r#"this.fill.valid | gui.Find("Bar") == () | this.hud.valid"#, "false true true")
        .refuses(3, "this.fill.width = 5", "this control was removed")
        .at(4, "this.hud.Close()")
        .see(4, "this.hud.valid", false)
        .flags(&["--size", "2560x1440"])
        .passes(&empty_game());
}

#[test]
fn a_mistake_in_a_description_is_an_error_with_the_nearest_name() {
    Cues::main()
        .refuses(0, r#"gui.Show(#{type: "Buton"})"#, "\"Button\"")
        .refuses(0, r#"gui.Show(#{type: "Button", name: "Half", txet: "Go"})"#, "\"text\"")
        .refuses(0, r#"gui.Show(#{type: "Button", name: "Half", onClik: "Log"})"#, "\"click\"")
        .refuses(0, r#"gui.Show(#{type: "Button", name: "Half", onClick: "Lgo"})"#, "Lgo")
        .refuses(0, r#"gui.Show(#{type: "Button", width: "wide"})"#, "width")
        .refuses(0, "gui.Show(7)", "must be a table or a file's name")
        .see(1, r#"gui.Find("Half") == ()"#, true)
        .passes(&empty_game());
}

#[test]
fn the_pointers_events_reach_the_entity_in_order() {
    let pointer = |x| json!({"pointer": [x, 360]});
    Cues::behavior()
        .on("OnGuiEvent(event, control)", "this.Log(`${event} ${control.name}`)")
        .input(1, pointer(640))
        .input(2, json!({"down": "mouse/left"}))
        .input(3, json!({"up": "mouse/left"}))
        .input(4, json!({"down": "mouse/left"}))
        .input(5, pointer(100))
        .input(6, json!({"up": "mouse/left"}))
        .logs(
            &showing(layout(json!([button("Go", 0)]))),
            &[
                "1 enter Go",
                "2 press Go",
                "3 release Go",
                "3 click Go",
                "4 press Go",
                "5 leave Go",
                "5 enter root",
                "6 release Go",
            ],
        );
}

#[test]
fn the_players_changes_are_told_and_a_scripts_are_not() {
    let controls = r#"[
        #{type: "Slider", name: "Slider", width: 400, top: -100, step: 25, onChange: "Changed"},
        #{type: "Checkbox", name: "Box", onChange: "Changed"},
    ]"#;
    Cues::main()
        .on("Changed(control)", "this.Log(control.name)")
        .at(
            0,
            &format!(
                "gui.Show({controls}); this.slider = gui.Find(\"Slider\"); this.box = gui.Find(\"Box\")"
            ),
        )
        .click(1, [740, 260])
        .click(2, [640, 360])
        .see(2, "this.slider.value | this.box.isChecked", "75 true")
        .at(3, "this.slider.value = 0; this.box.isChecked = false")
        .logs(&empty_game(), &["1 Slider", "2 Box"]);
}

#[test]
fn a_function_listens_until_its_timer_is_cancelled() {
    let lua = "local S = {} function S:OnStart()
        self.listener = gui:Find('Go'):On('click', function(button) print(button.name) self.listener:Cancel() end)
    end return S";
    let rhai = r#"fn OnStart() {
        this.listener = gui.Find("Go").On("click", |button| { print(button.name); this.listener.Cancel(); });
    }"#;
    let clicks = [1, 2].map(
        |frame| json!({"frame": frame, "pointer": [640, 360], "down": "mouse/left", "up": "mouse/left"}),
    );
    for (path, source) in [("scripts/A.lua", lua), ("scripts/A.rhai", rhai)] {
        let game = showing(layout(json!([button("Go", 0)]))).file(path, source);
        let game = game.file("input.json", json!(clicks).to_string());
        game.play_with(3, &["--input", "input.json"]).clean().prints(&["Go"]);
    }
}

#[test]
fn a_click_on_a_control_does_not_reach_the_game_and_one_beside_it_does() {
    let game = empty_game().with_action("Fire", "mouse/left");
    Cues::main()
        .on("Fire()", r#"this.Log("fire")"#)
        .on("Clicked(button)", r#"this.Log("click")"#)
        .at(0, r#"this.input.FindAction("Fire").OnPerformed("Fire")"#)
        .at(0, r#"gui.Show(#{type: "Button", name: "Go", onClick: "Clicked"})"#)
        .at(0, r#"gui.Show(#{type: "TextBlock", text: "Score", top: 200})"#)
        .click(1, [640, 360])
        .see(1, "gui.hovered", true)
        .click(2, [100, 100])
        .see(2, "gui.hovered", false)
        .click(3, [640, 560])
        .at(4, r#"gui.Find("Go").Set(#{isEnabled: false})"#)
        .click(5, [640, 360])
        .at(6, r#"gui.Find("Go").Set(#{isEnabled: true, isVisible: false})"#)
        .click(7, [640, 360])
        .logs(&game, &["1 click", "2 fire", "3 fire", "7 fire"]);
}

#[test]
fn a_screen_is_laid_out_again_only_when_it_changes() {
    let again = "gui.layoutCount - this.count";
    Cues::main()
        .at(0, r#"gui.Show([#{type: "Button", text: "Go"}, #{type: "TextBlock", name: "Score", text: "1"}])"#)
        .at(1, r#"this.count = gui.layoutCount; this.score = gui.Find("Score")"#)
        .at(2, r#"this.score.text = "1"; this.score.color = "red"; this.score.alpha = 0.5"#)
        .click(3, [600, 360])
        .see(30, again, 0)
        .at(31, r#"this.score.text = "10"; this.score.text = "100"; this.score.left = 5"#)
        .see(60, again, 1)
        .passes(&empty_game());
}

#[test]
fn text_that_looks_like_markup_stays_text() {
    let markup = "[b]<b>x</b>[/b][color=red]&amp;";
    let show = |name: &str, text: &str| {
        format!(
            r#"gui.Show(#{{type: "TextBlock", name: "{name}", text: "{text}", fontFamily: "monospace"}})"#
        )
    };
    Cues::main()
        .at(0, &show("Chat", markup))
        .at(0, &show("Plain", &"x".repeat(markup.len())))
        .see(1, r#"gui.Find("Chat").text"#, markup)
        .see(
            1,
            r#"gui.Find("Chat").size - gui.Find("Plain").size | gui.Find("Chat").size.x > 400"#,
            "vec2(0, 0) true",
        )
        .passes(&empty_game());
}

#[test]
fn an_unknown_control_is_named_with_its_file_and_the_rest_works() {
    let game = showing(layout(
        json!([{"className": "ColorPicker", "name": "Paint", "children": [button("Go", 0)]}]),
    ));
    let cues = Cues::behavior()
        .on("Clicked(button)", "this.Log(button.name)")
        .at(0, r#"gui.Find("Go").On("click", "Clicked")"#)
        .click(1, [640, 360]);
    let words = ["warning[", "levels/gui/hud.json", "ColorPicker"];
    for outcome in cues.plays(&game) {
        outcome.exits(0).reports(1).says(&words).prints(&["1 Go"]);
    }
    game.file("scripts/A.lua", "return {}").moonlet(&["check"]).reports(1).says(&words);
}

#[test]
fn a_screen_goes_with_its_entity_or_its_behavior() {
    Cues::main()
        .on("Clicked(button)", "this.Log(button.name)")
        .at(0, r#"this.cube = level.ByName("Cube")"#)
        .at(0, r#"this.button = gui.Find("Go"); this.button.On("click", "Clicked")"#)
        .at(1, r#"this.own = gui.Find("Own"); this.cube.visible = false"#)
        .click(2, [640, 360])
        .at(3, "this.cube.visible = true")
        .click(4, [640, 360])
        .at(5, "this.cube.Destroy()")
        .see(6, "this.button.valid | this.own.valid", "false false")
        .logs(
            &showing(layout(json!([button("Go", 0)]))).file(
                "scripts/A.lua",
                "return {OnStart = function() gui:Show({type = 'TextBlock', name = 'Own'}) end}",
            ),
            &["4 Go"],
        );
}

#[test]
fn a_gui_on_a_mesh_is_clicked_through_the_camera() {
    let row = json!({"type": "GUI", "file": "gui/hud.json", "mode": "MESH", "width": 1280, "height": 720});
    let mut screen = cube(&[row]);
    // Its face is in the plane Z = 0, and covers 8 × 4.5 m, or 576 × 324 pixels of the window.
    (screen["scale"], screen["translation"]) = (json!([8, 4.5, 1]), json!([0, 0, -0.5]));
    let mut upper = button("Upper", 400);
    upper["top"] = json!("-200px");
    let game = Game::new(json!([camera(), screen]))
        .file("levels/gui/hud.json", layout(json!([button("Left", -400), upper])))
        .edit_model(|model| {
            let uvs = (0..8u8).flat_map(|corner| [corner & 1, 1 - (corner >> 1 & 1)].map(f32::from));
            model["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] =
                floats(model, "VEC2", &Vec::from_iter(uvs)).into();
        });
    Cues::behavior()
        .on("Clicked(button)", "this.Log(button.name)")
        .at(0, r#"gui.Find("Left").On("click", "Clicked"); gui.Find("Upper").On("click", "Clicked")"#)
        .click(1, [460, 360])
        .click(2, [820, 270])
        .click(3, [820, 450])
        .click(4, [240, 360])
        .at(5, "level.activeCamera.Translate(vec3(-2.5, 0, 0))")
        .click(6, [640, 360])
        .logs(&game, &["1 Left", "2 Upper", "6 Left"]);
}

#[test]
fn screens_controls_and_texts_have_caps() {
    let long = "x".repeat(16_385);
    let cases = [
        ("gui.Show([])".to_owned(), 40, "32 screens"),
        ([r#"this.hud.Add(#{type: "Line"})"#; 100].join("; "), 50, "4096"),
        (r#"this.hud = this.hud.Add(#{type: "Container"})"#.to_owned(), 40, "32"),
        (format!("this.hud.Add(#{{type: \"TextBlock\", text: \"{long}\"}})"), 1, "16384"),
    ];
    for (code, frames, words) in cases {
        let cues = Cues::file("mods/greedy/main").at(0, "this.hud = gui.Show([])").on("OnUpdate(dt)", &code);
        for outcome in cues.until(frames).plays(&empty_game().with_mod("greedy", "")) {
            outcome.exits(1).reports(1).says(&["greedy", words]);
        }
    }
}

#[test]
fn a_script_test_points_clicks_and_types() {
    let cues = Cues::file("tests/menu.test").on(
        "TestTheMenu()",
        r#"gui.Show([#{type: "InputText", name: "Name", top: -100}]);
            gui.Show([#{type: "Checkbox", name: "Box", left: 300}]);
            test.Point(vec2(940, 360)); test.Step(1); test.True(gui.hovered);
            test.Point(vec2(5, 5)); test.Step(1); test.Equal(gui.hovered, false);
            test.Click(gui.Find("Box")); test.True(gui.Find("Box").isChecked);
            test.Click(gui.Find("Name")); test.Type("Ada"); test.Step(1);
            test.Equal(gui.Find("Name").text, "Ada")"#,
    );
    let game = LANGUAGES.into_iter().fold(empty_game(), |game, language| cues.add_to(game, language));
    game.moonlet(&["test"]).exits(0).says(&["2 passed"]);
}
