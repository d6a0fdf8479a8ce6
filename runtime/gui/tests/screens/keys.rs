//! The focus, and typing.

use glam::Vec2;
use moonlet_gui::Direction::{self, Down, Left, Right, Up};
use moonlet_gui::{EditKey, Event, Input};
use serde_json::{Value, json};

use crate::support::{Stage, fixture};

fn button(name: &str) -> Value {
    json!({"type": "Button", "name": name, "text": name})
}

/// Where the focus is after each move.
fn walk(stage: &mut Stage, moves: &[Direction]) -> String {
    let step = |&direction| {
        assert!(stage.send(Input::Move(direction)));
        stage.focused()
    };
    Vec::from_iter(moves.iter().map(step)).join(" ")
}

#[test]
fn keys_are_taken_only_with_a_focus_and_moves_wrap() {
    let children = ["A", "B", "C", "D", "E", "F"].map(button);
    let mut stage = Stage::script(json!({"type": "Grid", "columns": ["50%", "50%"], "children": children}));
    assert!(!stage.send(Input::Move(Down)) && !stage.send(Input::Accept));
    stage.screen.focus_first();
    assert_eq!(walk(&mut stage, &[Right, Down, Down, Down, Up, Right, Left]), "B D F B F E F");
    stage.heard(&[]);
    stage.set("A", "isEnabled", json!(false));
    assert!(stage.send(Input::Next) && stage.send(Input::Accept) && stage.send(Input::Previous));
    assert_eq!(stage.heard(&Event::ALL), "F:blur B:focus B:click B:blur F:focus");
    assert!(!stage.send(Input::Cancel) && !stage.send(Input::Text("w".into())));
    stage.click("C");
    assert_eq!(stage.focused(), "C");
    stage.set("C", "isVisible", json!(false));
    assert!(!stage.send(Input::Accept));
}

#[test]
fn left_and_right_adjust_a_slider_and_down_skips_no_row() {
    let mut stage = Stage::script(json!({"type": "StackPanel", "width": 900, "children": [
        {"type": "Slider", "name": "Volume", "maximum": 0.3, "step": 0.1, "value": 0.1},
        {"type": "Checkbox", "name": "Music", "horizontalAlignment": "right"},
        button("Back"),
    ]}));
    stage.screen.focus_first();
    assert_eq!(walk(&mut stage, &[Right, Right, Right, Down]), "Volume Volume Volume Music");
    stage.send(Input::Accept);
    assert_eq!(stage.get("Volume", "value"), 0.3);
    assert_eq!(stage.heard(&[Event::Change]), "Volume:change Volume:change Music:change");
}

#[test]
fn the_focus_goes_through_a_viewer_and_stays_in_view() {
    let list = json!({"type": "StackPanel", "children": (["A", "B", "C", "D"].map(button))});
    let viewer = json!({"type": "ScrollViewer", "name": "Viewer", "height": 100, "children": [list]});
    let mut stage = Stage::script(json!({"type": "StackPanel", "children": [viewer, button("Back")]}));
    stage.screen.focus_first();
    let [_, top, _, height] = stage.rectangle("Viewer");
    for name in ["B", "C", "D"] {
        assert_eq!(walk(&mut stage, &[Down]), name);
        assert!((top..=top + height - 48.0).contains(&stage.rectangle(name)[1]));
    }
    assert_eq!(walk(&mut stage, &[Down, Down, Up, Up]), "Back A Back D");
}

#[test]
fn a_viewer_of_plain_text_scrolls_by_keys() {
    let text = json!({"type": "TextBlock", "text": "a\nb\nc\nd\ne\nf"});
    let viewer = json!({"type": "ScrollViewer", "name": "Credits", "height": 100, "children": [text]});
    let mut stage = Stage::script(json!({"type": "StackPanel", "children": [viewer, button("Back")]}));
    stage.screen.focus_first();
    assert_eq!(walk(&mut stage, &[Down, Down, Down]), "Credits Credits Back");
    assert_eq!(stage.get("Credits", "verticalScroll"), 1.0);
}

#[test]
fn a_clicked_field_is_edited_at_its_caret_and_then_gives_the_keys_back() {
    let mut stage = Stage::file(&fixture("controls.json"), Vec2::new(800.0, 600.0));
    // Between the "A" and the "d" of "Ada".
    stage.click_at(42.0, 240.0);
    assert!(stage.screen.is_typing());
    let (text, edit) = (|text: &str| Input::Text(text.into()), Input::Edit);
    for (input, expected) in [
        (text("é\n😀"), "Aé😀da"),
        (Input::Move(Left), "Aé😀da"),
        (edit(EditKey::Backspace), "A😀da"),
        (edit(EditKey::Delete), "Ada"),
        (edit(EditKey::Home), "Ada"),
        (edit(EditKey::Backspace), "Ada"),
        (text("<b>"), "<b>Ada"),
        (edit(EditKey::End), "<b>Ada"),
        (edit(EditKey::Backspace), "<b>Ad"),
    ] {
        assert!(stage.send(input));
        assert_eq!(stage.get("Name", "text"), expected);
    }
    assert_eq!(stage.heard(&[Event::Change]).matches("change").count(), 5);
    stage.send(Input::Accept);
    assert_eq!(stage.heard(&Event::ALL), "Name:submit Name:blur");
    stage.click("Name");
    stage.click("Play");
    assert!(!stage.send(text("w")) && !stage.send(Input::Move(Up)));
}

#[test]
fn cancel_stops_typing_in_a_menu_and_keeps_the_focus() {
    let mut stage = Stage::script(json!({"type": "InputText", "name": "Name"}));
    stage.screen.focus_first();
    assert!(stage.send(Input::Cancel) && !stage.send(Input::Cancel));
    assert!(stage.focused() == "Name" && !stage.screen.is_typing());
    assert!(stage.send(Input::Accept) && stage.screen.is_typing());
}
