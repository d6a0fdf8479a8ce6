//! Hovering, clicking, dragging and scrolling.

use glam::Vec2;
use moonlet_gui::{Event, Input};
use serde_json::json;

use crate::support::{Stage, fixture};

fn controls() -> Stage {
    Stage::file(&fixture("controls.json"), Vec2::new(800.0, 600.0))
}

#[test]
fn a_button_is_clicked_only_if_released_over_it() {
    let mut stage = controls();
    assert!(stage.click("Play"));
    assert_eq!(stage.heard(&Event::ALL), "Play:enter Play:press Play:release Play:click");
    stage.send(Input::PointerDown);
    stage.send(Input::PointerMoved(None));
    assert!(stage.send(Input::PointerUp));
    assert_eq!(stage.heard(&Event::ALL), "Play:press Play:leave Play:release");
    assert_eq!(stage.focused(), "");
}

#[test]
fn a_disabled_button_takes_the_click_and_does_nothing() {
    let mut stage = controls();
    assert!(stage.click("Locked"));
    assert_eq!(stage.heard(&Event::ALL), "");
    assert!(!stage.click_at(700.0, 550.0));
}

#[test]
fn a_slider_follows_a_drag_beyond_its_ends_in_steps() {
    let mut stage = controls();
    stage.point_at(300.0, 110.0);
    stage.send(Input::PointerDown);
    assert_eq!(stage.get("Round", "value"), 2.0);
    stage.point_at(302.0, 110.0);
    assert!(stage.point_at(790.0, 590.0));
    stage.send(Input::PointerUp);
    stage.point_at(250.0, 110.0);
    assert_eq!(stage.get("Round", "value"), 5.0);
    assert_eq!(stage.heard(&[Event::Change]), "Round:change Round:change");
    stage.click_at(480.0, 40.0);
    assert_eq!(stage.get("Upright", "value"), 90.0);
}

#[test]
fn boxes_toggle_and_radio_buttons_exclude_each_other() {
    let mut stage = controls();
    for name in ["Music", "Hard", "Hard"] {
        stage.click(name);
    }
    assert_eq!(["Music", "Easy", "Hard"].map(|it| stage.get(it, "isChecked")), [false, false, true]);
    assert_eq!(stage.heard(&[Event::Change]), "Music:change Easy:change Hard:change");
    stage.set("Easy", "isChecked", json!(true));
    assert_eq!((stage.get("Hard", "isChecked"), stage.heard(&Event::ALL)), (json!(false), String::new()));
}

#[test]
fn a_hud_hides_neither_the_game_nor_the_buttons_under_it() {
    let mut stage = Stage::script(json!({"type": "Container", "children": [
        {"type": "Button", "name": "Under", "top": 200},
        {"type": "Container", "name": "Hud", "children": [{"type": "TextBlock", "name": "Score", "text": "12"}]},
    ]}));
    assert!(stage.click("Under"));
    assert_eq!(stage.heard(&[Event::Click]), "Under:click");
    assert!(!stage.click("Score"));
    assert!(stage.heard(&[Event::Click]).starts_with("Score:click Hud:click"));
    stage.set("Hud", "background", json!("#0008"));
    assert!(stage.click("Under") && stage.click("Score"));
    assert_eq!(stage.heard(&[Event::Click]), "Hud:click Score:click Hud:click");
    stage.set("Hud", "isHitTestVisible", json!(false));
    assert!(!stage.click_at(5.0, 5.0));
}

#[test]
fn the_pointer_follows_rotation() {
    let quarter_turn = std::f32::consts::FRAC_PI_2;
    let mut stage = Stage::script(json!({"type": "Container", "rotation": quarter_turn, "children": [
        {"type": "Slider", "name": "It", "width": 200},
    ]}));
    assert!(!stage.click_at(690.0, 360.0) && stage.click_at(640.0, 410.0));
    assert!((stage.get("It", "value").as_f64().unwrap() - 75.0).abs() < 0.01);
}

#[test]
fn a_viewer_scrolls_by_wheel_and_bar_without_a_new_layout() {
    let mut stage = Stage::file(&fixture("panels.json"), Vec2::new(800.0, 600.0));
    let top = stage.rectangle("Item1")[1];
    stage.point_at(100.0, 400.0);
    assert!(stage.send(Input::Wheel(-1.0)));
    assert_eq!(stage.rectangle("Item1")[1], top - 60.0);
    stage.click_at(100.0, 320.0);
    assert!(stage.heard(&[Event::Click]).starts_with("Item2:click"));
    stage.point_at(240.0, 400.0);
    assert!(stage.send(Input::PointerDown));
    stage.point_at(240.0, 590.0);
    // 300 pixels of items in a window of 198.
    assert_eq!(stage.rectangle("Item1")[1], top - 102.0);
    assert_eq!(stage.screen.layout_count(), 1);
    stage.send(Input::PointerUp);
    assert!(!stage.send(Input::Wheel(1.0)));
}
