//! Finding fonts, and falling back.

use damascene_fonts_roboto::ROBOTO_REGULAR;
use epaint_default_fonts::HACK_REGULAR;
use serde_json::json;

use crate::support::{Stage, data};

/// Ten of Hack's letters, each 1233 units of 2048 wide, at 100 pixels.
const HACK_WIDTH: f32 = 603.0;

/// A file's screen with a script's text, whose width is that of its advances.
fn sample(family: &str, files: &[(&str, &[u8])]) -> Stage {
    let mut stage = Stage::controls(json!([]), files);
    let text = json!({"type": "TextBlock", "name": "Text", "text": "iiiiiiiiii", "fontSize": 100});
    stage.screen.add(stage.screen.root(), &data(text)).unwrap();
    stage.set("root", "fontFamily", json!(family));
    stage
}

#[test]
fn a_family_is_found_by_its_path_or_in_a_fonts_folder() {
    for (family, path) in [
        ("type/code.ttf", "type/code.ttf"),
        ("code.ttf", "level/gui/code.ttf"),
        ("Code", "level/gui/fonts/Code.otf"),
        ("Arial, 'My Code', serif", "level/fonts/My Code.ttf"),
        ("Code", "fonts/Code.ttf"),
        ("monospace", "unused.ttf"),
    ] {
        let stage = sample(family, &[(path, HACK_REGULAR)]);
        assert_eq!((stage.rectangle("Text")[2], &stage.problems), (HACK_WIDTH, &vec![]), "{path}");
    }
}

#[test]
fn a_missing_or_broken_font_warns_once_and_the_next_stands_in() {
    let mut stage = sample("Gone, Bad, Code", &[("fonts/Bad.ttf", b"bad"), ("fonts/Code.ttf", HACK_REGULAR)]);
    stage.set("Text", "text", json!("wwwwwwwwww"));
    assert_eq!(stage.rectangle("Text")[2], HACK_WIDTH);
    let places = Vec::from_iter(stage.problems.iter().map(|it| (it.code, it.file.as_deref().unwrap())));
    assert_eq!(places, [("missing-font", "level/gui/menu.json"), ("bad-font", "fonts/Bad.ttf")]);
}

#[test]
fn a_character_that_a_font_lacks_comes_from_the_next() {
    let mut stage = sample("Plain", &[("fonts/Plain.ttf", ROBOTO_REGULAR)]);
    stage.set("Text", "text", json!("┼".repeat(10)));
    assert_eq!(stage.rectangle("Text")[2], HACK_WIDTH);
}

#[test]
fn a_font_with_no_bold_is_thickened() {
    let mut stage = sample("monospace", &[]);
    let regular = stage.picture().area();
    stage.set("Text", "fontWeight", json!("bold"));
    assert!(stage.picture().area() > 1.2 * regular);
}

#[test]
fn a_packages_arial_is_the_default_of_its_files() {
    let text = json!([{"className": "TextBlock", "name": "Text", "text": "iiiiiiiiii", "resizeToFit": true}]);
    let width = |files| Stage::controls(text.clone(), files).rectangle("Text")[2];
    assert!(width(&[]) < 50.0 && width(&[("fonts/Arial.ttf", HACK_REGULAR)]) > 100.0);
}
