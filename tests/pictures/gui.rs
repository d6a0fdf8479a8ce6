//! GUIs on the screen and on meshes, and 3D buttons. A metre of the picture is 160 pixels of a script's screen.

use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, GREEN, Picture, RED, WHITE, YELLOW, from_srgb, grey};
use crate::playing::draw_calls;
use crate::scene::{Scene, matt, merged, turned, unlit};
use crate::support::xvfb::xvfb_run;
use crate::support::{MOONLET, Outcome};

const PLATES: [(f64, &str); 3] = [(-2.0, "GUI3D_BUTTON"), (0.0, "GUI3D_HOLO"), (2.0, "GUI3D_TOUCH_HOLO")];

fn showing(controls: &str) -> Scene {
    let scene = Scene::new().without_smoothing();
    scene.script(&format!("function Main:OnStart() gui:Show({{ {controls} }}) end"));
    scene
}

/// A GUI component whose file holds one control.
fn component(scene: &Scene, file: &str, control: Value, fields: Value) -> Value {
    let root = json!({"className": "Container", "name": "root", "children": [control]});
    scene.file(file, json!({"root": root, "width": 1280, "height": 720}).to_string());
    merged(json!({"type": "GUI", "file": file}), fields)
}

/// Large enough to read.
fn close_look(scene: &Scene, events: Value) -> Picture {
    scene.file("input.json", events.to_string());
    scene.run_with(4, "640x480", &["--input", "input.json"]).clean();
    scene.screenshot()
}

#[test]
fn controls_have_their_places_and_colours_whatever_is_done_to_the_scene() {
    let mut scene = showing(
        "{ type = 'Rectangle', width = 320, height = 160, background = '#ff0000', horizontalAlignment = 'left', verticalAlignment = 'top' },
        { type = 'Rectangle', width = '25%', height = '50%', left = 320, background = color(0.2, 0.4, 0.6), thickness = 32, borderColor = 'yellow' },
        { type = 'Rectangle', width = 160, height = 160, background = 'white', alpha = 0.4 },
        { type = 'Image', source = 'quarters.png', width = 320, height = 320, left = -320, top = 160 }",
    );
    scene.quarters();
    scene.manifest["scene"]["postProcessing"] = json!({"exposure": 0.3, "bloom": {"enabled": true}});
    let picture = scene.play_cleanly(1);
    picture.expect([-2.05, 2.05], RED);
    picture.expect([-1.95, 2.05], BLACK);
    picture.expect([-2.05, 1.95], BLACK);
    picture.expect_extent(YELLOW, [1.0, -1.5, 3.0, 1.5]);
    picture.expect_extent([0.2, 0.4, 0.6], [1.2, -1.3, 2.8, 1.3]);
    // As in a browser, alpha mixes the screen's bytes.
    picture.expect([0.0; 2], grey(from_srgb(102)));
    picture.expect_quarters([-2.0, -1.0], 0.5);
}

#[test]
fn a_parent_clips_its_children_to_its_sides_and_its_round_corners() {
    let parent = |left, own, color| {
        format!("{{ type = 'Rectangle', width = 320, height = 320, left = {left}, padding = 0, thickness = 0, {own},
            children = {{ {{ type = 'Rectangle', width = 400, height = 640, background = '{color}' }} }} }},")
    };
    let parents = [
        (-400, "top = -160", "red"),
        (0, "cornerRadius = 120", "lime"),
        (440, "clipChildren = false", "blue"),
    ];
    let picture =
        showing(&parents.map(|(left, own, color)| parent(left, own, color)).concat()).play_cleanly(1);
    picture.expect_extent(RED, [-3.5, 0.0, -1.5, 2.0]);
    picture.expect_extent(GREEN, [-1.0, -1.0, 1.0, 1.0]);
    picture.expect([0.9, 0.9], BLACK);
    picture.expect([0.7, 0.7], GREEN);
    picture.expect_extent(BLUE, [1.5, -2.0, 4.0, 2.0]);
}

#[test]
fn text_is_upright_and_a_character_that_its_font_lacks_comes_from_another() {
    let scene = showing(
        "{ type = 'TextBlock', text = 'L', fontSize = 160, left = -320 },
        { type = 'TextBlock', text = 'H', fontSize = 320, color = 'red' },
        { type = 'TextBlock', text = '█', fontSize = 320, left = 320, color = 'lime' }",
    );
    let picture = close_look(&scene, json!([]));
    picture.expect_letter_l([-2.0, 0.0]);
    // Roboto's capitals are 0.711 em high. It has no full block, and Hack's is 0.602 em wide.
    let [_, bottom, _, top] = picture.extent(RED);
    assert!((top - bottom - 2.0 * 0.711).abs() < 0.04, "from {bottom} to {top}");
    let [left, _, right, _] = picture.extent(GREEN);
    assert!((right - left - 2.0 * 0.602).abs() < 0.05, "from {left} to {right}");
    picture.expect([2.0, 0.0], GREEN);
}

