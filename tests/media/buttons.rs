//! 3D buttons, and the panels that lay them out.

use serde_json::{Value, json};

use crate::camera;
use crate::support::cues::Cues;
use crate::support::{Game, Outcome, assert_near, script};

const KINDS: [&str; 4] = ["GUI3D_BUTTON", "GUI3D_HOLO", "GUI3D_TOUCH_HOLO", "GUI3D_MESH"];
const MIDDLE: [u32; 2] = [640, 360];

/// A button at the origin that sends "open" to a door, and a wall that is out of the way.
fn doorbell(kind: &str) -> Game {
    let row = json!({"type": kind, "events": [{"target": "Door", "message": "open"}]});
    Game::new(json!([
        camera(),
        {"name": "Bell", "mesh": kind == "GUI3D_MESH", "components": [row]},
        {"name": "Door", "mesh": false, "components": [script("A", json!({}))]},
        {"name": "Wall", "translation": [0, 9, 2], "components": [{"type": "COLLIDER"}]},
    ]))
}

fn door() -> Cues {
    Cues::behavior().on("OnMessage(message, source)", "this.Log(`${message} ${source.name}`)")
}

#[test]
fn a_click_on_each_kind_is_a_message_unless_a_collider_is_in_front() {
    let cues = door()
        .at(0, r#"this.wall = level.ByName("Wall")"#)
        .click(1, MIDDLE)
        .click(2, [670, 330])
        .click(3, [690, 360])
        .at(4, "this.wall.position = vec3(0, 0, 2)")
        .click(6, MIDDLE)
        .at(7, "this.wall.position = vec3(0, 0, -2)")
        .click(9, MIDDLE);
    for kind in KINDS {
        cues.logs(&doorbell(kind), &["1 open Bell", "2 open Bell", "9 open Bell"]);
    }
}

#[test]
fn a_press_that_ends_elsewhere_and_a_hidden_or_disabled_button_send_nothing() {
    door()
        .at(0, r#"this.bell = level.ByName("Bell"); this.button = this.bell.GetControl3D()"#)
        .input(1, json!({"pointer": MIDDLE, "down": "mouse/left"}))
        .see(1, "gui.hovered", true)
        .input(2, json!({"pointer": [10, 10]}))
        .input(3, json!({"up": "mouse/left"}))
        .at(4, "this.bell.visible = false")
        .click(5, MIDDLE)
        .at(6, "this.bell.visible = true; this.button.isEnabled = false")
        .click(7, MIDDLE)
        .at(8, "this.button.isEnabled = true")
        .click(9, MIDDLE)
        .logs(&doorbell("GUI3D_BUTTON"), &["9 open Bell"]);
}

#[test]
fn a_captured_cursor_clicks_what_is_in_the_middle() {
    door()
        .at(0, "input.cursorCaptured = true")
        .click(1, [10, 10])
        .logs(&doorbell("GUI3D_HOLO"), &["1 open Bell"]);
}

#[test]
fn a_button_may_be_destroyed_by_its_own_message() {
    door()
        .on("OnMessage(message, source)", "source.Destroy()")
        .click(1, MIDDLE)
        .click(3, MIDDLE)
        .see(4, "gui.hovered", false)
        .logs(&doorbell("GUI3D_HOLO"), &["1 open Bell"]);
}

/// A panel with a margin of 0.25, and buttons of 2 × 1 m that are all called "Key".
fn panel(kind: &str, mut row: Value, count: usize) -> Game {
    (row["type"], row["margin"]) = (json!(kind), json!(0.25));
    let key = |index| {
        let (id, rows) = (format!("key{index}"), json!([{"type": "GUI3D_MESH"}]));
        json!({"id": id, "name": "Key", "parent": "Panel", "scale": [2, 1, 1], "components": rows})
    };
    let panel = json!({"name": "Panel", "mesh": false, "components": [row]});
    Game::new([panel].into_iter().chain((0..count).map(key)).collect())
}

#[track_caller]
fn assert_places(outcome: &Outcome, places: &[[f64; 3]]) {
    assert_eq!(outcome.entities("Key").len(), places.len());
    for (key, place) in outcome.entities("Key").into_iter().zip(places) {
        assert_near(&key["position"], place, 1e-3);
    }
}

/// The figures are those of Babylon.js 9.37's panels, for three `MeshButton3D` boxes of that size.
#[test]
fn panels_put_their_buttons_where_babylons_do() {
    let curved = json!({"columns": 2, "radius": 3});
    let cases = [
        ("GUI3D_STACK", json!({}), [[-2.25, 0.0, 0.0], [0.0; 3], [2.25, 0.0, 0.0]]),
        ("GUI3D_STACK", json!({"vertical": true}), [[0.0, -1.25, 0.0], [0.0; 3], [0.0, 1.25, 0.0]]),
        ("GUI3D_PLANE", json!({}), [[-11.25, 0.0, 0.0], [-8.75, 0.0, 0.0], [-6.25, 0.0, 0.0]]),
        ("GUI3D_PLANE", json!({"columns": 2}), [[-1.25, -0.75, 0.0], [1.25, -0.75, 0.0], [-1.25, 0.75, 0.0]]),
        ("GUI3D_PLANE", json!({"rows": 2}), [[-1.25, -0.75, 0.0], [-1.25, 0.75, 0.0], [1.25, -0.75, 0.0]]),
        (
            "GUI3D_SPHERE",
            curved.clone(),
            [[1.1764, 0.7422, 2.658], [-1.1764, 0.7422, 2.658], [1.1764, -0.7422, 2.658]],
        ),
        (
            "GUI3D_CYLINDER",
            curved,
            [[-1.2141, -0.75, 2.7433], [1.2141, -0.75, 2.7433], [-1.2141, 0.75, 2.7433]],
        ),
    ];
    for (kind, row, places) in cases {
        assert_places(&panel(kind, row, 3).play(1).clean(), &places);
    }
}

#[test]
fn a_curved_panel_turns_its_buttons_as_babylons_does() {
    for (kind, axis) in
        [("GUI3D_SPHERE", "vec3(0.392, 0.247, 0.886)"), ("GUI3D_CYLINDER", "vec3(-0.405, 0, 0.914)")]
    {
        Cues::main().see(1, r#"level.ById("key0").rotation * vec3(0, 0, 1)"#, axis).passes(&panel(
            kind,
            json!({"columns": 2, "radius": 3}),
            3,
        ));
    }
}

/// Babylon's is random, and pushes the buttons until they are a cell of 2.5 m apart.
#[test]
fn a_scatter_keeps_its_buttons_near_but_apart_and_is_the_same_in_each_run() {
    let game = panel("GUI3D_SCATTER", json!({}), 8);
    let outcome = game.play(1).clean();
    let place = |key: &Value| [0, 1, 2].map(|axis| key["position"][axis].as_f64().unwrap());
    let places = Vec::from_iter(outcome.entities("Key").into_iter().map(place));
    for (index, [x, y, z]) in places.iter().enumerate() {
        assert!(*z == 0.0 && x.hypot(*y) < 7.5, "{places:?}");
        assert!(places[..index].iter().all(|other| (x - other[0]).hypot(y - other[1]) > 2.4), "{places:?}");
    }
    assert_places(&game.play(1), &places);
}

#[test]
fn a_panel_closes_the_gap_that_a_button_leaves() {
    let cues = Cues::main().at(1, r#"level.ById("key1").Destroy()"#).until(2);
    for outcome in cues.passes(&panel("GUI3D_STACK", json!({}), 3)) {
        assert_places(&outcome, &[[-1.125, 0.0, 0.0], [1.125, 0.0, 0.0]]);
    }
}
