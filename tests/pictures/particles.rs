//! Particles. Most effects here are one plain square, so that its place, size and colour are known.

use serde_json::{Value, json};

use crate::picture::{BLACK, BLUE, Color, GREEN, RED, WHITE, YELLOW, grey};
use crate::playing::draw_calls;
use crate::scene::{Scene, merged, unlit};

fn stage() -> Scene {
    let scene = Scene::new().without_smoothing();
    scene.image("white.png", 1, &[[255; 4]]);
    scene.quarters();
    scene.file("plain.json", json!({"capacity": 10}).to_string());
    scene
}

/// One still square of side 0.5 m, unless `changes` say otherwise.
fn effect([red, green, blue]: Color, changes: Value) -> Value {
    let still = json!({
        "type": "PARTICLE", "file": "plain.json", "burst": 1, "rate": 0, "lifetime": [9, 9],
        "shape": "POINT", "speed": [0, 0], "size": [0.5, 0.5], "sizes": [1],
        "colors": [[red, green, blue, 1]], "blend": "ALPHA", "texture": "white.png",
    });
    merged(still, changes)
}

fn around([x, y]: [f64; 2], side: f64) -> [f64; 4] {
    [x - side / 2.0, y - side / 2.0, x + side / 2.0, y + side / 2.0]
}

#[test]
fn an_emitter_follows_its_entity_if_attached_and_carries_its_particles_if_local() {
    let mut scene = stage();
    let cases = [
        (-3.0, RED, json!({"autoStart": false}), 2.0),
        (-1.0, GREEN, json!({"autoStart": false, "attachToEntity": false}), 0.0),
        (1.0, BLUE, json!({"local": true}), 2.0),
        (3.0, YELLOW, json!({}), 0.0),
    ];
    for (x, color, changes, _) in cases.clone() {
        scene.holder(&format!("At {x}"), [x, 0.0, 0.0], effect(color, changes));
    }
    scene.script(
        "function Main:OnUpdate()
            for x = -3, 3, 2 do
                local entity = level:ByName(`At {x}`)
                if time.frame == 3 then entity.position += vec3(0, 2, 0) end
                if time.frame == 6 and x < 0 then entity:GetParticles():Burst(1) end
            end
        end",
    );
    let picture = scene.play_cleanly(9);
    for (x, color, _, y) in cases {
        picture.expect_extent(color, around([x, y], 0.5));
    }
}

#[test]
fn colour_and_size_change_over_a_life_that_then_ends() {
    let mut scene = stage();
    let changes = json!({"lifetime": [4, 4], "colors": [[1, 0, 0, 1], [0, 0, 1, 1]], "sizes": [1, 7]});
    scene.holder("Halfway", [0.0; 3], effect(WHITE, changes));
    scene.holder("Over", [3.0, 0.0, 0.0], effect(WHITE, json!({"lifetime": [1.9, 1.9]})));
    let picture = scene.play_cleanly(120);
    picture.expect_extent([0.5, 0.0, 0.5], around([0.0; 2], 2.0));
    picture.expect([3.0, 0.0], BLACK);
}

#[test]
fn sprites_blend_as_their_mode_says_and_the_nearest_lies_on_top() {
    let mut scene = stage();
    scene.manifest["scene"]["clearColor"] = json!([0.25, 0.25, 0.25, 1]);
    let cases = [
        (-3.0, "ALPHA", [1.0, 0.0, 0.0, 0.5], [0.625, 0.125, 0.125]),
        (-1.0, "ADD", [1.0, 0.0, 0.0, 0.5], [0.75, 0.25, 0.25]),
        (1.0, "MULTIPLY", [0.5, 1.0, 0.0, 1.0], [0.125, 0.25, 0.0]),
    ];
    for (x, blend, color, _) in cases {
        scene.holder(blend, [x, 0.0, 0.0], effect(WHITE, json!({"blend": blend, "colors": [color]})));
    }
    scene.holder("Near", [3.0, 0.0, 1.0], effect(GREEN, json!({})));
    scene.holder("Far", [3.0, 0.0, -1.0], effect(BLUE, json!({"size": [1, 1]})));
    let picture = scene.play_cleanly(2);
    for (x, .., color) in cases {
        picture.expect([x, 0.0], color);
    }
    picture.expect([3.0, 0.0], GREEN);
    picture.expect([3.4, 0.0], BLUE);
}

#[test]
fn a_particle_is_an_upright_image_a_cell_of_a_sheet_a_soft_dot_or_a_mesh() {
    let mut scene = stage();
    scene.holder(
        "Image",
        [-2.5, 1.5, 0.0],
        effect(WHITE, json!({"texture": "quarters.png", "size": [2, 2]})),
    );
    scene.holder("Dot", [0.0, 1.5, 0.0], effect(WHITE, json!({"texture": "", "size": [2, 2]})));
    for (x, cell) in [(-3.0, 1), (-1.0, 2)] {
        let system = json!({
            "capacity": 10, "textureName": "quarters.png", "invertY": false, "isAnimationSheetEnabled": true,
            "spriteCellWidth": 16, "spriteCellHeight": 16, "startSpriteCellID": cell, "endSpriteCellID": cell,
        });
        let file = format!("{cell}.json");
        scene.file(&file, system.to_string());
        scene.holder(&file, [x, -1.5, 0.0], effect(WHITE, json!({"file": file, "texture": ""})));
    }
    scene.square("Model", [50.0, 0.0, 0.0], 2.0, unlit(WHITE));
    scene.row("Model");
    scene.holder("Mesh", [2.0, -1.5, 0.0], effect(YELLOW, json!({"mesh": "Model"})));

    let picture = scene.play_cleanly(2);
    picture.expect_quarters([-2.5, 1.5], 0.5);
    let [middle, halfway, corner] = [0.0, 0.4, 0.9].map(|aside| picture.at([aside, 1.5 + aside])[0]);
    assert!(middle > 240 && (20..220).contains(&halfway) && corner == 0, "{middle}, {halfway}, {corner}");
    picture.expect([-3.0, -1.5], GREEN);
    picture.expect([-1.0, -1.5], BLUE);
    picture.expect_extent(YELLOW, around([2.0, -1.5], 1.0));
}

