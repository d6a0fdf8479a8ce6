//! Batches, drawn and compared with geometry.

use std::f32::consts::PI;

use glam::Vec2;
use moonlet_gui::{GlyphAtlas, Input};
use serde_json::{Value, json};

use crate::support::{Stage, fixture};

#[test]
fn shapes_cover_their_areas() {
    let shape = |class, more: Value| {
        let mut shape = json!({"type": class, "width": 200, "height": 100, "background": "white"});
        shape.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        shape
    };
    let filler = json!([{"type": "Rectangle", "width": 400, "height": 400, "background": "white"}]);
    for (description, area) in [
        (shape("Rectangle", json!({"rotation": 0.5, "scaleX": -1.5})), 30_000.0),
        (shape("Rectangle", json!({"cornerRadius": 40})), 20_000.0 - (4.0 - PI) * 1600.0),
        (shape("Rectangle", json!({"background": "", "thickness": 5})), 20_000.0 - 190.0 * 90.0),
        (shape("Rectangle", json!({"background": "", "rotation": 1, "children": filler})), 20_000.0),
        (shape("Ellipse", json!({"alpha": 0.5})), PI * 2500.0),
        (shape("Ellipse", json!({"arc": 0.5})), PI * 2500.0),
        (shape("Ellipse", json!({"background": "", "children": filler})), PI * 5000.0),
        (
            json!({"type": "Line", "x1": 10, "y1": 10, "x2": 310, "y2": 410, "lineWidth": 4, "dash": [30, 20]}),
            1200.0,
        ),
    ] {
        let found = Stage::script(description.clone()).picture().area();
        assert!((found / area - 1.0).abs() < 0.01, "{description} covers {found}, not {area}");
    }
}

#[test]
fn upright_edges_are_sharp_and_curved_ones_are_soft() {
    let soft_pixels = |class| {
        let stage =
            Stage::script(json!({"type": class, "width": 101, "height": 50.5, "background": "white"}));
        stage.picture().pixels.iter().filter(|pixel| (0.02..0.98).contains(&pixel.w)).count()
    };
    assert_eq!(soft_pixels("Rectangle"), 0);
    assert!(soft_pixels("Ellipse") > 200);
}

#[test]
fn images_are_stretched_fitted_cut_and_patched() {
    let picture = Stage::file(&fixture("controls.json"), Vec2::new(800.0, 600.0)).picture();
    // The tile is white, with red in its first quarter each way, and blue in its middle half.
    let (red, blue, white, black) = ([255, 0, 0], [0, 0, 255], [255; 3], [0; 3]);
    assert_eq!([picture.at(55, 305), picture.at(60, 305), picture.at(95, 340)], [red, white, blue]);
    assert_eq!([picture.at(220, 305), picture.at(230, 305)], [black, red]);
    assert_eq!([picture.at(365, 375), picture.at(435, 375)], [blue, white]);
    assert_eq!([picture.at(467, 307), picture.at(469, 307), picture.at(469, 309)], [red, white, blue]);
}

#[test]
fn a_files_button_shows_hover_press_and_focus() {
    let mut stage = Stage::file(&fixture("controls.json"), Vec2::new(240.0, 180.0));
    let mut revision = stage.screen.revision();
    let mut look = |stage: &Stage, x, y| {
        assert!(std::mem::replace(&mut revision, stage.screen.revision()) < revision);
        stage.picture().at(x, y)
    };
    assert_eq!(stage.picture().at(12, 12), [0x33, 0x55, 0x77]);
    stage.point_at(12.0, 12.0);
    assert!(look(&stage, 12, 12)[2] > 0x80);
    stage.send(Input::PointerDown);
    assert!(look(&stage, 12, 12)[2] < 0x70);
    stage.screen.focus_first();
    assert_eq!(look(&stage, 30, 4), [255; 3]);
}

#[test]
fn neighbours_share_a_batch_and_what_is_scrolled_away_is_left_out() {
    let vertex_counts = |count| {
        let lines = vec![json!({"type": "TextBlock", "text": "line"}); count];
        let list = json!({"type": "StackPanel", "children": lines});
        let stage = Stage::script(json!({"type": "ScrollViewer", "children": [list]}));
        Vec::from_iter(stage.screen.paint(&mut GlyphAtlas::default()).iter().map(|it| it.vertices.len()))
    };
    // Eight lines of four letters show, and then the bar.
    assert_eq!((vertex_counts(20).len(), vertex_counts(20)[0]), (2, 128));
    assert_eq!(vertex_counts(500)[0], 128);
}

#[test]
fn the_atlas_changes_only_for_new_glyphs_and_grows_when_full() {
    let mut stage = Stage::script(json!({"type": "TextBlock", "name": "Text", "text": "ABCDEFGHIJKLM"}));
    let mut atlas = GlyphAtlas::default();
    let batches = stage.screen.paint(&mut atlas);
    assert!(batches[0].vertices.iter().all(|vertex| vertex.position == vertex.position.round()));
    let (side, revision) = (atlas.side(), atlas.revision());
    stage.screen.paint(&mut atlas);
    assert_eq!((atlas.revision(), atlas.generation()), (revision, 0));
    stage.set("Text", "text", json!("ABCDEFG\nHIJKLMN\nOPQRSTU"));
    stage.set("Text", "fontSize", json!(220));
    assert_eq!(stage.screen.paint(&mut atlas)[0].vertices.len(), 21 * 4);
    assert!(atlas.side() > side && atlas.generation() > 0 && atlas.revision() > revision);
}
