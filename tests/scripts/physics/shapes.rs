//! Shapes, measured with rays.

use serde_json::{Value, json};

use super::{collider, finish, floor, rigid_body, row, trial, trial_game, trial_in};

fn solid(name: &str, x: f64, scale: [f64; 3], fields: Value) -> Value {
    json!({"name": name, "translation": [x, 0, 0], "scale": scale, "components": [collider(fields)]})
}

#[test]
fn all_six_shapes_fit_their_mesh() {
    let shapes = ["BOX", "SPHERE", "CAPSULE", "CYLINDER", "CONVEX", "MESH"];
    let entity = |(index, shape): (usize, &&str)| {
        solid(
            shape,
            10.0 * index as f64,
            [2.0, if *shape == "SPHERE" { 2.0 } else { 4.0 }, 2.0],
            json!({"shape": shape}),
        )
    };
    trial_in(
        shapes.iter().enumerate().map(entity).collect(),
        "local function top(name, x, z) local at = ray(named(name).position + vec3(x, 9, z), -vec3.up) return at and at.y end
        for _, name in { 'BOX', 'CONVEX', 'MESH' } do near(top(name, 0.9, 0.8), 2) assert(not top(name, 1.1, 0)) end
        near(top('SPHERE', 0.6, 0), 0.8) near(top('CAPSULE', 0.6, 0), 1.8)
        near(top('CYLINDER', 0.6, 0), 2) assert(not top('CYLINDER', 0.9, 0.9))",
    );
}

#[test]
fn any_scale_is_baked_in() {
    let eighth = [0.0, 0.0, (std::f64::consts::PI / 8.0).sin(), (std::f64::consts::PI / 8.0).cos()];
    let manual = json!({"autoFit": false, "size": [1, 2, 1], "center": [1, 0, 0]});
    let mut unscaled = manual.clone();
    unscaled["applyObjectScale"] = json!(false);
    trial_in(
        json!([
            solid("Mirrored", 0.0, [-2.0, 3.0, 1.0], manual),
            solid("Unscaled", 10.0, [5.0, 5.0, 5.0], unscaled),
            solid("Flat", 20.0, [4.0, 0.0, 4.0], json!({"shape": "CONVEX"})),
            solid("InsideOut", 30.0, [-4.0, 1.0, 4.0], json!({"shape": "MESH"})),
            solid("Nothing", 50.0, [0.0; 3], json!({})),
            {"name": "Squash", "mesh": false, "translation": [40, 0, 0], "scale": [3, 1, 1]},
            {"name": "Sheared", "parent": "Squash", "rotation": eighth, "components": [collider(json!({}))]},
        ]),
        "local function top(x) return ray(vec3(x, 9, 0), -vec3.up).y end
        near(top(-2.9), 3) assert(not ray(vec3(2, 9, 0), -vec3.up)) near(top(11.4), 1) near(top(21.9), 0, 0.002)
        near(top(40), math.sqrt(0.5)) near(top(41.5), math.sqrt(0.5) - 0.5)
        local a, b = box(20, 2, 0), box(30, 2, 0) wait(2) near(a.position.y, 0.5, 0.01) near(b.position.y, 1, 0.01)
        named('Nothing').scale = vec3(2, 2, 2) near(top(50.9), 1)
        named('Squash').scale = vec3(1, 2, 1) near(top(40), 2 * math.sqrt(0.5))",
    );
}

#[test]
fn a_round_shape_that_cannot_take_its_scale_says_so() {
    let game = trial_game(
        json!([solid("Egg", 0.0, [1.0, 3.0, 1.0], json!({"shape": "SPHERE"}))]),
        "near(ray(vec3(9, 0, 0), vec3(-1, 0, 0)).x, 1.5)",
    );
    let words = ["warning[bad-collider]", "Egg", "uneven scale", "levels/Main.scene.json:"];
    finish(&game).exits(0).says(&words).reports(1);
    game.moonlet(&["check"]).says(&words).reports(1);
}

