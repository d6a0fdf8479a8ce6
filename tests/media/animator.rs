//! The ANIMATOR's state machine.

use serde_json::{Value, json};

use crate::cube;
use crate::support::Game;
use crate::support::cues::Cues;
use crate::support::model::{hold, slide};

const STATE: &str = "this.rig.currentState";

/// The states `a`, `b` and `c`, a parameter of each type, and these transitions.
pub fn machine(transitions: Value) -> Value {
    json!({
        "type": "ANIMATOR",
        "parameters": [
            {"name": "pace", "type": "float", "default": 0.5}, {"name": "lives", "type": "int", "default": 3},
            {"name": "armed", "type": "bool"}, {"name": "hit", "type": "trigger"},
        ],
        "states": [
            {"id": "a", "clip": "East"}, {"id": "b", "clip": "Up"},
            {"id": "c", "clip": "Slide", "loop": false, "speed": 3},
        ],
        "transitions": transitions,
    })
}

pub fn game(machine: Value) -> Game {
    Game::new(json!([cube(&[machine])]))
        .clip("East", &[hold("Cube", [6.0, 0.0, 0.0])])
        .clip("Up", &[hold("Cube", [0.0, 6.0, 0.0])])
        .clip("Slide", &[slide("Cube", [0.0, 0.0, 6.0])])
}

fn when(from: &str, to: &str, conditions: &[Value]) -> Value {
    json!({"from": from, "to": to, "conditions": conditions})
}

fn rig() -> Cues {
    Cues::behavior().at(0, "this.rig = this.entity.animation")
}

#[test]
fn each_operator_compares_floats_and_ints() {
    // The state after a value below, at and above the condition's.
    let operators =
        [("GT", "aab"), ("GTE", "abb"), ("LT", "baa"), ("LTE", "bba"), ("EQ", "aba"), ("NEQ", "bab")];
    let parameters = [
        ("pace", "value", "SetFloat", [json!(0.05), json!(0.1), json!(0.15)]),
        ("lives", "intValue", "SetInt", [json!(1), json!(2), json!(3)]),
    ];
    for (operator, states) in operators {
        for (name, key, setter, values) in &parameters {
            let condition = json!({"param": name, "op": operator, *key: values[1]});
            let game = game(machine(json!([when("a", "b", &[condition]), when("b", "a", &[])])));
            let probe = |cues: Cues, ((frame, value), state)| {
                let set = format!("this.rig.{setter}(\"{name}\", {value})");
                cues.at(frame, &set).see(frame, STATE, state)
            };
            // Each value stands for two frames. The second leads back from `b` to `a`.
            [1, 3, 5].into_iter().zip(values).zip(states.chars()).fold(rig(), probe).passes(&game);
        }
    }
}

