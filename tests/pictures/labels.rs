//! Text in the world, mostly in a font of squares whose edges are known.

use epaint_default_fonts::HACK_REGULAR;
use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, Color, GREEN, Picture, RED, WHITE, YELLOW, from_srgb, grey};
use crate::scene::{Scene, merged, turned, unlit};

/// One of the font's pixels, in metres. It is also one pixel of a close look.
const UNIT: f64 = 0.5 / 40.0;

/// Writes a font whose glyphs, lines and em are 40 pixels, and whose field reaches 10 either side of an edge.
/// A is a square of side 20 in the middle. B is one of side 10, in the top left quarter of that.
fn with_font(scene: Scene) -> Scene {
    let pixel = |at: u32| {
        let (x, y) = (f64::from(at % 40) + 0.5, f64::from(at / 80) + 0.5);
        let (middle, reach) = if at % 80 < 40 { (20.0, 10.0) } else { (15.0, 5.0) };
        let [red, green] =
            [x, y].map(|along| (127.5 + 12.75 * (reach - (along - middle).abs())).round() as u8);
        [red, green, red.min(green), 255]
    };
    scene.image("font.png", 80, &Vec::from_iter((0..80 * 40).map(pixel)));
    let glyph = |id, x| json!({"id": id, "x": x, "y": 0, "width": 40, "height": 40, "xoffset": 0, "yoffset": 0, "xadvance": 40});
    let table = json!({
        "info": {"size": 40},
        "common": {"lineHeight": 40, "base": 30, "scaleW": 80, "scaleH": 40},
        "chars": [glyph(65, 0), glyph(66, 40)],
        "kernings": [{"first": 66, "second": 65, "amount": -20}],
    });
    scene.file("font.json", table.to_string());
    scene
}

fn label(color: Color, changes: Value) -> Value {
    let fields = json!({"text": "A", "size": 0.5, "fontJson": "font.json", "fontTexture": "font.png", "letterSpacing": 0});
    merged(merged(fields, json!({"type": "MSDF_TEXT", "color": color})), changes)
}

fn close_look(scene: &Scene) -> Picture {
    scene.run(1, "640x480").clean();
    scene.screenshot()
}

/// From the font's pixels around a place, to metres.
fn placed([x, y]: [f64; 2], [left, bottom, right, top]: [f64; 4]) -> [f64; 4] {
    [x + left * UNIT, y + bottom * UNIT, x + right * UNIT, y + top * UNIT]
}

#[test]
fn letters_are_set_as_the_font_and_the_fields_say() {
    let mut scene = with_font(Scene::new());
    let cases = [
        (json!({}), [-10.0, -10.0, 10.0, 10.0]),
        (json!({"text": "B"}), [-10.0, 0.0, 0.0, 10.0]),
        (json!({"size": 1.5}), [-30.0, -30.0, 30.0, 30.0]),
        (json!({"text": "AA"}), [-30.0, -10.0, 30.0, 10.0]),
        (json!({"text": "BA"}), [-20.0, -10.0, 20.0, 10.0]),
        (json!({"text": "AA", "letterSpacing": 20}), [-40.0, -10.0, 40.0, 10.0]),
        (json!({"text": "A\nA"}), [-10.0, -30.0, 10.0, 30.0]),
        (json!({"text": "A\nA", "lineHeight": 2}), [-10.0, -50.0, 10.0, 50.0]),
        (json!({"text": "AA AA", "maxWidth": 140}), [-30.0, -30.0, 30.0, 30.0]),
        // Babylon moves an edge by 0.9 of the field's whole range for a thickness of 1.
        (json!({"thickness": 0.25}), [-14.5, -14.5, 14.5, 14.5]),
        (json!({"thickness": -0.25}), [-5.5, -5.5, 5.5, 5.5]),
    ];
    let place = |index: usize| [(index % 4) as f64 * 2.0 - 3.0, 2.0 - (index / 4) as f64 * 2.0];
    let color = |index: usize| [1.0, from_srgb(20 * index as u8), 0.0];
    for (index, (changes, _)) in cases.iter().enumerate() {
        let [x, y] = place(index);
        scene.holder(&index.to_string(), [x, y, 0.0], label(color(index), changes.clone()));
    }
    let picture = close_look(&scene);
    for (index, (_, extent)) in cases.into_iter().enumerate() {
        picture.expect_extent(color(index), placed(place(index), extent));
    }
}

