//! Making, reading and changing controls as a script does.

use glam::Vec2;
use moonlet_gui::{Screen, properties};
use moonlet_level::{Color, Data};
use serde_json::json;

use crate::support::{Stage, data};

#[test]
fn a_panel_fits_its_stack_and_the_stack_its_children() {
    let mut stage = Stage::script(json!({"type": "Rectangle", "name": "Panel", "padding": 20, "children": [
        {"type": "StackPanel", "children": [
            {"type": "Button", "name": "Play", "text": "Play"},
            {"type": "Rectangle", "name": "Rule", "width": "100%", "height": 2},
            {"type": "Button", "name": "Quit", "text": "Quit"},
        ]},
    ]}));
    assert_eq!(stage.rectangle("Panel"), [490.0, 279.0, 300.0, 162.0]);
    assert_eq!(stage.rectangle("Rule"), [510.0, 359.0, 260.0, 2.0]);
    assert_eq!(stage.rectangle("Quit"), [510.0, 373.0, 260.0, 48.0]);
    stage.set("Play", "isVisible", json!(false));
    assert_eq!(stage.rectangle("Panel")[3], 102.0);
    stage.set("Quit", "text", json!("Leave the game and lose everything"));
    assert!(stage.rectangle("Quit")[2] > 350.0);
    assert_eq!(stage.get("Quit", "text"), "Leave the game and lose everything");
}

#[test]
fn text_fits_its_words_and_wraps_once_it_has_a_width() {
    let mut stage = Stage::script(json!({"type": "TextBlock", "name": "Text", "text": "one two three"}));
    assert_eq!(stage.rectangle("Text")[3], 28.0);
    stage.set("Text", "width", json!(70));
    assert_eq!(stage.rectangle("Text")[2..], [70.0, 84.0]);
    stage.set("Text", "text", json!(12.0));
    assert_eq!(stage.get("Text", "text"), "12");
}

#[test]
fn children_flow_into_a_grid_that_fits_them() {
    let cell = |name| json!({"type": "Rectangle", "name": name, "width": 50, "height": 20});
    let stage = Stage::script(json!({
        "type": "Grid", "columns": [100, "50%"], "spacing": 10, "horizontalAlignment": "left",
        "verticalAlignment": "top", "children": [cell("A"), cell("B"), cell("C")],
    }));
    assert_eq!(stage.rectangle("B"), [110.0, 0.0, 50.0, 20.0]);
    assert_eq!(stage.rectangle("C"), [25.0, 30.0, 50.0, 20.0]);
}

#[test]
fn layout_and_painting_are_asked_for_only_by_what_changes_them() {
    let mut stage = Stage::script(json!({"type": "TextBlock", "name": "Text", "text": "1"}));
    let counts = |stage: &Stage| (stage.screen.layout_count(), stage.screen.revision());
    let (layouts, revision) = counts(&stage);
    stage.set("Text", "text", json!(1));
    stage.point_at(640.0, 360.0);
    assert_eq!(counts(&stage), (layouts, revision));
    stage.set("Text", "color", json!("red"));
    assert_eq!(counts(&stage), (layouts, revision + 1));
    stage.set("Text", "text", json!(2));
    stage.size = Vec2::new(640.0, 480.0);
    stage.lay_out();
    stage.assets.reload(crate::support::files(&[]));
    stage.lay_out();
    assert_eq!(stage.screen.layout_count(), layouts + 3);
}

#[test]
fn every_property_takes_back_what_it_gives() {
    for property in properties() {
        for class in property.classes {
            let mut screen = Screen::new();
            let control = screen.add(screen.root(), &data(json!({"type": class}))).unwrap();
            let value = screen.get(control, property.name).unwrap();
            screen.set(control, property.name, &value).unwrap();
            assert_eq!(screen.get(control, property.name).unwrap(), value, "{class}.{}", property.name);
        }
    }
}

#[test]
fn values_come_back_in_their_plain_forms() {
    let mut stage = Stage::script(json!({
        "type": "Slider", "name": "It", "value": 500, "maximum": 200, "alpha": 0.1, "width": "12px",
        "height": "50%", "paddingLeft": 1, "padding": 4, "color": "#bc0000",
    }));
    let values =
        ["value", "alpha", "width", "height", "paddingLeft", "paddingTop"].map(|it| stage.get("It", it));
    assert_eq!(json!(values), json!([200.0, 0.1, 12.0, "50%", 1.0, 4.0]));
    // 188 of 255 in sRGB is half of the light.
    assert!((stage.get("It", "color")[0].as_f64().unwrap() - 0.5).abs() < 0.005);
    let revision = stage.screen.revision();
    stage.screen.set(stage.control("It"), "color", &Data::Color(Color::rgb(0.5, 0.0, 0.0))).unwrap();
    assert_eq!(stage.screen.revision(), revision);
}

#[test]
fn a_bad_description_says_what_was_meant_and_adds_nothing() {
    let mut stage = Stage::script(json!({"type": "RadioButton", "name": "Old", "isChecked": true}));
    let revision = stage.screen.revision();
    for (child, message) in [
        (json!({"type": "Buton"}), "did you mean \"Button\"?"),
        (json!({"type": "Label"}), "the types are Container, Rectangle"),
        (json!({"type": "Button", "txet": ""}), "Button has no property \"txet\": did you mean \"text\"?"),
        (json!({"type": "Button", "value": 1}), "it belongs to Slider"),
        (json!({"type": "Button", "width": "wide"}), "\"width\" must be a length"),
        (json!({"type": "Button", "color": "reed"}), "not \"reed\""),
        (json!({"type": "Image", "stretch": 1}), "one of \"none\", \"fill\""),
        (json!({"type": "Image", "children": [{"type": "Line"}]}), "Image controls cannot have children"),
        (json!("Button"), "a table with a \"type\""),
    ] {
        let panel =
            json!({"type": "StackPanel", "children": [{"type": "RadioButton", "isChecked": true}, child]});
        let error = stage.screen.add(stage.screen.root(), &data(panel)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!((stage.screen.len(), stage.screen.revision()), (2, revision));
    assert_eq!(stage.get("Old", "isChecked"), true);
}

#[test]
fn children_are_ordered_by_z_index_and_removed_with_their_parent() {
    let child = |name, z_index| json!({"type": "Container", "name": name, "zIndex": z_index, "children": {}});
    let children = [child("A", 1), child("B", 0), child("C", 1)];
    let mut stage = Stage::script(json!({"type": "Container", "name": "Top", "children": children}));
    assert!(stage.screen.names().eq(["root", "Top", "B", "A", "C"]));
    stage.set("B", "zIndex", json!(1));
    assert!(stage.screen.names().eq(["root", "Top", "A", "C", "B"]));
    let (root, top, leaf) = (stage.screen.root(), stage.control("Top"), stage.control("C"));
    stage.screen.remove(top);
    let new = stage.screen.add(root, &data(child("D", 0))).unwrap();
    assert_eq!(stage.screen.children(root), [new]);
    assert!(!stage.screen.contains(top) && stage.screen.get(leaf, "name").is_err());
    stage.screen.remove(root);
    assert_eq!((stage.screen.len(), stage.screen.children(root)), (1, &[][..]));
}