#[test]
fn all_conditions_must_hold_and_the_first_such_transition_is_taken() {
    let armed = |value| json!({"param": "armed", "op": "EQ", "boolValue": value});
    let game = game(machine(json!([
        when("a", "c", &[armed(true), json!({"param": "pace", "op": "GT", "value": 1})]),
        when("a", "b", &[armed(true)]),
        when("b", "a", &[armed(false)]),
    ])));
    rig()
        .at(2, r#"this.rig.SetBool("armed", true)"#)
        .at(4, r#"this.rig.SetBool("armed", false); this.rig.SetFloat("pace", 2)"#)
        .at(6, r#"this.rig.SetBool("armed", true)"#)
        .see(1, "this.rig.currentState | this.rig.clip", "a East")
        .see(2, "this.rig.currentState | this.rig.clip", "b Up")
        .see(5, STATE, "a")
        .see(6, STATE, "c")
        .passes(&game);
}

#[test]
fn a_trigger_and_a_message_count_for_one_frame() {
    let (hit, knock) = ([json!({"param": "hit"})], [json!({"kind": "message", "message": "knock"})]);
    let game = game(machine(json!([when("a", "b", &hit), when("b", "c", &knock), when("c", "a", &hit)])));
    rig()
        .at(1, r#"this.entity.SendMessage("knock")"#)
        .at(2, r#"this.rig.SetTrigger("hit")"#)
        .see(2, r#"this.rig.currentState | this.rig.GetBool("hit")"#, "b false")
        .at(3, r#"this.rig.SetTrigger("hit"); this.entity.SendMessage("ring")"#)
        .see(4, STATE, "b")
        .at(5, r#"this.entity.SendMessage("knock")"#)
        .see(5, STATE, "c")
        .see(8, STATE, "c")
        .passes(&game);
}

#[test]
fn time_and_the_end_of_a_clip_lead_on() {
    let finished = [json!({"kind": "clipFinished"})];
    let game = game(machine(json!([
        when("a", "c", &[json!({"kind": "afterSeconds", "seconds": 0.25})]),
        when("c", "b", &finished),
    ])));
    // At three times its speed, the clip of `c` takes the 20 frames from 15 to 34.
    rig()
        .see(14, STATE, "a")
        .see(15, STATE, "c")
        .see(24, "this.entity.position", "vec3(0, 0, 3)")
        .see(34, "this.rig.currentState | this.entity.position.z", "c 6")
        .see(35, STATE, "b")
        .passes(&game);
}

#[test]
fn an_action_leads_on_as_it_is_pressed_held_or_released() {
    let input = |action, phase| [json!({"kind": "input", "action": action, "phase": phase})];
    let game = game(machine(json!([
        when("a", "b", &input("Jump", "pressed")),
        when("b", "c", &input("Sprint", "held")),
        when("c", "a", &input("Jump", "released")),
    ])));
    let cues = rig()
        .input(1, json!({"down": "shift"}))
        .input(3, json!({"down": "space"}))
        .input(8, json!({"up": "space"}));
    let states = (1..).zip("aabccccaa".chars());
    states.fold(cues, |cues, (frame, state)| cues.see(frame, STATE, state)).passes(&game);
}

#[test]
fn a_transition_blends_over_its_duration() {
    let game =
        game(machine(json!([{"from": "a", "to": "b", "duration": 0.5, "conditions": [{"param": "hit"}]}])));
    rig()
        .see(10, "this.entity.position", "vec3(6, 0, 0)")
        .at(11, r#"this.rig.SetTrigger("hit")"#)
        .see(20, "this.rig.currentState | this.entity.position", "b vec3(4, 2, 0)")
        .see(40, "this.entity.position", "vec3(0, 6, 0)")
        .passes(&game);
}

#[test]
fn it_starts_in_its_default_state_with_its_vars_and_each_copy_has_its_own() {
    let mut row = machine(json!([when("b", "a", &[json!({"param": "hit"})])]));
    (row["defaultState"], row["vars"]) = (json!("b"), json!({"lives": 7, "armed": true}));
    let game = game(row).file("scripts/A.lua", "return {}");
    Cues::main()
        .at(0, r#"this.cube = level.ByName("Cube"); this.rig = level.Spawn(this.cube).animation"#)
        .at(0, "this.other = level.Spawn(this.cube).animation")
        .see(
            0,
            r#"this.rig.GetFloat("pace") | this.rig.GetInt("lives") | this.rig.GetBool("armed")"#,
            "0.5 7 true",
        )
        .at(1, r#"this.rig.SetTrigger("hit"); this.rig.SetInt("lives", 1)"#)
        .see(2, r#"this.rig.currentState | this.other.currentState | this.other.GetInt("lives")"#, "a b 7")
        .passes(&game);
}

#[test]
fn a_wrong_parameter_is_an_error_that_says_why() {
    rig()
        .refuses(0, r#"this.rig.SetFloat("pase", 1)"#, "no parameter \"pase\"")
        .refuses(0, r#"this.rig.GetFloat("pase")"#, "\"pace\"")
        .refuses(0, r#"this.rig.SetBool("pace", true)"#, "is of type float, not bool")
        .refuses(0, r#"this.rig.SetTrigger("armed")"#, "is of type bool, not trigger")
        .refuses(0, r#"this.rig.SetFloat("lives", 1.5)"#, "is of type int, not float")
        .passes(&game(machine(json!([]))));
    rig().refuses(0, r#"this.rig.SetTrigger("hit")"#, "no ANIMATOR").passes(&game(json!({"type": "TAG"})));
}

#[test]
fn check_names_unknown_clips_states_and_parameters() {
    let mut row = machine(json!([when("a", "nowhere", &[]), when("a", "b", &[json!({"param": "pase"})])]));
    row["states"][2]["clip"] = json!("Slid");
    let game = game(row).file("scripts/A.lua", "return {}");
    game.moonlet(&["check"]).reports(3).says(&[
        "\"Slid\"",
        "\"Slide\"",
        "\"nowhere\"",
        "\"pase\"",
        "\"pace\"",
    ]);
    Cues::main().see(5, r#"level.ByName("Cube").animation.currentState"#, "a").plays(&game).for_each(
        |outcome| {
            outcome.exits(0).says(&["\"Slid\""]);
        },
    );
}
