//! Files that Babylon wrote, against the rectangles that it gave them. `tests/babylon/gui.mjs` made both.

use glam::Vec2;
use serde_json::json;

use crate::support::{Stage, fixture};

#[test]
fn rectangles_are_within_a_pixel_of_babylons() {
    let mut misses = Vec::new();
    let mut count = 0;
    for case in fixture("rectangles.json").as_array().unwrap() {
        let mut file = fixture(case["file"].as_str().unwrap());
        file["idealWidth"] = case["idealWidth"].clone();
        let size: Vec2 = serde_json::from_value(case["size"].clone()).unwrap();
        let stage = Stage::file(&file, size);
        assert_eq!(stage.problems, []);
        for (name, expected) in case["rectangles"].as_object().unwrap() {
            let expected: [f32; 4] = serde_json::from_value(expected.clone()).unwrap();
            let found = stage.rectangle(name);
            if found.iter().zip(expected).any(|(found, expected)| (found - expected).abs() > 1.0) {
                misses.push(format!("{} at {size}: {name} is {found:?}, not {expected:?}", case["file"]));
            }
            count += 1;
        }
    }
    assert!(count > 200 && misses.is_empty(), "of {count}:\n{}", misses.join("\n"));
}

#[test]
fn pixels_follow_the_tighter_side_and_percentages_the_real_size() {
    let control =
        json!({"className": "Rectangle", "name": "Box", "width": "50%", "height": "100px", "top": "10px"});
    let file =
        json!({"width": 800, "height": 600, "root": {"className": "Container", "children": [control]}});
    assert_eq!(Stage::file(&file, Vec2::new(2000.0, 1200.0)).rectangle("Box"), [500.0, 520.0, 1000.0, 200.0]);
    assert_eq!(Stage::file(&file, Vec2::new(400.0, 1200.0)).rectangle("Box"), [100.0, 580.0, 200.0, 50.0]);
}