#[test]
fn a_screen_that_is_not_in_the_foreground_lies_behind_the_scene() {
    let mut scene = Scene::new().without_smoothing();
    scene.square("Square", [0.0; 3], 2.0, unlit(RED));
    for (left, background, foreground) in [("-160px", "#4080c0", false), ("160px", "lime", true)] {
        let control = json!({"className": "Rectangle", "width": "160px", "height": "160px", "left": left, "thickness": 0, "background": background});
        let gui = component(&scene, &format!("{left}.json"), control, json!({"foreground": foreground}));
        scene.holder(left, [0.0; 3], gui);
    }
    let picture = scene.play_cleanly(1);
    picture.expect_extent([64, 128, 192].map(from_srgb), [-1.5, -0.5, -1.0, 0.5]);
    picture.expect_extent(GREEN, [0.5, -0.5, 1.5, 0.5]);
}

#[test]
fn a_screen_on_a_mesh_is_upright_needs_no_light_and_shows_changes() {
    let mut scene = Scene::new().without_smoothing();
    scene.quarters();
    let cases = [
        (-2.5, json!({"className": "Image", "source": "quarters.png"})),
        (
            0.0,
            json!({"className": "Rectangle", "name": "Lamp", "background": "red", "width": "50%", "thickness": 0}),
        ),
    ];
    let mesh = scene.mesh(matt(WHITE));
    for (x, control) in cases {
        let gui = component(
            &scene,
            &format!("{x}.json"),
            control,
            json!({"mode": "MESH", "width": 64, "height": 64}),
        );
        scene.holder(&format!("At {x}"), [x, 0.0, 0.0], gui)["mesh"] = json!(mesh);
    }
    scene.square("Behind", [0.0, 0.0, -1.0], 20.0, unlit(grey(0.5)));
    scene.script(
        "function Main:OnUpdate() if time.frame == 2 then gui:Find('Lamp').background = 'yellow' end end",
    );
    let picture = scene.play_cleanly(3);
    picture.expect_quarters([-2.5, 0.0], 0.5);
    picture.expect_extent(YELLOW, [-0.5, -1.0, 0.5, 1.0]);
    picture.expect([0.75, 0.0], grey(0.5));
}

#[test]
fn a_still_screen_is_not_drawn_again() {
    let calls = |change: &str| {
        let scene = Scene::new();
        scene.script(&format!(
            "local hud
            function Main:OnStart()
                hud = gui:Show({{ type = 'TextBlock', name = 'Score' }})
                for _ = 1, 4 do hud:Add({{ type = 'Button', text = 'Go' }}) end
            end
            function Main:OnUpdate()
                hud:Find('Score').text = {change}
                if time.frame == 30 then level:Quit() end
            end"
        ));
        scene.write();
        let arguments = ["timeout", "60", MOONLET, "run", "--size", "160x120", "--stats"];
        draw_calls(&Outcome::of(xvfb_run(scene.folder()).args(arguments)).exits(0), "gui")
    };
    // One call lays the GUI's texture over each picture. The mean is rounded up.
    let (still, changing) = (calls("'0'"), calls("`{time.frame}`"));
    assert!(still <= 2.0 && changing >= 5.0, "{still} and {changing}");
}

#[test]
fn a_button_shows_its_words_and_its_image_upright_from_both_sides() {
    let mut scene = Scene::new().without_smoothing();
    scene.quarters();
    for (x, kind) in PLATES {
        for (y, degrees) in [(2.0, 0.0), (0.5, 180.0)] {
            scene.holder(&format!("{kind} {y}"), [x, y, 0.0], json!({"type": kind, "text": "L"}))["rotation"] =
                turned(degrees);
        }
        scene.holder(kind, [x, -1.5, 0.0], json!({"type": kind, "image": "quarters.png"}));
    }
    let picture = close_look(&scene, json!([]));
    for (x, _) in PLATES {
        picture.expect_letter_l([x, 2.0]);
        picture.expect_letter_l([x, 0.5]);
        picture.expect_quarters([x, -1.5], 0.2);
    }
}

#[test]
fn a_button_grows_and_shows_its_tooltip_under_the_pointer_and_shrinks_when_pressed() {
    let mut scene = Scene::new().without_smoothing();
    scene.holder("Plate", [0.0; 3], json!({"type": "GUI3D_HOLO", "tooltip": "L"}))["scale"] =
        json!([3, 3, 3]);
    let hover = json!({"frame": 1, "pointer": [320, 240]});
    let press = json!({"frame": 2, "down": "mouse/left"});
    let [resting, hovered, pressed] =
        [json!([]), json!([hover]), json!([hover, press])].map(|events| close_look(&scene, events));
    let widths = [&resting, &hovered, &pressed]
        .map(|it| it.drawn_bounds().map(|[left, _, right, _]| right + 1 - left).unwrap());
    assert!(widths[0] == 240 && widths[1] > 245 && widths[2] < 235, "{widths:?}");
    assert!(resting.at([0.0; 2]) != hovered.at([0.0; 2]) && hovered.at([0.0; 2]) != pressed.at([0.0; 2]));
    assert!(resting.places(WHITE).is_empty());
    hovered.expect_letter_l([0.0, 2.1]);
}

#[test]
fn a_mesh_that_is_a_button_keeps_its_material_and_grows_under_the_pointer() {
    let mut scene = Scene::new().without_smoothing();
    scene.square("Square", [0.0; 3], 4.0, unlit(RED));
    scene.attach("Square", json!({"type": "GUI3D_MESH"}));
    close_look(&scene, json!([{"frame": 1, "pointer": [320, 240]}]))
        .expect_extent(RED, [-2.1, -2.1, 2.1, 2.1]);
}