#[test]
fn lines_are_aligned_and_letters_are_outlined_faded_and_changed_by_scripts() {
    let mut scene = with_font(Scene::new());
    let alignments = [(-3.0, "left", -20.0), (-1.0, "center", 0.0), (1.0, "right", 20.0)];
    for (x, align, _) in alignments {
        scene.holder(align, [x, 2.0, 0.0], label(WHITE, json!({"text": "AA\nA", "textAlign": align})));
    }
    let outline = json!({"strokeColor": [0, 1, 0, 1], "strokeInset": 0.4, "strokeOutset": 0.6});
    scene.holder("Outlined", [-2.0, 0.0, 0.0], label(RED, outline));
    scene.holder("Faded", [0.0; 3], label(WHITE, json!({"color": [1, 1, 1, 0.4]})));
    scene.holder("Changed", [2.0, 0.0, 0.0], label(WHITE, json!({})));
    scene.holder("Hidden", [0.0, -2.0, 0.0], label(WHITE, json!({})));
    scene.script(
        "function Main:OnUpdate()
            local label = level:ByName('Changed'):GetTextRenderer()
            label.text, label.color = 'AA', color(0, 0, 1)
            level:ByName('Hidden').visible = false
        end",
    );

    let picture = close_look(&scene);
    for (x, _, middle) in alignments {
        for aside in [-20.0, 0.0, 20.0] {
            picture
                .expect([x + aside * UNIT, 2.0 - 20.0 * UNIT], if aside == middle { WHITE } else { BLACK });
        }
    }
    // Babylon moves an outline's edge by half the field's range for a width of 1.
    picture.expect_extent(RED, placed([-2.0, 0.0], [-6.0, -6.0, 6.0, 6.0]));
    picture.expect_extent(GREEN, placed([-2.0, 0.0], [-16.0, -16.0, 16.0, 16.0]));
    picture.expect([0.0; 2], grey(from_srgb(102)));
    picture.expect_extent(BLUE, placed([2.0, 0.0], [-30.0, -10.0, 30.0, 10.0]));
    picture.expect([0.0, -2.0], BLACK);
}

#[test]
fn a_label_turns_with_its_entity_unless_it_is_a_billboard_which_may_keep_its_size() {
    let mut scene = with_font(Scene::in_perspective());
    let fixed = json!({"billboard": true, "billboardScreenProjected": true, "size": 0.05});
    scene.holder("Turned", [0.0; 3], label(RED, json!({})))["rotation"] = turned(60.0);
    // The last two are twice as far from the camera.
    scene.holder("Billboard", [-4.0, 0.0, -10.0], label(GREEN, json!({"billboard": true})))["rotation"] =
        turned(120.0);
    scene.holder("Fixed, far", [4.0, 0.0, -10.0], label(BLUE, fixed.clone()));
    scene.holder("Fixed, near", [0.0, 2.0, 0.0], label(YELLOW, fixed));
    let picture = close_look(&scene);
    picture.expect_extent(RED, placed([0.0; 2], [-5.0, -10.0, 5.0, 10.0]));
    picture.expect_extent(GREEN, placed([-2.0, 0.0], [-5.0, -5.0, 5.0, 5.0]));
    // As in Babylon, these look as they would from 1 m.
    picture.expect_extent(BLUE, placed([2.0, 0.0], [-10.0, -10.0, 10.0, 10.0]));
    picture.expect_extent(YELLOW, placed([0.0, 2.0], [-10.0, -10.0, 10.0, 10.0]));
}