#[test]
fn a_floor_bounces_holds_or_ends_what_meets_it() {
    let mut scene = stage();
    scene.holder(
        "Floor",
        [0.0, -1.5, 0.0],
        json!({"type": "COLLIDER", "shape": "BOX", "autoFit": false, "size": [20, 1, 20]}),
    );
    for (x, color, collision) in
        [(-3.0, RED, "BOUNCE"), (-1.0, GREEN, "STICK"), (1.0, BLUE, "DIE"), (3.0, YELLOW, "NONE")]
    {
        let falling = json!({"direction": [0, -1, 0], "spread": 0, "speed": [2, 2], "collision": collision, "bounce": 0.5});
        scene.holder(collision, [x, 1.0, 0.0], effect(color, falling));
    }
    // They reach the floor after a second.
    let picture = scene.play_cleanly(90);
    picture.expect_extent(RED, around([-3.0, -0.5], 0.5));
    picture.expect_extent(GREEN, around([-1.0, -1.0], 0.5));
    assert!(picture.places(BLUE).is_empty());
    picture.expect_extent(YELLOW, around([3.0, -2.0], 0.5));
}

#[test]
fn scripts_clear_hide_and_set_off_effects() {
    let mut scene = stage();
    for (x, name) in [(-3.0, "Cleared"), (-1.0, "Hidden"), (1.0, "Stopped")] {
        scene.holder(name, [x, 0.0, 0.0], effect(RED, json!({})));
    }
    scene.script(
        "function Main:OnUpdate()
            if time.frame ~= 3 then return end
            level:ByName('Cleared'):GetParticles():Clear()
            level:ByName('Hidden').visible = false
            level:ByName('Stopped'):GetParticles():Stop()
            level:SpawnParticles({
                burst = 9, rate = 0, shape = 'POINT', speed = { 0, 0 }, size = { 1, 1 }, sizes = { 1 },
                spin = { 0, 0 }, colors = { color(0, 1, 0) }, blend = 'ALPHA', texture = 'white.png',
            }, vec3(3, 1, 0))
        end",
    );
    let picture = scene.play_cleanly(6);
    picture.expect_extent(RED, around([1.0, 0.0], 0.5));
    picture.expect_extent(GREEN, around([3.0, 1.0], 1.0));
}

#[test]
fn sprites_keep_to_their_entitys_group_and_layers() {
    let mut scene = stage();
    scene.square("Wall", [0.0; 3], 20.0, unlit(grey(0.5)));
    let cases = [
        (-3.0, 1.0, None, RED),
        (-1.0, -1.0, None, grey(0.5)),
        (1.0, -1.0, Some(json!({"type": "RENDERING_GROUP", "renderingGroupId": 1})), RED),
        (3.0, 1.0, Some(json!({"type": "LAYER_MASK", "layerMask": 1 << 28})), grey(0.5)),
    ];
    for (x, z, component, _) in cases.clone() {
        scene.node(&format!("At {x}"), [x, 0.0, z]);
        scene.row(&format!("At {x}"))["components"] =
            component.into_iter().chain([effect(RED, json!({}))]).collect();
    }
    let picture = scene.play_cleanly(2);
    for (x, .., color) in cases {
        picture.expect([x, 0.0], color);
    }

    scene.overlay_camera([3.0, -2.0, 10.0]);
    scene.play_cleanly(2).expect([0.0, 2.0], RED);
}

#[test]
fn a_system_takes_one_draw_call() {
    let mut scene = stage();
    let crowd =
        json!({"burst": 5000, "capacity": 5000, "shape": "BOX", "extents": [2, 2, 2], "size": [0.1, 0.1]});
    scene.square("Model", [50.0, 0.0, 0.0], 2.0, unlit(WHITE));
    scene.row("Model");
    scene.holder("Red", [-2.5, 0.0, 0.0], effect(RED, crowd.clone()));
    scene.holder("Green", [0.0; 3], effect(GREEN, crowd.clone()));
    scene.holder(
        "Meshes",
        [2.5, 0.0, 0.0],
        effect(BLUE, merged(crowd, json!({"mesh": "Model", "size": [0.05, 0.05]}))),
    );
    let outcome = scene.run_with(2, "160x120", &["--stats"]).exits(0);
    assert_eq!(["particles", "solids"].map(|pass| draw_calls(&outcome, pass)), [2.0, 1.0]);
    for (x, color) in [(-2.5, RED), (0.0, GREEN), (2.5, BLUE)] {
        scene.screenshot().expect_extent(color, around([x, 0.0], 2.1));
    }
}