#[test]
fn a_fit_takes_in_owned_meshes_only() {
    let entities = json!([
        {"name": "Table", "components": [collider(json!({"makeInvisible": true}))]},
        {"name": "Leaf", "parent": "Table", "translation": [2, 0, 0]},
        {"name": "Lamp", "parent": "Table", "translation": [0, 5, 0], "components": [row("TAG", json!({}))]},
    ]);
    let body = |reach| {
        format!(
            "near(ray(vec3(9, 0, 0), vec3(-1, 0, 0)).x, {reach}) near(ray(vec3(0, 9, 0), -vec3.up).y, 0.5)
            assert(not named('Table').visible)
            local bounds = named('Table'):GetLocalBounds() near(bounds.max, vec3(2.5, 5.5, 0.5)) near(bounds.size, vec3(3, 6, 1))"
        )
    };
    trial_in(entities.clone(), &body(0.5));
    finish(&trial_game(entities, &body(2.5)).edit_manifest(|manifest| manifest["moonlet"] = json!(1)))
        .clean();
}

#[test]
fn a_compound_balances_between_its_parts() {
    let part = |x, side: f64| collider(json!({"autoFit": false, "center": [x, 0, 0], "size": [side, 1, 1]}));
    let components = [part(-2, 1.0), part(2, 3.0), rigid_body(json!({}))];
    trial_in(
        json!([floor(), {"name": "Bell", "translation": [0, 2, 0], "components": components}]),
        "local body = named('Bell').body assert(#body.colliders == 2) near(body.centerOfMass, vec3(1, 0, 0))
        near(ray(vec3(0, 9, 0), -vec3.up).y, 0) wait(2) near(body.entity.position.y, 0.5) near(body.entity.up, vec3.up)",
    );
}

#[test]
fn things_rest_on_the_many_cornered_faces_of_hulls() {
    trial(
        "box(0, -0.5, 0, { motion = 'static', scale = vec3(40, 1, 39) }, 'cylinder')
        local crate, barrel = box(11, 0.5, 3), box(-9, 0.75, 5, { scale = vec3(1, 1.5, 0.9) }, 'cylinder')
        wait(4) near(crate.position, vec3(11, 0.5, 3), 0.01) near(barrel.position, vec3(-9, 0.75, 5), 0.01)
        assert(crate.body.sleeping and barrel.body.sleeping)",
    );
}

#[test]
fn custom_properties_make_colliders_with_no_manifest() {
    let node = |name, at: [f64; 3], extras| json!({"name": name, "translation": at, "extras": extras});
    let mut ground = node("Ground", [0.0, -0.5, 0.0], json!({"collider": "mesh"}));
    ground["scale"] = json!([50, 1, 50]);
    let game = crate::support::Game::new(json!([
        ground,
        node("Ball", [0.0, 3.0, 0.0], json!({"collider": "sphere", "collider_motion": "dynamic"})),
        node("Rock", [3.0, 3.0, 0.0], json!({"collider": "mesh", "collider_motion": "dynamic"})),
        node("Ghost", [6.0, 3.0, 0.0], json!({"collider": "none", "collider_motion": "dynamic"})),
        node("Lift", [9.0, 3.0, 0.0], json!({"collider": "box", "collider_motion": "kinematic"})),
        node("Typo", [12.0, 3.0, 0.0], json!({"collider": "spere"})),
    ]));
    let outcome = game
        .play_with(200, &["levels/Main.gltf"])
        .says(&["Typo", "did you mean \"sphere\"", "Main.gltf"])
        .reports(1);
    for (name, height) in [("Ball", 0.5), ("Rock", 0.5), ("Ghost", 3.0), ("Lift", 3.0)] {
        assert!((outcome.entity(name)["position"][1].as_f64().unwrap() - height).abs() < 0.02, "{name}");
    }
}