#[test]
fn what_is_in_front_hides_a_label_unless_it_ignores_depth() {
    let mut scene = with_font(Scene::in_perspective());
    scene.square("Wall", [0.0; 3], 20.0, unlit(grey(0.5)));
    let cases = [
        (-3.0, -0.1, false, grey(0.5)),
        (-1.0, -0.1, true, RED),
        (1.0, 0.1, false, RED),
        (3.0, 0.0, false, RED),
    ];
    for (x, z, ignores, _) in cases {
        scene.holder(&format!("At {x}"), [x, 0.0, z], label(RED, json!({"size": 1, "ignoreDepth": ignores})));
    }
    let check =
        |picture: Picture| cases.into_iter().for_each(|(x, .., color)| picture.expect([x, 0.0], color));
    check(scene.play_cleanly(1));

    // An overlay camera draws with depths of its own.
    scene.square("Hand", [50.0, 2.0, 0.0], 1.0, unlit(GREEN));
    let mask = scene.overlay_camera([50.0, 0.0, 10.0]);
    scene.attach("Hand", mask);
    let picture = scene.play_cleanly(1);
    picture.expect([0.0, 2.0], GREEN);
    check(picture);
}

#[test]
fn a_label_on_an_overlay_cameras_layer_shows_through_that_camera() {
    let mut scene = with_font(Scene::in_perspective());
    scene.square("Wall", [0.0, 0.0, 1.0], 20.0, unlit(grey(0.5)));
    let mask = scene.overlay_camera([50.0, 0.0, 10.0]);
    scene.node("Ammo", [50.0, -2.0, 0.0]);
    scene.row("Ammo")["components"] = json!([mask, label(BLUE, json!({"size": 1}))]);
    scene.play_cleanly(1).expect([0.0, -2.0], BLUE);
}

#[test]
fn no_effect_touches_a_label() {
    let mut scene = with_font(Scene::new());
    scene.holder("Label", [2.0, 1.0, 0.0], label([1.0, 0.5, 0.1], json!({"text": "AB", "size": 2})));
    let plain = scene.play_cleanly(1);
    plain.expect([1.0, 1.0], [1.0, 0.5, 0.1]);
    let on = json!({"enabled": true});
    scene.manifest["scene"]["postProcessing"] =
        json!({"exposure": 0.2, "msaaSamples": 4, "bloom": on, "vignette": on, "chromaticAberration": on});
    assert!(scene.play_cleanly(1) == plain);
}

#[test]
fn a_label_takes_a_plain_font_or_none() {
    let mut scene = Scene::new();
    scene.file("Hack.ttf", HACK_REGULAR);
    let plain =
        |text, color: Color, font| json!({"type": "MSDF_TEXT", "text": text, "color": color, "font": font});
    for (y, color, font) in [(1.0, RED, ""), (-1.0, GREEN, "Hack.ttf")] {
        scene.holder(
            &format!("Bars {y}"),
            [0.0, y, 0.0],
            merged(plain("HHHHH", color, font), json!({"letterSpacing": 0})),
        );
        scene.holder(&format!("Letter {y}"), [3.0, y, 0.0], plain("L", WHITE, font));
    }
    let picture = close_look(&scene);
    // In ems, from the fonts' tables: the height of an H, its width, and its advance.
    for (y, color, [height, width, advance]) in
        [(1.0, RED, [0.711, 0.546, 0.713]), (-1.0, GREEN, [0.729, 0.468, 0.602])]
    {
        let [left, bottom, right, top] = picture.extent(color);
        let errors = [top - bottom - height, right - left - width - 4.0 * advance, left + right];
        assert!(errors.iter().all(|error| error.abs() < 0.04), "{errors:?}");
        picture.expect_letter_l([3.0, y]);
    }
}
