//! Input maps, played through `--input`.

use serde_json::{Value, json};

use crate::support::{Game, Outcome, assert_near};
use crate::{Twin, every_mix, one_cube, twin};

/// Plays `events` against a level with these input maps, or with `null` against the built-in one.
fn play(maps: Value, events: Value, frames: u32, script: Twin) -> Vec<Outcome> {
    let run = |game: Game| {
        let game = game.edit_manifest(|manifest| {
            manifest["scene"] = json!({"inputActions": {"maps": maps.as_array().unwrap_or(&vec![])}})
        });
        game.file("input.json", events.to_string()).play_with(frames, &["--input", "input.json"])
    };
    every_mix(&one_cube(), &[script]).into_iter().map(run).collect()
}

#[track_caller]
fn expect(maps: Value, events: Value, frames: u32, script: Twin, lines: &[&str]) {
    for outcome in play(maps, events, frames, script) {
        outcome.clean().prints(lines);
    }
}

fn key(name: &str) -> Value {
    json!({"device": "KEYBOARD", "control": name})
}

#[test]
fn an_edge_lasts_one_frame_and_a_tap_has_both() {
    let script = twin(
        "A",
        r#"function S:OnUpdate()
            local jump = self.input:FindAction("Jump")
            if jump:WasPressedThisFrame() then print(`{time.frame} down`) end
            if jump:IsPressed() then print(`{time.frame} held`) end
            if jump:WasReleasedThisFrame() then print(`{time.frame} up`) end
        end"#,
        r#"fn OnUpdate(dt) {
            let jump = this.input.FindAction("Jump");
            if jump.WasPressedThisFrame() { print(`${time.frame} down`); }
            if jump.IsPressed() { print(`${time.frame} held`); }
            if jump.WasReleasedThisFrame() { print(`${time.frame} up`); }
        }"#,
    );
    let events = json!([
        {"frame": 2, "down": " "}, {"frame": 4, "up": "space"}, {"frame": 6, "down": "pad/a", "up": "pad/a"},
        {"frame": 8, "down": "space"}, {"frame": 9, "focus": false},
    ]);
    let lines = ["2 down", "2 held", "3 held", "4 up", "6 down", "6 up", "8 down", "8 held", "9 up"];
    expect(Value::Null, events, 12, script, &lines);
}

#[test]
fn a_fixed_step_sees_each_press_once_at_any_rate_and_none_from_a_pause() {
    for (scale, lines) in [("0.25", &["4"][..]), ("3.0", &["2"]), ("0.0", &[])] {
        let lua = format!(
            "function S:OnStart() time.scale = {scale} self.jump = self.input:FindAction('Jump') end
            function S:OnUpdate() if time.frame == 5 then time.scale = 1 end end
            function S:OnFixedUpdate() if self.jump:WasPressedThisFrame() then print(time.frame) end end"
        );
        let rhai = format!(
            "fn OnStart() {{ time.scale = {scale}; this.jump = this.input.FindAction(\"Jump\"); }}
            fn OnUpdate(dt) {{ if time.frame == 5 {{ time.scale = 1; }} }}
            fn OnFixedUpdate(dt) {{ if this.jump.WasPressedThisFrame() {{ print(time.frame); }} }}"
        );
        expect(
            Value::Null,
            json!([{"frame": 2, "down": "space", "up": "space"}]),
            12,
            twin("A", &lua, &rhai),
            lines,
        );
    }
}

#[test]
fn the_furthest_binding_wins_and_a_diagonal_is_no_faster() {
    let script = twin(
        "A",
        r#"S.seen = {} function S:OnUpdate() table.insert(self.seen, self.input:FindAction("Move"):ReadVector2()) end"#,
        r#"let seen = []; fn OnUpdate(dt) { this.seen.push(this.input.FindAction("Move").ReadVector2()); }"#,
    );
    let events = json!([
        {"frame": 1, "pad": true, "axis": ["pad/leftx", 0.1]}, {"frame": 2, "axis": ["pad/lefty", -0.5]},
        {"frame": 3, "down": "W"}, {"frame": 4, "down": "d"}, {"frame": 5, "up": "w"}, {"frame": 5, "down": "a"},
        {"frame": 6, "pad": false},
    ]);
    let side = std::f64::consts::FRAC_1_SQRT_2;
    for outcome in play(Value::Null, events, 6, script) {
        let outcome = outcome.clean();
        let expected = [[0.0, 0.0], [0.0, -0.5], [0.0, 1.0], [side, side], [0.0, -0.5], [0.0, 0.0]];
        for (frame, vector) in expected.iter().enumerate() {
            assert_near(&outcome.entity("Cube")["scripts"][0]["vars"]["seen"][frame], vector, 1e-6);
        }
    }
}

