//! Terrains and scattered copies.

use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, GREEN, RED, WHITE};
use crate::playing::draw_calls;
use crate::scene::{Scene, merged, unlit};
use crate::support::heights;

/// Turns +Y toward the usual camera, and −Z up.
const FACING: [f64; 4] = [std::f64::consts::FRAC_1_SQRT_2, 0.0, 0.0, std::f64::consts::FRAC_1_SQRT_2];

fn layer(color: [f64; 3], fields: Value) -> Value {
    merged(json!({"color": color, "variation": 0, "blend": 0.001}), fields)
}

/// A terrain of 6 by 4 m, seen from above, that rises from 0 to 1 m toward the right.
fn ramp(fields: Value) -> Scene {
    let mut scene = Scene::new().in_blender_units().without_smoothing();
    scene.set_ambient(WHITE);
    scene.file("land.png", heights::png([7, 5], |x, _| f64::from(x) / 6.0));
    let row = merged(json!({"type": "TERRAIN", "file": "land.png", "size": [6, 1, 4]}), fields);
    scene.holder("Land", [0.0; 3], row)["rotation"] = json!(FACING);
    scene
}

#[test]
fn layers_lie_by_height_by_slope_and_by_the_splat_map() {
    let layers = [
        layer(RED, json!({})),
        layer(GREEN, json!({"minHeight": 0.75, "maxSlope": 20})),
        layer(WHITE, json!({"minSlope": 20})),
        layer(BLUE, json!({"channel": "GREEN", "maxHeight": 0.5})),
    ];
    let scene = ramp(json!({"layers": layers, "splatMap": "splat.png"}));
    scene.image("splat.png", 1, &[[[0, 255, 0, 255]; 32], [[255, 0, 0, 255]; 32]].concat());
    let picture = scene.play_cleanly(2).hues(110);
    picture.expect_extent(GREEN, [1.5, -2.0, 3.0, 2.0]);
    picture.expect_extent(BLUE, [-3.0, 0.0, 0.0, 2.0]);
    picture.expect_extent(RED, [-3.0, -2.0, 1.5, 2.0]);
}

#[test]
fn a_layers_texture_tiles() {
    let scene = ramp(json!({"layers": [layer(WHITE, json!({"texture": "tile.png", "tileSize": 2}))]}));
    scene.image("tile.png", 16, &[[[255, 0, 0, 255]; 8], [[0, 0, 255, 255]; 8]].concat());
    let picture = scene.play_cleanly(2).hues(110);
    for (x, color) in [(-1.5, RED), (-0.5, BLUE), (0.5, RED), (1.5, BLUE)] {
        picture.expect([x, 0.3], color);
    }
}

#[test]
fn no_background_shows_between_levels_of_detail() {
    // Seen from above a corner, this has four levels, and sides that no patch divides.
    let mut scene = Scene::without_camera().in_blender_units().without_smoothing();
    scene.set_ambient(WHITE);
    scene.file("land.png", heights::png([1000, 900], heights::rough));
    let row = json!({"type": "TERRAIN", "file": "land.png", "size": [999, 12, 899], "layers": [layer(RED, json!({}))]});
    scene.holder("Land", [0.0; 3], row);
    let lens = json!({"yfov": 0.5, "znear": 1, "zfar": 3000});
    let camera = scene.camera(json!({"type": "perspective", "perspective": lens}), [-330.0, 120.0, 300.0]);
    // 45° to the right, and 25° down.
    camera["rotation"] = json!([-0.199_96, -0.373_61, -0.082_83, 0.901_98]);
    scene.run(1, "640x480").clean();
    let picture = scene.screenshot();
    let holes = picture.0.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] < 20).count();
    assert_eq!(holes, 0);
}

