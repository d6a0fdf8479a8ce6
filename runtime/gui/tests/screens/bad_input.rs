//! Broken files, caps, and values at random.

use glam::Vec2;
use moonlet_gui::{Direction, EditKey, GlyphAtlas, Input, Screen, properties};
use oorandom::Rand32;
use serde_json::{Value, json};

use crate::support::{SIZE, Stage, data, fixture};

#[test]
fn what_is_wrong_in_a_file_is_named_and_the_rest_works() {
    let play = json!({"className": "Button", "name": "Play", "width": "3em", "height": "40px"});
    let mut stage = Stage::controls(
        json!([
            {"className": "Image", "source": "https://example.invalid/a.png"},
            {"className": "Image", "source": "bad.png"},
            {"className": "ColorPicker", "name": "Paint", "width": "100px", "children": [play]},
        ]),
        &[("level/gui/bad.png", b"bad")],
    );
    let places = Vec::from_iter(stage.problems.iter().map(|it| (it.code, it.path.as_deref().unwrap())));
    let expected = [
        ("web-address", "root.children[0].source"),
        ("bad-image", "root.children[1].source"),
        ("unknown-control", "root.children[2]"),
        ("bad-gui", "root.children[2].children[0].width"),
    ];
    assert_eq!(places, expected);
    assert!(stage.problems.iter().all(|problem| problem.file.as_deref() == Some("level/gui/menu.json")));
    assert!(stage.problems[2].message.contains("\"ColorPicker\""));
    assert_eq!(stage.rectangle("Play"), [590.0, 340.0, 100.0, 40.0]);
    assert!(stage.click("Play"));
    assert!(Stage::file(&json!([1]), SIZE).problems[0].message.contains("no \"root\""));
}

#[test]
fn a_scripts_image_must_be_a_file_of_its_package() {
    let mut stage = Stage::script(json!({"type": "Image", "name": "It", "source": "gone.png"}));
    for source in ["https://example.invalid/a.png", "../a.png", "gone.png"] {
        stage.set("It", "source", json!(source));
    }
    assert_eq!(stage.problems.len(), 3);
    assert_eq!([stage.problems[1].code, stage.problems[2].code], ["web-address", "bad-path"]);
}

#[test]
fn caps_refuse_and_then_recover() {
    let mut screen = Screen::new();
    let root = screen.root();
    let long = json!({"type": "TextBlock", "text": "x".repeat(16_384)});
    for (description, is_nested, count, message) in [
        (json!({"type": "Grid"}), true, 31, "32 deep"),
        (long, false, 16, "262144 bytes"),
        (
            json!({"type": "Container", "children": vec![json!({"type": "Line"}); 64]}),
            false,
            63,
            "4096 controls",
        ),
    ] {
        let (description, mut parent) = (data(description), root);
        for _ in 0..count {
            let control = screen.add(parent, &description).unwrap();
            parent = if is_nested { control } else { root };
        }
        assert!(screen.add(parent, &description).unwrap_err().contains(message));
        screen.remove(root);
    }
    let longer = json!({"type": "TextBlock", "text": "x".repeat(16_385)});
    assert!(screen.add(root, &data(longer)).unwrap_err().contains("16384 bytes"));
}

#[test]
fn the_deepest_nesting_of_fitted_panels_is_laid_out() {
    let nest = |inner, class| json!({"type": class, "padding": 1, "children": [inner]});
    let leaf = json!({"type": "Ellipse", "name": "Leaf"});
    let stage = Stage::script(["Grid", "StackPanel", "Rectangle"].repeat(10).into_iter().fold(leaf, nest));
    assert!(Vec2::from_slice(&stage.rectangle("Leaf")).abs_diff_eq(Vec2::new(608.0, 328.0), 0.01));
}

fn choose<'a, T>(random: &mut Rand32, items: &'a [T]) -> &'a T {
    &items[random.rand_range(0..items.len() as u32) as usize]
}

fn mutate(control: &mut Value, random: &mut Rand32) {
    let values = json!([
        0, 1, 2, 4, -1, 0.3, 1e-30, 1e300, -1e300, true, false, null, "", "auto", "1e9%", "-5px", "NaN", "#é€",
        "rgb(", "a b\n\n語語 ", "Grid", "Slider", "InputText", "ScrollViewer", [], [0, "0%"], [{"value": 0}], {},
    ]);
    let keys = Vec::from_iter(properties().iter().map(|it| it.name).chain(["className", "children", "tags"]));
    if control.is_object() {
        for _ in 0..random.rand_range(0..12) {
            control[*choose(random, &keys)] = choose(random, values.as_array().unwrap()).clone();
        }
        control["children"].as_array_mut().into_iter().flatten().for_each(|child| mutate(child, random));
    }
}

#[test]
fn mutated_files_and_random_input_give_sound_batches() {
    let mut random = Rand32::new(7);
    let mut atlas = GlyphAtlas::default();
    let mut triangle_count = 0;
    for name in ["boxes.json", "controls.json", "panels.json", "text.json"].repeat(40) {
        let mut file = fixture(name);
        file["root"]["children"].as_array_mut().unwrap().iter_mut().for_each(|it| mutate(it, &mut random));
        let size = *choose(&mut random, &[Vec2::new(800.0, 600.0), Vec2::new(400.0, 500.0), Vec2::NAN]);
        let mut stage = Stage::file(&file, size);
        stage.screen.focus_first();
        for _ in 0..40 {
            stage.point_at(random.rand_float() * 600.0, random.rand_float() * 500.0);
            let inputs = [
                Input::PointerDown,
                Input::PointerUp,
                Input::Wheel(*choose(&mut random, &[-1.0, f32::NAN, f32::MAX])),
                Input::Move(*choose(&mut random, &[Direction::Left, Direction::Right, Direction::Down])),
                Input::Next,
                Input::Accept,
                Input::Text("é".into()),
                Input::Edit(EditKey::Backspace),
            ];
            stage.send(choose(&mut random, &inputs).clone());
        }
        for batch in stage.screen.paint(&mut atlas) {
            assert!(batch.vertices.iter().all(|vertex| vertex.position.is_finite()));
            assert!(batch.triangles.iter().flatten().all(|&index| (index as usize) < batch.vertices.len()));
            triangle_count += batch.triangles.len();
        }
    }
    assert!(triangle_count > 10_000);
}

#[test]
fn mutated_fonts_are_refused_or_drawn() {
    let mut random = Rand32::new(7);
    let text =
        json!([{"className": "TextBlock", "text": "Wavy Text 8%", "fontFamily": "It", "outlineWidth": 2}]);
    let is_drawn = |round: &u32| {
        let mut font = damascene_fonts_roboto::ROBOTO_REGULAR.to_vec();
        // The list of tables and the font's measures lie at the start.
        let reach = if round.is_multiple_of(2) { 600 } else { font.len() as u32 };
        for _ in 0..reach / 60 {
            font[random.rand_range(0..reach) as usize] = random.rand_u32() as u8;
        }
        let stage = Stage::controls(text.clone(), &[("fonts/It.ttf", &font)]);
        !stage.screen.paint(&mut GlyphAtlas::default()).is_empty()
    };
    assert!((0..40).filter(is_drawn).count() > 20);
}