#[test]
fn each_type_of_action_calls_its_listeners_as_the_format_says() {
    let half = json!({"device": "GAMEPAD", "control": "axis", "index": 0, "axisHalf": "NEGATIVE"});
    let action = |kind: &str| json!({"name": kind, "type": kind, "controlType": "AXIS", "bindings": [half]});
    let maps =
        json!([{"name": "Only", "actions": [action("BUTTON"), action("VALUE"), action("PASSTHROUGH")]}]);
    let script = twin(
        "A",
        r#"function S:OnStart()
            for _, name in { "BUTTON", "VALUE", "PASSTHROUGH" } do
                local action = self.input:FindAction(name)
                action:OnStarted(function(action) print(`{time.frame} {action.name} started`) end)
                action:OnPerformed("Performed")
                action:OnCanceled(function() print(`{time.frame} {name} canceled`) end)
            end
        end
        function S:Performed(action) print(`{time.frame} {action.name} performed`) end"#,
        r#"fn OnStart() {
            for name in ["BUTTON", "VALUE", "PASSTHROUGH"] {
                let action = this.input.FindAction(name);
                action.OnStarted(|action| print(`${time.frame} ${action.name} started`));
                action.OnPerformed("Performed");
                action.OnCanceled(|action| print(`${time.frame} ${action.name} canceled`));
            }
        }
        fn Performed(action) { print(`${time.frame} ${action.name} performed`); }"#,
    );
    let events = [(1, -0.3), (2, -0.8), (4, 0.9)]
        .map(|(frame, value)| json!({"frame": frame, "axis": ["pad/leftx", value]}));
    let lines = [
        "1 VALUE started",
        "1 VALUE performed",
        "1 PASSTHROUGH performed",
        "2 BUTTON started",
        "2 BUTTON performed",
        "2 VALUE performed",
        "2 PASSTHROUGH performed",
        "4 BUTTON canceled",
        "4 VALUE canceled",
        "4 PASSTHROUGH performed",
    ];
    expect(maps, json!(events), 5, script, &lines);
}

#[test]
fn a_script_names_its_map_and_can_switch_it_off() {
    let steer = json!({"composite": "1DAXIS", "parts": {"positive": key("e"), "negative": {"control": "comma", "scale": 0.5}}});
    let maps = json!([{"name": "Player"}, {"name": "Car", "actions": [{"name": "Steer", "type": "VALUE", "controlType": "AXIS", "bindings": [steer]}]}]);
    let script = twin(
        "A",
        r#"---@inputMap("Car")
        function S:OnUpdate()
            print(self.input:FindAction("Steer"):ReadValue() == -0.5)
            if time.frame == 1 then input:FindMap("Car"):Disable() else self.input:Enable() end
        end"#,
        r#"// @inputMap("Car")
        fn OnUpdate(dt) {
            print(this.input.FindAction("Steer").ReadValue() == -0.5);
            if time.frame == 1 { input.FindMap("Car").Disable(); } else { this.input.Enable(); }
        }"#,
    );
    expect(maps, json!([{"frame": 0, "down": ","}]), 3, script, &["true", "false", "true"]);
}

#[test]
fn the_mouse_adds_up_within_a_frame_and_then_rests() {
    let look = json!({"name": "Look", "type": "VALUE", "controlType": "VECTOR2", "bindings": [{"device": "MOUSE", "control": "motion", "scale": 0.5}]});
    let script = twin(
        "A",
        r#"function S:OnUpdate()
            print(`{self.input:FindAction("Look"):ReadVector2()} {input.pointer} {input.wheel > 0} {input:IsDown("mouse/right")}`)
        end"#,
        r#"fn OnUpdate(dt) {
            print(`${this.input.FindAction("Look").ReadVector2()} ${input.pointer} ${input.wheel > 0} ${input.IsDown("mouse/right")}`);
        }"#,
    );
    let events = json!([{"frame": 1, "motion": [4, 2], "pointer": [7, 9], "wheel": 1}, {"frame": 1, "motion": [2, 0], "down": "mouse/right"}]);
    let lines = ["vec2(3, 1) vec2(7, 9) true true", "vec2(0, 0) vec2(7, 9) false true"];
    expect(json!([{"name": "Player", "actions": [look]}]), events, 2, script, &lines);
}

#[test]
fn a_rebinding_outlives_the_level() {
    let script = twin(
        "A",
        r#"function S:OnUpdate()
            local jump = self.input:FindAction("Jump")
            if time.frame == 1 then jump.bindings = { input.lastPressed } level:Restart() end
            if jump:WasPressedThisFrame() then print(`{time.frame} {jump.bindings[1]}`) end
        end"#,
        r#"fn OnUpdate(dt) {
            let jump = this.input.FindAction("Jump");
            if time.frame == 1 { jump.bindings = [input.lastPressed]; level.Restart(); }
            if jump.WasPressedThisFrame() { print(`${time.frame} ${jump.bindings[0]}`); }
        }"#,
    );
    let events = json!([{"frame": 1, "down": "é", "up": "é"}, {"frame": 3, "down": "space"}, {"frame": 4, "down": "é"}]);
    expect(Value::Null, events, 5, script, &["4 é"]);
}

#[test]
fn unknown_names_say_what_was_meant() {
    let maps = json!([{"name": "Player", "actions": [{"name": "Jump", "bindings": [key("spcae"), {"device": "GAMEPAD", "control": "stick", "index": 2}]}]}]);
    let script = twin(
        "A",
        "function S:OnStart() self.input:FindAction('jump') end",
        "fn OnStart() { this.input.FindAction(\"jump\"); }",
    );
    for outcome in play(maps, json!([]), 0, script) {
        let parts = [
            "maps[0].actions[0].bindings[0]",
            "did you mean \"space\"?",
            "no stick 2",
            ":1: the input map",
            "did you mean \"Jump\"?",
        ];
        outcome.exits(1).reports(3).says(&parts);
    }
    let events = "[\n{\"frame\": 1, \"down\": \"arowup\"},\n{\"frame\": 2, \"press\": \"w\"},\n{\"frame\": 3, \"up\": \"mouse/wheel\"}]";
    let outcome = Game::new(json!([])).file("input.json", events).play_with(1, &["--input", "input.json"]);
    outcome.exits(2).reports(3).says(&[
        "input.json:2:",
        "\"arrowup\"?",
        "input.json:3: unknown field `press`",
        "input.json:4:",
    ]);
}