#[test]
fn it_casts_shadows_on_itself() {
    // A ridge of 1 m along the middle, under a sun that stands 45° to the right.
    let mut scene = ramp(json!({"layers": [layer(RED, json!({}))]}));
    scene.file("land.png", heights::png([61, 5], |x, _| f64::from(x == 30)));
    scene.set_ambient(BLACK);
    scene.script(
        "function Main:OnStart()
            local sun = level:SpawnLight('sun')
            sun.light.energy, sun.light.castsShadows = 4, true
            sun.rotation = quat.FromEuler(0, math.pi / 4, 0)
        end",
    );
    let picture = scene.play_cleanly(2).hues(110);
    [(-1.3, RED), (-0.7, BLACK), (0.7, RED)]
        .into_iter()
        .for_each(|(x, color)| picture.expect([x, 0.0], color));
}

#[test]
fn foliage_is_drawn_where_it_grows() {
    let foliage = json!({"preset": "ROCK", "color": GREEN, "scale": 0.1, "density": 100, "minHeight": 0.5});
    let picture =
        ramp(json!({"layers": [layer(RED, json!({}))], "foliage": [foliage]})).play_cleanly(2).hues(110);
    let [left, bottom, right, top] = picture.extent(GREEN);
    assert!(left.abs() < 0.2 && right > 2.8 && bottom < -1.8 && top > 1.8, "{left} {bottom} {right} {top}");
}

/// With `square/Level.gltf`: a red square of 1 m.
fn with_model() -> Scene {
    let mut model = Scene::without_camera();
    model.square("Square", [0.0; 3], 1.0, unlit(RED));
    let scene = Scene::new().without_smoothing();
    scene.include("square", &model);
    scene
}

#[test]
fn a_script_scatters_a_model_at_its_places_and_within_its_distance() {
    let scene = with_model();
    scene.script(
        "function Main:OnStart()
            local away = {position = vec3(1, -2, 0), rotation = quat.FromEuler(0, math.pi / 2, 0)}
            local places = {vec3(-3, 2, 0), {position = vec3(2, 1, 0), scale = 2}, away, vec3(-2, -2, -30)}
            level:Scatter({model = 'square/Level.gltf', distance = 20}, places)
        end",
    );
    let picture = scene.play_cleanly(2);
    picture.expect_extent(RED, [-3.5, 0.0, 3.0, 2.5]);
    assert_eq!(picture.places(RED).len(), 5 * 20 * 20);
}

#[test]
fn a_hundred_thousand_copies_take_one_draw_call() {
    let mut scene = with_model();
    let row = json!({"type": "SCATTER", "model": "square/Level.gltf", "count": 100_000, "area": [4, 2, 1], "scale": 0.04});
    scene.holder("Squares", [1.0, 0.0, 0.0], row);
    let outcome = scene.run_with(2, "160x120", &["--stats"]);
    assert_eq!(draw_calls(&outcome, "solids"), 1.0);
    let [left, bottom, right, top] = scene.screenshot().extent(RED);
    assert!([left + 1.0, bottom + 1.0, right - 3.0, top - 1.0].iter().all(|it| it.abs() < 0.1));
}

#[test]
fn a_mod_has_only_its_share_of_the_triangles() {
    let mut scene = Scene::new().in_blender_units().without_smoothing();
    scene.set_ambient(WHITE);
    // The first are behind the camera, and use up the mod's share.
    let main = "local S = {}
        local function trees(count, color, place)
            local fields = {preset = 'TREE', count = count, area = {1, 1, 1}, scale = 0.1, distance = 500}
            fields.color = color
            level:Scatter(fields, {}).position = place
        end
        function S:OnStart() TREES end
        return S";
    let greedy = "trees(50000, {1, 0, 0}, vec3(0, 0, 100)) trees(640, {1, 0, 0}, vec3(-2, 0, 0))";
    for (name, trees) in [("greedy", greedy), ("modest", "trees(640, {0, 1, 0}, vec3(2, 0, 0))")] {
        scene.file(&format!("mods/{name}/mod.toml"), format!("name = \"{name}\"\nversion = \"1.0.0\"\n"));
        scene.file(&format!("mods/{name}/main.lua"), main.replace("TREES", trees));
    }
    scene.project = "[budgets]\ncall_ms = 60000\n".into();
    let picture = scene.play_cleanly(2).hues(110);
    assert!(picture.places(RED).is_empty() && !picture.places(GREEN).is_empty());
}
