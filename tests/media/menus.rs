//! Screens worked by keyboard and pad, modal ones, and what an options screen needs.

use serde_json::json;

use crate::support::Game;
use crate::support::cues::{Cues, LANGUAGES, Language};
use crate::{cube, empty_game};

/// A modal column of the buttons "One" and "Two" and the slider "Three", which log when they are worked.
fn menu() -> Cues {
    let column = r#"#{type: "StackPanel", children: [
        #{type: "Button", name: "One", onClick: "Worked"},
        #{type: "Button", name: "Off", isEnabled: false},
        #{type: "Button", name: "Two", onClick: "Worked"},
        #{type: "Slider", name: "Three", step: 10, onChange: "Worked"},
    ]}"#;
    Cues::main()
        .on("Worked(control)", "this.Log(control.name)")
        .on("Closed(root)", r#"this.Log("closed")"#)
        .at(0, &format!("this.menu = gui.Show({column}, #{{modal: true, onClose: \"Closed\"}})"))
}

fn focus(name: &str) -> String {
    format!("gui.Find(\"{name}\").focused")
}

#[test]
fn the_keyboard_and_the_pad_work_a_menu_alike() {
    let devices =
        [["arrowdown", "arrowright", "enter", "escape"], ["pad/down", "pad/right", "pad/a", "pad/b"]];
    for [down, right, accept, cancel] in devices {
        let presses = (1..).zip([accept, down, accept, down, right, down, accept, cancel]);
        presses
            .fold(menu(), |cues, (frame, control)| cues.tap(frame, control))
            .see(5, r#"gui.Find("Three").value"#, 60)
            .see(8, "this.menu.valid | gui.modal == ()", "false true")
            .logs(&empty_game(), &["1 One", "3 Two", "5 Three", "7 One", "8 closed"]);
    }
}

#[test]
fn tab_goes_through_the_controls_and_shift_turns_it_round() {
    menu()
        .tap(1, "tab")
        .see(1, &focus("Two"), true)
        .input(2, json!({"down": "shift"}))
        .tap(3, "tab")
        .tap(4, "space")
        .logs(&empty_game(), &["4 One"]);
}

#[test]
fn a_held_stick_moves_once_and_then_repeats() {
    menu()
        .input(1, json!({"axis": ["pad/lefty", -1]}))
        .see(3, &focus("Two"), true)
        .see(20, &focus("Two"), true)
        .see(29, &focus("Three"), true)
        .input(30, json!({"axis": ["pad/lefty", 0]}))
        .see(60, &focus("Three"), true)
        .passes(&empty_game());
}

#[test]
fn a_hud_without_the_focus_leaves_the_keys_to_the_game() {
    Cues::main()
        .on("Jump()", r#"this.Log("jump")"#)
        .on("Worked(control)", "this.Log(control.name)")
        .at(0, r#"this.hud = gui.Show(#{type: "Button", name: "Go", onClick: "Worked"})"#)
        .at(0, r#"this.input.FindAction("Jump").OnPerformed("Jump")"#)
        .tap(1, "space")
        .at(2, "this.hud.focused = true")
        .tap(3, "space")
        .at(4, "this.hud.focused = false")
        .tap(5, "space")
        .logs(&empty_game(), &["1 jump", "3 Go", "5 jump"]);
}

#[test]
fn typing_goes_to_the_field_and_to_neither_the_game_nor_the_tools() {
    let cues = Cues::main()
        .on("Heard()", r#"this.Log("crouch")"#)
        .on("Sent(field)", "this.Log(field.text)")
        .at(0, r#"this.input.FindAction("Crouch").OnPerformed("Heard")"#)
        .at(0, r#"gui.Show(#{type: "InputText", name: "Name", onSubmit: "Sent"})"#)
        .click(1, [640, 360]);
    // An open console or inspector would take the keys that follow.
    let keys = [("`", "`"), ("i", "i"), ("c", "c"), ("space", " "), ("é", "é"), ("x", "x")];
    (2..)
        .zip(keys)
        .fold(cues, |cues, (frame, (key, text))| cues.tap(frame, key).input(frame, json!({"text": text})))
        .tap(8, "backspace")
        .tap(9, "home")
        .tap(10, "arrowright")
        .input(11, json!({"text": "n"}))
        .tap(12, "enter")
        .tap(13, "c")
        .logs(&empty_game(), &["12 `nic é", "13 crouch"]);
}

#[test]
fn each_modal_screen_holds_the_pause_and_the_maps_until_the_last_closes() {
    let body = [json!({"type": "COLLIDER"}), json!({"type": "RIGIDBODY"})];
    let state = r#"time.delta > 0 | this.input.FindAction("Move").ReadVector2().y"#;
    Cues::behavior()
        .input(1, json!({"down": "w"}))
        .see(1, state, "true 1")
        .at(2, "this.lower = gui.Show([], #{modal: true})")
        .at(3, "this.upper = gui.Show([], #{modal: true}); this.height = this.entity.position.y")
        .see(4, state, "false 0")
        .see(4, "gui.modal == this.upper | time.scale", "true 1")
        .at(5, "this.lower.Close()")
        .see(10, state, "false 0")
        .see(10, "this.entity.position.y - this.height", 0)
        .tap(11, "escape")
        .see(13, state, "true 1")
        .see(20, "this.entity.position.y < this.height - 0.1", true)
        .passes(&Game::new(json!([cube(&body)])));
}

#[test]
fn a_modal_screen_frees_a_captured_cursor_until_it_closes() {
    let aim = "input.pointerRay.direction.x > 0.1";
    Cues::main()
        .at(0, "level.activeCamera = level.SpawnCamera(); input.cursorCaptured = true")
        .input(1, json!({"pointer": [1000, 360]}))
        .see(1, aim, false)
        .at(2, "gui.Show([], #{modal: true}); gui.Show([], #{modal: true})")
        .tap(3, "escape")
        .see(3, aim, true)
        .tap(4, "escape")
        .see(4, aim, false)
        .passes(&empty_game());
}

#[test]
fn only_the_top_modal_screen_is_worked_and_its_options_say_what_it_holds() {
    let top = r#"gui.Show([], #{modal: true, closable: false})"#;
    menu()
        .at(1, &format!("this.top = {top}"))
        .tap(2, "enter")
        .click(3, [640, 280])
        .tap(4, "escape")
        .see(4, "this.top.valid", true)
        .at(5, "this.top.Close()")
        .tap(6, "enter")
        .click(7, [640, 280])
        .at(8, r#"this.menu.Close(); gui.Show([], #{modal: true, pause: false, maps: [input.FindMap("Player")]})"#)
        .input(9, json!({"down": "w"}))
        .see(10, r#"time.delta > 0 | this.input.FindAction("Move").ReadVector2().y"#, "true 1")
        .logs(&empty_game(), &["6 One", "7 One", "8 closed"]);
}

#[test]
fn the_press_that_opens_or_closes_a_menu_does_nothing_else() {
    Cues::main()
        .on("Open()", r#"this.Log("open"); gui.Show(#{type: "Button", onClick: "Leave"}, #{modal: true})"#)
        .on("Leave(button)", r#"this.Log("leave"); button.Close()"#)
        .on("Jump()", r#"this.Log("jump")"#)
        .at(0, r#"this.input.FindAction("Menu").OnPerformed("Open")"#)
        .at(0, r#"this.input.FindAction("Jump").OnPerformed("Jump")"#)
        .tap(1, "escape")
        .tap(2, "escape")
        .see(2, "gui.modal == ()", true)
        .tap(3, "escape")
        .input(4, json!({"down": "space"}))
        .input(6, json!({"up": "space"}))
        .tap(7, "space")
        .logs(&empty_game().with_action("Menu", "escape"), &["1 open", "3 open", "4 leave", "7 jump"]);
}

#[test]
fn a_key_that_is_let_go_under_a_menu_does_not_stick() {
    let forward = r#"this.input.FindAction("Move").ReadVector2().y"#;
    Cues::main()
        .input(1, json!({"down": "arrowup"}))
        .see(1, forward, 1)
        .at(2, r#"gui.Show(#{type: "Button"}, #{modal: true})"#)
        .input(3, json!({"up": "arrowup"}))
        .tap(4, "escape")
        .see(5, forward, 0)
        .passes(&empty_game());
}

#[test]
fn a_new_level_is_not_held_by_the_last_ones_modal_screen() {
    Cues::main()
        .at(1, r#"gui.Show([], #{modal: true}); level.Load("Next")"#)
        .see(3, "level.name | time.delta > 0 | gui.modal == ()", "Next true true")
        .passes(&empty_game().level("Next", json!([])));
}

#[test]
fn a_capture_takes_one_press_from_the_menu_and_the_game() {
    menu()
        .at(1, r#"input.Capture("Log")"#)
        .tap(2, "escape")
        .tap(3, "enter")
        .at(4, r#"input.Capture("Log")"#)
        .click(5, [640, 280])
        .at(
            6,
            r#"this.menu.Close(); input.Capture("Log"); this.input.FindAction("Jump").OnPerformed("Jump")"#,
        )
        .on("Jump()", r#"this.Log("jump")"#)
        .tap(7, "pad/a")
        .tap(8, "pad/a")
        .logs(&empty_game(), &["2 escape", "3 One", "5 mouse/left", "6 closed", "7 pad/a", "8 jump"]);
}

fn modded() -> Game {
    let settings = "[settings]\nlength = { default = 12.5, min = 2, max = 40, label = 'Rope length' }\n\
        style = { default = 'rope', options = ['rope', 'chain'] }";
    empty_game().with_mod("grapple", settings).with_mod("other", "")
}

#[test]
fn the_game_lists_and_sets_a_mods_settings() {
    let lua = "for _, it in settings:List('grapple') do
        print(`{it.name} {it.type} {it.default} {it.label} {it.max == 40} {it.options and it.options[2] or ''}`)
    end return {}";
    let rhai = r#"for it in settings.List("grapple") {
        print(`${it.name} ${it.type} ${it["default"]} ${it.label} ${it.max == 40} ${it.options?[1]}`);
    }"#;
    for (path, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let lines = ["length float 12.5 Rope length true ", "style enum rope style false chain"];
        modded().file(path, source).play(1).clean().prints(&lines);
    }
    let listener =
        Cues::file("mods/grapple/main").on("OnSettingChanged(name, value)", "this.Log(`${name} ${value}`)");
    Cues::main()
        .at(1, r#"settings.Set("style", "chain", "grapple")"#)
        .see(1, r#"settings.Get("style", "grapple") | settings.Get("length", "grapple")"#, "chain 12.5")
        .refuses(2, r#"settings.Set("style", "silk", "grapple")"#, "silk")
        .refuses(2, r#"settings.List("nobody")"#, "no mod \"nobody\"")
        .logs(&listener.add_to(modded(), Language::Rhai), &["1 style chain"]);
}

#[test]
fn a_mod_cannot_reach_anothers_settings() {
    Cues::file("mods/other/main")
        .refuses(0, r#"settings.Get("style", "grapple")"#, "only the game")
        .refuses(0, r#"settings.Set("style", "chain", "grapple")"#, "only the game")
        .refuses(0, r#"settings.List("grapple")"#, "only the game")
        .passes(&modded());
}

#[test]
fn a_mod_that_is_stopped_lets_go_of_the_game() {
    let stuck = Cues::file("mods/stuck/main")
        .at(0, r#"gui.Show(#{type: "Button", name: "Stuck"}, #{modal: true, closable: false})"#)
        .at(3, "this.OnUpdate(dt)");
    let cues = Cues::main().see(2, "time.delta > 0", false).see(
        6,
        "time.delta > 0 | gui.modal == () | gui.hovered",
        "true true false",
    );
    for language in LANGUAGES {
        for outcome in cues.plays(&stuck.add_to(empty_game().with_mod("stuck", ""), language)) {
            outcome.exits(1).says(&["stuck"]);
        }
    }
}
